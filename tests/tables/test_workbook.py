import datetime

import openpyxl
import pytest

from evalkit.app.tables import read_scores
from evalkit.app.tables import workbook as reader

DATA = [["label", "score"], [0, 0.1], [1, 0.8], [0, 0.35], [1, 0.4]]
SCORES = [0.1, 0.8, 0.35, 0.4]


def test_the_only_sheet_with_data_is_found(workbook):
    summary = [["measure", "value"], ["rows", 4], ["threshold", 0.5]]
    data = read_scores(workbook(Notes=[["Read me"]], Empty=[], Summary=summary, Test=DATA))
    assert (data.sheet, data.scores["score"].tolist()) == ("Test", SCORES)
    assert "Other sheets, not used: 'Notes', 'Empty', 'Summary'." in data.notes


def test_several_sheets_need_a_choice(workbook):
    path = workbook(Train=DATA, Test=DATA[:3])
    with pytest.raises(ValueError, match="sheet=") as caught:
        read_scores(path)
    assert caught.value.facts["sheets"] == ["Train", "Test"]
    assert [read_scores(path, sheet=sheet).rows_used for sheet in (" test", 2, "1")] == [2, 2, 4]
    with pytest.raises(ValueError, match="no sheet 'Other'"):
        read_scores(path, sheet="Other")


def test_a_fault_on_the_data_sheet_is_not_hidden_by_a_notes_sheet(workbook):
    with pytest.raises(ValueError, match="Sheet 'Test': A second header starts at row 6"):
        read_scores(workbook(Notes=[["a", "b"], ["c", "d"]], Test=DATA + DATA))


def test_row_numbers_are_the_sheets_own(workbook):
    day = datetime.date(2026, 3, 1)
    rows = [[], ["Results"], [None, "when", "label", "score"]]
    rows += [[None, day, bool(label), score] for label, score in DATA[1:]]
    rows += [[None, day, True, "#N/A"], [None, day, "no", "0,2"], [None, "Total", 2, 1.85]]
    with pytest.warns(UserWarning, match="Left out"):
        data = read_scores(workbook(Sheet=rows))
    assert data.left_out == {"note": (10,), "no_score": (8,)}
    assert data.scores["score"].tolist() == [*SCORES, 0.2]


def test_a_workbook_that_unpacks_past_the_limit(workbook, monkeypatch):
    path = workbook(Sheet=DATA + DATA[1:] * 500)
    monkeypatch.setattr(reader, "MAX_UNPACKED_BYTES", 2 * path.stat().st_size)
    with pytest.raises(ValueError, match="unpacks to"):
        read_scores(path)


def test_a_stray_cell_in_the_far_corner(workbook):
    path = workbook(Sheet=DATA)
    book = openpyxl.load_workbook(path)
    book.active["XFD5000"] = "x"
    book.save(path)
    with pytest.raises(ValueError, match="row 5,000 and column 16,384"):
        read_scores(path)


def test_a_damaged_workbook(workbook):
    path = workbook(Sheet=DATA)
    path.write_bytes(path.read_bytes()[:900])
    with pytest.raises(ValueError, match="Cannot read data.xlsx"):
        read_scores(path)


def test_a_stray_cell_that_would_fill_the_memory(workbook):
    path = workbook(Sheet=DATA)
    book = openpyxl.load_workbook(path)
    book.active.cell(49_999, 1000, "x")
    book.save(path)
    with pytest.raises(ValueError, match="row 49,999 and column 1,000"):
        read_scores(path)


def test_a_hidden_sheet_is_no_rival_but_can_be_named(workbook):
    path = workbook(Old=DATA[:3], Test=DATA)
    book = openpyxl.load_workbook(path)
    book["Old"].sheet_state = "hidden"
    book.save(path)
    assert [read_scores(path, sheet=sheet).sheet for sheet in (None, "Old")] == ["Test", "Old"]


def test_a_spill_error_is_a_missing_value(workbook):
    path = workbook(Sheet=[*DATA, [1, "#SPILL!"]])
    book = openpyxl.load_workbook(path)
    book.active["B6"].data_type = "e"
    book.save(path)
    with pytest.warns(UserWarning, match=r"missing score: 1 \(row 6\)"):
        assert read_scores(path).scores["score"].tolist() == SCORES
