// What the explorer knows: a list of stops with exact counts, and which one is chosen.
// The browser never counts cases. It only picks among stops that Python counted.
import { clamp, least, save, watch } from "./page.js";

const SETTINGS = ["cost_fn", "cost_fp", "prevalence"];

export function explorerState(model, onRemove, repaint) {
  const data = model.get("_data");
  const toStop = ([value, text, place, tp, fp, snaps]) => ({ value, text, place, tp, fp, snaps });
  const stops = data.stops.map(toStop); // Strictest first.
  const { tp: positives, fp: negatives } = stops.at(-1);
  const snapping = stops.filter((stop) => stop.snaps);
  const flaggedAt = (stop) => stop.tp + stop.fp;
  let dragging = false;
  let saving = false;

  const state = {
    data, stops, positives, negatives,
    snapping,
    touched: false,

    /** The four counts at a stop, reweighted if the prevalence has been changed. */
    counts(stop = state.stop) {
      const total = positives + negatives;
      const up = state.reweighted() ? (state.prevalence * total) / positives : 1;
      const down = state.reweighted() ? ((1 - state.prevalence) * total) / negatives : 1;
      const [fn, tn] = [positives - stop.tp, negatives - stop.fp];
      return { tp: stop.tp * up, fn: fn * up, fp: stop.fp * down, tn: tn * down };
    },
    reweighted: () => state.prevalence !== data.prevalence,
    cost(stop) {
      const { fn, fp } = state.counts(stop);
      return fn * state.cost_fn + fp * state.cost_fp;
    },
    cheapest() {
      const lowest = state.cost(least(stops, state.cost));
      return stops.find((stop) => state.cost(stop) <= lowest * (1 + 1e-12));
    },
    /** Changes whenever the curves, and not only the point on them, must be redrawn. */
    version: () => [...SETTINGS, "limit"].map((name) => state[name]).join(),

    /** Show a change at once. Python hears of it on `commit`. */
    preview(changes) {
      dragging = true;
      Object.assign(state, changes, { touched: true });
      repaint();
    },
    commit() {
      dragging = false;
      saving = true;
      const settings = Object.fromEntries(SETTINGS.map((name) => [name, state[name]]));
      save(model, { ...settings, threshold: state.stop.value });
      saving = false;
    },
    jump(changes) {
      state.preview(changes);
      state.commit();
    },
    /** Raise the threshold `count` times, or lower it, so that the counts change each time. */
    step(count) {
      const here = flaggedAt(state.stop);
      const ahead = snapping.filter((stop) => Math.sign(here - flaggedAt(stop)) === Math.sign(count));
      const distinct = ahead.filter((stop, i) => !i || flaggedAt(stop) !== flaggedAt(ahead[i - 1]));
      if (count > 0) distinct.reverse();
      if (distinct.length) state.jump({ stop: distinct[clamp(Math.abs(count), 1, distinct.length) - 1] });
    },
  };

  function adopt() {
    if (dragging || saving) return;
    for (const name of SETTINGS) state[name] = model.get(name);
    const value = model.get("threshold");
    const known = [toStop(model.get("_exact")), ...stops].find((stop) => stop.value === value);
    // Until Python has counted a threshold from outside, show the nearest one that it has.
    state.stop = known ?? least(stops, (stop) => Math.abs(stop.value - value));
  }
  adopt();
  state.limit = data.limit?.start;
  watch(model, onRemove, [...SETTINGS, "threshold", "_exact"], () => {
    adopt();
    repaint();
  });
  return state;
}
