"""A sweep that takes and gives thresholds in the user's own numbers, where low means positive."""

import math
from dataclasses import replace
from functools import cached_property

from evalkit._support.checks import Cases, check_threshold
from evalkit._support.direction import Direction
from evalkit._support.language import _
from evalkit.confusion import Confusion
from evalkit.roc import Sweep, sweep_cases

LOW = Direction(lower_is_positive=True)


def directed_sweep(cases: Cases, direction: Direction) -> Sweep:
    """The sweep of scores as the user gave them. Every plot can draw it."""
    sw = sweep_cases(replace(cases, scores=direction.turn(cases.scores)))
    kind = LowSweep if direction.lower_is_positive else Sweep
    return kind(direction.turn(sw.thresholds), sw.tp, sw.fp, sw.note, weighted=sw.weighted)


class LowSweep(Sweep):
    """The table of counts for `score <= threshold`. Its thresholds rise from -inf."""

    @cached_property
    def _turned(self) -> Sweep:
        return Sweep(LOW.turn(self.thresholds), self.tp, self.fp, weighted=self.weighted)

    def at(self, threshold: float) -> Confusion:
        threshold = check_threshold(threshold)
        counts = self._turned.at(LOW.turn(threshold))
        shown = LOW.turn_text(counts.threshold_text)
        return LowConfusion(**vars(replace(counts, threshold=threshold, threshold_text=shown)))


class LowConfusion(Confusion):
    """What happens when every case with `score <= threshold` is flagged."""

    @property
    def rule(self) -> str:
        if self.threshold == -math.inf:
            return _("Flag nobody (threshold -inf)")
        return _("Flag when score <= {threshold}").format(threshold=self.threshold_text)
