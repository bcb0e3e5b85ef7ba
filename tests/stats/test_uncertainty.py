import math

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.stats import binomtest

from evalkit import Confusion, average_precision_interval, datasets, roc_auc
from evalkit.stats.uncertainty import auc_interval, compare_auc, positives_needed
from tools.simulate_intervals import auc_coverage, median_width

Y = [0, 0, 0, 0, 1, 1, 1, 1]
SCORES = [0.1, 0.3, 0.35, 0.7, 0.4, 0.6, 0.8, 0.9]


def columns(name):
    if name == "ties":
        i = np.arange(200)
        y = i % 3 == 0
        return y, i * 7 % 5 + y * (i % 2) * 2, i * 11 % 4 + y
    wanted = {
        "radar": ["bad", "logistic", "naive_bayes"],
        "credit": ["bad", "logistic", "boosting"],
        "breast_cancer": ["malignant", "radius", "texture"],
    }
    data = getattr(datasets, name)()
    return [data[column] for column in wanted[name]]


# From pROC 1.18.0: ci.auc at levels 0.95 and 0.8, then roc.test's z, p and interval.
PROC = {
    "radar": (
        [0.8607077238, 0.9436661739, 0.8750651414, 0.9293087563],
        [-1.6256389679, 0.1040264804, -0.07181029874, 0.006695660294],
    ),
    "credit": (
        [0.7578150809, 0.8177611096, 0.7681897946, 0.8073863959],
        [0.2836357879, 0.7766895081, -0.01809629640, 0.02422010592],
    ),
    "breast_cancer": (
        [0.9170206709, 0.9580123612, 0.9241150032, 0.9509180289],
        [7.3087874047, 2.695638625e-13, 0.1183318241, 0.2050522465],
    ),
    "ties": (
        [0.5653306373, 0.7288002122, 0.5936219199, 0.7005089297],
        [-1.2702452490, 0.2039972842, -0.1649470185, 0.03521971512],
    ),
}


@pytest.mark.parametrize("name", PROC)
def test_delong_agrees_with_proc(name):
    y, a, b = columns(name)
    wide, narrow = (auc_interval(y, a, level, method="delong") for level in (0.95, 0.8))
    test = compare_auc(y, a, b)
    ends = [wide.low, wide.high, narrow.low, narrow.high]
    found = ends, [test.z, test.p_value, test.low, test.high]
    np.testing.assert_allclose(found, PROC[name], rtol=1e-8)
    assert (test.auc_a, test.auc_b) == (roc_auc(y, a), roc_auc(y, b))


@pytest.mark.filterwarnings("ignore:The AUC is")
@pytest.mark.parametrize("setting", [(15, 15, 0.7), (15, 15, 0.9), (16, 284, 0.7), (15, 1500, 0.9)])
def test_default_interval_covers_the_truth(setting):
    coverage, width = auc_coverage(*setting, 1, "logit", runs=1000)
    assert 0.92 <= coverage <= 0.98 and width <= 1.5


def test_intervals_stay_within_0_and_1():
    delong = auc_interval(Y, SCORES, method="delong")
    assert (delong.estimate, delong.high) == (0.875, 1)
    assert (delong.se**2, delong.low) == approx((0.020833333333, 0.592103566481))
    for method in ("logit", "bootstrap"):
        interval = auc_interval(Y, SCORES, method=method, random_state=0)
        assert 0 <= interval.low < 0.875 < interval.high <= 1


def test_perfect_or_constant_scores_keep_a_width_except_by_delong():
    for method in ("logit", "bootstrap"):
        interval = auc_interval(Y, range(8), method=method)
        assert interval.low < 0.75 and interval.estimate == interval.high == 1
    assert average_precision_interval(Y, range(8)).low < 0.75
    assert auc_interval(Y, [0.3] * 8).low < 0.5 < auc_interval(Y, [0.3] * 8).high
    with pytest.warns(UserWarning, match="no width"):
        assert auc_interval(Y, range(8), method="delong").low == 1


def test_one_wrong_pair_gives_no_more_confidence_than_none():
    y, scores = np.arange(300) >= 284, np.arange(300.0)
    perfect = auc_interval(y, scores)
    scores[284] = 282.5
    assert auc_interval(y, scores).low <= perfect.low < 0.92


def test_reversed_scores_mirror_the_interval():
    for scores in (np.array(SCORES), np.arange(8)):
        forwards = auc_interval(Y, scores)
        with pytest.warns(UserWarning, match="below 0.5"):
            backwards = auc_interval(Y, -scores)
        assert (1 - backwards.high, 1 - backwards.low) == approx((forwards.low, forwards.high))


def test_the_same_ranking_is_no_difference():
    test = compare_auc(Y, SCORES, np.exp(SCORES))
    assert (test.difference, test.low, test.high, test.z, test.p_value) == (0, 0, 0, 0, 1)


def test_a_difference_with_no_variance_is_undefined():
    with pytest.warns(UserWarning, match="undefined"):
        test = compare_auc(Y, range(8), [0.3] * 8)
    assert test.difference == 0.5 and np.isnan([test.low, test.high, test.p_value]).all()


@pytest.mark.parametrize("auc, width, prevalence", [(0.7, 0.2, 0.5), (0.9, 0.1, 0.05)])
def test_positives_needed_give_that_width(auc, width, prevalence):
    positives = positives_needed(auc, width, prevalence)
    assert median_width(auc, positives, prevalence, runs=300) == approx(width, rel=0.05)


def test_half_the_width_takes_four_times_the_positives():
    ratio = positives_needed(0.8, 0.01, 0.1) / positives_needed(0.8, 0.02, 0.1)
    assert ratio == approx(4, rel=0.01)


@pytest.mark.parametrize("counts", [(8, 3, 2, 40), (5, 0, 0, 9), (0, 4, 7, 0)])
def test_rates_get_scipys_wilson_interval(counts):
    tp, fp, fn, tn = counts
    rates = {"recall": (tp, fn), "precision": (tp, fp), "specificity": (tn, fp), "npv": (tn, fn)}
    rates |= {"fpr": (fp, tn), "fnr": (fn, tp), "accuracy": (tp + tn, fp + fn)}
    rates |= {"tpr": (tp, fn), "sensitivity": (tp, fn), "ppv": (tp, fp)}
    confusion = Confusion(0.5, *counts)
    for rate, (hits, others) in rates.items():
        interval = confusion.interval(rate, 0.9)
        expected = binomtest(hits, hits + others).proportion_ci(0.9, "wilson")
        assert (interval.low, interval.high) == approx(tuple(expected))
        assert interval.low <= interval.estimate == hits / (hits + others) <= interval.high


def test_results_read_as_words():
    assert repr(auc_interval(Y, SCORES, method="delong")) == "0.875 (95% interval 0.592 to 1.000)"
    assert repr(Confusion(math.inf, 0, 0, 3, 4).interval("precision")) == "undefined"
    assert repr(compare_auc(*columns("radar"))) == (
        "AUC 0.902 against 0.935\nDifference -0.033 (95% interval -0.072 to 0.007), p = 0.104"
    )


def test_labels_may_be_words():
    words = np.where(Y, "ill", "well")
    assert auc_interval(words, SCORES, pos_label="ill") == auc_interval(Y, SCORES)
    assert compare_auc(words, SCORES, range(8), pos_label="ill") == compare_auc(Y, SCORES, range(8))


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: auc_interval(Y, SCORES, 95), "level is 95"),
        (lambda: auc_interval(Y, SCORES, method="exact"), "logit, delong, bootstrap"),
        (lambda: auc_interval([0, 0, 1], [1, 2, 3]), "two of each"),
        (lambda: average_precision_interval([0, 0, 1], [1, 2, 3]), "two of each"),
        (lambda: auc_interval(Y, SCORES, method="bootstrap", n_resamples=0), "n_resamples is 0"),
        (lambda: compare_auc(Y, SCORES, SCORES[1:]), "score_b has 7"),
        (lambda: compare_auc(Y, pd.Series(SCORES), pd.Series(SCORES)[::-1]), "score_a and score_b"),
        (lambda: compare_auc(Y, [math.nan, *SCORES[1:]], SCORES), "score_a is missing .* row 0"),
        (lambda: compare_auc(Y, SCORES, [*SCORES[1:], math.nan]), "score_b is missing .* row 7"),
        (lambda: positives_needed(0.8, 0, 0.1), "width is 0"),
        (lambda: Confusion(0.5, 1, 2, 3, 4).interval("f1"), "recall, sensitivity, tpr"),
        (lambda: Confusion(0.5, 1.5, 2, 3, 4).interval("recall"), "fractional"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
