"""Excel workbooks."""

import io
import math
import re
import zipfile
from dataclasses import replace
from functools import cache

import pandas as pd
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from evalkit._support.findings import Finding, InputError
from evalkit.app.tables import cells, names
from evalkit.app.tables.layout import EDGE_ROWS, find_header
from evalkit.app.tables.table import Table, tidy_table

MAX_UNPACKED_BYTES = 10**9
MAX_CELLS = 50_000_000
MAX_SPARSE_CELLS = 5_000_000  # in a sheet that is nine tenths empty


def read_workbook(
    name: str, content: bytes, sheet: str | int | None, decimal: str | None, header: int | None
) -> Table:
    """The table on the sheet asked for, or on the only sheet that holds one."""
    if content.startswith(b"PK"):
        _refuse_oversized(zipfile.ZipFile(io.BytesIO(content)))
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    titles = [found.name for found in book.sheets_metadata if found.typ == SheetTypeEnum.WorkSheet]
    tables, errors = [], []
    for title in titles if sheet is None else [_find_sheet(titles, sheet)]:
        rows = book.get_sheet_by_name(title).to_python(skip_empty_area=False)
        try:
            tables.append(replace(_read_sheet(name, rows, decimal, header), sheet=title))
        except ValueError as error:
            errors.append((len(rows), InputError("about_sheet", sheet=title, problem=error)))
    with_data = [table for table in tables if _holds_data(table)]
    shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    with_data = [table for table in with_data if table.sheet in shown] or with_data
    if len(with_data) > 1:
        raise InputError("several_sheets", sheets=[table.sheet for table in with_data])
    # With no sheet of data, the longest sheet is the one whose fault is worth hearing.
    table = max(with_data or tables, key=len, default=None)
    length, problem = max(errors, key=lambda error: error[0], default=(0, InputError("no_sheet")))
    if table is None or (not with_data and length > len(table)):
        raise problem
    if others := [title for title in titles if title != table.sheet]:
        note = Finding("unused_sheets", sheets=others)
        table = replace(table, notes=(*table.notes, note))
    return table


def _find_sheet(titles: list[str], sheet: str | int) -> str:
    for title in titles:
        if cells.fold(title) == cells.fold(sheet):
            return title
    if str(sheet).isdecimal() and 1 <= int(sheet) <= len(titles):
        return titles[int(sheet) - 1]
    raise InputError("unknown_sheet", sheet=sheet, sheets=titles)


def _read_sheet(name: str, rows: list[list], decimal: str | None, header: int | None) -> Table:
    head = [[cells.text(cell) for cell in row] for row in rows[:EDGE_ROWS]]
    titles, start = find_header(head, header)
    body = pd.DataFrame(rows[start:], index=pd.RangeIndex(start + 1, len(rows) + 1), dtype=object)
    return tidy_table(name, body.mask(body == "").infer_objects(), titles, decimal)


def _holds_data(table: Table) -> bool:
    labels = [
        name
        for name in table.label_candidates()
        if len(table.label_values(name)) < len(table) or names.says(name, names.TRUTH)
    ]
    return any(set(table.score_candidates()) - {label} for label in labels)


def _refuse_oversized(archive: zipfile.ZipFile) -> None:
    size = sum(part.file_size for part in archive.infolist())
    if size > MAX_UNPACKED_BYTES:
        raise InputError(
            "workbook_too_large", size=math.ceil(size / 1e6), limit=MAX_UNPACKED_BYTES / 1e6
        )
    # A sheet is loaded as a full rectangle, so one far-off cell could exhaust the memory.
    for part in archive.namelist():
        if re.fullmatch(r"xl/worksheets/[^/]+\.xml", part):
            width = height = filled = 0
            for cell in re.finditer(rb'<c r="([A-Z]+)(\d+)"[^>/]*><[vfi]', archive.read(part)):
                width, height = max(width, _column_number(cell[1])), int(cell[2])
                filled += 1
            limit = min(MAX_CELLS, max(MAX_SPARSE_CELLS, 10 * filled))
            if width * height > limit:
                raise InputError("sheet_too_large", rows=height, columns=width, limit=limit)


@cache
def _column_number(letters: bytes) -> int:
    """A is 1, Z is 26 and AA is 27."""
    return 26 * _column_number(letters[:-1]) + letters[-1] - ord("A") + 1 if letters else 0
