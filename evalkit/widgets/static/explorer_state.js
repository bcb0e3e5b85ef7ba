// What the explorer knows: each model's stops with their exact counts, and which one is chosen.
// The browser never counts cases. It only picks among stops that Python counted.
import { clamp, least, save, watch } from "./page.js";

const SETTINGS = ["cost_fn", "cost_fp", "prevalence", "revealed", "_limit"];

// With one cost for all rows, each row's amount is 1, so the amounts flagged are the counts.
const toStop = (row) => {
  const [value, text, place, tp, fp, rests, tpAmount = tp, fpAmount = fp] = row;
  return { row, value, text, place, tp, fp, rests, tpAmount, fpAmount, flagged: tp + fp };
};

function visit(model, stop) {
  const [fewest, most] = model.visited ?? [Infinity, 0];
  Object.assign(model, { stop, visited: [Math.min(fewest, stop.flagged), Math.max(most, stop.flagged)] });
}

export function explorerState(traits, onRemove, repaint) {
  const data = traits.get("_data");
  const models = data.models.map((model) => ({ ...model, stops: model.stops.map(toStop) })); // Strictest first.
  const { tp: positives, fp: negatives } = models[0].stops.at(-1);
  let dragging = false;
  let saving = false;

  const state = {
    data, models, positives, negatives,
    touched: false,
    get stops() { return state.model.stops; },
    get stop() { return state.model.stop; },
    set stop(stop) { visit(state.model, stop); },

    /** How much a positive and a negative count, if the prevalence has been changed. */
    classWeights() {
      const total = positives + negatives;
      return state.reweighted() ? [(state.prevalence * total) / positives, ((1 - state.prevalence) * total) / negatives] : [1, 1];
    },
    counts(stop = state.stop) {
      const [up, down] = state.classWeights();
      const [fn, tn] = [positives - stop.tp, negatives - stop.fp];
      return { tp: stop.tp * up, fn: fn * up, fp: stop.fp * down, tn: tn * down };
    },
    reweighted: () => state.prevalence !== data.prevalence,
    cost(stop, unit = 1) {
      const [up, down] = state.classWeights();
      const missed = state.stops.at(-1).tpAmount - stop.tpAmount;
      return missed * up * (state.cost_fn / unit) + stop.fpAmount * down * (state.cost_fp / unit);
    },
    /** The cost in units of the larger cost, which cannot overflow. */
    relativeCost: (stop) => state.cost(stop, Math.max(state.cost_fn, state.cost_fp) || 1),
    cheapest() {
      const corners = state.model.hull.map((row) => state.stops[row]);
      const lowest = state.relativeCost(least(corners, state.relativeCost));
      return corners.find((stop) => state.relativeCost(stop) <= lowest * (1 + 1e-12));
    },
    optimum: (name) => (name === "cheapest" ? state.cheapest() : state.stops[state.model.optima[name]]),
    /** The stop that the limit leads to, if this model can reach it. */
    answer: (model = state.model) => model.stops[model.answers[data.limit?.values.indexOf(state._limit)]],
    /** Every limit that holds now, as [kind, value]. The slider's is the first. */
    limits: () => (data.limit ? [[data.limit.kind, state._limit], ...Object.entries(data.limit.others)] : []),
    named: () => state.model.named.map((row) => state.stops[row]),
    /** The stops that attract a drag. */
    landmarks() {
      const optima = [...data.optima, ...(data.panels.includes("cost") ? ["cheapest"] : [])];
      return [...state.named(), ...optima.map(state.optimum), state.answer()].filter(Boolean);
    },
    /** The stops through which curves are drawn: before the answer, only where the reader has been. */
    drawn() {
      const [fewest, most] = state.model.visited;
      return state.stops.filter(({ flagged }) => state.revealed || (fewest <= flagged && flagged <= most));
    },
    /** Changes whenever the curves, and not only the point on them, must be redrawn. */
    version: () => [...SETTINGS.map((name) => state[name]), state.revealed || state.model.visited].join(),

    /** Show a change at once. Python hears of it on `commit`. */
    preview(changes) {
      if (changes.stop === state.stop) return;
      dragging = true;
      Object.assign(state, changes, { touched: true });
      repaint();
    },
    commit() {
      dragging = false;
      saving = true;
      save(traits, {
        ...Object.fromEntries(SETTINGS.map((name) => [name, state[name]])),
        model: state.model.name,
        threshold: state.stop.value,
        _exact: models.map((model) => model.stop.row),
        _visited: models.map((model) => model.visited),
      });
      saving = false;
    },
    jump(changes) {
      state.preview(changes);
      state.commit();
    },
    /** The limit is shared, so every model that can reach it moves to its answer. */
    previewLimit(limit) {
      state._limit = limit;
      for (const model of models) visit(model, state.answer(model) ?? model.stop);
      state.preview({});
    },
    reset() {
      for (const model of models) visit(Object.assign(model, { visited: null }), model.stops[model.start]);
      state.jump({ ...data.start, model: models[0] });
    },
    /** Flag fewer cases, or more if `count` is negative. Single steps pass through every stop. */
    step(count) {
      const stops = state.stops.filter((stop) => Math.abs(count) === 1 || stop.rests);
      const ahead = stops.filter((stop) => Math.sign(state.stop.flagged - stop.flagged) === Math.sign(count));
      const distinct = ahead.filter((stop, i) => stop.flagged !== ahead[i - 1]?.flagged);
      if (count > 0) distinct.reverse();
      const next = distinct[clamp(Math.abs(count), 1, distinct.length) - 1];
      if (next) state.jump({ stop: state.named().find((stop) => stop.flagged === next.flagged) ?? next });
    },
  };

  function adopt() {
    for (const name of SETTINGS) state[name] = traits.get(name);
    models.forEach((model, i) => visit(Object.assign(model, { visited: traits.get("_visited")[i] }), toStop(traits.get("_exact")[i])));
    state.model = models.find((model) => model.name === traits.get("model"));
    const value = traits.get("threshold");
    const known = [state.stop, ...state.stops].find((stop) => stop.value === value);
    // Until Python has counted a threshold from outside, show the nearest one that it has.
    state.stop = known ?? least(state.stops, (stop) => Math.abs(stop.value - value));
  }
  adopt();
  watch(traits, onRemove, [...SETTINGS, "model", "threshold", "_exact"], () => {
    if (dragging || saving) return;
    adopt();
    repaint();
  });
  return state;
}
