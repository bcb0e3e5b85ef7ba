"""Total cost when each case has its own costs, such as the amount of a transaction."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from evalkit._support import text
from evalkit._support.checks import (
    ROUNDING,
    Cases,
    check_cases,
    check_cost,
    check_labels,
    check_numbers,
    check_threshold,
    paired_columns,
    rows_where,
    warn_if_reversed,
)
from evalkit._support.findings import InputError
from evalkit._support.language import _
from evalkit._support.thresholds import row_at
from evalkit.confusion import Confusion
from evalkit.roc import Sweep, running_total, sweep_cases


@dataclass(frozen=True, eq=False, repr=False)
class CostCurve:
    """The total cost at every threshold, from `inf` (flag nobody) down."""

    thresholds: np.ndarray
    total: np.ndarray
    _table: Sweep

    @cached_property
    def cheapest(self) -> Confusion:
        """The threshold that costs least. Among totals equal to within rounding, the highest.

        Examples
        --------
        >>> import evalkit as ek
        >>> curve = ek.cost_curve([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8], cost_fn=5, cost_fp=1)
        >>> curve.cheapest.threshold
        0.35
        """
        row = np.argmax(self.total <= self.total.min() * (1 + ROUNDING))
        return self._table.at(self.thresholds[row])

    def at(self, threshold: float) -> float:
        """The total cost when every case with `score >= threshold` is flagged.

        Parameters
        ----------
        threshold : float
            Any number.

        Returns
        -------
        float

        Examples
        --------
        >>> import evalkit as ek
        >>> curve = ek.cost_curve([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8], cost_fn=5, cost_fp=1)
        >>> curve.at(0.5)
        5.0
        """
        return float(self.total[row_at(self.thresholds, check_threshold(threshold))])

    def __repr__(self) -> str:
        totals = _(
            "Total cost {least}; flagging nobody costs {nobody}, everyone {everyone}"
        ).format(
            least=text.amount(self.total.min()),
            nobody=text.amount(self.total[0]),
            everyone=text.amount(self.total[-1]),
        )
        return f"{self.cheapest.rule}\n{totals}"


def total_cost(
    y_true: ArrayLike,
    flagged: ArrayLike,
    cost_fn: ArrayLike,
    cost_fp: ArrayLike,
    cost_tp: ArrayLike = 0,
    *,
    pos_label: object = None,
) -> float:
    """The total cost of these decisions: the sum of each case's cost.

    Parameters
    ----------
    y_true : array-like
        The true class of each case.
    flagged : array-like of bool
        The decision for each case, such as `y_score >= 0.5`.
    cost_fn, cost_fp : float or array-like
        The cost of a miss and of a false alarm: one number, or one for each case.
    cost_tp : float or array-like, default 0
        The cost of a correct flag, such as the work of checking it.
    pos_label : object, optional
        The positive class. Not needed for 0/1, -1/1 or booleans.

    Returns
    -------
    float

    Examples
    --------
    >>> import evalkit as ek
    >>> amounts = [20, 50, 900, 70]
    >>> ek.total_cost([0, 0, 1, 1], [False, True, False, True], cost_fn=amounts, cost_fp=10)
    910.0
    """
    labels, flags = paired_columns(y_true, flagged, "flagged")
    positive = check_labels(labels, pos_label)[0]
    flags = check_numbers(flags, "flagged")
    if (unclear := (flags != 0) & (flags != 1)).any():
        raise InputError("flags_not_boolean", rows=rows_where(unclear))
    miss, alarm, catch = check_costs(y_true, cost_fn=cost_fn, cost_fp=cost_fp, cost_tp=cost_tp)
    return float(np.where(flags, np.where(positive, catch, alarm), positive * miss).sum())


def cost_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    cost_fn: ArrayLike,
    cost_fp: ArrayLike,
    cost_tp: ArrayLike = 0,
    *,
    pos_label: object = None,
) -> CostCurve:
    """The total cost at every threshold, when the cases may have different costs.

    Parameters
    ----------
    y_true : array-like
        The true class of each case.
    y_score : array-like
        The score of each case. Higher means more likely to be positive.
    cost_fn, cost_fp : float or array-like
        The cost of a miss and of a false alarm: one number, or one for each case.
    cost_tp : float or array-like, default 0
        The cost of a correct flag, such as the work of checking it.
    pos_label : object, optional
        The positive class. Not needed for 0/1, -1/1 or booleans.

    Returns
    -------
    CostCurve
        With the arrays `thresholds` and `total`, the `cheapest` counts, and `at(threshold)`.

    Examples
    --------
    >>> import evalkit as ek
    >>> amounts = [20, 50, 900, 70]
    >>> ek.cost_curve([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8], cost_fn=amounts, cost_fp=10)
    Flag when score >= 0.35
    Total cost 10; flagging nobody costs 970, everyone 20
    """
    cases = check_cases(y_true, y_score, pos_label)
    costs = check_costs(y_true, cost_fn=cost_fn, cost_fp=cost_fp, cost_tp=cost_tp)
    curve = cost_curve_of_cases(cases, *costs)
    warn_if_reversed(curve._table.auc, curve._table.positives, curve._table.negatives)
    return curve


def cost_curve_of_cases(cases: Cases, miss: Any, alarm: Any, catch: Any = 0.0) -> CostCurve:
    """The cost curve of input that has been checked already."""

    def class_cost(cost: Any, members: np.ndarray, count: np.ndarray, from_top: bool) -> np.ndarray:
        """What the `count` highest, or lowest, scoring members of a class cost together."""
        if np.ndim(cost) == 0:
            return cost * count
        rising = cost[members][cases.scores[members].argsort()]
        return running_total(rising[::-1] if from_top else rising)[count]

    table = sweep_cases(cases)
    total = (
        class_cost(miss, cases.positive, table.fn, from_top=False)
        + class_cost(catch, cases.positive, table.tp, from_top=True)
        + class_cost(alarm, ~cases.positive, table.fp, from_top=True)
    )
    return CostCurve(table.thresholds, total, table)


def check_costs(y_true: ArrayLike, **costs: Any) -> list[Any]:
    """Each cost as a float, or as an array with one float for each case."""
    return [_checked(y_true, cost, name) for name, cost in costs.items()]


def _checked(y_true: ArrayLike, cost: Any, name: str) -> float | np.ndarray:
    if np.ndim(cost) == 0:
        check_cost(cost, name)
        return float(cost)
    values = check_numbers(paired_columns(y_true, cost, name)[1], name).astype(float)
    if (values < 0).any():
        raise InputError("negative_costs", name=name, rows=rows_where(values < 0))
    return values
