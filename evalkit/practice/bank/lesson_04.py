"""The cost of errors."""

from evalkit._support.language import N_, _
from evalkit.practice.bank.figures import Axis, Chart, matrix, pairs
from evalkit.practice.bank.picture import Picture
from evalkit.practice.bank.question import Count, Question, filled
from evalkit.practice.bank.skill import Draw, Lesson

lesson = Lesson("04_fraud_cost", N_("The cost of errors"))


@lesson.skill(N_("Work out the total cost of a model's errors"))
def total_cost(draw: Draw) -> Question:
    tp, fp, fn = draw.number(12, 40), draw.number(15, 90, step=5), draw.number(2, 12)
    tn = draw.number(400, 900, step=10)
    cost_fn, cost_fp = draw.choice([50, 100, 200, 500]), draw.choice([2, 4, 5, 10])
    misses, false_alarms = fn * cost_fn, fp * cost_fp
    answer = misses + false_alarms
    return Count(
        text=_(
            "A miss costs {cost_fn}, and a false alarm costs "
            "{cost_fp}. Right decisions cost nothing."
        ),
        shown=matrix(draw, tp, fp, fn, tn),
        ask=_("What is the total cost?"),
        answer=answer,
        slips=[
            (
                fp * cost_fn + fn * cost_fp,
                _("You swapped the two errors. A miss is a positive that is not flagged."),
            ),
            (misses, _("That is the cost of the misses. Add the false alarms.")),
            (false_alarms, _("That is the cost of the false alarms. Add the misses.")),
            (
                answer + tp * cost_fp,
                _("You paid for every alarm. Only the false ones cost anything here."),
            ),
        ],
        solution=_(
            "The misses cost {fn} × {cost_fn} = {misses}. The false alarms cost "
            "{fp} × {cost_fp} = {false_alarms}. The total is {answer}."
        ),
        blanks=locals(),
    )


@lesson.skill(N_("Find what a model saves against the cheaper baseline"))
def beat_no_model(draw: Draw) -> Question:
    positives, negatives = draw.number(20, 100, step=10), draw.number(200, 900, step=100)
    cost_fn, cost_fp = draw.choice([20, 50, 100]), draw.choice([2, 5, 10])
    nobody, everyone = positives * cost_fn, negatives * cost_fp
    draw.require(draw.form(nobody < everyone, everyone < nobody))
    baseline = min(nobody, everyone)
    cost = baseline * draw.number(3, 8) // 10
    answer = baseline - cost
    return Count(
        text=_(
            "There are {positives} positives and {negatives} negatives. A miss costs {cost_fn}, "
            "and a false alarm costs {cost_fp}. A model's errors on these cases cost {cost}."
        ),
        ask=_("How much does the model save, against the best that you can do with no model?"),
        answer=answer,
        slips=[
            (
                max(nobody, everyone) - cost,
                _(
                    "You compared with the more costly baseline. With no model, you would "
                    "take the cheaper of flagging nobody and flagging everyone."
                ),
            ),
            (baseline, _("That is the cost of the cheaper baseline. Subtract the model's cost.")),
            (
                nobody + everyone - cost,
                _(
                    "No baseline pays for both errors. Flagging nobody has only "
                    "misses, and flagging everyone has only false alarms."
                ),
            ),
        ],
        solution=_(
            "Flagging nobody costs {positives} × {cost_fn} = {nobody}. Flagging "
            "everyone costs {negatives} × {cost_fp} = {everyone}. Against the cheaper "
            "one, the model saves {baseline} − {cost} = {answer}."
        ),
        blanks=locals(),
    )


@lesson.skill(N_("Choose a threshold on one set, and report its cost on another"))
def honest_cost(draw: Draw) -> Question:
    thresholds = [0.1, 0.2, 0.3, 0.4, 0.5]
    chosen = draw.number(1, 3)
    luckiest = chosen + draw.choice([-1, 1])
    lowest, test_lowest = draw.number(100, 300, step=100), draw.number(200, 500, step=100)
    validation = [lowest + draw.choice([200, 300]) * abs(i - chosen) for i in range(5)]
    test = [test_lowest + draw.choice([100, 200]) * abs(i - luckiest) for i in range(5)]
    threshold, answer = thresholds[chosen], test[chosen]
    draw.require(answer > lowest and max(validation + test) <= 1000)
    return Count(
        text=_(
            "The chart shows the total cost at five thresholds, on a validation "
            "set and on a test set of the same size. You must choose a threshold, "
            "and say what it will cost on that many new cases."
        ),
        shown=cost_curves(thresholds, validation, test),
        ask=_("Which cost do you report?"),
        answer=answer,
        slips=[
            (
                lowest,
                _(
                    "That cost comes from the cases that chose the "
                    "threshold, so it is too optimistic."
                ),
            ),
            (
                test_lowest,
                _(
                    "You chose the threshold on the test set. Then the "
                    "test set is no longer a fair test."
                ),
            ),
            (
                validation[luckiest],
                _(
                    "You swapped the two sets. Choose on the "
                    "validation set, and report the test set."
                ),
            ),
        ],
        solution=_(
            "The validation set is cheapest at {threshold}, so choose that threshold. "
            "Only then look at the test set, where it costs {answer}. Report that, "
            "even though another threshold looks better there."
        ),
        blanks=locals(),
    )


def cost_curves(thresholds: list[float], validation: list[int], test: list[int]) -> Picture:
    curves = [list(zip(thresholds, costs, strict=True)) for costs in (validation, test)]
    alt = _("Two curves, as (threshold, cost). Validation set: {validation}. Test set: {test}.")
    alt = filled(alt, validation=pairs(curves[0]), test=pairs(curves[1]))
    costs = Axis(_("Total cost"), range(0, 1001, 100))
    chart = Chart(alt, Axis(_("Threshold"), thresholds, 1, margin=0.03), costs)
    for index, points in enumerate(curves):
        chart.curve(points, index)
    chart.legend([_("Validation set"), _("Test set")])
    return chart
