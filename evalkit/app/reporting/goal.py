"""What the user asked for: costs, limits or a fixed threshold, at the real base rate."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace

from evalkit._support import checks
from evalkit._support.findings import InputError
from evalkit._support.limits import LIMITS
from evalkit.confusion import Confusion
from evalkit.roc import Sweep


@dataclass(frozen=True)
class Goal:
    """How a threshold is chosen, and how one model is judged against another."""

    cost_fn: float | None = None
    cost_fp: float | None = None
    prevalence: float | None = None
    threshold: float | None = None
    min_recall: float | None = None
    min_precision: float | None = None
    max_fpr: float | None = None
    max_alerts: float | None = None

    def __post_init__(self) -> None:
        if (self.cost_fn is None) != (self.cost_fp is None):
            raise InputError("both_costs_needed")
        if self.cost_fn is not None:
            checks.check_cost(self.cost_fn, "cost_fn")
            checks.check_cost(self.cost_fp, "cost_fp")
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
    def costs(self) -> tuple[float, float] | None:
        if self.cost_fn is None or self.cost_fp is None:
            return None
        return float(self.cost_fn), float(self.cost_fp)

    @property
    def limits(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in LIMITS if getattr(self, name) is not None}

    @property
    def criterion(self) -> str:
        """What sets the threshold."""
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

    def expected(self, counts: Confusion) -> Confusion:
        """The counts to expect from as many cases at the real base rate."""
        if self.prevalence is None:
            return counts
        size = counts.positives + counts.negatives
        positives, negatives = self.prevalence * size, (1 - self.prevalence) * size
        tp, fp = counts.tpr * positives, counts.fpr * negatives
        return replace(counts, tp=tp, fp=fp, fn=positives - tp, tn=negatives - fp)

    def cost(self, counts: Confusion) -> float:
        return self.expected(counts).cost(*self.costs) if self.costs else math.nan

    def loss(self, counts: Confusion) -> float:
        """The `metric` of these counts, turned so that less is better."""
        return {"cost": self.cost(counts), "fpr": counts.fpr}.get(self.metric, counts.fnr)

    def choose(self, sw: Sweep, rows: int) -> Confusion:
        """The real counts at the threshold for this goal. `sw` may hold a part of all `rows`."""
        if self.threshold is not None:
            return sw.at(self.threshold)
        population = self.population(sw)
        if not self.limits:
            best = population.cheapest(*self.costs) if self.costs else population.best("f1")
            return sw.at(best.threshold)
        limits = self.limits
        if "max_alerts" in limits:
            limits["max_alerts"] *= (sw.positives + sw.negatives) / rows
        # Where the limits cannot all be met, take the most recall that the other limits allow.
        for attempt in (limits, limits | {"min_recall": 0}):
            with suppress(InputError):
                return sw.at(population.constrained(**attempt).threshold)
        return sw.at(math.inf)

    def out_of_reach(self, sw: Sweep) -> InputError | None:
        """Why no threshold meets the limits, if none does."""
        try:
            if self.limits:
                self.population(sw).constrained(**self.limits)
        except InputError as problem:
            return problem
        return None
