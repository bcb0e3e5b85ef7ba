"""Choose a threshold on some cases and judge it on the others."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from evalkit import text
from evalkit.language import N_, _
from evalkit.stats.bootstrap import Seed
from evalkit.stats.checks import Cases, check_cases, check_count, warn_if_reversed
from evalkit.stats.confusion import METRIC_NAMES, Confusion
from evalkit.stats.costs import check_costs, cost_curve_of, total_cost
from evalkit.stats.progress import rounds
from evalkit.stats.ranking import auc_of
from evalkit.stats.sweep import Sweep, sweep_of

_TITLES = METRIC_NAMES | {
    "youden": N_("Youden's J"),
    "closest": N_("Distance to the corner"),
    "mcc": N_("MCC"),
    "cost": N_("Total cost"),
}


@dataclass(frozen=True, eq=False, repr=False)
class HonestThreshold:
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
            write = text.amount if self.criterion == "cost" else text.ratio
            values = self.tuned_value, self.held_out_value
            rows.append([_(_TITLES[self.criterion]), *map(write, values)])
        for key in ("recall", "precision"):
            values = getattr(self.tuned, key), getattr(self.held_out, key)
            rows.append([_(_TITLES[key]), *map(text.ratio, values)])
        low, high = self.thresholds.min(), self.thresholds.max()
        digits = next((n for n in range(4, 17) if f"{low:.{n}g}" != f"{high:.{n}g}"), 4)
        moves = _("Over {folds} folds the threshold ran from {low} to {high}").format(
            folds=len(self.thresholds), low=f"{low:.{digits}g}", high=f"{high:.{digits}g}"
        )
        return "\n".join([self.tuned.rule, text.table(rows), moves])


def cross_validate_threshold(
    y_true: ArrayLike,
    y_score: ArrayLike,
    criterion: str | Callable[[Sweep], Confusion] = "f1",
    *,
    cost_fn: ArrayLike | None = None,
    cost_fp: ArrayLike | None = None,
    pos_label: object = None,
    cv: int = 5,
    random_state: Seed = None,
) -> HonestThreshold:
    """Tune a threshold by a name from `Sweep.best`, by a function, or, given costs, by cost."""
    cases = check_cases(y_true, y_score, pos_label)
    costs: list[Any] = []
    if criterion == "cost" or cost_fn is not None or cost_fp is not None:
        if cost_fn is None or cost_fp is None:
            raise ValueError(_("To tune by cost, give both cost_fn and cost_fp."))
        if criterion not in ("f1", "cost"):
            raise ValueError(_("Give either a criterion or costs, not both."))
        costs = check_costs(y_true, cost_fn=cost_fn, cost_fp=cost_fp)
    fold_of_case = _stratified_folds(cases.positive, cv, random_state)
    warn_if_reversed(auc_of(cases), *cases.class_sizes)

    def choose(rows: np.ndarray | slice) -> Confusion:
        seen = Cases(cases.positive[rows], cases.scores[rows], None, cases.note)
        if costs:
            return cost_curve_of(seen, *(c[rows] if np.ndim(c) else c for c in costs)).cheapest
        return criterion(sweep_of(seen)) if callable(criterion) else sweep_of(seen).best(criterion)

    def value(counts: Confusion, flagged: np.ndarray) -> float:
        if costs:
            return total_cost(cases.positive, flagged, *costs)
        if criterion == "closest":
            return math.hypot(counts.fpr, 1 - counts.tpr)
        return math.nan if callable(criterion) else getattr(counts, criterion)

    tuned, thresholds, flagged = choose(slice(None)), [], np.zeros_like(cases.positive)
    for fold in rounds(cv, _("Cross-validating")):
        unseen = fold_of_case == fold
        try:
            thresholds.append(choose(~unseen).threshold)
        except ValueError as error:
            message = _("The criterion works on all cases, but not without fold {fold}. {reason}")
            raise ValueError(message.format(fold=fold + 1, reason=error)) from error
        flagged |= unseen & (cases.scores >= thresholds[-1])
    tn, fp, fn, tp = np.bincount(2 * cases.positive + flagged, minlength=4).tolist()
    held_out = Confusion(math.nan, tp, fp, fn, tn)
    values = value(tuned, cases.scores >= tuned.threshold), value(held_out, flagged)
    name = "cost" if costs else "custom" if callable(criterion) else criterion
    return HonestThreshold(tuned, held_out, np.array(thresholds), *values, name)


def _stratified_folds(positive: np.ndarray, cv: int, random_state: Seed) -> np.ndarray:
    """A fold for each case: each class is shuffled and dealt out like cards."""
    check_count(cv, "cv", least=2)
    rng, folds = np.random.default_rng(random_state), np.empty(len(positive), int)
    for members in (positive, ~positive):
        size = np.count_nonzero(members)
        if size < cv:
            raise ValueError(
                _(
                    "One class has too few cases ({size}) to put one in each of {cv} folds. "
                    "Collect more cases, or lower cv, which must be at least 2."
                ).format(size=size, cv=cv)
            )
        folds[members] = rng.permutation(size) % cv
    return folds
