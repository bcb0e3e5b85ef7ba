"""What an exercise is made of, and inputs that several share."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from numpy import array

from evalkit._support.language import N_

Gives = Callable[[Any], bool]  # Whether the learner's function gave this value.
Reasons = Iterator[str]


@dataclass(frozen=True)
class Exercise:
    """`mistakes(gives, *inputs)` yields the reason for each wrong formula that fits the answer."""

    inputs: list[tuple[Any, ...]]
    solution: Callable[..., Any]
    mistakes: Callable[..., Reasons]
    parts: tuple[str, ...]


EXERCISES: dict[str, Exercise] = {}


def exercise(
    inputs: list[Any], solution: Callable[..., Any], parts: tuple[str, ...] = ()
) -> Callable[[Any], Exercise]:
    """Make an exercise for `check`, from a function that has its name and lists its mistakes.

    Parameters
    ----------
    inputs : list of tuple
        The arguments of each call that an answer is tried on.
    solution : function
        A right answer. It returns a number, or several.
    parts : tuple of str, optional
        The name of each number, if there are several. The feedback then says which are wrong.

    Returns
    -------
    decorator
        For a function that takes `gives` and then the arguments, and yields feedback.

    Examples
    --------
    >>> import evalkit as ek
    >>> @ek.exercise([(1, 3), (2, 5)], lambda fn, tp: fn / (fn + tp))  # doctest: +SKIP
    ... def miss_rate(gives, fn, tp):
    ...     if gives(tp / (fn + tp)):
    ...         yield "This is recall."
    """

    def add(mistakes: Callable[..., Reasons]) -> Exercise:
        EXERCISES[mistakes.__name__] = Exercise(inputs, solution, mistakes, parts)
        return EXERCISES[mistakes.__name__]

    return add


BRACKETS = N_("Brackets are missing. To divide by a sum, write a / (b + c), not a / b + c.")
NOT_SQUARED = N_("You multiplied by 2. A square is x ** 2, with two stars.")
OUTCOMES = ("TP", "FP", "FN", "TN")

# Labels, scores and a threshold. Some scores equal their threshold, where >= and > part ways.
SCORED = [
    (array([1, 0, 1, 0, 0]), array([0.9, 0.6, 0.5, 0.2, 0.1]), 0.5),
    (array([0, 1, 1, 0, 1, 0, 0]), array([0.3, 0.8, 0.1, 0.3, 0.7, 0.2, 0.05]), 0.3),
    (array([1, 1, 1, 0, 0, 1]), array([0.95, 0.4, 0.3, 0.85, 0.2, 0.1]), 0.4),
]
COUNTS = [(9, 89, 1, 901), (30, 10, 20, 40), (2, 1, 5, 12)]
RANKED = [array([1, 0, 1, 0, 0]), array([0, 1, 1, 0, 1, 0, 0, 0]), array([1, 1, 0, 0, 0, 1, 0])]
