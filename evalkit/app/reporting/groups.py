"""How one model, at one threshold, does in each group of rows."""

import math

import numpy as np

from evalkit._support.interval import Interval
from evalkit.app.reporting import intervals
from evalkit.app.reporting.model import Model
from evalkit.stats.design import share_interval

LARGE_GAP = 0.05


class Group:
    """`figures` has "base_rate" and "auc", and with a threshold "recall", "precision" and "fpr"."""

    def __init__(self, name: str | None, model: Model, members: np.ndarray, groups: int) -> None:
        self.name = name  # None is the group of rows with no value.
        weights, positive = model.cases.row_weights[members], model.cases.positive[members]
        self.rows = len(weights)
        self.pairs = float(weights[positive].sum() * weights[~positive].sum())
        self.figures = _figures(model, members, intervals.LEVEL)
        # With many groups and figures, one would look bad by chance. Bonferroni allows for that.
        strict = _figures(model, members, 1 - (1 - intervals.LEVEL) / (3 * groups))
        self.clearly_worse = [key for key in strict if _is_clearly_worse(key, strict[key], model)]


def auc_within(groups: list[Group]) -> float:
    """The AUC over pairs from one group. The pooled AUC also counts pairs across groups."""
    paired = [group for group in groups if group.pairs]
    won = sum(group.pairs * group.figures["auc"].estimate for group in paired)
    return won / sum(group.pairs for group in paired) if paired else math.nan


def _figures(model: Model, members: np.ndarray, level: float) -> intervals.Figures:
    cases = model.cases.take(members)
    base_rate, real_rate = share_interval(cases.positive, cases, level), None
    if (prevalence := model.goal.prevalence) is not None:
        # Rebalancing multiplied the odds of being positive by the same factor in every group.
        in_file = model.sweep.prevalence
        factor = prevalence / (1 - prevalence) * (1 - in_file) / in_file
        shares = base_rate.estimate, base_rate.low, base_rate.high
        estimate, low, high = (factor * p / (factor * p + 1 - p) for p in shares)
        base_rate, real_rate = Interval(estimate, low, high), estimate
    found = {"base_rate": base_rate}
    if model.goal.criterion != "f1":
        found |= intervals.rates(cases, model.flagged[members], real_rate, level)
    return found | {"auc": intervals.auc(cases, level)}


def _is_clearly_worse(figure: str, found: Interval, model: Model) -> bool:
    """Whether the whole interval lies well on the bad side of the figure for all rows."""
    if figure == "fpr":
        return found.low > model.tuned.fpr + min(LARGE_GAP, model.tuned.fpr)
    overall = {"recall": model.tuned.recall, "auc": model.auc.estimate}
    return figure in overall and found.high < overall[figure] - LARGE_GAP
