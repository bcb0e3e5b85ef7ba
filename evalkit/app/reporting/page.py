"""A report as HTML. Text is escaped where it enters a tag, and nowhere else."""

import base64
import io
from collections.abc import Callable, Iterable, Sequence
from html import escape
from pathlib import Path

import matplotlib as mpl
from matplotlib.figure import Figure

from evalkit import plots
from evalkit._support import text
from evalkit._support.language import _, get_language
from evalkit.app.reporting.findings import (
    findings,
    gap_text,
    p_text,
    percent_span,
    span,
    what_was_read,
)
from evalkit.app.reporting.numbers import LEVEL, Numbers, quietly
from evalkit.app.tables import Scores
from evalkit.app.tables.column import YES, class_key
from evalkit.plots.style import MODEL_COLORS, style
from evalkit.widgets.explorer import PANELS, Explorer, explore

CSS = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
LEGEND_LETTERS = 24


def page(numbers: Numbers) -> str:
    title = escape(_("Classifier report: {source}").format(source=numbers.data.source))
    widget = explorer(numbers)
    draggable = widget.to_html()
    widget.close()
    invitation = _("Try another threshold")
    caution = _("These counts use all rows, so they flatter a threshold that was tuned on them.")
    return f"""<!doctype html>
<html lang="{get_language()}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{CSS}</style>
</head>
<body>
<main class="ek-report">
<h1>{title}</h1>
{findings_html(numbers)}
<section class="ek-screen-only">
{_tag("h2", invitation)}
{_tag("p", caution)}
{draggable}
</section>
{evidence_html(numbers)}
{reading_html(numbers.data)}
</main>
</body>
</html>
"""


def explorer(numbers: Numbers) -> Explorer:
    """The leading model's explorer, at the threshold that the findings name."""
    data, leader = numbers.data, numbers.leader
    cost_fn, cost_fp = numbers.costs or (1, 1)
    names = _("Not {label}").format(label=data.pos_label), data.pos_label
    with quietly():
        return explore(
            data.y_true,
            data.scores[leader.name],
            threshold=leader.tuned.threshold,
            panels=[panel for panel in PANELS if numbers.costs or panel != "cost"],
            cost_fn=cost_fn,
            cost_fp=cost_fp,
            class_names=None if class_key(data.pos_label) in YES else names,
            title=leader.name,
        )


def findings_html(numbers: Numbers) -> str:
    sections = [
        f"<section>{_tag('h2', question)}{_list(answers)}</section>"
        for question, answers in findings(numbers).items()
    ]
    caveat = _(
        "Ranges in brackets are 95% intervals. All of this assumes independent cases that are "
        "like the ones to come, and models that were not fitted on them."
    )
    return f'<div class="ek-findings">{"".join(sections)}</div>{_tag("p", caveat)}'


def evidence_html(numbers: Numbers) -> str:
    return "\n".join([*_ranking(numbers), *_thresholds(numbers), *_calibration(numbers)])


def reading_html(data: Scores) -> str:
    return _tag("h2", _("What was read")) + _list(what_was_read(data))


def _ranking(numbers: Numbers) -> Iterable[str]:
    rows = [[_("Model"), "AUC", _("Average precision"), _("Behind the first by"), _("Test")]]
    gaps = {gap.name: [gap_text(gap), p_text(gap)] for gap in numbers.gaps}
    for model in numbers.models:
        sw, auc = model.sweep, model.auc
        area = span(sw.auc, auc.low, auc.high) if auc else text.ratio(sw.auc)
        behind = gaps.get(model.name, ["–", "–"])
        rows.append([model.name, area, text.ratio(sw.average_precision), *behind])
    yield _tag("h2", _("Ranking"))
    yield _table(_("Ranking"), rows if gaps else [row[:3] for row in rows])
    if gaps:
        yield _tag("p", _("The test is DeLong's, paired, with Bonferroni's correction."))
    sweeps = {model.name: model.sweep for model in numbers.models[: len(MODEL_COLORS)]}
    if len(sweeps) < len(numbers.models):
        yield _tag("p", _("The curves show the first {count} models.").format(count=len(sweeps)))
    roc = _("ROC curves of {models}. The table above gives each AUC.")
    pr = _("Precision-recall curves of {models}. The table above gives each average precision.")
    yield _figures(
        _figure(draw, sweeps, alt.format(models=", ".join(sweeps)))
        for draw, alt in [(plots.roc, roc), (plots.pr, pr)]
    )


def _thresholds(numbers: Numbers) -> Iterable[str]:
    criterion = _("Total cost") if numbers.costs else _("F1 score")
    write = text.amount if numbers.costs else text.ratio
    rows = [[_("Model"), _("Threshold"), _("Recall"), _("Precision"), criterion, _("When tuned")]]
    for model in numbers.models:
        if not (result := model.validation):
            return
        words = {"nobody": _("Flag nobody"), "everybody": _("Flag everyone")}
        rates = [result.held_out.interval(rate, LEVEL) for rate in ("recall", "precision")]
        values = map(write, (result.held_out_value, result.tuned_value))
        threshold = words.get(model.flags, model.tuned.threshold_text)
        rows.append([model.name, threshold, *map(percent_span, rates), *values])
        folds = len(result.thresholds)
    method = _(
        "The rows were dealt into {folds} folds, and each fold was judged at a threshold chosen on "
        "the others. The last column is what tuning and judging on the same rows would claim."
    )
    yield _tag("h2", _("Thresholds on held-out rows"))
    yield _table(_("Thresholds on held-out rows"), rows)
    yield _tag("p", method.format(folds=folds))


def _calibration(numbers: Numbers) -> Iterable[str]:
    yield _tag("h2", _("Calibration"))
    tables = {model.name: model.calibration for model in numbers.models if model.calibration}
    if others := [model.name for model in numbers.models if not model.calibration]:
        skipped = _("Not checked, because the scores are not graded probabilities: {models}.")
        yield _tag("p", skipped.format(models=", ".join(others)))
    if tables:
        yield _tag("p", _("Scores that can be read as chances lie along the dotted line."))
    alt = _("Reliability diagram of {model}. {summary}")
    yield _figures(
        _figure(plots.reliability, {name: table}, alt.format(model=name, summary=table))
        for name, table in tables.items()
    )


def _figure(draw: Callable[..., object], results: dict, alt: str) -> str:
    """Results on one Axes, as an image that stays sharp on a phone and on paper."""
    with mpl.rc_context({**style(), "svg.hashsalt": "evalkit", "svg.fonttype": "path"}):
        figure, picture = Figure(figsize=(4.6, 3.9)), io.BytesIO()
        ax = figure.subplots()
        for name, result in results.items():
            short = name if len(name) <= LEGEND_LETTERS else f"{name[:11]}…{name[-12:]}"
            draw(result, ax, label=short)
        figure.savefig(picture, format="svg", metadata={"Date": None, "Creator": None})
    source = base64.b64encode(picture.getvalue()).decode()
    return f'<img alt="{escape(alt)}" src="data:image/svg+xml;base64,{source}">'


def _figures(images: Iterable[str]) -> str:
    return f'<div class="ek-figures">{"".join(images)}</div>'


def _table(name: str, rows: Sequence[Sequence[str]]) -> str:
    head = "".join(_tag("th", cell, ' scope="col"') for cell in rows[0])
    body = "".join(
        "<tr>" + _tag("th", first, ' scope="row"') + "".join(_tag("td", c) for c in rest) + "</tr>"
        for first, *rest in rows[1:]
    )
    # On a phone the table scrolls sideways, which a keyboard can do only if it takes the focus.
    return (
        f'<div class="ek-scroll" tabindex="0" role="region" aria-label="{escape(name)}">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def _list(items: Iterable[str]) -> str:
    return f"<ul>{''.join(_tag('li', item) for item in items)}</ul>"


def _tag(name: str, content: str, attributes: str = "") -> str:
    return f"<{name}{attributes}>{escape(content)}</{name}>"
