// A question: commit to an answer, then read why it is right or wrong.
import { _, button, html, widget } from "./page.js";

const render = widget("quiz", (root, model) => {
  const { question, options } = model.get("_data");
  html(root, "p", { class: "ek-question" }, question);
  for (const { text, why, right } of options) {
    const row = html(root, "div", { class: "ek-option" });
    const choice = button(row, text, () => {
      row.classList.add(right ? "ek-right" : "ek-wrong");
      choice.setAttribute("aria-expanded", "true");
      reason.replaceChildren();
      html(reason, "b", {}, right ? _("✓ Right.") : _("✗ Not quite."));
      reason.append(` ${why}`);
    });
    choice.setAttribute("aria-expanded", "false");
    const reason = html(row, "div", { class: "ek-reason", "aria-live": "polite" });
  }
});

export default { render };
