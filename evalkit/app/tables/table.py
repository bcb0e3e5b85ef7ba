"""A loaded table: named columns, before any has a role."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from evalkit._support.findings import Finding, InputError
from evalkit._support.text import listed
from evalkit.app.tables import cells, layout
from evalkit.app.tables.column import Column
from evalkit.app.tables.question import Question

MAX_ROWS = 10_000_000


@dataclass(frozen=True, eq=False)
class Table:
    """Columns by name, and what was found in reading them."""

    columns: dict[str, Column] = field(repr=False)
    notes: list[Finding]
    origin: dict[str, Any]  # The `source`, and any `encoding`, `sep`, `decimal` and `sheet`.
    where: dict[str, Any] = field(default_factory=dict)  # As the table spells it.
    features: Sequence[str] = ()  # The columns that a bundled table declares to have no role.
    unsure_rows: (
        Sequence[int] | np.ndarray
    ) = ()  # Each lacks a cell, so its later cells may have slipped.

    def column(self, name: object) -> Column:
        """The column of this name, in any letter case and with any stray spaces."""
        alike = [found for found in self.columns if found == cells.text(name)]
        alike = alike or [found for found in self.columns if cells.fold(found) == cells.fold(name)]
        if len(alike) != 1:
            raise Question("unknown_column", name=name, columns=list(self.columns))
        return self.columns[alike[0]]

    def select(self, where: Mapping[str, Any]) -> "Table":
        """The table with only the rows that hold the wanted values."""
        if not isinstance(where, Mapping):
            raise InputError("bad_where")
        if not where:
            return self
        kept, every = self.matches(where), self.rows
        if not kept.any():
            raise InputError("no_rows_kept")
        rows = every[kept]
        columns = {n: replace(c, values=c.values[kept], rows=rows) for n, c in self.columns.items()}
        spelt = {column.name: _spelling(column, kept) for column in map(self.column, where)}
        notes = self.notes + about_rows("left_out_where", every[~kept])
        return replace(self, columns=columns, notes=notes, where=spelt)

    def matches(self, where: Mapping[str, Any]) -> np.ndarray:
        """Which rows hold one of the wanted values in each of these columns."""
        kept = np.ones(len(self.rows), bool)
        for name, wanted in where.items():
            column = self.column(name)
            kept &= np.any([_rows_with(column, one) for one in listed(wanted) or [None]], axis=0)
        return kept

    @property
    def rows(self) -> np.ndarray:
        """Each row's number, as the user sees it."""
        return next(iter(self.columns.values())).rows


def _rows_with(column: Column, value: object) -> np.ndarray:
    """The rows that spell the value so. If none does, those that mean it, as 1.0 means 1."""
    codes, words = column.groups
    text = cells.text(value)
    found = codes == words.index(text) if text in words else column.holds(value)
    if not found.any():
        pairs = [{column.name: word} for word in words]
        raise Question("unknown_value", where=pairs, column=column.name, given=value, values=words)
    return found


def _spelling(column: Column, kept: np.ndarray) -> str | list[str]:
    codes, words = column.groups
    spelt = [words[code] for code in pd.unique(codes[kept])]
    return spelt if spelt[1:] else spelt[0]


def about_rows(code: str, rows: Any, column: str = "") -> list[Finding]:
    """A note on these rows, if there are any."""
    numbers = np.asarray(rows).tolist()
    return [Finding(code, rows=numbers, count=len(numbers), column=column)] if numbers else []


def name_columns(
    arrays: list[np.ndarray],
    rows: np.ndarray,
    header: Sequence[object],
    reread: Callable[[int, Column], np.ndarray] | None = None,
    **spelling: Any,
) -> dict[str, Column]:
    """The columns under distinct names. One with no name is called after its position."""
    columns: dict[str, Column] = {}
    for j, values in enumerate(arrays):
        given = cells.text(header[j]) if j < len(header) else ""
        name = given or (f"unnamed {j + 1}" if header else f"column {j + 1}")
        base, copy = name, 1
        while name in columns:
            copy += 1
            name = f"{base} ({copy})"
        if given or pd.notna(values).any():
            if 0 < len(header) <= j:
                raise InputError("too_many_cells", row=rows[pd.notna(values)][0])
            own_text = partial(reread, j) if reread else None
            columns[name] = Column(name, values, rows, reread=own_text, **spelling)
    return columns


def tidy_table(body: pd.DataFrame, header: list, start: int, **spelling: Any) -> Table:
    """The table in the rows after the first `start`, without blank rows and notes."""
    body.index = pd.RangeIndex(start + 1, start + 1 + len(body))
    filled = body.notna().to_numpy().sum(axis=1, dtype=np.int32)
    blank, note_rows = list(body.index[filled == 0]), layout.find_notes(body, filled)
    body = body.drop(index=blank + note_rows) if blank or note_rows else body
    if body.empty:
        raise InputError("no_rows")
    notes = [] if header else [Finding("no_header")]
    notes += about_rows("rows_above", range(1, start + 1 - bool(header)))
    notes += about_rows("blank_rows", blank) + about_rows("left_out_note", note_rows)
    arrays = [np.asarray(values) for _position, values in body.items()]
    return Table(name_columns(arrays, body.index.to_numpy(), header, **spelling), notes, {})
