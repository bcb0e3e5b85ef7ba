"""The exercises of chapters 0 to 5."""

from operator import ge

import numpy as np
from numpy import array

from evalkit._support.language import N_, _
from evalkit.practice.exercises.base import (
    BRACKETS,
    COUNTS,
    OUTCOMES,
    RANKED,
    SCORED,
    Gives,
    Reasons,
    exercise,
)

SWAPPED_COSTS = N_("The costs are swapped: cost_fn is for a miss, and cost_fp for a false alarm.")
AND_FIRST = N_("Python does & before ==. Put each comparison in brackets: flagged & (y_true == 1).")
PRODUCT_BRACKETS = N_("Brackets are missing. To divide by a product, write a / (b * c).")


def _counts(y: np.ndarray, flagged: np.ndarray) -> np.ndarray:
    """TP, FP, FN and TN."""
    return np.bincount(2 * (flagged == 0) + (y == 0), minlength=4)


def _rates(y: np.ndarray, flagged: np.ndarray) -> tuple[float, float]:
    return flagged[y == 0].mean(), flagged[y == 1].mean()


def _precisions(ranked: np.ndarray) -> np.ndarray:
    return ranked.cumsum() / np.arange(1, len(ranked) + 1)


@exercise([(scores, t) for y, scores, t in SCORED], lambda s, t, compare=ge: compare(s, t))
def flag(gives: Gives, s: np.ndarray, t: float) -> Reasons:
    if gives(s[s >= t]) or gives(s[s > t]):
        yield _("These are scores. Return True or False for every case.")
    if gives(np.flatnonzero(s >= t)) or gives(np.nonzero(s >= t)):
        yield _("These are the places of the flagged cases. Return True or False for every case.")
    if gives(np.sum(s >= t)):
        yield _("This is the number of flagged cases. Return True or False for every case.")
    if gives(s == t):
        yield _("You flagged only the scores that equal the threshold. Flag the higher ones too.")
    if gives(s >= 0.5):
        yield _("Your threshold is always 0.5. Use the threshold that the function is given.")
    if gives(s[0] >= t):
        yield _("This is a single True or False. Return one for every case.")


@exercise(
    [(y, scores >= threshold) for y, scores, threshold in SCORED],
    lambda y, f: tuple(_counts(y, f)),
    parts=OUTCOMES,
)
def count_outcomes(gives: Gives, y: np.ndarray, f: np.ndarray) -> Reasons:
    if gives(_counts(f, y)):
        yield _("FP and FN are swapped. A false positive was flagged, and is really negative.")
    if gives(_counts(y, f)[[3, 1, 2, 0]]):
        yield _("TP and TN are swapped, as in scikit-learn's order. Return TP first.")
    if gives(_counts(1 - y, f)):
        yield _("You took 0 for the positive class. The positives are the cases with label 1.")
    if gives(_counts(y, f) / len(y)):
        yield _("These are shares of all the cases. Return the counts, without dividing.")
    if gives([sum(y == f), sum(y == 0), sum(y != f), sum(y == 0)]):
        yield _(AND_FIRST)
    if gives([sum(y & f), sum((y & f) == 0), sum(y & ~f), sum((y & ~f) == 0)]):
        yield _(AND_FIRST)
    if gives([y & f, (y == 0) & f, y & ~f, (y == 0) & ~f]):
        yield _("These say which cases have each outcome. Count each of the four with np.sum.")
    if gives([len(y)] * 4):
        yield _(
            "Each of your counts is the number of all cases. To count the True values, use np.sum."
        )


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
    if gives(tp / tp + fn):
        yield _(BRACKETS)
    if gives(tp):
        yield _("This is a count, not a rate. Divide it by the number of positives.")
    if gives(fn / (tp + fn)):
        yield _("This is the share of positives that were missed. Recall is the share found.")
    if gives(tp / (tp + tn)):
        yield _("You divided by the right decisions. The positives are TP + FN.")
    if gives(fp / (fp + tn)):
        yield _("This is the FPR: it is about the negatives. Recall is about the positives.")


@exercise([(0.5, 1.0), (0.1, 0.9), (0.8, 0.6)], lambda p, r: 2 * p * r / (p + r))
def f1(gives: Gives, p: float, r: float) -> Reasons:
    if gives((p + r) / 2):
        yield _("This is the ordinary mean, in which one good rate can hide a bad one.")
    if gives(p * r / (p + r)):
        yield _("This is half of F1. With both rates at 1, F1 must be 1.")
    if gives(2 * p * r / p + r) or gives(2 * (p * r / p + r)):
        yield _(BRACKETS)
    if gives(2 * (p + r) / (p * r)):
        yield _("The sum and the product have changed places. The product goes above the line.")
    if gives(2 * p * r):
        yield _("This is only the top of the fraction. Divide it by precision + recall.")
    if gives(np.sqrt(p * r)):
        yield _("This is the geometric mean. F1 is the harmonic mean.")


@exercise(SCORED, lambda y, s, t, compare=ge: _rates(y, compare(s, t)), parts=("FPR", "TPR"))
def roc_point(gives: Gives, y: np.ndarray, s: np.ndarray, t: float) -> Reasons:
    tp, fp, fn, tn = _counts(y, s >= t)
    fpr, tpr = _rates(y, s >= t)
    if gives((tpr, fpr)):
        yield _("Both rates are right, but FPR is the horizontal axis and comes first.")
    if gives((fp / (fp + tp), tpr)):
        yield _("Your FPR is the share of alarms that are false. Divide by all the negatives.")
    if gives((fp / len(y), tp / len(y))):
        yield _("You divided by all the cases. Each rate is a share of its own class.")
    if gives((1 - fpr, tpr)):
        yield _("Your first number is the specificity. The FPR is 1 minus the specificity.")
    if gives((tpr, 1 - fpr)):
        yield _("These are the TPR and the specificity. Return the FPR first, and then the TPR.")
    if gives((fpr, 1 - tpr)):
        yield _("Your second number is the share of positives missed. The TPR is the share found.")
    if gives((fpr, tp / (tp + fp))):
        yield _("Your second number is the precision. For the TPR, divide by all the positives.")
    if gives((fp, tp)):
        yield _("These are counts, not rates. Divide each by the size of its own class.")
    if gives((fp / fp + tn, tp / tp + fn)):
        yield _(BRACKETS)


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
    if gives(tp / (tp + fn) + tn / (fp + tn)):
        yield _("This is recall plus specificity. Subtract 1, so that guessing gives 0.")
    if gives(tp / (tp + fn) + fp / (fp + tn)):
        yield _("You added the FPR. False alarms make a test worse, so subtract it.")
    if gives(tp / (tp + fp) - fp / (fp + tn)):
        yield _("Your TPR is the precision. Divide TP by all the positives.")
    if gives(tp / (tp + fn) - fp / (fp + tn) - 1):
        yield _("You subtracted 1 too many. J is TPR - FPR, or recall + specificity - 1.")
    if gives((tp / (tp + fn) + tn / (fp + tn)) / 2):
        yield _("This is the balanced accuracy. J is TPR minus FPR.")
    if gives(tp / tp + fn - fp / fp + tn) or gives((tp / tp + fn) - (fp / fp + tn)):
        yield _(BRACKETS)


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
    if gives(np.sum(np.sign(p[:, None] - n) + 1) / 2):
        yield _("This is the number of pairs won. Divide it by the number of pairs.")
    if gives(np.sum(p[:, None] > n)):
        yield _("This counts the wins. Add half of the ties, and divide by the number of pairs.")
    if gives(np.mean(p[:, None] >= n) / 2):
        yield _("You halved the wins too. Only a tie counts half.")
    if gives(np.mean(p[:, None] >= n) + np.mean(p[:, None] == n) / 2):
        yield _("With >=, a tie is already a whole win. Count the wins with >.")
    if gives(np.sum(np.sign(p[:, None] - n) + 1) / 2 / len(p) * len(n)):
        yield _(PRODUCT_BRACKETS)


@exercise(
    [(array([5, 3]), 3), (array([7, 6, 2]), 4), (array([2.5, 4, 6, 9]), 5)],
    lambda ranks, n: (ranks.mean() - (len(ranks) + 1) / 2) / n,
)
def auc_from_ranks(gives: Gives, ranks: np.ndarray, n: int) -> Reasons:
    p = len(ranks)
    won = ranks.sum() - p * (p + 1) / 2
    if gives(ranks.mean() / n):
        yield _("A rank counts positives too. Subtract P(P + 1)/2 from the sum of the ranks.")
    if gives((ranks.mean() - (p - 1) / 2) / n):
        yield _("These ranks count from 1, so P positives add 1 + 2 + … + P to the sum.")
    if gives(won):
        yield _("This is the number of pairs won. Divide it by the number of pairs.")
    if gives(won / p * n):
        yield _(PRODUCT_BRACKETS)
    if gives(ranks.sum() - p * (p + 1) / 2 / (p * n)):
        yield _("Brackets are missing. To divide a difference, write (a - b) / c.")
    if gives((ranks.sum() - p * p + 1 / 2) / (p * n)):
        yield _("Brackets are missing. Write p * (p + 1) / 2.")
    if gives(won / (p + n)):
        yield _("You divided by the number of cases. Divide by the number of pairs.")
    if gives(won / n) or gives(won / p):
        yield _("You divided by the size of one class. The number of pairs is P × N.")
    if gives((ranks.sum() - p * (p + 1)) / (p * n)):
        yield _("You subtracted P(P + 1). The sum 1 + 2 + … + P is half of that.")
    if gives((ranks.sum() - n * (n + 1) / 2) / (p * n)):
        yield _("You subtracted N(N + 1)/2. Use the number of positives there.")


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
    if gives(_counts(y, s >= t) @ [0, alarm, miss, 0] / len(y)):
        yield _("This is the cost for each case. Return the total, without dividing.")
    if gives(_counts(y, s >= t) @ [0, 0, miss, 0]):
        yield _("This is the cost of the misses. Add the cost of the false alarms.")
    if gives(_counts(y, s >= t) @ [0, alarm, 0, 0]):
        yield _("This is the cost of the false alarms. Add the cost of the misses.")
    if gives(_counts(y, s >= t) @ [0, 1, 1, 0]):
        yield _("This is the number of errors. Multiply each kind of error by its cost.")
    if gives(_counts(y, s >= t) @ [0, alarm, 0, miss]):
        yield _(
            "You counted the true negatives as misses. A miss is a positive that is not flagged."
        )
    if gives(_counts(y, s >= t) @ [miss, alarm, 0, 0]):
        yield _(
            "You counted the true positives as misses. A miss is a positive that is not flagged."
        )
    if gives(_counts(y, s >= t) @ [0, alarm, miss, miss]):
        yield _("You counted every case that is not flagged as a miss. Only the positives are.")


@exercise(
    [(100, 9900, 10_000, 10), (100, 9900, 50, 10), (300, 700, 5, 1), (800, 200, 1, 3)],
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
    if gives((pos * miss, neg * alarm)) or gives((neg * alarm, pos * miss)):
        yield _("These are the costs of both rules. Return the lower one, with min.")
    if gives(min(miss, alarm)):
        yield _("This is the cost of one error. Multiply each cost by the number of such errors.")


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
    if gives(tpr * p / (tpr * p) + fpr * (1 - p)):
        yield _(BRACKETS)
    if gives(tpr * p / (tpr * p + fpr - p)):
        yield _("Brackets are missing. Write fpr * (1 - prevalence), as Python multiplies first.")
    if gives(tpr * p / (fpr * (1 - p))):
        yield _("You divided by the false alarms. Divide by all the alarms, true and false.")
    if gives(tpr * (1 - p) / (tpr * (1 - p) + fpr * p)):
        yield _("The shares have changed places. Multiply the TPR by the prevalence.")
    if gives(tpr * p / (tpr * p + (1 - fpr) * (1 - p))):
        yield _("You used the specificity, 1 - FPR. The false alarms come from the FPR itself.")


@exercise([(ranked,) for ranked in RANKED], lambda r: _precisions(r)[r == 1].mean())
def average_precision(gives: Gives, r: np.ndarray) -> Reasons:
    if gives(_precisions(r).mean()):
        yield _("You averaged over every case. Average only where a positive is found.")
    if gives(_precisions(r)[r == 1].sum() / len(r)):
        yield _("You divided by all the cases. Divide by the positives alone.")
    if gives((r.cumsum() / r.sum())[r == 1].mean()):
        yield _("You averaged recall. Divide the positives so far by the cases so far.")
    if gives(_precisions(r)[r == 1].sum()):
        yield _("This is the sum of the precisions. Divide it by the number of positives.")
    if gives(_precisions(r)[r == 1]):
        yield _("These are the precisions at the positives. Now take their mean.")
    if gives(_precisions(r)[r].mean()):
        yield _(
            "An array of 0s and 1s picks places 0 and 1. To pick the positives, use ranked == 1."
        )
    if gives(_precisions(r)[r == 0].mean()):
        yield _("You averaged at the negatives. Average only where a positive is found.")
    if gives(r.mean()):
        yield _("This is the share of positives. Find the precision at each positive first.")
    if gives(np.mean(r.cumsum()[r == 1] / np.flatnonzero(r))):
        yield _("You counted the places from 0. The first case is 1 case flagged, so count from 1.")
