"""What an exercise is made of, and inputs that several share."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from numpy import array

Gives = Callable[[Any], bool]  # Whether the learner's function gave this value.
Reasons = Iterator[str]


@dataclass(frozen=True)
class Exercise:
    """`mistakes(gives, *inputs)` yields the reason for each wrong formula that fits the answer."""

    inputs: list[tuple[Any, ...]]
    solution: Callable[..., Any]
    mistakes: Callable[..., Reasons]


def exercise(inputs: list[Any], solution: Callable[..., Any]) -> Callable[[Any], Exercise]:
    """Make an exercise from the function that lists its mistakes, and has its name."""
    return lambda mistakes: Exercise(inputs, solution, mistakes)


# Labels, scores and a threshold. Some scores equal their threshold, where >= and > part ways.
SCORED = [
    (array([1, 0, 1, 0, 0]), array([0.9, 0.6, 0.5, 0.2, 0.1]), 0.5),
    (array([0, 1, 1, 0, 1, 0, 0]), array([0.3, 0.8, 0.1, 0.3, 0.7, 0.2, 0.05]), 0.3),
    (array([1, 1, 1, 0, 0, 1]), array([0.95, 0.4, 0.3, 0.85, 0.2, 0.1]), 0.4),
]
COUNTS = [(9, 89, 1, 901), (30, 10, 20, 40), (2, 1, 5, 12)]
RANKED = [array([1, 0, 1, 0, 0]), array([0, 1, 1, 0, 1, 0, 0, 0]), array([1, 1, 0, 0, 0, 1, 0])]
