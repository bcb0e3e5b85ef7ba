"""Calibration."""

from evalkit._support.language import N_, _
from evalkit.practice.bank.figures import Axis, Chart, pairs
from evalkit.practice.bank.question import Choice, Count, Question, Share, filled
from evalkit.practice.bank.skill import Draw, Lesson

lesson = Lesson("07_calibration", N_("Calibration"))

SCORES = [20, 40, 60, 80]  # In hundredths.
# For each fault, the side of the diagonal on which the dots lie.
TOO_HIGH, TOO_LOW = [-1, -1, -1, -1], [1, 1, 1, 1]
OVERCONFIDENT, UNDERCONFIDENT = [1, 1, -1, -1], [-1, -1, 1, 1]
FAULTS = [TOO_HIGH, OVERCONFIDENT, TOO_LOW, UNDERCONFIDENT]


@lesson.skill(N_("Read a reliability diagram"))
def read_reliability(draw: Draw) -> Question:
    fault = draw.form(TOO_HIGH, OVERCONFIDENT, None, TOO_LOW, UNDERCONFIDENT, None)
    return name_the_fault(draw, fault) if fault else count_positives(draw)


def diagram(draw: Draw, sides: list[int]) -> tuple[Chart, list[float]]:
    """A reliability diagram, and the height of each dot."""
    shares = [
        (score + side * draw.choice([5, 10, 15])) / 100
        for score, side in zip(SCORES, sides, strict=True)
    ]
    draw.require(shares == sorted(set(shares)))
    points = [(score / 100, share) for score, share in zip(SCORES, shares, strict=True)]
    alt = _("A reliability diagram with these dots, as (score, share of positives): {points}.")
    chart = Chart(
        filled(alt, points=pairs(points)), Axis(_("Score")), Axis(_("Share of positives"))
    )
    chart.diagonal()
    chart.curve(points)
    return chart, shares


def name_the_fault(draw: Draw, sides: list[int]) -> Question:
    chart, (first, *_middle, last) = diagram(draw, sides)
    faults = [
        (
            _("Too high, across the whole range"),
            _("Then every dot would lie under the diagonal: fewer positives than the score says."),
        ),
        (
            _("Overconfident: too close to 0 and 1"),
            _(
                "Then the curve would be flatter than the diagonal: above "
                "it on the left, and under it on the right."
            ),
        ),
        (
            _("Too low, across the whole range"),
            _("Then every dot would lie above the diagonal: more positives than the score says."),
        ),
        (
            _("Underconfident: too close to 0.5"),
            _(
                "Then the curve would be steeper than the diagonal: under "
                "it on the left, and above it on the right."
            ),
        ),
    ]
    return Choice(
        text=_("Each dot of this reliability diagram stands for many cases."),
        shown=chart,
        ask=_("What is wrong with the scores, as probabilities?"),
        answer=faults[FAULTS.index(sides)][0],
        slips=faults,
        solution=_(
            "A dot's height is what its score should have been. Where the model says 0.2, "
            "it should say {first}. Where it says 0.8, it should say {last}."
        ),
        blanks=locals(),
    )


def count_positives(draw: Draw) -> Question:
    chart, shares = diagram(draw, draw.choice(FAULTS))
    dot, cases = draw.number(0, 3), draw.choice([200, 300, 400, 500])
    score, share = SCORES[dot] / 100, shares[dot]
    draw.require(share == round(share, 1))  # On a grid line, so that it can be read exactly.
    answer = round(share * cases)
    return Count(
        text=_("In this reliability diagram, {cases} cases have a score of {score}."),
        shown=chart,
        ask=_("How many of them are positive?"),
        answer=answer,
        slips=[
            (
                round(score * cases),
                _("That is what the score promises. The dot's height shows what happened."),
            ),
            (cases - answer, _("Those are the negatives.")),
        ],
        solution=_(
            "Above the score {score}, the dot is at {share}. So {share} × "
            "{cases} = {answer} of these cases are positive."
        ),
        blanks=locals(),
    )


@lesson.skill(N_("Get the threshold from the two costs"))
def cost_threshold(draw: Draw) -> Question:
    unit = draw.choice([1, 5, 10, 100])
    small, large = sorted(unit * cost for cost in draw.sample(range(1, 10), 2))
    cost_fp, cost_fn = draw.form((small, large), (large, small))
    answer = cost_fp / (cost_fp + cost_fn)
    return Share(
        text=_(
            "A model's scores are calibrated probabilities. A miss costs "
            "{cost_fn}, and a false alarm costs {cost_fp}."
        ),
        ask=_("Which threshold gives the lowest cost in the long run?"),
        answer=answer,
        slips=[
            (
                1 - answer,
                _("You swapped the costs. The more a miss costs, the lower the threshold must be."),
            ),
            (small / large, _("That is one cost over the other. Divide by the sum of the two.")),
            (0.5, _("The threshold 0.5 is best only when both errors cost the same.")),
        ],
        solution=_(
            "For a case with probability p, not flagging costs {cost_fn} × p on average, and "
            "flagging costs {cost_fp} × (1 − p). They are equal at p = {cost_fp} / ({cost_fp} "
            "+ {cost_fn}) = {answer}. Above that, flagging is cheaper."
        ),
        blanks=locals(),
    )
