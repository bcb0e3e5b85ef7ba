"""The true outcome of each row, and how well another column tells its classes apart."""

import math
from statistics import NormalDist

import numpy as np

from evalkit._support.checks import Cases
from evalkit.app.tables import cells, names
from evalkit.app.tables.column import Column
from evalkit.roc import share_of_pairs_won

COMPARED_ROWS = 2000  # Columns are compared on about this many rows of each class, which is quick.
FALSE_ALARMS = 0.01  # How often luck alone may pass for a pattern.
STRONG_LIFT = 0.3  # An AUC this far from 0.5 counts even in a small table.
HUGE = 1e100  # Numbers are cut down to this, so that their sums cannot overflow.


def beyond_luck(tries: int) -> float:
    """How many standard errors luck seldom reaches, in any of this many tries."""
    return NormalDist().inv_cdf(1 - FALSE_ALARMS / (2 * tries))


class Truth:
    """A column of labels, with one of its classes as the positive one."""

    def __init__(self, column: Column, pos_label: object, is_sure: bool = True) -> None:
        codes, labels = column.classes
        self.column, self.is_sure = column, is_sure
        self.y_true, self.labelled = column.holds(pos_label), codes >= 0
        has_positives = self.y_true.any()
        self.pos_label = labels[codes[self.y_true.argmax()]] if has_positives else str(pos_label)
        self.others = [label for label in labels if label != self.pos_label]
        self.class_count = max(2, len(labels))
        classes = map(np.flatnonzero, (self.y_true, ~self.y_true & self.labelled))
        self.rows = np.concatenate([rows[:: 1 + len(rows) // COMPARED_ROWS] for rows in classes])
        self.y = self.y_true[self.rows]

    def sample(self, column: Column) -> np.ndarray:
        """The column's numbers in the compared `rows`, or nan."""
        return column.floats(column.values[self.rows]).clip(-HUGE, HUGE)

    def auc(self, values: np.ndarray) -> float:
        """The AUC of a `sample`."""
        known = ~np.isnan(values)
        cases = Cases(self.y[known], values[known])
        return share_of_pairs_won(cases) if all(cases.class_sizes) else 0.5

    def lift(self, values: np.ndarray) -> float:
        """How far the AUC is from guessing, in either direction."""
        return abs(self.auc(values) - 0.5)

    def luck(self, tries: int = 1) -> float:
        """The lift that luck seldom gives to any of this many columns."""
        pairs = max(1, int(self.y.sum()) * int((~self.y).sum()))
        noise = math.sqrt((len(self.y) + 1) / (12 * pairs))  # Mann and Whitney's, for the AUC.
        return min(STRONG_LIFT, noise * beyond_luck(tries))

    def is_ranked_by(self, values: np.ndarray) -> bool:
        """Whether positives clearly have the higher values."""
        return self.auc(values) > 0.5 + self.luck()

    def is_echoed_by(self, column: Column) -> bool:
        """Whether another column holds the label's classes, as a model's verdicts do."""
        keys = cells.class_keys([self.pos_label, *self.others, *column.few_classes])
        return bool(column.few_classes) and len(set(keys)) <= self.class_count

    def as_score(self, column: Column) -> Column:
        """A verdict in the label's own words, such as "fail", counts as 1 or 0."""
        is_class_number = self.class_count > 2 and names.has(column.name, names.PREDICTED)
        if (column.is_numeric and not is_class_number) or not self.is_echoed_by(column):
            return column
        flags = column.holds(self.pos_label).astype(int).astype(object)
        return Column(column.name, np.where(column.classes[0] >= 0, flags, np.nan), column.rows)
