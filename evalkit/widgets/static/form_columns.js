// The form's table of columns, with a choice of role beside each.
import { _, html } from "./page.js";

const FEW_COLUMNS = 8; // So many fit without scrolling. They keep the file's order, and need no search.
const MOST_ROWS = 60; // A thousand lists of roles would be slow to draw, and nobody would read them.

/** The columns with a role come first, then those that are asked about. */
function inOrder(columns) {
  const rank = ({ asked, role }) => (role && role !== "ignore" ? 0 : asked ? 1 : 2);
  return (columns.length > FEW_COLUMNS ? [...columns].sort((a, b) => rank(a) - rank(b)) : columns).map(({ name }) => name);
}

/** Returns a function that shows a file's columns. */
export function columnTable(parent, { roles, labels }, onRole) {
  const box = html(parent, "div", { class: "ek-columns" });
  const bar = html(box, "div", { class: "ek-bar" });
  const title = html(bar, "b");
  const search = html(bar, "input", { type: "search", placeholder: _("Find a column"), "aria-label": _("Find a column") });
  const scroller = html(box, "div", { class: "ek-scroller" });
  const table = html(scroller, "table");
  const head = html(html(table, "thead"), "tr");
  for (const name of [_("Column"), _("Role"), _("Kind"), _("Some values")]) html(head, "th", { scope: "col" }, name);
  const body = html(table, "tbody");
  const more = html(box, "div", { class: "ek-note" });
  let [byName, order, ordered, drawn] = [new Map(), [], "", new Map()];

  function addRow(name) {
    const row = html(body, "tr");
    html(row, "th", { scope: "row" }, name);
    const choice = html(html(row, "td"), "select", { "aria-label": _("Role of {column}", { column: name }) });
    choice.addEventListener("change", () => onRole(name, choice.value));
    const [kindCell, valuesCell] = [html(row, "td"), html(row, "td")];
    return ({ kind, values, role, asked }) => {
      row.classList.toggle("ek-asked", asked);
      row.classList.toggle("ek-used", Boolean(role) && role !== "ignore");
      const offered = new Set(["", ...roles, role]); // A cost, say, is set in a field of its own.
      choice.replaceChildren(...[...offered].map((one) => new Option(labels[one] ?? "–", one)));
      choice.value = role;
      [kindCell.textContent, valuesCell.textContent] = [kind, values.join(", ")];
    };
  }

  function paint() {
    const found = order.filter((name) => name.toLowerCase().includes(search.value.trim().toLowerCase()));
    const names = found.slice(0, MOST_ROWS);
    // The rows stay if they can, so that the focus stays too.
    if (JSON.stringify(names) !== JSON.stringify([...drawn.keys()])) {
      body.replaceChildren();
      drawn = new Map(names.map((name) => [name, addRow(name)]));
      scroller.scrollTop = 0;
    }
    drawn.forEach((fill, name) => fill(byName.get(name)));
    const count = (found.length - names.length).toLocaleString("en");
    more.textContent = found.length > names.length ? _("Columns not shown: {count}. Type a part of a name to find one.", { count }) : "";
    if (!found.length) more.textContent = _("No column has such a name.");
  }
  search.addEventListener("input", paint);

  return ({ file, columns }) => {
    box.hidden = !columns.length;
    search.hidden = columns.length <= FEW_COLUMNS;
    title.textContent = _("The {count} columns of {file}", { file, count: columns.length.toLocaleString("en") });
    byName = new Map(columns.map((column) => [column.name, column]));
    const names = JSON.stringify([...byName.keys()]);
    if (names !== ordered) search.value = "";
    // A row does not move when its role is chosen. Only a new file or a question sorts them again.
    const isAskedAnew = columns.some(({ name, asked }) => asked && order.indexOf(name) >= MOST_ROWS);
    if (names !== ordered || (isAskedAnew && !search.value)) [order, ordered] = [inOrder(columns), names];
    paint();
  };
}
