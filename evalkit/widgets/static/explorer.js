// The explorer: one threshold, many linked views, and the controls around them.
import { matrixPanel, metricsPanel, scoresPanel } from "./explorer_counts.js";
import { costPanel, prPanel, rocPanel } from "./explorer_curves.js";
import { explorerState } from "./explorer_state.js";
import { _, amount, button, html, percent, slider, steps, widget } from "./page.js";

const PANELS = { scores: scoresPanel, matrix: matrixPanel, metrics: metricsPanel, roc: rocPanel, pr: prPanel, cost: costPanel };

/** Round values that grow by about a quarter each, from 10^low to 10^high, with `own` among them. */
function roundValues(low, high, own) {
  const decade = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8];
  const values = steps(low, high - 1, 1).flatMap((power) => decade.map((lead) => Number(`${lead}e${power}`)));
  return [...new Set([...values, Number(`1e${high}`), own])].sort((a, b) => a - b);
}

function settingSlider(parent, state, name, label, values, format) {
  const onInput = (value) => state.preview({ [name]: value });
  const show = slider(parent, { label, values, format, onInput, onRelease: state.commit });
  return () => show(state[name]);
}

function costSliders(parent, state) {
  const labels = { cost_fn: _("Cost of a miss"), cost_fp: _("Cost of a false alarm") };
  return Object.entries(labels).map(([name, label]) => {
    const power = Math.round(Math.log10(state[name] || 1));
    return settingSlider(parent, state, name, label, roundValues(power - 2, power + 3, state[name]), amount);
  });
}

function prevalenceSlider(parent, state) {
  const values = roundValues(-3, 0, state.data.prevalence).filter((value) => value < 1);
  return settingSlider(parent, state, "prevalence", _("Share of positives"), values, percent);
}

function limitSlider(parent, state) {
  const { kind, values, answers } = state.data.limit;
  const label = {
    min_recall: _("Recall at least"),
    min_precision: _("Precision at least"),
    max_fpr: _("False positive rate at most"),
    max_alerts: _("Alerts at most"),
  }[kind];
  const onInput = (limit) => state.preview({ limit, stop: state.stops[answers[values.indexOf(limit)]] });
  const format = kind === "max_alerts" ? amount : percent;
  const show = slider(parent, { label, values, format, onInput, onRelease: state.commit });
  const verdict = html(parent, "span", { class: "ek-verdict" });
  return () => {
    const { tp, fp } = state.stop;
    const met = {
      min_recall: tp / state.positives >= state.limit,
      min_precision: tp / (tp + fp) >= state.limit,
      max_fpr: fp / state.negatives <= state.limit,
      max_alerts: tp + fp <= state.limit,
    }[kind];
    verdict.textContent = met ? _("✓ limit met") : _("✗ limit broken");
    show(state.limit);
  };
}

function toolbar(root, state) {
  const bar = html(root, "div", { class: "ek-bar" });
  const rule = html(bar, "span", { class: "ek-rule" });
  const labels = {
    f1: _("Best F1"), youden: _("Youden"), closest: _("Closest corner"),
    accuracy: _("Best accuracy"), mcc: _("Best MCC"), cheapest: _("Cheapest"),
  };
  const buttons = html(bar, "span", { class: "ek-buttons" });
  for (const [name, index] of state.data.optima) {
    button(buttons, labels[name], () => state.jump({ stop: state.stops[index] ?? state.cheapest() }));
  }
  const { stop, cost_fn, cost_fp, prevalence, limit } = state;
  button(buttons, _("Reset"), () => state.jump({ stop, cost_fn, cost_fp, prevalence, limit }));
  return () => {
    const threshold = state.stop.text;
    rule.dataset.threshold = threshold;
    rule.textContent = threshold === "inf" ? _("Flag nobody (threshold inf)") : _("Flag when score ≥ {threshold}", { threshold });
  };
}

const render = widget("explorer", (root, model, onRemove) => {
  const painters = [];
  const repaint = () => painters.forEach((paint) => paint());
  const state = explorerState(model, onRemove, repaint);
  const { title, note, panels, limit, vary_prevalence: varyPrevalence } = state.data;
  if (title) html(root, "div", { class: "ek-heading" }, title);
  painters.push(toolbar(root, state));
  const controls = html(root, "div", { class: "ek-bar" });
  if (panels.includes("cost")) painters.push(...costSliders(controls, state));
  if (varyPrevalence) painters.push(prevalenceSlider(controls, state));
  if (limit) painters.push(limitSlider(controls, state));
  const grid = html(root, "div", { class: panels.length > 4 ? "ek-panels ek-crowded" : "ek-panels" });
  painters.push(...panels.map((name) => PANELS[name](grid, onRemove, state)));
  const footnote = html(root, "div", { class: "ek-note" });
  painters.push(() => {
    const reweighted = state.reweighted() ? _("Counts are reweighted to this share of positives.") : "";
    const scaled = state.data.bars && panels.includes("scores") ? _("Each class's bars have their own scale.") : "";
    footnote.textContent = [note, scaled, reweighted].join(" ").trim();
  });
  repaint();
});

export default { render };
