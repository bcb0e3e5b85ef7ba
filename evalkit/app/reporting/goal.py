"""What the user asked for: costs, limits or a fixed threshold, at the real base rate."""

from dataclasses import dataclass

from evalkit._support import checks
from evalkit._support.findings import InputError
from evalkit._support.limits import LIMITS
from evalkit.roc import Sweep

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

    def __post_init__(self) -> None:
        if (self.cost_fn is None) != (self.cost_fp is None):
            raise InputError("both_costs_needed")
        for name, cost in self.costs.items():
            if not isinstance(cost, str):
                checks.check_cost(cost, name)
                if cost > LARGEST_COST:
                    raise InputError("cost_too_large", name=name)
        if self.cost_fn == self.cost_fp == 0:
            raise InputError("zero_costs")
        if self.prevalence is not None:
            checks.check_prevalence(self.prevalence)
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
