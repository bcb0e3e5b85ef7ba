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
    positives = int(np.count_nonzero(cases.positive))
    negatives = len(cases.positive) - positives
    if cases.weights is None:
        high, low = np.sort(cases.scores[cases.positive]), np.sort(cases.scores[~cases.positive])
        half_wins = low.searchsorted(high, "left").sum() + low.searchsorted(high, "right").sum()
        auc = int(half_wins) / (2 * positives * negatives)
    else:
        auc = area(*count_table(cases)[1:])
    warn_if_reversed(auc, positives, negatives)
    return auc


def area(tp: np.ndarray, fp: np.ndarray) -> float:
    """The area under the ROC curve through these counts."""
    twice = np.dot(np.diff(fp), tp[1:] + tp[:-1]).item()
    return min(twice / (2 * tp[-1].item() * fp[-1].item()), 1.0)


def count_table(cases: Cases) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The distinct scores, highest first, then tp and fp: a 0 followed by the count at each."""
    if cases.weights is not None:
        distinct, rank = np.unique(cases.scores, return_inverse=True)
        tp, fp = (
            _running(np.bincount(rank, cases.weights * members).astype(cases.weights.dtype)[::-1])
            for members in (cases.positive, ~cases.positive)
        )
        return distinct[::-1], tp, fp
    distinct, copies = np.unique(cases.scores, return_counts=True)
    rank = distinct.searchsorted(np.sort(cases.scores[cases.positive]))
    tp = _running(np.bincount(rank, minlength=len(distinct))[::-1])
    return distinct[::-1], tp, _running(copies[::-1]) - tp


def _running(counts: np.ndarray) -> np.ndarray:
    total = np.zeros(len(counts) + 1, counts.dtype)
    np.cumsum(counts, out=total[1:])
    return total
