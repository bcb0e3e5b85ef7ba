// Rearrange what is wider than the screen. Only the browser knows how wide a text is.

const overflows = (box) => box.scrollWidth > box.clientWidth + 1;
const hasGap = (line) => / {2,}\S/.test(line);
const sentence = (line) => element("span", { className: "sentence" }, line);

/** Make the letters smaller until the box fits, but no smaller than `least` pixels. */
function shrink(box, least) {
  let size = parseFloat(getComputedStyle(box).fontSize);
  while (overflows(box) && (size -= 0.5) >= least) box.style.fontSize = `${size}px`;
}

/** Each row becomes a card, in which every value stands beside the name of its column. */
function stackRows(box, table) {
  const names = [...(table.tHead?.rows[0].cells ?? [])].map((cell) => cell.textContent.trim());
  for (const row of table.tBodies[0].rows) {
    [...row.cells].forEach((cell, column) => (cell.dataset.name = names[column] ?? ""));
  }
  box.classList.add("cards");
}

/** MathML breaks no lines. So a formula becomes several, each starting at =, + or a wide space. */
function breakFormula(box, formula) {
  const create = (tag) => document.createElementNS(formula.namespaceURI, tag);
  let piece;
  for (const term of [...formula.firstElementChild.children]) {
    if (!piece || term.matches("mspace[width$=em]:not([width^='0'])") || /^[=≈+]$/.test(term.textContent)) {
      piece = box.appendChild(create("math"));
      piece.setAttribute("displaystyle", "true");
      piece.append(create("mi")); // With nothing before it, a plus would be spaced as a sign.
    }
    piece.append(term);
  }
  formula.remove();
  box.classList.add("pieces");
}

/** Printed columns in a real table take less room, as their letters are narrower and titles wrap. */
function asTable(lines) {
  const rows = lines.map((line) => line.trimEnd().split(/ {2,}/));
  const hasTitles = rows.length > 1 && rows[0].every((cell) => !/^[\d.,%-]+$/.test(cell));
  if (!hasTitles || rows.some((row) => row.length !== rows[0].length)) return null;
  const row = (cells, tag) => element("tr", {}, ...cells.map((cell) => element(cell ? tag : "td", {}, cell)));
  return element("table", {}, ...rows.map((cells, i) => row(cells, i ? "td" : "th")));
}

/** Turn each run of printed rows into a table, where every row has the same columns. */
function tabulate(output) {
  const runs = [[]];
  for (const line of output.childNodes) {
    if (line.nodeType === Node.TEXT_NODE && hasGap(line.data)) runs.at(-1).push(line);
    else runs.push([]);
  }
  for (const run of runs) {
    const table = asTable(run.map((line) => line.data));
    if (!table) continue;
    run[0].before(table);
    for (const line of run) line.remove();
    // A sentence below it may happen to be as long as its rows, and so have passed for one.
    if (table.nextSibling?.nodeType === Node.TEXT_NODE) table.nextSibling.replaceWith(sentence(table.nextSibling.data));
  }
}

/** A table's rows never wrap. A row has a gap, or is just as long as a line that has one. */
function markSentences(output) {
  const lines = output.textContent.split(/^/m);
  const length = (line) => line.trimEnd().length;
  const rowLengths = new Set(lines.filter(hasGap).map(length));
  output.replaceChildren(...lines.map((line) => (rowLengths.has(length(line)) ? line : sentence(line))));
}

function fitPrinted(output) {
  shrink(output, 9.5);
  if (!overflows(output)) return;
  tabulate(output);
  output.style.fontSize = "";
  shrink(output, 9.5);
}

function fit() {
  for (const box of document.querySelectorAll("main :is(.scroll:not(.own-width), .output)")) {
    box.classList.remove("cards", "wide");
    box.style.fontSize = "";
    if (!overflows(box)) continue;
    const [table, formula] = ["table", "math[display=block]"].map((kind) => box.querySelector(kind));
    if (formula) breakFormula(box, formula);
    if (box.matches(".output")) fitPrinted(box);
    else shrink(box, table ? 13 : 9.5);
    if (!overflows(box) || box.matches(".pieces")) continue;
    const canStack = table && !box.matches(".output");
    box.style.fontSize = canStack ? "" : "11px";
    if (canStack) stackRows(box, table);
    else box.classList.add("wide");
  }
}

// A sentence in a column of one word a line would fit, and be hard to read.
for (const cell of document.querySelectorAll("main td")) cell.classList.toggle("prose", cell.textContent.length > 30);

document.querySelectorAll("main .output").forEach(markSentences);

let fittedWidth = innerWidth;
fit();
addEventListener("toggle", fit, true);
addEventListener("resize", () => fittedWidth !== (fittedWidth = innerWidth) && fit());
