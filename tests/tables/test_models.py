"""Which columns are models: the right ones or a question, and never others."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

from evalkit.app.tables import DOUBT_CODES, Question, read
from tests.tables.made_up import (
    BELL,
    COIN,
    DRAWN,
    GUESS,
    NOISE,
    SURE,
    TWICE,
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

LOG_ODDS = np.log(P + 0.01) - np.log(1.01 - P)

ONE_MODEL = {
    "facts": frame(id=range(N), age=DRAWN + 18, sex=COIN, month=DRAWN % 12, z=BELL, fold=TWICE % 5),
    "an odd name": frame(p=None, with_age=P, age=DRAWN + 18),
    "an input that is called a score": frame(frailty_score=(3 * Q + 9 * NOISE).round()),
    "ids of rows that are sorted by label": frame(id=np.argsort(np.argsort(Y)) * 3 + 7),
    "a copy": frame(again=P),
    "a threshold": frame(threshold=0.5),
    "whole numbers that rank less well": frame(change=(3 * Y + 4 * BELL).round()),
    "amounts that rank less well": frame(amount=np.exp(1 + Y / 2 + BELL)),
    "an odd name that is also an id's": frame(p=None, id_net=P),
    "an odd name beside its own verdict": frame(p=None, x=P, pred=GUESS),
    "a hint in the name": frame(p=None, fraud_score=P, amount=np.exp(1 + Y + BELL), pred=Q > 0.5),
    "its log loss": frame(loss=-np.log(1 - abs(Y - P))),
    "a pair named in the label's words": frame(
        y=np.where(Y, "positive", "negative"),
        p=None,
        negative=1 - P,
        positive=P,
        amount=np.exp(1 + Y + BELL),
    ),
    "a pair named yes and no": frame(p=None, p_no=1 - P, p_yes=P),
    "its rounding": frame(p_rounded=P.round(1)),
    "its confidence": frame(top=SURE),
    "its errors": frame(error=abs(Y - P), pred_loss=(Y - P) ** 2),
    "its residual": frame(r=Y - P),
    "a pair named after the classes": frame(
        p=None, p_0=1 - P, p_1=P, grade=(9 * Q + 9 * NOISE).round()
    ),
    "a pair told by the prediction": frame(p=1 - P, q=P, predicted=GUESS),
    "a sparse column": frame(p=pd.arrays.SparseArray(P)),
    "polars": pl.DataFrame({"y": Y == 1, "p": P, "more": [{"a": 1}] * N}),
}
# The table, the reason to ask, and the scores that are suggested.
DOUBTED = {
    "a feature": (frame(utilization=Q), "maybe_features", ["p"]),
    "a feature that is called a score": (frame(credit_score=Q), "maybe_features", ["p"]),
    "a feature that is never low": (
        frame(oxygen=0.9 + NOISE / 10, pred=Q > 0.5),
        "maybe_features",
        ["p"],
    ),
    "two odd names": (frame(p=None, a=P, b=Q), "maybe_features", None),
    "a score on another scale": (frame(score=DRAWN), "maybe_features", ["p"]),
    "a share beside a named score": (
        frame(p=None, score=900 * P, use=Q),
        "maybe_features",
        ["score"],
    ),
    "an odd name beside numbers that rank": (
        frame(p=None, use=P, fico=(Q + NOISE) * 400),
        "maybe_features",
        None,
    ),
    "an odd name beside a verdict": (
        frame(p=None, bmi=20 + NOISE, pred=GUESS),
        "maybe_features",
        None,
    ),
    "a bound": (frame(p_low=P * (0.8 + NOISE / 9)), "maybe_bounds", ["p"]),
    "a probability of something else": (frame(p_value=NOISE), "does_not_rank", ["p"]),
    "a sigmoid for the other class": (frame(prob_well=1 - Q), "does_not_rank", ["p"]),
    "numbers that rank better": (frame(x=100 * (P + Q)), "rival_columns", ["p"]),
    "signed numbers that rank": (frame(x=Y + BELL), "rival_columns", ["p"]),
    "a model's name on numbers that rank": (frame(svm_votes=9 + Y + BELL), "rival_columns", ["p"]),
    "its log-odds": (frame(logit=LOG_ODDS), "maybe_features", ["p"]),
    "features with words in common": (
        frame(p=None, credit_score_a=P, credit_score_b=Q),
        "maybe_features",
        None,
    ),
    "a pair with a negated name": (
        frame(y=np.where(Y, "owl", "no owl"), p=None, no_owl=1 - P, owl=P),
        "class_columns",
        None,
    ),
    "a pair that adds up": (frame(q=1 - P), "class_columns", None),
    "a pair that does not": (frame(p=None, p_0=Q, p_1=P), "class_columns", None),
    "logits that may be rivals": (
        frame(p=None, logit_0=8 * P - 4, logit_1=8 * Q - 4),
        "class_columns",
        None,
    ),
    "a model or its error": (frame(p=None, p_a=P, p_b=abs(Y - P)), "computed_column", None),
    "-1 among probabilities": (frame(p_b=np.where(DRAWN < 5, -1, Q)), "stand_in_value", ["p"]),
    "-1 among ratings": (frame(p=np.where(DRAWN < 5, -1, 1 + 9 * P)), "stand_in_value", None),
    "999 among ratings": (frame(p=np.where(DRAWN < 5, 999, 1 + 9 * P)), "stand_in_value", None),
    "many gaps": (frame(p_b=np.where(DRAWN < 15, np.nan, Q)), "few_scored", ["p"]),
    "no name and no probabilities": (
        frame(p=None, fico=900 * P, age=DRAWN),
        "unclear_scores",
        None,
    ),
}


@pytest.mark.parametrize("name", ONE_MODEL)
def test_one_model_is_read_unasked(name):
    assert_plain(read(ONE_MODEL[name]))


@pytest.mark.parametrize(
    "names",
    [
        "logistic xgb",
        "old_score new_score",
        "prob_mine theirsProba",
        "ill_risk_v1 ill_risk_v2",
        "模型A得分 模型B得分",
        "y_score ill_risk",
    ],
)
@pytest.mark.parametrize("scale", [1, 100])
def test_models_that_are_named_as_such_are_read_unasked(names, scale):
    models = dict(zip(names.split(), [P * scale, Q * scale], strict=True))
    assert_plain(read(frame(y=None, p=None, ill=Y, age=DRAWN, **models)), *models.values())


def test_an_unused_column_that_ranks_nearly_as_well_gets_a_note():
    data = read(frame(near=9 + 1.3 * Y + BELL, far=9 + 0.4 * Y + BELL))
    assert data.findings[0].code == "possible_models" and data.findings[0].facts["columns"] == [
        "near"
    ]


def test_percents_and_logits_for_each_class_are_one_model():
    assert_plain(read(frame(p=None, p_0=100 - 100 * P, p_1=100 * P)), 100 * P)
    logits = frame(p=None, logit_0=BELL, logit_1=BELL + LOG_ODDS)
    assert_plain(read(logits), LOG_ODDS)
    assert read(logits, scores=["logit_0", "logit_1"]).findings[0].code == "maybe_no_model"
    assert (
        asked(logits.rename(columns=lambda name: name.replace("logit", "model"))).code
        == "class_columns"
    )


def test_with_no_numbers_only_a_models_verdicts_are_taken():
    no_verdicts = frame(p=None, smoker=COIN, model=np.where(COIN, "a", "b"))
    assert "no_score_column" in codes(asked(no_verdicts))
    assert_plain(read(frame(p=None, answer=GUESS), predicted="answer"), GUESS)
    with pytest.raises(ValueError, match="'score' holds '(high|low)'"):
        read(frame(p=None, score=np.where(GUESS, "high", "low"), pred=GUESS))


@pytest.mark.parametrize("odd", [[-1], [-9, -9, -8.5], [70, 70]])
def test_an_outlier_is_no_code(odd):
    assert read(frame(p=[*odd, *(1 + 9 * P)[len(odd) :]])).rows_used == N


def test_what_is_no_reason_to_ask():
    assert_plain(read(frame(p=0.5)), np.full(N, 0.5))
    assert_plain(read(frame(baseline=NOISE)), P, NOISE)
    assert_plain(read(frame(p=None, prob_mine=NOISE, prob_yours=NOISE[::-1])), NOISE, NOISE[::-1])
    assert_plain(read(frame(age=DRAWN + 18), lower_is_positive="age"), P, -DRAWN - 18)
    assert_plain(read(frame(p_calibrated=P**2)), P, P**2)
    assert_plain(read(frame(p=None, marker=9 * P, row=range(N))), 9 * P)
    assert_plain(read(frame(p=None, id=range(N), pred=np.where(GUESS, "yes", "no"))), GUESS)
    assert_plain(read(frame(p=DRAWN % 7 - 1)), DRAWN % 7 - 1)
    assert_plain(read(frame(p=np.where(DRAWN < 5, 99, 90 * P))), np.where(DRAWN < 5, 99, 90 * P))
    assert read(frame(p_b=np.where(DRAWN < 9, np.nan, Q))).rows_missing == 45
    assert read(
        frame(fico=900 - 400 * Q, p=None, age=DRAWN), lower_is_positive="fico"
    ).scores.keys() == {"fico"}


@pytest.mark.parametrize("name", DOUBTED)
def test_a_column_that_may_be_no_model_is_asked_about_and_never_suggested(name):
    table, reason, suggested = DOUBTED[name]
    question = asked(table)
    assert reason in codes(question) and question.suggested.get("scores") == suggested
    assert [line.name for line in question.columns if line.role == "scores"] == (suggested or [])


@pytest.mark.parametrize("q", [abs(Y - P), 1 - P, P, np.where(DRAWN < 5, -1, Q)])
def test_named_columns_are_read_with_a_doubt(q):
    data = read(frame(q=q), scores=["p", "q"])
    assert {found.code for found in data.findings} & {*DOUBT_CODES} == {"maybe_no_model"}
    assert data.rows_used == N


def test_named_columns_are_not_one_model_for_their_names_alone():
    assert not read(frame(p=None, m0=P, m1=Q), scores=["m0", "m1"]).findings


ODD_MODELS = [
    "with_age",
    "focal_loss",
    "v2_weights",
    "run 7",
    "Müller",
    "error_tuned",
    "by_date",
    "id_net",
]
MODELS = ["score", "prob", "xgb", "baseline", "y_pred", "model_b", *ODD_MODELS]
FEATURES = ["utilization", "credit_score", "ltv", "share_paid", "risk_ratio", "pred_std", "x3"]


@pytest.mark.parametrize("seed", range(60))
def test_a_random_table_gives_the_right_models_or_one_question(seed):
    rng = np.random.default_rng(seed)
    y = rng.random(rng.integers(80, 400)) < rng.choice([0.15, 0.5])

    def shares(names, most):
        chosen = rng.choice(names, rng.integers(names is MODELS, most + 1), replace=False)
        logits = (rng.normal(y * rng.uniform(0, 2)) for _ in chosen)
        return {
            str(n): (1 / (1 + np.exp(-x))).round(4) for n, x in zip(chosen, logits, strict=True)
        }

    models, features = shares(MODELS, 3), shares(FEATURES, 2)
    facts = {"id": rng.permutation(len(y)), "age": rng.integers(18, 90, len(y))}
    table = pd.DataFrame({"label": y} | models | features | facts).sample(
        frac=1, axis=1, random_state=seed
    )
    try:
        data = read(table)
    except Question as question:
        assert {*question.suggested.get("scores", [])} <= {*models}
        data = read(table, scores=[*models])
    assert data.scores.keys() == models.keys() and data.roles == {}
