"""A report as plain data. Keys may be added; to change one takes a new FORMAT_VERSION."""

import math
from typing import Any

import numpy as np

from evalkit.app.reporting.doubts import doubts
from evalkit.app.reporting.intervals import LEVEL
from evalkit.app.reporting.numbers import Gap, Model, Numbers
from evalkit.confusion import Confusion

FORMAT_VERSION = 1


def record(numbers: Numbers) -> dict[str, Any]:
    data, goal, costs = numbers.data, numbers.goal, numbers.goal.costs
    first, recommended = numbers.models[0], numbers.recommended
    found = ("source", "encoding", "sep", "decimal", "sheet", "label", "pos_label", "rows_used")
    return _plain(
        {
            "format_version": FORMAT_VERSION,
            "level": LEVEL,
            "input": {
                **_pick(data, *found),
                "scores": list(data.scores),
                **_pick(first.sweep, "positives", "negatives"),
                "rows_left_out": {reason: len(rows) for reason, rows in data.left_out.items()},
            },
            "criterion": goal.criterion,
            "costs": costs
            and {"fn": costs[0], "fp": costs[1], "without_model": numbers.cost_without_model},
            "best_model": first.name if numbers.has_both_classes else None,
            "models": [_model(model, numbers) for model in numbers.models],
            "comparisons": [_comparison(first, gap) for gap in numbers.auc_gaps],
            "doubts": [
                {"code": doubt.code, "model": doubt.model, "message": str(doubt.finding)}
                for doubt in doubts(numbers)
            ],
            "limits": goal.limits or None,
            "prevalence": goal.prevalence,
            "recommended_model": recommended and recommended.name,
            "recommended_by": goal.metric,
            "leads": [_comparison(numbers.ranking[0], gap) for gap in numbers.leads],
        }
    )


def _model(model: Model, numbers: Numbers) -> dict[str, Any]:
    table, population = model.calibration, model.goal.population(model.sweep)
    columns = ("predicted", "observed", "low", "high", "counts")
    return {
        "name": model.name,
        "auc": model.auc._asdict(),
        "average_precision": population.average_precision if numbers.has_both_classes else None,
        "threshold": model.direction.turn(model.tuned.threshold),
        "flags": model.flags,
        "tuned": _counts(model.tuned, model),
        "held_out": model.held_out and _held_out(model.held_out, model),
        "calibration": table
        and {**_pick(table, "brier", "log_loss", "mean_predicted"), "bins": _pick(table, *columns)},
        "lower_is_positive": model.direction.lower_is_positive,
    }


def _held_out(counts: Confusion, model: Model) -> dict[str, Any]:
    with_ranges = ["recall", "precision", "fpr", *(["cost"] if model.goal.costs else [])]
    return {
        **_counts(counts, model),
        **{name: model.ranges[name]._asdict() for name in with_ranges},
        "thresholds": [model.direction.turn(threshold) for threshold in model.fold_thresholds],
    }


def _comparison(first: Model, gap: Gap) -> dict[str, Any]:
    return {
        "model_a": first.name,
        "model_b": gap.name,
        "difference": gap.difference._asdict(),
        **_pick(gap, "z", "p_value", "p_adjusted"),
        "significant": gap.is_significant,
    }


def _counts(counts: Confusion, model: Model) -> dict[str, Any]:
    names = "tp", "fp", "fn", "tn", "recall", "precision", "fpr", "f1"
    return {**_pick(model.goal.expected(counts), *names), "cost": model.goal.cost(counts)}


def _pick(source: object, *names: str) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}


def _plain(value: Any) -> Any:
    """Python's own types, with None for nan and inf, which JSON lacks."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
