"""A loaded table: named columns, before any has a role."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd

from evalkit._support.findings import Finding, InputError
from evalkit.app.tables import cells, layout
from evalkit.app.tables.column import Column

MAX_ROWS = 10_000_000


@dataclass(frozen=True, eq=False)
class Table:
    """Columns by name, and how they were read."""

    source: str
    columns: dict[str, Column] = field(repr=False)
    rows: pd.Index
    notes: tuple[Finding, ...] = ()
    note_rows: tuple[int, ...] = ()
    short_rows: tuple[int, ...] = ()  # with fewer cells than the header
    encoding: str | None = None
    sep: str | None = None
    decimal: str | None = None
    sheet: str | None = None

    def column(self, name: object) -> Column:
        """The column of this name, in any letter case and with any stray spaces."""
        alike = [found for found in self.columns if found == cells.text(name)]
        alike = alike or [found for found in self.columns if cells.fold(found) == cells.fold(name)]
        if len(alike) != 1:
            raise InputError("unknown_column", name=name, columns=list(self.columns))
        return self.columns[alike[0]]

    def keep(self, kept: np.ndarray) -> "Table":
        """The table with only these rows."""
        columns = {name: replace(c, values=c.values[kept]) for name, c in self.columns.items()}
        return replace(self, columns=columns, rows=self.rows[kept])


def name_columns(
    body: pd.DataFrame, header: Sequence[object], **spelling: Any
) -> dict[str, Column]:
    """The columns under distinct names; one with no name is called after its position."""
    columns: dict[str, Column] = {}
    for j, (_key, values) in enumerate(body.items()):
        given = cells.text(header[j]) if j < len(header) else ""
        name = given or (f"unnamed {j + 1}" if header else f"column {j + 1}")
        base, copy = name, 1
        while name in columns:
            copy += 1
            name = f"{base} ({copy})"
        if given or (filled := values.dropna().map(cells.text).ne("")).any():
            if 0 < len(header) <= j:
                raise InputError("too_many_cells", row=filled.idxmax())
            columns[name] = Column(name, values, **spelling)
    return columns


def tidy_table(source: str, body: pd.DataFrame, header: list[str], **spelling: Any) -> Table:
    """The table in the rows below a header, without blank rows and notes."""
    above = range(1, body.index.start - bool(header))
    blank, note_rows = layout.sort_out_rows(body) if len(body) else ([], [])
    body = body.drop(index=blank + note_rows) if blank or note_rows else body
    if body.empty:
        raise InputError("no_rows")
    notes = [] if header else [Finding("no_header")]
    skipped = {"rows_above": above, "blank_rows": blank}
    notes += [Finding(code, rows=row_ranges(rows)) for code, rows in skipped.items() if rows]
    columns = name_columns(body, header, **spelling)
    return Table(source, columns, body.index, tuple(notes), tuple(note_rows))


def row_ranges(rows: Iterable[int], most: int = 10) -> str:
    """Row numbers as in "3, 7-9", cut short if there are many."""
    ranges: list[str] = []
    for _gap, pairs in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
        if len(ranges) == most:
            return ", ".join([*ranges, "…"])
        run = [row for _i, row in pairs]
        ranges.append(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]))
    return ", ".join(ranges)
