"""What one cell means: nothing, a number or text."""

import re
import unicodedata
from collections.abc import Iterable

import pandas as pd

MISSING = {"", "na", "n/a", "n.a.", "<na>", "nan", "null", "\\n", "?", ".", "missing", "缺失"}
MISSING |= {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!", "#spill!", "#calc!"}
# These mean "no value" among numbers, but can be the name of a class.
DASHES = {"-", "--", "–", "—"}
NO_NUMBER = MISSING | DASHES | {"none"}

_NUMBER = (
    r"(?i)([+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+)(?:[{mark}]\d*)?|[{mark}]\d+|inf"
    r"|infinity))(?:e([+-]?\d+))? ?(%)?"
)
NUMBER = {
    ".": re.compile(_NUMBER.format(mark=".", group=",")),
    ",": re.compile(_NUMBER.format(mark=",", group=".")),
}
# One number as a program prints it: tensor(0.5, device='cpu'), np.float32(0.5), [0.5] or *0.5.
WRAPPED = re.compile(
    r"(?:(?:\w+\.)?(?:tensor|array|u?int\d*|float\d*|bool_?|decimal)\(|[\[*])[\[ ']*"
    r"([+-]?\.?\d[\d.e+-]*|true|false|nan)[\] ']*(?:, ?\w+=.*)?\)?"
)
VECTOR = re.compile(r"[\w.]*[(\[]+ ?[\d.e+-]+(?:[, ]+[\d.e+-]+)+ ?[)\]].*")
_PLAIN = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}


def text(cell: object) -> str:
    """A cell as it shows, without stray spaces."""
    if isinstance(cell, str):
        return " ".join(cell.replace("\u200b", "").replace("\ufeff", "").split())
    if pd.isna(cell) is True:
        return ""
    return str(cell).removesuffix(".0")


def fold(cell: object) -> str:
    """A cell's text without differences of case, width, minus sign or a number's wrapping."""
    folded = unicodedata.normalize("NFKC", text(cell)).casefold().replace("−", "-")
    return wrapped[1] if (wrapped := WRAPPED.fullmatch(folded)) else folded


def number(folded: str, decimal: str) -> int | float | None:
    """The number that this text spells with this decimal mark, if any."""
    match = NUMBER[decimal].fullmatch(folded)
    if not match:
        return None
    digits, exponent, percent = match.groups()
    digits = digits.translate(_PLAIN[decimal])
    if digits[-1].isalpha():
        return float(digits)
    if "." in digits or exponent or percent:
        # Moving the point makes 52.1% exactly 0.521; dividing by 100 would round twice.
        return float(f"{digits}e{int(exponent or 0) - (2 if percent else 0)}")
    return int(digits)


def kind(folded: str) -> str:
    """One of "empty", "number" and "text"."""
    if folded in NO_NUMBER:
        return "empty"
    return "number" if any(form.fullmatch(folded) for form in NUMBER.values()) else "text"


def is_ambiguous(folded: str) -> bool:
    """Whether this is like 1,234, whose value depends on the decimal mark."""
    point, comma = number(folded, "."), number(folded, ",")
    return point is not None and comma is not None and point != comma


def decimal_mark(folded: Iterable[str]) -> str | None:
    """The mark used by most cells that can be read in one way only, such as 0,25."""
    lead = sum(
        bool(NUMBER["."].fullmatch(cell)) - bool(NUMBER[","].fullmatch(cell)) for cell in folded
    )
    return "." if lead > 0 else "," if lead < 0 else None
