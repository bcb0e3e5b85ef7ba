import math

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics

import evalkit as ek


@pytest.mark.parametrize("seed", range(5))
def test_every_rate_agrees_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    y, scores, weights = rng.random(80) < 0.4, rng.integers(5, size=80), rng.random(80)
    c, flagged = ek.sweep(y, scores, sample_weight=weights).at(2), scores >= 2

    def theirs(metric, **options):
        return getattr(metrics, metric)(y, flagged, sample_weight=weights, **options)

    assert [c.tn, c.fp, c.fn, c.tp] == approx(theirs("confusion_matrix").ravel())
    for name in ("accuracy", "precision", "recall", "f1", "balanced_accuracy"):
        assert getattr(c, name) == approx(theirs(f"{name}_score"))
    ratios = c.positive_likelihood_ratio, c.negative_likelihood_ratio
    assert ratios == approx(theirs("class_likelihood_ratios"))
    assert c.npv == approx(theirs("precision_score", pos_label=False))
    assert c.mcc == approx(theirs("matthews_corrcoef"))


def test_a_ratio_with_no_denominator_is_undefined():
    assert math.isnan(ek.Confusion(0, tp=3, fp=0, fn=1, tn=5).positive_likelihood_ratio)
    assert math.isnan(ek.Confusion(0, tp=3, fp=5, fn=0, tn=0).npv)


def test_an_interval_from_whole_weights_warns():
    counts = ek.sweep([0, 0, 1, 1], [1, 3, 2, 4], sample_weight=[20, 20, 1, 1]).at(2)
    with pytest.warns(UserWarning, match="down-sampling"):
        assert counts.interval("precision").estimate == 2 / 22
