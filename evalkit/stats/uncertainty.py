"""How far an AUC can be trusted, whether two differ, and how many cases it takes."""

from __future__ import annotations

import bisect
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from evalkit._support import text
from evalkit._support.checks import (
    Cases,
    check_cases,
    check_choice,
    check_share,
    check_two_of_each,
    paired_columns,
    warn_if_reversed,
)
from evalkit._support.findings import warn
from evalkit._support.interval import Interval, critical_z, digits_for, level_text
from evalkit._support.language import _
from evalkit.roc import pairs_won, sweep
from evalkit.stats.bootstrap import Seed, bootstrap_auc

PRIOR_CASES = 8  # How many cases the binormal variance counts for, beside the measured one.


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
        return _(
            "AUC {auc_a} against {auc_b}\n"
            "Difference {difference} ({level} interval {low} to {high}), {p}"
        ).format(
            **{name: text.rate(getattr(self, name), digits) for name in names},
            level=level_text(self.level),
            p="p < 0.001" if self.p_value < 0.001 else f"p = {text.rate(self.p_value)}",
        )


def auc_interval(
    y_true: ArrayLike,
    y_score: ArrayLike,
    level: float = 0.95,
    *,
    method: str = "logit",
    pos_label: object = None,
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
    pos_label : object, optional
        The positive class. Not needed for 0/1, -1/1 or booleans.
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
    check_choice(method, "method", ["logit", "delong", "bootstrap"])
    z = critical_z(level)
    if method == "bootstrap":
        return bootstrap_auc(sweep(y_true, y_score, pos_label), level, n_resamples, random_state)
    auc, wins, losses = _placements(check_cases(y_true, y_score, pos_label))
    sizes, variances = np.array([len(wins), len(losses)]), _placement_variances(wins, losses)
    se = math.sqrt(np.sum(variances / sizes))
    if method == "logit":
        return Interval(auc, *_logit_interval(auc, variances, sizes, level), se, level, method)
    if se == 0:
        warn("no_delong_width")
    return Interval(auc, max(auc - z * se, 0.0), min(auc + z * se, 1.0), se, level, method)


def compare_auc(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    level: float = 0.95,
    *,
    pos_label: object = None,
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
    critical = critical_z(level)
    a = check_cases(y_true, score_a, pos_label, score_name="score_a")
    b = check_cases(y_true, score_b, pos_label, score_name="score_b")
    paired_columns(score_a, score_b, "score_b", "score_a")
    (auc_a, wins_a, losses_a), (auc_b, wins_b, losses_b) = _placements(a), _placements(b)
    difference = auc_a - auc_b
    se = math.sqrt(
        np.sum(_placement_variances(wins_a - wins_b, losses_a - losses_b) / a.class_sizes)
    )
    if se > 0:
        z = difference / se
    elif difference == 0:
        z = 0.0
    else:
        z = se = math.nan
        warn("undefined_test")
    low, high = max(difference - critical * se, -1.0), min(difference + critical * se, 1.0)
    p_value = math.erfc(abs(z) / math.sqrt(2))
    return Comparison(auc_a, auc_b, difference, low, high, z, p_value, level)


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
        check_share(value, name)
    variances = np.full(2, _binormal_variance(auc))

    def enough(positives: int) -> bool:
        sizes = np.array([positives, positives * (1 - prevalence) / prevalence])
        if sizes.min() < 2:
            return False
        low, high = _logit_interval(auc, variances, sizes, level)
        return high - low <= width

    return bisect.bisect_left(range(2**62), True, lo=2, key=enough)


def _placements(cases: Cases) -> tuple[float, np.ndarray, np.ndarray]:
    """The AUC, then the pairs that each positive wins and each negative loses. Ties count half."""
    positives, negatives = cases.positive_scores, cases.negative_scores
    check_two_of_each(len(positives), len(negatives))
    wins = _pairs_won(positives, negatives)
    losses = len(positives) - _pairs_won(negatives, positives)
    auc = float(wins.sum()) / (len(positives) * len(negatives))
    warn_if_reversed(auc, len(positives), len(negatives))
    return auc, wins, losses


def _pairs_won(scores: np.ndarray, rivals: np.ndarray) -> np.ndarray:
    # Sorted scores are much faster to look up. The paired test needs them back in row order.
    order, result = np.argsort(scores), np.empty(len(scores))
    result[order] = pairs_won(scores[order], np.sort(rivals))
    return result


def _placement_variances(wins: np.ndarray, losses: np.ndarray) -> np.ndarray:
    """For positives, then negatives: the variance of a case's share of its pairs.

    Each divided by the size of its class, they add up to DeLong's variance of the AUC.
    """
    return np.array([wins.var(ddof=1) / len(losses) ** 2, losses.var(ddof=1) / len(wins) ** 2])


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
    # The rule of three: a share of about 3/n of the smaller class could score like the other
    # class, winning half of its pairs, and yet leave no trace in a sample of n.
    unseen = (1 - (1 - level) ** (1 / sizes.min())) * (1 + 1 / sizes.max())
    return float(min(low, 1 - unseen / 2)), float(max(high, unseen / 2))
