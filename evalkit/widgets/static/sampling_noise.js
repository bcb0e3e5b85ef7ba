// One model, many test sets: each gives its own curve, AUC and interval.
import { axes, figure, rocAxes, svg } from "./chart.js";
import { _, amount, button, html, ratio, remember, set, slider, widget } from "./page.js";

const render = widget("sampling", (root, model, onRemove) => {
  const { auc, curve, sizes, draws, intervals } = model.get("_data");
  let size, count;
  const available = draws[0].length;
  const shown = () => draws[sizes.indexOf(size)].slice(0, count);
  const covers = ({ low, high }) => !intervals || (low <= auc && auc <= high);

  const bar = html(root, "div", { class: "ek-bar" });
  const showSize = slider(bar, { label: _("Positives in the test set"), values: sizes, format: amount, onInput: (value) => change({ _size: value }) });
  const buttons = html(bar, "span", { class: "ek-buttons" });
  const drawers = [
    button(buttons, _("Draw another test set"), () => change({ _count: Math.min(count + 1, available) })),
    button(buttons, _("Draw {count}", { count: available }), () => change({ _count: available })),
  ];
  button(buttons, _("Reset"), () => change({ _size: sizes[0], _count: 1 }));
  const grid = html(root, "div", { class: "ek-panels" });

  const paintCurves = figure(grid, onRemove, { name: "roc", label: _("ROC curve"), height: 290 }, (canvas, width, height) => {
    const plot = rocAxes(canvas, width, height);
    const layer = svg(plot.inside, "g");
    plot.line("ek-iso", curve);
    plot.title.textContent = _("Dashed: the true curve");
    return () => {
      layer.replaceChildren();
      shown().forEach(({ points }, i) => svg(layer, "path", { class: i === count - 1 ? "ek-curve" : "ek-ghost", d: plot.path(points) }));
    };
  });
  const paintIntervals = figure(grid, onRemove, { name: "intervals", label: _("95% intervals"), height: 290, wide: true }, (canvas, width, height) => {
    const levels = auc > 0.8 ? [0.4, 0.6, 0.8, 1] : [0, 0.5, 1];
    const up = (value) => (value - levels[0]) / (1 - levels[0]);
    const yTicks = levels.map((value) => [up(value), String(value)]);
    const plot = axes(canvas, width, height, { xLabel: _("One line for each test set"), yLabel: intervals ? _("AUC with 95% interval") : "AUC", xTicks: [], yTicks });
    plot.line("ek-iso", [[0, up(auc)], [1, up(auc)]]);
    const layer = svg(plot.inside, "g");
    return () => {
      layer.replaceChildren();
      shown().forEach((draw, i) => {
        const u = (i + 1) / (available + 1);
        svg(layer, "path", { class: covers(draw) ? "ek-interval" : "ek-interval ek-missed", d: plot.path([[u, up(draw.low)], [u, up(draw.high)]]) });
        svg(layer, "circle", { class: "ek-best", cx: plot.x(u), cy: plot.y(up(draw.estimate)), r: 3 });
        if (!covers(draw)) svg(layer, "text", { class: "ek-middle", x: plot.x(u), y: plot.bottom - 6 }, "✗");
      });
      if (intervals) plot.title.textContent = _("{covering} of {count} cover the true AUC", { covering: shown().filter(covers).length, count });
    };
  });
  const summary = html(root, "div", { class: "ek-rule", "aria-live": "polite" });
  const note = html(root, "div", { class: "ek-note", "aria-live": "polite" });

  const change = remember(model, onRemove, ["_size", "_count"], () => {
    [size, count] = [model.get("_size"), model.get("_count")];
    for (const node of drawers) set(node, { "aria-disabled": count === available });
    note.textContent = count < available ? "" : _("All {count} test sets are drawn. Change their size, or press Reset.", { count });
    const { estimate, low, high } = shown().at(-1);
    const numbers = { estimate: ratio(estimate), low: ratio(low), high: ratio(high), auc: ratio(auc) };
    summary.textContent = intervals ? _("This test set: AUC {estimate} ({low} to {high}). True AUC: {auc}.", numbers) : _("This test set: AUC {estimate}. True AUC: {auc}.", numbers);
    showSize(size);
    paintCurves();
    paintIntervals();
  });
});

export default { render };
