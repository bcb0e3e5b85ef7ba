import numpy as np
import pytest

from evalkit import sweep
from evalkit.stats.costs import cost_curve, total_cost

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize("seed", range(20))
def test_agrees_with_adding_up_each_case(seed):
    rng = np.random.default_rng(seed)
    y, scores = rng.permutation(np.repeat([0, 1], [12, 8])), rng.integers(9, size=20)
    tenths = rng.integers(4, size=(3, 20))
    miss, alarm, catch = tenths
    curve = cost_curve(y, scores, *tenths / 10)
    bills = [
        sum([[0, alarm[i]], [miss[i], catch[i]]][y[i]][int(scores[i] >= cut)] for i in range(20))
        for cut in curve.thresholds
    ]
    assert 10 * curve.total == pytest.approx(bills)
    assert curve.cheapest == sweep(y, scores).at(curve.thresholds[np.argmin(bills)])
    for cut in (-1, 3, 3.5, 99):
        assert curve.at(cut) == pytest.approx(total_cost(y, scores >= cut, *tenths / 10))
    assert cost_curve(y, scores, 0.3, 0.1).cheapest == sweep(y, scores).cheapest(0.3, 0.1)


def test_a_small_bill():
    y, amounts = ["fraud", "ok", "fraud", "fraud"], [100, 50, 0, 30]
    assert total_cost(y, [0, 1, 0, 1], amounts, 5, 2, pos_label="fraud") == 107
    assert repr(cost_curve(y, [4, 3, 1, 2], amounts, 5, pos_label="fraud")) == (
        "Flag when score >= 2\nTotal cost 5; flagging nobody costs 130, everyone 5"
    )


@pytest.mark.parametrize(
    "flagged, cost, message",
    [
        ([0.2, 1], 1, "neither true nor false at row 0"),
        ([0, 1], [1, -2], "cost_fn is negative at row 1"),
        ([0, 1], [1, np.nan], "cost_fn is missing"),
        ([0, 1], [1, 2, 3], "cost_fn has 3"),
        ([0, 1], -1, "cost_fn is -1"),
    ],
)
def test_refusals(flagged, cost, message):
    with pytest.raises(ValueError, match=message):
        total_cost([0, 1], flagged, cost, 1)
