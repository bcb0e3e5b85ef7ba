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
from evalkit._support.thresholds import row_at
from evalkit.app.reporting import intervals, left_out, outlook
from evalkit.app.reporting.goal import Goal
from evalkit.app.reporting.periods import Periods, split_by_time
from evalkit.app.reporting.rule import Rule
from evalkit.app.reporting.tuning import EVERYBODY, Performance, Tuning
from evalkit.app.tables import Scores
from evalkit.confusion import Confusion, count_outcomes
from evalkit.roc import Sweep, sweep_cases
from evalkit.stats.calibration import Calibration, calibration_of_cases

CALIBRATION_BINS = 10
REVERSED_AUC = 0.3  # Below this, even a small sample is more likely reversed than unlucky.


class Model:
    """Whatever its cases cannot support is None or nan. Nothing is worked out until it is read.

    The scores in `cases` are turned so that high means positive. "Own" is in the user's numbers.
    """

    def __init__(self, name: str, data: Scores, goal: Goal, error_costs: np.ndarray) -> None:
        self.name, self.direction = name, Direction(name in data.lower_is_positive)
        scores = data.scores[name]
        scores = scores.astype(np.uint8) if scores.dtype == bool else scores
        self.cases = Cases(data.y_true, scores, data.weight, clusters=data.cluster)
        self.has_score = left_out.has_score(data, name)
        self.own_scores = self.direction.turn(scores)
        self.sweep = sweep_cases(self.cases)
        self.distinct_scores = len(self.sweep.thresholds) - 1
        self.error_costs, self.periods = error_costs, split_by_time(data)
        if goal.max_alerts is not None:
            alerts = _labelled_alerts(goal.max_alerts, self.cases, *data.unlabelled(name))
            goal = replace(goal, max_alerts=alerts)
        self.goal = goal
        self._verdicts = _verdicts(data, name) if only_predictions(self.own_scores) else None

    # The scores, at any threshold.

    @cached_property
    def auc(self) -> Interval:
        return intervals.auc(self.cases)

    @cached_property
    def scored_auc(self) -> Interval:
        """The AUC of the cases that have a score. Gaps cannot make scores reversed or useless."""
        return self.auc if self.has_score.all() else intervals.auc(self.cases.take(self.has_score))

    @property
    def looks_reversed(self) -> bool:
        return self.scored_auc.estimate < REVERSED_AUC or self.scored_auc.high < 0.5

    @cached_property
    def population(self) -> Sweep:
        return self.goal.population(self.sweep)

    @property
    def average_precision(self) -> float:
        return self.population.average_precision if all(self.cases.class_sizes) else math.nan

    @cached_property
    def probabilities(self) -> np.ndarray | None:
        """Each case's chance of being positive, if the scores can be read so."""
        own = self.own_scores
        if own.min() < 0 or own.max() > 1:
            return None
        return 1 - own if self.direction.lower_is_positive else own

    @cached_property
    def calibration(self) -> Calibration | None:
        # In a rebalanced sample, even perfect probabilities do not match the outcomes.
        if self.probabilities is None or self.goal.prevalence is not None:
            return None
        if self.distinct_scores <= 2 or not all(self.cases.class_sizes):
            return None
        predicted = replace(self.cases, scores=self.probabilities).take(self.has_score)
        return calibration_of_cases(predicted, CALIBRATION_BINS, "quantile", intervals.LEVEL)

    # Its thresholds.

    @cached_property
    def given(self) -> Rule | None:
        """The user's threshold. Verdicts come with their own, unless a goal asks for another."""
        if self.goal.threshold is not None:
            return self._rule(self.direction.turn(self.goal.threshold))
        if self.goal.criterion == "f1" and self.distinct_scores == 2:
            return self._rule(self.cases.scores.max())
        return None

    @cached_property
    def best(self) -> Rule:
        """The best threshold for the goal. Only costs can show one better than a given one."""
        if self.given and not (self.goal.costs and all(self.cases.class_sizes)):
            return self.given
        return self._rule(None)

    @property
    def rule(self) -> Rule:
        """The threshold that the user gave, or else the best."""
        return self.given or self.best

    @property
    def own_threshold(self) -> float:
        return self.rule.threshold

    @property
    def out_of_reach(self) -> InputError | None:
        return self.best.chosen.out_of_reach

    def condition_for(self, counts: Confusion) -> str:
        """What a threshold flags, in the user's own terms: ">= 0.5", "<= 2" or "= “fail”"."""
        if self._verdicts is None or not counts.flagged:
            return self.direction.condition(counts.threshold_text)
        flagged = set(self._verdicts[self.cases.scores >= counts.threshold]) - {None}
        return "= " + " / ".join(f"“{verdict}”" for verdict in sorted(flagged))

    def tuning_on(self, rows: np.ndarray, threshold: float | None = None) -> Tuning:
        """Tune on some of the rows, or count there. They get their share of a limit on alerts."""
        goal, weights = self.goal, self.cases.row_weights
        if goal.max_alerts is not None:
            goal = replace(goal, max_alerts=goal.max_alerts * weights[rows].sum() / weights.sum())
        return Tuning(self.cases.take(rows), self.error_costs[rows], goal, threshold)

    def _rule(self, given: float | None) -> Rule:
        if self.periods is None:
            chosen = Tuning(self.cases, self.error_costs, self.goal, given)
        else:
            self._check_both_parts(self.periods)
            chosen = self.tuning_on(~self.periods.is_later, given)
        threshold = chosen.thresholds[chosen.row] if given is None else given
        if given is None and chosen.flags == "everybody":
            threshold = self.sweep.thresholds[-1]  # A later case may score lower than all before.
        judged = self.tuning_on(self.periods.is_later, threshold) if self.periods else chosen
        counts, row = self.sweep.at(threshold), row_at(self.sweep.thresholds, threshold)
        flagged = self.cases.scores >= self.sweep.thresholds[row]
        return Rule(
            model=self.name,
            threshold=self.direction.turn(counts.threshold),
            condition=self.condition_for(counts),
            is_given=given is not None,
            flagged=flagged,
            sample_counts=count_outcomes(self.cases.positive, flagged),
            chosen=chosen,
            judged=judged,
        )

    def _check_both_parts(self, periods: Periods) -> None:
        parts = {periods.earlier_name: ~periods.is_later, periods.later_name: periods.is_later}
        for name, rows in parts.items():
            if all(self.cases.class_sizes) and not all(self.cases.take(rows).class_sizes):
                raise InputError("one_class_in_part", column=self.goal.time, part=name)

    # What lies at a limit. These rest on the resamples.

    @cached_property
    def just_past_the_limit(self) -> Confusion | None:
        """The next threshold, if ties make it a long step that is clearly worth knowing about."""
        tuning, metric = self.best.chosen, self.goal.metric
        row = tuning.row + (1 if metric == "recall" else -1)
        if not (self.goal.limits and self.best.outlook and 0 < row < len(tuning.thresholds)):
            return None
        # All of this is about the rows that chose the threshold.
        counts = Performance(tuning.table.at(row), tuning.table.at(EVERYBODY)).counts
        four = {name: getattr(counts, name) for name in ("tp", "fp", "fn", "tn")}
        neighbour = replace(self.sweep.at(tuning.thresholds[row]), **four)
        ours = outlook.figures(tuning)[metric]
        tied = np.count_nonzero(tuning.cases.scores == tuning.thresholds[max(row, tuning.row)])
        is_long = tied > 1 and not ours.low <= getattr(neighbour, metric) <= ours.high
        return neighbour if is_long or self.best.flags == "nobody" else None

    @cached_property
    def at_the_limit(self) -> Interval | None:
        """See `outlook.at_the_limit`. Where ties leave no threshold near it, there is none."""
        if not (self.goal.limits and self.best.outlook) or self.just_past_the_limit:
            return None
        tuning = self.tuning_on(self.periods.is_later) if self.periods else self.best.chosen
        return outlook.at_the_limit(tuning)


def _verdicts(data: Scores, name: str) -> np.ndarray | None:
    """Each case's word, if this column of 0s and 1s is written in words, such as "fail"."""
    with suppress(InputError):  # A score that the reader rebuilt is no column of the file.
        codes, words = data.groups(name)
        if any(word and word[0].isalpha() for word in words):
            return np.array(words, object)[codes]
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
