"""Sort many scores as you would a deck of cards: deal them into piles, then sort each pile."""

import math
from itertools import pairwise

import numpy as np
from scipy import sparse

PILE_SIZE = 4000
FEWEST_PILES = 50


def sort_in_piles(scores: np.ndarray) -> np.ndarray:
    """The same as `np.sort`, and much faster on processors where that is slow, such as Zen 4."""
    dealt = _deal(scores)
    if dealt is None:
        return np.sort(scores)
    for pile in np.split(dealt.data, dealt.indptr[1:-1]):
        pile.sort()
    return dealt.data


def sort_with_rows(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sorted scores, and the row that each came from."""
    dealt = _deal(scores)
    if dealt is None:
        order = scores.argsort()
        return scores.take(order), order
    # argsort jumps about in memory, which is cheap only within a pile that fits in the cache.
    for start, end in pairwise(dealt.indptr):
        pile, rows = dealt.data[start:end], dealt.indices[start:end]
        order = pile.argsort()
        pile[:], rows[:] = pile.take(order), rows.take(order)
    return dealt.data, dealt.indices


def _deal(scores: np.ndarray) -> sparse.csr_array | None:
    """A table with one row for each pile, lowest first, or None where piles would not help."""
    size, piles = len(scores), len(scores) // PILE_SIZE
    if piles < FEWEST_PILES or scores.dtype not in (np.float32, np.float64):
        return None
    low = float(scores.min())
    span = float(scores.max()) - low
    if not 0 < span < math.inf:
        return None
    # Rounding may move a score to the next pile, but never past a higher score.
    place = np.subtract(scores, low, dtype=float)
    place /= span
    pile = np.multiply(place, piles, out=np.empty(size, np.int32), casting="unsafe")
    # Give each score a column of a sparse table, in the row of its pile. Storing that table
    # row by row deals the scores in one pass, which NumPy has no function for.
    columns = np.arange(size + 1, dtype=np.int32)
    return sparse.csc_array((scores, pile, columns), shape=(piles + 1, size)).tocsr()
