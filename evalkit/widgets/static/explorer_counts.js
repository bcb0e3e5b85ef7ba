// The explorer's panels that count: the scores cut in four, the matrix, and the metrics.
import { announce, axes, caseMark, cutLine, draggable, figure, handle, moveTo, stack, svg } from "./chart.js";
import { _, amount, html, least, meter, ratio, set, write } from "./page.js";

/** A handle for the threshold. Returns it, and a function that tells screen readers where it is. */
export function thresholdHandle(canvas, state, directions) {
  const node = handle(canvas, _("Threshold"), state.step, directions);
  const ends = [state.stops[1].value, state.stops.at(-1).value].map(Number).filter(Number.isFinite);
  const describe = () => {
    const now = Number.isNaN(Number(state.stop.value)) ? ends[0] : Number(state.stop.value); // "inf" is no number.
    const text = `${state.stop.text}: TP ${amount(state.counts().tp)}, FP ${amount(state.counts().fp)}`;
    announce(node, now, Math.min(now, ...ends), Math.max(now, ...ends), text);
  };
  return [node, describe];
}

const SNAP_PIXELS = 7;

/** Drag to the nearest of `stops`, or to a landmark that is only a few pixels further along. */
export function dragAmong(stops, canvas, state, distance) {
  draggable(canvas, (pointer) => {
    const away = (stop) => distance(stop, pointer);
    const [nearest, landmark] = [least(stops, away), least(state.landmarks(), away)];
    const snaps = landmark && away(landmark) <= Math.hypot(away(nearest), SNAP_PIXELS);
    state.preview({ stop: snaps ? landmark : nearest });
  }, state.commit);
}

export function dragAlongScores(canvas, plot, state) {
  dragAmong(state.stops.filter((stop) => stop.rests), canvas, state, (stop, [x]) => Math.abs(plot.x(stop.place) - x));
}

/** Whether the class names are too long to stand on their sides. A Chinese character counts twice. */
const longNames = (state) => state.data.names.some((name) => name.replace(/[^\0-\u2e7f]/gu, "xx").length > 10);

export function scoresPanel(parent, onRemove, state) {
  const { axis, dots } = state.model;
  const options = { name: "scores", label: _("Scores of both classes"), height: 214, wide: true };
  return figure(parent, onRemove, options, (canvas, width, height) => {
    const plot = axes(canvas, width, height, { xLabel: axis.label, xTicks: axis.ticks, yTicks: [], left: 26, top: 24 });
    const shade = svg(plot.inside, "rect", { class: "ek-shade", y: plot.top, width, height: plot.bottom - plot.top });
    const paintCases = (dots ? drawDots : drawBars)(plot, state);
    plot.line("ek-tick", [[0, 0.5], [1, 0.5]]);
    const corner = (key, u, v) => {
      const kind = `ek-halo ek-strong ${u ? "ek-end" : ""}`;
      return [key, svg(canvas, "text", { class: kind, x: plot.x(u) + (u ? -6 : 6), y: plot.y(v) + 16 })];
    };
    state.data.names.forEach((name, lane) => {
      const transform = longNames(state)
        ? `translate(${plot.x(0.5)},${plot.y(1 - lane / 2) + 16})`
        : `translate(18,${plot.y(0.75 - lane / 2)})rotate(-90)`;
      const label = svg(canvas, "text", { class: "ek-middle ek-halo", transform }, name);
      if (label.getComputedTextLength() > width - 190) set(label, { textLength: Math.max(72, width - 190), lengthAdjust: "spacingAndGlyphs" });
    });
    const hint = svg(canvas, "text", { class: "ek-hint", y: 16 }, _("drag me"));
    const [cut, describe] = thresholdHandle(canvas, state);
    cutLine(cut, plot.bottom - 12);
    const corners = [corner("tn", 0, 1), corner("fp", 1, 1), corner("fn", 0, 0.5), corner("tp", 1, 0.5)];
    dragAlongScores(canvas, plot, state);
    return () => {
      const [x, counts] = [plot.x(state.stop.place), state.counts()];
      moveTo(cut, x, 12);
      set(shade, { x });
      set(hint, { x: x > width - 110 ? x - 80 : x + 22, opacity: state.touched ? 0 : 1 });
      for (const [key, node] of corners) write(node, `${key.toUpperCase()} ${amount(counts[key])}`);
      // Near either edge, the line leaves a gap for the count in each lane.
      const crosses = corners.some(([key, node]) => (key.endsWith("p") ? plot.right - x : x - plot.left) < 12 + 11 * node.textContent.length);
      set(cut.querySelector(".ek-cut"), { "stroke-dasharray": crosses ? `12 22 ${plot.y(0.5) - plot.top - 22} 22 ${height}` : "none" });
      paintCases();
      describe();
    };
  });
}

// Dots and separate bars are flagged by their rank, so rounding can never put one on the wrong side.
const isFlagged = (state, rank) => rank <= state.stop.flagged;

function drawDots(plot, state) {
  const marks = [false, true].flatMap((positive) => {
    const dots = state.model.dots.filter((dot) => dot.positive === positive);
    const levels = stack(dots.map((dot) => plot.x(dot.place)), 15);
    const rise = Math.min(15, 34 / Math.max(1, ...levels));
    return dots.map((dot, i) => {
      const y = plot.y(positive ? 0 : 0.5) - 12 - levels[i] * rise;
      return [dot.rank, moveTo(caseMark(plot.inside, positive, 7), plot.x(dot.place), y)];
    });
  });
  return () => marks.forEach(([rank, node]) => node.classList.toggle("ek-flagged", isFlagged(state, rank)));
}

function drawBars(plot, state) {
  const { centres, width, heights, ranks } = state.model.bars;
  const half = (width * (plot.right - plot.left)) / 2 - 0.5;
  const layers = heights.flatMap((shares, positive) => {
    const base = plot.y(positive ? 0 : 0.5);
    // However rare, an occupied bar stays visible.
    const bars = shares.map((share, i) =>
      share ? `M${plot.x(centres[i]) - half},${base}h${2 * half}v${-Math.max(1.5, 54 * share)}h${-2 * half}z` : "");
    const kind = `ek-bars ${positive ? "ek-positive" : "ek-negative"}`;
    svg(plot.inside, "path", { class: kind, d: bars.join("") });
    const window = svg(plot.inside, "svg", { width: 9999, height: 999 });
    return { bars, window, solid: svg(window, "path", { class: `${kind} ek-flagged`, d: bars.join("") }) };
  });
  return () => {
    const x = ranks ? 0 : plot.x(state.stop.place);
    for (const { bars, window, solid } of layers) {
      set(window, { x, viewBox: `${x} 0 9999 999` });
      if (ranks) set(solid, { d: bars.filter((bar, i) => isFlagged(state, ranks[i])).join("") });
    }
  };
}

export function matrixPanel(parent, onRemove, state) {
  const panel = html(parent, "div", { class: "ek-panel ek-box", "data-panel": "matrix" });
  const table = html(panel, "table", { class: `ek-matrix ${longNames(state) ? "ek-long-names" : ""}`, "aria-label": _("Confusion matrix") });
  const head = html(table, "tr");
  html(head, "td");
  for (const name of [_("Not flagged"), _("Flagged")]) html(head, "th", { scope: "col" }, name);
  const rows = [
    [["tn", _("true negative")], ["fp", _("false positive")]],
    [["fn", _("false negative")], ["tp", _("true positive")]],
  ];
  const cells = rows.flatMap((pair, positive) => {
    const row = html(table, "tr", { class: positive ? "ek-positive" : "ek-negative" });
    html(html(row, "th", { scope: "row" }), "span", {}, state.data.names[positive]);
    return pair.map(([key, name]) => {
      const cell = html(row, "td");
      html(cell, "span", {}, key.toUpperCase());
      const count = html(cell, "b", { "data-count": key });
      html(cell, "small", {}, name);
      return { key, cell, count, row: pair };
    });
  });
  return () => {
    const counts = state.counts();
    for (const { key, cell, count, row } of cells) {
      write(count, amount(counts[key]));
      count.style.setProperty("--ek-letters", count.textContent.length);
      cell.style.setProperty("--ek-heat", `${6 + (34 * counts[key]) / (counts[row[0][0]] + counts[row[1][0]])}%`);
    }
  };
}

const fractions = ({ tp, fp, fn, tn }) => ({
  accuracy: [_("Accuracy"), tp + tn, tp + fp + fn + tn],
  precision: [_("Precision"), tp, tp + fp],
  recall: [_("Recall"), tp, tp + fn],
  specificity: [_("Specificity"), tn, tn + fp],
  fpr: [_("False positive rate"), fp, tn + fp],
  fnr: [_("False negative rate"), fn, tp + fn],
  npv: [_("NPV"), tn, tn + fn],
  f1: [_("F1 score"), 2 * tp, 2 * tp + fp + fn],
});

export function metricsPanel(parent, onRemove, state) {
  const panel = html(parent, "div", { class: "ek-panel ek-box", "data-panel": "metrics" });
  const meters = state.data.metrics.map((key) => [key, meter(panel, fractions(state.counts())[key][0], key)]);
  return () => {
    const all = fractions(state.counts());
    for (const [key, fill] of meters) {
      const [, part, whole] = all[key];
      const working = state.reweighted() || state.positives + state.negatives >= 1e5 ? "" : `${amount(part)} / ${amount(whole)}`;
      fill(ratio(part / whole), part / whole, working);
    }
  };
}
