"""The text of a CSV file, or cells pasted from a spreadsheet, as a table.

The package's reader needs pandas, which the browser lacks. This one reads plain tables only, and
refuses the rest.
"""

import csv
import io
from collections import Counter
from dataclasses import dataclass
from itertools import dropwhile, islice

from evalkit._support.language import N_
from tools.site.python.column import Column, Refusal, is_missing, is_number

SEPARATORS = "\t;,"  # A tie goes to the first, as "0;0,25" splits evenly at either mark.
FIRST_LINES = 200  # These decide on the separator.

Row = tuple[int, list[str]]  # The number of its line, and its cells.

NO_TABLE = N_(
    "No table was found. It needs at least two columns, with commas, semicolons or tabs between "
    "them, and a row for each case. Open the file in a spreadsheet, and paste its cells here."
)
UNEVEN_ROW = N_(
    "The number of cells is {cells} in line {line}, but {width} in most lines. So the columns "
    "may have shifted. Correct or delete that line, or paste only the cells of the table here."
)
OPEN_QUOTE = N_(
    "A quotation mark near line {line} is not closed where its cell ends. Delete it, or paste "
    "only the columns of labels and scores here."
)


@dataclass(frozen=True)
class Table:
    columns: list[Column]
    has_header: bool
    title_lines: int  # Lines of one cell above the table.
    empty_rows: int


def read_table(text: str, has_header: bool | None = None) -> Table:
    """With `has_header` of None, the cells say whether the first row holds names."""
    csv.field_size_limit(max(len(text), csv.field_size_limit()))  # A cell may hold a document.
    separator = max(SEPARATORS, key=lambda mark: _even_rows(text, mark))
    every_row = _rows(text.rstrip("\r\n"), separator)
    filled = [row for row in every_row if "".join(row[1]).strip()]
    rows = list(dropwhile(_is_title, filled))
    if len(rows) < 2:
        raise Refusal(NO_TABLE)
    _check_widths(rows)

    lines, cells = [line for line, _cells in rows], [cells for _line, cells in rows]
    whole = [Column("", list(column), lines, separator) for column in zip(*cells, strict=True)]
    if has_header is None:
        has_header = _starts_with_names(whole)
    columns = [column.below_its_name() for column in whole] if has_header else whole
    return Table(columns, has_header, len(filled) - len(rows), len(every_row) - len(filled))


def _even_rows(text: str, separator: str) -> int:
    """How many of the first lines this separator splits into the same number of cells."""
    lines = islice(io.StringIO(text.lstrip(), newline=None), FIRST_LINES)
    widths = Counter(len(row) for row in csv.reader(lines, delimiter=separator) if len(row) > 1)
    return max(widths.values(), default=0)


def _rows(text: str, separator: str) -> list[Row]:
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if reader.line_num > line and any(_hides_rows(cell, separator) for cell in cells):
                raise Refusal(OPEN_QUOTE, line=line)
            rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error:
        raise Refusal(OPEN_QUOTE, line=line) from None
    return rows


def _hides_rows(cell: str, separator: str) -> bool:
    """Whether a quoted cell goes on over lines that look like rows of the table."""
    later_lines = [line.split(separator) for line in cell.split("\n")[1:]]
    return any(len(parts) > 1 and any(map(is_number, parts)) for parts in later_lines)


def _is_title(row: Row) -> bool:
    return sum(bool(cell.strip()) for cell in row[1]) == 1


def _check_widths(rows: list[Row]) -> None:
    [(width, _count)] = Counter(len(cells) for _line, cells in rows).most_common(1)
    for line, cells in rows:
        if len(cells) != width:
            raise Refusal(UNEVEN_ROW, line=line, cells=len(cells), width=width)


def _starts_with_names(columns: list[Column]) -> bool:
    """Whether a word stands above numbers. pandas calls columns that have no name 0, 1, 2."""
    numeric = [column for column in columns if column.below_its_name().is_numeric]
    tops = [column.cells[0] for column in numeric]
    if not numeric or not all(is_number(top) or is_missing(top) for top in tops):
        return True
    names = [column.cells[0] for column in columns if column.cells[0]]
    is_numbered = names == [str(place) for place in range(len(names))]
    return is_numbered and any(column.below_its_name().has_only_fractions for column in numeric)
