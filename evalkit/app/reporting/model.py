"""One column of scores, and every figure that needs no other model."""

import math
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

import numpy as np

from evalkit._support.checks import Cases, only_predictions
from evalkit._support.direction import Direction
from evalkit._support.findings import InputError
from evalkit._support.interval import Interval
from evalkit.app.reporting import intervals
from evalkit.app.reporting.goal import Goal
from evalkit.app.reporting.tuning import Tuning
from evalkit.app.tables import Scores
from evalkit.confusion import Confusion, count_outcomes
from evalkit.stats.calibration import calibration_of_cases


class Model(Tuning):
    """Whatever its cases cannot support is None or nan. Scores and thresholds are turned.

    The cached properties rest on the resamples, so read them only after `resample`.
    """

    def __init__(self, name: str, data: Scores, goal: Goal, error_costs: np.ndarray) -> None:
        self.name, self.direction = name, Direction(name in data.lower_is_positive)
        scores = data.scores[name]
        scores = scores.astype(np.uint8) if scores.dtype == bool else scores
        cases = Cases(data.y_true, scores, data.weight, clusters=data.cluster)
        if goal.threshold is not None:
            goal = replace(goal, threshold=self.direction.turn(goal.threshold))
        elif goal.criterion == "f1" and len(np.unique(scores)) == 2:
            goal = replace(goal, threshold=scores.max())  # Verdicts come with their own cut.
        if goal.max_alerts is not None:
            alerts = _labelled_alerts(goal.max_alerts, cases, *data.unlabelled(name))
            goal = replace(goal, max_alerts=alerts)
        super().__init__(cases, error_costs, goal)

        self.auc = intervals.auc(cases)
        self.looks_reversed = self.auc.estimate < 0.3 or self.auc.high < 0.5
        self.distinct_scores = len(self.sweep.thresholds) - 1
        self.population = goal.population(self.sweep)
        has_both = all(cases.class_sizes)
        self.average_precision = self.population.average_precision if has_both else math.nan
        self.own_scores = own = self.direction.turn(scores)  # "Own" is in the user's numbers.
        self._verdicts = _verdicts(data, name) if only_predictions(own) else None
        threshold = self.thresholds[self.row] if goal.threshold is None else goal.threshold
        self.tuned = self.sweep.at(threshold)
        self.own_threshold = self.direction.turn(self.tuned.threshold)
        self.condition = self.condition_for(self.tuned)
        self.sample_counts = count_outcomes(cases.positive, self.flagged)  # With no weights.

        self.probabilities = self.calibration = None
        if own.min() >= 0 and own.max() <= 1:
            self.probabilities = 1 - own if self.direction.lower_is_positive else own
            # In a rebalanced sample, even perfect probabilities do not match the outcomes.
            if goal.prevalence is None and has_both and self.distinct_scores > 2:
                predicted = replace(cases, scores=self.probabilities)
                self.calibration = calibration_of_cases(predicted, 10, "quantile", intervals.LEVEL)

    def condition_for(self, counts: Confusion) -> str:
        """What a threshold flags, in the user's own terms: ">= 0.5", "<= 2" or "= “fail”"."""
        if self._verdicts is None or not counts.flagged:
            return self.direction.condition(counts.threshold_text)
        flagged = np.unique(self._verdicts[self.cases.scores >= counts.threshold])
        return "= " + " / ".join(f"“{verdict}”" for verdict in flagged)

    @cached_property
    def outlook(self) -> dict[str, Interval]:
        """What to expect on new cases. Empty if there were too few cases to resample."""
        return intervals.outlook(self) if self.resampled else {}

    @cached_property
    def broken_limits(self) -> list[str]:
        """The limits that new cases will break by more than chance can explain."""
        broken = []
        for name, limit in self.goal.limits.items():
            side, rate = name.split("_")
            found = self.outlook.get(rate, Interval(math.nan))
            if found.high < limit if side == "min" else found.low > limit:
                broken.append(name)
        return broken

    @cached_property
    def just_past_the_limit(self) -> Confusion | None:
        """The next threshold, if ties make it a long step that is clearly worth knowing about."""
        row = self.row + (1 if self.goal.metric == "recall" else -1)
        if not (self.goal.limits and self.outlook and 0 < row < len(self.thresholds)):
            return None
        neighbour, ours = self.population.at(self.thresholds[row]), self.outlook[self.goal.metric]
        tied = np.count_nonzero(self.cases.scores == self.thresholds[max(row, self.row)])
        is_long = tied > 1 and not ours.low <= getattr(neighbour, self.goal.metric) <= ours.high
        return neighbour if is_long or self.flags == "nobody" else None

    @cached_property
    def at_the_limit(self) -> Interval | None:
        """See `intervals.at_the_limit`. Where ties leave no threshold near it, there is none."""
        is_near = self.outlook and not self.just_past_the_limit
        return intervals.at_the_limit(self) if is_near else None


def _verdicts(data: Scores, name: str) -> np.ndarray | None:
    """Each case's word, if this column of 0s and 1s is written in words, such as "fail"."""
    with suppress(InputError):  # A score that the reader rebuilt is no column of the file.
        codes, words = data.groups(name)
        if any(word and word[0].isalpha() for word in words):
            return np.array(words)[codes]
    return None


def _labelled_alerts(most: float, cases: Cases, scores: np.ndarray, weights: np.ndarray) -> float:
    """How much of a limit on alerts is left for these cases. Rows with no label raise some too."""
    if not len(scores):
        return most
    labelled = np.r_[cases.row_weights, np.zeros(len(scores))]
    place = np.unique(np.r_[cases.scores, scores], return_inverse=True)[1]
    from_the_top = place.max() - place
    allowed = np.bincount(from_the_top, np.r_[cases.row_weights, weights]).cumsum() <= most
    return float(np.bincount(from_the_top, labelled)[allowed].sum())
