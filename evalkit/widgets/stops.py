"""What the explorer sends to the browser: thresholds with their exact counts, never the rows."""

import math
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import numpy as np

from evalkit.confusion import Confusion
from evalkit.plots.score_axis import MOST_SEPARATE_BARS, ScoreAxis, countable, histogram
from evalkit.plots.thinning import visible_rows
from evalkit.roc import Sweep

SNAP_TO_SCORES_UP_TO = 120


def to_json(threshold: float) -> float | str:
    """JSON has no inf, and JavaScript rounds huge integers: those two travel as text."""
    huge = isinstance(threshold, int) and abs(threshold) >= 2**53
    return str(threshold) if huge or math.isinf(threshold) else float(threshold)


def from_json(value: float | str) -> float:
    if isinstance(value, str):
        return float(value) if value.endswith("inf") else int(value)
    return value


def stop(confusion: Confusion, axis: ScoreAxis, snaps: bool = False) -> list[Any]:
    """One threshold as the browser holds it. A handle on the score axis rests where `snaps`."""
    place = round(float(axis.place(confusion.threshold)), 4)
    value = to_json(confusion.threshold)
    return [value, confusion.threshold_text, place, confusion.tp, confusion.fp, snaps]


def stops(sw: Sweep, axis: ScoreAxis, wanted: Iterable[float]) -> dict[float, list[Any]]:
    """Stops by threshold, strictest first: the curves' points, round values, and those wanted."""
    on_curves = sw.thresholds[visible_rows(sw)].tolist()
    snapping = {math.inf, on_curves[-1], *axis.round_values.tolist()}
    if len(on_curves) <= SNAP_TO_SCORES_UP_TO:
        snapping.update(on_curves)
    thresholds = sorted({*on_curves, *wanted, *snapping}, reverse=True)
    return {t: stop(sw.at(t), axis, t in snapping) for t in thresholds}


def distributions(sw: Sweep, axis: ScoreAxis) -> dict[str, Any]:
    """Dots if the cases are few enough to count, and otherwise bars."""
    ranks = sw.tp[1:] + sw.fp[1:]
    copies = {False: np.diff(sw.fp), True: np.diff(sw.tp)}
    if countable(sw):
        places = axis.place(sw.thresholds[1:])
        dots = [
            {"place": float(places[row]), "rank": int(ranks[row]), "positive": positive}
            for positive, counts in copies.items()
            for row in np.repeat(np.arange(len(counts)), counts)
        ]
        return {"dots": dots}
    centres, width, *classes = histogram(sw, axis)
    bars = {
        "centres": centres.tolist(),
        "width": width,
        "heights": [(counts / counts.max()).tolist() for counts in classes],
        "ranks": ranks.tolist() if len(ranks) <= MOST_SEPARATE_BARS else None,
    }
    return {"bars": bars}


def limit_answers(sw: Sweep, kind: str, start: float) -> dict[float, float]:
    """For each reachable position of a limit's slider, the threshold that it leads to."""
    limits = {
        "max_alerts": np.linspace(0, 4 * max(start, 10), 41).round().astype(int)[1:],
        "max_fpr": np.linspace(0, min(5 * start or 0.05, 1), 51).round(8),
    }.get(kind, np.arange(50 if start >= 0.6 else 1, 101) / 100)
    answers = {}
    for limit in sorted({start, *limits.tolist()}):
        with suppress(ValueError):  # An unreachable limit is left off the slider.
            answers[limit] = sw.constrained(**{kind: limit}).threshold
    return answers
