// The review: what the learner knows so far, and rounds of questions.
import { _, button, html, set, widget } from "./page.js";
import { entry, lessonDone, merged, pickSkills, standing } from "./review_record.js";
import { kernelSupply, pageSupply } from "./review_supply.js";
import { showQuestion } from "./review_question.js";

const SEEDS = 1e9;

/** A skill's line in the list. Returns a function that shows its standing. */
function skillRow(list, { name, title }) {
  const row = html(list, "li", { "data-skill": name });
  const badge = html(row, "b");
  const when = html(html(row, "span", {}, `${title} `), "small", { class: "ek-note" });
  return ({ state, wait }) => {
    set(row, { "data-state": state });
    badge.textContent = { new: _("New"), shaky: _("Shaky"), known: _("Known"), due: _("Due") }[state];
    when.textContent = wait <= 0 ? "" : wait === 1 ? _("Due tomorrow") : _("Due in {days} days", { days: wait });
  };
}

const render = widget("review", (root, model, onRemove) => {
  const { lessons, askLessons, most, timesEach, firstRound } = model.get("_data");
  const supply = model.send ? kernelSupply(model, onRemove) : pageSupply;
  const isLessonRound = lessons.length === 1 && !askLessons;
  let [kept, unkept, prepared] = [[], [], firstRound];
  const entries = () => merged(kept, unkept);
  const skillsInPlay = () => lessons.filter((lesson) => !askLessons || lessonDone(entries(), lesson)).flatMap(({ skills }) => skills.map(({ name }) => name));

  // JupyterLab would take Enter from the field, and a digit typed outside it would change the cell.
  root.addEventListener("keydown", (event) => {
    const isTyping = event.key.length === 1 || (event.key === "Enter" && !event.shiftKey);
    if (isTyping && !event.ctrlKey && !event.metaKey) event.stopPropagation();
  });
  // Until the record is read, every skill would look new, as if the record were lost.
  const home = html(root, "div", { class: "ek-unread" });
  const stage = html(root, "div", { class: "ek-stage" });
  const trouble = html(root, "p", { class: "ek-trouble", role: "status" });
  const outcome = html(home, "p", { class: "ek-question", tabindex: -1 });
  const plan = html(home, "p");
  const start = set(button(home, _("Start a round"), startRound), { class: "ek-start" });

  // The list of skills

  const painters = lessons.flatMap((lesson) => {
    const title = `${lesson.number}. ${lesson.title}`;
    const heading = isLessonRound ? null : html(home, askLessons ? "label" : "div", { class: "ek-lesson" });
    const tick = askLessons ? html(heading, "input", { type: "checkbox", autocomplete: "off" }) : null;
    heading?.append(title);
    tick?.addEventListener("change", () => keep({ lesson: lesson.number, done: tick.checked }));
    const list = html(home, "ul", { "aria-label": title });
    return lesson.skills.map((skill) => {
      const show = skillRow(list, skill);
      return (record) => {
        if (tick) tick.checked = lessonDone(record, lesson);
        show(standing(record, skill.name));
      };
    });
  });
  html(home, "p", { class: "ek-note" }, _("A skill is shaky until you get it right on two different days. It is due again after a few days, and sooner after a mistake. Your answers stay on this computer."));

  function paint() {
    const [record, names] = [entries(), skillsInPlay()];
    painters.forEach((painter) => painter(record));
    const count = Math.min(most, timesEach * names.length);
    const due = names.filter((name) => standing(record, name).state === "due").length;
    set(start, { "aria-disabled": !count });
    if (!count) plan.textContent = _("Tick the lessons that you have done. A round asks only about those.");
    else if (isLessonRound) plan.textContent = _("{count} questions, for pencil and paper. To pass, get them all right.", { count });
    else plan.textContent = _("{count} mixed questions, for pencil and paper. Skills due today: {due}.", { count, due });
  }

  // The record

  /** Wait for an answer from the supply, and say so if it takes long. */
  async function patiently(promise) {
    const timer = setTimeout(() => (trouble.textContent = model.send ? _("Waiting for Python. If no cell is running, choose Run ▸ Run All Cells.") : _("Loading the questions…")), 2000);
    try {
      const reply = await promise;
      trouble.textContent = "";
      return reply;
    } finally {
      clearTimeout(timer);
    }
  }

  /** Add these facts to the record, if any, and read it again: another notebook or tab may have added to it. */
  async function keep(...facts) {
    const added = facts.map(entry);
    unkept.push(...added);
    paint();
    const reply = await (added.length ? patiently(supply.record(added)) : supply.record([]));
    kept = reply.entries;
    home.classList.remove("ek-unread");
    if (reply.kept) unkept = unkept.filter((each) => !added.includes(each));
    else if (added.length) trouble.textContent = _("Your answers cannot be saved here. You can still practise.");
    paint();
  }

  // A round

  async function startRound() {
    if (start.ariaDisabled === "true" || start.ariaBusy === "true") return;
    start.ariaBusy = "true";
    try {
      await patiently(keep());
      const seed = Math.floor(Math.random() * SEEDS);
      const names = prepared ? [] : pickSkills(entries(), skillsInPlay(), most, timesEach);
      // Seeds in a row give a skill's different forms.
      const wanted = names.map((name, i) => [name, seed + names.slice(0, i).filter((other) => other === name).length]);
      const fresh = await patiently(supply.questions(wanted));
      const questions = prepared ?? fresh;
      prepared = null;
      if (questions.length) play(questions, []);
    } catch (error) {
      trouble.textContent = `${_("The questions could not be loaded.")} ${error.message ?? ""}`;
    } finally {
      start.ariaBusy = "false";
    }
  }

  function play(questions, results) {
    const question = questions[results.length];
    stage.replaceChildren();
    home.hidden = Boolean(question);
    if (!question) return finish(results);
    const lesson = lessons.find(({ skills }) => skills.some(({ name }) => name === question.skill));
    showQuestion(stage, question, {
      heading: _("Question {number} of {count}", { number: results.length + 1, count: questions.length }),
      nextLabel: results.length + 1 < questions.length ? _("Next question") : _("Finish"),
      lessonLink(parent) {
        const link = supply.link(lesson.file, question.skill);
        html(parent, link ? "a" : "span", link ?? {}, _("Read it in lesson {number}: {title}", lesson));
      },
      onAnswer(right) {
        results.push(right);
        keep({ skill: question.skill, right });
      },
      onNext: () => play(questions, results),
    });
  }

  function finish(results) {
    const score = { right: results.filter(Boolean).length, count: results.length };
    if (!isLessonRound) outcome.textContent = _("You got {right} of {count} right.", score);
    else if (score.right === score.count) outcome.textContent = _("You got all {count} right, so you have passed. You can go on to the next lesson.", score);
    else outcome.textContent = _("You got {right} of {count} right. Read those parts of the lesson, then try a round with new numbers.", score);
    start.textContent = _("Start another round");
    outcome.focus({ preventScroll: true });
    outcome.scrollIntoView({ block: "nearest" });
  }

  const refresh = () => keep().catch(() => {}); // A saved notebook has no Python to ask, and says so itself.
  const inView = new IntersectionObserver((changes) => changes.at(-1).isIntersecting && refresh());
  inView.observe(root);
  addEventListener("storage", refresh);
  onRemove(() => inView.disconnect());
  onRemove(() => removeEventListener("storage", refresh));
  refresh();
});

export default { render };
