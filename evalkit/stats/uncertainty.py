"""How far an AUC can be trusted, whether two differ, and how many cases it takes."""

from __future__ import annotations

import bisect
import math
from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from evalkit._support import checks, text
from evalkit._support.checks import Cases
from evalkit._support.findings import InputError, warn
from evalkit._support.interval import Interval, critical_z, digits_for, level_text, unseen_share
from evalkit._support.language import _
from evalkit.roc import running_total, sweep_cases
from evalkit.stats import design
from evalkit.stats.bootstrap import Seed, bootstrap_auc
from evalkit.stats.design import by_cluster, cluster_count, critical_t, equal_cases, two_sided_p

PRIOR_CASES = 8  # How many cases the binormal variance counts for, beside the measured one.
FEW_CASES = 15
MUCH_HEAVIER = 1.5  # An unseen case matters if it weighs so many times the cases of its class.
_NODES, _NODE_WEIGHTS = np.polynomial.legendre.leggauss(16)  # For a smooth integral from -1 to 1.


@dataclass(frozen=True, repr=False)
class Comparison:
    """Two AUCs on the same cases. The interval and the test are about `auc_a - auc_b`."""

    auc_a: float
    auc_b: float
    difference: float
    low: float
    high: float
    z: float
    p_value: float
    level: float

    def __repr__(self) -> str:
        digits = digits_for(self.high - self.low)
        names = ("auc_a", "auc_b", "difference", "low", "high")
        written = {name: text.rate(getattr(self, name), digits) for name in names}
        p = "p < 0.001" if self.p_value < 0.001 else f"p = {text.rate(self.p_value)}"
        return _(
            "AUC {auc_a} against {auc_b}\n"
            "Difference {difference} ({level} interval {low} to {high}), {p}"
        ).format(**written, level=level_text(self.level), p=p)


def auc_interval(
    y_true: ArrayLike,
    y_score: ArrayLike,
    level: float = 0.95,
    *,
    method: str = "logit",
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    cluster: ArrayLike | None = None,
    n_resamples: int = 2000,
    random_state: Seed = None,
) -> Interval:
    """The AUC with a confidence interval.

    Parameters
    ----------
    y_true : array-like
        The true class of each case.
    y_score : array-like
        The score of each case. Higher means more likely to be positive.
    level : float, default 0.95
        The confidence level.
    method : {"logit", "delong", "bootstrap"}, default "logit"
        "delong" is what R's pROC gives. "logit" is safer when a class has few cases.
        "bootstrap" takes no weights or clusters.
    pos_label : object, optional
        The positive class. Not needed for 0/1, -1/1 or booleans.
    sample_weight : array-like, optional
        Sampling weights: how many cases of the population each row stands for.
    cluster : array-like, optional
        An id for each row, such as the patient. Rows with one id are not taken as independent.
    n_resamples : int, default 2000
        The number of bootstrap samples.
    random_state : int, Generator or RandomState, optional
        Give a seed to get the same result each time.

    Returns
    -------
    Interval
        With `estimate`, `low`, `high` and the standard error `se`.

    Examples
    --------
    >>> import evalkit as ek
    >>> loans = ek.datasets.credit()
    >>> ek.auc_interval(loans.bad, loans.logistic)
    0.788 (95% interval 0.756 to 0.816)
    """
    checks.check_choice(method, "method", ["logit", "delong", "bootstrap"])
    z = critical_z(level)
    cases = checks.check_cases(y_true, y_score, pos_label, sample_weight, cluster=cluster)
    checks.check_two_of_each(*class_counts(cases))
    if method == "bootstrap":
        if not cases.is_plain:
            raise InputError("plain_bootstrap_only")
        found = bootstrap_auc(sweep_cases(cases), level, n_resamples, random_state)
    else:
        found = logit_interval(cases, level)
    checks.warn_if_reversed(found.estimate, *cases.class_sizes)
    if method != "delong":
        return found
    if found.se == 0:
        warn("no_delong_width")
    low, high = max(found.estimate - z * found.se, 0.0), min(found.estimate + z * found.se, 1.0)
    return replace(found, low=low, high=high, method=method)


def compare_auc(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    level: float = 0.95,
    *,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    cluster: ArrayLike | None = None,
) -> Comparison:
    """DeLong's paired test of whether two models, scoring the same cases, differ in AUC.

    Parameters
    ----------
    y_true : array-like
        The true class of each case.
    score_a, score_b : array-like
        The two models' scores, in the same order as `y_true`.
    level : float, default 0.95
        The confidence level.
    pos_label : object, optional
        The positive class. Not needed for 0/1, -1/1 or booleans.
    sample_weight : array-like, optional
        Sampling weights: how many cases of the population each row stands for.
    cluster : array-like, optional
        An id for each row, such as the patient. Rows with one id are not taken as independent.

    Returns
    -------
    Comparison
        `auc_a`, `auc_b`, their `difference` with `low` and `high`, `z` and a two-sided `p_value`.

    Examples
    --------
    >>> import evalkit as ek
    >>> loans = ek.datasets.credit()
    >>> ek.compare_auc(loans.bad, loans.logistic, loans.boosting)
    AUC 0.788 against 0.785
    Difference 0.003 (95% interval -0.018 to 0.024), p = 0.777
    """
    checks.check_share(level, "level")
    a, b = (
        checks.check_cases(y_true, x, pos_label, sample_weight, score_name=name, cluster=cluster)
        for name, x in (("score_a", score_a), ("score_b", score_b))
    )
    checks.paired_columns(score_a, score_b, "score_b", "score_a")
    checks.check_two_of_each(*class_counts(a))
    test = paired_test(a, b, level)
    for auc in (test.auc_a, test.auc_b):
        checks.warn_if_reversed(auc, *a.class_sizes)
    if math.isnan(test.p_value):
        warn("undefined_test" if math.isnan(test.low) else "too_few_to_test")
    return test


def positives_needed(auc: float, width: float, prevalence: float, level: float = 0.95) -> int:
    """How many positives make `auc_interval` this wide, for normal scores of equal spread.

    Parameters
    ----------
    auc : float
        The AUC that you expect.
    width : float
        The distance from one end of the interval to the other.
    prevalence : float
        The share of positives in the test set.
    level : float, default 0.95
        The confidence level.

    Returns
    -------
    int

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.positives_needed(auc=0.8, width=0.1, prevalence=0.1)
    83
    """
    shares = {"auc": auc, "width": width, "prevalence": prevalence, "level": level}
    for name, value in shares.items():
        checks.check_share(value, name)
    variances = np.full(2, _binormal_variance(auc))

    def enough(positives: int) -> bool:
        sizes = np.array([positives, positives * (1 - prevalence) / prevalence])
        if sizes.min() < 2:
            return False
        low, high = _logit_interval(auc, variances, sizes, level)
        return high - low <= width

    return bisect.bisect_left(range(2**62), True, lo=2, key=enough)


def class_counts(cases: Cases) -> list[int]:
    """How many separate cases have a positive row, and how many a negative one."""
    return [cluster_count(cases.take(members)) for members in (cases.positive, ~cases.positive)]


def placements(cases: Cases) -> np.ndarray:
    """For each row, the share of its pairs that the positive wins. Each class averages the AUC."""
    order, shares = np.argsort(cases.scores), np.empty(len(cases.scores))
    scores, positive, weights = cases.scores[order], cases.positive[order], cases.row_weights[order]
    for members in (positive, ~positive):
        below = running_total(weights[~members])
        first, last = (scores[~members].searchsorted(scores[members], s) for s in ("left", "right"))
        shares[order[members]] = (below[first] + below[last]) / (2 * below[-1])
    return np.where(cases.positive, shares, 1 - shares)


def logit_interval(cases: Cases, level: float) -> Interval:
    """The default interval, for input that has passed the checks."""
    found = _as_sampled(cases, level)
    for is_positive, weight in _unseen_cases(cases):
        other = _as_sampled(_with_case(cases, is_positive, weight), level)
        found = replace(found, low=min(found.low, other.low), high=max(found.high, other.high))
    return found


def paired_test(a: Cases, b: Cases, level: float) -> Comparison:
    """DeLong's test, for two models' scores of the same checked rows."""
    auc_a, auc_b = sweep_cases(a).auc, sweep_cases(b).auc
    gaps = placements(a) - placements(b)
    difference, variance = auc_a - auc_b, _variance_parts(a, gaps).sum()
    for is_positive, weight in _unseen_cases(a):
        # It would score like a case of the other class, on which the two models differ this much.
        others, weights = a.positive != is_positive, a.row_weights
        share = weight / (weight + weights[~others].sum())
        variance += share**2 * np.average(gaps[others] ** 2, weights=weights[others])
    se = math.sqrt(variance)
    if se < checks.ROUNDING:
        z = 0.0 if abs(difference) < checks.ROUNDING else math.nan
        return Comparison(auc_a, auc_b, difference, z, z, z, 1 - z, level)
    # DeLong takes the variance as known. With few cases it is not, so we use Student's t.
    fewest = _equal_clusters(a).min()
    units = math.inf if a.is_plain and fewest >= FEW_CASES else fewest
    z, margin = difference / se, critical_t(level, units) * se
    p_value = two_sided_p(z, math.inf if a.is_plain else units)
    if p_value < 1 - level and abs(difference) < margin:
        p_value = math.nan
    low, high = max(difference - margin, -1.0), min(difference + margin, 1.0)
    return Comparison(auc_a, auc_b, difference, low, high, z, p_value, level)


def _as_sampled(cases: Cases, level: float) -> Interval:
    """The interval from the kinds of case that the sample holds."""
    auc, placed = sweep_cases(cases).auc, placements(cases)
    parts, sizes = _variance_parts(cases, placed), _equal_clusters(cases)
    se, least_t = math.sqrt(parts.sum()), 0.0
    if cluster_count(cases) < len(placed):
        # A large cluster, such as a site, is worth many cases, but never more than its rows.
        rows = replace(cases, clusters=None)
        row_parts = _variance_parts(rows, placed)
        if row_parts.sum() > parts.sum():
            parts = row_parts
        worth = np.divide(row_parts, parts, out=np.ones(2), where=parts > 0).clip(max=1)
        measured = np.maximum(_equal_clusters(rows) * worth, sizes)
        errors_seen = min(auc, 1 - auc) * measured
        sizes = np.round([*map(design.cautious, measured, sizes, errors_seen)], 6)
        least_t = critical_t(level, design.units(cases)) * se / math.sqrt(parts.sum() or 1)
    low, high = _logit_interval(auc, parts * sizes, sizes, level, least_t)
    return Interval(auc, low, high, se, level, "logit")


def _unseen_cases(cases: Cases) -> list[tuple[bool, float]]:
    """The class and the weight of a case that the sample may lack, and that would outweigh it."""
    if cases.weights is None:
        return []
    unseen = design.unseen_weights(cases, np.ones(len(cases.positive), bool))
    return [
        (is_positive, weight)
        for is_positive, weight in zip((True, False), unseen, strict=True)
        if weight > MUCH_HEAVIER * design.typical(cases.row_weights[cases.positive == is_positive])
    ]


def _with_case(cases: Cases, is_positive: bool, weight: float) -> Cases:
    """These cases and one more, which scores like the middle case of the other class."""
    others = np.flatnonzero(cases.positive != is_positive)
    others = others[np.argsort(cases.scores[others])]
    below = cases.row_weights[others].cumsum()
    middle = others[below.searchsorted(below[-1] / 2)]
    more = cases.take(np.append(np.arange(len(cases.positive)), middle))
    positive, weights = np.append(cases.positive, is_positive), np.append(cases.row_weights, weight)
    return replace(more, positive=positive, weights=weights)


def _equal_clusters(cases: Cases) -> np.ndarray:
    """For each class, how many clusters of equal weight its clusters are worth."""
    classes = cases.positive, ~cases.positive
    sizes = [equal_cases(by_cluster(cases.row_weights * members, cases)) for members in classes]
    return np.round(sizes, 6).clip(2)


def _variance_parts(cases: Cases, placed: np.ndarray) -> np.ndarray:
    """What each class adds to DeLong's variance of the AUC.

    For clusters this is Obuchowski's variance: placements are added up within each cluster first.
    """
    errors = []
    for members in (cases.positive, ~cases.positive):
        weights = cases.row_weights * members
        weights /= weights.sum()
        errors.append(by_cluster(weights * (placed - np.dot(weights, placed)), cases))
    counts = np.array([*class_counts(cases), cluster_count(cases)])
    products = [errors[0] @ errors[0], errors[1] @ errors[1], 2 * errors[0] @ errors[1]]
    *parts, shared = products * counts / (counts - 1)  # Some clusters hold both classes.
    return np.array(parts) * max(1 + shared / (sum(parts) or 1), 0)


def _logit_interval(
    auc: float, variances: np.ndarray, sizes: np.ndarray, level: float, least_t: float = 0
) -> tuple[float, float]:
    """Welch's t interval for the log-odds of the AUC, made safe for small and lucky samples."""
    low = high = auc
    if 0 < auc < 1:
        # A handful of cases measures its own variance badly, so we mix in a typical variance.
        degrees_of_freedom = sizes - 1 + PRIOR_CASES
        mixed = (sizes - 1) * variances + PRIOR_CASES * _binormal_variance(auc)
        parts = mixed / degrees_of_freedom / sizes
        t = _student_t(level, parts.sum() ** 2 / np.sum(parts**2 / degrees_of_freedom))
        margin = max(t, least_t) * math.sqrt(parts.sum()) / (auc * (1 - auc))
        shrink = math.exp(-margin)  # The odds are divided, and multiplied, by e to the margin.
        low, high = auc * shrink / (auc * shrink + 1 - auc), auc / (auc + (1 - auc) * shrink)
    # An unseen part of the smaller class could score like the other class, and win only half.
    unseen = unseen_share(sizes.min(), level) * (1 + 1 / sizes.max())
    return float(min(low, 1 - unseen / 2)), float(max(high, unseen / 2))


# The next two do without SciPy, so that the default interval also runs in a browser.


def _binormal_variance(auc: float) -> float:
    """The variance of the placements when both classes' scores are normal and equally wide.

    It is the covariance of two pairs that share a case, whose score gaps correlate by sin 30°.
    """
    z, half_range = NormalDist().inv_cdf(auc), math.radians(30) / 2
    heights = np.exp(-(z**2) / (1 + np.sin(half_range * (1 + _NODES)))) / (2 * math.pi)
    return float(half_range * np.dot(_NODE_WEIGHTS, heights))


def _student_t(level: float, degrees_of_freedom: float) -> float:
    """Fisher's series for t. From nine degrees of freedom, it has five right digits at 95%."""
    z = critical_z(level)
    terms = [
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    ]
    return sum(term / degrees_of_freedom**power for power, term in enumerate(terms))
