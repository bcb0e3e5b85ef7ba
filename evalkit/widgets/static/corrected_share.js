// The share flagged at each threshold, beside the corrected share and the true one.
import { announce, axes, cutLine, draggable, figure, handle, moveTo } from "./chart.js";
import { _, clamp, html, meter, save, watch, widget, write } from "./page.js";

const render = widget("corrected-share", (root, model, onRemove) => {
  const { steps, truth } = model.get("_data");
  const last = steps.length - 1;
  const inPercent = (share) => (share === null ? _("undefined") : `${(100 * share).toFixed(0)}%`);
  let at;
  const move = (step) => ((at = clamp(step, 0, last)), paintChart(), paintMeters());
  const commit = () => save(model, { threshold: at / last });

  const grid = html(root, "div", { class: "ek-panels" });
  const paintChart = figure(grid, onRemove, { name: "shares", label: _("Share of positives"), height: 300, wide: true }, (canvas, width, height) => {
    const yTicks = [0, 0.25, 0.5, 0.75, 1].map((share) => [share, inPercent(share)]);
    const plot = axes(canvas, width, height, { xLabel: _("Threshold"), yLabel: _("Share of positives"), yTicks, left: 60, top: 38 });
    const curve = (key) => steps.map((step, i) => [i / last, step[key]]).filter(([x, share]) => share !== null);
    plot.line("ek-area", [...curve("low"), ...curve("high").reverse()]);
    if (truth !== null) plot.line("ek-guide", [[0, truth], [1, truth]]);
    plot.line("ek-iso", curve("flagged"));
    plot.line("ek-curve", curve("share"));
    const cut = cutLine(handle(canvas, _("Threshold"), (by) => (move(at + by), commit())), plot.bottom - plot.top);
    draggable(canvas, (pointer) => move(Math.round(plot.toUnit(pointer)[0] * last)), commit);
    return () => {
      const threshold = (at / last).toFixed(2);
      moveTo(cut, plot.x(at / last), plot.top);
      write(plot.title, _("Flag when score ≥ {threshold}", { threshold }));
      announce(cut, at / last, 0, 1, threshold);
    };
  });

  const box = html(grid, "div", { class: "ek-panel ek-box" });
  const names = { flagged: `╌ ${_("Share flagged")}`, share: `━ ${_("Corrected share")}`, truth: `┈ ${_("True share")}`, recall: _("Recall"), fpr: _("False positive rate") };
  if (truth === null) delete names.truth;
  const meters = Object.entries(names).map(([key, name]) => [key, meter(box, name, key)]);
  const interval = html(box, "div", { class: "ek-note" });
  box.querySelector("[data-metric=share]").after(interval);
  function paintMeters() {
    const now = { ...steps[at], truth };
    for (const [key, show] of meters) show(inPercent(now[key]), now[key]);
    write(interval, now.problem || _("95% interval: {low} to {high}", { low: inPercent(now.low), high: inPercent(now.high) }));
  }

  const load = () => move(Math.round(model.get("threshold") * last));
  watch(model, onRemove, ["threshold"], load);
  load();
});

export default { render };
