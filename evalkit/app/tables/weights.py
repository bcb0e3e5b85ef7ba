"""Whether a row stands for more than one case. That is always asked, and never assumed."""

from collections import Counter

import numpy as np

from evalkit.app.tables import names
from evalkit.app.tables.column import Column
from evalkit.app.tables.question import Question
from evalkit.app.tables.roles import Roles
from evalkit.app.tables.truth import Truth

FEWEST_ROWS = 10  # Fewer rows may share a value by luck.
SCARCE = 0.3
LABELS_PER_SCORE = 1.3  # In a table of counts, many a score is listed with both labels.


def ask_about_weights(roles: Roles, truth: Truth, scores: list[Column]) -> None:
    if roles.columns["weight"] or roles.columns["count"]:
        return
    beside = roles.free
    free = [c for c in beside if c not in scores or names.means_weight(c.name)]
    free = [column for column in free if column not in roles.low and could_be_sizes(column)]
    in_grid = bool(scores) and is_grid(truth, scores[0])
    for column in free:
        answers = {argument: [column.name] for argument in ("weight", "count", "ignore")}
        is_named_count = names.is_only(column.name, names.COUNT)
        if is_named_count or (in_grid and not column.has_fractions):
            role, point = "count", Question("maybe_counts", column=column.name, **answers)
        elif is_named_weight(column, beside) or follows_class(column, truth):
            role, point = "weight", Question("maybe_weights", column=column.name, **answers)
        else:
            continue
        roles.ask(point)
        if column.kind == "probabilities":  # It may be a model, such as `with_class_weights`.
            continue
        if not roles.to_paste.keys() & {"weight", "count"}:
            roles.to_paste[role] = column.name
        roles.give(role, [column], is_sure=False)


def could_be_sizes(column: Column) -> bool:
    values = column.some_numbers
    if not column.is_numeric or not 0 <= values.min() < values.max():
        return False
    return not (column.counts_rows or column.kind == "dates" or names.means_id(column.name))


def is_named_weight(column: Column, beside: list[Column]) -> bool:
    """`birth_weight` is a body's, and so is `weight` beside `height`."""
    if not names.means_weight(column.name):
        return False
    telling = beside if column.name.lower() == "weight" else [column]
    return not any(names.has(other.name, names.BODY) for other in telling)


def is_grid(truth: Truth, score: Column) -> bool:
    """Whether each pair of label and score comes equally often, and scores go with both labels."""
    values = truth.sample(truth.as_score(score)).tolist()
    pairs = Counter(zip(truth.y.tolist(), values, strict=True))
    return len(set(pairs.values())) == 1 and len(pairs) >= LABELS_PER_SCORE * len(set(values))


def follows_class(column: Column, truth: Truth) -> bool:
    """Whether one value fills a class and is scarce in the other, as after sampling by class."""
    is_code = sorted(column.few_classes) == ["1", "2"]
    if is_code or column.some_numbers.min() == 0:
        return False
    values, y = truth.sample(column), truth.y
    for own, other in (values[y], values[~y]), (values[~y], values[y]):
        if len(own) >= FEWEST_ROWS and len(other) and (own == own[0]).all():
            return bool(np.mean(other == own[0]) < SCARCE)
    return False
