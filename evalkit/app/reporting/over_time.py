"""Whether a rule that the earlier cases chose holds on the later ones, and what changed."""

from dataclasses import replace
from functools import cached_property

from evalkit._support.interval import Interval
from evalkit.app.reporting import groups, intervals, outlook, tuning
from evalkit.app.reporting.groups import Group
from evalkit.app.reporting.model import Model
from evalkit.app.reporting.periods import Periods
from evalkit.app.reporting.rule import Rule, breaks
from evalkit.stats.bootstrap import Seed

# In a large file, any change is beyond luck. So it must also be at least this large:
MATERIAL = 0.05  # a share of the cost, or of a limit;
BASE_RATE_CHANGE = 0.1  # a share of the rarer class;
AUC_CHANGE = 0.03  # a difference between two AUCs.
CHANGE_LEVEL = intervals.strict_level(3)  # For the AUC, and the scores of each of the two classes.


class OverTime:
    """One model in each period, at the threshold of `rule` if there is one."""

    def __init__(self, model: Model, rule: Rule | None, periods: Periods, seed: Seed) -> None:
        self.model, self.rule, self.periods, self._seed = model, rule, periods, seed
        self.by_period = groups.divide(model, rule, periods.codes, periods.names)
        parts = [periods.earlier_name, periods.later_name]
        self.earlier, self.later = groups.divide(model, rule, periods.is_later, parts)
        self._is_tested = rule is not None and not rule.is_given and bool(rule.outlook)

    @property
    def holds(self) -> bool | None:
        """None if no threshold was chosen, so that there is nothing to test."""
        return not (self.failing or self.regret) if self._is_tested else None

    @cached_property
    def failing(self) -> list[Group]:
        """The later periods in which the rule clearly fails, or else the later part as a whole."""
        if self.rule is None:
            return []
        periods = [p for p in self.by_period[self.periods.first_later :] if self.failure_in(p)]
        if not periods and self.failure_in(self.later):
            return [self.later]
        return periods

    def failure_in(self, period: Group) -> str | None:
        """What fails in a period: "saving", "auc", or the name of a limit."""
        if period.loses:
            loss = -period.figures["saving"].estimate
            if loss > MATERIAL * period.cost_without_model:
                return "saving"
        for name, limit in self.model.goal.limits.items():
            if self._breaks(name, limit, period):
                return name
        return "auc" if period.does_not_rank and self.earlier.figures["auc"].low > 0.5 else None

    @cached_property
    def regret(self) -> Interval | None:
        """What the later part's own best threshold saves over the rule, if that is clearly much."""
        if not (self._is_tested and self.rule and self.model.goal.costs):
            return None
        again = self.model.tuning_on(self.periods.is_later)
        tuning.resample([again], self._seed)
        gain = outlook.gain(again, self.rule.judged)
        return gain if gain.low > MATERIAL * self.rule.expected.cost else None

    @cached_property
    def compared(self) -> Group:
        """The rows to set against the earlier part: where the rule last failed, or all later."""
        return self.failing[-1] if self.failing else self.later

    @cached_property
    def changes(self) -> list[str]:
        """Which of "base_rate" and "cases" clearly changed."""
        tests = {"base_rate": self._base_rate_changed(), "cases": self._cases_changed()}
        return [name for name, has_changed in tests.items() if has_changed]

    def _breaks(self, name: str, limit: float, period: Group) -> bool:
        """A tuned threshold may miss its limit by luck, so the figure must also have moved."""
        side, figure = name.split("_")
        before, after = (
            part.alerts if figure == "alerts" else part.strict[figure]
            for part in (self.earlier, period)
        )
        room = limit if figure == "alerts" else min(limit, 1 - limit)
        eased = limit + MATERIAL * (room if side == "max" else -room)
        return breaks(name, eased, {figure: after}) and _differ(before, after, by=0)

    def _base_rate_changed(self) -> bool:
        before, after = (part.strict["base_rate"] for part in (self.earlier, self.compared))
        return _differ(before, after, BASE_RATE_CHANGE * min(before.estimate, 1 - before.estimate))

    def _cases_changed(self) -> bool:
        """Whether the scores within a class changed, which a new base rate alone never does."""
        if _differ(self.earlier.strict["auc"], self.compared.strict["auc"], AUC_CHANGE):
            return True
        cases, is_after = self.model.cases, self.compared.members
        in_either = self.earlier.members | is_after
        for members in (cases.positive, ~cases.positive):
            # If nothing changed, a score cannot tell when its case came: that AUC is 0.5.
            when = replace(cases, positive=is_after).take(members & in_either)
            if not len(when.positive):
                continue
            if _differ(intervals.exact(0.5), intervals.auc(when, CHANGE_LEVEL), AUC_CHANGE):
                return True
        return False


def _differ(before: Interval, after: Interval, by: float) -> bool:
    gap = intervals.difference(after, before)
    return bool((gap.low > 0 or gap.high < 0) and abs(gap.estimate) > by)
