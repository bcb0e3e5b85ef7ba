"""Whether scores that look like chances are too far from the outcomes to be read so."""

from typing import NamedTuple

import numpy as np

from evalkit.stats.calibration import Calibration

LARGE_ERROR = 0.05


class Miss(NamedTuple):
    predicted: float
    observed: float

    @property
    def facts(self) -> dict[str, str]:
        return {name: f"{100 * share:.3g}%" for name, share in self._asdict().items()}


def worst_bin(table: Calibration, level: float) -> Miss | None:
    """The predicted and observed share that lie furthest apart, if that is large and not chance."""
    from scipy.special import bdtr, bdtrc

    sizes, predicted = np.maximum(np.rint(table.effective_sizes), 1).astype(int), table.predicted
    successes, errors = np.rint(table.observed * sizes), abs(table.observed - predicted)
    tails = bdtr(successes, sizes, predicted), bdtrc(successes - 1, sizes, predicted)
    beyond_chance = 2 * np.minimum(*tails) < (1 - level) / len(sizes)
    # Where one class is rare, an error of a few points is large if it changes the risk by half.
    rarer = np.minimum.reduce([table.observed, predicted, 1 - table.observed, 1 - predicted])
    large = np.maximum(rarer, min(table.prevalence, 1 - table.prevalence)) / 2
    errors = np.where(beyond_chance & (errors > np.minimum(large, LARGE_ERROR)), errors, 0)
    worst = errors.argmax()
    return Miss(predicted[worst], table.observed[worst]) if errors.any() else None
