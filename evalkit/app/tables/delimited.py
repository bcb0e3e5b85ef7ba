"""CSV, TSV and their kin."""

import csv
import io
import re
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from evalkit._support.findings import InputError
from evalkit.app.tables import cells
from evalkit.app.tables.layout import HEAD_ROWS, find_header
from evalkit.app.tables.table import MAX_ROWS, Table, tidy_table

MAX_CELLS = 50_000_000
SEPARATORS = ",;\t|"
# Before 3.1, pandas' default parser can be one bit out, which merges neighbouring scores.
_OLD_PANDAS = tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1)
PLAIN_READING: dict[str, Any] = {
    "index_col": False,
    "skip_blank_lines": False,  # so that rows keep their numbers
    "low_memory": False,  # one type for a whole column
    "keep_default_na": False,  # "null" and "None" may be classes
    "na_values": ["", "NA", "N/A", "NaN", "nan", "#N/A"],
} | ({"float_precision": "round_trip"} if _OLD_PANDAS else {})


def read_delimited(
    name: str, utf8: bytes, sep: str | None, decimal: str | None, header: int | None
) -> Table:
    """The table in this text."""
    if b"\r" in utf8[:100_000] and b"\n" not in utf8[:100_000]:
        utf8 = utf8.replace(b"\r", b"\n")
    lines = [line.decode() for line in islice(io.BytesIO(utf8), HEAD_ROWS + (header or 0))] or [""]
    # NumPy writes "# " before the header, and Excel may name the separator in the first line.
    top = [line.lstrip("\ufeff").removeprefix("# ") for line in lines]
    if declared := re.match(r'(?i)"?sep=(.)', top[0]):
        sep, top[0] = sep or declared[1], "\n"
    sep = "\t" if sep in ("\\t", "tab") else sep or _separator(top)
    if len(sep.encode()) != 1:
        raise InputError("bad_separator")

    csv.field_size_limit(2**31 - 1)  # a cell may hold a whole document
    reader = csv.reader(top, delimiter=sep, skipinitialspace=True)
    head, ends = [], [0]
    for row in reader:
        head.append(row)
        ends.append(reader.line_num)
        if len(head) > 4 + (header or 0) and sum(map(len, head[-5:])) > 1000:
            break  # a few rows of a wide table are enough
    titles, start = find_header(head, header)
    if _has_row_names(titles, head[start:], sep):
        titles = ["", *titles]
    offset = len("".join(lines[: ends[start]]).encode())
    width = max(map(len, [titles, *head[start:]]))
    widths, quoting = _row_widths(utf8, offset, sep, width)

    folded = [cells.fold(cell) for cell in set().union(*head[start:])]
    mark = decimal or cells.decimal_mark(folded)
    # Semicolons usually go with decimal commas, so there 1.234 cannot be taken on trust.
    unsure = sep == ";" and not mark and any(map(cells.is_ambiguous, folded))

    def parse(dtype: Any) -> pd.DataFrame:
        file = io.BytesIO(utf8)
        file.seek(offset)
        return pd.read_csv(
            file,
            sep=sep,
            names=range(max(width, widths.max(initial=0))),
            dtype=dtype,
            decimal=mark or ".",
            quoting=quoting,
            skipinitialspace=sep == " " or any(f"{sep} " in line for line in top),
            **PLAIN_READING,
        )

    body = parse(object if unsure else None)
    # One gap turns a column of integers into floats, which are not exact beyond 2**53.
    floats = body.select_dtypes(float)
    if huge := list(floats.columns[(abs(floats.to_numpy()) >= 2**53).any(axis=0)]):
        body = parse(dict.fromkeys(huge, object))
    body.index = pd.RangeIndex(start + 1, start + 1 + len(body))
    table = tidy_table(name, body, titles, decimal=decimal, usual_decimal=mark)
    named = max((j + 1 for j, title in enumerate(titles) if title), default=width)
    short = start + 1 + np.flatnonzero(widths < named)
    return replace(table, sep=sep, decimal=mark, short_rows=tuple(short.tolist()))


def _separator(lines: list[str]) -> str:
    filled = [line for line in lines if line.strip()]
    seen = [sep for sep in SEPARATORS if any(sep in line for line in filled)]
    common = [sep for sep in SEPARATORS if 2 * sum(sep in line for line in filled) > len(filled)]
    candidates = common or seen or [" "]
    if len(candidates) == 1:
        return candidates[0]
    import clevercsv  # slow to import, and most files leave no choice

    sample = "".join([line for line in filled if any(sep in line for sep in candidates)][:40])
    dialect = clevercsv.Detector().detect(sample[:50_000], delimiters=candidates)
    if dialect is None or not dialect.delimiter:
        raise InputError("unclear_separator")
    return str(dialect.delimiter)


def _row_widths(utf8: bytes, offset: int, sep: str, width: int) -> tuple[np.ndarray, int]:
    """The cells in each row (no list, if all have `width`), and whether quotes enclose cells."""
    body = np.frombuffer(utf8, np.uint8)[offset:]
    blocks = np.array_split(body, 1 + len(body) // 2**18)  # each fits the processor's cache
    breaks, seps = (sum(np.count_nonzero(b == ord(c)) for b in blocks) for c in ("\n", sep))
    rows = int(breaks) + (not utf8.endswith(b"\n"))
    _check_size(rows, width)
    if seps == rows * (width - 1) and sep != " " and utf8.find(b'"', offset) < 0:
        return np.array([], int), csv.QUOTE_MINIMAL
    for quoting in csv.QUOTE_MINIMAL, csv.QUOTE_NONE:
        text = io.TextIOWrapper(io.BytesIO(utf8[offset:]), "utf-8")
        lines = map(str.strip, text) if sep == " " else text
        widths = []
        for row in csv.reader(lines, delimiter=sep, skipinitialspace=True, quoting=quoting):
            if any("\n" in cell and _holds_rows(cell, sep, width) for cell in row):
                break  # a stray quotation mark has swallowed rows, so such marks are plain text
            widths.append(len(row))
        else:
            break
    _check_size(len(widths), max(widths, default=0))
    return np.array(widths, int), quoting


def _holds_rows(cell: str, sep: str, width: int) -> bool:
    """Whether most later lines of this cell are as wide as the table, and have a number."""
    lines = [line.split(sep) for line in cell.splitlines()]
    rows = [lines[-1] + lines[0][1:], *lines[1:-1]]  # the first and last line each hold a part
    alike = [row for row in rows if len(row) == width and cells.has_number(row)]
    return 2 * len(alike) >= len(rows)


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
