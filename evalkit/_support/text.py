"""How numbers and small tables are written for a reader."""

import math
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from evalkit._support.language import N_, _

METRIC_NAMES = {
    "accuracy": N_("Accuracy"),
    "precision": N_("Precision"),
    "recall": N_("Recall"),
    "specificity": N_("Specificity"),
    "f1": N_("F1 score"),
}
# These can be asked for in the explorer.
ALL_METRICS = METRIC_NAMES | {
    "fpr": N_("False positive rate"),
    "fnr": N_("False negative rate"),
    "npv": N_("NPV"),
}


def rate(value: float, digits: int = 3) -> str:
    """A rate, with extra digits where rounding would make it look like exactly 0 or 1."""
    return _("undefined") if math.isnan(value) else f"{value:.{_digits_needed(value, digits)}f}"


def percent(value: float, digits: int = 1) -> str:
    digits = _digits_needed(value, digits + 2) - 2
    return _("undefined") if math.isnan(value) else f"{value:.{digits}%}"


def amount(value: float) -> str:
    """A count or a sum of money: 11,070 or 12.5."""
    if 0 < abs(value) < 1:
        return f"{value:.3g}"
    return f"{value:,.2f}".rstrip("0").rstrip(".")


def listed(given: Any) -> list[Any]:
    """An argument that may be None, one value or several, as a list."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        return [] if given is None else [given]
    return list(given)


def listing(values: Sequence[object], most: int = 20) -> str:
    """The first few values, with an ellipsis if there are more."""
    return ", ".join(map(repr, values[:most])) + (", …" if len(values) > most else "")


def table(rows: Sequence[Sequence[str]]) -> str:
    """Plain-text columns: the first aligned left, the others right."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]

    def line(row: Sequence[str]) -> str:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        rest = [gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True)]
        return "  ".join([row[0] + gaps[0], *rest]).rstrip()

    return "\n".join(map(line, rows))


def four_counts(confusion: Any) -> str:
    names = ("TP", "FP", "FN", "TN")
    return "   ".join(f"{name} {amount(getattr(confusion, name.lower()))}" for name in names)


def counts_and_metrics(confusion: Any) -> str:
    """The four counts on one line, and the five usual metrics on the next."""
    metrics = [f"{_(name)} {rate(getattr(confusion, k))}" for k, name in METRIC_NAMES.items()]
    return four_counts(confusion) + "\n" + "   ".join(metrics)


def sweep_summary(sw: Any) -> str:
    sizes = {"positives": sw.positives, "negatives": sw.negatives, "thresholds": len(sw.thresholds)}
    written = {name: amount(size) for name, size in sizes.items()}
    return _(
        "{positives} positives, {negatives} negatives, {thresholds} thresholds\n"
        "AUC {auc:.4f}, average precision {average_precision:.4f}"
    ).format(**written, auc=sw.auc, average_precision=sw.average_precision)


def _digits_needed(rate: float, digits: int) -> int:
    while digits < 6 and 0 < rate < 1 and round(rate, digits) in (0, 1):
        digits += 1
    return digits


def _width(cell: str) -> int:
    # A Chinese character fills two columns.
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in cell)
