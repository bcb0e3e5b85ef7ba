import zipfile

import openpyxl
import pytest

from evalkit.app.tables import read

DATA = [["label", "score"], [0, 0.1], [0, 0.35], [1, 0.8], [1, 0.4]]


@pytest.fixture
def workbook(tmp_path):
    """Write each keyword's rows to a sheet of that name, edit the last one, and give the path."""

    def save(edit=id, **sheets):
        book = openpyxl.Workbook()
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        edit(sheet)
        book.save(tmp_path / "data.xlsx")
        return tmp_path / "data.xlsx"

    return save


def test_the_sheet_is_the_only_one_with_cases_or_is_asked_for(workbook):
    summary = [["measure", "value"], ["rows", 4], ["threshold", 0.5]]
    path = workbook(lambda s: setattr(s, "sheet_state", "hidden"), A=summary, Test=DATA, Old=DATA)
    assert [read(path, sheet=sheet).sheet for sheet in (None, " old", 4)] == ["Test", "Old", "Old"]
    with pytest.raises(ValueError, match="'Train', 'Test'.*sheet="):
        read(workbook(Train=DATA, Test=DATA))


def test_merged_labels_hold_for_each_row_and_rows_keep_their_numbers(workbook):
    rows = [[], ["Results"], *DATA, [1, "#N/A"], ["no", "0,2"], ["Total", 1.85]]
    data = read(workbook(lambda sheet: sheet.merge_cells("A4:A5"), Test=rows))
    assert data.left_out == {"note": (10,), "no_score": (8,)}
    assert data.scores["score"].tolist() == [0.1, 0.35, 0.8, 0.4, 0.2]


def test_formulas_with_no_saved_value_are_named(workbook):
    with pytest.raises(ValueError, match="formulas"):
        read(workbook(Test=[DATA[0], *([y, "=1/3"] for y, _ in DATA[1:])]))


@pytest.mark.parametrize("tag", [b"<c ", b'<x:c s="0" '])
def test_a_stray_cell_that_would_fill_the_memory(workbook, tmp_path, tag):
    path = workbook(lambda sheet: sheet.cell(1_000_000, 99, "x"), Test=DATA)
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(tmp_path / "new.xlsx", "w") as new:
        for part in old.namelist():
            new.writestr(part, old.read(part).replace(b"<c ", tag))
    with pytest.raises(ValueError, match="row 1,000,000 and column 99"):
        read(tmp_path / "new.xlsx")
