"""Choose a threshold on some cases and judge it on the others."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from evalkit._support import checks, text
from evalkit._support.findings import InputError
from evalkit._support.language import N_, _
from evalkit._support.progress import with_progress
from evalkit.confusion import Confusion, count_outcomes
from evalkit.roc import Sweep, sweep_cases
from evalkit.stats.bootstrap import Seed, generator
from evalkit.stats.costs import case_costs, cost_curve_of_cases

_TITLES = text.METRIC_NAMES | {
    "youden": N_("Youden's J"),
    "closest": N_("Distance to the corner"),
    "mcc": N_("MCC"),
    "cost": N_("Total cost"),
}


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidatedThreshold:
    """A threshold tuned on all cases, and what such tuning achieves on cases it has not seen."""

    tuned: Confusion
    held_out: Confusion
    """The counts of all held-out folds together. Each had its own threshold, so this has nan."""
    thresholds: np.ndarray
    tuned_value: float
    held_out_value: float
    criterion: str
    """A criterion's name, "cost", or "custom" for a function, whose two values are nan."""

    def __repr__(self) -> str:
        rows = [["", _("Tuned"), _("Held out")]]
        if self.criterion != "custom":
            write = text.amount if self.criterion == "cost" else text.rate
            values = self.tuned_value, self.held_out_value
            rows.append([_(_TITLES[self.criterion]), *map(write, values)])
        for key in ("recall", "precision"):
            values = getattr(self.tuned, key), getattr(self.held_out, key)
            rows.append([_(_TITLES[key]), *map(text.rate, values)])
        low, high = self.thresholds.min(), self.thresholds.max()
        digits = next((n for n in range(4, 17) if f"{low:.{n}g}" != f"{high:.{n}g}"), 4)
        moves = _("Over {folds} folds the threshold ran from {low} to {high}").format(
            folds=len(self.thresholds), low=f"{low:.{digits}g}", high=f"{high:.{digits}g}"
        )
        return "\n".join([self.tuned.rule, text.table(rows), moves])


def cross_validate_threshold(
    y_true: ArrayLike,
    y_score: ArrayLike,
    criterion: str | Callable[[Sweep], Confusion] | None = None,
    *,
    cost_fn: ArrayLike | None = None,
    cost_fp: ArrayLike | None = None,
    pos_label: object = None,
    cv: int = 5,
    random_state: Seed = None,
) -> CrossValidatedThreshold:
    """Tune a threshold, and measure how such tuning does on cases that it did not see.

    Each fold is judged at a threshold that was tuned on the other folds. No model is fitted.

    Parameters
    ----------
    y_true : array-like
        The true class of each case.
    y_score : array-like
        The score of each case. Higher means more likely to be positive.
    criterion : str or function, optional
        A name that `Sweep.best` takes, or a function from a `Sweep` to a `Confusion`. By default
        the total cost if costs are given, and "f1" if they are not.
    cost_fn, cost_fp : float or array-like, optional
        The cost of a miss and of a false alarm: one number, or one for each case.
    pos_label : object, optional
        The positive class. Not needed for 0/1, -1/1 or booleans.
    cv : int, default 5
        The number of stratified folds.
    random_state : int, Generator or RandomState, optional
        Give a seed to get the same result each time.

    Returns
    -------
    CrossValidatedThreshold
        The `tuned` and `held_out` counts, the criterion's `tuned_value` and `held_out_value`,
        and each fold's threshold in `thresholds`.

    Examples
    --------
    >>> import evalkit as ek
    >>> loans = ek.datasets.credit()
    >>> ek.cross_validate_threshold(loans.bad, loans.logistic, random_state=0)
    Flag when score >= 0.2821
               Tuned  Held out
    F1 score   0.615     0.604
    Recall     0.753     0.727
    Precision  0.520     0.517
    Over 5 folds the threshold ran from 0.2821 to 0.3356
    """
    cases = checks.check_cases(y_true, y_score, pos_label)
    name = "custom" if callable(criterion) else "f1" if criterion is None else criterion
    if criterion == "cost" or cost_fn is not None or cost_fp is not None:
        if cost_fn is None or cost_fp is None:
            raise InputError("both_costs_needed")
        if criterion not in (None, "cost"):
            raise InputError("criterion_and_costs")
        name, costs = "cost", case_costs(y_true, cases.positive, cost_fn, cost_fp)
    fold_of_case = stratified_folds(cases.positive, cv, random_state)
    checks.warn_if_reversed(sweep_cases(cases).auc, *cases.class_sizes)

    def choose(rows: np.ndarray | slice) -> Confusion:
        if name == "cost":
            return cost_curve_of_cases(cases.take(rows), *costs[:, rows]).cheapest
        table = sweep_cases(cases.take(rows))
        return criterion(table) if callable(criterion) else table.best(name)

    def value(counts: Confusion, flagged: np.ndarray) -> float:
        if name == "cost":
            return float(np.where(flagged, *costs).sum())
        if name == "closest":
            return math.hypot(counts.fpr, 1 - counts.tpr)
        return math.nan if name == "custom" else getattr(counts, name)

    tuned, thresholds, flagged = choose(slice(None)), [], np.zeros_like(cases.positive)
    for fold in with_progress(cv, _("Cross-validating")):
        unseen = fold_of_case == fold
        try:
            thresholds.append(choose(~unseen).threshold)
        except ValueError as error:
            raise InputError("criterion_fails_in_fold", fold=fold + 1, reason=error) from error
        flagged |= unseen & (cases.scores >= thresholds[-1])
    held_out = count_outcomes(cases.positive, flagged)
    values = value(tuned, cases.scores >= tuned.threshold), value(held_out, flagged)
    return CrossValidatedThreshold(tuned, held_out, np.array(thresholds), *values, name)


def stratified_folds(positive: np.ndarray, cv: int, random_state: Seed) -> np.ndarray:
    """A fold for each case: each class is shuffled, and shared evenly among the folds."""
    checks.check_count(cv, "cv", least=2)
    rng, folds = generator(random_state), np.empty(len(positive), int)
    for members in (positive, ~positive):
        size = np.count_nonzero(members)
        if size < cv:
            raise InputError("too_few_for_folds", size=size, cv=cv)
        folds[members] = rng.permutation(size) % cv
    return folds
