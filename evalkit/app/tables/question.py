"""What the reader asks, where the facts leave more than one reading."""

from collections.abc import Sequence
from textwrap import indent
from typing import Any, NamedTuple

from evalkit._support import text
from evalkit._support.findings import Finding, InputError, Spelling, python_spelling
from evalkit._support.language import N_, _

KINDS = {
    "two_classes": N_("two classes"),
    "probabilities": N_("between 0 and 1"),
    "numbers": N_("other numbers"),
    "dates": N_("dates or years"),
    "few_words": N_("a few words"),
    "many_words": N_("many words"),
    "one_value": N_("one value or none"),
}
MOST_LINES = 20


class ColumnLine(NamedTuple):
    """One line in the table of columns. The role is the name of an argument, or None."""

    name: str
    kind: str
    values: list[str]
    role: str | None


class Question(InputError):
    """An open point. A fact that is a list under an argument's name holds the possible answers."""

    more: tuple["Question", ...] = ()  # The other open points, which are asked with it.
    columns: Sequence[ColumnLine] = ()
    to_paste: dict[str, Any] = {}  # An argument for each point. Only the user can fill in a `...`.

    @property
    def answers(self) -> dict[str, list[Any]]:
        """The candidates of all the points, by argument."""
        answers: dict[str, list[Any]] = {}
        for point in self, *self.more:
            for name, fact in point.facts.items():
                if isinstance(fact, list):
                    known = answers.setdefault(name, [])
                    known.extend([answer for answer in fact if answer not in known])
        return answers

    @property
    def suggested(self) -> dict[str, Any]:
        """The likeliest answers, by argument. They never name a column that may be no model."""
        return {name: value for name, value in self.to_paste.items() if value is not ...}

    def points(self, spell: Spelling = python_spelling) -> list[str]:
        """Each open point in words."""
        return [InputError.worded(point, spell) for point in (self, *self.more)]

    def worded(self, spell: Spelling = python_spelling) -> str:
        """The open points, the table of columns, and the arguments to paste."""
        parts = ["\n".join(self.points(spell))]
        if self.to_paste:
            parts += [indent(self._table(), "  "), self._last_line(spell)]
        return "\n\n".join(parts)

    def _table(self) -> str:
        """In a wide table, the columns that have a role or are asked about come first."""
        asked = {name for names in self.answers.values() for name in names if isinstance(name, str)}
        by_interest = sorted(self.columns, key=lambda line: (not line.role, line.name not in asked))
        shown = [line for line in self.columns if line in by_interest[:MOST_LINES]]
        rows = [[_("Column"), _("Kind"), _("Values"), _("Role")]]
        for name, kind, values, role in shown:
            rows.append([name, _(KINDS[kind]), ", ".join(values), role or "?" * (name in asked)])
        # Each column is laid out alone, so that all are aligned left.
        laid_out = (
            text.table([[cell, "|"] for cell in cells]) for cells in zip(*rows, strict=True)
        )
        pieces = ([line[:-1] for line in column.split("\n")] for column in laid_out)
        lines = ["".join(row).rstrip() for row in zip(*pieces, strict=True)]
        if hidden := len(self.columns) - len(shown):
            lines.append(str(Finding("more_columns", count=hidden)))
        return "\n".join(lines)

    def _last_line(self, spell: Spelling) -> str:
        typed = {name: "..." if v is ... else repr(v) for name, v in self.to_paste.items()}
        spelt = [spell(name, value) for name, value in typed.items()]
        if spell is python_spelling:
            arguments = ", ".join(spelt)
        else:  # A flag is spelt without the blank for its value.
            blanks = [" ..." * (value == "...") for value in typed.values()]
            arguments = " ".join(map(str.__add__, spelt, blanks))
        code = "fill_in_and_paste" if "..." in typed.values() else "paste"
        return str(Finding(code, arguments=arguments))


def at_once(points: list[Question]) -> Question:
    """The first of these points, with the others to be asked with it."""
    points[0].more = tuple(points[1:])
    return points[0]
