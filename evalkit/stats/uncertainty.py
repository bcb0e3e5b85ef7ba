"""How far an AUC can be trusted, whether two differ, and how many cases it takes."""

from __future__ import annotations

import bisect
import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from evalkit._support import checks, text
from evalkit._support.checks import Cases
from evalkit._support.findings import InputError, warn
from evalkit._support.interval import Interval, critical_z, digits_for, level_text, unseen_share
from evalkit._support.language import _
from evalkit.roc import running_total, sweep_cases
from evalkit.stats.bootstrap import Seed, bootstrap_auc
from evalkit.stats.design import by_cluster, cluster_count, critical_t, equal_cases, two_sided_p

PRIOR_CASES = 8  # How many cases the binormal variance counts for, beside the measured one.
FEW_CASES = 15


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
    design: dict = {"sample_weight": sample_weight, "cluster": cluster}
    a = checks.check_cases(y_true, score_a, pos_label, score_name="score_a", **design)
    b = checks.check_cases(y_true, score_b, pos_label, score_name="score_b", **design)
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
    auc, (parts, sizes) = sweep_cases(cases).auc, _variance_parts(cases, placements(cases))
    low, high = _logit_interval(auc, parts * sizes, sizes, level)
    return Interval(auc, low, high, math.sqrt(parts.sum()), level, "logit")


def paired_test(a: Cases, b: Cases, level: float) -> Comparison:
    """DeLong's test, for two models' scores of the same checked rows."""
    auc_a, auc_b = sweep_cases(a).auc, sweep_cases(b).auc
    parts, sizes = _variance_parts(a, placements(a) - placements(b))
    difference, se = auc_a - auc_b, math.sqrt(parts.sum())
    if se < checks.ROUNDING:
        z = 0.0 if abs(difference) < checks.ROUNDING else math.nan
        return Comparison(auc_a, auc_b, difference, z, z, z, 1 - z, level)
    # DeLong takes the variance as known. With few cases it is not, so we use Student's t.
    is_known = a.is_plain and sizes.min() >= FEW_CASES
    units = math.inf if is_known else sizes.min()
    z, margin = difference / se, critical_t(level, units) * se
    p_value = two_sided_p(z, math.inf if a.is_plain else units)
    if p_value < 1 - level and abs(difference) < margin:
        p_value = math.nan
    low, high = max(difference - margin, -1.0), min(difference + margin, 1.0)
    return Comparison(auc_a, auc_b, difference, low, high, z, p_value, level)


def _variance_parts(cases: Cases, placed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """What each class adds to DeLong's variance of the AUC, and that class's effective size.

    For clusters this is Obuchowski's variance: placements are added up within each cluster first.
    """
    errors, sizes = [], []
    for members in (cases.positive, ~cases.positive):
        weights = cases.row_weights * members
        weights /= weights.sum()
        errors.append(by_cluster(weights * (placed - np.dot(weights, placed)), cases))
        sizes.append(max(equal_cases(by_cluster(weights, cases)), 2))
    counts = np.array([*class_counts(cases), cluster_count(cases)])
    products = [errors[0] @ errors[0], errors[1] @ errors[1], 2 * errors[0] @ errors[1]]
    *parts, shared = products * counts / (counts - 1)  # Some clusters hold both classes.
    return np.array(parts) * max(1 + shared / (sum(parts) or 1), 0), np.round(sizes, 6)


def _binormal_variance(auc: float) -> float:
    """That variance when the scores of both classes are normal and equally wide."""
    from scipy.special import ndtri, owens_t

    return auc * (1 - auc) - 2 * owens_t(ndtri(auc), 1 / math.sqrt(3))


def _logit_interval(
    auc: float, variances: np.ndarray, sizes: np.ndarray, level: float
) -> tuple[float, float]:
    """Welch's t interval for the log-odds of the AUC, made safe for small and lucky samples."""
    from scipy.special import expit, logit, stdtrit

    low = high = auc
    if 0 < auc < 1:
        # A handful of cases measures its own variance badly, so we mix in a typical variance.
        degrees_of_freedom = sizes - 1 + PRIOR_CASES
        mixed = (sizes - 1) * variances + PRIOR_CASES * _binormal_variance(auc)
        parts = mixed / degrees_of_freedom / sizes
        t = stdtrit(parts.sum() ** 2 / np.sum(parts**2 / degrees_of_freedom), (1 + level) / 2)
        margin = t * math.sqrt(parts.sum()) / (auc * (1 - auc))
        low, high = expit(logit(auc) - margin), expit(logit(auc) + margin)
    # An unseen part of the smaller class could score like the other class, and win only half.
    unseen = unseen_share(sizes.min(), level) * (1 + 1 / sizes.max())
    return float(min(low, 1 - unseen / 2)), float(max(high, unseen / 2))
