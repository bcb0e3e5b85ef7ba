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
from evalkit.app.reporting.leads import Lead
from evalkit.app.reporting.model import Model
from evalkit.app.reporting.over_time import OverTime
from evalkit.app.reporting.rule import Rule
from evalkit.app.tables import Scores
from evalkit.stats.bootstrap import Seed

MOST_GROUPS = 50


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

        has_rule = first.given is not None or goal.criterion != "f1"
        self.groups = groups.divide(first, first.rule if has_rule else None, codes, names)
        self.over_time = None
        if periods := first.periods:
            self.over_time = OverTime(
                first, first.best if has_rule else None, periods, random_state
            )

    @cached_property
    def doubts(self) -> list[Doubt]:
        return [
            *doubts.about_the_rows(self.data, self.first),
            *doubts.about_the_models(self.data, self.ranking),
            *doubts.about_the_result(self.first, self.over_time),
            *doubts.about_the_groups(self.first, self.groups),
        ]

    @cached_property
    def verdict(self) -> str:
        """What the report opens with. Only "use" and "change" recommend a threshold.

        "void": a doubt leaves no ground for any advice.    "no_model": no threshold saves anything.
        "does_not_hold": the rule fails on the later part.  "use": use the best threshold.
        "change", "keep": what to do with the user's own.   "no_goal": nothing says what is best.
        """
        first = self.first
        if any(doubt.voids for doubt in self.doubts):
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
        if not self.over_time or self.over_time.holds is not False:
            return False
        # A rule that was only ever noise fails later too, though nothing has changed.
        return bool(self.over_time.changes) or not doubts.saves_nothing(self.first, self.first.best)

    @property
    def advice(self) -> Rule | None:
        return self.first.best if self.verdict in ("use", "change") else None

    @property
    def is_compared(self) -> bool:
        """Whether any model is worth setting against the others."""
        return self.verdict not in ("void", "no_model", "does_not_hold")

    @property
    def recommended(self) -> Model | None:
        if self.metric == "rates" and not all(map(_wins_on_both, self.leads.values())):
            return None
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
        if not self.is_compared or math.isnan(self.first.auc.low) or not self.first.best.outlook:
            return {}
        if self.metric == "auc":
            return {name: [lead] for name, lead in self.auc_leads.items()}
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
