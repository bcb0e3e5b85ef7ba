"""Which column is the label, and which class is positive."""

import numpy as np
import pandas as pd
import pytest

from evalkit.app.tables import DOUBT_CODES, read
from tests.tables.made_up import (
    COIN,
    DRAWN,
    GUESS,
    NOISE,
    P,
    Q,
    Y,
    asked,
    assert_plain,
    frame,
)

pytestmark = pytest.mark.filterwarnings("error")


def words(negative, positive):
    return np.where(Y, positive, negative)


SURE_LABELS = {
    "the only two classes": frame(y=None, ill=Y, site=DRAWN % 7),
    "the only whole name": frame(smoker=COIN, true_smoker=1 - COIN),
    "a whole name of two words": frame(y=None, **{"Actual Status": Y}, smoker=COIN),
    "scikit-learn's name": frame(y=None, y_test=Y, smoker=COIN),
    "Chinese": frame(y=None, 真实标签=Y, 吸烟=COIN),
    "beside a cut": frame(y=None, ill=Y, over=GUESS),
    "beside a cut that is also called the truth": frame(label=GUESS),
    "beside another model's prediction": frame(y=None, ill=Y, predicted=Q > 0.5),
    "saved three times": frame(y=None, kind=words("ham", "spam"), ill=Y, code=Y + 1),
    "the copy that is called the truth": frame(y=None, well=1 - Y, target=Y),
    "beside a cut with its classes the other way": frame(y=None, ill=Y, under=1 - GUESS),
    "in the index": frame(smoker=COIN).set_index("y"),
    "positive and negative": frame(y=words("Negative", "Positive")),
    "a class and its negation": frame(y=words("NoChurn", "Churn")),
    "a class that the score is named after": frame(
        y=words("normal", "abnormal"), p=None, abnormal_probability=P
    ),
    "a negated class that the score is named after": frame(
        y=words("paid", "not paid"), p=None, p_not_paid=P
    ),
}
UNCLEAR_LABELS = {
    "two unnamed": (frame(y=None, readmit_30_day=Y, smoker=COIN), ["readmit_30_day", "smoker"]),
    "two named": (frame(outcome=COIN), ["y", "outcome"]),
    "a name that is only partly the truth's": (
        frame(y=None, ill=Y, label_noise=COIN),
        ["ill", "label_noise"],
    ),
    "named, but a cut": (frame(y=GUESS, bought=Y), ["y", "bought"]),
    "a slip of typing": (frame(y=None, ill=[*Y[1:], "o"], smoker=COIN), ["ill", "smoker"]),
    "opposite copies": (frame(y=None, ill=Y, well=1 - Y), ["ill", "well"]),
    "beside its negation": (frame(y=None, NoChurn=1 - Y, Churn=Y), ["NoChurn", "Churn"]),
    "a perfect model": (frame(y=None, ill=GUESS, smoker=COIN), ["smoker", "ill"]),
    "three classes": (frame(y=None, kind=np.where(Y, 2, DRAWN % 2), sex=COIN), ["sex", "kind"]),
    "one class": (frame(y=None, ill=0, smoker=COIN), ["smoker", "ill"]),
}


@pytest.mark.parametrize("name", SURE_LABELS)
def test_the_label_and_its_positive_class_are_found(name):
    assert_plain(read(SURE_LABELS[name]))


@pytest.mark.parametrize("name", UNCLEAR_LABELS)
def test_the_label_is_asked_for(name):
    table, candidates = UNCLEAR_LABELS[name]
    question = asked(table)
    assert question.answers["label"] == candidates and "label" not in question.suggested
    assert "label" not in [line.role for line in question.columns]


@pytest.mark.parametrize(
    ("name", "given"),
    [("x", {}), ("x", {"scores": "x"}), ("x", {"lower_is_positive": "x"}), ("xgb", {})],
)
@pytest.mark.parametrize("scale", [1, 50])
@pytest.mark.filterwarnings("ignore")
def test_the_cut_of_any_score_is_set_aside(name, given, scale):
    beside = {"age": DRAWN} if given or name == "xgb" else {}
    table = pd.DataFrame({"over": GUESS, "ill": Y, name: scale * P} | beside)
    assert read(table, **given).label == "ill"


def test_a_label_may_be_a_cut_of_a_measurement():
    table = frame(y=None, toxic=Y, share_of_raters=Y / 2 + NOISE / 3, male=Q + NOISE > 1)
    assert "toxic" in asked(table).answers["label"]


def test_a_perfect_model_alone_is_read():
    assert read(frame(y=None, ill=GUESS)).label == "ill"


def test_a_name_that_means_the_truth_holds_for_any_number_of_classes():
    assert asked(frame(y=Y + COIN, smoker=Y)).to_paste == {"pos_label": ...}
    for table in frame(y=0, smoker=Y), frame(y=None, ill=0):
        assert asked(table).code == "fewer_than_two_classes"
        assert not read(table, allow_one_class=True).y_true.any()


def test_a_mark_of_the_training_rows_is_no_label():
    assert asked(frame(y=None, ill=Y, is_train=COIN)).suggested == {"where": {"is_train": "0"}}


def test_a_useless_model_is_no_reason_to_ask():
    table = frame(y=None, ill=Y, p=NOISE, site=DRAWN % 3, decision=NOISE > 0.5, predicted=COIN)
    assert read(table).label == "ill"


@pytest.mark.parametrize(
    ("table", "given"),
    [
        (frame(y=words("good", "bad")), {}),
        (frame(y=words("B", "M"), p=None, model_b=P), {}),
        (frame(y=words("stay", "leave"), p=None, length_of_stay=P), {}),
        (frame(y=words("risk", "high risk")), {}),
        (frame(y=words("good", "bad"), p=None, p_good=P), {"lower_is_positive": "p_good"}),
        (frame(y=None, kind=np.where(Y, "c", np.where(COIN, "a", "b")), age=DRAWN), {}),
    ],
)
def test_only_the_positive_class_is_asked_for(table, given):
    assert asked(table, **given).to_paste == {"pos_label": ...}


def test_of_copies_the_one_with_the_named_class_is_taken():
    assert_plain(read(frame(y=1 - Y, kind=words("ham", "spam")), pos_label="spam"))


def test_a_named_label_that_is_a_cut_is_doubted_only_beside_a_likely_truth():
    beside = [{"bought": Y}, {"sex": COIN}, {"over": P > 0.7}, {"pred": Y}, {"grade": Y + COIN}]
    for other in beside:
        data, doubts = (
            read(frame(y=GUESS, **other), label="y"),
            ["label_is_cut"] * ("bought" in other),
        )
        assert [found.code for found in data.findings if found.code in DOUBT_CODES] == doubts
