"""A widget on calibration: bend the probabilities and keep their order."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import traitlets
from numpy.typing import ArrayLike
from scipy.special import expit, logit

from evalkit import plots
from evalkit._support import text
from evalkit._support.checks import Cases, check_threshold
from evalkit._support.language import _
from evalkit.roc import sweep_cases
from evalkit.stats.calibration import bin_of_each_case, calibration_of_cases, check_probabilities
from evalkit.views.scored import Scored, reweighting_remark, scored
from evalkit.widgets.base import Widget, module

MOST_ROWS = 5000


class Distortion(Widget):
    """Replace each log-odds z by `stretch * z + shift`.

    Parameters
    ----------
    y_true : array-like
        The true class of each case.
    y_prob : array-like
        Each case's predicted probability of being positive, from 0 to 1. With
        `lower_is_positive`, that of being negative.
    cost_fn, cost_fp : float or array-like
        The cost of a miss and of a false alarm: one number, or one for each case.
    threshold : float, optional
        The threshold whose cost is shown. By default `cost_fp / (cost_fp + cost_fn)`. With costs
        by row, the cheapest.
    prevalence : float, optional
        Reweight the classes to this share of positives.
    pos_label, sample_weight, lower_is_positive, class_names : optional
        As in `explore`.
    cluster : array-like, optional
        An id for each row. Rows with one id are not taken as independent.

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.widgets.Distortion([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8], cost_fn=5, cost_fp=1)
    AUC 0.750   Brier score 0.158   Log loss 0.472   Total cost 1
    """

    _esm = module("distortion.js")
    shift = traitlets.Float(0.0, min=-3, max=3).tag(sync=True)
    stretch = traitlets.Float(1.0, min=0.2, max=4).tag(sync=True)

    def __init__(
        self,
        y_true: ArrayLike,
        y_prob: ArrayLike,
        cost_fn: ArrayLike,
        cost_fp: ArrayLike,
        *,
        threshold: float | None = None,
        prevalence: float | None = None,
        pos_label: object = None,
        sample_weight: ArrayLike | None = None,
        lower_is_positive: bool = False,
        class_names: tuple[str, str] | None = None,
        cluster: ArrayLike | None = None,
    ) -> None:
        given = scored(
            y_true,
            y_prob,
            pos_label,
            sample_weight,
            lower_is_positive,
            class_names,
            score_name="y_prob",
            cluster=cluster,
            cost_fn=cost_fn,
            cost_fp=cost_fp,
        ).reweighted(prevalence)
        cases, remarks = given.cases, [reweighting_remark(prevalence)]
        check_probabilities(cases.positive, cases.scores)
        if given.direction.lower_is_positive:
            cases = replace(cases, scores=1 - cases.scores)
            remarks.append(_("Low means positive, so each probability here is 1 − your score."))
        if len(cases.scores) > MOST_ROWS:
            remark = _("All rows count. Close ones are merged, so a bent cost is approximate.")
            remarks.append(remark)
        self._cases, self._error_costs = cases, given.error_costs
        cut = _cut(given, threshold)
        data = {"bins": _bins(cases, self._error_costs, cut), "auc": given.sweep.auc}
        super().__init__(_data=data | {"threshold": cut, "remark": " ".join(remarks).strip()})

    def __repr__(self) -> str:
        data, bent = self._data, self._bent()
        result = calibration_of_cases(bent, 10, "quantile", 0.95)
        is_wrong = (bent.scores >= data["threshold"]) != bent.positive
        cost = np.dot(bent.row_weights * is_wrong, self._error_costs)
        return self._remarked(
            f"AUC {data['auc']:.3f}   {_('Brier score')} {result.brier:.3f}   "
            f"{_('Log loss')} {result.log_loss:.3f}   {_('Total cost')} {text.amount(cost)}"
        )

    def _bent(self) -> Cases:
        if (self.shift, self.stretch) == (0, 1):
            return self._cases
        odds = self.stretch * logit(self._cases.scores) + self.shift
        return replace(self._cases, scores=expit(odds))

    def _draw(self, axes: np.ndarray) -> None:
        plots.reliability(calibration_of_cases(self._bent(), 10, "quantile", 0.95), axes[0])
        plots.roc(sweep_cases(self._cases), axes[1])


def _cut(given: Scored, threshold: float | None) -> float:
    """The lowest probability of being positive that is flagged."""
    if threshold is None and not given.costs_by_row:
        return given.cost_fp / (given.cost_fp + given.cost_fn) if given.cost_fp else 0.0
    if threshold is None:
        threshold = given.cheapest().threshold
    cut = check_threshold(threshold)
    cut = 1 - cut if given.direction.lower_is_positive else cut
    return float(np.clip(cut, 0, np.nextafter(1, 2)))  # JSON has no inf.


def _bins(cases: Cases, error_costs: np.ndarray, threshold: float) -> list[list[list[float]]]:
    """Each bin's [probability, label, weight, cost if wrong].

    No distortion takes a case out of its bin.
    """
    p, weights = cases.scores.astype(float), cases.row_weights
    bins, key = bin_of_each_case(p, n_bins=10, strategy="quantile"), np.arange(len(p))
    if len(p) > MOST_ROWS:
        # Merge close rows of one class and bin: finely near the threshold, and never across it.
        odds = logit(np.clip(np.r_[p, threshold], 1e-300, 1 - 1e-16))
        key = 20 * np.floor(100 * np.arcsinh(odds[:-1] - odds[-1])) + 2 * bins + cases.positive
    _keys, first, merged = np.unique(key, return_index=True, return_inverse=True)
    total = np.bincount(merged, weights)
    costs = np.bincount(merged, weights * error_costs) / total
    rows = np.c_[np.bincount(merged, weights * p) / total, cases.positive[first], total, costs]
    # A mean of equal numbers can differ from them by a rounding, and so cross the threshold.
    rows[:, 0] = np.where(np.isclose(rows[:, 0], p[first], 1e-9, 0), p[first], rows[:, 0])
    return [rows[bins[first] == number].tolist() for number in np.unique(bins)]
