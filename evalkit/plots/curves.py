"""Views of a sweep: the scores, and the curves that a moving threshold traces."""

import numpy as np
from matplotlib.axes import Axes

from evalkit._support.checks import check_costs
from evalkit._support.language import _
from evalkit.confusion import Confusion
from evalkit.plots.style import GREY, GUIDE, NEGATIVE, POSITIVE, drawing_on, legend
from evalkit.roc import Sweep
from evalkit.views.score_axis import ScoreAxis, countable, histogram, rows_of_cases, score_axis
from evalkit.views.thinning import visible_rows

UNIT = (-0.02, 1.02)


def roc(sw: Sweep, ax: Axes | None = None, label: str = "", at: Confusion | None = None) -> Axes:
    """The ROC curve over the chance line, with the point `at` marked.

    Parameters
    ----------
    sw : Sweep
        The result of `sweep`.
    ax : Axes, optional
        Where to draw. By default, a new figure.
    label : str, optional
        The model's name in the legend.
    at : Confusion, optional
        A threshold to mark, such as `sw.at(0.5)`.

    Returns
    -------
    Axes

    Examples
    --------
    >>> import evalkit as ek
    >>> sw = ek.sweep([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    >>> ax = ek.plots.roc(sw, label="Mine", at=sw.at(0.5))
    """
    with drawing_on(ax) as ax:
        roc_frame(ax)
        rows = visible_rows(sw)
        (line,) = ax.plot(sw.fpr[rows], sw.tpr[rows], label=f"{label}  AUC {sw.auc:.3f}".strip())
        if at:
            mark(ax, at.fpr, at.tpr, line.get_color())
        legend(ax, "lower right")
    return ax


def pr(sw: Sweep, ax: Axes | None = None, label: str = "", at: Confusion | None = None) -> Axes:
    """The precision-recall steps over their baseline, the share of positives.

    Parameters
    ----------
    sw : Sweep
        The result of `sweep`.
    ax : Axes, optional
        Where to draw. By default, a new figure.
    label : str, optional
        The model's name in the legend.
    at : Confusion, optional
        A threshold to mark, such as `sw.at(0.5)`.

    Returns
    -------
    Axes

    Examples
    --------
    >>> import evalkit as ek
    >>> sw = ek.sweep([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    >>> ax = ek.plots.pr(sw, label="Mine", at=sw.best("f1"))
    """
    with drawing_on(ax) as ax:
        first, rows = not ax.lines, visible_rows(sw)
        precision = sw.precision[rows]
        precision[0] = precision[1]  # Each step's height is the precision at its right end.
        name = f"{label}  AP {sw.average_precision:.3f}".strip()
        (line,) = ax.plot(sw.tpr[rows], precision, drawstyle="steps-pre", label=name)
        ax.axhline(sw.prevalence, label=_("Chance") if first else "", **GUIDE)
        if at:
            mark(ax, at.recall, at.precision, line.get_color())
        pr_frame(ax)
        legend(ax)
    return ax


def scores(sw: Sweep, ax: Axes | None = None, at: Confusion | None = None) -> Axes:
    """Where each class's scores lie: negatives above the line, positives below.

    Parameters
    ----------
    sw : Sweep
        The result of `sweep`.
    ax : Axes, optional
        Where to draw. By default, a new figure.
    at : Confusion, optional
        A threshold to mark, such as `sw.at(0.5)`.

    Returns
    -------
    Axes

    Examples
    --------
    >>> import evalkit as ek
    >>> sw = ek.sweep([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    >>> ax = ek.plots.scores(sw, at=sw.at(0.5))
    """
    with drawing_on(ax) as ax:
        axis = score_axis(sw)
        if countable(sw):
            _dots(sw, ax, axis, sw.at(at.threshold).flagged if at else np.inf)
        else:
            centres, width, negatives, positives = histogram(sw, axis)
            ax.bar(centres, negatives / negatives.max(), width, color=NEGATIVE, alpha=0.8)
            ax.bar(centres, -positives / positives.max(), width, color=POSITIVE, alpha=0.8)
        ax.set_ylim(-1.05, 1.05)
        ax.axhline(0, color=GREY, linewidth=0.8)
        ax.set_yticks([0.5, -0.5], [_("Negative"), _("Positive")], rotation=90, va="center")
        ax.tick_params(axis="y", length=0)
        if at:
            ax.axvline(float(axis.place(at.threshold)), color="black")
        _score_frame(ax, axis)
    return ax


def by_threshold(
    sw: Sweep,
    ax: Axes | None = None,
    curves: dict[str, np.ndarray] | None = None,
    at: Confusion | None = None,
) -> Axes:
    """Columns of the sweep, such as `{"F1": sw.f1}`, against the threshold.

    Parameters
    ----------
    sw : Sweep
        The result of `sweep`.
    ax : Axes, optional
        Where to draw. By default, a new figure.
    curves : dict, optional
        A name and an array for each line. By default, precision and recall.
    at : Confusion, optional
        A threshold to mark, such as `sw.at(0.5)`.

    Returns
    -------
    Axes

    Examples
    --------
    >>> import evalkit as ek
    >>> sw = ek.sweep([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    >>> ax = ek.plots.by_threshold(sw, curves={"F1": sw.f1})
    """
    if curves is None:
        curves = {_("Precision"): sw.precision, _("Recall"): sw.tpr}
    with drawing_on(ax) as ax:
        axis, rows = score_axis(sw), visible_rows(sw)
        places = axis.place(sw.thresholds[rows])
        for name, values in curves.items():
            (line,) = ax.plot(places, values[rows], drawstyle="steps-post", label=name)
            if at:
                # `at` may have counted other cases, so only its threshold is used.
                row = np.searchsorted(sw.tp + sw.fp, sw.at(at.threshold).flagged)
                mark(ax, float(axis.place(at.threshold)), values[row], line.get_color())
        _score_frame(ax, axis)
        ax.set_xlabel(_("Threshold"))
        legend(ax)
    return ax


def cost(
    sw: Sweep,
    ax: Axes | None = None,
    cost_fn: float = 1,
    cost_fp: float = 1,
    at: Confusion | None = None,
) -> Axes:
    """Total cost by threshold, under the cost of the better rule that needs no model.

    Parameters
    ----------
    sw : Sweep
        The result of `sweep`.
    ax : Axes, optional
        Where to draw. By default, a new figure.
    cost_fn, cost_fp : float, default 1
        The cost of one miss, and of one false alarm.
    at : Confusion, optional
        A threshold to mark. By default, the cheapest.

    Returns
    -------
    Axes

    Examples
    --------
    >>> import evalkit as ek
    >>> sw = ek.sweep([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    >>> ax = ek.plots.cost(sw, cost_fn=5, cost_fp=1)
    """
    larger = max(check_costs(cost_fn=cost_fn, cost_fp=cost_fp))
    with drawing_on(ax) as ax:
        # Huge costs are drawn in a larger unit, or their sums would overflow.
        unit = larger if larger > 1e12 else 1
        miss, alarm = float(cost_fn / unit), float(cost_fp / unit)
        no_model = min(sw.positives * miss, sw.negatives * alarm)
        ax.axhline(no_model, label=_("No model"), **GUIDE)
        total = sw.fn * miss + sw.fp * alarm
        by_threshold(sw, ax, {_("Total cost"): total}, at or sw.cheapest(miss, alarm))
        label = _("Total cost") + (f" / {unit:g}" if unit > 1 else "")
        ax.set(ylim=(0, 1.6 * no_model or None), ylabel=label)
        ax.yaxis.set_major_formatter("{x:,.10g}")
    return ax


def mark(ax: Axes, x: float, y: float, color: object) -> None:
    ax.scatter([x], [y], s=80, facecolor=color, edgecolor="white", linewidth=1.5, zorder=5)


def _dots(sw: Sweep, ax: Axes, axis: ScoreAxis, flagged: float) -> None:
    """Stack equal scores. As in the explorer, a case that is not flagged is hollow."""
    for side, total, color, shape in [(1, sw.fp, NEGATIVE, "s"), (-1, sw.tp, POSITIVE, "o")]:
        rows = rows_of_cases(total)
        heights = 0.3 + 0.2 * (np.arange(len(rows)) - total[rows - 1])
        fill = np.where((sw.tp + sw.fp)[rows] <= flagged, color, "white")
        x = axis.place(sw.thresholds[rows])
        ax.scatter(x, side * heights, 42, fill, marker=shape, edgecolors=color, lw=1.5, ls="-")


def roc_frame(ax: Axes) -> Axes:
    if not ax.lines:
        ax.plot([0, 1], [0, 1], label=_("Chance"), **GUIDE)
    ax.set_box_aspect(1)  # Distances and slopes are true only on a square.
    ax.set(xlim=UNIT, ylim=UNIT, xlabel=_("False positive rate"), ylabel=_("True positive rate"))
    return ax


def pr_frame(ax: Axes) -> None:
    ax.set_box_aspect(1)
    ax.set(xlim=UNIT, ylim=UNIT, xlabel=_("Recall"), ylabel=_("Precision"))


def _score_frame(ax: Axes, axis: ScoreAxis) -> None:
    ticks = axis.labelled_ticks()
    if sum(len(label) for place, label in ticks) > 20:
        ticks = ticks[len(ticks) // 2 % 2 :: 2]
    if sum(len(label) for place, label in ticks) > 36:
        ticks = [ticks[0], ticks[-1]]
    ax.set_xticks([place for place, label in ticks], [label for place, label in ticks])
    ax.set(xlim=(0, 1), xlabel=axis.label)
