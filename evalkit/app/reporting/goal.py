"""What the user asked for: costs, limits or a fixed threshold, and how to present the result."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from evalkit._support import checks
from evalkit._support.findings import InputError
from evalkit._support.limits import LIMITS
from evalkit.app.tables import Scores
from evalkit.roc import Sweep

WAYS_WITH_GAPS = ("not_flagged", "leave_out")  # The values of `missing`.
LARGEST_COST = 1e100  # Its square, summed over all rows, must still fit in a float.


@dataclass(frozen=True)
class Goal:
    """How a threshold is chosen, and how one model is judged against another.

    A cost is one number, or the name of a column.
    """

    cost_fn: float | str | None = None
    cost_fp: float | str | None = None
    prevalence: float | None = None
    threshold: float | None = None
    min_recall: float | None = None
    min_precision: float | None = None
    max_fpr: float | None = None
    max_alerts: float | None = None
    by: str | None = None
    time: str | None = None
    missing: str | None = None
    title: str | None = None
    unit: str | None = None

    def __post_init__(self) -> None:
        if (self.cost_fn is None) != (self.cost_fp is None):
            raise InputError("both_costs_needed")
        for name, cost in self.costs.items():
            if not isinstance(cost, str):
                checks.check_costs(**{name: cost})
                if cost > LARGEST_COST:
                    raise InputError("cost_too_large", name=name)
        if self.cost_fn == self.cost_fp == 0:
            raise InputError("zero_costs")
        if self.prevalence is not None:
            checks.check_prevalence(self.prevalence)
        if self.missing is not None:
            checks.check_choice(self.missing, "missing", WAYS_WITH_GAPS)
        if self.threshold is not None:
            checks.check_threshold(self.threshold)
        for name, value in self.limits.items():
            checks.check_limit(value, name)
            if self.costs:
                raise InputError("limit_and_costs", limit=name)
            if self.threshold is not None:
                raise InputError("limit_and_threshold", limit=name)
        if self.max_alerts is not None and self.prevalence is not None:
            raise InputError("alerts_and_prevalence")

    @property
    def costs(self) -> dict[str, float | str]:
        if self.cost_fn is None or self.cost_fp is None:
            return {}
        return {"cost_fn": self.cost_fn, "cost_fp": self.cost_fp}

    @property
    def cost_columns(self) -> list[str]:
        return [cost for cost in self.costs.values() if isinstance(cost, str)]

    @property
    def limits(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in LIMITS if getattr(self, name) is not None}

    @property
    def criterion(self) -> str:
        """What sets the threshold. The best F1 is no advice, only a place to start exploring."""
        if self.threshold is not None:
            return "threshold"
        return "cost" if self.costs else "limit" if self.limits else "f1"

    @property
    def metric(self) -> str:
        """What decides between models."""
        if self.costs:
            return "cost"
        if self.limits:
            return "fpr" if list(self.limits) == ["min_recall"] else "recall"
        return "auc"

    def population(self, sw: Sweep) -> Sweep:
        return sw if self.prevalence is None else sw.with_prevalence(self.prevalence)

    def row_costs(self, data: Scores) -> list[np.ndarray]:
        """Each row's cost as a miss, and as a false alarm."""
        given = self.costs.values() or (0, 0)
        costs = (data.numbers(cost) if isinstance(cost, str) else float(cost) for cost in given)
        return [np.broadcast_to(cost, len(data.y_true)) for cost in costs]

    def widget_costs(self, error_costs: np.ndarray) -> tuple[Any, Any]:
        """`cost_fn` and `cost_fp` as the widgets take them: a number, or one for each case."""
        given = self.costs.values() or (1, 1)
        miss, alarm = (error_costs if isinstance(cost, str) else cost for cost in given)
        return miss, alarm

    def error_costs(self, data: Scores) -> np.ndarray:
        """A positive can only be missed, and a negative can only raise a false alarm."""
        costs = np.where(data.y_true, *self.row_costs(data))
        is_usable = (costs >= 0) & np.isfinite(costs)
        for name, members in {"cost_fn": data.y_true, "cost_fp": ~data.y_true}.items():
            if rows := np.unique(data.row_numbers[members & ~is_usable]).tolist():
                raise InputError("bad_cost_column", column=self.costs[name], name=name, rows=rows)
        if self.costs and not costs.any():
            raise InputError("zero_costs")
        return costs
