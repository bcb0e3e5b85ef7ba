"""A Jupyter server extension that keeps a notebook's widgets when it is saved again.

JupyterLab saves only the widgets whose kernel is alive. Left alone, the first save after a restart
would erase those that it has just restored from the file.
"""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

STATE = "application/vnd.jupyter.widget-state+json"
REFERENCE = re.compile(r'"(?:model_id": "|IPY_MODEL_|anywidget:)([\w-]+)"')


def named_in(value: object) -> set[str]:
    """The ids of the widgets that some outputs, or another widget, refer to."""
    return set(REFERENCE.findall(json.dumps(value)))


def in_use(widgets: dict[str, Any], cells: list[dict]) -> dict[str, Any]:
    """The widgets that the cells show, with their parts and the links between them."""
    used: set[str] = set()
    found = named_in(cells)
    while found := (found & widgets.keys()) - used:
        used |= found
        found = named_in([widgets[key] for key in found])
    links = {key for key in widgets if widgets[key]["model_name"].endswith("LinkModel")}
    used |= {key for key in links if named_in(widgets[key]) <= used}
    return {key: widgets[key] for key in widgets if key in used}


def keep_widgets(notebook: dict, files: list[Path]) -> None:
    """Take from the files the widgets that the notebook lacks, and drop those it does not show."""
    saving = notebook["metadata"]["widgets"][STATE]
    for file in files:
        with suppress(OSError, ValueError, KeyError):  # No such notebook, or no widgets in it.
            saved = json.loads(file.read_bytes())["metadata"]["widgets"][STATE]
            saving["state"] = saved["state"] | saving["state"]
    saving["state"] = in_use(saving["state"], notebook["cells"])


def _load_jupyter_server_extension(server: Any) -> None:
    # If a hook raises, Jupyter logs the error and saves all the same.
    def hook(model: dict, path: str, **_: object) -> None:
        if model.get("type") == "notebook" and "widgets" in model["content"]["metadata"]:
            # After Save As, the widgets are in another open notebook. No two widgets share an id.
            sessions = server.session_manager.cursor.execute("SELECT path FROM session")
            paths = [path, *(session["path"] for session in sessions)]
            keep_widgets(model["content"], [Path(server.root_dir, name) for name in paths])

    # Wait until all extensions have loaded, as jupytext replaces the contents manager.
    server.io_loop.add_callback(lambda: server.contents_manager.register_pre_save_hook(hook))
