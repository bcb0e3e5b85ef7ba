"""What was read: outcomes and scores, with an account of every row and column."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from evalkit._support.direction import Direction
from evalkit._support.findings import Finding, InputError, Spelling, python_spelling
from evalkit._support.language import _
from evalkit.app.tables import cells
from evalkit.app.tables.question import ColumnLine
from evalkit.app.tables.roles import column_lines
from evalkit.app.tables.source import Source

MOST_DIGITS = 20
SETTINGS = ("encoding", "sep", "decimal", "sheet")
LOSSES = (
    "left_out_note",
    "left_out_no_label",
    "left_out_no_score",
    "left_out_no_weight",
    "left_out_no_time",
)
# A report lists these among its doubts. They are part of its JSON, so never rename one.
DOUBT_CODES = (
    "maybe_no_model",
    "label_is_cut",
    "confidence_scores",
    "class_against_rest",
    "seen_in_training",
)
_NOT_TAKEN = ("same_model", "possible_models")
# A report prints these under its first line, as they change what its figures are about.
HEADLINE_CODES = (
    "rebuilt_score",
    "rebuilt_rating",
    "combined_logits",
    "found_cluster",
    "left_out_seen",
    *_NOT_TAKEN,
)
# A page may be sent to others, so it leaves out these, which name what was not used.
PRIVATE_CODES = ("unused_columns", "unused_sheets", *_NOT_TAKEN)


@dataclass(frozen=True, eq=False, repr=False)
class Scores:
    """What `read_scores` read. Each array has one entry for each case."""

    y_true: np.ndarray
    scores: dict[str, np.ndarray]
    label: str
    pos_label: str
    neg_label: str | None
    cluster: np.ndarray | None
    weight: np.ndarray | None
    time: np.ndarray | None
    roles: dict[str, Any]
    rows_used: int
    row_numbers: np.ndarray
    findings: tuple[Finding, ...]
    other_columns: tuple[str, ...]
    _source: Source
    _cases: np.ndarray  # Each case's position in the source's table.
    source: str
    encoding: str | None = None
    sep: str | None = None
    decimal: str | None = None
    sheet: str | None = None
    lower_is_positive: tuple[str, ...] = ()

    @property
    def notes(self) -> tuple[str, ...]:
        """The `findings` in words: what was skipped or not used, and what looks wrong."""
        return tuple(map(str, self.findings))

    @property
    def left_out(self) -> dict[str, tuple[int, ...]]:
        """The numbers of the rows that were not used, by reason."""
        rows: dict[str, tuple[int, ...]] = {}
        for found in self.findings:
            if reason := found.code.partition("left_out_")[2]:
                rows[reason] = tuple(sorted([*rows.get(reason, ()), *found.facts["rows"]]))
        return rows

    @property
    def rows_missing(self) -> int:
        """How many rows were left out as notes, or for a missing value."""
        return sum(found.facts["count"] for found in self.findings if found.code in LOSSES)

    @property
    def class_names(self) -> tuple[str, str] | None:
        """The negative and the positive class, unless they are only words like no and yes."""
        negative = self.neg_label or _("Not {label}").format(label=self.pos_label)
        return None if cells.class_keys([self.pos_label]) == ["1"] else (negative, self.pos_label)

    @property
    def columns(self) -> list[ColumnLine]:
        """Each column of the table, with its kind, a few of its values and its role."""
        return column_lines(self._source.table, self._source.roles)

    @property
    def group_columns(self) -> list[str]:
        """The other columns that divide the cases into a few groups."""
        others = map(self._source.table.column, self.other_columns)
        return [column.name for column in others if self._source.is_group(column)]

    @property
    def date_columns(self) -> list[str]:
        """The other columns that hold dates or years."""
        others = map(self._source.table.column, self.other_columns)
        return [c.name for c in others if c.kind == "dates" and c.sampled_values > 1]

    @property
    def unscored(self) -> tuple[int, int]:
        """How many negative and how many positive cases were left out only for a missing score."""
        return self._lost_among(self._source.rows_lacking_only("left_out_no_score"))

    @property
    def left_out_by_class(self) -> tuple[int, int]:
        """The same for any gap: in a score, a weight or a time. A row with no count is one case."""
        gaps = "left_out_no_score", "left_out_no_weight", "left_out_no_time"
        return self._lost_among(self._source.rows_lacking_only(*gaps))

    def _lost_among(self, rows: np.ndarray) -> tuple[int, int]:
        every = self._source.truth.y_true[self._source.positions(rows)]
        positives = int(every.sum() - self.y_true.sum())
        return len(every) - len(self.y_true) - positives, positives

    def with_unscored(self) -> "Scores":
        """The same data with those cases too. A model has nan where it gave no score."""
        cases = self._source.cases(self._source.rows_lacking_only("left_out_no_score"))
        findings = tuple(found for found in self.findings if found.code != "left_out_no_score")
        whole = replace(self, **cases, findings=findings, lower_is_positive=())
        return negate(whole, self.lower_is_positive)

    def numbers(self, name: str) -> np.ndarray:
        """Each case's number in another column, or nan."""
        return self._source.table.column(name).filled[self._cases]

    def groups(self, name: str) -> tuple[np.ndarray, list[str | None]]:
        """Each case's group number, and the groups' names in order. None is for missing values."""
        codes, spelling = self._source.table.column(name).groups
        words: list[Any] = [*spelling, None]
        present = sorted(np.unique(codes[self._cases]), key=lambda code: _natural(words[code]))
        place = np.zeros(len(words), int)
        place[present] = range(len(present))
        return place[codes[self._cases]], [words[code] for code in present]

    def unlabelled(self, score_name: str) -> tuple[np.ndarray, np.ndarray]:
        """The scores of the rows that have no label, and how many cases each stands for."""
        columns = self._source.table.columns
        values, present = next(c for c in self._source.scores if c.name == score_name).numbers
        sizes = np.ones(len(values))
        for role in self.roles.keys() & {"weight", "count"}:
            sizes *= columns[self.roles[role]].filled
        waiting = present & (columns[self.label].classes[0] < 0) & (sizes > 0)
        direction = Direction(waiting.any() and score_name in self.lower_is_positive)
        return direction.turn(values[waiting]), sizes[waiting]

    def __repr__(self) -> str:
        return "\n".join(self._summary())

    def _summary(self, spell: Spelling = python_spelling) -> list[str]:
        settings = [f"{name}={getattr(self, name)!r}" for name in SETTINGS if getattr(self, name)]
        sizes = {"rows": self.rows_used, "cases": len(self.y_true), "positives": self.y_true.sum()}
        said = [
            Finding("read_label", label=self.label, positive=self.pos_label),
            Finding("read_scores", columns=", ".join(map(repr, self.scores))),
            Finding("read_cases" if "count" in self.roles else "read_rows", **sizes),
            *(Finding("read_role", role=role, value=value) for role, value in self.roles.items()),
        ]
        if self.lower_is_positive:
            said.append(Finding("read_lower", columns=list(self.lower_is_positive)))
        title = f"{self.source} ({', '.join(settings)})" if settings else self.source
        return [title, *(finding.worded(spell) for finding in (*said, *self.findings))]


def negate(data: Scores, columns: Iterable[str]) -> Scores:
    """The same data, with these columns turned so that a high score means positive."""
    if stray := [name for name in columns if name not in data.scores]:
        raise InputError("lower_is_no_score", columns=stray)
    new = [name for name in columns if name not in data.lower_is_positive]
    turned = {name: Direction(lower_is_positive=True).turn(data.scores[name]) for name in new}
    lower = (*data.lower_is_positive, *turned)
    return replace(data, scores=data.scores | turned, lower_is_positive=lower)


def _natural(word: str | None) -> tuple[Any, ...]:
    """Numbers by size, then words with "site 2" before "site 10", and missing values last."""
    folded = cells.fold(word)
    if (value := cells.number(folded)) is not None:
        return 0, value
    return 1 + (word is None), re.sub(r"\d+", lambda digits: digits[0].zfill(MOST_DIGITS), folded)
