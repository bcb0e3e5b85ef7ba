"""From a table and the user's answers to `Scores`, or to one question about all that is open."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from evalkit._support.checks import Cases, looks_reversed, numbered, only_predictions
from evalkit._support.findings import Finding, InputError, warn
from evalkit._support.text import listing
from evalkit.app.tables import cells
from evalkit.app.tables.column import Column, names_of
from evalkit.app.tables.load import load_table
from evalkit.app.tables.question import Question, point
from evalkit.app.tables.roles import Names, Roles, find_roles
from evalkit.app.tables.scores import DOUBT_CODES, SETTINGS, Scores, negate
from evalkit.app.tables.table import MAX_ROWS, Table
from evalkit.roc import share_of_pairs_won

LOSSES = ("left_out_note", "left_out_no_label", "left_out_no_score", "left_out_no_weight")


def read_scores(
    path: Any,
    label: str | None = None,
    scores: Names = None,
    pos_label: object = None,
    *,
    lower_is_positive: Names = None,
    where: Mapping[str, Any] | None = None,
    cluster: str | None = None,
    weight: str | None = None,
    count: str | None = None,
    ignore: Names = None,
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
    where : dict, optional
        The rows to keep, as in {"set": "test"}. A list keeps several values.
    cluster : str, optional
        The column that says which rows belong together, such as a patient's id.
    weight, count : str, optional
        A column of sampling weights, and one that says how many cases each row stands for.
    ignore : str or list of str, optional
        Columns that mean nothing here, so that nothing is asked about them.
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
    data = read(**locals())
    for finding in data.findings:
        if finding.code in (*DOUBT_CODES, *LOSSES, "about_column"):
            warn(finding.code, **finding.facts)
    return data


def read(path: Any, *, allow_one_class: bool = False, **given: Any) -> Scores:
    """`read_scores` without its warnings, for a file, a frame or a table that is loaded already."""
    reading = {name: given.pop(name, None) for name in (*SETTINGS, "header")}
    table = path if isinstance(path, Table) else load_table(path, **reading)
    try:
        table = table.select(given.pop("where", None) or {})
        roles = find_roles(table, allow_one_class, **given)
        data = _gather(table, roles, allow_one_class)
    except InputError as error:
        was_guessed = table.encoding and not reading["encoding"] and "utf" not in table.encoding
        if not was_guessed or str(error.facts).isascii():
            raise
        points = error.facts.get("points", [point("as_said", {}, problem=error)])
        guess = point("guessed_encoding", {"encoding": []}, tried=table.encoding)
        raise Question(*points, guess) from None
    data = negate(data, names_of(roles.low))
    return replace(data, findings=(*data.findings, *_about_scores(data)))


def _gather(table: Table, roles: Roles, allow_one_class: bool) -> Scores:
    """The cases in the rows that have all they need, and an account of the rest."""
    outcome, extras, label = roles.outcome, roles.extras, roles.outcome.column.name
    notes = [*table.notes, *roles.notes]
    used, left_out = _sort_rows(table, roles, notes)
    cases = np.flatnonzero(used)
    if "count" in extras:
        counts, name = extras["count"].filled[used], extras["count"].name
        if counts.sum() > MAX_ROWS:
            raise InputError("too_many_counted", cases=counts.sum(), limit=MAX_ROWS, column=name)
        cases = cases.repeat(counts.astype(int))
    y_true = outcome.y_true[cases]
    if not len(cases) or (y_true.all() == y_true.any() and not allow_one_class):
        raise InputError("one_class_left", count=len(y_true), label=label)
    if len(outcome.others) > 1:
        labels, positive = list(outcome.column.classes.words.values()), outcome.pos_label
        notes.append(Finding("class_against_rest", column=label, labels=labels, positive=positive))
    with_role = [label, *names_of(roles.scores), *names_of(extras.values()), *table.where]
    if others := [name for name in table.columns if name not in with_role]:
        notes.append(Finding("unused_columns", columns=others))
    where = {"where": table.where} if table.where else {}
    return Scores(
        y_true=y_true,
        scores={c.name: _within_bounds(c.numbers.exact[cases]) for c in roles.scores},
        label=label,
        pos_label=outcome.pos_label,
        neg_label=outcome.others[0] if len(outcome.others) == 1 else None,
        cluster=_cluster_codes(extras["cluster"], cases) if "cluster" in extras else None,
        weight=extras["weight"].filled[cases] if "weight" in extras else None,
        roles={role: column.name for role, column in extras.items()} | where,
        rows_used=int(np.count_nonzero(used)),
        left_out=left_out,
        findings=tuple(notes),
        other_columns=tuple(others),
        _table=table,
        _roles=roles,
        _cases=cases,
        **{name: getattr(table, name) for name in ("source", *SETTINGS)},
    )


def _sort_rows(table: Table, roles: Roles, notes: list[Finding]) -> tuple[np.ndarray, dict]:
    """Which rows are used, and the numbers of the others under the first reason that applies."""
    used = np.ones(len(table.rows), bool)
    gone = [("left_out_note", "", table.note_rows), ("left_out_where", "", table.unwanted_rows)]
    for code, column, applies in _reasons_to_leave_out(roles):
        gone.append((code, column.name, tuple(table.rows[np.flatnonzero(used & applies)])))
        used &= ~applies
    left_out: dict[str, tuple[int, ...]] = {}
    for code, name, rows in gone:
        if rows:
            reason = code.removeprefix("left_out_")
            left_out[reason] = tuple(sorted(left_out.get(reason, ()) + rows))
            notes.append(Finding(code, column=name, count=len(rows), rows=listing(rows, 10)))
    # In a row that lacks a cell, the later cells may have slipped to the left.
    short = table.rows[used].intersection(table.short_rows) if table.short_rows else []
    if len(short) and (table.sep == " " or list(table.columns.values())[-1].is_numeric):
        raise InputError("too_few_cells", rows=listing(list(short), 10))
    return used, left_out


def _reasons_to_leave_out(roles: Roles) -> Iterator[tuple[str, Column, np.ndarray]]:
    """Each reason's code, the column that gives it, and the rows to which it applies."""
    for role, column in roles.sizes.items():
        size = column.filled
        if (wrong := (size < 0) | ((size % 1 > 0) & (role == "count"))).any():
            code = "bad_count_cell" if role == "count" else "bad_weight_cell"
            raise InputError(code, column=column.name, row=column.first_row(wrong))
        yield "left_out_zero", column, size == 0
    yield "left_out_no_label", roles.outcome.column, ~roles.outcome.labelled
    for column in roles.scores:
        if not column.numbers.present.any():
            raise InputError("column_without_numbers", column=column.name)
        yield "left_out_no_score", column, ~column.numbers.present
    for column in roles.sizes.values():
        yield "left_out_no_weight", column, ~column.numbers.present


def _cluster_codes(column: Column, cases: np.ndarray) -> np.ndarray:
    """Each case's cluster, from 0. A row with no id is a cluster of its own."""
    codes, ids = pd.factorize(column.values)
    if ids.dtype.kind not in "iuf":  # "007" and "7" stay apart, but stray spaces do not count
        written = pd.Series([*map(cells.text, ids), ""])
        codes = pd.factorize(written.mask(written.str.lower().isin(cells.NO_NUMBER)))[0][codes]
    return numbered(np.where(codes < 0, np.nan, codes)[cases])


def _within_bounds(values: np.ndarray) -> np.ndarray:
    """Probabilities without the rounding error that takes one just past 0 or 1."""
    beyond = max(-values.min(), values.max() - 1) if values.dtype.kind == "f" else 0
    return values.clip(0, 1) if 0 < beyond < 1e-6 * min(1, values.max()) else values


def _about_scores(data: Scores) -> Iterator[Finding]:
    """What `roc_auc` would warn of (hard predictions, reversed scores), with the column's name."""
    y = data.y_true
    sizes = int(np.count_nonzero(y)), int(np.count_nonzero(~y))
    unfit = [found.facts["column"] for found in data.findings if found.code == "confidence_scores"]
    for name, values in data.scores.items() if min(sizes) else []:
        if only_predictions(values):
            doubt = Finding("hard_predictions", name="y_score", low=int(values.min()), high=1)
            yield Finding("about_column", column=name, doubt=doubt)
        cases = Cases(y, values)
        some = cases.take(slice(None, None, 1 + len(y) // 10_000))  # spares sorting a large column
        is_fine = 0 < some.positive.mean() < 1 and share_of_pairs_won(some) > 0.5
        if is_fine or name in unfit or data.weight is not None:
            continue
        if looks_reversed(auc := share_of_pairs_won(cases), *sizes):
            code = "reversed_lower_column" if name in data.lower_is_positive else "reversed_column"
            yield Finding("about_column", column=name, doubt=Finding(code, auc=auc))
