"""Intervals for decisions that the rows did not choose. They rest on the real rows."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from evalkit._support.checks import Cases
from evalkit._support.interval import Interval, critical_z
from evalkit.roc import sweep_cases
from evalkit.stats import design, uncertainty

LEVEL = 0.95
Figures = dict[str, Interval]


def strict_level(tests: int) -> float:
    """Of many tests, one would fail by luck. Bonferroni's level allows for that."""
    return 1 - (1 - LEVEL) / max(tests, 1)


def exact(value: float) -> Interval:
    return Interval(value, value, value)


def scaled(found: Interval, factor: float) -> Interval:
    low, high = sorted([found.low * factor, found.high * factor])
    return Interval(found.estimate * factor + 0, low + 0, high + 0)  # Adding 0 turns -0.0 to 0.0.


def complement(share: Interval) -> Interval:
    return Interval(1 - share.estimate, 1 - share.high, 1 - share.low)


def difference(a: Interval, b: Interval) -> Interval:
    """a - b, for two independent figures (Newcombe)."""
    gap = a.estimate - b.estimate
    less = math.hypot(a.estimate - a.low, b.high - b.estimate)
    more = math.hypot(a.high - a.estimate, b.estimate - b.low)
    return Interval(gap, gap - less, gap + more)


def quotient(top: Interval, bottom: Interval) -> Interval:
    """top / bottom, for two independent rates (Donner and Zou's MOVER-R)."""
    if math.isnan(top.estimate + bottom.estimate) or top.estimate == bottom.estimate == 0:
        return Interval(math.nan)
    with np.errstate(divide="ignore"):
        estimate, high = np.divide([top.estimate, 1], [bottom.estimate, _lowest(bottom, top)])
    return Interval(float(estimate), _lowest(top, bottom), float(high))


def _lowest(top: Interval, bottom: Interval) -> float:
    if top.low == 0:
        return 0.0
    a = bottom.high * (2 * bottom.estimate - bottom.high)
    b = top.estimate * bottom.estimate
    c = top.low * (2 * top.estimate - top.low)
    return c / (b + math.sqrt(max(b**2 - a * c, 0)))


def at_prevalence(cases: Cases, prevalence: float | None) -> Cases:
    """The same rows, weighted so that this share of them is positive."""
    if prevalence is None:
        return cases
    share = np.average(cases.positive, weights=cases.weights)
    factors = np.where(cases.positive, prevalence / share, (1 - prevalence) / (1 - share))
    return replace(cases, weights=cases.row_weights * factors)


def auc(cases: Cases, level: float = LEVEL) -> Interval:
    """The AUC with its interval, or as much of that as the cases allow."""
    smaller_class = min(uncertainty.class_counts(cases))
    if smaller_class < 2:
        return Interval(sweep_cases(cases).auc if smaller_class else math.nan)
    return uncertainty.logit_interval(cases, level)


def base_rate(cases: Cases, level: float) -> Interval:
    return _positive_share(cases, np.ones(len(cases.positive), bool), level)


def rates(cases: Cases, flagged: np.ndarray, prevalence: float | None, level: float) -> Figures:
    """Recall, precision and FPR."""
    flagged_positive, flagged_negative = design.unseen_weights(cases, flagged)
    other_positive, other_negative = design.unseen_weights(cases, ~flagged)
    recall, fpr = (
        design.share_interval(flagged[members], cases.take(members), level, unseen)
        for members, unseen in [
            (cases.positive, (flagged_positive, other_positive)),
            (~cases.positive, (flagged_negative, other_negative)),
        ]
    )
    if prevalence is None:
        precision = _positive_share(cases, flagged, level)
    else:
        precision = _by_bayes(quotient(recall, fpr), prevalence)
    return {"recall": recall, "precision": precision, "fpr": fpr}


def npv(cases: Cases, flagged: np.ndarray, prevalence: float | None, level: float) -> Interval:
    """The negative predictive value is the precision of the opposite question."""
    opposite = replace(cases, positive=~cases.positive)
    share = None if prevalence is None else 1 - prevalence
    return rates(opposite, ~flagged, share, level)["precision"]


def _positive_share(cases: Cases, among: np.ndarray, level: float) -> Interval:
    rows = cases.take(among)
    return design.share_interval(rows.positive, rows, level, design.unseen_weights(cases, among))


def _by_bayes(likelihood_ratio: Interval, prevalence: float) -> Interval:
    odds = scaled(likelihood_ratio, prevalence / (1 - prevalence))
    estimate, low, high = (1 - 1 / (1 + x) for x in (odds.estimate, odds.low, odds.high))
    return Interval(estimate, low, high)


class Total(NamedTuple):
    """A sum of costs, and how far one more case that the sample lacks could move it."""

    estimate: float
    se: float
    rise: float
    fall: float

    def interval(self, level: float) -> Interval:
        """Each end is that of a sample with one more such case, as errors may be few and dear."""
        z = critical_z(level)
        less, more = (step + z * math.hypot(self.se, step) for step in (self.fall, self.rise))
        return Interval(self.estimate, self.estimate - less, self.estimate + more)


class Bill:
    """What decisions cost on some cases. `error_costs` is each row's cost if judged wrongly."""

    def __init__(
        self, cases: Cases, error_costs: np.ndarray, prevalence: float | None, level: float = LEVEL
    ) -> None:
        self.cases, self.error_costs = at_prevalence(cases, prevalence), error_costs
        self.level, self._knows_base_rate = level, prevalence is not None
        self._dear_miss = _dear(error_costs[cases.positive])
        self._dear_alarm = _dear(error_costs[~cases.positive])

    def cost(self, flagged: np.ndarray) -> Interval:
        rise = max(self._one_miss(~flagged), self._one_alarm(flagged))
        found = self._total(self._paid(flagged), rise, 0).interval(self.level)
        return replace(found, low=max(found.low, 0))

    def gain(self, ours: np.ndarray, theirs: np.ndarray) -> Total:
        """How much less our decisions cost than theirs."""
        only_ours, only_theirs = ours & ~theirs, theirs & ~ours
        rise = max(self._one_miss(only_ours), self._one_alarm(only_theirs))
        fall = max(self._one_miss(only_theirs), self._one_alarm(only_ours))
        return self._total(self._paid(theirs) - self._paid(ours), rise, fall)

    def saving(self, flagged: np.ndarray) -> Interval:
        """The gain over the better of the two rules that need no model."""
        gains = [self.gain(flagged, rule).interval(self.level) for rule in self._without_model()]
        return Interval(*np.min([[g.estimate, g.low, g.high] for g in gains], axis=0).tolist())

    @property
    def cost_without_model(self) -> float:
        weights = self.cases.row_weights
        return min(float(np.dot(weights, self._paid(rule))) for rule in self._without_model())

    def _without_model(self) -> list[np.ndarray]:
        return [np.full(len(self.error_costs), flag) for flag in (False, True)]

    def _paid(self, flagged: np.ndarray) -> np.ndarray:
        return self.error_costs * (flagged != self.cases.positive)

    def _one_miss(self, among: np.ndarray) -> float:
        weight, _negative = design.unseen_weights(self.cases, among)
        return weight * self._dear_miss if among.any() else 0.0

    def _one_alarm(self, among: np.ndarray) -> float:
        _positive, weight = design.unseen_weights(self.cases, among)
        return weight * self._dear_alarm if among.any() else 0.0

    def _total(self, amounts: np.ndarray, rise: float, fall: float) -> Total:
        weights, positive = self.cases.row_weights, self.cases.positive
        # A known base rate is no source of noise, so there each class has its own mean.
        parts = positive.astype(int) if self._knows_base_rate else np.zeros(len(positive), int)
        means = np.bincount(parts, weights * amounts) / np.bincount(parts, weights)
        errors = weights * (amounts - means[parts])
        effect = design.cluster_effect(errors, self.cases, self.level)
        se = math.sqrt(effect * np.dot(errors, errors))
        # In clusters, errors come several at a time.
        return Total(float(np.dot(weights, amounts)), se, rise * effect, fall * effect)


def _dear(costs: np.ndarray) -> float:
    """The size of the costs that make up the noise of their sum. A long tail draws it up."""
    largest = costs.max(initial=0)  # In this unit, no fourth power overflows.
    return largest * math.sqrt(design.typical((costs / largest) ** 2)) if largest else 0.0
