"""A widget on sampling noise: one simulated model, judged on many test sets."""

from typing import Any

import numpy as np
import traitlets
from scipy.special import ndtri

from evalkit._support.language import _
from evalkit.plots.style import MODEL_COLORS
from evalkit.roc import sweep
from evalkit.stats.uncertainty import auc_interval
from evalkit.widgets.base import Widget, module
from evalkit.widgets.detection import binormal_roc, draw_roc

TRUE_AUC, SIZES, DRAWS, NEGATIVES_PER_POSITIVE = 0.85, [15, 30, 60, 120, 240, 480, 960], 40, 9


class SamplingNoise(Widget):
    """Test sets of several sizes, a tenth of each positive, with their curves and intervals.

    Parameters
    ----------
    random_state : int, default 0
        The seed of the simulation.

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.widgets.SamplingNoise()
    True AUC 0.85; 40 test sets of each size
    15 positives: AUC from 0.68 to 0.94
    60 positives: AUC from 0.79 to 0.89
    240 positives: AUC from 0.82 to 0.87
    960 positives: AUC from 0.83 to 0.86
    """

    _esm = module("sampling_noise.js")
    _size = traitlets.Int(SIZES[0]).tag(sync=True)
    _count = traitlets.Int(1).tag(sync=True)

    def __init__(self, *, random_state: int | None = 0) -> None:
        rng, separation = np.random.default_rng(random_state), np.sqrt(2) * ndtri(TRUE_AUC)
        draws = [[_test_set(size, separation, rng) for draw in range(DRAWS)] for size in SIZES]
        curve = binormal_roc(separation).tolist()
        data = {"auc": TRUE_AUC, "curve": curve, "sizes": SIZES, "draws": draws}
        super().__init__(_data=data)

    def __repr__(self) -> str:
        heading = _("True AUC {auc}; {count} test sets of each size")
        lines = [heading.format(auc=TRUE_AUC, count=DRAWS)]
        for size, draws in zip(SIZES[::2], self._data["draws"][::2], strict=True):
            estimates = [draw["estimate"] for draw in draws]
            line = _("{size} positives: AUC from {low:.2f} to {high:.2f}")
            lines.append(line.format(size=size, low=min(estimates), high=max(estimates)))
        return "\n".join(lines)

    def _draw(self, axes: np.ndarray) -> None:
        color = MODEL_COLORS[0]
        # More than three would spoil the lesson.
        for i, test_set in enumerate(self._data["draws"][0][:3]):
            axes[0].plot(*np.transpose(test_set["points"]), "-", color=color, alpha=0.5, lw=1)
            axes[1].plot([i, i], [test_set["low"], test_set["high"]], "-", color=color, lw=1)
            axes[1].plot(i, test_set["estimate"], ".", color=color)
        draw_roc(np.array(self._data["curve"]), axes[0])
        axes[1].axhline(TRUE_AUC, color="black", linestyle="--", linewidth=1.2)
        axes[1].set(xlim=(-1, DRAWS), ylim=(0.5, 1))
        axes[1].set(xlabel=_("One line for each test set"), ylabel=_("AUC with 95% interval"))


def _test_set(positives: int, separation: float, rng: np.random.Generator) -> dict[str, Any]:
    y = np.arange(positives * (1 + NEGATIVES_PER_POSITIVE)) < positives
    scores = rng.normal(size=len(y)) + separation * y
    interval, sw = auc_interval(y, scores), sweep(y, scores)
    finds = sw.tp.searchsorted(np.linspace(1, positives, 30))
    rows = np.unique(np.r_[0, finds - 1, finds, len(y)])
    points = np.c_[sw.fpr[rows], sw.tpr[rows]].round(3).tolist()
    return {"points": points} | {key: getattr(interval, key) for key in ("estimate", "low", "high")}
