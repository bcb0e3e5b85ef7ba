"""A report's numbers in plain words. Each list of sentences speaks of one population."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from evalkit._support import text
from evalkit._support.findings import Finding, Spelling
from evalkit._support.interval import Interval, digits_for
from evalkit._support.language import _
from evalkit.app.reporting.intervals import cost_without_model
from evalkit.app.reporting.model import Model
from evalkit.app.reporting.numbers import Gap, Numbers
from evalkit.app.tables import HEADLINE_CODES

ROLE_CODES = {"cluster": "assumed_cluster", "weight": "assumed_weight", "count": "assumed_count"}


@dataclass(frozen=True)
class Wording:
    numbers: Numbers
    spell: Spelling
    unit: str | None = None

    def say(self, code: str, **facts: object) -> str:
        """A sentence of messages.toml. Any of them may name the two classes."""
        data = self.numbers.data
        classes = {"positives": _("positives"), "negatives": _("negatives")}
        positive = _("positive (“{label}” = {value})").format(
            label=data.label, value=data.pos_label
        )
        if data.class_names:
            names = [_("“{name}” cases").format(name=name) for name in data.class_names]
            classes, positive = (
                {"negatives": names[0], "positives": names[1]},
                f"“{data.pos_label}”",
            )
        return Finding(code, positive=positive, **classes, **facts).worded(self.spell)

    def summary(self) -> list[str]:
        """The few sentences that someone can act on."""
        numbers, first = self.numbers, self.numbers.ranking[0]
        if numbers.is_void:
            reasons = [d.finding.worded(self.spell) for d in numbers.doubts if d.voids]
            return [self.say("no_verdict"), *reasons]
        if numbers.needs_no_model:
            is_given = numbers.goal.threshold is not None
            baseline = self._baseline(first)
            advice = self.say("drop_threshold" if is_given else "use_no_model", baseline=baseline)
            return [advice, *self._thousand_cases(first)[:is_given], self._conditions()]
        if numbers.goal.criterion == "f1":
            return [self._winner(first), self.say("no_threshold"), self._conditions()]
        is_everybody = numbers.goal.limits and first.flags == "everybody"
        code = "flag_everybody" if is_everybody else "flag_when"
        rule = self.say(code, model=first.name, condition=first.condition)
        return [rule, *self._thousand_cases(first), self._conditions()]

    def sections(self) -> dict[str, list[str]]:
        """Questions, each with the sentences that answer it."""
        numbers = self.numbers
        which = _("Which model is better?") if numbers.pairs else _("How well does it rank?")
        found = {
            which: self._which_model(),
            _("What to expect on new cases?"): self._what_to_expect(),
            _("What is doubtful?"): (
                doubt.finding.worded(self.spell) for doubt in numbers.doubts if not doubt.voids
            ),
            _("What was assumed?"): self._assumptions(),
        }
        answers = {question: list(sentences) for question, sentences in found.items()}
        return {question: sentences for question, sentences in answers.items() if sentences}

    def group_table(self) -> tuple[str, list[list[str]]]:
        """A caption, and the rows of a table that starts with its column names."""
        numbers, first = self.numbers, self.numbers.ranking[0]
        aucs = {"pooled": text.rate(first.auc.estimate), "within": text.rate(numbers.auc_within)}
        has_rule = "recall" in numbers.groups[0].figures
        model = f"“{first.name}” {first.condition if has_rule else ''}".strip()
        keys = list(numbers.groups[0].figures)
        rows = [[str(numbers.by), _("Rows"), *map(figure_name, keys)]]
        for group in numbers.groups:
            figures = [self.figure(group.figures[key], key) for key in keys]
            name = _("(no value)") if group.name is None else group.name
            rows.append([name, f"{group.rows:,}", *figures])
        return self.say("groups_caption", model=model, column=numbers.by, **aucs), rows

    def figure(self, found: Interval, metric: str) -> str:
        """An estimate with its interval in brackets, written as suits the metric."""
        values = found.estimate, found.low, found.high
        digits = digits_for(found.high - found.low)
        if metric in ("cost", "saving"):
            estimate, low, high = self.money(values[0]), *map(_rounded, values[1:])
        elif metric == "auc":
            estimate, low, high = (text.rate(value, digits) for value in values)
        else:
            estimate, low, high = (text.percent(value, digits - 2) for value in values)
        if math.isnan(found.low):
            return estimate
        return _("{estimate} ({low} to {high})").format(estimate=estimate, low=low, high=high)

    def money(self, value: float) -> str:
        return f"{_rounded(value)} {self.unit or ''}".strip()

    def _baseline(self, model: Model) -> str:
        outcome = model.tuning.expected
        is_nobody = outcome.cost_of_nobody <= outcome.cost_of_everybody
        return _("flagging nobody") if is_nobody else _("flagging everybody")

    def _thousand_cases(self, model: Model) -> list[str]:
        """What the rule finds, and then what it saves or which limit it keeps."""
        if not model.outlook:
            return [self.say("untested_rule")]
        outcome = model.tuning.expected
        scale = 1000 / (outcome.positives + outcome.negatives)
        counts = {"total": outcome.positives, "tp": outcome.tp, "fp": outcome.fp}
        found = [self.say("thousand_cases", **{k: _rounded(scale * n) for k, n in counts.items()})]
        if "saving" in model.outlook:
            saving = model.outlook["saving"]
            code = "thousand_saving" if saving.low > 0 else "thousand_unsure_saving"
            ends = (scale * end for end in (saving.estimate, saving.low, saving.high))
            estimate, low, high = (float(f"{x:.3g}") if abs(x) > 1000 else x for x in ends)
            figure = self.figure(Interval(estimate, low, high), "saving")
            found.append(self.say(code, saving=figure, baseline=self._baseline(model)))
        elif limits := self.numbers.goal.limits:
            phrases = [self.say(name, limit=_limit(name, value)) for name, value in limits.items()]
            found.append(self.say("best_within_limits", limits=", ".join(phrases)))
        return found

    def _conditions(self) -> str:
        goal, first = self.numbers.goal, self.numbers.ranking[0]
        share = f"{100 * first.tuning.expected.counts.prevalence:.3g}%"
        if not goal.costs:
            return self.say("untrue_if", share=share)
        miss, alarm = (
            _("the case's “{column}”").format(column=cost)
            if isinstance(cost, str)
            else f"{text.amount(cost)} {self.unit or ''}".strip()
            for cost in goal.costs.values()
        )
        return self.say("untrue_if_costs", share=share, miss=miss, alarm=alarm)

    def _winner(self, best: Model) -> str:
        numbers, metric = self.numbers, self.numbers.goal.metric
        if not numbers.pairs:
            return self.say("only_model", model=best.name, auc=self.figure(best.auc, "auc"))
        is_clear = not math.isnan(best.auc.low) and all(g.is_significant for g in numbers.leads)
        if metric == "auc":
            code = "ranks_best" if is_clear else "ranks_first"
            return self.say(code, model=best.name, auc=self.figure(best.auc, "auc"))
        reason = self.say({"cost": "by_cost", "recall": "by_recall", "fpr": "by_fpr"}[metric])
        return self.say("use_model" if is_clear else "comes_first", model=best.name, reason=reason)

    def _which_model(self) -> Iterator[str]:
        numbers, best, metric = self.numbers, self.numbers.recommended, self.numbers.goal.metric
        if not best:
            for model in numbers.models if numbers.has_both_classes else []:
                yield self.say("plain_auc", model=model.name, auc=self.figure(model.auc, "auc"))
            return
        if numbers.goal.criterion != "f1":  # There the summary has said it.
            yield self._winner(best)
        if math.isnan(best.auc.low):
            yield self.say("no_intervals")
        for gap in numbers.leads:
            code = "clear_lead" if gap.is_significant else "unclear_lead"
            code = "untested_lead" if math.isnan(gap.p_value) else code
            figure = self.figure(gap.difference, metric)
            yield self.say(code, other=gap.name, gap=figure, p=p_text(gap))
        if numbers.leads and numbers.pairs > 1:
            yield self.say("all_pairs", pairs=numbers.pairs)
        if numbers.leads and metric != "auc":
            yield self.say("rows_chose_model")
        if best is not numbers.models[0]:
            yield self.say("highest_auc_loses", model=numbers.models[0].name)

    def _what_to_expect(self) -> Iterator[str]:
        numbers, goal = self.numbers, self.numbers.goal
        for model in numbers.with_rules[: 1 if goal.criterion in ("cost", "limit") else None]:
            outlook, outcome = model.outlook, model.tuning.expected
            shown = {key: self.figure(found, key) for key, found in outlook.items()}
            rule = f"“{model.name}” {model.condition}"
            if outlook and outcome.positives:
                yield self.say("expect_recall", rule=rule, **shown)
            if outlook and outcome.negatives:
                yield self.say("expect_fpr", rule=rule, **shown)
            if outlook and model.tuned.flagged and numbers.has_both_classes:
                yield self.say("expect_precision", **shown)
            if "cost" in outlook:
                size = _rounded(outcome.positives + outcome.negatives)
                without = self.money(cost_without_model(outcome))
                baseline = self._baseline(model)
                yield self.say(
                    "expect_cost", size=size, without=without, baseline=baseline, **shown
                )
            if model.at_the_limit:
                ((name, limit),) = goal.limits.items()
                code = "at_exact_fpr" if name == "max_fpr" else "at_exact_recall"
                figure = self.figure(model.at_the_limit, goal.metric)
                yield self.say(code, limit=_limit(name, limit), figure=figure)
        if (saving := numbers.saving_by_expected_cost) is not None and not numbers.is_void:
            model_name, amount = numbers.ranking[0].name, self.money(saving)
            yield self.say("by_expected_cost", model=model_name, saving=amount)

    def _assumptions(self) -> Iterator[str]:
        data, goal, roles = self.numbers.data, self.numbers.goal, self.numbers.data.roles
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
        if self.numbers.by is None and columns:
            yield self.say("could_check_by", columns=columns)


def figure_name(key: str) -> str:
    return {
        "base_rate": _("Base rate"),
        "recall": _("Recall"),
        "precision": _("Precision"),
        "fpr": _("False positive rate"),
        "auc": "AUC",
        "cost": _("Total cost"),
        "saving": _("Saving"),
    }[key]


def p_text(gap: Gap) -> str:
    if math.isnan(gap.p_adjusted):
        return _("undefined")
    return "p < 0.001" if gap.p_adjusted < 0.001 else f"p = {text.rate(gap.p_adjusted)}"


def _rounded(value: float) -> str:
    """An expected count or sum. Its decimals matter only while it is small."""
    return text.amount(round(value) if abs(value) >= 10 else float(f"{value:.2g}") + 0)


def _limit(name: str, value: float) -> str:
    return text.amount(value) if name == "max_alerts" else f"{100 * value:g}%"
