"""A column of cells, read as classes or as numbers."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
import pandas as pd

from evalkit.language import _
from evalkit.tables import cells

YES = {"1", "true", "yes", "y", "是"}
NO = {"0", "-1", "false", "no", "n", "否"}
MOST_CLASSES = 20
SAMPLE_ROWS = 200


def class_key(cell: object) -> str:
    """The same key for " Yes" and "yes", and for 1, "1" and "1.0"."""
    folded = cells.fold(cell)
    mark = "," if "," in folded else "."
    value = cells.number(folded, mark)
    return folded if value is None else cells.text(value)


def is_yes_no(keys: set[str]) -> bool:
    """Whether these classes say for themselves which one is positive."""
    return keys <= YES | NO and not {"0", "-1"} <= keys


@dataclass(frozen=True, eq=False)
class Column:
    """The cells under one name, indexed by the row numbers that the user sees."""

    name: str
    values: pd.Series
    decimal: str | None

    @cached_property
    def sample(self) -> list[str]:
        """Some filled cells from all along the column, as folded text."""
        filled = self.values
        if filled.iloc[:SAMPLE_ROWS].hasnans:
            filled = filled.dropna()
        spread = filled.iloc[:: max(1, len(filled) // SAMPLE_ROWS)]
        return [cell for cell in map(cells.fold, spread.tolist()) if cell not in cells.MISSING]

    @cached_property
    def sample_numbers(self) -> list[float]:
        mark = cells.decimal_mark(self.sample) or self.decimal or "."
        return [n for cell in self.sample if (n := cells.number(cell, mark)) is not None]

    @cached_property
    def is_numeric(self) -> bool:
        """Whether it holds numbers, bar some stray text."""
        if self.values.dtype.kind in "iuf":
            return bool(self.sample)
        return len(self.sample_numbers) > [*map(cells.kind, self.sample)].count("text")

    @cached_property
    def has_fractions(self) -> bool:
        return any(value % 1 > 0 for value in self.sample_numbers)

    @cached_property
    def classes(self) -> tuple[np.ndarray, dict[str, str]]:
        """Each row's class number (-1 if missing), and each class's key and first spelling."""
        codes, distinct = pd.factorize(self.values)
        keys = [class_key(cell) for cell in distinct]
        present = set(keys) - cells.MISSING
        if len(present - cells.DASHES) >= 2 and "+" not in present:
            present -= cells.DASHES
        if len(present) > 2 and is_yes_no(present - {"none"}):
            present -= {"none"}
        spelling: dict[str, str] = {}
        for key, cell in zip(keys, distinct, strict=True):
            if key in present:
                spelling.setdefault(key, cells.text(cell))
        position = {key: i for i, key in enumerate(spelling)}
        merged = [*(position.get(key, -1) for key in keys), -1]
        return np.array(merged, np.min_scalar_type(-len(merged))).take(codes), spelling

    @cached_property
    def class_count(self) -> int:
        """How many classes it holds; 0 if it holds measurements or free text."""
        if len(set(self.sample)) > MOST_CLASSES or (self.is_numeric and self.has_fractions):
            return 0
        keys = set(self.classes[1])
        return min(len(keys), 2) if is_yes_no(keys) else len(keys)

    def numbers(self) -> pd.Series:
        """The rows that have a number, in a type that keeps distinct values distinct."""
        values = self.values.dropna() if self.values.hasnans else self.values
        if values.dtype.kind not in "biuf":
            values = self._parsed(values)
        found = values.to_numpy()
        if found.dtype.kind == "f" and np.isinf(found).any():
            raise ValueError(
                _(
                    "Row {row} of column {column!r} is infinite. "
                    "Replace it with a finite score, or empty the cell."
                ).format(row=values.index[np.isinf(found)][0], column=self.name)
            )
        return values

    def _parsed(self, values: pd.Series) -> pd.Series:
        codes, distinct = pd.factorize(values.to_numpy(object))
        typed = islice((cell for cell in distinct if isinstance(cell, str)), SAMPLE_ROWS)
        mark = cells.decimal_mark(map(cells.fold, typed)) or self.decimal
        parsed = [
            cell if isinstance(cell, int | float) else self._number(cell, mark) for cell in distinct
        ]
        present = np.array([value is not None for value in parsed], dtype=bool)
        exact = [value or 0 for value in parsed]
        found = np.array(exact)
        if found.dtype.kind in "fO":
            found = found.astype(float)
            if len(set(found.tolist())) < len(set(exact)):
                raise ValueError(
                    _(
                        "Column {column!r} has numbers too long to tell apart in 64 bits. "
                        "Subtract a constant from them, or replace them with their ranks."
                    ).format(column=self.name)
                )
        return pd.Series(found[codes], values.index)[present[codes]]

    def _number(self, cell: object, mark: str | None) -> int | float | None:
        folded = cells.fold(cell)
        if folded in cells.NO_NUMBER:
            return None
        if mark is None and cells.is_ambiguous(folded):
            problem = _(
                "Row {row} of column {column!r} holds {cell!r}, where the mark could be decimal or "
                'could separate thousands. Pass decimal="." or decimal=",".'
            )
        else:
            for decimal in ",." if mark == "," else ".,":
                if (value := cells.number(folded, decimal)) is not None:
                    return value
            problem = _(
                "Row {row} of column {column!r} holds {cell!r}, which is not a number. "
                "Correct or empty that cell, or pick other columns with scores=[...]."
            )
        row = self.values.index[self.values.isin([cell])][0]
        raise ValueError(problem.format(row=row, column=self.name, cell=cells.text(cell)[:60]))
