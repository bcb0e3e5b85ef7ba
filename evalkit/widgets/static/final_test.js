// Choose a threshold on the validation set. The test set opens only once it is fixed.
import { announce, axes, cutLine, draggable, figure, handle, moveTo, svg } from "./chart.js";
import { _, amount, button, clamp, html, least, save, set, watch, widget, write } from "./page.js";

const render = widget("final-test", (root, model, onRemove) => {
  const { thresholds, texts, falling, sets } = model.get("_data");
  const last = thresholds.length - 1;
  const place = (i) => i / (last || 1);
  const [state, painters] = [{}, []];
  const paint = () => painters.forEach((painter) => painter());
  const commit = () => save(model, { threshold: thresholds[state.at], opened: state.opened, looks: state.looks });
  function load() {
    const at = least([...thresholds.keys()], (i) => Math.abs(thresholds[i] - model.get("threshold")));
    Object.assign(state, { at, opened: model.get("opened"), looks: model.get("looks") });
    paint();
  }
  function choose(at) {
    if (!state.opened) state.at = clamp(at, 0, last);
    paint();
  }

  const bar = html(root, "div", { class: "ek-bar" });
  const rule = html(bar, "span", { class: "ek-rule" });
  const toggle = button(bar, "", () => {
    state.opened = !state.opened;
    if (state.opened) state.looks++;
    paint();
    commit();
  });
  button(bar, _("Reset"), () => (Object.assign(state, { at: last, opened: false, looks: 0 }), paint(), commit()));

  const grid = html(root, "div", { class: "ek-panels" });
  sets.forEach(({ name, costs, no_model: noModel, top }, isTest) => {
    const options = { name: isTest ? "test" : "validation", label: name, height: 280, wide: true };
    painters.push(figure(grid, onRemove, options, (canvas, width, height) => {
      const xTicks = [0, Math.round(last / 2), last].map((i) => [place(i), texts[i]]);
      const round = Number((top / 1.6).toPrecision(1));
      // The left margin holds the axis's name and its longest number.
      const plot = axes(canvas, width, height, { xLabel: _("Threshold"), yLabel: _("Total cost"), xTicks, yTicks: [[0, "0"]], left: 38 + 8 * amount(round).length, top: 42 });
      const shown = [
        plot.line("ek-guide", [[0, noModel / top], [1, noModel / top]]),
        plot.line("ek-curve", costs.map((cost, i) => [place(i), Math.min(cost / top, 50)])),
        svg(canvas, "circle", { class: "ek-best", r: 6 }),
        svg(canvas, "text", { class: "ek-end ek-faint", x: plot.left - 5, y: plot.y(round / top) + 4 }, amount(round)),
      ];
      const awayFromCurve = costs[Math.round(0.8 * last)] < noModel ? -6 : 18;
      const baseline = svg(canvas, "text", { class: "ek-end ek-halo", x: plot.right - 8, y: plot.y(noModel / top) + awayFromCurve });
      const cut = isTest ? svg(canvas, "path", { class: "ek-cut", d: `M0,0V${plot.bottom - plot.top}` })
        : cutLine(handle(canvas, _("Threshold"), (by) => (choose(state.at + by), commit())), plot.bottom - plot.top);
      const notice = svg(canvas, "text", { class: "ek-middle ek-strong", x: plot.x(0.5), y: plot.y(0.5) });
      const cheapest = costs.indexOf(Math.min(...costs));
      const isNearCheapest = ([x]) => Math.abs(x - plot.x(place(cheapest))) <= 7;
      if (!isTest) draggable(canvas, (pointer) => choose(isNearCheapest(pointer) ? cheapest : Math.round(plot.toUnit(pointer)[0] * last)), commit);
      return () => {
        const [closed, cost, x] = [isTest && !state.opened, costs[state.at], plot.x(place(state.at))];
        for (const node of [...shown, cut]) set(node, { visibility: closed ? "hidden" : "visible" });
        write(plot.title, closed ? name : _("{name}: cost {cost}", { name, cost: amount(cost) }));
        write(baseline, closed ? "" : _("no model: {cost}", { cost: amount(noModel) }));
        write(notice, closed ? _("The test set is closed.") : "");
        moveTo(cut, x, plot.top);
        moveTo(shown[2], x, plot.y(Math.min(cost / top, 1)));
        if (isTest) return;
        announce(cut, thresholds[state.at], Math.min(...thresholds), Math.max(...thresholds), `${texts[state.at]}: ${plot.title.textContent}`);
        set(cut, { "aria-disabled": state.opened });
      };
    }));
  });

  sets.forEach(({ name, rates }, isTest) => {
    if (!rates) return;
    const line = html(root, "div", { "data-rates": isTest });
    painters.push(() => write(line, isTest && !state.opened ? "" : `${name} · ${rates[state.at]}`));
  });

  const note = html(root, "div", { class: "ek-note", "aria-live": "polite" });
  painters.push(() => {
    const values = { threshold: texts[state.at] };
    const flagSome = falling ? _("Flag when score ≤ {threshold}", values) : _("Flag when score ≥ {threshold}", values);
    const flags = Number.isNaN(Number(values.threshold)) ? _("Flag nobody") : flagSome;
    write(rule, state.opened ? _("The threshold is fixed at {threshold}", values) : flags);
    write(toggle, state.opened ? _("Choose again") : _("Open the test set"));
    const hasSeen = state.looks > (state.opened ? 1 : 0);
    write(note, hasSeen ? _("You have seen the test set. If that changes your choice, its cost is too optimistic, and you need a new test set.") : "");
  });
  watch(model, onRemove, ["threshold", "opened", "looks"], load);
  load();
});

export default { render };
