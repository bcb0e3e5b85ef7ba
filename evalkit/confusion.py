"""The confusion matrix: four counts, and every metric that is made from them.

                    not flagged    flagged
    negative case       TN           FP        FP, a false alarm, is a Type I error
    positive case       FN           TP        FN, a miss, is a Type II error

Read this file first. `roc.py` then makes these four counts at every threshold.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from evalkit._support import checks, text
from evalkit._support.interval import Interval, wilson_interval
from evalkit._support.language import _


def count_outcomes(y_true: ArrayLike, y_pred: ArrayLike, pos_label: object = None) -> Confusion:
    """The four counts, from true and predicted classes. They came from no single threshold."""
    positive, flagged = checks.check_predictions(y_true, y_pred, pos_label)  # True or False
    return Confusion(
        threshold=math.nan,
        tp=int(np.sum(positive & flagged)),
        fp=int(np.sum(~positive & flagged)),
        fn=int(np.sum(positive & ~flagged)),
        tn=int(np.sum(~positive & ~flagged)),
    )


def ratio(numerator: float, denominator: float) -> float:
    """`numerator / denominator`, or nan ("undefined") when the denominator is 0."""
    return numerator / denominator if denominator else math.nan


@dataclass(frozen=True, repr=False)
class Confusion:
    """What happens when every case with `score >= threshold` is flagged.

    A metric whose denominator is 0 is nan, and prints as "undefined".

    Parameters
    ----------
    threshold : float
        The lowest score that is flagged.
    tp, fp, fn, tn : float
        True positives, false positives, false negatives and true negatives.

    Examples
    --------
    Of 1,000 people, 10 are sick. A test finds 9 of them, and also flags 89 healthy people.

    >>> import evalkit as ek
    >>> test = ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901)
    >>> test
    Flag when score >= 0.5
    TP 9   FP 89   FN 1   TN 901
    Accuracy 0.910   Precision 0.092   Recall 0.900   Specificity 0.910   F1 score 0.167
    """

    threshold: float
    tp: float
    fp: float
    fn: float
    tn: float
    # The threshold in few digits. Typed back in, it gives the same counts.
    threshold_text: str = field(default="", compare=False, kw_only=True)
    weighted: bool = field(default=False, compare=False, kw_only=True)  # Sums of weights?

    @property
    def positives(self) -> float:
        """TP + FN: the cases that really are positive."""
        return self.tp + self.fn

    @property
    def negatives(self) -> float:
        """FP + TN: the cases that really are negative."""
        return self.fp + self.tn

    @property
    def flagged(self) -> float:
        """TP + FP: the cases that are predicted positive. Also called alerts."""
        return self.tp + self.fp

    @property
    def prevalence(self) -> float:
        """(TP + FN) / all cases: how common the positives are. Also called the base rate."""
        return ratio(self.positives, self.positives + self.negatives)

    @property
    def accuracy(self) -> float:
        """(TP + TN) / all cases: the share of decisions that are right."""
        return ratio(self.tp + self.tn, self.positives + self.negatives)

    @property
    def precision(self) -> float:
        """TP / (TP + FP): the share of flags that are right, or positive predictive value."""
        return ratio(self.tp, self.flagged)

    @property
    def recall(self) -> float:
        """TP / (TP + FN): the share of positives found. Also called sensitivity and TPR."""
        return ratio(self.tp, self.positives)

    @property
    def specificity(self) -> float:
        """TN / (TN + FP): the share of negatives not flagged, or true negative rate."""
        return ratio(self.tn, self.negatives)

    # Different fields have different names for the same numbers.
    sensitivity = tpr = recall
    ppv = precision

    @property
    def npv(self) -> float:
        """TN / (TN + FN): the negative predictive value, or precision among the unflagged."""
        return ratio(self.tn, self.tn + self.fn)

    @property
    def fpr(self) -> float:
        """FP / (FP + TN): the share of negatives flagged, or false positive (alarm) rate."""
        return ratio(self.fp, self.negatives)

    @property
    def fnr(self) -> float:
        """FN / (TP + FN): the share of positives missed, or false negative (miss) rate."""
        return ratio(self.fn, self.positives)

    @property
    def f1(self) -> float:
        """2 TP / (2 TP + FP + FN): the harmonic mean of precision and recall."""
        return ratio(2 * self.tp, self.flagged + self.positives)

    @property
    def balanced_accuracy(self) -> float:
        """(recall + specificity) / 2: the accuracy if the two classes had the same size."""
        return (self.recall + self.specificity) / 2

    @property
    def youden(self) -> float:
        """TPR - FPR: Youden's J, or how far this ROC point is above the diagonal."""
        return self.tpr - self.fpr

    @property
    def positive_likelihood_ratio(self) -> float:
        """TPR / FPR, or LR+: a flag multiplies a case's odds of being positive by this."""
        return ratio(self.tpr, self.fpr)

    @property
    def negative_likelihood_ratio(self) -> float:
        """FNR / specificity, or LR-: the absence of a flag multiplies those odds by this."""
        return ratio(self.fnr, self.specificity)

    @property
    def lift(self) -> float:
        """Precision / prevalence: how many times more common positives are among the flagged."""
        return ratio(self.precision, self.prevalence)

    @property
    def mcc(self) -> float:
        """(TP TN - FP FN) / sqrt(the product of the four margins): Matthews correlation."""
        margins = self.positives * self.negatives * self.flagged * (self.fn + self.tn)
        return ratio(self.tp * self.tn - self.fp * self.fn, math.sqrt(margins))

    def cost(self, cost_fn: float, cost_fp: float) -> float:
        """The total cost of the errors: FN * cost_fn + FP * cost_fp.

        Parameters
        ----------
        cost_fn, cost_fp : float
            The cost of one miss, and of one false alarm.

        Examples
        --------
        >>> ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901).cost(cost_fn=100, cost_fp=1)
        189.0
        """
        miss, alarm = checks.check_costs(cost_fn=cost_fn, cost_fp=cost_fp)
        return self.fn * miss + self.fp * alarm

    def interval(self, rate: str, level: float = 0.95) -> Interval:
        """Wilson's confidence interval for one rate, at a threshold that was fixed in advance.

        It is too narrow if these same cases chose the threshold. `report` allows for that.

        Parameters
        ----------
        rate : str
            "recall" (or "sensitivity", "tpr"), "precision" (or "ppv"), "specificity", "npv",
            "fpr", "fnr" or "accuracy".
        level : float, default 0.95
            The confidence level.

        Examples
        --------
        >>> ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901).interval("recall")
        0.900 (95% interval 0.596 to 0.982)
        """
        trials = {
            **dict.fromkeys(["recall", "sensitivity", "tpr", "fnr"], self.positives),
            **dict.fromkeys(["precision", "ppv"], self.flagged),
            **dict.fromkeys(["specificity", "fpr"], self.negatives),
            "npv": self.tn + self.fn,
            "accuracy": self.positives + self.negatives,
        }
        checks.check_choice(rate, "rate", trials)
        checks.check_real_counts([self.tp, self.fp, self.fn, self.tn], self.weighted)
        return wilson_interval(getattr(self, rate), trials[rate], level)

    @property
    def rule(self) -> str:
        """The decision in words, such as 'Flag when score >= 0.5'."""
        if math.isnan(self.threshold):
            return _("Counted from decisions, with no single threshold")
        if self.threshold == math.inf:
            return _("Flag nobody (threshold inf)")
        threshold = self.threshold_text or self.threshold
        return _("Flag when score >= {threshold}").format(threshold=threshold)

    def __repr__(self) -> str:
        return f"{self.rule}\n{text.counts_and_metrics(self)}"
