// The drawing parts: a resizing SVG, axes, paths, and handles for mouse, touch and keyboard.
import { _, clamp, html, set } from "./page.js";

export const UNIT_TICKS = [[0, "0"], [0.5, "0.5"], [1, "1"]];

export function svg(parent, tag, attributes = {}, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  node.textContent = text;
  return parent.appendChild(set(node, attributes));
}

/**
 * A panel drawn at its true size, so text stays legible on a phone or a projector.
 * `draw(canvas, width, height)` draws what stands still and returns a function that paints
 * what moves. `figure` returns a function that calls it.
 */
export function figure(parent, onRemove, { name, label, height = 236, wide = false }, draw) {
  const panel = html(parent, "div", { class: `ek-panel ${wide ? "ek-wide" : ""}`, "data-panel": name });
  panel.style.height = `${height}px`;
  let paint = () => {};
  let width = 0;
  const observer = new ResizeObserver(() => {
    if (!panel.clientWidth || panel.clientWidth === width) return;
    width = panel.clientWidth;
    panel.replaceChildren();
    const canvas = svg(panel, "svg", { width, height, role: "group", "aria-label": label });
    paint = draw(canvas, width, height);
    paint();
  });
  observer.observe(panel);
  onRemove(() => observer.disconnect());
  return () => paint();
}

/** Axes around the unit square. Ticks are [place, label] pairs. */
export function axes(canvas, width, height, options) {
  const { xLabel, yLabel = "", xTicks = UNIT_TICKS, yTicks = UNIT_TICKS } = options;
  const { left = 48, top = 26, right = width - 14, bottom = height - 40 } = options;
  const x = (u) => left + u * (right - left);
  const y = (v) => bottom - v * (bottom - top);
  svg(canvas, "rect", { class: "ek-frame", x: left, y: top, width: right - left, height: bottom - top });
  let free = -Infinity;
  for (const [place, text] of xTicks) {
    const half = 3.8 * text.length;
    if (x(place) - half < free) continue; // On a narrow panel, skip a label before it collides.
    svg(canvas, "path", { class: "ek-tick", d: `M${x(place)},${bottom}v4` });
    const centre = clamp(x(place), half, width - half);
    svg(canvas, "text", { class: "ek-middle ek-faint", x: centre, y: bottom + 17 }, text);
    free = centre + half + 6;
  }
  for (const [place, text] of yTicks) {
    svg(canvas, "text", { class: "ek-end ek-faint", x: left - 5, y: y(place) + 4 }, text);
  }
  svg(canvas, "text", { class: "ek-middle", x: x(0.5), y: bottom + 35 }, xLabel);
  svg(canvas, "text", { class: "ek-middle", transform: `translate(14,${y(0.5)})rotate(-90)` }, yLabel);
  // A nested svg clips what is drawn in it, and needs no id that two widgets could share.
  const box = { x: left, y: top - 2, width: right - left + 2, height: bottom - top + 4 };
  const inside = svg(canvas, "svg", { ...box, viewBox: Object.values(box).join(" ") });
  const title = svg(canvas, "text", { class: "ek-title", x: left, y: 17 });
  const path = (points) => `M${points.map(([u, v]) => `${x(u).toFixed(1)},${y(v).toFixed(1)}`).join("L")}`;
  return {
    x, y, left, right, top, bottom, inside, title, path,
    toUnit: ([px, py]) => [(px - left) / (right - left), (bottom - py) / (bottom - top)],
    line: (kind, points) => svg(inside, "path", { class: kind, d: points ? path(points) : "" }),
  };
}

/** ROC axes with the chance line, showing false positive rates up to `maxFpr`. */
export function rocAxes(canvas, width, height, maxFpr = 1) {
  const xTicks = [0, 0.5, 1].map((place) => [place, String(place * maxFpr)]);
  const labels = { xLabel: _("False positive rate"), yLabel: _("True positive rate") };
  const plot = axes(canvas, width, height, { ...labels, xTicks });
  plot.line("ek-guide", [[0, 0], [1, maxFpr]]);
  return plot;
}

/** One case: positives are circles and negatives squares, so colour is never the only cue. */
export function caseMark(parent, positive, size = 6) {
  return positive
    ? svg(parent, "circle", { class: "ek-case ek-positive", r: size })
    : svg(parent, "rect", { class: "ek-case ek-negative", x: 1 - size, y: 1 - size, width: 2 * size - 2, height: 2 * size - 2 });
}

export const moveTo = (node, x, y) => set(node, { transform: `translate(${x},${y})` });

/** For each x, the lowest level at which it touches no earlier neighbour. */
export function stack(xs, gap) {
  const levels = [];
  return xs.map((x) => {
    let level = levels.findIndex((row) => row.every((other) => Math.abs(other - x) >= gap));
    if (level < 0) level = levels.push([]) - 1;
    levels[level].push(x);
    return level;
  });
}

/** Call `move([x, y])` while a pointer drags over `target`, then `release()`. */
export function draggable(target, move, release) {
  const canvas = target.ownerSVGElement ?? target;
  let held = null;
  const follow = (event) => {
    const box = canvas.getBoundingClientRect();
    const zoom = box.width / canvas.width.baseVal.value;
    move([(event.clientX - box.left) / zoom, (event.clientY - box.top) / zoom]);
  };
  const letGo = (event) => {
    if (event.pointerId !== held) return;
    held = null;
    release();
  };
  target.classList.add("ek-draggable");
  target.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    held = event.pointerId;
    target.setPointerCapture(held);
    // A finger may only be scrolling past, so it counts once it moves sideways or lifts.
    if (event.pointerType !== "touch") follow(event);
  });
  target.addEventListener("mousedown", (event) => {
    event.preventDefault();
    event.stopPropagation(); // JupyterLab would move the focus to the cell.
    (target.querySelector(".ek-handle") ?? target).focus({ preventScroll: true });
  });
  target.addEventListener("pointermove", (event) => event.pointerId === held && follow(event));
  target.addEventListener("pointerup", (event) => event.pointerId === held && follow(event));
  target.addEventListener("pointerup", letGo);
  target.addEventListener("pointercancel", letGo);
}

const KEY_STEPS = {
  ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1,
  PageUp: 10, PageDown: -10, End: Infinity, Home: -Infinity,
};

/** A focusable handle that calls `step(n)` for the arrow, page, Home and End keys. */
export function handle(canvas, label, step) {
  const node = svg(canvas, "g", { class: "ek-handle", role: "slider", tabindex: 0, "aria-label": label });
  svg(node, "circle", { class: "ek-reach", r: 17 });
  node.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  node.addEventListener("keydown", (event) => {
    if (!(event.key in KEY_STEPS)) return;
    event.preventDefault();
    event.stopPropagation();
    step(KEY_STEPS[event.key]);
  });
  return node;
}

export function announce(node, now, min, max, text) {
  // ARIA's numbers have no exponents.
  const plain = (value) => value.toLocaleString("en", { useGrouping: false, maximumSignificantDigits: 17 });
  set(node, { "aria-valuenow": plain(now), "aria-valuemin": plain(min), "aria-valuemax": plain(max), "aria-valuetext": text });
}

/** Give a handle the look of a vertical cut: a grip on top of a line `length` long. */
export function cutLine(node, length) {
  svg(node, "path", { class: "ek-cut", d: `M0,0v${length}` });
  svg(node, "rect", { class: "ek-knob", x: -15, y: -10, width: 30, height: 20, rx: 10 });
  svg(node, "path", { class: "ek-arrows", d: "M-3,-5l-7,5l7,5zM3,-5l7,5l-7,5z" });
  return node;
}
