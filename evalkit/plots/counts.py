"""Views of one confusion matrix."""

from collections.abc import Collection

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array

from evalkit._support import text
from evalkit._support.language import _
from evalkit.confusion import Confusion
from evalkit.plots.style import MODEL_COLORS, NEGATIVE, POSITIVE, drawing_on


def matrix(confusion: Confusion, ax: Axes | None = None) -> Axes:
    """The four counts as a heat map, laid out as scikit-learn does.

    Parameters
    ----------
    confusion : Confusion
        The counts, such as `sw.at(0.5)`.
    ax : Axes, optional
        Where to draw. By default, a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> import evalkit as ek
    >>> ax = ek.plots.matrix(ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901))
    """
    with drawing_on(ax) as ax:
        counts = np.array([[confusion.tn, confusion.fp], [confusion.fn, confusion.tp]])
        heat = 0.08 + 0.5 * counts / counts.max()
        colors = to_rgba_array([NEGATIVE, NEGATIVE, POSITIVE, POSITIVE], heat.ravel())
        ax.imshow(colors.reshape(2, 2, 4), aspect="auto")
        for (row, column), name in np.ndenumerate([["TN", "FP"], ["FN", "TP"]]):
            label = f"{name}\n{text.amount(counts.item(row, column))}"
            ax.text(column, row, label, ha="center", va="center", fontsize=15)
        ax.set_xticks([0, 1], [_("Not flagged"), _("Flagged")])
        ax.set_yticks([0, 1], [_("Negative"), _("Positive")], rotation=90, va="center")
        ax.set(xlabel=_("Prediction"), ylabel=_("Truth"))
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
    return ax


def metrics(confusion: Confusion, ax: Axes | None = None) -> Axes:
    """Accuracy, precision, recall, specificity and F1 as bars.

    Parameters
    ----------
    confusion : Confusion
        The counts, such as `sw.at(0.5)`.
    ax : Axes, optional
        Where to draw. By default, a new figure.

    Returns
    -------
    Axes

    Examples
    --------
    >>> import evalkit as ek
    >>> ax = ek.plots.metrics(ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901))
    """
    return metric_bars(confusion, text.METRIC_NAMES, ax)


def metric_bars(confusion: Confusion, keys: Collection[str], ax: Axes | None) -> Axes:
    with drawing_on(ax) as ax:
        values = [getattr(confusion, key) for key in keys]
        names = [_(text.ALL_METRICS[key]) for key in keys]
        bars = ax.barh(names, np.nan_to_num(values), height=0.6, color=MODEL_COLORS[0])
        ax.bar_label(bars, [text.rate(value) for value in values], padding=4)
        label = "" if {"fpr", "fnr"} & set(keys) else _("Value (1 is best)")
        ax.set(xlim=(0, 1.25), xticks=[0, 0.5, 1], xlabel=label)
        ax.invert_yaxis()
    return ax
