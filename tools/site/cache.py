"""Keep the notebooks' outputs, so that a build runs only the code that may give new ones."""

import hashlib
import json
import os
import sys
from functools import cache
from importlib.metadata import distributions
from pathlib import Path

import nbformat
from nbformat import NotebookNode

import evalkit
from tools import notebooks
from tools.site import stacking
from tools.sources import ROOT

FOLDER = ROOT / "build" / "outputs"
PACKAGE = Path(evalkit.__file__).parent


def fill(wanted: dict[tuple[str, str], NotebookNode]) -> None:
    """Give each notebook, keyed by its name and language, its outputs."""
    wanted = {key: notebook for key, notebook in wanted.items() if _code(notebook)}
    paths = {key: path_of(*key, notebook) for key, notebook in wanted.items()}
    if missing := [key for key, path in paths.items() if not path.exists()]:
        with notebooks.workers() as pool:
            list(pool.map(_run, map(wanted.get, missing), map(paths.get, missing)))
    for key, notebook in wanted.items():
        kept = nbformat.from_dict(json.loads(paths[key].read_text(encoding="utf-8")))
        notebook.metadata.widgets = kept.widgets
        for cell, outputs in zip(_code(notebook), kept.outputs, strict=True):
            cell.outputs = outputs


def _run(notebook: NotebookNode, path: Path) -> None:
    print(f"Running {path.parent.name}", flush=True)
    keep(notebooks.execute(notebook, f"--ext={stacking.__name__}"), path)


def keep(notebook: NotebookNode, path: Path) -> None:
    outputs = [cell.outputs for cell in _code(notebook)]
    kept = {"outputs": outputs, "widgets": notebook.metadata.get("widgets")}
    path.parent.mkdir(parents=True, exist_ok=True)
    # Renamed when whole, as another build may be reading, or this one may be stopped.
    draft = path.with_suffix(f".{os.getpid()}")
    draft.write_text(json.dumps(kept), encoding="utf-8")
    draft.replace(path)
    for older in set(path.parent.glob("*.json")) - {path}:
        older.unlink(missing_ok=True)


def _code(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def path_of(name: str, language: str, notebook: NotebookNode) -> Path:
    inputs = [_surroundings(language), *(cell.source for cell in _code(notebook))]
    digest = hashlib.sha256(json.dumps(inputs).encode()).hexdigest()[:16]
    return FOLDER / f"{name}.{language}" / f"{digest}.json"


@cache
def _surroundings(language: str) -> str:
    """A digest of all else that an output depends on: the package, its data and the libraries."""
    libraries = sorted({f"{each.name} {each.version}" for each in distributions()})
    digest = hashlib.sha256(json.dumps([sys.version, libraries]).encode())
    runners = map(Path, (notebooks.__file__, stacking.__file__, __file__))
    for path in [*sorted(PACKAGE.rglob("*")), *runners]:
        in_another_language = path.suffix in (".po", ".mo") and path.stem != language
        if path.is_file() and "__pycache__" not in path.parts and not in_another_language:
            digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()
