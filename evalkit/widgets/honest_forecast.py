"""A widget on proper scoring rules: say a probability, and see which metrics pay for a lie."""

import numpy as np
import traitlets

from evalkit._support.language import _
from evalkit.widgets.base import Widget, module

TRUTH = 0.7
SAID = np.arange(1, 100) / 100


class HonestForecast(Widget):
    """Four metrics' mean loss for each probability that you might say, when the true one is 0.7.

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.widgets.HonestForecast()
    Brier score 0.300   Log loss 0.795   Absolute error 0.540   Error rate 0.700
    """

    _esm = module("honest_forecast.js")
    _grid = 2, 2
    percent = traitlets.Int(40, min=1, max=99).tag(sync=True)  # The probability that you say.

    def __init__(self) -> None:
        gaps = np.array([1 - SAID, SAID])  # If it rains, and if it stays dry.
        losses = {
            _("Brier score"): gaps**2,
            _("Log loss"): -np.log(1 - gaps),
            _("Absolute error"): gaps,
            _("Error rate"): np.array([SAID < 0.5, SAID >= 0.5]),
        }
        means = [(name, ([TRUTH, 1 - TRUTH] @ loss).tolist()) for name, loss in losses.items()]
        super().__init__(_data={"start": self.percent, "truth": TRUTH, "means": means})

    def __repr__(self) -> str:
        means = self._data["means"]
        return "   ".join(f"{name} {mean[self.percent - 1]:.3f}" for name, mean in means)

    def _draw(self, axes: np.ndarray) -> None:
        for ax, (name, mean) in zip(axes.flat, self._data["means"], strict=True):
            ax.plot(SAID, mean, "o-", markevery=[self.percent - 1])
            ax.axvline(TRUTH, color="grey", linestyle=":")
            ax.set(title=name, xlabel=_("The probability that you say"), ylabel=_("Mean loss"))
