"""Time `read_scores` against `pandas.read_csv`, on a long and a wide file."""

import tempfile
import timeit
import warnings
from pathlib import Path

import numpy as np
import pandas as pd

from evalkit._support.findings import InputWarning
from evalkit.app.tables import read_scores

MILLION = 1_000_000
MOST_RATIO = 2
MOST_RATIO_WIDE = 4


def million_rows() -> tuple[pd.DataFrame, str]:
    """A table of ids, labels and full-precision scores, and its rows as CSV."""
    rng = np.random.default_rng(0)
    label = (rng.random(MILLION) < 0.1).astype(int)
    score = 1 / (1 + np.exp(2 - rng.normal(2 * label)))
    frame = pd.DataFrame({"id": np.arange(MILLION), "label": label, "score": score})
    return frame, frame.to_csv(index=False, header=False, lineterminator="\n")


def thousand_columns() -> dict[str, pd.DataFrame]:
    """Tables of 1,000 rows, with a label and a score in the middle of 998 features."""
    rng = np.random.default_rng(0)
    shape = (1000, 998)
    kinds = {"decimals": rng.normal(size=shape).round(4), "counts": rng.poisson(20, shape)}
    frames = {kind: pd.DataFrame(values).add_prefix("f") for kind, values in kinds.items()}
    for frame in frames.values():
        frame.insert(500, "label", rng.integers(2, size=1000))
        frame.insert(501, "score", rng.normal(frame["label"]))
    return frames


def within_limit(title: str, most: float, path: Path, *columns: str) -> bool:
    """Print both readers' times, and say whether their ratio is at most `most`."""
    # Taking turns lets both meet the same load on the machine.
    readers = (lambda: read_scores(path, *columns), lambda: pd.read_csv(path))
    times = [[timeit.timeit(read, number=1) for read in readers] for _turn in range(7)]
    ours, theirs = np.min(times, axis=0)
    print(
        f"{title}: read_scores {ours:.2f} s, pandas.read_csv {theirs:.2f} s, "
        f"ratio {ours / theirs:.2f} (at most {most})"
    )
    return bool(ours <= most * theirs)


def main() -> None:
    frame, rows = million_rows()
    header = "id,label,score\n"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "scores.csv"
        path.write_text(header + rows)
        passed = [within_limit("1,000,000 rows", MOST_RATIO, path)]
        for kind, wide in thousand_columns().items():
            wide.to_csv(path, index=False)
            title = f"1,000 columns of {kind}"
            passed.append(within_limit(title, MOST_RATIO_WIDE, path, "label", "score"))

        path.write_text(header + rows * 10)
        warnings.filterwarnings("ignore", category=InputWarning)  # each case comes ten times
        start = timeit.default_timer()
        data = read_scores(path)
        seconds = timeit.default_timer() - start
        np.testing.assert_array_equal(data.scores["score"], np.tile(frame["score"], 10))
        np.testing.assert_array_equal(data.y_true, np.tile(frame["label"], 10))
        megabytes = path.stat().st_size / 1e6
        print(f"{data.rows_used:,} rows ({megabytes:.0f} MB): {seconds:.1f} s, every value exact")
    if not all(passed):
        raise SystemExit("read_scores is too slow")


if __name__ == "__main__":
    main()
