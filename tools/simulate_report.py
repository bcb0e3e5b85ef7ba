"""Simulate test sets, and print how often the report's 95% intervals hold the truth.

The truth is what the printed threshold does on the whole population, whose scores are normal.
"""

import numpy as np
from scipy.special import ndtr, ndtri

from evalkit._support.checks import Cases
from evalkit.app.reporting import intervals
from evalkit.app.reporting.goal import Goal
from evalkit.app.reporting.tuning import Tuning, resample
from tools.simulate_intervals import heading, row, shift

RUNS, SHIFT, ALIKE = 400, shift(0.8), 0.7
FIGURES = ["recall", "fpr", "precision", "cost", "saving", "at_limit"]
GOALS = {
    "Costs 5 to 1": Goal(5, 1),
    "Best F1": Goal(),
    "`max_fpr=0.1`": Goal(max_fpr=0.1),
    "`min_recall=0.9`": Goal(min_recall=0.9),
    "`min_precision=0.6`": Goal(min_precision=0.6),
    "Costs 20 to 1, `prevalence=0.05`": Goal(20, 1, prevalence=0.05),
}


def held(goal: Goal, positives: int, design: str, rng: np.random.Generator) -> dict[str, bool]:
    """Which intervals of one simulated test set hold the truth. 30% of its cases are positive."""
    y = rng.random(round(positives / 0.3)) < 0.3
    noise, weights, clusters = rng.normal(size=len(y)), None, None
    if design == "clusters":
        clusters = np.repeat(np.arange(len(y)), 5)
        y, own = y[clusters], rng.normal(size=len(clusters))
        noise = ALIKE**0.5 * noise[clusters] + (1 - ALIKE) ** 0.5 * own
    varying = rng.lognormal(-0.5, 1, len(y))  # Its mean is 1.
    weights = varying if design == "weights" else None
    miss, alarm = map(float, goal.costs.values()) if goal.costs else (0, 0)
    costs = np.where(y, miss * (varying if design == "costs by row" else 1), alarm)
    tuning = Tuning(Cases(y, noise + SHIFT * y, weights, None, clusters), costs, goal)
    resample([tuning], rng)
    found = intervals.outlook(tuning) | {"at_limit": intervals.at_the_limit(tuning)}
    threshold, rate = tuning.thresholds[tuning.row], goal.prevalence or 0.3
    recall, fpr, size = ndtr(SHIFT - threshold), ndtr(-threshold), tuning.cases.row_weights.sum()
    nobody, everybody = size * rate * miss, size * (1 - rate) * alarm
    cost = nobody * (1 - recall) + everybody * fpr
    at_limit = ndtr(ndtri(goal.max_fpr) + SHIFT if goal.max_fpr else ndtri(0.9) - SHIFT)
    precision = rate * recall / ((rate * recall + (1 - rate) * fpr) or np.nan)
    truths = [recall, fpr, precision, cost, min(nobody, everybody) - cost, at_limit]
    pairs = ((name, found.get(name), truth) for name, truth in zip(FIGURES, truths, strict=True))
    return {name: x.low <= truth <= x.high for name, x, truth in pairs if x and np.isfinite(truth)}


def coverage(goal: Goal, positives: int, design: str, runs: int = RUNS) -> dict[str, float]:
    rng = np.random.default_rng(positives)
    results = [held(goal, positives, design, rng) for _ in range(runs)]
    lists = {name: [found[name] for found in results if name in found] for name in FIGURES}
    return {name: float(np.mean(values)) for name, values in lists.items() if values}


def main() -> None:
    heading("Coverage with 30 / 300 positive cases", "Goal", "Rows", *FIGURES)
    settings = [(name, "plain") for name in GOALS] + [("Costs 5 to 1", "costs by row")]
    settings += [(name, design) for design in ("clusters", "weights") for name in [*GOALS][:4]]
    for name, design in settings:
        few, many = (coverage(GOALS[name], positives, design) for positives in (30, 300))
        cells = (f"{100 * few[x]:.0f} / {100 * many[x]:.0f}" if x in few else "" for x in FIGURES)
        row(name, design, *cells)


if __name__ == "__main__":
    main()
