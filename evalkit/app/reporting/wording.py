"""A report's numbers in plain words. Each list of sentences speaks of one population."""

import math
from collections.abc import Iterator

from evalkit._support import text
from evalkit._support.findings import Finding, Spelling, python_spelling
from evalkit._support.interval import Interval, digits_for
from evalkit._support.language import _
from evalkit.app.reporting.model import Model
from evalkit.app.reporting.numbers import Gap, Numbers
from evalkit.app.reporting.tuning import Outcome
from evalkit.app.tables import HEADLINE_CODES

ROLE_CODES = {"cluster": "assumed_cluster", "weight": "assumed_weight", "count": "assumed_count"}


class Wording:
    """`spell` writes an argument's name as the reader would give it: in Python, or as a flag."""

    def __init__(self, numbers: Numbers, spell: Spelling = python_spelling) -> None:
        self.numbers, self.spell = numbers, spell
        self.data, self.goal, self.first = numbers.data, numbers.goal, numbers.first

    def say(self, code: str, **facts: object) -> str:
        """A sentence of messages.toml. Any of them may name the two classes."""
        label, value, names = self.data.label, self.data.pos_label, self.data.class_names
        if names:
            negatives, positives = (_("“{name}” cases").format(name=name) for name in names)
            positive = f"“{value}”"
        else:
            negatives, positives = _("negatives"), _("positives")
            positive = _("positive (“{label}” = {value})").format(label=label, value=value)
        facts |= {"positive": positive, "positives": positives, "negatives": negatives}
        return Finding(code, **facts).worded(self.spell)

    def plain_text(self) -> str:
        parts = ["\n".join(filter(None, [self.goal.title, *self.summary()]))]
        parts += ["\n- ".join([asked, *answers]) for asked, answers in self.sections().items()]
        if self.numbers.groups:
            parts.insert(-1, f"{self.group_caption()}\n{text.table(self.group_table())}")
        return "\n\n".join(parts)

    def summary(self) -> list[str]:
        """The few sentences that someone can act on."""
        numbers, first = self.numbers, self.first
        if numbers.is_void:
            reasons = [doubt.worded(self.spell) for doubt in numbers.doubts if doubt.voids]
            return [self.say("no_verdict"), *reasons]
        if numbers.needs_no_model and self.goal.threshold is None:
            advice = [self.say("use_no_model", baseline=_baseline(first.expected))]
        elif numbers.needs_no_model:
            advice = [self.say("drop_threshold", baseline=_baseline(first.expected))]
            advice.append(next(self._thousand_cases()))
        elif numbers.has_rule:
            is_everybody = self.goal.limits and first.flags == "everybody"
            code = "flag_everybody" if is_everybody else "flag_when"
            advice = [self.say(code, model=first.name, condition=first.condition)]
            advice += self._thousand_cases()
        else:
            advice = [self._winner(), self.say("no_threshold")]
        return [*advice, self._conditions()]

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

    def group_caption(self) -> str:
        has_rule = "recall" in self.numbers.groups[0].figures
        model = f"“{self.first.name}” {self.first.condition if has_rule else ''}".strip()
        pooled, within = text.rate(self.first.auc.estimate), text.rate(self.numbers.auc_within)
        facts = {"model": model, "column": self.goal.by, "pooled": pooled, "within": within}
        return self.say("groups_caption", **facts)

    def group_table(self) -> list[list[str]]:
        """The column names, and then a row for each group."""
        rows = [[str(self.goal.by), _("Rows"), *map(figure_name, self.numbers.groups[0].figures)]]
        for group in self.numbers.groups:
            name = _("(no value)") if group.name is None else group.name
            rows.append([name, f"{group.rows:,}", *self.figures(group.figures).values()])
        return rows

    def figures(self, found: dict[str, Interval]) -> dict[str, str]:
        return {metric: self.figure(interval, metric) for metric, interval in found.items()}

    def figure(self, found: Interval, metric: str) -> str:
        """An estimate with its interval in brackets, written as suits the metric."""
        values = found.estimate, found.low, found.high
        digits = digits_for(found.high - found.low)
        if metric in ("cost", "saving"):
            estimate, low, high = self._money(values[0]), *map(_rounded, values[1:])
        elif metric == "auc":
            estimate, low, high = (text.rate(value, digits) for value in values)
        else:
            estimate, low, high = (text.percent(value, digits - 2) for value in values)
        if math.isnan(found.low):
            return estimate
        return _("{estimate} ({low} to {high})").format(estimate=estimate, low=low, high=high)

    def _money(self, value: float) -> str:
        return f"{_rounded(value)} {self.goal.unit or ''}".strip()

    def _thousand_cases(self) -> Iterator[str]:
        """What the rule finds, and then what it saves or which limit it keeps."""
        outlook, outcome = self.first.outlook, self.first.expected
        if not outlook:
            yield self.say("untested_rule")
            return
        scale, counts = 1000 / outcome.size, outcome.counts
        total, tp, fp = (_rounded(scale * n) for n in (counts.positives, counts.tp, counts.fp))
        yield self.say("thousand_cases", total=total, tp=tp, fp=fp)
        if saving := outlook.get("saving"):
            code = "thousand_saving" if saving.low > 0 else "thousand_unsure_saving"
            ends = (scale * end for end in (saving.estimate, saving.low, saving.high))
            estimate, low, high = (float(f"{x:.3g}") if abs(x) > 1000 else x for x in ends)
            figure = self.figure(Interval(estimate, low, high), "saving")
            yield self.say(code, saving=figure, baseline=_baseline(outcome))
        elif limits := self.goal.limits:
            phrases = [self.say(name, limit=_limit(name, value)) for name, value in limits.items()]
            yield self.say("best_within_limits", limits=", ".join(phrases))

    def _conditions(self) -> str:
        share = f"{100 * self.first.expected.counts.prevalence:.3g}%"
        if not self.goal.costs:
            return self.say("untrue_if", share=share)
        miss, alarm = map(self._cost, self.goal.costs.values())
        return self.say("untrue_if_costs", share=share, miss=miss, alarm=alarm)

    def _cost(self, given: float | str) -> str:
        if isinstance(given, str):
            return _("the case's “{column}”").format(column=given)
        return f"{text.amount(given)} {self.goal.unit or ''}".strip()

    def _winner(self) -> str:
        name, auc, metric = self.first.name, self.figure(self.first.auc, "auc"), self.goal.metric
        if not self.numbers.pairs:
            return self.say("only_model", model=name, auc=auc)
        is_tested = not math.isnan(self.first.auc.low)
        is_clear = is_tested and all(gap.significant for gap in self.numbers.leads)
        if metric == "auc":
            return self.say("ranks_best" if is_clear else "ranks_first", model=name, auc=auc)
        reason = self.say({"cost": "by_cost", "recall": "by_recall", "fpr": "by_fpr"}[metric])
        return self.say("use_model" if is_clear else "comes_first", model=name, reason=reason)

    def _which_model(self) -> Iterator[str]:
        numbers, metric = self.numbers, self.goal.metric
        if not numbers.recommended:
            for model in numbers.models if numbers.has_both_classes else []:
                yield self.say("plain_auc", model=model.name, auc=self.figure(model.auc, "auc"))
            return
        if numbers.has_rule:  # Otherwise the summary has said it.
            yield self._winner()
        if math.isnan(self.first.auc.low):
            yield self.say("no_intervals")
        for gap in numbers.leads:
            code = "clear_lead" if gap.significant else "unclear_lead"
            code = "untested_lead" if math.isnan(gap.p_value) else code
            figure = self.figure(gap.difference, metric)
            yield self.say(code, other=gap.model_b, gap=figure, p=p_text(gap))
        if numbers.leads and numbers.pairs > 1:
            yield self.say("all_pairs", pairs=numbers.pairs)
        if numbers.leads and metric != "auc":
            yield self.say("rows_chose_model")
        if self.first is not numbers.models[0]:
            yield self.say("highest_auc_loses", model=numbers.models[0].name)

    def _what_to_expect(self) -> Iterator[str]:
        numbers, goal = self.numbers, self.goal
        for model in numbers.with_rules[: 1 if goal.criterion in ("cost", "limit") else None]:
            shown, outcome = self.figures(model.outlook), model.expected
            rule = f"“{model.name}” {model.condition}"
            if shown and outcome.counts.positives:
                yield self.say("expect_recall", rule=rule, **shown)
            if shown and outcome.counts.negatives:
                yield self.say("expect_fpr", rule=rule, **shown)
            if shown and model.tuned.flagged and numbers.has_both_classes:
                yield self.say("expect_precision", **shown)
            if "cost" in shown:
                shown |= {"size": _rounded(outcome.size), "baseline": _baseline(outcome)}
                without = self._money(outcome.cost_without_model)
                yield self.say("expect_cost", without=without, **shown)
            if model.at_the_limit:
                ((name, limit),) = goal.limits.items()
                code = "at_exact_fpr" if name == "max_fpr" else "at_exact_recall"
                figure = self.figure(model.at_the_limit, goal.metric)
                yield self.say(code, limit=_limit(name, limit), figure=figure)
        if (saving := numbers.saving_by_expected_cost) is not None and not numbers.is_void:
            yield self.say("by_expected_cost", model=self.first.name, saving=self._money(saving))

    def _assumptions(self) -> Iterator[str]:
        data, goal, roles = self.data, self.goal, self.data.roles
        yield self.say("sample", size=len(data.y_true), count=data.y_true.sum())
        if "where" in roles:
            kept = ", ".join(f"“{name}” = {value}" for name, value in roles["where"].items())
            yield self.say("assumed_where", kept=kept)
        for role, code in ROLE_CODES.items():
            if role in roles:
                yield self.say(code, column=roles[role])
        yield from (f.worded(self.spell) for f in data.findings if f.code in HEADLINE_CODES)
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


def figure_name(key: str) -> str:
    rates = {"recall": _("Recall"), "precision": _("Precision"), "fpr": _("False positive rate")}
    sums = {"cost": _("Total cost"), "saving": _("Saving")}
    return {"base_rate": _("Base rate"), "auc": "AUC", **rates, **sums}[key]


def rule_text(model: Model) -> str:
    """A threshold for a table. One that the user gave is shown as it is."""
    extremes = {"nobody": _("Flag nobody"), "everybody": _("Flag everyone")}
    is_extreme = model.flags in extremes and model.goal.threshold is None
    return extremes[model.flags] if is_extreme else model.condition


def p_text(gap: Gap) -> str:
    if math.isnan(gap.p_adjusted):
        return _("undefined")
    return "p < 0.001" if gap.p_adjusted < 0.001 else f"p = {text.rate(gap.p_adjusted)}"


def _baseline(outcome: Outcome) -> str:
    is_nobody = outcome.cost_of_nobody <= outcome.cost_of_everybody
    return _("flagging nobody") if is_nobody else _("flagging everybody")


def _rounded(value: float) -> str:
    """An expected count or sum. Its decimals matter only while it is small."""
    return text.amount(round(value) if abs(value) >= 10 else float(f"{value:.2g}") + 0)


def _limit(name: str, value: float) -> str:
    return text.amount(value) if name == "max_alerts" else f"{100 * value:g}%"
