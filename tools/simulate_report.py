"""Simulate test sets, and print how often the report's 95% intervals hold the truth.

The truth is what the printed threshold does on the whole population. Beside each coverage stands
the mean width, as a multiple of the width that is needed: 3.92 times the root mean square error.
`python -m tools.simulate_report sites` runs only the kinds of rows that have that word.
"""

import math
import sys
from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import ndtr, ndtri

from evalkit._support.checks import Cases
from evalkit._support.interval import Interval, critical_z
from evalkit.app.reporting import intervals, leads, outlook
from evalkit.app.reporting.goal import Goal
from evalkit.app.reporting.tuning import Tuning, resample
from tools.simulate_intervals import heading, row, shift

RUNS = 400
SHIFTS = shift(0.8), shift(0.75)  # How far the positives score above the negatives, by model.
AGREEMENT = 0.5  # The correlation of the two models' scores within a class.
GIVEN = 1.0  # The threshold that a user asks about.
Found = dict[str, tuple[Interval | None, float]]  # By figure: its interval, and the truth.


@dataclass(frozen=True)
class Rows:
    """How a test set is drawn. Within each class, the scores of each model are normal."""

    size: int
    base_rate: float = 0.3
    cluster_size: int = 1
    alike: float = 0  # Above 0, a cluster has one outcome, and its scores correlate this much.
    site_spread: float = 0  # How much the positives' scores differ from site to site.
    weight_spread: float = 0  # The sigma of log-normal weights.
    cost_spread: float = 0  # The sigma of the log-normal cost of a miss.
    one_in: int = 1  # The top tenth of the scores is checked, and one in so many of the rest.

    def draw(self, rng: np.random.Generator) -> list[Cases]:
        """The same rows, as scored by each of two models."""
        ids = np.arange(self.size) // self.cluster_size
        y = rng.random(self.size) < self.base_rate
        y = y[ids] if self.alike else y
        shared, own = (_correlated(self.size, rng) for _ in range(2))
        noise = math.sqrt(self.alike) * shared[:, ids] + math.sqrt(1 - self.alike) * own
        scores = noise + y * (np.c_[list(SHIFTS)] + self.site_spread * shared[:, ids])
        weights, kept = None, np.ones(self.size, bool)
        if self.weight_spread:
            weights = _log_normal(self.weight_spread, self.size, rng)
        if self.one_in > 1:
            weights = np.where(scores[0] > ndtri(0.9), 1, self.one_in)
            kept = rng.random(self.size) < 1 / weights
        clusters = ids if self.cluster_size > 1 else None
        return [Cases(y, each, weights, None, clusters).take(kept) for each in scores]

    def auc(self, model: int) -> float:
        return ndtr(SHIFTS[model] / math.sqrt(2 + self.site_spread**2))

    def recall(self, model: int, threshold: float) -> float:
        return ndtr((SHIFTS[model] - threshold) / math.hypot(1, self.site_spread))

    def at_the_limit(self, model: int, goal: Goal) -> float:
        """The recall at exactly `max_fpr`, or the FPR at exactly `min_recall`."""
        if goal.max_fpr:
            return self.recall(model, -ndtri(goal.max_fpr))
        return ndtr(ndtri(goal.min_recall) * math.hypot(1, self.site_spread) - SHIFTS[model])


ROWS = {
    "30 positives": Rows(100),
    "300 positives": Rows(1000),
    "30 positives, costs by row": Rows(100, cost_spread=1),
    "300 positives, costs by row": Rows(1000, cost_spread=1),
    "40 positives, heavy-tailed costs": Rows(133, cost_spread=1.75),
    "30 positive patients of 5 rows": Rows(500, cluster_size=5, alike=0.7),
    "300 positive patients of 5 rows": Rows(5000, cluster_size=5, alike=0.7),
    "30 positives, weights": Rows(100, weight_spread=1),
    "300 positives, weights": Rows(1000, weight_spread=1),
    "10 sites of 250": Rows(2500, cluster_size=250),
    "6 sites of 400": Rows(2400, cluster_size=400),
    "10 sites of 250 that differ": Rows(2500, cluster_size=250, site_spread=0.4),
    "30 sites of 100 that differ": Rows(3000, cluster_size=100, site_spread=0.4),
    "3,000 cases, 4% positive, 1 in 40 checked": Rows(3000, 0.04, one_in=40),
    "10,000 cases, 2% positive, 1 in 50 checked": Rows(10_000, 0.02, one_in=50),
    "5,000 cases, 10% positive, 1 in 20 checked": Rows(5000, 0.1, one_in=20),
}


def _correlated(size: int, rng: np.random.Generator) -> np.ndarray:
    first, other = rng.normal(size=(2, size))
    return np.array([first, AGREEMENT * first + math.sqrt(1 - AGREEMENT**2) * other])


def _log_normal(sigma: float, size: int, rng: np.random.Generator) -> np.ndarray:
    return rng.lognormal(-(sigma**2) / 2, sigma, size)  # Its mean is 1.


def of_the_auc(rows: Rows, rng: np.random.Generator) -> Found:
    a, b = rows.draw(rng)
    return {
        "AUC": (intervals.auc(a), rows.auc(0)),
        "Other model's AUC": (intervals.auc(b), rows.auc(1)),
        "Difference": (leads.in_auc(a, b, 1).difference, rows.auc(0) - rows.auc(1)),
    }


def of_a_rule(rows: Rows, goal: Goal, rng: np.random.Generator) -> Found:
    models = rows.draw(rng)
    y, rate = models[0].positive, goal.prevalence or rows.base_rate
    miss, alarm = map(float, goal.costs.values()) if goal.costs else (0, 0)
    costs = np.where(y, miss * _log_normal(rows.cost_spread, len(y), rng), alarm)
    ours, theirs = (Tuning(cases, costs, goal) for cases in models)
    resample([ours, theirs], rng)
    size = ours.expected.size
    nobody, everybody = size * rate * miss, size * (1 - rate) * alarm

    def truth(model: int, threshold: float) -> dict[str, float]:
        recall, fpr = rows.recall(model, threshold), ndtr(-threshold)
        return {"recall": recall, "fpr": fpr, "cost": nobody * (1 - recall) + everybody * fpr}

    true = truth(0, ours.thresholds[ours.row])
    recall, fpr, figures = true["recall"], true["fpr"], outlook.figures(ours)
    table = outlook.diagnostic_accuracy(ours, figures)
    tp, fp, fn, tn = rate * recall, (1 - rate) * fpr, rate * (1 - recall), (1 - rate) * (1 - fpr)
    with np.errstate(invalid="ignore", divide="ignore"):
        found: Found = {
            "Recall": (figures["recall"], recall),
            "FPR": (figures["fpr"], fpr),
            "Precision": (figures["precision"], tp / (tp + fp)),
            "NPV": (table["npv"], tn / (tn + fn)),
            "LR+": (table["positive_likelihood_ratio"], recall / fpr),
            "LR-": (table["negative_likelihood_ratio"], (1 - recall) / (1 - fpr)),
        }
    if goal.costs:
        given = Tuning(models[0], costs, goal, GIVEN)
        found["Cost"] = figures["cost"], true["cost"]
        found["Saving"] = figures["saving"], min(nobody, everybody) - true["cost"]
        found["Change"] = outlook.gain(ours, given), truth(0, GIVEN)["cost"] - true["cost"]
        lead = leads.at_thresholds(ours, theirs, "cost", 1).difference
        found["Lead"] = lead, truth(1, theirs.thresholds[theirs.row])["cost"] - true["cost"]
    elif goal.max_fpr or goal.min_recall:
        height, rival = (rows.at_the_limit(model, goal) for model in (0, 1))
        found["At the limit"] = outlook.at_the_limit(ours), height
        lead = leads.at_thresholds(ours, theirs, goal.metric, 1).difference
        found["Lead"] = lead, height - rival if goal.max_fpr else rival - height
    return found


def measure(rows: Rows, goal: Goal | None, runs: int = RUNS) -> dict[str, tuple[float, float]]:
    """The coverage and the relative width of each interval. With no goal, those of the AUC."""
    rng, results = np.random.default_rng(rows.size), defaultdict(list)
    for _ in range(runs):
        found = of_the_auc(rows, rng) if goal is None else of_a_rule(rows, goal, rng)
        for name, (x, truth) in found.items():
            if x and np.isfinite(truth) and not np.isnan([x.low, x.high]).any():
                results[name].append([x.estimate, x.low, x.high, truth])
    # Where a report seldom gives an interval, too few are left to measure.
    often = {name: values for name, values in results.items() if len(values) > runs / 4}
    return {name: _summary(name, np.transpose(values)) for name, values in often.items()}


def _summary(name: str, columns: np.ndarray) -> tuple[float, float]:
    estimate, low, high, truth = columns
    slack = 1e-9 * abs(truth)
    coverage = np.mean((low <= truth + slack) & (truth - slack <= high))
    if name.startswith("LR"):  # A ratio's width is measured in logarithms, where it has one.
        estimate, low, high, truth = np.log(columns[:, (low > 0) & np.isfinite(high)])
    needed = 2 * critical_z(intervals.LEVEL) * np.sqrt(np.mean((estimate - truth) ** 2))
    return float(coverage), float(np.mean(high - low) / needed)


def table(title: str, goal: Goal | None, settings: dict[str, Rows], runs: int = RUNS) -> None:
    for place, (name, rows) in enumerate(settings.items()):
        # A miss costs so much that the best threshold lies in the middle of the positives' scores.
        priced = goal
        if goal and goal.costs and rows.one_in > 1:
            priced = replace(goal, cost_fn=round(0.5 / rows.base_rate))
        found = measure(rows, priced, runs)
        if not place:
            heading(title, "Rows", *found)
        row(name, *(f"{100 * coverage:.0f}, {width:.1f}" for coverage, width in found.values()))


def main(word: str = "") -> None:
    every = {name: rows for name, rows in ROWS.items() if word in name}
    unpriced = {name: rows for name, rows in every.items() if not rows.cost_spread}
    plain = {name: rows for name, rows in every.items() if rows == Rows(rows.size)}
    table("The AUC", None, unpriced, runs=5 * RUNS)
    table("Costs of 5 to 1", Goal(5, 1), every)
    table("max_fpr=0.1", Goal(max_fpr=0.1), unpriced)
    table("min_recall=0.9", Goal(min_recall=0.9), unpriced)
    table("min_precision=0.6", Goal(min_precision=0.6), plain)
    table("Costs of 20 to 1, prevalence=0.05", Goal(20, 1, prevalence=0.05), plain)


if __name__ == "__main__":
    main(*sys.argv[1:])
