"""A widget on sampling noise: one model, judged on many test sets."""

from typing import Any

import numpy as np
import traitlets
from numpy.typing import ArrayLike
from scipy.special import ndtri

from evalkit._support.checks import Cases
from evalkit._support.language import _
from evalkit.plots.curves import roc_frame
from evalkit.plots.style import MODEL_COLORS
from evalkit.roc import Sweep, sweep_cases
from evalkit.stats.uncertainty import logit_interval
from evalkit.views.scored import scored
from evalkit.widgets.base import Widget, module
from evalkit.widgets.detection import binormal_roc

TRUE_AUC, SIZES, DRAWS, NEGATIVES_PER_POSITIVE = 0.85, [15, 30, 60, 120, 240, 480, 960], 40, 9


class SamplingNoise(Widget):
    """Test sets of several sizes, with their curves and intervals.

    They come from a simulated model, and a tenth of each is positive. Or give your own data.

    Parameters
    ----------
    y_true, y_score : array-like, optional
        Your own labels and scores. They are the population that the test sets are drawn from.
    random_state : int, default 0
        The seed of the draws.
    pos_label, sample_weight, lower_is_positive, class_names : optional
        As in `explore`.
    cluster : array-like, optional
        An id for each row. With it the widget shows no intervals, as it draws single rows.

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

    def __init__(
        self,
        y_true: ArrayLike | None = None,
        y_score: ArrayLike | None = None,
        *,
        random_state: int | None = 0,
        pos_label: object = None,
        sample_weight: ArrayLike | None = None,
        lower_is_positive: bool = False,
        class_names: tuple[str, str] | None = None,
        cluster: ArrayLike | None = None,
    ) -> None:
        rng, separation = np.random.default_rng(random_state), np.sqrt(2) * ndtri(TRUE_AUC)
        own = None
        if y_true is not None or y_score is not None:
            own = scored(
                y_true,
                y_score,
                pos_label,
                sample_weight,
                lower_is_positive,
                class_names,
                cluster=cluster,
            )
        auc, curve, remarks = TRUE_AUC, binormal_roc(separation).tolist(), []
        ratio, clustered = NEGATIVES_PER_POSITIVE, cluster is not None
        if own:
            auc, curve = own.sweep.auc, _points(own.sweep, 150)
            ratio = min(max(round(own.sweep.negatives / own.sweep.positives), 1), ratio)
            remark = _("Test sets are drawn from your rows, with replacement: {0} {1} to 1 {2}.")
            remarks.append(remark.format(ratio, *map(repr, own.names)))
        if clustered:
            remarks.append(_("No intervals: the draws ignore clusters, so real sets vary more."))
        data = {"auc": auc, "curve": curve, "remark": " ".join(remarks)}

        def test_set(positives: int) -> dict[str, Any]:
            y = np.arange(positives * (1 + ratio)) < positives
            scores = _drawn(own.sweep, y, rng) if own else rng.normal(size=len(y)) + separation * y
            found = logit_interval(Cases(y, scores), 0.95)
            low, high = (found.estimate,) * 2 if clustered else (found.low, found.high)
            points = _points(sweep_cases(Cases(y, scores)), 30)
            return {"points": points, "estimate": found.estimate, "low": low, "high": high}

        draws = [[test_set(size) for draw in range(DRAWS)] for size in SIZES]
        super().__init__(_data=data | {"sizes": SIZES, "draws": draws, "intervals": not clustered})

    def __repr__(self) -> str:
        heading = _("True AUC {auc}; {count} test sets of each size")
        lines = [heading.format(auc=round(self._data["auc"], 3), count=DRAWS)]
        for size, draws in zip(SIZES[::2], self._data["draws"][::2], strict=True):
            estimates = [draw["estimate"] for draw in draws]
            line = _("{size} positives: AUC from {low:.2f} to {high:.2f}")
            lines.append(line.format(size=size, low=min(estimates), high=max(estimates)))
        return self._remarked("\n".join(lines))

    def _draw(self, axes: np.ndarray) -> None:
        color = MODEL_COLORS[0]
        roc_frame(axes[0]).plot(*np.transpose(self._data["curve"]), zorder=3)
        # More than three would spoil the lesson.
        for i, test_set in enumerate(self._data["draws"][0][:3]):
            axes[0].plot(*np.transpose(test_set["points"]), "-", color=color, alpha=0.5, lw=1)
            axes[1].plot([i, i], [test_set["low"], test_set["high"]], "-", color=color, lw=1)
            axes[1].plot(i, test_set["estimate"], ".", color=color)
        axes[1].axhline(self._data["auc"], color="black", linestyle="--", linewidth=1.2)
        axes[1].set(xlim=(-1, DRAWS), ylim=(0.5 if self._data["auc"] > 0.8 else 0, 1))
        label = _("AUC with 95% interval") if self._data["intervals"] else "AUC"
        axes[1].set(xlabel=_("One line for each test set"), ylabel=label)


def _drawn(sw: Sweep, y: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """For each label, the rank of a row of that class. A row's chance follows its weight."""
    share = 1 - rng.random(len(y))
    rows = sw.tp.searchsorted(share[y] * sw.positives), sw.fp.searchsorted(share[~y] * sw.negatives)
    return -np.concatenate(rows)  # The positives come first in `y`.


def _points(sw: Sweep, steps: int) -> list[list[float]]:
    finds = sw.tp.searchsorted(np.linspace(min(1, sw.positives / 15), sw.positives, steps))
    rows = np.unique(np.r_[0, finds - 1, finds, len(sw.tp) - 1])
    return np.c_[sw.fpr[rows], sw.tpr[rows]].round(3).tolist()
