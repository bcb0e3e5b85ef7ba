// A JupyterLab extension that saves each of the course's widgets inside the output that shows it.
//
// JupyterLab's own setting saves every widget, a typed password too, and puts them in the notebook's
// metadata, which `nbconvert --clear-output` leaves behind. What is in an output goes with it.
//
// A record is one widget as Jupyter writes it: { model_name, model_module, …, state }.

const VIEW = "application/vnd.jupyter.widget-view+json";
const STATE = "application/vnd.jupyter.widget-state+json";
const SAVED = "evalkit_widgets"; // In an output's metadata: the records of its widget, by id.
const REFERENCE = /"(?:model_id":"|IPY_MODEL_|anywidget:)([\w-]+)"/g;

/** For each open notebook, its widgets by id, whether or not their kernel is alive. */
const modelsOf = new WeakMap();

const isOurs = (state) => state._anywidget_id?.startsWith("evalkit.") || state._dom_classes?.includes("ek-form");

/** The records of these widgets, and of all the widgets that they are made of. */
function withParts(ids, recordOf) {
  const [wanted, records] = [new Set(ids), {}];
  for (const id of wanted) {
    const record = recordOf(id);
    if (!record) continue;
    records[id] = record;
    for (const [, part] of JSON.stringify(record.state).matchAll(REFERENCE)) wanted.add(part);
  }
  return records;
}

// Saving

function asRecord(model) {
  const state = model.serialize(model.get_state(true)); // Without the values that are defaults.
  return {
    model_name: model.name,
    model_module: model.module,
    model_module_version: model.get("_model_module_version"),
    state: JSON.parse(JSON.stringify(state)),
  };
}

function putInOutputs(notebook, models) {
  const inMetadata = notebook.metadata.widgets?.[STATE]?.state ?? {};
  for (const output of notebook.cells.flatMap((cell) => cell.outputs ?? [])) {
    const shown = output.data?.[VIEW]?.model_id;
    // A widget that has not been on the screen yet is only in the file.
    const inFile = (id) => output.metadata?.[SAVED]?.[id] ?? inMetadata[id];
    const recordOf = (id) => (models.has(id) ? asRecord(models.get(id)) : inFile(id));
    if (isOurs(models.get(shown)?.attributes ?? inFile(shown)?.state ?? {})) {
      output.metadata = { ...output.metadata, [SAVED]: withParts([shown], recordOf) };
    }
  }
}

/** Other widgets stay as JupyterLab's setting wrote them, with any of ours that they are made of. */
function takeFromMetadata({ metadata }) {
  const saved = metadata.widgets?.[STATE];
  const ids = Object.keys(saved?.state ?? {});
  const recordOf = (id) => saved.state[id];
  const ours = withParts(ids.filter((id) => isOurs(recordOf(id).state)), recordOf);
  if (!Object.keys(ours).length) return;
  saved.state = withParts(ids.filter((id) => !ours[id]), recordOf);
  if (!Object.keys(saved.state).length) delete metadata.widgets;
}

/** Only the copy that goes to the file is changed. To change an output would draw it again. */
function saveWidgetsOf(context) {
  if (modelsOf.has(context)) return; // A second view of one notebook.
  modelsOf.set(context, new Map());
  const toJSON = context.model.toJSON;
  context.model.toJSON = function () {
    const notebook = toJSON.call(this);
    putInOutputs(notebook, modelsOf.get(context));
    takeFromMetadata(notebook);
    return notebook;
  };
}

function follow(context, id, model) {
  modelsOf.get(context)?.set(id, model);
  model.once("comm:close", () => modelsOf.get(context)?.delete(id));
  // An answer is work too: JupyterLab should save it in time, and ask before it closes.
  if (isOurs(model.attributes)) model.on("change", () => context.isDisposed || (context.model.dirty = true));
}

// Opening

function savedRecords(notebook, id) {
  for (const { outputs } of notebook.cells) {
    for (let i = 0; i < outputs?.length; i++) {
      const records = outputs.get(i).metadata[SAVED];
      if (records?.[id]) return records;
    }
  }
  // JupyterLab opens those in the metadata itself, but on a busy computer it gives up too soon.
  return notebook.getMetadata("widgets")?.[STATE]?.state?.[id] ? {} : undefined;
}

/** JupyterLab asks for a widget only in an output that it trusts, so no stranger's code is run. */
async function restore(manager, id) {
  const records = savedRecords(manager.context.model, id);
  if (!records) return;
  // A kernel that is still alive has the real widget, so it is heard first.
  if (!manager.restoredStatus) await new Promise((resolve) => manager.restored.connect(resolve));
  for (const [model_id, { state, ...kind }] of Object.entries(structuredClone(records))) {
    if (!manager.has_model(model_id)) manager.new_model({ ...kind, model_id }, state);
  }
}

async function activate(app) {
  app.docRegistry.addWidgetExtension("Notebook", { createNew: (panel, context) => saveWidgetsOf(context) });
  const load = await window._JUPYTERLAB["@jupyter-widgets/jupyterlab-manager"].get("./extension");
  const manager = load().WidgetManager.prototype;
  if (!manager.has_model) return; // The manager of ipywidgets 7.
  const { get_model, register_model } = manager;
  manager.register_model = function (id, promise) {
    const { context } = this;
    register_model.call(this, id, promise);
    promise.then((model) => follow(context, id, model));
  };
  manager.get_model = async function (id) {
    if (!this.has_model(id)) await restore(this, id);
    return get_model.call(this, id);
  };
}

// JupyterLab asks each extension for these two methods. With no imports, this one needs no build.
window._JUPYTERLAB ??= {};
window._JUPYTERLAB.evalkit = {
  init() {},
  get: async () => () => ({ id: "evalkit:saved-widgets", autoStart: true, activate }),
};
