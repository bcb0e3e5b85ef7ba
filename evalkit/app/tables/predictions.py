"""Columns of predicted classes: mistaken for the truth, or needed to make sense of a score."""

from collections.abc import Iterator

import numpy as np

from evalkit._support.findings import Finding
from evalkit.app.tables import names
from evalkit.app.tables.column import Column, is_yes_no
from evalkit.app.tables.outcome import CLEAR, Outcome, is_cut, lead
from evalkit.app.tables.table import Table


def label_is_cut(table: Table, outcome: Outcome, columns: list[Column]) -> Iterator[Finding]:
    """A doubt if the label is a threshold on a score, and another column could be the truth."""
    samples = outcome.sample(*columns)
    for j, (column, values) in enumerate(zip(columns, samples, strict=True)):
        if outcome.class_count > 2 and len(columns) > 1:  # the likeliest class is predicted
            values = values - np.delete(samples, j, axis=0).max(axis=0)
        values = values if is_cut(outcome.y, values) else -values
        levels = np.unique(values[~np.isnan(values)])
        if len(levels) < 3 or not is_cut(outcome.y, values):
            continue
        # Classes that truly lie apart leave a wide gap. A threshold runs through the crowd.
        gap = np.nanmin(values[outcome.y]) - np.nanmax(values[~outcome.y])
        crowded = len(levels) > 10 and gap < np.diff(levels).max()
        rivals = [
            other.name
            for other in table.columns.values()
            if other.class_count > 1 and other.class_count == outcome.class_count
            if not names.says(other.name, names.PREDICTION, names.ATTRIBUTE, names.IDENTIFIER)
            if (groups := [other.holds({key})[outcome.rows] for key in other.classes[1]])
            if not any(is_cut(group, values) for group in groups)
            if crowded or any(lead(group, values) > CLEAR for group in groups)
        ]
        if rivals:
            yield Finding(
                "label_is_cut", label=outcome.column.name, score=column.name, rivals=rivals
            )
            return


def is_confidence(table: Table, outcome: Outcome, column: Column) -> bool:
    """Whether it goes with a prediction, or is never below a half and ranks no better than luck."""
    [values] = outcome.sample(column)
    if column.holds_probabilities and min(column.sample_numbers) >= 0.5:
        enough = min(outcome.y.sum(), (~outcome.y).sum()) >= 10 and len({*column.sample}) > 2
        lowest = -np.inf if names.says(column.name, names.CONFIDENCE) else -CLEAR
        if enough and lowest < lead(outcome.y, values) < CLEAR:
            return True
    return prediction_behind(table, outcome, column) is not None


def prediction_behind(table: Table, outcome: Outcome, column: Column) -> Column | None:
    """The predicted classes, if this column is the confidence in them, as in "no, 90% sure"."""
    sure = outcome.sample(column)[0] / full_scale(outcome.sample(column))
    if np.isnan(sure).all() or np.nanmin(sure) < 0 or np.nanmax(sure) > 1.001:
        return None
    # The likeliest of k classes has a probability of 1/k or more.
    high = np.nanmin(sure) >= 1 / outcome.class_count - 0.005
    order = list(table.columns)
    found = []
    for other in table.columns.values():
        named = names.says(other.name, names.PREDICTION)
        if not (named or high) or other is column or not shares_classes(other, outcome):
            continue
        values = np.where(other.labelled[outcome.rows], sure, np.nan)
        flagged = other.holds(outcome.positives)[outcome.rows]
        if is_cut(flagged, values) or (flagged.sum() > 2 and is_cut(flagged, -values)):
            continue
        rebuilt = np.where(flagged, values, 1 - values)
        fits = high or is_cut(flagged, rebuilt)
        # Among cases predicted negative, an ordinary score is still higher for the positives.
        ordinary = lead(outcome.y[~flagged], values[~flagged]) > 1.5
        agrees = min(lead(outcome.y, flagged), lead(outcome.y, rebuilt))
        if fits and not ordinary and (named or agrees > max(2, lead(outcome.y, values))):
            shared = len(names.words(other.name) & names.words(column.name))
            distance = abs(order.index(other.name) - order.index(column.name))
            found.append((not named, -shared, distance, order.index(other.name)))
    return table.columns[order[min(found)[-1]]] if found else None


def shares_classes(other: Column, outcome: Outcome) -> bool:
    """Whether this is another column that holds the label's classes."""
    if other is outcome.column or not other.class_count:
        return False
    own, keys = set(outcome.column.classes[1]), set(other.classes[1])
    return keys <= own | outcome.positives or is_yes_no(keys | own)


def full_scale(values: np.ndarray) -> int:
    """What stands for certainty: 1, or 100 among percentages."""
    return 100 if (values > 1.5).any() else 1
