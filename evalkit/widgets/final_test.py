"""A widget that keeps the test set closed until the threshold is chosen."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np
import traitlets
from numpy.typing import ArrayLike

from evalkit._support import text
from evalkit._support.checks import Cases, check_numbers, column, paired_columns
from evalkit._support.findings import InputError
from evalkit._support.language import _
from evalkit.plots.style import GUIDE
from evalkit.stats.design import by_cluster
from evalkit.widgets.base import Widget, module
from evalkit.widgets.scored import scored


class FinalTest(Widget):
    """Choose a threshold on validation data. Only then see what it costs on test data.

    Parameters
    ----------
    validation : (y_true, y_score)
        The labels and the scores on which the threshold is chosen.
    test : (y_true, y_score), array of booleans, or None
        The test set. Or True for each row of `validation` to hold out, such as the later rows.
        None holds out a seeded half of each class, and keeps each cluster on one side.
    cost_fn, cost_fp : float
        The cost of one miss, and of one false alarm.
    thresholds : array-like, optional
        The thresholds to choose from. By default, round ones and the validation set's cheapest.
        The widget opens on the one that flags fewest.
    prevalence : float, optional
        Reweight both sets to this share of positives.
    **options
        `pos_label`, `sample_weight`, `lower_is_positive` and `class_names`, as in `explore`.
        `cluster` is an id for each row. Rows with one id are not taken as independent.
        Weights and clusters cover the rows of `validation`, and then any of `test`.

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
        test: Any,
        cost_fn: float,
        cost_fp: float,
        thresholds: ArrayLike | None = None,
        *,
        prevalence: float | None = None,
        **options: Any,
    ) -> None:
        (y, scores), remarks = paired_columns(*validation, "y_score"), []
        if isinstance(test, tuple | list) and np.ndim(test[0]):
            more = paired_columns(test[0], test[1], "y_score")
            test = np.arange(len(y) + len(more[0])) >= len(y)
            y, scores = np.r_[y, more[0]], np.r_[scores, more[1]]
        given = scored(y, scores, **options)
        if test is None:
            held_out = _half(given.cases)
            remarks.append(_("The test set is a random half of your cases."))
        else:
            held_out = paired_columns(y, test, "test")[1][given.kept].astype(bool)
        parts = {_("Validation set"): ~held_out, _("Test set"): held_out}
        for name, rows in parts.items():
            if 0 in given.cases.take(rows).class_sizes:
                raise InputError("set_of_one_class", name=name)
        first, second = (replace(given, cases=given.cases.take(rows)) for rows in parts.values())
        sweeps = [first.sweep, second.sweep]
        if prevalence is not None:
            sweeps = [sw.with_prevalence(prevalence) for sw in sweeps]
            remark = _("Counts are reweighted to {share} positives.")
            remarks.append(remark.format(share=text.percent(prevalence)))
        if thresholds is None:
            # The test set must be cut at the very number that the reader is shown.
            steps = first.steps(sweeps[0].cheapest(cost_fn, cost_fp).threshold)
            thresholds = [float(first.sweep.at(step).threshold_text) for step in steps]
        grid = np.unique(check_numbers(column(thresholds, "thresholds"), "thresholds")).tolist()
        grid, sets = sorted(grid, key=given.direction.turn), []
        for name, sw in zip(parts, sweeps, strict=True):
            costs = [float(sw.at(t).cost(cost_fn, cost_fp)) for t in [*grid, np.inf, -np.inf]]
            # Where positives are rare, flagging everybody would dwarf the part that matters.
            no_model, most = min(costs[-2:]), max(costs[:-2])
            top = 1.1 * max(no_model, min(most, 4 * no_model or most)) or 1
            sets.append({"name": name, "costs": costs[:-2], "no_model": no_model, "top": top})
        axis = {"thresholds": grid, "texts": [first.sweep.at(t).threshold_text for t in grid]}
        data = {"sets": sets, "falling": first.axis.falling, "remark": " ".join(remarks)}
        super().__init__(_data=axis | data, threshold=grid[-1])

    def __repr__(self) -> str:
        at, line = self._step(), _("{name}: cost {cost} at threshold {threshold}")
        threshold = self._data["texts"][at]
        validation, test = (
            line.format(name=part["name"], cost=text.amount(part["costs"][at]), threshold=threshold)
            for part in self._data["sets"]
        )
        test = test if self.opened else _("The test set is closed.")
        return self._remarked(f"{validation}\n{test}")

    def _step(self) -> int:
        return int(np.argmin(abs(np.array(self._data["thresholds"]) - self.threshold)))

    def _draw(self, axes: np.ndarray) -> None:
        for ax, part in zip(axes[: 1 + self.opened], self._data["sets"], strict=False):
            ax.plot(part["costs"])
            ticks = np.linspace(0, len(part["costs"]) - 1, 3).round().astype(int)
            ax.set_xticks(ticks, [self._data["texts"][step] for step in ticks])
            ax.set_ylim(0, part["top"])
            ax.axhline(part["no_model"], label=_("No model"), **GUIDE)
            ax.axvline(self._step(), color="black")
            ax.set(title=part["name"], xlabel=_("Threshold"), ylabel=_("Total cost"))
            ax.legend()
        if not self.opened:
            axes[1].text(0.5, 0.5, _("The test set is closed."), ha="center")
            axes[1].set_axis_off()


def _half(cases: Cases) -> np.ndarray:
    """Shuffle the clusters, put those with a positive together, and deal them to two sides."""
    has_positive = by_cluster(cases.positive, cases) > 0
    order = np.lexsort((np.random.default_rng(0).random(len(has_positive)), has_positive))
    second = np.argsort(order) % 2 == 1
    return second if cases.clusters is None else second[cases.clusters]
