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
WIDE, EDGE_COLUMNS = 100, 6  # in a wider table, a few columns at each end show the layout
UNIT = re.compile(r"[(\[].*[)\]]|%|units?")
TOTAL = re.compile(
    r"(grand |sub)?(totals?|overall|sum|summe|mean|average|avg|median|count|auc)\b"
    r"|合计|总计|小计|平均"
)
PAIRS = [{"0", "1"}, {"-1", "1"}, {"no", "yes"}, {"false", "true"}, {"n", "y"}, {"否", "是"}]

Row = list[str]


class HeaderLikeness(NamedTuple):
    """How much a row looks like the header. Rows are compared field by field, in this order."""

    possible: bool
    fit_to_columns: int
    has_no_units: bool
    known_names: int
    row: int


def telling_columns(titles: Row, width: int) -> list[int]:
    """The positions of the columns that are enough to tell a table's layout."""
    if width <= WIDE:
        return list(range(width))
    named = [j for j, title in enumerate(titles) if names.says(title, names.TRUTH, names.SCORE)]
    ends = [*range(EDGE_COLUMNS), *range(width - EDGE_COLUMNS, width)]
    return sorted({*ends, *named[:EDGE_COLUMNS]})


def find_header(head: list[Row], header: int | None) -> tuple[Row, int]:
    """The header's cells (none without a header), and how many rows come before the body."""
    width = max(map(len, head), default=0)
    shown = telling_columns(next((row for row in head if len(row) == width), []), width)
    rows = [[cells.fold(row[j]) for j in shown if j < len(row)] for row in head]
    if not any(cells.text(cell) for row in head for cell in row):
        raise InputError("empty_file")
    if header is not None and header is not False:
        if not 1 <= header <= len(head):
            raise InputError("bad_header", last=len(head))
        return head[header - 1], int(header)
    _refuse_sideways(head)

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
        titles = [head[i][j] for j in shown if j < len(head[i])]
        known = sum(names.says(c, names.TRUTH, names.MAYBE_TRUTH, names.SCORE) for c in titles)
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


def sort_out_rows(whole: pd.DataFrame, header: Row) -> tuple[list[int], list[int]]:
    """The numbers of the blank rows, and of the rows that hold notes, units or totals."""
    shown = telling_columns(header, whole.shape[1])
    body = whole[shown].set_axis(range(len(shown)), axis=1)
    columns = [Column("", body[j], None) for j in body]
    numeric = [j for j, column in enumerate(columns) if column.is_numeric]
    recurring = {j: _recurring(column) for j, column in enumerate(columns)}
    repeated = {(j, cell) for j in recurring for cell in recurring[j]}
    wordy = body
    for j in sorted(numeric, key=lambda j: body[j].dtype.kind == "O"):  # quickest columns first
        found = wordy[j].notna() if body[j].dtype.kind in "iuf" else wordy[j].map(_is_number)
        wordy = wordy[~found.astype(bool)]
    if len(wordy) and len(shown) < whole.shape[1]:
        wordy = wordy[~whole.loc[wordy.index].drop(columns=shown).map(_is_number).any(axis=1)]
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


def _recurring(column: Column) -> set[str]:
    """The classes or words that mark a row as a case. A rare 1 or yes need not recur."""
    counts = Counter([] if column.is_numeric and column.has_fractions else column.sample)
    found = {cell for cell, count in counts.items() if count > 1}
    return found | next((pair for pair in PAIRS if found and found <= pair), set())


def _footer(
    tail: dict[int, Row], blank: set[int], numeric: list[int], repeated: set[tuple[int, str]]
) -> set[int]:
    """The last rows, as far up as they are totals or notes, or words below a blank row."""
    footer: set[int] = set()
    wordy = []
    for at, row in reversed(tail.items()):
        j, opening = next(((j, cell) for j, cell in enumerate(row) if cell), (0, ""))
        is_total = _is_total(row, (j, opening), repeated)
        if not is_total and (cells.kind(opening) != "text" or repeated & {*enumerate(row)}):
            break
        wordy.append(at)
        if is_total or j in numeric or at - 1 in blank or opening[0] in "#*":
            footer.update(wordy)
    return footer


def _is_total(row: Row, opening: tuple[int, str], repeated: set[tuple[int, str]]) -> bool:
    if not repeated & {*enumerate(row)}:
        return any(map(TOTAL.match, row))
    # Beside a label, "average" further along is a comment, and "AUC-7" or "Mean Girls" is a name.
    sizes = Counter(j for j, _cell in repeated)
    fewest = min((size for size in sizes.values() if size > 1), default=1)
    has_label = all((j, row[j]) in repeated for j in sizes if sizes[j] == fewest)
    says_total = TOTAL.fullmatch if has_label else TOTAL.match
    return opening not in repeated and bool(says_total(opening[1].rstrip(":")))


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


def _refuse_sideways(head: list[Row]) -> None:
    """Refuse a table with a row of two classes and a row of scores, each longer than it is tall."""
    tall = sum(len(row) > 1 and any(row[1:]) for row in head)
    rows = [[*filter(str.strip, row)][1:] if len(row) > tall + 1 else [] for row in head]
    for i, row in enumerate(rows):
        if len(row) > max(tall, 3) and len({*row}) < 9 and len({*map(cells.fold, {*row})}) == 2:
            classes = {*row}
            others = ([cell for cell in other if cell not in classes] for other in rows)
            if any(2 * len(other) > len(row) and _is_number(other[-1]) for other in others):
                raise InputError("transposed", row=i + 1)
            return
