import math

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn import metrics

import evalkit as ek
from evalkit.confusion import count_outcomes


@pytest.mark.parametrize("seed", range(5))
def test_every_rate_agrees_with_scikit_learn(seed):
    y, flagged = np.random.default_rng(seed).random((2, 80)) < 0.4
    counts = count_outcomes(y, flagged)
    plus, minus = metrics.class_likelihood_ratios(y, flagged)
    expected = {
        "sensitivity": metrics.recall_score(y, flagged),
        "ppv": metrics.precision_score(y, flagged),
        "npv": metrics.precision_score(~y, ~flagged),
        "fnr": 1 - metrics.recall_score(y, flagged),
        "balanced_accuracy": metrics.balanced_accuracy_score(y, flagged),
        "positive_likelihood_ratio": plus,
        "negative_likelihood_ratio": minus,
    }
    assert {name: getattr(counts, name) for name in expected} == pytest.approx(expected)


def test_a_ratio_with_no_denominator_is_undefined():
    assert math.isnan(ek.Confusion(0, tp=3, fp=0, fn=1, tn=5).positive_likelihood_ratio)
    assert math.isnan(ek.Confusion(0, tp=3, fp=5, fn=0, tn=0).npv)


def test_an_interval_goes_by_any_name_of_its_rate():
    counts = ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901)
    for rate in ("tpr", "sensitivity", "ppv", "npv", "fnr", "fpr"):
        assert counts.interval(rate=rate).estimate == getattr(counts, rate)
    npv = counts.interval("npv")
    assert (npv.low, npv.high) == pytest.approx(binomtest(901, 902).proportion_ci(method="wilson"))


def test_an_interval_from_whole_weights_warns():
    counts = ek.sweep([0, 0, 1, 1], [1, 3, 2, 4], sample_weight=[20, 20, 1, 1]).at(2)
    with pytest.warns(UserWarning, match="down-sampling"):
        assert counts.interval("precision").estimate == 2 / 22


@pytest.mark.parametrize("negative", [0, -1])
def test_outcomes_are_counted_from_integers_too(negative):
    counts = count_outcomes([1, 1, negative, negative, negative], [1, negative, 1, negative, 1])
    assert (counts.tp, counts.fn, counts.fp, counts.tn) == (1, 1, 2, 1)
