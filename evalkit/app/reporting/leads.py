"""How far one model is ahead of another on the same cases, and whether luck can explain it."""

import math
from dataclasses import dataclass

import numpy as np

from evalkit._support.checks import Cases
from evalkit._support.interval import Interval
from evalkit.app.reporting import outlook
from evalkit.app.reporting.intervals import LEVEL, Bill, Total, strict_level
from evalkit.app.reporting.tuning import Tuning
from evalkit.stats import design, uncertainty


@dataclass(frozen=True)
class Lead:
    """A difference that is positive where the first model is better, as one of so many `tests`."""

    metric: str
    difference: Interval
    z: float
    p_value: float
    tests: int

    @property
    def p_adjusted(self) -> float:
        return float(np.minimum(self.p_value * self.tests, 1))

    @property
    def significant(self) -> bool:
        return self.p_adjusted < 1 - LEVEL


def in_auc(ours: Cases, theirs: Cases, tests: int) -> Lead:
    test = uncertainty.paired_test(ours, theirs, strict_level(tests))
    return Lead("auc", Interval(test.difference, test.low, test.high), test.z, test.p_value, tests)


def at_thresholds(ours: Tuning, theirs: Tuning, metric: str, tests: int) -> Lead:
    """The lead in the expected cost, recall or FPR, with each model at its own threshold."""
    level, units = strict_level(tests), math.inf
    lead = theirs.expected.loss(metric) - ours.expected.loss(metric)
    gain = _gain(ours, theirs, metric, level)
    se = gain.se
    if metric != "cost" and ours.resampled:
        # Tuning again shows the noise of a limit's threshold. It would even out that of a cost.
        pairs = zip(ours.resampled, theirs.resampled, strict=True)
        spread = np.std([b.loss(metric) - a.loss(metric) for a, b in pairs], ddof=1)
        units = design.units(ours.cases)
        se = float(spread) * math.sqrt(1 + 2 / (units - 1))  # Few clusters resample too tamely.
        units = min(units, _errors_at_the_limit(ours) + uncertainty.PRIOR_CASES)
        if _one_case_decides(ours):
            se = math.nan
    # The models may also disagree on a kind of case that the sample lacks. Allow for half of one.
    se = math.sqrt(se**2 + max(gain.rise, gain.fall) ** 2 / 2)
    if metric == "cost":  # The optimism of tuning is only known on average, so it adds noise.
        se = math.hypot(se, *(t.expected.cost - t.on_these_rows.cost for t in (ours, theirs)))
    z = lead / se if se else 0.0
    margin = design.critical_t(level, units) * se
    difference = Interval(lead, lead - margin, lead + margin)
    return Lead(metric, difference, z, design.two_sided_p(z, units), tests)


def _gain(ours: Tuning, theirs: Tuning, metric: str, level: float) -> Total:
    if metric == "cost":
        return outlook.bill(ours, level).gain(ours.flagged, theirs.flagged)
    # A rate is a cost too: each error of its class costs that row's share of the class.
    cases = ours.cases
    members = cases.positive if metric == "recall" else ~cases.positive
    shares = members / cases.row_weights[members].sum()
    base_rate = float(np.average(cases.positive, weights=cases.weights))
    return Bill(cases, shares, base_rate, level).gain(ours.flagged, theirs.flagged)


def _errors_at_the_limit(tuning: Tuning) -> int:
    """How many cases the limit lets be wrong. The noise of its threshold is measured on these."""
    cases = tuning.cases
    limited = cases.positive if tuning.goal.metric == "fpr" else ~cases.positive
    return design.cluster_count(cases.take(limited & (tuning.flagged != cases.positive)))


def _one_case_decides(tuning: Tuning) -> bool:
    """Whether the limit lies beyond every case, so that the most extreme one sets the threshold."""
    height = outlook.at_the_limit(tuning)
    if height is None:
        return False
    return height.high == 1 if tuning.goal.metric == "fpr" else height.low == 0
