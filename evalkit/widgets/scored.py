"""The one way in for the widgets and demos: a reader's scores, weights, direction and names."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from evalkit._support import checks
from evalkit._support.checks import Cases
from evalkit._support.direction import Direction
from evalkit._support.findings import InputError
from evalkit._support.language import _
from evalkit.plots.score_axis import ScoreAxis, score_axis
from evalkit.roc import Sweep
from evalkit.widgets.low_scores import directed_sweep

MOST_STEPS = 130


@dataclass(frozen=True, eq=False)
class Scored:
    """One model's checked cases. Scores and thresholds are in the reader's own numbers."""

    cases: Cases
    direction: Direction
    names: list[str]  # The negative class, then the positive.
    kept: Any  # Which of the given rows these are: a row of weight 0 is left out.

    @cached_property
    def sweep(self) -> Sweep:
        return directed_sweep(self.cases, self.direction)

    @cached_property
    def axis(self) -> ScoreAxis:
        return score_axis(self.sweep)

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
        remark = _("A sample of {count:,}, from both classes. All {rows:,} rows: AUC {auc:.3f}.")
        remark = remark.format(count=len(rows), rows=len(order), auc=self.sweep.auc)
        return replace(self, cases=Cases(cases.positive[rows], cases.scores[rows])), remark

    def steps(self, wanted: float, most: int = MOST_STEPS) -> list[float]:
        """Round thresholds and the `wanted` one, from flagging everybody to flagging nobody."""
        turn, scores = self.direction.turn, self.turned.scores.astype(float)
        whole, top = np.all(scores == np.rint(scores)), float(scores.max())
        if len(np.unique(scores)) < len(self.sweep.thresholds[1:]):  # As floats, some are equal.
            raise InputError("too_many_digits", name="y_score")
        values = turn(self.axis.round_values)
        values = np.unique(np.rint(values) if whole else values)
        beyond = top + (1 if whole else abs(top) / 100 or 0.01)
        end = values[-1] if values[-1] > top else beyond
        values = np.unique([*values[:: len(values) // most + 1], end, turn(wanted)])
        return turn(values[np.isfinite(values)]).tolist()


def scored(
    y_true: Any,
    y_score: Any,
    score_name: str = "y_score",
    *,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    lower_is_positive: bool = False,
    class_names: tuple[str, str] | None = None,
    cluster: ArrayLike | None = None,
) -> Scored:
    """Check a reader's data. The keywords are the `**options` of every widget and demo."""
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
    checks.warn_if_reversed(given.sweep.auc, *cases.class_sizes)
    return given
