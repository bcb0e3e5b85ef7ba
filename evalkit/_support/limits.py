"""Which row of a table of counts does best within limits on recall, precision and alarms."""

import math

import numpy as np

from evalkit._support.checks import ROUNDING, check_limit
from evalkit._support.findings import InputError

LIMITS = ("min_recall", "min_precision", "max_fpr", "max_alerts")


def best_row(tp: np.ndarray, fp: np.ndarray, **given: float | None) -> int:
    """The row of most recall within the `LIMITS`. For a lone `min_recall`, fewest alarms first."""
    limits = {name: value for name, value in given.items() if value is not None}
    for name, value in limits.items():
        check_limit(value, name)
    if not limits:
        raise InputError("limit_needed")
    # A limit such as 1 - 0.8 is not exactly 0.2, so each comparison allows for rounding.
    allowed = fp <= float(limits.get("max_fpr", 1)) * fp[-1] * (1 + ROUNDING)
    allowed &= tp + fp <= float(limits.get("max_alerts", math.inf)) * (1 + ROUNDING)
    if "min_precision" in limits:
        # Flagging nobody has no precision, so it passes only a limit of 0.
        precision = np.r_[0, tp[1:] / (tp[1:] + fp[1:])]
        allowed &= _reaching(limits["min_precision"], "min_precision", precision, allowed)
    if "min_recall" in limits:
        allowed &= _reaching(limits["min_recall"], "min_recall", tp / tp[-1], allowed)
    if list(limits) == ["min_recall"]:
        allowed &= fp == fp[allowed].min()
    return int(np.argmax(np.where(allowed, tp, -1)))


def _reaching(least: float, name: str, rates: np.ndarray, allowed: np.ndarray) -> np.ndarray:
    """The rows whose rate is at least `least`, provided that one of them is allowed."""
    reaching = rates * (1 + ROUNDING) >= least
    if not (reaching & allowed).any():
        code = "unreachable_limit" if allowed.all() else "unreachable_with_other_limits"
        # Rounded down, so that the number shown can be typed back in.
        most = math.floor(round(rates[allowed].max() * 1e4, 9)) / 1e4
        raise InputError(code, name=name, least=least, most=most)
    return reaching
