"""From data to decision."""

from evalkit._support.language import N_, _
from evalkit.practice.bank.question import Choice, Question, Steps, Table, filled
from evalkit.practice.bank.skill import Draw, Lesson

lesson = Lesson("10_from_data_to_decision", N_("From data to decision"))

CLEAR_CHANGE = 0.04  # In a rate: well beyond the rounding of a table in percent.


@lesson.skill(N_("Find the leak in the steps of a project"))
def find_leak(draw: Draw) -> Question:
    known = draw.choice(
        [
            _("the pulse on arrival"),
            _("the number of earlier stays"),
            _("a blood test taken on arrival"),
        ]
    )
    too_late = draw.choice(
        [
            _("the length of the stay"),
            _("the final bill for the stay"),
            _("the medicine given on leaving"),
        ]
    )
    stays, features, models = draw.number(3, 6), draw.number(10, 40, step=5), draw.number(3, 9)
    # Each step as it should be, and with a leak. Then why the one is safe, and why the other leaks.
    steps = [
        (
            _("The features include age and {known}."),
            _("The features include age and {too_late}."),
            _("Those features are known when the patient arrives."),
            _(
                "One feature is known only after the outcome. The model "
                "will not have it when it must decide."
            ),
        ),
        (
            _("We split the patients at random into training, validation and test sets."),
            _("We split the rows at random into training, validation and test sets."),
            _("All the rows of a patient stay in one set, so the test patients are new."),
            _(
                "A patient's rows land in several sets, so the model is tested "
                "on patients whom it has seen. Split by patient."
            ),
        ),
        (
            _("We kept the {features} features that best predict the label in the training set."),
            _("We kept the {features} features that best predict the label in the whole table."),
            _("Choosing features is learning, and it used only the training set."),
            _(
                "The test labels helped to choose the features. Choose them "
                "on the training set, inside the pipeline."
            ),
        ),
        (
            _("Of {models} fitted models, we took the one with the best validation AUC."),
            _("Of {models} fitted models, we took the one with the best AUC on the test set."),
            _("The validation set is there for such choices."),
            _(
                "The test set chose the model, so its result is too "
                "optimistic. Choose on the validation set."
            ),
        ),
        (
            _("We tuned the threshold on the validation set, and reported its test cost."),
            _("We tuned the threshold on the test set, and reported its cost on that set."),
            _("The threshold was fixed before the test set was opened."),
            _(
                "The test set chose the threshold, so its cost is too "
                "optimistic. Choose on the validation set."
            ),
        ),
    ]
    leak = draw.form(*range(len(steps)))
    lines = [leaky if i == leak else safe for i, (safe, leaky, *_reasons) in enumerate(steps)]
    options = [_("Step {number}").format(number=i + 1) for i in range(len(steps))]
    blanks = locals()
    return Choice(
        text=_(
            "A team predicts, as a new patient arrives, whether they will need "
            "intensive care. Its table has a row for each stay in hospital, and "
            "about {stays} rows for each patient. These were its steps."
        ),
        shown=Steps([filled(line, **blanks) for line in lines]),
        ask=_("Which step makes the test result look better than it will be in use?"),
        answer=options[leak],
        slips=[
            (option, why_safe)
            for option, (*_lines, why_safe, _why) in zip(options, steps, strict=True)
        ],
        in_order=True,
        solution=steps[leak][-1],
        blanks=blanks,
    )


@lesson.skill(N_("Tell the three kinds of drift apart"))
def name_drift(draw: Draw) -> Question:
    # The model flags the clients who have a loan, so the four counts give every row of the table.
    tp, fp = draw.number(60, 120, step=10), draw.number(120, 240, step=10)
    fn, tn = draw.number(40, 100, step=10), draw.number(500, 800, step=10)
    times, turned = draw.number(2, 3), draw.number(100, 200, step=10)
    base_rate, mix, behaviour = (
        _("Only a new base rate"),
        _("Only a new mix of cases"),
        _("New behaviour of the same cases"),
    )
    answer, later, solution = draw.form(
        (
            base_rate,
            (times * tp, fp, times * fn, tn),
            _(
                "Recall and FPR have stayed, so positives and negatives each look as they did. "
                "There are only more positives. That alone moves the other rows."
            ),
        ),
        (
            mix,
            (times * tp, times * fp, fn, tn),
            _(
                "Recall and FPR have moved, so it is more than a new base rate. Each kind of "
                "client says yes as often as before, but the kinds come in other shares."
            ),
        ),
        (
            behaviour,
            (tp, fp, fn + turned, tn - turned),
            _(
                "Recall and FPR have moved, so it is more than a new base rate. The mix is "
                "the same, but the same kind of client now says yes more often."
            ),
        ),
    )
    before, after = rates(tp, fp, fn, tn), rates(*later)
    changes = [abs(after[name] - before[name]) for name in before]
    draw.require(all(change == 0 or change >= CLEAR_CHANGE for change in changes))
    rows = [[name, f"{before[name]:.0%}", f"{after[name]:.0%}"] for name in before]
    return Choice(
        text=_(
            "A bank phones two kinds of client, with the same model and threshold in both years. "
            "A positive is a client who says yes. Each figure rests on many calls."
        ),
        shown=Table([["", _("Last year"), _("This year")], *rows]),
        ask=_("Which kind of drift is this?"),
        answer=answer,
        slips=[
            (base_rate, _("A new base rate alone would leave recall and FPR as they were.")),
            (mix, _("With only a new mix, each kind of client would say yes as often as before.")),
            (
                behaviour,
                _(
                    "Try the simpler causes first. Did recall and FPR stay? Did "
                    "each kind of client say yes as often as before?"
                ),
            ),
        ],
        solution=solution,
    )


def rates(tp: int, fp: int, fn: int, tn: int) -> dict[str, float]:
    cases = tp + fp + fn + tn
    return {
        _("Base rate"): (tp + fn) / cases,
        _("Recall"): tp / (tp + fn),
        _("False positive rate (FPR)"): fp / (fp + tn),
        _("Share of clients who have a loan"): (tp + fp) / cases,
        _("Yes, among those with a loan"): tp / (tp + fp),
        _("Yes, among the others"): fn / (fn + tn),
    }
