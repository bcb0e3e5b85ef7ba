"""Which columns and which class are taken, from frames and from uploads."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.metrics import roc_auc_score

from evalkit.app.tables import read_scores
from evalkit.app.tables.load import load_table
from evalkit.app.tables.scores import choose_scores

pytestmark = pytest.mark.filterwarnings("error")

Y = [0, 1, 0, 1, 0, 1]
OTHER = [0, 1, 1, 1, 0, 0]
P = [0.1, 0.8, 0.35, 0.4, 0.5, 0.9]
WHOLE = [31, 77, 45, 52, 60, 90]


def read(columns, **choices):
    return read_scores(pd.DataFrame(columns), **choices)


@pytest.mark.parametrize(
    ("columns", "label", "scores"),
    [
        ({"y": Y, "forest": P, "svm": P, "amount": WHOLE, "age": WHOLE}, "y", ["forest", "svm"]),
        ({"y": Y, "old_score": WHOLE, "new": P, "threshold": P}, "y", ["old_score", "new"]),
        ({"predicted_label": OTHER, "ill": Y, "sex": OTHER, "marker": WHOLE}, "ill", ["marker"]),
        ({"yPred": OTHER, "yTrue": Y, "smoker": OTHER, "yProb": P}, "yTrue", ["yProb"]),
        ({"y": Y, "PatientID": WHOLE, "score_date": WHOLE, "marker": WHOLE}, "y", ["marker"]),
        ({"y": Y, "k": [3, 1, 2, 6, 5, 4], "marker": WHOLE}, "y", ["marker"]),
        ({"y": Y, "w": P}, "y", ["w"]),
        ({"Obs": range(6), "y": Y, "p": P, "tags": [None, 1, [2], {}, 3, 4]}, "y", ["p"]),
        ({"y": Y, "score": [1, 2, 3, 4, 5, 6]}, "y", ["score"]),
        ({"y": Y, "score": P} | {f"x{i}": P for i in range(9)}, "y", ["score"]),
    ],
)
def test_one_sensible_reading(columns, label, scores):
    data = read(columns)
    assert (data.label, list(data.scores)) == (label, scores)
    assert all(repr(name) in repr(data) for name in columns)


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"ill": Y, "smoker": OTHER, "score": P}, r"label=\.\.\. .*'ill', 'smoker'"),
        ({"predicted": Y, "score": P}, r"label=\.\.\. .*'predicted'"),
        ({"y": Y, "urea": WHOLE, "pulse": WHOLE}, r"'urea', 'pulse'. Pass scores=\[\.\.\.\]"),
        ({"y": Y, "id": WHOLE}, "scores="),
        ({"y": Y, "seen": [20260300 + day for day in (9, 2, 7, 4, 1, 8)]}, "scores="),
        ({"y": Y, "seen": pd.date_range("2026-03-01", periods=6)}, "scores="),
        ({"y": Y, "score": [None] * 6, "visits": WHOLE}, "'score' holds no numbers"),
        ({"y": Y, "score": list("abcdef"), "visits": WHOLE}, "column 'score' holds 'a'"),
        ({"y": [1, 2] * 3, "score": P}, "'1', '2'.*pos_label="),
        ({"y": [0, 1, 0, 1, 0, 2], "smoker": OTHER, "score": P}, "more than two labels"),
    ],
)
def test_a_doubt_is_asked_about(columns, message):
    with pytest.raises(ValueError, match=message):
        read(columns)


@pytest.mark.parametrize("pos_label", [1, 1.0, True, "1", "1.0", "True", " Yes"])
@pytest.mark.parametrize("classes", [(0, 1), (-1.0, 1.0), (False, True), ("no", "YES")])
def test_typed_choices_match_loosely(classes, pos_label):
    columns = {"Ill ": [classes[y] for y in Y], 7: P}
    data = read(columns, label=" ill", scores=["7"], pos_label=pos_label)
    assert data.y_true.tolist() == [bool(y) for y in Y]


def test_wrong_choices():
    for choices, message in [
        ({"label": "z"}, "no column 'z'. The columns are: 'y', 'p'"),
        ({"pos_label": "ill"}, "no label 'ill'.*'0', '1'"),
        ({"label": "y", "scores": "y"}, "both label and score"),
    ]:
        with pytest.raises(ValueError, match=message):
            read({"y": Y, "p": P}, **choices)


def test_one_class_against_the_rest():
    with pytest.warns(UserWarning, match="against the rest"):
        data = read({"y": ["None", "Severe", "Mild"] * 2, "p": P}, pos_label="severe")
    assert (data.pos_label, data.y_true.tolist()) == ("Severe", [False, True, False] * 2)


def test_hard_predictions_alone_are_scores_with_a_warning():
    with pytest.warns(UserWarning, match="look like predictions"):
        assert read({"ill": Y, "predicted": OTHER}).scores["predicted"].tolist() == OTHER


def test_models_keep_their_pairing(saved):
    a = [np.nan, 0.2, 0.5, 0.3, 0.65, 0.6, 0.4, 0.8, 0.9, 0.7]
    b = [0.1, 0.6, 0.2, 0.7, 0.4, 0.5, 0.3, 0.9, 0.65, np.nan]
    text = pd.DataFrame({"y": [0] * 5 + [1] * 5, "a": a, "b": b}).to_csv()
    with pytest.warns(UserWarning, match=r"missing score: 2 \(row 2, 11\)"):
        data = read_scores(saved(text))
    assert [roc_auc_score(data.y_true, data.scores[name]) for name in "ab"] == [0.8125, 0.625]


@pytest.mark.parametrize("library", [pd, pl])
def test_frames_keep_their_types(library):
    big = [2**60 + whole for whole in WHOLE[:5]] + [None]
    columns = {"y": ["no", "yes"] * 3, "p": np.float32(P)}
    frame = library.DataFrame(columns | {"score": big if library is pl else pd.array(big)})
    with pytest.warns(UserWarning, match=r"\(row 5\)"):
        data = read_scores(frame)
    assert data.scores["p"].dtype == np.float32
    assert data.scores["score"].tolist() == big[:5]


def test_what_is_no_table():
    for source in ([1, 2], pd.DataFrame(), pl.DataFrame({"y": Y}).lazy()):
        with pytest.raises(ValueError, match="Pass"):
            read_scores(source)


def test_an_upload_is_loaded_once_and_chosen_from():
    columns = {"smoker": OTHER, "outcome": ["well", "Ill", "well", "ill ", "well", "ill"], "p": P}
    table = load_table("ward.csv", memoryview(pd.DataFrame(columns).to_csv(index=False).encode()))
    assert list(table.columns) == ["smoker", "outcome", "p"]
    assert table.label_candidates() == ["outcome", "smoker"]
    assert table.score_candidates() == ["smoker", "p"]
    assert table.label_values("outcome") == ["Ill", "well"]
    assert choose_scores(table, "outcome", ["p"], "Ill").y_true.tolist() == [bool(y) for y in Y]


def test_of_two_complementary_columns_the_positive_one_is_taken():
    columns = {"y": Y, "prob_0": 1 - np.array(P), "prob_1": P}
    assert list(read(columns).scores) == ["prob_1"]
    assert list(read(columns, pos_label=0).scores) == ["prob_0"]
    assert list(read({"y": Y, "model_0": P, "model_1": P}).scores) == ["model_0", "model_1"]


def test_stacked_models_are_not_pooled_in_silence():
    with pytest.warns(UserWarning, match=r"'model' divides the rows into groups \('a', 'b'\)"):
        read({"model": list("aaabbb"), "y": Y, "score": P})


def test_low_scores_may_mean_positive():
    columns = {"y": Y, "Marker": [-whole for whole in WHOLE], "pulse": WHOLE, "p": P}
    data = read(columns, lower_is_positive="marker")
    assert (list(data.scores), data.lower_is_positive) == (["p", "Marker"], ("Marker",))
    assert (-data.scores["Marker"]).tolist() == columns["Marker"]
    with pytest.warns(UserWarning, match="name the column in lower_is_positive"):
        read(columns, scores="marker")
    with pytest.warns(UserWarning, match="'p'.*out of lower_is_positive"):
        read(columns, lower_is_positive=["p"])
    for name, message in [("z", "no column 'z'"), ("pulse", "not among"), ("y", "both label")]:
        with pytest.raises(ValueError, match=message):
            read(columns, label="y", scores="p", lower_is_positive=name)


@pytest.mark.parametrize(
    ("labels", "pos_label", "classes"),
    [(0, None, ("1", "0")), ("stayed", "left", ("left", "stayed")), ("Yes", None, ("Yes", None))],
)
def test_one_class_is_read_only_on_request(labels, pos_label, classes):
    table = load_table(pd.DataFrame({"y": labels, "p": P, "q": P[::-1]}))
    data = choose_scores(table, pos_label=pos_label, allow_one_class=True)
    assert (data.pos_label, data.neg_label) == classes
    assert data.y_true.tolist() == [labels == "Yes"] * 6
    with pytest.raises(ValueError, match="fewer than two classes"):
        choose_scores(table, pos_label=pos_label)
