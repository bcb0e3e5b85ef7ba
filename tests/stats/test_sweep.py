import math
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx
from scipy.spatial import ConvexHull
from sklearn import metrics

import evalkit as ek

# Random scores are often reversed or two-valued; test_checks.py covers those warnings.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

DTYPES = ["bool", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64"]
DTYPES += ["float16", "float32", "float64", "longdouble"]


def random_cases(seed, dtype="float64", weights=None):
    rng = np.random.default_rng(seed)
    size = rng.integers(2, 60)
    y = rng.permutation(np.r_[0, 1, rng.random(size - 2) < rng.random()]).astype(int)
    # Twelve seeds give every mix: all tied to hardly tied, and no gap to a perfect ranking.
    scores = rng.integers(0, [1, 2, 5, 100][seed % 4], size) + y * [0, 1, 9][seed % 3]
    if np.dtype(dtype).kind in "if":
        scores = (scores - 20) / (7 if np.dtype(dtype).kind == "f" else 1)
    choices = {None: None, "whole": rng.integers(1, 5, size), "real": rng.random(size) + 0.01}
    return y, scores.astype(dtype), choices[weights]


@pytest.mark.parametrize("weights", [None, "whole", "real"])
@pytest.mark.parametrize("dtype", DTYPES)
def test_agrees_with_scikit_learn(dtype, weights):
    for seed in range(12):
        y, scores, w = random_cases(seed, dtype, weights)
        sw, plain = ek.sweep(y, scores, sample_weight=w), scores.astype(float)
        fpr, tpr, thresholds = metrics.roc_curve(y, plain, sample_weight=w, drop_intermediate=False)
        np.testing.assert_allclose([sw.fpr, sw.tpr], [fpr, tpr], atol=1e-12)
        np.testing.assert_allclose(sw.thresholds.astype(float), thresholds)
        assert ek.roc_auc(y, scores, sample_weight=w) == sw.auc == approx(metrics.auc(fpr, tpr))
        expected = metrics.average_precision_score(y, plain, sample_weight=w)
        assert sw.average_precision == approx(expected)
        max_fpr = [0.1, 0.5, 1][seed // 4]
        expected = metrics.roc_auc_score(y, plain, sample_weight=w, max_fpr=max_fpr)
        assert sw.partial_auc(max_fpr, standardized=True) == approx(expected)


def exact_merits(c):
    tp, fp, fn, tn = map(Fraction, (c.tp, c.fp, c.fn, c.tn))
    spread, agreement = (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn), tp * tn - fp * fn
    return {
        "f1": 2 * tp / (2 * tp + fp + fn),
        "youden": tp / (tp + fn) + tn / (tn + fp),
        "closest": -((fn / (tp + fn)) ** 2) - (fp / (tn + fp)) ** 2,
        "accuracy": tp + tn,
        "mcc": agreement * abs(agreement) / spread if spread else -2,
        "cost": -(fn * Fraction(3, 10) + fp * Fraction(1, 10)),
    }


@pytest.mark.parametrize("seed", range(40))
def test_the_highest_of_the_exactly_best_thresholds_wins(seed):
    y, scores, _ = random_cases(seed)
    sw = ek.sweep(y, scores)
    tenths = ek.sweep(y, scores, sample_weight=np.full(len(y), 0.1))
    for name in exact_merits(sw.at(0)):
        expected = max(sw.thresholds, key=lambda t: (exact_merits(sw.at(t))[name], t))
        for table in (sw, tenths):
            found = table.cheapest(0.3, 0.1) if name == "cost" else table.best(name)
            assert found.threshold == expected


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64", "int64"])
@pytest.mark.parametrize("scale", [1e-3, 1, 1e4])
def test_a_printed_threshold_gives_its_own_counts(dtype, scale):
    rng = np.random.default_rng(0)
    scores = (np.r_[rng.normal(size=60), 1 - rng.random(20) * 1e-7] * scale).astype(dtype)
    y = np.arange(80) % 2
    sw = ek.sweep(y, scores)
    for threshold in sw.thresholds:
        c = sw.at(threshold)
        assert not c.flagged or f"score >= {c.threshold_text}" in repr(c)
        assert np.sum(scores >= float(c.threshold_text)) == c.flagged
        assert sw.at(float(c.threshold_text)).flagged == c.flagged


@pytest.mark.parametrize("dtype", ["int64", "uint64"])
def test_huge_integers_stay_distinct(dtype):
    scores = np.array([2**62 + step for step in range(4)], dtype)
    best = ek.sweep([0, 0, 1, 1], scores).best("youden")
    assert (best.threshold, best.tp, best.fp) == (2**62 + 2, 2, 0)
    assert best.threshold_text == str(2**62 + 2)
    assert ek.roc_auc([0, 1, 0, 1], scores) == 0.75


def test_flagging_nobody_is_said_in_words():
    c = ek.sweep([1, 0, 1, 0], [1, 4, 3, 2]).cheapest(cost_fn=1, cost_fp=100)
    assert (c.threshold, c.flagged) == (math.inf, 0)
    assert math.isnan(c.precision)
    assert "Flag nobody" in repr(c) and "Precision undefined" in repr(c)


@pytest.mark.parametrize("seed", range(15))
def test_hull_agrees_with_scipy(seed):
    sw = ek.sweep(*random_cases(seed)[:2])
    points = np.c_[np.r_[sw.fp, sw.negatives], np.r_[sw.tp, 0]]
    above_chance = points[points[:, 1] * sw.negatives >= points[:, 0] * sw.positives]
    area = ConvexHull(np.r_[above_chance, points[-1:]]).volume
    hull = sw.hull()
    assert np.trapezoid(hull.tp, hull.fp) == approx(area)
    assert min(7 * hull.fn + 3 * hull.fp) == sw.cheapest(7, 3).cost(7, 3)
    assert (hull.auc, hull.average_precision) == (sw.auc, sw.average_precision)
    assert [hull.at(cut) for cut in sw.thresholds] == [sw.at(cut) for cut in sw.thresholds]


def test_a_change_of_prevalence_is_a_reweighting():
    y, scores, _ = random_cases(3)
    rare = ek.sweep(y, scores).with_prevalence(0.01, size=20_000)
    weights = np.where(y, 0.01 / y.mean(), 0.99 / (1 - y.mean()))
    assert (rare.positives, rare.negatives) == approx((200, 19_800))
    assert rare.auc == approx(metrics.roc_auc_score(y, scores))
    expected = metrics.average_precision_score(y, scores, sample_weight=weights)
    assert rare.average_precision == approx(expected)


def test_cases_of_weight_zero_do_not_count():
    sw = ek.sweep([0, 0, 1, 1], [9, 1, 2, 3], sample_weight=[0, 1, 1, 1])
    assert (sw.auc, sw.average_precision, sw.thresholds[1]) == (1, 1, 3)


def test_hanley_and_mcneil_ratings():
    counts = [33, 6, 6, 11, 2, 3, 2, 2, 11, 33]
    assert ek.roc_auc([0] * 5 + [1] * 5, [1, 2, 3, 4, 5] * 2, sample_weight=counts) == 2642 / 2958


@pytest.mark.parametrize("threshold", [0.7, np.float64(0.7), np.float32(0.7)])
def test_a_typed_threshold_meets_a_float32_score(threshold):
    c = ek.sweep([0, 1, 1, 0], np.float32([0.2, 0.7, 0.9, 0.6])).at(threshold)
    assert (c.tp, c.fp, c.fn, c.tn, c.threshold_text) == (2, 0, 0, 2, "0.7")


def test_a_threshold_just_under_one_is_not_rounded():
    c = ek.sweep([0, 0, 1, 1], [0.2, 0.99991, 0.99996, 0.99999]).best("youden")
    assert (c.threshold_text, c.tp, c.fp) == ("0.99996", 2, 0)


def test_partial_auc_is_raw_unless_asked():
    sw = ek.sweep([0] * 4 + [1] * 4, [0.1, 0.3, 0.35, 0.7, 0.4, 0.6, 0.8, 0.9])
    assert sw.partial_auc(0.25) == 0.125
    assert sw.partial_auc(0.25, standardized=True) == approx(5 / 7)
