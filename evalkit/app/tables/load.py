"""From a path, an upload or a data frame to a Table."""

import codecs
import csv
import math
import os
import re
import zipfile
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import charset_normalizer
import pandas as pd
from pandas.api.types import infer_dtype, is_scalar
from pandas.errors import ParserError
from python_calamine import CalamineError

from evalkit._support.findings import InputError
from evalkit.app.tables.delimited import read_delimited
from evalkit.app.tables.question import ask
from evalkit.app.tables.table import Table, name_columns
from evalkit.app.tables.workbook import read_workbook

MAX_BYTES = 500 * 10**6
ENCODINGS = ["utf_16", "utf_16_le", "gb18030", "cp932", "cp1252"]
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
        data = path.read_bytes() if content is None else bytes(content)
        for signature, (form, call) in OTHER_FORMS.items():
            if re.match(signature, data[: 2**16].removeprefix(codecs.BOM_UTF8).lstrip()):
                raise InputError("other_form", name=path.name, form=form, call=call)
        if data.startswith(WORKBOOK_SIGNATURES):
            return read_workbook(path.name, data, sheet, decimal, header)
        encoding = encoding or _encoding(data)
        is_utf8 = codecs.lookup(encoding).name == "utf-8"
        utf8 = data if is_utf8 else data.decode(encoding).encode()
        table = read_delimited(path.name, utf8, sep, decimal, header)
        return replace(table, encoding=encoding)
    except OSError as error:
        folder = path.absolute().parent
        problem = InputError("cannot_open", path=str(source), reason=error.strerror, folder=folder)
    except (UnicodeError, LookupError) as error:
        if isinstance(error, KeyError | IndexError):
            raise
        problem = ask("wrong_encoding", {"encoding": []}, tried=encoding or "Unicode")
    except MemoryError:
        problem = InputError("out_of_memory")
    except (CalamineError, zipfile.BadZipFile, zlib.error, csv.Error, ParserError) as error:
        problem = InputError("damaged_file", name=path.name, reason=str(error).strip())
    raise problem


def _encoding(data: bytes) -> str:
    """UTF-8 where the bytes are valid UTF-8, which is a fact. Otherwise the library's guess."""
    with suppress(UnicodeError):
        if b"\0" not in data[:1000] and (data.isascii() or data.decode()):
            return "utf-8"
    readings = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=1)
    if not readings:
        raise UnicodeError
    # The least garbled one wins. The library's own ranking favours prose, which a table is not.
    return min(readings, key=lambda reading: reading.chaos).encoding.replace("_", "-")


def _from_frame(frame: Any, decimal: str | None) -> Table:
    if hasattr(frame, "get_columns"):
        frame = pd.DataFrame({column.name: _from_polars(column) for column in frame.get_columns()})
    if not isinstance(frame, pd.DataFrame):
        raise InputError("not_a_table", kind=type(frame).__name__)
    if frame.empty:
        raise InputError("empty_frame")
    if frame.index.dtype.kind not in "iu" or not frame.index.is_unique:
        frame = frame.reset_index(drop=True)
    plain = pd.DataFrame({j: _plain(values) for j, (_name, values) in enumerate(frame.items())})
    columns = name_columns(plain, list(frame.columns), decimal=decimal, in_frame=True)
    return Table("DataFrame", columns, frame.index)


def _plain(values: pd.Series) -> pd.Series:
    """A frame's column as NumPy numbers or as single objects. Lists are read as they print."""
    if isinstance(values.dtype, pd.SparseDtype):
        return values.sparse.to_dense()
    if values.dtype.kind == "f" or (values.dtype.kind in "biu" and not values.hasnans):
        return values.astype(getattr(values.dtype, "numpy_dtype", values.dtype))
    values = values.astype(object)
    is_mixed = infer_dtype(values).startswith("mixed")
    return values.map(lambda c: c if is_scalar(c) else str(c)) if is_mixed else values


def _from_polars(column: Any) -> pd.Series:
    # NumPy would turn integers with gaps into floats, and `to_pandas` needs pyarrow.
    if column.dtype.is_float() or (column.dtype.is_integer() and not column.null_count()):
        return pd.Series(column.to_numpy())
    return pd.Series(column.to_list(), dtype=object)
