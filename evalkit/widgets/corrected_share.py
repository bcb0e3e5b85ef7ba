"""A widget on counting with a classifier: the share that it flags is not the share of positives."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
import traitlets
from numpy.typing import ArrayLike

from evalkit._support import checks, text
from evalkit._support.language import _
from evalkit.plots.style import GUIDE
from evalkit.stats.calibration import check_probabilities
from evalkit.stats.corrected_share import share_from_answers
from evalkit.widgets.base import Widget, module

THRESHOLDS = np.arange(101) / 100


class CorrectedShare(Widget):
    """The share flagged at each threshold, and Rogan and Gladen's correction with a 95% interval.

    Parameters
    ----------
    labelled : (y_true, y_prob)
        The labels, as 0/1 or booleans, and the probabilities that give recall and the false
        positive rate.
    counted : y_prob, or (y_true, y_prob)
        The probabilities of other cases, whose share of positives is wanted. They need no labels.
        If you give labels too, these only draw the true share.

    Examples
    --------
    >>> import evalkit as ek
    >>> labelled = [0] * 100 + [1] * 100, [0.2] * 90 + [0.8] * 70 + [0.2] * 40
    >>> ek.widgets.CorrectedShare(labelled, counted=[0.8] * 60 + [0.2] * 240)
    Threshold         0.50
    Share flagged    20.0%
    Corrected share  20.0%
    95% interval: 4.2% to 33.1%
    """

    _esm = module("corrected_share.js")
    _grid = 1, 1
    threshold = traitlets.Float(0.5, min=0, max=1).tag(sync=True)

    def __init__(
        self,
        labelled: tuple[ArrayLike, ArrayLike],
        counted: ArrayLike | tuple[ArrayLike, ArrayLike],
    ) -> None:
        known = check_probabilities(*labelled)
        new_scores, truth = _scores_and_true_share(counted)
        samples = known.positive_scores, known.negative_scores, new_scores
        steps = [_step(*(scores >= t for scores in samples)) for t in THRESHOLDS]
        super().__init__(_data={"steps": steps, "truth": truth})

    def __repr__(self) -> str:
        now = self._data["steps"][round(100 * self.threshold)]
        share = math.nan if now["share"] is None else now["share"]
        rows = [
            (_("Threshold"), f"{self.threshold:.2f}"),
            (_("Share flagged"), text.percent(now["flagged"])),
            (_("Corrected share"), text.percent(share)),
        ]
        if self._data["truth"] is not None:
            rows.append((_("True share"), text.percent(self._data["truth"])))
        ends = {end: text.percent(now[end]) for end in ("low", "high")}
        interval = _("95% interval: {low} to {high}").format(**ends)
        return f"{text.table(rows)}\n{now['problem'] or interval}"

    def _draw(self, axes: np.ndarray) -> None:
        ax, steps = axes[0], self._data["steps"]
        drawn = "low", "high", "share", "flagged"
        curve = {key: np.array([step[key] for step in steps], float) for key in drawn}
        ax.fill_between(THRESHOLDS, curve["low"], curve["high"], alpha=0.15)
        ax.plot(THRESHOLDS, curve["share"], label=_("Corrected share"))
        ax.plot(THRESHOLDS, curve["flagged"], "k--", label=_("Share flagged"))
        if self._data["truth"] is not None:
            ax.axhline(self._data["truth"], label=_("True share"), **GUIDE)
        ax.set(xlabel=_("Threshold"), ylabel=_("Share of positives"), xlim=(0, 1), ylim=(0, 1))
        ax.legend()


def _scores_and_true_share(counted: Any) -> tuple[np.ndarray, float | None]:
    has_labels = isinstance(counted, tuple | list) and len(counted) == 2 and np.ndim(counted[1]) > 0
    if has_labels:
        labels, scores = checks.paired_columns(counted[0], counted[1], "counted")
        truth = float(checks.check_labels(labels, None)[0].mean())
    else:
        scores, truth = checks.column(counted, "counted"), None
    scores = checks.check_numbers(scores, "counted")
    checks.refuse_rows((scores < 0) | (scores > 1), "not_probabilities")
    return scores, truth


def _step(on_positives: np.ndarray, on_negatives: np.ndarray, on_new: np.ndarray) -> dict[str, Any]:
    """What the browser shows at one threshold."""
    share = share_from_answers(on_positives, on_negatives, on_new)
    return {
        "recall": float(on_positives.mean()),
        "fpr": float(on_negatives.mean()),
        "flagged": float(on_new.mean()),
        "share": None if math.isnan(share.estimate) else share.estimate,
        "low": share.low,
        "high": share.high,
        "problem": str(share.problem or ""),
    }
