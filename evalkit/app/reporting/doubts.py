"""Reasons not to take a report at face value."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from evalkit._support import text
from evalkit._support.language import N_, _
from evalkit.app.reporting.numbers import LEVEL, Model, Numbers
from evalkit.stats.calibration import Calibration

FEW_CASES = 30
LARGE_MISCALIBRATION = 0.05

# The codes are part of the JSON format: add to them, but never rename one.
MESSAGES = {
    "few_positives": N_("Positives are few ({count}), so every figure and test here is rough."),
    "few_negatives": N_("Negatives are few ({count}), so every figure and test here is rough."),
    "rows_left_out": N_(
        "Rows were left out ({count}). If they differ from the rest, the figures are biased."
    ),
    "pooled_groups": N_(
        "Another column divides the rows into groups, such as models or splits. They are pooled "
        "here: keep the rows of one group, or give each model a column of its own."
    ),
    "constant_scores": N_("“{model}” gives every case the same score, so it ranks nothing."),
    "hard_predictions": N_(
        "“{model}” holds only two values, like yes-or-no predictions. That leaves no threshold to "
        "tune, and usually understates a model's AUC. Use the scores behind them."
    ),
    "reversed_scores": N_(
        "“{model}” looks reversed: negatives tend to score higher. Either its scores run the other "
        "way or the positive class is the other one. Nothing was flipped; flipped, its AUC would "
        "be {flipped}."
    ),
    "near_chance": N_("“{model}” is not shown to rank better than chance."),
    "perfect_separation": N_(
        "“{model}” separates the classes perfectly. Check that the outcome did not leak into it, "
        "and that it was not fitted on these rows."
    ),
    "poor_calibration": N_(
        "“{model}” is poorly calibrated: where it predicts about {predicted}, {observed} were "
        "positive. The AUC and the threshold still hold, but do not read its scores as chances."
    ),
    "no_saving": N_(
        "On held-out rows “{model}” saved nothing over flagging nobody or flagging everybody, "
        "whichever is cheaper."
    ),
}


@dataclass(frozen=True)
class Doubt:
    """A code from `MESSAGES`, the model it concerns if any, and its sentence."""

    code: str
    model: str | None
    message: str


def doubts(numbers: Numbers) -> Iterator[Doubt]:
    leader = numbers.leader
    sizes = {"few_positives": leader.sweep.positives, "few_negatives": leader.sweep.negatives}
    yield from (_doubt(code, count=size) for code, size in sizes.items() if size < FEW_CASES)
    if left_out := sum(map(len, numbers.data.left_out.values())):
        yield _doubt("rows_left_out", count=text.amount(left_out))
    if any(note.code == "pooled_groups" for note in numbers.data.findings):
        yield _doubt("pooled_groups")
    for model in numbers.models:
        yield from _about(model)
    tuned_by_cost = numbers.costs and leader.flags == "some" and leader.validation
    if tuned_by_cost and tuned_by_cost.held_out_value >= numbers.cost_without_model:
        yield _doubt("no_saving", leader.name)


def _about(model: Model) -> Iterator[Doubt]:
    auc, distinct = model.sweep.auc, len(model.sweep.thresholds) - 1
    if distinct == 1:
        yield _doubt("constant_scores", model.name)
        return
    if distinct == 2:
        yield _doubt("hard_predictions", model.name)
    if auc == 1:
        yield _doubt("perfect_separation", model.name)
    elif auc < 0.3 or (model.auc and model.auc.high < 0.5):
        yield _doubt("reversed_scores", model.name, flipped=text.ratio(1 - auc))
        return
    elif model.auc and model.auc.low <= 0.5:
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
    return Doubt(code, model, _(MESSAGES[code]).format(model=model, **facts))
