"""Arrays from a notebook, put into the kind of table that the reader takes."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from evalkit._support.checks import column, paired_columns
from evalkit._support.findings import InputError

MAY_BE_ARRAYS = ("cluster", "weight", "count", "by", "cost_fn", "cost_fp")


def as_table(data: Any, given: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    """A table, and the same arguments with each array replaced by the name of its new column."""
    given, rows = dict(given), data
    if isinstance(data, Mapping):
        data = rows = pd.DataFrame(data)
    elif isinstance(data, list | tuple | np.ndarray) or len(getattr(data, "shape", ())) == 1:
        # `report(y_true, y_score)` has its scores in the place of `label`.
        models = given["label"] if given["scores"] is None else given["scores"]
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
    return data, given


def _name(values: Any, otherwise: str) -> str:
    return str(getattr(values, "name", None) or otherwise)


def _add(frame: pd.DataFrame, name: str, values: np.ndarray) -> str:
    """Add a column, unless the frame has that very column. Return its name."""
    while name in frame and not frame[name].equals(pd.Series(values, frame.index)):
        name += "'"
    frame[name] = values
    return name
