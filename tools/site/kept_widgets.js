// The widgets that remember: a quiz, and the radar game.

/** A stand-in for the model that Jupyter gives a widget. `receive` changes it from outside. */
function modelOnPage(traits, onSave) {
  const events = new EventTarget();
  return {
    get: (name) => traits[name],
    set: (name, value) => (traits[name] = value),
    save_changes: onSave,
    on: (name, react) => events.addEventListener(name, react),
    off: (name, react) => events.removeEventListener(name, react),
    receive(name, value) {
      traits[name] = value;
      events.dispatchEvent(new Event(`change:${name}`));
    },
  };
}

/** Draw a widget in the first place still waiting for one. `read` and `write` keep one of its traits. */
function showKept(render, traits, trait, read, write) {
  const el = document.querySelector("[data-ek-waiting]");
  el.removeAttribute("data-ek-waiting");
  const model = modelOnPage(traits, () => write(traits[trait]));
  saved.follow(() => model.receive(trait, read()));
  render({ model, el });
}

/**
 * An option is kept by its text, so a question that is rewritten never shows an answer not given.
 * `wordings` has each option's text in every language. Any of them counts.
 */
function showQuiz(render, traits, wordings) {
  const name = `quiz ${traits._data.name}`;
  const texts = () => saved.get(name) ?? [];
  const read = () => union(texts().map((text) => wordings.findIndex((option) => option.includes(text)))).filter((i) => i >= 0);
  showKept(render, traits, "_chosen", read, (chosen) => saved.set(name, union(texts(), chosen.map((i) => wordings[i][0]))));
}

function showGame(render, traits) {
  const read = () => (saved.get("game radar") ?? []).slice(0, traits._data.returns.length);
  showKept(render, traits, "_calls", read, (calls) => saved.set("game radar", calls.length ? calls : null));
}
