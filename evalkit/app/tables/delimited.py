"""CSV, TSV and their kin."""

import csv
import io
import re
import warnings
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

import chardet
import pandas as pd

from evalkit._support.findings import InputError
from evalkit.app.tables import cells
from evalkit.app.tables.layout import EDGE_ROWS, WIDE, find_header, telling_columns
from evalkit.app.tables.table import Table, tidy_table

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
ENCODINGS = (*UNICODE, "gb18030", "cp932", "cp1252")
BLOCK = 2**15
SEPARATORS = ",;\t|"
# Before 3.1, pandas' default parser can be one bit out, which merges neighbouring scores.
_OLD_PANDAS = tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1)
_EXACT_FLOATS = {"float_precision": "round_trip"} if _OLD_PANDAS else {}


def read_delimited(
    name: str,
    file: BinaryIO,
    path: Path | None,
    encoding: str | None,
    sep: str | None,
    decimal: str | None,
    header: int | None,
) -> Table:
    """The table in a text file; `path` is where it lies on disk, if it does."""
    encoding = encoding or _detect_encoding(file)
    sep = "\t" if sep in ("\\t", "tab") else sep
    if sep is not None and len(sep) != 1:
        raise InputError("bad_separator")
    # A note below the table may hold more separators than any row of it.
    file.seek(max(0, file.seek(0, io.SEEK_END) - 2000))
    last_lines = file.read().splitlines()[1:]
    file.seek(0)
    try:
        text = io.TextIOWrapper(file, encoding)
    except LookupError:
        raise InputError("unknown_encoding", encoding=encoding) from None
    with text:
        return _read_text(name, text, path, last_lines, sep, decimal, header)


def _read_text(
    name: str,
    text: io.TextIOWrapper,
    path: Path | None,
    last_lines: list[bytes],
    sep: str | None,
    decimal: str | None,
    header: int | None,
) -> Table:
    # NumPy writes "# " before the header.
    lines = [line.lstrip("\ufeff").removeprefix("# ") for line in islice(text, 10 * EDGE_ROWS)]
    if lines and (declared := re.match(r'(?i)"?sep=(.)', lines[0])):
        sep, lines[0] = sep or declared[1], "\n"
    sep = sep or _detect_separator(lines[:EDGE_ROWS])
    csv.field_size_limit(2**31 - 1)  # a cell may hold a whole document
    reader = csv.reader(lines, delimiter=sep, skipinitialspace=True)
    head, lines_before = [], [0]
    for row in islice(reader, EDGE_ROWS):
        head.append(row)
        lines_before.append(reader.line_num)
        if len(head) > 30 + (header or 0) and len(head[-30]) > WIDE:
            break  # thirty rows of a wide table are enough
    titles, start = find_header(head, header)
    if _has_row_names(titles, head[start:], sep):
        titles = ["", *titles]
    width = max(map(len, [titles, *head[start:]]))
    shown = telling_columns(titles, width)
    folded = {(j, cells.fold(row[j])) for row in head[start:] for j in shown if j < len(row)}
    decimal = decimal or cells.decimal_mark(cell for _j, cell in folded)
    # Semicolons usually go with decimal commas, so there 1.234 cannot be taken on trust.
    unsure = head[start:] if sep == ";" and not decimal else []
    typed = {pair for row in unsure for pair in enumerate(row) if not pair[1].isdigit()}
    doubtful = [j for j, cell in typed if cells.is_ambiguous(cells.fold(cell))]
    widths = [width, *(n.count(sep.encode()) + 1 for n in last_lines)]

    def parse(as_text: list[int]) -> pd.DataFrame:
        options: dict[str, Any] = {
            "names": range(max(widths)),
            "dtype": dict.fromkeys(as_text, object) or None,  # even an empty one slows pandas
        }
        options |= {"sep": sep, "decimal": decimal or "."}
        options["skipinitialspace"] = sep == " " or any(
            f"{sep} " in line for line in lines if " " in line
        )
        # pandas reads a UTF-8 path on several cores, but miscounts unusual rows that it skips.
        plain_top = lines_before[start] == start and text.newlines in ("\n", "\r\n")
        if path and plain_top and text.encoding.startswith("utf-8"):
            return _parse(path, start, skiprows=start, encoding=text.encoding, **options)
        text.seek(0)
        for _line in range(lines_before[start]):
            text.readline()
        return _parse(text, start, **options)

    body = parse(doubtful)
    # One gap turns a column of integers into floats, which are not exact beyond 2**53.
    if huge := [
        j for j, kind in body.dtypes.items() if kind != "int64" and _has_huge_floats(body[j])
    ]:
        body = parse(doubtful + huge)
    table = tidy_table(name, body, titles, decimal)
    return replace(table, encoding=text.encoding, sep=sep, decimal=decimal)


def _detect_encoding(file: BinaryIO) -> str:
    # The first letter that tells encodings apart may come a million rows down.
    while (block := file.read(BLOCK)) and block.isascii():
        pass
    file.seek(max(0, file.tell() - len(block) - 100) if block else 0)
    sample = file.read(2 * BLOCK if block else 2000)
    if b"\0" not in sample and not sample.isascii():
        # English text and repeated labels would drown the few cells that tell.
        pieces = re.split(rb"[,;\t\r\n]", sample)
        sample = b" ".join(dict.fromkeys(piece for piece in pieces if not piece.isascii()))
    found = chardet.detect(sample, include_encodings=ENCODINGS)["encoding"]
    if found is None:
        raise InputError("not_text")
    return "utf-8" if found == "ascii" else found.lower()


def _detect_separator(lines: list[str]) -> str:
    filled = [line for line in lines if line.strip()]
    seen = [sep for sep in SEPARATORS if any(sep in line for line in filled)]
    common = [sep for sep in SEPARATORS if 2 * sum(sep in line for line in filled) > len(filled)]
    candidates = common or seen or [" "]
    if len(candidates) == 1:
        return candidates[0]
    import clevercsv  # slow to import, and most files leave no choice

    sample = "".join([line for line in filled if any(sep in line for sep in candidates)][:40])
    dialect = clevercsv.Detector().detect(sample, delimiters=candidates)
    if dialect is None or not dialect.delimiter:
        raise InputError("unclear_separator")
    return str(dialect.delimiter)


def _has_row_names(header: list[str], rows: list[list[str]], sep: str) -> bool:
    """Whether each row starts with a name that the header omits, as R's write.table has it."""
    rows = [row for row in rows if row]
    if not header or any(len(row) != len(header) + 1 for row in rows):
        return False
    ends = [row[-1].strip() for row in rows]
    split_decimals = sep == "," and all(end.rstrip("%").isdigit() for end in ends)
    return all(ends) and not split_decimals and len({row[0] for row in rows}) == len(rows)


def _has_huge_floats(values: pd.Series) -> bool:
    if values.dtype == object:  # chunks of numbers among chunks of text
        return any(isinstance(cell, float) and abs(cell) >= 2**53 for cell in values.iloc[::500])
    return values.dtype.kind == "f" and bool((abs(values.to_numpy()) >= 2**53).any())


def _parse(file: Path | io.TextIOWrapper, start: int, **options: Any) -> pd.DataFrame:
    """The rows after the first `start`, indexed by row number."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)  # Column sorts out mixed cells
            body = pd.read_csv(
                file,
                header=None,
                compression=None,
                index_col=False,
                skip_blank_lines=False,
                keep_default_na=False,
                na_values=[*cells.MISSING, *map(str.upper, cells.MISSING), "NaN"],
                **options,
                **_EXACT_FLOATS,
            )
    except pd.errors.ParserError as error:
        unseen = start - options.get("skiprows", 0)
        if line := re.search(r"fields in line (\d+)", str(error)):
            raise InputError("too_many_cells", row=unseen + int(line[1])) from None
        if row := re.search(r"string starting at row (\d+)", str(error)):
            raise InputError("open_quote", row=unseen + int(row[1]) + 1) from None
        if "Calling read" in str(error):  # how pandas reports Ctrl-C while Python decodes
            raise KeyboardInterrupt from None
        raise
    return body.set_axis(pd.RangeIndex(start + 1, start + 1 + len(body)))
