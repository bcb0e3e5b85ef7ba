"""Uncertainty."""

from math import sqrt

from evalkit._support.language import N_, _
from evalkit.practice.bank.figures import Axis, intervals, stacked
from evalkit.practice.bank.question import Choice, Count, Question
from evalkit.practice.bank.skill import Draw, Lesson

lesson = Lesson("06_uncertainty", N_("Uncertainty"))

Z_95 = 1.96  # A 95% interval reaches this many standard errors to each side.


def around(estimate: int, reach: int) -> tuple[float, float, float]:
    """An interval, from hundredths."""
    return (estimate - reach) / 100, estimate / 100, (estimate + reach) / 100


@lesson.skill(N_("Say what the intervals of two models let you claim"))
def read_difference(draw: Draw) -> Question:
    gap = draw.number(2, 4)
    clear, unclear = draw.number(1, gap - 1), gap + draw.number(1, 2)
    a_wins, b_wins = _("Model A has the higher AUC"), _("Model B has the higher AUC")
    either = _("Either model may be the better")
    answer, gap, reach, meaning = draw.form(
        (a_wins, gap, clear, _("All of it is above zero, so A has the higher AUC.")),
        (
            either,
            draw.choice([gap, -gap]),
            unclear,
            _("It includes zero, so these data do not show which is better."),
        ),
        (b_wins, -gap, clear, _("All of it is below zero, so B has the higher AUC.")),
    )
    b, own_reach = draw.number(79, 81), draw.number(4, 5)
    each = {_("Model A"): around(b + gap, own_reach), _("Model B"): around(b, own_reach)}
    low, _gap, high = difference = around(gap, reach)
    return Choice(
        text=_("Two models were tested on the same cases. These are 95% confidence intervals."),
        shown=stacked(
            intervals(Axis(_("AUC"), [n / 100 for n in range(70, 91)], 5), each),
            intervals(
                Axis(_("Difference in AUC"), [n / 100 for n in range(-10, 11)], 5),
                {_("A minus B"): difference},
            ),
        ),
        ask=_("What can you claim?"),
        answer=answer,
        slips=[
            (a_wins, _("For that claim, the whole interval of A minus B must be above zero.")),
            (b_wins, _("For that claim, the whole interval of A minus B must be below zero.")),
            (
                either,
                _(
                    "The two models' own intervals overlap, but that proves "
                    "nothing. Look at the interval of the difference."
                ),
            ),
            (
                _("The two models are equally good"),
                _(
                    "An interval cannot show that two models are equal. "
                    "It always allows some difference."
                ),
            ),
        ],
        solution=_(
            "The models share the same cases, and so much of the same luck. So look only at "
            "the interval of the difference, from {low} to {high}. {meaning}"
        ),
        blanks=locals(),
    )


@lesson.skill(N_("Work out how many cases a narrower interval needs"))
def cases_needed(draw: Draw) -> Question:
    positives, negatives = draw.number(30, 150, step=10), draw.number(500, 3000, step=500)
    recall = draw.number(50, 80, step=5) / 100
    hundredths = round(100 * 2 * Z_95 * sqrt(recall * (1 - recall) / positives))
    narrower = draw.form(2, 4)
    draw.require(hundredths % narrower == 0)
    width, wanted, times = hundredths / 100, hundredths / narrower / 100, narrower**2
    answer = positives * times
    return Count(
        text=_(
            "A test set has {positives} positives and {negatives} negatives. Recall is {recall}, "
            "and its interval is {width} wide. You want an interval that is {wanted} wide."
        ),
        ask=_(
            "By the rule that links the width to the number of "
            "cases, how many positives do you need in all?"
        ),
        answer=answer,
        slips=[
            (
                positives * narrower,
                _(
                    "The width falls more slowly than that. Half the "
                    "width takes four times the cases."
                ),
            ),
            (
                answer - positives,
                _("That is how many you must add. Count those that you have, too."),
            ),
            (
                (positives + negatives) * times,
                _("That is the size of the whole test set. Recall depends only on the positives."),
            ),
        ],
        solution=_(
            "The width must be divided by {width} / {wanted} = {narrower}. Each halving takes "
            "four times the cases, so you need {times} times as many positives: {times} × "
            "{positives} = {answer}. More negatives would not help recall."
        ),
        blanks=locals(),
    )
