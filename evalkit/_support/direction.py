"""Scores in which low means positive, such as a credit score when the positives are defaults.

All counting flags `score >= threshold`. So such scores are turned where they come in, as is a
threshold that the user gives, and a threshold is turned back where it is shown.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Direction:
    """Which end of one model's scores is flagged. If it is the high end, turning changes nothing.

    >>> stars = Direction(lower_is_positive=True)
    >>> stars.turn(np.array([1, 5], dtype=np.uint8)), stars.turn(-2), stars.condition("-2")
    (array([-1, -5]), 2, '<= 2')
    """

    lower_is_positive: bool = False

    def turn(self, values: Any) -> Any:
        """An array of scores or one threshold, from the user's numbers to ours, or back again."""
        if not self.lower_is_positive:
            return values
        if isinstance(values, np.generic):
            values = values.item()
        elif isinstance(values, np.ndarray) and values.dtype.kind in "biu":
            # An int8 cannot hold -(-128), and a float would merge large integers.
            fits = max(int(values.max()), -int(values.min())) < 2**63
            values = values.astype(np.int64 if fits else object)
        return 0 - values  # A plain minus would turn 0.0 into -0.0.

    def turn_text(self, threshold_text: str) -> str:
        """`turn` for a threshold that is written already. Its digits were chosen with care."""
        if not self.lower_is_positive or threshold_text == "0":
            return threshold_text
        return threshold_text[1:] if threshold_text.startswith("-") else f"-{threshold_text}"

    def condition(self, threshold_text: str) -> str:
        """Which of the user's scores one of our thresholds flags: ">= 0.5" or "<= 2"."""
        return f"{'<=' if self.lower_is_positive else '>='} {self.turn_text(threshold_text)}"
