"""Columns get their roles from facts, whatever they are called. The rest is asked."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

from evalkit.app.tables import DOUBT_CODES, read
from evalkit.app.tables.question import Question

pytestmark = pytest.mark.filterwarnings("error")

N = 300
rng = np.random.default_rng(0)
Y, COIN, DRAWN = rng.binomial(1, 0.35, N), rng.integers(2, size=N), rng.permutation(N) % 60
P, Q = (0.35 * Y + 0.65 * rng.random((2, N))).round(3)
SURE, TWICE = np.maximum(P, 1 - P), np.tile(np.arange(N // 2), 2)


def frame(**columns):
    return pd.DataFrame({"y": Y, "p": P} | columns)


UNASKED = {
    "facts": frame(
        id=range(N), age=DRAWN + 18, sex=COIN, site=DRAWN % 7, month=DRAWN % 12, amount=Q
    ),
    "unknown facts": frame(smoker=COIN, pulse=DRAWN + 50, z=rng.normal(size=N), fold=TWICE % 5),
    "sorted by a fact": frame(clinic=np.repeat([*"AAB"], 100), tenth=np.arange(N) // 30),
    "a body's weight": frame(weight=70 + Q, height=170 + Q),
    "a copy, a confidence and an error": frame(again=P, top=SURE, abs_error=abs(Y - P)),
    "a pair told by the prediction": frame(p=1 - P, q=P, predicted=P > 0.5),
    "a confidence at its own threshold": frame(p=np.where(P > 0.3, P, 1 - P), pred=P > 0.3),
    "a sparse column": frame(p=pd.arrays.SparseArray(P)),
    "folds under any name": frame(id=[f"Fold{i % 5}" for i in range(N)]),
    "its log-odds and its residual": frame(xb=np.log(P + 0.01), r=Y - P),
    "a label in the index": frame(smoker=COIN).set_index("y"),
    "polars": pl.DataFrame({"y": Y == 1, "p": P, "more": [{"a": 1}] * N}),
}
ASKED = {
    "label": [
        frame(y=P > 0.5, bought=Y),
        frame(default=COIN).rename(columns={"y": "left"}),
        pd.DataFrame({"income": Y, "scored": P > 0.5, "p": P}),
    ],
    "scores": [
        frame(q=np.where(DRAWN < 10, -1, Q)),
        frame(q=np.where(DRAWN < 40, np.nan, Q)),
        frame(q=1 - P),
        pd.DataFrame({"y": Y, "logit_0": 8 * P - 4, "logit_1": 8 * Q - 4}),
        frame(miss=abs(Y - P)),
        frame(p=SURE),
        pd.DataFrame({"y": Y, "pred": P > 0.5, "confidence": (5 * SURE).round()}),
        *(pd.DataFrame({"y": Y, "score": np.where(DRAWN < 5, x, 1 + 9 * P)}) for x in (-1, 999)),
        pd.DataFrame({"y": [0, 0, 1, 1], "predicted": [0, 1, 0, 1], "x": [50, 5, 8, 30]}),
        frame(net=100 * (P + Q)),
    ],
    "where": [
        frame(x=np.where(COIN, "Training", "holdout")),
        frame(is_train=COIN),
        frame(x=np.where(COIN, "test", "")).set_index("x"),
        frame(y=Y[TWICE], x=np.repeat([3, 9], N // 2)),
        frame(y=Y[TWICE], k=TWICE, x=np.repeat([3, 9], N // 2)).sample(290, random_state=0),
        frame(y=Y[TWICE], x=np.repeat([0.1, 0.01], N // 2)),
    ],
    "weight": [frame(**{name: Q + 1}) for name in ("WTMEC2YR", "PERWT", "pweight", "fnlwgt")]
    + [frame(x=np.where(Y, 1, 4 + COIN))],
    "count": [pd.DataFrame({"y": [0, 0, 0, 1, 1], "score": [1, 2, 3, 2, 3], "x": [9, 4, 1, 2, 7]})],
}


@pytest.mark.parametrize("name", UNASKED)
def test_what_the_facts_settle_is_not_asked(name):
    data = read(UNASKED[name])
    np.testing.assert_allclose([data.y_true, *data.scores.values()], [Y, P], atol=1e-12)
    assert data.roles == {}


@pytest.mark.parametrize(("argument", "table"), [(a, t) for a in ASKED for t in ASKED[a]])
def test_anything_else_is_asked(argument, table):
    with pytest.raises(Question) as caught:
        read(table)
    assert caught.value.answers[argument]


def test_all_that_is_open_is_asked_at_once_and_ignore_silences_it():
    table = frame(y=Y + 1, wt=Q + 1, part=np.where(COIN, "train", "test"))
    with pytest.raises(Question, match="where={'part': 'test'}") as caught:
        read(table)
    assert caught.value.code == "unclear_positive"
    assert caught.value.answers.keys() == {"pos_label", "where", "ignore", "weight", "count"}
    assert read(table, pos_label=2, ignore=["WT", "part"]).rows_used == N


def test_a_question_does_not_end_with_the_column_that_it_doubts():
    with pytest.raises(Question, match=r"'q' holds -1.* scores=\['p'\]$"):
        read(frame(q=np.where(DRAWN < 10, -1, Q)))


@pytest.mark.parametrize(
    "case", ["x train dev", "x dev oot", "x fit holdout", "is_train 1 0", "is_test no yes", "x A B"]
)
def test_the_rows_offered_are_never_the_training_rows(case):
    (name, seen, new), is_seen = case.split(), np.arange(N) < 200
    with pytest.raises(Question) as caught:
        read(
            frame(p=np.where(is_seen, P, COIN / 2 + P / 9), **{name: np.where(is_seen, seen, new)})
        )
    assert str(caught.value).endswith(f"where={ {name: new} }")


@pytest.mark.parametrize(
    ("columns", "clusters"),
    [
        ({"pid": DRAWN}, 60),
        ({"patient_id": DRAWN % 8}, 8),
        ({"y": Y[DRAWN], "p": P[DRAWN], "x": DRAWN}, 60),
        ({"x": [f"K{i // 6}" for i in range(N)]}, 50),
    ],
)
def test_an_id_that_repeats_is_the_cluster(columns, clusters):
    data = read(frame(**columns))
    assert data.cluster.max() + 1 == clusters and "belong together" in repr(data)


@pytest.mark.parametrize(
    ("table", "code"),
    [
        (frame(q=abs(Y - P)), "maybe_no_model"),
        (frame(q=1 - P), "maybe_no_model"),
        (frame(q=SURE, pred=P > 0.5).assign(p=Q), "confidence_scores"),
        (frame(q=Q, y=P > 0.5, bought=Y), "label_is_cut"),
        (frame(q=Q, y=np.where(Y, "1", np.where(COIN, "-", "null"))), "class_against_rest"),
    ],
)
def test_named_columns_are_read_with_a_doubt(table, code):
    data = read(table, label="y", scores=["p", "q"], pos_label=1)
    assert {found.code for found in data.findings} & {*DOUBT_CODES} == {code}
    assert data.rows_used == N


@pytest.mark.parametrize("stem", ["m", "model_"])
def test_named_columns_are_not_one_model_for_their_names_alone(stem):
    data = read(
        pd.DataFrame({"y": Y, f"{stem}0": P, f"{stem}1": Q}), scores=[f"{stem}0", f"{stem}1"]
    )
    assert not data.findings


def test_each_confidence_goes_with_its_own_prediction():
    sure = {"a_score": SURE, "b_score": np.maximum(Q, 1 - Q)}
    data = read(pd.DataFrame({"y": Y, "a_pred": P > 0.5, "b_pred": Q > 0.5} | sure))
    np.testing.assert_allclose([*data.scores.values()], [P, Q])
    named = read(
        pd.DataFrame({"y": Y, "a_pred": P > 0.5} | sure), scores=pd.Index([*data.scores][:1])
    )
    np.testing.assert_allclose(named.scores["a_score (rebuilt)"], P)


def test_every_row_is_accounted_for_and_other_columns_follow_their_rows():
    rows = [
        (1, 9, 2, "s10", "a"),
        (0, 2, 1, None, "a"),
        (None, 7, 3, "s2", "a"),
        (1, 5, 0, "s2", "a"),
    ]
    rows += [(0, None, 1, "s2", "a"), (0, 4, 2, "s2", "a"), (1, 3, 1, "s2", "b")]
    table = pd.DataFrame(rows, columns=["y", "p", "n", "ward", "set"]).assign(fee=range(7))
    given = {"count": "n", "where": {"SET": "A"}, "cluster": "ward", "ignore": "ward"}
    data = read(table, scores="p", lower_is_positive="p", **given)
    assert data.left_out == {"where": (6,), "zero": (3,), "no_label": (2,), "no_score": (4,)}
    assert (data.rows_used, data.rows_missing, data.other_columns) == (3, 2, ("fee",))
    assert data.row_numbers.tolist() == data.numbers(" Fee").tolist() == [0, 0, 1, 5, 5]
    assert data.scores["p"].tolist() == [-9, -9, -2, -4, -4]
    assert (data.groups("ward")[0].tolist(), data.groups("ward")[1]) == (
        [1, 1, 2, 0, 0],
        ["s2", "s10", None],
    )
    assert np.ravel(data.unlabelled("p")).tolist() == [-7, 3] and data.cluster.tolist() == [
        0,
        0,
        2,
        1,
        1,
    ]
    with pytest.raises(ValueError, match="limit is 10,000,000.*weight='n'"):
        read(table.assign(n=10**7), scores="p", **given)
