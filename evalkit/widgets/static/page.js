// The HTML that every widget shares: text, numbers, buttons and sliders.

let messages = {};

/** A message in the reader's language, with its {blanks} filled in. */
export function _(message, values = {}) {
  return (messages[message] ?? message).replace(/\{(\w+)\}/g, (blank, name) => values[name]);
}

/** A rate, with extra digits where rounding would make it look like exactly 0 or 1. */
export function ratio(value, digits = 3) {
  while (digits < 6 && value > 0 && value < 1 && Number.isInteger(Number(value.toFixed(digits)))) digits++;
  return Number.isNaN(value) ? _("undefined") : value.toFixed(digits);
}

export const percent = (value) => `${Number((100 * value).toPrecision(3))}%`;

// Making a formatter is slow, and `toLocaleString` makes one at every call.
const [SMALL, USUAL] = [{ maximumSignificantDigits: 3 }, { maximumFractionDigits: 2 }].map((digits) => new Intl.NumberFormat("en", digits));

export function amount(value) {
  const size = Math.abs(value);
  if (size >= 1e15 && size < Infinity) return value.toExponential(2);
  return (size < 1 ? SMALL : USUAL).format(value);
}

export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** The first item with the least `measure`. */
export function least(items, measure) {
  let best = items[0];
  let lowest = Infinity;
  for (const item of items) {
    const value = measure(item);
    if (value < lowest) [best, lowest] = [item, value];
  }
  return best;
}

// `set` and `write` skip what is unchanged, which spares the browser a new layout during a drag.
export function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
  }
  return node;
}

export function write(node, text) {
  if (node.firstChild?.nodeType !== Node.TEXT_NODE) node.textContent = text;
  else if (node.firstChild.data !== text) node.firstChild.data = text;
}

/** A new element. Its text goes in as text, never as markup. */
export function html(parent, tag, attributes = {}, text = "") {
  const node = parent.appendChild(set(document.createElement(tag), attributes));
  node.textContent = text;
  return node;
}

// The keys that each native control uses. All others belong to JupyterLab, or to the slides.
const CONTROL_KEYS = {
  "input[type=range], input[type=radio]": /^(Shift\+)?(Arrow|Page|Home|End)/,
  "button, summary, input[type=checkbox]": /^( |Enter)$/,
  select: /^((Ctrl\+)?(Shift\+)?(Arrow\w+|Page\w+|Home|End| )|(Shift\+)?.|Enter|Ctrl\+a)$/,
};

function keepOwnKeys(event) {
  if (!event.target.closest?.(".ek, .ek-form")) return;
  const keys = `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.shiftKey ? "Shift+" : ""}${event.key}`;
  const used = Object.entries(CONTROL_KEYS).some(([control, pattern]) => event.target.matches(control) && pattern.test(keys));
  if (used) event.stopPropagation(); // The control still acts, but no shortcut hears of the key.
}

/** Wrap `build(root, model, onRemove)` as the `render` function that anywidget calls. */
export function widget(name, build) {
  return ({ model, el }) => {
    messages = model.get("_messages");
    const root = html(el, "div", { class: `ek ek-${name}` });
    root.dataset.saved = _("This is as you left it. Run the cells to go on: until then, Python does not see what you change here.");
    // On the window, because the form's lists are outside every widget of ours.
    const onKey = (event) => keepOwnKeys(event);
    window.addEventListener("keydown", onKey, true);
    const cleanups = [() => root.remove(), () => window.removeEventListener("keydown", onKey, true)];
    build(root, model, (cleanup) => cleanups.push(cleanup));
    if (model.get("_data")?.remark) html(root, "div", { class: "ek-remark" }, model.get("_data").remark);
    return () => cleanups.forEach((cleanup) => cleanup());
  };
}

export function watch(model, onRemove, names, react) {
  for (const name of names) {
    model.on(`change:${name}`, react);
    onRemove(() => model.off(`change:${name}`, react));
  }
}

export function save(model, values) {
  for (const [name, value] of Object.entries(values)) model.set(name, value);
  model.save_changes();
}

/** Paint from these traits, now and whenever they change. Returns a function that changes them. */
export function remember(model, onRemove, names, paint) {
  watch(model, onRemove, names, paint);
  paint();
  return (values) => {
    save(model, values);
    paint(); // Outside Jupyter, nothing reports the change.
  };
}

export function button(parent, label, onClick) {
  const node = html(parent, "button", { type: "button" }, label);
  node.addEventListener("click", onClick);
  return node;
}

/** A browser moves a slider under any finger, also one that scrolls. Wait for a slide or a tap. */
function ignoreScrolling(input) {
  let touch = null; // Where a finger came down, and the value then. Null once it slides.
  input.addEventListener("touchstart", ({ targetTouches: [{ screenX, screenY }] }) => (touch = { screenX, screenY, value: input.value }), { passive: true });
  input.addEventListener("touchmove", ({ targetTouches: [finger] }) => {
    if (!touch || touch.scrolls) return;
    const [across, down] = ["screenX", "screenY"].map((axis) => Math.abs(finger[axis] - touch[axis]));
    if (across > Math.max(8, down)) touch = null;
    else touch.scrolls = down > 8;
  }, { passive: true });
  input.addEventListener("touchcancel", () => (touch = null));
  input.addEventListener("touchend", () => {
    const tapped = !touch?.scrolls && touch?.wanted;
    touch = null;
    if (!tapped) return;
    input.value = tapped;
    for (const name of ["input", "change"]) input.dispatchEvent(new Event(name));
  });
  input.addEventListener("input", (event) => {
    if (!touch) return;
    [touch.wanted, input.value] = [input.value, touch.value];
    event.stopImmediatePropagation();
  });
}

/** A labelled slider over a list of values. Returns a function that shows a value on it. */
export function slider(parent, { label, values, format, onInput, onRelease = () => {} }) {
  const row = html(parent, "label", { class: "ek-slider" });
  html(row, "span", {}, label);
  // With autocomplete, the Back button would restore the thumb and nothing else.
  const input = html(row, "input", { type: "range", autocomplete: "off", min: 0, max: values.length - 1, "aria-label": label });
  const readout = html(row, "b");
  ignoreScrolling(input);
  input.addEventListener("input", () => onInput(values[input.value]));
  input.addEventListener("change", onRelease);
  return (value) => {
    const position = String(values.indexOf(least(values, (other) => Math.abs(other - value))));
    if (input.value !== position) input.value = position;
    write(readout, format(value));
    set(input, { "aria-valuetext": format(value) });
  };
}

/** From `low` to `high` in equal steps, free of floating-point dust. */
export function steps(low, high, step) {
  const count = Math.round((high - low) / step) + 1;
  return Array.from({ length: count }, (unused, i) => Number((low + i * step).toFixed(10)));
}

/** A row with a name, a value and a bar. Returns a function that fills it. */
export function meter(parent, name, key) {
  const row = html(parent, "div", { class: "ek-meter", "data-metric": key });
  html(row, "span", {}, name);
  const [working, value] = [html(row, "small"), html(row, "b")];
  const bar = html(html(row, "div", { class: "ek-track" }), "div");
  return (text, share, detail = "") => {
    write(value, text);
    write(working, detail);
    bar.style.width = `${100 * clamp(share || 0, 0, 1)}%`;
  };
}
