// Draw a positive and a negative at random, again and again. The share won settles on the AUC.
import { axes, caseMark, figure, moveTo, svg } from "./chart.js";
import { _, amount, button, html, ratio, remember, set, widget } from "./page.js";

const MOST_DRAWS = 10000;

const render = widget("random-pairs", (root, model, onRemove) => {
  const { negatives, positives, axis, auc, names } = model.get("_data");
  const anyOf = (cases) => Math.floor(Math.random() * cases.length);
  let pair, shares;
  const outcome = ([negative, positive]) => Math.sign(positives[positive].rank - negatives[negative].rank) + 1;
  function draw(count) {
    const length = Math.min(count, MOST_DRAWS - shares.length);
    const pairs = Array.from({ length }, () => [anyOf(negatives), anyOf(positives)]);
    if (length) change({ _pair: pairs.at(-1), _outcomes: model.get("_outcomes") + pairs.map(outcome).join("") });
  }

  const bar = html(root, "div", { class: "ek-bar" });
  const sum = html(bar, "span", { class: "ek-rule", "aria-live": "polite" });
  const buttons = html(bar, "span", { class: "ek-buttons" });
  const drawers = [1, 10, 1000].map((count) =>
    button(buttons, count > 1 ? _("Draw {count}", { count: amount(count) }) : _("Draw a pair"), () => draw(count)));
  button(buttons, _("Reset"), () => change({ _outcomes: "", _pair: [] }));
  const grid = html(root, "div", { class: "ek-panels" });

  const paintPair = figure(grid, onRemove, { name: "scores", label: _("Scores of both classes") }, (canvas, width, height) => {
    const plot = axes(canvas, width, height, { xLabel: axis.label, xTicks: axis.ticks, yTicks: [], left: 14 });
    const marks = [negatives, positives].map((cases, positive) => {
      const y = plot.y(positive ? 0.22 : 0.68);
      const d = cases.map(({ place }) => `M${plot.x(place)},${y - 13}v26`).join("");
      svg(canvas, "path", { class: `ek-rug ${positive ? "ek-positive" : "ek-negative"}`, d });
      svg(canvas, "text", { x: plot.left + 6, y: y - 20 }, names[positive]);
      const mark = caseMark(canvas, positive, 11);
      mark.classList.add("ek-flagged");
      return [mark, y];
    });
    return () => {
      marks.forEach(([mark, y], i) => moveTo(mark, pair ? plot.x([negatives, positives][i][pair[i]].place) : -9999, y));
      const [lost, won] = axis.falling ? [_("Lost: the negative is lower"), _("Won: the positive is lower")] : [_("Lost: the negative is higher"), _("Won: the positive is higher")];
      plot.title.textContent = pair ? [lost, _("Tied: half a win"), won][outcome(pair)] : "";
    };
  });
  const paintShare = figure(grid, onRemove, { name: "share", label: _("Share won") }, (canvas, width, height) => {
    const along = (draws) => Math.log10(draws) / Math.log10(MOST_DRAWS);
    const xTicks = [1, 10, 100, 1000, MOST_DRAWS].map((draws) => [along(draws), amount(draws)]);
    const plot = axes(canvas, width, height, { xLabel: _("Pairs drawn"), yLabel: _("Share won"), xTicks });
    plot.line("ek-guide", [[0, auc], [1, auc]]);
    plot.title.textContent = _("Dotted line: AUC {auc}", { auc: ratio(auc) });
    const curve = plot.line("ek-curve");
    return () => set(curve, { d: pair ? `${plot.path(shares.map((share, i) => [along(i + 1), share]))}h0` : "" });
  });
  const note = html(root, "div", { class: "ek-note", "aria-live": "polite" });

  const change = remember(model, onRemove, ["_outcomes"], () => {
    let won = 0;
    shares = [...model.get("_outcomes")].map((halves, i) => (won += halves / 2) / (i + 1));
    pair = shares.length ? model.get("_pair") : null;
    const full = shares.length === MOST_DRAWS;
    for (const node of drawers) set(node, { "aria-disabled": full });
    note.textContent = full ? _("The chart is full. Press Reset to draw again.") : "";
    const numbers = { won: amount(won), drawn: amount(shares.length), share: ratio(won / shares.length) };
    sum.textContent = pair ? _("{won} won of {drawn} = {share}", numbers) : _("No pair drawn yet");
    paintPair();
    paintShare();
  });
});

export default { render };
