import warnings
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest

import evalkit as ek

nan, inf = np.nan, np.inf
Y, SCORES = [1, 0, 1, 0, 0], [0.9, 0.2, 0.5, 0.6, 0.1]
WORDS = ["fraud", "ok", "fraud", "ok", "ok"]

REFUSED = [
    ([0, 0, 1, 1], [-inf, 0.6, 0.4, inf], {}, "infinite at rows 0, 3"),
    ([0, 1, 0], [0.2, nan, 0.6], {}, "y_score is missing .* row 1"),
    ([0, 1, 0], [0.2, None, 0.6], {}, "y_score is missing .* row 1"),
    ([0, 1, 0], pd.Series([1, None, 3], dtype="Int64"), {}, "y_score is missing .* row 1"),
    ([0, 1, 0], pl.Series([1, None, 3]), {}, "y_score is missing .* row 1"),
    ([0, 1, 0], np.ma.array([1, 2, 3], mask=[0, 1, 0]), {}, "y_score is missing .* row 1"),
    ([0, 1, nan], [1, 2, 3], {}, "y_true is missing .* row 2"),
    (["a", "b", nan], [1, 2, 3], {"pos_label": "a"}, "y_true is missing .* row 2"),
    ([1, 1, 1], [0.2, 0.5, 0.9], {}, "only one class, 1"),
    (["ok", "ok"], [0.2, 0.5], {"pos_label": "fraud"}, "only one class, 'ok'"),
    (WORDS, SCORES, {}, "'fraud', 'ok'.*pos_label"),
    ([1, 2, 1, 2, 2], SCORES, {}, "1, 2.*pos_label"),
    ([1, 0, -1, 0, 0], SCORES, {}, "1, 0, -1.*pos_label"),
    (WORDS, SCORES, {"pos_label": "Fraud"}, "'Fraud' is not in y_true.*'fraud', 'ok'"),
    ([0, 1, 0], [[0.8, 0.2], [0.3, 0.7], [0.4, 0.6]], {}, r"\(3, 2\).*\[:, 1\]"),
    ([0, 1], np.ones((2, 3)), {}, r"shape \(2, 3\)"),
    (SCORES, Y, {}, "look swapped"),
    (SCORES, WORDS, {}, "look swapped"),
    (SCORES, Y, {"pos_label": 1}, "look swapped"),
    (Y, SCORES[:4], {}, "5 rows but y_score has 4"),
    ([], [], {}, "empty"),
    ([0, 1], ["0.2", "0.7"], {}, "must hold numbers, but row 0"),
    ([0, 1], [1j, 2j], {}, "must hold numbers"),
    ([0, 1], [10**30, 10**30 + 1], {}, "more digits"),
    (Y, SCORES, {"sample_weight": [1, -1, 1, 2, 1]}, "negative at row 1"),
    (Y, SCORES, {"sample_weight": [1, nan, 1, 2, 1]}, "sample_weight is missing"),
    (Y, SCORES, {"sample_weight": [0, 1, 0, 1, 1]}, "0 for a whole class"),
    (pd.Series(Y), pd.Series(SCORES, index=[4, 3, 2, 1, 0]), {}, "different pandas indexes"),
]


@pytest.fixture(params=[ek.roc_auc, lambda *args, **options: ek.sweep(*args, **options).auc])
def auc(request):
    return request.param


@pytest.mark.parametrize(("y", "scores", "options", "message"), REFUSED)
def test_bad_input_is_named(auc, y, scores, options, message):
    with pytest.raises(ValueError, match=message):
        auc(y, scores, **options)


@pytest.mark.parametrize(
    ("y", "scores", "options"),
    [
        ([1, -1, 1, -1, -1], SCORES, {}),
        (np.array(Y, bool), np.array(SCORES)[:, None], {}),
        (np.array(Y, float), [Decimal(str(score)) for score in SCORES], {}),
        (WORDS, SCORES, {"pos_label": "fraud"}),
        (np.array(WORDS), tuple(SCORES), {"pos_label": "fraud"}),
        (pd.Series(WORDS, dtype="category"), pd.Series(SCORES), {"pos_label": "fraud"}),
        (pd.Series(Y, dtype="boolean"), pd.Series(SCORES, dtype="Float64"), {}),
        (pl.Series(WORDS), pl.Series(SCORES), {"pos_label": "fraud"}),
        ([0, 1, 0, 1, 1], SCORES, {"pos_label": 0}),
    ],
)
def test_ordinary_input_passes_quietly(auc, y, scores, options):
    with warnings.catch_warnings(action="error"):
        assert auc(y, scores, **options) == pytest.approx(5 / 6)


def test_predictions_get_a_warning_at_the_callers_line(auc):
    with pytest.warns(UserWarning, match="only 0 and 1") as caught:
        assert auc([0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1]) == 0.75
    assert caught[0].filename == __file__


def test_reversed_scores_are_not_flipped(auc):
    with pytest.warns(UserWarning, match="below 0.5.*direction.*pos_label"):
        assert auc([0, 0, 0, 1, 1, 1], [0.9, 0.7, 0.3, 0.4, 0.2, 0.1]) == pytest.approx(1 / 9)


def test_one_class_against_the_rest_says_so():
    with pytest.warns(UserWarning, match="against the rest"):
        sw = ek.sweep(["a", "b", "c"], [3, 2, 1], pos_label="a")
    assert sw.auc == 1 and "'a' is judged against the rest" in repr(sw)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda sw: sw.at(nan), "threshold is nan"),
        (lambda sw: sw.at("0.5"), "Give a number"),
        (lambda sw: sw.best("auc"), "Choose from: f1"),
        (lambda sw: sw.cheapest(-1, 1), "cost_fn is -1"),
        (lambda sw: sw.at(0.5).cost(1, inf), "cost_fp is inf"),
        (lambda sw: sw.partial_auc(0), "max_fpr is 0"),
        (lambda sw: sw.with_prevalence(5), "0.01 for 1%"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(ek.sweep(Y, SCORES))
