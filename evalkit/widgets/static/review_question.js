// One question of a round: ask it, mark the answer, and explain.
import { _, button, html, set } from "./page.js";
import { mark } from "./review_marking.js";

/** A field for a number. It calls `submit`, which returns the reason if the text must be typed again. */
function numberField(parent, kind, submit) {
  const form = html(parent, "form", { class: "ek-buttons" });
  const label = html(form, "label", {}, `${_("Your answer")} `);
  const input = html(label, "input", { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: false, enterkeyhint: "done" });
  html(form, "button", { type: "submit" }, _("Check"));
  const howToType = kind === "share" ? _("Round to two decimals, or give a fraction. 0.25, 25% and 1/4 are the same.") : _("Do not round your answer.");
  const hint = html(parent, "p", { class: "ek-note", "aria-live": "polite" }, howToType);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const retype = submit(input.value);
    hint.classList.toggle("ek-verdict", Boolean(retype));
    hint.textContent = {
      "no number": `${_("Type one number, with no words.")} ${howToType}`,
      "above one": _("The answer lies between 0 and 1. If you mean a percentage, add the sign %."),
      "too short": _("Nearly. Round to two decimals, and check again."),
    }[retype] ?? "";
  });
  return input;
}

/** `onAnswer(right)` is called once, and `onNext` when the learner has read the explanation. */
export function showQuestion(parent, question, { heading, lessonLink, nextLabel, onAnswer, onNext }) {
  const asked = html(parent, "div", { class: "ek-asked", tabindex: -1, role: "group", "aria-label": heading });
  html(asked, "p", { class: "ek-note" }, heading);
  html(asked, "div").innerHTML = question.html; // Python made it, and escaped its text.
  const controls = html(parent, "fieldset");

  function explain({ right, why, gaveUp }) {
    controls.disabled = true;
    giveUp.remove();
    onAnswer(right);
    const result = html(parent, "div", { class: "ek-result", tabindex: -1, "data-right": right });
    if (!gaveUp) html(html(result, "p"), "b", {}, right ? _("✓ Right.") : _("✗ Not quite.")).after(` ${why ?? ""}`);
    if (!right) html(result, "p", { class: "ek-verdict" }, _("Answer: {answer}", { answer: question.written }));
    html(result, "p", {}, question.solution);
    const row = html(result, "div", { class: "ek-bar" });
    button(row, nextLabel, onNext);
    lessonLink(row);
    // A screen reader starts at the verdict. Enter goes on from there, unless it is still held down.
    result.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.target !== result) return;
      event.preventDefault();
      if (!event.repeat) onNext();
    });
    result.focus({ preventScroll: true });
    result.scrollIntoView({ block: "nearest" });
  }

  for (const option of question.options) {
    const row = html(controls, "div", { class: "ek-option" });
    button(row, option, () => {
      const verdict = mark(question, option);
      row.classList.add(verdict.right ? "ek-right" : "ek-wrong");
      explain(verdict);
    });
  }
  const input = question.options.length ? null : numberField(controls, question.kind, (typed) => {
    const verdict = mark(question, typed);
    if (!verdict.retype) explain(verdict);
    return verdict.retype;
  });
  const giveUp = set(button(controls, _("I do not know"), () => explain({ right: false, gaveUp: true })), { class: "ek-give-up" });

  // On a phone, the keyboard would cover the question before it is read.
  const first = input && matchMedia("(pointer: fine)").matches ? input : asked;
  if (input) input.ariaDescribedByElements = [asked];
  first.focus({ preventScroll: true });
  parent.scrollIntoView({ block: "nearest" });
}
