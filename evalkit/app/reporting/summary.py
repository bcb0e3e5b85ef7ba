"""The report's first box: the few sentences that someone can act on."""

from collections.abc import Iterator

from evalkit._support import text
from evalkit._support.interval import Interval
from evalkit._support.language import _
from evalkit.app.reporting import phrases
from evalkit.app.reporting.groups import PER, Group
from evalkit.app.reporting.intervals import scaled
from evalkit.app.reporting.over_time import OverTime
from evalkit.app.reporting.phrases import Phrases, baseline, named, quoted
from evalkit.app.reporting.rule import Rule

ROUND_SIZES = [10**power for power in range(3, 9)]  # "Of every 1,000 cases", or more.
COUNTABLE = 5  # A count of this size can be rounded to a whole number with little harm.


class Summary(Phrases):
    def sentences(self) -> list[str]:
        numbers = self.numbers
        if numbers.verdict == "void":
            reasons = [doubt.worded(self.spell) for doubt in numbers.doubts if doubt.voids]
            return [self.say("no_verdict"), *reasons]
        if numbers.over_time and numbers.verdict == "does_not_hold":
            return list(self._does_not_hold(numbers.over_time))
        advice = {
            "use": self._use,
            "change": self._change,
            "keep": self._keep,
            "no_model": self._no_model,
            "no_goal": self._no_goal,
        }
        return [*advice[numbers.verdict](), *self._failing_groups(), *self._conditions()]

    # One method for each verdict.

    def _use(self) -> Iterator[str]:
        rule = self.first.best
        if rule.flags == "everybody":
            yield self.say("flag_everybody")
        else:
            yield self.say("flag_when", model=rule.model, condition=rule.condition)
        yield from self._finds(rule)
        yield from self._saves(rule)
        if rule.outlook and (limits := self.goal.limits):
            each = (self.say(n, limit=phrases.limit_text(n, value)) for n, value in limits.items())
            yield self.say("best_within_limits", limits=", ".join(each))
        yield from self._ties()

    def _change(self) -> Iterator[str]:
        best = self.first.best
        yield self.say("change_threshold", model=best.model, condition=best.condition)
        yield from self._what_yours_costs()
        if gain := self.numbers.gain_by_changing:
            code = "changing_saves" if gain.low > 0 else "changing_may_save"
            yield self.say(code, gain=self._on_those(gain, best), **self._counts(best))
        yield from self._saves(best)
        yield from self._ties()

    def _keep(self) -> Iterator[str]:
        given, best, gain = self.first.rule, self.first.best, self.numbers.gain_by_changing
        yield self.say("keep_threshold", rule=named(given))
        yield from self._finds(given)
        if given.outlook:
            yield self.say("it_costs", cost=self._on_those(given.outlook["cost"], given))
        yield from self._saves(given)
        if (best.flagged == given.flagged).all():
            yield self.say("yours_is_best")
        elif gain:
            yield self.say(
                "other_threshold", rule=self._rule(best), gain=self._on_those(gain, best)
            )

    def _no_model(self) -> Iterator[str]:
        rule = self.first.rule
        yield self.say("use_no_model", baseline=baseline(rule.expected))
        if rule.is_given:
            yield from self._what_yours_costs()
            yield from self._saves(rule)

    def _no_goal(self) -> Iterator[str]:
        numbers = self.numbers
        if numbers.metric == "rates":
            yield from self._verdicts_compared()
        elif self.goal.threshold is not None:
            yield self.say("your_threshold", rule=named(self.first.rule))
            yield from self._finds(self.first.rule)
            yield self.say("no_better_threshold")
        else:
            yield self.winner()
            yield self.say("no_threshold")

    def _does_not_hold(self, over_time: OverTime) -> Iterator[str]:
        periods = over_time.periods
        parts = {"earlier": periods.earlier_name, "later": periods.later_name}
        yield self.say("does_not_hold", rule=self._rule(self.first.best), **parts)
        yield from self.failures(over_time)
        yield from self.changes(over_time)
        if self.first.given:
            yield from self._what_yours_costs()
            yield from self._saves(self.first.given)
        yield self.say("refit" if "cases" in over_time.changes else "tune_on_recent")

    # Sentences that the sections use too.

    def winner(self) -> str:
        numbers, name = self.numbers, self.first.name
        auc = self.figure(self.first.auc, "auc")
        if not numbers.pairs:
            return self.say("only_model", model=name, auc=auc)
        is_clear = numbers.is_testable and not self._tied()
        if numbers.metric == "auc":
            return self.say("ranks_best" if is_clear else "ranks_first", model=name, auc=auc)
        reason = self.say(
            {"cost": "by_cost", "recall": "by_recall", "fpr": "by_fpr"}[numbers.metric]
        )
        return self.say("use_model" if is_clear else "comes_first", model=name, reason=reason)

    def failures(self, over_time: OverTime) -> Iterator[str]:
        """The last period in which the rule fails, or else how much a later threshold beats it."""
        if over_time.failing:
            yield self._failure(over_time.compared, str(over_time.failure_in(over_time.compared)))
        elif regret := over_time.regret:
            gain = self.figure(scaled(regret, PER / self.first.best.expected.size), "saving")
            yield self.say("later_regret", period=over_time.later.name, gain=gain)

    def changes(self, over_time: OverTime) -> Iterator[str]:
        earlier, later = over_time.earlier, over_time.compared
        parts = {"earlier": earlier.name, "later": later.name}
        if not over_time.changes:
            yield self.say("nothing_changed")
            return
        before, after = (text.percent(p.figures["base_rate"].estimate) for p in (earlier, later))
        code = "base_rate_changed" if "base_rate" in over_time.changes else "base_rate_stayed"
        yield self.say(code, before=before, after=after, **parts)
        if "cases" not in over_time.changes:
            yield self.say("cases_stayed")
        elif over_time.rule and over_time.rule.flags == "some":
            recall, fpr = (
                [text.percent(part.figures[key].estimate) for part in (earlier, later)]
                for key in ("recall", "fpr")
            )
            rates = {"recall": recall[0], "new_recall": recall[1], "fpr": fpr[0], "new_fpr": fpr[1]}
            yield self.say("rates_changed", **rates)
        else:
            before, after = (text.rate(part.figures["auc"].estimate) for part in (earlier, later))
            yield self.say("cases_changed", before=before, after=after)

    # Their parts.

    def _failure(self, period: Group, failure: str) -> str:
        if failure == "saving":
            loss = self.figure(scaled(period.figures["saving"], -1), "saving")
            return self.say("period_loses", period=period.name, loss=loss)
        if failure == "auc":
            auc = self.figure(period.figures["auc"], "auc")
            return self.say("period_does_not_rank", period=period.name, auc=auc)
        limit = self.say(failure, limit=phrases.limit_text(failure, self.goal.limits[failure]))
        figure = failure.partition("_")[2]
        if figure == "alerts":
            found = phrases.rounded(period.alerts.estimate)
            return self.say("period_breaks_alerts", period=period.name, limit=limit, found=found)
        found = self.figure(period.figures[figure], figure)
        return self.say("period_breaks_limit", period=period.name, limit=limit, found=found)

    def _verdicts_compared(self) -> Iterator[str]:
        numbers = self.numbers
        if numbers.pairs and numbers.recommended:
            yield self.say("wins_on_both", model=self.first.name)
        elif numbers.pairs:
            yield self.say("no_winner_on_both")
        for rule in numbers.featured:
            if rule.outlook:
                yield self.say("verdict_rates", model=rule.model, **self.figures(rule.outlook))
        yield self.say("verdicts_need_costs")

    def _rule(self, rule: Rule) -> str:
        if rule.flags == "some":
            return named(rule)
        return phrases.without_model(rule.flags == "everybody")

    @property
    def _size(self) -> int:
        """A round number of cases, so many that each count in the box is a whole number."""
        rule = self.numbers.main_rule
        counts, seen = rule.expected.counts, rule.judged.on_these_rows.counts
        shown = [getattr(counts, n) for n in ("positives", "tp", "fp") if getattr(seen, n) > 0]
        least = min(filter(None, shown), default=rule.expected.size) / rule.expected.size
        return next((size for size in ROUND_SIZES if size * least >= COUNTABLE), ROUND_SIZES[-1])

    def _on_those(self, money: Interval, rule: Rule) -> str:
        """A sum on that round number of cases."""
        return self.figure(scaled(money, self._size / rule.expected.size), "saving")

    def _counts(self, rule: Rule) -> dict[str, str]:
        counts, scale = rule.expected.counts, self._size / rule.expected.size
        found = {"total": counts.positives, "tp": counts.tp, "fp": counts.fp}
        return {"size": f"{self._size:,}"} | {k: f"{scale * n:,.0f}" for k, n in found.items()}

    def _finds(self, rule: Rule) -> Iterator[str]:
        yield (
            self.say("of_every", **self._counts(rule))
            if rule.outlook
            else self.say("untested_rule")
        )

    def _what_yours_costs(self) -> Iterator[str]:
        given = self.first.rule
        if "cost" in given.outlook:
            cost = self._on_those(given.outlook["cost"], given)
            yield self.say("yours_costs", rule=named(given), cost=cost, **self._counts(given))

    def _saves(self, rule: Rule) -> Iterator[str]:
        if not (saving := rule.outlook.get("saving")):
            return
        facts = {"size": f"{self._size:,}", "baseline": baseline(rule.expected)}
        if saving.high < 0:
            yield self.say("it_loses", loss=self._on_those(scaled(saving, -1), rule), **facts)
        else:
            code = "it_saves" if saving.low > 0 else "it_may_save"
            yield self.say(code, saving=self._on_those(saving, rule), **facts)

    def _tied(self) -> list[str]:
        leads = self.numbers.leads.items()
        return [rival for rival, found in leads if not all(lead.significant for lead in found)]

    def _ties(self) -> Iterator[str]:
        if tied := self._tied():
            yield self.say("tied_with", model=self.first.name, others=quoted(tied))

    def _failing_groups(self) -> Iterator[str]:
        names = [group_name(group) for group in self.numbers.groups if group.fails]
        if names and self.numbers.is_compared:
            yield self.say("fails_in_groups", column=self.goal.by, groups=quoted(names))

    def _conditions(self) -> Iterator[str]:
        numbers, data, goal = self.numbers, self.data, self.goal
        if over_time := numbers.over_time:
            parts = {"earlier": over_time.earlier.name, "later": over_time.later.name}
            if numbers.advice and over_time.holds:
                yield self.say("holds_later", **parts)
            elif numbers.rules or goal.costs:
                yield self.say("figures_are_later", later=over_time.later.name)
            if numbers.is_compared:
                yield from self.failures(over_time)
            if over_time.changes:
                yield from self.changes(over_time)
        elif columns := data.date_columns:
            yield self.say("assumed_no_change", column=columns[0])
        if goal.missing and data.rows_missing:
            yield self.say("only_complete_rows", count=data.rows_missing)
        share = f"{100 * self.first.rule.expected.counts.prevalence:.3g}%"
        if goal.costs:
            miss, alarm = map(self._cost, goal.costs.values())
            yield self.say("untrue_if_costs", share=share, miss=miss, alarm=alarm)
        else:
            yield self.say("untrue_if", share=share)

    def _cost(self, given: float | str) -> str:
        if isinstance(given, str):
            return _("the case's “{column}”").format(column=given)
        return f"{text.amount(given)} {self.goal.unit or ''}".strip()


def group_name(group: Group) -> str:
    return _("(no value)") if group.name is None else group.name
