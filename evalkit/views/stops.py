"""What the explorer sends to the browser: thresholds with their exact counts, never the rows."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from evalkit._support.findings import InputError
from evalkit.roc import Sweep
from evalkit.views.score_axis import ScoreAxis, countable, histogram, rows_of_cases, separable
from evalkit.views.scored import Scored
from evalkit.views.thinning import visible_rows

SNAP_TO_SCORES_UP_TO = 120


def to_json(threshold: float) -> float | str:
    """JSON has no inf, and JavaScript rounds huge integers: those two travel as text."""
    huge = isinstance(threshold, int) and abs(threshold) >= 2**53
    return str(threshold) if huge or math.isinf(threshold) else float(threshold)


def from_json(value: float | str) -> float:
    if isinstance(value, str):
        return float(value) if value.endswith("inf") else int(value)
    return value


def stop(model: Scored, threshold: float, rests: bool = False) -> list[Any]:
    """One threshold as the browser holds it. `rests`: may a handle on the score axis rest here?

    With costs by row, it ends with the amounts of the flagged positives and negatives.
    """
    at, place = model.sweep.at(threshold), round(float(model.axis.place(threshold)), 4)
    row = [to_json(at.threshold), at.threshold_text, place, at.tp, at.fp, rests]
    if model.costs_by_row:
        amounts = model.amount_sweep.at(threshold)
        row += [amounts.tp, amounts.fp]
    return row


def stops(model: Scored, wanted: Iterable[float]) -> dict[float, list[Any]]:
    """Stops by threshold, strictest first: the curves' points, round values, and those wanted."""
    on_curves = model.sweep.thresholds[visible_rows(model.sweep)].tolist()
    resting = {on_curves[0], on_curves[-1], *model.axis.round_values.tolist()}
    if len(on_curves) <= SNAP_TO_SCORES_UP_TO:
        resting.update(on_curves)
    thresholds = sorted({*on_curves, *wanted, *resting}, reverse=not model.axis.falling)
    return {t: stop(model, t, t in resting) for t in thresholds}


def model_data(
    name: str,
    model: Scored,
    start: float,
    named: Sequence[float],
    optima: dict[str, float],
    answers: Sequence[float | None],
) -> dict[str, Any]:
    """All that the browser knows of one model. It refers to a threshold by its row in `stops`."""
    sw, hull = model.sweep, model.cost_sweep().hull().thresholds.tolist()
    reachable = [answer for answer in answers if answer is not None]
    table = stops(model, [start, *named, *hull, *optima.values(), *reachable])
    row: dict[float | None, int] = {value: position for position, value in enumerate(table)}
    heights = {tp for _value, _text, _place, tp, *_rest in table.values()}
    return {
        "name": name,
        "stops": list(table.values()),
        "start": row[start],
        "named": [row[value] for value in named],
        "hull": [row[value] for value in hull],
        "optima": {key: row[value] for key, value in optima.items()},
        "answers": [row.get(value) for value in answers],
        "every_step": len(heights) > int(np.count_nonzero(np.diff(sw.tp))),
        "axis": model.axis.for_browser(),
        **distributions(sw, model.axis),
        "auc": sw.auc,
        "average_precision": sw.average_precision,
    }


def distributions(sw: Sweep, axis: ScoreAxis) -> dict[str, Any]:
    """Dots if the cases are few enough to count, and otherwise bars."""
    ranks = sw.tp + sw.fp
    if countable(sw):
        places = axis.place(sw.thresholds)
        dots = [
            {"place": float(places[row]), "rank": int(ranks[row]), "positive": positive}
            for positive, total in [(False, sw.fp), (True, sw.tp)]
            for row in rows_of_cases(total)
        ]
        return {"dots": dots}
    centres, width, *classes = histogram(sw, axis)
    bars = {
        "centres": centres.tolist(),
        "width": width,
        "heights": [(counts / counts.max()).tolist() for counts in classes],
        "ranks": ranks[1:].tolist() if separable(sw) else None,
    }
    return {"bars": bars}


def limit_answer(sw: Sweep, limits: dict[str, float]) -> float | None:
    """The threshold that the limits lead to, or None if this model cannot reach them."""
    try:
        return sw.constrained(**limits).threshold
    except InputError as error:
        if error.code not in ("unreachable_limit", "unreachable_with_other_limits"):
            raise
        return None


def refuse_if_out_of_reach(sweeps: dict[str, Sweep], limits: dict[str, float]) -> None:
    """If no model reaches the limits, say how near the most precise one comes."""
    if all(limit_answer(sw, limits) is None for sw in sweeps.values()):
        max(sweeps.values(), key=lambda sw: sw.precision[1:].max()).constrained(**limits)


def limit_answers(sweeps: dict[str, Sweep], limits: dict[str, float]) -> dict[float, dict]:
    """Each model's threshold, at the first limit's start and where else some model reaches it."""
    kind, start = next(iter(limits.items()))
    places = {
        "max_alerts": np.linspace(0, 4 * max(start, 10), 41).round().astype(int)[1:],
        "max_fpr": np.linspace(0, min(5 * start or 0.05, 1), 51).round(8),
    }.get(kind, np.arange(50 if start >= 0.6 else 1, 101) / 100)
    answers = {}
    for place in sorted({start, *places.tolist()}):
        found = {name: limit_answer(sw, limits | {kind: place}) for name, sw in sweeps.items()}
        if place == start or set(found.values()) != {None}:
            answers[place] = found
    return answers
