"""A column of cells, read as classes or as numbers."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from evalkit._support.findings import Finding, InputError
from evalkit.app.tables import cells, names

YES = {"1", "true", "yes", "y", "是"}
NO = {"0", "-1", "false", "no", "n", "否"}
MOST_CLASSES = 20
SAMPLE_ROWS = 200
DATE_RANGES = [(1900_01_01, 2100_12_31), (1e9, 2e9), (1e12, 2e12)]  # yyyymmdd and Unix times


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
    origin: Finding | None = None  # for a score that the reader computed: how, and from what
    sources: tuple["Column", ...] = ()

    @cached_property
    def _spread(self) -> list[object]:
        """Some filled cells from all along the column."""
        filled = self.values
        if filled.iloc[:SAMPLE_ROWS].count() < min(len(filled), SAMPLE_ROWS) / 2:
            filled = filled.dropna()
        if len(filled) > 2 * SAMPLE_ROWS:  # at random, as a fixed step can fall in with a pattern
            rows = np.random.default_rng(0).choice(len(filled), SAMPLE_ROWS, replace=False)
            filled = filled.iloc[np.sort(rows)]
        return filled.dropna().tolist()

    @cached_property
    def sample(self) -> list[str]:
        fold = cells.text if self.values.dtype.kind in "iuf" else cells.fold  # numbers are quick
        return [cell for cell in map(fold, self._spread) if cell not in cells.MISSING]

    @cached_property
    def _mark(self) -> str:
        return cells.decimal_mark(self.sample) or self.decimal or "."

    @cached_property
    def sample_numbers(self) -> list[float]:
        return [n for cell in self.sample if (n := cells.number(cell, self._mark)) is not None]

    def floats_at(self, rows: np.ndarray) -> np.ndarray:
        """The numbers at these positions, or NaN, cut down so that sums cannot overflow."""
        values = self.values.iloc[rows]
        if values.dtype.kind not in "biuf":
            values = pd.Series([cells.number(cells.fold(cell), self._mark) for cell in values])
        return values.to_numpy(float, na_value=np.nan).clip(-1e100, 1e100)

    @property
    def floats(self) -> np.ndarray:
        return np.where(self.numbers[1], self.numbers[0].astype(float), np.nan)

    @cached_property
    def is_numeric(self) -> bool:
        """Whether it holds numbers, bar some stray text."""
        if self.values.dtype.kind in "iuf":
            return bool(self.sample)
        return len(self.sample_numbers) > [*map(cells.kind, self.sample)].count("text")

    @cached_property
    def has_fractions(self) -> bool:
        return any(value % 1 > 0 for value in self.sample_numbers)

    @property
    def holds_probabilities(self) -> bool:
        return self.has_fractions and all(0 <= value <= 1 for value in self.sample_numbers)

    @property
    def is_called_score(self) -> bool:
        return names.says(self.name, names.SCORE, names.PREDICTION)

    @cached_property
    def is_no_score(self) -> bool:
        """Whether this is an id, a date, a row count or a plain fact such as an age."""
        if names.says(self.name, names.IDENTIFIER) and not self.holds_probabilities:
            return not (self.has_fractions and names.says(self.name, names.SCORE))
        if self.is_called_score:
            return False
        if names.says(self.name, names.ATTRIBUTE):
            return True
        values = self.sample_numbers
        if self.has_fractions or not values:
            return False
        counts_up = len(values) > 2 and bool(np.all(np.diff(values) > 0))
        counts_rows = len(set(values)) == len(self.values) == max(values) - min(values) + 1
        is_date = any(low <= min(values) and max(values) <= high for low, high in DATE_RANGES)
        return counts_up or counts_rows or is_date

    @property
    def could_be_model(self) -> bool:
        if not self.is_numeric or self.class_count in (1, 2):
            return False
        if names.says(self.name, names.ERROR, names.WEIGHT):
            return False
        return self.holds_probabilities or not self.is_no_score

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

    @property
    def labelled(self) -> np.ndarray:
        return self.classes[0] >= 0

    def holds(self, keys: set[str]) -> np.ndarray:
        """Which rows hold one of these classes."""
        codes, spelling = self.classes
        return np.isin(codes, [i for i, key in enumerate(spelling) if key in keys], kind="sort")

    @cached_property
    def class_count(self) -> int:
        """How many classes it holds; 0 if it holds measurements or free text."""
        if len(set(self.sample)) > MOST_CLASSES or (self.is_numeric and self.has_fractions):
            return 0
        keys = set(self.classes[1])
        return min(len(keys), 2) if is_yes_no(keys) else len(keys)

    @cached_property
    def numbers(self) -> tuple[np.ndarray, np.ndarray]:
        """Each row's number, in a type that keeps distinct values distinct, and which have one."""
        values = self.values
        if values.dtype.kind not in "biuf":
            found, present = self._parsed()
        elif isinstance(values.dtype, np.dtype):
            found, present = values.to_numpy(), values.notna().to_numpy()
        else:
            found = values.to_numpy(values.dtype.numpy_dtype, na_value=0)
            present = values.notna().to_numpy()
        if found.dtype.kind == "f" and np.isinf(found).any():
            raise InputError(
                "infinite_cell", row=values.index[np.isinf(found)][0], column=self.name
            )
        return found, present

    def _parsed(self) -> tuple[np.ndarray, np.ndarray]:
        typed = [cell for cell in self._spread if isinstance(cell, str)]
        mark = cells.decimal_mark(map(cells.fold, typed)) or self.decimal
        if mark == "." and self.has_fractions:
            with suppress(ValueError, TypeError):  # plain decimals need no look at each cell
                found = self.values.to_numpy(object).astype(float)
                if not (np.abs(found) >= 2**53).any():
                    return found, ~np.isnan(found)
        codes, distinct = pd.factorize(self.values)
        parsed = [
            c if isinstance(c, int | float) else self._number(c, mark) for c in distinct.tolist()
        ]
        parsed.append(None)  # where the code for an empty cell, -1, points
        present = np.array([value is not None for value in parsed], dtype=bool)
        exact = [value or 0 for value in parsed]
        found = np.array(exact)
        if all(isinstance(value, int) and 0 <= value < 2**64 for value in exact):
            found = np.array(exact, np.int64 if max(exact) < 2**63 else np.uint64)
        elif found.dtype.kind in "fO":
            found = found.astype(float)
            if len(set(found.tolist())) < len(set(exact)):
                raise InputError("long_numbers", column=self.name)
        return found[codes], present[codes]

    def _number(self, cell: object, mark: str | None) -> int | float | None:
        folded = cells.fold(cell)
        if folded in cells.NO_NUMBER:
            return None
        if mark is None and cells.is_ambiguous(folded):
            problem = "ambiguous_number"
        else:
            for decimal in ",." if mark == "," else ".,":
                if (value := cells.number(folded, decimal)) is not None:
                    return value
            problem = "several_numbers" if cells.VECTOR.fullmatch(folded) else "not_a_number"
        row = self.values.index[self.values.isin([cell])][0]
        raise InputError(problem, row=row, column=self.name, cell=cells.text(cell)[:60])
