"""CSV, TSV and their kin."""

import csv
import io
import re
import warnings
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

import clevercsv
import numpy as np
import pandas as pd

from evalkit._support.findings import InputError
from evalkit.app.tables import cells
from evalkit.app.tables.column import EXACT_UP_TO, Column
from evalkit.app.tables.layout import HEAD_ROWS, WIDTH, find_header
from evalkit.app.tables.table import MAX_ROWS, Table, tidy_table

MAX_CELLS = 50_000_000
LONGEST_CELL = 2**31 - 1  # A cell may hold a whole document.
SNIFFED_CHARACTERS = 20_000
BLOCK = 2**18  # So many bytes fit the processor's cache.
# Before 3.1, pandas' default parser can be one bit out, which merges neighbouring scores.
_OLD_PANDAS = tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1)
PLAIN_READING: dict[str, Any] = {
    "compression": None,
    "index_col": False,
    "skip_blank_lines": False,  # So rows keep their numbers.
    "keep_default_na": False,  # "null" and "None" may be classes.
    "na_values": ["", "NA", "N/A", "NaN", "nan", "#N/A"],
} | ({"float_precision": "round_trip"} if _OLD_PANDAS else {})


def read_delimited(
    data: bytes, path: Any, encoding: str, sep: str | None, decimal: str | None, header: int | None
) -> Table:
    """The table in this text. If a `path` holds it too, pandas can read it on several cores."""
    _refuse_nul(data, encoding)
    head, sep = _first_rows(_lines(data, encoding), HEAD_ROWS + (header or 0), sep)
    titles, start = find_header(head, header)
    if _has_row_names(titles, head[start:], sep):
        titles = ["", *titles]
    width = max(map(len, [titles, *head[start:]]))
    quoting, widths = csv.QUOTE_MINIMAL, []
    if not _is_regular(data, sep, start, width):
        path = None
        if not (widths := _widths(_lines(data, encoding), sep, width, quoting)[start:]):
            quoting = csv.QUOTE_NONE
            widths = _widths(_lines(data, encoding), sep, width, quoting)[start:]
        _check_size(len(widths), width := max([width, *widths]))

    folded = {cells.fold(cell) for row in head[start:] for cell in row[:WIDTH]}
    mark = decimal or cells.decimal_mark(folded)
    options = {"sep": sep.replace(" ", r"\s+"), "decimal": mark or ".", "quoting": quoting}
    options |= {"skiprows": start, "names": range(width), "skipinitialspace": b" " in data}
    options |= {"encoding": encoding, **PLAIN_READING}
    # Semicolons usually go with decimal commas, so there 1.234 cannot be taken on trust.
    as_text = sep == ";" and not mark and any(map(cells.is_ambiguous, folded))
    body = _cells(data, path, options, as_text)
    if not widths and b'"' in data and body[width - 1].hasnans:
        # A separator in quotes may have made up for a short row.
        widths = _widths(_lines(data, encoding), sep, width, quoting)[start:]
    reread = partial(_as_written, data, options)
    table = tidy_table(body, titles, start, reread=reread, decimal=decimal, usual_decimal=mark)
    named = max((j + 1 for j, title in enumerate(titles) if title), default=width)
    short = np.flatnonzero(np.isin(widths, range(2, named))) + start + 1
    origin = {"encoding": encoding, "sep": sep, "decimal": mark}
    return replace(
        table, origin=origin, unsure_rows=short if sep == " " else _slipped(table, short)
    )


def _cells(data: bytes, path: Any, options: dict[str, Any], as_text: bool) -> pd.DataFrame:
    """The body of the table. A column that pandas would change is read again, as text."""

    def read(dtype: Any) -> pd.DataFrame:
        return pd.read_csv(path or _lines(data, options["encoding"]), dtype=dtype, **options)

    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        body = read(object if as_text else None)
    inexact = {j: object for j, values in body.items() if _is_inexact(values)}
    return read(inexact) if inexact else body


def _slipped(table: Table, short: np.ndarray) -> np.ndarray:
    """The short rows that do not end their numbers in the last column of numbers.

    One that does lacks only text at its end. In any other, a cell may stand in the wrong column.
    """
    at = np.flatnonzero(np.isin(table.rows, short))
    full = np.setdiff1d(np.arange(min(len(table.rows), len(at) + HEAD_ROWS)), at) if len(at) else at
    for column in reversed(table.columns.values()) if len(at) else []:
        if replace(column, values=column.values[full if len(full) else at]).is_numeric:
            return table.rows[at[np.isnan(column.floats(column.values[at]))]]
    return at[:0]


def _refuse_nul(data: bytes, encoding: str) -> None:
    """pandas would end a cell at a NUL, in silence."""
    if b"\0" in data:
        for row, line in enumerate(_lines(data, encoding), 1):
            if "\0" in line:
                raise InputError("nul_byte", row=row)


def _as_written(data: bytes, options: dict[str, Any], j: int, column: Column) -> np.ndarray:
    """The cells of column j as text. Whole numbers will do, if none in the file is like 007."""
    if column.values.dtype.kind == "i" and not _has_leading_zeros(data, options["sep"]):
        return column.values
    body = pd.read_csv(_lines(data, options["encoding"]), usecols=[j], dtype=object, **options)
    return body[j].to_numpy()[column.rows - options["skiprows"] - 1]


def _has_leading_zeros(data: bytes, sep: str) -> bool:
    """The bytes of UTF-16, which has NULs among them, are not searched."""
    if b"\0" in data:
        return True
    text = np.frombuffer(data, np.uint8)
    starts = [start for start in (sep[0] + '\t\r\n" +').encode() if start in data]
    for i in range(0, len(text), BLOCK):
        block = text[i : i + BLOCK + 2]
        before, first, second = block[:-2], block[1:-1], block[2:]
        opens_cell = np.any([before == start for start in starts], axis=0)
        is_digit = (second >= ord("0")) & (second <= ord("9"))
        if (opens_cell & (first == ord("0")) & is_digit).any():
            return True
    return False


def _lines(data: bytes, encoding: str) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BytesIO(data), encoding)


def _first_rows(lines: io.TextIOWrapper, count: int, sep: str | None) -> tuple[list[list], str]:
    """The cells of the first lines, and what separates them."""
    # NumPy writes "# " before the header, and Excel may name the separator in the first line.
    top = [line.lstrip("\ufeff").removeprefix("# ") for line in islice(lines, count)]
    if declared := re.match(r'(?i)"?sep=(.)', "".join(top[:1])):
        sep, top[0] = sep or declared[1], "\n"
    if not sep:
        dialect = clevercsv.Detector().detect(
            "".join(top)[:SNIFFED_CHARACTERS], delimiters=[*",;\t|"]
        )
        sep = (dialect and dialect.delimiter) or " "
    sep = "\t" if sep in ("\\t", "tab") else sep
    if len(sep.encode()) != 1:
        raise InputError("bad_separator")
    csv.field_size_limit(LONGEST_CELL)
    return list(csv.reader(top, delimiter=sep, skipinitialspace=True)), sep


def _is_regular(data: bytes, sep: str, start: int, width: int) -> bool:
    """Whether each line is one full row. Most files are so, and this is quick to see."""
    text = np.frombuffer(data, np.uint8)
    blocks = np.array_split(text, 1 + len(text) // BLOCK)
    breaks, seps = (sum(np.count_nonzero(b == ord(mark)) for b in blocks) for mark in ("\n", sep))
    rows = int(breaks) + (not data.endswith(b"\n"))
    _check_size(rows - start, width)
    if b'"' in data:  # After an odd number of quotation marks, a cell runs on into the next line.
        quotes, ends = (np.flatnonzero(text == ord(mark)) for mark in '"\n')
        if (quotes.searchsorted(ends) % 2).any():
            return False
    return sep != " " and seps == rows * (width - 1)


def _widths(lines: io.TextIOWrapper, sep: str, width: int, quoting: Any) -> list[int]:
    """How many cells each row has. Nothing, if a stray quotation mark has swallowed rows."""
    text = map(str.strip, lines) if sep == " " else lines
    reader = csv.reader(text, delimiter=sep, skipinitialspace=True, quoting=quoting)
    widths, line = [], 0
    for row in reader:
        if reader.line_num > line + 1 and any(_holds_rows(cell, sep, width) for cell in row):
            return []
        widths.append(len(row))
        line = reader.line_num
    return widths


def _holds_rows(cell: str, sep: str, width: int) -> bool:
    """Whether most later lines of this cell are as wide as the table, and have a number."""
    first, *later = (line.split(sep) for line in cell.rstrip("\n").split("\n"))
    rows = [*later[:-1], later[-1] + first[1:]] if later else []  # The ends each hold a part.
    alike = [row for row in rows if len(row) == width and "number" in map(cells.kind, row)]
    return 2 * len(alike) >= len(rows) > 0


def _is_inexact(values: pd.Series) -> bool:
    """Whether pandas changed some cells: it gives each long stretch of a column its own type."""
    if values.dtype == float:  # One gap turns integers into floats, which are exact up to 2**53.
        return bool((abs(values.to_numpy()) >= EXACT_UP_TO).any())
    return pd.api.types.infer_dtype(values).startswith("mixed")


def _check_size(rows: int, width: int) -> None:
    if rows > MAX_ROWS or rows * width > MAX_CELLS:
        raise InputError("too_large", rows=rows, columns=width, most_rows=MAX_ROWS, limit=MAX_CELLS)


def _has_row_names(header: list[str], rows: list[list[str]], sep: str) -> bool:
    """Whether each row starts with a name that the header omits, as R's write.table has it."""
    rows = [row for row in rows if row]
    if not header or any(len(row) != len(header) + 1 or not row[-1].strip() for row in rows):
        return False
    split_decimals = sep == "," and all(row[-1].rstrip("%").isdigit() for row in rows)
    return not split_decimals and len({row[0] for row in rows}) == len(rows)
