"""A confidence in the predicted class is rebuilt, or asked about. It never gives an AUC."""

import numpy as np
import pytest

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


def verdicts(negative, positive):
    return np.where(GUESS, positive, negative)


EXPORTS = {
    "PyCaret 2": (frame(y=None, p=None, Bought=Y, Label=GUESS, Score=SURE), "Bought", "Label"),
    "SPSS": (frame(y=None, p=None, ill=Y, **{"$L-ill": GUESS, "$LC-ill": SURE}), "ill", "$L-ill"),
    "a pipeline": (frame(p=None, label=verdicts("NEGATIVE", "POSITIVE"), score=SURE), "y", "label"),
    "numbered labels": (frame(p=SURE, out=verdicts("LABEL_0", "LABEL_1")), "y", "out"),
    "other words": (frame(p=SURE, out=verdicts("fine", "toxic")), "y", "out=toxic"),
    "labels from 1": (frame(p=SURE, out=verdicts("LABEL_1", "LABEL_2")), "y", "out=LABEL_2"),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_is_asked_about_once_and_then_rebuilt(name):
    table, label, predicted = EXPORTS[name]
    question = asked(table)
    assert label in question.answers["label"] and predicted in question.answers["predicted"]
    data = read(table, label=label, predicted=predicted)
    assert_plain(data)
    assert [line.role for line in data.columns].count("predicted") == 1
    assert_plain(read(table, label=label, scores=[*data.scores], predicted=predicted))


@pytest.mark.parametrize("name", ["pred", "out"])
def test_a_named_score_that_is_a_confidence_is_asked_about(name):
    table, given = frame(p=SURE, **{name: GUESS}), {"label": "y", "scores": "p"}
    assert asked(table, **given).to_paste == {"predicted": name}
    assert_plain(read(table, **given, predicted=name))
    assert_plain(read(table, **given, ignore=name), SURE)


def test_numbered_labels_say_nothing_about_classes_in_words():
    table = EXPORTS["numbered labels"][0].assign(y=np.where(Y, "ham", "spam"))
    assert asked(table, pos_label="ham", predicted="out").code == "unclear_predicted"


def test_a_prediction_that_is_called_so_needs_no_question():
    assert_plain(read(frame(p=SURE, predicted=GUESS)))
    assert_plain(read(frame(p=100 * SURE, predicted=GUESS)), 100 * P)
    assert_plain(read(frame(p=np.where(P > 0.3, P, 1 - P), pred=P > 0.3)))
    assert_plain(read(frame(p=SURE, pred=GUESS), scores="p (rebuilt)"))


def test_each_confidence_goes_with_its_own_prediction():
    table = frame(p=None, a_pred=GUESS, b_pred=Q > 0.5, a_score=SURE, b_score=np.maximum(Q, 1 - Q))
    assert_plain(read(table), P, Q)
    assert_plain(read(table, predicted=["a_pred", "b_pred"]), P, Q)


def test_a_score_is_left_as_it_is():
    high = 0.5 + P / 2
    assert_plain(read(frame(p=high, pred=GUESS), predicted="pred"), high)
    assert_plain(read(frame(pred=Q > 0.5), predicted="pred"))
    assert_plain(read(frame(p=high, smoker=COIN, again=Y)), high)


@pytest.mark.parametrize(
    "columns",
    [
        {"p": None, "oxygen": 0.9 + NOISE / 10},
        {"p_b": 0.6 + Q / 3},
        {"p": SURE, "pred_b": Q > 0.5},
    ],
)
def test_it_is_not_rebuilt_unasked_if_it_may_not_belong_to_that_prediction(columns):
    assert "maybe_confidence" in codes(asked(frame(pred=GUESS, **columns)))


@pytest.mark.parametrize("flagged", [0, 1])
def test_a_model_that_flags_almost_nobody(flagged):
    p = np.where(np.arange(N) < flagged, 0.501, P * 0.45)
    data = read(frame(p=np.maximum(p, 1 - p), pred=p > 0.5), predicted="pred")
    assert_plain(data, p)


def test_it_is_not_rebuilt_unasked_if_the_label_is_whether_it_was_right():
    question = asked(frame(y=(GUESS == Y) * 1, p=SURE, pred=GUESS))
    assert codes(question) == ["maybe_confidence"]


def test_a_rating_of_confidence_gets_the_sign_of_its_verdict():
    stars = (5 * SURE).round()
    table = frame(p=None, confidence=stars, pred=GUESS)
    assert asked(table).suggested == {"predicted": "pred"}
    assert_plain(read(table, predicted="pred"), np.where(GUESS, stars, -stars))


def test_with_no_prediction_in_sight_a_confidence_is_doubted():
    assert "confidence_scores" in codes(asked(frame(p=SURE)))
    assert "confidence_scores" in codes(asked(frame(p=None, confidence=1 + DRAWN % 5)))
    for table in frame(p=NOISE), frame(p=SURE).head(15), frame(p=50 + 50 * NOISE):
        assert not read(table).findings or read(table).findings[0].code == "about_column"
    assert not read(frame(p=1 - P / 2), lower_is_positive="p").findings
    assert read(frame(p=SURE), scores="p").findings[0].code == "confidence_scores"


def test_with_three_classes_it_cannot_be_rebuilt():
    table = frame(y=np.where(Y, 2, COIN), pred=np.where(GUESS, 2, COIN), p=0.35 + NOISE / 2)
    assert codes(asked(table, pos_label=2, predicted="pred")) == ["confidence_of_many"]
    assert codes(asked(table, pos_label=2)) == ["confidence_of_many"]
    assert read(table, pos_label=1, scores="pred").scores["pred"].tolist() == [*(table.pred == 1)]


@pytest.mark.parametrize("predicted", ["out", "out=spam", "p", "y"])
def test_a_prediction_that_cannot_be_used_is_named(predicted):
    with pytest.raises(ValueError, match="predicted="):
        read(EXPORTS["other words"][0], label="y", scores="p", predicted=predicted)
