"""A widget on counting with a classifier: the share that it flags is not the share of positives."""

from __future__ import annotations

import numpy as np
import traitlets
from numpy.typing import ArrayLike

from evalkit._support import text
from evalkit._support.interval import critical_z
from evalkit._support.language import _
from evalkit.plots.style import GUIDE
from evalkit.stats.calibration import check_probabilities
from evalkit.widgets.base import Widget, module

THRESHOLDS = np.arange(101) / 100


class CorrectedShare(Widget):
    """The share flagged at each threshold, and Rogan and Gladen's correction with a 95% interval.

    Parameters
    ----------
    labelled : (y_true, y_prob)
        The labels, as 0/1 or booleans, and the probabilities that give recall and the false
        positive rate.
    counted : (y_true, y_prob)
        Other cases, whose share of positives is wanted. Their labels only draw the true share.

    Examples
    --------
    >>> import evalkit as ek
    >>> labelled = [0, 0, 1, 1], [0.1, 0.2, 0.4, 0.8]
    >>> ek.widgets.CorrectedShare(labelled, counted=([0, 0, 1, 1], [0.1, 0.3, 0.4, 0.9]))
    Threshold         0.50
    Share flagged    25.0%
    Corrected share  50.0%
    True share       50.0%
    """

    _esm = module("corrected_share.js")
    _grid = 1, 1
    threshold = traitlets.Float(0.5, min=0, max=1).tag(sync=True)

    def __init__(
        self, labelled: tuple[ArrayLike, ArrayLike], counted: tuple[ArrayLike, ArrayLike]
    ) -> None:
        known, new = (check_probabilities(*cases) for cases in (labelled, counted))
        samples = known.scores[known.positive], known.scores[~known.positive], new.scores
        steps = [corrected(*(scores >= t for scores in samples)) for t in THRESHOLDS]
        super().__init__(_data={"steps": steps, "truth": new.positive.mean()})

    def __repr__(self) -> str:
        now = self._data["steps"][round(100 * self.threshold)]
        shares = np.array([now["flagged"], now["share"], self._data["truth"]], float)
        names = _("Share flagged"), _("Corrected share"), _("True share")
        rows = zip(names, map(text.percent, shares), strict=True)
        return text.table([(_("Threshold"), f"{self.threshold:.2f}"), *rows])

    def _draw(self, axes: np.ndarray) -> None:
        ax, steps = axes[0], self._data["steps"]
        curve = {key: np.array([step[key] for step in steps], float) for key in steps[0]}
        ax.fill_between(THRESHOLDS, curve["low"], curve["high"], alpha=0.15)
        ax.plot(THRESHOLDS, curve["share"], label=_("Corrected share"))
        ax.plot(THRESHOLDS, curve["flagged"], "k--", label=_("Share flagged"))
        ax.axhline(self._data["truth"], label=_("True share"), **GUIDE)
        ax.set(xlabel=_("Threshold"), ylabel=_("Share of positives"), xlim=(0, 1), ylim=(0, 1))
        ax.legend()


def corrected(*flags: np.ndarray) -> dict[str, float | None]:
    """From the flags on known positives, on known negatives, and on the cases to count.

    The interval is Fieller's: each share of positives that could well give this share flagged.
    """
    recall, fpr, flagged = (float(sample.mean()) for sample in flags)
    # Two more cases of each kind keep the variance of a rate of 0 or 1 above 0.
    sizes = np.array([len(sample) + 4 for sample in flags])
    rates = np.array([sample.sum() + 2 for sample in flags]) / sizes
    shares = np.linspace(0, 1, 1001)
    variance = np.c_[shares**2, (1 - shares) ** 2, np.ones(1001)] @ (rates * (1 - rates) / sizes)
    miss = abs(shares * recall + (1 - shares) * fpr - flagged) / np.sqrt(variance)
    fits = shares[miss <= max(critical_z(0.95), miss.min())].round(3).tolist()
    share = min(max((flagged - fpr) / (recall - fpr), 0), 1) if recall > fpr else None
    low, high = (0, 1) if share is None else (fits[0], fits[-1])
    counted = {"recall": recall, "fpr": fpr, "flagged": flagged}
    return counted | {"share": share, "low": low, "high": high}
