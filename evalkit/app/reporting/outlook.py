"""What to expect of a threshold on new cases: its intervals, less the optimism of tuning."""

import math

import numpy as np

from evalkit._support.interval import Interval, critical_z, unseen_share
from evalkit.app.reporting import intervals
from evalkit.app.reporting.intervals import LEVEL, Bill, Figures, complement, quotient
from evalkit.app.reporting.tuning import EVERYBODY, Tuning
from evalkit.stats import design


def bill(tuning: Tuning, level: float = LEVEL) -> Bill:
    return Bill(tuning.cases, tuning.error_costs, tuning.goal.prevalence, level)


def figures(tuning: Tuning) -> Figures:
    """Recall, precision and FPR, and with costs the cost and the saving."""
    expected = tuning.expected
    rates = intervals.rates(tuning.cases, tuning.flagged, tuning.goal.prevalence, LEVEL)
    found = {name: _moved(x, getattr(expected.counts, name), 0, 1) for name, x in rates.items()}
    if tuning.goal.costs:
        costs, saving = bill(tuning), expected.cost_without_model - expected.cost
        found["cost"] = _moved(costs.cost(tuning.flagged), expected.cost, least=0)
        found["saving"] = _moved(costs.saving(tuning.flagged), saving)
    return found


def diagnostic_accuracy(tuning: Tuning, rates: Figures) -> Figures:
    """The six figures that a paper asks for, from the `figures` of the same threshold."""
    recall, fpr = rates["recall"], rates["fpr"]
    npv = intervals.npv(tuning.cases, tuning.flagged, tuning.goal.prevalence, LEVEL)
    return {
        "sensitivity": recall,
        "specificity": complement(fpr),
        "ppv": rates["precision"],
        "npv": _moved(npv, tuning.expected.counts.npv, 0, 1),
        "positive_likelihood_ratio": quotient(recall, fpr),
        "negative_likelihood_ratio": quotient(complement(recall), complement(fpr)),
    }


def gain(new: Tuning, old: Tuning) -> Interval:
    """What changing from one threshold to another saves on as many new cases."""
    on_these_rows = bill(new).gain(new.flagged, old.flagged).interval(LEVEL)
    return _moved(on_these_rows, old.expected.cost - new.expected.cost)


def _moved(
    tuned: Interval, expected: float, least: float = -math.inf, most: float = math.inf
) -> Interval:
    """The interval on these rows, joined with the same interval around the expected value."""
    shift = expected - tuned.estimate
    low, high = tuned.low + min(shift, 0), tuned.high + max(shift, 0)
    return Interval(expected, max(low, least), min(high, most))


def at_the_limit(tuning: Tuning) -> Interval | None:
    """The recall at exactly `max_fpr`, or the FPR at exactly `min_recall`: the ROC curve's height.

    We do not know which threshold has exactly that rate. So we read the curve at the two ends of
    the rate's noise, and add that error in squares to the error at a fixed threshold.
    """
    if list(tuning.goal.limits) not in (["max_fpr"], ["min_recall"]):
        return None
    ((name, limit),) = tuning.goal.limits.items()
    cases, flagged, table = tuning.cases, tuning.flagged, tuning.table
    tpr, fpr = table.tp / table.tp[EVERYBODY], table.fp / table.fp[EVERYBODY]
    limited = cases.positive if name == "min_recall" else ~cases.positive
    side = 0 if name == "min_recall" else 1
    unseen = (
        design.unseen_weights(cases, flagged)[side],
        design.unseen_weights(cases, ~flagged)[side],
    )
    size = design.effective_size(flagged[limited], cases.take(limited), LEVEL, unseen)
    noise = critical_z(LEVEL) * math.sqrt(limit * (1 - limit) / size) + 1 / (2 * size)
    ends = np.clip([limit - noise, limit + noise], 0, 1)
    # A limit this strict may lie beyond every case in the sample.
    if name == "max_fpr":
        low, high = tpr[fpr.searchsorted(ends, "right") - 1]
        low = 0 if limit < unseen_share(size, LEVEL) else low
    else:
        low, high = fpr[tpr.searchsorted(ends)]
        high = 1 if 1 - limit < unseen_share(size, LEVEL) else high
    fixed = intervals.rates(cases, flagged, None, LEVEL)[tuning.goal.metric]
    less = math.hypot(fixed.estimate - fixed.low, fixed.estimate - low)
    more = math.hypot(fixed.high - fixed.estimate, high - fixed.estimate)
    return Interval(fixed.estimate, max(fixed.estimate - less, 0), min(fixed.estimate + more, 1))
