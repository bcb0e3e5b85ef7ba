"""Simulate test sets with a known truth, and print how often each 95% interval holds it."""

import math
import warnings
from collections.abc import Iterator

import numpy as np
from scipy.special import ndtr, ndtri

from evalkit.stats.bootstrap import average_precision_interval, pr_band, roc_band
from evalkit.stats.uncertainty import auc_interval, compare_auc, positives_needed

RUNS = 4000
BOOTSTRAP_RUNS, RESAMPLES = 500, 500
SIZES = [(15, 15), (15, 60), (16, 284), (15, 1500), (30, 30), (30, 570), (100, 100), (100, 1900)]
AUCS = [0.7, 0.8, 0.9, 0.95, 0.99]


def shift(auc: float, spread: float = 1) -> float:
    """The mean of the positives that gives this AUC against standard normal negatives."""
    return ndtri(auc) * math.hypot(1, spread)


def samples(
    positives: int, negatives: int, auc: float, runs: int, spread: float = 1
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Labels and normal scores. The positives' are `spread` times as wide as the negatives'."""
    rng = np.random.default_rng([positives, negatives, round(1000 * auc)])
    y = np.repeat([True, False], [positives, negatives])
    for _ in range(runs):
        yield y, rng.normal(y * shift(auc, spread), np.where(y, spread, 1))


def auc_coverage(
    positives: int, negatives: int, auc: float, spread: float, method: str, runs: int = RUNS
) -> tuple[float, float]:
    """How often the interval holds the truth, and its mean width in 3.92 true standard errors."""
    drawn = samples(positives, negatives, auc, runs, spread)
    found = (auc_interval(y, scores, method=method) for y, scores in drawn)
    estimate, low, high = np.transpose([[x.estimate, x.low, x.high] for x in found])
    needed = 2 * ndtri(0.975) * estimate.std()
    return np.mean((low <= auc) & (auc <= high)), np.mean(high - low) / needed


def bootstrap_coverage(positives: int, negatives: int, auc: float) -> np.ndarray:
    """For the AUC, average precision, the TPR at FPR 0.1 and the precision at recall 0.5."""

    def precision(recall: np.ndarray | float) -> np.ndarray:
        fpr = ndtr(ndtri(recall) - shift(auc))
        return recall * positives / (recall * positives + fpr * negatives)

    average_precision = precision((np.arange(10_000) + 0.5) / 10_000).mean()
    truths = [auc, average_precision, ndtr(ndtri(0.1) + shift(auc)), precision(0.5)]
    held = []
    for seed, (y, scores) in enumerate(samples(positives, negatives, auc, BOOTSTRAP_RUNS)):
        intervals = [
            auc_interval(y, scores, method="bootstrap", n_resamples=RESAMPLES, random_state=seed),
            average_precision_interval(y, scores, n_resamples=RESAMPLES, random_state=seed),
        ]
        ends = [(interval.low, interval.high) for interval in intervals]
        for make_band, x in ((roc_band, 0.1), (pr_band, 0.5)):
            band = make_band(y, scores, n_resamples=RESAMPLES, random_state=seed)
            ends.append((band.low[band.x == x].item(), band.high[band.x == x].item()))
        held.append([low <= truth <= high for truth, (low, high) in zip(truths, ends, strict=True)])
    return np.array(held).mean(axis=0)


def false_discoveries(positives: int, negatives: int, auc: float) -> float:
    """How often two equally good models, correlated 0.5 within a class, get p < 0.05."""
    rng, found = np.random.default_rng(0), 0
    for y, a in samples(positives, negatives, auc, RUNS):
        b = (a + y * shift(auc)) / 2 + rng.normal(0, math.sqrt(0.75), len(y))
        found += compare_auc(y, a, b).p_value < 0.05
    return found / RUNS


def median_width(auc: float, positives: int, prevalence: float, runs: int = 500) -> float:
    drawn = samples(positives, round(positives * (1 - prevalence) / prevalence), auc, runs)
    intervals = (auc_interval(y, scores) for y, scores in drawn)
    return float(np.median([interval.high - interval.low for interval in intervals]))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(title: str, *columns: object) -> None:
    print(f"\n{title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def main() -> None:
    warnings.simplefilter("ignore", UserWarning)  # Small samples often separate perfectly.
    for spread, sizes in ((1, SIZES), (2, SIZES[::2] + SIZES[5::2]), (0.5, SIZES[:3:2])):
        heading(f"Default (DeLong), spread {spread}", "Positives", "Negatives", *AUCS)
        for size in sorted(sizes):
            pairs = ([auc_coverage(*size, a, spread, m) for m in ("logit", "delong")] for a in AUCS)
            row(*size, *(f"{100 * a[0]:.1f}, {a[1]:.1f} ({100 * b[0]:.0f})" for a, b in pairs))
    heading("Bootstrap, AUC 0.9", "Positives", "Negatives", "AUC", "AP", "ROC band", "PR band")
    for size in ((16, 284), (100, 100), (100, 1900)):
        row(*size, *(f"{100 * share:.0f}" for share in bootstrap_coverage(*size, 0.9)))
    heading("False discoveries", "Positives", "Negatives", *AUCS[:3])
    for size in ((15, 15), (16, 284), (100, 1900)):
        row(*size, *(f"{100 * false_discoveries(*size, auc):.1f}" for auc in AUCS[:3]))
    heading("Positives needed", "AUC", "Prevalence", "Width asked", "Positives", "Median width")
    for auc, prevalence, width in ((0.7, 0.5, 0.2), (0.8, 0.1, 0.1), (0.9, 0.05, 0.05)):
        positives = positives_needed(auc, width, prevalence)
        row(auc, prevalence, width, positives, f"{median_width(auc, positives, prevalence):.3f}")


if __name__ == "__main__":
    main()
