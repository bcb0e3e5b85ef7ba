"""Where the table is among the rows: its header, its body and the notes around it.

Two things mark a row as a case: it has numbers where the other rows do, and it holds a class.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np
import pandas as pd

from evalkit._support.findings import InputError
from evalkit.app.tables import cells
from evalkit.app.tables.column import Column
from evalkit.app.tables.question import ask

HEAD_ROWS, FOOT_ROWS = 200, 50  # how far from each end a header or a note is looked for
UNIT = re.compile(r"[(\[].*[)\]]|%|units?")
TOTAL = re.compile(
    r"(grand |sub)?(totals?|overall|sum|summe|mean|average|avg|median|count|auc)\b"
    r"|合计|总计|小计|平均"
)

Row = list[str]
Classes = set[tuple[int, str]]  # pairs of a column's position and a folded cell


def find_header(head: list[Row], header: int | None) -> tuple[Row, int]:
    """The header's cells (none without a header), and how many rows come before the body."""
    if header is not None and header is not False:
        if not 1 <= header <= len(head):
            raise InputError("bad_header", last=len(head))
        return head[header - 1], int(header)
    folded = [_fold(row) for row in head]
    if not any(map(any, folded)):
        raise InputError("empty_file")
    rows = {i: row for i, row in enumerate(folded) if _filled(row) > 1}
    if not rows:
        raise ask("one_column", {"sep": [], "header": []}, rows=HEAD_ROWS)
    shapes = {i: _places(row, "number") for i, row in rows.items()}
    usual = Counter(filter(None, shapes.values())).most_common(1)
    numeric, times = usual[0] if usual else (frozenset(), 0)
    if not numeric or (times == 1 and len(rows) > 4):  # a table of words starts at its fullest row
        first = max(rows, key=lambda i: _filled(rows[i]))
        return ([], first) if header is False else (head[first], first + 1)

    data = [i for i in rows if shapes[i] == numeric]
    classes = find_classes([rows[i] for i in data])
    # The header "y,score" is no case, even above the classes y and n.
    cases = [i for i in rows if _held(rows[i], classes) and "score" not in rows[i]]
    first = next((i for i in data if i in cases), data[0])
    # A header stands above the cases, and has words where they have numbers.
    words = {i: len(_places(rows[i], "text") & numeric) for i in rows if i < first}
    headers = [i for i in words if words[i] and i not in cases]
    if headers and header is None:
        best = max(headers, key=lambda i: (not any(map(UNIT.fullmatch, rows[i])), words[i], i))
        earlier = [rows[i] for i in rows if i < best and shapes[i]]
        if len(earlier) > 3 and any(len(set(c)) == 2 for c in zip(*earlier, strict=False)):
            raise InputError("second_table", row=best + 1)
        return head[best], best + 1
    start = min(cases + data)
    is_numbered = all(cell == str(j) for j, cell in enumerate(filter(None, rows[start])))
    if header is None and (is_numbered or start not in cases):
        raise ask("unclear_header", {"header": [start + 1, False]}, row=start + 1)
    return [], start


def sort_out_rows(body: pd.DataFrame) -> tuple[list[int], list[int]]:
    """The numbers of the blank rows, and of the rows that hold notes, units or totals."""
    texts = {j: Column("", body[j]) for j in body.select_dtypes(exclude="number")}
    numeric = {j for j in body if j not in texts or texts[j].is_numeric}
    wordy = body[body.select_dtypes("number").isna().to_numpy().all(axis=1)]
    for j in numeric & texts.keys():
        wordy = wordy[np.isnan(texts[j].floats(wordy[j].to_numpy()))]
    without_numbers = dict(zip(wordy.index, map(_fold, wordy.to_numpy(object)), strict=True))
    blank = {at for at, row in without_numbers.items() if not any(row)}
    step = 1 + len(body) // (97 if body.shape[1] < 100 else 7)  # a few wide rows are enough
    classes = find_classes(body.iloc[::step].to_numpy(object, na_value="").tolist())
    yes_no = cells.YES | cells.NO  # a column that holds one of these may hold any
    classes |= {(j, word) for j, cell in classes if cell in yes_no for word in yes_no}

    notes, below = set(), []
    for at in islice((at for at in body.index[::-1] if at not in blank), FOOT_ROWS):
        row = _fold(body.loc[at])
        j, opening = next(((j, cell) for j, cell in enumerate(row) if cell), (0, ""))
        is_total = _says_total(row, j, classes) or _sums_up(body, at, classes)
        if not is_total and (_held(row, classes) or cells.kind(opening) != "text"):
            break
        # A row that only starts with a word may be a case. All from a sure note down are notes.
        below.append(at)
        if is_total or j in numeric or at - 1 in blank or at in without_numbers:
            notes.update(below)
    for at, row in without_numbers.items():
        words = _places(row, "text")
        if at in notes or _held(row, classes):
            continue
        if len(words) > 1 and words & numeric and at != body.index[0]:
            raise InputError("second_table", row=at)
        if len(words) == 1 or words & numeric:
            notes.add(at)
    return sorted(blank), sorted(notes) if numeric else []


def find_classes(rows: Sequence[Sequence]) -> Classes:
    """The cells that recur in the least varied columns."""
    columns = [[cell for cell in column if cell != ""] for column in zip(*rows, strict=False)]
    variety = {j: len(set(column)) for j, column in enumerate(columns)}
    fewest = min((count for count in variety.values() if count > 1), default=1)
    least = [j for j, count in variety.items() if count <= fewest + 1]  # a total adds one
    counts = Counter((j, cells.fold(cell)) for j in least for cell in columns[j])
    return {pair for pair, times in counts.items() if times > 1}


def _held(row: Row, classes: Classes) -> Classes:
    return classes.intersection(enumerate(row))


def _says_total(row: Row, j: int, classes: Classes) -> bool:
    """Whether cell j marks a total. In a row with all its classes, "Mean Girls" is a name."""
    has_all = len(_held(row, classes)) == len(dict(classes)) > 0
    match = TOTAL.fullmatch if has_all else TOTAL.match
    return bool(match(row[j].rstrip(":"))) and (j, row[j]) not in classes


def _sums_up(body: pd.DataFrame, at: int, classes: Classes) -> bool:
    """Whether this row holds the sum of the 0s and 1s above it, as from a spreadsheet's SUM."""
    for j in {j for j, cell in classes if cell == "1" and body[j].dtype.kind in "if"}:
        cell, above = body[j][at], body[j].loc[: at - 1]
        if cell > 2 and above.max() == 1 and cell == above.sum():
            return True
    return False


def _fold(row: Iterable) -> Row:
    return [cells.fold(cell) for cell in row]


def _filled(row: Row) -> int:
    return len(row) - row.count("")


def _places(row: Row, kind: str) -> frozenset[int]:
    return frozenset(j for j, cell in enumerate(row) if cells.kind(cell) == kind)
