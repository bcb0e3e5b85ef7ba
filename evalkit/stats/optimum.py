"""Which row of a table of counts is best, with ties settled exactly."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from evalkit.language import _
from evalkit.stats.checks import check_cost

# A merit scores rows from their tp and fp, given the numbers of positives and negatives.
# It uses plain arithmetic only, so it runs on floats (fast) and on fractions (exact).
Merit = Callable[[Any, Any, Any, Any], Any]


def _signed_squared_mcc(tp: Any, fp: Any, pos: Any, neg: Any) -> Any:
    agreement, flagged = tp * neg - fp * pos, tp + fp
    return agreement * abs(agreement) / (pos * neg * flagged * (pos + neg - flagged))


MERITS: dict[str, Merit] = {
    "f1": lambda tp, fp, pos, neg: 2 * tp / (tp + fp + pos),
    "youden": lambda tp, fp, pos, neg: tp / pos - fp / neg,
    "closest": lambda tp, fp, pos, neg: -((1 - tp / pos) ** 2 + (fp / neg) ** 2),
    "accuracy": lambda tp, fp, pos, neg: (tp + neg - fp) / (pos + neg),
    "mcc": _signed_squared_mcc,
}

ROUNDING = 1e-12


def named_merit(criterion: str) -> Merit:
    if criterion not in MERITS:
        raise ValueError(
            _("There is no criterion {criterion!r}. Choose from: {choices}.").format(
                criterion=criterion, choices=", ".join(MERITS)
            )
        )
    return MERITS[criterion]


def saving(cost_fn: float, cost_fp: float) -> Merit:
    """The merit of costing less than flagging nobody."""
    check_cost(cost_fn, "cost_fn")
    check_cost(cost_fp, "cost_fp")
    miss, alarm = _as_meant(cost_fn), _as_meant(cost_fp)

    def merit(tp: Any, fp: Any, pos: Any, neg: Any) -> Any:
        kind = Fraction if isinstance(tp, Fraction) else float
        return tp * kind(miss) - fp * kind(alarm)

    return merit


def best_row(tp: np.ndarray, fp: np.ndarray, merit: Merit) -> int:
    """The row of greatest merit. Among equals, the first: it has the highest threshold."""
    with np.errstate(invalid="ignore", divide="ignore"):
        values = merit(tp.astype(float), fp.astype(float), float(tp[-1]), float(fp[-1]))
    defined = np.isfinite(values)
    if not defined.any():
        return 0
    slack = ROUNDING * np.abs(values[defined]).max()
    contenders = np.flatnonzero(defined & (values >= values[defined].max() - slack))
    if tp.dtype.kind == "f":
        # Sums of fractional weights are rounded already, so within rounding counts as equal.
        return int(contenders[0])

    def exact(row: int) -> Fraction:
        return merit(*(Fraction(int(count)) for count in (tp[row], fp[row], tp[-1], fp[-1])))

    return max(contenders.tolist(), key=exact)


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


def _as_meant(cost: float) -> Fraction:
    """0.1 as one tenth, so that three such costs tie with one of 0.3."""
    stored = Fraction(float(cost))
    simple = stored.limit_denominator(10**9)
    return simple if float(simple) == stored else stored
