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
        # Notes have only a few cells, so the other rows say which columns hold numbers.
        wide = [i for i, filled in enumerate(self.filled) if filled > 1]
        numbers = Counter(j for i in wide for j in self.numbers[i])
        texts = Counter(j for i in wide for j in self.texts[i])
        self.numeric = {j for j in numbers if numbers[j] >= texts[j]}
        # The classes are the cells that recur in the least varied columns. A total adds a value.
        with_numbers = (self.rows[i] for i in wide if self.numbers[i] & self.numeric)
        columns = [Counter(filter(None, column)) for column in zip_longest(*with_numbers)]
        fewest = min((len(column) for column in columns if len(column) > 1), default=1)
        least = {j: column for j, column in enumerate(columns) if len(column) <= fewest + 1}
        self.classes = {(j, cell) for j in least for cell, times in least[j].items() if times > 1}

    def words(self, i: int) -> int:
        """How many words row i has where the cases have numbers."""
        return len(self.texts[i] & self.numeric)

    def has_class(self, i: int) -> bool:
        return not self.classes.isdisjoint(enumerate(self.rows[i]))


def find_header(head: list[list], header: int | None) -> tuple[list, int]:
    """The header's cells (none without a header), and how many rows come before the body."""
    if header is not None and header is not False:
        if not 1 <= header <= len(head):
            raise InputError("bad_header", last=len(head))
        return head[header - 1], int(header)
    top = Pattern(head)
    if not any(top.filled):
        raise InputError("empty_file")
    wide = [i for i, filled in enumerate(top.filled) if filled > 1]
    if not wide:
        raise Question("one_column", sep=[], header=[], rows=HEAD_ROWS)
    data = [i for i in wide if top.numbers[i] & top.numeric and not top.words(i)]
    if len(data) < min(2, len(wide) / 4):  # A table of words starts at its fullest row.
        first = max(wide, key=lambda i: top.filled[i])
        return ([], first) if header is False else (head[first], first + 1)

    first = next(filter(top.has_class, data), data[0])

    def likeness_to_header(i: int) -> tuple[bool, int, bool, int]:
        """A header is no case and no row of units. It names most columns, in words, and is near."""
        row = top.rows[i]
        is_other = (top.has_class(i) and "y" not in row) or any(map(UNIT.fullmatch, row))
        # The first column does not count, as a row index has no name.
        named = sum(map(all, zip(row[1:], top.rows[first][1:], strict=False)))
        return not is_other, named, not top.numbers[i], i

    for i in wide:
        if first < i < data[-1] and top.words(i) and not top.numbers[i] and not top.has_class(i):
            raise InputError("second_table", row=i + 1)
    if header is None and (headers := [i for i in wide if i < first and top.words(i)]):
        best = max(headers, key=likeness_to_header)
        if len(data) > 3 and data[3] < best and Pattern(head[:best]).classes:
            raise InputError("second_table", row=best + 1)
        return head[best], best + 1
    is_numbered = all(cell == str(j) for j, cell in enumerate(filter(None, top.rows[data[0]])))
    if header is None and (is_numbered or not top.has_class(data[0])):
        raise Question("unclear_header", header=[data[0] + 1, False], row=data[0] + 1)
    return [], data[0]


def find_notes(body: pd.DataFrame, filled: np.ndarray) -> list[int]:
    """The numbers of the rows that hold units, notes or totals, given how many cells each fills."""
    wide = body.index[filled > 1]
    first, last = list(wide[:END_ROWS]), list(wide[-END_ROWS:])
    top, foot = Pattern(body.loc[first].to_numpy(object)), Pattern(body.loc[last].to_numpy(object))
    if not foot.numeric:
        return []
    has_units = top.words(0) and not top.numbers[0] and not top.has_class(0)
    notes = first[:1] if has_units else []
    # A lone word, such as a heading, is a note wherever it stands.
    lone, classes = body[filled == 1].select_dtypes(exclude="number"), top.classes | foot.classes
    for j in lone:
        words = lone[j].dropna().map(cells.fold)
        notes += [
            at for at, x in words.items() if cells.kind(x) == "text" and (j, x) not in classes
        ]
    return sorted(notes + _totals(body, foot, last))


def _totals(body: pd.DataFrame, foot: Pattern, rows: list[int]) -> list[int]:
    """The last rows, as far up as they are totals or remarks. `rows` has the numbers of `foot`."""
    notes: list[int] = []
    flags = {j for j, cell in foot.classes if cell in ("0", "1")}
    for i in reversed(range(1, len(rows))):
        row = foot.rows[i]
        j, opening = next(((j, cell) for j, cell in enumerate(row) if cell), (0, ""))
        is_total = TOTAL.fullmatch(opening) and [r[j] for r in foot.rows].count(opening) == 1
        is_total = is_total or any(_is_sum(row[j], body[j].loc[: rows[i] - 1]) for j in flags)
        is_word = cells.kind(opening) == "text" and opening not in cells.YES_NO.keys() - {"n"}
        if not is_total and (foot.has_class(i) or not is_word):
            break
        # A row that only starts with a word may be a case. All from a sure note down are notes.
        is_after_gap = rows[i - 1] < rows[i] - 1
        if is_total or is_after_gap or j in foot.numeric or not foot.numbers[i]:
            notes = rows[i:]
    return notes


def _is_sum(cell: str, above: pd.Series) -> bool:
    """Whether a cell under 0s and 1s is their sum, as a spreadsheet's SUM leaves it."""
    return cell.isdecimal() and int(cell) > 2 and int(cell) == pd.to_numeric(above, "coerce").sum()
