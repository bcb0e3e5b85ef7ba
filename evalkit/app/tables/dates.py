"""Dates as people write them."""

import re

import pandas as pd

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
DIGITS_OF_A_DATE = re.compile(r"\d{5,8}|\d\d?\.(19|20)\d\d?|(19|20)\d\d\.\d\d?")  # As in 03.2025
FIRST_YEAR, LAST_YEAR = 1900, 2099
MOSTLY = 0.9  # If this share of some numbers are dates, the others are slips.


def are_dates(texts: list[str]) -> bool:
    """Whether these cells are dates or years."""
    if all(text.isdecimal() and FIRST_YEAR <= int(text) <= LAST_YEAR for text in texts):
        return True
    found = readings(pd.Series(texts, dtype=object), None)
    return any(moments.notna().mean() >= MOSTLY for moments in found.values())


def readings(texts: pd.Series, date_order: str | None) -> dict[str, pd.Series]:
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
    clocks = parsed("1970-01-01 " + parts[1].fillna("00:00"), "mixed") - pd.Timestamp(0)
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
    found = parsed(dates, form)
    return found.where(found.dt.year.between(FIRST_YEAR, LAST_YEAR))


def parsed(texts: pd.Series, form: str) -> pd.Series:
    return pd.to_datetime(texts, format=form, errors="coerce", utc=True).dt.tz_localize(None)
