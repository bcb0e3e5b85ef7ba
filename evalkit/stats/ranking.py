"""Sort the scores once and count. These are the package's hot loops."""

import numpy as np
from numpy.typing import ArrayLike

from evalkit.stats.checks import Cases, check_cases, warn_if_reversed


def roc_auc(
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The share of positive-negative pairs in which the positive scores higher; ties count half."""
    cases = check_cases(y_true, y_score, pos_label, sample_weight)
    auc = auc_of(cases)
    warn_if_reversed(auc, *cases.class_sizes)
    return auc


def auc_of(cases: Cases) -> float:
    """The AUC of input that has been checked already."""
    if cases.weights is not None:
        return area(*count_table(cases)[1:])
    high, low = np.sort(cases.scores[cases.positive]), np.sort(cases.scores[~cases.positive])
    return int(half_wins(high, low).sum()) / (2 * len(high) * len(low))


def half_wins(scores: np.ndarray, rivals: np.ndarray) -> np.ndarray:
    """For each score, 2 for every rival below it and 1 for every tie. Both arrays are sorted."""
    return rivals.searchsorted(scores, "left") + rivals.searchsorted(scores, "right")


def area(tp: np.ndarray, fp: np.ndarray) -> float:
    """The area under the ROC curve through these counts."""
    twice = np.dot(np.diff(fp), tp[1:] + tp[:-1]).item()
    return min(twice / (2 * tp[-1].item() * fp[-1].item()), 1.0)


def count_table(cases: Cases) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The distinct scores, highest first, then tp and fp: a 0 followed by the count at each."""
    if cases.weights is not None:
        distinct, rank = np.unique(cases.scores, return_inverse=True)
        tp, fp = (
            running(np.bincount(rank, cases.weights * members).astype(cases.weights.dtype)[::-1])
            for members in (cases.positive, ~cases.positive)
        )
        return distinct[::-1], tp, fp
    distinct, copies = np.unique(cases.scores, return_counts=True)
    rank = distinct.searchsorted(np.sort(cases.scores[cases.positive]))
    tp = running(np.bincount(rank, minlength=len(distinct))[::-1])
    return distinct[::-1], tp, running(copies[::-1]) - tp


def running(counts: np.ndarray) -> np.ndarray:
    """0, then the running total."""
    total = np.zeros(len(counts) + 1, counts.dtype)
    np.cumsum(counts, out=total[1:])
    return total
