"""Total cost when each case has its own costs, such as the amount of a transaction."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from evalkit._support import checks, optimum, text
from evalkit._support.checks import Cases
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
        return self._table.at(self.thresholds[optimum.first_lowest(self.total)])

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
        return float(self.total[row_at(self.thresholds, checks.check_threshold(threshold))])

    def __repr__(self) -> str:
        least, nobody, everyone = map(text.amount, [self.total.min(), *self.total[[0, -1]]])
        totals = _("Total cost {least}; flagging nobody costs {nobody}, everyone {everyone}")
        totals = totals.format(least=least, nobody=nobody, everyone=everyone)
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
    labels, flags = checks.paired_columns(y_true, flagged, "flagged")
    positive = checks.check_labels(labels, pos_label)[0]
    flags = checks.check_numbers(flags, "flagged")
    checks.refuse_rows((flags != 0) & (flags != 1), "flags_not_boolean")
    return float(np.where(flags, *case_costs(y_true, positive, cost_fn, cost_fp, cost_tp)).sum())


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
    cases = checks.check_cases(y_true, y_score, pos_label)
    costs = case_costs(y_true, cases.positive, cost_fn, cost_fp, cost_tp)
    curve = cost_curve_of_cases(cases, *costs)
    checks.warn_if_reversed(curve._table.auc, *cases.class_sizes)
    return curve


def cost_curve_of_cases(cases: Cases, if_flagged: np.ndarray, if_not: np.ndarray) -> CostCurve:
    """At each threshold: what the flagged cases cost from the top, and the rest from the bottom."""
    table, rising = sweep_cases(cases), np.argsort(cases.scores)
    flagged = running_total(if_flagged[rising][::-1])[table.tp + table.fp]
    not_flagged = running_total(if_not[rising])[table.fn + table.tn]
    return CostCurve(table.thresholds, flagged + not_flagged, table)


def case_costs(
    y_true: ArrayLike, positive: np.ndarray, cost_fn: Any, cost_fp: Any, cost_tp: Any = 0
) -> np.ndarray:
    """Two rows: what each case costs if it is flagged, and if it is not."""
    miss = checks.check_row_costs(y_true, cost_fn, "cost_fn")
    alarm = checks.check_row_costs(y_true, cost_fp, "cost_fp")
    catch = checks.check_row_costs(y_true, cost_tp, "cost_tp")
    return np.array([np.where(positive, catch, alarm), np.where(positive, miss, 0)])
