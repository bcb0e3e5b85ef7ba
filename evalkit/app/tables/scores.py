"""Outcomes and scores, chosen from a table, with an account of what was read."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from evalkit._support.direction import Direction
from evalkit._support.findings import Finding, InputError, Spelling, python_spelling, warn
from evalkit._support.language import _
from evalkit._support.text import listing
from evalkit.app.tables import choice, names, warning_signs
from evalkit.app.tables.column import Column
from evalkit.app.tables.load import load_table
from evalkit.app.tables.outcome import read_outcome
from evalkit.app.tables.predictions import is_confidence, label_is_cut
from evalkit.app.tables.table import Table, row_ranges

SETTINGS = ("encoding", "sep", "decimal", "sheet")


@dataclass(frozen=True, eq=False, repr=False)
class Scores:
    """What `read_scores` read. `left_out` maps each reason to the numbers of its rows."""

    y_true: np.ndarray
    scores: dict[str, np.ndarray]
    label: str
    pos_label: str
    left_out: dict[str, tuple[int, ...]]
    findings: tuple[Finding, ...]
    source: str
    encoding: str | None
    sep: str | None
    decimal: str | None
    sheet: str | None
    neg_label: str | None = None
    lower_is_positive: tuple[str, ...] = ()

    @property
    def rows_used(self) -> int:
        """The number of cases in `y_true`, and in each array of `scores`."""
        return len(self.y_true)

    @property
    def notes(self) -> tuple[str, ...]:
        """The `findings` in words: what was skipped or not used, and what looks wrong."""
        return tuple(map(str, self.findings))

    def __repr__(self) -> str:
        return "\n".join(self._summary())

    def _summary(self, spell: Spelling = python_spelling) -> list[str]:
        found = {name: getattr(self, name) for name in SETTINGS}
        settings = ", ".join(f"{name}={value!r}" for name, value in found.items() if value)
        lines = [
            f"{self.source} ({settings})" if settings else self.source,
            _("Label: {label!r}, with {positive!r} as the positive class.").format(
                label=self.label, positive=self.pos_label
            ),
            _("Scores: {columns}.").format(columns=listing(list(self.scores), len(self.scores))),
            _("Rows used: {rows:,}, of which {positives:,} positive.").format(
                rows=self.rows_used, positives=np.count_nonzero(self.y_true)
            ),
        ]
        if self.lower_is_positive:
            turned = _(
                "Low means positive in {columns}, so those scores are negated inside evalkit."
            )
            lines.append(turned.format(columns=listing(self.lower_is_positive)))
        return lines + [note.worded(spell) for note in (*_explain(self.left_out), *self.findings)]


def read_scores(
    path: Any,
    label: str | None = None,
    scores: str | Iterable[str] | None = None,
    pos_label: object = None,
    *,
    lower_is_positive: str | Iterable[str] | None = None,
    encoding: str | None = None,
    sep: str | None = None,
    decimal: str | None = None,
    sheet: str | int | None = None,
    header: int | None = None,
) -> Scores:
    """Read true outcomes and scores from a table with one row for each case.

    What you leave out is found from the data. If there is a doubt, the error says what to pass.

    Parameters
    ----------
    path : str, Path or DataFrame
        A CSV, TSV or Excel file, or a pandas or polars frame.
    label : str, optional
        The column of true outcomes.
    scores : str or list of str, optional
        The columns of scores, one for each model.
    pos_label : object, optional
        The positive class. Not needed for 0/1, true/false or yes/no.
    lower_is_positive : str or list of str, optional
        The columns in which a low score means positive. They are negated, so that every function
        can take them as they are. A report turns them back into your own numbers.
    encoding, sep, decimal : str, optional
        The text encoding, the character between columns, and the decimal mark.
    sheet : str or int, optional
        A sheet's name, or its number, counting from 1.
    header : int or False, optional
        The row with the column names, counting from 1, or False if there is none.

    Returns
    -------
    Scores
        `y_true`, a dict of `scores` by column, and what was read and left out.

    Examples
    --------
    >>> import evalkit as ek
    >>> data = ek.read_scores(ek.datasets.example_file())
    >>> data.label, list(data.scores)
    ('bad', ['logistic', 'boosting'])
    """
    table = load_table(
        path, encoding=encoding, sep=sep, decimal=decimal, sheet=sheet, header=header
    )
    return choose_scores(table, label, scores, pos_label, lower_is_positive=lower_is_positive)


def choose_scores(
    table: Table,
    label: str | None = None,
    scores: str | Iterable[str] | None = None,
    pos_label: object = None,
    *,
    lower_is_positive: str | Iterable[str] | None = None,
    allow_one_class: bool = False,
) -> Scores:
    """`read_scores` for a table that is loaded already."""
    wanted, low = _listed(scores), _listed(lower_is_positive)
    if label is None:
        truth = choice.find_label(table, wanted + low, allow_one_class)
    else:
        truth = table.column(label)
    outcome = read_outcome(truth, pos_label, allow_one_class)
    named, lower = (choice.look_up(table, outcome, given) for given in (wanted, low))
    if truth in named + lower:
        raise InputError("label_is_score", column=truth.name)
    columns = named or choice.find_scores(table, outcome, lower)
    if stray := {column.name for column in lower} - {column.name for column in columns}:
        raise InputError("lower_is_no_score", columns=sorted(stray))

    used, left_out = _complete_rows(table, truth, columns)
    y_true = outcome.y_true[used]
    one_class = y_true.all() or not y_true.any()
    if not used.any() or (one_class and not allow_one_class):
        raise InputError("one_class_left", count=len(y_true), label=truth.name)
    arrays = {column.name: _within_bounds(column.numbers[0][used]) for column in columns}

    notes = [*table.notes, *(column.origin for column in columns if column.origin)]
    found = list(label_is_cut(table, outcome, choice.siblings(table, outcome, columns)))
    if label is None and not names.says(truth.name, names.SURE_TRUTH):
        choice.ask_if_prediction(truth, columns, found)
    found += warning_signs.about_rows(table, outcome, columns)
    if named:
        found += warning_signs.about_named(outcome, columns)
    else:
        notes += choice.notes_on_choice(table, outcome, columns)
        found += warning_signs.about_found(outcome, [c for c in columns if c not in lower])
    low = list(dict.fromkeys(column.name for column in lower))
    for column in columns:
        name = column.name
        if name not in low and not column.origin and is_confidence(table, outcome, column):
            found.append(Finding("confidence_scores", column=name))
        elif not one_class:
            found += warning_signs.about_scores(name, y_true, arrays[name], name in low)
    for doubt in _explain(left_out) + found:
        warn(doubt.code, **doubt.facts)
    data = Scores(
        y_true=y_true,
        scores=arrays,
        label=truth.name,
        pos_label=outcome.pos_label,
        neg_label=outcome.others[0] if len(outcome.others) == 1 else None,
        left_out=left_out,
        findings=(*notes, *found),
        **{name: getattr(table, name) for name in ("source", *SETTINGS)},
    )
    return negate(data, low)


def negate(data: Scores, columns: list[str]) -> Scores:
    """The same data, with these columns turned so that a high score means positive."""
    if stray := [name for name in columns if name not in data.scores]:
        raise InputError("lower_is_no_score", columns=stray)
    new = [name for name in columns if name not in data.lower_is_positive]
    turned = {name: Direction(lower_is_positive=True).turn(data.scores[name]) for name in new}
    lower = (*data.lower_is_positive, *turned)
    return replace(data, scores=data.scores | turned, lower_is_positive=lower)


def _listed(given: str | Iterable[str] | None) -> list[str]:
    return [] if given is None else [given] if isinstance(given, str | int) else list(given)


def _complete_rows(
    table: Table, truth: Column, columns: list[Column]
) -> tuple[np.ndarray, dict[str, tuple[int, ...]]]:
    """Which rows have a label and every score, and the numbers of the others by reason."""
    if empty := [column.name for column in columns if not column.numbers[1].any()]:
        raise InputError("column_without_numbers", column=empty[0])
    # Models are compared case by case, so a row missing for one is left out for all.
    scored = np.all([column.numbers[1] for column in columns], axis=0)
    dropped = {
        "note": table.note_rows,
        "no_label": tuple(truth.values.index[~truth.labelled].tolist()),
        "no_score": tuple(truth.values.index[truth.labelled & ~scored].tolist()),
    }
    return truth.labelled & scored, {reason: rows for reason, rows in dropped.items() if rows}


def _within_bounds(values: np.ndarray) -> np.ndarray:
    """Probabilities without the rounding error that takes one just past 0 or 1."""
    if values.dtype.kind != "f":
        return values
    beyond = max(-values.min(), values.max() - 1)
    return values.clip(0, 1) if 0 < beyond < 1e-6 * min(1, values.max()) else values


def _explain(left_out: dict[str, tuple[int, ...]]) -> list[Finding]:
    return [
        Finding(f"left_out_{reason}", count=len(rows), rows=row_ranges(rows))
        for reason, rows in left_out.items()
    ]
