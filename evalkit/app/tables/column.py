"""A column of cells, read as classes or as numbers."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from evalkit._support.findings import InputError
from evalkit.app.tables import cells, names, spelling

MOST_CLASSES = 50
SAMPLE_ROWS = 400


class Classes(NamedTuple):
    codes: np.ndarray  # each row's class number, or -1 where it has none
    words: dict[str, str]  # each class's key, and its first spelling


class Numbers(NamedTuple):
    exact: np.ndarray  # in a type that keeps distinct values distinct
    present: np.ndarray  # which rows have a number


@dataclass(frozen=True, eq=False)
class Column:
    """The cells under one name, indexed by the row numbers that the user sees."""

    name: str
    values: pd.Series
    decimal: str | None = None  # as the user gave it
    usual_decimal: str | None = None  # as the rest of the file has it
    in_frame: bool = False

    def is_called(self, *jobs: str) -> bool:
        """Whether its name speaks of one of these jobs, which `names` lists."""
        return any(names.says(self.name, job) for job in jobs)

    # What kind of column is it? A sample is enough to tell.

    @cached_property
    def sample(self) -> np.ndarray:
        """Some filled cells from all along the column."""
        values = np.asarray(self.values)
        some = values[_spread(len(values))]
        if pd.isna(some).any():
            values = values[pd.notna(values)]
            some = values[_spread(len(values))]
        return some

    @cached_property
    def some_numbers(self) -> np.ndarray:
        """The finite numbers in the sample. Empty, if it is mostly text."""
        found = self.floats(self.sample)
        words = [c for c in self.sample[np.isnan(found)] if cells.kind(cells.fold(c)) == "text"]
        finite = found[np.isfinite(found)]
        return finite if len(finite) > len(words) else finite[:0]

    def floats(self, some: np.ndarray) -> np.ndarray:
        """These cells as numbers, with nan for any other. Only `numbers` is strict."""
        if some.dtype.kind in "iuf":
            return some.astype(float)
        mark = self.decimal or self._own_decimal or self.usual_decimal
        return np.array([cells.value(cell, mark) for cell in some], float)

    @cached_property
    def _own_decimal(self) -> str | None:
        return cells.decimal_mark(cells.fold(c) for c in self.sample if isinstance(c, str))

    @property
    def is_numeric(self) -> bool:
        return len(self.some_numbers) > 0

    @cached_property
    def has_fractions(self) -> bool:
        return bool((self.some_numbers != self.some_numbers.round()).any())

    @cached_property
    def holds_probabilities(self) -> bool:
        """Whether it holds fractions from 0 to 1, bar one other value, such as -1 for a gap."""
        inside = abs(self.some_numbers - 0.5) <= 0.5 + 1e-6
        return (self.some_numbers[inside] % 1).any() and len(set(self.some_numbers[~inside])) < 2

    @cached_property
    def class_count(self) -> int:
        """How many classes it holds; 0 if it holds measurements or free text."""
        if self.has_fractions or len(pd.unique(self.sample)) > MOST_CLASSES:
            return 0
        keys = self.classes.words
        return min(len(keys), 2) if cells.is_yes_no(keys) else len(keys)

    # What does each row hold?

    @cached_property
    def classes(self) -> Classes:
        """The column read as classes."""
        codes, distinct = pd.factorize(np.asarray(self.values))
        keys = [cells.class_key(cell) for cell in distinct.tolist()]
        gaps = self._gaps(set(keys))
        words: dict[str, str] = {}
        for key, cell in zip(keys, distinct.tolist(), strict=True):
            if key not in gaps:
                words.setdefault(key, cells.text(cell))
        position = {key: i for i, key in enumerate(words)}
        merged = np.array([position.get(key, -1) for key in keys] + [-1], np.int32)
        return Classes(merged[codes], words)

    def _gaps(self, keys: set[str]) -> set[str]:
        """The keys that mean "no value" here. Among words, "-" may be a class."""
        plain = keys - cells.NO_NUMBER
        if len(plain) > 1 and (cells.is_yes_no(plain) or self.is_numeric):
            return cells.NO_NUMBER
        gaps = cells.MISSING | cells.NULLS
        return gaps if len(keys - gaps) > 1 and not self.in_frame else cells.MISSING

    def holds(self, keys: set[str]) -> np.ndarray:
        """Which rows hold one of these classes."""
        codes, words = self.classes
        return np.array([key in keys for key in words] + [False]).take(codes)

    @cached_property
    def numbers(self) -> Numbers:
        """The column read as numbers. A cell that is neither a number nor a gap is refused."""
        found, present = np.asarray(self.values), self.values.notna().to_numpy()
        if found.dtype.kind not in "biuf":
            marks = self.decimal, self._own_decimal, self.usual_decimal
            found, present = spelling.read_numbers(self.values.rename(self.name), *marks)
        if np.isinf(found).any():
            raise InputError("infinite_cell", row=self.first_row(np.isinf(found)), column=self.name)
        return Numbers(found, present)

    @property
    def filled(self) -> np.ndarray:
        """Each row's number as a float, with nan where it has none."""
        return np.where(self.numbers.present, self.numbers.exact.astype(float), np.nan)

    def first_row(self, where: Any) -> int:
        return self.values.index[np.argmax(where)]

    def derive(self, name: str, values: np.ndarray) -> "Column":
        """A new column over the same rows."""
        return Column(name, pd.Series(values, self.values.index))


def names_of(columns: Iterable[Column]) -> list[str]:
    """The columns' names, each once."""
    return list(dict.fromkeys(column.name for column in columns))


@lru_cache(maxsize=8)
def _spread(length: int) -> np.ndarray:
    """Some positions, drawn at random, as a fixed step can fall in with a pattern."""
    return np.sort(np.random.default_rng(0).choice(length, min(length, SAMPLE_ROWS), replace=False))
