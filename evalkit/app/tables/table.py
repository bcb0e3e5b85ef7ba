"""A loaded table: named columns, before any has a role."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from evalkit._support.findings import Finding, InputError
from evalkit._support.text import listing
from evalkit.app.tables import cells, layout
from evalkit.app.tables.column import Column
from evalkit.app.tables.question import ask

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
    where: dict[str, Any] = field(default_factory=dict)  # as the table spells it
    unwanted_rows: tuple[int, ...] = ()  # that `where` did not keep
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

    def select(self, where: Mapping[str, Any]) -> "Table":
        """The table with only the rows that hold the wanted values."""
        if not isinstance(where, Mapping):
            raise InputError("bad_where")
        if not where:
            return self
        kept, spelt = np.ones(len(self.rows), bool), {}
        for name, wanted in where.items():
            column, several = self.column(name), pd.api.types.is_list_like(wanted)
            found = [_keys(column, value) for value in (wanted if several else [wanted])]
            if not found:
                raise InputError("bad_where")
            kept &= column.holds(set().union(*found))
            words = [column.classes.words[min(keys)] for keys in found]
            spelt[column.name] = words if several else words[0]
        columns = {name: replace(c, values=c.values[kept]) for name, c in self.columns.items()}
        rows, unwanted = self.rows[kept], tuple(self.rows[~kept])
        return replace(self, columns=columns, rows=rows, where=spelt, unwanted_rows=unwanted)


def _keys(column: Column, value: object) -> set[str]:
    """The keys of the column's classes that mean this value."""
    words = column.classes.words
    if keys := cells.synonyms(value, words) & set(words):
        return keys
    answers = {"where": [{column.name: word} for word in words.values()]}
    raise ask("unknown_value", answers, column=column.name, given=value, values=[*words.values()])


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
    notes += [Finding("rows_above", rows=listing(above, 10))] if above else []
    notes += [Finding("blank_rows", rows=listing(blank, 10))] if blank else []
    columns = name_columns(body, header, **spelling)
    return Table(source, columns, body.index, tuple(notes), tuple(note_rows))
