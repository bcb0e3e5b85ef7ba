"""What modelling tools write is read rightly, and what only looks like it is left alone."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, log_softmax, logit, softmax
from sklearn.metrics import roc_auc_score

from evalkit._support.findings import InputError, messages
from evalkit.app.tables import DOUBT_CODES, HEADLINE_CODES, PRIVATE_CODES, read_scores

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

EXPORTS = Path(__file__).parent / "files" / "exports"
AUC = 0.911341
N = 300
rng = np.random.default_rng(0)
Y = (rng.random(N) < 0.35).astype(int)
P = expit(rng.normal(2 * Y - 1.3)).round(3)
Q = expit(rng.normal(1.5 * Y - 1)).round(3)
PREDICTED = (P >= 0.5).astype(int)
SURE = np.maximum(P, 1 - P).round(3)
WORDS = np.array(["stayed", "left"])
COIN = rng.integers(2, size=N)
SMOKER = (rng.random(N) < 0.2 + 0.5 * Y).astype(int)
NOISE = rng.normal(size=N).round(3)
KIND = rng.integers(3, size=N)
ANIMALS = np.array(["cat", "dog", "fox"])
LOGITS = (rng.normal(size=(N, 3)) + 1.5 * np.eye(3)[KIND]).round(3)
SHARES = softmax(LOGITS, axis=1).round(4)


def read(columns, **choices):
    return read_scores(pd.DataFrame(columns), **choices)


def said(data):
    return {note.code for note in data.findings} & {*DOUBT_CODES, *HEADLINE_CODES}


def only_score(data):
    [values] = data.scores.values()
    return values


def refusal(columns, **choices):
    with pytest.raises(InputError) as caught:
        read(columns, **choices)
    return caught.value


@pytest.mark.parametrize(
    ("name", "choices", "auc", "codes"),
    [
        ("pycaret3", {}, AUC, {"rebuilt_score"}),
        ("confidence", {}, AUC, {"rebuilt_score"}),
        ("pycaret3_rare", {}, 0.83875, {"rebuilt_score"}),
        ("pycaret2_raw_purchase", {"label": "Purchase"}, AUC, {"same_model"}),
        ("label_is_prediction", {"label": "hateful"}, AUC, set()),
        ("label_is_prediction", {"label": "label"}, 1, {"label_is_cut"}),
        ("caret_repeated", {}, 0.903718, {"repeated_cases", "same_model"}),
        ("caret_grid", {}, 0.737956, {"repeated_cases", "same_model"}),
        ("knime", {}, AUC, {"same_model"}),
        ("sas", {}, AUC, {"same_model"}),
        ("three_classes", {"pos_label": 2}, 0.84689, {"same_model"}),
        ("logits", {}, 0.911654, {"combined_logits"}),
        ("residual", {}, AUC, {"same_model"}),
        ("log_odds_model", {}, AUC, {"possible_models"}),
        ("log_odds_model", {"scores": "svm"}, 0.83396, set()),
        ("weights", {}, AUC, {"unused_weights"}),
        ("ids_like_totals", {}, AUC, set()),
        ("gbk_english_header", {}, AUC, set()),
        ("wide_binary", {}, 0.873303, set()),
        ("weka_distribution", {"pos_label": "2:yes"}, AUC, {"same_model"}),
        ("torch", {}, AUC, set()),
    ],
)
def test_export(name, choices, auc, codes):
    data = read_scores(EXPORTS / f"{name}.csv", **choices)
    assert roc_auc_score(data.y_true, only_score(data)) == pytest.approx(auc, abs=1e-6)
    assert (said(data), data.left_out) == (codes, {})


@pytest.mark.parametrize(
    ("name", "code", "named"),
    [
        ("pycaret2_raw_purchase.csv", "prediction_or_truth", "'Purchase'"),
        ("label_is_prediction.csv", "prediction_or_truth", "'hateful'"),
        ("spark.csv", "several_numbers", "'probability'"),
        ("preds.jsonl", "other_form", "lines=True"),
    ],
)
def test_export_that_is_asked_about(name, code, named):
    with pytest.raises(InputError, match=named) as caught:
        read_scores(EXPORTS / name)
    assert caught.value.code == code


@pytest.mark.parametrize("as_lists", [False, True])
def test_the_advice_on_lists_of_numbers_works(as_lists):
    frame = pd.read_csv(EXPORTS / "spark.csv")
    if as_lists:
        frame["probability"] = [np.array(c[1:-1].split(","), float) for c in frame["probability"]]
    exec(str(refusal(frame)).split("second number: ")[1], {"frame": frame})
    data = read_scores(frame)
    assert roc_auc_score(data.y_true, only_score(data)) == pytest.approx(AUC, abs=1e-6)


def test_a_probability_a_rounding_error_past_one():
    assert only_score(read_scores(EXPORTS / "over_one.csv")).max() == 1
    for kept in (np.append(P[1:], 1.01), P * 1e-7 - 1e-8):
        assert only_score(read({"y": Y, "score": kept})).tolist() == kept.tolist()


def test_every_code_for_the_report_has_a_sentence():
    assert {*DOUBT_CODES, *HEADLINE_CODES, *PRIVATE_CODES} <= messages().keys()


ONE_MODEL = {
    "confidence, words": {"conf": SURE, "guess": WORDS[PREDICTED], "actual": WORDS[Y]},
    "confidence, other spelling": {"y": Y, "pred": PREDICTED == 1, "certainty": SURE},
    "confidence, unknown name": {"y_true": Y, "answer": PREDICTED, "score": SURE},
    "confidence, own threshold": {"y": Y, "pred": P >= 0.3, "score": np.where(P >= 0.3, P, 1 - P)},
    "confidence beside it": {"y": Y, "pred": PREDICTED, "max_prob": SURE, "p0": 1 - P, "p1": P},
    "class first": {"left_prob": P, "stayed_prob": 1 - P, "truth": WORDS[Y], "f": COIN},
    "class in brackets": {"y": Y == 1, "confidence(false)": 1 - P, "confidence(true)": P},
    "one class named": {"y": Y, "prob": P, "prob_0": 1 - P},
    "told by the prediction": {"y": Y, "a": 1 - P, "b": P, "predicted": PREDICTED},
    "error first": {"y": Y, "abs_error": abs(Y - P), "forest": P},
    "unnamed error": {"y": Y, "forest": P, "miss": abs(Y - P), "brier": ((Y - P) ** 2).round(3)},
    "signed error": {"y": Y, "prob": P, "residual_score": Y - P},
    "entropy": {"y": Y, "prob": P, "entropy": -(P * np.log2(P) + (1 - P) * np.log2(1 - P))},
}


@pytest.mark.parametrize("name", ONE_MODEL)
def test_one_model_is_found_and_the_rest_is_mentioned(name):
    columns = ONE_MODEL[name]
    data = read(columns, pos_label="left" if {"actual", "truth"} & {*columns} else None)
    np.testing.assert_allclose(only_score(data), P, atol=1e-12)
    assert said(data) and said(data) <= {"rebuilt_score", "same_model"}


def test_percentages():
    confidence = {"y": Y, "pred": PREDICTED, "confidence": (100 * SURE).round(1)}
    pair = {"y": Y, "score_no": (100 - 100 * P).round(), "score_yes": (100 * P).round()}
    for columns in confidence, pair:
        np.testing.assert_allclose(only_score(read(columns)), 100 * P, atol=0.51)


def test_confidence_when_no_positive_is_predicted():
    data = read({"y": Y, "pred": 0, "confidence": 1 - P / 2})
    np.testing.assert_allclose(only_score(data), P / 2)


def test_each_confidence_goes_with_its_own_prediction():
    columns = {"y": Y, "a_pred": PREDICTED, "b_pred": Q >= 0.5}
    data = read(columns | {"a_score": SURE, "b_score": np.maximum(Q, 1 - Q)})
    np.testing.assert_allclose(list(data.scores.values()), [P, Q])


def test_a_named_confidence_stays_and_a_rebuilt_one_can_be_named():
    columns = {"y": Y, "pred": PREDICTED, "score": SURE}
    data = read(columns, scores="score")
    assert only_score(data).tolist() == SURE.tolist()
    assert [note.code for note in data.findings] == ["confidence_scores"]
    again = read(columns, scores=list(read(columns).scores))
    assert (only_score(again).tolist(), said(again)) == (P.tolist(), {"rebuilt_score"})


def test_a_confidence_with_no_prediction_beside_it():
    assert said(read({"y": Y, "confidence": np.maximum(Q, 1 - Q)})) == {"confidence_scores"}


def test_many_classes():
    truth = {"truth": ANIMALS[KIND]}
    top = {"predicted": ANIMALS[SHARES.argmax(axis=1)], "confidence": SHARES.max(axis=1)}
    shares = dict(zip(ANIMALS, SHARES.T, strict=True))
    logits = {f"logit_{name}": LOGITS[:, j] for j, name in enumerate(ANIMALS)}
    sigmoids = {f"p_{name}": expit(LOGITS[:, j] - LOGITS.mean(1)) for j, name in enumerate(ANIMALS)}
    assert refusal(truth | top, pos_label="dog").code == "only_confidence"
    assert said(read(truth | top, scores="confidence", pos_label="dog")) == {"confidence_scores"}
    for columns, want in [
        (shares, SHARES[:, 1]),
        (top | shares, SHARES[:, 1]),
        (shares | top, SHARES[:, 1]),
        (sigmoids, sigmoids["p_dog"]),
        (logits, logit(np.exp(log_softmax(LOGITS, axis=1)[:, 1]))),
    ]:
        data = read(truth | columns, pos_label="dog")
        np.testing.assert_allclose(only_score(data), want)
        assert data.neg_label is None
    predicted_as_label = {"label": top["predicted"], "species": ANIMALS[KIND]} | shares
    assert refusal(predicted_as_label, pos_label="dog").facts["rivals"] == ["species"]


def test_two_models_with_a_column_for_each_class():
    data = read({"y": Y, "rf_0": 1 - P, "lr_0": 1 - Q, "rf_1": P, "lr_1": Q})
    assert list(data.scores) == ["rf_1", "lr_1"]


def test_a_pair_that_names_no_class_is_asked_about():
    assert refusal({"y": Y, "a": 1 - P, "b": P}).code == "unclear_class_column"


@pytest.mark.parametrize("other", [1 - P, abs(Y - P)])
def test_named_columns_are_kept_with_a_doubt(other):
    data = read({"y": Y, "a": P, "b": other}, scores=["a", "b"])
    assert (list(data.scores), said(data)) == (["a", "b"], {"maybe_no_model"})


def test_a_column_with_no_link_to_the_outcome():
    assert said(read_scores(EXPORTS / "quality.csv")) == {"maybe_no_model"}
    assert said(read({"y": Y, "humidity": expit(NOISE), "forest": P})) == {"maybe_no_model"}


@pytest.mark.parametrize(
    "columns",
    [
        {"Label": PREDICTED, "Score": P, "bought": Y},
        {"bought": WORDS[Y], "target": P >= 0.2, "risk": P.round(1)},
        {"label": PREDICTED, "distance": 1 - P, "bought": Y},
        {"bought": Y, "Label": PREDICTED, "Score": SURE},
        {"label": PREDICTED, "score": P, "bought": COIN},
    ],
)
def test_a_label_that_may_be_the_prediction(columns):
    error = refusal(columns)
    assert (error.code, error.facts["rivals"]) == ("prediction_or_truth", ["bought"])


def test_the_truth_named_beside_a_prediction_called_label():
    data = read({"bought": Y, "Label": PREDICTED, "Score": SURE}, label="bought")
    assert only_score(data).tolist() == P.tolist()


DRAWN = rng.integers(N, size=N)
RARE = (np.arange(N) < 3).astype(int)


@pytest.mark.parametrize(
    "columns",
    [
        {"y": np.tile(Y, 2), "p": np.append(P, Q), "n_th": np.tile(rng.permutation(N), 2)},
        {"y": np.tile(RARE, 2), "p": np.append(P, Q), "row": np.tile(np.arange(N), 2)},
        {"y": Y[DRAWN], "p": P[DRAWN], "image": [f"{i}.png" for i in DRAWN]},
        {"y": Y[DRAWN], "p": P[DRAWN], "rowIndex": DRAWN},
        {"y": Y, "p": P, "customerID": DRAWN // 5},
        {"y": np.tile(Y, 2), "p": np.tile(P + NOISE / 1e5, 2)},
    ],
)
def test_repeated_cases(columns):
    assert "repeated_cases" in said(read(columns))


@pytest.mark.parametrize("name", ["w", "Weight", "caseWeights", "wt", "count", "权重"])
def test_weights(name):
    data = read({"y": Y, name: np.where(Y, 0.05, 0.95), "p": P})
    assert (list(data.scores), said(data)) == (["p"], {"unused_weights"})


APART = np.where(Y, 0.6, 0) + 0.4 * P
INNOCENT = {
    "perfect separation": {"label": Y, "score": APART, "weekend": COIN},
    "perfect whole scores": {"label": Y, "score": (100 * APART).round().astype(int)},
    "two models": {"y": Y, "score_0": P, "score_1": Q},
    "two models in log-odds": {"y": Y, "logit_0": logit(P), "logit_1": logit(Q)},
    "a model and its calibration": {"y": Y, "raw": P, "calibrated": (P**2).round(3)},
    "two similar models": {"y": Y, "a": P / 2, "b": (P / 2 + NOISE / 500).clip(0, 1)},
    "a weak model": {"y": Y, "model_a": P, "model_b": expit(NOISE)},
    "high scores": {"y": Y, "smoker": SMOKER, "score": 0.5 + P / 2},
    "high scores, cut": {"y": Y, "pred": PREDICTED, "score": 0.5 + P / 2},
    "high scores, another's prediction": {"y": Y, "pred": Q > 0.5, "score": 0.5 + P / 2},
    "a score and its prediction": {"y": Y, "pred": PREDICTED, "confidence": P},
    "small integers": {"y": Y, "p": P, "age": DRAWN // 5, "visits": KIND, "fold_id": DRAWN % 5},
    "ages, rare positives": {"y": RARE, "p": P, "age": DRAWN // 5},
    "an index that restarts": {"y": Y, "p": P, "index": np.arange(N) % 60},
    "a date for positives": {"y": Y, "p": P, "left_date": np.where(Y, DRAWN // 9, np.nan)},
    "body weight": {"y": Y, "p": P, "weight": 70 + NOISE, "height": 170, "birth_weight": NOISE},
    "equal weights": {"y": Y, "p": P, "sample_weight": 1},
}


@pytest.mark.parametrize("name", INNOCENT)
def test_look_alikes_are_read_as_they_are(name):
    data = read(INNOCENT[name])
    assert said(data) == set()
    for column, values in data.scores.items():
        assert values.tolist() == INNOCENT[name][column].tolist()
