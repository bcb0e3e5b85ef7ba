"""From a column of text to numbers. One spelling holds for the whole column."""

from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from evalkit._support.findings import InputError
from evalkit.app.tables import cells
from evalkit.app.tables.question import ask


def read_numbers(
    column: pd.Series, given: str | None, own: str | None, usual: str | None
) -> tuple[np.ndarray, np.ndarray]:
    """Each row's number, and which rows have one.

    The decimal mark is the one `given` by the user, else the column's `own`, else the file's.
    """
    if own == "." and given != ",":
        with suppress(ValueError, TypeError):  # plain decimals need no look at each cell
            found = column.to_numpy(object).astype(float)
            return found, ~np.isnan(found)
    codes, distinct = pd.factorize(column)
    parsed = {cell: cells.value(cell, given or own or usual) for cell in distinct.tolist()}
    for cell, value in parsed.items():
        if value is None and (folded := cells.fold(cell)) not in cells.NO_NUMBER:
            code = "several_numbers" if cells.VECTOR.fullmatch(folded) else "not_a_number"
            raise InputError(code, **_about(column, cell))
    written = {cell: cells.fold(cell) for cell, value in parsed.items() if value}
    _check_percent_signs(column, written)
    if not given and (own or not usual):
        _check_marks(column, written, own)
    _place_limits(column, parsed)

    exact = [value or 0 for value in parsed.values()] + [0]  # an empty cell's code is -1
    found = pd.to_numeric(np.array(exact, object))
    found = found if found.dtype.kind in "iu" else found.astype(float)
    if len(set(found.tolist())) < len(set(exact)):
        raise InputError("long_numbers", column=column.name)
    present = np.array([value is not None for value in parsed.values()] + [False])
    return found[codes], present[codes]


def _check_percent_signs(column: pd.Series, written: dict[Any, str]) -> None:
    """Refuse 48 among 52%, which could be 48% or 4800%."""
    percent = [cell for cell, folded in written.items() if folded.endswith("%")]
    plain = [cell for cell, folded in written.items() if not folded.endswith("%")]
    if percent and plain:
        raise InputError("mixed_percent", **_about(column, min(percent, plain, key=len)[0]))


def _check_marks(column: pd.Series, written: dict[Any, str], own: str | None) -> None:
    """Ask about 1,735, unless it has the column's own mark, or a cell like 1,234.5 shows both."""
    if any("." in folded and "," in folded for folded in written.values()):
        return
    for cell, folded in written.items():
        if isinstance(cell, str) and not (own and own in folded) and cells.is_ambiguous(folded):
            raise ask("ambiguous_number", {"decimal": [".", ","]}, **_about(column, cell))


def _place_limits(column: pd.Series, parsed: dict[Any, Any]) -> None:
    """Cells such as <0.02 tie just past their limit, unless other cells lie past it too."""
    numbers = {cell: value for cell, value in parsed.items() if value is not None}
    for sign, extreme, beyond in ("<", min, -np.inf), (">", max, np.inf):
        for cell in (cell for cell in numbers if str(cell).strip().startswith(sign)):
            if numbers[cell] != extreme(numbers.values()):
                raise InputError("limit_among_values", **_about(column, cell))
            parsed[cell] = np.nextafter(numbers[cell], beyond)


def _about(column: pd.Series, cell: object) -> dict[str, Any]:
    row = column.isin([cell]).idxmax()
    return {"row": row, "column": column.name, "cell": cells.text(cell)[:60]}
