"""How far an AUC can be trusted, whether two differ, and how many cases it takes."""

import bisect
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from evalkit import text
from evalkit.language import _
from evalkit.stats.bootstrap import Seed, bootstrap_auc
from evalkit.stats.checks import (
    Cases,
    check_cases,
    check_choice,
    check_share,
    check_two_of_each,
    paired_columns,
    warn,
    warn_if_reversed,
)
from evalkit.stats.interval import Interval, digits_for, level_text, normal_reach
from evalkit.stats.piles import sort_with_rows
from evalkit.stats.ranking import half_wins
from evalkit.stats.sweep import sweep

BORROWED_CASES = 8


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
            **{name: text.ratio(getattr(self, name), digits) for name in names},
            level=level_text(self.level),
            p="p < 0.001" if self.p_value < 0.001 else f"p = {text.ratio(self.p_value)}",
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
    """The AUC with a confidence interval, by "logit", "delong" or "bootstrap"."""
    check_choice(method, "method", ["logit", "delong", "bootstrap"])
    z = normal_reach(level)
    if method == "bootstrap":
        return bootstrap_auc(sweep(y_true, y_score, pos_label), level, n_resamples, random_state)
    auc, wins, losses = _placements(check_cases(y_true, y_score, pos_label))
    sizes, spreads = np.array([len(wins), len(losses)]), _spreads(wins, losses)
    se = math.sqrt(np.sum(spreads / sizes))
    if method == "logit":
        return Interval(auc, *_logit_ends(auc, spreads, sizes, level), se, level, method)
    if se == 0:
        warn(_('DeLong\'s interval has no width here. That is not certainty: use method="logit".'))
    return Interval(auc, max(auc - z * se, 0.0), min(auc + z * se, 1.0), se, level, method)


def compare_auc(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    level: float = 0.95,
    *,
    pos_label: object = None,
) -> Comparison:
    """DeLong's paired test of whether two models, scoring the same cases, differ in AUC."""
    reach = normal_reach(level)
    a = check_cases(y_true, score_a, pos_label, score_name="score_a")
    b = check_cases(y_true, score_b, pos_label, score_name="score_b")
    paired_columns(score_a, score_b, "score_b", "score_a")
    (auc_a, wins_a, losses_a), (auc_b, wins_b, losses_b) = _placements(a), _placements(b)
    difference = auc_a - auc_b
    se = math.sqrt(np.sum(_spreads(wins_a - wins_b, losses_a - losses_b) / a.class_sizes))
    if se > 0:
        z = difference / se
    elif difference == 0:
        z = 0.0
    else:
        z = se = math.nan
        warn(_("The AUCs differ by the same amount in every case, so the test is undefined."))
    low, high = max(difference - reach * se, -1.0), min(difference + reach * se, 1.0)
    p_value = math.erfc(abs(z) / math.sqrt(2))
    return Comparison(auc_a, auc_b, difference, low, high, z, p_value, level)


def positives_needed(auc: float, width: float, prevalence: float, level: float = 0.95) -> int:
    """How many positives make `auc_interval` this wide, for normal scores of equal spread."""
    shares = {"auc": auc, "width": width, "prevalence": prevalence, "level": level}
    for name, value in shares.items():
        check_share(value, name)
    spreads = np.full(2, _normal_spread(auc))

    def enough(positives: int) -> bool:
        sizes = np.array([positives, positives * (1 - prevalence) / prevalence])
        if sizes.min() < 2:
            return False
        low, high = _logit_ends(auc, spreads, sizes, level)
        return high - low <= width

    return bisect.bisect_left(range(2**62), True, lo=2, key=enough)


def _placements(cases: Cases) -> tuple[float, np.ndarray, np.ndarray]:
    """The AUC, then the half-points each positive wins and each negative loses, in row order."""
    high, low = cases.scores.compress(cases.positive), cases.scores.compress(~cases.positive)
    check_two_of_each(len(high), len(low))
    (high, high_rows), (low, low_rows) = sort_with_rows(high), sort_with_rows(low)
    wins, losses = np.empty(len(high), np.int64), np.empty(len(low), np.int64)
    wins[high_rows] = half_wins(high, low)
    losses[low_rows] = 2 * len(high) - half_wins(low, high)
    auc = int(wins.sum()) / (2 * len(high) * len(low))
    warn_if_reversed(auc, len(high), len(low))
    return auc, wins, losses


def _spreads(wins: np.ndarray, losses: np.ndarray) -> np.ndarray:
    """For positives, then negatives: the variance of a case's share of its pairs.

    Each divided by the size of its class, they add up to DeLong's variance of the AUC.
    """
    return np.array([wins.var(ddof=1) / len(losses) ** 2, losses.var(ddof=1) / len(wins) ** 2]) / 4


def _normal_spread(auc: float) -> float:
    """That variance when the scores of both classes are normal and equally wide."""
    from scipy.special import ndtri, owens_t

    return auc * (1 - auc) - 2 * owens_t(ndtri(auc), 1 / math.sqrt(3))


def _logit_ends(
    auc: float, spreads: np.ndarray, sizes: np.ndarray, level: float
) -> tuple[float, float]:
    """Welch's t interval for the log-odds of the AUC, made safe for small and lucky samples."""
    from scipy.special import expit, logit, stdtrit

    low = high = auc
    if 0 < auc < 1:
        # A handful of cases measures its own spread badly, so it leans on a typical one.
        freedoms = sizes - 1 + BORROWED_CASES
        parts = ((sizes - 1) * spreads + BORROWED_CASES * _normal_spread(auc)) / freedoms / sizes
        t = stdtrit(parts.sum() ** 2 / np.sum(parts**2 / freedoms), (1 + level) / 2)
        reach = t * math.sqrt(parts.sum()) / (auc * (1 - auc))
        low, high = expit(logit(auc) - reach), expit(logit(auc) + reach)
    # The rule of three: a share of about 3/n of the smaller class could score like the other
    # class, winning half of its pairs, and yet leave no trace in a sample of n.
    unseen = (1 - (1 - level) ** (1 / sizes.min())) * (1 + 1 / sizes.max())
    return float(min(low, 1 - unseen / 2)), float(max(high, unseen / 2))
