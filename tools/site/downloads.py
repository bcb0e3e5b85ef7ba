"""What a learner takes from the site to JupyterLab: a notebook, and the package that it needs."""

import json
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import nbformat
from hatchling.builders.wheel import WheelBuilder

from tools import sources
from tools.site import contents
from tools.site.cache import PACKAGE


def notebook(name: str, language: str) -> dict[str, Any]:
    """Not yet run, so it is small, and holds nothing of the data that the site was built on."""
    return json.loads(nbformat.writes(sources.for_jupyter(contents.SOURCES[name], language)))


@cache
def wheel() -> tuple[str, bytes]:
    """Its name and its bytes. The package is on no index, and a student may have only the site."""
    with tempfile.TemporaryDirectory() as folder:
        [built] = WheelBuilder(str(PACKAGE.parent)).build(directory=folder, versions=["standard"])
        return Path(built).name, Path(built).read_bytes()


def write_wheel(assets: Path) -> None:
    name, content = wheel()
    for older in assets.glob("evalkit-*.whl"):
        older.unlink()
    sources.write(assets / name, content)
