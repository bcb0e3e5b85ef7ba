"""A report as plain data. Keys may be added; to change one takes a new FORMAT_VERSION."""

import json
from typing import Any

import numpy as np

from evalkit._support.interval import Interval
from evalkit.app.reporting.groups import Group, auc_within
from evalkit.app.reporting.intervals import LEVEL
from evalkit.app.reporting.leads import Lead
from evalkit.app.reporting.model import Model
from evalkit.app.reporting.numbers import Numbers
from evalkit.app.reporting.over_time import OverTime
from evalkit.app.reporting.rule import Rule
from evalkit.app.reporting.tuning import Performance
from evalkit.app.tables import Scores

FORMAT_VERSION = 1


def record(numbers: Numbers) -> dict[str, Any]:
    goal, first, best = numbers.goal, numbers.first, numbers.models[0]
    costs = {
        **{name[-2:]: c if isinstance(c, str) else float(c) for name, c in goal.costs.items()},
        "without_model": best.rule.expected.cost_without_model,
        "unit": goal.unit,
        "saving_by_expected_cost": numbers.saving_by_expected_cost,
    }
    doubts = [
        {"code": doubt.kind, "model": doubt.model, "message": str(doubt), "voids": doubt.voids}
        for doubt in numbers.doubts
    ]
    leads = [(rival, lead) for rival, found in numbers.leads.items() for lead in found]
    whole = {
        "format_version": FORMAT_VERSION,
        "level": LEVEL,
        "input": _input(numbers.data, first) | {"missing": goal.missing},
        "criterion": goal.criterion,
        "costs": costs if goal.costs else None,
        "best_model": None if numbers.verdict == "void" else best.name,
        "models": [_model(model) for model in numbers.models],
        "comparisons": [_lead(best.name, *pair) for pair in numbers.auc_leads.items()],
        "doubts": doubts,
        "limits": goal.limits or None,
        "prevalence": goal.prevalence,
        "recommended_model": numbers.recommended and numbers.recommended.name,
        "recommended_by": numbers.metric,
        "leads": [_lead(first.name, *pair) for pair in leads],
        "recommended_threshold": numbers.advice and numbers.advice.threshold,
        "use_no_model": numbers.verdict == "no_model",
        "groups": _groups(numbers) if numbers.groups else None,
        "title": goal.title,
        "verdict": numbers.verdict,
        "change": _change(numbers),
        "periods": numbers.over_time and _periods(numbers.over_time),
    }
    # The round trip leaves only Python's own types, with None for nan and inf, which JSON lacks.
    return json.loads(json.dumps(whole, default=_plain), parse_constant=lambda name: None)


def _input(data: Scores, first: Model) -> dict[str, Any]:
    read = _pick(data, "source", "encoding", "sep", "decimal", "sheet", "label", "pos_label")
    read |= {"rows_used": data.rows_used, "scores": list(data.scores)}
    read["positives"], read["negatives"] = first.cases.class_sizes
    read["rows_left_out"] = {reason: len(rows) for reason, rows in data.left_out.items()}
    read["negatives_left_out"], read["positives_left_out"] = data.left_out_by_class
    roles = "where", "cluster", "weight", "count", "time"
    return read | {role: data.roles.get(role) for role in roles}


def _model(model: Model) -> dict[str, Any]:
    table, columns = model.calibration, ("predicted", "observed", "low", "high", "counts")
    return {
        "name": model.name,
        "auc": model.auc,
        "average_precision": model.average_precision,
        **_rule(model.rule),
        "calibration": table
        and {**_pick(table, "brier", "log_loss", "mean_predicted"), "bins": _pick(table, *columns)},
        "lower_is_positive": model.direction.lower_is_positive,
        "at_limit": model.at_the_limit,
    }


def _rule(rule: Rule) -> dict[str, Any]:
    has_costs = bool(rule.judged.goal.costs)
    expected = _counts(rule.expected, has_costs) | rule.outlook | {"thresholds": [rule.threshold]}
    return {
        "threshold": rule.threshold,
        "flags": rule.flags,
        "tuned": _counts(rule.chosen.on_these_rows, has_costs),
        "held_out": expected if rule.outlook else None,
        "diagnostic_accuracy": rule.diagnostic_accuracy or None,
    }


def _lead(ours: str, theirs: str, lead: Lead) -> dict[str, Any]:
    test = _pick(lead, "difference", "z", "p_value", "p_adjusted", "significant", "metric")
    return {"model_a": ours, "model_b": theirs, **test}


def _change(numbers: Numbers) -> dict[str, Any] | None:
    if numbers.verdict == "void" or numbers.gain_by_changing is None:
        return None
    best = numbers.first.best
    return {"model": best.model, "saving": numbers.gain_by_changing, **_rule(best)}


def _groups(numbers: Numbers) -> dict[str, Any]:
    first, has_rule = numbers.first, "recall" in numbers.groups[0].figures
    return {
        "by": numbers.goal.by,
        "model": first.name,
        "threshold": numbers.main_rule.threshold if has_rule else None,
        "auc_pooled": first.auc.estimate,
        "auc_within": auc_within(numbers.groups),
        "rows": [
            _group(group) | _pick(group, "clearly_worse", "fails") for group in numbers.groups
        ],
    }


def _periods(over_time: OverTime) -> dict[str, Any]:
    rows = [
        _group(period) | {"is_later": place >= over_time.periods.first_later}
        for place, period in enumerate(over_time.by_period)
    ]
    return {
        "model": over_time.model.name,
        "threshold": over_time.rule and over_time.rule.threshold,
        **_pick(over_time, "holds", "changes"),
        "failing": [period.name for period in over_time.failing],
        "earlier": _group(over_time.earlier),
        "later": _group(over_time.later),
        "rows": rows,
    }


def _group(group: Group) -> dict[str, Any]:
    figures = {"saving_per_1000" if k == "saving" else k: x for k, x in group.figures.items()}
    return _pick(group, "name", "rows") | figures


def _counts(performance: Performance, has_costs: bool) -> dict[str, Any]:
    counts = _pick(performance.counts, "tp", "fp", "fn", "tn")
    whole = {name: int(count) for name, count in counts.items() if count.is_integer()}
    rates = _pick(performance.counts, "recall", "precision", "fpr", "f1")
    return counts | whole | rates | {"cost": performance.cost if has_costs else None}


def _pick(source: object, *names: str) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}


def _plain(value: Any) -> Any:
    """An interval as a dict, and NumPy's arrays and numbers as Python's."""
    if isinstance(value, Interval):
        return _pick(value, "estimate", "low", "high")
    return float(value) if isinstance(value, np.floating) else value.tolist()
