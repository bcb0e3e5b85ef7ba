"""Widgets that show the AUC as a share of positive-negative pairs."""

from __future__ import annotations

from typing import Any

import numpy as np
import traitlets
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from evalkit import plots
from evalkit._support.checks import Cases, check_cases
from evalkit._support.language import _
from evalkit.plots.score_axis import score_axis
from evalkit.roc import sweep_cases
from evalkit.widgets.base import Widget, module, refuse_more_than


class PairGrid(Widget):
    """Every pair as a cell of a grid, for up to 24 cases. `scores` follows your dragging.

    Parameters
    ----------
    y_true : array-like
        The true class of each case.
    y_score : array-like
        The score of each case. Higher means more likely to be positive.
    pos_label : object, optional
        The positive class. Not needed for 0/1, -1/1 or booleans.

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.widgets.PairGrid([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    AUC = (3 won + ½ × 0 tied) / 4 pairs = 0.750
    """

    _esm = module("pair_grid.js")
    scores: Any = traitlets.List(traitlets.CFloat()).tag(sync=True)

    def __init__(self, y_true: ArrayLike, y_score: ArrayLike, *, pos_label: object = None) -> None:
        cases = check_cases(y_true, y_score, pos_label)
        refuse_more_than(24, cases)
        scores = [float(str(score)) for score in cases.scores]  # A float32 0.7 stays 0.7.
        room = 0 if min(scores) < max(scores) else abs(scores[0]) / 2 or 1
        locator = MaxNLocator(5, steps=[1, 2, 5, 10])
        ticks = locator.tick_values(min(scores) - room, max(scores) + room)
        ticks = [float(f"{tick:.12g}") for tick in ticks]
        step = (ticks[1] - ticks[0]) / 20
        axis = {"low": ticks[0], "high": ticks[-1], "ticks": ticks, "step": step, "start": scores}
        super().__init__(scores=scores, _data={"positive": cases.positive.tolist(), **axis})

    def __repr__(self) -> str:
        signs = self._signs()
        won, tied = np.sum(signs > 0), np.sum(signs == 0)
        return _("AUC = ({won} won + ½ × {tied} tied) / {pairs} pairs = {auc}").format(
            won=won, tied=tied, pairs=signs.size, auc=f"{(won + tied / 2) / signs.size:.3f}"
        )

    def _cases(self) -> Cases:
        return Cases(np.array(self._data["positive"]), np.array(self.scores))

    def _signs(self) -> np.ndarray:
        cases = self._cases()
        positives, negatives = np.sort(cases.positive_scores), np.sort(cases.negative_scores)
        return np.sign(positives[::-1, None] - negatives[::-1])

    def _draw(self, axes: np.ndarray) -> None:
        sw, signs = sweep_cases(self._cases()), self._signs()
        plots.scores(sw, axes[0])
        edges = (np.linspace(0, 1, count + 1) for count in signs.shape[::-1])
        axes[1].pcolormesh(*edges, signs, cmap="Purples", vmin=-1, vmax=3, edgecolor="grey", lw=0.5)
        plots.roc(sw, axes[1])


class RandomPairs(Widget):
    """Draw pairs at random from up to 5,000 cases, and watch the share won.

    Parameters
    ----------
    y_true : array-like
        The true class of each case.
    y_score : array-like
        The score of each case. Higher means more likely to be positive.
    pos_label : object, optional
        The positive class. Not needed for 0/1, -1/1 or booleans.

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.widgets.RandomPairs([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    4 pairs to draw from; AUC 0.750
    """

    _esm = module("random_pairs.js")
    # The last pair's two cases, and a digit for every draw: 0 for lost, 1 for tied, 2 for won.
    _pair: Any = traitlets.List(traitlets.Int()).tag(sync=True)
    _outcomes = traitlets.Unicode().tag(sync=True)

    def __init__(self, y_true: ArrayLike, y_score: ArrayLike, *, pos_label: object = None) -> None:
        cases = check_cases(y_true, y_score, pos_label)
        refuse_more_than(5000, cases)
        self._sweep = sweep_cases(cases)
        axis = score_axis(self._sweep)
        places, ranks = axis.place(cases.scores), np.unique(cases.scores, return_inverse=True)[1]
        data: dict[str, Any] = {
            name: [{"place": float(places[i]), "rank": int(ranks[i])} for i in np.flatnonzero(part)]
            for name, part in (("positives", cases.positive), ("negatives", ~cases.positive))
        }
        data["axis"] = {"label": axis.label, "ticks": axis.labelled_ticks()}
        super().__init__(_data={**data, "auc": self._sweep.auc})

    def __repr__(self) -> str:
        return _("{pairs:,} pairs to draw from; AUC {auc:.3f}").format(
            pairs=self._sweep.positives * self._sweep.negatives, auc=self._sweep.auc
        )

    def _draw(self, axes: np.ndarray) -> None:
        rng = np.random.default_rng(0)
        high, low = (
            rng.choice([case["rank"] for case in self._data[name]], 1000)
            for name in ("positives", "negatives")
        )
        drawn = np.arange(1, 1001)
        plots.scores(self._sweep, axes[0])
        axes[1].plot(drawn, np.cumsum((np.sign(high - low) + 1) / 2) / drawn)
        axes[1].axhline(self._sweep.auc, color="black", linestyle=":", linewidth=1.2)
        axes[1].set(ylim=(0, 1.02), xlabel=_("Pairs drawn"), ylabel=_("Share won"))
