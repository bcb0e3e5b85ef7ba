// Say a probability: two metrics are lowest at the truth, and two are not.
import { axes, figure, moveTo, svg } from "./chart.js";
import { _, button, html, ratio, remember, set, slider, steps, widget, write } from "./page.js";

const render = widget("honest-forecast", (root, model, onRemove) => {
  const { truth, means, start } = model.get("_data"); // Each metric's mean loss at 1% to 99%.
  const label = _("The probability that you say");
  const [format, onInput] = [(percent) => (percent / 100).toFixed(2), (percent) => change({ percent })];
  const bar = html(root, "div", { class: "ek-bar" });
  const show = slider(bar, { label, values: steps(1, 99, 1), format, onInput });
  let [low, high] = [Infinity, 0]; // The curves appear only as far as the reader has moved.
  button(bar, _("Reset"), () => (([low, high] = [Infinity, 0]), change({ percent: start })));
  const grid = html(root, "div", { class: "ek-panels" });
  const painters = means.map(([name, mean]) => figure(grid, onRemove, { name, label: name, height: 190 }, (canvas, width, height) => {
    const top = Math.min(2, Math.ceil(Math.max(...mean))); // Log loss has no upper limit.
    const plot = axes(canvas, width, height, { xLabel: _("You say"), yLabel: _("Mean loss"), yTicks: [[0, "0"], [1, String(top)]] });
    const points = mean.map((loss, i) => [(i + 1) / 100, loss / top]);
    plot.line("ek-guide", [[truth, 0], [truth, 1]]);
    svg(canvas, "text", { class: "ek-end ek-faint", x: plot.x(truth) - 4, y: plot.top + 15 }, _("truth"));
    const curve = plot.line("ek-curve");
    const dot = svg(plot.inside, "circle", { class: "ek-knob", r: 6 });
    return () => {
      const i = model.get("percent") - 1;
      [low, high] = [Math.min(low, i), Math.max(high, i)];
      set(curve, { d: plot.path(points.slice(low, high + 1)) });
      moveTo(dot, plot.x(points[i][0]), plot.y(Math.min(1, points[i][1])));
      write(plot.title, `${name} ${ratio(mean[i])}`);
    };
  }));
  const change = remember(model, onRemove, ["percent"], () => [show, ...painters].forEach((paint) => paint(model.get("percent"))));
});

export default { render };
