"""Excel workbooks."""

import io
import math
import re
import zipfile
from dataclasses import replace

import pandas as pd
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from evalkit._support.findings import Finding, InputError
from evalkit.app.tables import cells
from evalkit.app.tables.layout import HEAD_ROWS, find_header
from evalkit.app.tables.question import ask
from evalkit.app.tables.table import Table, tidy_table

MAX_UNPACKED_BYTES = 500 * 10**6
MAX_CELLS = 10_000_000
FILLED_CELL = re.compile(rb"""[<:]c\s(?:[^>]*\s)?r=["']([A-Z]+)(\d+)[^>]*(?<!/)>""")


def read_workbook(
    name: str, content: bytes, sheet: str | int | None, decimal: str | None, header: int | None
) -> Table:
    """The table on the sheet asked for, or on the only sheet that holds one."""
    if content.startswith(b"PK"):
        _refuse_oversized(zipfile.ZipFile(io.BytesIO(content)))
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = [found for found in book.sheets_metadata if found.typ == SheetTypeEnum.WorkSheet]
    titles = [found.name for found in sheets]
    asked = [title for title in titles if cells.fold(title) == cells.fold(sheet)]
    asked = asked or [title for i, title in enumerate(titles, 1) if str(i) == str(sheet)]
    if sheet is not None and not asked:
        raise ask("unknown_sheet", {"sheet": titles}, name=sheet)
    grids = {title: _grid(book.get_sheet_by_name(title)) for title in asked or titles}
    filled = [title for title, rows in grids.items() if _holds_cases(rows)]
    shown = [found.name for found in sheets if found.visible == SheetVisibleEnum.Visible]
    filled = [title for title in filled if title in shown] or filled
    if len(filled) > 1:
        raise ask("several_sheets", {"sheet": filled})
    title = max(filled or grids, key=lambda title: len(grids[title]))
    rows = grids[title]
    head = [[*map(cells.text, row)] for row in rows[: HEAD_ROWS + (header or 0)]]
    names, start = find_header(head, header)
    body = pd.DataFrame(rows[start:], index=pd.RangeIndex(start + 1, len(rows) + 1), dtype=object)
    table = tidy_table(name, body.mask(body == "").infer_objects(), names, decimal=decimal)
    others = [other for other in titles if other != title]
    unused = [Finding("unused_sheets", sheets=others)] if others else []
    return replace(table, sheet=title, notes=(*table.notes, *unused))


def _grid(sheet: CalamineSheet) -> list[list]:
    """A sheet's cells. A cell that is merged down its column holds for each of those rows."""
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or []:
        for row in rows[top + 1 : bottom + 1] if left == right < len(rows[0]) else []:
            row[left] = rows[top][left]
    return rows


def _holds_cases(rows: list[list]) -> bool:
    """Whether rows with numbers share a class, as those of a read-me or a summary do not."""
    data = [row for row in rows[:HEAD_ROWS] if cells.has_number(row)]
    columns = [[cell for cell in column if cell != ""] for column in zip(*data, strict=True)]
    return any(len({*column}) < len(column) or {*column} == {0, 1} for column in columns)


def _refuse_oversized(archive: zipfile.ZipFile) -> None:
    size = sum(part.file_size for part in archive.infolist())
    if size > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES / 1e6
        raise InputError("workbook_too_large", size=math.ceil(size / 1e6), limit=limit)
    # A sheet is loaded as a full rectangle, so one far-off cell could exhaust the memory.
    total = 0
    for part in archive.namelist():
        letters, height = set(), 0
        for cell in FILLED_CELL.finditer(archive.read(part) if "calcChain" not in part else b""):
            letters.add(cell[1])
            height = max(height, int(cell[2]))
        width = max(map(_column_number, letters), default=0)
        if (total := total + width * height) > MAX_CELLS:
            raise InputError("sheet_too_large", rows=height, columns=width, limit=MAX_CELLS)


def _column_number(letters: bytes) -> int:
    """A is 1, Z is 26 and AA is 27."""
    return 26 * _column_number(letters[:-1]) + letters[-1] - ord("A") + 1 if letters else 0
