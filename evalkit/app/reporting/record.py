"""A report as plain data. Keys may be added; to change one takes a new FORMAT_VERSION."""

import math
from dataclasses import asdict
from typing import Any

import numpy as np

from evalkit.app.reporting.doubts import doubts
from evalkit.app.reporting.numbers import LEVEL, Gap, Model, Numbers
from evalkit.confusion import Confusion
from evalkit.stats.interval import Interval

FORMAT_VERSION = 1


def record(numbers: Numbers) -> dict[str, Any]:
    data, costs = numbers.data, numbers.costs
    found = ("source", "encoding", "sep", "decimal", "sheet", "label", "pos_label", "rows_used")
    return _plain(
        {
            "format_version": FORMAT_VERSION,
            "level": LEVEL,
            "input": {
                **_pick(data, *found),
                "scores": list(data.scores),
                **_pick(numbers.leader.sweep, "positives", "negatives"),
                "rows_left_out": {reason: len(rows) for reason, rows in data.left_out.items()},
            },
            "criterion": "cost" if costs else "f1",
            "costs": costs
            and {"fn": costs[0], "fp": costs[1], "without_model": numbers.cost_without_model},
            "best_model": numbers.leader.name,
            "models": [_model(model, numbers) for model in numbers.models],
            "comparisons": [_comparison(gap, numbers) for gap in numbers.gaps],
            "doubts": [asdict(doubt) for doubt in doubts(numbers)],
        }
    )


def _model(model: Model, numbers: Numbers) -> dict[str, Any]:
    validation, table, tuned = model.validation, model.calibration, model.tuned
    columns = ("predicted", "observed", "low", "high", "counts")
    return {
        "name": model.name,
        "auc": _interval(model.auc) if model.auc else _range(model.sweep.auc, math.nan, math.nan),
        "average_precision": model.sweep.average_precision,
        "threshold": tuned.threshold,
        "flags": model.flags,
        "tuned": {**_counts(tuned), "cost": numbers.cost(tuned)},
        "held_out": validation
        and {**_held_out(validation.held_out, numbers), "thresholds": validation.thresholds},
        "calibration": table
        and {**_pick(table, "brier", "log_loss", "mean_predicted"), "bins": _pick(table, *columns)},
    }


def _held_out(counts: Confusion, numbers: Numbers) -> dict[str, Any]:
    cost = numbers.costs and _range(numbers.cost(counts), *numbers.cost_range(counts))
    rates = {rate: counts.interval(rate, LEVEL) for rate in ("recall", "precision", "fpr")}
    return {**_counts(counts), **{name: _interval(rates[name]) for name in rates}, "cost": cost}


def _comparison(gap: Gap, numbers: Numbers) -> dict[str, Any]:
    test = gap.comparison
    return {
        "model_a": numbers.leader.name,
        "model_b": gap.name,
        "difference": _range(test.difference, test.low, test.high),
        **_pick(test, "z", "p_value"),
        "p_adjusted": gap.p_value,
        "significant": gap.is_significant,
    }


def _counts(counts: Confusion) -> dict[str, Any]:
    return _pick(counts, "tp", "fp", "fn", "tn", "recall", "precision", "fpr", "f1")


def _interval(interval: Interval) -> dict[str, float]:
    return _range(interval.estimate, interval.low, interval.high)


def _range(estimate: float, low: float, high: float) -> dict[str, float]:
    return {"estimate": estimate, "low": low, "high": high}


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
