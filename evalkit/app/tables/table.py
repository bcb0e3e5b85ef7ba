"""A loaded table, and which of its columns could be the label and the scores."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

import pandas as pd

from evalkit._support.findings import Finding, InputError
from evalkit.app.tables import cells, layout, names
from evalkit.app.tables.column import Column

MOST_MODELS = 6  # more columns than this between 0 and 1 are likelier to be scaled features


@dataclass(frozen=True, eq=False)
class Table:
    """Named columns, before the label and the scores are chosen."""

    source: str
    columns: dict[str, Column] = field(repr=False)
    notes: tuple[Finding, ...] = ()
    note_rows: tuple[int, ...] = ()
    encoding: str | None = None
    sep: str | None = None
    decimal: str | None = None
    sheet: str | None = None

    def __len__(self) -> int:
        return max((len(column.values) for column in self.columns.values()), default=0)

    def column(self, name: object) -> Column:
        """The column of this name, in any letter case and with any stray spaces."""
        if cells.text(name) in self.columns:
            return self.columns[cells.text(name)]
        alike = [found for found in self.columns if cells.fold(found) == cells.fold(name)]
        if len(alike) == 1:
            return self.columns[alike[0]]
        raise InputError("unknown_column", name=name, columns=list(self.columns))

    def label_values(self, name: str) -> list[str]:
        """The classes in a column, each as it is first spelt."""
        return sorted(self.column(name).classes[1].values())

    def label_candidates(self) -> list[str]:
        """The columns that hold a few classes, the likeliest first."""
        few = [name for name, column in self.columns.items() if column.class_count > 1]
        return list(dict.fromkeys(self.likely_labels() + few))

    def score_candidates(self) -> list[str]:
        """The columns that hold numbers."""
        return [name for name, column in self.columns.items() if column.is_numeric]

    def likely_labels(self) -> list[str]:
        """The columns that could sensibly be the truth; one, if the table is clear."""
        counts = {
            name: column.class_count
            for name, column in self.columns.items()
            if column.class_count and not column.is_called_score
            if not (column.is_numeric and 2 < column.class_count == len(self))  # row numbers
        }
        return [name for name in counts if names.says(name, names.TRUTH)] or [
            name
            for name, count in counts.items()
            if (count == 2 or names.says(name, names.MAYBE_TRUTH))
            and not names.says(name, names.ATTRIBUTE, names.IDENTIFIER)
        ]

    def likely_scores(self, label: str) -> list[str]:
        """The columns to take as scores unasked; none, if the table is not clear."""
        numeric = [self.columns[name] for name in self.score_candidates() if name != label]
        possible = [column for column in numeric if not column.is_no_score]
        possible = [column for column in possible if column not in self.weights] or possible
        graded = [column for column in possible if column.class_count not in (1, 2)]
        named = [column for column in graded if column.is_called_score]
        chances = [column for column in graded if column in named or column.holds_probabilities]
        if len(chances) - len(named) > MOST_MODELS:
            chances = named
        if chances:
            return [column.name for column in chances]
        # A column called "score" that holds none is a fault to report, not one to read around.
        others = [n for n in self.columns if n != label and not names.says(n, names.IDENTIFIER)]
        if called := [name for name in others if names.says(name, names.SCORE)]:
            return called
        if graded:
            return [graded[0].name] if len(graded) == 1 else []
        return [column.name for column in possible if names.says(column.name, names.PREDICTION)]

    @cached_property
    def weights(self) -> list[Column]:
        """The columns that may say how much each row counts. A body's weight does not."""
        bodies = any(names.says(name, names.BODY) for name in self.columns)
        return [
            column
            for name, column in self.columns.items()
            if names.says(name, names.WEIGHT) and not names.says(name, names.BODY)
            if not column.is_called_score
            if not (bodies and cells.fold(name) == "weight")
            if column.is_numeric and column.values.nunique() > 1
        ]


def name_columns(
    body: pd.DataFrame, header: Sequence[object], decimal: str | None
) -> dict[str, Column]:
    """The columns under distinct names; one with no name is called after its position."""
    columns: dict[str, Column] = {}
    seen: Counter[str] = Counter()
    for j, (_key, values) in enumerate(body.items()):
        given = cells.text(header[j]) if j < len(header) else ""
        name = base = given or (f"unnamed {j + 1}" if header else f"column {j + 1}")
        while name in columns:
            seen[base] += 1
            name = f"{base} ({seen[base] + 1})"
        column = Column(name, values, decimal)
        if given or column.sample:
            columns[name] = column
    return columns


def tidy_table(source: str, body: pd.DataFrame, header: list[str], decimal: str | None) -> Table:
    """The table in the rows below a header, without blank rows and notes."""
    start = body.index.start
    blank, note_rows = layout.sort_out_rows(body, header)
    if blank or note_rows:
        body = body.drop(index=blank + note_rows)
    if body.empty:
        raise InputError("no_rows")
    for j in range(len(header) or body.shape[1], body.shape[1]):
        if Column("", body[j], None).sample:
            raise InputError(
                "too_many_cells", row=next(at for at, cell in body[j].items() if cells.text(cell))
            )
    titles = [cells.fold(name) for name in header]
    for j, title in enumerate(titles):
        if not title and set(titles[:j]) & set(titles[j:]) - {""}:
            raise InputError("tables_side_by_side", column=j + 1)
    notes = []
    if not header:
        notes.append(Finding("no_header"))
    if above := range(1, start - bool(header)):
        notes.append(Finding("rows_above", rows=row_ranges(above)))
    if blank:
        notes.append(Finding("blank_rows", rows=row_ranges(blank)))
    return Table(source, name_columns(body, header, decimal), tuple(notes), tuple(note_rows))


def row_ranges(rows: Iterable[int], most: int = 10) -> str:
    """Row numbers as in "3, 7-9", cut short if there are many."""
    ranges: list[str] = []
    for _gap, pairs in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
        if len(ranges) == most:
            return ", ".join([*ranges, "…"])
        run = [row for _i, row in pairs]
        ranges.append(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]))
    return ", ".join(ranges)
