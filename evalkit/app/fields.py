"""Each argument of a report, as the command, the form and the page present it."""

import ast
import shlex
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from evalkit._support.findings import InputError, python_spelling
from evalkit._support.language import N_, _
from evalkit._support.text import listed


def number(typed: str) -> float:
    """A number as people write it: 1,000 or 0,5 or 5%."""
    from evalkit.app.tables import cells  # It needs pandas, which --help should not wait for.

    value = cells.number(cells.fold(typed))
    return float(typed) if value is None else value


def cost(typed: str) -> float | str:
    """A number, or else the name of a column."""
    try:
        return number(typed)
    except ValueError:
        return typed


def row(typed: str) -> int:
    return False if typed.lower() == "none" else int(typed)


def conditions(typed: Iterable[str]) -> dict[str, Any]:
    """`where` from texts such as "set=test". A column that comes twice keeps both values."""
    found: dict[str, list[str]] = {}
    for column, equals, value in (condition.partition("=") for condition in typed):
        if not equals:
            raise InputError("bad_where")
        found.setdefault(column, []).append(value)
    return {column: values if values[1:] else values[0] for column, values in found.items()}


class Field(NamedTuple):
    """`kind` reads what is typed. Or it is "one" or "many", for a choice from the table."""

    label: str
    hint: str
    kind: Callable[[str], Any] | str = str
    choices: Mapping[str, str] = {}  # If the answers are fixed: each, with its words in the form.


COLUMNS = {
    "label": Field(N_("Label"), N_("the column of true outcomes"), "one"),
    "pos_label": Field(N_("Positive class"), N_("the outcome that counts as positive"), "one"),
    "scores": Field(N_("Scores"), N_("the columns of scores, one for each model"), "many"),
    "lower_is_positive": Field(
        N_("Scores, low is positive"), N_("the scores that run that way"), "many"
    ),
    "predicted": Field(N_("Predicted class"), N_("the column of the model's own verdicts"), "many"),
    "cost_fn": Field(N_("Cost of a miss"), N_("a number, or a column"), cost),
    "cost_fp": Field(N_("Cost of a false alarm"), N_("a number, or a column"), cost),
}
GOAL = {
    "min_recall": Field(N_("Recall at least"), N_("a limit, such as 90%"), number),
    "min_precision": Field(N_("Precision at least"), N_("a limit, such as 50%"), number),
    "max_fpr": Field(N_("FPR at most"), N_("a limit, such as 1%"), number),
    "max_alerts": Field(N_("Alerts at most"), N_("a limit, such as 200"), number),
    "prevalence": Field(N_("Real base rate"), N_("if the file was rebalanced"), number),
    "threshold": Field(N_("Threshold to check"), N_("the one that you use now"), number),
}
ROLES = {
    "where": Field(N_("Rows to keep"), N_("a column and a value, such as set=test"), "many"),
    "ignore": Field(N_("Ignore"), N_("the columns that mean nothing here"), "many"),
    "cluster": Field(N_("Cluster"), N_("the id of rows that belong together"), "one"),
    "weight": Field(N_("Weight"), N_("the column of sampling weights"), "one"),
    "count": Field(N_("Count"), N_("the column of how many cases a row stands for"), "one"),
    "missing": Field(
        N_("Rows with gaps"),
        N_("not_flagged or leave_out"),
        "one",
        {"not_flagged": N_("No score means not flagged"), "leave_out": N_("Leave them out")},
    ),
    "seen": Field(
        N_("Seen in training"),
        N_("drop or keep, for test rows whose id is in the training rows"),
        "one",
        {"drop": N_("Leave them out"), "keep": N_("Keep them")},
    ),
}
PAGE = {
    "by": Field(N_("Results by"), N_("a column of groups, such as sites"), "one"),
    "time": Field(N_("Date"), N_("the column that says when each case came"), "one"),
    "date_order": Field(
        N_("Order in a date"),
        N_("dmy, mdy or ymd"),
        "one",
        {
            "dmy": N_("Day, month, year"),
            "mdy": N_("Month, day, year"),
            "ymd": N_("Year, month, day"),
        },
    ),
    "title": Field(N_("Title"), N_("the heading of the report")),
    "unit": Field(N_("Unit of cost"), N_("such as EUR")),
}
READING = {
    "sheet": Field(N_("Sheet"), N_("a name, or a number from 1")),
    "header": Field(N_("Header row"), N_("a number, or none"), row),
    "sep": Field(N_("Separator"), N_("one character, or tab")),
    "decimal": Field(N_("Decimal mark"), N_("a point or a comma")),
    "encoding": Field(N_("Encoding"), N_("such as utf-8 or gbk")),
}
FIELDS = COLUMNS | GOAL | ROLES | PAGE | READING


def flag(name: str) -> str:
    return "--score" if name == "scores" else "--" + name.replace("_", "-")


def as_flag(name: str, value: str) -> str:
    """An argument of a message, ready to paste into a command."""
    if name not in FIELDS:
        return python_spelling(name, value)
    return " ".join([flag(name), *map(shlex.quote, _typed(value))])


def as_label(name: str, value: str) -> str:
    """An argument of a message, by its label in the form."""
    if name not in FIELDS:
        return python_spelling(name, value)
    label, words = f"“{_(FIELDS[name].label)}”", FIELDS[name].choices
    typed = [_(words[one]) if one in words else one for one in _typed(value)]
    return f"{label} ({', '.join(typed)})" if typed else label


def _typed(python: str) -> list[str]:
    """What to type where Python takes this value. Nothing, if the value is only a placeholder."""
    try:
        value = ast.literal_eval(python.replace(", …]", "]") or "...")
    except (ValueError, SyntaxError):
        value = python
    return as_typed(value)


def as_typed(value: Any) -> list[str]:
    """An argument's value as the texts that stand for it in a command or in the form."""
    if isinstance(value, dict):
        return [f"{column}={one}" for column, kept in value.items() for one in listed(kept)]
    return ["none" if one is False else str(one) for one in listed(value) if one is not ...]
