"""Whether each row is one separate case. Other columns may show sets, repeats or weights."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
import pandas as pd

from evalkit._support.findings import Finding
from evalkit.app.tables import names
from evalkit.app.tables.column import Column
from evalkit.app.tables.outcome import Outcome, counts_rows, divides_into_sets
from evalkit.app.tables.question import point

FEWEST_CLUSTERS = 5
LUCK = 1e-4  # a pattern that luck gives more often than this shows nothing


def find_cluster(free: list[Column], outcome: Outcome) -> Column | None:
    """An id that repeats: it is named like one, or each of its values keeps one label."""
    found = []
    for column in free:
        values = column.values
        if column.has_fractions or names.says(column.name, names.FACT, names.WEIGHT, names.COUNT):
            continue
        if values.dtype.kind == "i" and (values.to_numpy()[1:] > values.to_numpy()[:-1]).all():
            continue
        sizes, positives = _tally(pd.factorize(values)[0], outcome)
        if len(sizes) < FEWEST_CLUSTERS or sizes.max() == 1:
            continue
        is_id, share = names.says(column.name, names.CASE), positives.sum() / sizes.sum()
        by_luck = np.prod(share**sizes + (1 - share) ** sizes)
        keeps_label = not (positives % sizes).any() and by_luck < LUCK
        if is_id or (keeps_label and sizes.max() <= sizes.sum() / 3):
            found.append((not is_id, len(sizes), column))
    # Of a patient's id and a visit's, the patient's holds all rows that belong together.
    return min(found, key=lambda entry: entry[:2])[2] if found else None


def mixed_sets(
    free: list[Column], outcome: Outcome | None, case: Column | None
) -> Iterator[Finding]:
    """A question for each column that tells training from test rows, or one model from another."""
    for column in free:
        if column.class_count < 2:
            continue
        values = [*column.classes[1].values()]
        test = next((value for value in values if "test" in value.lower()), values[0])
        answers: dict[str, list] = {
            "where": [{column.name: value} for value in values],
            "ignore": [column.name],
        }
        facts = {"column": column.name, "values": values, "example": {column.name: test}}
        if divides_into_sets(column):
            yield point("training_rows", answers, **facts)
        elif names.says(column.name, names.SETTING) or (
            outcome and _repeats_cases(column, outcome, case)
        ):
            yield point("stacked_rows", answers, **facts)


def _repeats_cases(column: Column, outcome: Outcome, case: Column | None) -> bool:
    """Whether the same cases come again under each of this column's values."""
    codes = column.classes[0]
    if names.says(column.name, names.FACT):
        return False
    sizes, positives = _tally(codes, outcome)
    if case is not None:
        ids = pd.factorize(case.values)[0]
        rows, ill = _tally(ids, outcome)
        if sizes.sum() >= 0.8 * len(rows) * len(sizes) > len(rows) and not (ill % rows).any():
            return not pd.Series(ids * len(codes) + codes)[ids >= 0].duplicated().any()
    if (
        len(sizes) < 2
        or sizes[0] < 10
        or np.ptp(sizes)
        or np.ptp(positives)
        or not positives[0] % sizes[0]
    ):
        return False
    # Numbers may fall into equal halves by luck, so there the labels must come in the same order.
    in_turn = outcome.y_true[np.argsort(codes, kind="stable")][-sizes.sum() :].reshape(
        len(sizes), -1
    )
    return bool((in_turn == in_turn[0]).all()) or (not column.is_numeric and sizes[0] >= 20)


def weights_or_counts(
    free: list[Column], outcome: Outcome | None, scores: list[Column]
) -> Iterator[Finding]:
    """A question for each column that may say how many cases a row stands for."""
    has_bodies = any(names.says(column.name, names.BODY) for column in free)
    is_grid = outcome is not None and bool(scores) and _is_grid(outcome, scores[0])
    for column in free:
        name, values = column.name, column.some_numbers
        if not len(values) or values.min() < 0 or values.min() == values.max():
            continue
        is_body = names.says(name, names.BODY) or (has_bodies and name.lower() == "weight")
        is_plain = not names.says(name, names.CASE, names.NUMBERING, names.FACT)
        could_count = is_grid and is_plain and not column.has_fractions
        answers = {argument: [name] for argument in ("weight", "count", "ignore")}
        if (could_count or names.says(name, names.COUNT)) and not counts_rows(column):
            yield point("maybe_counts", answers, column=name)
        elif (names.says(name, names.WEIGHT) and not is_body) or (
            outcome and is_plain and values.min() > 0 and _follows_class(column, outcome)
        ):
            yield point("maybe_weights", answers, column=name)


def _is_grid(outcome: Outcome, score: Column) -> bool:
    """Whether each pair of label and score comes equally often, and scores go with both labels."""
    values = outcome.sample(score)
    pairs = Counter(zip(outcome.y, values, strict=True))
    return len({*pairs.values()}) == 1 and len(pairs) >= 1.3 * len({*values})


def _follows_class(column: Column, outcome: Outcome) -> bool:
    """Whether one value fills a class and is scarce in the other, as after sampling by class."""
    if len(set(column.some_numbers)) > len(column.some_numbers) / 2 > 0 and not column.class_count:
        return False
    values, y = outcome.sample(column), outcome.y
    sides = (values[y], values[~y]), (values[~y], values[y])
    return any(
        len(a) >= 10 and len(b) and not np.ptp(a) and (b == a[0]).mean() < 0.3 for a, b in sides
    )


def _tally(codes: np.ndarray, outcome: Outcome) -> tuple[np.ndarray, np.ndarray]:
    """How many labelled rows, and how many positives, each value has."""
    known = outcome.labelled & (codes >= 0)
    sizes = np.bincount(codes[known])
    return sizes[sizes > 0], np.bincount(codes[known], outcome.y_true[known])[sizes > 0]
