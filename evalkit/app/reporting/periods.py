"""The cases in time: a few periods, of which the earlier choose a rule and the later judge it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from evalkit._support.language import _
from evalkit.app.tables import Scores

FEWEST_PERIODS, MOST_PERIODS = 4, 24
EQUAL_PERIODS = 8  # For times that fit no calendar.
CALENDAR = ("Y", "Q", "M", "D")  # Years, quarters, months and days, in pandas' letters.


@dataclass(frozen=True, eq=False)
class Periods:
    codes: np.ndarray  # Each case's period, from 0 for the earliest.
    starts: list[str]
    ends: list[str]
    first_later: int

    @property
    def is_later(self) -> np.ndarray:
        return self.codes >= self.first_later

    @property
    def names(self) -> list[str]:
        return [self._span(period, period) for period in range(len(self.starts))]

    @property
    def earlier_name(self) -> str:
        return self._span(0, self.first_later - 1)

    @property
    def later_name(self) -> str:
        return self._span(self.first_later, -1)

    def _span(self, first: int, last: int) -> str:
        start, end = self.starts[first], self.ends[last]
        return start if start == end else _("{start} to {end}").format(start=start, end=end)


def split_by_time(data: Scores) -> Periods | None:
    """The periods, cut in two where that comes nearest to half of the cases. None with no time."""
    if data.time is None:
        return None
    codes, times = pd.factorize(data.time, sort=True)
    if times.dtype.kind == "M":
        steps, times = pd.factorize(_on_the_calendar(pd.DatetimeIndex(times)), sort=True)
        codes = steps[codes]
    periods = np.arange(len(times)) if len(times) <= MOST_PERIODS else _equal_periods(codes)
    firsts = np.flatnonzero(np.diff(periods, prepend=-1))
    lasts = np.append(firsts[1:], len(times)) - 1
    codes = periods[codes]
    before = np.bincount(codes).cumsum()[:-1]
    first_later = 1 + int(abs(before - len(codes) / 2).argmin())
    starts, ends = ([_written(time) for time in times[ends]] for ends in (firsts, lasts))
    return Periods(codes, starts, ends, first_later)


def _on_the_calendar(dates: pd.DatetimeIndex) -> pd.Index:
    """The dates in the largest unit that gives enough periods, or that keeps them all apart."""
    for unit in CALENDAR:
        periods = dates.to_period(unit)
        if periods.nunique() >= min(FEWEST_PERIODS, len(dates)):
            return periods
    return dates


def _equal_periods(codes: np.ndarray) -> np.ndarray:
    """A period for each distinct time, so that all periods have about as many cases."""
    sizes = np.bincount(codes)
    middles = sizes.cumsum() - sizes / 2
    return np.unique(EQUAL_PERIODS * middles // len(codes), return_inverse=True)[1]


def _written(time: object) -> str:
    return f"{time:.15g}" if isinstance(time, float) else str(time)
