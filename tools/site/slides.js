// Starts reveal.js, and shares the keyboard between the deck and its widgets.

// The speaker's window shows this same page as a preview, and counts its slides from 0.
const isPreview = new URLSearchParams(location.search).has("receiver");

// A small slide, scaled up to the screen, makes the widgets' text large enough for the back row.
// Swiping is off, as it would fight with dragging.
Reveal.initialize({
  width: 704, height: 396, margin: 0, maxScale: 8, hash: true, hashOneBasedIndex: !isPreview,
  slideNumber: true, center: false, touch: false, controlsTutorial: false, transition: "none",
  scrollActivationWidth: null, plugins: [RevealNotes],
});

function followSlide({ currentSlide, indexh }) {
  document.activeElement.blur();
  // Tab passes over whatever is inert.
  for (const content of document.querySelectorAll(".content")) content.inert = isPreview || content.parentElement !== currentSlide;
  for (const link of document.querySelectorAll("nav [hreflang]")) link.hash = `/${indexh + 1}`;
}
Reveal.on("ready", followSlide);
Reveal.on("slidechanged", followSlide);

addEventListener("keydown", (event) => {
  // A clicker sends these two keys, which a focused handle or slider would otherwise take.
  const turn = { PageDown: Reveal.next, PageUp: Reveal.prev }[event.key];
  if (turn) {
    event.preventDefault();
    event.stopPropagation();
    turn();
  }
  // reveal.js ignores every key while an input has the focus, but a slider needs none of these.
  if (event.target.matches("input") && /^(.|Escape)$/.test(event.key)) event.target.blur();
}, true);

// A clicked button gives up the focus, so that Space turns the slide and does not press it again.
addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());

if (isPreview) {
  // The first slide's notes say, in the deck's language, that the preview cannot be dragged.
  document.querySelector("nav").replaceChildren(document.querySelector(".notes mark") ?? "");

  // The projected deck follows each slide that the preview reports. So the preview reports only
  // the teacher's own turns, and not its first slide or its late copy of the deck's turns.
  let teacherActed = false;
  addEventListener("keydown", () => (teacherActed = true), true);
  addEventListener("pointerdown", () => (teacherActed = true), true);
  addEventListener("message", ({ data }) => (teacherActed = String(data).includes("triggerKey")), true);
  const { postMessageEvents } = Reveal.getConfig();
  const report = (wanted) => (Reveal.getConfig().postMessageEvents = postMessageEvents && wanted);
  Reveal.on("slidechanged", () => report(teacherActed));
  for (const name of ["ready", "paused", "resumed"]) Reveal.on(name, () => report(true));
}
