// Python, apart from the page so that it can be stopped. The first message brings its files.
// Each later one names a function, such as answers.check, which takes JSON and gives JSON.

function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

async function start({ files, language }) {
  // Pyodide asks for its files by address. They are all here, so no request leaves the worker.
  self.fetch = async (address) => {
    const name = String(address).split("/").pop();
    if (!(name in files)) throw new TypeError(`${name} is not part of this site`);
    const type = name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    return new Response(decode(files[name]), { headers: { "Content-Type": type } });
  };
  const load = (name) => import(`data:text/javascript;base64,${files[name]}`);
  const { loadPyodide } = await load("pyodide.mjs");
  const { default: createPyodideModule } = await load("pyodide.asm.mjs");
  const python = await loadPyodide({ indexURL: "https://python.invalid/", createPyodideModule, stdin: () => null });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const name of ["numpy.whl", "course.zip"]) python.unpackArchive(decode(files[name]), "zip", { extractDir });
  python.pyimport("evalkit").set_language(language);
  return python;
}

let python;

function call({ call: name, request }) {
  const [module, action] = name.split(".");
  return python.pyimport(`tools.site.python.${module}`)[action](JSON.stringify(request));
}

self.onmessage = async ({ data }) => {
  try {
    if (python) return postMessage(JSON.parse(call(data)));
    python = await start(data);
    postMessage({});
  } catch (error) {
    postMessage({ crash: String(error) });
  }
};
