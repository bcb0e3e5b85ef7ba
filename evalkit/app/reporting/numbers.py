"""The models side by side: their order, the leads between them, and what can be recommended."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from evalkit._support.findings import InputError
from evalkit._support.interval import Interval
from evalkit.app.reporting import doubts, groups, leads, outlook, tuning
from evalkit.app.reporting.doubts import Doubt
from evalkit.app.reporting.goal import Goal
from evalkit.app.reporting.groups import Group
from evalkit.app.reporting.leads import Lead
from evalkit.app.reporting.model import Model
from evalkit.app.reporting.over_time import OverTime
from evalkit.app.reporting.rule import Rule
from evalkit.app.tables import Scores
from evalkit.stats.bootstrap import Seed
from evalkit.widgets.two_groups import MOST_GROUPS


class Numbers:
    """All that a report finds. Its words, its JSON and its page only read this."""

    def __init__(self, data: Scores, goal: Goal, random_state: Seed) -> None:
        self.has_both_classes = bool(0 < data.y_true.sum() < len(data.y_true))
        if not self.has_both_classes:
            goal = replace(goal, prevalence=None)  # A class that is absent cannot be reweighted.
        self.data, self.goal = data, goal
        codes, names = (np.empty(0), []) if goal.by is None else data.groups(goal.by)
        if len(names) > MOST_GROUPS:
            raise InputError("too_many_groups", column=goal.by, count=len(names), most=MOST_GROUPS)

        self.models = _tuned_models(data, goal, random_state)  # From the highest AUC down.
        self.ranking = self.models if goal.metric == "auc" else sorted(self.models, key=_shortfall)
        self.first = first = self.ranking[0]
        # The data picked the first model, so Bonferroni's correction counts all pairs.
        self.pairs = math.comb(len(self.models), 2)
        # Verdicts have one point each, and no curve. With no costs, only their rates compare them.
        are_verdicts = all(model.distinct_scores == 2 for model in self.models)
        self.metric = "rates" if are_verdicts and goal.metric == "auc" else goal.metric

        self._has_rule = first.given is not None or goal.criterion != "f1"
        self._grouping, self._seed = (codes, names), random_state
        self._later_test = self._in_time(first.best)
        self._doubts = [
            *doubts.about_the_rows(data, first),
            *doubts.about_the_models(data, self.ranking),
            *doubts.about_the_result(first, self._later_test),
        ]

    @cached_property
    def verdict(self) -> str:
        """What the report opens with. Only "use" and "change" recommend a threshold.

        "void": a doubt leaves no ground for any advice.
        "no_goal": there are no costs or limits to say what is best.
        "does_not_hold": the rule fails on the later part.
        "no_model": no threshold saves anything.
        "use": use the best threshold.
        "change" or "keep": what to do with the user's own.
        """
        first = self.first
        if any(doubt.voids for doubt in self._doubts):
            return "void"
        if self.goal.metric == "auc":
            return "no_goal"
        if self._fails_later:
            return "does_not_hold"
        if all(doubts.saves_nothing(first, rule) for rule in (first.best, first.rule)):
            return "no_model"
        if not first.given:
            return "use"
        if doubts.saves_nothing(first, first.best):
            return "keep"
        is_beaten = self.gain_by_changing is not None and self.gain_by_changing.low > 0
        return "change" if is_beaten or doubts.saves_nothing(first, first.given) else "keep"

    @property
    def _fails_later(self) -> bool:
        if not self._later_test or self._later_test.holds is not False:
            return False
        # A rule that was only ever noise fails later too, though nothing has changed.
        is_noise = doubts.saves_nothing(self.first, self.first.best)
        return bool(self._later_test.changes) or not is_noise

    @cached_property
    def doubts(self) -> list[Doubt]:
        return [*self._doubts, *doubts.about_the_groups(self.first, self.groups)]

    @property
    def main_rule(self) -> Rule:
        """The rule that the report is about: its advice, or else the user's own, or the best."""
        return self.advice or self.first.rule

    @cached_property
    def groups(self) -> list[Group]:
        return groups.divide(
            self.first, self.main_rule if self._has_rule else None, *self._grouping
        )

    @cached_property
    def over_time(self) -> OverTime | None:
        """The periods at the main rule, or at the rule that failed in them."""
        if self.main_rule is self.first.best or self.verdict == "does_not_hold":
            return self._later_test
        return self._in_time(self.main_rule)

    def _in_time(self, rule: Rule) -> OverTime | None:
        if self.first.periods is None:
            return None
        return OverTime(
            self.first, rule if self._has_rule else None, self.first.periods, self._seed
        )

    @property
    def advice(self) -> Rule | None:
        return self.first.best if self.verdict in ("use", "change") else None

    @property
    def is_compared(self) -> bool:
        """Whether any model is worth setting against the others."""
        return self.verdict not in ("void", "no_model", "does_not_hold")

    @property
    def is_testable(self) -> bool:
        """Whether each class has enough cases to compare models by the metric."""
        has_outlook = self.metric == "auc" or bool(self.first.best.outlook)
        return has_outlook and not math.isnan(self.first.auc.low)

    @property
    def recommended(self) -> Model | None:
        if self.metric == "rates" and self.pairs:
            wins = [_wins_on_both(rates) for rates in self.leads.values()]
            return self.first if wins and all(wins) else None
        return self.first if self.is_compared else None

    @cached_property
    def gain_by_changing(self) -> Interval | None:
        """What the best threshold saves over the user's own."""
        given, best = self.first.given, self.first.best
        if given is None or given is best or not best.outlook:
            return None
        return outlook.gain(best.judged, given.judged)

    def rules_of(self, model: Model) -> list[Rule]:
        """The thresholds to show. A tuned one is advice, which may be withheld."""
        is_shown = self.verdict in ("use", "change") and model.best is not model.given
        return [rule for rule in (model.best if is_shown else None, model.given) if rule]

    @property
    def rules(self) -> list[Rule]:
        return [rule for model in self.ranking for rule in self.rules_of(model)]

    @property
    def featured(self) -> list[Rule]:
        """The rules to say most about: the first model's, or with no goal those of all."""
        return self.rules if self.goal.metric == "auc" else self.rules_of(self.first)

    @cached_property
    def auc_leads(self) -> dict[str, Lead]:
        """DeLong's test of the highest AUC against each other model, by that model's name."""
        best, *others = self.models
        if self.verdict == "void" or math.isnan(best.auc.low):
            return {}
        return {other.name: leads.in_auc(best.cases, other.cases, self.pairs) for other in others}

    @cached_property
    def leads(self) -> dict[str, list[Lead]]:
        """The first model's lead over each that meets the limits. Verdicts get one per rate."""
        if self.metric == "auc":
            return {name: [lead] for name, lead in self.auc_leads.items()}
        if not (self.is_compared and self.is_testable):
            return {}
        metrics = ["recall", "fpr"] if self.metric == "rates" else [self.metric]
        ours, tests = self.first.best.judged, self.pairs * len(metrics)
        return {
            rival.name: [leads.at_thresholds(ours, rival.best.judged, m, tests) for m in metrics]
            for rival in self.ranking[1:]
            if not (rival.out_of_reach or rival.best.broken_limits)
        }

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
        if self.over_time:
            wrong &= self.over_time.periods.is_later
        cost = float(np.dot(self.first.cases.row_weights * wrong, self.first.error_costs))
        return self.first.best.expected.cost_without_model - cost


def _tuned_models(data: Scores, goal: Goal, seed: Seed) -> list[Model]:
    error_costs = goal.error_costs(data)
    models = [Model(name, data, goal, error_costs) for name in data.scores]
    models.sort(key=lambda model: -model.auc.estimate)
    problems = [model.out_of_reach for model in models if model.out_of_reach]
    # A reversed column may well meet the limits, so there the report says what to pass.
    if len(problems) == len(models) and not any(model.looks_reversed for model in models):
        raise max(problems, key=lambda problem: problem.facts["most"])
    # A threshold that is given, or is judged on later rows, has no optimism to measure.
    if tuned := [m.best.judged for m in models if m.best.judged.is_tuned and m.best.has_intervals]:
        tuning.resample(tuned, seed)
    return models


def _shortfall(model: Model) -> tuple[bool, bool, float]:
    """Sorts the models from best to worst by the goal."""
    loss = model.best.expected.loss(model.goal.metric)
    return bool(model.out_of_reach), bool(model.best.broken_limits), loss


def _wins_on_both(rates: list[Lead]) -> bool:
    """Clearly better on one rate, and not behind on the other."""
    is_level = all(lead.difference.estimate >= 0 for lead in rates)
    return is_level and any(lead.significant for lead in rates)
