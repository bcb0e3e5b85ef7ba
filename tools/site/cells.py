"""An executed notebook's cells as HTML that needs no kernel and no network."""

import re
from html import escape
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from evalkit.widgets.base import standalone
from tools.notebooks import WIDGET_VIEW
from tools.site import contents

COLOURS = HtmlFormatter(style="xcode", nowrap=True)


def code(source: str, language: str = "python") -> str:
    coloured = highlight(source, get_lexer_by_name(language or "text"), COLOURS)
    # What may scroll sideways must be within the keyboard's reach.
    return f'<pre class="code" tabindex="0">{coloured.rstrip()}</pre>'


def _maths(tex: str, options: dict[str, Any]) -> str:
    if options["display_mode"]:
        return _scrolling(convert(tex, display="block"))
    return convert(tex)


_MARKDOWN = MarkdownIt("commonmark", {"highlight": lambda text, name, rest: code(text, name)})
_MARKDOWN.enable("table").use(dollarmath_plugin, renderer=_maths)


def text(markdown: str) -> str:
    html = re.sub(r'<a href="(.*?)".*?>(.*?)</a>', _link, _MARKDOWN.render(markdown), flags=re.S)
    return _tidy_tables(html)


def _link(link: re.Match[str]) -> str:
    """A link to a file of the repository leads to its page. With no page, it is plain text."""
    address = contents.address(link[1])
    return f'<a href="{address}">{link[2]}</a>' if address else link[2]


def outputs(cell: NotebookNode, notebook: NotebookNode) -> str:
    return "\n".join(_output(output, cell, notebook) for output in cell.outputs)


def _output(output: NotebookNode, cell: NotebookNode, notebook: NotebookNode) -> str:
    data = output.get("data", {"text/plain": output.get("text")})
    if WIDGET_VIEW in data:
        models = notebook.metadata.widgets["application/vnd.jupyter.widget-state+json"]["state"]
        state = models[data[WIDGET_VIEW]["model_id"]]["state"]
        if "_esm" in state:  # The others are ipywidgets forms, which only Python can answer.
            return standalone(state)
    if "image/png" in data:
        alt = escape(cell.metadata.get("alt", data["text/plain"]))
        picture = f'<img src="data:image/png;base64,{data["image/png"]}" alt="{alt}">'
        return _scrolling(picture, "figure")
    if "text/html" in data:
        return _tidy_tables(data["text/html"])
    return f'<pre class="output" tabindex="0">{escape(data["text/plain"].rstrip())}</pre>'


def _tidy_tables(html: str) -> str:
    html = html.replace("<th></th>", "<td></td>")
    return re.sub(r"<table.*?</table>", lambda table: _scrolling(table[0]), html, flags=re.DOTALL)


def _scrolling(html: str, kind: str = "") -> str:
    return f'<div class="scroll {kind}" tabindex="0">{html}</div>'
