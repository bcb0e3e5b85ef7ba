"""A column of cells, read as classes or as numbers. One spelling holds for the whole column."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pandas as pd

from evalkit._support.findings import InputError
from evalkit.app.tables import cells
from evalkit.app.tables.question import Question, point

MOST_CLASSES = 50
SAMPLE_ROWS = 400


@dataclass(frozen=True, eq=False)
class Column:
    """The cells under one name, indexed by the row numbers that the user sees."""

    name: str
    values: pd.Series
    decimal: str | None = None  # as the user gave it
    usual_decimal: str | None = None  # as the rest of the file has it
    in_frame: bool = False

    @cached_property
    def sample(self) -> np.ndarray:
        """Some filled cells from all along the column: enough to tell what kind it is."""
        values = np.asarray(self.values)
        some = values[_spread(len(values))]
        if pd.isna(some).mean() > 0.5:
            values = values[pd.notna(values)]
            some = values[_spread(len(values))]
        return some[pd.notna(some)]

    @cached_property
    def some_numbers(self) -> np.ndarray:
        """The finite numbers in the sample. None, if it is mostly text."""
        found = self.floats(self.sample)
        words = [c for c in self.sample[np.isnan(found)] if cells.kind(cells.fold(c)) == "text"]
        return found[np.isfinite(found) & (np.isfinite(found).sum() > len(words))]

    def floats(self, some: np.ndarray) -> np.ndarray:
        """These cells as numbers, with nan for any other. Only `numbers` is strict."""
        if some.dtype.kind not in "iuf":
            some = np.array([self._number(cell) for cell in some], float)
        return some.astype(float)

    @property
    def is_numeric(self) -> bool:
        return len(self.some_numbers) > 0

    @cached_property
    def has_fractions(self) -> bool:
        return bool((self.some_numbers % 1).any())

    @cached_property
    def holds_probabilities(self) -> bool:
        """Whether it holds fractions from 0 to 1, bar one other value, such as -1 for a gap."""
        outside = abs(self.some_numbers - 0.5) > 0.5 + 1e-6
        return (
            bool((self.some_numbers[~outside] % 1).any()) and len({*self.some_numbers[outside]}) < 2
        )

    @cached_property
    def classes(self) -> tuple[np.ndarray, dict[str, str]]:
        """Each row's class number (-1 if missing), and each class's key and first spelling."""
        codes, distinct = pd.factorize(self.values)
        keys = [cells.class_key(cell) for cell in distinct.tolist()]
        present = set(keys) - cells.MISSING
        plain = present - cells.NO_NUMBER
        if len(plain) > 1 and (cells.is_yes_no(plain) or self.is_numeric):
            present = plain
        elif len(present - cells.NULLS) > 1 and not self.in_frame:  # a frame has its own gaps
            present -= cells.NULLS
        spelling: dict[str, str] = {}
        for key, cell in zip(keys, distinct, strict=True):
            if key in present:
                spelling.setdefault(key, cells.text(cell))
        position = {key: i for i, key in enumerate(spelling)}
        return np.array([*(position.get(key, -1) for key in keys), -1], np.int32)[codes], spelling

    def holds(self, keys: set[str]) -> np.ndarray:
        """Which rows hold one of these classes."""
        return np.array([*(key in keys for key in self.classes[1]), False]).take(self.classes[0])

    @cached_property
    def class_count(self) -> int:
        """How many classes it holds; 0 if it holds measurements or free text."""
        if self.has_fractions or len(set(self.sample)) > MOST_CLASSES:
            return 0
        keys = self.classes[1]
        return min(len(keys), 2) if cells.is_yes_no(keys) else len(keys)

    @cached_property
    def numbers(self) -> tuple[np.ndarray, np.ndarray]:
        """Each row's number, in a type that keeps distinct values distinct, and which have one."""
        if isinstance(self.values.dtype, np.dtype) and self.values.dtype.kind in "biuf":
            found, present = self.values.to_numpy(), self.values.notna().to_numpy()
        else:
            found, present = self._parsed()
        if found.dtype.kind == "f" and np.isinf(found).any():
            raise InputError("infinite_cell", row=self.first_row(np.isinf(found)), column=self.name)
        return found, present

    @property
    def filled(self) -> np.ndarray:
        """Each row's number as a float, with nan where it has none."""
        return np.where(self.numbers[1], self.numbers[0].astype(float), np.nan)

    def first_row(self, where: Any) -> int:
        return self.values.index[np.argmax(where)]

    @cached_property
    def _own_decimal(self) -> str | None:
        return cells.decimal_mark(cells.fold(c) for c in self.sample if isinstance(c, str))

    def _number(self, cell: Any) -> Any:
        if isinstance(cell, int | float):
            return cell
        return cells.number(
            cells.fold(cell), self.decimal or self._own_decimal or self.usual_decimal
        )

    def _parsed(self) -> tuple[np.ndarray, np.ndarray]:
        if self.has_fractions and (self.decimal or self._own_decimal) == ".":
            with suppress(ValueError, TypeError):  # plain decimals need no look at each cell
                found = self.values.to_numpy(object).astype(float)
                return found, ~np.isnan(found)
        codes, distinct = pd.factorize(self.values)
        parsed = {cell: self._number(cell) for cell in distinct.tolist()}
        self._check_spelling(parsed)
        self._place_limits(parsed)
        exact = [value or 0 for value in parsed.values()] + [0]  # an empty cell's code is -1
        found = np.array(exact)
        if all(isinstance(value, int) and 0 <= value < 2**64 for value in exact):
            found = np.array(exact, np.int64 if max(exact) < 2**63 else np.uint64)
        elif found.dtype.kind in "fO":
            found = found.astype(float)
            if len(set(found.tolist())) < len(set(exact)):
                raise InputError("long_numbers", column=self.name)
        return found[codes], np.array([*(v is not None for v in parsed.values()), False])[codes]

    def _check_spelling(self, parsed: dict[Any, Any]) -> None:
        """Refuse a cell that is no number, or that is written unlike the rest."""
        for cell, value in parsed.items():
            if value is None and (folded := cells.fold(cell)) not in cells.NO_NUMBER:
                code = "several_numbers" if cells.VECTOR.fullmatch(folded) else "not_a_number"
                raise InputError(code, **self._about(cell))
        written = {cell: cells.fold(cell) for cell, value in parsed.items() if value}
        percent = [cell for cell, folded in written.items() if folded.endswith("%")]
        if 0 < len(percent) < len(written):
            plain = [cell for cell, folded in written.items() if not folded.endswith("%")]
            raise InputError("mixed_percent", **self._about(min(percent, plain, key=len)[0]))
        # 1,735 is safe beside 1,234.5, or among whole numbers in a file with decimal points.
        mark = self._own_decimal
        if self.decimal or (not mark and self.usual_decimal):
            return
        if not any("." in folded and "," in folded for folded in written.values()):
            for cell, folded in written.items():
                if (
                    isinstance(cell, str)
                    and not (mark and mark in folded)
                    and cells.is_ambiguous(folded)
                ):
                    raise Question(
                        point("ambiguous_number", {"decimal": [*".,"]}, **self._about(cell))
                    )

    def _place_limits(self, parsed: dict[Any, Any]) -> None:
        """Cells such as <0.02 tie just past their limit, unless other cells lie past it too."""
        for sign, way in ("<", -1), (">", 1):
            limits = [
                c for c, value in parsed.items() if value is not None and str(c).strip()[0] == sign
            ]
            for cell in limits:
                if any(v is not None and way * v > way * parsed[cell] for v in parsed.values()):
                    raise InputError("limit_among_values", **self._about(cell))
            parsed |= {cell: np.nextafter(parsed[cell], way * np.inf) for cell in limits}

    def _about(self, cell: object) -> dict[str, Any]:
        row = self.first_row(self.values.isin([cell]))
        return {"row": row, "column": self.name, "cell": cells.text(cell)[:60]}


@lru_cache(maxsize=8)
def _spread(length: int) -> np.ndarray:
    """Some positions, drawn at random, as a fixed step can fall in with a pattern."""
    return np.sort(np.random.default_rng(0).choice(length, min(length, SAMPLE_ROWS), replace=False))
