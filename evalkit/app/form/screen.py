"""What the form's controls show, as plain data for `static/form.js` to draw."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from evalkit._support.findings import InputError
from evalkit._support.language import N_, _
from evalkit._support.text import listed
from evalkit.app import fields
from evalkit.app.fields import FIELDS
from evalkit.app.form.answers import COSTS, ROLES, Answers, column_of
from evalkit.app.tables import KINDS, ColumnLine, Scores, column_lines, read, read_scores
from evalkit.app.tables.question import Question
from evalkit.app.tables.table import Table

IN_VIEW = ("pos_label", *COSTS, "unit")
SECTIONS = {
    N_("A limit, the real base rate, or a threshold to check"): tuple(fields.GOAL),
    N_("Groups, date and title"): ("by", "time", "date_order", "title"),
    N_("Rows to keep"): ("where", "missing", "seen"),
    N_("How to read the file"): (*fields.READING, "predicted"),
}
SHOWN = (*IN_VIEW, *(name for names in SECTIONS.values() for name in names))
# The reader knows nothing of directions and costs, so it shows their columns in a wider role.
TAKES_THE_PLACE_OF = {"lower_is_positive": "scores", "cost_fn": "ignore", "cost_fp": "ignore"}
FOR_THE_READER = {*inspect.signature(read_scores).parameters, "by"} - fields.READING.keys()


def layout() -> dict[str, Any]:
    """What never changes. It is saved with the notebook, so it holds nothing from a table."""

    def described(name: str) -> dict[str, str]:
        label, hint, kind, _choices = FIELDS[name]
        control = kind if isinstance(kind, str) else "text"
        return {"name": name, "label": _(label), "hint": _(hint), "control": control}

    sections = {_(title): names for title, names in SECTIONS.items()}
    return {
        "inView": [described(name) for name in IN_VIEW],
        "sections": [[title, [*map(described, names)]] for title, names in sections.items()],
        "roles": ROLES,
        "labels": {name: _(found.label) for name, found in FIELDS.items()},
    }


@dataclass
class Screen:
    """A table with the answers about it, and the data or the problem that they led to."""

    table: Table | None
    answers: Answers
    data: Scores | None
    problem: InputError | None
    lines: Sequence[ColumnLine] = ()

    def __post_init__(self) -> None:
        if self.data:
            self.lines = self.data.columns
        elif isinstance(self.problem, Question) and self.problem.columns:
            self.lines = self.problem.columns
        elif self.table:
            self._read_without_the_goal(self.table)

    def _read_without_the_goal(self, table: Table) -> None:
        """A wrong cost does not make the label unsure."""
        try:
            self.data = read(table, allow_one_class=True, **self.answers.parsed(FOR_THE_READER))
            self.lines = self.data.columns
        except InputError as error:
            self.lines = getattr(error, "columns", None) or column_lines(table)

    @property
    def candidates(self) -> dict[str, list[Any]]:
        return self.problem.answers if isinstance(self.problem, Question) else {}

    @property
    def suggested(self) -> dict[str, Any]:
        return self.problem.suggested if isinstance(self.problem, Question) else {}

    def roles(self) -> dict[str, str]:
        """Each column's role. A column that is named but not there has one too, to take back."""
        if not (table := self.table):
            return {}
        roles = {line.name: line.role or "" for line in self.lines}
        for role in *ROLES, *COSTS:
            for answer in listed(self.answers.all.get(role)):
                column = column_of(table, answer)
                is_listed = column in roles or (self.problem and role in ROLES)
                if is_listed and roles.get(column, "") in ("", TAKES_THE_PLACE_OF.get(role)):
                    roles[column] = role
        return roles

    def columns(self) -> list[dict[str, Any]]:
        lines = {line.name: line for line in self.lines}
        asked = {str(one) for role in ROLES for one in self.candidates.get(role, [])}
        return [
            {
                "name": name,
                "kind": _(KINDS[lines[name].kind]) if name in lines else _("not in the file"),
                "values": lines[name].values if name in lines else [],
                "role": role,
                "asked": name in asked or name not in lines,
            }
            for name, role in self.roles().items()
        ]

    def fields(self) -> dict[str, dict[str, Any]]:
        """Each field's value, as the user would type it, and what it offers."""
        roles = self.roles()
        label, time = (next((c for c in roles if roles[c] == r), None) for r in ("label", "time"))
        found = {"pos_label": self.data.pos_label if self.data else None, "time": time}
        shown = self.answers.all | {name: value for name, value in found.items() if value}
        described = {}
        for name in SHOWN:
            typed = fields.as_typed(shown.get(name))
            offered = [*self._offered(name, label), *typed]
            words = FIELDS[name].choices
            options = [[one, _(words[one]) if one in words else one] for one in offered]
            described[name] = {"values": typed, "options": [*dict(options).items()]}
        return described

    def _offered(self, name: str, label: str | None) -> list[str]:
        """A question's candidates first, then whatever else would fit."""
        first = [text for one in self.candidates.get(name, []) for text in fields.as_typed(one)]
        columns = self.table.columns if self.table else {}
        if name == "pos_label":
            return first + (columns[label].few_classes if label in columns else [])
        others = {other: column for other, column in columns.items() if other != label}
        if name == "time":
            dates = [line.name for line in self.lines if line.kind == "dates"]
            return [*first, *dates, *others]
        if name in ("by", "predicted"):
            return first + [other for other, column in others.items() if column.few_classes]
        if name == "where":
            return first + fields.as_typed({n: column.few_classes for n, column in columns.items()})
        return [*FIELDS[name].choices] or first
