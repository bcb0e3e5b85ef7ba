"""Reasons not to take a report at face value. Some leave no ground for a verdict at all."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from evalkit._support import text
from evalkit._support.findings import Finding
from evalkit.app.reporting.goal import Goal
from evalkit.app.reporting.groups import Group
from evalkit.app.reporting.intervals import LEVEL
from evalkit.app.reporting.model import Model
from evalkit.app.tables import DOUBT_CODES, Scores
from evalkit.stats.calibration import Calibration
from evalkit.stats.uncertainty import class_counts

FEW_CASES = 30


@dataclass(frozen=True)
class Doubt:
    """A code of the JSON format, the model that it concerns if any, and what to say."""

    code: str
    model: str | None
    finding: Finding
    voids: bool = False


def doubts_about(
    data: Scores, goal: Goal, ranking: list[Model], groups: list[Group]
) -> Iterator[Doubt]:
    first = ranking[0]
    sizes = dict(zip(["few_positives", "few_negatives"], class_counts(first.cases), strict=True))
    if not all(sizes.values()):
        yield Doubt("one_class", None, Finding("one_class_report"), voids=True)
    yield from (_doubt(code, count=size) for code, size in sizes.items() if 0 < size < FEW_CASES)
    if left_out := data.rows_missing:
        yield _doubt("rows_left_out", count=text.amount(left_out))
    for found in data.findings:
        if found.code in DOUBT_CODES:
            yield Doubt(found.code, None, found, voids=found.code != "class_against_rest")
    if goal.threshold is not None and len(ranking) > 1:
        # Only probabilities are known to share a scale.
        alike = all(m.probabilities is not None and m.direction == first.direction for m in ranking)
        yield _doubt("shared_threshold", voids=not alike)
    is_by_auc = goal.metric == "auc" and any(model.distinct_scores > 2 for model in ranking)
    # Reversing a confidence would not help, so it must not be advised.
    unfit = [found.facts["column"] for found in data.findings if found.code == "confidence_scores"]
    for model in ranking:
        yield from _about_the_rule(model)
        if all(sizes.values()) and model.name not in unfit:
            yield from _about_the_scores(model, data.pos_label, is_by_auc)
    if all(sizes.values()):
        yield from _about_the_saving(first)
    for group in groups:
        yield from _about_a_group(first, group)


def _about_the_rule(model: Model) -> Iterator[Doubt]:
    goal, scores = model.tuning.goal, model.cases.scores
    if goal.threshold is not None and not scores.min() <= goal.threshold <= scores.max():
        low, high = sorted(model.direction.turn(end) for end in (scores.min(), scores.max()))
        yield _doubt("threshold_outside_scores", model.name, True, low=low, high=high)
    if model.looks_reversed:
        return
    if reason := model.tuning.out_of_reach:
        yield _doubt("limit_out_of_reach", model.name, reason=reason)
        return
    for limit in model.broken_limits:
        yield _doubt("limit_broken", model.name, limit=limit, value=goal.limits[limit])
    if past := model.just_past_the_limit:
        rates = {name: text.percent(getattr(past, name)) for name in ("recall", "precision", "fpr")}
        condition = model.direction.condition(past.threshold_text)
        yield _doubt("just_past_the_limit", model.name, False, condition=condition, **rates)


def _about_the_scores(model: Model, positive: str, is_by_auc: bool) -> Iterator[Doubt]:
    if model.distinct_scores == 1:
        yield _doubt("constant_scores", model.name)
        return
    if model.distinct_scores == 2:
        code = "verdicts_against_scores" if is_by_auc else "two_valued_model"
        yield Doubt("hard_predictions", model.name, Finding(code, model=model.name), is_by_auc)
    if model.auc.estimate == 1:
        # Whoever gives the threshold has stopped asking which model to use.
        is_asked = model.tuning.goal.threshold is None
        condition = model.direction.condition(model.sweep.best("youden").threshold_text)
        yield _doubt("perfect_separation", model.name, is_asked, condition=condition)
    elif model.looks_reversed:
        facts = {"model": model.name, "flipped": text.rate(1 - model.auc.estimate)}
        code = "reversed_as_asked" if model.direction.lower_is_positive else "reversed_model"
        yield Doubt("reversed_scores", model.name, Finding(code, positive=positive, **facts), True)
        return
    elif model.auc.low <= 0.5:
        yield _doubt("near_chance", model.name)
    if model.calibration and (worst := _worst_bin(model.calibration)):
        predicted, observed = (f"{100 * share:.3g}%" for share in worst)
        yield _doubt("poor_calibration", model.name, predicted=predicted, observed=observed)


def _about_the_saving(first: Model) -> Iterator[Doubt]:
    goal, saving = first.tuning.goal, first.outlook.get("saving")
    if goal.limits and first.flags == "nobody":
        yield _doubt("limit_flags_nobody", first.name, True)
    if goal.costs and first.flags != "some":
        yield _doubt("no_saving", first.name)
    elif saving and saving.low <= 0:
        # Tuning finds a small saving even in pure noise.
        is_empty = saving.estimate <= 0 or first.auc.low <= 0.5
        yield _doubt("no_saving" if is_empty else "saving_not_shown", first.name)


def _about_a_group(model: Model, group: Group) -> Iterator[Doubt]:
    name = Finding("no_group") if group.name is None else Finding("named_group", name=group.name)
    codes = {"recall": "group_recall", "fpr": "group_fpr", "auc": "group_auc"}
    for figure in group.clearly_worse[:1]:
        value = (text.rate if figure == "auc" else text.percent)(group.figures[figure].estimate)
        yield Doubt("group_fails", model.name, Finding(codes[figure], group=name, value=value))


def _worst_bin(table: Calibration) -> tuple[float, float] | None:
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


def _doubt(code: str, model: str | None = None, voids: bool = False, **facts: object) -> Doubt:
    return Doubt(code, model, Finding(code, model=model, **facts), voids)
