"""The reader's own data with its settings, in the shapes that the chapters need."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from evalkit import datasets
from evalkit._support.checks import Cases
from evalkit._support.direction import Direction
from evalkit._support.findings import Finding, InputError
from evalkit._support.language import _
from evalkit.app import settings_file
from evalkit.app.reporting.arguments import understand
from evalkit.app.reporting.goal import Goal
from evalkit.app.reporting.model import Model
from evalkit.app.tables import Scores
from evalkit.roc import Sweep
from evalkit.views.exploration import Limit
from evalkit.views.low_scores import directed_sweep


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class MyData(Scores):
    """What `my_data` returns. All that `read_scores` gives, and the first model ready to use."""

    settings: dict[str, Any]  # Those that `report` takes, as in `ek.report(mine, **mine.settings)`.
    prevalence: float | None
    group: np.ndarray | None  # Each case's group, from `by`.
    _goal: Goal

    @property
    def model(self) -> str:
        return next(iter(self.scores))

    @property
    def y_score(self) -> np.ndarray:
        """The model's scores in your own numbers. Pass them together with `options`."""
        return self._direction.turn(self.scores[self.model])

    @property
    def options(self) -> dict[str, Any]:
        """The keywords that every widget and demo takes."""
        return {
            "sample_weight": self.weight,
            "lower_is_positive": self._direction.lower_is_positive,
            "class_names": self.class_names,
        }

    @property
    def sweep(self) -> Sweep:
        """The model's table of counts, with your weights, base rate and direction."""
        cases = Cases(self.y_true, self.y_score, self.weight)
        return self._goal.population(directed_sweep(cases, self._direction))

    @property
    def is_probability(self) -> bool:
        """Whether every case has a score that can be read as a chance."""
        tuned = self._tuned
        is_whole = tuned.has_score.all() and tuned.distinct_scores > 2
        return bool(is_whole and tuned.probabilities is not None)

    @property
    def threshold(self) -> float:
        """The threshold that the report chooses for this model, in your own numbers."""
        return self._tuned.own_threshold

    @property
    def limit(self) -> Limit | None:
        """Your limits as `explore` takes them: a pair for one, and a dict for several."""
        limits = self._tuned.goal.limits
        return limits if len(limits) > 1 else next(iter(limits.items()), None)

    @property
    def is_test(self) -> np.ndarray | None:
        """True for the later part of the cases, by `time`."""
        periods = self._tuned.periods
        return None if periods is None else periods.is_later

    def costs(self) -> tuple[Any, Any]:
        """The costs of a miss and of a false alarm. A column gives one for each case."""
        if not self._goal.costs:
            print(Finding("costs_not_set"))
        return self._goal.widget_costs(self._tuned.error_costs)

    @cached_property
    def _tuned(self) -> Model:
        return Model(self.model, self, self._goal, self._goal.error_costs(self))

    @property
    def _direction(self) -> Direction:
        return Direction(self.model in self.lower_is_positive)


def my_data() -> MyData:
    """Your own data, as named in `my_data.toml`. With no such file, the bundled loans.

    The form's button "Use this in every chapter" writes that file. You can also edit it.

    Returns
    -------
    MyData
        `y_true`, `y_score`, `options`, `costs()` and the `prevalence`, among others.

    Examples
    --------
    >>> import evalkit as ek
    >>> mine = ek.my_data()  # doctest: +ELLIPSIS
    These are the example loans...
    >>> mine.model, mine.costs(), mine.prevalence
    ('logistic', (5, 1), 0.05)
    """
    if (file := settings_file.find()) is None:
        print(Finding("example_data"))
        loans = _read(datasets.example_file(), {"cost_fn": 5, "cost_fp": 1, "prevalence": 0.05})
        return replace(loans, group=np.where(datasets.borrowers().age > 25, "age > 25", "age ≤ 25"))
    try:
        mine = _read(*settings_file.load(file)) if file.suffix == ".toml" else _read(file, {})
    except InputError as problem:
        raise InputError("bad_settings", file=file.name, problem=problem) from None
    size, positive = len(mine.y_true), f"“{mine.label}” = {mine.pos_label}"
    print(Finding("own_data", source=mine.source, size=size, model=mine.model, positive=positive))
    if mine.rows_missing:
        print(Finding("rows_left_out", count=mine.rows_missing))
    if periods := mine._tuned.periods:
        print(Finding("two_periods", earlier=periods.earlier_name, later=periods.later_name))
    return mine


def _read(path: Any, given: dict[str, Any]) -> MyData:
    data, goal = understand(path, given)
    goal.error_costs(data)  # It refuses a column of costs with gaps.
    group = None
    if goal.by is not None:
        codes, names = data.groups(goal.by)
        group = np.array([_("(no value)") if name is None else name for name in names])[codes]
    return MyData(
        **vars(data),
        settings={name: value for name, value in vars(goal).items() if value is not None},
        prevalence=goal.prevalence,
        group=group,
        _goal=goal,
    )
