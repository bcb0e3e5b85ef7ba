"""Outcomes and scores, chosen from a table, with an account of what was read."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from evalkit._support.findings import Finding, InputError, Spelling, python_spelling, warn
from evalkit._support.language import _
from evalkit._support.text import listing
from evalkit.app.tables import names
from evalkit.app.tables.column import Column, class_key
from evalkit.app.tables.load import load_table
from evalkit.app.tables.outcome import read_outcome
from evalkit.app.tables.table import Table, row_ranges
from evalkit.roc import roc_auc

SCREEN_ROWS = 10_000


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
        found = {name: getattr(self, name) for name in ("encoding", "sep", "decimal", "sheet")}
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
        The columns in which a low score means positive. Their numbers are not changed.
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
    columns = [table.column(name) for name in _listed(scores)]
    lower = [table.column(name) for name in _listed(lower_is_positive)]
    truth = _find_label(table, columns + lower) if label is None else table.column(label)
    if truth in columns + lower:
        raise InputError("label_is_score", column=truth.name)
    outcome = read_outcome(truth, pos_label, allow_one_class)
    doubts = _pooled_groups(table, truth)
    if len(outcome.others) > 1:
        labels = list(truth.classes[1].values())
        facts = {"column": truth.name, "labels": labels, "positive": pos_label}
        doubts.append(Finding("class_against_rest", **facts))
    notes = list(table.notes)
    if not columns:
        likely = [table.columns[name] for name in table.likely_scores(truth.name)]
        columns = list(dict.fromkeys(likely + lower)) or _find_scores(table, truth)
        columns = _without_complement(columns, outcome.positives)
        notes += _notes_on_choice(table, truth, columns)
    if stray := [column.name for column in lower if column not in columns]:
        raise InputError("lower_is_no_score", columns=stray)

    numbers = {column.name: column.numbers for column in columns}
    rows = truth.values.index
    labelled, scored = truth.labelled, np.ones(len(rows), dtype=bool)
    for name, (_values, present) in numbers.items():
        if not present.any():
            raise InputError("column_without_numbers", column=name)
        scored &= present
    # Models are compared case by case, so a row missing for one is left out for all.
    used = labelled & scored
    y_true = outcome.y_true[used]
    one_class = y_true.all() or not y_true.any()
    if not used.any() or (one_class and not allow_one_class):
        raise InputError("one_class_left", count=len(y_true), label=truth.name)
    arrays = {name: values[used] for name, (values, _present) in numbers.items()}
    dropped = {
        "note": table.note_rows,
        "no_label": tuple(rows[~labelled].tolist()),
        "no_score": tuple(rows[labelled & ~scored].tolist()),
    }
    left_out = {reason: found for reason, found in dropped.items() if found}
    low = tuple(dict.fromkeys(column.name for column in lower))
    for name in () if one_class else arrays:
        doubts += _doubts(name, ~y_true if name in low else y_true, arrays[name], name in low)
    for doubt in _explain(left_out) + doubts:
        warn(doubt.code, **doubt.facts)
    return Scores(
        y_true=y_true,
        scores=arrays,
        label=truth.name,
        pos_label=outcome.pos_label,
        neg_label=outcome.others[0] if len(outcome.others) == 1 else None,
        lower_is_positive=low,
        left_out=left_out,
        findings=(*notes, *doubts),
        source=table.source,
        encoding=table.encoding,
        sep=table.sep,
        decimal=table.decimal,
        sheet=table.sheet,
    )


def _find_label(table: Table, scores: list[Column]) -> Column:
    likely = [name for name in table.likely_labels() if table.columns[name] not in scores]
    if len(likely) == 1:
        return table.columns[likely[0]]
    candidates = table.label_candidates()
    if len(table.columns) == 1:
        problem = "one_column"
    elif candidates:
        problem = "unclear_label"
    else:
        problem = "no_label_column"
    raise InputError(problem, columns=list(candidates or table.columns))


def _find_scores(table: Table, truth: Column) -> list[Column]:
    if likely := table.likely_scores(truth.name):
        return [table.columns[name] for name in likely]
    if candidates := [name for name in table.score_candidates() if name != truth.name]:
        problem = "unclear_scores"
    else:
        problem = "no_score_column"
    raise InputError(problem, columns=list(candidates or table.columns))


def _without_complement(columns: list[Column], positives: set[str]) -> list[Column]:
    """Of the two columns from `predict_proba`, the one named after the positive class."""
    named = [c for c in columns if class_key(re.split(r"[\W_]", c.name)[-1]) in positives]
    if len(columns) == 2 and len(named) == 1:
        (first, has_first), (second, has_second) = (column.numbers for column in columns)
        if np.allclose((first + second)[has_first & has_second], 1, atol=0.002):
            return named
    return columns


def _pooled_groups(table: Table, truth: Column) -> list[Finding]:
    """A doubt for each column that suggests the rows of several models or splits are stacked."""
    return [
        Finding("pooled_groups", column=name, groups=table.label_values(name))
        for name, column in table.columns.items()
        if column is not truth and names.says(name, names.GROUP)
        if not column.is_numeric and column.class_count > 1
    ]


def _notes_on_choice(table: Table, truth: Column, chosen: list[Column]) -> list[Finding]:
    notes = []
    if len(chosen) > 1:
        notes.append(Finding("several_scores"))
    if others := [name for name, column in table.columns.items() if column not in (truth, *chosen)]:
        notes.append(Finding("unused_columns", columns=list(others)))
    return notes


def _listed(given: str | Iterable[str] | None) -> list[str]:
    return [] if given is None else [given] if isinstance(given, str | int) else list(given)


def _doubts(name: str, y_true: np.ndarray, y_score: np.ndarray, lower: bool) -> list[Finding]:
    """What `roc_auc` warns of (reversed scores, hard predictions), with the column's name."""
    # A sample of each class clears most large columns without sorting them.
    classes = np.flatnonzero(y_true), np.flatnonzero(~y_true)
    sample = np.concatenate([rows[:: max(1, len(rows) // SCREEN_ROWS)] for rows in classes])
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        if roc_auc(y_true[sample], y_score[sample]) < 0.49 or caught:
            caught.clear()
            roc_auc(y_true, y_score)
    found = [warning.message for warning in caught if isinstance(warning.message, Finding)]
    turned = "reversed_lower_column" if lower else "reversed_column"
    reworded = [Finding(turned, **f.facts) if f.code == "reversed_scores" else f for f in found]
    return [Finding("about_column", column=name, doubt=doubt) for doubt in reworded]


def _explain(left_out: dict[str, tuple[int, ...]]) -> list[Finding]:
    return [
        Finding(f"left_out_{reason}", count=len(rows), rows=row_ranges(rows))
        for reason, rows in left_out.items()
    ]
