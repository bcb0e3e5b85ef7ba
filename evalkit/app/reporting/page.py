"""What goes on the report's page. The markup is in `page.html`, a macro for each part."""

import base64
import io
import math
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import jinja2
import matplotlib as mpl
from matplotlib.figure import Figure

from evalkit import plots
from evalkit._support import text
from evalkit._support.checks import looks_reversed, only_predictions
from evalkit._support.language import _, get_language
from evalkit.app.fields import as_label
from evalkit.app.reporting.model import Model
from evalkit.app.reporting.numbers import Numbers
from evalkit.app.reporting.wording import Wording, figure_name, p_text
from evalkit.app.tables import PRIVATE_CODES
from evalkit.confusion import count_outcomes
from evalkit.plots.style import GREY, MODEL_COLORS, POSITIVE, style
from evalkit.widgets.explorer import PANELS, Explorer, explore

CSS = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
JINJA = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
MARKUP: Any = JINJA.get_template("page.html", globals={"_": _}).module
LEGEND_LETTERS = 24
MOST_DRAWN = len(MODEL_COLORS)


def page(numbers: Numbers, title: str | None, unit: str | None) -> str:
    data, wording = numbers.data, Wording(numbers, as_label, unit)
    is_file = data.encoding or data.sheet
    named = _("Classifier report: {source}").format(source=data.source if is_file else data.label)
    # A page may be sent to others, so it quotes nothing from the columns that were not used.
    shared = tuple(found for found in data.findings if found.code not in PRIVATE_CODES)
    _how_it_was_parsed, *reading = replace(data, findings=shared)._summary(as_label)
    html = MARKUP.page(
        language=get_language(),
        css=CSS,
        title=title or named,
        findings=findings_html(wording),
        explorer=_embedded_explorer(numbers),
        evidence=evidence_html(wording),
        reading=[data.source, *reading] if is_file else reading,
    )
    return str(html)  # Jinja's own kind of string would escape whatever is added to it.


def explorer(numbers: Numbers) -> Explorer | None:
    """The best models' explorer, each at its threshold. Verdicts leave nothing to drag."""
    data, goal = numbers.data, numbers.goal
    models = [model for model in numbers.ranking if _is_worth_exploring(model)][:MOST_DRAWN]
    if not models:
        return None
    is_priced = goal.costs and not goal.cost_columns  # Its sliders have one cost for all rows.
    cost_fn, cost_fp = map(float, goal.costs.values()) if is_priced else (1, 1)
    return explore(
        data.y_true,
        {model.name: model.direction.turn(model.cases.scores) for model in models},
        sample_weight=data.weight,
        threshold={model.name: model.own_threshold for model in models},
        lower_is_positive=[m.name for m in models if m.direction.lower_is_positive],
        prevalence=goal.prevalence,
        panels=[panel for panel in PANELS if is_priced or panel != "cost"],
        cost_fn=cost_fn,
        cost_fp=cost_fp,
        class_names=data.class_names,
    )


def findings_html(wording: Wording) -> str:
    return str(MARKUP.findings(wording.summary(), wording.sections()))


def notebook_html(wording: Wording) -> str:
    return styled(findings_html(wording) + _groups(wording))


def styled(html: str) -> str:
    """Part of a report, ready to stand in a notebook."""
    return f'<style>{CSS}</style><div class="ek-report">{html}</div>'


def evidence_html(wording: Wording) -> str:
    of_both_classes = [_ranking, _calibration] if wording.numbers.has_both_classes else []
    return "\n".join(part(wording) for part in [_groups, _rules, *of_both_classes])


def _is_worth_exploring(model: Model) -> bool:
    if math.isnan(model.auc.estimate) or only_predictions(model.cases.scores):
        return False
    return not looks_reversed(model.auc.estimate, *model.cases.class_sizes)


def _embedded_explorer(numbers: Numbers) -> dict[str, str] | None:
    if not (widget := explorer(numbers)):
        return None
    html, png = widget.to_html(), base64.b64encode(widget._picture()).decode()
    widget.close()
    return {"html": html, "png": png, "alt": repr(widget)}


def _groups(wording: Wording) -> str:
    groups = wording.numbers.groups
    if not groups:
        return ""
    caption, (columns, *rows) = wording.group_table()
    keys, names = list(groups[0].figures), [_short(row[0]) for row in rows]

    def draw(figure: Figure) -> None:
        axes = figure.subplots(1, len(keys), sharey=True)
        for ax, key in zip(axes, keys, strict=True):
            for place, group in enumerate(groups):
                found, color = group.figures[key], POSITIVE if key in group.clearly_worse else GREY
                ax.plot([found.low, found.high], [place, place], "-", color=color)
                ax.plot(found.estimate, place, "o", color=color)
            ax.set(title=figure_name(key))
            ax.locator_params("x", nbins=3)
        axes[0].set_yticks(range(len(names)), names)
        axes[0].set_ylim(len(names) - 0.5, -0.5)

    return MARKUP.groups(caption, columns, rows, _svg(draw, 9.6, 1.1 + 0.3 * len(groups)))


def _rules(wording: Wording) -> str:
    models = wording.numbers.with_rules
    words = {"nobody": _("Flag nobody"), "everybody": _("Flag everyone")}
    keys = list(models[0].outlook) if models else []
    counts, expected = [], []
    for model in models:
        is_given = model.tuning.goal.threshold is not None
        rule = model.condition if is_given else words.get(model.flags, model.condition)
        flagged = model.cases.scores >= model.tuning.thresholds[model.tuning.row]
        rows = count_outcomes(model.cases.positive, flagged)
        counts.append([model.name, rule, *map(text.amount, (rows.tp, rows.fp, rows.fn, rows.tn))])
        expected.append([model.name, *(wording.figure(model.outlook[key], key) for key in keys)])
    return MARKUP.rules(counts, [*map(figure_name, keys)], expected) if models else ""


def _ranking(wording: Wording) -> str:
    numbers, figure = wording.numbers, wording.figure
    gaps = {gap.name: [figure(gap.difference, "auc"), p_text(gap)] for gap in numbers.auc_gaps}
    sweeps = {model.name: numbers.goal.population(model.sweep) for model in numbers.ranking}
    rows = [
        [m.name, figure(m.auc, "auc"), text.rate(sweeps[m.name].average_precision)]
        + gaps.get(m.name, ["–", "–"])
        for m in numbers.models
    ]
    drawn = dict(list(sweeps.items())[:MOST_DRAWN])
    curves = _curves(plots.roc, drawn), _curves(plots.pr, drawn)
    return MARKUP.ranking(rows, bool(gaps), [*drawn], *curves)


def _calibration(wording: Wording) -> str:
    numbers = wording.numbers
    if numbers.goal.prevalence is not None:
        return MARKUP.calibration(rebalanced=True)
    diagrams = [
        (model.name, model.calibration, _curves(plots.reliability, {model.name: model.calibration}))
        for model in numbers.ranking[:MOST_DRAWN]
        if model.calibration
    ]
    skipped = [model.name for model in numbers.models if not model.calibration]
    return MARKUP.calibration(diagrams, skipped)


def _curves(plot: Callable[..., object], results: dict) -> str:
    """Several models' results on one Axes."""

    def draw(figure: Figure) -> None:
        ax = figure.subplots()
        for name, result in results.items():
            plot(result, ax, label=_short(name))

    return _svg(draw, 4.6, 3.9)


def _short(name: str) -> str:
    """A name that fits a figure. SVG cannot hold control characters."""
    name = "".join(letter if letter.isprintable() else " " for letter in name)
    return name if len(name) <= LEGEND_LETTERS else f"{name[:11]}…{name[-12:]}"


def _svg(draw: Callable[[Figure], None], width: float, height: float) -> str:
    """A figure in base64. SVG stays sharp on a phone and on paper."""
    with mpl.rc_context({**style(), "svg.hashsalt": "evalkit", "svg.fonttype": "path"}):
        figure, picture = Figure(figsize=(width, height)), io.BytesIO()
        draw(figure)
        figure.savefig(picture, format="svg", metadata={"Date": None, "Creator": None})
    return base64.b64encode(picture.getvalue()).decode()
