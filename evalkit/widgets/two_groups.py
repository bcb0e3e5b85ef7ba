"""A widget that compares two groups, at one threshold or at one each."""

from __future__ import annotations

from typing import Any

import numpy as np
import traitlets
from numpy.typing import ArrayLike

from evalkit._support import text
from evalkit._support.checks import Cases, check_rate, paired_columns, refuse_missing
from evalkit._support.findings import InputError
from evalkit._support.interval import wilson
from evalkit._support.language import _
from evalkit.roc import sweep_cases
from evalkit.stats.calibration import check_probabilities
from evalkit.widgets.base import Widget, module

STEPS = 100


class TwoGroups(Widget):
    """Four rates in each of two groups, with 95% Wilson intervals. Thresholds move by 0.01.

    Parameters
    ----------
    y_true : array-like
        The true class of each case.
    y_prob : array-like
        Each case's predicted probability of being positive, from 0 to 1.
    groups : array-like
        The name of each case's group. There must be two names.
    threshold : float, default 0.5
        Where both groups start.
    pos_label : object, optional
        The positive class. Not needed for 0/1, -1/1 or booleans.

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.widgets.TwoGroups([0, 1, 0, 1], [0.1, 0.6, 0.7, 0.8], ["A", "A", "B", "B"])
                              A       B
    Threshold              0.50    0.50
    Share flagged         50.0%  100.0%
    False positive rate    0.0%  100.0%
    False negative rate    0.0%    0.0%
    Precision            100.0%   50.0%
    """

    _esm = module("two_groups.js")
    _grid = 2, 2
    thresholds = traitlets.List(traitlets.Float(min=0, max=1), [0.5, 0.5], 2, 2).tag(sync=True)
    separate = traitlets.Bool(False).tag(sync=True)

    def __init__(
        self,
        y_true: ArrayLike,
        y_prob: ArrayLike,
        groups: ArrayLike,
        threshold: float = 0.5,
        *,
        pos_label: object = None,
    ) -> None:
        cases = check_probabilities(y_true, y_prob, pos_label)
        check_rate(threshold, "threshold")
        member = paired_columns(y_true, groups, "groups")[1]
        refuse_missing(member, "groups")
        names = list(dict.fromkeys(member.tolist()))
        if len(names) != 2:
            raise InputError("not_two_groups", found=text.listing(names))
        both = [_group(n, cases.positive[member == n], cases.scores[member == n]) for n in names]
        rates = {
            "flagged": _("Share flagged"),
            "fpr": _("False positive rate"),
            "fnr": _("False negative rate"),
            "precision": _("Precision"),
        }
        data = {"groups": both, "rates": list(rates.items())}
        super().__init__(_data=data, thresholds=[round(float(threshold), 2)] * 2)

    def __repr__(self) -> str:
        rows = [["", *(group["name"] for group in self._data["groups"])]]
        rows.append([_("Threshold"), *(f"{threshold:.2f}" for threshold in self.thresholds)])
        for key, name in self._data["rates"]:
            rows.append([name, *map(text.percent, self._now(key)[:, 0])])
        return text.table(rows)

    def _now(self, key: str) -> np.ndarray:
        """For each group: the rate, and the two ends of its interval."""
        pairs = zip(self._data["groups"], self.thresholds, strict=True)
        return np.array([group["steps"][round(STEPS * t)][key][2:] for group, t in pairs], float)

    def _draw(self, axes: np.ndarray) -> None:
        for ax, (key, name) in zip(axes, self._data["rates"], strict=True):
            rate, low, high = self._now(key).T
            ax.hlines([0, 1], low, high)
            ax.plot(rate, [0, 1], "o")
            ax.set_yticks([0, 1], [group["name"] for group in self._data["groups"]])
            ax.set(title=name, xlim=(0, 1), ylim=(1.7, -0.7))


def _group(name: object, positive: np.ndarray, scores: np.ndarray) -> dict[str, Any]:
    """The group's rates at every step, and how many scores of each class are in each bar."""
    sw = sweep_cases(Cases(positive, scores))
    steps = [
        {
            "flagged": _share(at.flagged, len(scores)),
            "fpr": _share(at.fp, sw.negatives),
            "fnr": _share(at.fn, sw.positives),
            "precision": _share(at.tp, at.flagged),
        }
        for at in map(sw.at, np.arange(STEPS + 1) / STEPS)
    ]
    bars = [np.histogram(scores[mask], 25, (0, 1))[0].tolist() for mask in (~positive, positive)]
    return {"name": str(name), "steps": steps, "bars": bars}


def _share(part: float, whole: float) -> list[float | None]:
    """The two counts, their ratio, and its interval. JSON has no nan, so undefined is None."""
    if not whole:
        return [0, 0, None, None, None]
    return [part, whole, part / whole, *np.round(wilson(part, whole, 0.95), 4).tolist()]
