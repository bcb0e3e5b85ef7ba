// Python in a worker, for the exercises and for the learner's own scores. It loads when first needed.

const pythonFiles = {}; // The scripts in assets/python fill this.
const pythonFolder = new URL("python/", document.currentScript.src);

let worker = null;

function loadScript(name) {
  return new Promise((onload, fail) => {
    const onerror = () => fail(new Error(`assets/python/${name}`));
    document.head.append(element("script", { src: new URL(name, pythonFolder), onload, onerror }));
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
