// Two groups' scores, each with a threshold, and their rates side by side with intervals.
import { announce, axes, cutLine, draggable, figure, handle, moveTo, svg } from "./chart.js";
import { _, amount, button, clamp, html, save, set, watch, widget, write } from "./page.js";

const render = widget("two-groups", (root, model, onRemove) => {
  const { groups, rates } = model.get("_data");
  const last = groups[0].steps.length - 1;
  const [state, painters] = [{}, []];
  const change = (values) => (Object.assign(state, values), painters.forEach((paint) => paint()));
  const commit = () => save(model, { thresholds: state.at.map((step) => step / last), separate: state.separate });
  const move = (moved, step) => change({ at: state.at.map((old, g) => (g === moved || !state.separate ? clamp(step, 0, last) : old)) });

  const modes = html(html(root, "div", { class: "ek-bar" }), "div", { class: "ek-buttons" });
  for (const [separate, label] of [[false, _("One threshold")], [true, _("One for each group")]]) {
    const node = button(modes, label, () => (change({ separate }), move(0, state.at[0]), commit()));
    painters.push(() => set(node, { "aria-pressed": separate === state.separate }));
  }

  const grid = html(root, "div", { class: "ek-panels" });
  const left = html(grid, "div", { class: "ek-panel ek-wide" });
  groups.forEach(({ name, bars }, g) => {
    painters.push(figure(left, onRemove, { name: `group-${g}`, label: name, height: 186 }, (canvas, width, height) => {
      const plot = axes(canvas, width, height, { xLabel: _("Predicted probability"), yTicks: [], left: 16, top: 38, right: width - 16 });
      const shade = svg(plot.inside, "rect", { class: "ek-shade", y: plot.top, width, height: plot.bottom - plot.top });
      const tallest = Math.max(...bars.flat());
      // Negatives stand on the middle line and positives hang from it, on one scale.
      bars.forEach((counts, positive) => {
        const d = counts.map((count, i) => {
          const [from, to, end] = [i / counts.length, (i + 0.9) / counts.length, 0.5 + ((positive ? -0.48 : 0.48) * count) / tallest];
          return plot.path([[from, 0.5], [from, end], [to, end], [to, 0.5]]);
        });
        svg(plot.inside, "path", { class: `ek-bars ek-flagged ${positive ? "ek-positive" : "ek-negative"}`, d: d.join("") });
        const corner = { class: "ek-end ek-halo ek-faint", x: plot.right - 6, y: positive ? plot.bottom - 6 : plot.top + 16 };
        svg(canvas, "text", corner, positive ? _("Positive") : _("Negative"));
      });
      const label = _("Threshold for {name}", { name });
      const cut = cutLine(handle(canvas, label, (by) => (move(g, state.at[g] + by), commit())), plot.bottom - plot.top);
      draggable(canvas, (pointer) => move(g, Math.round(plot.toUnit(pointer)[0] * last)), commit);
      return () => {
        const threshold = state.at[g] / last;
        moveTo(cut, plot.x(threshold), plot.top);
        set(shade, { x: plot.x(threshold) });
        write(plot.title, `${name} · ${_("threshold {threshold}", { threshold: threshold.toFixed(2) })}`);
        announce(cut, threshold, 0, 1, threshold.toFixed(2));
      };
    }));
  });

  const right = html(grid, "div", { class: "ek-panel ek-wide ek-box", "data-panel": "rates" });
  for (const [key, title] of rates) {
    html(right, "div", { class: "ek-verdict" }, title);
    groups.forEach(({ name, steps }, g) => {
      const row = html(right, "div", { class: "ek-rate", "data-metric": `${key}-${g}` });
      html(row, "span", {}, name);
      const track = html(row, "div", { role: "img" });
      const [interval, estimate] = [html(track, "i"), html(track, "i", { class: "ek-estimate" })];
      const [value, working] = [html(row, "b"), html(row, "small")];
      painters.push(() => {
        const [part, whole, rate, low, high] = steps[state.at[g]][key];
        const inPercent = (share) => `${(100 * share).toFixed(0)}%`;
        write(value, whole ? inPercent(rate) : _("undefined"));
        write(working, `${amount(part)} / ${amount(whole)}`);
        set(track, { "aria-label": whole ? _("95% interval: {low} to {high}", { low: inPercent(low), high: inPercent(high) }) : _("undefined") });
        set(interval, { style: `left: ${100 * low}%; width: ${100 * (high - low)}%` });
        set(estimate, { style: whole ? `left: ${100 * rate}%` : "display: none" });
      });
    });
  }
  html(right, "div", { class: "ek-note" }, _("Each bar is a 95% confidence interval."));

  const load = () => change({ at: model.get("thresholds").map((t) => Math.round(t * last)), separate: model.get("separate") });
  watch(model, onRemove, ["thresholds", "separate"], load);
  load();
});

export default { render };
