"""Outcomes and scores, chosen from a table, with an account of what was read."""

import re
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from evalkit.language import N_, _
from evalkit.stats.checks import warn
from evalkit.stats.ranking import roc_auc
from evalkit.tables import names
from evalkit.tables.column import NO, YES, Column, class_key, is_yes_no
from evalkit.tables.load import load_table
from evalkit.tables.table import Table, listed, row_ranges

SCREEN_ROWS = 10_000
REASONS = {
    "note": N_("Left out as notes, units or totals: {count:,} (row {rows})."),
    "no_label": N_("Left out for a missing label: {count:,} (row {rows})."),
    "no_score": N_("Left out for a missing score: {count:,} (row {rows})."),
}


@dataclass(frozen=True, eq=False, repr=False)
class Scores:
    """What `read_scores` read. `left_out` maps each reason to the numbers of its rows."""

    y_true: np.ndarray
    scores: dict[str, np.ndarray]
    label: str
    pos_label: str
    left_out: dict[str, tuple[int, ...]]
    notes: tuple[str, ...]
    source: str
    encoding: str | None
    sep: str | None
    decimal: str | None
    sheet: str | None

    @property
    def rows_used(self) -> int:
        return len(self.y_true)

    def __repr__(self) -> str:
        found = {name: getattr(self, name) for name in ("encoding", "sep", "decimal", "sheet")}
        settings = ", ".join(f"{name}={value!r}" for name, value in found.items() if value)
        lines = [
            f"{self.source} ({settings})" if settings else self.source,
            _("Label: {label!r}, with {positive!r} as the positive class.").format(
                label=self.label, positive=self.pos_label
            ),
            _("Scores: {columns}.").format(columns=listed(self.scores, most=len(self.scores))),
            _("Rows used: {rows:,}, of which {positives:,} positive.").format(
                rows=self.rows_used, positives=np.count_nonzero(self.y_true)
            ),
        ]
        return "\n".join([*lines, *_explain(self.left_out), *self.notes])


def read_scores(
    path: Any,
    label: str | None = None,
    scores: str | Iterable[str] | None = None,
    pos_label: object = None,
    *,
    encoding: str | None = None,
    sep: str | None = None,
    decimal: str | None = None,
    sheet: str | int | None = None,
    header: int | None = None,
) -> Scores:
    """Read outcomes and scores from a CSV, TSV or Excel file, or a pandas or polars frame.

    Whatever is left as None is found from the data, or asked for if the data leave a doubt.
    `header` is the number of the row with the column names, or False if there is none;
    rows and sheets count from 1.
    """
    table = load_table(
        path, encoding=encoding, sep=sep, decimal=decimal, sheet=sheet, header=header
    )
    return choose_scores(table, label, scores, pos_label)


def choose_scores(
    table: Table,
    label: str | None = None,
    scores: str | Iterable[str] | None = None,
    pos_label: object = None,
) -> Scores:
    """`read_scores` for a table that is loaded already."""
    wanted = [] if scores is None else [scores] if isinstance(scores, str | int) else list(scores)
    columns = [table.column(name) for name in wanted]
    truth = _find_label(table, columns) if label is None else table.column(label)
    if truth in columns:
        raise ValueError(
            _(
                "{column!r} cannot be both label and score. Change label=... or scores=[...]."
            ).format(column=truth.name)
        )
    positives, doubts = _positive_classes(truth, pos_label)
    doubts += _pooled_groups(table, truth)
    notes = list(table.notes)
    if not columns:
        columns = _without_complement(_find_scores(table, truth), positives)
        notes += _notes_on_choice(table, truth, columns)

    codes, spelling = truth.classes
    numbers = {column.name: column.numbers for column in columns}
    rows = truth.values.index
    labelled, scored = codes >= 0, np.ones(len(rows), dtype=bool)
    for name, (_values, present) in numbers.items():
        if not present.any():
            raise ValueError(
                _("Column {column!r} holds no numbers. Pick another with scores=[...].").format(
                    column=name
                )
            )
        scored &= present
    # Models are compared case by case, so a row missing for one is left out for all.
    used = labelled & scored
    y_true = np.isin(codes, [i for i, key in enumerate(spelling) if key in positives], kind="sort")[
        used
    ]
    if y_true.all() or not y_true.any():
        raise ValueError(
            _(
                "The {count:,} rows with a label and every score do not hold both classes of "
                "{label!r}. Both are needed: add cases, or change label=... or scores=[...]."
            ).format(count=len(y_true), label=truth.name)
        )
    arrays = {name: values[used] for name, (values, _present) in numbers.items()}
    dropped = {
        "note": table.note_rows,
        "no_label": tuple(rows[~labelled].tolist()),
        "no_score": tuple(rows[labelled & ~scored].tolist()),
    }
    left_out = {reason: found for reason, found in dropped.items() if found}
    doubts += [doubt for name in arrays for doubt in _doubts(name, y_true, arrays[name])]
    for message in _explain(left_out) + doubts:
        warn(message)
    return Scores(
        y_true=y_true,
        scores=arrays,
        label=truth.name,
        pos_label=spelling[positives[0]],
        left_out=left_out,
        notes=(*notes, *doubts),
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
        problem = _(
            "There is only one column, {columns}, but a label and a score are needed. "
            "If it holds both, remove any quotes around whole rows, or pass sep=..."
        )
    elif candidates:
        problem = _(
            "It is not clear which column holds the true outcome. "
            "Pass label=... with one of: {columns}."
        )
    else:
        problem = _(
            "No column holds two classes, such as 0 and 1. The columns are: {columns}. "
            "Name the outcome with label=..., or pass sep=... or header=... if these look wrong."
        )
    raise ValueError(problem.format(columns=listed(candidates or table.columns)))


def _find_scores(table: Table, truth: Column) -> list[Column]:
    if likely := table.likely_scores(truth.name):
        return [table.columns[name] for name in likely]
    if candidates := [name for name in table.score_candidates() if name != truth.name]:
        problem = _(
            "It is not clear which columns hold scores, if any do. The columns with numbers are: "
            "{columns}. Pass scores=[...] with those you mean."
        )
    else:
        problem = _(
            "No column holds numbers that could be scores. The columns are: {columns}. "
            "Add a column of scores, or name it with scores=[...] to see what is wrong with it."
        )
    raise ValueError(problem.format(columns=listed(candidates or table.columns)))


def _without_complement(columns: list[Column], positives: list[str]) -> list[Column]:
    """Of the two columns from `predict_proba`, the one named after the positive class."""
    named = [c for c in columns if class_key(re.split(r"[\W_]", c.name)[-1]) in positives]
    if len(columns) == 2 and len(named) == 1:
        (first, has_first), (second, has_second) = (column.numbers for column in columns)
        if np.allclose((first + second)[has_first & has_second], 1, atol=0.002):
            return named
    return columns


def _pooled_groups(table: Table, truth: Column) -> list[str]:
    """A doubt for each column that suggests the rows of several models or splits are stacked."""
    doubt = _(
        "Column {column!r} divides the rows into groups ({groups}), which are pooled here. "
        "Keep the rows of one group, or give each model a column of its own."
    )
    return [
        doubt.format(column=name, groups=listed(table.label_values(name)))
        for name, column in table.columns.items()
        if column is not truth and names.says(name, names.GROUP)
        if not column.is_numeric and column.class_count > 1
    ]


def _notes_on_choice(table: Table, truth: Column, chosen: list[Column]) -> list[str]:
    notes = []
    if len(chosen) > 1:
        notes.append(_("Several columns look like scores, and all were taken."))
    if others := [name for name, column in table.columns.items() if column not in (truth, *chosen)]:
        notes.append(_("Columns not used: {columns}.").format(columns=listed(others)))
    return notes


def _positive_classes(truth: Column, pos_label: object) -> tuple[list[str], list[str]]:
    """The keys of the positive class, and a doubt if several classes make up the rest."""
    codes, spelling = truth.classes
    yes_no = is_yes_no(set(spelling))
    wanted = "1" if pos_label is None else class_key(pos_label)
    alike = next((words for words in (YES, NO) if yes_no and wanted in words), {wanted})
    positives = [key for key in spelling if key in alike]
    facts = {"column": truth.name, "labels": listed(spelling.values()), "positive": pos_label}
    if len(spelling) < 2:
        problem = _(
            "Column {column!r} holds fewer than two classes ({labels}). Both are needed: "
            "add cases, or pick another column with label=..."
        )
    elif pos_label is not None and not positives:
        problem = _(
            "Column {column!r} has no label {positive!r}. Pass pos_label=... with one of: {labels}."
        )
    elif yes_no or (pos_label is not None and len(spelling) == 2):
        return positives, []
    elif pos_label is not None:
        against = _("Column {column!r} holds {labels}: {positive!r} is judged against the rest.")
        return positives, [against.format(**facts)]
    elif len(spelling) == 2:
        problem = _("Column {column!r} holds {labels}. Say which is positive with pos_label=...")
    else:
        rarest = int(np.bincount(codes[codes >= 0]).argmin())
        facts |= {
            "rare": [*spelling.values()][rarest],
            "row": truth.values.index[codes == rarest][0],
        }
        problem = _(
            "Column {column!r} holds more than two labels: {labels}. The rarest, {rare!r}, first "
            "appears in row {row}. Correct it, or pass pos_label=... to judge one against the rest."
        )
    raise ValueError(problem.format(**facts))


def _doubts(name: str, y_true: np.ndarray, y_score: np.ndarray) -> list[str]:
    """What `roc_auc` warns of (reversed scores, hard predictions), with the column's name."""
    # A sample of each class clears most large columns without sorting them.
    classes = np.flatnonzero(y_true), np.flatnonzero(~y_true)
    sample = np.concatenate([rows[:: max(1, len(rows) // SCREEN_ROWS)] for rows in classes])
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        if roc_auc(y_true[sample], y_score[sample]) < 0.49 or caught:
            caught.clear()
            roc_auc(y_true, y_score)
    template = _("Column {column!r}: {doubt}")
    return [template.format(column=name, doubt=doubt.message) for doubt in caught]


def _explain(left_out: dict[str, tuple[int, ...]]) -> list[str]:
    return [
        _(REASONS[reason]).format(count=len(rows), rows=row_ranges(rows))
        for reason, rows in left_out.items()
    ]
