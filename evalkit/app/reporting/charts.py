"""The report's pictures, each as an SVG in base64."""

import base64
import io

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, StrMethodFormatter

from evalkit._support.language import _
from evalkit.app.reporting.groups import Group
from evalkit.app.reporting.over_time import OverTime
from evalkit.app.reporting.phrases import figure_name
from evalkit.app.reporting.summary import group_name
from evalkit.plots.style import GREY, GUIDE, MODEL_COLORS, POSITIVE, style

LEGEND_LETTERS = 24
MOST_LETTERS_ON_AXIS = 36  # More than these would run into each other under a small chart.
BY_PERIOD = ("saving", "base_rate", "recall", "fpr")


def by_group(groups: list[Group]) -> dict[str, str]:
    """For each figure, a dot with its interval for each group. What fails is coloured."""
    charts = {}
    for key in groups[0].figures:
        with mpl.rc_context(style()):
            figure = Figure(figsize=(4.2, 0.9 + 0.27 * len(groups)))
            ax = figure.subplots()
            for place, group in enumerate(groups):
                found, color = group.figures[key], POSITIVE if key in group.fails else GREY
                ax.plot([found.low, found.high], [place, place], "-", color=color)
                ax.plot(found.estimate, place, "o", color=color)
            if key == "saving":
                ax.axvline(0, **GUIDE)
            ax.set_yticks(range(len(groups)), [short(group_name(group)) for group in groups])
            ax.set(title=_title(key), ylim=(len(groups) - 0.5, -0.5))
            _label_values(ax.xaxis, key)
            charts[figure_name(key)] = svg(figure)
    return charts


def by_period(over_time: OverTime) -> dict[str, str]:
    """For each figure, a line through the periods. The later part is shaded."""
    periods = over_time.by_period
    keys = [key for key in BY_PERIOD if key in periods[0].figures]
    charts = {}
    for key in keys if over_time.rule else [*keys, "auc"]:
        with mpl.rc_context(style()):
            figure = Figure(figsize=(4.2, 2.4))
            ax = figure.subplots()
            ax.plot([period.figures[key].estimate for period in periods], color=MODEL_COLORS[0])
            for place, period in enumerate(periods):
                found = period.figures[key]
                color = POSITIVE if period in over_time.failing else MODEL_COLORS[0]
                ax.plot([place, place], [found.low, found.high], "-", color=color)
                ax.plot(place, found.estimate, "o", color=color)
            if key == "saving":
                ax.axhline(0, **GUIDE)
            elif key != "auc":
                ax.set_ylim(0, 1.05 * ax.get_ylim()[1])
            _label_periods(ax, over_time)
            _label_values(ax.yaxis, key)
            ax.set_title(_title(key))
            charts[figure_name(key)] = svg(figure)
    return charts


def _label_periods(ax: Axes, over_time: OverTime) -> None:
    starts = over_time.periods.starts
    room = max(MOST_LETTERS_ON_AXIS // (max(map(len, starts)) + 2), 1)
    places = range(0, len(starts), -(-len(starts) // room))
    ax.set_xticks(places, [starts[place] for place in places])
    ax.set_xlim(-0.5, len(starts) - 0.5)
    ax.axvspan(over_time.periods.first_later - 0.5, len(starts), color=GREY, alpha=0.12, lw=0)


def _label_values(axis: mpl.axis.Axis, key: str) -> None:
    axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    if key == "saving":
        axis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
    elif key != "auc":
        axis.set_major_formatter(FuncFormatter(lambda share, place: f"{100 * share:.6g}%"))


def _title(key: str) -> str:
    return _("Saving on 1,000 cases") if key == "saving" else figure_name(key)


def short(name: str) -> str:
    """A name that fits a figure. SVG cannot hold control characters."""
    name = "".join(letter if letter.isprintable() else " " for letter in name)
    return name if len(name) <= LEGEND_LETTERS else f"{name[:11]}…{name[-12:]}"


@mpl.rc_context({"svg.hashsalt": "evalkit", "svg.fonttype": "path"})
def svg(figure: Figure) -> str:
    """A figure in base64, the same each time. SVG stays sharp on a phone and on paper."""
    picture = io.BytesIO()
    figure.savefig(picture, format="svg", metadata={"Date": None, "Creator": None})
    return base64.b64encode(picture.getvalue()).decode()
