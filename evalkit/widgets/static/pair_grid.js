// Every positive against every negative. The cells won are the area under the ROC curve.
import { announce, axes, caseMark, draggable, figure, handle, moveTo, stack, svg } from "./chart.js";
import { _, amount, button, clamp, html, ratio, save, watch, widget } from "./page.js";

const render = widget("pairs", (root, model, onRemove) => {
  const { positive, low, high, step, ticks, start } = model.get("_data");
  let scores = [...model.get("scores")];
  let held = -1;
  const members = (wanted) => [...positive.keys()].filter((i) => positive[i] === wanted);
  const ranked = (wanted) => members(wanted).sort((a, b) => scores[b] - scores[a]);
  const along = (score) => 0.04 + (0.92 * (score - low)) / (high - low);
  const commit = () => save(model, { scores: [...scores] });
  const tidy = (score) => Number((Math.round(score / step) * step).toPrecision(12));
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
    const plot = axes(canvas, width, height, { xLabel: _("Score"), xTicks: ticks.map((t) => [along(t), String(t)]), yTicks: [], left: 14 });
    plot.title.textContent = _("Drag any case");
    plot.line("ek-tick", [[0, 0.5], [1, 0.5]]);
    svg(canvas, "text", { x: plot.left + 6, y: plot.y(1) + 17 }, _("Negative"));
    svg(canvas, "text", { x: plot.left + 6, y: plot.y(0.5) + 17 }, _("Positive"));
    const marks = positive.map((isPositive, i) => {
      const node = handle(canvas, isPositive ? _("Positive") : _("Negative"), (n) => (move(i, tidy(scores[i] + n * step)), commit()));
      caseMark(node, isPositive, 10).classList.add("ek-flagged");
      draggable(node, (point) => {
        // Close to a case of the other class, the drag lands on its score, so that ties are easy to make.
        const tie = members(!isPositive).find((other) => Math.abs(plot.x(along(scores[other])) - point[0]) <= 4);
        move(i, scores[tie] ?? tidy(low + ((plot.toUnit(point)[0] - 0.04) / 0.92) * (high - low)));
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
    const labels = { xLabel: _("Negatives, highest first"), yLabel: _("Positives, highest first") };
    const plot = axes(canvas, width, height, { ...labels, xTicks: [], yTicks: [], left: 58, square: true });
    plot.title.textContent = _("✓ won   ½ tied   · lost");
    const layer = svg(canvas, "g");
    return () => {
      layer.replaceChildren();
      const [rows, columns] = [ranked(true), ranked(false)];
      const [w, h] = [1 / columns.length, 1 / rows.length];
      const outline = (u, v, du, dv) => plot.path([[u, v], [u + du, v], [u + du, v + dv], [u, v + dv]]) + "z";
      rows.forEach((p, row) => {
        svg(layer, "text", { class: "ek-end ek-faint", x: plot.left - 4, y: plot.y((row + 0.5) * h) + 4 }, scores[p]);
        columns.forEach((n, column) => {
          const [kind, sign] = [["ek-lost", "·"], ["ek-tied", "½"], ["ek-won", "✓"]][Math.sign(scores[p] - scores[n]) + 1];
          svg(layer, "path", { class: `ek-pair ${kind}`, d: outline(column * w, row * h, w, h) });
          svg(layer, "text", { class: "ek-middle", x: plot.x((column + 0.5) * w), y: plot.y((row + 0.5) * h) + 5 }, sign);
        });
      });
      if ((plot.right - plot.left) * w > 30) {
        columns.forEach((n, i) => svg(layer, "text", { class: "ek-middle ek-faint", x: plot.x((i + 0.5) * w), y: plot.bottom + 17 }, scores[n]));
      }
      if (held >= 0) {
        const band = positive[held] ? outline(0, rows.indexOf(held) * h, 1, h) : outline(columns.indexOf(held) * w, 0, w, 1);
        svg(layer, "path", { class: "ek-iso", d: band });
      }
      const share = (cases, cut) => cases.filter((i) => scores[i] >= cut).length / cases.length;
      const cuts = [Infinity, ...[...scores].sort((a, b) => b - a)];
      svg(layer, "path", { class: "ek-curve", d: plot.path(cuts.map((cut) => [share(columns, cut), share(rows, cut)])) });
    };
  });

  function paint() {
    const signs = members(true).flatMap((p) => members(false).map((n) => Math.sign(scores[p] - scores[n])));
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
