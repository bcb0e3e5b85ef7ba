"""From a table and the user's answers to `Scores`, or to one question about all that is open."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from evalkit._support import checks, text
from evalkit._support.findings import Finding, InputError, warn
from evalkit.app.tables.column import names_of
from evalkit.app.tables.dates import ORDERED_FORMATS
from evalkit.app.tables.load import load_table
from evalkit.app.tables.question import Question
from evalkit.app.tables.roles import column_lines
from evalkit.app.tables.rules import Decision, decide
from evalkit.app.tables.scores import DOUBT_CODES, LOSSES, SETTINGS, Scores, negate
from evalkit.app.tables.source import Source
from evalkit.app.tables.table import Table
from evalkit.roc import share_of_pairs_won

EXTRAS = ("cluster", "weight", "count", "time")
CHOICES = {"date_order": list(ORDERED_FORMATS), "seen": ["drop", "keep"]}
QUICK_ROWS = 10_000  # These show that a model is not reversed, without sorting all its scores.

Names = str | Iterable[str] | None


def read_scores(
    path: Any,
    label: str | None = None,
    scores: Names = None,
    pos_label: object = None,
    *,
    lower_is_positive: Names = None,
    predicted: Names = None,
    where: Mapping[str, Any] | None = None,
    seen: str | None = None,
    cluster: str | None = None,
    weight: str | None = None,
    count: str | None = None,
    time: str | None = None,
    date_order: str | None = None,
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
    predicted : str or list of str, optional
        The column of predicted classes. A score that is the confidence in that class is rebuilt
        as the probability of the positive class. If its words are not the label's, add the one
        that means positive, as in "verdict=spam".
    where : dict, optional
        The rows to keep, as in {"set": "test"}. A list keeps several values.
    seen : {"drop", "keep"}, optional
        What to do with kept rows whose id, such as a patient's, is in the training rows too.
    cluster : str, optional
        The column that says which rows belong together, such as a patient's id.
    weight, count : str, optional
        A column of sampling weights, and one that says how many cases each row stands for.
    time : str, optional
        The column that says when each case came: dates, years or plain numbers.
    date_order : {"dmy", "mdy", "ymd"}, optional
        The order of day, month and year, for dates such as 01/02/2025 that do not show it.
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
    _check_arguments(given)
    reading = {name: given.get(name) for name in (*SETTINGS, "header")}
    table = path if isinstance(path, Table) else load_table(path, **reading)
    try:
        decision = decide(table, given, allow_one_class)
        if decision.roles.points:
            raise decision.roles.question()
        data = _gather(decision, allow_one_class)
    except Question as question:
        question.columns = question.columns or column_lines(table)
        tried = table.origin.get("encoding", "utf-8")
        if "utf" not in tried and not reading["encoding"] and not str(question.answers).isascii():
            question.more += (Question("guessed_encoding", encoding=[], tried=tried),)
        raise
    low = names_of(decision.roles.low)
    data = negate(data, low)
    return replace(data, findings=(*data.findings, *_about_scores(data)))


def _check_arguments(given: Mapping[str, Any]) -> None:
    for name, choices in CHOICES.items():
        if given.get(name) is not None:
            checks.check_choice(given[name], name, choices)
    for name in "label", *EXTRAS:
        if len(text.listed(given.get(name))) > 1:
            raise InputError("one_column_only", name=name)


def _gather(decision: Decision, allow_one_class: bool) -> Scores:
    """The cases in the rows that have all they need, and an account of the rest."""
    roles, truth, scores, times, seen = decision
    table, label = roles.table, truth.column.name
    extras = {role: column for role in EXTRAS for column in roles.columns[role]}
    scores = [truth.as_score(column) for column in scores]
    source = Source(table, truth, scores, extras, roles.sure(), times, seen)
    used, left_out = source.used_rows()
    cases = source.cases(used)
    y_true = cases["y_true"]
    if not len(y_true) or (y_true.all() == y_true.any() and not allow_one_class):
        raise InputError("one_class_left", count=len(y_true), label=label)
    if times is not None and cases["time"].min() == cases["time"].max():
        raise InputError("one_time", column=extras["time"].name)

    notes = table.notes + roles.notes + left_out
    if len(truth.others) > 1:
        labels, positive = truth.column.classes[1], truth.pos_label
        notes.append(Finding("class_against_rest", column=label, labels=labels, positive=positive))
    unused = [name for name in table.columns if source.roles.get(name) in (None, "by", "ignore")]
    unused = [name for name in unused if name not in table.where]
    if unused:
        notes.append(Finding("unused_columns", columns=unused))
    where = {"where": table.where} if table.where else {}
    return Scores(
        **cases,
        label=label,
        pos_label=truth.pos_label,
        neg_label=truth.others[0] if len(truth.others) == 1 else None,
        roles={role: column.name for role, column in extras.items()} | where,
        findings=tuple(notes),
        other_columns=tuple(unused),
        _source=source,
        **table.origin,
    )


def _about_scores(data: Scores) -> Iterator[Finding]:
    """What `roc_auc` would warn of (hard predictions, reversed scores), with the column's name."""
    unfit = [found.facts["column"] for found in data.findings if found.code == "confidence_scores"]
    for name, values in data.scores.items():
        if checks.only_predictions(values):
            doubt = Finding("hard_predictions", name="y_score", low=int(values.min()), high=1)
            yield Finding("about_column", column=name, doubt=doubt)
        cases = checks.Cases(data.y_true, values)
        some = cases.take(slice(None, None, 1 + len(values) // QUICK_ROWS))
        is_fine = all(some.class_sizes) and share_of_pairs_won(some) > 0.5
        if is_fine or name in unfit or data.weight is not None or not all(cases.class_sizes):
            continue
        if checks.looks_reversed(auc := share_of_pairs_won(cases), *cases.class_sizes):
            code = "reversed_lower_column" if name in data.lower_is_positive else "reversed_column"
            yield Finding("about_column", column=name, doubt=Finding(code, auc=auc))
