"""Whether the rows are one test set. A column may tell training from test rows, or run from run."""

import math
from collections.abc import Iterator

import numpy as np
import pandas as pd

from evalkit._support.text import listing
from evalkit.app.tables import cells, clusters, names
from evalkit.app.tables.column import Column, names_of
from evalkit.app.tables.question import Question
from evalkit.app.tables.roles import Roles
from evalkit.app.tables.table import Table
from evalkit.app.tables.truth import Truth, beyond_luck

SET_WORDS = names.TRAINING | names.TESTING | names.VALIDATION
MOST_SETS = 9
MOST_SETTINGS = 5  # Of a setting that is a fraction, such as a learning rate.
MOST_PARTS = 3  # Training, validation and test.
FEWEST_CASES = 10  # In a part of the rows, to say anything about it.
FEWEST_COUNTED = 20  # In a part, for equal counts of positives to be more than luck.
MOSTLY_REPEATED = 1.5  # Rows for each id.
CLEAR_GAP = 0.05  # Between two AUCs.


# A question, and the `where` that it offers.
Offer = tuple[Question, dict[str, str | list[str]]]


def mixed_sets(roles: Roles, truth: Truth, scores: list[Column]) -> Iterator[Offer]:
    """A question for each column that divides the rows so, with the surest first."""
    answered = roles.columns["ignore"] + roles.columns["where"]
    groups = [column for column in roles.columns["by"] if column not in answered]
    # A setting such as 0.1 passes for a probability, so what was taken unasked is looked at too.
    taken = [column for column in roles.columns["scores"] if column not in roles.named("scores")]
    free = [c for c in roles.free + taken if _has_few_values(c)]
    for column in filter(marks_sets, free + groups):
        yield _offer("training_rows", column, [held_out(column)])
    for case in roles.columns["cluster"]:
        for column in (c for c in free + groups if repeats_ids(c, case, truth)):
            yield _offer("stacked_rows", column, first_round(column, case))
    free = [c for c in free if len(c.classes[1]) > 1 and not clusters.holds_folds(c)]
    for column in (c for c in free if is_named_setting(c) or repeats_labels(c, truth)):
        yield _offer("stacked_rows", column, column.classes[1][:1])
    if scores and not roles.table.where:  # Whoever picks rows has thought about the test set.
        yield from uneven_parts(free, truth, truth.as_score(scores[0]))


def uneven_parts(free: list[Column], truth: Truth, score: Column) -> Iterator[Offer]:
    """One question about all the columns whose parts have clearly different AUCs."""
    parted = [column for column in free if len(column.classes[1]) <= MOST_PARTS]
    values = truth.sample(score)
    values = values if truth.auc(values) >= 0.5 else -values
    found = {column: weak_part(column, truth, values, len(parted)) for column in parted}
    uneven = {column: weak for column, weak in found.items() if weak}
    if len(uneven) == 1:
        [(column, weak)] = uneven.items()
        yield _offer("uneven_parts", column, [weak])
    elif uneven:
        where = [{column.name: weak} for column, weak in uneven.items()]
        yield Question("uneven_groups", ignore=names_of(uneven), where=where), {}


def marks_sets(column: Column) -> bool:
    """Whether it marks training and test rows, by its values or as a flag like `is_train`."""
    if column.is_numeric or column.is_yes_no:
        return len(column.few_classes) == 2 and names.is_only(
            column.name, SET_WORDS, names.BESIDE_SET
        )
    values = column.few_classes if len(column.few_classes) <= MOST_SETS else []
    marked = [value for value in values if names.has(value, SET_WORDS)]
    is_plain = any(value.lower().startswith(("train", "test")) for value in marked)
    if len(values) == 1:  # Only the test rows may be marked.
        return is_plain and bool((column.classes[0] < 0).any())
    return is_plain or len(marked) > 1


def held_out(column: Column) -> str:
    """The value to offer for the rows that are new to the model. It never marks training rows."""
    values = column.classes[1]
    if column.is_yes_no:
        new = "0" if names.has(column.name, names.TRAINING) else "1"
        return values[cells.class_keys(values).index(new)]

    def newness(value: str) -> tuple[bool, bool, bool]:
        is_dev = "dev" in names.words(value)  # It is new only beside "train".
        return names.has(value, names.TESTING), not names.has(value, names.TRAINING), is_dev

    return max(values, key=newness)


def is_named_setting(column: Column) -> bool:
    return names.is_only(column.name, names.SETTING, frozenset(["name"]))


def repeats_ids(column: Column, case: Column, truth: Truth) -> bool:
    """Whether most ids come again with the same label, each time under another value."""
    codes, values = column.classes
    if names.has(column.name, names.TIME) or column.kind == "dates":
        return False
    times, positives = clusters.tally(case.ids, truth)
    if times.sum() < MOSTLY_REPEATED * len(times) or (positives % times).any():
        return False
    pairs = pd.Series(case.ids * len(codes) + codes)[case.ids >= 0]
    return pairs.is_unique and len(pairs) / len(values) >= min(FEWEST_CASES, len(times))


def first_round(column: Column, case: Column) -> list[str]:
    """The values that hold each case once: one setting, or the folds of one repeat."""
    kept, seen = [], set[int]()
    for value in column.classes[1]:
        if seen.isdisjoint(ids := case.ids[column.holds(value)]):
            kept.append(value)
            seen.update(ids)
    return kept


def repeats_labels(column: Column, truth: Truth) -> bool:
    """Whether each value has just as many rows and positives, as the same cases would."""
    codes, values = column.classes
    sizes, positives = clusters.tally(codes, truth)
    if len(sizes) < 2 or sizes[0] < FEWEST_CASES or np.ptp(sizes) or np.ptp(positives):
        return False
    if not 0 < positives[0] < sizes[0] or names.has(column.name, names.TIME):
        return False
    # Numbers may fall into equal halves by luck, so there the labels must come in the same order.
    orders = {truth.y_true[codes == code].tobytes() for code in range(len(values))}
    return len(orders) == 1 or (not column.is_numeric and sizes[0] >= FEWEST_COUNTED)


def weak_part(column: Column, truth: Truth, values: np.ndarray, tries: int) -> str | None:
    """The part with a clearly lower AUC, as test rows have beside training rows."""
    codes, words = column.classes[0][truth.rows], column.classes[1]
    parts = [np.where(codes == code, values, np.nan) for code in range(len(words))]
    aucs = [truth.auc(part) for part in parts]
    weak, strong = int(np.argmin(aucs)), int(np.argmax(aucs))
    gap = aucs[strong] - aucs[weak]
    # Within a band of scores or a predicted class, every AUC is below that of all the rows.
    if gap < CLEAR_GAP or aucs[strong] <= truth.auc(values):
        return None
    errors = [_standard_error(aucs[i], truth.y[~np.isnan(parts[i])]) for i in (weak, strong)]
    is_clear = gap > beyond_luck(tries) * math.hypot(*errors)
    is_reversed = aucs[weak] + beyond_luck(1) * errors[0] < 0.5  # As where `is_correct` is false.
    return words[weak] if is_clear and not is_reversed else None


def _standard_error(auc: float, y: np.ndarray) -> float:
    """That of an AUC, after Hanley and McNeil. It is infinite for a handful of cases."""
    positives, negatives = int(y.sum()), int((~y).sum())
    if min(positives, negatives) < FEWEST_CASES:
        return math.inf
    from_positives = (positives - 1) * (auc / (2 - auc) - auc**2)
    from_negatives = (negatives - 1) * (2 * auc**2 / (1 + auc) - auc**2)
    return math.sqrt((auc * (1 - auc) + from_positives + from_negatives) / (positives * negatives))


def seen_in_training(whole: Table, roles: Roles) -> tuple[Column, np.ndarray] | None:
    """An id, and the kept rows whose id is also in the training rows that `where` left out."""
    splits = [whole.columns[name] for name in roles.table.where if marks_sets(whole.columns[name])]
    if not splits:
        return None
    split, kept = splits[0], np.isin(splits[0].rows, roles.columns["where"][0].rows)
    others = {name: value for name, value in roles.table.where.items() if name != split.name}
    training = _training_rows(split) & ~kept & whole.matches(others)
    for column in roles.named("cluster") or roles.columns["cluster"] + roles.free:
        if column in roles.columns["cluster"] or _is_id_of_cases(column):
            ids = whole.columns[column.name].ids
            seen = np.isin(ids[kept], ids[training & (ids >= 0)])
            is_few = not clusters.are_many_and_small(ids)  # The same sites are no leak.
            if seen.any() and (names.has(column.name, names.PERSON) or not is_few):
                return column, seen
    return None


def _training_rows(split: Column) -> np.ndarray:
    values, new = split.classes[1], held_out(split)
    called = [value for value in values if names.has(value, names.TRAINING) and value != new]
    return np.any([*map(split.holds, called)], axis=0) if called else ~split.holds(new)


def _is_id_of_cases(column: Column) -> bool:
    """An `id` that counts the test rows from 1 has only started again."""
    is_id = names.means_id(column.name) and not column.has_fractions
    return is_id and (names.has(column.name, names.PERSON) or not column.counts_rows)


def _has_few_values(column: Column) -> bool:
    return bool(column.few_classes) or 1 < column.sampled_values <= MOST_SETTINGS


def _offer(code: str, column: Column, kept: list[str]) -> Offer:
    name, values = column.name, column.classes[1]
    answers = {"where": [{name: value} for value in values], "ignore": [name]}
    question = Question(code, column=name, values=listing(values), **answers)
    return question, {name: kept if kept[1:] else kept[0]}
