"""Exact facts that tie columns together. One model often writes several, and only one is its score.

It may write a column for each class, or its confidence in the class that it predicts, or its error.
"""

from collections.abc import Iterator
from itertools import combinations, permutations

import numpy as np

from evalkit._support.findings import Finding
from evalkit.app.tables import cells, names
from evalkit.app.tables.column import Column, names_of
from evalkit.app.tables.outcome import Outcome
from evalkit.app.tables.question import ask

MOST_COMPARED = 20
ROUNDING = 0.002


def is_cut(group: np.ndarray, values: np.ndarray) -> bool:
    """Whether the group is what a threshold on these values flags. Rounding may leave ties."""
    above, below = (values[side & ~np.isnan(values)] for side in (group, ~group))
    return bool(len(above) and len(below) and above.min() >= below.max())


def families(outcome: Outcome, columns: list[Column]) -> list[list[Column]]:
    """The sets that could hold a column for each class: any pair, or else a run of neighbours."""
    size = max(2, len(outcome.others) + 1)
    columns = columns[: MOST_COMPARED + size]
    if size == 2:
        return [list(pair) for pair in combinations(columns, 2)]
    return [columns[i : i + size] for i in range(len(columns) - size + 1)]


def add_up(outcome: Outcome, family: list[Column]) -> bool:
    """Whether these columns add up to 1, or to 100."""
    total = np.sum([outcome.sample(column) for column in family], axis=0)
    return _is_close(total, 1, 0.011) or _is_close(total, 100, 1.1)


def by_class(outcome: Outcome, family: list[Column]) -> dict[str, Column]:
    """The column for each class's key, if every name says which class it is for, as `p_1` does."""
    keys = list(outcome.column.classes.words)
    keys += sorted(cells.YES | cells.NO) if cells.is_yes_no(keys) else []
    shared = frozenset.intersection(*(names.words(column.name) for column in family))
    found = {}
    for column in family:
        own = names.words(column.name) - shared
        if key := next((key for key in keys if own and own <= names.words(key)), None):
            found[key] = column
    return found if len(found) == len(family) else {}


def are_logits(outcome: Outcome, family: list[Column]) -> bool:
    """Whether each is named as one class's logit. If all rise with the label, they are rivals."""
    if not all("logit" in names.words(c.name) for c in family) or not by_class(outcome, family):
        return False
    return not all(outcome.is_beyond_luck(outcome.lift(column)) for column in family)


def score_of(
    outcome: Outcome, family: list[Column], verdicts: list[Column], notes: list[Finding]
) -> Column:
    """The one score in a model's columns for each class."""
    found = [c for key, c in by_class(outcome, family).items() if key in outcome.positives]
    flags = [verdict.holds(outcome.positives)[outcome.rows] for verdict in verdicts]
    found = found or [c for c in family if any(is_cut(f, outcome.sample(c)) for f in flags)]
    if len(found) == 1 and add_up(outcome, family):
        return found[0]
    if len(found) != 1 or not are_logits(outcome, family):
        raise ask("class_columns", {"scores": names_of(family)}, positive=outcome.pos_label)
    own, rest = found[0], [column for column in family if column not in found]
    name = f"{own.name} - {rest[0].name}" if len(rest) == 1 else f"{own.name} (log-odds)"
    notes.append(Finding("combined_logits", columns=names_of(family), name=name))
    return own.derive(name, own.filled - np.logaddexp.reduce([column.filled for column in rest]))


def computed(outcome: Outcome, columns: list[Column]) -> Iterator[tuple[Column, str]]:
    """Each column that is exactly a copy of another, its confidence, or its error."""
    y, values = outcome.y, {column: outcome.sample(column) for column in columns[:MOST_COMPARED]}
    for (source, p), (column, found) in permutations(values.items(), 2):
        errors = abs(y - p), (y - p) ** 2, y - p, p - y
        if np.array_equal(p, found, equal_nan=True):
            if columns.index(source) < columns.index(column) and not np.isnan(p).all():
                yield column, "copy"
        elif (p < 0.49).any() and _is_close(found, np.maximum(p, 1 - p)):
            yield column, "confidence"
        elif y.any() and any(_is_close(found, error) for error in errors):
            yield column, "error"


def verdicts_behind(outcome: Outcome, column: Column, verdicts: list[Column]) -> list[Column]:
    """The predicted classes in which this column is the confidence, as in "no, 90% sure"."""
    sure = outcome.sample(column) / _whole(column)
    if column.class_count == 2 or np.isnan(sure).all() or np.nanmax(sure) > 1.001:
        return []
    # The likeliest of k classes has a probability of 1/k or more.
    is_high = np.nanmin(sure) >= 1 / max(2, len(outcome.others) + 1) - ROUNDING
    found = []
    for verdict in verdicts:
        flagged = verdict.holds(outcome.positives)[outcome.rows]
        if is_cut(flagged, sure) or (not is_high and is_cut(flagged, -sure)):
            return []  # the verdict is a threshold on this column, so the column is a score
        fits = np.nanmin(sure) > 0 and is_cut(flagged, np.where(flagged, sure, 1 - sure))
        if (is_high or fits) and not flagged.all():
            found.append(verdict)
    # Among several models, `a_confidence` goes with `a_predicted`.
    shared = {c: len(names.words(c.name) & names.words(column.name)) for c in found}
    return [verdict for verdict in found if shared[verdict] == max(shared.values())]


def rebuild(
    outcome: Outcome, column: Column, verdicts: list[Column], notes: list[Finding]
) -> Column:
    """The positive class's probability, if this is the confidence in one of two classes."""
    behind = verdicts_behind(outcome, column, verdicts)
    if len(behind) != 1 or len(outcome.others) > 1:
        return column
    verdict, sure, name = behind[0], column.filled, f"{column.name} (rebuilt)"
    facts = {"predicted": verdict.name, "positive": outcome.pos_label, "name": name}
    notes.append(Finding("rebuilt_score", column=column.name, **facts))
    chance = np.where(verdict.holds(outcome.positives), sure, _whole(column) - sure)
    chance[verdict.classes.codes < 0] = np.nan
    return column.derive(name, chance.round(15))  # rounding keeps 1 - 0.7 tied with 0.3


def _whole(column: Column) -> int:
    """What stands for certainty in this column."""
    return 100 if (column.some_numbers > 1.5).any() else 1


def _is_close(values: np.ndarray, wanted: np.ndarray | float, within: float = ROUNDING) -> bool:
    gaps = abs(values - wanted)
    return bool(np.isfinite(gaps).sum() > 2 and np.nanmax(gaps) <= within)
