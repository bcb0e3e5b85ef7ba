"""The report's intervals. They rest on the real rows, also when the base rate is changed."""

import math

import numpy as np

from evalkit._support.checks import Cases
from evalkit._support.interval import Interval, critical_z, unseen_share
from evalkit.app.reporting.tuning import Tuning
from evalkit.roc import sweep_cases
from evalkit.stats import design, uncertainty

LEVEL = 0.95
Figures = dict[str, Interval]


def auc(cases: Cases, level: float = LEVEL) -> Interval:
    """The AUC with its interval, or as much of that as the cases allow."""
    smaller_class = min(uncertainty.class_counts(cases))
    if smaller_class < 2:
        return Interval(sweep_cases(cases).auc if smaller_class else math.nan)
    return uncertainty.logit_interval(cases, level)


def rates(cases: Cases, flagged: np.ndarray, prevalence: float | None, level: float) -> Figures:
    """Recall, FPR and precision, for a threshold that these rows did not choose."""
    recall, fpr = (_share(flagged, cases, of, level) for of in (cases.positive, ~cases.positive))
    precision = _share(cases.positive, cases, flagged, level)
    rate = np.average(cases.positive, weights=cases.weights) if prevalence is None else prevalence
    is_reweighted = prevalence is not None or cases.weights is not None
    if is_reweighted and flagged.any() and 0 < rate < 1:
        # One more false alarm may weigh as much as many positives, which a share cannot foresee.
        odds = rate / (1 - rate)
        least, most = odds * _lowest_ratio(recall, fpr), _lowest_ratio(fpr, recall) / odds
        ends = [least / (1 + least), 1 / (1 + most)]
        ends += [precision.low, precision.high] if prevalence is None else []
        estimate = odds * recall.estimate / (odds * recall.estimate + fpr.estimate)
        precision = Interval(estimate, min(ends), max(ends))
    return {"recall": recall, "precision": precision, "fpr": fpr}


def _share(hit: np.ndarray, cases: Cases, among: np.ndarray, level: float) -> Interval:
    return design.share_interval(hit[among], cases.take(among), level)


def _lowest_ratio(top: Interval, bottom: Interval) -> float:
    """The lower end for a ratio of two independent rates (Donner and Zou's MOVER-R)."""
    if top.estimate == 0:
        return 0.0
    a = bottom.high * (2 * bottom.estimate - bottom.high)
    b = top.estimate * bottom.estimate
    c = top.low * (2 * top.estimate - top.low)
    return c / (b + math.sqrt(b**2 - a * c))


def outlook(tuning: Tuning) -> Figures:
    """What to expect on new cases at the threshold: the three rates, the cost and the saving."""
    expected, found = tuning.expected, {}
    for name, tuned in rates(tuning.cases, tuning.flagged, tuning.goal.prevalence, LEVEL).items():
        found[name] = _moved(tuned, getattr(expected.counts, name), 0, 1)
    if tuning.goal.costs:
        found["cost"] = _moved(_extra_cost(tuning, None), expected.cost, 0, math.inf)
        # The saving is against the better of the two rules that need no model.
        extra = [_extra_cost(tuning, rule) for rule in ("cost_of_nobody", "cost_of_everybody")]
        estimate, low, high = np.max([[e.estimate, e.low, e.high] for e in extra], axis=0).tolist()
        saving = expected.cost_without_model - expected.cost
        found["saving"] = _moved(Interval(-estimate, -high, -low), saving, -math.inf, math.inf)
    return found


def _moved(tuned: Interval, expected: float, least: float, most: float) -> Interval:
    """The interval on these rows, joined with the same interval around the expected value."""
    shift = expected - tuned.estimate
    low, high = tuned.low + min(shift, 0), tuned.high + max(shift, 0)
    return Interval(expected, max(low, least), min(high, most))


def _extra_cost(tuning: Tuning, baseline: str | None) -> Interval:
    """The threshold's cost on these rows, less that of a baseline. It is a score interval.

    Errors that are few and dear may be more common than the sample shows, so it leans upwards.
    """
    outcomes = [tuning.on_these_rows, *tuning.resampled]
    estimate, *resampled = (o.cost - (getattr(o, baseline) if baseline else 0) for o in outcomes)
    se, step = float(np.std(resampled, ddof=1)), max(one_error(tuning, "cost"))
    t = design.critical_t(LEVEL, units(tuning.cases))
    lean = critical_z(LEVEL) ** 2 * step / 2
    low, high = estimate - t * math.hypot(se, step), estimate + lean + math.hypot(t * se, lean)
    return Interval(estimate, low, high)


def one_error(tuning: Tuning, metric: str) -> list[float]:
    """How far the metric moves with one more missed case, and with one more false alarm."""
    cases, outcome = tuning.cases, tuning.on_these_rows
    amounts = cases.row_weights * (tuning.error_costs if metric == "cost" else 1)
    costs = outcome.cost_of_nobody, outcome.cost_of_everybody
    wholes = {"cost": costs, "recall": (1, 0), "fpr": (0, 1)}[metric]
    return [
        whole / design.equal_cases(design.by_cluster(amounts * members, cases)) if whole else 0.0
        for whole, members in zip(wholes, (cases.positive, ~cases.positive), strict=True)
    ]


def units(cases: Cases) -> float:
    """How many cases a resampled standard error rests on. Only clusters are ever that few."""
    return math.inf if cases.clusters is None else design.cluster_count(cases)


def at_the_limit(tuning: Tuning) -> Interval | None:
    """The recall at exactly `max_fpr`, or the FPR at exactly `min_recall`: the ROC curve's height.

    We do not know which threshold has exactly that rate. So we read the curve at the two ends of
    the rate's noise, and add that error in squares to the error at a fixed threshold.
    """
    if list(tuning.goal.limits) not in (["max_fpr"], ["min_recall"]):
        return None
    ((name, limit),) = tuning.goal.limits.items()
    cases, flagged = tuning.cases, tuning.flagged
    tpr, fpr = tuning.table[:2] / tuning.table[:2, -1:]
    limited = cases.positive if name == "min_recall" else ~cases.positive
    size = design.effective_size(flagged[limited], cases.take(limited), LEVEL)
    noise = critical_z(LEVEL) * math.sqrt(limit * (1 - limit) / size) + 1 / (2 * size)
    ends = np.clip([limit - noise, limit + noise], 0, 1)
    # A limit this strict may lie beyond every case in the sample.
    if name == "max_fpr":
        low, high = tpr[fpr.searchsorted(ends, "right") - 1]
        low = 0 if limit < unseen_share(size, LEVEL) else low
    else:
        low, high = fpr[tpr.searchsorted(ends)]
        high = 1 if 1 - limit < unseen_share(size, LEVEL) else high
    fixed = _share(flagged, cases, ~limited, LEVEL)
    less = math.hypot(fixed.estimate - fixed.low, fixed.estimate - low)
    more = math.hypot(fixed.high - fixed.estimate, high - fixed.estimate)
    return Interval(fixed.estimate, max(fixed.estimate - less, 0), min(fixed.estimate + more, 1))
