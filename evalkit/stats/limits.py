"""Which row of a table of counts does best within limits on recall, precision and alarms."""

import math
import numbers

import numpy as np

from evalkit.language import _
from evalkit.stats.optimum import ROUNDING


def constrained_row(
    tp: np.ndarray,
    fp: np.ndarray,
    min_recall: float | None,
    min_precision: float | None,
    max_fpr: float | None,
    max_alerts: float | None,
) -> int:
    """The first row of most recall within the limits, or the first to reach a lone `min_recall`."""
    no_other_limit = min_precision is None and max_fpr is None and max_alerts is None
    if no_other_limit and min_recall is None:
        raise ValueError(_("Give a limit: min_recall, min_precision, max_fpr or max_alerts."))
    # Dividing whole counts rounds 4/5 to the very float that 0.8 is, so they need no slack.
    slack = 1 + ROUNDING if tp.dtype.kind == "f" else 1
    allowed = np.ones(len(tp), bool)
    if max_fpr is not None:
        allowed &= fp / fp[-1] <= _limit(max_fpr, "max_fpr") * slack
    if max_alerts is not None:
        allowed &= tp + fp <= _limit(max_alerts, "max_alerts", most=math.inf) * slack
    if min_precision is not None:
        # Flagging nobody has no precision, so it passes only a limit of 0.
        precision = np.r_[0, tp[1:] / (tp[1:] + fp[1:])]
        allowed &= _reaching(min_precision, "min_precision", precision, allowed, slack)
    if min_recall is not None:
        allowed &= _reaching(min_recall, "min_recall", tp / tp[-1], allowed, slack)
    return int(np.argmax(allowed if no_other_limit else np.where(allowed, tp, -1)))


def _reaching(
    least: float, name: str, rates: np.ndarray, allowed: np.ndarray, slack: float
) -> np.ndarray:
    """The rows whose rate is at least `least`, provided that one of them is allowed."""
    reaching = rates * slack >= _limit(least, name)
    if not (reaching & allowed).any():
        if allowed.all():
            message = _("No threshold reaches {name}={least}. The most you can ask is {most:g}.")
        else:
            message = _(
                "No threshold reaches {name}={least} within the other limits. "
                "The most you can ask with them is {most:g}."
            )
        # Rounded down, so that the number shown can be typed back in.
        most = math.floor(round(rates[allowed].max() * 1e4, 9)) / 1e4
        raise ValueError(message.format(name=name, least=least, most=most))
    return reaching


def _limit(value: object, name: str, most: float = 1) -> float:
    if not (isinstance(value, numbers.Real) and 0 <= float(value) <= most):
        raise ValueError(
            _("{name} is {value!r}. Give a number from 0 to {most}.").format(
                name=name, value=value, most=most
            )
        )
    return float(value)
