"""Reasons not to take a report at face value."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from evalkit._support import text
from evalkit._support.findings import Finding
from evalkit.app.reporting.intervals import LEVEL
from evalkit.app.reporting.numbers import Model, Numbers
from evalkit.app.tables import DOUBT_CODES, PRIVATE_CODES
from evalkit.stats.calibration import Calibration

FEW_CASES = 30
LARGE_MISCALIBRATION = 0.05


@dataclass(frozen=True)
class Doubt:
    """A code of the JSON format, the model that it concerns if any, and what to say."""

    code: str
    model: str | None
    finding: Finding


def doubts(numbers: Numbers) -> Iterator[Doubt]:
    first = numbers.ranking[0]
    if not numbers.has_both_classes:
        yield Doubt("one_class", None, Finding("one_class_report"))
    sizes = {"few_positives": first.sweep.positives, "few_negatives": first.sweep.negatives}
    yield from (_doubt(code, count=size) for code, size in sizes.items() if 0 < size < FEW_CASES)
    if left_out := numbers.data.rows_missing:
        yield _doubt("rows_left_out", count=text.amount(left_out))
    from_reader = [found for found in numbers.data.findings if found.code in DOUBT_CODES]
    if any(found.code == "pooled_groups" for found in from_reader):
        # A page may be sent to others, so this sentence quotes no other column.
        yield Doubt("pooled_groups", None, Finding("unnamed_groups"))
    yield from (Doubt(f.code, None, f) for f in from_reader if f.code not in PRIVATE_CODES)
    if numbers.goal.threshold is not None and numbers.pairs:
        yield _doubt("shared_threshold")
    for model in numbers.models if numbers.has_both_classes else []:
        if model.name not in numbers.confidence_columns:
            yield from _about(model, numbers.data.pos_label)
    can_save = numbers.recommended and numbers.goal.costs and first.flags == "some" and first.ranges
    if can_save and first.ranges["cost"].estimate >= numbers.cost_without_model:
        yield _doubt("no_saving", first.name)


def _about(model: Model, positive: str) -> Iterator[Doubt]:
    distinct = len(model.sweep.thresholds) - 1
    if model.out_of_reach and not model.looks_reversed:
        yield _doubt("limit_out_of_reach", model.name, reason=model.out_of_reach)
    for limit in [] if model.out_of_reach else model.broken_limits:
        yield _doubt("limit_broken", model.name, limit=limit, value=model.goal.limits[limit])
    if distinct == 1:
        yield _doubt("constant_scores", model.name)
        return
    if distinct == 2:
        yield Doubt("hard_predictions", model.name, Finding("two_valued_model", model=model.name))
    if model.auc.estimate == 1:
        yield _doubt("perfect_separation", model.name)
    elif model.looks_reversed:
        facts = {"model": model.name, "flipped": text.rate(1 - model.auc.estimate)}
        code = "reversed_as_asked" if model.direction.lower_is_positive else "reversed_model"
        yield Doubt("reversed_scores", model.name, Finding(code, positive=positive, **facts))
        return
    elif model.auc.low <= 0.5:
        yield _doubt("near_chance", model.name)
    if model.calibration and (worst := _worst_bin(model.calibration)):
        predicted, observed = (f"{100 * share:.3g}%" for share in worst)
        yield _doubt("poor_calibration", model.name, predicted=predicted, observed=observed)


def _worst_bin(table: Calibration) -> tuple[float, float] | None:
    """The predicted and observed share that lie furthest apart, if that matters and is not luck."""
    from scipy.stats import binom

    successes, chance = np.rint(table.observed * table.counts), binom(table.counts, table.predicted)
    p_values = 2 * np.minimum(chance.cdf(successes), chance.sf(successes - 1))
    beyond_luck = p_values < (1 - LEVEL) / len(successes)
    errors = np.where(beyond_luck, abs(table.observed - table.predicted), 0)
    # Where one class is rare, an error of a few points is already large.
    large = min(LARGE_MISCALIBRATION, table.prevalence / 2, (1 - table.prevalence) / 2)
    worst = errors.argmax()
    return (table.predicted[worst], table.observed[worst]) if errors[worst] > large else None


def _doubt(code: str, model: str | None = None, **facts: object) -> Doubt:
    return Doubt(code, model, Finding(code, model=model, **facts))
