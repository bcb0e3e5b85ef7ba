"""A progress bar for long work."""

from collections.abc import Iterable

from tqdm import tqdm

QUIET_SECONDS = 5


def rounds(count: int, title: str) -> Iterable[int]:
    """`range(count)`, with a bar that appears only once the work has proved slow."""
    return tqdm(range(count), desc=title, delay=QUIET_SECONDS, leave=False)
