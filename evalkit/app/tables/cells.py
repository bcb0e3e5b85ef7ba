"""What one cell means: nothing, a number or text."""

import re
import unicodedata
from collections.abc import Iterable

import pandas as pd

MISSING = {"", "na", "n/a", "n.a.", "<na>", "nan", "\\n", "?", "."}
MISSING |= {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!", "#spill!", "#calc!"}
MISSING |= {"#nv", "#wert!", "#n/d", "#valeur!"}  # As Excel writes them in other languages.
# These mean "no value" among numbers, but can be the name of a class.
NULLS, DASHES = {"null", "missing", "缺失"}, {"-", "--", "–", "—", "none"}
NO_NUMBER = MISSING | NULLS | DASHES
YES, NO = {"1", "true", "yes", "y", "是"}, {"0", "-1", "false", "no", "n", "否"}
YES_NO = dict.fromkeys(YES, "1") | dict.fromkeys(NO, "0")

_NUMBER = (
    r"(?:[<>]=? ?)?([+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+)(?:[{mark}]\d*)?"
    r"|[{mark}]\d+|inf$|infinity$))(?:e([+-]?\d+))? ?(%)?"
)
NUMBER = {mark: re.compile(_NUMBER.format(mark=mark, group=group)) for mark, group in (".,", ",.")}
# One number as a program prints it: tensor(0.5, device='cpu'), np.float32(0.5), [0.5] or *0.5.
WRAPPED = re.compile(
    r"(?:(?:\w+\.)?(?:tensor|array|u?int\d*|float\d*|bool_?|decimal)\(|[\[*])[\[ ']*"
    r"([+-]?\.?\d[\d.e+-]*|true|false|nan)[\] ']*(?:, ?\w+=.*)?\)?"
)
VECTOR = re.compile(r"[\w.]*[(\[]+ ?[\d.e+-]+(?:[, ]+[\d.e+-]+)+ ?[)\]].*")
_PLAIN = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}


def text(cell: object) -> str:
    """A cell as it shows, without stray spaces."""
    if type(cell) is int:
        return str(cell)
    if isinstance(cell, str):
        return " ".join(cell.replace("\u200b", "").replace("\ufeff", "").split())
    return "" if pd.isna(cell) is True else str(cell).removesuffix(".0").removesuffix(" 00:00:00")


def fold(cell: object) -> str:
    """A cell's text without differences of case, width, minus sign or a number's wrapping."""
    if not isinstance(cell, str):
        return text(cell).casefold()
    folded = unicodedata.normalize("NFKC", text(cell)).casefold().replace("−", "-")
    return wrapped[1] if (wrapped := WRAPPED.fullmatch(folded)) else folded


def number(folded: str, decimal: str | None = None) -> int | float | None:
    """The number that this text spells, if any. The `decimal` mark settles one like 1,234."""
    for mark in ",." if decimal == "," else ".,":
        if match := NUMBER[mark].fullmatch(folded):
            digits, exponent, percent = match[1].translate(_PLAIN[mark]), match[2], match[3]
            if "." in digits or exponent or percent:
                # Moving the point makes 52.1% exactly 0.521; dividing by 100 would round twice.
                return float(f"{digits}e{int(exponent or 0) - (2 if percent else 0)}")
            return float(digits) if "inf" in digits else int(digits)
    return None


def kind(folded: str) -> str:
    """One of "empty", "number" and "text"."""
    return "empty" if folded in NO_NUMBER else "text" if number(folded) is None else "number"


def is_ambiguous(folded: str) -> bool:
    """Whether this is like 1,234, whose value depends on the decimal mark."""
    return number(folded, ".") != number(folded, ",")


def decimal_mark(folded: Iterable[str]) -> str | None:
    """The mark used by most cells that can be read in one way only, such as 0,25."""
    lead = sum(bool(NUMBER["."].fullmatch(c)) - bool(NUMBER[","].fullmatch(c)) for c in folded)
    return "." if lead > 0 else "," if lead < 0 else None


def class_keys(cells: Iterable[object]) -> list[str]:
    """The same key for cells that mean the same class, such as " Yes" and "yes", or 1 and "1.0".

    If the classes say for themselves which is positive, as yes and no do, the keys are 1 and 0.
    """
    keys = []
    for cell in cells:
        if type(cell) is int:  # The most common kind needs no parsing.
            keys.append(str(cell))
            continue
        folded = re.sub(r"^\d:(?=yes$|no$)", "", fold(cell))  # Weka writes "2:yes".
        found = number(folded, "," if "," in folded else ".")
        keys.append(folded if found is None or folded.startswith(("<", ">")) else text(found))
    is_yes_no = set(keys) - NO_NUMBER <= YES | NO and not {"0", "-1"} <= set(keys)
    return [YES_NO.get(key, key) for key in keys] if is_yes_no else keys
