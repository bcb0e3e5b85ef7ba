// Signal and noise as two bell curves, cut by a criterion, beside the ROC curve that they make.
import { announce, axes, cutLine, draggable, figure, handle, moveTo, rocAxes, svg } from "./chart.js";
import { _, button, clamp, html, ratio, save, set, slider, steps, watch, widget } from "./page.js";

const [LOW, HIGH] = [-4, 8];
const along = (value) => (value - LOW) / (HIGH - LOW);
const density = (z) => Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);

/** The normal distribution's area above z, by its Taylor series. */
function tail(z) {
  if (Math.abs(z) > 7) return z > 0 ? 0 : 1;
  let sum = 0;
  for (let term = z, n = 3; Math.abs(term) > 1e-12; term *= (z * z) / n, n += 2) sum += term;
  return 0.5 - density(z) * sum;
}

const render = widget("bells", (root, model, onRemove) => {
  const { start } = model.get("_data");
  const state = Object.fromEntries(Object.keys(start).map((name) => [name, model.get(name)]));
  const painters = [];
  const change = (values) => {
    Object.assign(state, values);
    painters.forEach((paint) => paint());
  };
  const commit = () => save(model, { ...state });
  const rates = (criterion) => [tail(criterion), tail((criterion - state.separation) / state.spread)];
  const tidy = (value) => clamp(Math.round(value * 20) / 20, LOW, HIGH);

  const controls = html(root, "div", { class: "ek-bar" });
  for (const [name, label, values] of [
    ["separation", _("Separation d′"), steps(0, 4, 0.1)],
    ["spread", _("Spread of the signal"), steps(0.5, 3, 0.1)],
  ]) {
    const onInput = (value) => change({ [name]: value });
    const show = slider(controls, { label, values, format: (value) => value.toFixed(1), onInput, onRelease: commit });
    painters.push(() => show(state[name]));
  }
  button(controls, _("Reset"), () => (change(start), commit()));

  function criterionHandle(canvas, directions) {
    const node = handle(canvas, _("Criterion"), (n) => (change({ criterion: tidy(state.criterion + n / 10) }), commit()), directions);
    return [node, () => announce(node, state.criterion, LOW, HIGH, state.criterion.toFixed(2))];
  }

  const grid = html(root, "div", { class: "ek-panels" });
  painters.push(figure(grid, onRemove, { name: "bells", label: _("Signal and noise"), height: 280, wide: true }, (canvas, width, height) => {
    const xTicks = steps(LOW, HIGH, 2).map((value) => [along(value), String(value)]);
    const plot = axes(canvas, width, height, { xLabel: _("Strength of the return"), xTicks, yTicks: [], left: 14 });
    const bells = ["ek-negative", "ek-positive"].map((kind) => ({
      flagged: plot.line(`ek-tail ${kind}`),
      outline: plot.line(`ek-bell ${kind}`),
      name: svg(canvas, "text", { class: "ek-halo ek-strong" }),
    }));
    const [cut, describe] = criterionHandle(canvas);
    cutLine(cut, plot.bottom - 12);
    draggable(canvas, (point) => change({ criterion: tidy(LOW + plot.toUnit(point)[0] * (HIGH - LOW)) }), commit);
    return () => {
      const scale = 2.1 * Math.min(1, state.spread);
      [[0, 1], [state.separation, state.spread]].forEach(([mean, spread], signal) => {
        const from = (low) => steps(low, HIGH, 0.05).map((v) => [along(v), (scale * density((v - mean) / spread)) / spread]);
        const { flagged, outline, name } = bells[signal];
        set(outline, { d: plot.path(from(LOW)) });
        set(flagged, { d: plot.path([[along(state.criterion), 0], ...from(state.criterion), [1, 0]]) });
        const peak = plot.y((scale * density(0)) / spread);
        set(name, { x: plot.x(along(mean)) + (signal ? 8 : -8), y: peak - 8, "text-anchor": signal ? "start" : "end" });
        name.textContent = signal ? _("Signal") : _("Noise");
      });
      moveTo(cut, plot.x(along(state.criterion)), 12);
      describe();
    };
  }));
  painters.push(figure(grid, onRemove, { name: "roc", label: _("ROC curve"), height: 280 }, (canvas, width, height) => {
    const plot = rocAxes(canvas, width, height);
    const [area, curve] = [plot.line("ek-area"), plot.line("ek-curve")];
    const [point, describe] = criterionHandle(canvas, { right: -1, up: -1 });
    svg(point, "circle", { class: "ek-knob", r: 8 });
    const criteria = steps(LOW, HIGH, 0.05);
    draggable(canvas, (pointer) => {
      const [u, v] = plot.toUnit(pointer);
      // FPR + TPR falls steadily as the criterion rises, so it names one point on the curve.
      change({ criterion: criteria.find((c) => rates(c)[0] + rates(c)[1] <= u + v) ?? HIGH });
    }, commit);
    return () => {
      const points = [[1, 1], ...criteria.map(rates), [0, 0]];
      set(curve, { d: plot.path(points) });
      set(area, { d: plot.path([...points, [1, 0]]) });
      const [fpr, tpr] = rates(state.criterion);
      moveTo(point, plot.x(fpr), plot.y(tpr));
      plot.title.textContent = `ROC · AUC ${ratio(tail(-state.separation / Math.hypot(1, state.spread)))}`;
      describe();
    };
  }));
  const summary = html(root, "div", { class: "ek-rule" });
  painters.push(() => {
    const [fpr, tpr] = rates(state.criterion).map((rate) => ratio(rate));
    summary.textContent = _("Criterion {criterion}: TPR {tpr}, FPR {fpr}", { criterion: state.criterion.toFixed(2), tpr, fpr });
  });
  for (const name of Object.keys(start)) watch(model, onRemove, [name], () => change({ [name]: model.get(name) }));
  change({});
});

export default { render };
