"""The rules that give the columns their roles, in the order in which they are applied.

A fact may decide, and a name may speak for a role. A likelihood may only raise a question.
Where a point is open the rules go on with a guess, so that all is asked at once.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from evalkit._support.findings import Finding, InputError
from evalkit.app.tables import clusters, label, models, sets, weights
from evalkit.app.tables.column import Column
from evalkit.app.tables.question import Question
from evalkit.app.tables.roles import Roles
from evalkit.app.tables.table import Table
from evalkit.app.tables.times import read_times
from evalkit.app.tables.truth import Truth


class Decision(NamedTuple):
    """What the rules found. It holds only if `roles` has no open points."""

    roles: Roles
    truth: Truth
    scores: list[Column]
    times: np.ndarray | None
    seen: np.ndarray | None  # The rows to leave out, as their cases are in the training rows too.


def decide(table: Table, given: Mapping[str, Any], allow_one_class: bool) -> Decision:
    roles = Roles(table.select(given.get("where") or {}), given)
    guess = models.first_guess(roles)
    truth = label.find_truth(roles, guess, allow_one_class)
    weights.ask_about_weights(roles, truth, guess)
    scores = models.find_scores(roles, truth)
    clusters.find_cluster(roles, truth)
    decision = Decision(roles, truth, scores, _times(roles), _seen(table, roles))
    if offer := next(sets.mixed_sets(roles, truth, scores), None):
        return _ask_about_rows(offer, decision, table, allow_one_class)
    return decision


def _ask_about_rows(
    offer: sets.Offer, decision: Decision, table: Table, allow_one_class: bool
) -> Decision:
    """What else is open depends on the rows, so it is asked about those that we offer to keep."""
    (point, kept), first = offer, decision.roles
    if not kept:
        first.ask(point, ignore=point.facts["ignore"])
        return decision
    where = first.table.where | kept
    with suppress(InputError):  # Those rows may hold one class only.
        decision = decide(table, {**first.given, "where": where}, allow_one_class)
    roles = decision.roles
    roles.points.insert(0, point)
    roles.to_paste = {"where": where} | roles.to_paste  # A later offer keeps fewer rows, and wins.
    roles.unsure.add(roles.table.column(point.facts["column"]))
    roles.table = first.table  # The question shows the values of all rows.
    return decision


def _times(roles: Roles) -> np.ndarray | None:
    for column in roles.columns["time"]:
        try:
            return read_times(column, roles.given.get("date_order"))
        except Question as point:
            roles.ask(point, **dict.fromkeys(point.answers, ...))
    return None


def _seen(table: Table, roles: Roles) -> np.ndarray | None:
    if not (found := sets.seen_in_training(table, roles)):
        return None
    (column, seen), answer = found, roles.given.get("seen")
    about = {"column": column.name, "count": int(seen.sum())}
    if answer == "keep":
        roles.notes.append(Finding("seen_in_training", **about))
    elif seen.all():
        roles.ask(Question("all_cases_seen", seen=["keep"], column=column.name), seen=...)
    elif answer is None:
        point = Question("cases_seen", seen=["drop", "keep"], rows=len(seen), **about)
        roles.ask(point, seen="drop")
    return seen if answer == "drop" else None
