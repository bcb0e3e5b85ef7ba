"""What goes on the report's page. The markup is in `page.html`, a macro for each part."""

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
from evalkit._support import text
from evalkit._support.findings import Spelling
from evalkit._support.language import _, get_language
from evalkit.app.reporting.numbers import Numbers, quietly
from evalkit.app.reporting.wording import answers, introduction, p_text, with_interval
from evalkit.app.tables import PRIVATE_CODES
from evalkit.plots.style import MODEL_COLORS, style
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


def page(numbers: Numbers, spell: Spelling) -> str:
    data = numbers.data
    is_file = data.encoding or data.sheet
    title = _("Classifier report: {source}").format(source=data.source if is_file else data.label)
    # A page may be sent to others, so it says nothing of the columns that were not used.
    shared = tuple(found for found in data.findings if found.code not in PRIVATE_CODES)
    html = MARKUP.page(
        language=get_language(),
        css=CSS,
        title=title,
        introduction=introduction(numbers, spell),
        findings=findings_html(numbers, spell),
        explorer=_embedded_explorer(numbers),
        evidence=evidence_html(numbers),
        reading=replace(data, findings=shared)._summary(spell),
    )
    return str(html)  # Jinja's own kind of string would escape whatever is added to it.


def explorer(numbers: Numbers) -> Explorer | None:
    """The best models' explorer, each at the threshold that the report gives for it."""
    if not numbers.has_both_classes:
        return None
    data, goal, models = numbers.data, numbers.goal, numbers.ranking[:MOST_DRAWN]
    cost_fn, cost_fp = goal.costs or (1, 1)
    with quietly():
        return explore(
            data.y_true,
            {model.name: model.direction.turn(model.scores) for model in models},
            threshold={m.name: m.direction.turn(m.tuned.threshold) for m in models},
            lower_is_positive=[m.name for m in models if m.direction.lower_is_positive],
            prevalence=goal.prevalence,
            panels=[panel for panel in PANELS if goal.costs or panel != "cost"],
            cost_fn=cost_fn,
            cost_fp=cost_fp,
            class_names=data.class_names,
        )


def findings_html(numbers: Numbers, spell: Spelling) -> str:
    return str(MARKUP.findings(answers(numbers, spell)))


def evidence_html(numbers: Numbers) -> str:
    parts = [_counts, _held_out, _ranking, _calibration] if numbers.has_both_classes else [_counts]
    return "\n".join(part(numbers) for part in parts)


def _embedded_explorer(numbers: Numbers) -> dict[str, str] | None:
    if not (widget := explorer(numbers)):
        return None
    html, png = widget.to_html(), base64.b64encode(widget._picture()).decode()
    widget.close()
    return {"html": html, "png": png, "alt": repr(widget)}


def _counts(numbers: Numbers) -> str:
    words = {"nobody": _("Flag nobody"), "everybody": _("Flag everyone")}
    is_given, rows = numbers.goal.threshold is not None, {}
    for model in numbers.ranking:
        counts = model.tuned
        rule = model.condition if is_given else words.get(model.flags, model.condition)
        rows[model.name] = [rule, *map(text.amount, (counts.tp, counts.fp, counts.fn, counts.tn))]
    return MARKUP.counts(rows)


def _held_out(numbers: Numbers) -> str:
    folds = len(numbers.models[0].fold_thresholds)
    if folds < 2:
        return ""
    titles = {"recall": _("Recall"), "precision": _("Precision"), "fpr": _("False positive rate")}
    if numbers.goal.costs:
        titles["cost"] = _("Total cost")
    rows = {m.name: [with_interval(m.ranges[key], key) for key in titles] for m in numbers.ranking}
    return MARKUP.held_out([*titles.values()], rows, folds)


def _ranking(numbers: Numbers) -> str:
    gaps = {g.name: [with_interval(g.difference, "auc"), p_text(g)] for g in numbers.auc_gaps}
    sweeps = {model.name: model.goal.population(model.sweep) for model in numbers.ranking}
    rows = {}
    for model in numbers.models:
        precision = text.rate(sweeps[model.name].average_precision)
        behind = gaps.get(model.name, ["–", "–"])
        rows[model.name] = [with_interval(model.auc, "auc"), precision, *behind]
    drawn = dict(list(sweeps.items())[:MOST_DRAWN])
    return MARKUP.ranking(rows, [*drawn], roc=_svg(plots.roc, drawn), pr=_svg(plots.pr, drawn))


def _calibration(numbers: Numbers) -> str:
    if numbers.goal.prevalence is not None:
        return MARKUP.calibration(rebalanced=True)
    diagrams = [
        (model.name, model.calibration, _svg(plots.reliability, {model.name: model.calibration}))
        for model in numbers.ranking[:MOST_DRAWN]
        if model.calibration
    ]
    skipped = [model.name for model in numbers.models if not model.calibration]
    return MARKUP.calibration(diagrams, skipped)


def _svg(draw: Callable[..., object], results: dict) -> str:
    """Results on one Axes, in base64. SVG stays sharp on a phone and on paper."""
    with mpl.rc_context({**style(), "svg.hashsalt": "evalkit", "svg.fonttype": "path"}):
        figure, picture = Figure(figsize=(4.6, 3.9)), io.BytesIO()
        ax = figure.subplots()
        for name, result in results.items():
            short = name if len(name) <= LEGEND_LETTERS else f"{name[:11]}…{name[-12:]}"
            draw(result, ax, label=short)
        figure.savefig(picture, format="svg", metadata={"Date": None, "Creator": None})
    return base64.b64encode(picture.getvalue()).decode()
