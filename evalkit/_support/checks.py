"""Turn what the user passed into clean arrays, or say what is wrong with it."""

import math
import numbers
from collections.abc import Collection, Iterable, Sized
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from evalkit._support import text
from evalkit._support.findings import Finding, InputError, warn

ROUNDING = 1e-12  # Numbers this close, relative to their size, differ only by rounding.


@dataclass(frozen=True, eq=False)
class Cases:
    """Checked input: which rows are positive, their scores, and their weights and clusters."""

    positive: np.ndarray
    scores: np.ndarray
    weights: np.ndarray | None = None
    note: Finding | None = None
    clusters: np.ndarray | None = None  # A number from 0 up, the same for all rows of one case.

    def take(self, rows: np.ndarray | slice) -> "Cases":
        """Some of the rows."""
        weights, clusters = (x if x is None else x[rows] for x in (self.weights, self.clusters))
        return Cases(self.positive[rows], self.scores[rows], weights, self.note, clusters)

    @property
    def is_plain(self) -> bool:
        """Whether each row is one equal, separate case."""
        return self.weights is None and self.clusters is None

    @property
    def row_weights(self) -> np.ndarray:
        return np.ones(len(self.positive)) if self.weights is None else self.weights.astype(float)

    @property
    def positive_scores(self) -> np.ndarray:
        return self.scores.compress(self.positive)  # The same as scores[positive], but faster.

    @property
    def negative_scores(self) -> np.ndarray:
        return self.scores.compress(~self.positive)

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
    cluster: ArrayLike | None = None,
) -> Cases:
    """Labels of two classes, with one finite score and one weight for each."""
    labels, scores = paired_columns(y_true, y_score, score_name)
    _refuse_swapped(labels, scores, pos_label, score_name)
    positive, note = check_labels(labels, pos_label)
    scores = check_numbers(scores, score_name)
    if positive.all() or not positive.any():
        raise InputError("one_class", label=labels[:1].tolist())
    if only_predictions(scores):
        low, high = int(scores.min()), int(scores.max())
        warn("hard_predictions", name=score_name, low=low, high=high)
    clusters = None if cluster is None else numbered(paired_columns(y_true, cluster, "cluster")[1])
    if sample_weight is None:
        return Cases(positive, scores, None, note, clusters)
    weights = _check_weights(paired_columns(y_true, sample_weight, "sample_weight")[1], positive)
    return Cases(positive, scores, weights, note, clusters).take(weights > 0)


def numbered(ids: np.ndarray) -> np.ndarray:
    """A number from 0 up for each distinct id. Each missing id gets one of its own."""
    from pandas import factorize

    numbers, distinct = factorize(ids)
    numbers[numbers < 0] = len(distinct) + np.arange(np.count_nonzero(numbers < 0))
    return numbers


def paired_columns(
    y_true: Any, other: Any, name: str, first: str = "y_true"
) -> tuple[np.ndarray, np.ndarray]:
    """`y_true` and another column as arrays that describe the same cases in the same order."""
    labels, values = column(y_true, first), column(other, name)
    if len(labels) != len(values):
        lengths = {"labels": len(labels), "values": len(values)}
        raise InputError("different_lengths", first=first, name=name, **lengths)
    both_indexed = hasattr(y_true, "iloc") and hasattr(other, "iloc")  # Both are from pandas.
    if both_indexed and not y_true.index.equals(other.index):
        raise InputError("different_indexes", first=first, name=name)
    return labels, values


def column(values: Any, name: str) -> np.ndarray:
    """Any one-dimensional container as an array, with nothing cast."""
    try:
        array = np.asarray(values)
    except ValueError:  # NumPy's words for this are "inhomogeneous shape".
        raise InputError("in_batches", name=name) from None
    if np.ma.is_masked(values):
        array = np.where(values.mask, np.nan, array.astype(object))
    elif array.dtype.kind in "US" and isinstance(values, list | tuple):
        array = np.asarray(values, dtype=object)  # NumPy would turn a nan among words into "nan"
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim == 2 and array.shape[1] == 2:
        raise InputError("two_columns", name=name, shape=array.shape)
    if array.ndim != 1:
        raise InputError("not_one_column", name=name, shape=array.shape)
    if len(array) == 0:
        raise InputError("empty_column", name=name)
    return array


def check_labels(
    labels: np.ndarray, pos_label: object, name: str = "y_true"
) -> tuple[np.ndarray, Finding | None]:
    """Which labels are positive, and a note if several classes make up the negatives."""
    if pos_label is None and labels.dtype == bool:
        return labels, None
    refuse_missing(labels, name)
    if pos_label is None:
        positive = labels == 1
        negatives = len(labels) - np.count_nonzero(positive)
        if any(np.count_nonzero(labels == other) == negatives for other in (0, -1)):
            return positive, None
    found = list(dict.fromkeys(labels.tolist()))
    if pos_label is None:
        raise InputError("pos_label_needed", name=name, found=found)
    if pos_label not in found and len(found) > 1:
        raise InputError("pos_label_absent", label=pos_label, name=name, found=found)
    if len(found) <= 2:
        return labels == pos_label, None
    warn("one_against_rest", count=len(found), label=pos_label)
    return labels == pos_label, Finding("one_against_rest", count=len(found), label=pos_label)


def check_numbers(values: np.ndarray, name: str) -> np.ndarray:
    """Finite numbers, in their own type."""
    if values.dtype.kind == "b":
        return values.astype(np.uint8)
    if values.dtype.kind not in "iuf":
        values = _objects_as_numbers(values, name)
    if values.dtype.kind == "f" and not np.isfinite(values).all():
        refuse_missing(values, name)
        refuse_rows(np.isinf(values), "infinite_values", name=name)
    return values


def check_predictions(
    y_true: ArrayLike, y_pred: ArrayLike, pos_label: object
) -> tuple[np.ndarray, np.ndarray]:
    """Which cases are positive, and which are predicted to be."""
    labels, predictions = paired_columns(y_true, y_pred, "y_pred")
    for name, values in (("y_true", labels), ("y_pred", predictions)):
        if values.dtype.kind == "f" and (np.isfinite(values) & (values != np.rint(values))).any():
            raise InputError("scores_as_predictions", name=name)
        refuse_missing(values, name)
    # Checked as one column: both must use the same labels, though either may lack one of them.
    same_type = labels.dtype == predictions.dtype
    both = np.concatenate([labels, predictions], dtype=None if same_type else object)
    if pos_label is not None and len(set(both)) > 2 and set(labels).isdisjoint(predictions):
        raise InputError("no_shared_label")
    is_positive = check_labels(both, pos_label, "y_true / y_pred")[0]
    return is_positive[: len(labels)], is_positive[len(labels) :]


def check_models_data(models_data: Iterable[Any]) -> list[Any]:
    models = list(models_data)
    if not models:
        raise InputError("no_models")
    if any(isinstance(m, str) or (isinstance(m, Sized) and len(m) != 3) for m in models):
        raise InputError("bad_models_data")
    return models


def refuse_missing(values: np.ndarray, name: str) -> None:
    if values.dtype.kind == "f":
        refuse_rows(np.isnan(values), "missing_values", name=name)
    elif values.dtype.kind not in "biu":
        from pandas import isna  # Slow to import, and plain numbers do not need it.

        refuse_rows(isna(values), "missing_values", name=name)


def check_threshold(threshold: Any) -> Any:
    """The threshold as one of Python's own numbers."""
    if not isinstance(threshold, numbers.Real) or math.isnan(threshold):
        raise InputError("bad_threshold", value=threshold)
    return threshold.item() if isinstance(threshold, np.generic) else threshold


def check_rate(value: object, name: str) -> None:
    if not (isinstance(value, numbers.Real) and 0 < float(value) <= 1):
        raise InputError("bad_rate", name=name, value=value)


def check_top_k(k: object, size: float) -> None:
    if not (isinstance(k, numbers.Real) and 1 <= float(k) <= size * (1 + ROUNDING)):
        raise InputError("bad_k", value=k, size=text.amount(size))


def check_prevalence(prevalence: object) -> None:
    if not (isinstance(prevalence, numbers.Real) and 0 < float(prevalence) < 1):
        raise InputError("bad_prevalence", value=prevalence)


def check_size(size: object) -> None:
    if not (isinstance(size, numbers.Real) and 0 < float(size) < math.inf):
        raise InputError("bad_size", value=size)


def check_limit(value: object, name: str) -> float:
    most = math.inf if name == "max_alerts" else 1
    if not (isinstance(value, numbers.Real) and 0 <= float(value) <= most):
        raise InputError("bad_limit", name=name, value=value, most=most)
    return float(value)


def check_real_counts(counts: list[float], weighted: bool) -> None:
    """An interval shrinks with the number of cases, so it must be given real cases."""
    if any(count % 1 for count in counts):
        raise InputError("fractional_counts")
    if weighted:
        warn("weights_as_cases")


def check_row_costs(y_true: Any, cost: Any, name: str) -> float | np.ndarray:
    """One cost for all cases, or one for each."""
    if np.ndim(cost) == 0:
        return check_costs(**{name: cost})[0]
    values = check_numbers(paired_columns(y_true, cost, name)[1], name).astype(float)
    refuse_rows(values < 0, "negative_costs", name=name)
    return values


def check_costs(**costs: Any) -> list[float]:
    """Each cost as a float."""
    for name, cost in costs.items():
        if np.ndim(cost) > 0:
            raise InputError("cost_for_each_case", name=name)
        if not (isinstance(cost, numbers.Real) and 0 <= float(cost) < math.inf):
            raise InputError("bad_cost", name=name, cost=cost)
    return [float(cost) for cost in costs.values()]


def check_share(value: object, name: str) -> None:
    if not (isinstance(value, numbers.Real) and 0 < float(value) < 1):
        raise InputError("bad_share", name=name, value=value)


def check_count(value: object, name: str, least: int) -> None:
    if not (isinstance(value, numbers.Integral) and int(value) >= least):
        raise InputError("bad_count", name=name, value=value, least=least)


def check_choice(value: object, name: str, choices: Collection[str]) -> None:
    if value not in list(choices):
        raise InputError("bad_choice", name=name, value=value, choices=", ".join(choices))


def check_two_of_each(positives: float, negatives: float) -> None:
    if min(positives, negatives) < 2:
        raise InputError("single_case")


def looks_reversed(auc: float, positives: float, negatives: float) -> bool:
    """Whether the AUC is further below 0.5 than guessing would usually take it."""
    noise = math.sqrt((positives + negatives + 1) / (12 * positives * negatives))
    return auc < 0.5 - min(max(2.5 * noise, 0.02), 0.2)


def warn_if_reversed(auc: float, positives: float, negatives: float) -> None:
    if looks_reversed(auc, positives, negatives):
        warn("reversed_scores", auc=auc)


def refuse_rows(bad: np.ndarray, code: str, **facts: Any) -> None:
    """If any row is bad, raise an error that names the first few."""
    if rows := np.flatnonzero(bad)[:21].tolist():
        where = Finding("row", row=rows[0]) if len(rows) == 1 else Finding("rows", rows=rows)
        raise InputError(code, rows=where, **facts)


def _objects_as_numbers(values: np.ndarray, name: str) -> np.ndarray:
    """An array of Python objects as an array of numbers, if no two of them merge."""
    refuse_missing(values, name)
    items = values.tolist() if values.dtype.kind in "OUS" else list(values)
    for row, item in enumerate(items):
        if isinstance(item, complex | np.timedelta64) or not isinstance(item, numbers.Number):
            raise InputError("not_numbers", name=name, row=row, item=item)
    converted = np.array(items)
    if converted.dtype.kind in "Of" and all(type(i) is int and abs(i) < 2**64 for i in items):
        return np.array(items, dtype=object)  # Turned 64-bit scores, which no NumPy type holds.
    if converted.dtype.kind not in "iuf":
        converted = converted.astype(float)
    if len(np.unique(converted)) < len(set(items)):
        raise InputError("too_many_digits", name=name)
    return converted


def _check_weights(values: np.ndarray, positive: np.ndarray) -> np.ndarray:
    weights = check_numbers(values, "sample_weight").astype(float)
    refuse_rows(weights < 0, "negative_weights")
    if not (weights[positive].any() and weights[~positive].any()):
        raise InputError("class_without_weight")
    # Whole weights are counted exactly, while products of two counts still fit in 64 bits.
    whole = (weights == np.rint(weights)).all() and weights.sum() < 2**31
    return weights.astype(np.int64) if whole else weights


def only_predictions(values: np.ndarray) -> bool:
    """Whether these are 0s and 1s (or -1s and 1s). A look at the first rows usually settles it."""
    return any(
        all(((part == low) | (part == 1)).all() for part in (values[:100], values))
        and values.min() != values.max()
        for low in (0, -1)
    )


def _refuse_swapped(labels: np.ndarray, scores: np.ndarray, pos_label: object, name: str) -> None:
    two_scores = len(set(scores[:100].tolist())) <= 2 and len(set(scores.tolist())) == 2
    # With a pos_label, many whole-numbered labels are simply many classes.
    score_like = labels.dtype.kind in ("iuf" if pos_label is None else "f")
    if two_scores and score_like and len(np.unique(labels[~np.isnan(labels)])) > 2:
        raise InputError("swapped_arguments", name=name)
