"""Time evalkit against its peers, in one run: `python -m tools.bench [PART ...]`.

The parts are counting, reading and reporting.
"""

import os
import subprocess
import sys
import tempfile
import time
import timeit
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import confusion_matrix_at_thresholds, roc_auc_score

import evalkit as ek

MILLION, RESAMPLES, TURNS = 1_000_000, 2000, 3
Work = Callable[[], Any]


def cases(size: int, prevalence: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Labels of 0 and 1, and the scores of two models that partly agree."""
    rng = np.random.default_rng(0)
    y = (rng.random(size) < prevalence).astype(int)
    scores = rng.normal(y)
    return y, scores, rng.normal(scores)


def race(title: str, ours: Work, **peers: Work) -> list[Any]:
    """Print the best times, and return the answers. Taking turns lets noise fall on all alike."""
    runners = [ours, *peers.values()]
    times = [[timeit.timeit(work, number=1) for work in runners] for _turn in range(TURNS)]
    our_time, *their_times = np.min(times, axis=0)
    print(f"{title}: {our_time:.3f} s")
    for name, seconds in zip(peers, their_times, strict=True):
        speed = seconds / our_time
        print(f"  {speed:.2f} times the speed of {name}, or {1 / speed:.2f} times its time")
    return [work() for work in runners]


def peak_memory(work: Work) -> int:
    """The most bytes that Python and NumPy held at once for this work."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def bootstrap_loop(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    rng, classes = np.random.default_rng(0), [np.flatnonzero(y), np.flatnonzero(1 - y)]
    draws = (np.concatenate([rng.choice(c, len(c)) for c in classes]) for _ in range(RESAMPLES))
    return np.quantile([roc_auc_score(y[rows], scores[rows]) for rows in draws], [0.025, 0.975])


def counting(prevalence: float) -> None:
    import rapidstats.metrics  # Only this part needs the peers that `make bench` installs.
    import scors

    print(f"\n{prevalence:.0%} positives")
    y, scores, _ = cases(10 * MILLION, prevalence)
    flags = y.astype(bool)  # The Rust packages get the label type that they work in.
    ours, *theirs = race(
        "roc_auc, 10 million rows",
        partial(ek.roc_auc, y, scores),
        sklearn=partial(roc_auc_score, y, scores),
        rapidstats=partial(rapidstats.metrics.roc_auc, flags, scores),
        scors=partial(scors.roc_auc, flags, scores),
    )
    assert_allclose(theirs, ours, rtol=1e-9)

    sweep, peer = partial(ek.sweep, y, scores), partial(confusion_matrix_at_thresholds, y, scores)
    ours, (_, fp, _, tp, _) = race("sweep, 10 million rows", sweep, sklearn=peer)
    assert_array_equal([ours.fp[1:], ours.tp[1:]], [fp, tp])
    print(f"  {peak_memory(sweep) / peak_memory(peer):.2f} of its peak memory")

    y, scores, _ = cases(10_000, prevalence)
    ours, theirs = race(
        f"{RESAMPLES:,} bootstrap AUCs, 10,000 rows",
        partial(
            ek.auc_interval, y, scores, method="bootstrap", n_resamples=RESAMPLES, random_state=0
        ),
        sklearn=partial(bootstrap_loop, y, scores),
    )
    assert_allclose([ours.low, ours.high], theirs, atol=ours.se / 3)

    y, a, b = cases(MILLION, prevalence)
    ours, theirs = race(
        "compare_auc, 1 million rows",
        lambda: ek.compare_auc(y, a, b).difference,
        sklearn=lambda: roc_auc_score(y, a) - roc_auc_score(y, b),
    )
    assert_allclose(ours, theirs, rtol=1e-9)


def reading(title: str, table: pd.DataFrame, *columns: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scores.csv")
        table.to_csv(path, index=False)
        read = partial(ek.read_scores, path, *columns)
        data, _ = race(f"read_scores, {title}", read, pandas=partial(pd.read_csv, path))
    assert_array_equal([data.y_true, data.scores["score"]], [table["label"], table["score"]])


def run_python(*arguments: str) -> tuple[float, float, float]:
    """A fresh Python's seconds on the clock and on the processor, and its peak in MB (on Linux)."""
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
    _pid, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def reporting() -> None:
    """The whole command, from Python's start to the saved page."""
    y, a, b = cases(MILLION, 0.1)
    rows = np.arange(MILLION)
    day = pd.date_range("2024-01-01", periods=365).strftime("%Y-%m-%d")[rows * 365 // MILLION]
    scores = {"model_a": 1 / (1 + np.exp(2.7 - a)), "model_b": 1 / (1 + np.exp(1.5 - b / 2))}
    table = pd.DataFrame({"label": y, **scores, "day": day, "site": rows % 10})
    with tempfile.TemporaryDirectory() as folder:
        path, page = str(Path(folder, "scores.csv")), str(Path(folder, "report.html"))
        table.to_csv(path, index=False)
        _, loading, _ = run_python("-c", f"import pandas; pandas.read_csv({path!r})")
        command = ["-m", "evalkit", "report", path, "--out", page, "--cost-fn=5", "--cost-fp=1"]
        for flags in ("", "--threshold=0.5", "--time=day", "--by=site", "--cluster=site"):
            clock, processor, peak = run_python(*command, *flags.split())
            print(f"report {flags}, 1 million rows and two models: {clock:.1f} s, {peak:.0f} MB")
            print(f"  {processor:.1f} s of processor time, {processor / loading:.1f} times pandas'")


if __name__ == "__main__":
    wanted = sys.argv[1:] or ["counting", "reading", "reporting"]
    if "counting" in wanted:
        counting(prevalence=0.01)
        counting(prevalence=0.5)
    if "reading" in wanted:
        y, logit, _ = cases(MILLION, 0.1)
        long = pd.DataFrame({"id": range(MILLION), "label": y, "score": 1 / (1 + np.exp(-logit))})
        reading("1 million rows", long)
        reading("the same rows ten times", pd.concat([long] * 10))
        rng, shape = np.random.default_rng(0), (1000, 998)
        features = {"decimals": rng.normal(size=shape).round(4), "counts": rng.poisson(20, shape)}
        for kind, values in features.items():
            wide = pd.DataFrame(values).add_prefix("f").join(long[["label", "score"]])
            reading(f"1,000 columns of {kind}", wide, "label", "score")
    if "reporting" in wanted:
        reporting()
