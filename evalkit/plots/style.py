"""One look for every figure. Nothing global changes unless you call `use_style`."""

import io
import re
import textwrap
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib import font_manager
from matplotlib import pyplot as plt
from matplotlib.axes import Axes
from matplotlib.backends import BackendFilter, backend_registry
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.text import Text

# The class colours are from Okabe and Ito's colour-blind-safe palette. Models never borrow them.
POSITIVE, NEGATIVE, GREY = "#D55E00", "#0072B2", "#6B6B6B"
MODEL_COLORS = ["#332288", "#009E73", "#AA4499", "#997700", "#222222", "#44AA99"]
LINE_STYLES = ["-", "--", "-.", ":", (0, (6, 1, 1, 1, 1, 1)), (0, (8, 3))]
GUIDE: dict[str, Any] = {"color": GREY, "linestyle": ":", "linewidth": 1.2}  # Such as chance.

_UNNAMED = re.compile(r"|_child\d+|_nolegend_")  # What matplotlib calls an artist with no label.
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ufffe\uffff]")  # No font or SVG holds these.


@cache
def style() -> Any:
    """The course's matplotlib settings."""
    font_manager.fontManager.addfont(Path(__file__).parent / "fonts" / "NotoSansSC-subset.otf")
    # From 3.11, matplotlib has a sign for every script. If we name that font, it does not warn.
    signs = ["Last Resort High-Efficiency"] if mpl.__version_info__ >= (3, 11) else []
    return {
        "font.family": ["DejaVu Sans", "Evalkit Sans SC", *signs],
        "font.size": 11,
        # Names such as "$x_$" stay as typed, and Chinese next to a $ keeps its glyphs.
        "text.parse_math": False,
        "axes.prop_cycle": cycler(color=MODEL_COLORS) + cycler(linestyle=LINE_STYLES),
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titlesize": 12,
        "lines.linewidth": 2,
        "legend.fontsize": 9.5,
        "legend.edgecolor": "none",
        "figure.facecolor": "white",
        "figure.constrained_layout.use": True,
    }


def use_style() -> None:
    """Give your own matplotlib figures the course's look and its Chinese font.

    Returns
    -------
    None

    Examples
    --------
    >>> import evalkit as ek
    >>> import matplotlib.pyplot as plt
    >>> with plt.rc_context():  # Leave this line out to keep the style.
    ...     ek.plots.use_style()
    ...     lines = plt.plot([0, 1], [0, 1])
    """
    mpl.rcParams.update(style())


def panels(columns: int = 1, rows: int = 1, title: str = "", height: float = 3.8) -> Any:
    """Make a new figure in the course's style.

    Parameters
    ----------
    columns, rows : int, default 1
        The shape of the grid of panels.
    title : str, optional
        A title over them all.
    height : float, default 3.8
        The height of one row, in inches.

    Returns
    -------
    Axes, or an array of Axes if there are several

    Examples
    --------
    >>> import evalkit as ek
    >>> left, right = ek.plots.panels(2)
    """
    # Outside the context, which would undo the settings that Jupyter makes for its first figure.
    size = min(5.0 * columns, 11.5), height * rows
    figure = plt.figure(figsize=size, layout="constrained", facecolor="white")
    with mpl.rc_context(style()):
        if title:
            figure.suptitle(title, fontsize=14, wrap=False)
        return figure.subplots(rows, columns)


@contextmanager
def drawing_on(ax: Axes | None) -> Iterator[Axes]:
    """Draw in the course's style, on a new Axes if none is given."""
    ax = ax or panels()
    with mpl.rc_context(style()):
        yield ax
    # An Axes made elsewhere has its labels already, in a font with no Chinese.
    for label in ax.findobj(Text):
        label.set_fontfamily(style()["font.family"])
    for label in (ax.title, ax.xaxis.label, ax.yaxis.label):
        label.set_parse_math(False)
    for label in ax.figure.findobj(Text):
        label.set_text(_CONTROLS.sub(" ", label.get_text()))


def tick_text(name: str) -> str:
    """A reader's name for a class or a group, in lines that fit beside an axis."""
    return textwrap.fill(_CONTROLS.sub(" ", name), 12)


def name_columns(ax: Axes, names: list[str]) -> None:
    ax.set_xticks(range(len(names)), map(tick_text, names), parse_math=False)


def name_rows(ax: Axes, names: list[str]) -> None:
    look: dict[str, Any] = {"rotation": 90, "va": "center", "multialignment": "center"}
    ax.set_yticklabels(map(tick_text, names), parse_math=False, **look)


def legend(ax: Axes, where: Any = "best") -> None:
    """A legend that also lists names starting with an underscore, which matplotlib hides."""
    artists = [*ax.lines, *ax.collections, *ax.patches]
    named = [a for a in artists if not _UNNAMED.fullmatch(str(a.get_label() or ""))]
    if named:
        with mpl.rc_context(style()):
            box = ax.legend(named, [_wrapped(str(a.get_label())) for a in named], loc=where)
        box.set_in_layout(False)  # Or a wide legend would squeeze the plot to nothing.


def _wrapped(name: str) -> str:
    """A long name in lines that fit a panel. Chinese characters are wider than Latin ones."""
    return textwrap.fill(name, 32 if name.isascii() else 20, replace_whitespace=False)


def png(draw: Callable[[np.ndarray], None], columns: int, rows: int, note: str, foot: str) -> bytes:
    """Draw on a grid of Axes that pyplot never sees, between two notes if any. Return a PNG."""
    with mpl.rc_context(style()), warnings.catch_warnings():
        # Before 3.11, matplotlib warns of each character that it draws as a box.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        heights = [0.35 if note else 0, 3.2 * rows]
        figure = drawing = Figure(figsize=(max(3.6 * columns, 6.5), sum(heights)))
        if note:
            band, drawing = figure.subfigures(2, height_ratios=heights, squeeze=False).flat
            band.set_facecolor("#FFF3CD")
            band.text(0.5, 0.5, note, ha="center", va="center")
        draw(drawing.subplots(rows, columns, squeeze=False).ravel())
        if foot:
            drawing.supxlabel(textwrap.fill(foot, 90 if foot.isascii() else 48), fontsize=9.5)
        picture = io.BytesIO()
        figure.savefig(picture, format="png", dpi=80, metadata={"Software": None})
    return picture.getvalue()


def show() -> None:
    """Show the new figure where there is a screen; elsewhere leave it for `plt.savefig`."""
    without_screen = backend_registry.list_builtin(BackendFilter.NON_INTERACTIVE)
    if mpl.get_backend().lower() not in without_screen:
        plt.show()
