"""Where the table is among the rows: its header, its body and the notes around it."""

import re
from collections import Counter
from itertools import islice

import numpy as np
import pandas as pd

from evalkit._support.findings import InputError
from evalkit.app.tables import cells
from evalkit.app.tables.column import Column
from evalkit.app.tables.question import Question, point

HEAD_ROWS, FOOT_ROWS = 200, 50  # how far from each end a header or a note is looked for
UNIT = re.compile(r"[(\[].*[)\]]|%|units?")
TOTAL = re.compile(
    r"(grand |sub)?(totals?|overall|sum|summe|mean|average|avg|median|count|auc)\b"
    r"|合计|总计|小计|平均"
)
PAIRS = [{"0", "1"}, {"-1", "1"}, {"no", "yes"}, {"false", "true"}, {"n", "y"}, {"否", "是"}]

Row = list[str]


def find_header(head: list[Row], header: int | None) -> tuple[Row, int]:
    """The header's cells (none without a header), and how many rows come before the body."""
    if header is not None and header is not False:
        if not 1 <= header <= len(head):
            raise InputError("bad_header", last=len(head))
        return head[header - 1], int(header)
    rows = {i: [*map(cells.fold, row)] for i, row in enumerate(head)}
    if not any(map(any, rows.values())):
        raise InputError("empty_file")
    rows = {i: row for i, row in rows.items() if sum(map(bool, row)) > 1}
    if not rows:
        raise Question(point("one_column", {"sep": [], "header": []}, rows=HEAD_ROWS))
    shapes = {i: _places(row, "number") for i, row in rows.items()}
    usual = Counter(shapes.values()).most_common()
    numeric = next(
        (shape for shape, times in usual if shape and (times > 1 or len(rows) < 5)), None
    )
    if numeric is None:  # a table of words
        first = max(rows, key=lambda i: sum(map(bool, rows[i])))
        return ([], first) if header is False else (head[first], first + 1)

    # A case has numbers in the usual places and, unlike "Rows: 30" in a title, a class that recurs.
    data = [i for i in rows if shapes[i] == numeric]
    classes = _recurring([rows[i] for i in data])
    cases = [i for i in rows if classes & {*enumerate(rows[i])} and "score" not in rows[i]]
    first = next((i for i in data if i in cases), data[0])
    # A header has words where the cases have numbers.
    above = [i for i in rows if i < first and i not in cases and header is None]
    words = {i: len(_places(rows[i], "text") & numeric) for i in above}
    if named := [i for i in above if words[i]]:
        best = max(named, key=lambda i: (not any(map(UNIT.fullmatch, rows[i])), words[i], i))
        earlier = [rows[i] for i in rows if i < best and shapes[i]]
        if len(earlier) > 3 and any(len({*column}) == 2 for column in zip(*earlier, strict=False)):
            raise InputError("second_table", row=best + 1)
        return head[best], best + 1
    start = min(cases + data)
    numbered = [*filter(None, rows[start])] == [*map(str, range(sum(map(bool, rows[start]))))]
    if header is None and (numbered or start not in cases):
        raise Question(point("unclear_header", {"header": [start + 1, False]}, row=start + 1))
    return [], start


def sort_out_rows(body: pd.DataFrame) -> tuple[list[int], list[int]]:
    """The numbers of the blank rows, and of the rows that hold notes, units or totals."""
    columns = [Column("", body[j]) for j in body]
    numeric = [j for j, column in enumerate(columns) if column.is_numeric]
    wordy = body
    for j in sorted(numeric, key=lambda j: body[j].dtype.kind == "O"):  # the quickest first
        if len(wordy):
            wordy = wordy[np.isnan(columns[j].floats(wordy[j].to_numpy()))]
    without_numbers = _folded(wordy)
    blank = {at for at, row in without_numbers.items() if not any(row)}
    variety = {j: len(set(c.sample)) for j, c in enumerate(columns) if not c.has_fractions}
    few = sorted(variety, key=lambda j: (variety[j] < 2, variety[j]))[:8]
    classes = _recurring([*_folded(body.iloc[:: 1 + len(body) // 97][few]).values()])
    classes = {
        (few[j], word) for j, cell in classes for word in cells.synonyms(cell, [cell]) | {cell}
    }

    notes, below = set(), []
    for at in islice((at for at in body.index[::-1] if at not in blank), FOOT_ROWS):
        row = _folded(body.loc[[at]])[at]
        j, opening = next(((j, cell) for j, cell in enumerate(row) if cell), (0, ""))
        held = classes & {*enumerate(row)}
        # In a row with all its classes, "Total" is a total, but "Mean Girls" is a name.
        is_whole = len(held) == len(dict(classes)) > 0
        says_total = (TOTAL.fullmatch if is_whole else TOTAL.match)(opening.rstrip(":"))
        is_total = (says_total and (j, opening) not in classes) or _sums_up(body, at, few)
        if not is_total and (held or cells.kind(opening) != "text"):
            break
        below.append(at)
        if is_total or j in numeric or at - 1 in blank or at in without_numbers:
            notes.update(below)
    for at, row in without_numbers.items():
        words = _places(row, "text")
        if words and at not in notes and not classes & {*enumerate(row)}:
            if len(words) > 1 and words & {*numeric} and at != body.index[0]:
                raise InputError("second_table", row=at)
            if len(words) == 1 or words & {*numeric}:
                notes.add(at)
    return sorted(blank), sorted(notes) if numeric else []


def _sums_up(body: pd.DataFrame, at: int, columns: list[int]) -> bool:
    """Whether this row holds the sum of the 0s and 1s above it, as from a spreadsheet's SUM."""
    return any(
        body[j].iloc[:9].isin([0, 1]).any()
        and body[j].loc[: at - 1].max() == 1
        and body[j][at] == body[j].loc[: at - 1].sum()
        for j in columns
        if body[j].dtype.kind in "if" and body[j][at] > 2
    )


def _recurring(rows: list[Row]) -> set[tuple[int, str]]:
    """Each (column, cell) that recurs in a least varied column, or is half of a pair."""
    counts = [Counter(column) for column in zip(*rows, strict=False)]
    found = [{cell for cell, times in count.items() if cell and times > 1} for count in counts]
    varied = [j for j, count in enumerate(counts) if found[j] and len(count.keys() - {""}) > 1]
    fewest = min((len(counts[j]) for j in varied), default=1)
    least = [j for j, count in enumerate(counts) if len(count) == fewest and found[j]]
    classes = {(j, cell) for j in least for cell in found[j]}
    seen = [(j, found[j] if j in least else {*count}) for j, count in enumerate(counts)]
    return classes | {
        (j, cell) for j, keys in seen for pair in PAIRS if keys <= pair for cell in pair
    }


def _places(row: Row, kind: str) -> frozenset[int]:
    return frozenset(j for j, cell in enumerate(row) if cells.kind(cell) == kind)


def _folded(rows: pd.DataFrame) -> dict[int, Row]:
    return dict(
        zip(rows.index, ([*map(cells.fold, row)] for row in rows.to_numpy(object)), strict=True)
    )
