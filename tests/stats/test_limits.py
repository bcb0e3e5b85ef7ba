import itertools
import math
from fractions import Fraction

import numpy as np
import pytest

from evalkit import sweep

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

TABLE = sweep([0, 1, 1, 0, 1, 1, 0, 1, 0, 0], [10, 9, 8, 7, 6, 5, 4, 3, 2, 1])
MEETS = {
    "min_recall": lambda c, limit: Fraction(c.tp, c.positives) >= limit,
    "min_precision": lambda c, limit: Fraction(c.tp, c.flagged or 1) >= limit,
    "max_fpr": lambda c, limit: Fraction(c.fp, c.negatives) <= limit,
    "max_alerts": lambda c, limit: c.flagged <= limit,
}


@pytest.mark.parametrize("names", [c for n in (1, 2, 4) for c in itertools.combinations(MEETS, n)])
def test_agrees_with_trying_every_threshold(names):
    rng = np.random.default_rng(0)
    for _ in range(40):
        y = np.repeat([0, 1], 10)
        table = sweep(y, rng.integers(12, size=20) + 2 * y)
        limits = {
            name: Fraction(int(rng.integers(11)), 1 if name == "max_alerts" else 10)
            for name in names
        }
        typed = {name: float(limit) for name, limit in limits.items()}
        rows = [table.at(threshold) for threshold in table.thresholds]
        rows = [c for c in rows if all(MEETS[name](c, limit) for name, limit in limits.items())]
        if rows:
            best = min(rows, key=lambda c: (c.fp, c.fn) if names == ("min_recall",) else c.fn)
            assert table.constrained(**typed) == best
        else:
            with pytest.raises(ValueError, match="No threshold reaches"):
                table.constrained(**typed)


def test_limits_are_met_exactly_also_after_reweighting():
    assert TABLE.constrained(max_fpr=1 - 0.8).threshold == 8  # Not exactly one in five.
    for prevalence in np.arange(1, 100) / 100:
        assert TABLE.with_prevalence(prevalence).constrained(min_recall=0.8).threshold == 5
    assert TABLE.constrained(max_fpr=0).threshold == math.inf


@pytest.mark.parametrize(
    "limits, message",
    [
        ({"min_precision": 0.9}, r"most you can ask is 0\.6666\."),
        ({"min_recall": 0.9, "max_alerts": 3}, r"min_recall=0.9 within the other .* is 0\.4\."),
        ({"min_recall": 80}, "min_recall is 80"),
        ({"max_alerts": -1}, "max_alerts is -1"),
        ({}, "Give a limit"),
    ],
)
def test_refusals_say_what_would_work(limits, message):
    with pytest.raises(ValueError, match=message):
        TABLE.constrained(**limits)


def test_precision_at_k_is_the_mean_over_all_ways_to_break_ties():
    y, scores = np.array([1, 0, 1, 0, 0, 1]), np.array([9, 5, 5, 5, 2, 2])
    orders = [o for o in itertools.permutations(range(6)) if (np.diff(scores[list(o)]) <= 0).all()]
    table = sweep(y, scores)
    for k in range(1, 7):
        expected = y[np.array(orders)[:, :k]].mean()
        assert (table.precision_at(k), table.lift_at(k)) == pytest.approx((expected, 2 * expected))
    for k in (0, 0.1, 7):
        with pytest.raises(ValueError, match="from 1 to 6"):
            table.precision_at(k)
