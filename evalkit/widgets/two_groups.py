"""A widget that compares groups, at one threshold or at one each."""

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
from evalkit.views.exploration import first_threshold
from evalkit.views.scored import MOST_STEPS, Scored, reweighting_remark, scored
from evalkit.widgets.base import Widget, module

MOST_GROUPS = 50  # The report has the same limit.
MOST_VISITS = 3 * 10**7  # Each step goes through every row, so a large file gets fewer steps.
FEWEST_STEPS = 30


class TwoGroups(Widget):
    """Four rates in each of two groups or more, with 95% Wilson intervals.

    Parameters
    ----------
    y_true : array-like
        The true class of each case.
    y_prob : array-like
        The score of each case: a probability, or any other scale.
    groups : array-like
        The name of each case's group. A missing name is a group too. Of more than 50 groups,
        the 50 largest are shown. `groups == "north"` compares one with all the others.
    threshold : float, optional
        Where all groups start. By default at the cheapest threshold. With no costs, at 0.5 if
        that is among the scores, or else at Youden's point.
    cost_fn, cost_fp : float or array-like, optional
        The cost of a miss and of a false alarm: one number, or one for each case. With both,
        each group's total cost is shown.
    prevalence : float, optional
        Reweight the classes to this share of positives, in all groups together.
    pos_label, sample_weight, lower_is_positive, class_names : optional
        As in `explore`.
    cluster : array-like, optional
        An id for each row. Rows with one id are not taken as independent.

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
    thresholds = traitlets.List(traitlets.CFloat(), [0.5, 0.5], minlen=2).tag(sync=True)
    separate = traitlets.Bool(False).tag(sync=True)

    def __init__(
        self,
        y_true: ArrayLike,
        y_prob: ArrayLike,
        groups: ArrayLike,
        threshold: float | None = None,
        *,
        cost_fn: ArrayLike | None = None,
        cost_fp: ArrayLike | None = None,
        prevalence: float | None = None,
        pos_label: object = None,
        sample_weight: ArrayLike | None = None,
        lower_is_positive: bool = False,
        class_names: tuple[str, str] | None = None,
        cluster: ArrayLike | None = None,
    ) -> None:
        if (cost_fn is None) != (cost_fp is None):
            raise InputError("one_cost_only")
        has_costs = cost_fn is not None
        given = scored(
            y_true,
            y_prob,
            pos_label,
            sample_weight,
            lower_is_positive,
            class_names,
            score_name="y_prob",
            cluster=cluster,
            cost_fn=1 if cost_fn is None else cost_fn,
            cost_fp=1 if cost_fp is None else cost_fp,
        ).reweighted(prevalence)
        members, group_count = _largest_groups(
            paired_columns(y_true, groups, "groups")[1][given.kept]
        )
        remarks = [reweighting_remark(prevalence)]
        if group_count > MOST_GROUPS:
            remark = _("These are the {most} largest of {count:,} groups.")
            remarks.append(remark.format(most=MOST_GROUPS, count=group_count))
        if uneven := not 0.1 <= given.sweep.prevalence <= 0.9:
            remarks.append(_("Each class's bars have their own scale."))
        if threshold is None and has_costs:
            threshold = given.cheapest().threshold
        start = first_threshold(given.sweep, threshold)
        most_steps = np.clip(MOST_VISITS // len(given.cases.scores), FEWEST_STEPS, MOST_STEPS)
        steps = given.steps(start, most=int(most_steps))
        rates = {
            "flagged": _("Share flagged"),
            "fpr": _("False positive rate"),
            "fnr": _("False negative rate"),
            "precision": _("Precision"),
        }
        data = {
            "groups": [_group(name, given.take(rows), steps, uneven) for name, rows in members],
            "rates": list(rates.items()),
            "has_costs": has_costs,
            "names": given.names,
            "steps": steps,
            "texts": [
                f"{t:.2f}" if 0 < t == round(t, 2) < 1 else given.step_text(t) for t in steps
            ],
            "label": given.axis.label,
            "remark": " ".join(remarks).strip(),
        }
        start = np.clip(start, min(steps), max(steps))  # The steps are finite.
        super().__init__(_data=data, thresholds=[start] * len(members))

    def __repr__(self) -> str:
        rows = [["", *(group["name"] for group in self._data["groups"])]]
        rows.append([_("Threshold"), *(self._data["texts"][step] for step in self._steps())])
        for key, name in self._data["rates"]:
            rows.append([name, *map(text.percent, self._now(key)[:, 0])])
        if self._data["has_costs"]:
            pairs = list(zip(self._data["groups"], self._steps(), strict=True))
            rows.append([_("Total cost"), *(text.amount(g["costs"][step]) for g, step in pairs)])
            rows.append([_("No model"), *(text.amount(g["no_model"]) for g, _step in pairs)])
        if len(rows[0]) > len(rows):  # Many groups fit better below each other.
            rows = [list(column) for column in zip(*rows, strict=True)]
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
            places = np.arange(len(rate))
            ax.hlines(places, low, high)
            ax.plot(rate, places, "o")
            ax.set(title=name, xlim=(0, 1), ylim=(len(rate) - 0.3, -0.7), yticks=places)
            name_rows(ax, [group["name"] for group in self._data["groups"]])
            if len(rate) > 2:
                ax.tick_params(axis="y", labelrotation=0, labelsize=min(10, 150 / len(rate)))


def _largest_groups(groups: np.ndarray) -> tuple[list[tuple[str, np.ndarray]], int]:
    """Each shown group's name and rows, in the order of the data, and how many groups there are."""
    from pandas import factorize, isna

    member, found = factorize(groups, use_na_sentinel=False)
    names = [_("(missing)") if isna(name) else str(name) for name in found]
    if len(names) < 2:
        raise InputError("not_two_groups", found=names)
    largest = sorted(np.argsort(-np.bincount(member), kind="stable")[:MOST_GROUPS])
    return [(names[group], member == group) for group in largest], len(names)


def _group(name: str, group: Scored, thresholds: list[float], own_scales: bool) -> dict[str, Any]:
    """The group's rates and cost at every threshold, and the heights of each class's bars."""
    cases, cuts = group.turned, [group.direction.turn(step) for step in thresholds]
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
    return {
        "name": name,
        "steps": steps,
        "bars": (bars / tallest).tolist(),
        "costs": group.total_costs(thresholds),
        "no_model": min(group.total_costs([np.inf, -np.inf])),
    }


def _share(hit: np.ndarray, cases: Cases) -> list[float | None]:
    """The two counts, their ratio, and its interval. JSON has no nan, so undefined is None."""
    if not len(hit):
        return [0, 0, None, None, None]
    share = share_interval(hit, cases, 0.95)
    whole = len(hit) if cases.weights is None else cases.weights.sum().item()
    ends = round(share.low, 6), round(share.high, 6)
    return [round(share.estimate * whole, 2), round(whole, 2), share.estimate, *ends]
