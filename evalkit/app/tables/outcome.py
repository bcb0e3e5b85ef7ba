"""The true outcome: its column, and its positive class."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from evalkit._support.findings import InputError
from evalkit.app.tables import cells, names
from evalkit.app.tables.column import Column
from evalkit.app.tables.question import Question, point

COMPARED_ROWS = 2000


@dataclass(frozen=True, eq=False)
class Outcome:
    """A column of labels, the keys that stand for its positive class, and the other classes."""

    column: Column
    positives: set[str]
    pos_label: str
    others: list[str]

    @cached_property
    def y_true(self) -> np.ndarray:
        return self.column.holds(self.positives)

    @cached_property
    def labelled(self) -> np.ndarray:
        return self.column.classes[0] >= 0

    @cached_property
    def rows(self) -> np.ndarray:
        """Some rows of each class, so that columns are quick to compare in a large table."""
        classes = map(np.flatnonzero, (self.y_true, ~self.y_true & self.labelled))
        return np.concatenate([rows[:: 1 + len(rows) // COMPARED_ROWS] for rows in classes])

    @property
    def y(self) -> np.ndarray:
        """Which of `rows` are positive."""
        return self.y_true[self.rows]

    def sample(self, column: Column) -> np.ndarray:
        """The column's numbers in `rows`, or nan, cut down so that sums cannot overflow."""
        return column.floats(column.values.iloc[self.rows].to_numpy()).clip(-1e100, 1e100)

    def flags(self, column: Column) -> np.ndarray | None:
        """Where another column says "positive", if it holds the label's classes."""
        keys, own = ({*c.classes[1]} if c.class_count else set() for c in (column, self.column))
        shared = cells.is_yes_no(keys | own) or keys <= own | self.positives
        return column.holds(self.positives) if keys and shared else None


def find_label(free: list[Column], allow_one_class: bool) -> Column:
    """The one column that is called the truth, or else the only one that could be."""
    few = [column for column in free if column.class_count and not divides_into_sets(column)]
    sure = [c for c in few if names.says(c.name, names.TRUTH) and not counts_rows(c)]
    other_jobs = names.PREDICTION, names.FACT, names.CASE, names.SURE_SCORE, names.ERROR
    possible = [column for column in few if not names.says(column.name, *other_jobs)]
    likely = [column for column in possible if _has_two_classes(column)]
    rivals = [column for column in possible if names.says(column.name, names.MAYBE_TRUTH)]
    constant = [column for column in possible if allow_one_class and column.class_count == 1]
    found = sure or list(dict.fromkeys(likely + rivals)) or constant
    if len(found) == 1:
        return found[0]
    if candidates := [
        c.name for c in dict.fromkeys(found + few) if c in found or c.class_count == 2
    ]:
        raise Question(point("unclear_label", {"label": candidates}))
    raise Question(point("no_label_column", {"label": [column.name for column in free]}))


def read_outcome(truth: Column, pos_label: object, allow_one_class: bool) -> Outcome:
    """The outcome in this column, if it is clear which class is positive."""
    codes, spelling = truth.classes
    yes_no, labels = cells.is_yes_no(spelling), list(spelling.values())
    wanted = "1" if pos_label is None else pos_label
    positives = cells.synonyms(wanted, spelling)
    found = [word for key, word in spelling.items() if key in positives]
    if len(labels) < (1 if allow_one_class else 2):
        raise InputError("fewer_than_two_classes", column=truth.name, labels=labels)
    if (yes_no and pos_label is None) or (pos_label is not None and (found or len(labels) == 1)):
        others = [word for key, word in spelling.items() if key not in positives]
        positive = found[0] if found else str(wanted)
        return Outcome(truth, positives, positive, others[:1] if yes_no else others)
    rarest = int(np.bincount(codes[codes >= 0]).argmin())
    code = "unclear_positive" if len(labels) <= 2 else "many_classes"
    code = code if pos_label is None else "unknown_class"
    rare = {"rare": labels[rarest], "row": truth.first_row(codes == rarest)}
    raise Question(point(code, {"pos_label": labels}, column=truth.name, given=pos_label, **rare))


def divides_into_sets(column: Column) -> bool:
    """Whether it marks training and test rows, by its values or as a flag like `is_train`."""
    keys = [*column.classes[1]] if 1 < column.class_count < 10 else []
    marked = [key for key in keys if names.says(key, names.SPLIT)]
    is_flag = len(keys) == 2 and names.says(column.name, names.SPLIT_FLAG)
    return is_flag or len(marked) > 1 or any(key.startswith(("train", "test")) for key in marked)


def counts_rows(column: Column) -> bool:
    """Whether it runs 0, 1, 2 or 1, 2, 3 down the rows."""
    first = column.floats(column.values.iloc[:1000].to_numpy())
    return len(first) > 2 and first[0] in (0, 1) and bool((np.diff(first) == 1).all())


def is_cut(group: np.ndarray, values: np.ndarray) -> bool:
    """Whether the group is what a threshold on these values flags. Rounding may leave ties."""
    above, below = (values[side & ~np.isnan(values)] for side in (group, ~group))
    return bool(len(above) and len(below) and above.min() >= below.max())


def auc(y: np.ndarray, values: np.ndarray) -> float:
    """The AUC by ranks, over the rows that have a value."""
    ranks = pd.Series(values).rank().dropna()
    positive = y[ranks.index]
    m, n = positive.sum(), (~positive).sum()
    return float((ranks[positive].mean() - (m + 1) / 2) / n) if m and n else 0.5


def _has_two_classes(column: Column) -> bool:
    """Whether two classes fill it, bar a few rows that may be slips of typing."""
    sizes = np.sort(np.bincount(column.classes[0] + 1)[1:])
    return column.class_count == 2 or (len(sizes) > 2 and sizes[:-2].sum() <= sizes.sum() / 20)
