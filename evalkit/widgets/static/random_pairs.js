// Draw a positive and a negative at random, again and again. The share won settles on the AUC.
import { axes, caseMark, figure, moveTo, svg } from "./chart.js";
import { _, amount, button, html, ratio, set, widget } from "./page.js";

const MOST_DRAWS = 10000;

const render = widget("random-pairs", (root, model, onRemove) => {
  const { negatives, positives, axis, auc } = model.get("_data");
  const anyOf = (cases) => cases[Math.floor(Math.random() * cases.length)];
  let [pair, won, shares] = [null, 0, []];
  const outcome = () => Math.sign(pair[1].rank - pair[0].rank);
  function draw(count) {
    for (let i = 0; i < count && shares.length < MOST_DRAWS; i++) {
      pair = [anyOf(negatives), anyOf(positives)];
      won += (outcome() + 1) / 2;
      shares.push(won / (shares.length + 1));
    }
    paint();
  }

  const bar = html(root, "div", { class: "ek-bar" });
  const sum = html(bar, "span", { class: "ek-rule", "aria-live": "polite" });
  const buttons = html(bar, "span", { class: "ek-buttons" });
  button(buttons, _("Draw a pair"), () => draw(1));
  for (const count of [10, 1000]) button(buttons, _("Draw {count}", { count: amount(count) }), () => draw(count));
  button(buttons, _("Reset"), () => (([pair, won, shares] = [null, 0, []]), paint()));
  const grid = html(root, "div", { class: "ek-panels" });

  const paintPair = figure(grid, onRemove, { name: "scores", label: _("Scores of both classes") }, (canvas, width, height) => {
    const plot = axes(canvas, width, height, { xLabel: axis.label, xTicks: axis.ticks, yTicks: [], left: 14 });
    const marks = [negatives, positives].map((cases, positive) => {
      const y = plot.y(positive ? 0.22 : 0.68);
      const d = cases.map(({ place }) => `M${plot.x(place)},${y - 13}v26`).join("");
      svg(canvas, "path", { class: `ek-rug ${positive ? "ek-positive" : "ek-negative"}`, d });
      svg(canvas, "text", { x: plot.left + 6, y: y - 20 }, positive ? _("Positive") : _("Negative"));
      const mark = caseMark(canvas, positive, 11);
      mark.classList.add("ek-flagged");
      return [mark, y];
    });
    return () => {
      marks.forEach(([mark, y], i) => moveTo(mark, pair ? plot.x(pair[i].place) : -99, y));
      const verdicts = [_("Lost: the negative is higher"), _("Tied: half a win"), _("Won: the positive is higher")];
      plot.title.textContent = pair ? verdicts[outcome() + 1] : "";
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

  function paint() {
    const numbers = { won: amount(won), drawn: amount(shares.length), share: ratio(won / shares.length) };
    sum.textContent = pair ? _("{won} won of {drawn} = {share}", numbers) : _("No pair drawn yet");
    paintPair();
    paintShare();
  }
  paint();
});

export default { render };
