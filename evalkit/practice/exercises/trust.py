"""The exercises of chapters 6 to 8."""

import numpy as np

from evalkit._support.language import N_
from evalkit.practice.exercises.base import RANKED, SCORED, Exercise


def _rescaled(p: float, odds_factor: float) -> float:
    return p * odds_factor / (p * odds_factor + 1 - p)


EXERCISES = {
    "middle_95": Exercise(
        [(np.linspace(0, 1, 201) ** power,) for power in (1, 2, 0.3)],
        lambda v: tuple(np.percentile(v, [2.5, 97.5])),
        [
            (
                lambda v: np.percentile(v, [5, 95]),
                N_("This is the middle 90%. The 5% left out is shared between both ends."),
            ),
            (
                lambda v: np.percentile(v, [0.025, 0.975]),
                N_("np.percentile counts from 0 to 100. It is np.quantile that counts to 1."),
            ),
            (
                lambda v: (v.min(), v.max()),
                N_("This is the whole range. One unusual bootstrap sample can widen it."),
            ),
        ],
    ),
    "positives_for_width": Exercise(
        [(20, 0.2, 0.1), (50, 0.12, 0.04), (400, 0.05, 0.1)],
        lambda n, now, wanted: n * (now / wanted) ** 2,
        [
            (
                lambda n, now, wanted: n * now / wanted,
                N_("Half the width takes four times the data, so square the ratio."),
            ),
            (
                lambda n, now, wanted: n * (wanted / now) ** 2,
                N_("The ratio is upside down: a narrower interval needs more positives."),
            ),
        ],
    ),
    "brier": Exercise(
        [(y, scores) for y, scores, threshold in SCORED],
        lambda y, p: np.mean((p - y) ** 2),
        [
            (
                lambda y, p: np.mean(abs(p - y)),
                N_("Square the errors. Without that, an overconfident model would win."),
            ),
            (
                lambda y, p: np.sum((p - y) ** 2),
                N_("This sum grows with the number of cases. Take the mean."),
            ),
            (
                lambda y, p: np.mean(p - y) ** 2,
                N_("Square each error before the mean, or too high and too low cancel out."),
            ),
        ],
    ),
    "break_even": Exercise(
        [(5, 1), (10_000, 10), (1, 3)],
        lambda miss, alarm: alarm / (alarm + miss),
        [
            (
                lambda miss, alarm: miss / (alarm + miss),
                N_("This raises the threshold when misses cost more. It should fall."),
            ),
            (
                lambda miss, alarm: alarm / miss,
                N_("These are the odds at that point. Turn them into a probability."),
            ),
        ],
    ),
    "lift": Exercise(
        list(zip(RANKED, (1, 3, 4), strict=True)),
        lambda r, k: r[:k].mean() / r.mean(),
        [
            (
                lambda r, k: r[:k].mean(),
                N_("This is precision at k. Divide it by the share of positives among all cases."),
            ),
            (
                lambda r, k: r[:k].sum() / r.sum(),
                N_("This is recall at k. Start from the share of the top k that are positive."),
            ),
            (
                lambda r, k: r[: k + 1].mean() / r.mean(),
                N_("You took one case too many: the top k are ranked[:k]."),
            ),
        ],
    ),
    "move_base_rate": Exercise(
        [(0.3, 0.3, 0.05), (0.9, 0.5, 0.1), (0.2, 0.1, 0.4)],
        lambda p, old, new: _rescaled(p, new / (1 - new) / (old / (1 - old))),
        [
            (
                lambda p, old, new: p * new / old,
                N_("You multiplied the probability, which can go above 1. Multiply the odds."),
            ),
            (
                lambda p, old, new: _rescaled(p, new / old),
                N_("The negatives' share changes too. Use the odds of both base rates."),
            ),
            (
                lambda p, old, new: p / (1 - p) * new / (1 - new) / (old / (1 - old)),
                N_("These are the new odds. Turn them into a probability."),
            ),
        ],
    ),
}
