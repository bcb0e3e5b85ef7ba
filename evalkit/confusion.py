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

from evalkit._support import text
from evalkit._support.checks import check_choice, check_cost, check_real_counts
from evalkit._support.interval import Interval, wilson_interval
from evalkit._support.language import _


def count_outcomes(positive: np.ndarray, flagged: np.ndarray) -> Confusion:
    """The four counts, from two arrays of True and False. They came from no single threshold."""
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
    threshold_text : str, optional
        The threshold in few digits. Typed back in, it gives the same counts.
    weighted : bool, default False
        Whether the counts are sums of sample weights.

    Examples
    --------
    Of 1,000 people, 10 are sick. A test finds 9 of them, and also flags 89 healthy people.

    >>> import evalkit as ek
    >>> test = ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901)
    >>> test
    Flag when score >= 0.5
    TP 9   FP 89   FN 1   TN 901
    Accuracy 0.910   Precision 0.092   Recall 0.900   Specificity 0.910   F1 score 0.167
    >>> test.recall
    0.9
    """

    threshold: float
    tp: float
    fp: float
    fn: float
    tn: float
    threshold_text: str = field(default="", compare=False, kw_only=True)
    weighted: bool = field(default=False, compare=False, kw_only=True)

    @property
    def positives(self) -> float:
        """TP + FN: the cases that really are positive.

        Examples
        --------
        >>> import evalkit as ek
        >>> ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901).positives
        10
        """
        return self.tp + self.fn

    @property
    def negatives(self) -> float:
        """FP + TN: the cases that really are negative.

        Examples
        --------
        >>> import evalkit as ek
        >>> ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901).negatives
        990
        """
        return self.fp + self.tn

    @property
    def flagged(self) -> float:
        """TP + FP: the cases that are predicted positive. Also called alerts.

        Examples
        --------
        >>> import evalkit as ek
        >>> ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901).flagged
        98
        """
        return self.tp + self.fp

    @property
    def prevalence(self) -> float:
        """(TP + FN) / all cases: how common the positives are. Also called the base rate.

        Examples
        --------
        >>> import evalkit as ek
        >>> ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901).prevalence
        0.01
        """
        return ratio(self.positives, self.positives + self.negatives)

    @property
    def accuracy(self) -> float:
        """(TP + TN) / all cases: the share of decisions that are right. Also 1 - error rate.

        Examples
        --------
        >>> import evalkit as ek
        >>> ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901).accuracy
        0.91
        """
        return ratio(self.tp + self.tn, self.positives + self.negatives)

    @property
    def precision(self) -> float:
        """TP / (TP + FP): the share of flagged cases that are positive.

        Also called the positive predictive value (`ppv`).

        Examples
        --------
        >>> import evalkit as ek
        >>> round(ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901).precision, 3)
        0.092
        """
        return ratio(self.tp, self.flagged)

    @property
    def recall(self) -> float:
        """TP / (TP + FN): the share of positives that are flagged.

        Also called `sensitivity`, the true positive rate (`tpr`), the hit rate and power.

        Examples
        --------
        >>> import evalkit as ek
        >>> ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901).recall
        0.9
        """
        return ratio(self.tp, self.positives)

    @property
    def specificity(self) -> float:
        """TN / (TN + FP): the share of negatives that are not flagged.

        Also called the true negative rate.

        Examples
        --------
        >>> import evalkit as ek
        >>> round(ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901).specificity, 3)
        0.91
        """
        return ratio(self.tn, self.negatives)

    # Different fields have different names for the same numbers.
    sensitivity = tpr = recall
    ppv = precision

    @property
    def npv(self) -> float:
        """TN / (TN + FN): the share of the cases not flagged that are negative.

        Also called the negative predictive value.

        Examples
        --------
        >>> import evalkit as ek
        >>> round(ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901).npv, 3)
        0.999
        """
        return ratio(self.tn, self.tn + self.fn)

    @property
    def fpr(self) -> float:
        """FP / (FP + TN): the share of negatives that are flagged, or 1 - specificity.

        Also called the false positive rate, the false alarm rate and the Type I error rate.

        Examples
        --------
        >>> import evalkit as ek
        >>> round(ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901).fpr, 3)
        0.09
        """
        return ratio(self.fp, self.negatives)

    @property
    def fnr(self) -> float:
        """FN / (TP + FN): the share of positives that are missed, or 1 - recall.

        Also called the false negative rate, the miss rate and the Type II error rate.

        Examples
        --------
        >>> import evalkit as ek
        >>> ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901).fnr
        0.1
        """
        return ratio(self.fn, self.positives)

    @property
    def f1(self) -> float:
        """2 TP / (2 TP + FP + FN): the harmonic mean of precision and recall.

        Also called the F-measure and the Dice coefficient.

        Examples
        --------
        >>> import evalkit as ek
        >>> round(ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901).f1, 3)
        0.167
        """
        return ratio(2 * self.tp, self.flagged + self.positives)

    @property
    def balanced_accuracy(self) -> float:
        """(recall + specificity) / 2: the accuracy if the two classes had the same size.

        Also called macro-averaged recall.

        Examples
        --------
        >>> import evalkit as ek
        >>> round(ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901).balanced_accuracy, 3)
        0.905
        """
        return (self.recall + self.specificity) / 2

    @property
    def youden(self) -> float:
        """TPR - FPR: how far this ROC point is above the diagonal.

        Also called Youden's J and informedness.

        Examples
        --------
        >>> import evalkit as ek
        >>> round(ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901).youden, 3)
        0.81
        """
        return self.tpr - self.fpr

    @property
    def positive_likelihood_ratio(self) -> float:
        """TPR / FPR: a flag multiplies a case's odds of being positive by this. Also called LR+.

        Examples
        --------
        >>> import evalkit as ek
        >>> round(ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901).positive_likelihood_ratio, 3)
        10.011
        """
        return ratio(self.tpr, self.fpr)

    @property
    def negative_likelihood_ratio(self) -> float:
        """FNR / specificity: no flag multiplies those odds by this. Also called LR-.

        Examples
        --------
        >>> import evalkit as ek
        >>> round(ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901).negative_likelihood_ratio, 3)
        0.11
        """
        return ratio(self.fnr, self.specificity)

    @property
    def lift(self) -> float:
        """Precision / prevalence: how many times more common positives are among the flagged.

        Also called enrichment.

        Examples
        --------
        >>> import evalkit as ek
        >>> round(ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901).lift, 3)
        9.184
        """
        return ratio(self.precision, self.prevalence)

    @property
    def mcc(self) -> float:
        """(TP TN - FP FN) / sqrt((TP + FN) (FP + TN) (TP + FP) (FN + TN)), from -1 to 1.

        Matthews correlation coefficient, between flags and labels. Also called the phi coefficient.

        Examples
        --------
        >>> import evalkit as ek
        >>> round(ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901).mcc, 3)
        0.271
        """
        margins = self.positives * self.negatives * self.flagged * (self.fn + self.tn)
        return ratio(self.tp * self.tn - self.fp * self.fn, math.sqrt(margins))

    def cost(self, cost_fn: float, cost_fp: float) -> float:
        """The total cost of the errors: FN * cost_fn + FP * cost_fp.

        Parameters
        ----------
        cost_fn, cost_fp : float
            The cost of one miss, and of one false alarm.

        Returns
        -------
        float

        Examples
        --------
        >>> import evalkit as ek
        >>> ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901).cost(cost_fn=100, cost_fp=1)
        189.0
        """
        check_cost(cost_fn, "cost_fn")
        check_cost(cost_fp, "cost_fp")
        return self.fn * float(cost_fn) + self.fp * float(cost_fp)

    def interval(self, rate: str, level: float = 0.95) -> Interval:
        """Wilson's confidence interval for one rate, at a threshold that was fixed in advance.

        It is too narrow if these same cases chose the threshold. So after
        `constrained(min_recall=0.9)` it is not an interval for "specificity at 90% sensitivity".
        For that, swap the classes and read the band of `roc_band`, as in the second example.

        Parameters
        ----------
        rate : str
            "recall" (or "sensitivity", "tpr"), "precision" (or "ppv"), "specificity", "npv",
            "fpr", "fnr" or "accuracy".
        level : float, default 0.95
            The confidence level.

        Returns
        -------
        Interval
            With `estimate`, `low`, `high` and `se`.

        Examples
        --------
        >>> import evalkit as ek
        >>> ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901).interval("recall")
        0.900 (95% interval 0.596 to 0.982)

        With the classes swapped, the ROC curve shows specificity against 1 - sensitivity.

        >>> import numpy as np
        >>> loans = ek.datasets.credit()
        >>> band = ek.roc_band(~loans.bad, -loans.logistic, random_state=0)
        >>> [f"{np.interp(1 - 0.9, band.x, end):.1f}" for end in (band.low, band.high)]
        ['0.4', '0.5']
        """
        successes_and_trials = {
            "recall": (self.tp, self.positives),
            "sensitivity": (self.tp, self.positives),
            "tpr": (self.tp, self.positives),
            "precision": (self.tp, self.flagged),
            "ppv": (self.tp, self.flagged),
            "specificity": (self.tn, self.negatives),
            "npv": (self.tn, self.tn + self.fn),
            "fpr": (self.fp, self.negatives),
            "fnr": (self.fn, self.positives),
            "accuracy": (self.tp + self.tn, self.positives + self.negatives),
        }
        check_choice(rate, "rate", successes_and_trials)
        check_real_counts([self.tp, self.fp, self.fn, self.tn], self.weighted)
        return wilson_interval(*successes_and_trials[rate], level)

    @property
    def rule(self) -> str:
        """The decision, in words.

        Examples
        --------
        >>> import evalkit as ek
        >>> ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901).rule
        'Flag when score >= 0.5'
        """
        if math.isnan(self.threshold):
            return _("Each fold has its own threshold")
        if self.threshold == math.inf:
            return _("Flag nobody (threshold inf)")
        threshold = self.threshold_text or self.threshold
        return _("Flag when score >= {threshold}").format(threshold=threshold)

    def __repr__(self) -> str:
        return f"{self.rule}\n{text.counts_and_metrics(self)}"
