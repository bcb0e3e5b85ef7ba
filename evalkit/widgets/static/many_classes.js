// A k × k confusion matrix. Picking a class colours each cell by the one of the four counts that it joins.
import { _, amount, button, html, meter, percent, ratio, save, set, slider, watch, widget, write } from "./page.js";

const addUp = (values) => values.reduce((sum, value) => sum + value, 0);
const boxOf = (row, column, k) => (row === k ? (column === k ? "tp" : "fn") : column === k ? "fp" : "tn");

function oneAgainstRest(counts, k) {
  const four = { tp: 0, fp: 0, fn: 0, tn: 0 };
  counts.forEach((row, i) => row.forEach((count, j) => (four[boxOf(i, j, k)] += count)));
  const { tp, fp, fn } = four;
  return { ...four, size: tp + fn, precision: tp / (tp + fp), recall: tp / (tp + fn), f1: (2 * tp) / (2 * tp + fp + fn) };
}

function averages(classes) {
  // As in scikit-learn's balanced accuracy and F1, a class whose rate is undefined is left out.
  const macro = (key) => {
    const rates = classes.map((each) => each[key]).filter((rate) => !Number.isNaN(rate));
    return addUp(rates) / rates.length;
  };
  const weighted = (key) => addUp(classes.map((each) => each.size * each[key] || 0)) / addUp(classes.map((each) => each.size));
  return { accuracy: weighted("recall"), macro_recall: macro("recall"), weighted_f1: weighted("f1"), macro_f1: macro("f1") };
}

const render = widget("many-classes", (root, model, onRemove) => {
  const { matrix, names } = model.get("_data");
  const state = {};
  const change = (values) => (Object.assign(state, values), paint());
  const commit = () => save(model, { ...state });

  const showKept = slider(html(root, "div", { class: "ek-bar" }), {
    label: _("Cases of this class kept"), values: [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1], format: percent,
    onInput: (kept) => change({ kept }), onRelease: commit,
  });
  const grid = html(root, "div", { class: "ek-panels" });
  const table = html(html(grid, "div", { class: "ek-panel ek-wide", "data-panel": "matrix" }), "table", { "aria-label": _("Confusion matrix") });
  html(table, "caption", {}, _("Rows are the truth. Columns are the prediction."));
  const head = html(table, "tr");
  html(head, "td");
  for (const name of names) html(head, "th", { scope: "col" }, name);
  const rows = names.map((name, picked) => {
    const row = html(table, "tr");
    const pick = button(html(row, "th", { scope: "row" }), name, () => (change({ picked }), commit()));
    return { pick, cells: names.map(() => html(row, "td")) };
  });

  const one = html(grid, "div", { class: "ek-panel ek-box", "data-panel": "class" });
  const heading = html(one, "div", { class: "ek-heading" });
  const boxes = html(one, "div", { class: "ek-four" });
  const fourCounts = ["tn", "fp", "fn", "tp"].map((key) => [key, html(html(boxes, "div", { "data-box": key }, key.toUpperCase()), "b", { "data-count": key })]);
  const all = html(grid, "div", { class: "ek-panel ek-box", "data-panel": "averages" });
  html(all, "div", { class: "ek-heading" }, _("All classes"));
  const meters = [
    [one, "precision", _("Precision")], [one, "recall", _("Recall")],
    [all, "accuracy", _("Accuracy")], [all, "macro_recall", _("Macro recall")],
    [all, "weighted_f1", _("Weighted F1")], [all, "macro_f1", _("Macro F1")],
  ].map(([panel, key, name]) => [key, meter(panel, name, key)]);

  function paint() {
    const { picked, kept } = state;
    const counts = matrix.map((row, i) => row.map((count) => (i === picked ? count * kept : count)));
    const classes = names.map((name, k) => oneAgainstRest(counts, k));
    rows.forEach(({ pick, cells }, i) => {
      set(pick, { "aria-pressed": i === picked });
      cells.forEach((cell, j) => {
        write(cell, amount(counts[i][j]));
        set(cell, { "data-box": boxOf(i, j, picked), class: i === j ? "ek-diagonal" : counts[i][j] ? "" : "ek-zero" });
      });
    });
    write(heading, _("{name} against the rest", { name: names[picked] }));
    for (const [key, node] of fourCounts) write(node, amount(classes[picked][key]));
    const rates = { ...classes[picked], ...averages(classes) };
    for (const [key, fill] of meters) fill(ratio(rates[key]), rates[key]);
    showKept(kept);
  }
  const load = () => change({ picked: model.get("picked"), kept: model.get("kept") });
  watch(model, onRemove, ["picked", "kept"], load);
  load();
});

export default { render };
