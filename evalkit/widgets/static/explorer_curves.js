// The explorer's curves: ROC, precision-recall and cost. The point on each can be dragged.
import { axes, draggable, figure, moveTo, rocAxes, svg } from "./chart.js";
import { dragAlongScores, thresholdHandle } from "./explorer_counts.js";
import { _, amount, clamp, least, ratio, set } from "./page.js";

/** Put the threshold's point on a curve. `redraw` runs only when costs or prevalence change. */
function pointOnCurve(canvas, plot, state, where, redraw) {
  const [node, describe] = thresholdHandle(canvas, state);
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
  const follow = ([x, y]) => {
    const distance = (stop) => {
      const [u, v] = where(stop);
      return Math.hypot(plot.x(u) - x, plot.y(Number.isNaN(v) ? 1 : v) - y);
    };
    state.preview({ stop: least(state.stops, distance) });
  };
  draggable(canvas, follow, state.commit);
}

/** Grey out what the limit forbids. `regions(limit)` gives two opposite corners for each kind. */
function forbiddenRegion(plot, state, regions) {
  const node = plot.line("ek-forbidden");
  return () => {
    const corners = regions(state.limit)[state.data.limit?.kind];
    if (!corners) return;
    const [[u0, v0], [u1, v1]] = corners;
    set(node, { d: plot.path([[u0, v0], [u1, v0], [u1, v1], [u0, v1]]) + "z" });
  };
}

export function rocPanel(parent, onRemove, state) {
  const { max_fpr: maxFpr, auc, hull, panels } = state.data;
  const where = (stop) => [stop.fp / state.negatives / maxFpr, stop.tp / state.positives];
  return figure(parent, onRemove, { name: "roc", label: _("ROC curve") }, (canvas, width, height) => {
    const plot = rocAxes(canvas, width, height, maxFpr);
    const points = state.stops.map(where);
    plot.title.textContent = `ROC · AUC ${ratio(auc)}`;
    plot.line("ek-area", [...points, [1 / maxFpr, 0]]);
    const forbid = forbiddenRegion(plot, state, (limit) => ({
      min_recall: [[0, 0], [1, limit]],
      max_fpr: [[limit / maxFpr, 0], [1, 1]],
    }));
    const priced = panels.includes("cost");
    if (priced) plot.line("ek-hull", hull.map((i) => points[i]));
    plot.line("ek-curve", points);
    const sameCost = plot.line("ek-iso");
    if (priced) svg(canvas, "text", { class: "ek-end ek-halo", x: plot.right - 6, y: plot.bottom - 8 }, _("- - same cost"));
    const paintPoint = pointOnCurve(canvas, plot, state, where, forbid);
    dragAlongCurve(canvas, plot, state, where);
    return () => {
      paintPoint();
      if (!priced) return;
      // Along this direction, the misses saved pay exactly for the false alarms added.
      const { tp, fp, fn, tn } = state.counts();
      const [across, up] = [(state.cost_fn * (tp + fn)) / maxFpr, state.cost_fp * (fp + tn)];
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
  return figure(parent, onRemove, { name: "pr", label: _("Precision-recall curve") }, (canvas, width, height) => {
    const plot = axes(canvas, width, height, { xLabel: _("Recall"), yLabel: _("Precision") });
    const [area, chance, curve] = ["ek-area", "ek-guide", "ek-curve"].map((kind) => plot.line(kind));
    const forbid = forbiddenRegion(plot, state, (limit) => ({
      min_recall: [[0, 0], [limit, 1]],
      min_precision: [[0, 0], [1, limit]],
    }));
    dragAlongCurve(canvas, plot, state, where);
    return pointOnCurve(canvas, plot, state, where, () => {
      const stairs = [];
      let [reached, sum] = [0, 0];
      for (const [recall, precision] of state.stops.map(where)) {
        if (Number.isNaN(precision)) continue;
        stairs.push([reached, precision], [recall, precision]);
        sum += (recall - reached) * precision;
        reached = recall;
      }
      set(curve, { d: plot.path(stairs) });
      set(area, { d: plot.path([[0, 0], ...stairs, [1, 0]]) });
      set(chance, { d: plot.path([[0, state.prevalence], [1, state.prevalence]]) });
      // The sum over the stops is exact only if they include every step of the curve.
      const estimate = state.data.every_step ? ratio(sum) : `≈ ${ratio(sum, 2)}`;
      plot.title.textContent = `PR · AP ${state.reweighted() ? estimate : ratio(state.data.average_precision)}`;
      forbid();
    });
  });
}

export function costPanel(parent, onRemove, state) {
  const noModel = () => Math.min(state.cost(state.stops[0]), state.cost(state.stops.at(-1)));
  const HEADROOM = 1.5; // Costs far above having no model at all run off the top.
  let top = 1;
  const where = (stop) => [stop.place, state.cost(stop) / top];
  return figure(parent, onRemove, { name: "cost", label: _("Total cost") }, (canvas, width, height) => {
    const labels = { xLabel: _("Threshold"), yLabel: _("Total cost") };
    const plot = axes(canvas, width, height, { ...labels, xTicks: state.data.axis.ticks, yTicks: [[0, "0"]], left: 30 });
    plot.line("ek-guide", [[0, 1 / HEADROOM], [1, 1 / HEADROOM]]);
    const curve = plot.line("ek-curve");
    const baseline = svg(canvas, "text", { class: "ek-halo ek-faint", x: plot.left + 5, y: plot.y(1 / HEADROOM) - 6 });
    const best = svg(canvas, "path", { class: "ek-best", d: "M0,3l7,12h-14z" });
    dragAlongScores(canvas, plot, state);
    const paintPoint = pointOnCurve(canvas, plot, state, where, () => {
      top = HEADROOM * noModel() || 1;
      const points = state.stops.map(where).map(([u, v]) => [u, Math.min(v, 2)]);
      // A stop's cost holds from its own threshold down to the next stop's.
      set(curve, { d: plot.path(points.flatMap(([u, v], i) => [[u, v], [points[i + 1]?.[0] ?? 0, v]])) });
      const [u, v] = where(state.cheapest());
      moveTo(best, plot.x(u), plot.y(v));
      baseline.textContent = _("no model: {cost}", { cost: amount(noModel()) });
    });
    return () => {
      paintPoint();
      plot.title.textContent = _("Cost {cost}", { cost: amount(state.cost(state.stop)) });
    };
  });
}
