"""Confidence intervals: the result type, and Wilson's interval for a proportion."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np

from evalkit._support import text
from evalkit._support.checks import check_share
from evalkit._support.language import _


@dataclass(frozen=True, repr=False)
class Interval:
    """An estimate, its confidence interval and its standard error. What is unknown is nan."""

    estimate: float
    low: float = math.nan
    high: float = math.nan
    se: float = math.nan
    level: float = 0.95
    method: str = ""

    def __repr__(self) -> str:
        if math.isnan(self.estimate):
            return _("undefined")
        digits = digits_for(self.high - self.low)
        estimate, low, high = (text.rate(x, digits) for x in (self.estimate, self.low, self.high))
        line = _("{estimate} ({level} interval {low} to {high})")
        return line.format(estimate=estimate, level=level_text(self.level), low=low, high=high)


def level_text(level: float) -> str:
    return f"{100 * level:g}%"


def digits_for(width: float) -> int:
    """Three decimals, or more where three would hide an interval's width."""
    return max(3, 1 - math.floor(math.log10(width))) if width > 0 else 3


def critical_z(level: float) -> float:
    """How many standard errors an interval extends on each side: 1.96 at level 0.95."""
    check_share(level, "level")
    return NormalDist().inv_cdf((1 + level) / 2)


def unseen_share(size: float, level: float) -> float:
    """The rule of three: about 3 / size of a class could be unlike every case in a sample of it."""
    return 1 - (1 - level) ** (1 / size)


def wilson(successes: Any, trials: Any, level: float) -> tuple[Any, Any]:
    """The two ends of Wilson's score interval for a proportion."""
    z = critical_z(level)

    def lowest(count: Any) -> Any:
        margin = z * np.sqrt(count * (1 - count / trials) + z**2 / 4)
        return np.where(count > 0, (count + z**2 / 2 - margin) / (trials + z**2), 0.0)

    return lowest(successes), 1 - lowest(trials - successes)


def wilson_interval(share: float, trials: float, level: float) -> Interval:
    """A share of so many trials, with Wilson's interval. All is nan when there were no trials."""
    check_share(level, "level")
    if not trials:
        return Interval(math.nan, level=level, method="wilson")
    low, high = wilson(share * trials, trials, level)
    se = math.sqrt(share * (1 - share) / trials)
    return Interval(share, float(low), float(high), se, level, "wilson")
