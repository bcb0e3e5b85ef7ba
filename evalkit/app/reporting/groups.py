"""How one model, at one threshold, does in each group of rows."""

from dataclasses import dataclass

import numpy as np

from evalkit._support.checks import Cases
from evalkit._support.interval import Interval
from evalkit.app.reporting.intervals import LEVEL, rates
from evalkit.app.reporting.model import Model, auc_of
from evalkit.stats.design import share_interval

MOST_GROUPS = 50
LARGE_GAP = 0.05


@dataclass(frozen=True)
class Group:
    """`figures` has "base_rate" and "auc", and with a threshold "recall", "precision" and "fpr"."""

    name: str | None  # None is the group of rows with no value.
    rows: int
    pairs: float
    figures: dict[str, Interval]
    clearly_worse: list[str]


def groups_of(model: Model, codes: np.ndarray, names: list[str | None]) -> list[Group]:
    """A group for each name. `codes` holds each row's place among the names."""
    whole, groups = _figures(model, model.cases, LEVEL), []
    for code, name in enumerate(names):
        cases = model.cases.take(codes == code)
        # With many groups and figures, one would look bad by chance. Bonferroni allows for that.
        strict = _figures(model, cases, 1 - (1 - LEVEL) / (3 * len(names)))
        worse = [key for key in strict if _is_clearly_worse(key, strict[key], whole[key].estimate)]
        weights = cases.row_weights
        pairs = float(weights[cases.positive].sum() * weights[~cases.positive].sum())
        groups.append(Group(name, len(weights), pairs, _figures(model, cases, LEVEL), worse))
    return groups


def _figures(model: Model, cases: Cases, level: float) -> dict[str, Interval]:
    base_rate, real_rate = share_interval(cases.positive, cases, level), None
    if (prevalence := model.tuning.goal.prevalence) is not None:
        # Rebalancing multiplied the odds of being positive by the same factor in every group.
        in_file = model.sweep.prevalence
        factor = prevalence / (1 - prevalence) * (1 - in_file) / in_file
        shares = base_rate.estimate, base_rate.low, base_rate.high
        estimate, low, high = (factor * p / (factor * p + 1 - p) for p in shares)
        base_rate, real_rate = Interval(estimate, low, high), estimate
    found = {"base_rate": base_rate}
    if model.tuning.goal.criterion != "f1":
        flagged = cases.scores >= model.tuning.thresholds[model.tuning.row]
        found |= rates(cases, flagged, real_rate, level)
    return found | {"auc": auc_of(cases, level)}


def _is_clearly_worse(figure: str, found: Interval, overall: float) -> bool:
    """Whether the whole interval lies well on the bad side of the figure for all rows."""
    if figure == "fpr":
        return found.low > overall + min(LARGE_GAP, overall)
    return figure in ("recall", "auc") and found.high < overall - LARGE_GAP
