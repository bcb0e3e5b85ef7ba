"""Simulate judges with a known truth, and print how the corrected share's 95% interval does."""

import math
from itertools import product

import numpy as np

from evalkit.stats.corrected_share import share_from_answers

RUNS = 2000
LABELLED = [(10, 190), (30, 30), (30, 270), (100, 100), (300, 300)]  # Positives and negatives.
JUDGES = [(0.95, 0.03), (0.8, 0.1), (0.7, 0.3), (0.16, 0.006)]  # Recall and FPR.
SHARES = [0.01, 0.05, 0.25, 0.9]
COUNTED = 2000


def coverage_and_width(
    labelled: tuple[int, int], judge: tuple[float, float], share: float, runs: int = RUNS
) -> tuple[float, float]:
    """The width is the median, as a multiple of 3.92 true standard errors."""
    rng, (recall, fpr) = np.random.default_rng(0), judge
    sizes = np.array([*labelled, COUNTED])
    rates = np.array([recall, fpr, share * recall + (1 - share) * fpr])
    found = [
        share_from_answers(*(rng.random(n) < rate for n, rate in zip(sizes, rates, strict=True)))
        for _ in range(runs)
    ]
    variance = np.square([share, 1 - share, 1]) @ (rates * (1 - rates) / sizes)
    standard_error = math.sqrt(variance) / (recall - fpr)
    covered = np.mean([one.low <= share <= one.high for one in found])
    width = np.median([one.high - one.low for one in found])
    return float(covered), float(width / (3.92 * standard_error))


def main() -> None:
    for labelled in LABELLED:
        results = [coverage_and_width(labelled, *setting) for setting in product(JUDGES, SHARES)]
        covered, widths = np.transpose(results)
        print(
            f"{labelled}: covers {covered.min():.1%} to {covered.max():.1%}, "
            f"width {np.median(widths):.1f}, at most {widths.max():.1f}"
        )


if __name__ == "__main__":
    main()
