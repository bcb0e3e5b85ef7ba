"""The exercises of chapters 0 to 5."""

from operator import ge

import numpy as np
from numpy import array

from evalkit._support.language import N_, _
from evalkit.practice.exercises.base import COUNTS, RANKED, SCORED, Gives, Reasons, exercise

SWAPPED_COSTS = N_("The costs are swapped: cost_fn is for a miss, and cost_fp for a false alarm.")


def _counts(y: np.ndarray, flagged: np.ndarray) -> np.ndarray:
    """TP, FP, FN and TN."""
    return np.bincount(2 * (flagged == 0) + (y == 0), minlength=4)


def _rates(y: np.ndarray, flagged: np.ndarray) -> tuple[float, float]:
    return flagged[y == 0].mean(), flagged[y == 1].mean()


def _precisions(ranked: np.ndarray) -> np.ndarray:
    return ranked.cumsum() / np.arange(1, len(ranked) + 1)


@exercise([(scores, t) for y, scores, t in SCORED], lambda s, t, compare=ge: compare(s, t))
def flag(gives: Gives, s: np.ndarray, t: float) -> Reasons:
    yield from ()  # Only the comparison can be wrong, and `checking.py` tries those.


@exercise(
    [(y, scores >= threshold) for y, scores, threshold in SCORED], lambda y, f: tuple(_counts(y, f))
)
def count_outcomes(gives: Gives, y: np.ndarray, f: np.ndarray) -> Reasons:
    if gives(_counts(f, y)):
        yield _("FP and FN are swapped. A false positive was flagged, and is really negative.")
    if gives(_counts(y, f)[[3, 1, 2, 0]]):
        yield _("TP and TN are swapped, as in scikit-learn's order. Return TP first.")


@exercise(COUNTS, lambda tp, fp, fn, tn: tp / (tp + fn))
def recall(gives: Gives, tp: int, fp: int, fn: int, tn: int) -> Reasons:
    if gives(tp / (tp + fp)):
        yield _("This is precision: you divided by the flagged cases, not by the positives.")
    if gives(tn / (tn + fp)):
        yield _("This is specificity: it is about the negatives. Recall is about the positives.")
    if gives(tp / (tp + fp + fn + tn)):
        yield _("You divided by all the cases. Divide by the positives alone.")
    if gives((tp + tn) / (tp + fp + fn + tn)):
        yield _("This is accuracy: it is about all the cases. Recall is about the positives.")
    if gives(tp / fn):
        yield _("You divided by the misses. The positives are those missed and those found.")


@exercise([(0.5, 1.0), (0.1, 0.9), (0.8, 0.6)], lambda p, r: 2 * p * r / (p + r))
def f1(gives: Gives, p: float, r: float) -> Reasons:
    if gives((p + r) / 2):
        yield _("This is the ordinary mean, in which one good rate can hide a bad one.")
    if gives(p * r / (p + r)):
        yield _("This is half of F1. With both rates at 1, F1 must be 1.")


@exercise(SCORED, lambda y, s, t, compare=ge: _rates(y, compare(s, t)))
def roc_point(gives: Gives, y: np.ndarray, s: np.ndarray, t: float) -> Reasons:
    if gives(_rates(y, s >= t)[::-1]):
        yield _("Both rates are right, but FPR is the horizontal axis and comes first.")
    if gives((np.mean(y[s >= t] == 0), np.mean(s[y == 1] >= t))):
        yield _("Your FPR is the share of alarms that are false. Divide by all the negatives.")
    if gives(_counts(y, s >= t)[[1, 0]] / len(y)):
        yield _("You divided by all the cases. Each rate is a share of its own class.")


@exercise(COUNTS, lambda tp, fp, fn, tn: tp / (tp + fn) - fp / (fp + tn))
def youden_j(gives: Gives, tp: int, fp: int, fn: int, tn: int) -> Reasons:
    if gives(tp / (tp + fn) - tn / (fp + tn)):
        yield _("You subtracted specificity. Subtract the FPR, which is 1 minus specificity.")
    if gives(tp / (tp + fn) - fp / (fp + tp)):
        yield _("Your FPR is the share of alarms that are false. Divide by all the negatives.")
    if gives(fp / (fp + tn) - tp / (tp + fn)):
        yield _("The sign is reversed: J is TPR minus FPR.")
    if gives(tp - fp):
        yield _("You subtracted counts. Turn each into a share of its own class first.")


@exercise(
    [(s[y == 1], s[y == 0]) for y, s, t in SCORED] + [(array([3, 2, 2]), array([2, 1]))],
    lambda p, n: np.mean(np.sign(p[:, None] - n) + 1) / 2,
)
def pair_auc(gives: Gives, p: np.ndarray, n: np.ndarray) -> Reasons:
    if gives(np.mean(p[:, None] > n)):
        yield _("You counted ties as lost. Each is half a win.")
    if gives(np.mean(p[:, None] >= n)):
        yield _("You counted ties as won. Each is half a win.")
    if gives(np.mean(np.sign(n - p[:, None]) + 1) / 2):
        yield _("This is 1 minus the AUC: a pair is won when the positive is higher.")
    if gives(np.sum(np.sign(p[:, None] - n) + 1) / 2 / (len(p) + len(n))):
        yield _("You divided by the number of cases. Divide by the number of pairs.")


@exercise(
    [(array([5, 3]), 3), (array([7, 6, 2]), 4), (array([2.5, 4, 6, 9]), 5)],
    lambda ranks, n: (ranks.mean() - (len(ranks) + 1) / 2) / n,
)
def auc_from_ranks(gives: Gives, ranks: np.ndarray, n: int) -> Reasons:
    if gives(ranks.mean() / n):
        yield _("A rank counts positives too. Subtract P(P + 1)/2 from the sum of the ranks.")
    if gives((ranks.mean() - (len(ranks) - 1) / 2) / n):
        yield _("These ranks count from 1, so P positives add 1 + 2 + … + P to the sum.")
    if gives(ranks.sum() - len(ranks) * (len(ranks) + 1) / 2):
        yield _("This is the number of pairs won. Divide it by the number of pairs.")


@exercise(
    [(*case, *costs) for case, costs in zip(SCORED, [(50, 1), (7, 3), (2, 5)], strict=True)],
    lambda y, s, t, miss, alarm, compare=ge: _counts(y, compare(s, t)) @ [0, alarm, miss, 0],
)
def bill(gives: Gives, y: np.ndarray, s: np.ndarray, t: float, miss: int, alarm: int) -> Reasons:
    if gives(_counts(y, s >= t) @ [0, miss, alarm, 0]):
        yield _(SWAPPED_COSTS)
    if gives(_counts(y, s >= t) @ [alarm, alarm, miss, 0]):
        yield _("You counted a cost for every alert. Here only false alarms have a cost.")
    if gives(np.dot(_rates(y, s >= t), [alarm, -miss]) + miss):
        yield _("You multiplied the costs by rates. Multiply them by the counts of errors.")


@exercise(
    [(100, 9900, 10_000, 10), (100, 9900, 50, 10), (300, 700, 5, 1)],
    lambda pos, neg, miss, alarm: min(pos * miss, neg * alarm),
)
def no_model_cost(gives: Gives, pos: int, neg: int, miss: int, alarm: int) -> Reasons:
    if gives(pos * miss):
        yield _("This is the cost of flagging nobody. Flagging everyone is sometimes cheaper.")
    if gives(neg * alarm):
        yield _("This is the cost of flagging everyone. Flagging nobody is sometimes cheaper.")
    if gives(pos * miss + neg * alarm):
        yield _("You added both rules' costs. You would follow only the cheaper rule.")
    if gives(max(pos * miss, neg * alarm)):
        yield _("You chose the more expensive rule. Take the cheaper one, with min.")
    if gives(min(pos * alarm, neg * miss)):
        yield _(SWAPPED_COSTS)


@exercise(
    [(0.9, 0.1, 0.01), (0.8, 0.05, 0.2), (0.6, 0.3, 0.5)],
    lambda tpr, fpr, p: tpr * p / (tpr * p + fpr * (1 - p)),
)
def precision_from_rates(gives: Gives, tpr: float, fpr: float, p: float) -> Reasons:
    if gives(tpr / (tpr + fpr)):
        yield _("This needs classes of equal size. Multiply each rate by its class's share.")
    if gives(tpr * p / (tpr * p + fpr)):
        yield _("The FPR applies to the negatives only, a share of 1 - prevalence.")
    if gives(tpr * p):
        yield _("This is the true positives' share of everyone. Divide by the share flagged.")


@exercise([(ranked,) for ranked in RANKED], lambda r: _precisions(r)[r == 1].mean())
def average_precision(gives: Gives, r: np.ndarray) -> Reasons:
    if gives(_precisions(r).mean()):
        yield _("You averaged over every case. Average only where a positive is found.")
    if gives(_precisions(r)[r == 1].sum() / len(r)):
        yield _("You divided by all the cases. Divide by the positives alone.")
    if gives((r.cumsum() / r.sum())[r == 1].mean()):
        yield _("You averaged recall. Divide the positives so far by the cases so far.")
