"""The models side by side: their order, the gaps between them, and what can be recommended."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from evalkit._support.checks import Cases
from evalkit._support.direction import Direction
from evalkit._support.findings import InputError
from evalkit._support.interval import Interval
from evalkit.app.reporting import intervals
from evalkit.app.reporting.doubts import Doubt, doubts_about
from evalkit.app.reporting.goal import Goal
from evalkit.app.reporting.groups import MOST_GROUPS, Group, groups_of
from evalkit.app.reporting.intervals import LEVEL
from evalkit.app.reporting.model import Model
from evalkit.app.reporting.tuning import Tuning, resample
from evalkit.app.tables import Scores
from evalkit.stats.bootstrap import Seed
from evalkit.stats.design import critical_t, two_sided_p
from evalkit.stats.uncertainty import class_counts, paired_test


@dataclass(frozen=True)
class Gap:
    """How far a model is behind the first. The interval and `p_adjusted` allow for every pair."""

    name: str
    difference: Interval
    z: float
    p_value: float
    pairs: int

    @property
    def p_adjusted(self) -> float:
        return float(np.minimum(self.p_value * self.pairs, 1))

    @property
    def is_significant(self) -> bool:
        return self.p_adjusted < 1 - LEVEL


@dataclass(frozen=True, eq=False)
class Numbers:
    """The models, from the highest AUC down, and how they compare."""

    data: Scores
    goal: Goal
    models: list[Model]
    by: str | None

    @property
    def has_both_classes(self) -> bool:
        return not math.isnan(self.models[0].auc.estimate)

    @property
    def pairs(self) -> int:
        return math.comb(len(self.models), 2)

    @cached_property
    def ranking(self) -> list[Model]:
        """The models from best to worst by the goal. Equal ones stay in the order of their AUC."""

        def shortfall(model: Model) -> tuple[bool, bool, float]:
            loss = model.tuning.expected.loss(self.goal.metric)
            return bool(model.tuning.out_of_reach), bool(model.broken_limits), loss

        return self.models if self.goal.metric == "auc" else sorted(self.models, key=shortfall)

    @cached_property
    def groups(self) -> list[Group]:
        """The first model in each group, or nothing without `by`."""
        if self.by is None:
            return []
        codes, names = self.data.groups(self.by)
        if len(names) > MOST_GROUPS:
            raise InputError("too_many_groups", column=self.by, count=len(names), most=MOST_GROUPS)
        return groups_of(self.ranking[0], codes, names)

    @property
    def auc_within(self) -> float:
        """The AUC over pairs from one group. The pooled AUC also counts pairs across groups."""
        paired = [group for group in self.groups if group.pairs]
        won = sum(group.pairs * group.figures["auc"].estimate for group in paired)
        return won / sum(group.pairs for group in paired) if paired else math.nan

    @cached_property
    def doubts(self) -> list[Doubt]:
        return list(doubts_about(self.data, self.goal, self.ranking, self.groups))

    @property
    def is_void(self) -> bool:
        """Whether a doubt leaves no ground for any verdict."""
        return any(doubt.voids for doubt in self.doubts)

    @property
    def needs_no_model(self) -> bool:
        return not self.is_void and any(doubt.code == "no_saving" for doubt in self.doubts)

    @property
    def recommended(self) -> Model | None:
        return None if self.is_void or self.needs_no_model else self.ranking[0]

    @property
    def with_rules(self) -> list[Model]:
        """The models whose threshold may be shown. A tuned one is advice, which may be withheld."""
        if self.recommended and self.goal.criterion != "f1":
            return self.ranking
        return [model for model in self.ranking if model.tuning.goal.threshold is not None]

    @cached_property
    def auc_gaps(self) -> list[Gap]:
        """DeLong's test of the highest AUC against each other."""
        first, *others = self.models
        if self.is_void or math.isnan(first.auc.low):
            return []
        gaps = []
        for other in others:
            test = paired_test(first.cases, other.cases, self._pair_level)
            difference = Interval(test.difference, test.low, test.high)
            gaps.append(Gap(other.name, difference, test.z, test.p_value, self.pairs))
        return gaps

    @cached_property
    def leads(self) -> list[Gap]:
        """The recommended model's lead, by the goal's metric, over each that meets the limits."""
        if not self.recommended or math.isnan(self.recommended.auc.low):
            return []
        if self.goal.metric == "auc":
            return self.auc_gaps
        rivals = [m for m in self.ranking[1:] if not (m.tuning.out_of_reach or m.broken_limits)]
        return [self._lead(self.recommended, rival) for rival in rivals]

    @property
    def saving_by_expected_cost(self) -> float | None:
        """What the first model saves if each case is flagged when that is cheaper on average."""
        model, goal = self.ranking[0], self.goal
        chance, positive = model.probabilities, model.cases.positive
        if not goal.cost_columns or chance is None or goal.prevalence is not None:
            return None
        miss, alarm = _costs(self.data, goal)
        if not (np.all(miss[~positive] >= 0) and miss[~positive].any()):
            return None  # A cost that is known only for positives would give the outcome away.
        if not (np.all(alarm[positive] >= 0) and alarm[positive].any()):
            return None
        wrong = (chance * miss > (1 - chance) * alarm) != positive
        cost = float(np.dot(model.cases.row_weights * wrong, model.tuning.error_costs))
        return intervals.cost_without_model(model.tuning.expected) - cost

    def _lead(self, first: Model, rival: Model) -> Gap:
        ours, theirs, metric = first.tuning, rival.tuning, self.goal.metric
        lead = theirs.expected.loss(metric) - ours.expected.loss(metric)
        # Tuning again shows the noise of a limit's threshold. It would even out that of a cost.
        resamples = [
            tuning.at_this_threshold if metric == "cost" else tuning.tuned_again
            for tuning in (ours, theirs)
        ]
        differences = [b.loss(metric) - a.loss(metric) for a, b in zip(*resamples, strict=True)]
        # A resample cannot hold errors that the sample lacks, so allow for one more of each kind.
        se = math.hypot(np.std(differences, ddof=1), *intervals.one_error(ours, metric))
        height = first.at_the_limit
        if height and (height.high == 1 if metric == "fpr" else height.low == 0):
            se = math.nan  # The limit lies beyond every case, so one extreme case decides the lead.
        units = intervals.units(first.cases)
        margin, z = critical_t(self._pair_level, units) * se, lead / se
        difference = Interval(lead, lead - margin, lead + margin)
        return Gap(rival.name, difference, z, two_sided_p(z, units), self.pairs)

    @property
    def _pair_level(self) -> float:
        # The data picked the first model, so Bonferroni's correction counts all pairs.
        return 1 - (1 - LEVEL) / self.pairs


def measure(data: Scores, goal: Goal, by: str | None = None, random_state: Seed = 0) -> Numbers:
    if data.y_true.all() or not data.y_true.any():
        goal = replace(goal, prevalence=None)  # A class that is absent cannot be reweighted.
    costs = error_costs(data, goal)
    models = [_model(name, data, goal, costs) for name in data.scores]
    models.sort(key=lambda model: -model.auc.estimate)
    problems = [model.tuning.out_of_reach for model in models if model.tuning.out_of_reach]
    # A reversed column may well meet the limits, so there the report says what to pass.
    if len(problems) == len(models) and not any(model.looks_reversed for model in models):
        raise max(problems, key=lambda problem: problem.facts["most"])
    cases = models[0].cases
    if min(class_counts(cases)) >= 2 or (goal.threshold is not None and intervals.units(cases) > 1):
        resample([model.tuning for model in models], random_state)
    numbers = Numbers(data, goal, models, by)
    numbers.groups  # noqa: B018 (A wrong `by` is refused now, and not when the report is shown.)
    return numbers


def _model(name: str, data: Scores, goal: Goal, costs: np.ndarray) -> Model:
    scores, direction = data.scores[name], Direction(name in data.lower_is_positive)
    scores = scores.astype(np.uint8) if scores.dtype == bool else scores
    cases = Cases(data.y_true, scores, data.weight, None, data.cluster)
    if goal.threshold is not None:
        goal = replace(goal, threshold=direction.turn(goal.threshold))
    elif goal.criterion == "f1" and len(np.unique(scores)) == 2:
        goal = replace(goal, threshold=scores.max())  # Verdicts come with their own cut.
    if goal.max_alerts is not None:
        goal = replace(
            goal, max_alerts=_labelled_alerts(goal.max_alerts, cases, *data.unlabelled(name))
        )
    return Model(name, direction, Tuning(cases, costs, goal))


def _labelled_alerts(most: float, cases: Cases, scores: np.ndarray, weights: np.ndarray) -> float:
    """How much of a limit on alerts is left for these cases. Rows with no label raise some too."""
    if not len(scores):
        return most
    labelled = np.r_[cases.row_weights, np.zeros(len(scores))]
    place = np.unique(np.r_[cases.scores, scores], return_inverse=True)[1]
    from_the_top = place.max() - place
    allowed = np.bincount(from_the_top, np.r_[cases.row_weights, weights]).cumsum() <= most
    return float(np.bincount(from_the_top, labelled)[allowed].sum())


def _costs(data: Scores, goal: Goal) -> list[np.ndarray]:
    """Each row's cost as a miss, and as a false alarm."""
    given = goal.costs.values() or (0, 0)
    costs = (data.numbers(cost) if isinstance(cost, str) else float(cost) for cost in given)
    return [np.broadcast_to(cost, len(data.y_true)) for cost in costs]


def error_costs(data: Scores, goal: Goal) -> np.ndarray:
    """A positive can only be missed, and a negative can only raise a false alarm."""
    costs = np.where(data.y_true, *_costs(data, goal))
    for name, members in zip(goal.costs, (data.y_true, ~data.y_true), strict=False):
        if len(unusable := np.flatnonzero(members & ~((costs >= 0) & np.isfinite(costs)))):
            rows = np.unique(data.row_numbers[unusable]).tolist()
            raise InputError("bad_cost_column", column=goal.costs[name], name=name, rows=rows)
    if goal.costs and not costs.any():
        raise InputError("zero_costs")
    return costs
