"""ROC against precision-recall."""

from evalkit._support.language import N_, _
from evalkit.practice.bank.figures import Axis, Chart, pairs
from evalkit.practice.bank.question import Count, Question, Share, filled
from evalkit.practice.bank.skill import Draw, Lesson

lesson = Lesson("05_roc_vs_pr", N_("ROC against precision-recall"))


@lesson.skill(N_("Read the base rate or the false alarms from a PR curve"))
def read_pr_curve(draw: Draw) -> Question:
    tenths = sorted(draw.sample(range(1, 10), 5), reverse=True)
    points = [(2 * step / 10, tenth / 10) for step, tenth in enumerate(tenths, start=1)]
    alt = filled(
        _("A PR curve through these points, as (recall, precision): {points}."),
        points=pairs(points),
    )
    chart = Chart(alt, Axis(_("Recall")), Axis(_("Precision")))
    chart.steps(points)
    return draw.form(base_rate_of, false_alarms_of)(draw, chart, dict(points))


def base_rate_of(draw: Draw, chart: Chart, precision_at: dict[float, float]) -> Question:
    answer = precision_at[1]
    return Share(
        text=_("Each dot on this PR curve is a threshold. One of them flags every case."),
        shown=chart,
        ask=_("What is the base rate?"),
        answer=answer,
        slips=[
            (
                max(precision_at.values()),
                _("That is the precision at the strict end, where few cases are flagged."),
            ),
            (
                1 - answer,
                _("That is the share of negatives. The base rate is the share of positives."),
            ),
            (
                0.5,
                _(
                    "Guessing gives an AUC of 0.5 at any base rate. A "
                    "PR curve has no such fixed level."
                ),
            ),
        ],
        solution=_(
            "At the right end, every case is flagged. The share of positives among the flagged is "
            "then the share among all cases. So the base rate is the precision there, {answer}."
        ),
        blanks=locals(),
    )


def false_alarms_of(draw: Draw, chart: Chart, precision_at: dict[float, float]) -> Question:
    positives, recall = draw.choice([50, 100, 200, 500]), draw.choice([0.4, 0.6, 0.8])
    precision, tp = precision_at[recall], round(positives * recall)
    flagged = round(tp / precision)
    draw.require(round(flagged * precision, 6) == tp)
    answer = flagged - tp
    for_each = answer / tp
    return Count(
        text=_(
            "This PR curve comes from a test set with {positives} positives. Each dot is "
            "a threshold, and you take the one with a recall of {recall}."
        ),
        shown=chart,
        ask=_("How many false alarms are there?"),
        answer=answer,
        slips=[
            (flagged, _("Those are all the alarms. Subtract the true ones.")),
            (
                round(tp * (1 - precision), 1),
                _(
                    "You took a share of the true alarms. Precision is a share of "
                    "all the alarms, so find their number first."
                ),
            ),
            (positives - tp, _("Those are the misses: positives that are not flagged.")),
        ],
        solution=_(
            "There are {recall} × {positives} = {tp} true alarms. The curve gives a "
            "precision of {precision}, so there are {tp} / {precision} = {flagged} alarms in "
            "all. The other {answer} are false: {for_each} for each true one."
        ),
        blanks=locals(),
    )


@lesson.skill(N_("Work out precision at a new base rate"))
def precision_at_base_rate(draw: Draw) -> Question:
    recall, fpr = draw.number(5, 9) / 10, draw.choice([0.01, 0.02, 0.05, 0.1, 0.2])
    cases, positives = 10_000, draw.choice([100, 200, 500, 1000])
    base_rate, negatives = positives / cases, cases - positives
    tp, fp = round(recall * positives), round(fpr * negatives)
    answer = tp / (tp + fp)
    draw.require(answer >= 0.05)  # Or two decimals would say too little.
    return Share(
        text=_(
            "On a test set in which half of the cases were positive, a model had a recall of "
            "{recall:.0%} and a false positive rate of {fpr:.0%}. These rates stay the same in "
            "use, but there only {base_rate:.0%} of the cases are positive."
        ),
        ask=_("What is its precision in use?"),
        answer=answer,
        slips=[
            (
                recall / (recall + fpr),
                _(
                    "That is its precision on the test set. With rarer "
                    "positives, more of the alarms are false."
                ),
            ),
            (
                recall,
                _(
                    "That is recall, which is a share of the positives. "
                    "Precision is a share of the flagged cases."
                ),
            ),
            (
                1 - fpr,
                _(
                    "That is specificity. The false positive rate is a "
                    "share of the negatives, not of the alarms."
                ),
            ),
            (1 - answer, _("That is the share of alarms that are false.")),
        ],
        solution=_(
            "Think of {cases} cases. Of the {positives} positives, {tp} are "
            "flagged. Of the {negatives} negatives, {fp} are flagged. So "
            "precision is {tp} / ({tp} + {fp}) = {answer}."
        ),
        blanks=locals(),
    )
