// A question: commit to an answer, then read why it is right or wrong.
import { _, button, html, remember, set, widget } from "./page.js";

const render = widget("quiz", (root, model, onRemove) => {
  const { question, options } = model.get("_data");
  html(root, "p", { class: "ek-question" }, question);
  const painters = options.map(({ text, why, right }, i) => {
    const row = html(root, "div", { class: "ek-option" });
    const choice = button(row, text, () => change({ _chosen: [...model.get("_chosen").filter((other) => other !== i), i] }));
    const reason = html(row, "div", { class: "ek-reason", "aria-live": "polite" });
    return () => {
      const chosen = model.get("_chosen").includes(i);
      row.classList.toggle(right ? "ek-right" : "ek-wrong", chosen);
      row.classList.toggle("ek-latest", model.get("_chosen").at(-1) === i); // For a page with room for one reason.
      set(choice, { "aria-expanded": chosen });
      if (!chosen) reason.replaceChildren();
      else if (!reason.firstChild) html(reason, "b", {}, right ? _("✓ Right.") : _("✗ Not quite.")).after(` ${why}`);
    };
  });
  const change = remember(model, onRemove, ["_chosen"], () => painters.forEach((paint) => paint()));
});

export default { render };
