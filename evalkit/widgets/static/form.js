// The form's controls. Python sends each screen as a message, and gets one for each answer.
import { _, button, html, widget } from "./page.js";
import { columnTable } from "./form_columns.js";
import { downloadButton } from "./download.js";
import { uploadButton } from "./upload.js";

/** In JupyterLab, Enter gives no "change" event. While Chinese is typed, it only picks a word. */
function onEnter(input, react) {
  input.addEventListener("keydown", ({ key, isComposing }) => key === "Enter" && !isComposing && react());
}

// Each control sends its value with `answer`, and returns a function that shows Python's value.

function textControl(parent, { name, hint }, answer) {
  const list = `ek-${name}-${Math.random().toString(36).slice(2)}`;
  const input = html(parent, "input", { type: "text", placeholder: hint, autocomplete: "off" });
  const offers = html(parent, "datalist", { id: list });
  let isTyping = false; // The reply to an earlier answer must not wipe out this one.
  input.addEventListener("input", () => (isTyping = true));
  function finish() {
    if (isTyping) answer(input.value);
    isTyping = false;
  }
  for (const name of ["change", "blur"]) input.addEventListener(name, finish);
  onEnter(input, finish);
  return ({ values, options = [] }) => {
    if (!isTyping) input.value = values[0] ?? "";
    const others = options.filter(([value]) => value !== values[0]);
    offers.replaceChildren(...others.map(([value]) => new Option(value)));
    if (others.length) input.setAttribute("list", list);
    else input.removeAttribute("list");
  };
}

function oneControl(parent, { label }, answer) {
  const choice = html(parent, "select", { "aria-label": label });
  choice.addEventListener("change", () => answer(choice.value));
  return ({ values, options }) => {
    choice.replaceChildren(new Option("–", ""), ...options.map(([value, words]) => new Option(words, value)));
    choice.value = values[0] ?? "";
  };
}

/** A list that adds a value, and a button for each that takes it away. */
function manyControl(parent, field, answer) {
  let chosen = [];
  const showList = oneControl(parent, field, (value) => answer([...chosen, value]));
  const chips = html(parent, "span", { class: "ek-buttons" });
  return ({ values, options }) => {
    chosen = values;
    showList({ values: [], options: options.filter(([value]) => !values.includes(value)) });
    chips.replaceChildren();
    for (const value of values) {
      const chip = button(chips, `${value} ✕`, () => answer(values.filter((other) => other !== value)));
      chip.ariaLabel = _("Remove {value}", { value });
    }
  };
}

const CONTROLS = { text: textControl, one: oneControl, many: manyControl };

function fieldGrid(parent, fields, act) {
  const grid = html(parent, "div", { class: "ek-fields" });
  const painters = fields.map((field) => {
    const { name, label, control } = field;
    const node = html(grid, "label", { class: "ek-field" });
    html(node, "span", {}, label);
    const show = CONTROLS[control](node, field, (value) => act({ action: "answer", name, value }));
    return ({ fields: shown, asked }) => {
      node.classList.toggle("ek-asked", asked.includes(name));
      show(shown[name]);
    };
  });
  return (screen) => painters.forEach((paint) => paint(screen));
}

/** A folded group of fields. It opens when one is asked for, or first has a value. */
function section(parent, [title, fields], act) {
  const details = html(parent, "details");
  html(details, "summary", {}, title);
  const paint = fieldGrid(details, fields, act);
  let hadValues = false;
  return (screen) => {
    const hasValues = fields.some(({ name }) => screen.fields[name].values.length);
    if ((hasValues && !hadValues) || fields.some(({ name }) => screen.asked.includes(name))) details.open = true;
    hadValues = hasValues;
    paint(screen);
  };
}

function fileBar(parent, model, onRemove, act) {
  const bar = html(parent, "div", { class: "ek-buttons" });
  const field = html(bar, "label", { class: "ek-path" });
  html(field, "span", {}, _("Path"));
  const input = html(field, "input", { type: "text", placeholder: "scores.csv", autocomplete: "off" });
  const open = () => act({ action: "open", path: input.value });
  onEnter(input, open);
  button(bar, _("Open"), open);
  button(bar, _("Open the example"), () => act({ action: "example" }));
  uploadButton(bar, model, onRemove);
  let opened;
  return ({ path, file }) => {
    if (opened !== `${path} ${file}`) input.value = path;
    opened = `${path} ${file}`;
  };
}

function problemBox(parent, act) {
  const box = html(parent, "div", { class: "ek-question-box" });
  return ({ problem, suggestion }, hasActed) => {
    box.replaceChildren();
    if (!problem.length) return;
    const alert = html(box, "div", { role: "alert" });
    for (const point of problem) html(alert, "p", {}, point);
    if (suggestion) button(box, _("Answer with {suggestion}", { suggestion }), () => act({ action: "accept" }));
    // The field that led to the question may be far below it.
    if (hasActed) requestAnimationFrame(() => box.scrollIntoView({ block: "nearest" }));
  };
}

const render = widget("fields-form", (root, model, onRemove) => {
  const { inView, sections, ...words } = model.get("_data");
  let hasActed = false; // A question that is there from the start does not move the page.
  function act(message) {
    hasActed = true;
    model.send(message);
  }

  const painters = [
    fileBar(root, model, onRemove, act),
    problemBox(root, act),
    columnTable(root, words, (column, role) => act({ action: "role", column, role })),
  ];
  const notes = html(root, "div", { class: "ek-note" });
  painters.push(fieldGrid(root, inView, act), ...sections.map((one) => section(root, one, act)));

  const foot = html(root, "div", { class: "ek-buttons ek-foot" });
  const buttons = html(foot, "span", { class: "ek-buttons", hidden: "" });
  const status = html(foot, "span", { role: "status" });
  function say(text, isRefusal = false) {
    status.textContent = text;
    status.className = isRefusal ? "ek-question-box" : "ek-note";
  }
  downloadButton(buttons, model, onRemove, say);
  button(buttons, _("Use this in every chapter"), () => act({ action: "keep" }));

  function onMessage({ screen, note, refusal }) {
    if (note || refusal) say(note ?? refusal, Boolean(refusal));
    if (!screen) return;
    for (const paint of painters) paint(screen, hasActed);
    notes.textContent = screen.notes.join(" ");
    buttons.hidden = !screen.hasReport;
    say("");
  }
  model.on("msg:custom", onMessage);
  onRemove(() => model.off("msg:custom", onMessage));
  say(_("Working…"));
  model.send({ action: "show" });
});

export default { render };
