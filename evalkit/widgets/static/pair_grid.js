// Every positive against every negative. The cells won are the area under the ROC curve.
import { announce, axes, caseMark, draggable, figure, handle, moveTo, stack, svg } from "./chart.js";
import { _, amount, button, clamp, html, ratio, save, steps, watch, widget } from "./page.js";

const render = widget("pairs", (root, model, onRemove) => {
  const { positive, names, ticks, label, start } = model.get("_data");
  let scores = [...model.get("scores")];
  let held = -1;
  // The ticks stand at equal distances. They fall where low means positive.
  const [last, way] = [ticks.length - 1, Math.sign(ticks[1] - ticks[0])];
  const [low, high] = [Math.min(...ticks), Math.max(...ticks)];
  const beats = (a, b) => way * Math.sign(a - b);
  const digits = steps(3, 17, 1).find((n) => new Set(start.map((score) => score.toPrecision(n))).size === new Set(start).size);
  const short = (score) => String(Math.abs(score) >= 100 && digits < 4 ? Math.round(score) : Number(score.toPrecision(digits)));
  const members = (wanted) => [...positive.keys()].filter((i) => positive[i] === wanted);
  const ranked = (wanted) => members(wanted).sort((a, b) => beats(scores[b], scores[a]));
  function along(score) {
    const i = clamp(ticks.findLastIndex((tick) => beats(score, tick) >= 0), 0, last - 1);
    return 0.04 + (0.92 * (i + (score - ticks[i]) / (ticks[i + 1] - ticks[i]))) / last;
  }
  /** The score at a place, in twentieths of the way from one tick to the next. */
  function tidy(place) {
    const at = clamp(Math.round((20 * last * (place - 0.04)) / 0.92) / 20, 0, last);
    const i = Math.min(Math.floor(at), last - 1);
    return Number((ticks[i] + (at - i) * (ticks[i + 1] - ticks[i])).toPrecision(12));
  }
  const commit = () => save(model, { scores: [...scores] });
  function move(index, score) {
    if (held === index && scores[index] === score) return;
    held = index;
    scores[index] = clamp(score, low, high);
    paint();
  }

  const bar = html(root, "div", { class: "ek-bar" });
  const sum = html(bar, "span", { class: "ek-rule", "aria-live": "polite" });
  button(bar, _("Reset"), () => (([scores, held] = [[...start], -1]), paint(), commit()));
  const grid = html(root, "div", { class: "ek-panels" });

  const paintScores = figure(grid, onRemove, { name: "scores", label: _("Scores of both classes"), height: 310, wide: true }, (canvas, width, height) => {
    const plot = axes(canvas, width, height, { xLabel: label, xTicks: ticks.map((t) => [along(t), short(t)]), yTicks: [], left: 14 });
    plot.title.textContent = _("Drag any case");
    plot.line("ek-tick", [[0, 0.5], [1, 0.5]]);
    svg(canvas, "text", { x: plot.left + 6, y: plot.y(1) + 17 }, names[0]);
    svg(canvas, "text", { x: plot.left + 6, y: plot.y(0.5) + 17 }, names[1]);
    const marks = positive.map((isPositive, i) => {
      const node = handle(canvas, names[Number(isPositive)], (n) => (move(i, tidy(along(scores[i]) + (0.92 * n) / (20 * last))), commit()));
      caseMark(node, isPositive, 10).classList.add("ek-flagged");
      draggable(node, (point) => {
        // Close to a case of the other class, the drag lands on its score, so that ties are easy to make.
        const tie = members(!isPositive).find((other) => Math.abs(plot.x(along(scores[other])) - point[0]) <= 4);
        move(i, scores[tie] ?? tidy(plot.toUnit(point)[0]));
      }, commit);
      return node;
    });
    return () => [false, true].forEach((lane) => {
      const levels = stack(members(lane).map((i) => plot.x(along(scores[i]))), 21);
      const rise = Math.min(23, 75 / Math.max(1, ...levels));
      members(lane).forEach((i, k) => {
        moveTo(marks[i], plot.x(along(scores[i])), plot.y(lane ? 0 : 0.5) - 24 - rise * levels[k]);
        announce(marks[i], scores[i], low, high, String(scores[i]));
      });
    });
  });

  const paintGrid = figure(grid, onRemove, { name: "grid", label: _("All pairs"), height: 310 }, (canvas, width, height) => {
    const [xLabel, yLabel] = way > 0 ? [_("Negatives, highest first"), _("Positives, highest first")] : [_("Negatives, lowest first"), _("Positives, lowest first")];
    const room = 7.5 * Math.max(4, ...start.map((score) => short(score).length));
    const plot = axes(canvas, width, height, { xLabel, yLabel, xTicks: [], yTicks: [], left: 28 + room, square: true });
    plot.title.textContent = _("✓ won   ½ tied   · lost");
    const layer = svg(canvas, "g");
    return () => {
      layer.replaceChildren();
      const [rows, columns] = [ranked(true), ranked(false)];
      const [w, h] = [1 / columns.length, 1 / rows.length];
      const outline = (u, v, du, dv) => plot.path([[u, v], [u + du, v], [u + du, v + dv], [u, v + dv]]) + "z";
      rows.forEach((p, row) => {
        svg(layer, "text", { class: "ek-end ek-faint", x: plot.left - 4, y: plot.y((row + 0.5) * h) + 4 }, short(scores[p]));
        columns.forEach((n, column) => {
          const [kind, sign] = [["ek-lost", "·"], ["ek-tied", "½"], ["ek-won", "✓"]][beats(scores[p], scores[n]) + 1];
          svg(layer, "path", { class: `ek-pair ${kind}`, d: outline(column * w, row * h, w, h) });
          svg(layer, "text", { class: "ek-middle", x: plot.x((column + 0.5) * w), y: plot.y((row + 0.5) * h) + 5 }, sign);
        });
      });
      if ((plot.right - plot.left) * w > room) {
        columns.forEach((n, i) => svg(layer, "text", { class: "ek-middle ek-faint", x: plot.x((i + 0.5) * w), y: plot.bottom + 17 }, short(scores[n])));
      }
      if (held >= 0) {
        const band = positive[held] ? outline(0, rows.indexOf(held) * h, 1, h) : outline(columns.indexOf(held) * w, 0, w, 1);
        svg(layer, "path", { class: "ek-iso", d: band });
      }
      const share = (cases, cut) => cases.filter((i) => beats(scores[i], cut) >= 0).length / cases.length;
      const cuts = [way * Infinity, ...[...scores].sort((a, b) => beats(b, a))];
      svg(layer, "path", { class: "ek-curve", d: plot.path(cuts.map((cut) => [share(columns, cut), share(rows, cut)])) });
    };
  });

  function paint() {
    const signs = members(true).flatMap((p) => members(false).map((n) => beats(scores[p], scores[n])));
    const [won, tied] = [1, 0].map((sign) => signs.filter((other) => other === sign).length);
    const auc = ratio((won + tied / 2) / signs.length);
    sum.textContent = _("AUC = ({won} won + ½ × {tied} tied) / {pairs} pairs = {auc}", { won, tied, pairs: amount(signs.length), auc });
    paintScores();
    paintGrid();
  }
  watch(model, onRemove, ["scores"], () => ((scores = [...model.get("scores")]), paint()));
  paint();
});

export default { render };
