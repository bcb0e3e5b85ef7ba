"""The table of columns while it is filled in: the roles that are sure, and the open points."""

from collections.abc import Iterable, Mapping
from typing import Any

from evalkit._support.findings import Finding
from evalkit._support.text import listed
from evalkit.app.tables import cells
from evalkit.app.tables.column import Column
from evalkit.app.tables.question import ColumnLine, Question, at_once
from evalkit.app.tables.table import Table

REBUILT = " (rebuilt)"
# If the user gives a column several roles, the table shows the first of these.
ROLES = ("label", "scores", "predicted", "cluster", "weight", "count", "time", "by", "where")
SHOWN_VALUES, LONGEST_VALUE, DIGITS = 3, 14, 4


class Roles:
    """What the user named has that role. The rules give roles to the `free` columns, or `ask`."""

    def __init__(self, table: Table, given: Mapping[str, Any]) -> None:
        self.table, self.given = table, given
        self.columns = {role: self.named(role) for role in (*ROLES, "ignore")}
        self.low = self.named("lower_is_positive")
        self.unsure: set[Column] = set()  # These have a role only so that the rules can go on.
        self.points: list[Question] = []
        self.to_paste: dict[str, Any] = {}
        self.notes: list[Finding] = []

    def named(self, argument: str) -> list[Column]:
        """The columns that the user gave for this argument."""
        names = [cells.text(name) for name in listed(self.given.get(argument))]
        if argument == "predicted":
            names = [split_at_class(name, self.table)[0] for name in names]
        own = (name if name in self.table.columns else name.removesuffix(REBUILT) for name in names)
        return list(dict.fromkeys(map(self.table.column, own)))

    @property
    def free(self) -> list[Column]:
        """The columns that have no role yet."""
        taken = {column for columns in self.columns.values() for column in columns}
        columns = self.table.columns.values()
        return [c for c in columns if c not in taken and c.name not in self.table.features]

    def give(self, role: str, columns: Iterable[Column], is_sure: bool = True) -> None:
        new = [column for column in columns if column not in self.columns[role]]
        self.columns[role] += new
        self.unsure.update([] if is_sure else new)

    def ask(self, point: Question, **to_paste: Any) -> None:
        """Add an open point, with its likeliest answer, or `...` if only the user can know."""
        self.points.append(point)
        if "ignore" in to_paste:  # What is pasted takes the place of what was given.
            so_far = self.to_paste.get("ignore", listed(self.given.get("ignore")))
            to_paste["ignore"] = [*so_far, *to_paste["ignore"]]
        self.to_paste |= to_paste

    def sure(self) -> dict[str, str]:
        """The role of each column that surely has one."""
        roles: dict[str, str] = {}
        for role, columns in self.columns.items():
            for column in set(columns) - self.unsure:
                roles.setdefault(column.name, role)
        return roles

    def question(self) -> Question:
        """All the open points as one question."""
        question = at_once(self.points)
        question.to_paste, question.columns = self.to_paste, column_lines(self.table, self.sure())
        return question


def split_at_class(typed: str, table: Table) -> tuple[str, str | None]:
    """`predicted="verdict=spam"` names a column, and its class that stands for the positive one."""
    name, equals, value = typed.rpartition("=")
    is_whole_name = not equals or cells.fold(typed) in map(cells.fold, table.columns)
    return (typed, None) if is_whole_name else (name, value)


def column_lines(table: Table, roles: Mapping[str, str] = {}) -> list[ColumnLine]:
    """Each column with its kind, a few of its values, and any role that `roles` gives its name."""
    columns = table.columns.values()
    return [ColumnLine(c.name, c.kind, _some_values(c), roles.get(c.name)) for c in columns]


def _some_values(column: Column) -> list[str]:
    if column.values.dtype.kind == "f" and column.has_fractions and column.kind != "dates":
        values = [f"{value:.{DIGITS}g}" for value in column.sample[:SHOWN_VALUES]]
    else:
        values = column.few_classes or column.glance
    short = (v if len(v) <= LONGEST_VALUE else v[: LONGEST_VALUE - 1] + "…" for v in values)
    return list(dict.fromkeys(short))[:SHOWN_VALUES]
