// What every page has: its words, the Contents menu, and the button that saves the progress.

const fromPage = (id) => JSON.parse(document.getElementById(id).textContent);
const words = fromPage("words");

/** A message in the reader's language, with its {blanks} filled in. */
function _(english, values = {}) {
  return (words[english] ?? english).replace(/\{(\w+)\}/g, (blank, name) => values[name] ?? blank);
}

/** A new element. Strings among its children go in as text, never as markup. */
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
}

const menu = document.querySelector("header details");
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !menu.open) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});
for (const name of ["click", "focusin"]) {
  addEventListener(name, (event) => menu.contains(event.target) || (menu.open = false));
}

for (const button of document.querySelectorAll(".save-progress")) {
  button.addEventListener("click", () => download("evalkit-progress.json", progressFile()));
}
document.querySelector(".no-storage .close")?.addEventListener("click", ({ target }) => target.closest(".no-storage").remove());
