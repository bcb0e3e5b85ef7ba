"""The explorer as a picture, for where its JavaScript cannot run."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from evalkit import plots
from evalkit._support.language import _
from evalkit.confusion import Confusion
from evalkit.plots.counts import metric_bars
from evalkit.plots.style import GREY, legend, name_rows
from evalkit.roc import Sweep


def grid(panels: int) -> tuple[int, int]:
    """Columns and rows, with at most three panels in a row."""
    rows = math.ceil(panels / 3)
    return math.ceil(panels / rows), rows


def draw(axes: np.ndarray, sw: Sweep, costs: Sweep, at: Confusion, state: dict[str, Any]) -> None:
    """Draw the panels from the same `state` that the browser gets."""
    data = state["_data"]
    drawers: dict[str, Any] = {
        "scores": lambda ax: plots.scores(sw, ax, at=at),
        "matrix": lambda ax: plots.matrix(at, ax),
        "metrics": lambda ax: metric_bars(at, data["metrics"], ax),
        "roc": lambda ax: plots.roc(sw, ax, at=at),
        "pr": lambda ax: plots.pr(sw, ax, at=at),
        "cost": lambda ax: plots.cost(costs, ax, state["cost_fn"], state["cost_fp"], at=at),
    }
    heading = dict.fromkeys([data["title"], state["model"], at.rule])
    axes[0].figure.suptitle("\n".join(line for line in heading if line))
    for name, ax in zip(data["panels"], axes, strict=False):
        drawers[name](ax)
        if name in ("scores", "matrix"):
            name_rows(ax, data["names"])
        if name in ("roc", "pr", "cost") and not state["revealed"]:
            _hide_curve(ax)
        if name in ("roc", "pr") and data["limit"]:
            _limit_zone(ax, name, data["limit"]["kind"], state["_limit"])
            for kind, limit in data["limit"]["others"].items():
                _limit_zone(ax, name, kind, limit)
        if name == "roc":
            ax.set_xlim(np.multiply(ax.get_xlim(), data["max_fpr"]))
            ticks = [share * data["max_fpr"] for share in (0, 0.5, 1)]
            ax.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
            if "cost" in data["panels"] and not data["costs_by_row"]:
                _cost_lines(ax, sw, at, state)
    for ax in axes[len(data["panels"]) :]:
        ax.remove()


def _hide_curve(ax: Axes) -> None:
    """Leave the grey guide and the threshold's point."""
    for line in list(ax.lines):
        if line.get_color() != GREY:
            line.remove()
    legend(ax, "lower right")


def _limit_zone(ax: Axes, panel: str, kind: str, limit: float) -> None:
    """Grey out what the limit forbids, if this panel has an axis for it."""
    zones: dict[tuple[str, str], Any] = {
        ("roc", "min_recall"): ([0, 1], 0, limit),
        ("roc", "max_fpr"): ([limit, 1], 0, 1),
        ("pr", "min_recall"): ([0, limit], 0, 1),
        ("pr", "min_precision"): ([0, 1], 0, limit),
    }
    if zone := zones.get((panel, kind)):
        ax.fill_between(*zone, color=GREY, alpha=0.2, linewidth=0, label=_("Breaks the limit"))
        legend(ax, "lower right" if panel == "roc" else "best")


def _cost_lines(ax: Axes, sw: Sweep, at: Confusion, state: dict[str, Any]) -> None:
    """The hull, and the line of points that cost the same as the threshold's."""
    if state["revealed"]:
        hull = sw.hull()
        ax.plot(hull.fpr, hull.tpr, "-", color=GREY, linewidth=1, label=_("Convex hull"))
    across, up = state["cost_fn"] * sw.prevalence, state["cost_fp"] * (1 - sw.prevalence)
    if across or up:
        slope = up / across if across else math.inf
        look: dict[str, Any] = {"color": "black", "linestyle": "--", "linewidth": 1.2}
        ax.axline((at.fpr, at.tpr), slope=slope, label=_("Same cost"), **look)
    legend(ax, "lower right")
