"""From the arguments of `report` to the cases and the goal. Arrays first become a table."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from evalkit._support.checks import column, paired_columns
from evalkit._support.findings import InputError
from evalkit._support.text import listed
from evalkit.app.reporting import left_out
from evalkit.app.reporting.goal import Goal
from evalkit.app.tables import Scores, read
from evalkit.app.tables.scores import negate

MAY_BE_ARRAYS = ("cluster", "weight", "count", "by", "time", "cost_fn", "cost_fp")


def understand(
    data: Any, given: dict[str, Any], allow_one_class: bool = False
) -> tuple[Scores, Goal]:
    """The cases to judge, and the goal. It asks if rows that are left out would bend the result."""
    given = {name: value for name, value in given.items() if value is not None}
    table = _as_table(data, given)
    # The goal is checked before a long read, not after it.
    goal = Goal(**{name: given.pop(name) for name in vars(Goal()) if name in given})
    if isinstance(table, Scores):
        cases = _already_read(table, given, goal)
    else:
        given["ignore"] = [*listed(given.get("ignore")), *goal.cost_columns]
        cases = read(table, by=goal.by, time=goal.time, allow_one_class=allow_one_class, **given)
    goal = replace(goal, time=cases.roles.get("time"))
    return left_out.settle(cases, goal), goal


def _already_read(cases: Scores, given: dict[str, Any], goal: Goal) -> Scores:
    lower = listed(given.pop("lower_is_positive", None))
    if goal.time not in (None, cases.roles.get("time")):
        raise InputError("columns_already_chosen", name="time")
    if given:
        raise InputError("columns_already_chosen", name=next(iter(given)))
    return negate(cases, lower)


def _as_table(data: Any, given: dict[str, Any]) -> Any:
    """A table with a column for each array. In `given`, the column's name replaces the array."""
    rows = data
    if isinstance(data, Mapping):
        data = rows = pd.DataFrame(data)
    elif isinstance(data, list | tuple | np.ndarray) or len(getattr(data, "shape", ())) == 1:
        # `report(y_true, y_score)` has its scores in the place of `label`.
        models = given.get("scores", given.get("label"))
        if models is None or isinstance(models, str):
            raise InputError("scores_needed")
        if not isinstance(models, Mapping | pd.DataFrame):
            models = {_name(models, "score"): models}
        data = pd.DataFrame({str(n): paired_columns(rows, x, str(n))[1] for n, x in models.items()})
        given["scores"] = list(data)
        given["label"] = _add(data, _name(rows, "y_true"), column(rows, "y_true"))
    if isinstance(rows, pd.DataFrame):
        data, rows = data.copy(deep=False), rows.iloc[:, 0]
    for role in MAY_BE_ARRAYS:
        if np.ndim(given.get(role, 0)):
            if not isinstance(data, pd.DataFrame):
                raise InputError("array_with_file", name=role)
            values = paired_columns(rows, given[role], role)[1]
            given[role] = _add(data, _name(given[role], role), values)
    return data


def _name(values: Any, otherwise: str) -> str:
    return str(getattr(values, "name", None) or otherwise)


def _add(frame: pd.DataFrame, name: str, values: np.ndarray) -> str:
    """Add a column, unless the frame has that very column. Return its name."""
    while name in frame and not frame[name].equals(pd.Series(values, frame.index)):
        name += "'"
    frame[name] = values
    return name
