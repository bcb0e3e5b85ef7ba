"""A widget that keeps the test set closed until the threshold is chosen."""

from __future__ import annotations

from typing import Any

import numpy as np
import traitlets
from numpy.typing import ArrayLike

from evalkit._support import text
from evalkit._support.checks import Cases, check_numbers, check_threshold, column, paired_columns
from evalkit._support.findings import InputError
from evalkit._support.language import _
from evalkit.plots.style import GUIDE
from evalkit.stats.design import by_cluster
from evalkit.views.exploration import Limit, checked_limits
from evalkit.views.scored import Scored, reweighting_remark, scored
from evalkit.widgets.base import Widget, module


class FinalTest(Widget):
    """Choose a threshold on validation data. Only then see what it costs on test data.

    Parameters
    ----------
    validation : (y_true, y_score)
        The labels and the scores on which the threshold is chosen.
    test : (y_true, y_score), array of booleans, or None
        The test set. Or True for each row of `validation` to hold out, such as the later rows.
        None holds out a seeded half of each class, and keeps each cluster on one side.
    cost_fn, cost_fp : float or array-like
        The cost of a miss and of a false alarm: one number, or one for each case.
    thresholds : array-like, optional
        The thresholds to choose from. By default, round ones and the validation set's cheapest.
    threshold : float, optional
        Where to start. By default, at the threshold that flags fewest.
    limit : (str, float), or dict, optional
        Limits, as in `explore`. The widget starts at the validation set's best threshold within
        them, and shows the rates too. `max_alerts` is for the two sets together.
    prevalence : float, optional
        Reweight both sets to this share of positives.
    pos_label, sample_weight, lower_is_positive, class_names : optional
        As in `explore`.
    cluster : array-like, optional
        An id for each row. Rows with one id are not taken as independent.
        Costs, weights and clusters cover the rows of `validation`, and then any of `test`.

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
        cost_fn: ArrayLike,
        cost_fp: ArrayLike,
        thresholds: ArrayLike | None = None,
        *,
        threshold: float | None = None,
        limit: Limit | None = None,
        prevalence: float | None = None,
        pos_label: object = None,
        sample_weight: ArrayLike | None = None,
        lower_is_positive: bool = False,
        class_names: tuple[str, str] | None = None,
        cluster: ArrayLike | None = None,
    ) -> None:
        (y, scores), remarks = paired_columns(*validation, "y_score"), []
        if isinstance(test, tuple | list) and np.ndim(test[0]):
            more = paired_columns(test[0], test[1], "y_score")
            test = np.arange(len(y) + len(more[0])) >= len(y)
            y, scores = np.r_[y, more[0]], np.r_[scores, more[1]]
        given = scored(
            y,
            scores,
            pos_label,
            sample_weight,
            lower_is_positive,
            class_names,
            cluster=cluster,
            cost_fn=cost_fn,
            cost_fp=cost_fp,
        )
        if test is None:
            held_out = _half(given.cases)
            remarks.append(_("The test set is a random half of your cases."))
        else:
            held_out = paired_columns(y, test, "test")[1][given.kept].astype(bool)
        parts = {_("Validation set"): given.take(~held_out), _("Test set"): given.take(held_out)}
        for name, part in parts.items():
            if 0 in part.cases.class_sizes:
                raise InputError("set_of_one_class", name=name)
        first = parts[_("Validation set")]
        limits = checked_limits(limit)
        if limits and threshold is None:
            threshold = _within_limits(first, given, limits, prevalence)
        grid = _choices(first, thresholds, threshold, prevalence)
        data: dict[str, Any] = {
            "thresholds": grid,
            "texts": [first.step_text(step) for step in grid],
            "sets": [_costs(name, part, grid, prevalence) for name, part in parts.items()],
            "falling": first.axis.falling,
            "remark": " ".join([*remarks, reweighting_remark(prevalence)]).strip(),
        }
        if limits:
            for shown, part in zip(data["sets"], parts.values(), strict=True):
                shown["rates"] = _rates(part, grid, prevalence)
        super().__init__(
            _data=data,
            threshold=grid[-1] if threshold is None else np.clip(threshold, min(grid), max(grid)),
        )

    def __repr__(self) -> str:
        at, line = self._step(), _("{name}: cost {cost} at threshold {threshold}")
        threshold = self._data["texts"][at]
        lines = []
        for part in self._data["sets"]:
            cost = text.amount(part["costs"][at])
            rates = f"\n{part['rates'][at]}" if "rates" in part else ""
            lines.append(line.format(name=part["name"], cost=cost, threshold=threshold) + rates)
        validation, test = lines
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


def _within_limits(
    validation: Scored, both: Scored, limits: dict[str, float], prevalence: float | None
) -> float:
    if "max_alerts" in limits:
        share = validation.cases.row_weights.sum() / both.cases.row_weights.sum()
        limits = limits | {"max_alerts": limits["max_alerts"] * share}
    return float(validation.population(prevalence).constrained(**limits).threshold_text)


def _rates(part: Scored, grid: list[float], prevalence: float | None) -> list[str]:
    """For each threshold, the figures on which a limit can be set."""
    sw, line = part.population(prevalence), _("Recall {0}, precision {1}, FPR {2}, alerts {3}")
    return [
        line.format(*map(text.percent, (at.recall, at.precision, at.fpr)), text.amount(at.flagged))
        for at in map(sw.at, grid)
    ]


def _choices(
    validation: Scored, given: ArrayLike | None, start: float | None, prevalence: float | None
) -> list[float]:
    """The thresholds to choose from, ending with the one that flags fewest."""
    if given is None:
        # The test set must be cut at the very number that the reader is shown.
        steps = validation.steps(validation.cheapest(prevalence).threshold)
        given = [float(validation.sweep.at(step).threshold_text) for step in steps]
    grid = set(check_numbers(column(given, "thresholds"), "thresholds").tolist())
    if start is not None and np.isfinite(check_threshold(start)):
        grid.add(start)
    return sorted(grid, key=validation.direction.turn)


def _costs(name: str, part: Scored, grid: list[float], prevalence: float | None) -> dict[str, Any]:
    costs = part.total_costs(grid, prevalence)
    no_model = min(part.total_costs([np.inf, -np.inf], prevalence))
    # Where positives are rare, flagging everybody would dwarf the part that matters.
    top = 1.1 * max(no_model, min(max(costs), 4 * no_model or max(costs))) or 1
    return {"name": name, "costs": costs, "no_model": no_model, "top": top}


def _half(cases: Cases) -> np.ndarray:
    """Shuffle the clusters, put those with a positive together, and deal them to two sides."""
    has_positive = by_cluster(cases.positive, cases) > 0
    order = np.lexsort((np.random.default_rng(0).random(len(has_positive)), has_positive))
    second = np.argsort(order) % 2 == 1
    return second if cases.clusters is None else second[cases.clusters]
