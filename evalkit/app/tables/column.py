"""A column of cells, described once: its kind, and its cells as classes, as text or as numbers."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pandas as pd

from evalkit._support.findings import InputError
from evalkit.app.tables import cells, dates
from evalkit.app.tables.question import Question

MOST_CLASSES = 50
SAMPLE_ROWS, GLANCE = 400, 20
LONGEST_CELL = 60  # A message shows no more of a cell than this.
FLOAT_ERROR = 1e-6  # A probability may lie this far past 0 or 1.
EXACT_UP_TO = 2**53  # A float holds every integer up to here.
MOST_SPELLED = 2_000_000  # Numbers that are not plain decimals are read one by one.
GAPS = {spell(gap) for gap in cells.NO_NUMBER for spell in (str.lower, str.upper, str.title)}


@dataclass(frozen=True, eq=False)
class Column:
    """The cells under one name."""

    name: str
    values: np.ndarray
    rows: np.ndarray  # Each cell's row number, as the user sees it.
    decimal: str | None = None  # The mark that the user gave.
    usual_decimal: str | None = None  # The mark in the rest of the file.
    in_frame: bool = False
    reread: Callable[["Column"], np.ndarray] | None = None  # Gives its cells as a file spells them.

    def about(self, where: np.ndarray) -> dict[str, Any]:
        """The first of these cells, for a message."""
        row, cell = self.rows[where.argmax()], self.values[where.argmax()]
        return {"row": int(row), "column": self.name, "cell": cells.text(cell)[:LONGEST_CELL]}

    # What kind of column is it? A sample is enough to tell.

    @cached_property
    def kind(self) -> str:
        """One of the `KINDS` that a question shows."""
        if len(self.few_classes) == 1 or not len(self.sample):
            return "one_value"
        if self.holds_dates:
            return "dates"
        if len(self.few_classes) == 2:
            return "two_classes"
        if self.is_numeric:
            return "probabilities" if self._holds_probabilities() else "numbers"
        return "few_words" if self.few_classes else "many_words"

    @cached_property
    def sample(self) -> np.ndarray:
        """Some filled cells."""
        some = self.values[_drawn(len(self.values))]
        if some.dtype.kind in "biu" or not pd.isna(some).any():
            return some
        filled = self.values[pd.notna(self.values)]
        return filled[_drawn(len(filled))]

    @property
    def glance(self) -> list[str]:
        """A few filled cells, as text."""
        return [cells.text(cell) for cell in self.sample[:GLANCE].tolist()]

    @cached_property
    def some_numbers(self) -> np.ndarray:
        """The finite numbers in the sample. Empty, if it is mostly text."""
        found = self.floats(self.sample)
        words = [c for c in self.sample[np.isnan(found)] if cells.kind(cells.fold(c)) == "text"]
        finite = found[np.isfinite(found)]
        return finite if len(finite) > len(words) else finite[:0]

    @property
    def is_numeric(self) -> bool:
        return len(self.some_numbers) > 0

    @cached_property
    def has_fractions(self) -> bool:
        return bool((self.some_numbers != self.some_numbers.round()).any())

    @cached_property
    def sampled_values(self) -> int:
        """How many different values the sample holds."""
        return len(set(self.sample.tolist()))

    @cached_property
    def few_classes(self) -> list[str]:
        """Its classes, or nothing if it holds measurements or free text."""
        is_few = not self.has_fractions and self.sampled_values <= MOST_CLASSES
        return self.classes[1] if is_few else []

    @cached_property
    def holds_dates(self) -> bool:
        if self.values.dtype.kind == "M":
            return True
        has_hints = (dates.HINT_OF_A_DATE.search(str(cell)) for cell in self.sample[:GLANCE])
        return len(self.sample) > 0 and all(has_hints) and dates.are_dates(self.glance)

    @cached_property
    def counts_rows(self) -> bool:
        """Whether it runs 0, 1, 2 or 1, 2, 3 down the rows."""
        if not self.is_numeric or self.has_fractions or self.sampled_values <= 2:
            return False
        first = self.floats(self.values[:SAMPLE_ROWS])
        return bool(first[0] in (0, 1) and (np.diff(first) == 1).all())

    def _holds_probabilities(self) -> bool:
        """Whether it holds fractions from 0 to 1, bar one other value, such as -1 for a gap."""
        found = self.some_numbers
        inside = (found >= -FLOAT_ERROR) & (found <= 1 + FLOAT_ERROR)
        others = found[~inside]
        return bool((others == others[:1]).all() and (found[inside] % 1).any())

    # As classes.

    @cached_property
    def classes(self) -> tuple[np.ndarray, list[str]]:
        """Each row's class number, or -1 where it has none, and each class's first spelling."""
        codes, distinct = pd.factorize(self.values)
        keys = cells.class_keys(distinct.tolist())
        # Beside 0 and 1, "-" is a gap. Among words it may be a class, and so may "null".
        plain, gaps = set(keys) - cells.NO_NUMBER, cells.MISSING
        if len(plain) > 1 and (plain == {"0", "1"} or self.is_numeric):
            gaps = cells.NO_NUMBER
        elif len(set(keys) - gaps - cells.NULLS) > 1 and not self.in_frame:
            gaps = gaps | cells.NULLS
        words: dict[str, str] = {}
        for key, cell in zip(keys, distinct.tolist(), strict=True):
            if key not in gaps:
                words.setdefault(key, cells.text(cell))
        position = {key: i for i, key in enumerate(words)}
        merged = np.array([position.get(key, -1) for key in keys] + [-1], np.int32)
        return merged[codes], list(words.values())

    @cached_property
    def class_sizes(self) -> np.ndarray:
        """How many rows each class has."""
        return np.bincount(self.classes[0] + 1)[1:]

    def holds(self, value: object) -> np.ndarray:
        """Which rows hold this class, in any spelling: True is also 1 and "yes"."""
        codes, words = self.classes
        keys = cells.class_keys([*words, value])
        return codes == keys.index(keys[-1])

    # As text. A group or an id is text, so 1.1 and 1.10 stay apart, as do 007 and 7.

    @cached_property
    def written(self) -> np.ndarray:
        """The cells as the file spells them, even if they look like numbers."""
        is_parsed = self.values.dtype.kind in "iuf"
        return self.reread(self) if self.reread and is_parsed else self.values

    @cached_property
    def groups(self) -> tuple[np.ndarray, list[str]]:
        """Like `classes`, but each spelling of a number is a group of its own."""
        if not self.is_numeric or self.is_yes_no:
            return self.classes
        return _merged(self.written)

    @property
    def is_yes_no(self) -> bool:
        """Whether its classes say for themselves which is positive, as 0 and 1 do."""
        return bool(self.few_classes) and set(cells.class_keys(self.few_classes)) <= {"0", "1"}

    @cached_property
    def ids(self) -> np.ndarray:
        """A number for each row's id, or -1 where it has none."""
        if self.values.dtype != object:  # Numbers have no stray spaces, and no words for a gap.
            return pd.factorize(self.written)[0]
        return _merged(self.values)[0]

    # As numbers.

    def floats(self, some: np.ndarray) -> np.ndarray:
        """These cells as numbers, with nan for any other. Only `numbers` is strict."""
        if some.dtype.kind == "M":
            return np.full(len(some), np.nan)
        return np.asarray(some if some.dtype != object else [*map(self._value, some)], float)

    @cached_property
    def numbers(self) -> tuple[np.ndarray, np.ndarray]:
        """Each row's number, in a type that keeps it exact, and which rows have a number."""
        found, present = self.values, pd.notna(self.values)
        if found.dtype.kind == "M":
            raise InputError("not_a_number", **self.about(present))
        if found.dtype == object:
            found, present = self._parse()
        if np.isinf(found).any():
            raise InputError("infinite_cell", **self.about(np.isinf(found)))
        return found, present

    @property
    def filled(self) -> np.ndarray:
        """Each row's number as a float, with nan where it has none."""
        found, present = self.numbers
        return np.where(present, found.astype(float), np.nan)

    @cached_property
    def _own_decimal(self) -> str | None:
        return cells.decimal_mark(cells.fold(c) for c in self.sample if isinstance(c, str))

    def _value(self, cell: object) -> Any:
        mark = self.decimal or self._own_decimal or self.usual_decimal
        return cell if isinstance(cell, int | float) else cells.number(cells.fold(cell), mark)

    def _parse(self) -> tuple[np.ndarray, np.ndarray]:
        if self._own_decimal == "." and self.decimal != ",":
            with suppress(ValueError, TypeError):  # Plain decimals need no look at each cell.
                is_gap = pd.Series(self.values).isin(GAPS)
                found = np.where(is_gap, np.nan, self.values).astype(float)
                return found, ~np.isnan(found)
        codes, distinct = pd.factorize(self.values)
        if len(distinct) > MOST_SPELLED:
            raise InputError("too_many_spelled", column=self.name, limit=MOST_SPELLED)
        parsed = {cell: self._value(cell) for cell in distinct}
        self._check_spelling(parsed)
        # Cells such as <0.02 tie just past their limit, unless other cells lie past it too.
        known = {cell: value for cell, value in parsed.items() if value is not None}
        for sign, extreme, beyond in ("<", min, -np.inf), (">", max, np.inf):
            for cell in (cell for cell in known if str(cell).strip().startswith(sign)):
                if known[cell] != extreme(known.values()):
                    raise InputError("limit_among_values", **self.about(self.values == cell))
                parsed[cell] = np.nextafter(known[cell], beyond)
        exact = [value or 0 for value in parsed.values()] + [0]  # An empty cell's code is -1.
        found = pd.to_numeric(np.array(exact, object))
        found = found if found.dtype.kind in "iu" else found.astype(float)
        if len(set(found.tolist())) < len(set(exact)):
            raise InputError("long_numbers", column=self.name)
        return found[codes], np.array([cell in known for cell in parsed] + [False])[codes]

    def _check_spelling(self, parsed: dict[Any, Any]) -> None:
        """Refuse text, and 48 among 52%. Ask about 1,735, unless the column shows its mark."""
        written, own = {cell: cells.fold(cell) for cell in parsed}, self._own_decimal
        has_both_marks = any("." in folded and "," in folded for folded in written.values())
        is_settled = self.decimal or has_both_marks or (self.usual_decimal and not own)
        for cell, folded in written.items():
            if parsed[cell] is None and folded not in cells.NO_NUMBER:
                code = "several_numbers" if cells.VECTOR.fullmatch(folded) else "not_a_number"
                raise InputError(code, **self.about(self.values == cell))
            is_open = isinstance(cell, str) and not is_settled and not (own and own in folded)
            if is_open and cells.is_ambiguous(folded):
                raise Question(
                    "ambiguous_number", decimal=[*".,"], **self.about(self.values == cell)
                )
        percent = [cell for cell in parsed if parsed[cell] and written[cell].endswith("%")]
        plain = [cell for cell in parsed if parsed[cell] and not written[cell].endswith("%")]
        if percent and plain:
            odd = min(percent, plain, key=len)[0]
            raise InputError("mixed_percent", **self.about(self.values == odd))


@lru_cache(maxsize=1)
def _drawn(size: int) -> np.ndarray:
    """The positions of a sample. They are random, as a step can fall in with a pattern."""
    return np.random.default_rng(0).choice(size, min(size, SAMPLE_ROWS), replace=False)


def _merged(values: np.ndarray) -> tuple[np.ndarray, list[str]]:
    """Each cell's number among the distinct texts, or -1 for a gap, and those texts."""
    codes, distinct = pd.factorize(values)
    stripped = [c.strip() if isinstance(c, str) else cells.text(c) for c in distinct.tolist()]
    texts = pd.Series([*stripped, ""], dtype=object)  # An empty cell's code is -1.
    merged, words = pd.factorize(texts.mask(texts.isin(GAPS)))
    return merged[codes], words.tolist()


def names_of(columns: Iterable[Column]) -> list[str]:
    """The columns' names, each once."""
    return list(dict.fromkeys(column.name for column in columns))
