"""Keep the notebooks' outputs, so that a build runs only the code that may give new ones."""

import hashlib
import json
import os
import sys
from functools import cache
from importlib.metadata import distributions
from itertools import repeat
from pathlib import Path

import nbformat
from nbformat import NotebookNode

import evalkit
from tools import notebooks
from tools.site import stacking
from tools.sources import ROOT

FOLDER = ROOT / "build" / "outputs"
PACKAGE = Path(evalkit.__file__).parent


def fill(wanted: dict[tuple[str, str], NotebookNode], my_data: str = "") -> None:
    """Give each notebook, keyed by its name and language, its outputs.

    Outputs from a user's own data never come from the cache, and never go into it.
    """
    wanted = {key: notebook for key, notebook in wanted.items() if _code(notebook)}
    paths = {key: path_of(*key, notebook) for key, notebook in wanted.items()}
    missing = [key for key, path in paths.items() if my_data or not path.exists()]
    with notebooks.workers() as pool:
        runs = pool.map(_run, map(wanted.get, missing), map(paths.get, missing), repeat(my_data))
        fresh = dict(zip(missing, runs, strict=True))
    for key, notebook in wanted.items():
        text = fresh.get(key) or paths[key].read_text(encoding="utf-8")
        kept = nbformat.from_dict(json.loads(text))
        notebook.metadata.widgets = kept.widgets
        for cell, outputs in zip(_code(notebook), kept.outputs, strict=True):
            cell.outputs = outputs


def _run(notebook: NotebookNode, path: Path, my_data: str) -> str:
    print(f"Running {path.parent.name}", flush=True)
    notebooks.execute(notebook, f"--ext={stacking.__name__}", my_data=my_data)
    if not my_data:
        keep(notebook, path)
    return _outputs(notebook)


def _outputs(notebook: NotebookNode) -> str:
    outputs = [cell.outputs for cell in _code(notebook)]
    return json.dumps({"outputs": outputs, "widgets": notebook.metadata.get("widgets")})


def keep(notebook: NotebookNode, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # Renamed when whole, as another build may be reading, or this one may be stopped.
    draft = path.with_suffix(f".{os.getpid()}")
    draft.write_text(_outputs(notebook), encoding="utf-8")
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
