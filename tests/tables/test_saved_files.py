"""Files as people saved them give their recorded results."""

import json
from pathlib import Path

import pytest
from sklearn.metrics import roc_auc_score

from evalkit.app.tables import read_scores

FILES = Path(__file__).parent / "files"
EXPECTED = json.loads((FILES / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("named", [False, True])
@pytest.mark.parametrize("name", [name for name in EXPECTED if "error" not in EXPECTED[name]])
def test_file(name, named):
    want = EXPECTED[name]
    if named:
        data = read_scores(
            FILES / name, want.get("label"), want.get("score"), want.get("pos_label")
        )
    else:
        data = read_scores(FILES / name, pos_label="décédé" if name == "cp1252.csv" else None)
    [(column, values)] = data.scores.items()
    assert (data.label, column) == (want.get("label", "column 2"), want.get("score", "column 1"))
    assert (data.rows_used, data.y_true.sum()) == (want["rows"], want["positives"])
    assert roc_auc_score(data.y_true, values) == pytest.approx(want["auc"], abs=1e-9)
    assert values.max() == want["max_score"]


@pytest.mark.parametrize("arguments", [(), ("Truth", ["Model 1"], "+")])
def test_two_tables_are_never_pooled(arguments):
    with pytest.raises(ValueError, match="second header starts at row 11"):
        read_scores(FILES / "two_tables_on_a_sheet.xlsx", *arguments)


def test_reversed_scores_warn_and_stay():
    with pytest.warns(UserWarning, match="'points'.*AUC is 0.104"):
        data = read_scores(FILES / "index_and_reversed_score.csv")
    assert data.scores["points"][0] == 863.2
    assert "AUC is 0.104" in repr(data)


def test_the_result_shows_what_was_read():
    with pytest.warns(UserWarning, match="missing score: 3") as caught:
        data = read_scores(FILES / "missing_scores.csv")
    assert caught[0].filename == __file__
    assert str(data).splitlines() == [
        "missing_scores.csv (encoding='utf-8', sep=',', decimal='.')",
        "Label: 'label', with '1' as the positive class.",
        "Scores: 'score'.",
        "Rows used: 27, of which 15 positive.",
        "Left out for a missing score: 3 (row 5, 13, 22).",
    ]
