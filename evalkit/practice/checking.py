"""Run a learner's answer on several inputs and say what it gets wrong.

This also runs in the browser, where NumPy is the only library.
"""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from inspect import signature
from operator import gt, le, lt
from typing import Any

import numpy as np

from evalkit._support.findings import InputError
from evalkit._support.language import N_, _
from evalkit.practice.exercises import EXERCISES, Exercise
from evalkit.practice.exercises.base import Gives, Reasons
from evalkit.practice.exercises.general import general_mistakes, same

# Some of Python's errors have one usual cause, which their own words do not tell a beginner.
ADVICE = {
    "truth value of an array": N_(
        "`and`, `or`, `not` and `if` need a single True or False. For arrays, use &, | and ~, "
        "with each comparison in brackets."
    ),
    "for ^": N_("In Python, a power is written x ** 2, not x ^ 2."),
    "bitwise_xor": N_("In Python, a power is written x ** 2, not x ^ 2."),
    "object is not callable": N_(
        "Round brackets after a value call it as a function. To multiply, write a * (b + c). "
        "To pick from an array, write a[i]."
    ),
}


def check(answer: Callable[..., Any]) -> None:
    """Check the function that you wrote for an exercise. Its name says which exercise.

    Parameters
    ----------
    answer : function
        Your function itself, with no brackets after it.

    Returns
    -------
    None
        The feedback is printed.

    Examples
    --------
    >>> import evalkit as ek
    >>> def flag(scores, threshold):
    ...     return scores >= threshold
    >>> ek.check(flag)
    ✓ Right on all 3 inputs.
    """
    print(feedback(getattr(answer, "__name__", ""), answer))


def feedback(name: str, answer: Callable[..., Any]) -> str:
    """What to tell a learner about their answer to an exercise. Only a right one starts with ✓."""
    if name not in EXERCISES:
        raise InputError("unknown_exercise")
    exercise = EXERCISES[name]
    calls = [f"{name}({', '.join(map(_written, inputs))})" for inputs in exercise.inputs]
    results = []
    for call, inputs in zip(calls, exercise.inputs, strict=True):
        try:
            results.append(answer(*deepcopy(inputs)))
        except Exception as error:
            problem = f"{type(error).__name__}: {error}"
            stopped = _("✗ {call} stopped with {problem}").format(call=call, problem=problem)
            advice = [_(sentence) for words, sentence in ADVICE.items() if words in problem]
            return "\n".join([stopped, *advice])
    if all(result is None or result is ... for result in results):
        prompt = _("Your turn: make {name} return its answer, then run this cell again.")
        if hasattr(answer, "__code__") and "print" in answer.__code__.co_names:
            prompt = _("✗ {name} prints, but returns nothing. Use return, not print.")
        return prompt.format(name=name)

    expected = [exercise.solution(*inputs) for inputs in exercise.inputs]
    right = list(map(same, results, expected))
    if all(right):
        return _("✓ Right on all {count} inputs.").format(count=len(right))
    first = right.index(False)
    example = _("{call} should give {expected}, and yours gave {result}.").format(
        call=calls[first], expected=_written(expected[first]), result=_written(results[first])
    )
    diagnosis = (
        _known_mistake(exercise, results)
        or next(general_mistakes(results, expected, exercise.parts), None)
        or _("Not yet. Work this case by hand, or open the hint.")
    )
    return f"✗ {diagnosis}\n{example}"


def _known_mistake(exercise: Exercise, results: list[Any]) -> str | None:
    """Why the results are wrong, if a known wrong formula gives every one of them."""
    with np.errstate(all="ignore"):  # A wrong formula may divide by zero, as the learner's did.
        first, *others = (
            list(_reasons(exercise, inputs, partial(same, result)))
            for inputs, result in zip(exercise.inputs, results, strict=True)
        )
    return next((why for why in first if all(why in reasons for reasons in others)), None)


def _reasons(exercise: Exercise, inputs: tuple[Any, ...], gives: Gives) -> Reasons:
    """The known mistakes that fit the result for one input."""
    yield from exercise.mistakes(gives, *inputs) or ()  # With no yield, it gives None.
    if "compare" in signature(exercise.solution).parameters:
        if gives(exercise.solution(*inputs, compare=gt)):
            yield _("A score equal to the threshold is flagged too: use >=, not >.")
        if any(gives(exercise.solution(*inputs, compare=low)) for low in (lt, le)):
            yield _("You flagged the low scores. Flag the high ones.")


def _written(value: Any) -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        items = ", ".join([*map(_written, value[:10]), *["…"] * (len(value) > 10)])
        return f"[{items}]" if isinstance(value, list) else f"({items})"
    return f"{value:.6g}" if isinstance(value, float) else repr(value)
