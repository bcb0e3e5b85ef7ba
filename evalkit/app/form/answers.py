"""What the user has said about a file: in the settings file, and since then in the form."""

import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from evalkit._support.findings import InputError
from evalkit._support.text import listed
from evalkit.app import fields
from evalkit.app.fields import FIELDS
from evalkit.app.tables import cells
from evalkit.app.tables.roles import REBUILT, split_at_class
from evalkit.app.tables.table import Table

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

    def give_role(self, table: Table, shown: dict[str, str], column: str, role: str) -> None:
        """Give a column this role, or none. `shown` has each column's role on the screen."""
        old = shown.get(column, "")
        if not role and old in ROLES and old != "ignore" and column in table.columns:
            role = "ignore"  # Or the reader would find the old role again.
        if old in SCORES or role in SCORES:  # The other models stay, though they were only found.
            roles = shown | {column: role}
            self.set("scores", [name for name in roles if roles[name] in SCORES])
            self.set("lower_is_positive", [n for n in roles if roles[n] == "lower_is_positive"])
            if "predicted" not in self.all:
                self.set("predicted", [name for name in roles if roles[name] == "predicted"])
        for name in {old, role}.intersection(ROLES).difference(SCORES):
            others = [one for one in listed(self.all.get(name)) if column_of(table, one) != column]
            if name != role:
                self.set(name, others if FIELDS[name].kind == "many" else None)
            else:
                self.set(name, [*others, column] if FIELDS[name].kind == "many" else column)

    def parsed(self, names: Collection[str]) -> dict[str, Any]:
        """These answers as arguments of `report`."""
        return {name: self._parsed(name) for name in self.all if name in names}

    def arguments(self, table: Table) -> dict[str, Any]:
        """All that `report` takes with a loaded table. A cost such as "200 EUR" gives the unit."""
        given = self.parsed(FIELDS.keys() - fields.READING.keys())
        for name in COSTS:
            typed = given.get(name)
            if isinstance(typed, str) and column_of(table, typed) not in table.columns:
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


def column_of(table: Table, answer: object) -> str:
    """The column that an answer speaks of, as the table spells it. If none fits, the answer."""
    typed = cells.text(answer)
    for name in typed, typed.removesuffix(REBUILT), split_at_class(typed, table)[0]:
        with suppress(InputError):
            return table.column(name).name
    return typed


def _amount_and_unit(name: str, typed: str, unit: str | None) -> tuple[float, str]:
    """Only a currency counts as a unit, unless the user has named it: "5 k" is not 5."""
    if (parts := AMOUNT.fullmatch(typed)) and not (parts["before"] and parts["after"]):
        word = parts["before"] or parts["after"]
        is_sign = len(word) == 1 and unicodedata.category(word) == "Sc"
        is_currency = is_sign or CURRENCY_CODE.fullmatch(word)
        is_unit = cells.fold(word) == cells.fold(unit) if unit else is_currency
        if is_unit and isinstance(amount := fields.cost(parts["number"]), int | float):
            return amount, unit or word
    raise InputError("not_a_cost", name=name, text=typed)
