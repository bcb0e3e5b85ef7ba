import numpy as np
import pytest

from evalkit import sweep

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def test_area_is_exact_up_to_the_largest_whole_weights():
    rng = np.random.default_rng(0)
    y, weights = rng.random(10**4) < 0.5, rng.integers(4 * 10**5, size=10**4)
    table = sweep(y, rng.normal(y), sample_weight=weights)
    assert table.tp.dtype == np.int64 and weights.sum() > 0.9 * 2**31
    t, f = table.tp.astype(object), table.fp.astype(object)
    assert table.auc == np.dot(np.diff(f), t[1:] + t[:-1]) / (2 * t[-1] * f[-1])


@pytest.mark.parametrize("weight", [1, 0.1])
def test_a_huge_cost_neither_overflows_nor_hides_the_small_one(weight):
    table = sweep([1, 1, 0, 1, 0], [5, 4, 3, 2, 1], sample_weight=[weight] * 5)
    assert table.cheapest(1e308, 10).threshold == 2 and table.cheapest(10, 1e308).threshold == 4
