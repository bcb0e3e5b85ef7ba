"""Reasons not to take a report at face value. Some leave no ground for a verdict at all."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from evalkit._support import text
from evalkit._support.findings import Finding
from evalkit.app.reporting.goal import Goal
from evalkit.app.reporting.groups import Group
from evalkit.app.reporting.intervals import LEVEL
from evalkit.app.reporting.model import Model
from evalkit.app.tables import DOUBT_CODES, Scores
from evalkit.stats import calibration, uncertainty

FEW_CASES = 30


class Doubt(Finding):
    """A finding, the model that it concerns if any, and whether it voids the verdict.

    Its `kind` is its code in the JSON. Give one where several sentences share that code.
    """

    def __init__(self, code: str, model: str | None = None, **facts: Any) -> None:
        super().__init__(code, model=model, **facts)
        self.model, self.kind, self.voids = model, facts.get("kind", code), bool(facts.get("voids"))


def about(data: Scores, goal: Goal, ranking: list[Model], groups: list[Group]) -> Iterator[Doubt]:
    first = ranking[0]
    sizes = uncertainty.class_counts(first.cases)
    if not all(sizes):
        yield Doubt("one_class_report", kind="one_class", voids=True)
    for code, size in zip(["few_positives", "few_negatives"], sizes, strict=True):
        if 0 < size < FEW_CASES:
            yield Doubt(code, count=size)
    if data.rows_missing:
        yield Doubt("rows_left_out", count=text.amount(data.rows_missing))
    for found in data.findings:
        if found.code in DOUBT_CODES:
            yield Doubt(found.code, voids=found.code != "class_against_rest", **found.facts)
    if goal.threshold is not None and len(ranking) > 1:
        # Only probabilities are known to share a scale.
        alike = all(m.probabilities is not None and m.direction == first.direction for m in ranking)
        yield Doubt("shared_threshold", voids=not alike)
    is_by_auc = goal.metric == "auc" and any(model.distinct_scores > 2 for model in ranking)
    # Reversing a confidence would not help, so it must not be advised.
    unfit = [found.facts["column"] for found in data.findings if found.code == "confidence_scores"]
    for model in ranking:
        yield from _about_the_rule(model)
        if all(sizes) and model.name not in unfit:
            yield from _about_the_scores(model, data.pos_label, is_by_auc)
    if all(sizes):
        yield from _about_the_saving(first)
    yield from (_about_a_group(first, group) for group in groups if group.clearly_worse)


def _about_the_rule(model: Model) -> Iterator[Doubt]:
    goal, scores = model.goal, model.cases.scores
    if goal.threshold is not None and not scores.min() <= goal.threshold <= scores.max():
        low, high = sorted(model.direction.turn(end) for end in (scores.min(), scores.max()))
        yield Doubt("threshold_outside_scores", model.name, voids=True, low=low, high=high)
    if model.looks_reversed:
        return
    if reason := model.out_of_reach:
        yield Doubt("limit_out_of_reach", model.name, reason=reason)
        return
    for limit in model.broken_limits:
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
    if model.auc.estimate == 1:
        # Whoever gives the threshold has stopped asking which model to use.
        is_asked = model.goal.threshold is None
        condition = model.condition_for(model.sweep.best("youden"))
        yield Doubt("perfect_separation", model.name, voids=is_asked, condition=condition)
    elif model.looks_reversed:
        facts = {"positive": positive, "flipped": text.rate(1 - model.auc.estimate)}
        code = "reversed_as_asked" if model.direction.lower_is_positive else "reversed_model"
        yield Doubt(code, model.name, kind="reversed_scores", voids=True, **facts)
        return
    elif model.auc.low <= 0.5:
        yield Doubt("near_chance", model.name)
    if model.calibration and (worst := _worst_bin(model.calibration)):
        predicted, observed = (f"{100 * share:.3g}%" for share in worst)
        yield Doubt("poor_calibration", model.name, predicted=predicted, observed=observed)


def _about_the_saving(first: Model) -> Iterator[Doubt]:
    goal, saving = first.goal, first.outlook.get("saving")
    if goal.limits and first.flags == "nobody":
        yield Doubt("limit_flags_nobody", first.name, voids=True)
    if goal.costs and first.flags != "some":
        yield Doubt("no_saving", first.name)
    elif saving and saving.low <= 0:
        # Tuning finds a small saving even in pure noise.
        is_empty = saving.estimate <= 0 or first.auc.low <= 0.5
        yield Doubt("no_saving" if is_empty else "saving_not_shown", first.name)


def _about_a_group(model: Model, group: Group) -> Doubt:
    name = Finding("no_group") if group.name is None else Finding("named_group", name=group.name)
    figure = group.clearly_worse[0]
    code = {"recall": "group_recall", "fpr": "group_fpr", "auc": "group_auc"}[figure]
    value = (text.rate if figure == "auc" else text.percent)(group.figures[figure].estimate)
    return Doubt(code, model.name, kind="group_fails", group=name, value=value)


def _worst_bin(table: calibration.Calibration) -> tuple[float, float] | None:
    """The predicted and observed share that lie furthest apart, if that is large and not chance."""
    from scipy.special import bdtr, bdtrc

    sizes, predicted = np.maximum(np.rint(table.effective_sizes), 1).astype(int), table.predicted
    successes, errors = np.rint(table.observed * sizes), abs(table.observed - predicted)
    tails = bdtr(successes, sizes, predicted), bdtrc(successes - 1, sizes, predicted)
    beyond_chance = 2 * np.minimum(*tails) < (1 - LEVEL) / len(sizes)
    # Where one class is rare, an error of a few points is large if it changes the risk by half.
    rarer = np.minimum.reduce([table.observed, predicted, 1 - table.observed, 1 - predicted])
    large = np.maximum(rarer, min(table.prevalence, 1 - table.prevalence)) / 2
    errors = np.where(beyond_chance & (errors > np.minimum(large, 0.05)), errors, 0)
    return (predicted[errors.argmax()], table.observed[errors.argmax()]) if errors.any() else None
