"""The report's one resampler: choose a threshold, and choose it again in many resamples.

A resample gives each case, or each cluster, a random weight. The scores are sorted only once, so
a resample is a few running totals. A threshold does better on the resample that chose it than on
the full sample. On average, it does better by as much on the full sample than on new cases.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from evalkit._support import limits, optimum
from evalkit._support.checks import Cases
from evalkit._support.findings import InputError
from evalkit._support.language import _
from evalkit._support.progress import with_progress
from evalkit._support.thresholds import row_at
from evalkit.app.reporting.goal import Goal
from evalkit.confusion import Confusion
from evalkit.roc import sweep_cases
from evalkit.stats.bootstrap import Seed, generator

RESAMPLES = 200
MANY_ROWS = 100_000  # From here on, half as many resamples save seconds, and do nearly as well.
EVERYBODY = -1  # The last row of a table flags everybody.


class Totals(NamedTuple):
    """What a rule flags. Each is one number, or in a table one for each threshold."""

    tp: Any
    fp: Any
    misses_avoided: Any  # What the true positives would have cost as misses.
    alarms_paid: Any

    def at(self, row: int) -> "Totals":
        return Totals(*(float(column[row]) for column in self))


@dataclass(frozen=True)
class Performance:
    """A rule's counts and costs, from the totals of what it flags and the same totals for all."""

    flagged: Totals
    everybody: Totals

    @property
    def size(self) -> float:
        return self.everybody.tp + self.everybody.fp

    @property
    def counts(self) -> Confusion:
        tp, fp = self.flagged.tp, self.flagged.fp
        return Confusion(math.nan, tp, fp, self.everybody.tp - tp, self.everybody.fp - fp)

    @property
    def cost_of_nobody(self) -> float:
        return self.everybody.misses_avoided

    @property
    def cost_of_everybody(self) -> float:
        return self.everybody.alarms_paid

    @property
    def cost_without_model(self) -> float:
        return min(self.cost_of_nobody, self.cost_of_everybody)

    @property
    def cost(self) -> float:
        return self.cost_of_nobody - self.flagged.misses_avoided + self.flagged.alarms_paid

    def loss(self, metric: str) -> float:
        """The metric, turned so that less is better."""
        return {"cost": self.cost, "fpr": self.counts.fpr}.get(metric, self.counts.fnr)


class Tuning:
    """The best threshold for a goal on some cases, or else the `threshold` that is given.

    `error_costs` is what each row costs if it is judged wrongly.
    """

    def __init__(
        self, cases: Cases, error_costs: np.ndarray, goal: Goal, threshold: float | None = None
    ) -> None:
        self.cases, self.error_costs, self.goal = cases, error_costs, goal
        self.is_tuned = threshold is None
        self.thresholds = _candidates(cases, threshold)
        rows = len(self.thresholds)
        first_row = rows - self.thresholds[::-1].searchsorted(cases.scores, "right")
        self._cells, self._size = first_row + rows * ~cases.positive, cases.row_weights.sum()
        self._flat_costs = _flat_costs(cases.positive, error_costs)
        self.table = self._count(cases.row_weights)
        if threshold is None:
            self.row = self._choose(self.table)
        else:
            self.row = row_at(self.thresholds, threshold)
        self.flagged = first_row <= self.row
        self.flags = {0: "nobody", rows - 1: "everybody"}.get(self.row, "some")
        self.on_these_rows = Performance(self.table.at(self.row), self.table.at(EVERYBODY))
        self.resampled: list[Performance] = []
        self._flattery: list[np.ndarray] = []

    def add_resample(self, weights: np.ndarray) -> None:
        table = self._count(weights)
        row = self._choose(table)
        self.resampled.append(Performance(table.at(row), table.at(EVERYBODY)))
        # The gap at a fixed row is pure noise, with a mean of 0. Taking it off steadies the mean.
        chosen, fixed = (np.subtract(table.at(r), self.table.at(r)) for r in (row, self.row))
        self._flattery.append(chosen - fixed)

    @cached_property
    def expected(self) -> Performance:
        """What to expect from this threshold on as many new cases. Read it after `resample`."""
        found = self.on_these_rows
        if not self.resampled or self.flags != "some":
            return found  # Flagging nobody or everybody does the same on any cases.
        flagged = np.subtract(found.flagged, np.mean(self._flattery, axis=0))
        return replace(found, flagged=Totals(*flagged.clip(0, found.everybody).tolist()))

    @cached_property
    def out_of_reach(self) -> InputError | None:
        """Why no threshold meets the limits, if none does."""
        try:
            if self.goal.limits:
                limits.best_row(self.table.tp, self.table.fp, **self.goal.limits)
        except InputError as problem:
            return problem
        return None

    def _count(self, weights: np.ndarray) -> Totals:
        """The totals at each threshold, for as many cases as the sample's, at the goal's share."""
        tp, fp = self._running_totals(weights)
        if self._flat_costs:  # This saves half of the report's time for resampling.
            misses_avoided, alarms_paid = tp * self._flat_costs[0], fp * self._flat_costs[1]
        else:
            misses_avoided, alarms_paid = self._running_totals(weights * self.error_costs)
        positives, negatives, rate = tp[EVERYBODY], fp[EVERYBODY], self.goal.prevalence
        if rate is not None:
            up, down = rate * self._size / positives, (1 - rate) * self._size / negatives
        else:
            up = down = self._size / (positives + negatives)
        return Totals(tp * up, fp * down, misses_avoided * up, alarms_paid * down)

    def _running_totals(self, amounts: np.ndarray) -> np.ndarray:
        """The amounts that each threshold flags: one row for positives, and one for negatives."""
        sums = np.bincount(self._cells, amounts, 2 * len(self.thresholds))
        return sums.reshape(2, -1).cumsum(axis=1)

    def _choose(self, table: Totals) -> int:
        goal = self.goal
        if goal.costs:
            return optimum.cheapest_row(table.misses_avoided, table.alarms_paid, 1, 1)
        if not goal.limits:
            return optimum.best_row(table.tp, table.fp, "f1")
        # Where the limits cannot all be met, take the most recall that the other limits allow.
        for attempt in (goal.limits, goal.limits | {"min_recall": 0}):
            with suppress(InputError):
                return limits.best_row(table.tp, table.fp, **attempt)
        return 0


def _flat_costs(positive: np.ndarray, error_costs: np.ndarray) -> list[float]:
    """The one cost of a miss and the one of a false alarm. Empty if they differ by row."""
    by_class = error_costs[positive], error_costs[~positive]
    is_flat = all(len(costs) and costs.min() == costs.max() for costs in by_class)
    return [float(costs[0]) for costs in by_class] if is_flat else []


def _candidates(cases: Cases, given: float | None) -> np.ndarray:
    """The thresholds to count at. Lowering one past negatives alone never helps, and is slow."""
    sweep = sweep_cases(cases)
    is_candidate = np.diff(sweep.tp, prepend=0) > 0
    is_candidate[[0, EVERYBODY]] = True
    if given is not None:
        is_candidate[row_at(sweep.thresholds, given)] = True
    return sweep.thresholds[is_candidate]


def resample(tunings: Sequence[Tuning], random_state: Seed) -> None:
    """Give all the models the same resamples, so that they can be compared in pairs."""
    cases, rng = tunings[0].cases, generator(random_state)
    weights, clusters = cases.row_weights, cases.clusters
    count = RESAMPLES if len(weights) < MANY_ROWS else RESAMPLES // 2
    for _resample in with_progress(count, _("Resampling")):
        # Exponential weights vary as much as a bootstrap's counts, but never lose a whole class.
        drawn = rng.standard_exponential(len(weights) if clusters is None else clusters.max() + 1)
        drawn = weights * (drawn if clusters is None else drawn[clusters])
        for tuning in tunings:
            tuning.add_resample(drawn)
