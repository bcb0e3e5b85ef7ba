"""A column of times, in their right order: dates as people write them, or plain numbers."""

import re

import numpy as np
import pandas as pd

from evalkit._support.findings import InputError
from evalkit.app.tables import cells
from evalkit.app.tables.column import Column
from evalkit.app.tables.question import Question

# The parts of a date are joined by "-" before these are tried.
PLAIN_FORMATS = [
    *("%Y-%m-%d", "%Y%m%d", "%Y-%m", "%Y%m", "%m-%Y", "%m%Y"),
    *("%d-%b-%Y", "%d-%B-%Y", "%b-%d-%Y", "%B-%d-%Y", "%d-%b-%y", "%d%b%Y"),
    *("%b-%Y", "%B-%Y", "%Y-%b", "%b-%y"),
]
ORDERED_FORMATS = {
    "dmy": ["%d-%m-%Y", "%d%m%Y", "%d-%m-%y", "%d%m%y"],
    "mdy": ["%m-%d-%Y", "%m%d%Y", "%m-%d-%y", "%m%d%y"],
    "ymd": ["%y-%m-%d", "%y%m%d"],
}
DATE_AND_CLOCK = r"^(.*?)(?:[ T,]+(\d\d?:\d\d.*))?$"
HINT_OF_A_DATE = re.compile(r"(19|20)\d|\d[./-]\w+[./-]\d|^[A-Za-z]{3}-\d\d$")
FIRST_YEAR, LAST_YEAR = 1900, 2099
MOSTLY = 0.9  # If this share of some numbers are dates, the others are slips.
GLANCE = 20  # This many cells show whether a column looks like dates.
MOMENT = "datetime64[us]"


def read_times(column: Column, date_order: str | None) -> np.ndarray:
    """Each row's date, in UTC if it has a zone, or else its number. A gap is NaT or nan."""
    if column.values.dtype.kind == "M":
        return column.values.astype(MOMENT)
    if column.is_numeric and not _may_be_dates(column):
        return column.filled
    codes, distinct = pd.factorize(column.written)
    texts = pd.Series(distinct, dtype=object).astype(str).str.strip()
    if not column.is_numeric and (moments := _parsed(texts, "ISO8601")).notna().all():
        return _by_row(moments, codes)
    is_gap = texts.str.lower().isin(cells.NO_NUMBER)
    readings = _readings(texts, date_order)
    first, *others = readings.values()
    unread = np.isin(codes, np.flatnonzero(first.isna() & ~is_gap))
    if column.is_numeric and unread.mean() > 1 - MOSTLY:
        return column.filled
    if unread.any():
        raise InputError("not_a_time", **column.about(unread))
    for other in others:
        if (differs := first.notna() & (first != other)).any():
            cell = texts[differs].iloc[0]
            raise Question("unclear_dates", date_order=[*readings], column=column.name, cell=cell)
    return _by_row(first, codes)


def looks_like_dates(column: Column) -> bool:
    """Whether it holds dates or years."""
    if column.values.dtype.kind == "M":
        return True
    some = column.sample[:GLANCE]
    if not len(some) or not all(HINT_OF_A_DATE.search(str(cell)) for cell in some):
        return False
    if column.is_numeric and not _may_be_dates(column):
        years = column.some_numbers
        return not column.has_fractions and FIRST_YEAR <= years.min() <= years.max() <= LAST_YEAR
    readings = _readings(pd.Series([*map(cells.text, some)]), None)
    return any(moments.notna().mean() >= MOSTLY for moments in readings.values())


def _may_be_dates(column: Column) -> bool:
    """Whether its numbers have the digits of a date, as 01032025, 202503 and 03.2025 have."""
    shape = re.compile(r"\d{5,8}|\d\d?\.(19|20)\d\d?|(19|20)\d\d\.\d\d?")
    return any(shape.fullmatch(cells.text(cell)) for cell in column.sample[:GLANCE])


def _readings(texts: pd.Series, date_order: str | None) -> dict[str, pd.Series]:
    """The moments under each order of day, month and year that reads the most of these texts."""
    parts = texts.str.extract(DATE_AND_CLOCK)
    days, dates = pd.factorize(parts[0])
    dates = _tidied(pd.Series(dates, dtype=object))
    formats = {"plain": PLAIN_FORMATS}
    formats |= {date_order: ORDERED_FORMATS[date_order]} if date_order else ORDERED_FORMATS
    found = {
        order: max((_dates(dates, form) for form in forms), key=pd.Series.count)
        for order, forms in formats.items()
    }
    most = max(map(pd.Series.count, found.values()))
    best = [order for order in found if found[order].count() == most]
    clocks = _parsed("1970-01-01 " + parts[1].fillna("00:00"), "mixed") - pd.Timestamp(0)
    orders = ["plain"] if "plain" in best else best
    return {order: clocks + found[order].to_numpy()[days] for order in orders}


def _tidied(dates: pd.Series) -> pd.Series:
    """Dates with "-" between their parts, and with the zeros that a spreadsheet drops."""
    dates = dates.str.replace(r"^(\d{5,8})\.0$", r"\1", regex=True)
    dates = dates.str.replace(r"^(\d{5}|\d{7})$", r"0\1", regex=True)  # 1032025
    dates = dates.str.replace(r"^(\d\d?\.\d{3})$", r"\g<1>0", regex=True)  # 10.202
    if dates.str.fullmatch(r"\d{4}\.0\d").any():  # Beside 2025.09, 2025.1 is October.
        dates = dates.str.replace(r"^(\d{4}\.1)$", r"\g<1>0", regex=True)
    dates = dates.str.replace(r"[Qq]([1-4])", _first_month_of_quarter, regex=True)
    return dates.str.replace(r"[-./, 年月日]+", "-", regex=True).str.strip("-")


def _first_month_of_quarter(quarter: re.Match[str]) -> str:
    return f"-{3 * int(quarter[1]) - 2}-"


def _dates(dates: pd.Series, form: str) -> pd.Series:
    """The dates that have this format, and NaT for the others."""
    if "-" not in form:  # Digits that run together can be told apart only if none is left out.
        dates = dates.where(dates.str.len() == len(pd.Timestamp(0).strftime(form)))
    found = _parsed(dates, form)
    return found.where(found.dt.year.between(FIRST_YEAR, LAST_YEAR))


def _parsed(texts: pd.Series, form: str) -> pd.Series:
    return pd.to_datetime(texts, format=form, errors="coerce", utc=True).dt.tz_localize(None)


def _by_row(moments: pd.Series, codes: np.ndarray) -> np.ndarray:
    """An empty cell has the code -1, and so gets the NaT at the end."""
    return np.append(moments.to_numpy(MOMENT), np.array(["NaT"], MOMENT))[codes]
