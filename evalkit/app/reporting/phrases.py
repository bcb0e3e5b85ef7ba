"""The small pieces of a report's sentences: figures, money, and the names of the two classes."""

import math

from evalkit._support import text
from evalkit._support.findings import Finding, Spelling, python_spelling
from evalkit._support.interval import Interval, digits_for
from evalkit._support.language import N_, _
from evalkit.app.reporting.leads import Lead
from evalkit.app.reporting.numbers import Numbers
from evalkit.app.reporting.rule import Rule
from evalkit.app.reporting.tuning import Performance

FIGURE_NAMES = {
    "base_rate": N_("Base rate"),
    "auc": "AUC",
    "recall": N_("Recall"),
    "precision": N_("Precision"),
    "fpr": N_("False positive rate"),
    "cost": N_("Total cost"),
    "saving": N_("Saving"),
    "sensitivity": N_("Sensitivity"),
    "specificity": N_("Specificity"),
    "ppv": N_("Positive predictive value"),
    "npv": N_("Negative predictive value"),
    "positive_likelihood_ratio": N_("Positive likelihood ratio"),
    "negative_likelihood_ratio": N_("Negative likelihood ratio"),
}
SMALLEST_P = 0.001


class Phrases:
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

    def figures(self, found: dict[str, Interval]) -> dict[str, str]:
        return {metric: self.figure(interval, metric) for metric, interval in found.items()}

    def figure(self, found: Interval, metric: str) -> str:
        """An estimate with its interval in brackets, written as suits the metric."""
        if math.isnan(found.estimate):
            return _("undefined")
        values = found.estimate, found.low, found.high
        if metric in ("cost", "saving"):
            estimate, low, high = self.money(values[0]), *map(rounded, values[1:])
        elif metric.endswith("ratio"):
            estimate, low, high = map(_ratio, values)
        elif metric == "auc":
            estimate, low, high = (text.rate(x, digits_for(found.high - found.low)) for x in values)
        else:
            digits = digits_for(found.high - found.low) - 2
            estimate, low, high = (text.percent(value, digits) for value in values)
        if math.isnan(found.low) or found.low == found.high:
            return estimate
        return _("{estimate} ({low} to {high})").format(estimate=estimate, low=low, high=high)

    def money(self, value: float) -> str:
        return f"{rounded(value)} {self.goal.unit or ''}".strip()


def figure_name(key: str) -> str:
    return _(FIGURE_NAMES[key])


def named(rule: Rule) -> str:
    """Such as “logistic” >= 0.5."""
    return f"“{rule.model}” {rule.condition}"


def rule_text(rule: Rule) -> str:
    """A threshold for a table. One that the user gave is shown as it is."""
    extremes = {"nobody": _("Flag nobody"), "everybody": _("Flag everyone")}
    return rule.condition if rule.is_given else extremes.get(rule.flags, rule.condition)


def p_text(lead: Lead) -> str:
    if math.isnan(lead.p_adjusted):
        return _("undefined")
    if lead.p_adjusted < SMALLEST_P:
        return f"p < {SMALLEST_P}"
    return f"p = {text.rate(lead.p_adjusted)}"


def baseline(performance: Performance) -> str:
    """The cheaper of the two rules that need no model."""
    return without_model(performance.cost_of_nobody > performance.cost_of_everybody)


def without_model(flags_everybody: bool) -> str:
    return _("flagging everybody") if flags_everybody else _("flagging nobody")


def rounded(value: float) -> str:
    """An expected count or sum. Its decimals matter only while it is small."""
    return text.amount(round(value) if abs(value) >= 10 else float(f"{value:.2g}") + 0)


def limit_text(name: str, value: float) -> str:
    return text.amount(value) if name == "max_alerts" else f"{100 * value:g}%"


def quoted(names: list[str]) -> str:
    return ", ".join(f"“{name}”" for name in names)


def _ratio(value: float) -> str:
    if math.isinf(value):
        return "∞"
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}" if value >= 0.1 else f"{value:.2g}"
