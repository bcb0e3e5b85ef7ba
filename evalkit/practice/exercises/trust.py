"""The exercises of chapters 6 to 8."""

import numpy as np

from evalkit._support.language import _
from evalkit.practice.exercises.base import (
    BRACKETS,
    NOT_SQUARED,
    RANKED,
    SCORED,
    Gives,
    Reasons,
    exercise,
)


def _rescaled(p: float, odds_factor: float) -> float:
    return p * odds_factor / (p * odds_factor + 1 - p)


# The values are not in order, as those of a real bootstrap are not.
@exercise(
    [(np.roll(np.linspace(0, 1, 201) ** power, 50),) for power in (1, 2, 0.3)],
    lambda v: tuple(np.percentile(v, [2.5, 97.5])),
    parts=("low", "high"),
)
def middle_95(gives: Gives, v: np.ndarray) -> Reasons:
    if gives(np.percentile(v, [5, 95])):
        yield _("This is the middle 90%. The 5% left out is shared between both ends.")
    if gives(np.percentile(v, [0.025, 0.975])):
        yield _("np.percentile counts from 0 to 100. It is np.quantile that counts to 1.")
    if gives((v.min(), v.max())):
        yield _("This is the whole range. One unusual bootstrap sample can widen it.")
    if gives(np.percentile(v, [0, 95])) or gives(np.percentile(v, [5, 100])):
        yield _("You left out 5% at one end. Leave out 2.5% at each end.")
    if gives(np.percentile(v, 95)):
        yield _("This is one percentile. An interval has two ends, with 2.5% beyond each.")
    if gives(v[[5, 195]]):
        yield _("You picked two values by their places, but the values are not sorted.")
    if any(gives(v.mean() + z * v.std() * np.array([-1, 1])) for z in (1.96, 2)):
        yield _("This assumes a bell curve. Use the percentiles of the values themselves.")


@exercise(
    [(20, 0.2, 0.1), (50, 0.12, 0.04), (400, 0.05, 0.1)],
    lambda n, now, wanted: n * (now / wanted) ** 2,
)
def positives_for_width(gives: Gives, n: int, now: float, wanted: float) -> Reasons:
    if gives(n * now / wanted):
        yield _("Half the width takes four times the data, so square the ratio.")
    if gives(n * (wanted / now) ** 2):
        yield _("The ratio is upside down: a narrower interval needs more positives.")
    if gives(n * now / wanted * 2):
        yield _(NOT_SQUARED)
    if gives(n * now / wanted**2) or gives((n * now / wanted) ** 2):
        yield _("Square the ratio of the widths, and nothing else: (width / wanted) ** 2.")
    if gives(n * np.sqrt(now / wanted)):
        yield _("You took the square root of the ratio. Half the width takes four times the data.")
    if gives((now / wanted) ** 2):
        yield _(
            "This says how many times more you need. Multiply it by the positives that you have."
        )


@exercise(
    [(10 * np.arange(n) % 70, 90 + np.arange(n) * 7 % 40) for n in (12, 30, 55)],
    lambda cost, no_model: middle_95.solution(no_model - cost),
    parts=("low", "high"),
)
def saving_interval(gives: Gives, cost: np.ndarray, no_model: np.ndarray) -> Reasons:
    ends = middle_95.solution
    if gives(ends(cost - no_model)):
        yield _("The sign is reversed: the saving is the cost of no model, minus the model's.")
    if gives(np.subtract(ends(no_model), ends(cost))):
        yield _("You subtracted the ends of two intervals. Subtract inside each sample first.")
    if gives(ends(cost)):
        yield _("This is the interval for the model's cost. The saving is no_model - cost.")
    if gives(np.subtract(ends(no_model), ends(cost)[::-1])):
        yield _("You subtracted the ends of two intervals. Subtract inside each sample first.")
    if gives(np.percentile(no_model - cost, [5, 95])):
        yield _("This is the middle 90%. The 5% left out is shared between both ends.")
    if gives(np.percentile(no_model - cost, [0.025, 0.975])):
        yield _("np.percentile counts from 0 to 100. It is np.quantile that counts to 1.")
    if gives(np.mean(no_model - cost)):
        yield _("This is the mean saving. Return the two ends of its interval.")


@exercise([(y, scores) for y, scores, threshold in SCORED], lambda y, p: np.mean((p - y) ** 2))
def brier(gives: Gives, y: np.ndarray, p: np.ndarray) -> Reasons:
    if gives(np.mean(abs(p - y))):
        yield _("Square the errors. Without that, an overconfident model would win.")
    if gives(np.sum((p - y) ** 2)):
        yield _("This sum grows with the number of cases. Take the mean.")
    if gives(np.mean(p - y) ** 2):
        yield _("Square each error before the mean, or too high and too low cancel out.")
    if gives(np.mean(p - y)) or gives(np.mean(y - p)):
        yield _("Square each error before the mean, or too high and too low cancel out.")
    if gives(np.mean(p - y) * 2) or gives(np.mean(y - p) * 2):
        yield _(NOT_SQUARED)
    if gives(np.mean(y - p**2)):
        yield _("Brackets are missing. Square the whole difference: (a - b) ** 2.")
    if gives((p - y) ** 2):
        yield _("These are the squared errors. Now take their mean.")
    if gives(np.sqrt(np.mean((p - y) ** 2))):
        yield _("This is the square root of the Brier score. Leave out the root.")


@exercise([(5, 1), (10_000, 10), (1, 3)], lambda miss, alarm: alarm / (alarm + miss))
def break_even(gives: Gives, miss: int, alarm: int) -> Reasons:
    if gives(miss / (alarm + miss)):
        yield _("This raises the threshold when misses cost more. It should fall.")
    if gives(alarm / miss):
        yield _("These are the odds at that point. Turn them into a probability.")
    if gives(alarm / alarm + miss) or gives(alarm / miss + alarm):
        yield _(BRACKETS)
    if gives(miss / alarm):
        yield _("This is the ratio of the costs. Solve p × cost_fn = (1 - p) × cost_fp for p.")


@exercise(list(zip(RANKED, (1, 3, 4), strict=True)), lambda r, k: r[:k].mean() / r.mean())
def lift(gives: Gives, r: np.ndarray, k: int) -> Reasons:
    if gives(r[:k].mean()):
        yield _("This is precision at k. Divide it by the share of positives among all cases.")
    if gives(r[:k].sum() / r.sum()):
        yield _("This is recall at k. Start from the share of the top k that are positive.")
    if gives(r[: k + 1].mean() / r.mean()):
        yield _("You took one case too many: the top k are ranked[:k].")
    if gives(r[:k].sum() / r.mean()):
        yield _(
            "You divided a count by a share. Start from the share of the top k that are positive."
        )
    if gives(r[:k].mean() / r.sum()):
        yield _("You divided by the number of positives. Divide by their share of all cases.")
    if gives(r[:k].mean() - r.mean()):
        yield _("You subtracted the base rate. Lift is a ratio, so divide by it.")
    if gives(r[k:].mean() / r.mean()):
        yield _("You took the cases after the top k. The top k are ranked[:k].")
    if gives(r[k] / r.mean()):
        yield _("You took one case, ranked[k]. The top k are ranked[:k], with a colon.")


@exercise(
    [(0.3, 0.3, 0.05), (0.9, 0.5, 0.1), (0.2, 0.1, 0.4)],
    lambda p, old, new: _rescaled(p, new / (1 - new) / (old / (1 - old))),
)
def move_base_rate(gives: Gives, p: float, old: float, new: float) -> Reasons:
    odds = p / (1 - p) * new / (1 - new) / (old / (1 - old))
    if gives(p * new / old):
        yield _("You multiplied the probability, which can go above 1. Multiply the odds.")
    if gives(_rescaled(p, new / old)):
        yield _("The negatives' share changes too. Use the odds of both base rates.")
    if gives(odds):
        yield _("These are the new odds. Turn them into a probability.")
    if gives(_rescaled(p, old / (1 - old) / (new / (1 - new)))):
        yield _(
            "The two rates have changed places. Multiply by the new odds, and divide by the old."
        )
    if gives(odds / 1 + odds):
        yield _(BRACKETS)
    if gives(p + new - old):
        yield _("You added the change, which can go below 0 or above 1. Multiply the odds.")
