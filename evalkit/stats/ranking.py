"""Sort the scores once and count. These are the package's hot loops."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from evalkit.stats.checks import Cases, check_cases, warn_if_reversed
from evalkit.stats.piles import sort_in_piles

TWO_THREADS_FROM = 200_000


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
    total = positives = negatives = 0
    for points, new_positives, new_negatives in _by_halves(cases, _points):
        # The positives of the upper half beat every negative of the lower.
        total += points + 2 * positives * new_negatives
        positives, negatives = positives + new_positives, negatives + new_negatives
    return total / (2 * positives * negatives)


def half_wins(scores: np.ndarray, rivals: np.ndarray) -> np.ndarray:
    """For each score, 2 for every rival below it and 1 for every tie. Both arrays are sorted."""
    below = rivals.searchsorted(scores, "left")
    any_tie = len(rivals) and (rivals.take(below, mode="clip") == scores).any()
    below += rivals.searchsorted(scores, "right") if any_tie else below
    return below


def area(tp: np.ndarray, fp: np.ndarray) -> float:
    """The area under the ROC curve through these counts."""
    box = tp[-1].item() * fp[-1].item()
    if tp.dtype.kind == "f":
        return min(np.dot(np.diff(fp), tp[1:] + tp[:-1]).item() / (2 * box), 1.0)
    # The shoelace formula needs no new arrays. Its sums may wrap round at 64 bits, but the
    # answer fits, so the remainder is exact.
    twice = box + int(np.dot(fp[1:], tp[:-1])) - int(np.dot(fp[:-1], tp[1:]))
    return twice % 2**64 / (2 * box)


def count_table(cases: Cases) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The distinct scores, highest first, then tp and fp: a 0 followed by the count at each."""
    if cases.weights is not None:
        distinct, rank = np.unique(cases.scores, return_inverse=True)
        tp, fp = (
            running(np.bincount(rank, cases.weights * members).astype(cases.weights.dtype)[::-1])
            for members in (cases.positive, ~cases.positive)
        )
        return distinct[::-1], tp, fp
    scores, positive = map(np.concatenate, zip(*_by_halves(cases, _merge), strict=True))
    tp, fp = running(positive), running(~positive)
    step = scores[1:] != scores[:-1]
    if step.all():
        return scores, tp, fp
    # Tied scores are flagged together, so only the last of them makes a row.
    rows = np.flatnonzero(np.r_[True, step, True])
    return scores[rows[:-1]], tp[rows], fp[rows]


def running(counts: np.ndarray) -> np.ndarray:
    """0, then the running total."""
    total = np.concatenate([np.zeros(1, np.int64), counts])
    return total.cumsum(out=total)


def _by_halves(cases: Cases, work: Callable[[np.ndarray, np.ndarray], Any]) -> list[Any]:
    """`work(positives, negatives)` on sorted scores. Many cases go in two halves, upper first."""

    def sort_and_work(inside: np.ndarray) -> Any:
        # compress does what scores[mask] does, three times as fast on a mixed mask.
        positives = cases.scores.compress(inside & cases.positive)
        negatives = cases.scores.compress(inside & ~cases.positive)
        return work(sort_in_piles(positives), sort_in_piles(negatives))

    size = len(cases.scores)
    if size < TWO_THREADS_FROM:
        return [sort_and_work(np.ones(size, bool))]
    sample = np.sort(cases.scores[:: 1 + size // 10_000])
    upper = cases.scores >= sample[len(sample) // 2]
    with ThreadPoolExecutor(2) as threads:
        return list(threads.map(sort_and_work, [upper, ~upper]))


def _points(positives: np.ndarray, negatives: np.ndarray) -> tuple[int, int, int]:
    """The half-wins of all positives, and the size of each class."""
    return int(half_wins(positives, negatives).sum()), len(positives), len(negatives)


def _merge(positives: np.ndarray, negatives: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Both classes in one list, highest score first, and which of them are positive."""
    scores = np.concatenate([positives, negatives])
    # The stable sort spots the two sorted runs and only merges them.
    order = scores.argsort(kind="stable")
    return scores.take(order)[::-1], (order < len(positives))[::-1]
