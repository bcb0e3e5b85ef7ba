"""A report as plain data. Keys may be added; to change one takes a new FORMAT_VERSION."""

import json
from typing import Any

import numpy as np

from evalkit._support.interval import Interval
from evalkit.app.reporting.intervals import LEVEL
from evalkit.app.reporting.model import Model
from evalkit.app.reporting.numbers import Numbers
from evalkit.app.reporting.tuning import Outcome

FORMAT_VERSION = 1


def record(numbers: Numbers) -> dict[str, Any]:
    data, goal, first, best = numbers.data, numbers.goal, numbers.first, numbers.models[0]
    read = _pick(data, "source", "encoding", "sep", "decimal", "sheet", "label", "pos_label")
    read |= {"rows_used": data.rows_used, "scores": list(data.scores)}
    read["positives"], read["negatives"] = first.cases.class_sizes
    read["rows_left_out"] = {reason: len(rows) for reason, rows in data.left_out.items()}
    read |= {role: data.roles.get(role) for role in ("where", "cluster", "weight", "count")}
    costs = {
        **{name[-2:]: c if isinstance(c, str) else float(c) for name, c in goal.costs.items()},
        "without_model": best.expected.cost_without_model,
        "unit": goal.unit,
        "saving_by_expected_cost": numbers.saving_by_expected_cost,
    }
    doubts = [
        {"code": doubt.kind, "model": doubt.model, "message": str(doubt), "voids": doubt.voids}
        for doubt in numbers.doubts
    ]
    whole = {
        "format_version": FORMAT_VERSION,
        "level": LEVEL,
        "input": read,
        "criterion": goal.criterion,
        "costs": costs if goal.costs else None,
        "best_model": None if numbers.is_void else best.name,
        "models": [_model(model, numbers) for model in numbers.models],
        "comparisons": [vars(gap) for gap in numbers.auc_gaps],
        "doubts": doubts,
        "limits": goal.limits or None,
        "prevalence": goal.prevalence,
        "recommended_model": first.name if numbers.recommended else None,
        "recommended_by": goal.metric,
        "leads": [vars(gap) for gap in numbers.leads],
        "recommended_threshold": first.own_threshold if numbers.has_rule else None,
        "use_no_model": numbers.needs_no_model and goal.threshold is None,
        "groups": _groups(numbers) if numbers.groups else None,
        "title": goal.title,
    }
    # The round trip leaves only Python's own types, with None for nan and inf, which JSON lacks.
    return json.loads(json.dumps(whole, default=_plain), parse_constant=lambda name: None)


def _model(model: Model, numbers: Numbers) -> dict[str, Any]:
    table, columns = model.calibration, ("predicted", "observed", "low", "high", "counts")
    expected = _counts(model.expected, numbers) | model.outlook
    return {
        "name": model.name,
        "auc": model.auc,
        "average_precision": model.average_precision,
        "threshold": model.own_threshold,
        "flags": model.flags,
        "tuned": _counts(model.on_these_rows, numbers),
        "held_out": {**expected, "thresholds": [model.own_threshold]} if model.outlook else None,
        "calibration": table
        and {**_pick(table, "brier", "log_loss", "mean_predicted"), "bins": _pick(table, *columns)},
        "lower_is_positive": model.direction.lower_is_positive,
        "at_limit": model.at_the_limit,
    }


def _groups(numbers: Numbers) -> dict[str, Any]:
    return {
        "by": numbers.goal.by,
        "model": numbers.first.name,
        "threshold": numbers.first.own_threshold if "recall" in numbers.groups[0].figures else None,
        "auc_pooled": numbers.first.auc.estimate,
        "auc_within": numbers.auc_within,
        "rows": [_pick(g, "name", "rows", "clearly_worse") | g.figures for g in numbers.groups],
    }


def _counts(outcome: Outcome, numbers: Numbers) -> dict[str, Any]:
    counts = _pick(outcome.counts, "tp", "fp", "fn", "tn")
    whole = {name: int(count) for name, count in counts.items() if count.is_integer()}
    rates = _pick(outcome.counts, "recall", "precision", "fpr", "f1")
    return counts | whole | rates | {"cost": outcome.cost if numbers.goal.costs else None}


def _pick(source: object, *names: str) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}


def _plain(value: Any) -> Any:
    """An interval as a dict, and NumPy's arrays and numbers as Python's."""
    if isinstance(value, Interval):
        return _pick(value, "estimate", "low", "high")
    return float(value) if isinstance(value, np.floating) else value.tolist()
