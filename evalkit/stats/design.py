"""Rows that are not one equal case each: some weigh more, and some belong to one cluster.

Both leave less information than the number of rows suggests. The question is always the same:
how many equal, independent cases would be as good as these rows?
"""

import math

import numpy as np

from evalkit._support.checks import Cases
from evalkit._support.interval import Interval, critical_z, wilson_interval


def by_cluster(values: np.ndarray, cases: Cases) -> np.ndarray:
    """The sum of the values in each cluster. Without clusters, each row is its own."""
    return values if cases.clusters is None else np.bincount(cases.clusters, values)


def equal_cases(weights: np.ndarray) -> float:
    """Kish's effective size: 100 for a hundred equal weights, and less the more they differ."""
    return float(weights.sum() ** 2 / np.dot(weights, weights))


def cluster_count(cases: Cases) -> int:
    """How many separate cases these rows come from."""
    return int(np.count_nonzero(by_cluster(cases.row_weights, cases)))


def critical_t(level: float, units: float) -> float:
    """`critical_z` for a standard error that was itself measured on so many units."""
    from scipy.special import stdtrit

    return float(stdtrit(units - 1, (1 + level) / 2)) if units > 1 else math.inf


def two_sided_p(z: float, units: float) -> float:
    """The p-value that goes with `critical_t`. With infinitely many units it is the normal one."""
    from scipy.special import stdtr

    return float(2 * stdtr(units - 1, -abs(z)))


def effective_size(hit: np.ndarray, cases: Cases, level: float) -> float:
    """How many equal, independent cases would measure the share of hits as well as these rows."""
    if cases.is_plain:
        return len(hit)
    weights = cases.row_weights / cases.row_weights.sum()
    share, count = np.dot(weights, hit), cluster_count(cases)
    most, least = equal_cases(weights), equal_cases(by_cluster(weights, cases))
    if count < 2:
        return 1.0
    variance = np.sum(by_cluster(weights * (hit - share), cases) ** 2)
    measured = min(share * (1 - share) / variance, most) if variance > 1e-24 else most
    # A few hits, or a few misses, cannot show how alike a cluster's rows are. So we mix in the
    # worst case, in which all its rows are the same, and let it count for two of them.
    seen = min(share, 1 - share) * measured
    size = (seen + 2) / (seen / measured + 2 / least)
    if cases.clusters is None:
        return float(size)
    return float(size * (critical_z(level) / critical_t(level, count)) ** 2)


def share_interval(hit: np.ndarray, cases: Cases, level: float) -> Interval:
    """The weighted share of the rows that are hits, with Wilson's interval."""
    if not len(hit):
        return Interval(math.nan, level=level)
    share, size = float(np.average(hit, weights=cases.weights)), effective_size(hit, cases, level)
    return wilson_interval(share, size, level)
