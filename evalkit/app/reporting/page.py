"""The report's page, with its figures and its explorer. The markup is in `page.html`."""

import base64
import io
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import jinja2
import matplotlib as mpl
from matplotlib.figure import Figure

from evalkit import plots
from evalkit._support import checks, text
from evalkit._support.language import _, get_language
from evalkit.app.fields import as_label
from evalkit.app.reporting.model import Model
from evalkit.app.reporting.numbers import Numbers
from evalkit.app.reporting.wording import Wording, figure_name, p_text, rule_text
from evalkit.app.tables import PRIVATE_CODES
from evalkit.plots.style import GREY, MODEL_COLORS, POSITIVE, style
from evalkit.widgets.explorer import PANELS, Explorer, explore

LOADER = jinja2.FileSystemLoader(Path(__file__).parent)
JINJA = jinja2.Environment(loader=LOADER, autoescape=True, undefined=jinja2.StrictUndefined)
JINJA.filters |= {f.__name__: f for f in (figure_name, p_text, rule_text, text.amount, text.rate)}
MARKUP: Any = JINJA.get_template("page.html", globals={"_": _}).module
LEGEND_LETTERS = 24
MOST_DRAWN = len(MODEL_COLORS)


def page(numbers: Numbers) -> str:
    data, words, embedded = numbers.data, Wording(numbers, as_label), None
    is_file = data.encoding or data.sheet
    named = _("Classifier report: {source}").format(source=data.source if is_file else data.label)
    # A page may be sent to others, so it quotes nothing from the columns that were not used.
    shared = tuple(found for found in data.findings if found.code not in PRIVATE_CODES)
    _how_it_was_parsed, *reading = replace(data, findings=shared)._summary(as_label)
    reading = [data.source, *reading] if is_file else reading
    if widget := explorer(numbers):
        png = base64.b64encode(widget._picture()).decode()
        embedded = {"html": widget.to_html(), "png": png, "alt": repr(widget)}
        widget.close()
    title = numbers.goal.title or named
    html = MARKUP.page(words, get_language(), title, embedded, figures(words), reading)
    return str(html)  # Jinja's own kind of string would escape whatever is added to it.


def explorer(numbers: Numbers) -> Explorer | None:
    """The best models' explorer, each at its threshold."""
    data, goal = numbers.data, numbers.goal
    models = [model for model in numbers.ranking if _is_worth_exploring(model)][:MOST_DRAWN]
    if not models:
        return None
    is_priced = goal.costs and not goal.cost_columns  # Its sliders have one cost for all rows.
    cost_fn, cost_fp = map(float, goal.costs.values()) if is_priced else (1, 1)
    return explore(
        data.y_true,
        {model.name: model.own_scores for model in models},
        sample_weight=data.weight,
        threshold={model.name: model.own_threshold for model in models},
        lower_is_positive=[m.name for m in models if m.direction.lower_is_positive],
        prevalence=goal.prevalence,
        panels=[panel for panel in PANELS if is_priced or panel != "cost"],
        cost_fn=cost_fn,
        cost_fp=cost_fp,
        class_names=data.class_names,
    )


def figures(words: Wording) -> dict[str, Any]:
    """The pictures that stand under the tables."""
    drawn = words.numbers.ranking[:MOST_DRAWN] if words.numbers.has_both_classes else []
    sweeps = {model.name: model.population for model in drawn}
    checked = [model for model in drawn if model.calibration]
    return {
        "groups": groups_chart(words),
        "drawn": list(sweeps),
        "roc": _curves(plots.roc, sweeps),
        "pr": _curves(plots.pr, sweeps),
        "reliability": {m: _curves(plots.reliability, {m.name: m.calibration}) for m in checked},
    }


def _is_worth_exploring(model: Model) -> bool:
    """Verdicts leave nothing to drag."""
    if not all(model.cases.class_sizes) or checks.only_predictions(model.cases.scores):
        return False
    return not checks.looks_reversed(model.auc.estimate, *model.cases.class_sizes)


def groups_chart(words: Wording) -> str:
    if not (groups := words.numbers.groups):
        return ""
    keys, names = list(groups[0].figures), [_short(row[0]) for row in words.group_table()[1:]]
    with mpl.rc_context(style()):
        figure = Figure(figsize=(9.6, 1.1 + 0.3 * len(groups)))
        for ax, key in zip(figure.subplots(1, len(keys), sharey=True), keys, strict=True):
            for place, group in enumerate(groups):
                found, color = group.figures[key], POSITIVE if key in group.clearly_worse else GREY
                ax.plot([found.low, found.high], [place, place], "-", color=color)
                ax.plot(found.estimate, place, "o", color=color)
            ax.set(title=figure_name(key), ylim=(len(names) - 0.5, -0.5))
            ax.locator_params("x", nbins=3)
        ax.set_yticks(range(len(names)), names)
        return _svg(figure)


def _curves(plot: Callable[..., object], results: dict) -> str:
    """Several models' results on one Axes."""
    with mpl.rc_context(style()):
        figure = Figure(figsize=(4.6, 3.9))
        ax = figure.subplots()
        for name, result in results.items():
            plot(result, ax, label=_short(name))
        return _svg(figure)


def _short(name: str) -> str:
    """A name that fits a figure. SVG cannot hold control characters."""
    name = "".join(letter if letter.isprintable() else " " for letter in name)
    return name if len(name) <= LEGEND_LETTERS else f"{name[:11]}…{name[-12:]}"


@mpl.rc_context({"svg.hashsalt": "evalkit", "svg.fonttype": "path"})
def _svg(figure: Figure) -> str:
    """A figure in base64, the same each time. SVG stays sharp on a phone and on paper."""
    picture = io.BytesIO()
    figure.savefig(picture, format="svg", metadata={"Date": None, "Creator": None})
    return base64.b64encode(picture.getvalue()).decode()
