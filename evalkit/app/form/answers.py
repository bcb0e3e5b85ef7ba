"""What the user has said about a file: in the settings file, and since then in the form."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from evalkit._support.findings import InputError
from evalkit._support.text import listed
from evalkit.app import fields
from evalkit.app.fields import FIELDS
from evalkit.app.tables import cells

# The arguments that are chosen beside a column, in the table of columns.
ROLES = (
    *("label", "scores", "lower_is_positive", "predicted"),
    *("time", "cluster", "weight", "count", "ignore"),
)
SCORES = ("scores", "lower_is_positive")
COSTS = ("cost_fn", "cost_fp")
AMOUNT = re.compile(r"(?P<before>\D*?)\s*(?P<number>\d(?:[\d.,\s]*\d)?)\s*(?P<after>\D*)")
CURRENCY_CODE = re.compile(r"[A-Z]{3}|元")


@dataclass
class Answers:
    """Only these are passed on. What the reader finds by itself is merely shown."""

    named: dict[str, Any] = field(default_factory=dict)  # In the settings file.
    edits: dict[str, Any] = field(default_factory=dict)  # As typed or chosen. Empty takes one back.

    @property
    def all(self) -> dict[str, Any]:
        merged = self.named | self.edits
        return {name: value for name, value in merged.items() if value not in (None, "", [], {})}

    def set(self, name: str, value: Any) -> None:
        if name == "label":
            self.edits["pos_label"] = None
        if name == "time":
            self.edits["date_order"] = None
        is_typed_where = name == "where" and isinstance(value, list)
        self.edits[name] = fields.conditions(value) if is_typed_where else value

    def accept(self, suggested: dict[str, Any]) -> None:
        """Take a question's own answer, on top of the rows and columns left out so far."""
        for name, value in suggested.items():
            if name == "ignore":
                value = list(dict.fromkeys(listed(self.all.get(name)) + listed(value)))
            self.edits[name] = self.all.get(name, {}) | value if name == "where" else value

    def give_role(self, column: str, role: str, shown: dict[str, str]) -> None:
        """Give a column this role, or none. `shown` has each column's role on the screen."""
        old = shown.get(column, "")
        if old in SCORES or role in SCORES:  # The other models stay, though they were only found.
            roles = shown | {column: role}
            self.set("scores", [name for name in roles if roles[name] in SCORES])
            for kept in ("lower_is_positive", "predicted"):
                self.set(kept, [name for name in roles if roles[name] == kept])
        for name in ROLES:
            others = [one for one in listed(self.all.get(name)) if not is_same_name(one, column)]
            if name == role and name not in SCORES:
                self.set(name, [*others, column] if FIELDS[name].kind == "many" else column)
            elif name == old and name not in SCORES:
                self.set(name, others or None)

    def parsed(self, names: Collection[str]) -> dict[str, Any]:
        """These answers as arguments of `report`."""
        return {name: self._parsed(name) for name in self.all if name in names}

    def arguments(self, columns: Collection[str]) -> dict[str, Any]:
        """All that `report` takes with a loaded table. A cost such as "200 EUR" gives the unit."""
        given = self.parsed(FIELDS.keys() - fields.READING.keys())
        for name in COSTS:
            typed = given.get(name)
            if isinstance(typed, str) and not any(is_same_name(typed, one) for one in columns):
                given[name], given["unit"] = _amount_and_unit(name, typed, given.get("unit"))
        return given

    def _parsed(self, name: str) -> Any:
        value, read = self.all[name], FIELDS[name].kind
        if name not in self.edits or not isinstance(value, str) or not callable(read):
            return value
        try:
            return read(value.strip() or value)
        except ValueError:
            raise InputError("not_a_typed_number", name=name, text=value) from None


def is_same_name(one: object, other: object) -> bool:
    return cells.fold(one) == cells.fold(other)


def _amount_and_unit(name: str, typed: str, unit: str | None) -> tuple[float, str]:
    """Only a currency counts as a unit, unless the user has named it: "5 k" is not 5."""
    if (parts := AMOUNT.fullmatch(typed)) and not (parts["before"] and parts["after"]):
        word = parts["before"] or parts["after"]
        is_sign = len(word) == 1 and unicodedata.category(word) == "Sc"
        is_unit = is_same_name(word, unit) if unit else is_sign or CURRENCY_CODE.fullmatch(word)
        if is_unit and isinstance(amount := fields.cost(parts["number"]), int | float):
            return amount, unit or word
    raise InputError("not_a_cost", name=name, text=typed)
