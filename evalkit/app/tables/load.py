"""From a path, an upload or a data frame to a Table."""

import codecs
import csv
import math
import os
import re
import zipfile
import zlib
from dataclasses import replace
from numbers import Integral
from pathlib import Path
from typing import Any

import charset_normalizer
import numpy as np
import pandas as pd
from pandas.errors import ParserError
from python_calamine import CalamineError

from evalkit._support.findings import InputError
from evalkit.app.tables.column import EXACT_UP_TO
from evalkit.app.tables.delimited import read_delimited
from evalkit.app.tables.question import Question
from evalkit.app.tables.table import Table, name_columns
from evalkit.app.tables.workbook import MB, read_workbook

MAX_MB = 500
FIRST_BYTES = 2**16  # These show the form of a file.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "gb18030", "cp932", "cp1252"]
ANY_GARBLING = 2  # More than the library ever measures, so that it drops no reading.
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# How other forms of a table begin, with their names and the pandas call that reads each.
OTHER_FORMS = {
    rb"PAR1[\0\x15]": ("Parquet", "read_parquet(path)"),
    rb"ARROW1": ("Feather", "read_feather(path)"),
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ": ("gzip, bzip2 or xz", "read_csv(path)"),
    rb'\{\s*".*\}\s*\n\s*\{': ("JSON Lines", "read_json(path, lines=True)"),
    rb'(\[\s*)?\{\s*"|\[\s*\[': ("JSON", "read_json(path)"),
}
NO_TABLES = {b"%PDF-": "PDF", b"\x89PNG": "PNG", b"\xff\xd8\xff": "JPEG"}


def load_table(
    source: Any,
    content: bytes | None = None,
    *,
    encoding: str | None = None,
    sep: str | None = None,
    decimal: str | None = None,
    sheet: str | int | None = None,
    header: int | None = None,
) -> Table:
    """The table at a path or in a data frame. For an upload, give its name and its `content`."""
    _check_options(encoding, sep, decimal, header)
    if not isinstance(source, str | os.PathLike):
        return _from_frame(source, decimal)
    path = Path(os.path.expanduser(source))
    try:
        data = _bytes_of(path) if content is None else bytes(content)
        _refuse_other_forms(data[:FIRST_BYTES], path.name)
        if data.startswith(WORKBOOK_SIGNATURES):
            table = read_workbook(data, sheet, decimal, header)
        else:
            file = path if content is None and path.is_file() else None
            table = read_delimited(data, file, encoding or _encoding(data), sep, decimal, header)
        return replace(table, origin={"source": path.name, **table.origin})
    except OSError as error:
        folder = path.absolute().parent
        problem = InputError("cannot_open", path=str(source), reason=error.strerror, folder=folder)
    except (UnicodeError, LookupError) as error:
        if isinstance(error, KeyError | IndexError):  # Not the lookup of a codec.
            raise
        problem = Question("wrong_encoding", encoding=[], tried=encoding or "Unicode")
    except MemoryError:
        problem = InputError("out_of_memory")
    except (CalamineError, zipfile.BadZipFile, zlib.error, csv.Error, ParserError) as error:
        problem = InputError("damaged_file", name=path.name, reason=str(error).strip())
    raise problem


def _check_options(encoding: object, sep: object, decimal: object, header: object) -> None:
    if decimal not in (None, ".", ","):
        raise InputError("bad_decimal")
    if not isinstance(header, Integral | None):
        raise InputError("header_is_no_number", given=header)
    if not isinstance(sep, str | None):
        raise InputError("bad_separator")
    if not isinstance(encoding, str | None):
        raise InputError("bad_encoding")


def _bytes_of(path: Path) -> bytes:
    if (size := math.ceil(path.stat().st_size / MB)) > MAX_MB:
        raise InputError("file_too_large", size=size, limit=MAX_MB)
    return path.read_bytes()


def _refuse_other_forms(start: bytes, name: str) -> None:
    start = start.lstrip(codecs.BOM_UTF8 + b" \r\n")
    for signature, (form, call) in OTHER_FORMS.items():
        if re.match(signature, start):
            raise InputError("other_form", name=name, form=form, call=call)
    for signature, form in NO_TABLES.items():
        if start.startswith(signature):
            raise InputError("no_table_in_file", name=name, form=form)


def _encoding(data: bytes) -> str:
    """UTF-8 if it is among the readings, or else the least garbled one."""
    if data.isascii() and b"\0" not in data:  # With NULs it would be UTF-16.
        return "utf-8"
    readings = charset_normalizer.from_bytes(
        data,
        cp_isolation=ENCODINGS,
        threshold=ANY_GARBLING,
        preemptive_behaviour=False,  # Or it would believe a "charset=" in a cell.
    )
    # The library's own order favours prose, which a table is not.
    best = min(readings, key=lambda found: (found.encoding != "utf_8", found.chaos), default=None)
    return best.encoding.replace("_", "-") if best else "utf-8"


def _from_frame(frame: Any, decimal: str | None) -> Table:
    is_pandas = isinstance(frame, pd.DataFrame)
    if not is_pandas and not hasattr(frame, "get_columns"):  # That is how polars lists them.
        raise InputError("not_a_table", kind=type(frame).__name__)
    if 0 in frame.shape:
        raise InputError("empty_frame")
    series = [values for _name, values in frame.items()] if is_pandas else frame.get_columns()
    titles = list(frame.columns)
    for name in frame.index.names if is_pandas else []:  # An index with a name is a column too.
        if name is not None and name not in titles:
            titles.append(name)
            series.append(frame.index.get_level_values(name))
    has_numbers = is_pandas and frame.index.dtype.kind in "iu" and frame.index.is_unique
    rows = np.asarray(frame.index) if has_numbers else np.arange(len(frame))
    columns = name_columns([*map(_array, series)], rows, titles, decimal=decimal, in_frame=True)
    features = frame.attrs.get("evalkit_features", ()) if is_pandas else ()
    return Table(columns, [], {"source": "DataFrame"}, features=features)


def _array(series: Any) -> np.ndarray:
    """A frame's column as NumPy numbers, or as single objects. A list is read as it prints."""
    if isinstance(series.dtype, pd.DatetimeTZDtype):
        return series.to_numpy("datetime64[us]")  # In UTC.
    values = np.asarray(series)
    if values.dtype.kind == "M":
        return values.astype("datetime64[us]")
    # Integers with a gap have just become floats, which are not exact beyond 2**53.
    is_number = values.ndim == 1 and values.dtype.kind in "biuf"
    if is_number and not (values.dtype == float and (abs(values) >= EXACT_UP_TO).any()):
        return values
    objects = pd.Series(series.to_list(), dtype=object)
    if pd.api.types.infer_dtype(objects).startswith("mixed"):
        objects = objects.map(lambda cell: cell if pd.api.types.is_scalar(cell) else str(cell))
    return objects.to_numpy(object, na_value=None)
