"""How far to trust a model: bands around its curves, and checks of its probabilities."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from evalkit._support.language import _
from evalkit.plots.curves import pr_frame, roc_frame
from evalkit.plots.style import GREY, GUIDE, drawing_on, legend
from evalkit.stats.bootstrap import Band
from evalkit.stats.calibration import Calibration, NetBenefit


def band(result: Band, ax: Axes | None = None, label: str = "") -> Axes:
    """A ROC or PR curve inside its pointwise interval.

    Parameters
    ----------
    result : Band
        From `roc_band` or `pr_band`.
    ax : Axes, optional
        Where to draw. By default, a new figure.
    label : str, optional
        The model's name in the legend.

    Returns
    -------
    Axes

    Examples
    --------
    >>> import evalkit as ek
    >>> loans = ek.datasets.credit()
    >>> ax = ek.plots.band(ek.roc_band(loans.bad, loans.logistic, random_state=0))
    """
    with drawing_on(ax) as ax:
        (roc_frame if result.curve == "roc" else pr_frame)(ax)
        name = label if result.auc is None else f"{label}  AUC {result.auc:.3f}".strip()
        (line,) = ax.plot(result.x, result.estimate, label=name)
        ax.fill_between(result.x, result.low, result.high, color=line.get_color(), alpha=0.2, lw=0)
        legend(ax)
    return ax


def reliability(
    result: Calibration, ax: Axes | None = None, label: str = "", counts: bool = True
) -> Axes:
    """What happened against what was predicted, with each bin's interval and size.

    Parameters
    ----------
    result : Calibration
        From `calibration`.
    ax : Axes, optional
        Where to draw. By default, a new figure.
    label : str, optional
        The model's name in the legend.
    counts : bool, default True
        Whether to write the number of cases above the bins.

    Returns
    -------
    Axes

    Examples
    --------
    >>> import evalkit as ek
    >>> loans = ek.datasets.credit()
    >>> ax = ek.plots.reliability(ek.calibration(loans.bad, loans.logistic))
    """
    with drawing_on(ax) as ax:
        if not ax.lines:
            ax.plot([0, 1], [0, 1], label=_("Calibrated"), **GUIDE)
        name = f"{label}  Brier {result.brier:{'.3f' if result.brier > 0.01 else '.2g'}}".strip()
        (line,) = ax.plot(result.predicted, result.observed, marker="o", markersize=5, label=name)
        ax.vlines(result.predicted, result.low, result.high, color=line.get_color(), linewidth=1)
        _fit_to_the_bins(ax)
        if counts:
            _write_counts(result, ax)
        ax.set(xlabel=_("Predicted probability"), ylabel=_("Share that were positive"))
        legend(ax)
    return ax


def _write_counts(result: Calibration, ax: Axes) -> None:
    """Each bin's size, clear of the bars under it. A label that would touch another is left out."""
    places = (ax.transScale + ax.transLimits).transform(np.c_[result.predicted, result.high])[:, 0]
    labelled = -1.0
    for x, place, count in zip(result.predicted, places, result.counts, strict=True):
        width = 0.025 * len(f"{count:,}")
        if place - labelled > width:
            y = result.high[np.abs(places - place) < width / 2].max()
            ax.text(x, y, f"{count:,}", ha="center", va="bottom", fontsize=8.5)
            labelled = place


def _fit_to_the_bins(ax: Axes) -> None:
    """With rare positives, every bin lies near the origin: zoom in, or use logarithmic axes."""
    drawn = [part.get_segments() for part in ax.collections if isinstance(part, LineCollection)]
    tops = np.array([bar[1] for bars in drawn for bar in bars])  # Of every model drawn so far.
    largest, typical = tops.max(), np.median(tops.max(axis=1))
    if typical < min(0.05, largest / 8):
        # The scale is linear up to a power of ten, so that a share of 0 has a place.
        linear_to = 10 ** np.floor(np.log10(tops[:, 1].min()))
        ax.set_xscale("symlog", linthresh=linear_to, linscale=0.7)
        ax.set_yscale("symlog", linthresh=linear_to, linscale=0.7)
        ax.set(xlim=(-0.5 * linear_to, 2 * largest), ylim=(-0.2 * linear_to, 2 * largest))
        for axis in (ax.xaxis, ax.yaxis):
            axis.set_major_formatter("{x:g}")
    else:
        top = 1 if largest > 0.4 else 1.15 * largest
        ax.set(xscale="linear", yscale="linear")
        ax.set(xlim=(-0.06 * top, 1.06 * top), ylim=(-0.02 * top, 1.08 * top))


def net_benefit(result: NetBenefit, ax: Axes | None = None, label: str = "") -> Axes:
    """The decision curve, beside flagging everyone and flagging nobody.

    Parameters
    ----------
    result : NetBenefit
        From `net_benefit`.
    ax : Axes, optional
        Where to draw. By default, a new figure.
    label : str, optional
        The model's name in the legend.

    Returns
    -------
    Axes

    Examples
    --------
    >>> import evalkit as ek
    >>> loans = ek.datasets.credit()
    >>> ax = ek.plots.net_benefit(ek.net_benefit(loans.bad, loans.logistic))
    """
    with drawing_on(ax) as ax:
        if not ax.lines:
            ax.plot(result.thresholds, result.treat_all, "--", color=GREY, label=_("Flag everyone"))
            ax.axhline(0, color=GREY, linestyle=":", label=_("Flag nobody"))
        ax.plot(result.thresholds, result.model, label=label or _("Model"))
        top = max(result.model.max(), result.treat_all.max(), 1e-6)
        ax.set_ylim(-0.2 * top, 1.1 * top)
        ax.set(xlabel=_("Threshold"), ylabel=_("Net benefit per case"))
        legend(ax, "upper right")
    return ax
