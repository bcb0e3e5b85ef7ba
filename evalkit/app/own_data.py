"""The reader's own data with its settings, in the shapes that the chapters need."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import pandas as pd

from evalkit import datasets
from evalkit._support.checks import Cases, numbered
from evalkit._support.direction import Direction
from evalkit._support.findings import Finding, InputError
from evalkit._support.language import _
from evalkit.app import settings_file
from evalkit.app.reporting.goal import Goal
from evalkit.app.reporting.numbers import error_costs
from evalkit.app.reporting.result import read_for
from evalkit.app.tables import Scores
from evalkit.roc import Sweep
from evalkit.widgets.low_scores import directed_sweep

EXAMPLE = {"cost_fn": 5, "cost_fp": 1, "prevalence": 0.05}
GOAL = [field.name for field in fields(Goal)]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class MyData(Scores):
    """What `my_data` returns. All that `read_scores` gives, and the first model ready to use."""

    settings: dict[str, Any]  # Those that `report` takes, as in `ek.report(mine, **mine.settings)`.
    cost_fn: Any  # None, one number, or a number for each case. The same for `cost_fp`.
    cost_fp: Any
    prevalence: float | None
    group: np.ndarray | None  # Each case's group, from `by`.
    is_test: np.ndarray  # The later half of the cases by `time`, or else a random half.
    time: str | None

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
        lower = self._direction.lower_is_positive
        return {
            "sample_weight": self.weight,
            "lower_is_positive": lower,
            "class_names": self.class_names,
        }

    @property
    def sweep(self) -> Sweep:
        """The model's table of counts, with its weights, and its rules in your own numbers."""
        return directed_sweep(Cases(self.y_true, self.y_score, self.weight), self._direction)

    @property
    def is_probability(self) -> bool:
        scores = self.scores[self.model]
        return bool(scores.min() >= 0 and scores.max() <= 1 and len(np.unique(scores)) > 2)

    @property
    def _direction(self) -> Direction:
        return Direction(self.model in self.lower_is_positive)


def my_data() -> MyData:
    """Your own data, as named in `my_data.toml`. With no such file, the bundled loans.

    The form's button "Use this in every chapter" writes that file. You can also edit it.

    Returns
    -------
    MyData
        `y_true`, `y_score`, `options`, the costs and the `prevalence`, among others.

    Examples
    --------
    >>> import evalkit as ek
    >>> mine = ek.my_data()  # doctest: +ELLIPSIS
    These are the example loans...
    >>> mine.model, mine.cost_fn, mine.prevalence
    ('logistic', 5, 0.05)
    """
    if (file := settings_file.find()) is None:
        print(Finding("example_data"))
        return _read(datasets.example_file(), dict(EXAMPLE))
    try:
        mine = _read(*settings_file.load(file)) if file.suffix == ".toml" else _read(file, {})
    except InputError as problem:
        raise InputError("bad_settings", file=file.name, problem=problem) from None
    size, positive = len(mine.y_true), f"“{mine.label}” = {mine.pos_label}"
    print(Finding("own_data", source=mine.source, size=size, model=mine.model, positive=positive))
    if mine.rows_missing:
        print(Finding("rows_left_out", count=mine.rows_missing))
    return mine


def _read(path: Any, given: dict[str, Any]) -> MyData:
    settings = {name: given.pop(name) for name in (*GOAL, "by", "title", "unit") if name in given}
    goal = Goal(**{name: settings.get(name) for name in GOAL})
    by, time = settings.get("by"), given.pop("time", None)
    data = read_for(path, given, [*goal.cost_columns, by, time])
    error_costs(data, goal)  # It refuses a column of costs with gaps.
    cost_fn, cost_fp = (
        np.nan_to_num(data.numbers(cost)) if isinstance(cost, str) else cost
        for cost in (goal.cost_fn, goal.cost_fp)
    )
    group = None
    if by is not None:
        codes, names = data.groups(by)
        group = np.array([_("(no value)") if name is None else name for name in names])[codes]
    return MyData(
        **vars(data),
        settings=settings,
        cost_fn=cost_fn,
        cost_fp=cost_fp,
        prevalence=goal.prevalence,
        group=group,
        is_test=_random_half(data) if time is None else _later_half(data, time),
        time=time,
    )


def _random_half(data: Scores) -> np.ndarray:
    """Every second case of each class, in random order. A cluster stays in one piece."""
    cases = numbered(np.arange(len(data.y_true)) if data.cluster is None else data.cluster)
    has_positive = np.bincount(cases, data.y_true) > 0
    order = np.argsort(has_positive + np.random.default_rng(0).random(len(has_positive)))
    return np.isin(cases, order[::2])


def _later_half(data: Scores, time: str) -> np.ndarray:
    codes, names = data.groups(time)
    # 01/02/2024 could be January or February, so only year-month-day counts as a date.
    for times in (
        pd.to_numeric(names, "coerce"),
        pd.to_datetime(names, "coerce", format="ISO8601"),
    ):
        if len(names) > 1 and not pd.isna(times).any():
            rank = np.unique(times, return_inverse=True)[1][codes]
            return rank >= max(np.median(rank), 1)
    raise InputError("bad_time", column=time)
