"""The models side by side: their order, the gaps between them, and what can be recommended."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from evalkit._support.findings import InputError
from evalkit._support.interval import Interval
from evalkit.app.reporting import doubts, intervals, tuning
from evalkit.app.reporting.goal import Goal
from evalkit.app.reporting.groups import Group, auc_within
from evalkit.app.reporting.model import Model
from evalkit.app.tables import Scores
from evalkit.stats import bootstrap, design, uncertainty

MOST_GROUPS = 50


class Gap:
    """How far model b is behind model a. Its attributes are the keys of a comparison in JSON."""

    def __init__(self, a: str, b: str, gap: Interval, z: float, p_value: float, pairs: int) -> None:
        self.model_a, self.model_b = a, b
        self.difference, self.z, self.p_value = gap, z, p_value
        self.p_adjusted = float(np.minimum(p_value * pairs, 1))
        self.significant = self.p_adjusted < 1 - intervals.LEVEL


class Numbers:
    """All that a report finds. Its words, its JSON and its page only read this."""

    def __init__(self, data: Scores, goal: Goal, random_state: bootstrap.Seed) -> None:
        self.has_both_classes = 0 < data.y_true.sum() < len(data.y_true)
        if not self.has_both_classes:
            goal = replace(goal, prevalence=None)  # A class that is absent cannot be reweighted.
        self.data, self.goal = data, goal
        codes, names = (np.empty(0), []) if goal.by is None else data.groups(goal.by)
        if len(names) > MOST_GROUPS:
            raise InputError("too_many_groups", column=goal.by, count=len(names), most=MOST_GROUPS)

        self.models = _tuned_models(data, goal, random_state)  # From the highest AUC down.
        self.ranking = self.models if goal.metric == "auc" else sorted(self.models, key=_shortfall)
        self.first = self.ranking[0]
        self.groups = [Group(x, self.first, codes == i, len(names)) for i, x in enumerate(names)]
        self.auc_within = auc_within(self.groups)
        # The data picked the first model, so Bonferroni's correction counts all pairs.
        self.pairs = math.comb(len(self.models), 2)
        self._pair_level = 1 - (1 - intervals.LEVEL) / max(self.pairs, 1)

        self.doubts = list(doubts.about(data, goal, self.ranking, self.groups))
        self.is_void = any(doubt.voids for doubt in self.doubts)
        self.needs_no_model = not self.is_void and any(d.code == "no_saving" for d in self.doubts)
        self.recommended = None if self.is_void or self.needs_no_model else self.first
        self.has_rule = bool(self.recommended) and goal.criterion != "f1"
        # A tuned threshold is advice, which may be withheld. A given one can always be shown.
        self.with_rules = [m for m in self.ranking if self.has_rule or m.goal.threshold is not None]

    @cached_property
    def auc_gaps(self) -> list[Gap]:
        """DeLong's test of the highest AUC against each other."""
        best, *others = self.models
        if self.is_void or math.isnan(best.auc.low):
            return []
        gaps = []
        for other in others:
            test = uncertainty.paired_test(best.cases, other.cases, self._pair_level)
            difference = Interval(test.difference, test.low, test.high)
            gaps.append(Gap(best.name, other.name, difference, test.z, test.p_value, self.pairs))
        return gaps

    @cached_property
    def leads(self) -> list[Gap]:
        """The recommended model's lead, by the goal's metric, over each that meets the limits."""
        if not self.recommended or math.isnan(self.first.auc.low):
            return []
        if self.goal.metric == "auc":
            return self.auc_gaps
        return [self._lead(m) for m in self.ranking[1:] if not (m.out_of_reach or m.broken_limits)]

    @property
    def saving_by_expected_cost(self) -> float | None:
        """What the first model saves if each case is flagged when that is cheaper on average."""
        chance, positive = self.first.probabilities, self.data.y_true
        if not self.goal.cost_columns or chance is None or self.goal.prevalence is not None:
            return None
        miss, alarm = self.goal.row_costs(self.data)
        # A cost that is known only where that error can happen would give the outcome away.
        if not all((cost >= 0).all() and cost.any() for cost in (miss[~positive], alarm[positive])):
            return None
        wrong = (chance * miss > (1 - chance) * alarm) != positive
        cost = float(np.dot(self.first.cases.row_weights * wrong, self.first.error_costs))
        return self.first.expected.cost_without_model - cost

    def _lead(self, rival: Model) -> Gap:
        first, metric = self.first, self.goal.metric
        lead = rival.expected.loss(metric) - first.expected.loss(metric)
        resampled = zip(first.resampled, rival.resampled, strict=True)
        differences = [theirs.loss(metric) - ours.loss(metric) for ours, theirs in resampled]
        # A resample cannot hold errors that the sample lacks, so allow for one more of each kind.
        se = math.hypot(np.std(differences, ddof=1), *intervals.one_error(first, metric))
        height = first.at_the_limit
        if height and (height.high == 1 if metric == "fpr" else height.low == 0):
            se = math.nan  # The limit lies beyond every case, so one extreme case decides the lead.
        units = intervals.units(first.cases)
        margin, z = design.critical_t(self._pair_level, units) * se, lead / se
        difference = Interval(lead, lead - margin, lead + margin)
        return Gap(first.name, rival.name, difference, z, design.two_sided_p(z, units), self.pairs)


def _tuned_models(data: Scores, goal: Goal, random_state: bootstrap.Seed) -> list[Model]:
    costs = goal.error_costs(data)
    models = [Model(name, data, goal, costs) for name in data.scores]
    models.sort(key=lambda model: -model.auc.estimate)
    problems = [model.out_of_reach for model in models if model.out_of_reach]
    # A reversed column may well meet the limits, so there the report says what to pass.
    if len(problems) == len(models) and not any(model.looks_reversed for model in models):
        raise max(problems, key=lambda problem: problem.facts["most"])
    has_two_of_each = not math.isnan(models[0].auc.low)
    if has_two_of_each or (goal.threshold is not None and intervals.units(models[0].cases) > 1):
        tuning.resample(models, random_state)
    return models


def _shortfall(model: Model) -> tuple[bool, bool, float]:
    """Sorts the models from best to worst by the goal."""
    loss = model.expected.loss(model.goal.metric)
    return bool(model.out_of_reach), bool(model.broken_limits), loss
