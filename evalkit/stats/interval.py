"""An estimate with the range it could plausibly have, and Wilson's range for a share."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np

from evalkit import text
from evalkit.language import _
from evalkit.stats.checks import check_share


@dataclass(frozen=True, repr=False)
class Interval:
    """An estimate, its confidence interval and its standard error."""

    estimate: float
    low: float
    high: float
    se: float
    level: float
    method: str

    def __repr__(self) -> str:
        if math.isnan(self.estimate):
            return _("undefined")
        digits = digits_for(self.high - self.low)
        return _("{estimate} ({level} interval {low} to {high})").format(
            estimate=text.ratio(self.estimate, digits),
            level=level_text(self.level),
            low=text.ratio(self.low, digits),
            high=text.ratio(self.high, digits),
        )


def level_text(level: float) -> str:
    return f"{100 * level:g}%"


def digits_for(width: float) -> int:
    """Three decimals, or more where three would hide an interval's width."""
    return max(3, 1 - math.floor(math.log10(width))) if width > 0 else 3


def normal_reach(level: float) -> float:
    """How many standard errors an interval reaches either way: 1.96 at level 0.95."""
    check_share(level, "level")
    return NormalDist().inv_cdf((1 + level) / 2)


def wilson(hits: Any, tries: Any, level: float) -> tuple[Any, Any]:
    """The true shares from which `hits` in `tries` would be no surprise."""
    z = normal_reach(level)

    def lowest(count: Any) -> Any:
        reach = z * np.sqrt(count * (1 - count / tries) + z**2 / 4)
        return np.where(count > 0, (count + z**2 / 2 - reach) / (tries + z**2), 0.0)

    return lowest(hits), 1 - lowest(tries - hits)


def share_interval(hits: float, tries: float, level: float) -> Interval:
    """The share `hits / tries` with Wilson's interval; undefined (nan) when there were no tries."""
    check_share(level, "level")
    if not tries:
        return Interval(math.nan, math.nan, math.nan, math.nan, level, "wilson")
    share, (low, high) = hits / tries, wilson(hits, tries, level)
    se = math.sqrt(share * (1 - share) / tries)
    return Interval(share, float(low), float(high), se, level, "wilson")
