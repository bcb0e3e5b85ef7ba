// The explorer: one threshold, many linked views, and the controls around them.
import { matrixPanel, metricsPanel, scoresPanel } from "./explorer_counts.js";
import { costPanel, prPanel, rocPanel } from "./explorer_curves.js";
import { explorerState } from "./explorer_state.js";
import { _, amount, button, html, percent, ratio, set, slider, steps, widget, write } from "./page.js";

const PANELS = { scores: scoresPanel, matrix: matrixPanel, metrics: metricsPanel, roc: rocPanel, pr: prPanel, cost: costPanel };

/** Round values that grow by about a quarter each, from 10^low to 10^high, with the `own` values among them. */
function roundValues(low, high, ...own) {
  const decade = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8];
  const values = steps(low, high - 1, 1).flatMap((power) => decade.map((lead) => Number(`${lead}e${power}`)));
  return [...new Set([...values, Number(`1e${high}`), ...own])].filter(Number.isFinite).sort((a, b) => a - b);
}

function settingSlider(parent, state, name, label, values, format) {
  const onInput = (value) => state.preview({ [name]: value });
  const show = slider(parent, { label, values, format, onInput, onRelease: state.commit });
  return () => show(state[name]);
}

const inFull = new Intl.NumberFormat("en", { maximumSignificantDigits: 15 }).format;

function costSliders(parent, state) {
  const labels = { cost_fn: _("Cost of a miss"), cost_fp: _("Cost of a false alarm") };
  return Object.entries(labels).map(([name, label]) => {
    const power = Math.round(Math.log10(state.data.start[name] || 1));
    const values = roundValues(power - 2, power + 3, state.data.start[name], state[name]);
    const plain = (cost) => (cost < 1e15 ? inFull(cost) : String(cost));
    const format = state.data.costs_by_row.includes(name) ? (times) => `× ${plain(times)}` : plain;
    return settingSlider(parent, state, name, label, values, format);
  });
}

function prevalenceSlider(parent, state) {
  const values = roundValues(-3, 0, state.data.prevalence, state.data.start.prevalence).filter((value) => value < 1);
  return settingSlider(parent, state, "prevalence", _("Share of positives"), values, percent);
}

function limitSlider(parent, state) {
  const { kind, values } = state.data.limit;
  const labels = {
    min_recall: _("Recall at least"),
    min_precision: _("Precision at least"),
    max_fpr: _("False positive rate at most"),
    max_alerts: _("Alerts at most"),
  };
  const formatOf = (name) => (name === "max_alerts" ? amount : percent);
  const show = slider(parent, { label: labels[kind], values, format: formatOf(kind), onInput: state.previewLimit, onRelease: state.commit });
  for (const [name, limit] of state.limits().slice(1)) html(parent, "span", {}, `${labels[name]} ${formatOf(name)(limit)}`);
  const verdict = html(parent, "span", { class: "ek-verdict" });
  // Within a limit, recall is what we try to raise, so it must be on screen.
  const recall = state.data.panels.includes("metrics") ? null : html(parent, "span", { class: "ek-recall" });
  return () => {
    const { tp, fp, fn, tn } = state.counts();
    const found = { min_recall: tp / (tp + fn), min_precision: tp / (tp + fp), max_fpr: fp / (fp + tn), max_alerts: tp + fp };
    // As in Python, allow for rounding.
    const met = state.limits().every(([name, limit]) => (name.startsWith("min") ? found[name] >= limit * (1 - 1e-12) : found[name] <= limit * (1 + 1e-12)));
    write(verdict, met ? _("✓ limit met") : state.answer() ? _("✗ limit broken") : _("✗ this model cannot reach the limit"));
    if (recall) write(recall, `${_("Recall")} ${ratio(tp / (tp + fn))}`);
    show(state._limit);
  };
}

function modelSwitch(root, state) {
  const bar = html(root, "div", { class: "ek-bar ek-models", role: "group", "aria-label": _("Model") });
  const buttons = state.models.map((model) => button(bar, model.name, () => state.jump({ model })));
  return () => buttons.forEach((node, i) => set(node, { "aria-pressed": state.models[i] === state.model }));
}

function toolbar(root, state) {
  const bar = html(root, "div", { class: "ek-bar" });
  const rule = html(bar, "span", { class: "ek-rule" });
  const labels = {
    f1: _("Best F1"), youden: _("Youden"), closest: _("Closest corner"),
    accuracy: _("Best accuracy"), mcc: _("Best MCC"), cheapest: _("Cheapest"),
  };
  const buttons = html(bar, "span", { class: "ek-buttons" });
  const optima = state.data.optima.map((name) => button(buttons, labels[name], () => state.jump({ stop: state.optimum(name) })));
  const reveal = state.data.start.revealed ? null : button(buttons, "", () => state.jump({ revealed: !state.revealed }));
  button(buttons, _("Reset"), state.reset);
  return () => {
    for (const node of optima) node.toggleAttribute("hidden", !state.revealed);
    if (reveal) write(reveal, state.revealed ? _("Hide the answer") : _("Show the answer"));
    const threshold = state.stop.text;
    const [flagNobody, flagSome] = state.model.axis.falling
      ? [_("Flag nobody (threshold -inf)"), _("Flag when score ≤ {threshold}", { threshold })]
      : [_("Flag nobody (threshold inf)"), _("Flag when score ≥ {threshold}", { threshold })];
    write(set(rule, { "data-threshold": threshold }), state.stop.value === state.stops[0].value ? flagNobody : flagSome);
  };
}

/** The panels. Each draws one model, so they are made anew when the model changes. */
function panelGrid(root, onRemove, state) {
  const { panels } = state.data;
  const grid = html(root, "div", { class: panels.length > 4 ? "ek-panels ek-crowded" : "ek-panels" });
  const cleanups = [];
  const clear = () => cleanups.splice(0).forEach((cleanup) => cleanup());
  let shown, painters;
  onRemove(clear);
  return () => {
    if (shown !== state.model) {
      shown = state.model;
      clear();
      grid.replaceChildren();
      painters = panels.map((name) => PANELS[name](grid, (cleanup) => cleanups.push(cleanup), state));
    }
    painters.forEach((paint) => paint());
  };
}

function footnote(root, state) {
  const node = html(root, "div", { class: "ek-note" });
  const has = (panel) => state.data.panels.includes(panel);
  return () => write(node, [
    state.data.note,
    state.model.bars && has("scores") && _("Each class's bars have their own scale."),
    state.model.axis.falling && (has("scores") || has("cost")) && _("Low scores are flagged, so the axis runs from high to low."),
    state.data.costs_by_row.length && has("cost") && _("Each row has its own cost. A slider with × multiplies them all."),
    state.reweighted() && _("Counts are reweighted to {share} positives.", { share: percent(state.prevalence) }),
  ].filter(Boolean).join(" "));
}

const render = widget("explorer", (root, traits, onRemove) => {
  const painters = [];
  const repaint = () => painters.forEach((paint) => paint());
  const state = explorerState(traits, onRemove, repaint);
  const { title, panels, limit, vary_prevalence: varyPrevalence } = state.data;
  if (title) html(root, "div", { class: "ek-heading" }, title);
  if (state.models.length > 1) painters.push(modelSwitch(root, state));
  else if (![title, ""].includes(state.model.name)) html(root, "div", { class: "ek-heading" }, state.model.name);
  painters.push(toolbar(root, state));
  const controls = html(root, "div", { class: "ek-bar" });
  if (panels.includes("cost")) painters.push(...costSliders(controls, state));
  if (varyPrevalence) painters.push(prevalenceSlider(controls, state));
  if (limit) painters.push(limitSlider(controls, state));
  painters.push(panelGrid(root, onRemove, state), footnote(root, state));
  repaint();
});

export default { render };
