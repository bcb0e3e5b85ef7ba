"""Every number in a report."""

import math
import warnings
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from evalkit._support.checks import Cases
from evalkit._support.direction import Direction
from evalkit._support.findings import InputError
from evalkit._support.interval import critical_z
from evalkit.app.reporting.goal import Goal
from evalkit.app.reporting.intervals import LEVEL, Range, bootstrap_losses, ranges
from evalkit.app.tables import Scores
from evalkit.confusion import Confusion
from evalkit.roc import Sweep, sweep_cases
from evalkit.stats.bootstrap import Seed, generator
from evalkit.stats.calibration import Calibration, calibration
from evalkit.stats.cross_validation import cross_validate_threshold
from evalkit.stats.uncertainty import auc_interval, compare_auc

FOLDS = 5


@dataclass(frozen=True, eq=False)
class Model:
    """One column of scores. Whatever its cases cannot support is None or nan.

    All scores and thresholds here are turned, so that high means positive. `direction` turns back.
    """

    name: str
    direction: Direction
    scores: np.ndarray
    sweep: Sweep
    goal: Goal
    auc: Range
    tuned: Confusion
    held_out: Confusion | None
    fold_thresholds: list[float]
    calibration: Calibration | None

    @property
    def flags(self) -> str:
        """Whom the threshold flags: "nobody", "some" or "everybody"."""
        if not self.tuned.flagged:
            return "nobody"
        return "some" if self.tuned.fn + self.tuned.tn else "everybody"

    @property
    def condition(self) -> str:
        """Which scores are flagged, in the user's own numbers: ">= 0.5" or "<= 2"."""
        return self.direction.condition(self.tuned.threshold_text)

    @property
    def looks_reversed(self) -> bool:
        return self.auc.estimate < 0.3 or self.auc.high < 0.5

    @cached_property
    def ranges(self) -> dict[str, Range]:
        """What to expect on new cases. Empty if no rows could be held out."""
        return ranges(self.held_out, self.goal) if self.held_out else {}

    @cached_property
    def out_of_reach(self) -> InputError | None:
        return self.goal.out_of_reach(self.sweep)

    @property
    def broken_limits(self) -> list[str]:
        """The limits that held-out rows broke by more than luck can explain."""
        broken = []
        for name, limit in self.goal.limits.items():
            side, rate = name.split("_")
            found = self.ranges.get(rate, Range(math.nan))
            if found.high < limit if side == "min" else found.low > limit:
                broken.append(name)
        return broken


@dataclass(frozen=True)
class Gap:
    """How far a model is behind the first. The interval and `p_adjusted` allow for every pair."""

    name: str
    difference: Range
    z: float
    p_value: float
    p_adjusted: float

    @property
    def is_significant(self) -> bool:
        return self.p_adjusted < 1 - LEVEL


@dataclass(frozen=True, eq=False)
class Numbers:
    """The models, from the highest AUC down, and how they compare."""

    data: Scores
    goal: Goal
    models: list[Model]
    seed: int

    @property
    def has_both_classes(self) -> bool:
        return not math.isnan(self.models[0].auc.estimate)

    @property
    def pairs(self) -> int:
        return math.comb(len(self.models), 2)

    @cached_property
    def ranking(self) -> list[Model]:
        """The models from best to worst by the goal. Equal ones stay in the order of their AUC."""
        if self.goal.metric == "auc":
            return self.models

        def shortfall(model: Model) -> tuple[bool, bool, float]:
            loss = self.goal.loss(model.held_out or model.tuned)
            return bool(model.out_of_reach), bool(model.broken_limits), loss

        return sorted(self.models, key=shortfall)

    @property
    def recommended(self) -> Model | None:
        misread = self.confidence_columns or any(model.looks_reversed for model in self.models)
        return self.ranking[0] if self.has_both_classes and not misread else None

    @property
    def confidence_columns(self) -> list[str]:
        """The columns that hold the confidence in a prediction, which is no score at all."""
        return [f.facts["column"] for f in self.data.findings if f.code == "confidence_scores"]

    @cached_property
    def auc_gaps(self) -> list[Gap]:
        """DeLong's test of the highest AUC against each other."""
        first, *others = self.models
        if math.isnan(first.auc.low):
            return []
        gaps = []
        for other in others:
            with quietly():
                test = compare_auc(self.data.y_true, first.scores, other.scores, self._pair_level)
            gaps.append(self._gap(other, Range(test.difference, test.low, test.high), test.z))
        return gaps

    @cached_property
    def leads(self) -> list[Gap]:
        """The recommended model's lead, by the goal's metric, over each that meets the limits."""
        first = self.recommended
        if not first or math.isnan(first.auc.low):
            return []
        if self.goal.metric == "auc":
            return self.auc_gaps
        rivals = [m for m in self.ranking[1:] if not (m.out_of_reach or m.broken_limits)]
        if not rivals:
            return []
        samples = {
            model.name: bootstrap_losses(self.data.y_true, model.scores, model.goal, self.seed)
            for model in (first, *rivals)
        }
        return [
            self._lead(first, rival, samples[rival.name] - samples[first.name]) for rival in rivals
        ]

    @property
    def cost_without_model(self) -> float:
        """The cost of flagging nobody or of flagging everybody, whichever is less."""
        sw = self.models[0].sweep
        return min(self.goal.cost(sw.at(math.inf)), self.goal.cost(sw.at(-math.inf)))

    def _lead(self, first: Model, rival: Model, resampled: np.ndarray) -> Gap:
        loss, sw = self.goal.loss, first.sweep
        lead = loss(rival.held_out or rival.tuned) - loss(first.held_out or first.tuned)
        # A bootstrap cannot see errors that the sample lacks, so allow for one more of each kind.
        one_of_each = loss(Confusion(math.nan, sw.positives - 1, 1, 1, sw.negatives - 1))
        # Nor can it see the luck of the folds, which is what moved the lead from its tuned value.
        luck_of_folds = lead - (loss(rival.tuned) - loss(first.tuned))
        se = math.hypot(resampled.std(ddof=1), one_of_each, luck_of_folds)
        margin = critical_z(self._pair_level) * se
        return self._gap(rival, Range(lead, lead - margin, lead + margin), lead / se)

    @property
    def _pair_level(self) -> float:
        # The data picked the first model, so Bonferroni's correction counts all pairs.
        return 1 - (1 - LEVEL) / self.pairs

    def _gap(self, model: Model, difference: Range, z: float) -> Gap:
        p_value = math.erfc(abs(z) / math.sqrt(2))
        return Gap(model.name, difference, z, p_value, float(np.minimum(p_value * self.pairs, 1)))


def quietly() -> warnings.catch_warnings:
    """Silence the warnings about scores, which a report states as doubts."""
    return warnings.catch_warnings(action="ignore", category=UserWarning)


def measure(data: Scores, goal: Goal, random_state: Seed) -> Numbers:
    # One seed for all, so that every model meets the same folds.
    seed = random_state
    if not isinstance(seed, int):
        seed = int(generator(seed).integers(2**32))
    if data.y_true.all() or not data.y_true.any():
        goal = replace(goal, prevalence=None)  # A class that is absent cannot be reweighted.
    with quietly():
        models = [_model(name, data, goal, seed) for name in data.scores]
    models.sort(key=lambda model: -model.auc.estimate)
    problems = [model.out_of_reach for model in models if model.out_of_reach]
    # A reversed column may well meet the limits, so there the report says what to pass.
    if len(problems) == len(models) and not any(model.looks_reversed for model in models):
        raise max(problems, key=lambda problem: problem.facts["most"])
    return Numbers(data, goal, models, seed)


def _model(name: str, data: Scores, goal: Goal, seed: int) -> Model:
    y_true, scores = data.y_true, data.scores[name]
    scores = scores.astype(np.uint8) if scores.dtype == bool else scores
    direction = Direction(name in data.lower_is_positive)
    if goal.threshold is not None:
        goal = replace(goal, threshold=direction.turn(goal.threshold))
    sw = sweep_cases(Cases(y_true, scores))
    tuned = goal.choose(sw, len(y_true))
    smaller_class = int(min(sw.positives, sw.negatives))

    auc = Range(sw.auc if smaller_class else math.nan)
    held_out, thresholds = None, []
    if smaller_class >= 2:
        auc = Range.of(auc_interval(y_true, scores, LEVEL))
    if goal.threshold is not None:
        held_out, thresholds = tuned, [goal.threshold]  # Nothing was tuned on these rows.
    elif smaller_class >= 2:
        folds = cross_validate_threshold(
            y_true,
            scores,
            lambda part: goal.choose(part, len(y_true)),
            cv=min(FOLDS, smaller_class),
            random_state=seed,
        )
        held_out, thresholds = folds.held_out, folds.thresholds.tolist()

    distinct = sw.thresholds[1:]
    are_probabilities = len(distinct) > 2 and distinct[-1] >= 0 and distinct[0] <= 1
    # In a rebalanced sample, even perfect probabilities do not match the outcomes.
    can_check = are_probabilities and smaller_class and goal.prevalence is None
    reliability = calibration(y_true, scores, level=LEVEL) if can_check else None
    return Model(name, direction, scores, sw, goal, auc, tuned, held_out, thresholds, reliability)
