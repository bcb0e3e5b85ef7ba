"""Views of a sweep: the scores, and the curves that a moving threshold traces."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import StrMethodFormatter

from evalkit.language import _
from evalkit.plots.score_axis import ScoreAxis, countable, histogram, score_axis
from evalkit.plots.style import GREY, NEGATIVE, POSITIVE, drawing, legend
from evalkit.plots.thinning import visible_rows
from evalkit.stats.confusion import Confusion
from evalkit.stats.sweep import Sweep

UNIT = (-0.02, 1.02)


@drawing
def roc(sw: Sweep, ax: Axes, label: str = "", at: Confusion | None = None) -> None:
    """The ROC curve over the chance line, with the point `at` marked."""
    if not ax.lines:
        ax.plot([0, 1], [0, 1], color=GREY, linestyle=":", linewidth=1.2, label=_("Chance"))
    rows = visible_rows(sw)
    (line,) = ax.plot(sw.fpr[rows], sw.tpr[rows], label=f"{label}  AUC {sw.auc:.3f}".strip())
    if at:
        mark(ax, at.fpr, at.tpr, line.get_color())
    roc_frame(ax)
    legend(ax, "lower right")


@drawing
def pr(sw: Sweep, ax: Axes, label: str = "", at: Confusion | None = None) -> None:
    """The precision-recall steps over their baseline, the share of positives."""
    first, rows = not ax.lines, visible_rows(sw)
    precision = sw.precision[rows]
    precision[0] = precision[1]  # Each step's height is the precision at its right end.
    name = f"{label}  AP {sw.average_precision:.3f}".strip()
    (line,) = ax.plot(sw.tpr[rows], precision, drawstyle="steps-pre", label=name)
    ax.axhline(sw.prevalence, color=GREY, ls=":", lw=1.2, label=_("Chance") if first else "")
    if at:
        mark(ax, at.recall, at.precision, line.get_color())
    pr_frame(ax)
    legend(ax)


@drawing
def scores(sw: Sweep, ax: Axes, at: Confusion | None = None) -> None:
    """Where each class's scores lie: negatives above the line, positives below."""
    axis = score_axis(sw)
    if countable(sw):
        places = axis.place(sw.thresholds[1:])
        for side, total, color, shape in ((1, sw.fp, NEGATIVE, "s"), (-1, sw.tp, POSITIVE, "o")):
            heights = [0.3 + 0.2 * copy for copies in np.diff(total) for copy in range(copies)]
            x = np.repeat(places, np.diff(total))
            ax.plot(x, side * np.array(heights), shape, linestyle="", color=color, markersize=7)
            if at:  # As in the explorer, a case that is not flagged is hollow.
                passed = np.repeat(sw.thresholds[1:] < at.threshold, np.diff(total))
                y = side * np.array(heights)[passed]
                ax.scatter(x[passed], y, s=22, c="white", marker=shape, linewidths=0, zorder=3)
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


@drawing
def by_threshold(
    sw: Sweep, ax: Axes, curves: dict[str, np.ndarray], at: Confusion | None = None
) -> None:
    """Columns of the sweep, such as `{"F1": sw.f1}`, against the threshold."""
    axis, rows = score_axis(sw), visible_rows(sw)
    places = axis.place(sw.thresholds[rows])
    for name, values in curves.items():
        (line,) = ax.plot(places, values[rows], drawstyle="steps-post", label=name)
        if at:
            row = np.count_nonzero(sw.thresholds >= at.threshold) - 1
            mark(ax, float(axis.place(at.threshold)), values[row], line.get_color())
    _score_frame(ax, axis)
    ax.set_xlabel(_("Threshold"))
    legend(ax)


@drawing
def cost(sw: Sweep, ax: Axes, cost_fn: float, cost_fp: float, at: Confusion | None = None) -> None:
    """Total cost by threshold, under the cost of the better rule that needs no model."""
    no_model = min(sw.positives * cost_fn, sw.negatives * cost_fp)
    ax.axhline(no_model, color=GREY, linestyle=":", linewidth=1.2, label=_("No model"))
    total = sw.fn * float(cost_fn) + sw.fp * float(cost_fp)
    by_threshold(sw, ax, {_("Total cost"): total}, at or sw.cheapest(cost_fn, cost_fp))
    ax.set(ylim=(0, 1.6 * no_model or None), ylabel=_("Total cost"))
    ax.yaxis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))


def mark(ax: Axes, x: float, y: float, color: object) -> None:
    ax.scatter([x], [y], s=80, facecolor=color, edgecolor="white", linewidth=1.5, zorder=5)


def roc_frame(ax: Axes) -> None:
    ax.set(xlim=UNIT, ylim=UNIT, xlabel=_("False positive rate"), ylabel=_("True positive rate"))


def pr_frame(ax: Axes) -> None:
    ax.set(xlim=UNIT, ylim=UNIT, xlabel=_("Recall"), ylabel=_("Precision"))


def _score_frame(ax: Axes, axis: ScoreAxis) -> None:
    ticks = axis.labelled_ticks()
    if sum(len(label) for place, label in ticks) > 24:
        ticks = ticks[len(ticks) // 2 % 2 :: 2]
    if sum(len(label) for place, label in ticks) > 36:
        ticks = [ticks[0], ticks[-1]]
    ax.set_xticks([place for place, label in ticks], [label for place, label in ticks])
    ax.set(xlim=(0, 1), xlabel=axis.label)
