"""A sweep for scores where low means positive, with thresholds in the user's own numbers."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from evalkit._support.checks import check_threshold
from evalkit._support.language import _
from evalkit.confusion import Confusion
from evalkit.roc import Sweep


class LowConfusion(Confusion):
    """What happens when every case with `score <= threshold` is flagged."""

    @property
    def rule(self) -> str:
        if self.threshold == -math.inf:
            return _("Flag nobody (threshold -inf)")
        return _("Flag when score <= {threshold}").format(threshold=self.threshold_text)


class LowSweep(Sweep):
    """The table of counts for `score <= threshold`. Its thresholds rise from -inf."""

    @cached_property
    def _negated(self) -> Sweep:
        return Sweep(0 - self.thresholds, self.tp, self.fp, weighted=self.weighted)

    def at(self, threshold: float) -> Confusion:
        threshold = check_threshold(threshold)
        counts = self._negated.at(0 - threshold)
        digits = counts.threshold_text.lstrip("-")
        shown = f"-{digits}" if threshold < 0 else digits
        return LowConfusion(**vars(replace(counts, threshold=threshold, threshold_text=shown)))


def from_the_lowest(sw: Sweep) -> LowSweep:
    """Read a sweep from its other end: what it left unflagged is now flagged."""
    thresholds = np.concatenate([-sw.thresholds[:1], sw.thresholds[:0:-1]])
    return LowSweep(thresholds, sw.fn[::-1], sw.tn[::-1], sw.note, weighted=sw.weighted)
