"""The exercises of chapters 0 to 5."""

from operator import ge

import numpy as np
from numpy import array

from evalkit._support.language import N_
from evalkit.practice.exercises.base import COUNTS, RANKED, SCORED, Exercise

SWAPPED_COSTS = N_("The costs are swapped: cost_fn is for a miss, and cost_fp for a false alarm.")


def _counts(y: np.ndarray, flagged: np.ndarray) -> np.ndarray:
    """TP, FP, FN and TN."""
    return np.bincount(2 * (flagged == 0) + (y == 0), minlength=4)


def _rates(y: np.ndarray, flagged: np.ndarray) -> tuple[float, float]:
    return flagged[y == 0].mean(), flagged[y == 1].mean()


def _precisions(ranked: np.ndarray) -> np.ndarray:
    return ranked.cumsum() / np.arange(1, len(ranked) + 1)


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
                N_("You divided by all the cases. Divide by the positives alone."),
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
                N_("You divided by all the cases. Each rate is a share of its own class."),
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
                N_("A rank counts positives too. Subtract P(P + 1)/2 from the sum of the ranks."),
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
                N_("You counted a cost for every alert. Here only false alarms have a cost."),
            ),
            (
                lambda y, s, t, miss, alarm: np.dot(_rates(y, s >= t), [alarm, -miss]) + miss,
                N_("You multiplied the costs by rates. Multiply them by the counts of errors."),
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
                N_("This needs classes of equal size. Multiply each rate by its class's share."),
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
                N_("You divided by all the cases. Divide by the positives alone."),
            ),
            (
                lambda r: (r.cumsum() / r.sum())[r == 1].mean(),
                N_("You averaged recall. Divide the positives so far by the cases so far."),
            ),
        ],
    ),
}
