"""The site's IPython extension: it draws each figure again for a phone, in one column."""

import base64
import io
from typing import Any

from IPython.core.formatters import BaseFormatter

from evalkit.widgets.base import Widget

STACKED = "application/vnd.evalkit.stacked-png"
WIDTH, PANEL_HEIGHT = 4.4, 3.5  # inches


def stacked(figure: Any) -> bytes | None:
    """The narrow picture, if the figure has panels side by side. The figure is left as it was."""
    plots = [ax for ax in figure.axes if ax.get_label() != "<colorbar>"]
    places = {ax: ax.get_subplotspec() for ax in plots if ax.get_subplotspec()}
    panels = list(dict.fromkeys(places.values()))  # Twin axes share a place.
    if len(panels) < 2 or all(place.get_gridspec().ncols == 1 for place in panels):
        return None
    size, picture = figure.get_size_inches(), io.BytesIO()
    column = figure.add_gridspec(len(panels), 1)
    for ax, place in places.items():
        ax.set_subplotspec(column[panels.index(place)])
    figure.set_size_inches(WIDTH, PANEL_HEIGHT * len(panels))
    figure.savefig(picture, format="png", dpi=150, bbox_inches="tight")
    for ax, place in places.items():
        ax.set_subplotspec(place)
    figure.set_size_inches(size)
    return picture.getvalue()


class StackedFormatter(BaseFormatter):
    def __call__(self, shown: Any) -> str | None:
        picture = stacked(shown) if type(shown).__module__ == "matplotlib.figure" else None
        return base64.b64encode(picture).decode() if picture else None


def load_ipython_extension(shell: Any) -> None:
    shell.display_formatter.formatters[STACKED] = StackedFormatter()
    # On the site every widget is alive, so its still picture, which is slow to draw, is not needed.
    Widget._still = lambda self: {}  # type: ignore[method-assign]
