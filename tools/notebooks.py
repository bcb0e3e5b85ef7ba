"""Build the executed notebooks: `python -m tools.notebooks [PART OF A PATH ...]`."""

import hashlib
import json
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from evalkit._support.language import languages
from tools import sources

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def built_path(source: Path, language: str) -> Path:
    folder = source.parent.parent / ("" if language == "en" else language)
    return folder / f"{source.stem}.ipynb"


def execute(notebook: NotebookNode, *kernel_arguments: str, my_data: str = "") -> NotebookNode:
    """Run a notebook in place. The widgets' state ends up in `notebook.metadata.widgets`.

    `ek.my_data()` reads the file `my_data` or none, and never this user's own settings.
    """
    client = NotebookClient(notebook, timeout=600, record_timing=False, coalesce_streams=True)
    client.extra_arguments = list(kernel_arguments)
    client.execute(env=os.environ | {"EVALKIT_MY_DATA": my_data})
    return notebook


def workers() -> ProcessPoolExecutor:
    """Two processes, started as macOS and Windows start them, so that Linux shows the same faults.

    A worker imports the function that it is given, which it cannot do from a `__main__.py`.
    """
    return ProcessPoolExecutor(2, mp_context=get_context("spawn"))


def fingerprint(notebook: NotebookNode) -> str:
    """A digest of what is typed in the cells. Running the notebook leaves it unchanged."""
    typed = [(cell.cell_type, cell.source) for cell in notebook.cells if cell.source]
    return hashlib.sha256(json.dumps(typed).encode()).hexdigest()[:16]


def is_edited(path: Path) -> bool:
    """Whether someone has typed in this notebook since it was built."""
    if not path.exists():
        return False
    notebook = nbformat.read(path, as_version=4)
    return notebook.metadata.get("evalkit", {}).get("built_from") != fingerprint(notebook)


def build(source: Path, language: str) -> bool:
    """Build one notebook, unless that would overwrite somebody's edits."""
    path = built_path(source, language)
    notebook = None if is_edited(path) else execute(sources.for_jupyter(source, language))
    # Looked at again, as the learner may have saved while the notebook ran.
    if notebook is None or is_edited(path):
        print(f"Kept {path}: it has edits. Rename it to have a fresh one built.")
        return False
    # A saved view would open as "model not found". Without it, the widget's picture shows.
    notebook.metadata = NotebookNode(
        kernelspec=notebook.metadata.kernelspec,
        language_info=NotebookNode(name="python", pygments_lexer="ipython3"),
        evalkit=NotebookNode(built_from=fingerprint(notebook)),
    )
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
            if "image/png" in output.get("data", {}):
                alt = cell.metadata.get("alt", output.data["text/plain"])
                output.metadata.setdefault("image/png", {})["alt"] = alt
    path.parent.mkdir(exist_ok=True)
    nbformat.write(notebook, path)
    print(f"Built {path}")
    sources.say_if_stale(source, language)
    return True


def main(wanted: list[str]) -> int:
    for path in (built_path(s, language) for s in sources.DROPPED for language in languages()):
        print(f"Left out {path}: the map has no row for it.")
        if not is_edited(path):
            path.unlink(missing_ok=True)
    jobs = [
        (source, language)
        for language in languages()
        for source in sources.CHAPTERS
        if not wanted or any(part in built_path(source, language).as_posix() for part in wanted)
    ]
    with workers() as pool:
        built = [pool.submit(build, *job) for job in jobs]
    return 0 if all(job.result() for job in built) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
