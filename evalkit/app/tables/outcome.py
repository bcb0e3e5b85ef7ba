"""The true outcome: its positive class, and how other columns relate to it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from evalkit._support.findings import InputError
from evalkit.app.tables.column import NO, YES, Column, class_key, is_yes_no

SCREEN_ROWS = 2000
CLEAR = 2.5  # standard errors; luck goes this far about once in a hundred times


@dataclass(frozen=True, eq=False)
class Outcome:
    """A column of labels, and the keys that stand for its positive class."""

    column: Column
    positives: set[str]
    pos_label: str

    @cached_property
    def others(self) -> list[str]:
        """The classes that are not positive, as the file spells them."""
        spelling = self.column.classes[1]
        rest = [word for key, word in spelling.items() if key not in self.positives]
        return rest[:1] if is_yes_no(set(spelling)) else rest

    @property
    def class_count(self) -> int:
        return max(2, len(self.others) + 1)

    @cached_property
    def y_true(self) -> np.ndarray:
        return self.column.holds(self.positives)

    @cached_property
    def rows(self) -> np.ndarray:
        """Some rows of each class, so that a large table is as quick to judge as a small one."""
        classes = map(np.flatnonzero, (self.y_true, ~self.y_true & self.column.labelled))
        return np.concatenate([rows[:: 1 + len(rows) // SCREEN_ROWS] for rows in classes])

    @property
    def y(self) -> np.ndarray:
        """Which of `rows` are positive."""
        return self.y_true[self.rows]

    def sample(self, *columns: Column) -> np.ndarray:
        """Each column's numbers in `rows`, with NaN where there is none."""
        return np.array([column.floats_at(self.rows) for column in columns])


def read_outcome(truth: Column, pos_label: object, allow_one_class: bool) -> Outcome:
    """The outcome in this column, if it is clear which class is positive."""
    codes, spelling = truth.classes
    yes_no = is_yes_no(set(spelling))
    wanted = "1" if pos_label is None else class_key(pos_label)
    positives = next((words for words in (YES, NO) if yes_no and wanted in words), {wanted})
    found = [word for key, word in spelling.items() if key in positives]
    facts = {"column": truth.name, "labels": list(spelling.values()), "positive": pos_label}
    if len(spelling) < (1 if allow_one_class else 2):
        raise InputError("fewer_than_two_classes", **facts)
    if pos_label is not None and not found and len(spelling) > 1:
        raise InputError("unknown_class", **facts)
    if yes_no or pos_label is not None:
        return Outcome(truth, positives, found[0] if found else str(pos_label or wanted))
    if len(spelling) <= 2:
        raise InputError("unclear_positive", **facts)
    rarest = int(np.bincount(codes[codes >= 0]).argmin())
    row = truth.values.index[codes == rarest][0]
    raise InputError("many_classes", rare=[*spelling.values()][rarest], row=row, **facts)


def lead(group: np.ndarray, values: np.ndarray) -> float:
    """By how many standard errors the group's values rank above the rest (Mann-Whitney)."""
    ranks = pd.Series(values).rank().dropna()
    inside = group[ranks.index]
    if ranks.nunique() < 2 or inside.all() or not inside.any():
        return 0
    return float(np.corrcoef(ranks, inside)[0, 1] * np.sqrt(len(ranks) - 1))


def is_cut(group: np.ndarray, values: np.ndarray) -> bool:
    """Whether the group is what a threshold on these values flags. Rounding may leave ties."""
    above, below = (values[side & ~np.isnan(values)] for side in (group, ~group))
    return bool(len(above) and len(below) and above.min() >= below.max())
