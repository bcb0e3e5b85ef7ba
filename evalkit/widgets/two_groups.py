"""A widget that compares two groups, at one threshold or at one each."""

from __future__ import annotations

from typing import Any

import numpy as np
import traitlets
from numpy.typing import ArrayLike

from evalkit._support import text
from evalkit._support.checks import Cases, paired_columns
from evalkit._support.findings import InputError
from evalkit._support.language import _
from evalkit.plots.style import name_rows
from evalkit.stats.design import share_interval
from evalkit.widgets.base import Widget, module
from evalkit.widgets.explorer import first_threshold
from evalkit.widgets.scored import MOST_STEPS, scored


class TwoGroups(Widget):
    """Four rates in each of two groups, with 95% Wilson intervals.

    Parameters
    ----------
    y_true : array-like
        The true class of each case.
    y_prob : array-like
        The score of each case: a probability, or any other scale.
    groups : array-like
        The name of each case's group. A missing name is a group too. Of more than two groups,
        the two largest are shown. `groups == "north"` compares one with all the others.
    threshold : float, optional
        Where both groups start. By default at 0.5 if that is among the scores, or else at
        Youden's point.
    **options
        `pos_label`, `sample_weight`, `lower_is_positive` and `class_names`, as in `explore`.
        `cluster` is an id for each row. Rows with one id are not taken as independent.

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
    thresholds = traitlets.List(traitlets.CFloat(), [0.5, 0.5], 2, 2).tag(sync=True)
    separate = traitlets.Bool(False).tag(sync=True)

    def __init__(
        self,
        y_true: ArrayLike,
        y_prob: ArrayLike,
        groups: ArrayLike,
        threshold: float | None = None,
        **options: Any,
    ) -> None:
        from pandas import factorize, isna

        given, remarks = scored(y_true, y_prob, "y_prob", **options), []
        column = paired_columns(y_true, groups, "groups")[1][given.kept]
        member, found = factorize(column, use_na_sentinel=False)
        names = [_("(missing)") if isna(name) else str(name) for name in found]
        if len(names) < 2:
            raise InputError("not_two_groups", found=names)
        if len(names) > 2:
            remark = _("These are the two largest of {count:,} groups.")
            remarks.append(remark.format(count=len(names)))
        if uneven := not 0.1 <= given.sweep.prevalence <= 0.9:
            remarks.append(_("Each class's bars have their own scale."))
        start, cases = first_threshold(given.sweep, threshold, None), given.turned
        # Each step goes through every row, so a large file gets fewer.
        steps = given.steps(start, most=min(max(3 * 10**7 // len(member), 30), MOST_STEPS))
        cuts = [given.direction.turn(step) for step in steps]
        largest = sorted(np.argsort(-np.bincount(member), kind="stable")[:2])
        both = [_group(names[g], cases.take(member == g), cuts, uneven) for g in largest]
        rates = {
            "flagged": _("Share flagged"),
            "fpr": _("False positive rate"),
            "fnr": _("False negative rate"),
            "precision": _("Precision"),
        }
        texts = [
            f"{t:.2f}" if 0 < t == round(t, 2) < 1 else given.sweep.at(t).threshold_text
            for t in steps
        ]
        data = {"groups": both, "rates": list(rates.items()), "names": given.names}
        axis = {"steps": steps, "texts": texts, "label": given.axis.label}
        start = start if start in steps else steps[-1 if given.direction.turn(start) > 0 else 0]
        super().__init__(_data=data | axis | {"remark": " ".join(remarks)}, thresholds=[start] * 2)

    def __repr__(self) -> str:
        rows = [["", *(group["name"] for group in self._data["groups"])]]
        rows.append([_("Threshold"), *(self._data["texts"][step] for step in self._steps())])
        for key, name in self._data["rates"]:
            rows.append([name, *map(text.percent, self._now(key)[:, 0])])
        return self._remarked(text.table(rows))

    def _steps(self) -> np.ndarray:
        """For each group, the step that is nearest to its threshold."""
        return np.abs(np.subtract.outer(self.thresholds, self._data["steps"])).argmin(axis=1)

    def _now(self, key: str) -> np.ndarray:
        """For each group: the rate, and the two ends of its interval."""
        pairs = zip(self._data["groups"], self._steps(), strict=True)
        return np.array([group["steps"][step][key][2:] for group, step in pairs], float)

    def _draw(self, axes: np.ndarray) -> None:
        for ax, (key, name) in zip(axes, self._data["rates"], strict=True):
            rate, low, high = self._now(key).T
            ax.hlines([0, 1], low, high)
            ax.plot(rate, [0, 1], "o")
            ax.set(title=name, xlim=(0, 1), ylim=(1.7, -0.7), yticks=[0, 1])
            name_rows(ax, [group["name"] for group in self._data["groups"]])


def _group(name: str, cases: Cases, cuts: list[float], own_scales: bool) -> dict[str, Any]:
    """The group's rates at every threshold, and the heights of each class's bars."""
    negatives, positives = cases.take(~cases.positive), cases.take(cases.positive)
    steps = [
        {
            "flagged": _share(cases.scores >= cut, cases),
            "fpr": _share(negatives.scores >= cut, negatives),
            "fnr": _share(positives.scores < cut, positives),
            "precision": _share(flagged.positive, flagged),
        }
        for cut, flagged in ((cut, cases.take(cases.scores >= cut)) for cut in cuts)
    ]
    last, bars = len(cuts) - 1, np.zeros((2, min(25, len(cuts) - 1)))
    for row, part in zip(bars, (negatives, positives), strict=True):
        places = np.interp(part.scores.astype(float), cuts, np.arange(last + 1))
        row += np.histogram(places, len(row), (0, last), weights=part.weights)[0]
    tallest = bars.max(axis=1 if own_scales else None, keepdims=True, initial=1e-300)
    return {"name": name, "steps": steps, "bars": (bars / tallest).tolist()}


def _share(hit: np.ndarray, cases: Cases) -> list[float | None]:
    """The two counts, their ratio, and its interval. JSON has no nan, so undefined is None."""
    if not len(hit):
        return [0, 0, None, None, None]
    share = share_interval(hit, cases, 0.95)
    whole = len(hit) if cases.weights is None else cases.weights.sum().item()
    ends = round(share.low, 6), round(share.high, 6)
    return [round(share.estimate * whole, 2), round(whole, 2), share.estimate, *ends]
