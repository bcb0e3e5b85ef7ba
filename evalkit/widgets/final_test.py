"""A widget that keeps the test set closed until the threshold is chosen."""

from __future__ import annotations

import numpy as np
import traitlets
from numpy.typing import ArrayLike

from evalkit._support import text
from evalkit._support.checks import check_numbers, column
from evalkit._support.language import _
from evalkit.plots.style import GUIDE
from evalkit.roc import sweep
from evalkit.widgets.base import Widget, module


class FinalTest(Widget):
    """Choose a threshold on validation data. Only then see what it costs on test data.

    Parameters
    ----------
    validation, test : (y_true, y_score)
        The labels, as 0/1 or booleans, and the scores of each set.
    cost_fn, cost_fp : float
        The cost of one miss, and of one false alarm.
    thresholds : array-like
        The thresholds to choose from, equally spaced. The widget opens on the highest.

    Examples
    --------
    >>> import evalkit as ek
    >>> earlier, later = ([0, 1, 1], [0.1, 0.4, 0.8]), ([0, 0, 1], [0.2, 0.6, 0.7])
    >>> ek.widgets.FinalTest(earlier, later, cost_fn=5, cost_fp=1, thresholds=[0, 0.25, 0.5])
    Validation set: cost 5 at threshold 0.5
    The test set is closed.
    """

    _esm = module("final_test.js")
    threshold = traitlets.Float().tag(sync=True)
    opened = traitlets.Bool(False).tag(sync=True)
    looks = traitlets.Int(0).tag(sync=True)

    def __init__(
        self,
        validation: tuple[ArrayLike, ArrayLike],
        test: tuple[ArrayLike, ArrayLike],
        cost_fn: float,
        cost_fp: float,
        thresholds: ArrayLike,
    ) -> None:
        grid = np.unique(check_numbers(column(thresholds, "thresholds"), "thresholds")).tolist()
        sets = []
        for name, cases in [(_("Validation set"), validation), (_("Test set"), test)]:
            sw = sweep(*cases)
            costs = [float(sw.at(t).cost(cost_fn, cost_fp)) for t in [*grid, np.inf, -np.inf]]
            sets.append({"name": name, "costs": costs[:-2], "no_model": min(costs[-2:])})
        super().__init__(_data={"thresholds": grid, "sets": sets}, threshold=grid[-1])

    def __repr__(self) -> str:
        grid = self._data["thresholds"]
        at = np.argmin(abs(np.array(grid) - self.threshold))
        validation, test = (
            _("{name}: cost {cost} at threshold {threshold}").format(
                name=part["name"], cost=text.amount(part["costs"][at]), threshold=f"{grid[at]:g}"
            )
            for part in self._data["sets"]
        )
        return f"{validation}\n{test if self.opened else _('The test set is closed.')}"

    def _draw(self, axes: np.ndarray) -> None:
        for ax, part in zip(axes[: 1 + self.opened], self._data["sets"], strict=False):
            ax.plot(self._data["thresholds"], part["costs"])
            ax.axhline(part["no_model"], label=_("No model"), **GUIDE)
            ax.axvline(self.threshold, color="black")
            ax.set(title=part["name"], xlabel=_("Threshold"), ylabel=_("Total cost"))
            ax.legend()
        if not self.opened:
            axes[1].text(0.5, 0.5, _("The test set is closed."), ha="center")
            axes[1].set_axis_off()
