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
from evalkit.app.tables.layout import HEAD_ROWS, WIDTH, find_header
from evalkit.app.tables.table import MAX_ROWS, Table, tidy_table

MAX_CELLS = 50_000_000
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
    unsure = sep == ";" and not mark and any(map(cells.is_ambiguous, folded))
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        body = pd.read_csv(
            path or _lines(data, encoding), dtype=object if unsure else None, **options
        )
    if as_text := {j: object for j, values in body.items() if _is_inexact(values)}:
        body = pd.read_csv(path or _lines(data, encoding), dtype=as_text, **options)
    reread = partial(_as_written, data, options)
    table = tidy_table(body, titles, start, reread=reread, decimal=decimal, usual_decimal=mark)
    named = max((j + 1 for j, title in enumerate(titles) if title), default=width)
    may_slip = sep == " " or [*table.columns.values()][-1].is_numeric
    short = (
        (start + 1 + np.flatnonzero(np.isin(widths, range(2, named)))).tolist() if may_slip else []
    )
    origin = {"encoding": encoding, "sep": sep, "decimal": mark}
    return replace(table, origin=origin, unsure_rows=short)


def _as_written(data: bytes, options: dict[str, Any], j: int, rows: np.ndarray) -> np.ndarray:
    """Column j as text, in the rows with these numbers."""
    body = pd.read_csv(_lines(data, options["encoding"]), usecols=[j], dtype=object, **options)
    return body[j].to_numpy()[rows - options["skiprows"] - 1]


def _lines(data: bytes, encoding: str) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BytesIO(data), encoding)


def _first_rows(lines: io.TextIOWrapper, count: int, sep: str | None) -> tuple[list[list], str]:
    """The cells of the first lines, and what separates them."""
    # NumPy writes "# " before the header, and Excel may name the separator in the first line.
    top = [line.lstrip("\ufeff").removeprefix("# ") for line in islice(lines, count)]
    if declared := re.match(r'(?i)"?sep=(.)', "".join(top[:1])):
        sep, top[0] = sep or declared[1], "\n"
    if not sep:
        dialect = clevercsv.Detector().detect("".join(top)[:20_000], delimiters=[*",;\t|"])
        sep = (dialect and dialect.delimiter) or " "
    sep = "\t" if sep in ("\\t", "tab") else sep
    if len(sep.encode()) != 1:
        raise InputError("bad_separator")
    csv.field_size_limit(2**31 - 1)  # A cell may hold a whole document.
    return list(csv.reader(top, delimiter=sep, skipinitialspace=True)), sep


def _is_regular(data: bytes, sep: str, start: int, width: int) -> bool:
    """Whether each line is one full row. Most files are so, and this is quick to see."""
    text = np.frombuffer(data, np.uint8)
    blocks = np.array_split(text, 1 + len(text) // 2**18)  # Each fits the processor's cache.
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
        return bool((abs(values.to_numpy()) >= 2**53).any())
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
