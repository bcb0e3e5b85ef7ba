"""A progress bar for long work."""

import sys
from collections.abc import Iterable

QUIET_SECONDS = 5


def with_progress(count: int, title: str) -> Iterable[int]:
    """`range(count)`, with a bar that appears only once the work has proved slow."""
    if sys.platform == "emscripten":  # In a browser, the page shows its own progress.
        return range(count)
    from tqdm import tqdm

    return tqdm(range(count), desc=title, delay=QUIET_SECONDS, leave=False)
