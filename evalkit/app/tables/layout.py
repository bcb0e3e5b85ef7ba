"""Where the table is among the rows: its header above, and any notes below."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice, zip_longest

import numpy as np
import pandas as pd

from evalkit._support.findings import InputError
from evalkit.app.tables import cells
from evalkit.app.tables.question import Question

HEAD_ROWS = 200  # How far down a header is looked for.
END_ROWS, WIDTH = 60, 30  # How much of each end of a table shows what its cases look like.
SOME_ROWS = 1 / 4
FEWEST_CASES = 4  # Fewer rows of numbers above a header are a preamble, and no table.
LARGEST_CLASS = 2  # Under 0s and 1s, a 2 may be a third class.
UNIT = re.compile(r"[(\[].*[)\]]|%|units?")
TOTAL = re.compile(
    r"((grand |sub)?(totals?|overall|sum|summe|mean|average|avg|median|count|auc)"
    r"|min(imum)?|max(imum)?|sd|std(ev)?|合计|总计|小计|平均值?):?"
)


class Pattern:
    """What the cases among some rows look like: they have numbers, and they hold a class."""

    def __init__(self, rows: Iterable[Iterable[object]]) -> None:
        self.rows = [[cells.fold(cell) for cell in islice(row, WIDTH)] for row in rows]
        self.filled = [len(row) - row.count("") for row in self.rows]
        kinds = [[cells.kind(cell) for cell in row] for row in self.rows]
        self.numbers = [{j for j, kind in enumerate(row) if kind == "number"} for row in kinds]
        self.texts = [{j for j, kind in enumerate(row) if kind == "text"} for row in kinds]
        self.wide = [i for i, filled in enumerate(self.filled) if filled > 1]  # Unlike a title.
        self.numeric = self._columns_of_numbers()
        self.classes = self._recurring_cells()

    def words(self, i: int) -> int:
        """How many words row i has where the cases have numbers."""
        return len(self.texts[i] & self.numeric)

    def has_class(self, i: int) -> bool:
        return not self.classes.isdisjoint(enumerate(self.rows[i]))

    def is_data(self, i: int) -> bool:
        """Whether row i has numbers, and no words, where the cases have numbers."""
        return bool(self.numbers[i] & self.numeric) and not self.words(i)

    def is_only_words(self, i: int) -> bool:
        """Whether row i is like a header or a row of units."""
        return bool(self.words(i)) and not self.numbers[i] and not self.has_class(i)

    def _columns_of_numbers(self) -> set[int]:
        numbers = Counter(j for i in self.wide for j in self.numbers[i])
        texts = Counter(j for i in self.wide for j in self.texts[i])
        return {j for j in numbers if numbers[j] >= texts[j]}

    def _recurring_cells(self) -> set[tuple[int, str]]:
        """The classes are the cells that recur in the least varied columns."""
        with_numbers = (self.rows[i] for i in self.wide if self.numbers[i] & self.numeric)
        columns = [Counter(filter(None, column)) for column in zip_longest(*with_numbers)]
        fewest = min((len(column) for column in columns if len(column) > 1), default=1)
        classes = set()
        for j, column in enumerate(columns):
            if len(column) <= fewest + 1:  # A total adds one value.
                classes |= {(j, cell) for cell, times in column.items() if times > 1}
        return classes


def find_header(head: list[list], header: int | None) -> tuple[list, int]:
    """The header's cells (none without a header), and how many rows come before the body."""
    if header is not None and header is not False:
        if not 1 <= header <= len(head):
            raise InputError("bad_header", last=len(head))
        return head[header - 1], int(header)
    top = Pattern(head)
    if not any(top.filled):
        raise InputError("empty_file")
    if not top.wide:
        raise Question("one_column", sep=[], header=[], rows=HEAD_ROWS)
    data = [i for i in top.wide if top.is_data(i)]
    if len(data) < min(2, SOME_ROWS * len(top.wide)):  # A table of words starts at its fullest row.
        first = max(top.wide, key=lambda i: top.filled[i])
        return ([], first) if header is False else (head[first], first + 1)

    first_case = next(filter(top.has_class, data), data[0])
    _refuse_header_among_cases(top, first_case, data[-1])
    if header is False:
        return [], data[0]
    if above := [i for i in top.wide if i < first_case and top.words(i)]:
        best = max(above, key=lambda i: _likeness_to_header(top, i, first_case))
        _refuse_cases_above_header(head[:best], data)
        return head[best], best + 1
    if _could_be_names(top, data[0]):
        raise Question("unclear_header", header=[data[0] + 1, False], row=data[0] + 1)
    return [], data[0]


def _likeness_to_header(top: Pattern, i: int, first_case: int) -> tuple[bool, int, bool, int]:
    """A header is no case and no row of units. It names most columns, in words, and is near."""
    row = top.rows[i]
    is_case = top.has_class(i) and "y" not in row  # "y" is a name as well as a class.
    has_units = any(map(UNIT.fullmatch, row))
    # The first column does not count, as a row index has no name.
    named = sum(map(all, zip(row[1:], top.rows[first_case][1:], strict=False)))
    return not (is_case or has_units), named, not top.numbers[i], i


def _could_be_names(top: Pattern, i: int) -> bool:
    """Whether a first row of numbers is unlike the cases, or runs 0, 1, 2 as pandas' names do."""
    is_numbered = all(cell == str(j) for j, cell in enumerate(filter(None, top.rows[i])))
    return is_numbered or not top.has_class(i)


def _refuse_header_among_cases(top: Pattern, first_case: int, last_case: int) -> None:
    for i in top.wide:
        if first_case < i < last_case and top.is_only_words(i):
            raise InputError("second_table", row=i + 1)


def _refuse_cases_above_header(above: list[list], data: list[int]) -> None:
    if sum(i < len(above) for i in data) >= FEWEST_CASES and Pattern(above).classes:
        raise InputError("second_table", row=len(above) + 1)


def find_notes(body: pd.DataFrame, filled: np.ndarray) -> list[int]:
    """The numbers of the rows that hold units, notes or totals, given how many cells each fills."""
    wide = body.index[filled > 1]
    first, last = list(wide[:END_ROWS]), list(wide[-END_ROWS:])
    top, foot = (Pattern(body.iloc[:, :WIDTH].loc[rows].to_numpy(object)) for rows in (first, last))
    if not foot.numeric:
        return []
    units = first[:1] if top.is_only_words(0) else []
    headings = _lone_words(body[filled == 1], top.classes | foot.classes)
    return sorted(units + headings + _totals(body, foot, last))


def _lone_words(lone: pd.DataFrame, classes: set[tuple[int, str]]) -> list[int]:
    """A word alone in its row is a note wherever it stands, unless it is a class."""
    notes = []
    for j, column in lone.select_dtypes(exclude="number").items():
        for at, word in column.dropna().map(cells.fold).items():
            if cells.kind(word) == "text" and (j, word) not in classes:
                notes.append(at)
    return notes


def _totals(body: pd.DataFrame, foot: Pattern, rows: list[int]) -> list[int]:
    """The last rows, as far up as they are totals or remarks. `rows` has the numbers of `foot`."""
    notes: list[int] = []
    for i in reversed(range(1, len(rows))):
        j, opening = next(((j, cell) for j, cell in enumerate(foot.rows[i]) if cell), (0, ""))
        is_total = _opens_a_total(foot, j, opening) or _holds_a_sum(
            foot, i, body.loc[: rows[i] - 1]
        )
        if not is_total and (foot.has_class(i) or not _is_remark(opening)):
            break
        # A row that only starts with a word may be a case. All from a sure note down are notes.
        is_after_gap = rows[i - 1] < rows[i] - 1
        if is_total or is_after_gap or j in foot.numeric or not foot.numbers[i]:
            notes = rows[i:]
    return notes


def _opens_a_total(foot: Pattern, j: int, opening: str) -> bool:
    """A word such as "mean" is a value like any other if it recurs in its column."""
    return bool(TOTAL.fullmatch(opening)) and [row[j] for row in foot.rows].count(opening) == 1


def _is_remark(opening: str) -> bool:
    is_class = opening in cells.YES_NO and opening != "n"  # "n" may head the number of cases.
    return cells.kind(opening) == "text" and not is_class


def _holds_a_sum(foot: Pattern, i: int, above: pd.DataFrame) -> bool:
    """Whether a cell under 0s and 1s is their sum, as a spreadsheet's SUM leaves it."""
    for j in {j for j, cell in foot.classes if cell in ("0", "1")}:
        cell = foot.rows[i][j]
        is_large = cell.isdecimal() and int(cell) > LARGEST_CLASS
        if is_large and int(cell) == pd.to_numeric(above[j], "coerce").sum():
            return True
    return False
