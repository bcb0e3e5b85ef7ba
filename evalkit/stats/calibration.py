"""Whether scores can be taken at their word as probabilities, and what acting on them gains."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from evalkit import text
from evalkit.language import _
from evalkit.stats.checks import (
    Cases,
    check_cases,
    check_choice,
    check_count,
    check_numbers,
    column,
    rows_where,
)
from evalkit.stats.interval import wilson
from evalkit.stats.sweep import sweep_of


@dataclass(frozen=True, eq=False, repr=False)
class Calibration:
    """For each bin that holds cases: the mean probability, and the share that were positive."""

    predicted: np.ndarray
    observed: np.ndarray
    counts: np.ndarray
    low: np.ndarray
    high: np.ndarray
    brier: float
    log_loss: float
    mean_predicted: float
    prevalence: float
    level: float

    def __repr__(self) -> str:
        return _(
            "Brier score {brier:.4f}, log loss {log_loss:.4f}\n"
            "Predicted {predicted} positive, observed {observed}"
        ).format(
            brier=self.brier,
            log_loss=self.log_loss,
            predicted=text.percent(self.mean_predicted, 2),
            observed=text.percent(self.prevalence, 2),
        )


@dataclass(frozen=True, eq=False, repr=False)
class NetBenefit:
    """True positives per case, less false ones weighted by the threshold's odds. Nobody: 0."""

    thresholds: np.ndarray
    model: np.ndarray
    treat_all: np.ndarray

    def __repr__(self) -> str:
        shown = np.unique(np.linspace(0, len(self.thresholds) - 1, 5).astype(int))
        rows = [
            [
                f"{self.thresholds[i]:.4g}",
                text.ratio(self.model[i], 4),
                text.ratio(self.treat_all[i], 4),
            ]
            for i in shown
        ]
        return text.table([[_("Threshold"), _("Net benefit"), _("Flagging everyone")], *rows])


def calibration(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    *,
    n_bins: int = 10,
    strategy: str = "quantile",
    level: float = 0.95,
    pos_label: object = None,
) -> Calibration:
    """A reliability table, in bins of equal count ("quantile") or equal width ("uniform")."""
    from sklearn.metrics import brier_score_loss, log_loss

    check_count(n_bins, "n_bins", least=1)
    check_choice(strategy, "strategy", ["quantile", "uniform"])
    cases = _check_probabilities(y_true, y_prob, pos_label)
    positive, probability = cases.positive, cases.scores.astype(float)
    # scikit-learn's calibration_curve bins much like this, but does not return the counts.
    steps = np.linspace(0, 1, n_bins + 1)[1:-1]
    edges = np.percentile(probability, 100 * steps) if strategy == "quantile" else steps
    bins = edges.searchsorted(probability)
    if strategy == "quantile":
        # A tie that spans several edges would fill a bin, so it gets one of its own.
        bins = np.maximum(bins, edges.searchsorted(probability, "right") - 1)
    used = np.bincount(bins) > 0
    counts, hits, expected = (np.bincount(bins, w)[used] for w in (None, positive, probability))
    return Calibration(
        expected / counts,
        hits / counts,
        counts,
        *wilson(hits, counts, level),
        brier=float(brier_score_loss(positive, probability)),
        log_loss=float(log_loss(positive, probability)),
        mean_predicted=float(probability.mean()),
        prevalence=float(positive.mean()),
        level=level,
    )


def net_benefit(
    y_true: ArrayLike,
    y_prob: ArrayLike,
    thresholds: ArrayLike | None = None,
    *,
    pos_label: object = None,
) -> NetBenefit:
    """The decision curve, by default at the thresholds 0.01, 0.02, ... 0.99."""
    table = sweep_of(_check_probabilities(y_true, y_prob, pos_label))
    given = np.arange(1, 100) / 100 if thresholds is None else np.atleast_1d(thresholds)
    cuts = check_numbers(column(given, "thresholds"), "thresholds").astype(float)
    if (outside := (cuts < 0) | (cuts >= 1)).any():
        raise ValueError(
            _("thresholds is out of range at {rows}. Give 0 or more, and less than 1.").format(
                rows=rows_where(outside)
            )
        )
    rows, odds = [table._row(cut) for cut in cuts], cuts / (1 - cuts)
    size = table.positives + table.negatives
    model = (table.tp[rows] - odds * table.fp[rows]) / size
    return NetBenefit(cuts, model, (table.positives - odds * table.negatives) / size)


def _check_probabilities(y_true: ArrayLike, y_prob: ArrayLike, pos_label: object) -> Cases:
    cases = check_cases(y_true, y_prob, pos_label, score_name="y_prob")
    if (outside := (cases.scores < 0) | (cases.scores > 1)).any():
        raise ValueError(
            _(
                "y_prob is outside 0 to 1 at {rows}, so these scores are not probabilities. "
                "Pass predict_proba(X)[:, 1], or calibrate with CalibratedClassifierCV."
            ).format(rows=rows_where(outside))
        )
    return cases
