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
  panel.style.height = `var(--ek-panel-height, ${height}px)`;
  panel.style.contain = "size layout"; // What moves inside never lays out the whole notebook.
  const handles = () => [...panel.querySelectorAll(".ek-handle")];
  let paint = () => {};
  let size = [];
  const observer = new ResizeObserver(() => {
    const now = [panel.clientWidth, panel.clientHeight];
    if (!now[0] || String(now) === String(size)) return;
    size = now;
    const focused = handles().indexOf(document.activeElement);
    panel.replaceChildren();
    const canvas = svg(panel, "svg", { width: size[0], height: size[1], role: "group", "aria-label": label });
    paint = draw(canvas, ...size);
    paint();
    handles()[focused]?.focus({ preventScroll: true });
  });
  observer.observe(panel);
  onRemove(() => observer.disconnect());
  return () => paint();
}

/** Axes around the unit square. Ticks are [place, label] pairs. With `square`, both have one length. */
export function axes(canvas, width, height, options) {
  const { xLabel, yLabel = "", xTicks = UNIT_TICKS, yTicks = UNIT_TICKS } = options;
  let { left = 48, top = 26, right = width - 14, bottom = height - 40 } = options;
  const side = Math.min(right - left, bottom - top);
  const indent = options.square ? Math.floor((right - left - side) / 2) : 0;
  if (options.square) [left, right, bottom] = [left + indent, left + indent + side, top + side];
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
  svg(canvas, "text", { class: "ek-middle", transform: `translate(${14 + indent},${y(0.5)})rotate(-90)` }, yLabel);
  // A nested svg clips what is drawn in it, and needs no id that two widgets could share.
  const box = { x: left, y: top - 2, width: right - left + 2, height: bottom - top + 4 };
  const inside = svg(canvas, "svg", { ...box, viewBox: Object.values(box).join(" ") });
  const title = svg(canvas, "text", options.square ? { class: "ek-title ek-middle", x: x(0.5), y: 17 } : { class: "ek-title", x: left, y: 17 });
  const path = (points) => points.map(([u, v], i) => `${i ? "L" : "M"}${x(u).toFixed(1)},${y(v).toFixed(1)}`).join("");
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
  const plot = axes(canvas, width, height, { ...labels, xTicks, square: true });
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
  let held = null; // The event that began the drag.
  let onHandle, following;
  const follow = (event) => {
    const box = canvas.getBoundingClientRect();
    const zoom = box.width / canvas.width.baseVal.value;
    move([(event.clientX - box.left) / zoom, (event.clientY - box.top) / zoom]);
  };
  const whileHeld = (type, react) => target.addEventListener(type, (event) => event.pointerId === held?.pointerId && react(event));
  const letGo = () => {
    held = null;
    release();
  };
  target.classList.add("ek-draggable");
  target.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    held = event;
    target.setPointerCapture(event.pointerId);
    onHandle = Boolean(event.target.closest(".ek-handle"));
    // A click on a handle only gives it the focus, and a finger may only be scrolling past.
    following = !onHandle && event.pointerType !== "touch";
    if (following) follow(event);
  });
  target.addEventListener("mousedown", (event) => {
    event.preventDefault();
    event.stopPropagation(); // JupyterLab would move the focus to the cell.
    (target.querySelector(".ek-handle") ?? target).focus({ preventScroll: true });
  });
  whileHeld("pointermove", (event) => {
    const [across, down] = [Math.abs(event.clientX - held.clientX), Math.abs(event.clientY - held.clientY)];
    following ||= onHandle ? across + down > 1 : across > Math.max(8, down);
    if (following) follow(event);
  });
  whileHeld("pointerup", (event) => {
    if (following || !onHandle) follow(event);
    letGo();
  });
  whileHeld("pointercancel", letGo);
}

/**
 * A focusable handle that calls `step(n)` for the arrow, page, Home and End keys.
 * `right` and `up` are the steps that move it that way on the screen.
 */
export function handle(canvas, label, step, { right = 1, up = 1 } = {}) {
  const keySteps = {
    ArrowRight: right, ArrowLeft: -right, ArrowUp: up, ArrowDown: -up,
    PageUp: 10 * up, PageDown: -10 * up, End: right * Infinity, Home: -right * Infinity,
  };
  const node = svg(canvas, "g", { class: "ek-handle", role: "slider", tabindex: 0, "aria-label": label });
  svg(node, "circle", { class: "ek-reach", r: 17 });
  node.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  node.addEventListener("keydown", (event) => {
    if (!(event.key in keySteps) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    step(keySteps[event.key]);
  });
  return node;
}

// ARIA's numbers have no exponents.
const plain = new Intl.NumberFormat("en", { useGrouping: false, maximumSignificantDigits: 17 }).format;

export function announce(node, now, min, max, text) {
  set(node, { "aria-valuenow": plain(now), "aria-valuemin": plain(min), "aria-valuemax": plain(max), "aria-valuetext": text });
}

/** Give a handle the look of a vertical cut: a grip on top of a line `length` long. */
export function cutLine(node, length) {
  // Only the grip holds a finger. On the line, as on the rest of the panel, it may be scrolling past.
  svg(node, "path", { class: "ek-cut", d: `M0,0v${length}`, "pointer-events": "none" });
  svg(node, "rect", { class: "ek-knob", x: -15, y: -10, width: 30, height: 20, rx: 10 });
  svg(node, "path", { class: "ek-arrows", d: "M-3,-5l-7,5l7,5zM3,-5l7,5l-7,5z" });
  return node;
}
