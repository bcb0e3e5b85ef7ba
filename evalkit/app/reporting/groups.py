"""How one model, at one threshold, does in each group of rows. A period is such a group too."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from evalkit._support.interval import Interval
from evalkit.app.reporting import intervals
from evalkit.app.reporting.intervals import LEVEL, Bill, Figures
from evalkit.app.reporting.miscalibration import Miss, worst_bin
from evalkit.app.reporting.model import Model
from evalkit.app.reporting.rule import Rule
from evalkit.stats import design
from evalkit.stats.calibration import calibration_of_cases

PER = 1000  # A group's saving is given for so many cases, so that groups can be compared.
LARGE_GAP = 0.05
USEFUL_AUC = 0.7  # Scores that may well reach this AUC are not said to fail at ranking.
TESTS = 3  # The ways in which one group can fail.
BINS = 4


class Group:
    """Some of the rows, as one of so many `groups`. Its name is None for rows with no value."""

    def __init__(
        self, name: str | None, model: Model, rule: Rule | None, members: np.ndarray, groups: int
    ) -> None:
        self.name, self.members = name, members
        self._model, self._rule = model, rule
        # Rebalancing multiplied the odds of being positive by the same factor in every group.
        cases = intervals.at_prevalence(model.cases, model.goal.prevalence).take(members)
        if design.cluster_count(cases) == 1:  # The group is one site, and we speak of that site.
            cases = replace(cases, clusters=None)
        self.cases, self.rows = cases, len(cases.positive)
        self._strict_level = intervals.strict_level(TESTS * groups)

    @cached_property
    def figures(self) -> Figures:
        """The base rate and the AUC. With a rule also its rates, and with costs its saving."""
        return self._figures(LEVEL)

    @cached_property
    def strict(self) -> Figures:
        """The same, with intervals so wide that luck seldom takes any group outside its own."""
        return self._figures(self._strict_level)

    @property
    def pairs(self) -> float:
        weights, positive = self.cases.row_weights, self.cases.positive
        return float(weights[positive].sum() * weights[~positive].sum())

    @property
    def smaller_class(self) -> int:
        return min(self.cases.class_sizes)

    @property
    def cost_without_model(self) -> float:
        return self._bill(LEVEL).cost_without_model * PER / self.cases.row_weights.sum()

    @cached_property
    def clearly_worse(self) -> list[str]:
        """The figures whose whole interval lies well on the bad side of that for all rows.

        That is a gap, and no failure: where base rates differ, even true risks give such gaps.
        """
        strict, is_worse = self.strict, {}
        if self._rule:
            overall = self._model.sweep.at(self._model.direction.turn(self._rule.threshold))
            is_worse["recall"] = strict["recall"].high < overall.recall - LARGE_GAP
            is_worse["fpr"] = strict["fpr"].low > overall.fpr + min(LARGE_GAP, overall.fpr)
        is_worse["auc"] = strict["auc"].high < self._model.auc.estimate - LARGE_GAP
        return [figure for figure, worse in is_worse.items() if worse]

    @cached_property
    def fails(self) -> list[str]:
        """Which of "saving", "auc" and "calibration" fail here, beyond what luck explains."""
        tests = {"saving": self.loses, "auc": self.does_not_rank, "calibration": self.miscalibrated}
        return [name for name, fails in tests.items() if fails]

    @property
    def loses(self) -> bool:
        return "saving" in self.strict and self.strict["saving"].high < 0

    @property
    def does_not_rank(self) -> bool:
        is_weak = self.strict["auc"].high < min(self._model.auc.estimate, USEFUL_AUC)
        return is_weak and self.figures["auc"].low <= 0.5

    @cached_property
    def miscalibrated(self) -> Miss | None:
        """An error of calibration that is this group's own, and not the same in all rows."""
        table, chances = self._model.calibration, self._model.probabilities
        if table is None or chances is None:
            return None
        stated = chances[self.members]
        shared_error = np.interp(stated, table.predicted, table.observed - table.predicted)
        miss = self._worst_bin(stated)
        return miss if miss and self._worst_bin((stated + shared_error).clip(0, 1)) else None

    def _worst_bin(self, chances: np.ndarray) -> Miss | None:
        scored = replace(self.cases, scores=chances).take(self._model.has_score[self.members])
        if not len(scored.scores):
            return None
        table = calibration_of_cases(scored, BINS, "quantile", LEVEL)
        return worst_bin(table, self._strict_level)

    def _bill(self, level: float) -> Bill:
        return Bill(self.cases, self._model.error_costs[self.members], None, level)

    def _figures(self, level: float) -> Figures:
        cases, rule = self.cases, self._rule
        found = {"base_rate": intervals.base_rate(cases, level)}
        if rule:
            found |= rule.without_noise(
                intervals.rates(cases, rule.flagged[self.members], None, level)
            )
        found["auc"] = intervals.auc(cases, level)
        if rule and self._model.goal.costs:
            saving = self._bill(level).saving(rule.flagged[self.members])
            found["saving"] = intervals.scaled(saving, PER / cases.row_weights.sum())
        return found

    @property
    def alerts(self) -> Interval:
        """How many alerts the whole file would raise if all of it were like this group."""
        assert self._rule
        share = design.share_interval(
            self._rule.flagged[self.members], self.cases, self._strict_level
        )
        return intervals.scaled(share, self._model.cases.row_weights.sum())


def divide(model: Model, rule: Rule | None, codes: np.ndarray, names: list) -> list[Group]:
    return [Group(name, model, rule, codes == code, len(names)) for code, name in enumerate(names)]


def auc_within(groups: list[Group]) -> float:
    """The AUC over pairs from one group. The pooled AUC also counts pairs across groups."""
    paired = [group for group in groups if group.pairs]
    won = sum(group.pairs * group.figures["auc"].estimate for group in paired)
    return won / sum(group.pairs for group in paired) if paired else math.nan
