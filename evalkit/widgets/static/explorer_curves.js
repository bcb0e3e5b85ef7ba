// The explorer's curves: ROC, precision-recall and cost. The point on each can be dragged.
import { axes, figure, moveTo, rocAxes, svg } from "./chart.js";
import { dragAlongScores, dragAmong, thresholdHandle } from "./explorer_counts.js";
import { _, amount, clamp, ratio, set, write } from "./page.js";

/** Put the threshold's point on a curve. `redraw` runs only when the curve itself changes. */
function pointOnCurve(canvas, plot, state, where, directions, redraw) {
  const [node, describe] = thresholdHandle(canvas, state, directions);
  svg(node, "circle", { class: "ek-knob", r: 8 });
  let drawn;
  return () => {
    if (drawn !== state.version()) redraw();
    drawn = state.version();
    const [u, v] = where(state.stop);
    node.classList.toggle("ek-off-chart", !(u <= 1 && v <= 1));
    moveTo(node, plot.x(clamp(u, 0, 1)), plot.y(v <= 1 ? v : 0.96));
    describe();
  };
}

function dragAlongCurve(canvas, plot, state, where) {
  dragAmong(state.stops, canvas, state, (stop, [x, y]) => {
    const [u, v] = where(stop);
    return Math.hypot(plot.x(u) - x, plot.y(Number.isNaN(v) ? 1 : v) - y);
  });
}

const curveHeight = (state) => (state.data.panels.length > 4 ? 250 : 280);

/** Grey out what the limit forbids. `regions(limit)` gives two opposite corners for each kind. */
function forbiddenRegion(plot, state, regions) {
  const nodes = state.limits().map(() => plot.line("ek-forbidden"));
  return () => state.limits().forEach(([kind, limit], i) => {
    const corners = regions(limit)[kind];
    if (!corners) return;
    const [[u0, v0], [u1, v1]] = corners;
    set(nodes[i], { d: plot.path([[u0, v0], [u1, v0], [u1, v1], [u0, v1]]) + "z" });
  });
}

export function rocPanel(parent, onRemove, state) {
  const { max_fpr: maxFpr, panels } = state.data;
  const where = (stop) => [stop.fp / state.negatives / maxFpr, stop.tp / state.positives];
  return figure(parent, onRemove, { name: "roc", label: _("ROC curve"), height: curveHeight(state) }, (canvas, width, height) => {
    const plot = rocAxes(canvas, width, height, maxFpr);
    const area = plot.line("ek-area");
    const forbid = forbiddenRegion(plot, state, (limit) => ({
      min_recall: [[0, 0], [1, limit]],
      max_fpr: [[limit / maxFpr, 0], [1, 1]],
    }));
    // With costs by row, two points with the same rates need not cost the same.
    const priced = panels.includes("cost") && !state.data.costs_by_row.length;
    const [hull, curve, sameCost] = ["ek-hull", "ek-curve", "ek-iso"].map((kind) => plot.line(kind));
    if (priced) svg(canvas, "text", { class: "ek-end ek-halo", x: plot.right - 6, y: plot.bottom - 8 }, _("- - same cost"));
    const paintPoint = pointOnCurve(canvas, plot, state, where, { right: -1, up: -1 }, () => {
      const points = state.drawn().map(where);
      plot.title.textContent = state.revealed ? `ROC · AUC ${ratio(state.model.auc)}` : "ROC";
      set(curve, { d: plot.path(points) });
      set(area, { d: plot.path(state.revealed ? [...points, [1 / maxFpr, 0]] : []) });
      set(hull, { d: plot.path(state.revealed && priced ? state.model.hull.map((row) => points[row]) : []) });
      forbid();
    });
    dragAlongCurve(canvas, plot, state, where);
    return () => {
      paintPoint();
      if (!priced) return;
      // Along this direction, the misses saved pay exactly for the false alarms added.
      const [across, up] = [state.relativeCost(state.stops[0]) / maxFpr, state.relativeCost(state.stops.at(-1))];
      const [u, v] = where(state.stop);
      const reach = (2 + u) / (Math.hypot(across, up) || 1);
      set(sameCost, { d: plot.path([[u - across * reach, v - up * reach], [u + across * reach, v + up * reach]]) });
    };
  });
}

export function prPanel(parent, onRemove, state) {
  const where = (stop) => {
    const { tp, fp } = state.counts(stop);
    return [stop.tp / state.positives, tp / (tp + fp)];
  };
  return figure(parent, onRemove, { name: "pr", label: _("Precision-recall curve"), height: curveHeight(state) }, (canvas, width, height) => {
    const plot = axes(canvas, width, height, { xLabel: _("Recall"), yLabel: _("Precision"), square: true });
    const [area, chance, curve] = ["ek-area", "ek-guide", "ek-curve"].map((kind) => plot.line(kind));
    const forbid = forbiddenRegion(plot, state, (limit) => ({
      min_recall: [[0, 0], [limit, 1]],
      min_precision: [[0, 0], [1, limit]],
    }));
    dragAlongCurve(canvas, plot, state, where);
    return pointOnCurve(canvas, plot, state, where, { right: -1, up: 1 }, () => {
      const [points, stairs] = [state.drawn().map(where), []];
      let [reached, sum] = [points[0]?.[0], 0];
      for (const [recall, precision] of points) {
        if (Number.isNaN(precision)) continue;
        stairs.push([reached, precision], [recall, precision]);
        sum += (recall - reached) * precision;
        reached = recall;
      }
      set(curve, { d: plot.path(stairs) });
      set(area, { d: plot.path(state.revealed ? [[0, 0], ...stairs, [1, 0]] : []) });
      set(chance, { d: plot.path([[0, state.prevalence], [1, state.prevalence]]) });
      // The sum over the stops is exact only if they include every step of the curve.
      const estimate = state.model.every_step ? ratio(sum) : `≈ ${ratio(sum, 2)}`;
      plot.title.textContent = state.revealed ? `PR · AP ${state.reweighted() ? estimate : ratio(state.model.average_precision)}` : "PR";
      forbid();
    });
  });
}

const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;

export function costPanel(parent, onRemove, state) {
  const extremes = [state.stops[0], state.stops.at(-1)];
  const HEADROOM = 1.5; // Costs far above having no model at all run off the top.
  let top = 1;
  const where = (stop) => [stop.place, state.relativeCost(stop) / top];
  return figure(parent, onRemove, { name: "cost", label: _("Total cost"), height: curveHeight(state) }, (canvas, width, height) => {
    const labels = { xLabel: _("Threshold"), yLabel: _("Total cost") };
    const plot = axes(canvas, width, height, { ...labels, xTicks: state.model.axis.ticks, yTicks: [[0, "0"]], left: 58 });
    const ticks = [1, 2].map(() => svg(canvas, "text", { class: "ek-end ek-faint", x: plot.left - 5 }));
    const [guide, curve] = [plot.line("ek-guide"), plot.line("ek-curve")];
    const baseline = svg(canvas, "text", { class: "ek-halo ek-faint", x: plot.left + 5 });
    const best = svg(canvas, "path", { class: "ek-best", d: "M0,3l7,12h-14z" });
    dragAlongScores(canvas, plot, state);
    const paintPoint = pointOnCurve(canvas, plot, state, where, { right: 1, up: 1 }, () => {
      const [noModel, worst] = extremes.map(state.relativeCost).sort((a, b) => a - b);
      top = HEADROOM * noModel || worst || 1;
      const points = state.drawn().map(where).map(([u, v]) => [u, Math.min(v, 2)]);
      // A stop's cost holds from its own threshold down to the next stop's.
      const end = state.revealed ? 0 : points.at(-1)?.[0];
      set(curve, { d: plot.path(points.flatMap(([u, v], i) => [[u, v], [points[i + 1]?.[0] ?? end, v]])) });
      const [u, v] = where(state.cheapest());
      set(moveTo(best, plot.x(u), plot.y(v)), { display: state.revealed ? "inline" : "none" });
      set(guide, { d: plot.path([[0, noModel / top], [1, noModel / top]]) });
      const atTop = top * Math.max(state.cost_fn, state.cost_fp);
      const gap = Number((atTop / 2.8).toPrecision(1));
      ticks.forEach((tick, i) => write(set(tick, { y: plot.y(((i + 1) * gap) / atTop || 0) + 4 }), gap && gap < 1e14 ? compact((i + 1) * gap) : ""));
      const cost = amount(Math.min(...extremes.map((stop) => state.cost(stop))));
      write(set(baseline, { y: plot.y(noModel / top) - 6 }), _("no model: {cost}", { cost }));
    });
    return () => {
      paintPoint();
      write(plot.title, _("Cost {cost}", { cost: amount(state.cost(state.stop)) }));
    };
  });
}
