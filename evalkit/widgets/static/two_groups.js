// The groups' scores, each with a threshold, and their rates side by side with intervals.
import { announce, axes, cutLine, draggable, figure, handle, moveTo, svg } from "./chart.js";
import { _, amount, button, clamp, html, least, percent, save, set, watch, widget, write } from "./page.js";

const render = widget("two-groups", (root, model, onRemove) => {
  const { groups, rates, names, steps: cuts, texts, label: xLabel, has_costs: hasCosts } = model.get("_data");
  const last = cuts.length - 1;
  const xTicks = [0, Math.round(last / 2), last].map((step) => [step / last, texts[step].replace(/(\.\d)0$/, "$1")]);
  const letters = Math.max(...groups.map(({ steps }) => amount(steps[0].flagged[1]).length));
  root.style.setProperty("--ek-counts", `${letters + 1.9}em`);
  const [state, painters] = [{}, []];
  const change = (values) => (Object.assign(state, values), painters.forEach((paint) => paint()));
  const commit = () => save(model, { thresholds: state.at.map((step) => cuts[step]), separate: state.separate });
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
      const plot = axes(canvas, width, height, { xLabel, xTicks, yTicks: [], left: 16, top: 38, right: width - 16 });
      const shade = svg(plot.inside, "rect", { class: "ek-shade", y: plot.top, width, height: plot.bottom - plot.top });
      // Negatives stand on the middle line and positives hang from it.
      bars.forEach((counts, positive) => {
        const d = counts.map((count, i) => {
          const [from, to, end] = [i / counts.length, (i + 0.9) / counts.length, 0.5 + (positive ? -0.48 : 0.48) * count];
          return plot.path([[from, 0.5], [from, end], [to, end], [to, 0.5]]);
        });
        svg(plot.inside, "path", { class: `ek-bars ek-flagged ${positive ? "ek-positive" : "ek-negative"}`, d: d.join("") });
        const corner = { class: "ek-end ek-halo ek-faint", x: plot.right - 6, y: positive ? plot.bottom - 6 : plot.top + 16 };
        svg(canvas, "text", corner, names[positive]);
      });
      const label = _("Threshold for {name}", { name });
      const cut = cutLine(handle(canvas, label, (by) => (move(g, state.at[g] + by), commit())), plot.bottom - plot.top);
      draggable(canvas, (pointer) => move(g, Math.round(plot.toUnit(pointer)[0] * last)), commit);
      return () => {
        const [x, threshold] = [plot.x(state.at[g] / last), texts[state.at[g]]];
        moveTo(cut, x, plot.top);
        set(shade, { x });
        write(plot.title, `${name} · ${_("threshold {threshold}", { threshold })}`);
        announce(cut, cuts[state.at[g]], Math.min(...cuts), Math.max(...cuts), threshold);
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
        const inPercent = (share) => (share < 0.03 || share > 0.99 ? percent(share) : `${(100 * share).toFixed(0)}%`);
        write(value, whole ? inPercent(rate) : _("undefined"));
        write(working, `${amount(part)} / ${amount(whole)}`);
        set(track, { "aria-label": whole ? _("95% interval: {low} to {high}", { low: inPercent(low), high: inPercent(high) }) : _("undefined") });
        set(interval, { style: `left: ${100 * low}%; width: ${100 * (high - low)}%` });
        set(estimate, { style: whole ? `left: ${100 * rate}%` : "display: none" });
      });
    });
  }
  html(right, "div", { class: "ek-note" }, _("Each bar is a 95% confidence interval."));
  if (hasCosts) {
    html(right, "div", { class: "ek-verdict" }, _("Total cost"));
    groups.forEach(({ name, costs, no_model: noModel }, g) => {
      const line = html(right, "div", { "data-metric": `cost-${g}` });
      painters.push(() => write(line, `${name}: ${amount(costs[state.at[g]])} · ${_("no model: {cost}", { cost: amount(noModel) })}`));
    });
  }

  const load = () => change({ at: model.get("thresholds").map((t) => cuts.indexOf(least(cuts, (cut) => Math.abs(cut - t)))), separate: model.get("separate") });
  watch(model, onRemove, ["thresholds", "separate"], load);
  load();
});

export default { render };
