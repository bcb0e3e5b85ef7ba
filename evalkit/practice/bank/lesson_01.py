"""The confusion matrix."""

from evalkit._support.language import N_, _
from evalkit.practice.bank.figures import draw_scores, matrix, score_dots
from evalkit.practice.bank.question import Count, Question, Share
from evalkit.practice.bank.skill import Draw, Lesson

lesson = Lesson("01_confusion_matrix", N_("The confusion matrix"))


@lesson.skill(N_("Read precision, recall or specificity from a confusion matrix"))
def read_metric(draw: Draw) -> Question:
    tp, fp, fn = (draw.number(5, 45, step=5) for _box in range(3))
    tn = draw.number(50, 190, step=10)
    precision, recall, specificity = tp / (tp + fp), tp / (tp + fn), tn / (tn + fp)
    accuracy = (tp + tn) / (tp + fp + fn + tn)
    named = [
        (
            precision,
            _(
                "Precision is the share of the flagged cases that are "
                "positive: {tp} / ({tp} + {fp}) = {precision}."
            ),
        ),
        (
            recall,
            _(
                "Recall is the share of the positives that are "
                "flagged: {tp} / ({tp} + {fn}) = {recall}."
            ),
        ),
        (
            specificity,
            _(
                "Specificity is the share of the negatives that are not "
                "flagged: {tn} / ({tn} + {fp}) = {specificity}."
            ),
        ),
    ]
    slips = [
        (precision, _("That is precision, which is a share of the flagged cases.")),
        (recall, _("That is recall, which is a share of the positives.")),
        (specificity, _("That is specificity, which is a share of the negatives.")),
        (accuracy, _("That is accuracy, which is a share of all cases.")),
    ]
    asked = draw.form(0, 1, 2)
    answer, solution = named[asked]
    del slips[asked]
    return Share(
        text=_("A model was tested, and gave this confusion matrix."),
        shown=matrix(draw, tp, fp, fn, tn),
        ask=[_("What is its precision?"), _("What is its recall?"), _("What is its specificity?")][
            asked
        ],
        answer=answer,
        slips=[
            *slips,
            (
                1 - answer,
                _(
                    "You divided by the right total, but took the errors. "
                    "Take the cases that the model got right."
                ),
            ),
        ],
        solution=solution,
        blanks=locals(),
    )


@lesson.skill(N_("Find the accuracy of always saying “no”"))
def always_no(draw: Draw) -> Question:
    cases = draw.choice([100, 200, 500])
    positives = cases * draw.number(4, 24) // 100
    negatives = cases - positives
    tp, fp = draw.number(2, positives - 1), draw.number(2, negatives // 5)
    fn, tn = positives - tp, negatives - fp
    answer, accuracy = negatives / cases, (tp + tn) / cases
    return Share(
        text=_(
            "A model was tested on {cases} cases. Before you praise it, "
            "compare it with a device that always says “no”."
        ),
        shown=matrix(draw, tp, fp, fn, tn),
        ask=_("What is the accuracy of always saying “no” to these cases?"),
        answer=answer,
        slips=[
            (accuracy, _("That is the accuracy of the model. The device flags nobody.")),
            (
                positives / cases,
                _("That is the base rate, which is the accuracy of always saying “yes”."),
            ),
            (
                tn / cases,
                _("The device is also right about the {fp} negatives that the model flagged."),
            ),
            (
                (tn + fn) / cases,
                _(
                    "That is how often the model says “no”. Count "
                    "the cases that are truly negative."
                ),
            ),
        ],
        solution=_(
            "Saying “no” is right for every negative, and there are {tn} + {fp} = "
            "{negatives}. So its accuracy is {negatives} / {cases} = {answer}, though "
            "it finds nobody. The model's accuracy is {accuracy}."
        ),
        blanks=locals(),
    )


@lesson.skill(N_("Count the hits, misses and false alarms at a threshold"))
def count_outcomes(draw: Draw) -> Question:
    positives, negatives = draw_scores(draw, draw.number(6, 8), draw.number(8, 11))
    threshold = draw.number(4, 7) / 10
    draw.require(threshold in positives and threshold in negatives)
    tp, fp = (sum(score >= threshold for score in scores) for scores in (positives, negatives))
    fn, tn = len(positives) - tp, len(negatives) - fp
    # Each form has its count with > in place of >=.
    ask, answer, if_strict = draw.form(
        (_("How many true positives (hits) are there?"), tp, tp - positives.count(threshold)),
        (
            _("How many false positives (false alarms) are there?"),
            fp,
            fp - negatives.count(threshold),
        ),
        (_("How many false negatives (misses) are there?"), fn, fn + positives.count(threshold)),
        (_("How many true negatives are there?"), tn, tn + negatives.count(threshold)),
    )
    draw.require(len({tp, fp, fn, tn}) == 4)
    boxes = [
        (tp, _("Those are the true positives: positives that are flagged.")),
        (fp, _("Those are the false positives: negatives that are flagged.")),
        (fn, _("Those are the false negatives: positives that are not flagged.")),
        (tn, _("Those are the true negatives: negatives that are not flagged.")),
    ]
    return Count(
        text=_("Each dot is a case. A case is flagged if its score is {threshold} or more."),
        shown=score_dots(positives, negatives, threshold),
        ask=ask,
        answer=answer,
        slips=[
            *(box for box in boxes if box[0] != answer),
            (if_strict, _("A case whose score is exactly {threshold} is flagged too.")),
        ],
        solution=_(
            "The cases on the line, and to its right, are flagged. Among the "
            "positives, that gives TP = {tp} and leaves FN = {fn}. Among the "
            "negatives, it gives FP = {fp} and leaves TN = {tn}."
        ),
        blanks=locals(),
    )
