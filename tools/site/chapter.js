// A chapter's page: where the learner is in it, its notebook, and the button that clears its answers.

const chapter = fromPage("chapter");
const SECONDS_TO_STAY = 2; // A part that only scrolls past has not been read.

/** The last heading that has come into the upper third of the window. */
function currentSection() {
  const headings = [...document.querySelectorAll("main > h2[id]")];
  return headings.findLast((heading) => heading.getBoundingClientRect().top < innerHeight / 3)?.id ?? "";
}

function noteThePlace() {
  const section = currentSection();
  // A learner who leaves a chapter goes up to its menu first. That is not where they stopped.
  if (!section && saved.get("place")?.page === chapter.name) return;
  saved.set("place", { page: chapter.name, section, time: new Date().toISOString() });
}

function noteTheSummary() {
  const top = document.getElementById(chapter.summary)?.getBoundingClientRect().top;
  const isInView = currentSection() === chapter.summary || (top >= 0 && top < innerHeight);
  // The learner may have taken this lesson off the review's list, and that choice stands.
  if (!isInView || reviewRecord.storedEntries().some((entry) => entry.lesson === chapter.number)) return;
  reviewRecord.storeEntries([reviewRecord.entry({ lesson: chapter.number, done: true })]);
}

// The browser jumps to a link's place before the widgets above it have taken their room.
addEventListener("load", () => {
  const isNewVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  if (isNewVisit) document.querySelector(":target")?.scrollIntoView();
});

let resting;
addEventListener("scroll", () => {
  clearTimeout(resting);
  resting = setTimeout(() => (noteThePlace(), noteTheSummary()), 1000 * SECONDS_TO_STAY);
}, { passive: true });
for (const name of ["click", "input"]) document.querySelector("main").addEventListener(name, noteThePlace);

document.querySelector(".notebook").addEventListener("click", () => {
  const notebook = fromPage("notebook");
  for (const exercise of document.querySelectorAll(".exercise")) {
    const { name, cell } = exercise.dataset;
    const code = saved.get(`exercise ${name}`);
    if (code !== null) notebook.cells.find(({ id }) => id === cell).source = `${code.trimEnd()}\n\n\nek.check(${name})`;
  }
  download(`${chapter.name}.ipynb`, JSON.stringify(notebook, null, 1));
});

document.querySelector(".forget").addEventListener("click", () => {
  if (!confirm(_("Delete your code and your answers on this page, in every language?"))) return;
  for (const { dataset } of document.querySelectorAll(".exercise")) {
    for (const kind of ["exercise", "aside", "verdict", "solved"]) saved.set(`${kind} ${dataset.name}`, null);
  }
  for (const { dataset } of document.querySelectorAll("[data-kept]")) saved.set(dataset.kept, null);
  saved.announce();
});
