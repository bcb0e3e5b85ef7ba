"""A report as plain data. Keys may be added; to change one takes a new FORMAT_VERSION."""

import math
from typing import Any

import numpy as np

from evalkit._support.interval import Interval
from evalkit.app.reporting.intervals import LEVEL, cost_without_model
from evalkit.app.reporting.model import Model
from evalkit.app.reporting.numbers import Gap, Numbers
from evalkit.app.reporting.tuning import Outcome

FORMAT_VERSION = 1


def record(numbers: Numbers, title: str | None, unit: str | None) -> dict[str, Any]:
    data, goal, first, best = numbers.data, numbers.goal, numbers.models[0], numbers.recommended
    found = ("source", "encoding", "sep", "decimal", "sheet", "label", "pos_label", "rows_used")
    positives, negatives = first.cases.class_sizes
    costs = {
        **{name[-2:]: c if isinstance(c, str) else float(c) for name, c in goal.costs.items()},
        "without_model": cost_without_model(first.tuning.expected),
        "unit": unit,
        "saving_by_expected_cost": numbers.saving_by_expected_cost,
    }
    has_rule = best and goal.criterion != "f1"
    return _plain(
        {
            "format_version": FORMAT_VERSION,
            "level": LEVEL,
            "input": {
                **_pick(data, *found),
                "scores": list(data.scores),
                "positives": positives,
                "negatives": negatives,
                "rows_left_out": {reason: len(rows) for reason, rows in data.left_out.items()},
                **{role: data.roles.get(role) for role in ("where", "cluster", "weight", "count")},
            },
            "criterion": goal.criterion,
            "costs": costs if goal.costs else None,
            "best_model": None if numbers.is_void else first.name,
            "models": [_model(model, numbers) for model in numbers.models],
            "comparisons": [_comparison(first, gap) for gap in numbers.auc_gaps],
            "doubts": [
                {
                    **_pick(doubt, "code", "model"),
                    "message": str(doubt.finding),
                    "voids": doubt.voids,
                }
                for doubt in numbers.doubts
            ],
            "limits": goal.limits or None,
            "prevalence": goal.prevalence,
            "recommended_model": best and best.name,
            "recommended_by": goal.metric,
            "leads": [_comparison(numbers.ranking[0], gap) for gap in numbers.leads],
            "recommended_threshold": numbers.ranking[0].own_threshold if has_rule else None,
            "use_no_model": numbers.needs_no_model and goal.threshold is None,
            "groups": _groups(numbers) if numbers.groups else None,
            "title": title,
        }
    )


def _model(model: Model, numbers: Numbers) -> dict[str, Any]:
    table, population = model.calibration, numbers.goal.population(model.sweep)
    columns = ("predicted", "observed", "low", "high", "counts")
    expected = _counts(model.tuning.expected, numbers) | model.outlook
    return {
        "name": model.name,
        "auc": model.auc,
        "average_precision": population.average_precision if numbers.has_both_classes else None,
        "threshold": model.own_threshold,
        "flags": model.flags,
        "tuned": _counts(model.tuning.on_these_rows, numbers),
        "held_out": {**expected, "thresholds": [model.own_threshold]} if model.outlook else None,
        "calibration": table
        and {**_pick(table, "brier", "log_loss", "mean_predicted"), "bins": _pick(table, *columns)},
        "lower_is_positive": model.direction.lower_is_positive,
        "at_limit": model.at_the_limit,
    }


def _groups(numbers: Numbers) -> dict[str, Any]:
    first = numbers.ranking[0]
    return {
        "by": numbers.by,
        "model": first.name,
        "threshold": first.own_threshold if "recall" in numbers.groups[0].figures else None,
        "auc_pooled": first.auc.estimate,
        "auc_within": numbers.auc_within,
        "rows": [_pick(g, "name", "rows", "clearly_worse") | g.figures for g in numbers.groups],
    }


def _comparison(first: Model, gap: Gap) -> dict[str, Any]:
    return {
        "model_a": first.name,
        "model_b": gap.name,
        **_pick(gap, "difference", "z", "p_value", "p_adjusted"),
        "significant": gap.is_significant,
    }


def _counts(outcome: Outcome, numbers: Numbers) -> dict[str, Any]:
    counts = _pick(outcome.counts, "tp", "fp", "fn", "tn")
    return {
        **{name: int(count) if count.is_integer() else count for name, count in counts.items()},
        **_pick(outcome.counts, "recall", "precision", "fpr", "f1"),
        "cost": outcome.cost if numbers.goal.costs else None,
    }


def _pick(source: object, *names: str) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}


def _plain(value: Any) -> Any:
    """Python's own types, with None for nan and inf, which JSON lacks."""
    if isinstance(value, Interval):
        value = _pick(value, "estimate", "low", "high")
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
