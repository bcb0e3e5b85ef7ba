// The first page: what is done, where to go on, and the file that carries the progress.

const course = fromPage("course"); // The chapters, each with its sections, questions, exercises and skills.
const LARGEST_FILE = 10e6; // bytes. A browser stores less than this.

const link = (href, words, className = "") => element("a", { href, className }, words);
const stateOf = (skill) => reviewRecord.standing(reviewRecord.storedEntries(), skill.name).state;
const isDone = (chapter) => reviewRecord.lessonDone(reviewRecord.storedEntries(), chapter);

/** Under a chapter's link on the map. A chapter that is not begun has nothing there. */
function showWhatIsDone(chapter) {
  const share = (items, isFinished) => ({ done: items.filter(isFinished).length, all: items.length });
  const questions = share(chapter.quizzes, (name) => saved.get(`quiz ${name}`));
  const exercises = share(chapter.exercises, (name) => saved.get(`solved ${name}`));
  const skills = share(chapter.skills, (skill) => stateOf(skill) === "known");
  const isBegun = isDone(chapter) || questions.done || chapter.exercises.some((name) => saved.get(`exercise ${name}`) !== null) || exercises.done;
  const parts = [
    isDone(chapter) ? _("✓ Lesson done") : _("Begun"),
    questions.all && _("questions {done} of {all}", questions),
    exercises.all && _("exercises {done} of {all}", exercises),
    skills.done && _("skills known {done} of {all}", skills),
  ];
  const cell = document.querySelector(`main td:first-child a[href="${chapter.name}.html"]`)?.closest("td");
  cell?.querySelector(".done")?.remove();
  if (isBegun) cell?.append(element("small", { className: "done" }, parts.filter(Boolean).join(" · ")));
}

function wayOn() {
  const place = saved.get("place");
  const chapter = course.find(({ name }) => name === place?.page);
  if (!chapter) return [];
  const section = chapter.sections[place.section];
  const next = course.slice(course.indexOf(chapter) + 1).find((later) => !isDone(later));
  const where = section ? `${chapter.title} › ${section}` : chapter.title;
  return [
    element("p", {}, link(`${chapter.name}.html${section ? `#${place.section}` : ""}`, `${_("Go on where you stopped")} →`, "start"), element("span", { className: "where" }, where)),
    ...(isDone(chapter) && next ? [element("p", {}, link(`${next.name}.html`, _("Next lesson: {title}", next)))] : []),
  ];
}

function skillsToReview() {
  if (!course.some((chapter) => chapter.skills.length && isDone(chapter))) return [];
  const due = course.filter(isDone).flatMap(({ skills }) => skills).filter((skill) => stateOf(skill) === "due");
  if (!due.length) return [element("p", {}, _("No skill is due for review today."), " ", link("review.html", _("Practise anyway")))];
  return [
    element("p", {}, link("review.html", _("Review the skills that are due ({count})", { count: due.length }))),
    element("ul", { className: "due" }, ...due.map(({ title }) => element("li", {}, title))),
  ];
}

saved.follow(() => {
  course.forEach(showWhatIsDone);
  const [box, parts] = [document.querySelector(".welcome"), [...wayOn(), ...skillsToReview()]];
  const fresh = element("div", {}, ...parts);
  // A click that brings the window to the front would miss a link that is made anew.
  if (!fresh.isEqualNode(box.lastElementChild)) box.lastElementChild.replaceWith(fresh);
  box.hidden = !parts.length;
});

const [picker, outcome] = [".progress input", ".progress .feedback"].map((part) => document.querySelector(part));

function say(message) {
  outcome.textContent = message;
  outcome.dataset.mark = message.charAt(0);
}

document.querySelector(".load-progress").addEventListener("click", () => picker.click());
picker.addEventListener("change", async () => {
  const [file] = picker.files;
  if (!file) return;
  try {
    const values = valuesInFile(file.size > LARGEST_FILE ? "" : await file.text());
    const differs = ([name, code]) => name.startsWith("exercise ") && ![null, code].includes(saved.get(name));
    const hasOtherCode = Object.entries(values).some(differs);
    addProgress(values);
    if (ekStorage.unsaved.size) say(`✗ ${_("This browser could not store the file's progress, so the other pages will not have it.")}`);
    else say(`✓ ${_("The file's progress was added to yours.")} ${hasOtherCode ? _("Where an exercise had other code in the file, press “Show my other code” to see it.") : ""}`);
  } catch (error) {
    say(`✗ ${error.message} ${_("Nothing was changed.")}`);
  }
  picker.value = "";
});

document.querySelector(".forget").addEventListener("click", () => {
  if (!confirm(_("Delete all your code, answers and progress from this browser?"))) return;
  for (const name of saved.names()) saved.set(name, null);
  saved.announce();
  say(_("All your progress was deleted."));
});
