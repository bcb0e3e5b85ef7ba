"""One threshold of one model, and what to expect of it on new cases."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from evalkit._support.interval import Interval
from evalkit.app.reporting import intervals, outlook
from evalkit.app.reporting.intervals import Figures
from evalkit.app.reporting.tuning import Performance, Tuning
from evalkit.confusion import Confusion
from evalkit.stats import design, uncertainty


@dataclass(frozen=True, eq=False)
class Rule:
    """The cached properties rest on the resamples, so read them only after `resample`."""

    model: str
    threshold: float  # In the user's own numbers.
    condition: str  # Such as ">= 0.5".
    is_given: bool
    flagged: np.ndarray  # For each of all the cases.
    sample_counts: Confusion  # Of all the rows, with no weights.
    chosen: Tuning  # On the rows that chose it.
    judged: Tuning  # On the rows that judge it: the same, or the later ones.

    @property
    def flags(self) -> str:
        return "everybody" if self.flagged.all() else "some" if self.flagged.any() else "nobody"

    @property
    def expected(self) -> Performance:
        return self.judged.expected

    @property
    def has_intervals(self) -> bool:
        cases = self.judged.cases
        if self.judged.goal.threshold is not None:  # The user's own can be checked on one class.
            return design.cluster_count(cases) > 1
        return min(uncertainty.class_counts(cases)) > 1

    @cached_property
    def outlook(self) -> Figures:
        """What to expect on new cases. Empty if there are too few cases to say."""
        return self.without_noise(outlook.figures(self.judged)) if self.has_intervals else {}

    @cached_property
    def diagnostic_accuracy(self) -> Figures:
        return outlook.diagnostic_accuracy(self.judged, self.outlook) if self.outlook else {}

    @cached_property
    def broken_limits(self) -> list[str]:
        """The limits that new cases will break by more than chance can explain."""
        limits = self.chosen.goal.limits
        return [name for name, limit in limits.items() if breaks(name, limit, self.outlook)]

    def without_noise(self, figures: Figures) -> Figures:
        """Flagging nobody has a recall and an FPR of exactly 0, and flagging everybody of 1."""
        if self.flags == "some":
            return figures
        return figures | {key: intervals.exact(figures[key].estimate) for key in ("recall", "fpr")}


def breaks(name: str, limit: float, figures: Figures) -> bool:
    """Whether the whole interval is on the wrong side of a limit, such as `min_recall`."""
    side, figure = name.split("_")
    found = figures.get(figure, Interval(np.nan))
    return bool(found.high < limit if side == "min" else found.low > limit)
