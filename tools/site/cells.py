"""An executed notebook's cells as HTML that needs no kernel and no network."""

import re
from html import escape
from typing import Any

from jinja2.utils import htmlsafe_json_dumps
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from evalkit.widgets.base import standalone
from tools.notebooks import WIDGET_VIEW
from tools.site.stacking import STACKED

COLOURS = HtmlFormatter(style="xcode", nowrap=True)


def code(source: str, language: str = "python", kind: str = "") -> str:
    """Each line knows its indentation, so that a long one wraps to the right of where it began."""
    coloured = highlight(source, get_lexer_by_name(language or "text"), COLOURS)
    indents = [len(line) - len(line.lstrip()) for line in source.strip("\n").split("\n")]
    lines = "".join(
        f'<span class="line" style="--indent:{indent}">{line}\n</span>'
        for indent, line in zip(indents, coloured.split("\n"), strict=False)
    )
    return f'<pre class="code {kind}">{lines}</pre>'


def _maths(tex: str, options: dict[str, Any]) -> str:
    if options["display_mode"]:
        return _scrolling(convert(tex, display="block"))
    return convert(tex)


MARKDOWN = MarkdownIt("commonmark", {"highlight": lambda text, name, rest: code(text, name)})
MARKDOWN.enable("table").use(dollarmath_plugin, renderer=_maths)


def text(markdown: str) -> str:
    return _tidy_tables(MARKDOWN.render(markdown))


def outputs(cell: NotebookNode, notebook: NotebookNode, for_phones: bool = False) -> str:
    shown = []
    for output in cell.outputs:
        data = output.get("data", {"text/plain": output.get("text")})
        if WIDGET_VIEW in data:
            shown.append(_widget(data[WIDGET_VIEW]["model_id"], _models(notebook)))
        elif "image/png" in data:
            alt = cell.metadata.get("alt", data["text/plain"])
            shown.append(_figure(data["image/png"], alt, data.get(STACKED) if for_phones else None))
        elif "text/html" in data:
            shown.append(_tidy_tables(data["text/html"]))
        else:
            printed = escape(data["text/plain"].rstrip())
            shown.append(f'<pre class="output" tabindex="0">{printed}</pre>')
    return "\n".join(shown)


def unsay(cell: NotebookNode, line: str) -> None:
    """Take a line out of what a cell has printed."""
    for output in cell.outputs:
        if "text" in output:
            output.text = output.text.replace(f"{line}\n", "")
    cell.outputs = [output for output in cell.outputs if output.get("text") != ""]


def widget_state(cell: NotebookNode, notebook: NotebookNode) -> dict[str, Any]:
    """Of the widget that a cell ends with, if it does."""
    view = cell.outputs[-1].get("data", {}).get(WIDGET_VIEW) if cell.outputs else None
    return _models(notebook)[view["model_id"]]["state"] if view else {}


def kept_widget(state: dict[str, Any], show: str, *more: object) -> str:
    """A widget whose answers the browser keeps. `show` is a function in kept_widgets.js."""
    traits = {name: state[name] for name in state.keys() - {"_esm", "_css", "layout"}}
    arguments = htmlsafe_json_dumps([traits, *more], sort_keys=True)
    script = f"{state['_esm']}\n{show}(render, ...{arguments});"
    return f'<div data-ek-waiting></div><script type="module">{script}</script>'


def _models(notebook: NotebookNode) -> dict[str, Any]:
    return notebook.metadata.widgets["application/vnd.jupyter.widget-state+json"]["state"]


def _widget(name: str, models: dict[str, Any]) -> str:
    """One of our widgets, alive. Of a form, the results: only Python can answer its controls."""
    model = models[name.removeprefix("IPY_MODEL_")]
    state = model["state"]
    if "_esm" in state:
        return standalone(state)
    if {"ek-controls", "ek-asleep"} & set(state.get("_dom_classes", [])):
        return ""
    if model["model_name"] == "HTMLModel":
        return _tidy_tables(state["value"])
    return "".join(_widget(child, models) for child in state.get("children", []))


def _figure(png: str, alt: str, stacked: str | None) -> str:
    picture = f'<img src="data:image/png;base64,{png}" alt="{escape(alt)}">'
    if stacked:
        narrow = f'media="screen and (max-width: 600px)" srcset="data:image/png;base64,{stacked}"'
        picture = f"<picture><source {narrow}>{picture}</picture>"
    return _scrolling(picture, "figure")


def _tidy_tables(html: str) -> str:
    html = html.replace("<th></th>", "<td></td>")
    return re.sub(r"<table.*?</table>", lambda table: _scrolling(table[0]), html, flags=re.DOTALL)


def _scrolling(html: str, kind: str = "") -> str:
    # What may scroll sideways must be within the keyboard's reach.
    return f'<div class="scroll {kind}" tabindex="0">{html}</div>'
