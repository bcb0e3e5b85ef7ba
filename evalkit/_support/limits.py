"""Which row of a table of counts does best within limits on recall, precision and alarms."""

import math

import numpy as np

from evalkit._support.checks import ROUNDING, check_limit
from evalkit._support.findings import InputError

LIMITS = ("min_recall", "min_precision", "max_fpr", "max_alerts")


def best_row(
    tp: np.ndarray,
    fp: np.ndarray,
    min_recall: float | None = None,
    min_precision: float | None = None,
    max_fpr: float | None = None,
    max_alerts: float | None = None,
) -> int:
    """The row of most recall within the limits. For a lone `min_recall`, fewest alarms first."""
    no_other_limit = min_precision is None and max_fpr is None and max_alerts is None
    if no_other_limit and min_recall is None:
        raise InputError("limit_needed")
    # A limit such as 1 - 0.8 is not exactly 0.2, so each comparison allows for rounding.
    allowed = np.ones(len(tp), bool)
    if max_fpr is not None:
        allowed &= fp / fp[-1] <= check_limit(max_fpr, "max_fpr") * (1 + ROUNDING)
    if max_alerts is not None:
        allowed &= tp + fp <= check_limit(max_alerts, "max_alerts") * (1 + ROUNDING)
    if min_precision is not None:
        # Flagging nobody has no precision, so it passes only a limit of 0.
        precision = np.r_[0, tp[1:] / (tp[1:] + fp[1:])]
        allowed &= _reaching(min_precision, "min_precision", precision, allowed)
    if min_recall is not None:
        allowed &= _reaching(min_recall, "min_recall", tp / tp[-1], allowed)
    if no_other_limit:
        allowed &= fp == fp[allowed].min()
    return int(np.argmax(np.where(allowed, tp, -1)))


def _reaching(least: float, name: str, rates: np.ndarray, allowed: np.ndarray) -> np.ndarray:
    """The rows whose rate is at least `least`, provided that one of them is allowed."""
    reaching = rates * (1 + ROUNDING) >= check_limit(least, name)
    if not (reaching & allowed).any():
        code = "unreachable_limit" if allowed.all() else "unreachable_with_other_limits"
        # Rounded down, so that the number shown can be typed back in.
        most = math.floor(round(rates[allowed].max() * 1e4, 9)) / 1e4
        raise InputError(code, name=name, least=least, most=most)
    return reaching
