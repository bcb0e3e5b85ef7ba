"""The ROC curve."""

from evalkit._support.language import N_, _
from evalkit.practice.bank.figures import draw_scores, pairs, roc_chart, roc_curves, score_dots
from evalkit.practice.bank.picture import Picture, Point
from evalkit.practice.bank.question import Choice, Question, Share, filled
from evalkit.practice.bank.skill import Draw, Lesson

lesson = Lesson("02_roc_history", N_("The ROC curve"))


@lesson.skill(N_("Find a threshold's point on the ROC curve"))
def roc_point(draw: Draw) -> Question:
    positives, negatives = draw.choice([4, 5, 8]), draw.choice([8, 10])
    scores = draw_scores(draw, positives, negatives)
    threshold = draw.number(35, 65, step=10) / 100
    tp, fp = (sum(score >= threshold for score in of_class) for of_class in scores)
    draw.require(0 < tp < positives and 0 < fp < negatives)
    tpr, fpr, cases = tp / positives, fp / negatives, positives + negatives
    across = [
        (tpr, _("That is the TPR, which is the point's height.")),
        (
            1 - fpr,
            _("That is specificity. The axis shows the share of negatives that are flagged."),
        ),
        (
            fp / (tp + fp),
            _("That is the share of alarms that are false. The FPR is a share of the negatives."),
        ),
        (fp / cases, _("You divided by all cases. Divide by the negatives only.")),
    ]
    up = [
        (fpr, _("That is the FPR, which is on the horizontal axis.")),
        (
            1 - tpr,
            _(
                "That is the share of positives that are missed. The "
                "axis shows the share that are flagged."
            ),
        ),
        (tp / (tp + fp), _("That is precision. The TPR is a share of the positives.")),
        (tp / cases, _("You divided by all cases. Divide by the positives only.")),
    ]
    ask, answer, slips = draw.form(
        (_("On the ROC chart, how far to the right is that point?"), fpr, across),
        (_("On the ROC chart, how high is that point?"), tpr, up),
    )
    return Share(
        text=_(
            "Each dot is a case. The threshold {threshold} gives one "
            "point on the ROC curve of these cases."
        ),
        shown=score_dots(*scores, threshold),
        ask=ask,
        answer=answer,
        slips=slips,
        solution=_(
            "The horizontal axis is the FPR: flagged negatives over all negatives, "
            "{fp} / {negatives} = {fpr}. The vertical axis is the TPR: flagged "
            "positives over all positives, {tp} / {positives} = {tpr}."
        ),
        blanks=locals(),
    )


@lesson.skill(N_("Say where the ROC point goes when the threshold moves"))
def move_threshold(draw: Draw) -> Question:
    fp, tp = draw.number(3, 4), draw.number(6, 7)
    positives, negatives = draw.sample([1, 2, 3], 2)  # The cases that the threshold passes.
    sign, text, direction = draw.form(
        (
            1,
            _(
                "There are 10 positives and 10 negatives, and the cross marks the "
                "present threshold. You lower the threshold. It passes {positives} of "
                "the positives and {negatives} of the negatives."
            ),
            _("A lower threshold flags more cases, so the point moves up and to the right."),
        ),
        (
            -1,
            _(
                "There are 10 positives and 10 negatives, and the cross marks the "
                "present threshold. You raise the threshold. It passes {positives} of "
                "the positives and {negatives} of the negatives."
            ),
            _("A higher threshold flags fewer cases, so the point moves down and to the left."),
        ),
    )
    axes = _("Positives move the point up or down, and negatives move it sideways.")
    moves = [
        (sign * negatives, sign * positives, ""),
        (sign * positives, sign * negatives, axes),
        (-sign * negatives, -sign * positives, direction),
        (-sign * positives, -sign * negatives, f"{direction} {axes}"),
    ]
    letters = draw.shuffled("ABCD")
    points = {
        k: ((fp + x) / 10, (tp + y) / 10) for k, (x, y, why) in zip(letters, moves, strict=True)
    }
    options = [
        (_("Point {letter}").format(letter=k), why)
        for k, (x, y, why) in zip(letters, moves, strict=True)
    ]
    fpr, tpr = points[letters[0]]
    return Choice(
        text=text,
        shown=lettered_points((fp / 10, tp / 10), points),
        ask=_("Where is the point now?"),
        answer=options[0][0],
        slips=sorted(options),
        in_order=True,
        solution=_(
            "{direction} Each negative changes the FPR by 1/10, which takes it to {fpr}. "
            "Each positive changes the TPR by 1/10, which takes it to {tpr}."
        ),
        blanks=locals(),
    )


def lettered_points(start: Point, points: dict[str, Point]) -> Picture:
    places = "; ".join(f"{letter} {pairs([point])}" for letter, point in sorted(points.items()))
    alt = _("An ROC chart. As (FPR, TPR), the cross is at {start}, and the points are: {places}.")
    chart = roc_chart(filled(alt, start=pairs([start]), places=places))
    (x, y), arm = start, 0.025
    chart.line([(x - arm, y - arm), (x + arm, y + arm)], width=2.5)
    chart.line([(x - arm, y + arm), (x + arm, y - arm)], width=2.5)
    for letter, point in sorted(points.items()):
        chart.dot(point)
        chart.label(point, letter, right=11, down=16)
    return chart


@lesson.skill(N_("Choose between crossing ROC curves under a limit"))
def crossing_curves(draw: Draw) -> Question:
    first = draw.number(1, 2)  # In tenths.
    fprs = [first, first + 2, first + draw.number(4, 5)]
    start = draw.number(4, 7)
    top = draw.number(start + 3, 10)
    early = [start, start + 1, start + 2]
    late = [draw.number(first + 1, start - 1), draw.number(start + 1, top - 1), top]
    draw.require(early[-1] > fprs[-1])
    at, better, worse = draw.form((0, early, late), (-1, late, early))
    limit, answer, lower = fprs[at] / 10, better[at] / 10, worse[at] / 10
    winner, loser = draw.shuffled("AB")
    curves = {
        name: [(0, 0), *((x / 10, y / 10) for x, y in zip(fprs, tprs, strict=True)), (1, 1)]
        for name, tprs in [(winner, better), (loser, worse)]
    }
    return Share(
        text=_(
            "These are the ROC curves of two models. You may use either, but "
            "the false positive rate must be at most {limit}."
        ),
        shown=roc_curves(curves),
        ask=_("With the better model for this limit, what share of the positives can you find?"),
        answer=answer,
        slips=[
            (
                lower,
                _(
                    "That is model {loser}. It is better elsewhere, but "
                    "the curves cross, and here it is lower."
                ),
            ),
            (1 - answer, _("That is the share of positives that the better model misses.")),
        ],
        solution=_(
            "Go to {limit} on the horizontal axis, and look straight up. Model "
            "{winner} has a TPR of {answer} there, and model {loser} has {lower}. "
            "So use model {winner}, whichever has the larger area."
        ),
        blanks=locals(),
    )
