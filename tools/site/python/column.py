"""One column of a table, as two classes or as numbers."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from evalkit._support.language import N_

NO_VALUE = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "?"}
NO_NUMBER = NO_VALUE | {"none", "-", "."}  # Among labels, these can be the name of a class.
YES_AND_NO = [("1", "0"), ("1", "-1"), ("true", "false"), ("yes", "no"), ("y", "n"), ("是", "否")]
NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+|\s?%)?", re.ASCII)
MAY_BE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
FIRST_CELLS = 1000  # These decide whether a column is offered as a score.
CLASSES_SHOWN = 6

NOT_TWO_CLASSES = N_(
    "A label has exactly two values. The column “{column}” has {count}: {classes}. Choose another "
    "column, or correct the table."
)
NOT_A_NUMBER = N_(
    "Line {line} has “{cell}” in the column “{column}”, and that is not a plain number. Choose "
    "another column, or correct the cell. An empty cell leaves its row out."
)
TWO_STYLES = N_(
    "The column “{column}” writes numbers in two ways, such as “{one}” and “{other}”. In a "
    "spreadsheet, give all its cells the format General, and paste them here."
)
UNCLEAR_MARK = N_(
    "In the column “{column}”, the mark in “{cell}” may separate thousands or decimals. In a "
    "spreadsheet, show the numbers with four decimals and no thousands mark, and paste them here."
)


class Refusal(Exception):
    """A sentence in English, and what goes in its blanks. The page translates it."""

    def __init__(self, sentence: str, **facts: object) -> None:
        self.sentence, self.facts = sentence, facts


def is_missing(cell: str) -> bool:
    return cell.strip().casefold() in NO_NUMBER


def is_number(cell: str) -> bool:
    return NUMBER.fullmatch(cell.strip()) is not None


def number(cell: str) -> float:
    """Of a cell that `is_number`. Moving the point makes 52.1% exactly 0.521."""
    digits = cell.strip().replace(",", ".")
    return float(f"{digits[:-1].strip()}e-2" if digits.endswith("%") else digits)


def class_of(cell: str) -> str | None:
    """The same for cells that mean the same, such as " Yes" and "yes", or 1 and 1.0."""
    folded = re.sub(r"(?<=\d)[.,]0+$", "", cell.strip().casefold())
    return None if folded in NO_VALUE else folded


@dataclass(frozen=True)
class Column:
    name: str
    cells: list[str]
    lines: list[int]  # Where each cell stands in the text.
    separator: str

    def below_its_name(self) -> "Column":
        return replace(self, name=self.cells[0].strip(), cells=self.cells[1:], lines=self.lines[1:])

    @cached_property
    def _first_values(self) -> list[str]:
        return [cell for cell in self.cells[:FIRST_CELLS] if not is_missing(cell)]

    @property
    def is_numeric(self) -> bool:
        return 2 * sum(map(is_number, self._first_values)) > len(self._first_values)

    @property
    def has_only_fractions(self) -> bool:
        return all(re.search("[.,]", cell) for cell in self._first_values)

    @property
    def counts_rows(self) -> bool:
        first = self._first_values
        return any(first == [str(start + row) for row in range(len(first))] for start in (0, 1))

    @property
    def has_two_classes(self) -> bool:
        has_few = len(set(map(class_of, self._first_values))) <= 2  # Quick, for a long table.
        return has_few and len(self.classes) == 2

    @cached_property
    def classes(self) -> dict[str, str]:
        """Each class, with its name as it is first written."""
        found: dict[str, str] = {}
        for cell in dict.fromkeys(self.cells):
            if (key := class_of(cell)) is not None:
                found.setdefault(key, cell.strip())
        return dict(sorted(found.items()))

    @property
    def plain_positive(self) -> str | None:
        """The positive class, if the classes themselves say which it is."""
        return next((yes for yes, no in YES_AND_NO if {yes, no} == set(self.classes)), None)

    def check_two_classes(self) -> None:
        names = [*self.classes.values()]
        if len(names) != 2:
            shown = ", ".join(names[:CLASSES_SHOWN]) + (", …" if names[CLASSES_SHOWN:] else "")
            raise Refusal(NOT_TWO_CLASSES, column=self.name, count=len(names), classes=shown or "–")

    def labels(self, positive: str) -> np.ndarray:
        """1 for the positive class, 0 for the other, and nan for no label."""
        values = {None: np.nan} | {key: float(key == positive) for key in self.classes}
        by_cell = {cell: values[class_of(cell)] for cell in set(self.cells)}
        return np.array([by_cell[cell] for cell in self.cells])

    @cached_property
    def numbers(self) -> np.ndarray:
        """The value of each cell, and nan where there is none."""
        written = [cell for cell in dict.fromkeys(self.cells) if not is_missing(cell)]
        for cell in written:
            if not is_number(cell) or abs(number(cell)) == np.inf:
                line = self.lines[self.cells.index(cell)]
                raise Refusal(NOT_A_NUMBER, line=line, cell=cell, column=self.name)
        self._check_one_style([cell.strip() for cell in written])
        by_cell = {cell: number(cell) for cell in written}
        return np.array([by_cell.get(cell, np.nan) for cell in self.cells])

    def _check_one_style(self, cells: list[str]) -> None:
        points, commas, percents = ([cell for cell in cells if mark in cell] for mark in ".,%")
        no_percents = [cell for cell in cells if "%" not in cell]
        for one, other in [(points, commas), (percents, no_percents)]:
            if one and other:
                raise Refusal(TWO_STYLES, column=self.name, one=one[0], other=other[0])
        # Is 1,234 more than 950, or less? Where commas separate the cells, a point is a decimal.
        marked = commas if self.separator == "," else commas + points
        if marked and all(map(MAY_BE_THOUSANDS.fullmatch, marked)):
            raise Refusal(UNCLEAR_MARK, column=self.name, cell=marked[0])
