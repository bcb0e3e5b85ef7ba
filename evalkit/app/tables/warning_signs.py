"""What looks wrong in the rows and columns that were read."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from evalkit._support.checks import Cases, looks_reversed, only_predictions
from evalkit._support.direction import Direction
from evalkit._support.findings import Finding
from evalkit.app.tables import names
from evalkit.app.tables.column import MOST_CLASSES, Column
from evalkit.app.tables.models import class_families, computed_from_others
from evalkit.app.tables.outcome import CLEAR, Outcome, lead
from evalkit.app.tables.table import Table
from evalkit.roc import share_of_pairs_won

# A report lists these among its doubts. They are part of its JSON, so never rename one.
DOUBT_CODES = (
    "pooled_groups",
    "repeated_cases",
    "unused_weights",
    "maybe_no_model",
    "label_is_cut",
    "confidence_scores",
)
# A report prints these under its first line, as they change what its figures are about.
HEADLINE_CODES = ("rebuilt_score", "combined_logits", "same_model", "possible_models")
# A page may be sent to others, so it leaves these out.
PRIVATE_CODES = ("unused_columns", "unused_sheets", "pooled_groups")


def about_rows(table: Table, outcome: Outcome, columns: list[Column]) -> Iterator[Finding]:
    """Signs that the rows are not separate cases that count alike."""
    truth, repeats = outcome.column, False
    if len(outcome.others) > 1:
        labels = list(truth.classes[1].values())
        yield Finding(
            "class_against_rest", column=truth.name, labels=labels, positive=outcome.pos_label
        )
    for name, column in table.columns.items():
        if column is truth:
            continue
        if names.says(name, names.GROUP) and not column.is_numeric and column.class_count > 1:
            yield Finding("pooled_groups", column=name, groups=table.label_values(name))
        elif column in table.weights and column not in columns:
            yield Finding("unused_weights", column=name)
        elif not repeats and (cases := _repeated_cases(outcome, column)):
            repeats = True
            yield Finding("repeated_cases", column=name, rows=len(table), cases=cases)


def _repeated_cases(outcome: Outcome, column: Column) -> int:
    """How many cases there are, if this column shows that they come more than once; else 0."""
    values, is_id = column.values.to_numpy(), names.says(column.name, names.CASE_ID)
    # Most columns are cleared without counting: they count up, or their first value shows it.
    if values.dtype.kind in "iuf":
        alike = outcome.y_true[values == values[0]] if not is_id else np.ones(2)
        measured = float(values[0]) % 1 > 0 and len(alike) == 1
        if measured or 0 < np.count_nonzero(alike) < len(alike) or (values[1:] > values[:-1]).all():
            return 0
    codes = pd.factorize(values)[0]
    known = outcome.column.labelled & (codes >= 0)
    sizes = np.bincount(codes[known], minlength=1)
    cases = int(np.count_nonzero(sizes))
    if cases < 10 or not 1 < sizes.max() <= known.sum() / 5:
        return 0
    positives = np.bincount(codes[known], outcome.y_true[known])
    one_label_each = ((positives == 0) | (positives == sizes)).all()
    if is_id and not column.has_fractions:
        return cases if one_label_each or cases > MOST_CLASSES else 0
    # Values such as ages repeat too, but luck would not always give them the same label.
    again = [(sizes[side] - 1).clip(0).sum() for side in (positives > 0, positives == 0)]
    share = positives.sum() / sizes.sum()
    if not one_label_each or not min(again) or share ** again[0] * (1 - share) ** again[1] > 1e-4:
        return 0
    # A measurement that decides the label would, but its values do not come equally often.
    is_measurement = column.is_numeric and not names.says(column.name, names.IDENTIFIER)
    return 0 if (is_measurement or sizes.mean() > 10) and sizes.min() < sizes.max() else cases


def about_named(outcome: Outcome, columns: list[Column]) -> Iterator[Finding]:
    """Which of the columns that the user named would not have been taken as models."""
    for family in class_families(outcome, columns):
        reason = Finding("one_for_each_class", columns=[column.name for column in family])
        yield Finding("maybe_no_model", reason=reason)
    for column, source in computed_from_others(outcome, columns).items():
        reason = Finding("computed_column", column=column.name, source=source.name)
        yield Finding("maybe_no_model", reason=reason)


def about_found(outcome: Outcome, columns: list[Column]) -> Iterator[Finding]:
    """Which of the columns that were taken unasked do not behave like a model's scores."""
    if len(columns) < 2 or len(outcome.rows) < 30:
        return
    leads = {column: lead(outcome.y, *outcome.sample(column)) for column in columns}
    for column, own in leads.items():
        other_scale = not column.holds_probabilities and any(c.holds_probabilities for c in leads)
        weak = -CLEAR < own < 2 and (other_scale or max(leads.values()) > CLEAR)
        if weak and not names.says(column.name, names.PREDICTION):
            yield Finding("maybe_no_model", reason=Finding("unrelated_column", column=column.name))


def about_scores(name: str, y_true: np.ndarray, y_score: np.ndarray, lower: bool) -> list[Finding]:
    """What `roc_auc` warns of (reversed scores, hard predictions), with the column's name."""
    turned = Direction(lower).turn(y_score)
    # A sample of each class clears most large columns without sorting them.
    classes = np.flatnonzero(y_true), np.flatnonzero(~y_true)
    sample = np.concatenate([rows[:: 1 + len(rows) // 10_000] for rows in classes])
    doubts = []
    if only_predictions(y_score):
        ends = {"low": int(y_score.min()), "high": int(y_score.max())}
        doubts.append(Finding("hard_predictions", name="y_score", **ends))
    if share_of_pairs_won(Cases(y_true[sample], turned[sample])) < 0.49:
        auc = share_of_pairs_won(Cases(y_true, turned))
        if looks_reversed(auc, *map(len, classes)):
            doubts.append(Finding("reversed_lower_column" if lower else "reversed_column", auc=auc))
    return [Finding("about_column", column=name, doubt=doubt) for doubt in doubts]
