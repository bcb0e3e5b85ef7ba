"""Choose the few thousand rows of a sweep that a picture can tell apart."""

import numpy as np

from evalkit.roc import Sweep

ALL_ROWS_UP_TO = 1500


def visible_rows(sw: Sweep) -> np.ndarray:
    """Rows that trace both the ROC and the PR curve. Each is a true operating point."""
    last = len(sw.tp) - 1
    if last <= ALL_ROWS_UP_TO:
        return np.arange(last + 1)
    finds = np.flatnonzero(np.diff(sw.tp)) + 1
    if len(finds) > ALL_ROWS_UP_TO // 2:
        finds = sw.tp.searchsorted(np.linspace(0, sw.positives, 300)[1:])
    along_fpr = sw.fp.searchsorted(np.linspace(0, sw.negatives, 300))
    # Precision moves fastest among the top scores, so look closely there.
    near_the_top = np.geomspace(1, last, 200).astype(int)
    return np.unique(np.r_[0, finds - 1, finds, along_fpr, near_the_top, last])
