"""Whether each row is one separate case. Other columns may show sets, repeats or weights."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
import pandas as pd

from evalkit._support.checks import Cases
from evalkit._support.text import listing
from evalkit.app.tables import cells, names
from evalkit.app.tables.column import Column
from evalkit.app.tables.outcome import Outcome, counts_rows, divides_into_sets
from evalkit.app.tables.question import Question
from evalkit.stats.uncertainty import logit_interval

FEW = 5  # Fewer ids or repeats than this show nothing.


def find_cluster(free: list[Column], outcome: Outcome) -> Column | None:
    """An id that repeats: it is named so, or its repeats keep their label or stand together."""
    found = {}
    for column in free:
        has_job = column.is_called(names.FACT, names.WEIGHT, names.COUNT) or _holds_folds(column)
        if column.has_fractions or has_job:
            continue
        if column.values.dtype.kind == "i" and (np.diff(column.values) > 0).all():
            continue  # The quick way to see that a row counter never repeats.
        ids = pd.factorize(column.values)[0]
        sizes, positives = _tally(ids, outcome)
        if len(sizes) < FEW or sizes.max() == 1:
            continue
        repeats = min((sizes - 1)[positives > 0].sum(), (sizes - 1)[positives == 0].sum())
        keeps_label = not (positives % sizes).any() and sizes.max() <= sizes.sum() / 3
        heads_runs = not column.is_numeric and 2 * FEW < len(sizes) < len(ids) / 2 and _in_runs(ids)
        if column.is_called(names.CASE) or (keeps_label and repeats >= FEW) or heads_runs:
            found[column] = not column.is_called(names.CASE), len(sizes)
    # Of a patient's id and a visit's, the patient's has fewer values, and holds all that belongs.
    return min(found, key=lambda column: found[column], default=None)


def mixed_sets(
    free: list[Column], outcome: Outcome | None, case: Column | None, scores: list[Column]
) -> Iterator[Question]:
    """A question for each column that tells training from test rows, or one run from another."""
    for column in free:
        # A setting may be a fraction, such as a learning rate.
        is_few = column.few_classes or len(set(column.sample.tolist())) <= FEW
        values = column.classes[1] if is_few else []
        marks_test = [*map(str.lower, values)] == ["test"] and (column.classes[0] < 0).any()
        if len(values) < 2 and not marks_test:
            continue
        name, code, kept = column.name, "stacked_rows", values[:1]
        if marks_test or divides_into_sets(column):
            code, kept = "training_rows", [_held_out(column)]
        elif column.is_called(names.FACT, names.SCORE):
            continue
        elif outcome and case and _repeats_ids(column, outcome, case):
            kept = _first_round(column, case)
        elif _holds_folds(column):
            continue
        elif outcome and _repeats_labels(column, outcome):
            pass
        elif outcome and scores and (weak := _weak_block(column, outcome, scores[0])):
            code, kept = "uneven_blocks", weak
        elif not column.is_called(names.SETTING):
            continue
        example = {name: kept if kept[1:] else kept[0]}
        facts = {"column": name, "values": listing(values), "example": example}
        yield Question(code, where=[{name: value} for value in values], ignore=[name], **facts)


def _holds_folds(column: Column) -> bool:
    """The folds of one cross-validation are no clusters and no rivals, under any name."""
    return any(names.says(cells.text(cell), names.FOLD) for cell in column.sample[:1])


def _held_out(column: Column) -> str:
    """The value to offer for the rows that are new to the model. It never marks training rows."""
    values = column.classes[1]
    if set(keys := cells.class_keys(values)) == {"0", "1"}:
        return values[keys.index("0" if column.is_called(names.TRAINING) else "1")]
    new = [value for value in values if not names.says(value, names.TRAINING)]
    tests = [value for value in new if "test" in value.lower() or "测试" in value]
    return (tests or new or [value for value in values if "dev" in value.lower()] or values)[0]


def _repeats_ids(column: Column, outcome: Outcome, case: Column) -> bool:
    """Whether most ids come again with the same label, each time under another value."""
    codes, ids = column.classes[0], pd.factorize(case.values)[0]
    times, positives = _tally(ids, outcome)
    if times.sum() < 1.5 * len(times) or (positives % times).any():
        return False
    pairs = pd.Series(ids * len(codes) + codes)[ids >= 0]
    return pairs.is_unique and len(pairs) / (codes.max() + 1) >= min(2 * FEW, len(times))


def _first_round(column: Column, case: Column) -> list[str]:
    """The values that hold each case once: one setting, or the folds of one repeat."""
    kept, seen = [], set[object]()
    for value in column.classes[1]:
        if seen.isdisjoint(ids := case.values[column.holds(value)]):
            kept.append(value)
            seen.update(ids)
    return kept


def _repeats_labels(column: Column, outcome: Outcome) -> bool:
    """Whether each value has just as many rows and positives, as the same cases would."""
    codes, values = column.classes
    sizes, positives = _tally(codes, outcome)
    if len(sizes) < 2 or sizes.min() < 2 * FEW or np.ptp(sizes) or np.ptp(positives):
        return False
    # Numbers may fall into equal halves by luck, so there the labels must come in the same order.
    orders = {outcome.y_true[codes == code].tobytes() for code in range(len(values))}
    in_words = not column.is_numeric and sizes[0] >= 4 * FEW
    return 0 < positives[0] < sizes[0] and (len(orders) == 1 or in_words)


def _weak_block(column: Column, outcome: Outcome, score: Column) -> list[str]:
    """Of two or three blocks of rows, the one with a clearly lower AUC, as test rows may have."""
    codes, values = column.classes
    if len(values) > 3 or not _in_runs(codes):
        return []
    cases = Cases(outcome.y, outcome.sample(score))
    known = ~np.isnan(cases.scores)
    blocks = [cases.take(known & (codes[outcome.rows] == code)) for code in range(len(values))]
    if min(min(block.class_sizes) for block in blocks) < 2 * FEW:
        return []
    aucs = [logit_interval(block, 0.95) for block in blocks]
    weak, strong = min(aucs, key=lambda auc: auc.estimate), max(aucs, key=lambda auc: auc.estimate)
    is_clear = weak.high < strong.low and weak.estimate < strong.estimate - 0.05
    return [values[aucs.index(weak)]] if is_clear else []


def _in_runs(codes: np.ndarray) -> bool:
    """Whether the rows of each value stand together. Values are numbered as they first come."""
    return bool((np.diff(codes[codes >= 0]) >= 0).all())


def weights_or_counts(
    free: list[Column], outcome: Outcome | None, scores: list[Column]
) -> Iterator[Question]:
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
            yield Question("maybe_counts", column=name, **answers)
        elif may_weigh or (column.is_called(names.WEIGHT) and not is_body):
            yield Question("maybe_weights", column=name, **answers)


def _is_grid(outcome: Outcome, score: Column) -> bool:
    """Whether each pair of label and score comes equally often, and scores go with both labels."""
    values = outcome.sample(score).tolist()
    pairs = Counter(zip(outcome.y.tolist(), values, strict=True))
    return len(set(pairs.values())) == 1 and len(pairs) >= 1.3 * len(set(values))


def _follows_class(column: Column, outcome: Outcome) -> bool:
    """Whether one value fills a class and is scarce in the other, as after sampling by class."""
    values, y = outcome.sample(column), outcome.y
    for own, other in (values[y], values[~y]), (values[~y], values[y]):
        if len(own) >= 2 * FEW and len(other) and (own == own[0]).all():
            return (other == own[0]).mean() < 0.3
    return False


def _tally(codes: np.ndarray, outcome: Outcome) -> tuple[np.ndarray, np.ndarray]:
    """How many labelled rows, and how many positives, each value has."""
    known = outcome.labelled & (codes >= 0)
    sizes = np.bincount(codes[known])
    return sizes[sizes > 0], np.bincount(codes[known], outcome.y_true[known])[sizes > 0]
