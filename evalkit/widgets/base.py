"""What all widgets share: their JavaScript, a picture for when it cannot run, and HTML export."""

import base64
import json
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import anywidget
import numpy as np
import traitlets

from evalkit._support.language import _
from evalkit.plots.style import png

STATIC = Path(__file__).parent / "static"
CSS = (STATIC / "widgets.css").read_text(encoding="utf-8")

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(.+?)";\n', re.MULTILINE)
_MARKED = re.compile(r'\bN?_\(\s*("(?:[^"\\]|\\.)*")')


@cache
def module(entry: str) -> str:
    """A module with those that it imports pasted before it: anywidget loads a single file."""
    sources: dict[str, str] = {}

    def include(name: str) -> None:
        source = (STATIC / name).read_text(encoding="utf-8")
        for imported in _IMPORT.findall(source):
            include(imported)
        sources.setdefault(name, _IMPORT.sub("", source))

    include(entry)
    return "\n".join(sources.values())


def browser_messages() -> dict[str, str]:
    """The translations of what `_("...")` marks in the widgets' JavaScript."""
    source = "".join(path.read_text(encoding="utf-8") for path in sorted(STATIC.glob("*.js")))
    marked = map(json.loads, _MARKED.findall(source))
    return {english: _(english) for english in marked if _(english) != english}


class Widget(anywidget.AnyWidget):
    """Draws itself in the browser from `_data`. Its `repr` states the numbers that it opens on."""

    _css = CSS
    _ipython_display_ = None  # ipywidgets 7 would use this in place of _repr_mimebundle_.
    _grid = 2, 1  # The columns and rows of its picture.
    _data = traitlets.Dict().tag(sync=True)
    _messages = traitlets.Dict().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        super().__init__(_messages=browser_messages(), **traits)

    def to_html(self) -> str:
        """A piece of HTML in which the widget works with no Python and no network.

        Returns
        -------
        str

        Examples
        --------
        >>> import evalkit as ek
        >>> html = ek.explore([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]).to_html()
        """
        return f"<style>{CSS}</style>\n{standalone(self.get_state())}"

    def _draw(self, axes: np.ndarray) -> None:
        raise NotImplementedError

    def _picture(self, note: str = "") -> bytes:
        return png(self._draw, *self._grid, note, self._data.get("remark", ""))

    def _remarked(self, summary: str) -> str:
        """The text of a `repr`, and what the widget says under itself about the reader's data."""
        return f"{summary}\n{self._data['remark']}".rstrip()

    def _still(self) -> dict[str, str]:
        """What a reader sees where widgets cannot run, as on GitHub."""
        note = _("This is a still picture. To use the widget, choose Run ▸ Run All Cells.")
        return {"image/png": base64.b64encode(self._picture(note)).decode()}

    def _repr_mimebundle_(self, **options: Any) -> Any:
        bundle, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return {**bundle, **self._still(), "text/plain": repr(self)}, metadata


def standalone(state: Mapping[str, Any]) -> str:
    """A widget's state and code as HTML, behind a stand-in for the kernel's model."""
    left_out = ("_esm", "_css", "layout")
    traits = {name: value for name, value in state.items() if name not in left_out}
    # With every < escaped, no text in the data can end the script.
    data = json.dumps(traits, allow_nan=False, separators=(",", ":")).replace("<", "\\u003c")
    # A module cannot find its own script tag, so each takes the first place still waiting.
    return f"""<div data-ek-waiting></div>
<script type="module">{state["_esm"]}
const traits = {data};
const el = document.querySelector("[data-ek-waiting]");
el.removeAttribute("data-ek-waiting");
const model = {{ get: (name) => traits[name], set: (name, value) => (traits[name] = value),
  save_changes() {{}}, on() {{}}, off() {{}} }};
render({{ model, el }});
</script>"""
