"""Widgets that show the AUC as a share of positive-negative pairs."""

from __future__ import annotations

from typing import Any

import numpy as np
import traitlets
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from evalkit import plots
from evalkit._support.language import _
from evalkit.plots.style import name_rows
from evalkit.views.scored import scored
from evalkit.widgets.base import Widget, module


class PairGrid(Widget):
    """Every pair as a cell of a grid. `scores` follows your dragging.

    With more than 24 cases, or with weights, it shows a sample of up to 12 from each class.

    Parameters
    ----------
    y_true : array-like
        The true class of each case.
    y_score : array-like
        The score of each case. Higher means more likely to be positive.
    pos_label, sample_weight, lower_is_positive, class_names : optional
        As in `explore`.

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.widgets.PairGrid([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    AUC = (3 won + ½ × 0 tied) / 4 pairs = 0.750
    """

    _esm = module("pair_grid.js")
    scores: Any = traitlets.List(traitlets.CFloat()).tag(sync=True)

    def __init__(
        self,
        y_true: ArrayLike,
        y_score: ArrayLike,
        *,
        pos_label: object = None,
        sample_weight: ArrayLike | None = None,
        lower_is_positive: bool = False,
        class_names: tuple[str, str] | None = None,
    ) -> None:
        given = scored(y_true, y_score, pos_label, sample_weight, lower_is_positive, class_names)
        few, remark = given.sample(24, each=12)
        scores = [float(str(score)) for score in few.cases.scores]  # A float32 0.7 stays 0.7.
        room = 0 if min(scores) < max(scores) else abs(scores[0]) / 2 or 1
        locator = MaxNLocator(5, steps=[1, 2, 5, 10])
        ticks = locator.tick_values(min(scores) - room, max(scores) + room)
        ticks, label = [float(f"{tick:.12g}") for tick in ticks], _("Score")
        if remark and not few.axis.is_linear:
            ticks = np.quantile(np.unique(scores), np.linspace(0, 1, 5), method="lower").tolist()
            ticks, label = sorted(set(ticks)), _("Score (spaced by rank)")
        self._few, ticks = few, sorted(ticks, key=few.direction.turn)
        data = {"positive": few.cases.positive.tolist(), "names": few.names, "remark": remark}
        axis = {"ticks": ticks, "label": label, "start": scores}
        super().__init__(scores=scores, _data=data | axis)

    def __repr__(self) -> str:
        signs = self._signs()
        won, tied = np.sum(signs > 0), np.sum(signs == 0)
        line = _("AUC = ({won} won + ½ × {tied} tied) / {pairs} pairs = {auc}")
        auc = f"{(won + tied / 2) / signs.size:.3f}"
        return self._remarked(line.format(won=won, tied=tied, pairs=signs.size, auc=auc))

    def _signs(self) -> np.ndarray:
        scores, positive = self._few.direction.turn(np.array(self.scores)), self._few.cases.positive
        return np.sign(np.sort(scores[positive])[::-1, None] - np.sort(scores[~positive])[::-1])

    def _draw(self, axes: np.ndarray) -> None:
        sw, signs = self._few.rescored(self.scores).sweep, self._signs()
        name_rows(plots.scores(sw, axes[0]), self._few.names)
        edges = (np.linspace(0, 1, count + 1) for count in signs.shape[::-1])
        axes[1].pcolormesh(*edges, signs, cmap="Purples", vmin=-1, vmax=3, edgecolor="grey", lw=0.5)
        plots.roc(sw, axes[1])


class RandomPairs(Widget):
    """Draw pairs at random, and watch the share won.

    With more than 5,000 cases, or with weights, it draws from up to 500 of each class.

    Parameters
    ----------
    y_true : array-like
        The true class of each case.
    y_score : array-like
        The score of each case. Higher means more likely to be positive.
    pos_label, sample_weight, lower_is_positive, class_names : optional
        As in `explore`.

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

    def __init__(
        self,
        y_true: ArrayLike,
        y_score: ArrayLike,
        *,
        pos_label: object = None,
        sample_weight: ArrayLike | None = None,
        lower_is_positive: bool = False,
        class_names: tuple[str, str] | None = None,
    ) -> None:
        given = scored(y_true, y_score, pos_label, sample_weight, lower_is_positive, class_names)
        few, remark = given.sample(5000, each=500)
        self._sweep, places = few.sweep, few.axis.place(few.cases.scores).round(4)
        ranks = np.unique(few.turned.scores, return_inverse=True)[1]
        dots: dict[str, list] = {"positives": [], "negatives": []}
        for positive, place, rank in zip(few.cases.positive, places, ranks, strict=True):
            dot = {"place": float(place), "rank": int(rank)}
            dots["positives" if positive else "negatives"].append(dot)
        data = {"axis": few.axis.for_browser(), "auc": few.sweep.auc, "names": few.names}
        super().__init__(_data={**dots, **data, "remark": remark})

    def __repr__(self) -> str:
        sw, line = self._sweep, _("{pairs:,} pairs to draw from; AUC {auc:.3f}")
        return self._remarked(line.format(pairs=sw.positives * sw.negatives, auc=sw.auc))

    def _draw(self, axes: np.ndarray) -> None:
        rng = np.random.default_rng(0)
        high = rng.choice([case["rank"] for case in self._data["positives"]], 1000)
        low = rng.choice([case["rank"] for case in self._data["negatives"]], 1000)
        drawn = np.arange(1, 1001)
        name_rows(plots.scores(self._sweep, axes[0]), self._data["names"])
        axes[1].plot(drawn, np.cumsum((np.sign(high - low) + 1) / 2) / drawn)
        axes[1].axhline(self._sweep.auc, color="black", linestyle=":", linewidth=1.2)
        axes[1].set(ylim=(0, 1.02), xlabel=_("Pairs drawn"), ylabel=_("Share won"))
