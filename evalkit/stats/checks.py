"""Turn what the user passed into clean arrays, or say what is wrong with it."""

import inspect
import math
import numbers
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from evalkit.language import _
from evalkit.text import listing


@dataclass(frozen=True, eq=False)
class Cases:
    """Checked input: which cases are positive, their scores, and their weights if any."""

    positive: np.ndarray
    scores: np.ndarray
    weights: np.ndarray | None
    note: str

    @property
    def class_sizes(self) -> tuple[int, int]:
        """How many cases are positive, and how many negative."""
        positives = int(np.count_nonzero(self.positive))
        return positives, len(self.positive) - positives


def check_cases(
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    *,
    score_name: str = "y_score",
) -> Cases:
    """Labels of two classes, with one finite score and one weight for each."""
    labels, scores = paired_columns(y_true, y_score, score_name)
    _refuse_swapped(labels, scores, pos_label, score_name)
    positive, note = check_labels(labels, pos_label)
    scores = check_numbers(scores, score_name)
    if positive.all() or not positive.any():
        raise ValueError(
            _(
                "y_true holds only one class, {label}. Both classes are needed to judge scores."
            ).format(label=listing(labels[:1].tolist()))
        )
    if _only_predictions(scores):
        low, high = int(scores.min()), int(scores.max())
        warn(
            _(
                "{name} holds only {low} and {high}: these look like predictions, which give a "
                "curve with one corner. Pass scores, such as predict_proba(X)[:, 1]."
            ).format(name=score_name, low=low, high=high)
        )
    if sample_weight is None:
        return Cases(positive, scores, None, note)
    weights = _check_weights(paired_columns(y_true, sample_weight, "sample_weight")[1], positive)
    counted = weights > 0
    return Cases(positive[counted], scores[counted], weights[counted], note)


def paired_columns(
    y_true: Any, other: Any, name: str, first: str = "y_true"
) -> tuple[np.ndarray, np.ndarray]:
    """`y_true` and another column as arrays that describe the same cases in the same order."""
    labels, values = column(y_true, first), column(other, name)
    if len(labels) != len(values):
        raise ValueError(
            _(
                "{first} has {labels} rows but {name} has {values}. Give one value for each case."
            ).format(first=first, labels=len(labels), name=name, values=len(values))
        )
    indexed = (pd.Series, pd.DataFrame)
    both_indexed = isinstance(y_true, indexed) and isinstance(other, indexed)
    if both_indexed and not y_true.index.equals(other.index):
        raise ValueError(
            _(
                "{first} and {name} have different pandas indexes. Align them with "
                "{name}.loc[{first}.index], or pair them by position with .to_numpy()."
            ).format(first=first, name=name)
        )
    return labels, values


def column(values: Any, name: str) -> np.ndarray:
    """Any one-dimensional container as an array, with nothing cast."""
    array = np.asarray(values)
    if np.ma.is_masked(values):
        array = np.where(values.mask, np.nan, array.astype(object))
    elif array.dtype.kind in "US" and isinstance(values, list | tuple):
        array = np.asarray(values, dtype=object)  # NumPy would turn a nan among words into "nan"
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim == 2 and array.shape[1] == 2:
        raise ValueError(
            _(
                "{name} has shape {shape}, like the output of predict_proba. "
                "Pass the column of the positive class, usually {name}[:, 1]."
            ).format(name=name, shape=array.shape)
        )
    if array.ndim != 1:
        raise ValueError(
            _(
                "{name} has shape {shape}. Pass a list or a column with one value for each case."
            ).format(name=name, shape=array.shape)
        )
    if len(array) == 0:
        raise ValueError(_("{name} is empty. Pass at least one case.").format(name=name))
    return array


def check_labels(
    labels: np.ndarray, pos_label: object, name: str = "y_true"
) -> tuple[np.ndarray, str]:
    """Which labels are positive, and a note if several classes make up the negatives."""
    if pos_label is None and labels.dtype == bool:
        return labels, ""
    refuse_missing(labels, name)
    if pos_label is None:
        positive = labels == 1
        negatives = len(labels) - np.count_nonzero(positive)
        if any(np.count_nonzero(labels == other) == negatives for other in (0, -1)):
            return positive, ""
    found = pd.unique(labels).tolist()
    if pos_label is None:
        raise ValueError(
            _("{name} holds the labels {found}. Say which is positive with pos_label=...").format(
                name=name, found=listing(found)
            )
        )
    if pos_label not in found and len(found) > 1:
        raise ValueError(
            _("pos_label={label!r} is not in {name}. Choose one of its labels: {found}.").format(
                label=pos_label, name=name, found=listing(found)
            )
        )
    note = ""
    if len(found) > 2:
        note = _("There are {count} labels: {label!r} is judged against the rest.").format(
            count=len(found), label=pos_label
        )
        warn(note)
    return labels == pos_label, note


def check_numbers(values: np.ndarray, name: str) -> np.ndarray:
    """Finite numbers, in their own type."""
    if values.dtype.kind == "b":
        return values.astype(np.uint8)
    if values.dtype.kind not in "iuf":
        values = _unboxed(values, name)
    if values.dtype.kind == "f" and not np.isfinite(values).all():
        refuse_missing(values, name)
        raise ValueError(
            _("{name} is infinite at {rows}. Replace those values with finite ones.").format(
                name=name, rows=rows_where(np.isinf(values))
            )
        )
    return values


def refuse_missing(values: np.ndarray, name: str) -> None:
    if values.dtype.kind not in "biu" and (missing := pd.isna(values)).any():
        raise ValueError(
            _(
                "{name} is missing (nan) at {rows}. Fill those in, or drop the cases everywhere."
            ).format(name=name, rows=rows_where(missing))
        )


def check_cost(cost: object, name: str) -> None:
    if not (isinstance(cost, numbers.Real) and 0 <= float(cost) < math.inf):
        raise ValueError(
            _("{name} is {cost!r}. A cost is a finite number, 0 or more.").format(
                name=name, cost=cost
            )
        )


def check_share(value: object, name: str) -> None:
    if not (isinstance(value, numbers.Real) and 0 < float(value) < 1):
        raise ValueError(
            _("{name} is {value!r}. Give a number between 0 and 1, such as 0.95 for 95%.").format(
                name=name, value=value
            )
        )


def check_count(value: object, name: str, least: int) -> None:
    if not (isinstance(value, numbers.Integral) and int(value) >= least):
        raise ValueError(
            _("{name} is {value!r}. Give a whole number, {least} or more.").format(
                name=name, value=value, least=least
            )
        )


def check_choice(value: object, name: str, choices: list[str]) -> None:
    if value not in choices:
        raise ValueError(
            _("{name} is {value!r}. Choose from: {choices}.").format(
                name=name, value=value, choices=", ".join(choices)
            )
        )


def check_two_of_each(positives: float, negatives: float) -> None:
    if min(positives, negatives) < 2:
        raise ValueError(
            _("One class has a single case. Measuring noise takes at least two of each class.")
        )


def warn_if_reversed(auc: float, positives: float, negatives: float) -> None:
    """Warn when the AUC is further below 0.5 than guessing would usually take it."""
    noise = math.sqrt((positives + negatives + 1) / (12 * positives * negatives))
    if auc < 0.5 - min(max(2.5 * noise, 0.02), 0.2):
        warn(
            _(
                "The AUC is {auc:.3f}, below 0.5: negatives tend to score higher than positives. "
                "Either the scores run in the other direction (negate them) or the positive "
                "class is the other one (set pos_label). Nothing was flipped."
            ).format(auc=auc)
        )


def warn(message: str) -> None:
    """Warn at the user's own line, however deep in the package we are."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("evalkit."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, UserWarning, stacklevel=level)


def rows_where(mask: np.ndarray) -> str:
    rows = np.flatnonzero(mask)[:6].tolist()
    if len(rows) == 1:
        return _("row {row} (counting from 0)").format(row=rows[0])
    return _("rows {rows} (counting from 0)").format(rows=listing(rows))


def _unboxed(values: np.ndarray, name: str) -> np.ndarray:
    """An array of Python objects as an array of numbers, if no two of them merge."""
    refuse_missing(values, name)
    items = values.tolist() if values.dtype.kind in "OUS" else list(values)
    for row, item in enumerate(items):
        if isinstance(item, complex | np.timedelta64) or not isinstance(item, numbers.Number):
            raise ValueError(
                _("{name} must hold numbers, but row {row} (counting from 0) is {item!r}.").format(
                    name=name, row=row, item=item
                )
            )
    converted = np.array(items)
    if converted.dtype.kind not in "iuf":
        converted = converted.astype(float)
    if len(np.unique(converted)) < len(set(items)):
        raise ValueError(
            _("{name} has more digits than a float can tell apart. Pass its ranks.").format(
                name=name
            )
        )
    return converted


def _check_weights(values: np.ndarray, positive: np.ndarray) -> np.ndarray:
    weights = check_numbers(values, "sample_weight").astype(float)
    if (weights < 0).any():
        raise ValueError(
            _("sample_weight is negative at {rows}. Weights must be 0 or more.").format(
                rows=rows_where(weights < 0)
            )
        )
    if not (weights[positive].any() and weights[~positive].any()):
        raise ValueError(_("sample_weight is 0 for a whole class. Both classes need some weight."))
    # Whole weights are counted exactly, while products of two counts still fit in 64 bits.
    whole = (weights == np.rint(weights)).all() and weights.sum() < 2**31
    return weights.astype(np.int64) if whole else weights


def _only_predictions(values: np.ndarray) -> bool:
    """Whether these are 0s and 1s (or -1s and 1s). A look at the first rows usually settles it."""
    return any(
        all(((part == low) | (part == 1)).all() for part in (values[:100], values))
        and values.min() != values.max()
        for low in (0, -1)
    )


def _refuse_swapped(
    labels: np.ndarray, scores: np.ndarray, pos_label: object, score_name: str
) -> None:
    two_scores = len(set(scores[:100].tolist())) <= 2 and len(set(scores.tolist())) == 2
    # With a pos_label, many whole-numbered labels are simply many classes.
    score_like = labels.dtype.kind in ("iuf" if pos_label is None else "f")
    if two_scores and score_like and len(np.unique(labels[~np.isnan(labels)])) > 2:
        raise ValueError(
            _(
                "y_true has many values and {name} has two: labels and scores look swapped. "
                "Pass the labels first."
            ).format(name=score_name)
        )
