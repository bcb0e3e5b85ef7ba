"""From columns that have their roles to arrays with one entry for each case."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from evalkit._support import checks
from evalkit._support.findings import Finding, InputError
from evalkit.app.tables import facts, names
from evalkit.app.tables.column import FLOAT_ERROR, MOST_CLASSES, Column
from evalkit.app.tables.table import MAX_ROWS, Table, about_rows
from evalkit.app.tables.truth import Truth


@dataclass(frozen=True, eq=False)
class Source:
    """The table that the cases come from, and the columns that have a role."""

    table: Table
    truth: Truth
    scores: list[Column]
    extras: dict[str, Column]  # Any "cluster", "weight", "count" and "time".
    roles: dict[str, str]  # By the column's name.
    times: np.ndarray | None
    seen: np.ndarray | None

    def reasons_to_leave_out(self) -> Iterator[tuple[str, Column, np.ndarray]]:
        """Each reason's code, the column that gives it, and the rows to which it applies."""
        for role in sorted(self.extras.keys() & {"weight", "count"}):
            column, size = self.extras[role], self.extras[role].filled
            if (wrong := (size < 0) | ((size % 1 > 0) & (role == "count"))).any():
                code = "bad_count_cell" if role == "count" else "bad_weight_cell"
                raise InputError(code, **column.about(wrong))
            yield "left_out_zero", column, size == 0
            yield "left_out_no_weight", column, np.isnan(size)
        if self.seen is not None:
            yield "left_out_seen", self.truth.column, self.seen
        yield "left_out_no_label", self.truth.column, ~self.truth.labelled
        if self.times is not None:
            yield "left_out_no_time", self.extras["time"], pd.isna(self.times)
        for column in self.scores:
            if not (present := column.numbers[1]).any():
                raise InputError("column_without_numbers", column=column.name)
            yield "left_out_no_score", column, ~present

    def used_rows(self) -> tuple[np.ndarray, list[Finding]]:
        """Which rows have all that they need, and a note on the others for each reason."""
        rows, notes = self.table.rows, []
        used = np.ones(len(rows), bool)
        for code, column, applies in self.reasons_to_leave_out():
            notes += about_rows(code, rows[used & applies], column.name)
            used &= ~applies
        # Between spaces a gap leaves no trace, so a short row may be left out for the wrong column.
        matters = used | (self.table.origin.get("sep") == " ")
        if len(unsure := rows[matters & np.isin(rows, self.table.unsure_rows)]):
            raise InputError("too_few_cells", rows=unsure.tolist())
        return used, notes

    def rows_lacking_only(self, *allowed: str) -> np.ndarray:
        """Which rows would be used if these reasons did not count."""
        lacking = [rows for code, _, rows in self.reasons_to_leave_out() if code not in allowed]
        return ~np.any(lacking, axis=0)

    def positions(self, used: np.ndarray) -> np.ndarray:
        """Each case's position in the table. A row with a count is repeated."""
        if not (count := self.extras.get("count")):
            return np.flatnonzero(used)
        sizes = np.nan_to_num(count.filled[used], nan=1)
        if (total := sizes.sum()) > MAX_ROWS:
            raise InputError("too_many_counted", cases=total, limit=MAX_ROWS, column=count.name)
        return np.flatnonzero(used).repeat(sizes.astype(int))

    def cases(self, used: np.ndarray) -> dict[str, Any]:
        """The fields of `Scores` that follow from which rows are used."""
        at, cluster, weight = self.positions(used), *map(self.extras.get, ("cluster", "weight"))
        return {
            "y_true": self.truth.y_true[at],
            "scores": {column.name: _scores(column, at) for column in self.scores},
            "cluster": _clusters(cluster.ids, used, at) if cluster else None,
            "weight": weight.filled[at] if weight else None,
            "time": None if self.times is None else self.times[at],
            "rows_used": int(np.count_nonzero(used)),
            "row_numbers": self.truth.column.rows[at],
            "_cases": at,
        }

    def is_group(self, column: Column) -> bool:
        """Whether it divides the cases into a few groups, and not by the model's own result."""
        if not 1 < len(column.few_classes) <= MOST_CLASSES or names.has(
            column.name, names.PREDICTED
        ):
            return False
        is_verdict = names.has(column.name, names.VERDICT) and self.truth.is_echoed_by(column)
        samples = map(self.truth.sample, self.scores)
        restates = any(facts.restates_result(column, self.truth, score) for score in samples)
        return not is_verdict and not restates


def _scores(column: Column, at: np.ndarray) -> np.ndarray:
    """Exact numbers, without the rounding error that takes a probability just past 0 or 1."""
    exact, present = column.numbers
    values = exact[at] if present[at].all() else column.filled[at]
    if values.dtype.kind != "f" or not len(values):
        return values
    low, high = np.nanmin(values), np.nanmax(values)
    return values.clip(0, 1) if 0 < max(-low, high - 1) < FLOAT_ERROR * min(1, high) else values


def _clusters(ids: np.ndarray, used: np.ndarray, at: np.ndarray) -> np.ndarray:
    """Each case's cluster, from 0. A row with no id is a cluster of its own."""
    if used.all() and ids.min() >= 0:  # Then no number is skipped.
        return ids[at]
    return checks.numbered(np.where(ids < 0, np.nan, ids)[at])
