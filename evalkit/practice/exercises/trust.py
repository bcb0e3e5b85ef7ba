"""The exercises of chapters 6 to 8."""

import numpy as np

from evalkit._support.language import _
from evalkit.practice.exercises.base import RANKED, SCORED, Gives, Reasons, exercise


def _rescaled(p: float, odds_factor: float) -> float:
    return p * odds_factor / (p * odds_factor + 1 - p)


@exercise(
    [(np.linspace(0, 1, 201) ** power,) for power in (1, 2, 0.3)],
    lambda v: tuple(np.percentile(v, [2.5, 97.5])),
)
def middle_95(gives: Gives, v: np.ndarray) -> Reasons:
    if gives(np.percentile(v, [5, 95])):
        yield _("This is the middle 90%. The 5% left out is shared between both ends.")
    if gives(np.percentile(v, [0.025, 0.975])):
        yield _("np.percentile counts from 0 to 100. It is np.quantile that counts to 1.")
    if gives((v.min(), v.max())):
        yield _("This is the whole range. One unusual bootstrap sample can widen it.")


@exercise(
    [(20, 0.2, 0.1), (50, 0.12, 0.04), (400, 0.05, 0.1)],
    lambda n, now, wanted: n * (now / wanted) ** 2,
)
def positives_for_width(gives: Gives, n: int, now: float, wanted: float) -> Reasons:
    if gives(n * now / wanted):
        yield _("Half the width takes four times the data, so square the ratio.")
    if gives(n * (wanted / now) ** 2):
        yield _("The ratio is upside down: a narrower interval needs more positives.")


@exercise(
    [(10 * np.arange(n) % 70, 90 + np.arange(n) * 7 % 40) for n in (12, 30, 55)],
    lambda cost, no_model: middle_95.solution(no_model - cost),
)
def saving_interval(gives: Gives, cost: np.ndarray, no_model: np.ndarray) -> Reasons:
    ends = middle_95.solution
    if gives(ends(cost - no_model)):
        yield _("The sign is reversed: the saving is the cost of no model, minus the model's.")
    if gives(np.subtract(ends(no_model), ends(cost))):
        yield _("You subtracted the ends of two intervals. Subtract inside each sample first.")


@exercise([(y, scores) for y, scores, threshold in SCORED], lambda y, p: np.mean((p - y) ** 2))
def brier(gives: Gives, y: np.ndarray, p: np.ndarray) -> Reasons:
    if gives(np.mean(abs(p - y))):
        yield _("Square the errors. Without that, an overconfident model would win.")
    if gives(np.sum((p - y) ** 2)):
        yield _("This sum grows with the number of cases. Take the mean.")
    if gives(np.mean(p - y) ** 2):
        yield _("Square each error before the mean, or too high and too low cancel out.")


@exercise([(5, 1), (10_000, 10), (1, 3)], lambda miss, alarm: alarm / (alarm + miss))
def break_even(gives: Gives, miss: int, alarm: int) -> Reasons:
    if gives(miss / (alarm + miss)):
        yield _("This raises the threshold when misses cost more. It should fall.")
    if gives(alarm / miss):
        yield _("These are the odds at that point. Turn them into a probability.")


@exercise(list(zip(RANKED, (1, 3, 4), strict=True)), lambda r, k: r[:k].mean() / r.mean())
def lift(gives: Gives, r: np.ndarray, k: int) -> Reasons:
    if gives(r[:k].mean()):
        yield _("This is precision at k. Divide it by the share of positives among all cases.")
    if gives(r[:k].sum() / r.sum()):
        yield _("This is recall at k. Start from the share of the top k that are positive.")
    if gives(r[: k + 1].mean() / r.mean()):
        yield _("You took one case too many: the top k are ranked[:k].")


@exercise(
    [(0.3, 0.3, 0.05), (0.9, 0.5, 0.1), (0.2, 0.1, 0.4)],
    lambda p, old, new: _rescaled(p, new / (1 - new) / (old / (1 - old))),
)
def move_base_rate(gives: Gives, p: float, old: float, new: float) -> Reasons:
    if gives(p * new / old):
        yield _("You multiplied the probability, which can go above 1. Multiply the odds.")
    if gives(_rescaled(p, new / old)):
        yield _("The negatives' share changes too. Use the odds of both base rates.")
    if gives(p / (1 - p) * new / (1 - new) / (old / (1 - old))):
        yield _("These are the new odds. Turn them into a probability.")
