import numpy as np
import pytest
from sklearn import metrics

from evalkit import roc_auc, sweep
from evalkit.stats import ranking

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize("distinct", [1, 2, 5, 10**6])
@pytest.mark.parametrize("gap", [0, 1, 10**7])
def test_two_halves_agree_with_scikit_learn(monkeypatch, distinct, gap):
    monkeypatch.setattr(ranking, "TWO_THREADS_FROM", 0)
    for seed in range(8):
        rng = np.random.default_rng(seed)
        y = np.r_[0, 1, rng.random(40) < rng.random()].astype(int)
        scores = rng.integers(distinct, size=len(y)) + gap * y
        fpr, tpr, thresholds = metrics.roc_curve(y, scores, drop_intermediate=False)
        table = sweep(y, scores)
        np.testing.assert_allclose([table.fpr, table.tpr, table.thresholds], [fpr, tpr, thresholds])
        assert roc_auc(y, scores) == table.auc == pytest.approx(metrics.auc(fpr, tpr))


def test_area_is_exact_when_its_sums_pass_64_bits():
    tp, fp = np.random.default_rng(0).integers(10**5, size=(2, 10**4)).cumsum(axis=1)
    tp, fp = np.r_[0, tp], np.r_[0, fp]
    t, f = tp.astype(object), fp.astype(object)
    assert np.dot(t, f) > 2**64
    assert ranking.area(tp, fp) == np.dot(np.diff(f), t[1:] + t[:-1]) / (2 * t[-1] * f[-1])
