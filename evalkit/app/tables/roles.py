"""Gives each column its role. It goes on past an open point, to ask about all of them at once."""

from typing import Any

from evalkit._support.findings import Finding, InputError
from evalkit._support.text import listed
from evalkit.app.tables import cells, models, rows
from evalkit.app.tables.column import Column
from evalkit.app.tables.outcome import Outcome, find_label
from evalkit.app.tables.outputs import REBUILT, Outputs
from evalkit.app.tables.question import Question, at_once
from evalkit.app.tables.table import Table


def find_roles(
    table: Table, given: dict[str, Any], allow_one_class: bool, notes: list[Finding]
) -> tuple[Outcome, list[Column], dict[str, Column]]:
    """The outcome, the scores, and any "cluster", "weight" and "count". `given` has the user's."""

    def named(argument: str) -> list[Column]:
        own = (cells.text(name).removesuffix(REBUILT) for name in listed(given.get(argument)))
        return list(dict.fromkeys(map(table.column, own)))

    extras = {
        role: column for role in ("cluster", "weight", "count", "time") for column in named(role)
    }
    chosen, low, label = named("scores"), named("lower_is_positive"), given.get("label")
    spoken_for = [*extras.values(), *named("ignore"), *named("where"), *named("by")]
    free = [column for column in table.columns.values() if column not in spoken_for]
    outcome, likely, points = None, chosen, []
    try:
        unscored = [column for column in free if column not in chosen + low]
        truth = find_label(unscored, allow_one_class) if label is None else table.column(label)
        if truth in chosen + low:
            raise InputError("label_is_score", column=truth.name)
        free = [column for column in free if column is not truth]
        outcome = Outcome(truth, given.get("pos_label"), allow_one_class)
    except Question as question:
        points.append(question)

    try:
        likely = chosen or models.candidates(free, low)[0]
        if outcome and (rivals := models.rival_truths(outcome, likely, free)):
            notes.append(Finding("label_is_cut", label=truth.name))
            if label is None:
                either = [*rivals, truth.name]
                points.append(Question("prediction_or_truth", label=either, column=truth.name))
        if outcome and chosen:
            outputs, asked = Outputs(outcome, free, notes), listed(given["scores"])
            chosen = [outputs.rebuilt(c) if c.name + REBUILT in asked else c for c in chosen]
            high = [column for column in chosen if column not in low]
            for doubt in models.doubts(outputs, high, were_named=True):
                has_own_code = doubt.code == "confidence_scores"
                notes.append(doubt if has_own_code else Finding("maybe_no_model", reason=doubt))
        elif outcome:
            chosen = models.find_models(Outputs(outcome, free, notes), free, low)
    except Question as question:
        points += [question, *question.more]

    rest = [column for column in free if column not in chosen]
    if outcome and "cluster" not in extras and (case := rows.find_cluster(rest, outcome)):
        extras["cluster"] = case
        notes.append(Finding("found_cluster", column=case.name))
        rest.remove(case)
    # A setting such as 0.1 passes for a probability, so what was taken unasked is looked at too.
    taken = [c for c in chosen if c.has_fractions and not named("scores")]
    points += rows.mixed_sets(rest + taken, outcome, extras.get("cluster"), chosen or likely)
    asked = [c for c in named("by") if c not in named("ignore") + named("where")]
    points += rows.mixed_sets([c for c in asked if rows.divides_into_sets(c)], None, None, [])
    if "weight" not in extras and "count" not in extras:
        unused = [column for column in rest if column not in likely]
        points += rows.weights_or_counts(unused, outcome, chosen or likely)
    if points or not outcome:
        raise at_once(points)
    return outcome, [outcome.as_score(column) for column in chosen], extras
