"""The true outcome: its column, and its positive class."""

import numpy as np

from evalkit._support.checks import Cases
from evalkit.app.tables import cells, names
from evalkit.app.tables.column import Column, names_of
from evalkit.app.tables.question import Question
from evalkit.roc import share_of_pairs_won

COMPARED_ROWS = 2000


class Outcome:
    """A column of labels, if it is clear which class is positive."""

    def __init__(self, column: Column, pos_label: object, allow_one_class: bool) -> None:
        codes, labels = column.classes
        if len(labels) < (1 if allow_one_class else 2):
            raise Question("fewer_than_two_classes", column=column.name, labels=labels)
        if pos_label is None and not set(cells.class_keys(labels)) <= {"0", "1"}:
            rarest = np.bincount(codes[codes >= 0]).argmin()
            code = "many_classes" if len(labels) > 2 else "unclear_positive"
            raise Question(code, pos_label=labels, **column.about(codes == rarest))
        wanted = "1" if pos_label is None else pos_label
        self.column, self.y_true, self.labelled = column, column.holds(wanted), codes >= 0
        if not self.y_true.any() and len(labels) > 1:
            raise Question("unknown_class", pos_label=labels, column=column.name, given=wanted)
        self.pos_label = labels[codes[self.y_true.argmax()]] if self.y_true.any() else str(wanted)
        self.others = [label for label in labels if label != self.pos_label]
        # Columns are compared on some rows of each class, which is quick in a large table.
        classes = map(np.flatnonzero, (self.y_true, ~self.y_true & self.labelled))
        self.rows = np.concatenate([rows[:: 1 + len(rows) // COMPARED_ROWS] for rows in classes])
        self.y = self.y_true[self.rows]

    def sample(self, column: Column) -> np.ndarray:
        """The column's numbers in `rows`, or nan, cut down so that sums cannot overflow."""
        return column.floats(column.values[self.rows]).clip(-1e100, 1e100)

    def auc(self, values: np.ndarray) -> float:
        """The AUC of a `sample`."""
        cases = Cases(self.y, values).take(~np.isnan(values))
        return round(share_of_pairs_won(cases), 9) if all(cases.class_sizes) else 0.5

    def is_echoed_by(self, column: Column) -> bool:
        """Whether another column holds the label's classes, as a model's verdicts do."""
        keys = cells.class_keys([self.pos_label, *self.others, *column.few_classes])
        return bool(column.few_classes) and len(set(keys)) <= max(2, len(self.others) + 1)

    def as_score(self, column: Column) -> Column:
        """A verdict in the label's own words, such as "fail", counts as 1 or 0."""
        if column.is_numeric or not self.is_echoed_by(column):
            return column
        flags = column.holds(self.pos_label).astype(int).astype(object)
        return Column(column.name, np.where(column.classes[0] >= 0, flags, np.nan), column.rows)


def find_label(free: list[Column], allow_one_class: bool) -> Column:
    """The one column that is called the truth, or else the only one that could be."""
    few = [c for c in free if c.few_classes and not divides_into_sets(c)]
    other_jobs = names.PREDICTION, names.FACT, names.CASE, names.SURE_SCORE, names.ERROR
    possible = [c for c in few if not c.is_called(*other_jobs)]
    sure = [c for c in few if c.is_called(names.TRUTH) and not counts_rows(c)]
    constant = [c for c in possible if allow_one_class and len(c.few_classes) == 1]
    found = sure or [c for c in possible if _may_be_label(c)] or constant
    if len(found) == 1:
        return found[0]
    if candidates := names_of(found + [c for c in few if len(c.few_classes) == 2]):
        raise Question("unclear_label", label=candidates)
    raise Question("no_label_column", label=names_of(free))


def divides_into_sets(column: Column) -> bool:
    """Whether it marks training and test rows, by its values or as a flag like `is_train`."""
    words = column.few_classes if 1 < len(column.few_classes) < 10 else []
    marked = [word.lower() for word in words if names.says(word, names.SPLIT)]
    is_flag = len(words) == 2 and column.is_called(names.SPLIT_FLAG)
    return is_flag or len(marked) > 1 or any(word.startswith(("train", "test")) for word in marked)


def counts_rows(column: Column) -> bool:
    """Whether it runs 0, 1, 2 or 1, 2, 3 down the rows."""
    first = column.floats(column.values[:1000])
    return len(first) > 2 and any(
        (first == np.arange(len(first)) + start).all() for start in (0, 1)
    )


def _may_be_label(column: Column) -> bool:
    """Whether it is called like one, or two classes fill it, bar a few slips of typing."""
    sizes = np.sort(np.bincount(column.classes[0] + 1)[1:])
    has_two = len(sizes) > 1 and sizes[:-2].sum() <= sizes.sum() / 20
    return has_two or column.is_called(names.MAYBE_TRUTH)
