"""A report as HTML. Text is escaped where it enters a tag, and nowhere else."""

import base64
import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from html import escape
from pathlib import Path

import matplotlib as mpl
from matplotlib.figure import Figure

from evalkit import plots
from evalkit._support import text
from evalkit._support.findings import Spelling
from evalkit._support.language import _, get_language
from evalkit.app.reporting.numbers import Numbers, quietly
from evalkit.app.reporting.wording import answers, introduction, p_text, with_interval
from evalkit.app.tables import PRIVATE_CODES, Scores
from evalkit.app.tables.column import YES, class_key
from evalkit.plots.style import MODEL_COLORS, style
from evalkit.widgets.explorer import PANELS, Explorer, explore

CSS = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
LEGEND_LETTERS = 24
MOST_DRAWN = len(MODEL_COLORS)


def page(numbers: Numbers, spell: Spelling) -> str:
    data = numbers.data
    is_file = data.encoding or data.sheet
    title = _("Classifier report: {source}").format(source=data.source if is_file else data.label)
    return f"""<!doctype html>
<html lang="{get_language()}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
{_tag("title", title)}
<link rel="icon" href="data:,">
<style>{CSS}</style>
</head>
<body>
<main class="ek-report">
{_tag("h1", title)}
{_tag("p", " ".join(introduction(numbers, spell)))}
{findings_html(numbers, spell)}
{_explorer_html(numbers)}
{evidence_html(numbers)}
{_reading_html(data, spell)}
</main>
</body>
</html>
"""


def explorer(numbers: Numbers) -> Explorer | None:
    """The best models' explorer, each at the threshold that the report gives for it."""
    if not numbers.has_both_classes:
        return None
    data, goal, models = numbers.data, numbers.goal, numbers.ranking[:MOST_DRAWN]
    cost_fn, cost_fp = goal.costs or (1, 1)
    names = data.neg_label or _("Not {label}").format(label=data.pos_label), data.pos_label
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
            class_names=None if class_key(data.pos_label) in YES else names,
        )


def findings_html(numbers: Numbers, spell: Spelling) -> str:
    sections = [
        f"<section>{_tag('h2', question)}{_list(sentences)}</section>"
        for question, sentences in answers(numbers, spell).items()
    ]
    caveat = _(
        "Ranges in brackets are 95% intervals. All of this assumes independent cases that are "
        "like the ones to come, and models that were not fitted on them."
    )
    return f'<div class="ek-findings">{"".join(sections)}</div>{_tag("p", caveat)}'


def evidence_html(numbers: Numbers) -> str:
    parts = [_counts, _held_out, _ranking, _calibration] if numbers.has_both_classes else [_counts]
    return "\n".join(html for part in parts for html in part(numbers))


def _explorer_html(numbers: Numbers) -> str:
    if not (widget := explorer(numbers)):
        return ""
    draggable, picture = widget.to_html(), base64.b64encode(widget._picture()).decode()
    widget.close()
    invitation = _("Try another threshold")
    caution = _("These counts use all rows, so they are too good for a threshold tuned on them.")
    blocked = _(
        "Scripts are blocked here, so this is a picture. To drag, open the page in a browser."
    )
    return f"""<section class="ek-try">
{_tag("h2", invitation)}
{_tag("p", caution)}
{draggable}
<div class="ek-fallback">
{_tag("p", blocked)}
<img alt="{escape(repr(widget))}" src="data:image/png;base64,{picture}">
</div>
</section>"""


def _reading_html(data: Scores, spell: Spelling) -> str:
    # A page may be sent to others, so it says nothing of the columns that were not used.
    shared = tuple(found for found in data.findings if found.code not in PRIVATE_CODES)
    return _tag("h2", _("What was read")) + _list(replace(data, findings=shared)._summary(spell))


def _counts(numbers: Numbers) -> Iterable[str]:
    words = {"nobody": _("Flag nobody"), "everybody": _("Flag everyone")}
    rows = [[_("Model"), _("Threshold"), "TP", "FP", "FN", "TN"]]
    for model in numbers.ranking:
        counts = model.tuned
        rule = (
            model.condition
            if model.goal.threshold is not None
            else words.get(model.flags, model.condition)
        )
        rows.append(
            [model.name, rule, *map(text.amount, (counts.tp, counts.fp, counts.fn, counts.tn))]
        )
    yield _table(_("The four counts, on all rows of the file"), rows)


def _held_out(numbers: Numbers) -> Iterable[str]:
    goal, folds = numbers.goal, len(numbers.models[0].fold_thresholds)
    if folds < 2:
        return
    titles = {"recall": _("Recall"), "precision": _("Precision"), "fpr": _("False positive rate")}
    if goal.costs:
        titles["cost"] = _("Total cost")
    rows = [[_("Model"), *titles.values()]]
    for model in numbers.ranking:
        rows.append([model.name, *(with_interval(model.ranges[key], key) for key in titles)])
    method = _(
        "The rows were split into {folds} folds, and each fold was judged at a threshold chosen on "
        "the others. Expect these figures on new cases, and not those from all rows."
    )
    yield _table(_("Thresholds on held-out rows"), rows)
    yield _tag("p", method.format(folds=folds))


def _ranking(numbers: Numbers) -> Iterable[str]:
    rows = [[_("Model"), "AUC", _("Average precision"), _("Behind the first by"), _("Test")]]
    gaps = {g.name: [with_interval(g.difference, "auc"), p_text(g)] for g in numbers.auc_gaps}
    sweeps = {model.name: model.goal.population(model.sweep) for model in numbers.ranking}
    for model in numbers.models:
        precision = text.rate(sweeps[model.name].average_precision)
        behind = gaps.get(model.name, ["–", "–"])
        rows.append([model.name, with_interval(model.auc, "auc"), precision, *behind])
    yield _table(_("Ranking"), rows if gaps else [row[:3] for row in rows])
    if gaps:
        yield _tag("p", _("The test is DeLong's, paired, with Bonferroni's correction."))
    if len(sweeps) > MOST_DRAWN:
        yield _tag("p", _("The figures show the best {count} models.").format(count=MOST_DRAWN))
    drawn = dict(list(sweeps.items())[:MOST_DRAWN])
    roc = _("ROC curves of {models}. The table above gives each AUC.")
    pr = _("Precision-recall curves of {models}. The table above gives each average precision.")
    yield _figures(
        _figure(draw, drawn, alt.format(models=", ".join(drawn)))
        for draw, alt in [(plots.roc, roc), (plots.pr, pr)]
    )


def _calibration(numbers: Numbers) -> Iterable[str]:
    yield _tag("h2", _("Calibration"))
    if numbers.goal.prevalence is not None:
        yield _tag("p", _("Not checked, because the file does not have the real base rate."))
        return
    tables = {m.name: m.calibration for m in numbers.ranking[:MOST_DRAWN] if m.calibration}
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


def _table(title: str, rows: Sequence[Sequence[str]]) -> str:
    names, *body = rows
    lines = ["".join(_tag("th", name, ' scope="col"') for name in names)]
    for first, *cells in body:
        # On a phone each row becomes a short list, in which a cell needs its column's name.
        named = zip(names[1:], cells, strict=True)
        rest = [_tag("td", cell, f' data-name="{escape(name)}"') for name, cell in named]
        lines.append("".join([_tag("th", first, ' scope="row"'), *rest]))
    table = "".join(f"<tr>{line}</tr>" for line in lines)
    return f'{_tag("h2", title)}<table class="ek-table">{table}</table>'


def _list(items: Iterable[str]) -> str:
    return f"<ul>{''.join(_tag('li', item) for item in items)}</ul>"


def _tag(name: str, content: str, attributes: str = "") -> str:
    return f"<{name}{attributes}>{escape(content)}</{name}>"
