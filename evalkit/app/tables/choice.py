"""Which columns are taken when the user names none, and what is said of the rest."""

from contextlib import suppress
from dataclasses import replace

from evalkit._support.findings import Finding, InputError
from evalkit.app.tables import cells, names
from evalkit.app.tables.column import Column
from evalkit.app.tables.layout import WIDE
from evalkit.app.tables.models import one_for_each_model
from evalkit.app.tables.outcome import CLEAR, Outcome, lead
from evalkit.app.tables.table import Table


def find_label(table: Table, scores: list[str], allow_one_class: bool) -> Column:
    """The one column that could be the truth, leaving aside those named as scores."""
    taken = set(map(cells.fold, scores))
    likely = [name for name in table.likely_labels() if cells.fold(name) not in taken]
    if allow_one_class and not likely:
        likely = [name for name, column in table.columns.items() if column.class_count == 1]
    if len(likely) == 1:
        return table.columns[likely[0]]
    candidates = table.label_candidates()
    problem = "unclear_label" if candidates else "no_label_column"
    problem = "one_column" if len(table.columns) == 1 else problem
    raise InputError(problem, columns=list(candidates or table.columns))


def ask_if_prediction(truth: Column, columns: list[Column], cuts: list[Finding]) -> None:
    """Refuse a label that was only guessed, if it may be the model's own prediction."""
    rivals = [name for cut in cuts for name in cut.facts["rivals"]]
    for column in columns:
        if column.origin and (predicted := column.origin.facts.get("predicted")):
            rivals += [] if names.says(predicted, names.PREDICTION) else [predicted]
    if rivals:
        raise InputError("prediction_or_truth", label=truth.name, rivals=rivals)


def siblings(table: Table, outcome: Outcome, columns: list[Column]) -> list[Column]:
    """These scores and, among many classes, those for the other classes."""
    if outcome.class_count == 2 or len(table.columns) > WIDE:
        return columns
    return [table.columns[name] for name in table.likely_scores(outcome.column.name)] or columns


def look_up(table: Table, outcome: Outcome, wanted: list[str]) -> list[Column]:
    """The columns of these names. A score that the reader rebuilds can be named too."""
    with suppress(InputError):
        return list(dict.fromkeys(map(table.column, wanted)))
    with suppress(InputError):
        found = {column.name: column for column in find_scores(table, outcome, [])}
        table = replace(table, columns=table.columns | found)
    return list(dict.fromkeys(map(table.column, wanted)))


def find_scores(table: Table, outcome: Outcome, lower: list[Column]) -> list[Column]:
    """A score for each model in the table, and the columns in which low means positive."""
    likely = [table.columns[name] for name in table.likely_scores(outcome.column.name)]
    if columns := list(dict.fromkeys(likely + lower)):
        return one_for_each_model(table, outcome, columns, fixed=lower)
    candidates = [name for name in table.score_candidates() if name != outcome.column.name]
    problem = "unclear_scores" if candidates else "no_score_column"
    raise InputError(problem, columns=list(candidates or table.columns))


def notes_on_choice(table: Table, outcome: Outcome, chosen: list[Column]) -> list[Finding]:
    """What became of the columns that were not chosen."""
    notes = [Finding("several_scores")] if len(chosen) > 1 else []
    used = {outcome.column, *chosen, *(source for c in chosen for source in c.sources)}
    others = [column for column in table.columns.values() if column not in used]
    likely = table.likely_scores(outcome.column.name)
    if parts := [column.name for column in others if column.name in likely]:
        notes.append(Finding("same_model", columns=parts))
    possible = [c for c in others if c.name not in likely and c.could_be_model]
    if models := [column.name for column in possible if _like_a_score(outcome, column)]:
        notes.append(Finding("possible_models", columns=models))
    if others:
        notes.append(Finding("unused_columns", columns=[column.name for column in others]))
    return notes


def _like_a_score(outcome: Outcome, column: Column) -> bool:
    """Whether it is written like log-odds, or clearly tells the classes apart."""
    signed = column.has_fractions and min(column.sample_numbers) < 0
    return signed or abs(lead(outcome.y, *outcome.sample(column))) > CLEAR
