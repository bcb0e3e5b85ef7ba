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
from evalkit._support.language import _
from evalkit.practice.exercises import EXERCISES, Exercise
from evalkit.practice.exercises.base import Gives, Reasons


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
            return _("✗ {call} stopped with {problem}").format(call=call, problem=problem)
    if all(result is None or result is ... for result in results):
        prompt = _("Your turn: make {name} return its answer, then run this cell again.")
        if hasattr(answer, "__code__") and "print" in answer.__code__.co_names:
            prompt = _("✗ {name} prints, but returns nothing. Use return, not print.")
        return prompt.format(name=name)

    expected = [exercise.solution(*inputs) for inputs in exercise.inputs]
    right = list(map(_same, results, expected))
    if all(right):
        return _("✓ Right on all {count} inputs.").format(count=len(right))
    first = right.index(False)
    example = _("{call} should give {expected}, and yours gave {result}.").format(
        call=calls[first], expected=_written(expected[first]), result=_written(results[first])
    )
    diagnosis = (
        _known_mistake(exercise, results)
        or _wrong_form(results, expected)
        or _("Not yet. Work this case by hand, or open the hint.")
    )
    return f"✗ {diagnosis}\n{example}"


def _known_mistake(exercise: Exercise, results: list[Any]) -> str | None:
    """Why the results are wrong, if a known wrong formula gives every one of them."""
    first, *others = (
        list(_reasons(exercise, inputs, partial(_same, result)))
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


def _wrong_form(results: list[Any], expected: list[Any]) -> str | None:
    """Why the results are wrong, if they are the right numbers in another form."""
    percentage = _("This is a percentage. Return a plain share, such as 0.25 for 25%.")
    if all("%" in str(result) for result in results):
        return percentage
    if any(isinstance(result, str) for result in results):
        return _("This is text. Return a number, with no quotation marks or formatting.")
    if all(map(_same, map(_flat, results), map(_flat, expected))):
        return _("The numbers are right, but not their shape. Look for extra brackets or a column.")
    if [_numbers(r).shape for r in results] != [_numbers(e).shape for e in expected]:
        return None
    given, wanted = (np.hstack([*map(_flat, side)]) for side in (results, expected))
    whole = _same(wanted, wanted.round())
    rates = not whole and np.all(abs(wanted) <= 1)
    if _is_rounded(given, wanted):
        return _("Your answer is right, but rounded. Return it with all its digits.")
    if rates and (_same(given, 100 * wanted) or _is_rounded(given, 100 * wanted)):
        return percentage
    if rates and _is_undivided(given, wanted):
        return _("This is a count or a sum, not a rate. Divide it by the total that it is part of.")
    if whole and _is_undivided(wanted, given):
        return _("This is a rate or a mean. Return the count or the sum, without dividing.")
    return None


def _is_rounded(given: np.ndarray, exact: np.ndarray) -> bool:
    """Whether `given` is `exact` to some number of digits. A final 5 may go up or down."""
    fewest = 0 if abs(exact).max() > 1 else 1  # A rate of plain 0 or 1 is more likely a guess.
    return any(
        np.allclose(given, given.round(digits), rtol=1e-12, atol=0)
        and np.all(abs(given - exact) <= 0.501 / 10**digits)
        for digits in range(fewest, 9)
    )


def _is_undivided(counts: np.ndarray, rates: np.ndarray) -> bool:
    """Whether each count is its rate times a whole total, which changes with the input."""
    totals = (counts[rates != 0] / rates[rates != 0]).round(6)
    whole = np.all(totals == totals.round()) and np.all(totals >= 1)
    return bool(whole and len(set(totals)) > 1 and not counts[rates == 0].any())


def _numbers(value: Any) -> np.ndarray:
    """A result as floats, or NaN if it is not made of numbers."""
    try:
        return np.asarray(np.add(value, 0), dtype=float)  # Adding refuses text such as "0.5".
    except (TypeError, ValueError, OverflowError):
        return np.array(np.nan)


def _flat(value: Any) -> np.ndarray:
    return _numbers(value).ravel()


def _same(result: Any, expected: Any) -> bool:
    mine, theirs = _numbers(result), _numbers(expected)
    return mine.shape == theirs.shape and np.allclose(mine, theirs, rtol=1e-6, atol=1e-9)


def _written(value: Any) -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        items = ", ".join([*map(_written, value[:10]), *["…"] * (len(value) > 10)])
        return f"[{items}]" if isinstance(value, list) else f"({items})"
    return f"{value:.6g}" if isinstance(value, float) else repr(value)
