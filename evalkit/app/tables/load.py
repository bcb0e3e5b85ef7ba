"""From a path, an upload or a data frame to a Table."""

import csv
import io
import math
import os
import re
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_scalar
from python_calamine import CalamineError

from evalkit._support.findings import InputError
from evalkit.app.tables.delimited import read_delimited
from evalkit.app.tables.table import Table, name_columns
from evalkit.app.tables.workbook import read_workbook

MAX_BYTES = 10**9
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# How other forms of a table begin, with their names and the pandas call that reads each.
OTHER_FORMS = {
    rb"PAR1[\0\x15]": ("Parquet", "read_parquet(path)"),
    rb"ARROW1": ("Feather", "read_feather(path)"),
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ": ("gzip, bzip2 or xz", "read_csv(path)"),
    rb'\{\s*".*\}\s*\n\s*\{': ("JSON Lines", "read_json(path, lines=True)"),
    rb'(\[\s*)?\{\s*"|\[\s*\[': ("JSON", "read_json(path)"),
}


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
            raise InputError("file_too_large", size=math.ceil(size / 1e6), limit=MAX_BYTES / 1e6)
        if content is None and not path.is_file():
            content = path.read_bytes()  # a pipe can be read only once
        with path.open("rb") if content is None else io.BytesIO(content) as file:
            start = file.read(2**16).removeprefix(b"\xef\xbb\xbf").lstrip()
            file.seek(0)
            for signature, (form, call) in OTHER_FORMS.items():
                if re.match(signature, start):
                    raise InputError("other_form", name=path.name, form=form, call=call)
            if start.startswith(WORKBOOK_SIGNATURES):
                return read_workbook(path.name, file.read(), sheet, decimal, header)
            on_disk = path if content is None else None
            return read_delimited(path.name, file, on_disk, encoding, sep, decimal, header)
    except OSError as error:
        code = "cannot_open" if path.is_absolute() else "cannot_open_here"
        folder = "" if path.is_absolute() else os.getcwd()
        problem = InputError(code, path=os.fspath(source), reason=error.strerror, folder=folder)
    except UnicodeError as error:
        # Python calls each one-byte encoding "charmap".
        tried = encoding or getattr(error, "encoding", "Unicode").replace("charmap", "Windows-1252")
        problem = InputError("wrong_encoding", name=path.name, encoding=tried)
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
    for j in np.flatnonzero(frame.dtypes == "object"):
        if infer_dtype(frame.iloc[:, j]).startswith("mixed"):  # lists are read as they print
            frame = frame.copy(deep=False)
            frame.isetitem(j, frame.iloc[:, j].map(lambda c: c if is_scalar(c) else str(c)))
    return Table("DataFrame", name_columns(frame, list(frame.columns), decimal))


def _from_polars(column: Any) -> pd.Series:
    # NumPy would turn integers with gaps into floats, and `to_pandas` needs pyarrow.
    if column.dtype.is_float() or (column.dtype.is_integer() and not column.null_count()):
        return pd.Series(column.to_numpy())
    return pd.Series(column.to_list(), dtype=object)
