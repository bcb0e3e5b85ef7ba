// What every page does: the Contents menu, and the answers that the browser keeps.

/** Values kept in this browser. Where it forbids that, the pages work and forget. */
const saved = {
  prefix: "evalkit ",
  get(key) {
    try {
      return JSON.parse(localStorage.getItem(this.prefix + key));
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      if (value === null) localStorage.removeItem(this.prefix + key);
      else localStorage.setItem(this.prefix + key, JSON.stringify(value));
    } catch {}
  },
};

const menu = document.querySelector("header details");
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !menu.open) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});
for (const name of ["click", "focusin"]) {
  addEventListener(name, (event) => menu.contains(event.target) || (menu.open = false));
}

// An option is kept by its text, so a question that is rewritten never shows an answer not given.
for (const quiz of document.querySelectorAll("[data-quiz]")) {
  const key = `quiz ${quiz.dataset.quiz}`;
  const chosen = new Set(saved.get(key));
  for (const option of quiz.querySelectorAll(".ek-option button")) {
    const text = option.textContent;
    if (chosen.has(text)) option.click();
    option.addEventListener("click", () => saved.set(key, [...chosen.add(text)]));
  }
}

document.querySelector(".forget")?.addEventListener("click", ({ target }) => {
  if (!confirm(target.dataset.question)) return;
  for (const { dataset } of document.querySelectorAll("[data-quiz], .exercise")) {
    saved.set(dataset.quiz ? `quiz ${dataset.quiz}` : `exercise ${dataset.name}`, null);
  }
  location.reload();
});
