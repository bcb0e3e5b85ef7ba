"""The report's one resampler: choose a threshold, and choose it again in many resamples.

A resample gives each case, or each cluster, a random weight. The scores are sorted only once, so
a resample is a few running totals. A threshold does better on the resample that chose it than on
the full sample. On average, it does better by as much on the full sample than on new cases.
"""

import math
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

import numpy as np

from evalkit._support import limits, optimum
from evalkit._support.checks import Cases
from evalkit._support.findings import InputError
from evalkit._support.language import _
from evalkit._support.progress import with_progress
from evalkit._support.thresholds import row_at, with_infinity_first
from evalkit.app.reporting.goal import Goal
from evalkit.confusion import Confusion
from evalkit.stats.bootstrap import Seed, generator

RESAMPLES = 200
MANY_ROWS = 100_000  # From here on, half as many resamples save seconds, and do nearly as well.


class Outcome(NamedTuple):
    """What a rule flags: the cases, and what they would cost as errors. Then the same for all."""

    tp: float
    fp: float
    misses_avoided: float
    alarms_paid: float
    positives: float
    negatives: float
    cost_of_nobody: float
    cost_of_everybody: float

    @property
    def counts(self) -> Confusion:
        fn, tn = self.positives - self.tp, self.negatives - self.fp
        return Confusion(math.nan, self.tp, self.fp, fn, tn)

    @property
    def cost(self) -> float:
        return self.cost_of_nobody - self.misses_avoided + self.alarms_paid

    def loss(self, metric: str) -> float:
        """The metric, turned so that less is better."""
        return {"cost": self.cost, "fpr": self.counts.fpr}.get(metric, self.counts.fnr)


class Tuning:
    """One model's threshold for a goal. `error_costs` is what each row costs if judged wrongly."""

    def __init__(self, cases: Cases, error_costs: np.ndarray, goal: Goal) -> None:
        self.cases, self.error_costs, self.goal = cases, error_costs, goal
        # Lowering a threshold past negatives alone never helps, and a short table is much faster.
        candidates = [cases.positive_scores, np.sort(cases.scores)[:1]]
        if goal.threshold is not None:
            every = with_infinity_first(np.unique(cases.scores)[::-1])
            candidates.append(cases.scores[cases.scores == every[row_at(every, goal.threshold)]])
        rising = np.unique(np.concatenate(candidates))
        self.thresholds = with_infinity_first(rising[::-1])
        first_row = len(self.thresholds) - rising.searchsorted(cases.scores, "right")
        self._cells = first_row + len(self.thresholds) * ~cases.positive
        self._size = cases.row_weights.sum()
        self.table = self._count(cases.row_weights)
        self.row = self._choose(self.table)
        self.on_these_rows = _outcome(self.table, self.row)
        self.at_this_threshold: list[Outcome] = []  # One for each resample.
        self.tuned_again: list[Outcome] = []
        self._flattery: list[np.ndarray] = []

    def add_resample(self, weights: np.ndarray) -> None:
        table = self._count(weights)
        row = self._choose(table)
        self.at_this_threshold.append(_outcome(table, self.row))
        self.tuned_again.append(_outcome(table, row))
        # The gap at a fixed row is pure noise, with a mean of 0. Taking it off steadies the mean.
        chosen, fixed = (table[:, r] - self.table[:, r] for r in (row, self.row))
        self._flattery.append(chosen - fixed)

    @cached_property
    def expected(self) -> Outcome:
        """What to expect from this threshold on as many new cases."""
        if not self._flattery or self.row in (0, len(self.thresholds) - 1):
            return self.on_these_rows  # Flagging nobody or everybody does the same on any cases.
        everybody = self.table[:, -1]
        flagged = (self.table[:, self.row] - np.mean(self._flattery, axis=0)).clip(0, everybody)
        return Outcome(*flagged.tolist(), *everybody.tolist())

    @cached_property
    def out_of_reach(self) -> InputError | None:
        """Why no threshold meets the limits, if none does."""
        try:
            if self.goal.limits:
                limits.best_row(self.table[0], self.table[1], **self.goal.limits)
        except InputError as problem:
            return problem
        return None

    def _count(self, weights: np.ndarray) -> np.ndarray:
        """The first four fields of an `Outcome` at each threshold, at the goal's prevalence."""
        summed = [weights, weights * self.error_costs]
        table = np.array([np.bincount(self._cells, w, 2 * len(self.thresholds)) for w in summed])
        table = table.reshape(4, -1).cumsum(axis=1)
        sizes, rate = table[:2, -1], self.goal.prevalence
        shares = np.full(2, 1 / sizes.sum()) if rate is None else [rate, 1 - rate] / sizes
        if rate is not None or sizes.sum() != self._size:
            table *= np.tile(shares * self._size, 2)[:, np.newaxis]
        return table

    def _choose(self, table: np.ndarray) -> int:
        (tp, fp, misses_avoided, alarms_paid), goal = table, self.goal
        if goal.threshold is not None:
            return row_at(self.thresholds, goal.threshold)
        if goal.costs:
            return optimum.best_row(misses_avoided, alarms_paid, optimum.saving(1, 1))
        if not goal.limits:
            return optimum.best_row(tp, fp, optimum.OBJECTIVES["f1"])
        # Where the limits cannot all be met, take the most recall that the other limits allow.
        for attempt in (goal.limits, goal.limits | {"min_recall": 0}):
            with suppress(InputError):
                return limits.best_row(tp, fp, **attempt)
        return 0


def resample(tunings: list[Tuning], random_state: Seed) -> None:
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


def _outcome(table: np.ndarray, row: int) -> Outcome:
    return Outcome(*table[:, row].tolist(), *table[:, -1].tolist())
