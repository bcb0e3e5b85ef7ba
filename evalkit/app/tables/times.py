"""A column of times, in their right order: dates, or plain numbers."""

import numpy as np
import pandas as pd

from evalkit._support.findings import InputError
from evalkit.app.tables import cells, dates
from evalkit.app.tables.column import Column
from evalkit.app.tables.question import Question

MOMENT = "datetime64[us]"


def read_times(column: Column, date_order: str | None) -> np.ndarray:
    """Each row's date, in UTC if it has a zone, or else its number. A gap is NaT or nan."""
    if column.values.dtype.kind == "M":
        return column.values.astype(MOMENT)
    if column.is_numeric and not any(map(dates.DIGITS_OF_A_DATE.fullmatch, column.glance)):
        return column.filled
    codes, distinct = pd.factorize(column.written)
    texts = pd.Series(distinct, dtype=object).astype(str).str.strip()
    if not column.is_numeric and (moments := dates.parsed(texts, "ISO8601")).notna().all():
        return _by_row(moments, codes)
    is_gap = texts.str.lower().isin(cells.NO_NUMBER)
    readings = dates.readings(texts, date_order)
    first, *others = readings.values()
    unread = np.isin(codes, np.flatnonzero(first.isna() & ~is_gap))
    if column.is_numeric and unread.mean() > 1 - dates.MOSTLY:
        return column.filled
    if unread.any():
        raise InputError("not_a_time", **column.about(unread))
    for other in others:
        if (differs := first.notna() & (first != other)).any():
            cell = texts[differs].iloc[0]
            raise Question("unclear_dates", date_order=[*readings], column=column.name, cell=cell)
    return _by_row(first, codes)


def _by_row(moments: pd.Series, codes: np.ndarray) -> np.ndarray:
    """An empty cell has the code -1, and so gets the NaT at the end."""
    return np.append(moments.to_numpy(MOMENT), np.array(["NaT"], MOMENT))[codes]
