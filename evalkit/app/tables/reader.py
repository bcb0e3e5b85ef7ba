"""From a table and the user's answers to `Scores`, or to one question about all that is open."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from evalkit._support.checks import looks_reversed, numbered, only_predictions
from evalkit._support.findings import Finding, InputError, warn
from evalkit.app.tables import cells, models, rows
from evalkit.app.tables.column import Column
from evalkit.app.tables.load import load_table
from evalkit.app.tables.outcome import Outcome, auc, find_label, read_outcome
from evalkit.app.tables.question import Question, point
from evalkit.app.tables.scores import DOUBT_CODES, SETTINGS, Scores, negate
from evalkit.app.tables.table import MAX_ROWS, Table, row_ranges

Names = str | Iterable[str] | None
WARNED = (
    *DOUBT_CODES,
    "about_column",
    "left_out_note",
    "left_out_no_label",
    "left_out_no_score",
    "left_out_no_weight",
)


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
        if finding.code in WARNED:
            warn(finding.code, **finding.facts)
    return data


def read(path: Any, *, allow_one_class: bool = False, **given: Any) -> Scores:
    """`read_scores` without its warnings, for a file, a frame or a table that is loaded already."""
    reading = {name: given.pop(name, None) for name in (*SETTINGS, "header")}
    table = path if isinstance(path, Table) else load_table(path, **reading)
    try:
        return _Reading(table, allow_one_class, **given).result()
    except InputError as error:
        guessed = table.encoding and not reading["encoding"] and "utf" not in table.encoding
        if not guessed or str(error.facts).isascii():
            raise
        points = error.facts.get("points", [point("as_said", {}, problem=error)])
        raise Question(
            *points, point("guessed_encoding", {"encoding": []}, tried=table.encoding)
        ) from None


class _Reading:
    """Gives each column its role. It goes on past an open point, to ask about all at once."""

    def __init__(
        self,
        table: Table,
        allow_one_class: bool,
        label: str | None = None,
        scores: Names = None,
        pos_label: object = None,
        lower_is_positive: Names = None,
        where: Mapping[str, Any] | None = None,
        ignore: Names = None,
        **roles: str | None,
    ) -> None:
        self.whole, self.allow_one_class = table, allow_one_class
        self.table, self.where = _select(table, where or {})
        self.open: list[Finding] = []
        self.notes: list[Finding] = []
        self.roles = {
            role: self.table.column(name) for role, name in roles.items() if name is not None
        }
        self.scores, self.low = self._look_up(scores), self._look_up(lower_is_positive)
        spoken_for = [*self.roles.values(), *self._look_up(ignore), *self._look_up([*self.where])]
        self.free = [column for column in self.table.columns.values() if column not in spoken_for]

        self.outcome: Outcome | None = None
        with self._asking():
            unscored = [column for column in self.free if column not in self.scores + self.low]
            truth = (
                find_label(unscored, allow_one_class) if label is None else self.table.column(label)
            )
            if truth in self.scores + self.low:
                raise InputError("label_is_score", column=truth.name)
            self.free = [column for column in self.free if column is not truth]
            self.outcome = read_outcome(truth, pos_label, allow_one_class)
        with self._asking():
            self._choose_scores(label_was_named=label is not None)
        self._examine_rows()
        if self.open:
            raise Question(*self.open)

    def _look_up(self, given: Names) -> list[Column]:
        listed = [] if given is None else [given] if isinstance(given, str | int) else given
        return list(dict.fromkeys(map(self.table.column, listed)))

    @contextmanager
    def _asking(self) -> Iterator[None]:
        try:
            yield
        except Question as question:
            self.open += question.facts["points"]

    def _choose_scores(self, label_was_named: bool) -> None:
        if self.outcome is None:
            if not (self.scores or self.low or models.candidates(self.free)[0]):
                raise Question(models.ask_for_scores(self.free))
            return
        judge, truth = models.Models(self.outcome, self.free), self.outcome.column.name
        if rivals := judge.rival_truths(self.scores or self.low + models.candidates(self.free)[0]):
            self.notes.append(Finding("label_is_cut", label=truth))
            if not label_was_named:
                self.open.append(
                    point("prediction_or_truth", {"label": [*rivals, truth]}, column=truth)
                )
        if self.scores:
            for doubt in judge.doubts([column for column in self.scores if column not in self.low]):
                self.notes.append(
                    doubt if doubt.code in DOUBT_CODES else Finding("maybe_no_model", reason=doubt)
                )
            return
        self.scores, notes = judge.find(self.low)
        self.notes += notes
        # Models are compared on the same rows, so one with many gaps would cost the others theirs.
        scored = {c.name: self._numbers(c)[1] & self.outcome.labelled for c in self.scores}
        counts = {name: np.count_nonzero(present) for name, present in scored.items()}
        shared, fewest = (
            np.count_nonzero(np.all([*scored.values()], axis=0)),
            min(counts, key=counts.__getitem__),
        )
        if counts[fewest] and shared < 0.8 * max(counts.values()):
            reason = Finding("few_scored", column=fewest, shared=shared, most=max(counts.values()))
            raise Question(point("which_scores", {"scores": [*counts]}, reason=reason))

    def _examine_rows(self) -> None:
        free = [column for column in self.free if column not in self.scores]
        if (
            self.outcome
            and "cluster" not in self.roles
            and (case := rows.find_cluster(free, self.outcome))
        ):
            self.roles["cluster"] = case
            self.notes.append(Finding("found_cluster", column=case.name))
            free.remove(case)
        self.open += rows.mixed_sets(free, self.outcome, self.roles.get("cluster"))
        if not {"weight", "count"} & {*self.roles}:
            self.open += rows.weights_or_counts(free, self.outcome, self.scores)

    def _numbers(self, column: Column) -> tuple[np.ndarray, np.ndarray]:
        """A column's scores, and which rows have one. A verdict such as "fail" is 1 or 0."""
        assert self.outcome
        if not column.is_numeric and (flags := self.outcome.flags(column)) is not None:
            return flags.astype(int), column.classes[0] >= 0
        return column.numbers

    def _sizes(self, role: str) -> np.ndarray:
        """Each row's weight or count."""
        column = self.roles[role]
        values = column.filled
        if (wrong := (values < 0) | ((values % 1 > 0) & (role == "count"))).any():
            raise InputError(f"bad_{role}_cell", column=column.name, row=column.first_row(wrong))
        return values

    def _sort_rows(self, reasons: list[tuple[str, Column, np.ndarray]]) -> tuple[np.ndarray, dict]:
        """Which rows are used, and the others by the first reason that applies to each."""
        table, used = self.table, np.ones(len(self.table.rows), bool)
        gone = [("note", "", table.note_rows)]
        if self.where:
            gone.append(("where", "", tuple(self.whole.rows.difference(table.rows).tolist())))
        for reason, column, applies in reasons:
            gone.append((reason, column.name, tuple(table.rows[used & applies].tolist())))
            used &= ~applies
        left_out: dict[str, tuple[int, ...]] = {}
        for reason, name, numbers in (entry for entry in gone if entry[2]):
            left_out[reason] = tuple(sorted(left_out.get(reason, ()) + numbers))
            self.notes.append(
                Finding(
                    f"left_out_{reason}", column=name, count=len(numbers), rows=row_ranges(numbers)
                )
            )
        # In a row that lacks a cell, the later cells may have slipped to the left.
        short = table.rows[used].intersection(table.short_rows) if table.short_rows else []
        if len(short) and (table.sep == " " or [*table.columns.values()][-1].is_numeric):
            raise InputError("too_few_cells", rows=row_ranges(short))
        return used, left_out

    def result(self) -> Scores:
        assert self.outcome
        outcome, truth, table = self.outcome, self.outcome.column, self.table
        numbers = {column: self._numbers(column) for column in self.scores}
        if empty := [column.name for column, (_, present) in numbers.items() if not present.any()]:
            raise InputError("column_without_numbers", column=empty[0])
        sizes = {role: self._sizes(role) for role in ("weight", "count") if role in self.roles}
        used, left_out = self._sort_rows(
            [
                *(("zero", self.roles[role], size == 0) for role, size in sizes.items()),
                ("no_label", truth, ~outcome.labelled),
                *(("no_score", column, ~present) for column, (_, present) in numbers.items()),
                *(("no_weight", self.roles[role], np.isnan(size)) for role, size in sizes.items()),
            ]
        )
        cases = np.flatnonzero(used)
        if "count" in sizes:
            if (total := sizes["count"][used].sum()) > MAX_ROWS:
                raise InputError(
                    "too_many_counted", cases=total, limit=MAX_ROWS, column=self.roles["count"].name
                )
            cases = cases.repeat(sizes["count"][used].astype(int))
        y_true = outcome.y_true[cases]
        if not len(cases) or (y_true.all() == y_true.any() and not self.allow_one_class):
            raise InputError("one_class_left", count=len(y_true), label=truth.name)
        if len(outcome.others) > 1:
            labels = [*truth.classes[1].values()]
            self.notes.append(
                Finding(
                    "class_against_rest",
                    column=truth.name,
                    labels=labels,
                    positive=outcome.pos_label,
                )
            )

        stands_for = (
            np.prod([*sizes.values()], axis=0) if sizes else np.broadcast_to(1.0, len(used))
        )
        waiting = np.flatnonzero(~outcome.labelled)
        waiting = waiting[stands_for[waiting] > 0]
        unlabelled = {c.name: waiting[present[waiting]] for c, (_, present) in numbers.items()}
        with_role = [truth, *self.scores, *self.roles.values(), *self._look_up([*self.where])]
        others = [name for name, column in table.columns.items() if column not in with_role]
        self.notes += [Finding("unused_columns", columns=others)] if others else []
        data = Scores(
            y_true=y_true,
            scores={c.name: _within_bounds(values[cases]) for c, (values, _) in numbers.items()},
            label=truth.name,
            pos_label=outcome.pos_label,
            neg_label=outcome.others[0] if len(outcome.others) == 1 else None,
            cluster=_cluster_codes(self.roles["cluster"], cases)
            if "cluster" in self.roles
            else None,
            weight=sizes["weight"][cases] if "weight" in sizes else None,
            roles={role: c.name for role, c in self.roles.items()}
            | ({"where": self.where} if self.where else {}),
            rows_used=int(np.count_nonzero(used)),
            left_out=left_out,
            findings=(*table.notes, *self.notes),
            other_columns=tuple(others),
            _table=table,
            _cases=cases,
            _unlabelled={
                c.name: (v[unlabelled[c.name]], stands_for[unlabelled[c.name]])
                for c, (v, _) in numbers.items()
            },
            **{name: getattr(table, name) for name in ("source", *SETTINGS)},
        )
        data = negate(data, [column.name for column in self.low])
        return replace(data, findings=(*data.findings, *_about_scores(data)))


def _select(table: Table, where: Mapping[str, Any]) -> tuple[Table, dict[str, Any]]:
    """The rows that hold the wanted values, and `where` under the table's own column names."""
    if not isinstance(where, Mapping):
        raise InputError("bad_where")
    spelt = {}
    for name, wanted in where.items():
        column, several = table.column(name), pd.api.types.is_list_like(wanted)
        spelling, kept, words = column.classes[1], np.zeros(len(table.rows), bool), []
        for value in wanted if several else [wanted]:
            keys = cells.synonyms(value, spelling) & {*spelling}
            if not keys:
                answers = {"where": [{column.name: word} for word in spelling.values()]}
                raise Question(
                    point(
                        "unknown_value",
                        answers,
                        column=column.name,
                        given=value,
                        values=[*spelling.values()],
                    )
                )
            kept |= column.holds(keys)
            words.append(spelling[min(keys)])
        if not words:
            raise InputError("bad_where")
        table, spelt[column.name] = table.keep(kept), words if several else words[0]
    return table, spelt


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
    y, step = data.y_true, 1 + len(data.y_true) // 10_000
    sizes = int(np.count_nonzero(y)), int(np.count_nonzero(~y))
    unfit = [found.facts["column"] for found in data.findings if found.code == "confidence_scores"]
    for name, values in data.scores.items() if min(sizes) else []:
        if only_predictions(values):
            doubt = Finding("hard_predictions", name="y_score", low=int(values.min()), high=1)
            yield Finding("about_column", column=name, doubt=doubt)
        # A sample clears most large columns without sorting them.
        is_low = data.weight is None and name not in unfit and auc(y[::step], values[::step]) <= 0.5
        if is_low and looks_reversed(area := auc(y, values), *sizes):
            code = "reversed_lower_column" if name in data.lower_is_positive else "reversed_column"
            yield Finding("about_column", column=name, doubt=Finding(code, auc=area))
