// Be the operator: call noisy returns, and find yourself on the ROC plane.
import { axes, figure, moveTo, rocAxes, svg } from "./chart.js";
import { _, button, html, remember, set, widget } from "./page.js";

const render = widget("operator", (root, model, onRemove) => {
  const { returns, per_watch: perWatch, curve } = model.get("_data");
  const orders = [
    _("Round 1: give your best guess."),
    _("Round 2: an attack is expected. Miss nothing."),
    _("Round 3: alarms are expensive. Give no false alarm."),
  ];
  let calls;
  const finished = () => calls.length === returns.length;

  function tally(watch) {
    const counts = { tp: 0, fp: 0, fn: 0, tn: 0 };
    calls.slice(watch * perWatch, (watch + 1) * perWatch).forEach((called, i) => {
      const { signal } = returns[watch * perWatch + i];
      counts[signal ? (called ? "tp" : "fn") : called ? "fp" : "tn"] += 1;
    });
    return counts;
  }

  const bar = html(root, "div", { class: "ek-bar" });
  const order = html(bar, "span", { class: "ek-rule", "aria-live": "polite" });
  const buttons = html(bar, "span", { class: "ek-buttons" });
  const call = (aircraft) => () => finished() || change({ _calls: [...calls, aircraft] });
  const callers = [button(buttons, _("Aircraft"), call(true)), button(buttons, _("Only noise"), call(false))];
  button(buttons, _("Reset"), () => change({ _calls: [] }));

  const grid = html(root, "div", { class: "ek-panels" });
  const paintScope = figure(grid, onRemove, { name: "scope", label: _("Radar return"), height: 270, wide: true }, (canvas, width, height) => {
    const labels = { xLabel: _("An aircraft shows at the dotted line"), yLabel: _("Strength of the return") };
    const plot = axes(canvas, width, height, { ...labels, xTicks: [], yTicks: [], left: 24 });
    plot.line("ek-guide", [[0.5, 0], [0.5, 1]]);
    plot.line("ek-tick", [[0, 0.4], [1, 0.4]]);
    const trace = plot.line("ek-curve");
    return () => {
      const index = Math.min(calls.length, returns.length - 1);
      const heights = returns[index].trace;
      set(trace, { d: plot.path(heights.map((h, i) => [i / (heights.length - 1), 0.4 + h / 8])) });
      plot.title.textContent = _("Return {number} of {count}", { number: (index % perWatch) + 1, count: perWatch });
    };
  });
  const paintPoints = figure(grid, onRemove, { name: "roc", label: _("ROC curve"), height: 270 }, (canvas, width, height) => {
    const plot = rocAxes(canvas, width, height);
    plot.line("ek-curve", curve);
    plot.title.textContent = _("You, and the expected curve");
    const points = orders.map((unused, watch) => {
      const point = svg(canvas, "g", { "data-watch": watch + 1 });
      svg(point, "circle", { class: "ek-knob", r: 11 });
      svg(point, "text", { class: "ek-middle ek-inverse", y: 5 }, watch + 1);
      return point;
    });
    return () => points.forEach((point, watch) => {
      const { tp, fp, fn, tn } = tally(watch);
      const placed = tp + fn > 0 && fp + tn > 0;
      set(point, { visibility: placed ? "visible" : "hidden" });
      if (placed) moveTo(point, plot.x(fp / (fp + tn)), plot.y(tp / (tp + fn)));
    });
  });
  // The scope has moved on to the next return, so the verdict comes with a sketch of its own.
  const footer = html(root, "div", { class: "ek-buttons" });
  const sketch = svg(footer, "svg", { class: "ek-sketch", viewBox: "0 0 120 40", width: 120, height: 40, "aria-hidden": true });
  svg(sketch, "path", { class: "ek-guide", d: "M60,0v40" });
  const lastTrace = svg(sketch, "path", { class: "ek-curve" });
  const feedback = html(footer, "div", { class: "ek-feedback", "aria-live": "polite" });

  const change = remember(model, onRemove, ["_calls"], () => {
    calls = model.get("_calls");
    for (const node of callers) set(node, { "aria-disabled": finished() });
    order.textContent = orders[Math.floor(calls.length / perWatch)] ?? _("All three rounds are finished.");
    const last = calls.length - 1;
    const outcomes = [
      [_("Right: only noise."), _("False alarm: it was only noise.")],
      [_("Miss: that was an aircraft."), _("Hit: that was an aircraft.")],
    ];
    feedback.textContent = _("Is there an aircraft in this return?");
    set(sketch, { display: last < 0 ? "none" : "inline" });
    if (last >= 0) {
      const verdict = outcomes[+returns[last].signal][+calls[last]];
      feedback.textContent = _("Your last answer, on return {number}. {verdict}", { number: (last % perWatch) + 1, verdict });
      set(lastTrace, { d: `M${returns[last].trace.map((h, i) => [2 * i, 24 - 5 * h]).join("L")}` });
      const counts = Object.entries(tally(Math.floor(last / perWatch)));
      html(feedback, "span", { class: "ek-tally" }, counts.map(([key, n]) => `${key.toUpperCase()} ${n}`).join(" · "));
    }
    paintScope();
    paintPoints();
  });
});

export default { render };
