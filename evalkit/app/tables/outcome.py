"""The true outcome: its column, and its positive class."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from evalkit._support.checks import Cases, looks_reversed
from evalkit._support.findings import InputError
from evalkit.app.tables import cells, names
from evalkit.app.tables.column import Column, names_of
from evalkit.app.tables.question import ask
from evalkit.roc import share_of_pairs_won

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
        return self.column.classes.codes >= 0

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
        return column.floats(np.asarray(column.values.array[self.rows])).clip(-1e100, 1e100)

    def lift(self, column: Column) -> float:
        """How far the column's AUC is above one half, in `rows`."""
        values = self.sample(column)
        y, values = self.y[~np.isnan(values)], values[~np.isnan(values)]
        return round(share_of_pairs_won(Cases(y, values)) - 0.5, 9) if 0 < y.sum() < len(y) else 0

    def is_beyond_luck(self, lift: float) -> bool:
        """Whether guessing would seldom give this much lift."""
        return lift > 0 and looks_reversed(0.5 - lift, self.y.sum(), (~self.y).sum())

    def is_echoed_by(self, column: Column) -> bool:
        """Whether another column holds the label's classes, as a model's verdicts do."""
        if not column.class_count:
            return False
        keys, own = set(column.classes.words), set(self.column.classes.words)
        return cells.is_yes_no(keys | own) or keys <= own | self.positives


def find_label(free: list[Column], allow_one_class: bool) -> Column:
    """The one column that is called the truth, or else the only one that could be."""
    few = [c for c in free if c.class_count and not divides_into_sets(c)]
    other_jobs = names.PREDICTION, names.FACT, names.CASE, names.SURE_SCORE, names.ERROR
    possible = [c for c in few if not c.is_called(*other_jobs)]
    sure = [c for c in few if c.is_called(names.TRUTH) and not counts_rows(c)]
    likely = [c for c in possible if _has_two_classes(c) or c.is_called(names.MAYBE_TRUTH)]
    constant = [c for c in possible if allow_one_class and c.class_count == 1]
    found = sure or likely or constant
    if len(found) == 1:
        return found[0]
    if candidates := names_of(found + [c for c in few if c.class_count == 2]):
        raise ask("unclear_label", {"label": candidates})
    raise ask("no_label_column", {"label": names_of(free)})


def read_outcome(truth: Column, pos_label: object, allow_one_class: bool) -> Outcome:
    """The outcome in this column, if it is clear which class is positive."""
    codes, words = truth.classes
    yes_no, labels = cells.is_yes_no(words), list(words.values())
    if len(labels) < (1 if allow_one_class else 2):
        raise InputError("fewer_than_two_classes", column=truth.name, labels=labels)
    answers = {"pos_label": labels}
    if pos_label is None and not yes_no:
        rarest = int(np.bincount(codes[codes >= 0]).argmin())
        row = truth.first_row(codes == rarest)
        code = "many_classes" if len(labels) > 2 else "unclear_positive"
        raise ask(code, answers, column=truth.name, rare=labels[rarest], row=row)
    wanted = "1" if pos_label is None else pos_label
    positives = cells.synonyms(wanted, words)
    found = [word for key, word in words.items() if key in positives]
    others = [word for key, word in words.items() if key not in positives]
    if pos_label is not None and not found and len(labels) > 1:
        raise ask("unknown_class", answers, column=truth.name, given=pos_label)
    positive = found[0] if found else str(wanted)
    return Outcome(truth, positives, positive, others[:1] if yes_no else others)


def divides_into_sets(column: Column) -> bool:
    """Whether it marks training and test rows, by its values or as a flag like `is_train`."""
    keys = list(column.classes.words) if 1 < column.class_count < 10 else []
    marked = [key for key in keys if names.says(key, names.SPLIT)]
    is_flag = len(keys) == 2 and column.is_called(names.SPLIT_FLAG)
    return is_flag or len(marked) > 1 or any(key.startswith(("train", "test")) for key in marked)


def counts_rows(column: Column) -> bool:
    """Whether it runs 0, 1, 2 or 1, 2, 3 down the rows."""
    first = column.floats(column.values.iloc[:1000].to_numpy())
    return len(first) > 2 and first[0] in (0, 1) and bool((np.diff(first) == 1).all())


def _has_two_classes(column: Column) -> bool:
    """Whether two classes fill it, bar a few rows that may be slips of typing."""
    sizes = np.sort(np.bincount(column.classes.codes + 1)[1:])
    return column.class_count == 2 or (len(sizes) > 2 and sizes[:-2].sum() <= sizes.sum() / 20)
