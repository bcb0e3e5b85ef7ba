"""One column of scores, and every figure that needs no other model."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from evalkit._support.checks import Cases
from evalkit._support.direction import Direction
from evalkit._support.interval import Interval
from evalkit.app.reporting import intervals
from evalkit.app.reporting.intervals import LEVEL
from evalkit.app.reporting.tuning import Tuning
from evalkit.confusion import Confusion
from evalkit.roc import Sweep, sweep_cases
from evalkit.stats.calibration import Calibration, calibration_of_cases
from evalkit.stats.uncertainty import class_counts, logit_interval


def auc_of(cases: Cases, level: float = LEVEL) -> Interval:
    """The AUC with its interval, or as much of that as the cases allow."""
    smaller_class = min(class_counts(cases))
    if smaller_class < 2:
        return Interval(sweep_cases(cases).auc if smaller_class else math.nan)
    return logit_interval(cases, level)


@dataclass(frozen=True, eq=False)
class Model:
    """Whatever its cases cannot support is None or nan. Scores and thresholds are turned."""

    name: str
    direction: Direction
    tuning: Tuning

    @property
    def cases(self) -> Cases:
        return self.tuning.cases

    @cached_property
    def sweep(self) -> Sweep:
        return sweep_cases(self.cases)

    @cached_property
    def auc(self) -> Interval:
        return auc_of(self.cases)

    @cached_property
    def tuned(self) -> Confusion:
        """The threshold, and its counts in the file."""
        given, chosen = self.tuning.goal.threshold, self.tuning.thresholds[self.tuning.row]
        return self.sweep.at(chosen if given is None else given)

    @property
    def own_threshold(self) -> float:
        """The threshold in the user's own numbers."""
        return self.direction.turn(self.tuned.threshold)

    @property
    def flags(self) -> str:
        """Whom the threshold flags: "nobody", "some" or "everybody"."""
        return {0: "nobody", len(self.tuning.thresholds) - 1: "everybody"}.get(
            self.tuning.row, "some"
        )

    @property
    def condition(self) -> str:
        """Which scores are flagged, in the user's own numbers: ">= 0.5" or "<= 2"."""
        return self.direction.condition(self.tuned.threshold_text)

    @property
    def distinct_scores(self) -> int:
        return len(self.sweep.thresholds) - 1

    @property
    def looks_reversed(self) -> bool:
        return self.auc.estimate < 0.3 or self.auc.high < 0.5

    @cached_property
    def probabilities(self) -> np.ndarray | None:
        """The chance of being positive, if the user's numbers lie from 0 to 1."""
        own = self.direction.turn(self.cases.scores)
        if own.min() < 0 or own.max() > 1:
            return None
        return 1 - own if self.direction.lower_is_positive else own

    @cached_property
    def calibration(self) -> Calibration | None:
        # In a rebalanced sample, even perfect probabilities do not match the outcomes.
        can_check = self.tuning.goal.prevalence is None and not math.isnan(self.auc.estimate)
        if not can_check or self.probabilities is None or self.distinct_scores <= 2:
            return None
        cases = self.cases
        predicted = Cases(cases.positive, self.probabilities, cases.weights, None, cases.clusters)
        return calibration_of_cases(predicted, 10, "quantile", LEVEL)

    @cached_property
    def outlook(self) -> dict[str, Interval]:
        """What to expect on new cases. Empty if there were too few cases to resample."""
        return intervals.outlook(self.tuning) if self.tuning.tuned_again else {}

    @property
    def broken_limits(self) -> list[str]:
        """The limits that new cases will break by more than chance can explain."""
        broken = []
        for name, limit in self.tuning.goal.limits.items():
            side, rate = name.split("_")
            found = self.outlook.get(rate, Interval(math.nan))
            if found.high < limit if side == "min" else found.low > limit:
                broken.append(name)
        return broken

    @cached_property
    def just_past_the_limit(self) -> Confusion | None:
        """The next threshold, if ties make it a long step that is clearly worth knowing about."""
        tuning, metric = self.tuning, self.tuning.goal.metric
        row = tuning.row + (1 if metric == "recall" else -1)
        if not (tuning.goal.limits and self.outlook and 0 < row < len(tuning.thresholds)):
            return None
        neighbour = tuning.goal.population(self.sweep).at(tuning.thresholds[row])
        tied = np.count_nonzero(self.cases.scores == tuning.thresholds[max(row, tuning.row)])
        ours = self.outlook[metric]
        is_long = tied > 1 and not ours.low <= getattr(neighbour, metric) <= ours.high
        return neighbour if is_long or self.flags == "nobody" else None

    @cached_property
    def at_the_limit(self) -> Interval | None:
        """See `intervals.at_the_limit`. Where ties leave no threshold near it, there is none."""
        is_near = self.outlook and not self.just_past_the_limit
        return intervals.at_the_limit(self.tuning) if is_near else None
