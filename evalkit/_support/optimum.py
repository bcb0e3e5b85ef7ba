"""Which row of a table of counts is best. Among equals the first wins: the highest threshold."""

from collections.abc import Callable

import numpy as np

from evalkit._support.checks import ROUNDING, check_costs
from evalkit._support.findings import InputError


def _signed_squared_mcc(tp: np.ndarray, fp: np.ndarray, pos: float, neg: float) -> np.ndarray:
    agreement, flagged = tp * neg - fp * pos, tp + fp
    return agreement * abs(agreement) / (pos * neg * flagged * (pos + neg - flagged))


# Each scores the rows from their tp and fp, given the numbers of positives and negatives.
OBJECTIVES: dict[str, Callable[..., np.ndarray]] = {
    "f1": lambda tp, fp, pos, neg: 2 * tp / (tp + fp + pos),
    "youden": lambda tp, fp, pos, neg: tp / pos + (neg - fp) / neg,  # J + 1
    "closest": lambda tp, fp, pos, neg: -((1 - tp / pos) ** 2 + (fp / neg) ** 2),
    "accuracy": lambda tp, fp, pos, neg: (tp + neg - fp) / (pos + neg),
    "mcc": _signed_squared_mcc,
}


def best_row(tp: np.ndarray, fp: np.ndarray, criterion: str) -> int:
    """The row with the highest value of one of the `OBJECTIVES`."""
    if criterion not in OBJECTIVES:
        raise InputError("unknown_criterion", criterion=criterion, choices=", ".join(OBJECTIVES))
    tp, fp = tp.astype(float), fp.astype(float)
    with np.errstate(invalid="ignore", divide="ignore"):
        values = OBJECTIVES[criterion](tp, fp, tp[-1], fp[-1])
    return first_lowest(np.where(np.isfinite(values), -values, np.inf))  # Undefined is worst.


def cheapest_row(tp: np.ndarray, fp: np.ndarray, cost_fn: float, cost_fp: float) -> int:
    """The row whose errors cost least."""
    miss, alarm = check_costs(cost_fn=cost_fn, cost_fp=cost_fp)
    unit = max(miss, alarm) or 1  # Only the ratio matters, and in this unit no sum overflows.
    return first_lowest((tp[-1] - tp) * (miss / unit) + fp * (alarm / unit))


def first_lowest(losses: np.ndarray) -> int:
    """The first row with the lowest loss. Three costs of 0.1 tie with one of 0.3."""
    lowest = losses.min()
    return int(np.argmax(losses <= lowest + ROUNDING * abs(lowest)))


def hull_rows(tp: np.ndarray, fp: np.ndarray) -> np.ndarray:
    """The corners of the ROC curve's upper convex hull, found by quickhull."""
    corners = [0, len(tp) - 1]
    chords = [(0, len(tp) - 1)]
    while chords:
        a, b = chords.pop()
        height = (tp[a:b] - tp[a]) * (fp[b] - fp[a]) - (fp[a:b] - fp[a]) * (tp[b] - tp[a])
        top = int(height.argmax())
        if height[top] > 0:
            corners.append(a + top)
            chords += [(a, a + top), (a + top, b)]
    return np.sort(corners)
