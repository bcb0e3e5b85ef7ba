// Where the learner's work is kept: localStorage, or memory if the browser refuses.
//
// Firefox gives each file in a folder a localStorage of its own. There, all pages use that of
// relay.html, which they open in a hidden frame. A "storage" event says that values have changed.

const PREFIX = "evalkit ";

const ekStorage = (globalThis.ekStorage = {
  unsaved: new Map(), // What the browser would not keep. It lasts until the page closes.
  relay: null, // The frame's window, once it has answered.
  relayed: new Map(), // A copy of what the frame keeps.
  writes: 0, // How many have been sent to the frame.

  keys() {
    const stored = this.relay ? this.relayed.keys() : attempt(() => Object.keys(localStorage), []);
    return [...new Set([...stored, ...this.unsaved.keys()])].filter((key) => key.startsWith(PREFIX));
  },
  getItem(key) {
    if (this.unsaved.has(key)) return this.unsaved.get(key);
    return this.relay ? (this.relayed.get(key) ?? null) : attempt(() => localStorage.getItem(key), null);
  },
  /** A text of null removes the key. */
  setItem(key, text) {
    this.unsaved.delete(key);
    if (this.relay) {
      this.relayed.set(key, text);
      this.writes++;
      this.relay.postMessage([key, text], "*"); // A file has no origin to name.
      return;
    }
    try {
      if (text === null) localStorage.removeItem(key);
      else localStorage.setItem(key, text);
    } catch {
      this.unsaved.set(key, text);
      warnOfNoStorage();
    }
  },
});

/** Values by their names, such as "exercise flag". progress.js says what each kind of name holds. */
const saved = {
  get(name) {
    const value = attempt(() => JSON.parse(ekStorage.getItem(PREFIX + name)), null);
    return isValid(name, value) ? value : null;
  },
  set: (name, value) => ekStorage.setItem(PREFIX + name, value === null ? null : JSON.stringify(value)),
  names: () => ekStorage.keys().map((key) => key.slice(PREFIX.length)),
  all: () => Object.fromEntries(saved.names().map((name) => [name, saved.get(name)]).filter(([, value]) => value !== null)),
  /** Call `show` now, and whenever another tab, a file or a Clear button has changed the values. */
  follow(show) {
    addEventListener("storage", show);
    show();
  },
  announce: () => dispatchEvent(new Event("storage")),
};

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

function warnOfNoStorage() {
  document.querySelector(".no-storage")?.removeAttribute("hidden");
}

function openRelay() {
  const frame = Object.assign(document.createElement("iframe"), { src: new URL("relay.html", document.currentScript.src), hidden: true });
  addEventListener("message", ({ source, data }) => {
    if (source !== frame.contentWindow) return;
    if (frame.contentDocument) return frame.remove(); // A setting has made all files share anyway.
    if (data.refused) {
      if (data.entry) ekStorage.unsaved.set(...data.entry);
      return warnOfNoStorage();
    }
    if (data.writes < ekStorage.writes) return source.postMessage(null, "*"); // That copy is out of date.
    if (!ekStorage.relay) {
      // What this page has kept for itself, as earlier releases did, moves to the frame.
      const own = saved.all();
      for (const name of Object.keys(own)) saved.set(name, null);
      Object.assign(ekStorage, { relay: source, relayed: new Map(data.entries), unsaved: new Map() });
      addProgress(own);
    } else ekStorage.relayed = new Map(data.entries);
    saved.announce();
  });
  document.body.append(frame);
}

ekStorage.setItem(`${PREFIX}trial`, "1");
ekStorage.setItem(`${PREFIX}trial`, null);
if (location.protocol === "file:" && navigator.userAgent.includes("Firefox/")) openRelay();
// A tab in the background, or a page that the Back button brings back, may have heard nothing.
for (const name of ["focus", "visibilitychange"]) {
  addEventListener(name, () => (ekStorage.relay ? ekStorage.relay.postMessage(null, "*") : saved.announce()));
}
