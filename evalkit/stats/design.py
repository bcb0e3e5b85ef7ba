"""Rows that are not one equal case each: some weigh more, and some belong to one cluster.

Both leave less information than the number of rows suggests. The question is always the same:
how many equal, independent cases would be as good as these rows?
"""

import math

import numpy as np

from evalkit._support.checks import ROUNDING, Cases
from evalkit._support.interval import Interval, critical_z, wilson, wilson_interval

ERRORS_TO_TRUST = 2  # With so many errors seen, the rows and the worst case count alike.
LIGHTEST = 0.05  # The share of a class's rows that we call its lightest.


def by_cluster(values: np.ndarray, cases: Cases) -> np.ndarray:
    """The sum of the values in each cluster. Without clusters, each row is its own."""
    return values if cases.clusters is None else np.bincount(cases.clusters, values)


def equal_cases(weights: np.ndarray) -> float:
    """Kish's effective size: 100 for a hundred equal weights, and less the more they differ."""
    return float(weights.sum() ** 2 / np.dot(weights, weights))


def typical(amounts: np.ndarray) -> float:
    """The mean amount, when each counts as much as it is large. It is 0 if there is none."""
    return float(np.dot(amounts, amounts) / amounts.sum()) if amounts.any() else 0.0


def cluster_count(cases: Cases) -> int:
    """How many separate cases these rows come from."""
    return int(np.count_nonzero(by_cluster(cases.row_weights, cases)))


def units(cases: Cases) -> float:
    """How many equal clusters a standard error rests on. Only clusters are ever that few."""
    if cases.clusters is None:
        return math.inf
    return max(equal_cases(np.bincount(cases.clusters).astype(float)), 2)


def critical_t(level: float, units: float) -> float:
    """`critical_z` for a standard error that was itself measured on so many units."""
    if math.isinf(units):
        return critical_z(level)
    from scipy.special import stdtrit

    return float(stdtrit(units - 1, (1 + level) / 2)) if units > 1 else math.inf


def two_sided_p(z: float, units: float) -> float:
    """The p-value that goes with `critical_t`. With infinitely many units it is the normal one."""
    from scipy.special import stdtr

    return float(2 * stdtr(units - 1, -abs(z)))


def cluster_effect(errors: np.ndarray, cases: Cases, level: float) -> float:
    """How many times the clusters multiply the variance of a sum of these errors: 1 or more.

    A few clusters measure that badly, so it includes the step from z to Student's t.
    """
    if cases.clusters is None or not errors.any():
        return 1.0
    count, sums = units(cases), by_cluster(errors, cases)
    measured = np.dot(sums, sums) / np.dot(errors, errors) * count / (count - 1)
    return max(float(measured) * (critical_t(level, count) / critical_z(level)) ** 2, 1.0)


def cautious(measured: float, worst: float, errors_seen: float) -> float:
    """A few errors cannot show how alike a cluster's rows are, so lean towards the worst case."""
    trust = errors_seen / (errors_seen + ERRORS_TO_TRUST)
    return measured**trust * worst ** (1 - trust)


def unseen_weights(cases: Cases, among: np.ndarray) -> tuple[float, float]:
    """What one more positive, and one more negative, would weigh among these rows.

    If only one low score in forty was checked, a positive there weighs forty, though the sample
    may hold none. The negatives show it. But a rebalanced sample has no such positive, so we first
    take out the factor by which the lightest rows of the two classes differ.
    """
    if cases.weights is None:
        return 1.0, 1.0
    weights, factor = cases.row_weights, 1.0
    if all(cases.class_sizes):
        classes = weights[cases.positive], weights[~cases.positive]
        light_positive, light_negative = (np.quantile(each, LIGHTEST) for each in classes)
        factor = float(light_positive / light_negative)
    as_negatives = np.where(cases.positive, weights / factor, weights)
    negative = typical(as_negatives[among]) or typical(as_negatives)
    return negative * factor, negative


def share_interval(
    hit: np.ndarray, cases: Cases, level: float, unseen: tuple[float, float] | None = None
) -> Interval:
    """The weighted share of the rows that are hits, with Wilson's interval.

    `unseen` is what one more hit, and one more row that is none, would weigh.
    """
    if not len(hit):
        return Interval(math.nan, level=level)
    share = float(np.average(hit, weights=cases.weights))
    if cases.is_plain:
        return wilson_interval(share, len(hit), level)
    # Count each side in steps of its own size, and then turn those odds back into weights.
    hit_step, other_step = _steps(hit, cases, level, unseen)
    hits, others = share / hit_step, (1 - share) / other_step
    low, high = (
        float(end * hit_step / (end * hit_step + (1 - end) * other_step))
        for end in wilson(hits, hits + others, level)
    )
    se = math.sqrt(share * (1 - share) * ((1 - share) * hit_step + share * other_step))
    return Interval(share, low, high, se, level, "wilson")


def effective_size(
    hit: np.ndarray, cases: Cases, level: float, unseen: tuple[float, float] | None = None
) -> float:
    """How many equal, independent cases would measure the share of hits as well as these rows."""
    if cases.is_plain:
        return len(hit)
    share = float(np.average(hit, weights=cases.weights))
    hit_step, other_step = _steps(hit, cases, level, unseen)
    return 1 / ((1 - share) * hit_step + share * other_step)


def _steps(
    hit: np.ndarray, cases: Cases, level: float, unseen: tuple[float, float] | None
) -> tuple[float, float]:
    """The share of the whole weight that one independent hit stands for, and one other case."""
    weights = cases.row_weights
    whole = weights.sum()
    if cluster_count(cases) < 2:
        return 1.0, 1.0
    unseen_hit, unseen_other = unseen or (typical(weights),) * 2
    hit_step = max(typical(weights[hit]), unseen_hit)
    other_step = max(typical(weights[~hit]), unseen_other)
    effect = 1.0
    if cases.clusters is not None:
        hit_weight = weights[hit].sum()
        errors = weights * (hit - hit_weight / whole)
        errors[abs(errors) < ROUNDING * weights] = 0
        measured = cluster_effect(errors, cases, level)
        all_rows_alike = equal_cases(weights) / equal_cases(by_cluster(weights, cases))
        rarer = min(hit_weight / hit_step, weights[~hit].sum() / other_step)
        effect = cautious(measured, max(all_rows_alike, measured), rarer / measured)
    return float(effect * hit_step / whole), float(effect * other_step / whole)
