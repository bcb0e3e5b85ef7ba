"""From a path, an upload or a data frame to a Table."""

import csv
import io
import os
import zipfile
import zlib
from pathlib import Path
from typing import Any

import pandas as pd
from python_calamine import CalamineError

from evalkit._support.findings import InputError
from evalkit.app.tables.delimited import read_delimited
from evalkit.app.tables.table import Table, name_columns
from evalkit.app.tables.workbook import read_workbook

MAX_BYTES = 10**9
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def load_table(
    source: Any,
    content: bytes | memoryview | None = None,
    *,
    encoding: str | None = None,
    sep: str | None = None,
    decimal: str | None = None,
    sheet: str | int | None = None,
    header: int | None = None,
) -> Table:
    """The table at a path or in a data frame; for an upload, give its name and its `content`."""
    if decimal not in (None, ".", ","):
        raise InputError("bad_decimal")
    if not isinstance(source, str | os.PathLike):
        return _from_frame(source, decimal)
    path = Path(os.path.expanduser(source))
    try:
        size = path.stat().st_size if content is None else len(content)
        if size > MAX_BYTES:
            raise InputError("file_too_large", size=size / 1e6, limit=MAX_BYTES / 1e6)
        if content is None and not path.is_file():
            content = path.read_bytes()  # a pipe can be read only once
        with path.open("rb") if content is None else io.BytesIO(content) as file:
            is_workbook = file.read(4) in WORKBOOK_SIGNATURES
            file.seek(0)
            if is_workbook:
                return read_workbook(path.name, file.read(), sheet, decimal, header)
            on_disk = path if content is None else None
            return read_delimited(path.name, file, on_disk, encoding, sep, decimal, header)
    except OSError as error:
        problem = InputError("cannot_open", path=os.fspath(source), reason=error.strerror)
    except UnicodeError as error:
        problem = InputError(
            "wrong_encoding",
            name=path.name,
            encoding=encoding or getattr(error, "encoding", "Unicode"),
        )
    except (CalamineError, zipfile.BadZipFile, zlib.error, csv.Error) as error:
        problem = InputError("damaged_file", name=path.name, reason=error)
    raise problem


def _from_frame(frame: Any, decimal: str | None) -> Table:
    if hasattr(frame, "get_columns"):
        frame = pd.DataFrame({column.name: _from_polars(column) for column in frame.get_columns()})
    if not isinstance(frame, pd.DataFrame):
        raise InputError("not_a_table", kind=type(frame).__name__)
    if frame.empty:
        raise InputError("empty_frame")
    if frame.index.dtype.kind not in "iu" or not frame.index.is_unique:
        frame = frame.reset_index(drop=True)
    return Table("DataFrame", name_columns(frame, list(frame.columns), decimal))


def _from_polars(column: Any) -> pd.Series:
    # NumPy would turn integers with gaps into floats, and `to_pandas` needs pyarrow.
    if column.dtype.is_float() or (column.dtype.is_integer() and not column.null_count()):
        return pd.Series(column.to_numpy())
    return pd.Series(column.to_list(), dtype=object)
