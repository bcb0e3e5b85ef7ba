// A JupyterLab extension that makes the widget manager look once more before it gives up.
//
// jupyterlab_widgets 3.0.17 waits two seconds for a widget: it looks, sleeps, and looks again, but
// does not look after its last sleep. A widget that is restored in that sleep stays "not found".
// The sleep is 0.1 s, and much longer on a busy computer. Version 3.0.16 has no such wait.

async function lookAgain() {
  const load = await window._JUPYTERLAB["@jupyter-widgets/jupyterlab-manager"].get("./extension");
  const manager = load().WidgetManager.prototype;
  const getModel = manager.get_model;
  manager.get_model = async function (id) {
    try {
      return await getModel.call(this, id);
    } catch (error) {
      if (this.has_model?.(id)) return getModel.call(this, id);
      throw error;
    }
  };
}

// JupyterLab asks each extension for these two methods. With no imports, this one needs no build.
window._JUPYTERLAB ??= {};
window._JUPYTERLAB.evalkit = {
  init() {},
  get: async () => () => ({ id: "evalkit:look-again", autoStart: true, activate: lookAgain }),
};
