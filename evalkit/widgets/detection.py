"""Widgets on signal detection, the problem that ROC curves were made for. All simulated."""

from typing import Any

import numpy as np
import traitlets
from scipy.special import ndtr

from evalkit._support.language import _
from evalkit.plots.curves import mark, roc_frame
from evalkit.plots.style import GREY, NEGATIVE, POSITIVE, legend
from evalkit.widgets.base import Widget, module


def binormal_roc(separation: float, spread: float = 1) -> np.ndarray:
    """Points (FPR, TPR) for noise from N(0, 1) and signal from N(separation, spread)."""
    criteria = np.r_[np.inf, np.linspace(6, -4, 81), -np.inf]
    return np.c_[ndtr(-criteria), ndtr((separation - criteria) / spread)]


class SignalAndNoise(Widget):
    """Two bell curves and a criterion, with the ROC curve that they make.

    Parameters
    ----------
    criterion : float, default 1
        The threshold on the strength of a return.
    separation : float, default 1.5
        The distance d′ between the two means.
    spread : float, default 1
        The standard deviation of the signal. That of the noise is 1.

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.widgets.SignalAndNoise(separation=2)
    d′ 2.0   AUC 0.921   TPR 0.841   FPR 0.159
    """

    _esm = module("bells.js")
    criterion = traitlets.CFloat(1.0, min=-4, max=8).tag(sync=True)
    separation = traitlets.CFloat(1.5, min=0, max=4).tag(sync=True)
    spread = traitlets.CFloat(1.0, min=0.5, max=3).tag(sync=True)

    def __init__(
        self, *, criterion: float = 1.0, separation: float = 1.5, spread: float = 1.0
    ) -> None:
        super().__init__(criterion=criterion, separation=separation, spread=spread)
        self._data = {"start": self.get_state(["criterion", "separation", "spread"])}

    def __repr__(self) -> str:
        auc = ndtr(self.separation / np.hypot(1, self.spread))
        fpr, tpr = self._rates()
        return f"d′ {self.separation:.1f}   AUC {auc:.3f}   TPR {tpr:.3f}   FPR {fpr:.3f}"

    def _rates(self) -> tuple[float, float]:
        return ndtr(-self.criterion), ndtr((self.separation - self.criterion) / self.spread)

    def _draw(self, axes: np.ndarray) -> None:
        x = np.linspace(-4, 8, 241)
        for name, color, mean, spread in [
            (_("Noise"), NEGATIVE, 0, 1),
            (_("Signal"), POSITIVE, self.separation, self.spread),
        ]:
            bell = np.exp(-(((x - mean) / spread) ** 2) / 2) / spread
            axes[0].plot(x, bell, color=color, linestyle="-" if mean else "--", label=name)
            axes[0].fill_between(x, bell, where=x >= self.criterion, color=color, alpha=0.3)
        axes[0].axvline(self.criterion, color="black")
        axes[0].set(xlabel=_("Strength of the return"), yticks=[])
        legend(axes[0])
        roc_frame(axes[1]).plot(*binormal_roc(self.separation, self.spread).T)
        mark(axes[1], *self._rates(), "black")


class RadarOperator(Widget):
    """Three rounds of noisy radar returns to judge. In each round, half hold an aircraft.

    Parameters
    ----------
    random_state : int, default 0
        The seed of the simulation.

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.widgets.RadarOperator()
    36 simulated radar returns to call
    """

    _esm = module("operator.js")
    _calls: Any = traitlets.List(traitlets.Bool()).tag(sync=True)

    def __init__(self, *, random_state: int | None = 0) -> None:
        rng, per_watch, separation = np.random.default_rng(random_state), 12, 1.5
        blur = np.exp(-(np.linspace(-2, 2, 9) ** 2))
        echo = separation * np.exp(-(np.linspace(-15, 15, 61) ** 2))
        returns = []
        for signal in rng.permuted(np.tile([True, False], (3, per_watch // 2)), axis=1).flat:
            # Scaled so that the height at the dotted line is N(0, 1), or N(separation, 1).
            noise = np.convolve(rng.normal(size=69), blur / np.linalg.norm(blur), "valid")
            trace = (noise + signal * echo).round(2).tolist()
            returns.append({"signal": bool(signal), "trace": trace})
        curve = binormal_roc(separation).tolist()
        super().__init__(_data={"returns": returns, "per_watch": per_watch, "curve": curve})

    def __repr__(self) -> str:
        return _("{count} simulated radar returns to call").format(count=len(self._data["returns"]))

    def _draw(self, axes: np.ndarray) -> None:
        axes[0].plot(np.linspace(-1, 1, 61), self._data["returns"][0]["trace"])
        axes[0].axvline(0, color=GREY, linestyle=":")
        axes[0].set(xticks=[], xlabel=_("Range"), ylabel=_("Strength of the return"))
        roc_frame(axes[1]).plot(*np.transpose(self._data["curve"]))
