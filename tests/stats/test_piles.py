import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from evalkit import compare_auc, roc_auc, sweep
from evalkit.stats import piles

SHAPES = {
    "normal": lambda x: x,
    "crowded near zero": lambda x: np.exp(30 * x - 120),
    "ties and both zeros": np.round,
    "all equal": np.zeros_like,
    "one outlier": lambda x: np.r_[x, 1e300],
    "wider than a float": lambda x: np.r_[x, -1.7e308, 1.7e308],
    "wider than a float32": lambda x: np.r_[x, -3e38, 3e38].astype(np.float32),
    "subnormal": lambda x: x * 1e-322,
    "last digits only": lambda x: 1 + x * 1e-15,
    "float32": lambda x: x.astype(np.float32),
    "float16": lambda x: x.astype(np.float16),
    "big-endian": lambda x: x.astype(">f8"),
    "huge integers": lambda x: 2**62 + (100 * x).astype(np.int64),
    "empty": lambda x: x[:0],
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("shape", SHAPES)
def test_piles_give_what_numpy_gives(monkeypatch, shape):
    monkeypatch.setattr(piles, "PILE_SIZE", 5)
    for seed in range(5):
        scores = SHAPES[shape](np.random.default_rng(seed).normal(size=1000))
        before = scores.copy()
        np.testing.assert_array_equal(piles.sort_in_piles(scores), np.sort(before), strict=True)
        ordered, rows = piles.sort_with_rows(scores)
        np.testing.assert_array_equal(ordered, np.sort(before), strict=True)
        np.testing.assert_array_equal(before[rows], ordered)
        np.testing.assert_array_equal(np.sort(rows), np.arange(len(before)))
        np.testing.assert_array_equal(scores, before)


def test_auc_agrees_with_scikit_learn_on_enough_rows_to_deal():
    rng = np.random.default_rng(0)
    y = rng.random(6 * piles.PILE_SIZE * piles.FEWEST_PILES) < 0.5
    scores = rng.normal(y).round(4)
    expected = pytest.approx(roc_auc_score(y, scores), rel=1e-12)
    assert roc_auc(y, scores) == sweep(y, scores).auc == expected


def test_piles_keep_the_cases_of_a_comparison_paired(monkeypatch):
    rng = np.random.default_rng(0)
    y = rng.random(2000) < 0.3
    a = rng.normal(y).round(1)
    b = rng.normal(a)
    undealt = compare_auc(y, a, b)
    monkeypatch.setattr(piles, "PILE_SIZE", 5)
    assert compare_auc(y, a, b) == undealt
