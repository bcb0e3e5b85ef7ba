"""Each exercise's inputs, its solution, and the mistakes that learners make.

List here only the mistakes that belong to one exercise: `checking.py` knows the general ones.
A solution that flags scores takes `compare=ge`, so that the other comparisons can be tried in it.
Like `checking.py`, this file must run with NumPy alone.
"""

from collections.abc import Callable
from dataclasses import dataclass
from operator import ge
from typing import Any

import numpy as np
from numpy import array

from evalkit._support.language import N_


@dataclass(frozen=True)
class Exercise:
    inputs: list[tuple[Any, ...]]
    solution: Callable[..., Any]
    mistakes: list[tuple[Callable[..., Any], str]]


# Labels, scores and a threshold. Some scores equal their threshold, where >= and > part ways.
SCORED = [
    (array([1, 0, 1, 0, 0]), array([0.9, 0.6, 0.5, 0.2, 0.1]), 0.5),
    (array([0, 1, 1, 0, 1, 0, 0]), array([0.3, 0.8, 0.1, 0.3, 0.7, 0.2, 0.05]), 0.3),
    (array([1, 1, 1, 0, 0, 1]), array([0.95, 0.4, 0.3, 0.85, 0.2, 0.1]), 0.4),
]
COUNTS = [(9, 89, 1, 901), (30, 10, 20, 40), (2, 1, 5, 12)]
RANKED = [array([1, 0, 1, 0, 0]), array([0, 1, 1, 0, 1, 0, 0, 0]), array([1, 1, 0, 0, 0, 1, 0])]
SWAPPED_COSTS = N_("The costs are swapped: cost_fn prices a miss, and cost_fp a false alarm.")


def _counts(y: np.ndarray, flagged: np.ndarray) -> np.ndarray:
    """TP, FP, FN and TN."""
    return np.bincount(2 * (flagged == 0) + (y == 0), minlength=4)


def _rates(y: np.ndarray, flagged: np.ndarray) -> tuple[float, float]:
    return flagged[y == 0].mean(), flagged[y == 1].mean()


def _precisions(ranked: np.ndarray) -> np.ndarray:
    return ranked.cumsum() / np.arange(1, len(ranked) + 1)


def _rescaled(p: float, odds_factor: float) -> float:
    return p * odds_factor / (p * odds_factor + 1 - p)


EXERCISES = {
    "flag": Exercise(
        [(scores, threshold) for y, scores, threshold in SCORED],
        lambda s, t, compare=ge: compare(s, t),
        [],
    ),
    "count_outcomes": Exercise(
        [(y, scores >= threshold) for y, scores, threshold in SCORED],
        lambda y, f: tuple(_counts(y, f)),
        [
            (
                lambda y, f: _counts(f, y),
                N_("FP and FN are swapped. A false positive was flagged, and is really negative."),
            ),
            (
                lambda y, f: _counts(y, f)[[3, 1, 2, 0]],
                N_("TP and TN are swapped, as in scikit-learn's order. Return TP first."),
            ),
        ],
    ),
    "recall": Exercise(
        COUNTS,
        lambda tp, fp, fn, tn: tp / (tp + fn),
        [
            (
                lambda tp, fp, fn, tn: tp / (tp + fp),
                N_("This is precision: you divided by the flagged cases, not by the positives."),
            ),
            (
                lambda tp, fp, fn, tn: tn / (tn + fp),
                N_(
                    "This is specificity: it is about the negatives. Recall is about the positives."
                ),
            ),
            (
                lambda tp, fp, fn, tn: tp / (tp + fp + fn + tn),
                N_("You divided by everyone. Divide by the positives alone."),
            ),
            (
                lambda tp, fp, fn, tn: tp / fn,
                N_("You divided by the misses. The positives are those missed and those found."),
            ),
        ],
    ),
    "f1": Exercise(
        [(0.5, 1.0), (0.1, 0.9), (0.8, 0.6)],
        lambda p, r: 2 * p * r / (p + r),
        [
            (
                lambda p, r: (p + r) / 2,
                N_("This is the ordinary mean, in which one good rate can hide a bad one."),
            ),
            (
                lambda p, r: p * r / (p + r),
                N_("This is half of F1. With both rates at 1, F1 must be 1."),
            ),
        ],
    ),
    "roc_point": Exercise(
        SCORED,
        lambda y, s, t, compare=ge: _rates(y, compare(s, t)),
        [
            (
                lambda y, s, t: _rates(y, s >= t)[::-1],
                N_("Both rates are right, but FPR is the horizontal axis and comes first."),
            ),
            (
                lambda y, s, t: (np.mean(y[s >= t] == 0), np.mean(s[y == 1] >= t)),
                N_("Your FPR is the share of alarms that are false. Divide by all the negatives."),
            ),
            (
                lambda y, s, t: _counts(y, s >= t)[[1, 0]] / len(y),
                N_("You divided by everyone. Each rate is a share of its own class."),
            ),
        ],
    ),
    "youden_j": Exercise(
        COUNTS,
        lambda tp, fp, fn, tn: tp / (tp + fn) - fp / (fp + tn),
        [
            (
                lambda tp, fp, fn, tn: tp / (tp + fn) - tn / (fp + tn),
                N_("You subtracted specificity. Subtract the FPR, which is 1 minus specificity."),
            ),
            (
                lambda tp, fp, fn, tn: tp / (tp + fn) - fp / (fp + tp),
                N_("Your FPR is the share of alarms that are false. Divide by all the negatives."),
            ),
            (
                lambda tp, fp, fn, tn: tp - fp,
                N_("You subtracted counts. Turn each into a share of its own class first."),
            ),
        ],
    ),
    "pair_auc": Exercise(
        [(s[y == 1], s[y == 0]) for y, s, t in SCORED] + [(array([3, 2, 2]), array([2, 1]))],
        lambda p, n: np.mean(np.sign(p[:, None] - n) + 1) / 2,
        [
            (
                lambda p, n: np.mean(p[:, None] > n),
                N_("You counted ties as lost. Each is half a win."),
            ),
            (
                lambda p, n: np.mean(p[:, None] >= n),
                N_("You counted ties as won. Each is half a win."),
            ),
            (
                lambda p, n: np.mean(np.sign(n - p[:, None]) + 1) / 2,
                N_("This is 1 minus the AUC: a pair is won when the positive is higher."),
            ),
            (
                lambda p, n: np.sum(np.sign(p[:, None] - n) + 1) / 2 / (len(p) + len(n)),
                N_("You divided by the number of cases. Divide by the number of pairs."),
            ),
        ],
    ),
    "auc_from_ranks": Exercise(
        [(array([5, 3]), 3), (array([7, 6, 2]), 4), (array([2.5, 4, 6, 9]), 5)],
        lambda ranks, n: (ranks.mean() - (len(ranks) + 1) / 2) / n,
        [
            (
                lambda ranks, n: ranks.mean() / n,
                N_("Ranks count the positives too, not only negatives. Subtract those."),
            ),
            (
                lambda ranks, n: (ranks.mean() - (len(ranks) - 1) / 2) / n,
                N_("These ranks count from 1, so P positives add 1 + 2 + … + P to the sum."),
            ),
            (
                lambda ranks, n: ranks.sum() - len(ranks) * (len(ranks) + 1) / 2,
                N_("This is the number of pairs won. Divide it by the number of pairs."),
            ),
        ],
    ),
    "bill": Exercise(
        [(*case, *costs) for case, costs in zip(SCORED, [(50, 1), (7, 3), (2, 5)], strict=True)],
        lambda y, s, t, miss, alarm, compare=ge: _counts(y, compare(s, t)) @ [0, alarm, miss, 0],
        [
            (lambda y, s, t, miss, alarm: _counts(y, s >= t) @ [0, miss, alarm, 0], SWAPPED_COSTS),
            (
                lambda y, s, t, miss, alarm: _counts(y, s >= t) @ [alarm, alarm, miss, 0],
                N_("You charged for every alert. Here only the false ones cost money."),
            ),
            (
                lambda y, s, t, miss, alarm: np.dot(_rates(y, s >= t), [alarm, -miss]) + miss,
                N_("You priced rates. Price counts: the two classes differ in size."),
            ),
        ],
    ),
    "no_model_cost": Exercise(
        [(100, 9900, 10_000, 10), (100, 9900, 50, 10), (300, 700, 5, 1)],
        lambda pos, neg, miss, alarm: min(pos * miss, neg * alarm),
        [
            (
                lambda pos, neg, miss, alarm: pos * miss,
                N_("This is the cost of flagging nobody. Flagging everyone is sometimes cheaper."),
            ),
            (
                lambda pos, neg, miss, alarm: neg * alarm,
                N_("This is the cost of flagging everyone. Flagging nobody is sometimes cheaper."),
            ),
            (
                lambda pos, neg, miss, alarm: pos * miss + neg * alarm,
                N_("You added both rules' costs. You would follow only the cheaper rule."),
            ),
            (lambda pos, neg, miss, alarm: min(pos * alarm, neg * miss), SWAPPED_COSTS),
        ],
    ),
    "precision_from_rates": Exercise(
        [(0.9, 0.1, 0.01), (0.8, 0.05, 0.2), (0.6, 0.3, 0.5)],
        lambda tpr, fpr, p: tpr * p / (tpr * p + fpr * (1 - p)),
        [
            (
                lambda tpr, fpr, p: tpr / (tpr + fpr),
                N_("This holds only for classes of equal size. Weight each rate by its class."),
            ),
            (
                lambda tpr, fpr, p: tpr * p / (tpr * p + fpr),
                N_("The FPR applies to the negatives only, a share of 1 - prevalence."),
            ),
            (
                lambda tpr, fpr, p: tpr * p,
                N_("This is the true positives' share of everyone. Divide by the share flagged."),
            ),
        ],
    ),
    "average_precision": Exercise(
        [(ranked,) for ranked in RANKED],
        lambda r: _precisions(r)[r == 1].mean(),
        [
            (
                lambda r: _precisions(r).mean(),
                N_("You averaged over every case. Average only where a positive is found."),
            ),
            (
                lambda r: _precisions(r)[r == 1].sum() / len(r),
                N_("You divided by everyone. Divide by the positives alone."),
            ),
            (
                lambda r: (r.cumsum() / r.sum())[r == 1].mean(),
                N_("You averaged recall. Divide the positives so far by the cases so far."),
            ),
        ],
    ),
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
                N_("This is the whole range, which a single odd imitation can stretch."),
            ),
        ],
    ),
    "positives_for_width": Exercise(
        [(20, 0.2, 0.1), (50, 0.12, 0.04), (400, 0.05, 0.1)],
        lambda n, now, wanted: n * (now / wanted) ** 2,
        [
            (
                lambda n, now, wanted: n * now / wanted,
                N_("Width shrinks with the square root of the size, so square the ratio."),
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
                N_("Square the errors. Unsquared, they reward a model for exaggerating."),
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
                N_("This raises the threshold when misses are dear. It should fall."),
            ),
            (
                lambda miss, alarm: alarm / miss,
                N_("These are the break-even odds. Turn them into a probability."),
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
                N_("You rescaled the probability, which can pass 1. Rescale the odds."),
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
