"""From columns that have their roles to arrays with one entry for each case."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from evalkit._support import checks
from evalkit._support.findings import InputError
from evalkit.app.tables import names
from evalkit.app.tables.column import Column
from evalkit.app.tables.outcome import Outcome
from evalkit.app.tables.outputs import is_cut
from evalkit.app.tables.table import MAX_ROWS, Table

FLOAT_ERROR = 1e-6


@dataclass(frozen=True, eq=False)
class Source:
    """The table that the cases come from, and the columns that have a role."""

    table: Table
    outcome: Outcome
    scores: list[Column]
    extras: dict[str, Column]
    times: np.ndarray | None

    def reasons_to_leave_out(self) -> Iterator[tuple[str, Column, np.ndarray]]:
        """Each reason's code, the column that gives it, and the rows to which it applies."""
        for role in sorted(self.extras.keys() & {"weight", "count"}):
            column, size = self.extras[role], self.extras[role].filled
            if (wrong := (size < 0) | ((size % 1 > 0) & (role == "count"))).any():
                code = "bad_count_cell" if role == "count" else "bad_weight_cell"
                raise InputError(code, **column.about(wrong))
            yield "left_out_zero", column, size == 0
            yield "left_out_no_weight", column, np.isnan(size)
        yield "left_out_no_label", self.outcome.column, ~self.outcome.labelled
        if self.times is not None:
            yield "left_out_no_time", self.extras["time"], pd.isna(self.times)
        for column in self.scores:
            if not (present := column.numbers[1]).any():
                raise InputError("column_without_numbers", column=column.name)
            yield "left_out_no_score", column, ~present

    @property
    def complete_but_scores(self) -> np.ndarray:
        """Which rows lack nothing, or only a score."""
        lacking = [rows for code, _, rows in self.reasons_to_leave_out() if "no_score" not in code]
        return ~np.any(lacking, axis=0)

    def positions(self, used: np.ndarray) -> np.ndarray:
        """Each case's position in the table. A row with a count is repeated."""
        if not (count := self.extras.get("count")):
            return np.flatnonzero(used)
        if (total := count.filled[used].sum()) > MAX_ROWS:
            raise InputError("too_many_counted", cases=total, limit=MAX_ROWS, column=count.name)
        return np.flatnonzero(used).repeat(count.filled[used].astype(int))

    def cases(self, used: np.ndarray) -> dict[str, Any]:
        """The fields of `Scores` that follow from which rows are used."""
        at, cluster, weight = self.positions(used), *map(self.extras.get, ("cluster", "weight"))
        return {
            "y_true": self.outcome.y_true[at],
            "scores": {column.name: _scores(column, at) for column in self.scores},
            "cluster": _clusters(cluster.ids[at]) if cluster else None,
            "weight": weight.filled[at] if weight else None,
            "time": None if self.times is None else self.times[at],
            "rows_used": int(np.count_nonzero(used)),
            "row_numbers": self.outcome.column.rows[at],
            "_cases": at,
        }

    def restates_the_result(self, name: str) -> bool:
        column, outcome = self.table.columns[name], self.outcome
        codes = column.classes[0][outcome.rows]
        sides = [codes == code for code in range(len(column.few_classes))]
        values = [outcome.y * 1.0, *map(outcome.sample, self.scores)]
        cuts = (is_cut(side, way * v) for side in sides for v in values for way in (1, -1))
        return column.is_called(names.PREDICTION) or (len(sides) == 2 and any(cuts))


def _scores(column: Column, at: np.ndarray) -> np.ndarray:
    """Exact numbers, without the rounding error that takes a probability just past 0 or 1."""
    exact, present = column.numbers
    values = exact[at] if present[at].all() else column.filled[at]
    if values.dtype.kind != "f" or not len(values):
        return values
    low, high = np.nanmin(values), np.nanmax(values)
    return values.clip(0, 1) if 0 < max(-low, high - 1) < FLOAT_ERROR * min(1, high) else values


def _clusters(ids: np.ndarray) -> np.ndarray:
    """Each case's cluster, from 0. A row with no id is a cluster of its own."""
    return checks.numbered(np.where(ids < 0, np.nan, ids))
