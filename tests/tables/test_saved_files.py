"""Files as people and tools saved them give their recorded results, or a question."""

import json
from pathlib import Path

import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from evalkit import datasets
from evalkit.app.tables import read, read_scores
from evalkit.app.tables.question import Question
from evalkit.app.tables.roles import REBUILT

FILES = Path(__file__).parent / "files"
SAVED = json.loads((FILES / "expected.json").read_text(encoding="utf-8"))
DOUBTFUL = json.loads((FILES / "doubtful/expected.json").read_text(encoding="utf-8"))
SETTLED_BY_FACTS = ("stray_q", "detection", "repeated_p", "side_column")
COLUMNS = json.loads((FILES / "columns/expected.json").read_text(encoding="utf-8"))
AUC = 0.911341
FIRST_REPEAT = [f"Fold{i}.Rep1" for i in range(1, 6)]


def aucs(data):
    areas = (roc_auc_score(data.y_true, s, sample_weight=data.weight) for s in data.scores.values())
    return pytest.approx(sorted(areas), abs=1e-6)


@pytest.mark.parametrize("name", [name for name in SAVED if "error" not in SAVED[name]])
def test_an_ordinary_file_is_asked_nothing(name):
    want = SAVED[name]
    data = read(FILES / name, pos_label="décédé" if name == "cp1252.csv" else None)
    assert data.label == want.get("label", "column 2") and [want["auc"]] == aucs(data)
    assert (data.rows_used, data.y_true.sum()) == (want["rows"], want["positives"])
    assert data.scores[want.get("score", "column 1")].max() == want["max_score"]


@pytest.mark.parametrize("name", [name for name in DOUBTFUL if "percent" not in name])
def test_a_doubtful_file_is_right_or_asks_for_its_answer(name):
    want, path = DOUBTFUL[name], FILES / "doubtful" / name
    data = read(path, **want["answer"])
    assert want["auc"] == aucs(data) and len(data.y_true) == want["rows"]
    if name.startswith(SETTLED_BY_FACTS):
        assert want["auc"] == aucs(read(path)) and read(path).roles == data.roles
    else:
        with pytest.raises(Question) as caught:
            read(path)
        assert caught.value.answers.keys() & want["answer"].keys()


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", COLUMNS)
def test_a_column_that_can_be_mistaken_gets_its_role_or_a_question(name):
    want, path = COLUMNS[name], FILES / "columns" / name
    data = read(path, **want["answer"])
    assert want["auc"] == aucs(data) and data.rows_used == want["rows"]
    try:
        unasked = read(path)
    except Question as question:
        assert want["rule"] != "read" and question.answers.keys() & want["answer"].keys()
        suggested = question.suggested
        assert {*suggested.get("scores", [])} <= {
            name.removesuffix(REBUILT) for name in data.scores
        }
        assert suggested.get("cluster") == data.roles.get("cluster")
        assert suggested.get("where") == data.roles.get("where")
    else:
        assert want["rule"] != "ask"
        assert (unasked.label, [*unasked.scores], unasked.roles) == (
            data.label,
            [*data.scores],
            data.roles,
        )


@pytest.mark.parametrize(
    "name", ["breast_cancer", "credit", "fraud", "marketing", "radar", "sms_judge", "spam"]
)
def test_a_bundled_table_is_asked_nothing(name):
    table = getattr(datasets, name)()
    data = read(table)
    assert (data.label, [*data.scores]) == (table.columns[0], [*table.columns[-2:]])


UNASKED = "pycaret3 confidence knime sas residual ids_like_totals gbk_english_header torch over_one"
EXPORTS = [(name, {}, AUC) for name in [*UNASKED.split(), "weka_distribution", "quality"]] + [
    ("pycaret3_rare", {}, 0.83875),
    ("logits", {}, 0.911654),
    ("wide_binary", {}, 0.873303),
    ("caret_repeated", {"where": {"Resample": FIRST_REPEAT}}, 0.901316),
    ("caret_grid", {"where": {"mtry": 2}}, 0.912281),
    ("pycaret2_raw_purchase", {"label": "Purchase"}, AUC),
    ("label_is_prediction", {"label": "hateful"}, AUC),
    ("three_classes", {"pos_label": 2}, 0.84689),
    ("log_odds_model", {"scores": "svm"}, 0.83396),
    ("weights", {"ignore": "sample_weight"}, AUC),
]


@pytest.mark.parametrize(("name", "answer", "auc"), EXPORTS)
def test_a_tools_export(name, answer, auc):
    path = FILES / f"exports/{name}.csv"
    assert [auc] == aucs(read(path, **answer))
    if answer:
        with pytest.raises(Question) as caught:
            read(path)
        assert answer.keys() <= caught.value.answers.keys()


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("two_tables_on_a_sheet.xlsx", "second header starts at row 11"),
        ("doubtful/one_percent_missing.csv", "row 2 holds '70.10'"),
        ("exports/preds.jsonl", r"read_json\(path, lines=True\)"),
    ],
)
def test_a_refusal_names_its_cause(name, message):
    with pytest.raises(ValueError, match=message):
        read(FILES / name)


def test_the_advice_on_repeated_folds_keeps_each_case_once():
    path = FILES / "exports/caret_repeated.csv"
    with pytest.raises(Question) as caught:
        read(path)
    assert caught.value.suggested == {"where": {"Resample": FIRST_REPEAT}}
    data = read(path, where={"Resample": FIRST_REPEAT})
    assert sorted(data.numbers("rowIndex")) == list(range(1, 81)) and data.cluster is None


def test_the_advice_on_lists_of_numbers_works():
    frame = pd.read_csv(FILES / "exports/spark.csv")
    with pytest.raises(ValueError) as caught:
        read(frame)
    exec(str(caught.value).split("second number: ")[1], {"frame": frame})
    assert aucs(read(frame)) == [AUC]


def test_read_scores_warns_and_shows_what_was_read():
    with pytest.warns(UserWarning, match="'points'.*AUC is 0.104"):
        assert read_scores(FILES / "index_and_reversed_score.csv").scores["points"][0] == 863.2
    with pytest.warns(UserWarning, match="missing score: 3") as caught:
        data = read_scores(FILES / "missing_scores.csv")
    assert caught[0].filename == __file__
    assert str(data) in (FILES.parents[2] / "docs/files.md").read_text(encoding="utf-8").replace(
        "results.csv", "missing_scores.csv"
    )


def test_the_docs_show_a_real_question():
    with pytest.raises(Question) as caught:
        read(FILES / "columns/feature_between_0_and_1.csv")
    assert str(caught.value) in (FILES.parents[2] / "docs/files.md").read_text(encoding="utf-8")
