"""Time evalkit against its peers, as ratios in one run. Needs the `bench` extra."""

import math
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import rapidstats.metrics
import scors
from sklearn.metrics import confusion_matrix_at_thresholds, roc_auc_score

from evalkit._support import text
from evalkit._support.progress import with_progress
from evalkit.roc import roc_auc, sweep
from evalkit.stats.uncertainty import auc_interval, compare_auc

ROWS = 10_000_000
REPEATS = 3
RESAMPLES = 2000
Work = Callable[[], Any]


def cases(size: int, prevalence: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Labels of 0 and 1, and the scores of two models that partly agree."""
    rng = np.random.default_rng(0)
    y = (rng.random(size) < prevalence).astype(int)
    scores = rng.normal(y)
    return y, scores, rng.normal(scores)


def race(title: str, **runners: Work) -> tuple[dict[str, float], dict[str, Any]]:
    """Each runner's best time and its answer. They take turns, so that noise falls on all."""
    seconds, answers = dict.fromkeys(runners, math.inf), {}
    for _ in with_progress(REPEATS, title):
        for name, work in runners.items():
            start = time.perf_counter()
            answer = work()
            seconds[name] = min(seconds[name], time.perf_counter() - start)
            answers[name] = answer
    print(f"\n{title}: " + ", ".join(f"{name} {s:.3f} s" for name, s in seconds.items()))
    return seconds, answers


def peak_memory(work: Work) -> int:
    """The most bytes that Python and NumPy held at once for this work."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def report(what: str, ratio: float, least: float = 0, most: float = math.inf) -> None:
    target = f"at least {least}" if least else f"at most {most}" if most < math.inf else ""
    verdict = "met" if least <= ratio <= most else "MISSED"
    print(f"  {what:<44}{ratio:7.2f}" + (f"   {target}: {verdict}" if target else ""), flush=True)


def bench_auc(prevalence: float) -> None:
    y, scores, _ = cases(ROWS, prevalence)
    flags = y.astype(bool)  # The Rust packages get the label type that they work in.
    seconds, answers = race(
        f"roc_auc, {text.amount(ROWS)} rows, {prevalence:.0%} positive",
        evalkit=lambda: roc_auc(y, scores),
        sklearn=lambda: roc_auc_score(y, scores),
        rapidstats=lambda: rapidstats.metrics.roc_auc(flags, scores),
        scors=lambda: scors.roc_auc(flags, scores),
        sort=lambda: np.sort(scores),
    )
    for peer in ("sklearn", "rapidstats", "scors"):
        np.testing.assert_allclose(answers["evalkit"], answers[peer], rtol=1e-9)
    ours, rust = seconds["evalkit"], min(seconds["rapidstats"], seconds["scors"])
    report("speed against roc_auc_score", seconds["sklearn"] / ours, least=8)
    report("speed against the faster Rust package", rust / ours, least=1)
    report("time against one np.sort", ours / seconds["sort"])


def bench_sweep(prevalence: float) -> None:
    y, scores, _ = cases(ROWS, prevalence)
    ours, theirs = partial(sweep, y, scores), partial(confusion_matrix_at_thresholds, y, scores)
    seconds, answers = race(
        f"sweep, {text.amount(ROWS)} rows, {prevalence:.0%} positive",
        evalkit=ours,
        sklearn=theirs,
        sort=lambda: np.sort(scores),
    )
    np.testing.assert_array_equal(answers["evalkit"].fp[1:], answers["sklearn"][1])
    np.testing.assert_array_equal(answers["evalkit"].tp[1:], answers["sklearn"][3])
    report("speed against scikit-learn", seconds["sklearn"] / seconds["evalkit"], least=5)
    report("peak memory against scikit-learn", peak_memory(ours) / peak_memory(theirs), most=1)
    report("time against one np.sort", seconds["evalkit"] / seconds["sort"])


def bench_bootstrap(prevalence: float) -> None:
    y, scores, _ = cases(10_000, prevalence)

    def loop() -> np.ndarray:
        rng, classes = np.random.default_rng(0), [np.flatnonzero(y), np.flatnonzero(1 - y)]
        draws = (np.concatenate([rng.choice(c, len(c)) for c in classes]) for _ in range(RESAMPLES))
        return np.quantile([roc_auc_score(y[rows], scores[rows]) for rows in draws], [0.025, 0.975])

    seconds, answers = race(
        f"{RESAMPLES:,} bootstrap AUCs, 10,000 rows, {prevalence:.0%} positive",
        evalkit=partial(
            auc_interval, y, scores, method="bootstrap", n_resamples=RESAMPLES, random_state=0
        ),
        sklearn=loop,
    )
    ours = answers["evalkit"]
    np.testing.assert_allclose([ours.low, ours.high], answers["sklearn"], atol=ours.se / 3)
    report("speed against a scikit-learn loop", seconds["sklearn"] / seconds["evalkit"], least=40)


def bench_comparison(prevalence: float) -> None:
    y, a, b = cases(ROWS // 10, prevalence)
    seconds, answers = race(
        f"compare_auc, {text.amount(len(y))} rows, {prevalence:.0%} positive",
        evalkit=lambda: compare_auc(y, a, b).difference,
        sklearn=lambda: roc_auc_score(y, a) - roc_auc_score(y, b),
        sort=lambda: np.sort(a),
    )
    np.testing.assert_allclose(answers["evalkit"], answers["sklearn"], rtol=1e-9)
    report("time against two roc_auc_score", seconds["evalkit"] / seconds["sklearn"], most=1)
    report("time against one np.sort", seconds["evalkit"] / seconds["sort"])


def bench_growth() -> None:
    """Sorting alone takes about 12 times as long for ten times the rows; quadratic work, 100."""
    few, many = cases(ROWS // 10, 0.5), cases(ROWS, 0.5)
    works: dict[str, Callable[..., Any]] = {
        "np.sort": lambda y, a, b: np.sort(a),
        "roc_auc": lambda y, a, b: roc_auc(y, a),
        "sweep": lambda y, a, b: sweep(y, a),
        "auc_interval": lambda y, a, b: auc_interval(y, a),
        "compare_auc": compare_auc,
    }
    for name, work in works.items():
        small, large = partial(work, *few), partial(work, *many)
        seconds = race(f"{name}, ten times the rows", small=small, large=large)[0]
        report("time", seconds["large"] / seconds["small"])
        report("peak memory", peak_memory(large) / peak_memory(small))


def main() -> None:
    for bench in (bench_auc, bench_sweep, bench_bootstrap, bench_comparison):
        for prevalence in (0.01, 0.5):
            bench(prevalence)
    bench_growth()


if __name__ == "__main__":
    main()
