"""The table of counts at every threshold. Every curve and optimum is a view of it."""

import bisect
import math
import numbers
from dataclasses import dataclass, replace
from decimal import ROUND_FLOOR, ROUND_HALF_EVEN, Context, Decimal
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from evalkit import text
from evalkit.language import _
from evalkit.stats.checks import Cases, check_cases, warn_if_reversed
from evalkit.stats.confusion import Confusion
from evalkit.stats.limits import constrained_row
from evalkit.stats.optimum import ROUNDING, best_row, hull_rows, named_merit, saving
from evalkit.stats.ranking import area, count_table


@dataclass(frozen=True, eq=False, repr=False)
class Sweep:
    """One row for each threshold, from `inf` (flag nobody) to the lowest score (flag everyone)."""

    thresholds: np.ndarray
    tp: np.ndarray
    fp: np.ndarray
    note: str = ""

    def __post_init__(self) -> None:
        for array in (self.thresholds, self.tp, self.fp):
            array.flags.writeable = False

    @property
    def positives(self) -> float:
        return self.tp[-1].item()

    @property
    def negatives(self) -> float:
        return self.fp[-1].item()

    @property
    def prevalence(self) -> float:
        return self.positives / (self.positives + self.negatives)

    @property
    def fn(self) -> np.ndarray:
        return self.positives - self.tp

    @property
    def tn(self) -> np.ndarray:
        return self.negatives - self.fp

    @property
    def tpr(self) -> np.ndarray:
        return self.tp / self.positives

    @property
    def fpr(self) -> np.ndarray:
        return self.fp / self.negatives

    @property
    def precision(self) -> np.ndarray:
        """Undefined (nan) in the first row, where nobody is flagged."""
        with np.errstate(invalid="ignore"):
            return self.tp / (self.tp + self.fp)

    @property
    def f1(self) -> np.ndarray:
        return 2 * self.tp / (self.tp + self.fp + self.positives)

    @cached_property
    def auc(self) -> float:
        """The area under the ROC curve."""
        return area(self.tp, self.fp)

    @cached_property
    def average_precision(self) -> float:
        """The precision at which each positive is found, averaged over the positives."""
        return min(float(np.dot(np.diff(self.tp), self.precision[1:]) / self.positives), 1.0)

    def partial_auc(self, max_fpr: float, standardized: bool = False) -> float:
        """The raw area left of `max_fpr`, or McClish's rescaling, on which chance is 0.5."""
        if not 0 < max_fpr <= 1:
            raise ValueError(
                _("max_fpr is {value}. Give a rate above 0, up to 1.").format(value=max_fpr)
            )
        fpr, tpr = self.fpr, self.tpr
        inside = int(fpr.searchsorted(max_fpr, "left"))
        edge = np.interp(max_fpr, fpr[inside - 1 : inside + 1], tpr[inside - 1 : inside + 1])
        raw = float(np.trapezoid(np.append(tpr[:inside], edge), np.append(fpr[:inside], max_fpr)))
        chance = max_fpr**2 / 2
        return (1 + (raw - chance) / (max_fpr - chance)) / 2 if standardized else raw

    def at(self, threshold: float) -> Confusion:
        """The counts when every case with `score >= threshold` is flagged."""
        row = self._row(threshold)
        tp, fp = self.tp[row].item(), self.fp[row].item()
        if isinstance(threshold, np.generic):
            threshold = threshold.item()
        fn, tn = self.positives - tp, self.negatives - fp
        return Confusion(threshold, tp, fp, fn, tn, threshold_text=self._text(threshold))

    def best(self, criterion: str = "f1") -> Confusion:
        """The best threshold by "f1", "youden", "closest", "accuracy" or "mcc"."""
        return self.at(self.thresholds[best_row(self.tp, self.fp, named_merit(criterion))])

    def cheapest(self, cost_fn: float, cost_fp: float) -> Confusion:
        """The threshold at which misses and false alarms cost least."""
        return self.at(self.thresholds[best_row(self.tp, self.fp, saving(cost_fn, cost_fp))])

    def constrained(
        self,
        *,
        min_recall: float | None = None,
        min_precision: float | None = None,
        max_fpr: float | None = None,
        max_alerts: float | None = None,
    ) -> Confusion:
        """The most recall within every limit; for `min_recall` alone, the fewest false alarms."""
        row = constrained_row(self.tp, self.fp, min_recall, min_precision, max_fpr, max_alerts)
        return self.at(self.thresholds[row])

    def precision_at(self, k: float) -> float:
        """The share of positives among the `k` highest scores. Ties at the cut count pro rata."""
        flagged = self.tp + self.fp
        if not (isinstance(k, numbers.Real) and 1 <= k <= flagged[-1] * (1 + ROUNDING)):
            raise ValueError(
                _("k is {value!r}. Give a number of cases from 1 to {size}.").format(
                    value=k, size=text.amount(flagged[-1])
                )
            )
        return float(np.interp(k, flagged, self.tp) / k)

    def lift_at(self, k: float) -> float:
        """How many times richer in positives the `k` highest scores are than all cases."""
        return self.precision_at(k) / self.prevalence

    def hull(self) -> "Sweep":
        """The corners of the ROC convex hull: the only rows that are ever the cheapest."""
        rows = hull_rows(self.tp, self.fp)
        return replace(self, thresholds=self.thresholds[rows], tp=self.tp[rows], fp=self.fp[rows])

    def with_prevalence(self, prevalence: float) -> "Sweep":
        """The same scores in a population of the same size with another share of positives."""
        if not 0 < prevalence < 1:
            raise ValueError(
                _(
                    "prevalence is {value}. Give a share between 0 and 1, such as 0.01 for 1%."
                ).format(value=prevalence)
            )
        size = self.positives + self.negatives
        return replace(self, tp=self.tpr * prevalence * size, fp=self.fpr * (1 - prevalence) * size)

    def __repr__(self) -> str:
        summary = _(
            "{positives} positives, {negatives} negatives, {thresholds} thresholds\n"
            "AUC {auc:.4f}, average precision {average_precision:.4f}"
        ).format(
            positives=text.amount(self.positives),
            negatives=text.amount(self.negatives),
            thresholds=text.amount(len(self.thresholds)),
            auc=self.auc,
            average_precision=self.average_precision,
        )
        return f"{summary}\n{self.note}".strip()

    def _row(self, threshold: Any) -> int:
        """The last row whose threshold is at least this one."""
        if not isinstance(threshold, numbers.Real) or math.isnan(threshold):
            raise ValueError(
                _("The threshold is {value!r}. Give a number.").format(value=threshold)
            )
        if self.thresholds.dtype.kind == "f":
            # In the scores' own width, so that a typed 0.7 meets a float32 0.7.
            with np.errstate(over="ignore"):
                threshold = self.thresholds.dtype.type(threshold)
        elif isinstance(threshold, np.generic):
            threshold = threshold.item()
        below = bisect.bisect_left(self.thresholds[::-1], threshold)
        return len(self.thresholds) - 1 - below

    def _text(self, threshold: Any) -> str:
        """The threshold in four significant digits, or as many more as keep its counts."""
        if isinstance(threshold, int) or math.isinf(threshold):
            return str(threshold)
        with np.errstate(over="ignore"):
            narrow = self.thresholds.dtype.type(threshold)
        full = Decimal(str(narrow if float(narrow) == threshold else threshold)).normalize()
        candidates = [full] if len(full.as_tuple().digits) <= 6 else []
        for digits in range(min(max(4, full.adjusted() + 1), 17), 18):
            candidates += [
                Context(digits, way).plus(full) for way in (ROUND_HALF_EVEN, ROUND_FLOOR)
            ]
        row = self._row(threshold)
        short = next((short for short in candidates if self._row(float(short)) == row), full)
        return format(short.normalize(), "f" if -6 < short.adjusted() < 16 else "e")


def sweep(
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
) -> Sweep:
    """Count the true and false positives at every threshold."""
    cases = check_cases(y_true, y_score, pos_label, sample_weight)
    table = sweep_of(cases)
    warn_if_reversed(table.auc, *cases.class_sizes)
    return table


def sweep_of(cases: Cases) -> Sweep:
    """The sweep of input that has been checked already."""
    distinct, tp, fp = count_table(cases)
    kind: Any = distinct.dtype
    if distinct.dtype.kind != "f":
        # Integer arrays cannot hold inf. Floats hold integers exactly only below 2**53.
        kind = float if max(int(distinct[0]), -int(distinct[-1])) < 2**53 else object
    thresholds = np.empty(len(tp), kind)
    thresholds[0], thresholds[1:] = math.inf, distinct
    return Sweep(thresholds, tp, fp, cases.note)
