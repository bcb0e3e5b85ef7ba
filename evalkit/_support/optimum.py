"""Which row of a table of counts is best, with ties settled exactly."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from evalkit._support.checks import ROUNDING, check_cost
from evalkit._support.findings import InputError

# An objective scores rows from their tp and fp, given the numbers of positives and negatives.
# It uses plain arithmetic only, so it runs on floats (fast) and on fractions (exact).
Objective = Callable[[Any, Any, Any, Any], Any]


def _signed_squared_mcc(tp: Any, fp: Any, pos: Any, neg: Any) -> Any:
    agreement, flagged = tp * neg - fp * pos, tp + fp
    return agreement * abs(agreement) / (pos * neg * flagged * (pos + neg - flagged))


OBJECTIVES: dict[str, Objective] = {
    "f1": lambda tp, fp, pos, neg: 2 * tp / (tp + fp + pos),
    "youden": lambda tp, fp, pos, neg: tp / pos - fp / neg,
    "closest": lambda tp, fp, pos, neg: -((1 - tp / pos) ** 2 + (fp / neg) ** 2),
    "accuracy": lambda tp, fp, pos, neg: (tp + neg - fp) / (pos + neg),
    "mcc": _signed_squared_mcc,
}


def named_objective(criterion: str) -> Objective:
    if criterion not in OBJECTIVES:
        raise InputError("unknown_criterion", criterion=criterion, choices=", ".join(OBJECTIVES))
    return OBJECTIVES[criterion]


def saving(cost_fn: float, cost_fp: float) -> Objective:
    """The objective of saving money, compared with flagging nobody."""
    check_cost(cost_fn, "cost_fn")
    check_cost(cost_fp, "cost_fp")
    miss, alarm = _as_fraction(cost_fn), _as_fraction(cost_fp)
    larger = max(miss, alarm) or 1
    miss, alarm = miss / larger, alarm / larger  # Only the ratio matters, and this cannot overflow.

    def objective(tp: Any, fp: Any, pos: Any, neg: Any) -> Any:
        kind = Fraction if isinstance(tp, Fraction) else float
        return tp * kind(miss) - fp * kind(alarm)

    return objective


def best_row(tp: np.ndarray, fp: np.ndarray, objective: Objective) -> int:
    """The row with the highest objective. Among equals, the first: it has the highest threshold."""
    with np.errstate(invalid="ignore", divide="ignore"):
        values = objective(tp.astype(float), fp.astype(float), float(tp[-1]), float(fp[-1]))
    defined = np.isfinite(values)
    if not defined.any():
        return 0
    tolerance = ROUNDING * np.abs(values[defined]).max()
    near_best = np.flatnonzero(defined & (values >= values[defined].max() - tolerance))
    if tp.dtype.kind == "f":
        # Sums of fractional weights are rounded already, so within rounding counts as equal.
        return int(near_best[0])

    def exact(row: int) -> Fraction:
        return objective(*(Fraction(int(count)) for count in (tp[row], fp[row], tp[-1], fp[-1])))

    return max(near_best.tolist(), key=exact)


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


def _as_fraction(cost: float) -> Fraction:
    """0.1 as one tenth, so that three such costs tie with one of 0.3."""
    stored = Fraction(float(cost))
    simple = stored.limit_denominator(10**9)
    return simple if float(simple) == stored else stored
