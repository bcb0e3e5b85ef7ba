"""The report's page, with its figures and its explorer. The markup is in `page.html`."""

import base64
import re
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import jinja2
import matplotlib as mpl
from matplotlib.figure import Figure

from evalkit import plots
from evalkit._support import checks, text
from evalkit._support.language import _, get_language
from evalkit.app.fields import as_label
from evalkit.app.reporting import charts
from evalkit.app.reporting.model import Model
from evalkit.app.reporting.numbers import Numbers
from evalkit.app.reporting.phrases import figure_name, p_text, rule_text
from evalkit.app.reporting.wording import Wording
from evalkit.app.tables import PRIVATE_CODES
from evalkit.plots.style import MODEL_COLORS, style
from evalkit.widgets.explorer import PANELS, Explorer, explore

LONG_WORD = 20  # A name of so many letters may need a second line.


def pieces(sentence: str) -> list[str]:
    """The sentence, cut where a long name such as a model's may break: after "_", "/" or "."."""
    cuts = [
        word.start() + joint.end()
        for word in re.finditer(rf"\S{{{LONG_WORD},}}", sentence)
        for joint in re.finditer(r"[_/.](?=[^\W\d])", word[0])
    ]
    return [sentence[start:end] for start, end in pairwise([0, *cuts, len(sentence)])]


LOADER = jinja2.FileSystemLoader(Path(__file__).parent)
JINJA = jinja2.Environment(loader=LOADER, autoescape=True, undefined=jinja2.StrictUndefined)
JINJA.filters |= {f.__name__: f for f in (figure_name, p_text, rule_text, text.amount, text.rate)}
JINJA.filters["pieces"] = pieces
MARKUP: Any = JINJA.get_template("page.html", globals={"_": _}).module
MOST_DRAWN = len(MODEL_COLORS)


def page(numbers: Numbers) -> str:
    data, words, embedded = numbers.data, Wording(numbers, as_label), None
    is_file = data.encoding or data.sheet
    named = _("Classifier report: {source}").format(source=data.source if is_file else data.label)
    # A page may be sent to others, so it quotes nothing from the columns that were not used.
    # What the reader says about a column of scores, the doubts have said already.
    unsaid = (*PRIVATE_CODES, "about_column")
    shared = tuple(found for found in data.findings if found.code not in unsaid)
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
    cost_fn, cost_fp = goal.widget_costs(numbers.first.error_costs)
    return explore(
        data.y_true,
        {model.name: model.own_scores for model in models},
        sample_weight=data.weight,
        threshold={m.name: (m.best if numbers.advice else m.rule).threshold for m in models},
        lower_is_positive=[m.name for m in models if m.direction.lower_is_positive],
        prevalence=goal.prevalence,
        panels=[panel for panel in PANELS if goal.costs or panel != "cost"],
        cost_fn=cost_fn,
        cost_fp=cost_fp,
        class_names=data.class_names,
    )


def figures(words: Wording) -> dict[str, Any]:
    """The pictures that stand under the tables."""
    drawn = words.numbers.ranking[:MOST_DRAWN] if words.has_curves else []
    sweeps = {model.name: model.population for model in drawn}
    checked = [model for model in drawn if model.calibration]
    return {
        **table_charts(words),
        "drawn": list(sweeps),
        "roc": _curves(plots.roc, sweeps),
        "pr": _curves(plots.pr, sweeps),
        "reliability": {m: _curves(plots.reliability, {m.name: m.calibration}) for m in checked},
    }


def table_charts(words: Wording) -> dict[str, dict[str, str]]:
    """The pictures of the tables by group and by period."""
    groups, over_time = words.numbers.groups, words.numbers.over_time
    return {
        "groups": charts.by_group(groups) if groups else {},
        "periods": charts.by_period(over_time) if over_time else {},
    }


def _is_worth_exploring(model: Model) -> bool:
    """Verdicts leave nothing to drag."""
    if not all(model.cases.class_sizes) or checks.only_predictions(model.cases.scores):
        return False
    return not checks.looks_reversed(model.auc.estimate, *model.cases.class_sizes)


def _curves(plot: Callable[..., object], results: dict) -> str:
    """Several models' results on one Axes."""
    with mpl.rc_context(style()):
        figure = Figure(figsize=(4.6, 3.9))
        ax = figure.subplots()
        for name, result in results.items():
            plot(result, ax, label=charts.short(name))
        return charts.svg(figure)
