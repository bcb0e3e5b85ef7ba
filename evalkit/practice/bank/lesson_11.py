"""Many classes."""

from evalkit._support.language import N_, _
from evalkit.practice.bank.question import Question, Share, Table, written
from evalkit.practice.bank.skill import Draw, Lesson

lesson = Lesson("11_many_classes", N_("Many classes"))

CLASSES = "ABC"


@lesson.skill(N_("Read one class against the rest from a larger matrix"))
def one_against_rest(draw: Draw) -> Question:
    counts = [
        [draw.number(10, 40, step=5) if i == j else draw.number(1, 9) for j in range(3)]
        for i in range(3)
    ]
    k = draw.number(0, 2)
    name, tp, cases = CLASSES[k], counts[k][k], sum(map(sum, counts))
    truly, predicted = sum(counts[k]), sum(row[k] for row in counts)
    recall, precision, fn, fp = tp / truly, tp / predicted, truly - tp, predicted - tp
    ask, answer, swapped, solution = draw.form(
        (
            _("What is the precision of class {name}?"),
            precision,
            (recall, _("That is its recall, from its row. Its false alarms are in its column.")),
            _(
                "Take {name} as positive, and the rest as negative. Its column "
                "holds all that is predicted as {name}: TP = {tp} and FP = {fp}. "
                "Precision is {tp} / {predicted} = {precision}."
            ),
        ),
        (
            _("What is the recall of class {name}?"),
            recall,
            (precision, _("That is its precision, from its column. Its misses are in its row.")),
            _(
                "Take {name} as positive, and the rest as negative. Its row holds all that is "
                "truly {name}: TP = {tp} and FN = {fn}. Recall is {tp} / {truly} = {recall}."
            ),
        ),
    )
    head = ["", *(_("Predicted {name}").format(name=each) for each in CLASSES)]
    rows = [
        [_("Truly {name}").format(name=each), *row]
        for each, row in zip(CLASSES, counts, strict=True)
    ]
    return Share(
        text=_("A model sorts cases into three classes."),
        shown=Table([head, *rows]),
        ask=ask,
        answer=answer,
        slips=[
            swapped,
            (
                sum(counts[i][i] for i in range(3)) / cases,
                _("That is the accuracy over all three classes."),
            ),
            (tp / cases, _("You divided by all cases. Use only one row or one column.")),
        ],
        solution=solution,
        blanks=locals(),
    )


@lesson.skill(N_("Work out a macro average and a weighted average"))
def macro_average(draw: Draw) -> Question:
    sizes = draw.choice([[70, 20, 10], [60, 30, 10], [150, 40, 10], [140, 40, 20], [400, 80, 20]])
    tenths = [draw.number(8, 9), draw.number(5, 8), draw.number(1, 4)]
    classes = draw.shuffled([(size, size * t // 10) for size, t in zip(sizes, tenths, strict=True)])
    recalls = [found / size for size, found in classes]
    cases, all_found = sum(sizes), sum(found for size, found in classes)
    macro, weighted = sum(recalls) / len(recalls), all_found / cases
    summed = " + ".join(map(written, recalls))
    ask, answer, other, solution = draw.form(
        (
            _("What is the macro average of recall?"),
            macro,
            (
                weighted,
                _(
                    "That is the weighted average, which follows the common "
                    "class. A macro average counts each class equally."
                ),
            ),
            _(
                "Find each class's recall, and take their plain mean: ({summed}) / 3 = "
                "{macro}. The rare class counts as much as the common one."
            ),
        ),
        (
            _("What is the average of recall, weighted by the size of each class?"),
            weighted,
            (macro, _("That is the macro average, which counts each class equally.")),
            _(
                "A class's recall times its size is the number found. So add those "
                "up, and divide by all cases: {all_found} / {cases} = {weighted}. "
                "This is the accuracy, and it hides the rare class."
            ),
        ),
    )
    rows = [[name, *counts] for name, counts in zip(CLASSES, classes, strict=True)]
    return Share(
        text=_("A model sorts cases into three classes."),
        shown=Table([[_("Class"), _("Cases"), _("Predicted correctly")], *rows]),
        ask=ask,
        answer=answer,
        slips=[other, (min(recalls), _("That is the recall of the rare class alone."))],
        solution=solution,
        blanks=locals(),
    )
