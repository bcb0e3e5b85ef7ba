"""Whether rows belong together, as the scans of one patient do."""

import numpy as np
import pandas as pd

from evalkit._support.findings import Finding
from evalkit.app.tables import names
from evalkit.app.tables.column import Column, names_of
from evalkit.app.tables.question import Question
from evalkit.app.tables.roles import Roles
from evalkit.app.tables.truth import Truth

FEW = 5  # Fewer repeats than this show no pattern.
FIRST_ROWS = 10_000  # Most ids that repeat do so within these.
MANY_CLUSTERS = 10
LARGEST_SHARE = 1 / 3  # A value that holds more of the rows is a class, and no id.


def find_cluster(roles: Roles, truth: Truth) -> None:
    """The one id that repeats is the cluster, if its clusters are many and small. Else ask."""
    if roles.columns["cluster"]:
        return
    found = [column for column in roles.free if is_repeating_id(column, truth)]
    fitting = [column for column in found if are_many_and_small(column.ids)]
    if len(found) == len(fitting) == 1:
        roles.give("cluster", found)
        roles.notes.append(Finding("found_cluster", column=found[0].name))
    elif found:
        point = Question("maybe_cluster", cluster=names_of(found), ignore=names_of(found))
        if people := [c for c in fitting if names.has(c.name, names.PERSON)] or fitting:
            # Of a patient's id and a visit's, the patient's holds all that belongs together.
            widest = min(people, key=lambda column: column.ids.max())
            roles.ask(point, cluster=widest.name)
            roles.give("cluster", [widest], is_sure=False)
        else:
            roles.ask(point, ignore=names_of(found))


def is_repeating_id(column: Column, truth: Truth) -> bool:
    """Whether it is named as an id and repeats. Or, under any name, it repeats as only ids do."""
    if column.has_fractions or column.kind in ("one_value", "two_classes", "dates"):
        return False
    if names.means_id(column.name):
        return repeats(column) and not holds_folds(column)
    return keeps_label(column, truth) or (heads_runs(column) and not holds_folds(column))


def repeats(column: Column) -> bool:
    if column.values.dtype.kind == "i" and (np.diff(column.values) > 0).all():
        return False
    # The values are quick to compare. Only if they repeat is the text needed, as 007 is not 7.
    parts = column.values[:FIRST_ROWS], column.values
    return any(len(pd.unique(part)) < len(part) for part in parts) and _sizes(column.ids).max() > 1


def are_many_and_small(ids: np.ndarray) -> bool:
    """Whether there are many clusters, and more of them than rows in the average one."""
    sizes = _sizes(ids)
    return len(sizes) >= max(MANY_CLUSTERS, sizes.mean())


def keeps_label(column: Column, truth: Truth) -> bool:
    """Whether values come again in both classes, and never with another label."""
    some = column.values[truth.rows]
    if not set(some[truth.y].tolist()).isdisjoint(filter(pd.notna, some[~truth.y].tolist())):
        return False
    sizes, positives = tally(pd.factorize(column.values)[0], truth)
    if (positives % sizes).any() or sizes.max(initial=0) > LARGEST_SHARE * sizes.sum():
        return False
    again = sizes - 1
    return min(again[positives > 0].sum(), again[positives == 0].sum()) >= FEW


def heads_runs(column: Column) -> bool:
    """Whether many words each stand over a short run of rows, as in a list of patients' scans."""
    if column.is_numeric or names.has(column.name, names.TIME):
        return False
    neighbours_alike = np.mean(column.values[1:] == column.values[:-1])
    if neighbours_alike < 1 / 2:
        return False
    ids = column.ids[column.ids >= 0]  # They are numbered as they first come.
    return bool((np.diff(ids) >= 0).all()) and are_many_and_small(ids)


def holds_folds(column: Column) -> bool:
    """The folds of one cross-validation are no clusters and no rival sets."""
    return any(names.has(str(text), names.FOLD) for text in (column.name, *column.sample[:1]))


def tally(codes: np.ndarray, truth: Truth) -> tuple[np.ndarray, np.ndarray]:
    """How many labelled rows, and how many positives, each value has."""
    known = truth.labelled & (codes >= 0)
    sizes = np.bincount(codes[known])
    return sizes[sizes > 0], np.bincount(codes[known], truth.y_true[known])[sizes > 0]


def _sizes(ids: np.ndarray) -> np.ndarray:
    return np.bincount(ids[ids >= 0], minlength=1)
