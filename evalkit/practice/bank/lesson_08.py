"""Choosing a metric."""

from evalkit._support.language import N_, _
from evalkit.practice.bank.question import Choice, Question, Table, written
from evalkit.practice.bank.skill import Draw, Lesson

lesson = Lesson("08_choosing_a_metric", N_("Choosing a metric"))


@lesson.skill(N_("Pick the metric that fits a job"))
def pick_metric(draw: Draw) -> Question:
    most, few = draw.number(90, 99), draw.number(1, 5)
    budget, price = draw.number(100, 900, step=50), draw.number(5, 20)
    # Each metric, with when it fits, and two jobs that need it.
    metrics = {
        _("False alarms, at a fixed recall"): (
            _("Fix the recall when you must find a stated share of the positives."),
            _(
                "A clinic must find at least {most} of every 100 people who have a "
                "disease. Each person who is flagged gets a second, painful test."
            ),
            _(
                "An airline's scanner must catch at least {most} of every 100 cracked "
                "parts. Each part that is flagged is taken apart by hand."
            ),
        ),
        _("Recall, at a fixed false positive rate"): (
            _(
                "Fix the false positive rate when only a stated "
                "share of the negatives may be flagged."
            ),
            _(
                "A mail service promises to block at most {few} of every 1,000 "
                "real emails. It wants to stop as much spam as it can."
            ),
            _(
                "A forum may hide at most {few} of every 1,000 harmless "
                "posts. It wants to remove as much abuse as it can."
            ),
        ),
        _("Precision among the k highest scores"): (
            _("Use precision at k when you can act on only a fixed number of cases."),
            _(
                "A charity has time to phone {budget} of its many members. "
                "It wants as many of them as possible to give."
            ),
            _(
                "A city can inspect {budget} of its many restaurants this year. "
                "It wants to find as many dirty kitchens as it can."
            ),
        ),
        _("Total cost, at the cheapest threshold"): (
            _("Use the total cost when each of the two errors has a known price."),
            _(
                "A shop loses {budget} on each stolen card that it accepts, and {price} on each "
                "honest order that it stops. It can stop any number of orders."
            ),
            _(
                "A factory pays {budget} for each faulty pump that it ships, and {price} for "
                "each good pump that it tests again. It can test any number."
            ),
        ),
        _("Calibration, as well as the AUC"): (
            _("Check calibration when the probability itself is used, and not only a yes or a no."),
            _(
                "An insurer accepts every customer. It sets each price at "
                "{budget} times the model's probability of a claim."
            ),
            _(
                "A lender refuses nobody. For each loan, it puts aside {budget} times "
                "the model's probability that the loan is not repaid."
            ),
        ),
    }
    answer = draw.form(*metrics)
    solution, *jobs = metrics[answer]
    return Choice(
        text=draw.choice(jobs),
        ask=_("What should it use to compare models?"),
        answer=answer,
        slips=[
            (metric, _("That fits another job. {when}").format(when=when))
            for metric, (when, *jobs) in metrics.items()
        ],
        solution=solution,
        blanks=locals(),
    )


@lesson.skill(N_("Find the best threshold that meets a limit"))
def meet_limit(draw: Draw) -> Question:
    positives, negatives = draw.choice([50, 200]), draw.choice([500, 2000])
    thresholds = [tenth / 10 for tenth in sorted(draw.sample(range(1, 10), 4), reverse=True)]
    recalls, fprs = (
        sorted(draw.sample(range(40, 100, 10), 4)),
        sorted(draw.sample(range(2, 21, 2), 4)),
    )
    tps, fps = [positives * r // 100 for r in recalls], [negatives * f // 100 for f in fprs]
    best = draw.number(0, 3)
    tp, fp, threshold = tps[best], fps[best], thresholds[best]
    # Each limit lies between the best row and the next row that breaks it.
    recall, fpr, alerts = recalls[best] - 5, fprs[best] + 1, tp + fp + 5
    least_tp, most_fp = positives * recall / 100, negatives * fpr / 100
    more_found = _(
        "That threshold meets the limit, but another that meets it finds more positives."
    )
    ask, solution, if_higher, if_lower = draw.form(
        (
            _("Recall must be at least {recall}%. Within that limit, which threshold is best?"),
            _(
                "The limit needs a TP of at least {recall}% × {positives} = {least_tp}. Of the "
                "thresholds that reach it, {threshold} has the fewest false alarms."
            ),
            _("That threshold finds too few positives, so it breaks the limit."),
            _("That threshold meets the limit, but another that meets it has fewer false alarms."),
        ),
        (
            _(
                "The false positive rate must be at most {fpr}%. "
                "Within that limit, which threshold is best?"
            ),
            _(
                "The limit allows an FP of at most {fpr}% × {negatives} = {most_fp}. Of the "
                "thresholds that keep to it, {threshold} finds the most positives."
            ),
            more_found,
            _("That threshold flags too many negatives, so it breaks the limit."),
        ),
        (
            _(
                "There is time for at most {alerts} alerts. Within "
                "that limit, which threshold is best?"
            ),
            _(
                "Every flagged case is an alert, so TP + FP may be at most "
                "{alerts}. Of the thresholds that keep to it, {threshold} finds "
                "the most positives, with {tp} + {fp} alerts."
            ),
            more_found,
            _("That threshold gives too many alerts. Both TP and FP count."),
        ),
    )
    return Choice(
        text=_(
            "A validation set has {positives} positives and {negatives} negatives. You must "
            "meet a limit on this set, and then do as well as possible on the rest."
        ),
        shown=Table([[_("Threshold"), "TP", "FP"], *zip(thresholds, tps, fps, strict=True)]),
        ask=ask,
        answer=written(threshold),
        slips=[(written(each), if_higher if each > threshold else if_lower) for each in thresholds],
        in_order=True,
        solution=solution,
        blanks=locals(),
    )
