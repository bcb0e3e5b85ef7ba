"""The course's sources for the tests: their words, and their outputs."""

import ast
from functools import cache

import matplotlib.pyplot as plt
import nbformat

from tools import notebooks, sources
from tools.site import cache as outputs


def source(chapter):
    """The file of a chapter, given as "04"."""
    [path] = [path for path in sources.CHAPTERS if path.name.startswith(chapter)]
    return path


def says(chapter, *phrases):
    """The chapter must hold these words, so a test that follows them fails when they change."""
    text = source(chapter).read_text(encoding="utf-8")
    assert [phrase for phrase in phrases if phrase not in text] == []


def saved(path, language="en"):
    """A source's notebook, as it is committed."""
    return nbformat.read(notebooks.built_path(path, language), as_version=4)


def printed(cell):
    shown = cell.get("outputs", [])
    return "\n".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in shown)


def run(code, **names):
    """Run code with these names defined. Returns the value of each bare expression."""
    shown = []
    plt.switch_backend("agg")
    with plt.rc_context():
        for step in ast.parse(code).body:
            shown.append((eval if isinstance(step, ast.Expr) else exec)(ast.unparse(step), names))
    plt.close("all")
    return [value for value in shown if value is not None]


@cache
def executed(path, language="en"):
    """A source with fresh outputs. It runs only if the cache of `make site` is out of date."""
    notebook = sources.read(path, language)
    outputs.fill({(sources.name(path), language): notebook})
    return notebook
