"""Whether each row is one separate case. Other columns may show sets, repeats or weights."""

from collections import Counter
from collections.abc import Iterator
from string import digits
from typing import Any

import numpy as np
import pandas as pd

from evalkit._support.findings import Finding
from evalkit.app.tables import cells, names
from evalkit.app.tables.column import Column
from evalkit.app.tables.outcome import Outcome, counts_rows, divides_into_sets
from evalkit.app.tables.question import point

FEWEST_CLUSTERS = 5
FEWEST_IN_A_SET = 10
MOST_IN_A_SERIES = 50
LUCK = 1e-4  # a pattern that luck gives more often than this shows nothing


def without_features(free: list[Column]) -> list[Column]:
    """The columns less any long series such as `f1` to `f900`, which is slow to examine."""
    stems = Counter(column.name.rstrip(digits) for column in free)
    return [column for column in free if stems[column.name.rstrip(digits)] <= MOST_IN_A_SERIES]


def find_cluster(free: list[Column], outcome: Outcome) -> Column | None:
    """An id that repeats: it is named like one, or each of its values keeps one label."""
    named, unnamed = {}, {}
    for column in free:
        if column.has_fractions or column.is_called(names.FACT, names.WEIGHT, names.COUNT):
            continue
        values = np.asarray(column.values)
        if values.dtype.kind == "i" and (values[1:] > values[:-1]).all():
            continue  # the quick way to see that a row counter never repeats
        sizes, positives = _tally(pd.factorize(values)[0], outcome)
        if len(sizes) < FEWEST_CLUSTERS or sizes.max() == 1:
            continue
        if column.is_called(names.CASE):
            named[column] = len(sizes)
        elif not (positives % sizes).any() and sizes.max() <= sizes.sum() / 3:
            share = positives.sum() / sizes.sum()
            if np.prod(share**sizes + (1 - share) ** sizes) < LUCK:
                unnamed[column] = len(sizes)
    # Of a patient's id and a visit's, the patient's has fewer values, and holds all that belongs.
    found = named or unnamed
    return min(found, key=lambda column: found[column], default=None)


def mixed_sets(
    free: list[Column], outcome: Outcome | None, case: Column | None
) -> Iterator[Finding]:
    """A question for each column that tells training from test rows, or one run from another."""
    for column in (column for column in free if column.class_count > 1):
        values = list(column.classes.words.values())
        kept: Any = next((value for value in values if "test" in value.lower()), values[0])
        if divides_into_sets(column):
            code = "training_rows"
        elif column.is_called(names.FACT):
            continue
        elif outcome and case and _repeats_ids(column, outcome, case):
            code, kept = "stacked_rows", _first_round(column, case)
        elif column.is_called(names.SETTING) or (outcome and _repeats_labels(column, outcome)):
            code = "stacked_rows"
        else:
            continue
        answers: dict = {"where": [{column.name: v} for v in values], "ignore": [column.name]}
        yield point(code, answers, column=column.name, values=values, example={column.name: kept})


def _repeats_ids(column: Column, outcome: Outcome, case: Column) -> bool:
    """Whether most ids come again with the same label, each time under another value."""
    codes, ids = column.classes.codes, pd.factorize(case.values)[0]
    times, positives = _tally(ids, outcome)
    if times.sum() < 1.5 * len(times) or (positives % times).any():
        return False
    pairs = pd.Series(ids * len(codes) + codes)[ids >= 0]
    return pairs.is_unique and len(pairs) / column.class_count >= min(FEWEST_IN_A_SET, len(times))


def _first_round(column: Column, case: Column) -> str | list[str]:
    """The values that hold each case once: one setting, or the folds of one repeat."""
    kept: list[str] = []
    seen: set = set()
    for value, ids in case.values.groupby(column.values, sort=False):
        if seen.isdisjoint(ids):
            kept.append(cells.text(value))
            seen.update(ids)
    return kept if len(kept) > 1 else kept[0]


def _repeats_labels(column: Column, outcome: Outcome) -> bool:
    """Whether each value has just as many rows and positives, as the same cases would."""
    codes = column.classes.codes
    sizes, positives = _tally(codes, outcome)
    if len(sizes) < 2 or sizes.min() < FEWEST_IN_A_SET or np.ptp(sizes) or np.ptp(positives):
        return False
    # Numbers may fall into equal halves by luck, so there the labels must come in the same order.
    labels = [outcome.y_true[codes == code] for code in np.unique(codes[codes >= 0])]
    same_order = all(np.array_equal(labels[0], others) for others in labels)
    in_words = not column.is_numeric and sizes[0] >= 20
    return 0 < positives[0] < sizes[0] and (same_order or in_words)


def weights_or_counts(
    free: list[Column], outcome: Outcome | None, scores: list[Column]
) -> Iterator[Finding]:
    """A question for each column that may say how many cases a row stands for."""
    bodies = [column for column in free if column.is_called(names.BODY)]
    is_grid = outcome and scores and _is_grid(outcome, scores[0])
    for column in free:
        name, values = column.name, column.some_numbers
        if not len(values) or not 0 <= values.min() < values.max():
            continue
        is_body = column in bodies or (bodies and name.lower() == "weight")
        is_plain = not column.is_called(names.CASE, names.NUMBERING, names.FACT)
        may_count = is_grid and is_plain and not column.has_fractions
        may_weigh = outcome and is_plain and values.min() > 0 and _follows_class(column, outcome)
        answers = {"weight": [name], "count": [name], "ignore": [name]}
        if (may_count or column.is_called(names.COUNT)) and not counts_rows(column):
            yield point("maybe_counts", answers, column=name)
        elif may_weigh or (column.is_called(names.WEIGHT) and not is_body):
            yield point("maybe_weights", answers, column=name)


def _is_grid(outcome: Outcome, score: Column) -> bool:
    """Whether each pair of label and score comes equally often, and scores go with both labels."""
    values = outcome.sample(score).tolist()
    pairs = Counter(zip(outcome.y.tolist(), values, strict=True))
    return len(set(pairs.values())) == 1 and len(pairs) >= 1.3 * len(set(values))


def _follows_class(column: Column, outcome: Outcome) -> bool:
    """Whether one value fills a class and is scarce in the other, as after sampling by class."""
    values, y = outcome.sample(column), outcome.y
    for own, other in (values[y], values[~y]), (values[~y], values[y]):
        if len(own) >= 10 and len(other) and (own == own[0]).all():
            return (other == own[0]).mean() < 0.3
    return False


def _tally(codes: np.ndarray, outcome: Outcome) -> tuple[np.ndarray, np.ndarray]:
    """How many labelled rows, and how many positives, each value has."""
    known = outcome.labelled & (codes >= 0)
    sizes = np.bincount(codes[known])
    return sizes[sizes > 0], np.bincount(codes[known], outcome.y_true[known])[sizes > 0]
