// The exercises: a box to type in, its verdict, and the code that was there before.

const SECONDS = 10;
const INDENT = "    ";

// Checking

let queue = Promise.resolve();

async function judge(request, say, stop) {
  try {
    if (!worker) {
      say({ feedback: _("Loading Python. This can take half a minute. Later checks are quick.") });
      await startPython();
    }
  } catch (error) {
    stopPython();
    return { feedback: `${_("Python could not start. Try again, or use a newer browser.")}\n${error.message}` };
  }
  if (stop?.aborted) return {};
  say({ feedback: _("Checking…") });
  const reply = await ask({ call: "answers.check", request }, SECONDS, stop);
  if (reply.feedback) return reply;
  stopPython();
  if (reply.late) return { feedback: _("✗ Your code ran for {seconds} seconds, and was stopped. Look for a loop that never ends.", { seconds: SECONDS }) };
  return { feedback: `${_("✗ Your code made Python stop. Change it, and check again.")}\n${reply.crash}` };
}

// Typing

/** Replace the selection, in a way that Ctrl+Z can undo. */
function type(box, text) {
  document.execCommand(text ? "insertText" : "delete", false, text);
}

const lineStart = (box) => box.value.slice(0, box.selectionStart).lastIndexOf("\n") + 1;

function indent(box, outwards) {
  const { selectionStart: from, selectionEnd: to } = box;
  if (from === to && !outwards) return type(box, INDENT);
  const start = lineStart(box);
  const end = from === to ? `${box.value}\n`.indexOf("\n", to) : to;
  const lines = box.value.slice(start, end);
  const moved = outwards ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
  if (moved === lines) return;
  box.setSelectionRange(start, end);
  type(box, moved);
  const caret = Math.max(start, to + moved.length - lines.length);
  box.setSelectionRange(from === to ? caret : start, caret);
}

function newLine(box) {
  const line = box.value.slice(lineStart(box), box.selectionStart);
  type(box, `\n${line.match(/^ */)[0]}${/^[^#]*:\s*$/.test(line) ? INDENT : ""}`);
}

function handleKeys(box, check) {
  // Tab indents only once the reader has clicked or typed here, and until Esc. Otherwise it moves on.
  let editing = false;
  for (const name of ["pointerdown", "input"]) box.addEventListener(name, () => (editing = true));
  box.addEventListener("blur", () => (editing = false));
  box.addEventListener("keydown", (event) => {
    if (event.isComposing || event.keyCode === 229) return; // An input method is using the key.
    if (event.key === "Escape") editing = false;
    if (event.key.startsWith("Arrow")) editing = true;
    if (event.key === "Tab" && editing) indent(box, event.shiftKey);
    else if (event.key !== "Enter") return;
    else if (event.shiftKey || event.ctrlKey || event.metaKey) check();
    else newLine(box);
    event.preventDefault();
  });
}

// The page

function codeAbove(box) {
  const cells = [...document.querySelectorAll("main > .cell, .exercise textarea")];
  return cells.slice(0, cells.indexOf(box)).map((cell) => cell.value ?? cell.textContent);
}

for (const exercise of document.querySelectorAll(".exercise")) {
  const { name } = exercise.dataset;
  const [box, feedback, printed, back] = ["textarea", ".feedback", ".printed", ".back"].map((part) => exercise.querySelector(part));
  const language = document.documentElement.lang;
  const storedCode = () => saved.get(`exercise ${name}`);
  const typedCode = () => (box.value === box.defaultValue ? null : box.value);
  const codeAside = () => (saved.get(`aside ${name}`) ?? []).filter((code) => code !== box.value);

  let said = "";
  let running = null; // The AbortController of the check that is under way.
  let known; // The stored code, as this tab last saw it.

  function say(reply) {
    said = reply.feedback;
    feedback.textContent = reply.feedback;
    feedback.dataset.mark = reply.feedback.charAt(0);
    printed.hidden = !reply.printed;
    printed.lastElementChild.textContent = reply.printed ?? "";
  }

  function check() {
    if (running) return; // An edit stops a check, so this one is of the same code.
    const { signal } = (running = new AbortController());
    const sayUnlessStopped = (reply) => signal.aborted || say(reply);
    exercise.classList.add("busy");
    say({ feedback: _("Checking…") });
    const request = { name, code: box.value, earlier: codeAbove(box), words };
    queue = queue.then(async () => {
      const reply = await judge(request, sayUnlessStopped, signal);
      if (signal.aborted) return;
      stop(reply);
      if (/^[✓✗]/.test(said)) saved.set(`verdict ${name}`, { code: request.code, feedback: said, printed: reply.printed ?? "", language });
      if (said.startsWith("✓")) saved.set(`solved ${name}`, true);
    });
  }

  function stop(reply) {
    running?.abort();
    running = null;
    exercise.classList.remove("busy");
    say(reply);
  }

  /** The last verdict, if it was on the very code that is in the box. */
  function keptVerdict() {
    const verdict = saved.get(`verdict ${name}`);
    if (verdict?.code !== box.value) return null;
    if (verdict.language === language) return verdict;
    return { feedback: verdict.feedback.startsWith("✓") ? _("✓ This code passed the check.") : _("✗ This code did not pass. Press Check to see why.") };
  }

  /** A tick goes at the first edit. A reason stays to be read, but not as a verdict on new code. */
  function outdate() {
    const before = _("Before your edit:");
    if (keptVerdict()) stop(keptVerdict());
    else if (said.startsWith("✗")) say({ feedback: `${before}\n${said}`, printed: printed.lastElementChild.textContent });
    else if (!said.startsWith(before)) stop({ feedback: "" });
  }

  function paint() {
    back.hidden = !codeAside().length;
    const label = typedCode() === null ? _("Undo reset") : _("Show my other code");
    if (back.textContent !== label) back.textContent = label; // Or a click that is under way is lost.
    box.rows = box.value.split("\n").length + 1;
    while (box.scrollHeight > box.clientHeight + 1 && box.rows < 60) box.rows++; // Lines that wrap.
  }

  function store() {
    // A browser tells a sleeping tab nothing. Code from another tab must outlive this one's edit.
    if (![known, null].includes(storedCode())) setAside(name, storedCode());
    saved.set(`exercise ${name}`, (known = typedCode()));
    paint();
  }

  function replaceCode(code) {
    box.focus();
    box.select();
    type(box, code);
    stop(keptVerdict() ?? { feedback: "" });
  }

  saved.follow(() => {
    if (known !== storedCode()) {
      box.value = (known = storedCode()) ?? box.defaultValue;
      stop({ feedback: "" });
    }
    if (!running && keptVerdict()) say(keptVerdict());
    paint();
  });
  addEventListener("resize", paint);
  box.addEventListener("input", () => {
    store();
    outdate();
  });
  handleKeys(box, check);
  exercise.querySelector(".check").addEventListener("click", check);
  exercise.querySelector(".stop").addEventListener("click", () => {
    stop({ feedback: _("Stopped.") });
    exercise.querySelector(".check").focus();
  });
  exercise.querySelector(".reset").addEventListener("click", () => {
    if (typedCode() !== null) setAside(name, box.value);
    replaceCode(box.defaultValue);
  });
  // Each press brings the next version, and the one in the box goes to the end of the line.
  back.addEventListener("click", () => {
    const others = codeAside();
    const code = others.pop();
    saved.set(`aside ${name}`, typedCode() === null ? others : [box.value, ...others]);
    replaceCode(code);
  });
}
