"""The four counts at one threshold, and every metric made from them."""

import math
from dataclasses import dataclass, field

from evalkit import text
from evalkit.language import N_, _
from evalkit.stats.checks import check_choice, check_cost
from evalkit.stats.interval import Interval, share_interval

METRIC_NAMES = {
    "accuracy": N_("Accuracy"),
    "precision": N_("Precision"),
    "recall": N_("Recall"),
    "specificity": N_("Specificity"),
    "f1": N_("F1 score"),
}


def share(part: float, whole: float) -> float:
    """`part / whole`, which is undefined (nan) when there is no whole."""
    return part / whole if whole else math.nan


@dataclass(frozen=True, repr=False)
class Confusion:
    """What happens when every case with `score >= threshold` is flagged."""

    threshold: float
    tp: float
    fp: float
    fn: float
    tn: float
    threshold_text: str = field(default="", compare=False, kw_only=True)
    """The threshold in few digits. Typed back in, it gives the same counts."""

    @property
    def positives(self) -> float:
        return self.tp + self.fn

    @property
    def negatives(self) -> float:
        return self.fp + self.tn

    @property
    def flagged(self) -> float:
        return self.tp + self.fp

    @property
    def prevalence(self) -> float:
        return share(self.positives, self.positives + self.negatives)

    @property
    def accuracy(self) -> float:
        return share(self.tp + self.tn, self.positives + self.negatives)

    @property
    def precision(self) -> float:
        return share(self.tp, self.flagged)

    @property
    def recall(self) -> float:
        return share(self.tp, self.positives)

    @property
    def specificity(self) -> float:
        return share(self.tn, self.negatives)

    @property
    def tpr(self) -> float:
        return self.recall

    @property
    def fpr(self) -> float:
        return share(self.fp, self.negatives)

    @property
    def f1(self) -> float:
        return share(2 * self.tp, self.flagged + self.positives)

    @property
    def youden(self) -> float:
        return self.tpr - self.fpr

    @property
    def lift(self) -> float:
        """How many times richer in positives the flagged cases are than all cases."""
        return share(self.precision, self.prevalence)

    @property
    def mcc(self) -> float:
        """Matthews correlation between the flags and the labels."""
        spread = self.positives * self.negatives * self.flagged * (self.fn + self.tn)
        return share(self.tp * self.tn - self.fp * self.fn, math.sqrt(spread))

    def cost(self, cost_fn: float, cost_fp: float) -> float:
        """The bill for all misses and false alarms."""
        check_cost(cost_fn, "cost_fn")
        check_cost(cost_fp, "cost_fp")
        return self.fn * float(cost_fn) + self.fp * float(cost_fp)

    def interval(self, rate: str, level: float = 0.95) -> Interval:
        """Wilson's interval for "recall", "precision", "specificity", "fpr" or "accuracy"."""
        hits_and_tries = {
            "recall": (self.tp, self.positives),
            "precision": (self.tp, self.flagged),
            "specificity": (self.tn, self.negatives),
            "fpr": (self.fp, self.negatives),
            "accuracy": (self.tp + self.tn, self.positives + self.negatives),
        }
        check_choice(rate, "rate", list(hits_and_tries))
        if any(count % 1 for count in (self.tp, self.fp, self.fn, self.tn)):
            raise ValueError(
                _("These counts are fractional. An interval needs the cases as they were counted.")
            )
        return share_interval(*hits_and_tries[rate], level)

    @property
    def rule(self) -> str:
        """The decision, in words."""
        if math.isnan(self.threshold):
            return _("Each fold has its own threshold")
        if self.threshold == math.inf:
            return _("Flag nobody (threshold inf)")
        return _("Flag when score >= {threshold}").format(
            threshold=self.threshold_text or self.threshold
        )

    def __repr__(self) -> str:
        return f"{self.rule}\n{counts_and_metrics(self)}"


def counts_and_metrics(confusion: Confusion) -> str:
    """The four counts on one line, the five usual metrics on the next."""
    counts = [
        f"{name.upper()} {text.amount(getattr(confusion, name))}"
        for name in ("tp", "fp", "fn", "tn")
    ]
    metrics = [
        f"{_(name)} {text.ratio(getattr(confusion, key))}" for key, name in METRIC_NAMES.items()
    ]
    return "   ".join(counts) + "\n" + "   ".join(metrics)
