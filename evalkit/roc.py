"""From scores to counts, and from counts to an area.

score   label      threshold   TP   FP
                         inf    0    0     nobody is flagged
 0.80       1           0.80    1    0
 0.40       0           0.40    1    1     Lower a threshold through the scores, and count at each
 0.35       1           0.35    2    1     step. Every curve in the course is a view of this table.
 0.10       0           0.10    2    2     everybody is flagged
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from evalkit._support import checks, limits, optimum, text
from evalkit._support.checks import Cases
from evalkit._support.thresholds import row_at, short_text, with_infinity_first
from evalkit.confusion import Confusion

Columns = tuple[np.ndarray, np.ndarray, np.ndarray]


def count_at_every_threshold(cases: Cases) -> Columns:
    """From scores to counts: the columns threshold, TP and FP of the table above."""
    cases = highest_first(cases)
    positives, negatives = cases.positive, ~cases.positive
    if cases.weights is not None:  # Then a case adds its weight, where it would have added 1.
        positives, negatives = positives * cases.weights, negatives * cases.weights
    # Walk down the cases and count. Tied cases are flagged together, so keep a tie's last row.
    thresholds = with_infinity_first(cases.scores)
    rows = np.append(thresholds[:-1] != thresholds[1:], True)
    return thresholds[rows], running_total(positives)[rows], running_total(negatives)[rows]


def running_total(counts: np.ndarray) -> np.ndarray:
    """0, then the sum so far: [1, 0, 1] gives [0, 1, 1, 2]."""
    zero = np.zeros(1, np.int64)  # In a browser, a plain int is too small to count the pairs.
    totals = np.concatenate([zero, counts])
    return totals.cumsum(out=totals)


def area_under_roc(tp: np.ndarray, fp: np.ndarray) -> float:
    """From counts to an area: plot TP against FP, and add one trapezoid for each step."""
    widths, left_heights, right_heights = np.diff(fp), tp[:-1], tp[1:]
    twice_the_area = (np.dot(widths, left_heights) + np.dot(widths, right_heights)).item()
    whole_square = tp[-1].item() * fp[-1].item()
    return min(twice_the_area / (2 * whole_square), 1.0)  # With weights, rounding could pass 1.


def share_of_pairs_won(cases: Cases) -> float:
    """The same area, from every pair of a positive and a negative: (won + tied / 2) / pairs."""
    positives, negatives = np.sort(cases.positive_scores), np.sort(cases.negative_scores)
    return float(pairs_won(positives, negatives).sum()) / (len(positives) * len(negatives))


def pairs_won(scores: np.ndarray, sorted_rivals: np.ndarray) -> np.ndarray:
    """For each score: how many rivals it beats. A tie counts half."""
    # A score's place in a sorted list is the number of rivals before it, so we need no loop.
    won = np.searchsorted(sorted_rivals, scores, side="left")
    won_or_tied = won.copy()
    ties = sorted_rivals.take(won, mode="clip") == scores  # Only these need a second search.
    won_or_tied[ties] = np.searchsorted(sorted_rivals, scores[ties], side="right")
    return (won + won_or_tied) / 2


def highest_first(cases: Cases) -> Cases:
    """The cases in the order of their scores."""
    if cases.weights is not None:
        return cases.take(np.argsort(cases.scores)[::-1])
    # The same, but faster: sort each class, then merge. A stable sort finds the two sorted runs.
    positives = np.sort(cases.positive_scores)
    scores = np.concatenate([positives, np.sort(cases.negative_scores)])
    order = np.argsort(scores, kind="stable")[::-1]
    return Cases(positive=order < len(positives), scores=scores[order])


def sweep_cases(cases: Cases) -> Sweep:
    """The sweep of input that has passed the checks."""
    note, weighted = str(cases.note or ""), cases.weights is not None
    return Sweep(*count_at_every_threshold(cases), note=note, weighted=weighted)


def sweep(
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
) -> Sweep:
    """Count the true and false positives at every threshold.

    Parameters
    ----------
    y_true, y_score : array-like
        Each case's true class, and its score. Higher means more likely to be positive.
    pos_label : object, optional
        The positive class. Not needed for 0/1, -1/1 or booleans.
    sample_weight : array-like, optional
        How much each case counts.

    Examples
    --------
    >>> import evalkit as ek
    >>> sw = ek.sweep([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    >>> sw.tp, sw.fp
    (array([0, 1, 1, 2, 2]), array([0, 0, 1, 1, 2]))
    """
    cases = checks.check_cases(y_true, y_score, pos_label, sample_weight)
    sw = sweep_cases(cases)
    checks.warn_if_reversed(sw.auc, *cases.class_sizes)
    return sw


def roc_auc(
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The AUC alone, also called AUROC and the C statistic. Faster than `sweep(...).auc`.

    Parameters
    ----------
    y_true, y_score : array-like
        Each case's true class, and its score. Higher means more likely to be positive.
    pos_label : object, optional
        The positive class. Not needed for 0/1, -1/1 or booleans.
    sample_weight : array-like, optional
        How much each case counts.

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.roc_auc([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    0.75
    """
    cases = checks.check_cases(y_true, y_score, pos_label, sample_weight)
    auc = share_of_pairs_won(cases) if cases.weights is None else sweep_cases(cases).auc
    checks.warn_if_reversed(auc, *cases.class_sizes)
    return auc


@dataclass(frozen=True, eq=False, repr=False)
class Sweep:
    """The table of counts, with one row for each threshold. Make one with `sweep`.

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.sweep([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    2 positives, 2 negatives, 5 thresholds
    AUC 0.7500, average precision 0.8333
    """

    thresholds: np.ndarray  # From inf, which flags nobody, down to the lowest score.
    tp: np.ndarray  # The true positives when score >= threshold is flagged.
    fp: np.ndarray  # The false positives.
    note: str = ""  # A remark to print under the summary.
    weighted: bool = field(default=False, kw_only=True)  # Whether the counts are sums of weights.

    def __post_init__(self) -> None:
        for column in (self.thresholds, self.tp, self.fp):
            column.flags.writeable = False  # The AUC is computed once, so the counts must stay.

    # The last row flags everybody, so it holds the size of each class.

    @property
    def positives(self) -> float:
        """TP + FN: the number of positive cases."""
        return self.tp[-1].item()

    @property
    def negatives(self) -> float:
        """FP + TN: the number of negative cases."""
        return self.fp[-1].item()

    @property
    def prevalence(self) -> float:
        """Positives / all cases. Also called the base rate."""
        return self.positives / (self.positives + self.negatives)

    # More columns of the table.

    @property
    def fn(self) -> np.ndarray:
        """Positives - TP: the false negatives, or misses, at each threshold."""
        return self.positives - self.tp

    @property
    def tn(self) -> np.ndarray:
        """Negatives - FP: the true negatives at each threshold."""
        return self.negatives - self.fp

    @property
    def tpr(self) -> np.ndarray:
        """TP / positives: the height of the ROC curve. Also called recall and sensitivity."""
        return self.tp / self.positives

    @property
    def fpr(self) -> np.ndarray:
        """FP / negatives: the ROC curve's horizontal axis. Also called the false alarm rate."""
        return self.fp / self.negatives

    @property
    def precision(self) -> np.ndarray:
        """TP / (TP + FP) at each threshold. It is nan where nobody is flagged."""
        with np.errstate(invalid="ignore"):
            return self.tp / (self.tp + self.fp)

    @property
    def f1(self) -> np.ndarray:
        """2 TP / (2 TP + FP + FN) at each threshold."""
        return 2 * self.tp / (self.tp + self.fp + self.positives)

    # One number for the whole table.

    @cached_property
    def auc(self) -> float:
        """The sum of (step in FPR) * (mean TPR over the step): the area under the ROC curve."""
        return area_under_roc(self.tp, self.fp)

    @cached_property
    def average_precision(self) -> float:
        """The sum of (step in recall) * precision: the usual measure of the PR curve's area."""
        newly_found = np.diff(self.tp)
        return min(float(np.dot(newly_found, self.precision[1:]) / self.positives), 1.0)

    def partial_auc(self, max_fpr: float, standardized: bool = False) -> float:
        """The area under the ROC curve from FPR 0 to `max_fpr`. Also called pAUC.

        Parameters
        ----------
        max_fpr : float
            Where the area ends: above 0, and at most 1.
        standardized : bool, default False
            Rescale the area so that guessing gives 0.5 and a perfect ranking 1 (McClish).
            scikit-learn's `roc_auc_score(max_fpr=...)` always does this.

        Examples
        --------
        >>> ek.sweep([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]).partial_auc(max_fpr=0.5)
        0.25
        """
        checks.check_rate(max_fpr, "max_fpr")
        fpr, tpr = self.fpr, self.tpr
        end = np.searchsorted(fpr, max_fpr)
        tpr_at_end = np.interp(max_fpr, fpr[end - 1 : end + 1], tpr[end - 1 : end + 1])
        area = float(np.trapezoid(np.append(tpr[:end], tpr_at_end), np.append(fpr[:end], max_fpr)))
        guessing, perfect = max_fpr**2 / 2, max_fpr
        return (1 + (area - guessing) / (perfect - guessing)) / 2 if standardized else area

    # One row of the table.

    def at(self, threshold: float) -> Confusion:
        """The counts when every case with `score >= threshold` is flagged.

        Parameters
        ----------
        threshold : float
            Any number. It does not have to be one of the scores.

        Examples
        --------
        >>> ek.sweep([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]).at(0.5).recall
        0.5
        """
        threshold = checks.check_threshold(threshold)
        row = row_at(self.thresholds, threshold)
        tp, fp = self.tp[row].item(), self.fp[row].item()
        fn, tn = self.positives - tp, self.negatives - fp
        shown = short_text(self.thresholds, threshold)
        return Confusion(threshold, tp, fp, fn, tn, threshold_text=shown, weighted=self.weighted)

    def best(self, criterion: str = "f1") -> Confusion:
        """The threshold that is best by one metric. Of equally good ones, the highest.

        Parameters
        ----------
        criterion : {"f1", "youden", "closest", "accuracy", "mcc"}, default "f1"
            "closest" is the ROC point nearest to the top left corner.

        Examples
        --------
        >>> ek.sweep([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]).best("f1").threshold
        0.35
        """
        return self.at(self.thresholds[optimum.best_row(self.tp, self.fp, criterion)])

    def cheapest(self, cost_fn: float, cost_fp: float) -> Confusion:
        """The threshold at which FN * cost_fn + FP * cost_fp is lowest.

        Parameters
        ----------
        cost_fn, cost_fp : float
            The cost of one miss, and of one false alarm.

        Examples
        --------
        >>> ek.sweep([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]).cheapest(cost_fn=1, cost_fp=5).threshold
        0.8
        """
        return self.at(self.thresholds[optimum.cheapest_row(self.tp, self.fp, cost_fn, cost_fp)])

    def constrained(
        self,
        *,
        min_recall: float | None = None,
        min_precision: float | None = None,
        max_fpr: float | None = None,
        max_alerts: float | None = None,
    ) -> Confusion:
        """The most recall within every limit. For `min_recall` alone, the fewest false alarms.

        Parameters
        ----------
        min_recall, min_precision, max_fpr : float, optional
            Limits from 0 to 1. One that cannot be met raises an error that says what can.
        max_alerts : float, optional
            The most cases that may be flagged.

        Examples
        --------
        >>> ek.sweep([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]).constrained(min_recall=0.9).fp
        1
        """
        given = zip(limits.LIMITS, [min_recall, min_precision, max_fpr, max_alerts], strict=True)
        return self.at(self.thresholds[limits.best_row(self.tp, self.fp, **dict(given))])

    def precision_at(self, k: float) -> float:
        """Positives among the `k` highest scores / k. Also called precision@k.

        Parameters
        ----------
        k : float
            How many cases to take. If the cut falls inside a tie, the tie counts in proportion.

        Examples
        --------
        >>> ek.sweep([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]).precision_at(2)
        0.5
        """
        flagged = self.tp + self.fp
        checks.check_top_k(k, flagged[-1])
        return float(np.interp(k, flagged, self.tp) / k)

    def lift_at(self, k: float) -> float:
        """Precision at k / prevalence: how many times better the top `k` are than a random `k`.

        Parameters
        ----------
        k : float
            How many cases to take.

        Examples
        --------
        >>> ek.sweep([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]).lift_at(1)
        2.0
        """
        return self.precision_at(k) / self.prevalence

    # New tables from this one.

    def with_prevalence(self, prevalence: float, size: float | None = None) -> Sweep:
        """The counts to expect where positives are more common or less. TPR and FPR stay.

        Parameters
        ----------
        prevalence : float
            The share of positives in the new population.
        size : float, optional
            The number of cases in it. By default, as many as here. Give it before you ask about
            counts, as `constrained(max_alerts=...)` does.

        Examples
        --------
        >>> sw = ek.sweep([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
        >>> rare = sw.with_prevalence(0.01, size=1000).at(0.35)
        >>> rare.tp, rare.fp
        (10.0, 495.0)
        """
        size = self.positives + self.negatives if size is None else size
        checks.check_prevalence(prevalence)
        checks.check_size(size)
        tp, fp = self.tpr * prevalence * size, self.fpr * (1 - prevalence) * size
        return replace(self, tp=tp, fp=fp, weighted=True)

    def hull(self) -> Hull:
        """The corners of the ROC convex hull: the only rows that can be the cheapest.

        Examples
        --------
        >>> ek.sweep([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]).hull().thresholds.tolist()
        [inf, 0.8, 0.35, 0.1]
        """
        return Hull(self, optimum.hull_rows(self.tp, self.fp))

    def __repr__(self) -> str:
        return f"{text.sweep_summary(self)}\n{self.note}".strip()


@dataclass(frozen=True, eq=False)
class Hull:
    """Some `rows` of a model's sweep. It is no model: `auc`, `at` and the rest are the model's."""

    model: Sweep
    rows: np.ndarray

    def __getattr__(self, name: str) -> Any:
        found = getattr(object.__getattribute__(self, "model"), name)
        return found[self.rows] if isinstance(found, np.ndarray) else found
