"""Calibration (are the scores good probabilities?) and decision curves."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from evalkit._support import checks, text
from evalkit._support.checks import Cases
from evalkit._support.findings import InputError
from evalkit._support.interval import wilson
from evalkit._support.language import _
from evalkit._support.thresholds import row_at
from evalkit.roc import sweep_cases
from evalkit.stats.design import effective_size, unseen_weights

MOST_BINS = 10**7


@dataclass(frozen=True, eq=False, repr=False)
class Calibration:
    """For each bin that holds cases: the mean probability, and the share that were positive."""

    predicted: np.ndarray
    observed: np.ndarray
    counts: np.ndarray
    low: np.ndarray
    high: np.ndarray
    brier: float
    log_loss: float
    mean_predicted: float
    prevalence: float
    level: float
    effective_sizes: np.ndarray  # The `counts`, less what weights and clusters take from them.

    def __repr__(self) -> str:
        predicted, observed = text.percent(self.mean_predicted, 2), text.percent(self.prevalence, 2)
        return _(
            "Brier score {brier:.4f}, log loss {log_loss:.4f}\n"
            "Predicted {predicted} positive, observed {observed}"
        ).format(brier=self.brier, log_loss=self.log_loss, predicted=predicted, observed=observed)


@dataclass(frozen=True, eq=False, repr=False)
class NetBenefit:
    """The net benefit of the `model`, and of flagging everyone (`treat_all`), at each threshold."""

    thresholds: np.ndarray
    model: np.ndarray
    treat_all: np.ndarray

    def __repr__(self) -> str:
        rows = [[_("Threshold"), _("Net benefit"), _("Flagging everyone")]]
        for i in np.unique(np.linspace(0, len(self.thresholds) - 1, 5).astype(int)):
            benefits = text.rate(self.model[i], 4), text.rate(self.treat_all[i], 4)
            rows.append([f"{self.thresholds[i]:.4g}", *benefits])
        return text.table(rows)


def calibration(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    n_bins: int = 10,
    strategy: str = "quantile",
    level: float = 0.95,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    cluster: ArrayLike | None = None,
) -> Calibration:
    """Compare predicted probabilities with how often the cases were positive.

    The Brier score is the mean of (p - y)², also called the mean squared error. Log loss is the
    mean of -log(the probability given to the true class), also called cross-entropy.

    Parameters
    ----------
    y_true : array-like
        The true class of each case.
    y_prob : array-like
        Each case's predicted probability of being positive, from 0 to 1.
    n_bins : int, default 10
        The number of bins. Tied probabilities share a bin, and empty bins are left out.
    strategy : {"quantile", "uniform"}, default "quantile"
        Bins with equal counts, or of equal width.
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
    Calibration
        `brier`, `log_loss`, `mean_predicted` and `prevalence`, and for each bin `predicted`,
        `observed`, `counts`, `low` and `high`.

    Examples
    --------
    >>> import evalkit as ek
    >>> loans = ek.datasets.credit()
    >>> ek.calibration(loans.bad, loans.logistic)
    Brier score 0.1660, log loss 0.5056
    Predicted 29.84% positive, observed 30.00%
    """
    checks.check_count(n_bins, "n_bins", least=1)
    if n_bins > MOST_BINS:
        raise InputError("too_many_bins", value=n_bins, most=MOST_BINS)
    checks.check_choice(strategy, "strategy", ["quantile", "uniform"])
    cases = check_probabilities(y_true, y_prob, pos_label, sample_weight, cluster)
    return calibration_of_cases(cases, n_bins, strategy, level)


def calibration_of_cases(cases: Cases, n_bins: int, strategy: str, level: float) -> Calibration:
    """The calibration of input that has passed the checks."""
    positive, probability, weights = cases.positive, cases.scores.astype(float), cases.row_weights
    bins = bin_of_each_case(probability, n_bins, strategy)
    used = np.unique(bins)
    summed = None, weights, weights * positive, weights * probability
    counts, total, positives, expected = (np.bincount(bins, each)[used] for each in summed)
    sizes = counts
    if not cases.is_plain:
        sizes = np.array([_effective_size(cases, bins == number, level) for number in used])
    # As in scikit-learn, a probability of 0 for the true class counts as the smallest step.
    for_the_truth = np.where(positive, probability, 1 - probability).clip(np.finfo(float).eps)
    return Calibration(
        expected / total,
        positives / total,
        counts,
        *wilson(positives / total * sizes, sizes, level),
        brier=float(np.average((probability - positive) ** 2, weights=weights)),
        log_loss=float(np.average(-np.log(for_the_truth), weights=weights)),
        mean_predicted=float(np.average(probability, weights=weights)),
        prevalence=float(np.average(positive, weights=weights)),
        level=level,
        effective_sizes=sizes,
    )


def _effective_size(cases: Cases, in_bin: np.ndarray, level: float) -> float:
    rows = cases.take(in_bin)
    return effective_size(rows.positive, rows, level, unseen_weights(cases, in_bin))


def bin_of_each_case(probability: np.ndarray, n_bins: int, strategy: str) -> np.ndarray:
    # scikit-learn's calibration_curve bins much like this, but does not return the counts.
    steps = np.linspace(0, 1, n_bins + 1)[1:-1]
    if strategy == "uniform":
        return steps.searchsorted(probability)
    edges = np.percentile(probability, 100 * steps)
    # A tie that spans several edges would fill a bin, so it gets one of its own.
    return np.maximum(edges.searchsorted(probability), edges.searchsorted(probability, "right") - 1)


def net_benefit(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    thresholds: ArrayLike | None = None,
    *,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
) -> NetBenefit:
    """Net benefit at each threshold t: (TP - FP * t / (1 - t)) / all cases.

    Drawn against t, it is called a decision curve.

    Parameters
    ----------
    y_true : array-like
        The true class of each case.
    y_prob : array-like
        Each case's predicted probability of being positive, from 0 to 1.
    thresholds : array-like, optional
        By default 0.01, 0.02, ... 0.99.
    pos_label : object, optional
        The positive class. Not needed for 0/1, -1/1 or booleans.
    sample_weight : array-like, optional
        How much each case counts.

    Returns
    -------
    NetBenefit
        With the arrays `thresholds`, `model` and `treat_all`. Flagging nobody has net benefit 0.

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.net_benefit([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8], thresholds=[0.2]).model
    array([0.4375])
    """
    table = sweep_cases(check_probabilities(y_true, y_prob, pos_label, sample_weight))
    given = np.arange(1, 100) / 100 if thresholds is None else np.atleast_1d(thresholds)
    cuts = checks.check_numbers(checks.column(given, "thresholds"), "thresholds").astype(float)
    checks.refuse_rows((cuts < 0) | (cuts >= 1), "thresholds_out_of_range")
    rows, odds = [row_at(table.thresholds, float(cut)) for cut in cuts], cuts / (1 - cuts)
    size = table.positives + table.negatives
    model = (table.tp[rows] - odds * table.fp[rows]) / size
    return NetBenefit(cuts, model, (table.positives - odds * table.negatives) / size)


def check_probabilities(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    cluster: ArrayLike | None = None,
) -> Cases:
    """`check_cases`, for scores that must lie between 0 and 1."""
    cases = checks.check_cases(
        y_true, y_prob, pos_label, sample_weight, score_name="y_prob", cluster=cluster
    )
    checks.refuse_rows((cases.scores < 0) | (cases.scores > 1), "not_probabilities")
    return cases
