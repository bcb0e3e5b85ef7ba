// The page for one's own scores. It asks and shows. Python reads the table, and works out every number.

const { example, messages: explorerMessages } = fromPage("own-scores");
const byId = (id) => document.getElementById(id);
const choices = byId("choices").elements;
const count = (number) => number.toLocaleString("en");

let file = null; // The chosen file, unless the text was pasted.
let text = "";
let columns = [];
let removeExplorer = () => {};

// Working with Python

let hasPython = false;
let latest = new AbortController();
let queue = Promise.resolve(); // The worker answers one question at a time.

function tell(box, message, { busy = false, mark = "" } = {}) {
  box.textContent = message;
  box.dataset.mark = mark;
  box.parentElement.classList.toggle("busy", busy);
}

/** Do one piece of work, and say in `box` how it goes. Newer work makes older work end unseen. */
async function work(box, steps) {
  latest.abort();
  for (const id of ["reading", "judging"]) tell(byId(id), "");
  const { signal } = (latest = new AbortController());
  const python = async (call, request, doing) => {
    tell(box, hasPython ? doing : _("Loading Python. This can take half a minute."), { busy: true });
    const reply = await (queue = queue.catch(() => {}).then(async () => {
      if (!hasPython) await startOrExplain();
      signal.throwIfAborted();
      tell(box, doing, { busy: true });
      return ask({ call: `own_scores.${call}`, request });
    }));
    signal.throwIfAborted();
    if (reply.refused) throw new Error(_(reply.refused, reply.facts));
    if (!reply.crash) return reply;
    stopPython();
    hasPython = false;
    byId("table").hidden = true;
    throw new Error(`${_("Python stopped. Try again with only the columns of labels and scores.")}\n${reply.crash}`);
  };
  try {
    const message = await steps(python, signal);
    if (!signal.aborted) tell(box, message ?? "");
  } catch (error) {
    if (signal.aborted) return;
    byId("results").hidden = true;
    tell(byId("table").hidden ? byId("reading") : box, error.message, { mark: "✗" });
  }
}

async function startOrExplain() {
  try {
    await startPython();
    hasPython = true;
  } catch (error) {
    stopPython();
    throw new Error(`${_("Python could not start. Try again, or use a newer browser.")}\n${error.message}`);
  }
}

// The table

function read(getText, hasHeader = null) {
  byId("results").hidden = true;
  byId("table").hidden = hasHeader === null;
  byId("choices").inert = true; // Its lists belong to the table as it was read before.
  work(byId("reading"), async (python, signal) => {
    tell(byId("reading"), _("Reading the table…"), { busy: true });
    const given = await getText();
    signal.throwIfAborted();
    text = given;
    if (!text.trim() && !file) return;
    showTable(await python("read", { text, has_header: hasHeader }, _("Reading the table…")));
    judge();
  });
}

function readFile(chosen, encoding = "") {
  file = chosen;
  byId("pasted").value = "";
  byId("encoding").value = encoding;
  byId("encoding-choice").hidden = !encoding;
  read(() => textOf(chosen, encoding).catch((error) => {
    if (error instanceof UnknownEncoding) byId("encoding-choice").hidden = false;
    throw error;
  }));
}

function readPasted(pasted) {
  file = null;
  byId("file").value = "";
  byId("encoding-choice").hidden = true;
  read(() => checkText(pasted));
}

/** Options are [value, name] pairs. With none `chosen`, the list asks for a choice. */
function offer(list, options, chosen) {
  list.replaceChildren(new Option(_("Choose…"), ""), ...options.map(([value, name]) => new Option(name, value)));
  list.value = chosen ?? "";
}

function offerClasses() {
  const column = columns[choices.label.value];
  offer(choices.positive, column?.classes ?? [], column?.positive);
}

function showTable(table) {
  columns = table.columns;
  const names = columns.map(({ name }, place) => name || _("Column {number}", { number: place + 1 }));
  const row = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  const rows = columns[0].first.map((unused, i) => row("td", columns.map(({ first }) => first[i])));
  byId("first-rows").replaceChildren(element("thead", {}, row("th", names)), element("tbody", {}, ...rows));
  byId("table-size").textContent = [
    _("Rows: {count}.", { count: count(table.rows) }),
    table.title_lines && _("Lines left out above the table: {count}.", { count: count(table.title_lines) }),
    table.empty_rows && _("Empty rows left out: {count}.", { count: count(table.empty_rows) }),
  ].filter(Boolean).join(" ");
  byId("has-header").checked = table.has_header;
  // Two columns may share a name, and then only their places tell them apart.
  const options = names.map((name, place) => [place, names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} (${place + 1})`]);
  offer(choices.label, options, table.label);
  offer(choices.score, options, table.score);
  offerClasses();
  choices.lower.checked = false;
  byId("table").hidden = byId("choices").inert = false;
}

// The results

/** After a move of the explorer's own sliders, the explorer stays as it is. */
function judge({ keepExplorer = false } = {}) {
  const [label, positive, score] = ["label", "positive", "score"].map((name) => choices[name].value);
  byId("results").classList.add("outdated");
  work(byId("judging"), async (python) => {
    if (label && !columns[label].classes) await python("check_label", { label: +label }, _("Reading the table…"));
    if (!label || !positive || !score) {
      byId("results").hidden = true;
      return _("Choose the label, the positive class and the score.");
    }
    const request = {
      label: +label, positive, score: +score, lower: choices.lower.checked,
      costs: [choices.cost_fn.value, choices.cost_fp.value], base_rate: choices.base_rate.value,
    };
    const results = await python("judge", request, _("Counting at every threshold…"));
    showRanking(results);
    showForecast(results.forecast);
    if (!keepExplorer) showExplorer(results.explorer);
    byId("results").hidden = false;
    byId("results").classList.remove("outdated");
  });
}

function showRanking(results) {
  byId("auc").textContent = `AUC ${results.auc}`;
  byId("rows-used").textContent = [
    _("Positives: {positives}. Negatives: {negatives}.", { positives: count(results.positives), negatives: count(results.negatives) }),
    results.left_out && _("Rows left out, as they lack a label or a score: {count}.", { count: count(results.left_out) }),
  ].filter(Boolean).join(" ");
  const doubts = [
    results.is_reversed && _("These scores rank worse than guessing. Check the positive class, and the box “A low score means positive”."),
    results.is_perfect && _("These scores make no mistake. Check that the label is the truth, and not the model's own prediction."),
    results.has_few_cases && _("One class has few cases, so every number here could be quite different on new cases."),
  ];
  byId("doubts").replaceChildren(...doubts.filter(Boolean).map((doubt) => element("p", { className: "doubt" }, doubt)));
}

function showExplorer(traits) {
  const settings = () => [traits.cost_fn, traits.cost_fp, traits.prevalence].join();
  let judged = settings();
  // The sliders and the fields are the same settings.
  const model = modelOnPage(Object.assign(traits, { _messages: explorerMessages }), () => {
    if (judged === (judged = settings())) return;
    choices.cost_fn.value = traits.cost_fn;
    choices.cost_fp.value = traits.cost_fp;
    choices.base_rate.value = traits.prevalence === traits._data.prevalence ? "" : Number((100 * traits.prevalence).toPrecision(12));
    judge({ keepExplorer: true });
  });
  removeExplorer();
  removeExplorer = renderExplorer({ model, el: byId("explorer") });
}

function showForecast(forecast) {
  const paragraph = (words, className = "") => element("p", { className }, words);
  if (!forecast) return byId("forecast").replaceChildren(paragraph(_("One class has too few cases to tell what a threshold would do on new ones.")));
  const { tuned, new: unseen } = forecast;
  const facts = { ...forecast, cost: unseen.cost };
  if (!tuned.saves) return byId("forecast").replaceChildren(paragraph(forecast.rule, "figure-of-note"), paragraph(_("With these costs, no threshold is cheaper than using no model. That costs {no_model} for {size} cases, of which {share} are positive.", facts)));
  const rows = Object.entries({ recall: _("Recall"), precision: _("Precision"), misses: _("Misses"), false_alarms: _("False alarms"), cost: _("Total cost") });
  const row = (name, tag, ...cells) => element("tr", {}, element("th", {}, name), ...cells.map((cell) => element(tag, {}, cell)));
  const table = element("table", {},
    element("thead", {}, row(_("For {size} cases", facts), "th", _("On new cases"), _("On these rows"))),
    element("tbody", {}, ...rows.map(([key, name]) => row(name, "td", unseen[key], tuned[key]))));
  byId("forecast").replaceChildren(
    paragraph(forecast.rule, "figure-of-note"),
    paragraph(_("For {size} new cases, of which {share} are positive, expect a cost of about {cost}. With no model, the cost is {no_model}.", facts)),
    unseen.saves ? "" : paragraph(_("So this threshold is not expected to save anything. It looks good only on the rows that chose it."), "doubt"),
    element("div", { className: "scroll own-width", tabIndex: 0 }, table),
    paragraph(_("A threshold looks too good on the rows that chose it. So the numbers for new cases come from cross-validation: each fifth of your rows was judged at the threshold that the other rows chose. They are estimates, and the full report adds their intervals.")),
  );
}

// The controls

const LONG_PASTE = 100_000; // characters. A text box that holds more makes the page slow.

byId("file").addEventListener("change", ({ target }) => target.files[0] && readFile(target.files[0]));
byId("file").addEventListener("click", ({ target }) => (target.value = "")); // The same file may have been corrected.
byId("encoding").addEventListener("change", ({ target }) => readFile(file, target.value));
byId("pasted").addEventListener("input", ({ target }) => readPasted(target.value));
byId("pasted").addEventListener("paste", (event) => {
  const pasted = event.clipboardData.getData("text/plain");
  if (!/\n./.test(pasted)) return;
  event.preventDefault(); // A table replaces the last one, and is never joined to it.
  event.target.value = pasted.length > LONG_PASTE ? "" : pasted;
  readPasted(pasted);
});
byId("example").addEventListener("click", () => readPasted((byId("pasted").value = example)));
byId("has-header").addEventListener("change", ({ target }) => read(() => text, target.checked));
byId("choices").addEventListener("change", ({ target }) => {
  if (target === choices.label) offerClasses();
  judge();
});
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  byId("file").files = event.dataTransfer.files;
  readFile(event.dataTransfer.files[0]);
});
