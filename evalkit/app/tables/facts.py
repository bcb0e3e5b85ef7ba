"""Exact facts that tie columns together. They hold whatever the columns are called."""

import numpy as np

from evalkit.app.tables.column import Column
from evalkit.app.tables.truth import Truth

MOST_COMPARED = 20  # Facts about pairs are sought among this many columns.
ROUNDING = 0.002  # Two numbers that were each saved with three decimals may differ by this.
ROUNDED_SUM = 0.011  # And a sum of numbers with two decimals by this.
FEWEST_ROWS = 3  # Fewer rows agree by luck.
MOST_DIGITS = 4  # Of a score that was rounded for people to read.
NINES = (99, 999, 9999, 99999)
FEWEST_VALUES = 5  # Among fewer values, none stands apart.


def is_cut(flagged: np.ndarray, values: np.ndarray) -> bool:
    """Whether a threshold on these values flags just these rows. Rounding may leave ties."""
    known = ~np.isnan(values)
    above, below = values[flagged & known], values[~flagged & known]
    return bool(len(above) and len(below) and above.min() >= below.max())


def is_cut_either_way(flagged: np.ndarray, values: np.ndarray) -> bool:
    return is_cut(flagged, values) or is_cut(~flagged, values)


def restates_result(column: Column, truth: Truth, score: np.ndarray) -> bool:
    """Whether its classes follow from label and score, as a prediction or `is_correct` does."""
    codes = column.classes[0][truth.rows]
    for side in truth.y, ~truth.y:
        own, values = codes[side], np.nan_to_num(score[side], nan=-np.inf)
        with_highest = own == own[values.argmax()] if side.any() else side[:0]
        if not with_highest.all() and not is_cut(with_highest, score[side]):
            return False
    return True


def add_up(samples: list[np.ndarray]) -> bool:
    """Whether they add up to 1, or to 100, as the probabilities of all classes do."""
    total = np.sum(samples, axis=0)
    return _is_close(total, 1, ROUNDED_SUM) or _is_close(total / 100, 1, ROUNDED_SUM)


def is_copy(values: np.ndarray, source: np.ndarray) -> bool:
    return np.array_equal(values, source, equal_nan=True) and not np.isnan(values).all()


def is_rounded(values: np.ndarray, source: np.ndarray) -> bool:
    return any(is_copy(values, source.round(digits)) for digits in range(1, MOST_DIGITS + 1))


def is_confidence_of(values: np.ndarray, p: np.ndarray) -> bool:
    """Whether it is the probability of whichever class is the likelier."""
    return not _is_close(values, p) and _is_close(values, np.maximum(p, 1 - p))


def is_error_of(values: np.ndarray, p: np.ndarray, y: np.ndarray) -> bool:
    """Whether it is the residual of p, or its absolute, squared or logarithmic loss."""
    miss = abs(y - p)
    errors = miss, miss**2, y - p, p - y
    is_log_loss = _is_close(np.exp(-abs(values)), 1 - miss)
    return bool(y.any()) and (is_log_loss or any(_is_close(values, error) for error in errors))


def is_never_above(values: np.ndarray, other: np.ndarray) -> bool:
    """Whether it is a lower bound of the other."""
    return not (values > other).any()


def stand_in(values: np.ndarray) -> float | None:
    """A repeated value that stands apart, as -1 or 999 does where it means "not scored"."""
    distinct, times = np.unique(values[~np.isnan(values)], return_counts=True)
    if len(distinct) < FEWEST_VALUES:
        return None
    for end in 0, -1:
        if times[end] > 1 and _stands_apart(distinct[end], np.delete(distinct, end)):
            return distinct[end]
    return None


def _stands_apart(value: float, rest: np.ndarray) -> bool:
    if rest.min() >= 0 and rest.max() <= 1:
        return not -ROUNDED_SUM <= value <= 1 + ROUNDED_SUM
    is_lone_negative = value < 0 <= rest.min() and rest.min() - value > 1  # Not as in -1, 0, 1.
    return is_lone_negative or (value in NINES and value > 2 * rest.max())


def _is_close(values: np.ndarray, wanted: np.ndarray | float, within: float = ROUNDING) -> bool:
    gaps = abs(values - wanted)
    return bool(not (gaps > within).any() and np.count_nonzero(gaps <= within) >= FEWEST_ROWS)
