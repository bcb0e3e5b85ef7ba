"""Rows with a gap. Leaving them out is safe only while they are like the rest."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from evalkit._support import text
from evalkit._support.checks import Cases
from evalkit._support.findings import Finding
from evalkit._support.interval import wilson_interval
from evalkit.app.reporting import intervals
from evalkit.app.reporting.goal import WAYS_WITH_GAPS, Goal
from evalkit.app.tables import Scores
from evalkit.app.tables.question import Question, at_once

SURE = 0.99  # A question stops the report, so luck should seldom raise one.
BENT = 0.02  # A class's share, or the mean rank of the scores, must move by more than this.


def settle(data: Scores, goal: Goal) -> Scores:
    """The cases to judge. It asks if rows that are left out clearly differ from the rest."""
    if goal.missing == "not_flagged" and any(data.unscored):
        return _never_flagged(data)
    if goal.missing is None and (questions := [*_by_class(data, goal), *_by_score(data)]):
        raise at_once(questions)
    return data


def has_score(data: Scores, name: str) -> np.ndarray:
    """Which cases got their score from the model, and not from `missing="not_flagged"`."""
    if any(found.code == "unscored_not_flagged" for found in data.findings):
        return ~np.isnan(data.with_unscored().scores[name].astype(float))
    return np.ones(len(data.y_true), bool)


def _never_flagged(data: Scores) -> Scores:
    """A missing score becomes the model's lowest, which only flagging everybody flags."""
    negatives, positives = data.unscored
    whole = data.with_unscored()
    scores = {name: np.fmax(each, np.nanmin(each)) for name, each in whole.scores.items()}
    note = Finding("unscored_not_flagged", count=negatives + positives, of_class=positives)
    return replace(whole, scores=scores, findings=(*whole.findings, note))


def _by_class(data: Scores, goal: Goal) -> Iterator[Question]:
    """Rows whose class is known may change the base rate."""
    negatives, positives = data.left_out_by_class
    lost, kept = negatives + positives, len(data.y_true)
    if not lost or goal.prevalence is not None:
        return
    among_lost, among_kept = positives / lost, float(data.y_true.mean())
    gap = intervals.difference(
        wilson_interval(among_lost, lost, SURE), wilson_interval(among_kept, kept, SURE)
    )
    overall = (positives + data.y_true.sum()) / (lost + kept)
    if gap.low <= 0 <= gap.high or abs(overall - among_kept) <= BENT * min(overall, 1 - overall):
        return
    facts = {"count": lost, "lost": text.percent(among_lost), "kept": text.percent(among_kept)}
    if any(data.unscored):
        yield Question("unscored_differ", missing=list(WAYS_WITH_GAPS), prevalence=[], **facts)
    else:
        yield Question("incomplete_differ", missing=["leave_out"], prevalence=[], **facts)


def _by_score(data: Scores) -> Iterator[Question]:
    """Rows with no outcome may have other scores, as when only the high scores were checked."""
    if data.weight is not None or "no_label" not in data.left_out:
        return  # Sampling weights let the checked rows stand for the others.
    for name, scores in data.scores.items():
        unchecked, sizes = data.unlabelled(name)
        is_checked = np.arange(len(scores) + len(unchecked)) < len(scores)
        # The AUC of "was checked" is 0.5 if the two kinds of rows have the same scores.
        auc = intervals.auc(Cases(is_checked, np.r_[scores, unchecked]), SURE)
        shift = abs(auc.estimate - 0.5) * sizes.sum() / (sizes.sum() + len(scores))
        if (auc.low > 0.5 or auc.high < 0.5) and shift > BENT:
            count = text.amount(sizes.sum())
            yield Question("unlabelled_differ", missing=["leave_out"], count=count, model=name)
            return
