"""What AUC means."""

from itertools import accumulate

from evalkit._support.language import N_, _
from evalkit.plots.style import NEGATIVE, POSITIVE
from evalkit.practice.bank.figures import (
    Axis,
    Chart,
    draw_scores,
    listed,
    roc_curves,
    score_dots,
    stacked,
)
from evalkit.practice.bank.picture import Picture, Point
from evalkit.practice.bank.question import Choice, Question, Share, filled
from evalkit.practice.bank.skill import Draw, Lesson

lesson = Lesson("03_auc_intuition", N_("What AUC means"))

Histograms = tuple[list[int], list[int]]  # The positives and the negatives with scores 1, 2 and 3.


@lesson.skill(N_("Find the AUC by counting pairs"))
def count_pairs(draw: Draw) -> Question:
    positives, negatives = draw_scores(draw, draw.number(3, 4), draw.number(4, 5))
    pairs = len(positives) * len(negatives)
    wins = [sum(positive > negative for negative in negatives) for positive in positives]
    won, tied = sum(wins), sum(negatives.count(positive) for positive in positives)
    answer, each = (won + tied / 2) / pairs, " + ".join(map(str, wins))
    return Share(
        text=_("Each dot is a case, placed at its score."),
        shown=score_dots(positives, negatives),
        ask=_("What is the AUC?"),
        answer=answer,
        slips=[
            (won / pairs, _("You counted a tie as lost. It counts as half.")),
            ((won + tied) / pairs, _("You counted a tie as won. It counts as half.")),
            (1 - answer, _("You counted the pairs in which the negative scores higher.")),
        ],
        solution=_(
            "Each positive meets each negative, which makes {pairs} pairs. From left to "
            "right, the positives win {each} = {won} of them. Tied pairs: {tied}. So "
            "the AUC is ({won} + {tied} / 2) / {pairs} = {answer}."
        ),
        blanks=locals(),
    )


@lesson.skill(N_("Match histograms of scores to their ROC curve"))
def match_curve(draw: Draw) -> Question:
    alone, low = draw.number(4, 7), draw.number(5, 7)
    rest = draw.number(1, 2)
    same = draw.shuffled([2, 3, 5])
    kinds: list[tuple[Histograms, str]] = [
        (
            ([rest, 10 - alone - rest, alone], [low, 10 - low, 0]),
            _("That curve starts straight up. It needs a top score that only positives have."),
        ),
        (
            ([0, 10 - low, low], [alone, 10 - alone - rest, rest]),
            _(
                "That curve reaches the top early. It needs a "
                "bottom score that only negatives have."
            ),
        ),
        (
            (same, same),
            _("That curve is the diagonal. It needs the same histogram for both classes."),
        ),
        (
            ([low, 9 - low, 1], [rest, 10 - alone - rest, alone]),
            _(
                "That curve is under the diagonal. It needs negatives "
                "that mostly score higher than positives."
            ),
        ),
    ]
    right = draw.form(*kinds)
    others = draw.sample([kind for kind in kinds if kind is not right], 2)
    lettered = dict(zip(draw.shuffled("ABC"), [right, *others], strict=True))
    options = [(_("Curve {letter}").format(letter=k), why) for k, (counts, why) in lettered.items()]
    curves = {letter: curve_of(counts) for letter, (counts, why) in lettered.items()}
    _origin, (fpr_3, tpr_3), (fpr_2, tpr_2), _corner = curve_of(right[0])
    return Choice(
        text=_("A model gave the scores 1, 2 or 3 to 10 positives and 10 negatives."),
        shown=stacked(histograms(right[0]), roc_curves(curves)),
        ask=_("Which is its ROC curve?"),
        answer=options[0][0],
        slips=sorted(options),
        in_order=True,
        solution=_(
            "Start at the highest score. Flagging the 3s gives an FPR of {fpr_3} "
            "and a TPR of {tpr_3}. Flagging the 2s as well gives {fpr_2} and "
            "{tpr_2}. Only one curve goes through both points."
        ),
        blanks=locals(),
    )


def curve_of(counts: Histograms) -> list[Point]:
    tps, fps = (accumulate(reversed(of_class), initial=0) for of_class in counts)
    return [(fp / 10, tp / 10) for fp, tp in zip(fps, tps, strict=True)]


def histograms(counts: Histograms) -> Picture:
    positives, negatives = counts
    alt = _("Histograms. Positives with the scores 1, 2, 3: {positives}. Negatives: {negatives}.")
    alt = filled(alt, positives=listed(positives), negatives=listed(negatives))
    chart = Chart(
        alt, Axis(_("Score"), [1, 2, 3], 1, margin=0.5), Axis(_("Cases"), range(0, 9, 2), 1), 150
    )
    for score, (positive, negative) in enumerate(zip(positives, negatives, strict=True), start=1):
        chart.bar(score - 0.3, score, negative, NEGATIVE, hollow=True)
        chart.bar(score, score + 0.3, positive, POSITIVE)
    chart.class_legend()
    return chart


@lesson.skill(N_("Say what changes the AUC, and what does not"))
def what_changes_auc(draw: Draw) -> Question:
    auc = draw.number(62, 94, step=2) / 100
    flipped, easier = 1 - auc, (auc + 1) / 2
    same_order = _(
        "The order of the cases stays the same, so every pair is won "
        "or lost as before. The AUC is still {auc}."
    )
    unchanged = (
        auc,
        _("The AUC stays only if the same share of pairs is won. Here that share changes."),
    )
    change, answer, solution, slips = draw.form(
        (
            _("You divide every score by 2."),
            auc,
            same_order,
            [(auc / 2, _("The scores are halved, but the AUC depends only on their order."))],
        ),
        (
            _("You replace every score by 1 minus that score."),
            flipped,
            _(
                "The order is reversed, so each pair that was won is now lost, and each "
                "that was lost is won. The AUC is 1 − {auc} = {flipped}."
            ),
            [
                unchanged,
                (
                    0.5,
                    _(
                        "Reversed scores are not guesses. They are "
                        "wrong as often as they were right."
                    ),
                ),
            ],
        ),
        (
            _("You square every score."),
            auc,
            same_order,
            [(auc**2, _("The scores are squared, but the AUC depends only on their order."))],
        ),
        (
            _(
                "You double the number of negatives by adding easy ones, "
                "which score lower than every positive."
            ),
            easier,
            _(
                "Half of the pairs are the old ones, of which {auc} are won. The "
                "other half are new, and all are won. The AUC is ({auc} + 1) / 2 "
                "= {easier}, though the model is the same."
            ),
            [unchanged, (1, _("Only the new pairs are all won. The old pairs still count."))],
        ),
    )
    return Share(
        text=_("A model's scores lie between 0 and 1, and its AUC is {auc}. {change}"),
        ask=_("What is the AUC now?"),
        answer=answer,
        slips=slips,
        solution=solution,
        blanks=locals(),
    )
