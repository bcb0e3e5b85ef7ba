// The exercises: a box to type in, and Python, which is loaded at the first Check.

const pythonFiles = {}; // The scripts in assets/python fill this.
const SECONDS = 10;
const INDENT = "    ";
const pythonFolder = new URL("python/", document.currentScript.src);
const words = JSON.parse(document.getElementById("words").textContent);
const _ = (english) => words[english] ?? english;

// Python

let worker = null;
let queue = Promise.resolve();

function loadScript(name) {
  return new Promise((onload, fail) => {
    const onerror = () => fail(new Error(`assets/python/${name}`));
    document.head.append(Object.assign(document.createElement("script"), { src: new URL(name, pythonFolder), onload, onerror }));
  });
}

/** The worker's reply. With none in time it is `{late: true}`, and after a stop `{}`. */
function ask(message, seconds, stop) {
  return new Promise((resolve) => {
    const timer = seconds && setTimeout(resolve, 1000 * seconds, { late: true });
    const reply = (answer) => {
      clearTimeout(timer);
      resolve(answer);
    };
    stop?.addEventListener("abort", () => reply({}));
    worker.onmessage = ({ data }) => reply(data);
    worker.onerror = (event) => {
      event.preventDefault();
      reply({ crash: event.message || "Worker" });
    };
    worker.postMessage(message);
  });
}

async function startPython() {
  if (!pythonFiles["numpy.whl"]) await loadScript("runtime.js");
  if (!pythonFiles["worker.js"]) await loadScript("course.js");
  // A page opened from a folder can start a worker only from a data: address.
  worker = new Worker(`data:text/javascript;base64,${pythonFiles["worker.js"]}`, { type: "module" });
  const { crash } = await ask({ files: pythonFiles, language: document.documentElement.lang });
  if (crash) throw new Error(crash);
}

function stopPython() {
  worker?.terminate();
  worker = null;
}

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
  const reply = await ask(request, SECONDS, stop);
  if (reply.feedback) return reply;
  stopPython();
  if (reply.late) return { feedback: _("✗ Your code ran for {seconds} seconds, and was stopped. Look for a loop that never ends.").replace("{seconds}", SECONDS) };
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
  const [box, feedback, printed] = ["textarea", ".feedback", ".printed"].map((part) => exercise.querySelector(part));

  let said = "";
  let running = null; // The AbortController of the check that is under way.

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
      if (!signal.aborted) stop(reply);
    });
  }

  function stop(reply) {
    running?.abort();
    running = null;
    exercise.classList.remove("busy");
    say(reply);
  }

  /** A tick goes at the first edit. A reason stays to be read, but not as a verdict on new code. */
  function outdate() {
    const before = _("Before your edit:");
    if (said.startsWith("✗")) say({ feedback: `${before}\n${said}`, printed: printed.lastElementChild.textContent });
    else if (!said.startsWith(before)) stop({ feedback: "" });
  }

  function grow() {
    box.rows = box.value.split("\n").length + 1;
    while (box.scrollHeight > box.clientHeight + 1 && box.rows < 60) box.rows++; // Lines that wrap.
  }

  box.value = saved.get(`exercise ${name}`) ?? box.defaultValue;
  grow();
  addEventListener("resize", grow);
  box.addEventListener("input", () => {
    saved.set(`exercise ${name}`, box.value === box.defaultValue ? null : box.value);
    outdate();
    grow();
  });
  handleKeys(box, check);
  exercise.querySelector(".check").addEventListener("click", check);
  exercise.querySelector(".stop").addEventListener("click", () => {
    stop({ feedback: _("Stopped.") });
    exercise.querySelector(".check").focus();
  });
  exercise.querySelector(".reset").addEventListener("click", () => {
    box.focus();
    box.select();
    type(box, box.defaultValue);
    stop({ feedback: "" });
  });
}
