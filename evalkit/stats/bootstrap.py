"""The bootstrap: resample the test set many times, and see how much a number or a curve moves."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from evalkit._support import checks, text
from evalkit._support.interval import Interval, level_text, unseen_share
from evalkit._support.language import _
from evalkit._support.progress import with_progress
from evalkit.roc import Sweep, area_under_roc, running_total, sweep

Seed = int | np.random.Generator | np.random.RandomState | None
# A statistic turns the columns tp and fp of a table of counts into a number or a curve.
Statistic = Callable[[np.ndarray, np.ndarray], Any]

_GRID = np.arange(201) / 200


@dataclass(frozen=True, eq=False, repr=False)
class Band:
    """A curve with an interval at each `x`: the FPR of a "roc" curve, the recall of a "pr" one."""

    x: np.ndarray
    estimate: np.ndarray
    low: np.ndarray
    high: np.ndarray
    level: float
    curve: str
    auc: float | None = None  # Of a ROC curve: exact, which the area over `x` is not.

    def __repr__(self) -> str:
        roc = self.curve == "roc"
        names = [_("FPR"), _("TPR")] if roc else [_("Recall"), _("Precision")]
        rows = [
            [text.rate(values[row]) for values in (self.x, self.estimate, self.low, self.high)]
            for row in self.x.searchsorted([0.01, 0.1, 0.5] if roc else [0.1, 0.5, 0.9])
        ]
        title = _("{level} band, one point at a time").format(level=level_text(self.level))
        return title + "\n" + text.table([[*names, _("Low"), _("High")], *rows])


def average_precision_interval(
    y_true: ArrayLike,
    y_score: ArrayLike,
    level: float = 0.95,
    *,
    pos_label: object = None,
    n_resamples: int = 2000,
    random_state: Seed = None,
) -> Interval:
    """Average precision with a bootstrap interval, at the prevalence of these cases.

    Parameters
    ----------
    y_true : array-like
        The true class of each case.
    y_score : array-like
        The score of each case. Higher means more likely to be positive.
    level : float, default 0.95
        The confidence level.
    pos_label : object, optional
        The positive class. Not needed for 0/1, -1/1 or booleans.
    n_resamples : int, default 2000
        The number of bootstrap samples.
    random_state : int, Generator or RandomState, optional
        Give a seed to get the same result each time.

    Returns
    -------
    Interval
        With `estimate`, `low`, `high` and `se`.

    Examples
    --------
    >>> import evalkit as ek
    >>> loans = ek.datasets.credit()
    >>> ek.average_precision_interval(loans.bad, loans.logistic, random_state=0)
    0.599 (95% interval 0.550 to 0.656)
    """

    def average_precision(tp: np.ndarray, fp: np.ndarray) -> float:
        return np.sum(np.diff(tp) * (tp / np.maximum(tp + fp, 1))[1:]) / tp[-1]

    checks.check_share(level, "level")
    table = sweep(y_true, y_score, pos_label)
    values = _resample(average_precision, table, "pr", n_resamples, random_state)
    return _percentile_interval(table.average_precision, table.prevalence, values, table, level)


def roc_band(
    y_true: ArrayLike,
    y_score: ArrayLike,
    level: float = 0.95,
    *,
    pos_label: object = None,
    n_resamples: int = 2000,
    random_state: Seed = None,
) -> Band:
    """The ROC curve with a bootstrap interval for its height at each false positive rate.

    Parameters
    ----------
    y_true : array-like
        The true class of each case.
    y_score : array-like
        The score of each case. Higher means more likely to be positive.
    level : float, default 0.95
        The confidence level.
    pos_label : object, optional
        The positive class. Not needed for 0/1, -1/1 or booleans.
    n_resamples : int, default 2000
        The number of bootstrap samples.
    random_state : int, Generator or RandomState, optional
        Give a seed to get the same result each time.

    Returns
    -------
    Band
        With the arrays `x` (the FPR), `estimate`, `low` and `high`.

    Examples
    --------
    >>> import evalkit as ek
    >>> loans = ek.datasets.credit()
    >>> ek.roc_band(loans.bad, loans.logistic, random_state=0)
    95% band, one point at a time
    FPR      TPR    Low   High
    0.010  0.113  0.023  0.167
    0.100  0.403  0.343  0.480
    0.500  0.877  0.830  0.920
    """
    checks.check_share(level, "level")
    table = sweep(y_true, y_score, pos_label)
    # With many negatives the curve does its climbing left of the grid's first step.
    fine = np.geomspace(1e-6, _GRID[1], 40, endpoint=False)
    fpr = np.union1d(_GRID, fine[fine * table.negatives >= 1])

    def tpr(tp: np.ndarray, fp: np.ndarray) -> np.ndarray:
        return np.interp(fpr, fp / fp[-1], tp) / tp[-1]

    low, high = _percentiles(_resample(tpr, table, "roc", n_resamples, random_state), level)
    return Band(fpr, tpr(table.tp, table.fp), low, high, level, "roc", table.auc)


def pr_band(
    y_true: ArrayLike,
    y_score: ArrayLike,
    level: float = 0.95,
    *,
    pos_label: object = None,
    n_resamples: int = 2000,
    random_state: Seed = None,
) -> Band:
    """The precision on first reaching each recall, with a bootstrap interval.

    Parameters
    ----------
    y_true : array-like
        The true class of each case.
    y_score : array-like
        The score of each case. Higher means more likely to be positive.
    level : float, default 0.95
        The confidence level.
    pos_label : object, optional
        The positive class. Not needed for 0/1, -1/1 or booleans.
    n_resamples : int, default 2000
        The number of bootstrap samples.
    random_state : int, Generator or RandomState, optional
        Give a seed to get the same result each time.

    Returns
    -------
    Band
        With the arrays `x` (the recall), `estimate`, `low` and `high`.

    Examples
    --------
    >>> import evalkit as ek
    >>> loans = ek.datasets.credit()
    >>> ek.pr_band(loans.bad, loans.logistic, random_state=0)
    95% band, one point at a time
    Recall  Precision    Low   High
    0.100       0.811  0.682  0.938
    0.500       0.598  0.551  0.665
    0.900       0.421  0.386  0.457
    """
    checks.check_share(level, "level")
    table = sweep(y_true, y_score, pos_label)
    found = np.maximum((np.arange(table.positives + 1) / table.positives).searchsorted(_GRID), 1)

    def precision(tp: np.ndarray, fp: np.ndarray) -> np.ndarray:
        rows = tp.searchsorted(found)
        return tp[rows] / (tp[rows] + fp[rows])

    low, high = _percentiles(_resample(precision, table, "pr", n_resamples, random_state), level)
    return Band(_GRID.copy(), precision(table.tp, table.fp), low, high, level, "pr")


def generator(seed: Seed) -> np.random.Generator:
    # Before NumPy 2.2, default_rng does not take a RandomState, but does take its bit generator.
    return np.random.default_rng(getattr(seed, "_bit_generator", seed))


def bootstrap_auc(table: Sweep, level: float, n_resamples: int, random_state: Seed) -> Interval:
    values = _resample(area_under_roc, table, "roc", n_resamples, random_state)
    return _percentile_interval(table.auc, 0.5, values, table, level)


def _resample(statistic: Statistic, table: Sweep, curve: str, count: int, seed: Seed) -> np.ndarray:
    """The statistic of many bootstrap samples. Each class keeps its size, and nothing is sorted."""
    checks.check_count(count, "n_resamples", least=2)
    checks.check_two_of_each(table.positives, table.negatives)
    # Merging a run of negatives into one row changes no curve. For ROC, so with positives too.
    keep, rng = _ends_of_flat_runs(table.tp), generator(seed)
    if curve == "roc":
        keep &= _ends_of_flat_runs(table.fp)
    new_tp, new_fp = _class_resampler(table.tp[keep], rng), _class_resampler(table.fp[keep], rng)
    return np.array([statistic(new_tp(), new_fp()) for i in with_progress(count, _("Resampling"))])


def _class_resampler(column: np.ndarray, rng: np.random.Generator) -> Callable[[], np.ndarray]:
    """A function that draws one class with replacement and returns its new running count."""
    counts, size = np.diff(column), column[-1]
    if size > 10 * np.count_nonzero(counts):
        # Many cases to a row: it is quicker to draw each row's count than each case.
        shares = counts / size
        return lambda: running_total(rng.multinomial(size, shares))
    row_of_case, rows = np.repeat(np.arange(1, len(column)), counts), len(column)
    return lambda: np.bincount(row_of_case[rng.integers(size, size=size)], minlength=rows).cumsum()


def _ends_of_flat_runs(column: np.ndarray) -> np.ndarray:
    return np.r_[True, column[:-2] != column[2:], True]


def _percentiles(values: np.ndarray, level: float) -> np.ndarray:
    return np.quantile(values, [(1 - level) / 2, (1 + level) / 2], axis=0)


def _percentile_interval(
    estimate: float, guessing: float, values: np.ndarray, table: Sweep, level: float
) -> Interval:
    low, high = _percentiles(values, level).tolist()
    # No resample can hold a kind of case that the sample lacks. On those, we may only be guessing.
    unseen = unseen_share(min(table.positives, table.negatives), level)
    low, high = min(low, 1 - unseen * (1 - guessing)), max(high, unseen * guessing)
    return Interval(estimate, low, high, float(values.std(ddof=1)), level, "bootstrap")
