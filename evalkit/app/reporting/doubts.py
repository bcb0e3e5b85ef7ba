"""Reasons not to take a report at face value. Some leave no ground for a verdict at all."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from evalkit._support import text
from evalkit._support.findings import Finding
from evalkit.app.reporting.groups import Group
from evalkit.app.reporting.intervals import LEVEL
from evalkit.app.reporting.miscalibration import worst_bin
from evalkit.app.reporting.model import Model
from evalkit.app.reporting.over_time import OverTime
from evalkit.app.reporting.rule import Rule
from evalkit.app.tables import DOUBT_CODES, Scores
from evalkit.stats import design, uncertainty

FEW_CASES = 30
FEW_AMOUNTS = 3  # It is worth a word if so few amounts make up
LARGE_PART = 1 / 3  # this much of all in their class.
LEAVE_FIGURES_TRUE = ("class_against_rest", "seen_in_training")  # Of the reader's doubts.


class Doubt(Finding):
    """A finding, the model that it concerns if any, and whether it voids the verdict.

    Its `kind` is its code in the JSON. Give one where several sentences share that code.
    """

    def __init__(self, code: str, model: str | None = None, **facts: Any) -> None:
        super().__init__(code, model=model, **facts)
        self.model, self.kind, self.voids = model, facts.get("kind", code), bool(facts.get("voids"))


def about_the_rows(data: Scores, first: Model) -> Iterator[Doubt]:
    if not all(first.cases.class_sizes):
        yield Doubt("one_class_report", kind="one_class", voids=True)
    yield from _about_few_cases(data, first)
    if data.rows_missing:
        negatives, positives = data.left_out_by_class
        counts: dict[str, Any] = {"of_class": positives, "others": negatives}
        unknown = sum(len(data.left_out.get(reason, ())) for reason in ("no_label", "note"))
        yield Doubt("rows_left_out_by_class", kind="rows_left_out", unknown=unknown, **counts)
    for found in data.findings:
        if found.code in DOUBT_CODES:
            yield Doubt(found.code, voids=found.code not in LEAVE_FIGURES_TRUE, **found.facts)
    yield from _about_the_amounts(first)


def about_the_models(data: Scores, ranking: list[Model]) -> Iterator[Doubt]:
    first, goal = ranking[0], ranking[0].goal
    if goal.threshold is not None and len(ranking) > 1:
        # Only probabilities are known to share a scale.
        alike = all(m.probabilities is not None and m.direction == first.direction for m in ranking)
        code = "shared_probability" if alike else "shared_threshold"
        yield Doubt(code, kind="shared_threshold", voids=not alike, first=first.name)
    is_by_auc = goal.metric == "auc" and any(model.distinct_scores > 2 for model in ranking)
    # Reversing a confidence would not help, so it must not be advised.
    unfit = [found.facts["column"] for found in data.findings if found.code == "confidence_scores"]
    for model in ranking:
        yield from _about_the_rule(model)
        if all(model.cases.class_sizes) and model.name not in unfit:
            yield from _about_the_scores(model, data.pos_label, is_by_auc)


def about_the_result(first: Model, over_time: OverTime | None) -> Iterator[Doubt]:
    if not all(first.cases.class_sizes):
        return
    if first.goal.limits and first.best.flags == "nobody":
        yield Doubt("limit_flags_nobody", first.name, voids=True)
    if over_time and over_time.holds is False:
        yield Doubt("fails_later", first.name, later=over_time.periods.later_name)
    elif over_time and over_time.changes:
        yield Doubt("changed_over_time", first.name)
    rule, saving = first.rule, first.rule.outlook.get("saving")
    facts = {"condition": rule.condition}
    if saving and saving.high < 0:
        yield Doubt("rule_loses", first.name, kind="no_saving", **facts)
    elif saves_nothing(first, rule):
        yield Doubt(
            "given_saves_nothing" if rule.is_given else "no_saving",
            first.name,
            kind="no_saving",
            **facts,
        )
    elif saving and saving.low <= 0:
        yield Doubt("saving_not_shown", first.name)


def about_the_groups(model: Model, groups: list[Group]) -> Iterator[Doubt]:
    for group in groups:
        name = (
            Finding("no_group") if group.name is None else Finding("named_group", name=group.name)
        )
        facts: dict[str, Any] = {"kind": "group_fails", "group": name}
        if group.loses:
            yield Doubt("group_loses", model.name, **facts)
        if group.does_not_rank:
            auc = text.rate(group.figures["auc"].estimate)
            yield Doubt("group_auc", model.name, value=auc, **facts)
        if miss := group.miscalibrated:
            yield Doubt("group_calibration", model.name, **miss.facts, **facts)


def saves_nothing(model: Model, rule: Rule) -> bool:
    """Whether, by the costs, there is no ground to prefer this rule to one that needs no model."""
    if not model.goal.costs:
        return False
    if rule.flags != "some":
        return True
    saving = rule.outlook.get("saving")
    if saving is None or saving.low > 0:
        return False
    return (
        saving.estimate <= 0 or model.scored_auc.low <= 0.5
    )  # Tuning finds a saving even in noise.


def _about_few_cases(data: Scores, first: Model) -> Iterator[Doubt]:
    """A patient with five scans is one case. A site, which holds both classes, is many."""
    cases = first.best.judged.cases
    by_class, clusters = uncertainty.class_counts(cases), design.cluster_count(cases)
    is_mixed = sum(by_class) > clusters
    sizes = cases.class_sizes if is_mixed else by_class
    for code, size in zip(["few_positives", "few_negatives"], sizes, strict=True):
        if 0 < size < FEW_CASES:
            yield Doubt(code, count=size)
    if is_mixed and min(by_class) < FEW_CASES:
        yield Doubt("few_clusters", count=min(by_class), column=data.roles["cluster"])


def _about_the_amounts(first: Model) -> Iterator[Doubt]:
    """No interval can allow for amounts that are much larger than any in the sample."""
    judged = first.best.judged
    amounts, positive = judged.cases.row_weights * judged.error_costs, judged.cases.positive
    for column, members in zip(first.goal.costs.values(), (positive, ~positive), strict=False):
        largest = np.sort(amounts[members])[-FEW_AMOUNTS:].sum()
        whole, is_few = amounts[members].sum(), members.sum() * LARGE_PART <= FEW_AMOUNTS
        if isinstance(column, str) and not is_few and largest > LARGE_PART * whole:
            share = text.percent(largest / whole, 0)
            yield Doubt("few_amounts", count=FEW_AMOUNTS, column=column, share=share)


def _about_the_rule(model: Model) -> Iterator[Doubt]:
    goal, own = model.goal, model.own_scores
    if goal.threshold is not None and not own.min() <= goal.threshold <= own.max():
        yield Doubt(
            "threshold_outside_scores", model.name, voids=True, low=own.min(), high=own.max()
        )
    if model.looks_reversed:
        return
    if reason := model.out_of_reach:
        yield Doubt("limit_out_of_reach", model.name, reason=reason)
        return
    for limit in model.best.broken_limits:
        yield Doubt("limit_broken", model.name, limit=limit, value=goal.limits[limit])
    if past := model.just_past_the_limit:
        rates = {name: text.percent(getattr(past, name)) for name in ("recall", "precision", "fpr")}
        yield Doubt("just_past_the_limit", model.name, condition=model.condition_for(past), **rates)


def _about_the_scores(model: Model, positive: str, is_by_auc: bool) -> Iterator[Doubt]:
    if model.distinct_scores == 1:
        yield Doubt("constant_scores", model.name)
        return
    if model.distinct_scores == 2:
        code = "verdicts_against_scores" if is_by_auc else "two_valued_model"
        yield Doubt(code, model.name, kind="hard_predictions", voids=is_by_auc)
    if model.scored_auc.estimate == 1:
        # Whoever gives the threshold has stopped asking which model to use.
        is_asked = model.goal.threshold is None
        condition = model.condition_for(model.sweep.best("youden"))
        yield Doubt("perfect_separation", model.name, voids=is_asked, condition=condition)
    elif model.looks_reversed:
        facts = {"positive": positive, "flipped": text.rate(1 - model.scored_auc.estimate)}
        code = "reversed_as_asked" if model.direction.lower_is_positive else "reversed_model"
        yield Doubt(code, model.name, kind="reversed_scores", voids=True, **facts)
        return
    elif model.scored_auc.low <= 0.5:
        yield Doubt("near_chance", model.name)
    if model.calibration and (miss := worst_bin(model.calibration, LEVEL)):
        yield Doubt("poor_calibration", model.name, **miss.facts)
