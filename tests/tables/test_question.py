"""All that is open is asked once, with the table of columns and the arguments to paste."""

import numpy as np
import pandas as pd
import pytest

from evalkit.app.fields import as_flag
from evalkit.app.tables import read
from tests.tables.made_up import (
    COIN,
    DRAWN,
    GUESS,
    NOISE,
    SURE,
    N,
    P,
    Q,
    Y,
    asked,
    assert_plain,
    codes,
    frame,
)

pytestmark = pytest.mark.filterwarnings("error")

OPEN = frame(y=Y + 1, use=Q, wt=NOISE + 1, part=np.where(COIN, "train", "test"), shop_id=DRAWN % 5)


def test_one_answer_is_enough():
    question = asked(OPEN, ignore="use")
    assert question.to_paste == {
        "pos_label": ...,
        "weight": "wt",
        "ignore": ["use", "shop_id"],
        "where": {"part": "test"},
    }
    assert read(OPEN, **question.suggested, pos_label=2).rows_used == N - COIN.sum()


def test_an_open_label_settles_the_scores_too():
    table = frame(y=None, ill=Y, left=COIN, age=20 + DRAWN + 60 * COIN)
    assert asked(table).to_paste == {"label": ..., "scores": ["p"]}
    assert "rival_columns" in codes(asked(table, label="left"))
    assert [*read(table, label="left", scores=["p"]).scores] == ["p"]
    assert asked(table.drop(columns="age")).to_paste == {"label": ...}
    assert asked(table.rename(columns={"p": "use"})).to_paste == {"label": ..., "scores": ...}


def test_a_suggested_confidence_comes_with_its_predicted_class():
    table = frame(p=None, predicted=GUESS, confidence=SURE, use=Q)
    suggested = asked(table).suggested
    assert suggested == {"scores": ["confidence"], "predicted": "predicted"}
    assert_plain(read(table, **suggested))


def test_the_table_has_the_roles_that_are_sure():
    lines = asked(OPEN).columns
    assert [(line.name, line.kind, line.role) for line in lines] == [
        ("y", "two_classes", "label"),
        ("p", "probabilities", "scores"),
        ("use", "probabilities", None),
        ("wt", "numbers", None),
        ("part", "two_classes", None),
        ("shop_id", "numbers", None),
    ]
    assert sorted(lines[4].values) == ["test", "train"]


def test_the_table_is_there_with_no_question_too():
    table = frame(
        day="2025-01-01", when=2000 + DRAWN, town=DRAWN.astype(str).astype(object) + "x" * 50
    )
    lines = read(table, time="when").columns
    assert [(line.kind, line.role) for line in lines[2:]] == [
        ("one_value", None),
        ("dates", "time"),
        ("many_words", None),
    ]
    assert [len(value) for value in lines[-1].values] == [14] * 3


def test_it_ends_with_what_to_paste():
    question = asked(frame(**{"my use": Q}, part=np.where(COIN, "train", "test")))
    assert str(question).endswith("where={'part': 'test'}, scores=['p']")
    assert question.worded(as_flag).endswith("--where part=test --score p")
    assert asked(frame(y=Y + 1)).worded(as_flag).endswith("--pos-label ...")


def test_it_stays_short_with_a_thousand_features():
    features = pd.DataFrame(np.random.default_rng(0).random((N, 1000))).add_prefix("f")
    question = asked(features.join(frame()))
    text = str(question)
    assert len(question.columns) == 1002 and question.suggested == {"scores": ["p"]}
    assert codes(question) == ["maybe_features", "which_scores"]
    assert len(text) < 2500 and "label" in text and "Columns not shown: 982" in text


def test_the_column_of_a_class_is_not_suggested_while_that_class_is_open():
    table = frame(y=np.where(Y, "cat", "dog"), p=None, p_cat=P, p_dog=1 - P, use=Q)
    assert asked(table).to_paste == {"pos_label": ..., "scores": ...}
