"""Gives each column its role. It goes on past an open point, to ask about all of them at once."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from evalkit._support.findings import Finding, InputError
from evalkit.app.tables import models, rows
from evalkit.app.tables.column import Column
from evalkit.app.tables.outcome import Outcome, find_label, read_outcome
from evalkit.app.tables.question import Question, ask, point
from evalkit.app.tables.table import Table

Names = str | Iterable[str] | None


@dataclass(frozen=True)
class Roles:
    """The columns that are used, and notes on how they were chosen."""

    outcome: Outcome
    scores: list[Column]
    low: list[Column]  # the scores in which low means positive
    extras: dict[str, Column]  # by role: "cluster", "weight" or "count"
    notes: list[Finding]

    @property
    def sizes(self) -> dict[str, Column]:
        """The columns that say how many cases a row stands for."""
        return {role: column for role, column in self.extras.items() if role != "cluster"}


def find_roles(
    table: Table,
    allow_one_class: bool,
    label: str | None = None,
    scores: Names = None,
    pos_label: object = None,
    lower_is_positive: Names = None,
    ignore: Names = None,
    **extra_names: str | None,
) -> Roles:
    """The roles that the user gave, and those that the facts settle."""
    extras = {role: table.column(name) for role, name in extra_names.items() if name is not None}
    chosen, low = _look_up(table, scores), _look_up(table, lower_is_positive)
    spoken_for = [*extras.values(), *_look_up(table, ignore), *_look_up(table, table.where)]
    free = [column for column in table.columns.values() if column not in spoken_for]
    points: list[Finding] = []
    notes: list[Finding] = []

    outcome = None
    with _collecting(points):
        unscored = [column for column in free if column not in chosen + low]
        truth = find_label(unscored, allow_one_class) if label is None else table.column(label)
        if truth in chosen + low:
            raise InputError("label_is_score", column=truth.name)
        free = [column for column in free if column is not truth]
        outcome = read_outcome(truth, pos_label, allow_one_class)

    with _collecting(points):
        likely = chosen or models.candidates(free, low)[0]
        if outcome and (rivals := models.rival_truths(outcome, likely, free)):
            notes.append(Finding("label_is_cut", label=truth.name))
            if label is None:
                answers = {"label": [*rivals, truth.name]}
                points.append(point("prediction_or_truth", answers, column=truth.name))
        if outcome and chosen:
            high = [column for column in chosen if column not in low]
            notes += map(_as_note, models.doubts(outcome, high, free, were_named=True))
        elif outcome:
            chosen = models.find_models(outcome, free, low, notes)
            _check_gaps(outcome, [_as_numbers(outcome, column) for column in chosen])

    free = rows.without_features([column for column in free if column not in chosen])
    if outcome and "cluster" not in extras and (case := rows.find_cluster(free, outcome)):
        extras["cluster"] = case
        notes.append(Finding("found_cluster", column=case.name))
        free.remove(case)
    points += rows.mixed_sets(free, outcome, extras.get("cluster"))
    if "weight" not in extras and "count" not in extras:
        points += rows.weights_or_counts(free, outcome, chosen)
    if points or not outcome:
        raise Question(*points)
    return Roles(outcome, [_as_numbers(outcome, column) for column in chosen], low, extras, notes)


def _look_up(table: Table, given: Names) -> list[Column]:
    listed = [given] if isinstance(given, str | int) else given
    return [] if listed is None else list(dict.fromkeys(map(table.column, listed)))


@contextmanager
def _collecting(points: list[Finding]) -> Iterator[None]:
    """Add the points of a question to this list, and go on."""
    try:
        yield
    except Question as question:
        points += question.facts["points"]


def _as_note(doubt: Finding) -> Finding:
    return doubt if doubt.code == "confidence_scores" else Finding("maybe_no_model", reason=doubt)


def _as_numbers(outcome: Outcome, column: Column) -> Column:
    """A verdict in the label's own words, such as "fail", counts as 1 or 0."""
    if column.is_numeric or not outcome.is_echoed_by(column):
        return column
    flags = column.holds(outcome.positives).astype(int).astype(object)
    return column.derive(column.name, np.where(column.classes.codes >= 0, flags, np.nan))


def _check_gaps(outcome: Outcome, scores: list[Column]) -> None:
    """Models are compared on the same rows, so one with many gaps would cost the others theirs."""
    scored = {column.name: column.numbers.present & outcome.labelled for column in scores}
    counts = {name: np.count_nonzero(present) for name, present in scored.items()}
    shared, most = np.count_nonzero(np.all(list(scored.values()), axis=0)), max(counts.values())
    fewest = min(counts, key=lambda name: counts[name])
    if counts[fewest] and shared < 0.8 * most:
        reason = Finding("few_scored", column=fewest, shared=shared, most=most)
        raise ask("which_scores", {"scores": list(counts)}, reason=reason)
