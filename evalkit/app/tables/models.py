"""Which columns are models, when one model has written several."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, islice

import numpy as np
import pandas as pd

from evalkit._support.findings import Finding, InputError
from evalkit.app.tables import names
from evalkit.app.tables.column import NO, YES, Column
from evalkit.app.tables.outcome import CLEAR, Outcome, is_cut, lead
from evalkit.app.tables.predictions import full_scale, prediction_behind, shares_classes
from evalkit.app.tables.table import Table

MOST_COMPARED = 30  # columns that are each compared with all the others
MOST_TRIES = 5000  # sets of columns whose sum is tried


def one_for_each_model(
    table: Table, outcome: Outcome, columns: list[Column], fixed: list[Column]
) -> list[Column]:
    """Of these columns, a score for the positive class from each model. `fixed` ones stay."""
    for family in class_families(outcome, columns):
        own = [c for c in family if c in fixed] or [_positive_score(table, outcome, family)]
        at = columns.index(family[0])
        columns = [c for c in columns[:at] + own + columns[at:] if c in own or c not in family]
    copies = computed_from_others(outcome, columns)
    columns = [c for c in dict.fromkeys(columns) if c in fixed or c not in copies]
    models = []
    for column in columns:
        predicted = None if column in fixed else prediction_behind(table, outcome, column)
        if predicted is None:
            models.append(column)
        elif outcome.class_count == 2:
            models.append(_rebuilt(outcome, column, predicted))
        elif not models and column is columns[-1]:
            raise InputError("only_confidence", column=column.name, predicted=predicted.name)
    return models


def class_families(outcome: Outcome, columns: list[Column]) -> Iterator[list[Column]]:
    """Each set of columns that holds one model's output for every class."""
    free = {column: outcome.sample(column)[0] for column in columns}
    for size in sorted({2, outcome.class_count, max(2, len(columns))}):
        for family in islice(combinations(list(free), size), MOST_TRIES):
            if free.keys() >= {*family} and _adds_up(np.array([free[c] for c in family])):
                free = {column: free[column] for column in free if column not in family}
                yield list(family)
    # Logits do not add up. Their names differ only in the class, and they pull opposite ways.
    by_stem = defaultdict(list)
    classes = names.words(" ".join([*outcome.positives, *map(str, _negatives(outcome))]))
    for column in free:
        if not names.says(column.name, names.GROUP):
            by_stem[names.words(column.name) - classes].append(column)
    for alike in by_stem.values():
        if len(alike) == outcome.class_count and (own := _named_after_positive(outcome, alike)):
            rest = np.mean([free[column] for column in alike if column is not own], axis=0)
            apart, together = (lead(outcome.y, free[own] + sign * rest) for sign in (-1, 1))
            margin = 0 if names.says(own.name, names.LOGIT) else 1
            opposed = _are_logits(outcome, alike) and apart > together + margin
            if opposed or lead(outcome.y, rest) < -CLEAR:
                yield alike


def computed_from_others(outcome: Outcome, columns: list[Column]) -> dict[Column, Column]:
    """Each column that is the error, the loss or the confidence of another, with that other."""
    found: dict[Column, Column] = {}
    if len(columns) < 2 or len(outcome.rows) < 10 or len(columns) > MOST_COMPARED:
        return found
    # A probability can be computed back from its error, so names and order say which came first.
    columns = sorted(
        columns, key=lambda c: (names.says(c.name, names.ERROR), not c.is_called_score)
    )
    samples = outcome.sample(*columns)
    for source, p in zip(columns, samples, strict=True):
        if source in found or not source.holds_probabilities:
            continue
        error = abs(outcome.y - p).clip(0, 0.999)
        forms = [p, error, error**2, np.log1p(-error), outcome.y - p, abs(p - 0.5)]
        frame = pd.DataFrame(np.transpose([*forms, *samples]))
        # Ranks find any rising function of a form; plain values stand rounding better.
        match = np.fmax(frame.corr().abs(), frame.rank().corr().abs()).to_numpy()
        misfits = 1 - match[: len(forms), len(forms) :]
        # One that simply rises with p is a model of its own, such as p calibrated.
        fits = (misfits[1:] < np.minimum(0.01, misfits[0] / 4 - 1e-9)).any(axis=0)
        found |= {columns[j]: source for j in np.flatnonzero(fits) if columns[j] not in found}
    return found


def _adds_up(samples: np.ndarray) -> bool:
    """Whether these are shares of 1 or of 100, allowing for rounding to two decimals."""
    off = abs(samples.sum(axis=0) / full_scale(samples) - 1)
    return bool((off >= 0).any() and not (off > 0.0051 * len(samples)).any())


def _are_logits(outcome: Outcome, family: list[Column]) -> bool:
    samples = outcome.sample(*family)
    return bool((samples < 0).any() and not _adds_up(samples))


def _negatives(outcome: Outcome) -> set[str]:
    opposite = NO if outcome.positives == YES else YES if outcome.positives == NO else set()
    return opposite or set(outcome.column.classes[1]) - outcome.positives


def _named_after_positive(outcome: Outcome, family: list[Column]) -> Column | None:
    common = frozenset.intersection(*(names.words(column.name) for column in family))

    def named(keys: set[str]) -> list[Column]:
        classes = [names.words(key) - common for key in keys]
        return [column for column in family if names.words(column.name) - common in classes]

    positive, negative = named(outcome.positives), named(_negatives(outcome))
    rest = [column for column in family if column not in negative]
    return positive[0] if len(positive) == 1 else rest[0] if len(rest) == 1 else None


def _positive_score(table: Table, outcome: Outcome, family: list[Column]) -> Column:
    """The positive class's score. It is never told by its AUC, which would hide a bad model."""
    own = _named_after_positive(outcome, family) or _behind_prediction(table, outcome, family)
    if own is None:
        columns = [column.name for column in family]
        raise InputError("unclear_class_column", columns=columns, positive=outcome.pos_label)
    if not _are_logits(outcome, family):
        return own
    rest = [column for column in family if column is not own]
    others = ", ".join(column.name for column in rest)
    name = f"{own.name} - {others}" if len(rest) == 1 else f"{own.name} - logsumexp({others})"
    with np.errstate(invalid="ignore"):  # a missing logit gives a missing score
        odds = own.floats - np.logaddexp.reduce([column.floats for column in rest])
    note = Finding("combined_logits", name=name, columns=[column.name for column in family])
    return Column(name, pd.Series(odds, own.values.index), ".", note, tuple(family))


def _behind_prediction(table: Table, outcome: Outcome, family: list[Column]) -> Column | None:
    """The column that is the highest of its family where the positive class is predicted."""
    samples = outcome.sample(*family)
    for other in table.columns.values():
        if names.says(other.name, names.PREDICTION) and shares_classes(other, outcome):
            flagged = other.holds(outcome.positives)[outcome.rows]
            for j, column in enumerate(family):
                if is_cut(flagged, samples[j] - np.delete(samples, j, axis=0).max(axis=0)):
                    return column
    return None


def _rebuilt(outcome: Outcome, column: Column, predicted: Column) -> Column:
    sure, name = column.floats, f"{column.name} (rebuilt)"
    # Rounding undoes the last-bit error of the subtraction, which would split ties.
    chance = np.where(predicted.holds(outcome.positives), sure, (full_scale(sure) - sure).round(15))
    facts = {"column": column.name, "predicted": predicted.name, "positive": outcome.pos_label}
    values = pd.Series(chance, column.values.index).where(predicted.labelled)
    return Column(
        name, values, ".", Finding("rebuilt_score", name=name, **facts), (column, predicted)
    )
