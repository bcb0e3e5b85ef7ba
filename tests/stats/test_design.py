"""Clusters and sampling weights."""

import numpy as np
import pytest
from sklearn import metrics

import evalkit as ek

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def patients(rng, count=60, rows=5):
    """Two equally good models. A patient's rows are alike, and their outcome is the same."""
    ids = np.repeat(np.arange(count), rows)
    y = (np.arange(count) % 2 == 0)[ids]
    a, b = y + 0.7**0.5 * rng.normal(size=(2, count))[:, ids] + rng.normal(0, 0.3**0.5, (2, len(y)))
    return y, a, b, ids


def test_clustered_intervals_and_tests_keep_their_level():
    rng, truth, held, different = np.random.default_rng(0), 0.76025, 0, 0
    for _ in range(400):
        y, a, b, ids = patients(rng)
        interval = ek.auc_interval(y, a, cluster=ids)
        held += interval.low <= truth <= interval.high
        different += ek.compare_auc(y, a, b, cluster=ids).p_value < 0.05
    assert 0.93 <= held / 400 <= 0.985 and different / 400 <= 0.07


def test_the_clustered_variance_is_obuchowskis():
    rng = np.random.default_rng(1)
    ids, y = rng.integers(15, size=70), rng.random(70) < 0.4
    scores = np.round(y + rng.normal(size=15)[ids] + rng.normal(size=70))
    won = (np.sign(scores[y][:, None] - scores[~y]) + 1) / 2
    shares = {True: won.mean(axis=1), False: won.mean(axis=0)}
    a, b = (np.bincount(ids[y == k], v - won.mean(), 15) / len(v) for k, v in shares.items())
    with_a, with_b, every = (len(set(part)) for part in (ids[y], ids[~y], ids))
    variance = with_a / (with_a - 1) * a @ a + with_b / (with_b - 1) * b @ b
    variance += 2 * every / (every - 1) * a @ b
    assert ek.auc_interval(y, scores, cluster=ids).se ** 2 == pytest.approx(variance)


def test_missing_ids_are_separate_cases():
    y, a, _, _ = patients(np.random.default_rng(0))
    assert ek.auc_interval(y, a, cluster=[None] * len(y)) == ek.auc_interval(y, a)


def test_weights_agree_with_scikit_learn_at_any_scale():
    loans = ek.datasets.credit()
    y, p, w = loans.bad, loans.logistic, loans.amount
    one, other = (ek.auc_interval(y, p, sample_weight=scale * w) for scale in (1, 0.001))
    assert one.estimate == pytest.approx(metrics.roc_auc_score(y, p, sample_weight=w))
    assert (one.low, one.high) == pytest.approx((other.low, other.high))
    table = ek.calibration(y, p, sample_weight=w)
    assert table.brier == pytest.approx(metrics.brier_score_loss(y, p, sample_weight=w))
    assert table.log_loss == pytest.approx(metrics.log_loss(y, p, sample_weight=w))


@pytest.mark.parametrize("positives", [2, 3, 5])
def test_a_few_positives_seldom_part_equal_models(positives):
    rng, y = np.random.default_rng(0), np.arange(200) < positives
    tests = [ek.compare_auc(y, *rng.normal(y, 1, (2, 200))) for _ in range(400)]
    assert np.mean([test.p_value < 0.05 for test in tests]) <= 0.07
