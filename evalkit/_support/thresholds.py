"""Thresholds of any number type: storing them, finding one, and printing it without harm."""

import bisect
import math
from decimal import ROUND_FLOOR, ROUND_HALF_EVEN, Context, Decimal
from typing import Any

import numpy as np


def with_infinity_first(scores: np.ndarray) -> np.ndarray:
    """inf, and then these falling scores, in a type that holds them all exactly."""
    dtype: Any = scores.dtype
    if scores.dtype.kind != "f":
        # Integer arrays cannot hold inf. Floats hold integers exactly only below 2**53.
        dtype = float if max(int(scores[0]), -int(scores[-1])) < 2**53 else object
    thresholds = np.empty(len(scores) + 1, dtype)
    thresholds[0], thresholds[1:] = math.inf, scores
    return thresholds


def row_at(thresholds: np.ndarray, threshold: float) -> int:
    """The last row whose threshold is at least this one."""
    below = bisect.bisect_left(thresholds[::-1], _in_type_of(thresholds, threshold))
    return len(thresholds) - 1 - below


def short_text(thresholds: np.ndarray, threshold: float) -> str:
    """The threshold in four significant digits, or in more if four would change its counts."""
    if isinstance(threshold, int) or math.isinf(threshold):
        return str(threshold)
    stored = _in_type_of(thresholds, threshold)
    full = Decimal(str(stored if float(stored) == threshold else threshold)).normalize()
    candidates = [full] if len(full.as_tuple().digits) <= 6 else []
    for digits in range(min(max(4, full.adjusted() + 1), 17), 18):
        candidates += [Context(digits, way).plus(full) for way in (ROUND_HALF_EVEN, ROUND_FLOOR)]
    row = row_at(thresholds, threshold)
    short = next((short for short in candidates if row_at(thresholds, float(short)) == row), full)
    return format(short.normalize(), "f" if -6 < short.adjusted() < 16 else "e")


def _in_type_of(thresholds: np.ndarray, threshold: float) -> Any:
    """A typed 0.7 must equal a score of 0.7, also when the scores are 32-bit floats."""
    with np.errstate(over="ignore"):
        return thresholds.dtype.type(threshold)
