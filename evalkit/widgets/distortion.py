"""A widget on calibration: bend the probabilities and keep their order."""

from __future__ import annotations

import numpy as np
import traitlets
from numpy.typing import ArrayLike
from scipy.special import expit, logit

from evalkit import plots
from evalkit._support import text
from evalkit._support.checks import check_cost
from evalkit._support.language import _
from evalkit.roc import sweep_cases
from evalkit.stats.calibration import bin_of_each_case, calibration, check_probabilities
from evalkit.stats.costs import total_cost
from evalkit.widgets.base import Widget, module, refuse_more_than


class Distortion(Widget):
    """Replace each log-odds z by `stretch * z + shift`, for up to 5,000 cases.

    Parameters
    ----------
    y_true : array-like
        The true class of each case.
    y_prob : array-like
        Each case's predicted probability of being positive, from 0 to 1.
    cost_fn, cost_fp : float
        The cost of one miss, and of one false alarm.
    pos_label : object, optional
        The positive class. Not needed for 0/1, -1/1 or booleans.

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
        cost_fn: float,
        cost_fp: float,
        *,
        pos_label: object = None,
    ) -> None:
        self._cases = cases = check_probabilities(y_true, y_prob, pos_label)
        refuse_more_than(5000, cases)
        check_cost(cost_fn, "cost_fn")
        check_cost(cost_fp, "cost_fp")
        # No distortion changes the order of the cases, so each stays in its bin.
        bins = bin_of_each_case(cases.scores.astype(float), n_bins=10, strategy="quantile")
        pairs = np.c_[cases.scores, cases.positive]
        data = {
            "bins": [pairs[bins == number].tolist() for number in np.unique(bins)],
            "auc": sweep_cases(cases).auc,
            "threshold": cost_fp / (cost_fp + cost_fn) if cost_fp else 0.0,
        }
        super().__init__(_data={**data, "cost_fn": float(cost_fn), "cost_fp": float(cost_fp)})

    def __repr__(self) -> str:
        data, positive, bent = self._data, self._cases.positive, self._probabilities()
        result = calibration(positive, bent)
        cost = total_cost(positive, bent >= data["threshold"], data["cost_fn"], data["cost_fp"])
        return (
            f"AUC {data['auc']:.3f}   {_('Brier score')} {result.brier:.3f}   "
            f"{_('Log loss')} {result.log_loss:.3f}   {_('Total cost')} {text.amount(cost)}"
        )

    def _probabilities(self) -> np.ndarray:
        if (self.shift, self.stretch) == (0, 1):
            return self._cases.scores
        return expit(self.stretch * logit(self._cases.scores) + self.shift)

    def _draw(self, axes: np.ndarray) -> None:
        plots.reliability(calibration(self._cases.positive, self._probabilities()), axes[0])
        plots.roc(sweep_cases(self._cases), axes[1])
