"""Where the table is among the rows: its header, its body and the notes around it."""

import math
import re
from collections import Counter
from itertools import zip_longest
from typing import NamedTuple

import pandas as pd

from evalkit._support.findings import InputError
from evalkit.app.tables import cells, names
from evalkit.app.tables.column import Column

EDGE_ROWS = 200  # how far from the top a header, and from the bottom a note, is looked for
UNIT = re.compile(r"[(\[].*[)\]]|%|units?")
TOTAL = re.compile(
    r"(grand |sub)?(totals?|overall|sum|summe|mean|average|avg|median|count|auc)\b"
    r"|合计|总计|小计|平均"
)

Row = list[str]


class HeaderLikeness(NamedTuple):
    """How much a row looks like the header. Rows are compared field by field, in this order."""

    possible: bool
    fit_to_columns: int
    has_no_units: bool
    known_names: int
    row: int


def find_header(head: list[Row], header: int | None) -> tuple[Row, int]:
    """The header's cells (none without a header), and how many rows come before the body."""
    rows = [[cells.fold(cell) for cell in row] for row in head]
    if not any(map(any, rows)):
        raise InputError("empty_file")
    if header is not None and header is not False:
        if not 1 <= header <= len(head):
            raise InputError("bad_header", last=len(head))
        return head[header - 1], int(header)
    _refuse_sideways(rows)

    kinds = [tuple(map(cells.kind, row)) for row in rows]
    data = [
        i for i, row in enumerate(kinds) if "number" in row and len(row) > row.count("empty") + 1
    ]
    if not data:
        fullest = max(range(len(rows)), key=lambda i: sum(map(bool, rows[i])))
        return ([], 0) if header is False else (head[fullest], fullest + 1)
    # Rows of data share one shape and, unlike "Rows: 30" in a preamble, repeat their labels.
    usual = Counter(kinds[i] for i in data).most_common(1)[0][0]
    typical = [i for i in data if kinds[i] == usual]
    repeated = _repeated([rows[i] for i in typical])
    first = next((i for i in typical if repeated & {*enumerate(rows[i])}), typical[0])

    def likeness(i: int) -> HeaderLikeness:
        pairs = list(zip_longest(kinds[i], usual, fillvalue="empty"))
        known = sum(names.says(c, names.TRUTH, names.MAYBE_TRUTH, names.SCORE) for c in head[i])
        named = pairs.count(("text", "number"))
        words = {(j, cell) for j, cell in enumerate(rows[i]) if kinds[i][j] == "text"}
        possible = (
            sum(map(bool, rows[i])) > 1
            and not words & repeated
            and (named >= max(1, pairs.count(("number", "number"))) or known > 0)
            and not (kinds[i] == usual and i >= first)
        )
        fit = named + pairs.count(("text", "text")) - pairs.count(("text", "empty"))
        fit += sum(map(bool, rows[i][: len(usual)])) + bool(known)
        has_units = any(UNIT.fullmatch(cell) for cell in rows[i])
        return HeaderLikeness(possible, fit, not has_units, known, row=i)

    best = max(range(first), key=likeness, default=first)
    if header is None and likeness(best).possible:
        if sum(i < best for i in data) > 3 and _has_classes([rows[i] for i in data if i < best]):
            raise InputError("second_table", row=best + 1)
        return head[best], best + 1
    counted = [cell for cell in rows[data[0]] if cell]
    if header is None and counted == [str(j) for j in range(len(counted))]:
        raise InputError("unclear_header", row=data[0] + 1)
    # With no header, the body starts at the first row that has a number or a label.
    return [], next(
        i for i, row in enumerate(rows) if "number" in kinds[i] or repeated & {*enumerate(row)}
    )


def sort_out_rows(body: pd.DataFrame, header: Row) -> tuple[list[int], list[int]]:
    """The numbers of the blank rows, and of the rows that hold notes, units or totals."""
    columns = [Column("", body[j], None) for j in body]
    numeric = [j for j, column in enumerate(columns) if column.is_numeric]
    repeated = {
        (j, cell)
        for j, column in enumerate(columns)
        for cell, count in Counter(column.sample).items()
        if count > 1 and not (j in numeric and column.has_fractions)
    }
    wordy = body
    for j in sorted(numeric, key=lambda j: body[j].dtype.kind == "O"):  # quickest columns first
        found = wordy[j].notna() if body[j].dtype.kind in "iuf" else wordy[j].map(_is_number)
        wordy = wordy[~found.astype(bool)]
    without_numbers = _folded(wordy)
    blank = {at for at, row in without_numbers.items() if not any(row)}

    tail = _folded(body.tail(len(blank) + EDGE_ROWS // 4).drop(index=[*blank], errors="ignore"))
    notes = _footer(tail, blank, numeric, repeated) if numeric else set()
    if tail and any(_ends_in_its_sum(columns[j], max(tail)) for j in numeric):
        notes.add(max(tail))
    last_numbers = max(tail.keys() - without_numbers.keys() - notes, default=math.inf)
    for at, row in without_numbers.items():
        words = {(j, cell) for j, cell in enumerate(row) if cells.kind(cell) == "text"}
        if at in notes or not words or not numeric:
            continue
        if len(words) > 1 and any(j in numeric for j, _cell in words):
            same_names = {cell for _j, cell in words} & set(map(cells.fold, header))
            if same_names or (at - 1 in blank | notes and not words & repeated):
                raise InputError("second_table", row=at)
        at_an_end = at == body.index[0] or at > last_numbers
        if not words & repeated and (len(words) == 1 or at_an_end):
            notes.add(at)
    return sorted(blank), sorted(notes)


def _footer(
    tail: dict[int, Row], blank: set[int], numeric: list[int], repeated: set[tuple[int, str]]
) -> set[int]:
    """The last rows, as far up as they are totals or notes, or words below a blank row."""
    footer: set[int] = set()
    wordy = []
    for at, row in reversed(tail.items()):
        j, opening = next(((j, cell) for j, cell in enumerate(row) if cell), (0, ""))
        # Beside a label that recurs, "average" further along the row is only a comment.
        cells_to_check = [(j, opening)] if repeated & {*enumerate(row)} else enumerate(row)
        is_total = any(TOTAL.match(cell) for _j, cell in set(cells_to_check) - repeated)
        if not is_total and (cells.kind(opening) != "text" or repeated & {*enumerate(row)}):
            break
        wordy.append(at)
        if is_total or j in numeric or at - 1 in blank or opening[0] in "#*":
            footer.update(wordy)
    return footer


def _ends_in_its_sum(column: Column, last: int) -> bool:
    """Whether 0s and 1s end in their total, as they do under a spreadsheet's SUM."""
    values = column.values
    if values.dtype.kind not in "iuf" or not {*column.sample[:-1]} <= {"0", "1"}:
        return False
    return bool(1 < values[last] == values.loc[: last - 1].sum())


def _is_number(cell: object) -> bool:
    return cell == cell if isinstance(cell, float) else cells.kind(cells.fold(cell)) == "number"


def _folded(rows: pd.DataFrame) -> dict[int, Row]:
    return {at: [*map(cells.fold, row)] for at, *row in rows.itertuples(name=None)}


def _repeated(rows: list[Row]) -> set[tuple[int, str]]:
    """Each (column, cell) that recurs in a column of words or in the least varied column."""
    counts = [Counter(column) for column in zip(*rows, strict=True)]
    fewest = min((len(count) for count in counts if len(count) > 1), default=1)
    return {
        (j, cell)
        for j, count in enumerate(counts)
        for cell, times in count.items()
        if cell and times > 1 and (len(count) == fewest or cells.kind(cell) == "text")
    }


def _has_classes(rows: list[Row]) -> bool:
    return any(len(set(column) - {""}) == 2 for column in zip_longest(*rows, fillvalue=""))


def _refuse_sideways(rows: list[Row]) -> None:
    filled = [[cell for cell in row if cell] for row in rows]
    tall = sum(len(row) > 1 for row in filled)
    for i, row in enumerate(filled):
        if len(row) > max(tall + 1, 4) and len(set(row[1:])) == 2:
            raise InputError("transposed", row=i + 1)
