"""Lay scores of any scale along an axis, so that crowded ones are spread out."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from evalkit._support.language import _
from evalkit.roc import Sweep

BINS = 48
MARGIN = 0.025  # Room on the right for the threshold that flags nobody.
LARGEST = 1e300  # Scores beyond this are drawn at it, so that no difference overflows.
MOST_SEPARATE_BARS, MOST_DOTS, MOST_TIED_DOTS = 30, 60, 4
MOST_TICK_STEPS = 6


@dataclass(frozen=True, eq=False)
class ScoreAxis:
    """A map from scores to places between 0 and 1."""

    label: str
    stretch: Callable[[np.ndarray], np.ndarray]
    ticks: np.ndarray
    round_values: np.ndarray
    """Tidy thresholds, close enough together for a handle to glide over them."""
    falling: bool = False
    """Whether the axis runs from high to low, so that low scores are flagged on its right."""

    @property
    def is_linear(self) -> bool:
        return self.stretch is np.asarray

    def place(self, scores: object) -> np.ndarray:
        values = np.asarray(scores, dtype=float)
        low, high = self.stretch(self.round_values[[0, -1]])
        with np.errstate(over="ignore"):  # What is far outside is clipped to the edge.
            inside = (self.stretch(values) - low) / (high - low)
        places = np.clip(MARGIN + inside * (1 - 2 * MARGIN), 0, 1)
        places = np.where(np.isinf(values), values > 0, places)
        return 1 - places if self.falling else places

    def labelled_ticks(self) -> list[tuple[float, str]]:
        return sorted((float(self.place(tick)), _tick_label(tick)) for tick in self.ticks)

    def for_browser(self) -> dict[str, object]:
        return {"label": self.label, "ticks": self.labelled_ticks(), "falling": self.falling}


def score_axis(sw: Sweep) -> ScoreAxis:
    """An axis for a sweep's scores, on which the flagged cases are to the right."""
    if sw.thresholds[0] < 0:
        return replace(_plainest(sw.thresholds[1:]), falling=True)
    return _plainest(sw.thresholds[:0:-1])


def _plainest(scores: np.ndarray) -> ScoreAxis:
    """The plainest axis on which these rising scores crowd neither in one spot nor at the ends."""
    scores = scores[np.linspace(0, len(scores) - 1, 2000).astype(int)]
    sample = np.unique(scores.astype(float).clip(-LARGEST, LARGEST))
    candidates = [_linear]
    if len(sample) > 3:
        extreme = sample[-1] > 0.5 and np.mean(np.minimum(sample, 1 - sample) < 1e-7) > 0.1
        probabilities = sample[0] >= 0 and sample[-1] <= 1
        candidates += [_extreme_odds if extreme else _log_odds] * int(probabilities)
        candidates += [_logarithmic] * int(sample[0] >= 0) + [_ranked]
    for build in candidates:
        axis = build(sample)
        places = axis.place(sample)
        neighbours = places.searchsorted(places + 0.05) - np.arange(len(places))
        at_the_ends = np.count_nonzero(np.abs(places - 0.5) > 0.45)
        if max(neighbours.max(), at_the_ends) <= 0.6 * len(sample):
            break
    return axis


def are_whole(scores: np.ndarray) -> bool:
    return bool(np.all(scores == np.rint(scores)))


def countable(sw: Sweep) -> bool:
    """Whether the cases are whole, few and spread enough to draw one by one."""
    if sw.tp.dtype.kind == "f" or sw.positives + sw.negatives > MOST_DOTS:
        return False
    return bool(max(np.diff(sw.tp).max(), np.diff(sw.fp).max()) <= MOST_TIED_DOTS)


def separable(sw: Sweep) -> bool:
    """Whether the distinct scores are few enough to have a bar each."""
    return len(sw.thresholds[1:]) <= MOST_SEPARATE_BARS


def rows_of_cases(total: np.ndarray) -> np.ndarray:
    """For each case in a running total such as `sw.tp`, the row that first flags it."""
    return total.searchsorted(np.arange(total[-1]), "right")


def histogram(sw: Sweep, axis: ScoreAxis) -> tuple[np.ndarray, float, np.ndarray, np.ndarray]:
    """Bars' centres and width, then the negatives and the positives in each bar."""
    places, negatives, positives = axis.place(sw.thresholds[1:]), np.diff(sw.fp), np.diff(sw.tp)
    if separable(sw):
        return places, 0.016, negatives, positives
    bins = np.minimum((places * BINS).astype(int), BINS - 1)
    centres = (np.arange(BINS) + 0.5) / BINS
    return centres, 1 / BINS, np.bincount(bins, negatives, BINS), np.bincount(bins, positives, BINS)


def _linear(scores: np.ndarray) -> ScoreAxis:
    low, high = scores[0], scores[-1]
    if low >= 0 and high <= 1 and high - low > 0.5:
        low, high = 0, 1
    elif high - low <= 1e-9 * abs(high):
        low, high = low - max(abs(low), 1) * 1e-3, high + max(abs(high), 1) * 1e-3
    step = 10.0 ** math.floor(math.log10((high - low) / 60))
    least_step = 1 if are_whole(scores) and len(scores) > 1 else 0  # Nobody has 2.5 stars.
    values = _multiples(max(step, least_step), low, high)
    ticks = _multiples(max(_round_step((high - low) / MOST_TICK_STEPS), least_step), low, high)
    ticks = ticks[(ticks >= low - step) & (ticks <= high + step)]
    return ScoreAxis(_("Score"), np.asarray, _rounded(ticks, 12), _rounded(values, 12))


def _multiples(step: float, low: float, high: float) -> np.ndarray:
    """The multiples of a step that just cover the range from `low` to `high`."""
    return np.arange(math.floor(low / step), math.ceil(high / step) + 1) * step


def _round_step(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * lead for lead in (1, 2, 5, 10) if power * lead >= least)


def _logit(p: np.ndarray) -> np.ndarray:
    return np.log(p / (1 - p))


def _expit(log_odds: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -log_odds))


def _log_odds(scores: np.ndarray) -> ScoreAxis:
    def stretch(values: np.ndarray) -> np.ndarray:
        return _logit(np.clip(values, 1e-7, 1 - 1e-7))

    low, high = stretch(scores[[0, -1]]) + [-0.1, 0.1]
    tails = _rounded(_expit(-np.abs(odds := np.linspace(low, high, 300))), 2)
    values = np.unique(np.where(odds < 0, tails, _rounded(1 - tails, 12)))
    powers = 10.0 ** -np.arange(*((2, 8, 2) if high - low > 14 else (1, 7)))
    ticks = _rounded(np.r_[powers[::-1], 0.5, 1 - powers], 12)
    ticks = ticks[(ticks >= values[0]) & (ticks <= values[-1])]
    return ScoreAxis(_("Score (axis stretched near 0 and 1)"), stretch, ticks, values)


def _extreme_odds(scores: np.ndarray) -> ScoreAxis:
    """For probabilities as sure as naive Bayes's: log-odds, squeezed where they are huge."""

    def stretch(values: np.ndarray) -> np.ndarray:
        return np.arcsinh(_logit(np.clip(values, 1e-300, 1 - 1e-16)) / 10)

    low, high = stretch(scores[scores > 0][[0, -1]]) + [-0.01, 0.01]
    odds = 10 * np.sinh(np.linspace(low, high, 300))
    tails = _rounded(_expit(-np.abs(odds)), 1)
    values = np.union1d(np.where(odds < 0, tails, _rounded(1 - tails, 16)), scores[-1:])
    ticks = np.array([1e-100, 1e-20, 1e-7, 0.001, 0.5, 0.999, 0.9999999, 1])
    ticks = ticks[(ticks >= values[0]) & (ticks <= values[-1])]
    return ScoreAxis(_("Score (axis stretched near 0 and 1)"), stretch, ticks, values)


def _logarithmic(scores: np.ndarray) -> ScoreAxis:
    low = scores[scores > 0][0]
    values = np.unique(_rounded(np.geomspace(low / 1.2, scores[-1] * 1.2, 300), 2))
    powers = np.arange(math.ceil(math.log10(values[0])), math.floor(math.log10(values[-1])) + 1)
    ticks = _rounded(10.0 ** powers[:: len(powers) // 7 + 1], 1)
    return ScoreAxis(_("Score (log scale)"), lambda x: np.log(x.clip(values[0])), ticks, values)


def _ranked(scores: np.ndarray) -> ScoreAxis:
    def stretch(values: np.ndarray) -> np.ndarray:
        return np.interp(values, scores, np.arange(len(scores)))

    values = np.quantile(scores, np.linspace(0, 1, 201))
    ticks = values[20::40]
    digits = next(d for d in range(2, 18) if len(set(_rounded(ticks, d))) == len(set(ticks)))
    return ScoreAxis(_("Score (spaced by rank)"), stretch, _rounded(ticks, digits + 1), values)


def _tick_label(tick: float) -> str:
    plain = tick == 0 or 1e-6 <= abs(tick) < 1e9
    write = np.format_float_positional if plain else np.format_float_scientific
    return write(tick, trim="-")


def _rounded(values: np.ndarray, digits: int) -> np.ndarray:
    return np.array([float(f"{value:.{digits}g}") for value in values])
