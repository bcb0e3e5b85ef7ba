"""A report's numbers in plain words and tables. Each list of sentences speaks of one population."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from evalkit._support import text
from evalkit._support.language import _
from evalkit.app.reporting import groups, phrases
from evalkit.app.reporting.doubts import FEW_CASES
from evalkit.app.reporting.groups import Group
from evalkit.app.reporting.intervals import scaled
from evalkit.app.reporting.leads import Lead
from evalkit.app.reporting.phrases import Phrases, figure_name, named, p_text, quoted
from evalkit.app.reporting.rule import Rule
from evalkit.app.reporting.summary import Summary, group_name
from evalkit.app.tables import HEADLINE_CODES

ROLE_CODES = {"cluster": "assumed_cluster", "weight": "assumed_weight", "count": "assumed_count"}
PERIOD_FIGURES = ("base_rate", "recall", "fpr", "auc", "saving")


class Table(NamedTuple):
    title: str
    notes: list[str]
    rows: list[list[str]]  # The first has the columns' names.

    def __str__(self) -> str:
        return "\n".join([self.title, *self.notes, text.table(self.rows)])


class Wording(Phrases):
    def plain_text(self) -> str:
        parts = ["\n".join(filter(None, [self.goal.title, *self.summary()]))]
        *answers, assumed = ["\n- ".join([q, *said]) for q, said in self.sections().items()]
        tables = self.period_table(), self.group_table(), self.paper_table()
        return "\n\n".join([*parts, *answers, *(str(table) for table in tables if table), assumed])

    def summary(self) -> list[str]:
        return self._box.sentences()

    def sections(self) -> dict[str, list[str]]:
        """Questions, each with the sentences that answer it."""
        numbers = self.numbers
        which = _("Which model is better?") if numbers.pairs else _("How well does it rank?")
        answers = {
            which: list(self._which_model()),
            _("What to expect on new cases?"): list(self._what_to_expect()),
            _("What is doubtful?"): [d.worded(self.spell) for d in numbers.doubts if not d.voids],
            _("What was assumed?"): list(self._assumptions()),
        }
        return {question: sentences for question, sentences in answers.items() if sentences}

    def period_table(self) -> Table | None:
        if not (over_time := self.numbers.over_time):
            return None
        subject = self._subject(over_time.rule)
        notes = [self.say("periods_caption", model=subject, column=self.goal.time)]
        if over_time.holds is not None:
            notes.append(self.say("periods_split", earlier=over_time.earlier.name))
        if not over_time.changes and self.numbers.verdict != "does_not_hold":
            notes += self._box.changes(over_time)  # Otherwise the first box has said it.
        keys = [key for key in PERIOD_FIGURES if key in over_time.by_period[0].figures]
        return self._by(_("By period"), str(self.goal.time), over_time.by_period, keys, notes)

    def group_table(self) -> Table | None:
        if not (found := self.numbers.groups):
            return None
        keys = list(found[0].figures)
        subject = self._subject(self.numbers.main_rule if "recall" in keys else None)
        pooled, within = text.rate(self.first.auc.estimate), text.rate(groups.auc_within(found))
        facts = {"model": subject, "column": self.goal.by, "pooled": pooled, "within": within}
        notes = [self.say("groups_caption", **facts), *self._about_groups(found)]
        return self._by(_("By group"), str(self.goal.by), found, keys, notes)

    def paper_table(self) -> Table | None:
        """The six figures of diagnostic accuracy, with a column for each rule."""
        rules = [rule for rule in self.numbers.featured if rule.outlook]
        if not rules or self.numbers.verdict == "void":
            return None
        columns = [self.figures(rule.diagnostic_accuracy) for rule in rules]
        rows = [[figure_name(key), *(column[key] for column in columns)] for key in columns[0]]
        judged = rules[0].judged
        positives, negatives = judged.cases.class_sizes
        share = f"{100 * judged.expected.counts.prevalence:.3g}%"
        notes = [self.say("paper_caption", of_class=positives, others=negatives, share=share)]
        if any(rule.judged.is_tuned for rule in rules):
            notes.append(self.say("paper_tuned"))
        heading = [_("Estimate (95% interval)"), *map(named, rules)]
        return Table(_("The table for a paper"), notes, [heading, *rows])

    @property
    def has_curves(self) -> bool:
        return self.numbers.has_both_classes and self.numbers.metric != "rates"

    @property
    def _box(self) -> Summary:
        return Summary(self.numbers, self.spell)

    def _subject(self, rule: Rule | None) -> str:
        if rule and rule.flags != "some" and not rule.is_given:
            return f"“{rule.model}” ({phrases.without_model(rule.flags == 'everybody')})"
        return named(rule) if rule else f"“{self.first.name}”"

    def _by(
        self, title: str, column: str, found: list[Group], keys: list[str], notes: list[str]
    ) -> Table:
        rows = [[column, _("Rows"), *map(figure_name, keys)]]
        for group in found:
            figures = (self.figure(group.figures[key], key) for key in keys)
            rows.append([group_name(group), f"{group.rows:,}", *figures])
        if "saving" in keys:
            notes.append(self.say("saving_per_row", size=groups.PER))
        if self.data.weight is not None:
            notes.append(self.say("rows_are_unweighted"))
        return Table(title, notes, rows)

    def _about_groups(self, found: list[Group]) -> Iterator[str]:
        """The gaps as facts, and whether the groups are large enough to show a failure."""
        gaps = [key for key in ("recall", "fpr") if any(key in g.clearly_worse for g in found)]
        for key in gaps:
            rates = {group_name(group): group.figures[key].estimate for group in found}
            known = sorted((rate, name) for name, rate in rates.items() if not math.isnan(rate))
            (low, lowest), (high, highest) = known[0], known[-1]
            ends = {"low": text.percent(low), "high": text.percent(high)}
            yield self.say(
                "group_gap", figure=figure_name(key), lowest=lowest, highest=highest, **ends
            )
        if gaps and not any(group.fails for group in found):
            yield self.say("gaps_are_no_failure")
        small = [group_name(g) for g in found if g.smaller_class < FEW_CASES and not g.fails]
        if len(small) == len(found):
            yield self.say("all_groups_too_small", least=FEW_CASES)
            return
        if not any(group.fails for group in found):
            yield self.say("no_group_fails")
        if small:
            yield self.say("groups_too_small", groups=quoted(small), least=FEW_CASES)

    def _which_model(self) -> Iterator[str]:
        numbers = self.numbers
        if not numbers.is_compared:
            for model in numbers.models if numbers.has_both_classes else []:
                yield self.say("plain_auc", model=model.name, auc=self.figure(model.auc, "auc"))
            return
        is_in_the_box = numbers.metric == "rates" or self.goal.criterion == "f1"
        if not is_in_the_box:
            yield self._box.winner()
        if not numbers.is_testable:
            yield self.say("no_intervals")
        for rival, leads in numbers.leads.items():
            yield from (self._lead(rival, lead) for lead in leads)
        if numbers.leads and numbers.pairs > 1:
            yield self.say("all_pairs", pairs=numbers.pairs)
        if numbers.leads and self.goal.metric != "auc":
            yield self.say("rows_chose_model")
        if self.first is not numbers.models[0]:
            yield self.say("highest_auc_loses", model=numbers.models[0].name)

    def _lead(self, rival: str, lead: Lead) -> str:
        facts = {
            "other": rival,
            "gap": self.figure(lead.difference, lead.metric),
            "p": p_text(lead),
        }
        if self.numbers.metric == "rates":
            code = "lead_in_recall" if lead.metric == "recall" else "lead_in_fpr"
            names, gap = [self.first.name, rival], lead.difference
            if gap.estimate < 0:
                names, gap = names[::-1], scaled(gap, -1)
            facts |= {"model": names[0], "other": names[1], "gap": self.figure(gap, lead.metric)}
            return self.say(code, **facts)
        if lead.metric == "cost":
            size = phrases.rounded(self.first.best.expected.size)
            facts["gap"] = self.say("gap_in_cost", gap=facts["gap"], size=size)
        if math.isnan(lead.p_value):
            return self.say("untested_lead", **facts)
        return self.say("clear_lead" if lead.significant else "unclear_lead", **facts)

    def _what_to_expect(self) -> Iterator[str]:
        numbers, first = self.numbers, self.first
        for rule in numbers.featured:
            yield from self._expect(rule)
        if numbers.advice and first.at_the_limit:
            ((name, limit),) = self.goal.limits.items()
            code = "at_exact_fpr" if name == "max_fpr" else "at_exact_recall"
            figure = self.figure(first.at_the_limit, self.goal.metric)
            yield self.say(code, limit=phrases.limit_text(name, limit), figure=figure)
        if numbers.verdict != "void" and (saving := numbers.saving_by_expected_cost) is not None:
            yield self.say("by_expected_cost", model=first.name, saving=self.money(saving))

    def _expect(self, rule: Rule) -> Iterator[str]:
        if not (shown := self.figures(rule.outlook)):
            return
        expected = rule.expected
        if expected.counts.positives:
            yield self.say("expect_recall", rule=named(rule), **shown)
        if expected.counts.negatives:
            yield self.say("expect_fpr", rule=named(rule), **shown)
        if expected.counts.flagged and self.numbers.has_both_classes:
            yield self.say("expect_precision", **shown)
        if "cost" in shown:
            shown |= {
                "size": phrases.rounded(expected.size),
                "baseline": phrases.baseline(expected),
            }
            code = "expect_cost" if self.data.weight is None else "expect_weighted_cost"
            yield self.say(code, without=self.money(expected.cost_without_model), **shown)

    def _assumptions(self) -> Iterator[str]:
        data, goal, roles = self.data, self.goal, self.data.roles
        code = "sample" if data.weight is None else "weighted_sample"
        weights = self.first.cases.row_weights
        weighted = {"whole": weights.sum(), "part": weights[data.y_true].sum()}
        weighted = {name: phrases.rounded(size) for name, size in weighted.items()}
        yield self.say(code, size=len(data.y_true), count=data.y_true.sum(), **weighted)
        if "where" in roles:
            kept = ", ".join(f"“{name}” = {value}" for name, value in roles["where"].items())
            yield self.say("assumed_where", kept=kept)
        for role, code in ROLE_CODES.items():
            if role in roles:
                yield self.say(code, column=roles[role])
        headlines = (*HEADLINE_CODES, "unscored_not_flagged")
        yield from (found.worded(self.spell) for found in data.findings if found.code in headlines)
        if not roles.keys() & ROLE_CODES.keys():
            yield self.say("assumed_separate")
        if goal.prevalence is None:
            yield self.say("assumed_base_rate")
        else:
            yield self.say("assumed_prevalence", share=f"{100 * goal.prevalence:.4g}%")
        yield self.say("assumed_not_fitted")
        columns = [name for name in data.group_columns if name not in goal.cost_columns]
        if goal.by is None and columns:
            yield self.say("could_check_by", columns=columns)
