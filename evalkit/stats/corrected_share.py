"""Count positives with a judge that makes mistakes: correct the share that it flags."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from evalkit._support import checks
from evalkit._support.findings import Finding, InputError, warn
from evalkit._support.interval import Interval, critical_z


@dataclass(frozen=True, repr=False)
class ShareInterval(Interval):
    """A corrected share. With a `problem`, nothing is known of it: the interval is 0 to 1."""

    method: str = "fieller"
    problem: Finding | None = None

    def __repr__(self) -> str:
        return str(self.problem) if self.problem else super().__repr__()


class Rate(NamedTuple):
    """How often the judge says yes, and the square of that rate's margin of error."""

    value: float
    noise: float


def corrected_share(
    y_true: ArrayLike,
    flagged: ArrayLike,
    flagged_new: ArrayLike,
    *,
    pos_label: object = None,
    level: float = 0.95,
) -> ShareInterval:
    """The share of positives among new cases: (share flagged - FPR) / (recall - FPR).

    The interval allows for the noise in all three rates. It assumes that the cases are
    independent, and that recall and FPR are the same on the new cases as on the labelled ones.

    Parameters
    ----------
    y_true : array-like
        The true class of each labelled case.
    flagged : array-like of bool
        The judge's answer for each labelled case, such as `y_score >= 0.5`.
    flagged_new : array-like of bool
        Its answers for the cases to count, which need no labels.
    pos_label : object, optional
        The positive class of `y_true`. Not needed for 0/1, -1/1 or booleans.
    level : float, default 0.95
        The confidence level.

    Returns
    -------
    ShareInterval
        `estimate`, `low` and `high`. If the judge is too weak to count with, the estimate is nan.
        Then, or if no share fits the answers, the interval is 0 to 1 and a warning says why.

    Examples
    --------
    >>> import evalkit as ek
    >>> y_true = [1] * 100 + [0] * 300
    >>> flagged = [1] * 80 + [0] * 20 + [1] * 30 + [0] * 270
    >>> ek.corrected_share(y_true, flagged, flagged_new=[1] * 480 + [0] * 1520)
    0.200 (95% interval 0.146 to 0.253)
    """
    labels, answers = checks.paired_columns(y_true, flagged, "flagged")
    positive = checks.check_labels(labels, pos_label)[0]
    if positive.all() or not positive.any():
        raise InputError("one_class", label=labels[:1].tolist())
    answers = _yes_or_no(answers, "flagged")
    new = _yes_or_no(checks.column(flagged_new, "flagged_new"), "flagged_new")
    share = share_from_answers(answers[positive], answers[~positive], new, level)
    if share.problem:
        warn(share.problem.code)
    return share


def share_from_answers(
    on_positives: np.ndarray, on_negatives: np.ndarray, on_new: np.ndarray, level: float = 0.95
) -> ShareInterval:
    """Rogan and Gladen's estimate, with Fieller's interval."""
    recall, fpr, flagged = (_rate(part, level) for part in (on_positives, on_negatives, on_new))
    measured_gap = on_positives.mean() - on_negatives.mean()
    if measured_gap <= 0 or recall.value - fpr.value <= math.sqrt(recall.noise + fpr.noise):
        return ShareInterval(math.nan, 0.0, 1.0, level=level, problem=Finding("judge_too_weak"))
    estimate = float(np.clip((on_new.mean() - on_negatives.mean()) / measured_gap, 0, 1))
    low, high = _shares_that_fit(recall, fpr, flagged)
    if high <= 0 or low >= 1:
        return ShareInterval(estimate, 0.0, 1.0, level=level, problem=Finding("no_share_fits"))
    # The interval comes from adjusted rates, so it could just miss the plain estimate.
    low, high = min(low, estimate), max(high, estimate)
    return ShareInterval(estimate, max(low, 0.0), min(high, 1.0), level=level)


def _rate(answers: np.ndarray, level: float) -> Rate:
    # One more yes and one more no: a rate of 0 or 1 in a sample is not free of noise.
    size = len(answers) + 2
    value = (np.count_nonzero(answers) + 1) / size
    return Rate(float(value), float(critical_z(level) ** 2 * value * (1 - value) / size))


def _shares_that_fit(recall: Rate, fpr: Rate, flagged: Rate) -> tuple[float, float]:
    """The lowest and highest share p that could well give this share flagged.

    A share fits if (p * recall + (1 - p) * fpr - flagged)² is at most the noise of that sum,
    p² * recall.noise + (1 - p)² * fpr.noise + flagged.noise. That is a p² - 2 b p + c <= 0.
    """
    gap, excess = recall.value - fpr.value, flagged.value - fpr.value
    a = gap**2 - recall.noise - fpr.noise
    b = gap * excess - fpr.noise
    c = excess**2 - flagged.noise - fpr.noise
    root = math.sqrt(b**2 - a * c)
    return (b - root) / a, (b + root) / a


def _yes_or_no(answers: np.ndarray, name: str) -> np.ndarray:
    checks.refuse_missing(answers, name)
    checks.refuse_rows((answers != 0) & (answers != 1), "answers_not_boolean", name=name)
    return answers == 1
