"""The report's intervals. They rest on the real counts, also when the base rate is changed."""

import math
from typing import NamedTuple

import numpy as np

from evalkit._support.interval import Interval, wilson_interval
from evalkit._support.language import _
from evalkit._support.progress import with_progress
from evalkit._support.thresholds import with_infinity_first
from evalkit.app.reporting.goal import Goal
from evalkit.confusion import Confusion
from evalkit.roc import Sweep, running_total

LEVEL = 0.95
RESAMPLES = 200


class Range(NamedTuple):
    estimate: float
    low: float = math.nan
    high: float = math.nan

    @classmethod
    def of(cls, interval: Interval) -> "Range":
        return cls(interval.estimate, interval.low, interval.high)


def ranges(counts: Confusion, goal: Goal) -> dict[str, Range]:
    """Recall, precision, FPR, alerts and cost, at the goal's prevalence."""
    recall, precision, fpr = (
        Range.of(counts.interval(rate, LEVEL)) for rate in ("recall", "precision", "fpr")
    )
    expected, size = goal.expected(counts), counts.positives + counts.negatives
    if goal.prevalence is not None and counts.flagged:
        odds = goal.prevalence / (1 - goal.prevalence)
        low, high = odds * _lowest_ratio(recall, fpr), _lowest_ratio(fpr, recall) / odds
        precision = Range(expected.precision, low / (1 + low), 1 / (1 + high))
    alerts = Range(*(size * x for x in Range.of(wilson_interval(counts.flagged, size, LEVEL))))
    cost = _cost_range(counts, goal) if goal.costs else Range(math.nan)
    return {"recall": recall, "precision": precision, "fpr": fpr, "alerts": alerts, "cost": cost}


def _lowest_ratio(top: Range, bottom: Range) -> float:
    """The lower end for a ratio of two independent rates (Donner and Zou's MOVER-R)."""
    if top.estimate == 0:
        return 0.0
    a = bottom.high * (2 * bottom.estimate - bottom.high)
    b = top.estimate * bottom.estimate
    c = top.low * (2 * top.estimate - top.low)
    return c / (b + math.sqrt(b**2 - a * c))


def _cost_range(counts: Confusion, goal: Goal) -> Range:
    """Wilson's intervals for misses and false alarms, joined by squaring and adding."""
    expected, (cost_fn, cost_fp) = goal.expected(counts), goal.costs or (math.nan, math.nan)
    if_all_wrong = {"fnr": cost_fn * expected.positives, "fpr": cost_fp * expected.negatives}
    parts = [(counts.interval(rate, LEVEL), most) for rate, most in if_all_wrong.items() if most]
    less = math.hypot(*(most * (rate.estimate - rate.low) for rate, most in parts))
    more = math.hypot(*(most * (rate.high - rate.estimate) for rate, most in parts))
    cost = goal.cost(counts)
    return Range(cost, max(cost - less, 0.0), cost + more)


def bootstrap_losses(y_true: np.ndarray, scores: np.ndarray, goal: Goal, seed: int) -> np.ndarray:
    """The loss on many bootstrap samples. The same seed draws the same cases for every model.

    The threshold is chosen again in each sample, as its own noise is often the larger part.
    """
    # Only these thresholds can be chosen, and a short table is much faster to search.
    candidates = np.unique(np.r_[scores[y_true], scores.min()])
    if goal.threshold is not None:
        candidates = np.unique(np.r_[candidates, scores[scores >= goal.threshold]])
    row_of_case = len(candidates) - candidates.searchsorted(scores, "right")
    classes = row_of_case[y_true], row_of_case[~y_true]
    thresholds = with_infinity_first(candidates[::-1])
    rng, losses = np.random.default_rng(seed), []
    for _sample in with_progress(RESAMPLES, _("Resampling")):
        tp, fp = (
            running_total(np.bincount(rng.choice(rows, len(rows)), minlength=len(candidates)))
            for rows in classes
        )
        drawn = np.r_[True, np.diff(tp + fp) > 0]  # The rows that hold a case of this sample.
        sample = Sweep(thresholds[drawn], tp[drawn], fp[drawn])
        losses.append(goal.loss(goal.choose(sample, len(scores))))
    return np.array(losses)
