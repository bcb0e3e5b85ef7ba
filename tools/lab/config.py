"""JupyterLab settings for the course: `jupyter lab --config tools/lab/config.py`."""

from pathlib import Path

c = get_config()  # type: ignore[name-defined]  # noqa: F821 (Jupyter supplies it)

c.LabApp.default_url = "/lab/tree/notebooks/00_start_here.ipynb"
# overrides.json, beside this file, answers the question about Jupyter news before it pops up.
c.LabApp.app_settings_dir = str(Path(__file__).resolve().parent)
c.LabApp.extra_labextensions_path = [str(Path(__file__).resolve().parent / "extensions")]
c.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
c.LabApp.extension_manager = "readonly"
c.LabApp.news_url = None
# In a container, root is often the only user.
c.ServerApp.allow_root = True
