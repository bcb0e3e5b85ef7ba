"""Figures. Each function takes a result and, if you like, the Axes to draw on."""

from evalkit.plots.counts import matrix, metrics
from evalkit.plots.curves import by_threshold, cost, pr, roc, scores
from evalkit.plots.style import panels, use_style
from evalkit.plots.trust import band, net_benefit, reliability

__all__ = [
    "band",
    "by_threshold",
    "cost",
    "matrix",
    "metrics",
    "net_benefit",
    "panels",
    "pr",
    "reliability",
    "roc",
    "scores",
    "use_style",
]
