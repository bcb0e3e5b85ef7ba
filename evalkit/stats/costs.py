"""The bill when each case has its own price, such as the amount of a transaction."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from evalkit import text
from evalkit.language import _
from evalkit.stats.checks import (
    Cases,
    check_cases,
    check_cost,
    check_labels,
    check_numbers,
    paired_columns,
    rows_where,
    warn_if_reversed,
)
from evalkit.stats.confusion import Confusion
from evalkit.stats.optimum import ROUNDING
from evalkit.stats.ranking import running
from evalkit.stats.sweep import Sweep, sweep_of


@dataclass(frozen=True, eq=False, repr=False)
class CostCurve:
    """The total cost at every threshold, from `inf` (flag nobody) down."""

    thresholds: np.ndarray
    total: np.ndarray
    _table: Sweep

    @cached_property
    def cheapest(self) -> Confusion:
        """The threshold that costs least. Among totals equal to within rounding, the highest."""
        row = np.argmax(self.total <= self.total.min() * (1 + ROUNDING))
        return self._table.at(self.thresholds[row])

    def at(self, threshold: float) -> float:
        """The total cost when every case with `score >= threshold` is flagged."""
        return float(self.total[self._table._row(threshold)])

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
    """The bill for these decisions. Each cost is a number, or one value for each case."""
    labels, flags = paired_columns(y_true, flagged, "flagged")
    positive = check_labels(labels, pos_label)[0]
    flags = check_numbers(flags, "flagged")
    if (unclear := (flags != 0) & (flags != 1)).any():
        raise ValueError(
            _("flagged is neither true nor false at {rows}. Pass y_score >= threshold.").format(
                rows=rows_where(unclear)
            )
        )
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
    """The bill at every threshold. Each cost is a number, or one value for each case."""
    cases = check_cases(y_true, y_score, pos_label)
    costs = check_costs(y_true, cost_fn=cost_fn, cost_fp=cost_fp, cost_tp=cost_tp)
    curve = cost_curve_of(cases, *costs)
    warn_if_reversed(curve._table.auc, curve._table.positives, curve._table.negatives)
    return curve


def cost_curve_of(cases: Cases, miss: Any, alarm: Any, catch: Any = 0.0) -> CostCurve:
    """The cost curve of input that has been checked already."""

    def bill(cost: Any, members: np.ndarray, count: np.ndarray, from_top: bool) -> np.ndarray:
        """What the `count` highest, or lowest, scoring members of a class cost together."""
        if np.ndim(cost) == 0:
            return cost * count
        rising = cost[members][cases.scores[members].argsort()]
        return running(rising[::-1] if from_top else rising)[count]

    table = sweep_of(cases)
    total = (
        bill(miss, cases.positive, table.fn, from_top=False)
        + bill(catch, cases.positive, table.tp, from_top=True)
        + bill(alarm, ~cases.positive, table.fp, from_top=True)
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
        raise ValueError(
            _("{name} is negative at {rows}. Costs must be 0 or more.").format(
                name=name, rows=rows_where(values < 0)
            )
        )
    return values
