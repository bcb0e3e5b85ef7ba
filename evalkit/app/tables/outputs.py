"""One model often writes several columns, and only one of them is its score.

It may write a column for each class, or its confidence or its error.
"""

from collections.abc import Iterator
from itertools import combinations, permutations

import numpy as np

from evalkit.app.tables import cells, facts, names
from evalkit.app.tables.column import Column
from evalkit.app.tables.truth import Truth


def families(columns: list[Column], truth: Truth) -> Iterator[list[Column]]:
    """Each set of columns that holds one model's output for every class."""
    columns, size = columns[: facts.MOST_COMPARED + truth.class_count], truth.class_count
    neighbours = [columns[i : i + size] for i in range(len(columns) - size + 1)]
    sets = [*map(list, combinations(columns, size))] if size == 2 else neighbours
    samples = {column: truth.sample(column) for column in columns}
    summing = [family for family in sets if facts.add_up([samples[c] for c in family])]
    yield from summing
    # Without that fact, `feature_0` and `feature_1` are no family.
    rest = {column for column in columns if names.hints_at_model(column.name)}.difference(*summing)
    yield from (f for f in sets if rest.issuperset(f) and named_after_classes(f, truth))


def add_up(family: list[Column], truth: Truth) -> bool:
    return facts.add_up([truth.sample(column) for column in family])


def are_logits(family: list[Column]) -> bool:
    return all("logit" in names.words(column.name) for column in family)


def named_after_classes(family: list[Column], truth: Truth) -> Column | None:
    """The positive class's column, if every name says which class it is for, as `p_1` does."""
    shared = frozenset.intersection(*(names.words(column.name) for column in family))
    found = {}
    for label in truth.pos_label, *truth.others:
        for column in family:
            if _is_name_of(names.words(column.name) - shared, label):
                found[label] = column
    return found.get(truth.pos_label) if len(set(found.values())) == len(family) else None


def _is_name_of(words: names.Words, label: str) -> bool:
    is_same_class = len(set(cells.class_keys([label, *words]))) == 1  # As "yes" and 1 are.
    return bool(words) and (words <= names.words(label) or is_same_class)


def probability_of_positives(
    family: list[Column], truth: Truth, predicted: list[Column]
) -> Column | None:
    """Of columns that add up, the one that is named so, or of which the prediction is a cut."""
    verdicts = [c.holds(truth.pos_label)[truth.rows] for c in predicted if truth.is_echoed_by(c)]
    cut = {c for c in family for flagged in verdicts if facts.is_cut(flagged, truth.sample(c))}
    return named_after_classes(family, truth) or (cut.pop() if len(cut) == 1 else None)


def log_odds(family: list[Column], truth: Truth) -> Column | None:
    """The positive class's log-odds, from logits. Nothing, if they may be rival models."""
    own = named_after_classes(family, truth)
    if own is None or not are_logits(family):
        return None
    rest = [column for column in family if column is not own]
    name = f"{own.name} - {rest[0].name}" if len(rest) == 1 else f"{own.name} (log-odds)"
    odds = Column(name, own.filled - np.logaddexp.reduce([c.filled for c in rest]), own.rows)
    best_rival = max(truth.auc(truth.sample(column)) for column in rest)
    return odds if truth.auc(truth.sample(odds)) >= best_rival else None


def computed(columns: list[Column], truth: Truth) -> Iterator[tuple[Column, Column]]:
    """Each copy, rounding, confidence or error of another column, with that source."""
    samples = {column: truth.sample(column) for column in columns[: facts.MOST_COMPARED]}
    for (source, p), (column, values) in permutations(samples.items(), 2):
        if facts.is_copy(values, p):
            if columns.index(source) < columns.index(column):
                yield column, source
        elif (
            facts.is_rounded(values, p)
            or facts.is_confidence_of(values, p)
            or facts.is_error_of(values, p, truth.y)
        ):
            yield column, source
