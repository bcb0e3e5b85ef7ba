"""The report's one resampler: choose a threshold, and choose it again in many resamples.

A resample gives each case, or each cluster, a random weight. The scores are sorted only once, so
a resample is a few running totals. A threshold does better on the resample that chose it than on
the full sample. On average, it does better by as much on the full sample than on new cases.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np

from evalkit._support import checks, limits, optimum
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


class Outcome:
    """A rule's counts and costs, from the totals of what it flags and the same totals for all."""

    def __init__(self, flagged: np.ndarray, everybody: np.ndarray) -> None:
        tp, fp, misses_avoided, alarms_paid = flagged.tolist()
        positives, negatives, self.cost_of_nobody, self.cost_of_everybody = everybody.tolist()
        self.size = positives + negatives
        self.counts = Confusion(math.nan, tp, fp, positives - tp, negatives - fp)
        self.cost = self.cost_of_nobody - misses_avoided + alarms_paid
        self.cost_without_model = min(self.cost_of_nobody, self.cost_of_everybody)

    def loss(self, metric: str) -> float:
        """The metric, turned so that less is better."""
        return {"cost": self.cost, "fpr": self.counts.fpr}.get(metric, self.counts.fnr)


class Tuning:
    """One model's threshold for a goal. `error_costs` is what each row costs if judged wrongly."""

    def __init__(self, cases: checks.Cases, error_costs: np.ndarray, goal: Goal) -> None:
        self.cases, self.error_costs, self.goal = cases, error_costs, goal
        self.sweep = sweep_cases(cases)
        # Lowering a threshold past negatives alone never helps, and a short table is much faster.
        is_candidate = np.diff(self.sweep.tp, prepend=0) > 0
        is_candidate[[0, -1]] = True
        if goal.threshold is not None:
            is_candidate[row_at(self.sweep.thresholds, goal.threshold)] = True
        self.thresholds = self.sweep.thresholds[is_candidate]
        rows = len(self.thresholds)
        first_row = rows - self.thresholds[::-1].searchsorted(cases.scores, "right")
        self._cells, self._size = first_row + rows * ~cases.positive, cases.row_weights.sum()
        self.table = self._count(cases.row_weights)
        self.row = self._choose(self.table)
        self.flagged = first_row <= self.row
        self.flags = {0: "nobody", rows - 1: "everybody"}.get(self.row, "some")
        self.on_these_rows = Outcome(self.table[:, self.row], self.table[:, -1])
        self.resampled: list[Outcome] = []
        self._flattery: list[np.ndarray] = []

    def add_resample(self, weights: np.ndarray) -> None:
        table = self._count(weights)
        row = self._choose(table)
        # Tuning again shows the noise of a limit's threshold. It would even out that of a cost.
        self.resampled.append(Outcome(table[:, self.row if self.goal.costs else row], table[:, -1]))
        # The gap at a fixed row is pure noise, with a mean of 0. Taking it off steadies the mean.
        chosen, fixed = (table[:, r] - self.table[:, r] for r in (row, self.row))
        self._flattery.append(chosen - fixed)

    @cached_property
    def expected(self) -> Outcome:
        """What to expect from this threshold on as many new cases."""
        if not self.resampled or self.flags != "some":
            return self.on_these_rows  # Flagging nobody or everybody does the same on any cases.
        flagged = self.table[:, self.row] - np.mean(self._flattery, axis=0)
        return Outcome(flagged.clip(0, self.table[:, -1]), self.table[:, -1])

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
        """TP, FP and the two sums of their error costs, by threshold, at the goal's prevalence."""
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
            return optimum.cheapest_row(misses_avoided, alarms_paid, 1, 1)
        if not goal.limits:
            return optimum.best_row(tp, fp, "f1")
        # Where the limits cannot all be met, take the most recall that the other limits allow.
        for attempt in (goal.limits, goal.limits | {"min_recall": 0}):
            with suppress(InputError):
                return limits.best_row(tp, fp, **attempt)
        return 0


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
