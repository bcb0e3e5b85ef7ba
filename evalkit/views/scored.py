"""The one way in for the widgets and demos: a reader's scores, weights, direction and costs."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from evalkit._support import checks, text
from evalkit._support.checks import Cases
from evalkit._support.direction import Direction
from evalkit._support.findings import InputError
from evalkit._support.language import _
from evalkit.confusion import Confusion
from evalkit.roc import Sweep
from evalkit.views.low_scores import directed_sweep
from evalkit.views.score_axis import ScoreAxis, are_whole, score_axis

MOST_STEPS = 130


@dataclass(frozen=True, eq=False)
class Scored:
    """One model's checked cases. Scores and thresholds are in the reader's own numbers."""

    cases: Cases
    direction: Direction
    names: list[str]  # The negative class, then the positive.
    kept: Any  # Which of the given rows these are: a row of weight 0 is left out.
    # An error costs its row's amount times `cost_fn` or `cost_fp`. Without costs by row, every
    # amount is 1. A cost that is given by row is in the amounts, so its factor is 1.
    cost_fn: float = 1
    cost_fp: float = 1
    amounts: np.ndarray | None = None
    costs_by_row: tuple[str, ...] = ()

    @cached_property
    def sweep(self) -> Sweep:
        return directed_sweep(self.cases, self.direction)

    @cached_property
    def axis(self) -> ScoreAxis:
        return score_axis(self.sweep)

    @cached_property
    def amount_sweep(self) -> Sweep:
        in_money = replace(self.cases, weights=self.cases.row_weights * self.amounts)
        return directed_sweep(in_money, self.direction)

    def population(self, prevalence: float | None) -> Sweep:
        """The sweep where positives have this share. None is the share in these rows."""
        if prevalence is None or prevalence == self.sweep.prevalence:
            return self.sweep
        return self.sweep.with_prevalence(prevalence)

    def cost_sweep(self, prevalence: float | None = None) -> Sweep:
        """The sweep in which a case counts as its amount: FN × cost_fn + FP × cost_fp holds."""
        if self.amounts is None:
            return self.population(prevalence)
        if prevalence is None:
            return self.amount_sweep
        sw, (of_positives, of_negatives) = self.amount_sweep, self._class_factors(prevalence)
        return replace(sw, tp=sw.tp * of_positives, fp=sw.fp * of_negatives)

    def cheapest(self, prevalence: float | None = None) -> Confusion:
        """The counts at the threshold that costs least."""
        threshold = self.cost_sweep(prevalence).cheapest(self.cost_fn, self.cost_fp).threshold
        return self.population(prevalence).at(threshold)

    def total_costs(
        self, thresholds: Iterable[float], prevalence: float | None = None
    ) -> list[float]:
        sw = self.cost_sweep(prevalence)
        return [float(sw.at(cut).cost(self.cost_fn, self.cost_fp)) for cut in thresholds]

    def reweighted(self, prevalence: float | None) -> "Scored":
        """The same rows, with weights that give the positives this share."""
        if prevalence is None:
            return self
        factors = np.where(self.cases.positive, *self._class_factors(prevalence))
        return replace(self, cases=replace(self.cases, weights=self.cases.row_weights * factors))

    def _class_factors(self, prevalence: float | None) -> tuple[float, float]:
        real, here = self.population(prevalence), self.sweep
        return real.positives / here.positives, real.negatives / here.negatives

    @property
    def error_costs(self) -> np.ndarray:
        """What each row costs if it is judged wrongly."""
        amounts = 1 if self.amounts is None else self.amounts
        return amounts * np.where(self.cases.positive, self.cost_fn, self.cost_fp)

    def take(self, rows: np.ndarray) -> "Scored":
        amounts = None if self.amounts is None else self.amounts[rows]
        return replace(self, cases=self.cases.take(rows), amounts=amounts)

    @property
    def turned(self) -> Cases:
        """The cases with scores on which high means positive."""
        return self.rescored(self.direction.turn(self.cases.scores)).cases

    def rescored(self, scores: ArrayLike) -> "Scored":
        """The same cases with other scores."""
        return replace(self, cases=replace(self.cases, scores=np.asarray(scores)))

    def sample(self, most: int, each: int) -> tuple["Scored", str]:
        """All cases if they are few and equal. Or else `each` of each class, and a remark."""
        cases, rng, rows = self.cases, np.random.default_rng(0), []
        if len(cases.scores) <= most and cases.weights is None:
            return self, ""
        order = np.argsort(cases.scores)
        for members in (order[~cases.positive[order]], order[cases.positive[order]]):
            # Equal strides through the sorted weights: a row's chance follows its weight, and
            # the sample has the shape of the class.
            total = np.cumsum(cases.row_weights[members])
            count = min(each, len(members)) if cases.weights is None else each
            strides = (np.arange(count) + rng.random()) / count
            rows += members[total.searchsorted(strides * total[-1])].tolist()
        remark = _("All {rows:,} rows have AUC {auc:.3f}. This is a sample of {count:,} of them.")
        remark = remark.format(count=len(rows), rows=len(order), auc=self.sweep.auc)
        return replace(self, cases=Cases(cases.positive[rows], cases.scores[rows])), remark

    def steps(self, wanted: float, most: int = MOST_STEPS) -> list[float]:
        """Round thresholds and the `wanted` one, from flagging everybody to flagging nobody."""
        turn, scores = self.direction.turn, self.turned.scores.astype(float)
        whole, top = are_whole(scores), float(scores.max())
        if len(np.unique(scores)) < len(self.sweep.thresholds[1:]):  # As floats, some are equal.
            raise InputError("too_many_digits", name="y_score")
        values = turn(self.axis.round_values)
        values = np.unique(np.rint(values).clip(scores.min(), top) if whole else values)
        beyond = top + (1 if whole else abs(top) / 100 or 0.01)
        end = values[-1] if values[-1] > top else beyond
        values = np.unique([*values[:: len(values) // most + 1], end, turn(wanted)])
        return turn(values[np.isfinite(values)]).tolist()

    def step_text(self, threshold: float) -> str:
        """A step as it is shown. Ratings from 1 to 5 have no 6, so that step gets a word."""
        at = self.sweep.at(threshold)
        if not at.flagged and are_whole(self.sweep.thresholds[1:].astype(float)):
            return _("nobody")
        return at.threshold_text


def scored(
    y_true: Any,
    y_score: Any,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    lower_is_positive: bool = False,
    class_names: tuple[str, str] | None = None,
    *,
    score_name: str = "y_score",
    cluster: ArrayLike | None = None,
    cost_fn: ArrayLike = 1,
    cost_fp: ArrayLike = 1,
) -> Scored:
    """Check a reader's data. The arguments are as in `explore`."""
    if y_true is None or y_score is None:
        raise InputError("labels_and_scores_needed")
    checks.check_choice(str(lower_is_positive), "lower_is_positive", ["True", "False"])
    names = (_("Negative"), _("Positive")) if class_names is None else class_names
    if np.shape(names) != (2,):
        raise InputError("bad_class_names")
    cases = checks.check_cases(
        y_true, y_score, pos_label, sample_weight, score_name=score_name, cluster=cluster
    )
    kept = slice(None) if sample_weight is None else np.ravel(sample_weight) > 0
    given = Scored(cases, Direction(str(lower_is_positive) == "True"), [*map(str, names)], kept)
    given = _with_costs(given, y_true, cost_fn=cost_fn, cost_fp=cost_fp)
    checks.warn_if_reversed(given.sweep.auc, *cases.class_sizes)
    return given


def reweighting_remark(prevalence: float | None) -> str:
    if prevalence is None:
        return ""
    return _("Counts are reweighted to {share} positives.").format(share=text.percent(prevalence))


def _with_costs(given: Scored, y_true: ArrayLike, **costs: ArrayLike) -> Scored:
    factors: dict[str, Any] = {}
    by_row = {}
    for name, cost in costs.items():
        checked = checks.check_row_costs(y_true, cost, name)
        if isinstance(checked, np.ndarray):
            factors[name], by_row[name] = 1.0, checked[given.kept]
        else:
            factors[name] = checked
    amounts = None
    if by_row:
        amounts = np.where(given.cases.positive, by_row.get("cost_fn", 1), by_row.get("cost_fp", 1))
    return replace(given, **factors, amounts=amounts, costs_by_row=tuple(by_row))
