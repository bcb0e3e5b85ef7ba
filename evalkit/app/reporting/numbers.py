"""Every number in a report."""

import math
import warnings
from dataclasses import dataclass

import numpy as np

from evalkit._support.checks import check_cost
from evalkit._support.findings import InputError
from evalkit.app.tables import Scores
from evalkit.confusion import Confusion
from evalkit.roc import Sweep, sweep
from evalkit.stats.bootstrap import Seed, generator
from evalkit.stats.calibration import Calibration, calibration
from evalkit.stats.cross_validation import CrossValidatedThreshold, cross_validate_threshold
from evalkit.stats.interval import Interval
from evalkit.stats.uncertainty import Comparison, auc_interval, compare_auc

LEVEL = 0.95
FOLDS = 5

Costs = tuple[float, float]  # of a miss, and of a false alarm


@dataclass(frozen=True, eq=False)
class Model:
    """One column of scores. Whatever its cases cannot support is None."""

    name: str
    sweep: Sweep
    auc: Interval | None
    tuned: Confusion
    validation: CrossValidatedThreshold | None
    calibration: Calibration | None

    @property
    def flags(self) -> str:
        """Whom the tuned threshold flags: "nobody", "some" or "everybody"."""
        if not self.tuned.flagged:
            return "nobody"
        return "some" if self.tuned.fn + self.tuned.tn else "everybody"


@dataclass(frozen=True)
class Gap:
    """How far a model trails the leader. `p_value` and the interval allow for every pair."""

    name: str
    comparison: Comparison
    p_value: float

    @property
    def is_significant(self) -> bool:
        return self.p_value < 1 - LEVEL


@dataclass(frozen=True, eq=False)
class Numbers:
    """The models from the highest AUC down, and the gap from the first to each other one."""

    data: Scores
    costs: Costs | None
    models: list[Model]
    gaps: list[Gap]

    @property
    def leader(self) -> Model:
        return self.models[0]

    @property
    def pairs(self) -> int:
        return math.comb(len(self.models), 2)

    def cost(self, counts: Confusion) -> float:
        return counts.cost(*self.costs) if self.costs else math.nan

    def cost_range(self, counts: Confusion) -> tuple[float, float]:
        """Wilson's intervals for misses and false alarms, joined by squaring and adding."""
        cost_fn, cost_fp = self.costs or (math.nan, math.nan)
        parts = [
            (counts.interval("recall", LEVEL), cost_fn * counts.positives),
            (counts.interval("specificity", LEVEL), cost_fp * counts.negatives),
        ]
        less = math.hypot(*(stake * (rate.high - rate.estimate) for rate, stake in parts))
        more = math.hypot(*(stake * (rate.estimate - rate.low) for rate, stake in parts))
        return max(self.cost(counts) - less, 0.0), self.cost(counts) + more

    @property
    def cost_without_model(self) -> float:
        """The cost of flagging nobody or of flagging everybody, whichever is less."""
        sw = self.leader.sweep
        return min(self.cost(sw.at(math.inf)), self.cost(sw.at(-math.inf)))


def check_both_costs(cost_fn: float | None, cost_fp: float | None) -> Costs | None:
    if cost_fn is None and cost_fp is None:
        return None
    if cost_fn is None or cost_fp is None:
        raise InputError("both_costs_needed")
    check_cost(cost_fn, "cost_fn")
    check_cost(cost_fp, "cost_fp")
    if cost_fn == cost_fp == 0:
        raise InputError("zero_costs")
    return float(cost_fn), float(cost_fp)


def quietly() -> warnings.catch_warnings:
    """Silence the warnings about scores, which a report states as doubts."""
    return warnings.catch_warnings(action="ignore", category=UserWarning)


def measure(data: Scores, costs: Costs | None, random_state: Seed) -> Numbers:
    # One seed for all, so that every model meets the same folds.
    seed = random_state
    if not isinstance(seed, int):
        seed = int(generator(seed).integers(2**32))
    with quietly():
        models = [_model(name, data, costs, seed) for name in data.scores]
        models.sort(key=lambda model: -model.sweep.auc)
        return Numbers(data, costs, models, _gaps(data, models))


def _model(name: str, data: Scores, costs: Costs | None, seed: int) -> Model:
    y_true, y_score = data.y_true, data.scores[name]
    sw = sweep(y_true, y_score)
    auc = validation = None
    if (folds := int(min(FOLDS, sw.positives, sw.negatives))) >= 2:
        cost_fn, cost_fp = costs or (None, None)
        auc = auc_interval(y_true, y_score, LEVEL)
        validation = cross_validate_threshold(
            y_true, y_score, cost_fn=cost_fn, cost_fp=cost_fp, cv=folds, random_state=seed
        )
    tuned = sw.cheapest(*costs) if costs else sw.best("f1")
    distinct = sw.thresholds[1:]
    probabilities = len(distinct) > 2 and distinct[-1] >= 0 and distinct[0] <= 1
    reliability = calibration(y_true, y_score, level=LEVEL) if probabilities else None
    return Model(name, sw, auc, tuned, validation, reliability)


def _gaps(data: Scores, models: list[Model]) -> list[Gap]:
    leader, *others = models
    if not leader.auc:
        return []
    # The data picked the leader, so Bonferroni's correction counts all pairs, not just these.
    pairs, gaps = math.comb(len(models), 2), []
    for other in others:
        both = data.scores[leader.name], data.scores[other.name]
        test = compare_auc(data.y_true, *both, 1 - (1 - LEVEL) / pairs)
        gaps.append(Gap(other.name, test, float(np.minimum(test.p_value * pairs, 1))))
    return gaps
