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
from evalkit.app.tables.layout import HEAD_ROWS, Pattern, find_header
from evalkit.app.tables.question import Question
from evalkit.app.tables.table import Table, tidy_table

MB = 1e6
MAX_UNPACKED_MB = 500
MAX_CELLS = 10_000_000
FILLED_CELL = re.compile(rb"""[<:]c\s(?:[^>]*\s)?r=["']([A-Z]+)(\d+)[^>]*(?<!/)>""")


def read_workbook(
    content: bytes, sheet: str | int | None, decimal: str | None, header: int | None
) -> Table:
    """The table on the sheet asked for, or on the only sheet that holds cases."""
    if content.startswith(b"PK"):
        _refuse_oversized(zipfile.ZipFile(io.BytesIO(content)))
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = [found for found in book.sheets_metadata if found.typ == SheetTypeEnum.WorkSheet]
    titles = [found.name for found in sheets]
    shown = [found.name for found in sheets if found.visible == SheetVisibleEnum.Visible]
    wanted = titles if sheet is None else _asked_for(sheet, titles)
    grids = {title: _grid(book.get_sheet_by_name(title)) for title in wanted}
    title = _sheet_with_cases(grids, shown)
    names, start = find_header(grids[title][: HEAD_ROWS + (header or 0)], header)
    body = pd.DataFrame(grids[title][start:], dtype=object)
    table = tidy_table(body.mask(body == "").infer_objects(), names, start, decimal=decimal)
    if others := [other for other in titles if other != title]:
        table.notes.append(Finding("unused_sheets", sheets=others))
    return replace(table, origin={"sheet": title})


def _asked_for(sheet: str | int, titles: list[str]) -> list[str]:
    by_name = [title for title in titles if cells.fold(title) == cells.fold(sheet)]
    by_number = [title for i, title in enumerate(titles, 1) if str(i) == str(sheet)]
    if not by_name and not by_number:
        raise Question("unknown_sheet", sheet=titles, name=sheet)
    return by_name or by_number


def _sheet_with_cases(grids: dict[str, list[list]], shown: list[str]) -> str:
    """In a read-me or a summary, no class recurs beside numbers. A hidden sheet comes last."""
    filled = [title for title, rows in grids.items() if Pattern(rows[:HEAD_ROWS]).classes]
    filled = [title for title in filled if title in shown] or filled
    if len(filled) > 1:
        raise Question("several_sheets", sheet=filled)
    return max(filled or grids, key=lambda title: len(grids[title]))


def _grid(sheet: CalamineSheet) -> list[list]:
    """A sheet's cells. A cell that is merged down its column holds for each of those rows."""
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or []:
        for row in rows[top + 1 : bottom + 1] if left == right < len(rows[0]) else []:
            row[left] = rows[top][left]
    return rows


def _refuse_oversized(archive: zipfile.ZipFile) -> None:
    size = math.ceil(sum(part.file_size for part in archive.infolist()) / MB)
    if size > MAX_UNPACKED_MB:
        raise InputError("workbook_too_large", size=size, limit=MAX_UNPACKED_MB)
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
