"""Your own data."""

from math import sqrt

from evalkit._support.language import N_, _
from evalkit.practice.bank.figures import Axis, intervals
from evalkit.practice.bank.question import Choice, Count, Question, Share
from evalkit.practice.bank.skill import Draw, Lesson

lesson = Lesson("09_your_own_data", N_("Your own data"))

Z_95 = 1.96  # A 95% interval reaches this many standard errors to each side.


@lesson.skill(N_("Act on a saving and its interval"))
def read_saving(draw: Draw) -> Question:
    reach = draw.number(100, 200, step=50)
    clear, unclear = reach + draw.choice([50, 100]), draw.number(50, reach - 50, step=50)
    saves, loses = _("Use the model: it saves money"), _("Drop the model: it loses money")
    unknown = _("Test more: it may save or lose")
    answer, saving, meaning = draw.form(
        (saves, clear, _("All of it is above zero, so the model saves money.")),
        (unknown, unclear, _("It includes zero, so the saving may be luck.")),
        (loses, -clear, _("All of it is below zero, so this baseline is cheaper than the model.")),
    )
    low, high = saving - reach, saving + reach
    other = draw.number(550, 750, step=50)
    names = [_("Against flagging nobody"), _("Against flagging everyone")]
    savings = draw.shuffled([(low, saving, high), (other - reach, other, other + reach)])
    return Choice(
        text=_(
            "A model was tested on new cases. The chart shows its saving "
            "against each baseline, with 95% confidence intervals."
        ),
        shown=intervals(
            Axis(_("Saving"), range(-500, 1001, 100), 5), dict(zip(names, savings, strict=True))
        ),
        ask=_("What does the test tell you to do?"),
        answer=answer,
        slips=[
            (saves, _("For that, the whole interval must be above zero, against both baselines.")),
            (loses, _("For that, the whole interval against one baseline must be below zero.")),
            (unknown, _("Neither interval includes zero, so the test has already decided.")),
        ],
        solution=_(
            "With no model you would use the cheaper baseline, so the smaller saving is the "
            "one that counts. Its interval runs from {low} to {high}. {meaning}"
        ),
        blanks=locals(),
    )


@lesson.skill(N_("Count the independent cases when rows repeat"))
def count_cases(draw: Draw) -> Question:
    return draw.form(independent_positives, honest_width)(draw)


def independent_positives(draw: Draw) -> Question:
    each, sick, healthy = (
        draw.number(3, 8),
        draw.number(10, 40, step=5),
        draw.number(60, 200, step=20),
    )
    rows, positive_rows = each * (sick + healthy), each * sick
    return Count(
        text=_(
            "A test file has {rows} rows, of which {positive_rows} are positive. Each patient "
            "has {each} rows, with the same label and almost the same score."
        ),
        ask=_("How many independent cases does the recall rest on?"),
        answer=sick,
        slips=[
            (
                positive_rows,
                _(
                    "Those are rows. The rows of one patient tell you "
                    "little more than one of them does."
                ),
            ),
            (sick + healthy, _("Those are all the patients. Recall uses only the positive ones.")),
            (rows, _("Those are all the rows. Count patients, and only the positive ones.")),
        ],
        solution=_(
            "Recall uses only the positives. Their rows come from {positive_rows} / {each} = "
            "{sick} patients, and the model is right or wrong about a patient's rows "
            "together. So the interval must be as wide as for {sick} cases."
        ),
        blanks=locals(),
    )


def honest_width(draw: Draw) -> Question:
    patients, recall = draw.number(40, 120, step=10), draw.number(6, 8) / 10
    wider = draw.choice([2, 4])
    each = wider**2
    rows = patients * each
    width = round(2 * Z_95 * sqrt(recall * (1 - recall) / rows), 2)
    answer = width * wider
    return Share(
        text=_(
            "By mistake, each positive patient is in a test file {each} times. "
            "A program takes the {rows} positive rows as independent, and "
            "gives recall an interval that is {width} wide."
        ),
        ask=_("By the rule that links the width to the number of cases, how wide should it be?"),
        answer=answer,
        slips=[
            (width, _("Copies add rows, but no information. The true interval is wider.")),
            (
                width * each,
                _(
                    "The width grows more slowly than that. A quarter "
                    "of the cases gives twice the width."
                ),
            ),
            (
                width / wider,
                _(
                    "There are fewer independent cases than rows, so the "
                    "interval must be wider, not narrower."
                ),
            ),
        ],
        solution=_(
            "There are only {rows} / {each} = {patients} independent cases. Each time the cases "
            "are divided by four, the width doubles. So it should be {wider} × {width} = {answer}."
        ),
        blanks=locals(),
    )
