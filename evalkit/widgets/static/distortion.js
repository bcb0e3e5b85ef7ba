// Bend a model's probabilities without changing their order: the AUC stays, the cost moves.
import { axes, figure, svg } from "./chart.js";
import { _, amount, button, clamp, html, meter, ratio, save, set, slider, steps, watch, widget } from "./page.js";

const total = (items, value) => items.reduce((sum, item) => sum + item.weight * value(item), 0);
const mean = (items, value) => total(items, value) / total(items, () => 1);

const render = widget("distortion", (root, model, onRemove) => {
  // Each bin holds [probability, label, weight, cost if wrong] rows. No distortion changes their order, or the AUC.
  const { bins, auc, threshold } = model.get("_data");
  const state = { shift: model.get("shift"), stretch: model.get("stretch") };
  const [cases, painters] = [bins.flat().map(([, positive, weight, price]) => ({ positive, weight, price })), []];
  const rare = mean(cases, (c) => c.positive) < 0.05; // Then every dot would lie in one corner.
  const along = (share) => share ** (rare ? 0.25 : 1);
  const binWeights = bins.map((bin) => bin.reduce((sum, [, , weight]) => sum + weight, 0));
  const allWeight = total(cases, () => 1);
  // The bins hold equal numbers of rows, but with weights those are not equal shares of the cases.
  const areTenths = binWeights.every((weight) => Math.abs(weight / allWeight - 0.1) < 0.02);
  let distorted;
  function change(values) {
    Object.assign(state, values);
    distorted = bins.map((bin) => bin.map(([p, positive, weight, price]) => {
      const odds = (p / (1 - p)) ** state.stretch * Math.exp(state.shift);
      return { p: state.shift === 0 && state.stretch === 1 ? p : 1 / (1 + 1 / odds), positive, weight, price };
    }));
    painters.forEach((paint) => paint());
  }
  const commit = () => save(model, { ...state });

  const controls = html(root, "div", { class: "ek-bar" });
  for (const [name, label, values] of [
    ["shift", _("Too low ↔ too high"), steps(-3, 3, 0.1)],
    ["stretch", _("Underconfident ↔ overconfident"), steps(0.2, 4, 0.1)],
  ]) {
    const onInput = (value) => change({ [name]: value });
    const show = slider(controls, { label, values, format: (value) => value.toFixed(1), onInput, onRelease: commit });
    painters.push(() => show(state[name]));
    watch(model, onRemove, [name], () => onInput(model.get(name)));
  }
  button(controls, _("Reset"), () => (change({ shift: 0, stretch: 1 }), commit()));

  const grid = html(root, "div", { class: "ek-panels" });
  painters.push(figure(grid, onRemove, { name: "reliability", label: _("Reliability diagram"), height: 300 }, (canvas, width, height) => {
    const ticks = (rare ? [0, 0.001, 0.01, 0.1, 1] : [0, 0.5, 1]).map((share) => [along(share), String(share)]);
    const plot = axes(canvas, width, height, { xLabel: _("Predicted probability"), yLabel: _("Share that were positive"), xTicks: ticks, yTicks: ticks, left: rare ? 66 : 48, square: true });
    plot.title.textContent = areTenths ? _("Each dot is a tenth of the cases") : _("Each dot is a group of cases");
    plot.line("ek-guide", [[0, 0], [1, 1]]);
    plot.line("ek-iso", [[along(threshold), 0], [along(threshold), 1]]);
    const lineX = plot.x(along(threshold));
    const beside = along(threshold) > 0.6 ? { class: "ek-end ek-halo", x: lineX - 6 } : { x: lineX + 6 };
    svg(canvas, "text", { ...beside, y: plot.top + 18 }, _("threshold {threshold}", { threshold: ratio(threshold) }));
    const curve = plot.line("ek-curve");
    const dots = bins.map(() => svg(canvas, "circle", { class: "ek-best", r: 5 }));
    return () => {
      const points = dots.map((dot, i) => {
        const [u, v] = [mean(distorted[i], (c) => c.p), mean(distorted[i], (c) => c.positive)].map(along);
        set(dot, { cx: plot.x(u), cy: plot.y(v) });
        return [u, v];
      });
      set(curve, { d: plot.path(points) });
    };
  }));

  const box = html(grid, "div", { class: "ek-panel ek-box" });
  const names = { auc: "AUC", brier: _("Brier score"), log_loss: _("Log loss"), cost: _("Total cost") };
  const fill = Object.fromEntries(Object.entries(names).map(([key, name]) => [key, meter(box, name, key)]));
  const baselines = [total(cases, (c) => c.positive * c.price), total(cases, (c) => !c.positive * c.price)];
  painters.push(() => {
    const brier = mean(distorted.flat(), ({ p, positive }) => (p - positive) ** 2);
    const logLoss = mean(distorted.flat(), ({ p, positive }) => -Math.log(clamp(positive ? p : 1 - p, Number.EPSILON, 1)));
    const cost = total(distorted.flat(), ({ p, positive, price }) => (positive ? p < threshold : p >= threshold) * price);
    fill.auc(ratio(auc), auc, _("higher is better"));
    fill.brier(ratio(brier, rare ? 5 : 3), 2 * brier, _("lower is better"));
    fill.log_loss(ratio(logLoss, rare ? 5 : 3), logLoss / 2, _("lower is better"));
    fill.cost(amount(cost), cost / Math.max(...baselines), _("no model: {cost}", { cost: amount(Math.min(...baselines)) }));
  });
  change({});
});

export default { render };
