"""What can be said about a wrong answer to any exercise.

Each sentence states only what is so on every input. None guesses at the learner's formula:
two different mistakes can look alike from here, and only the exercise can tell them apart.
"""

from typing import Any

import numpy as np

from evalkit._support.language import N_, _
from evalkit.practice.exercises.base import Reasons

PERCENTAGE = N_("This is a percentage. Return a plain share, such as 0.25 for 25%.")
MOST_DIGITS = 8  # With more, a rounded answer counts as right.


def general_mistakes(results: list[Any], expected: list[Any], parts: tuple[str, ...]) -> Reasons:
    """What is wrong with the results for all the inputs. The first sentence is the one to show."""
    yield from _not_numbers(results)
    given, wanted = [*map(_numbers, results)], [*map(_numbers, expected)]
    if all(same(mine.ravel(), right.ravel()) for mine, right in zip(given, wanted, strict=True)):
        yield _("The numbers are right, but not their shape. Look for extra brackets or a column.")
    if len(given) > 1 and all(same(mine, given[0]) for mine in given) and _varies(wanted):
        yield _("Your answer is the same for every input. Work it out from the arguments.")
    if all(mine.shape == right.shape for mine, right in zip(given, wanted, strict=True)):
        yield from _wrong_numbers(
            np.concatenate(given, axis=None), np.concatenate(wanted, axis=None)
        )
        if parts:
            yield from _wrong_parts(np.transpose(given), np.transpose(wanted), parts)
    elif parts and all(mine.size != len(parts) for mine in given):
        sentence = _("Return {count} numbers, with commas between them: {parts}.")
        yield sentence.format(count=len(parts), parts=", ".join(parts))
    elif all(right.ndim == 0 for right in wanted) and all(mine.size > 1 for mine in given):
        yield _("Your answer has several numbers. Return one.")


def same(result: Any, expected: Any) -> bool:
    mine, theirs = _numbers(result), _numbers(expected)
    return mine.shape == theirs.shape and np.allclose(mine, theirs, rtol=1e-6, atol=1e-9)


def _not_numbers(results: list[Any]) -> Reasons:
    values = [v for result in results for v in (result if type(result) is tuple else [result])]
    if all(isinstance(value, str) and value.endswith("%") for value in values):
        yield _(PERCENTAGE)
    if any(isinstance(value, str) for value in values):
        yield _("This is text. Return a number, with no quotation marks or formatting.")
    if any(map(callable, values)):
        yield _("This is a function, not its result. Call it with brackets, as in x.mean().")
    if any(isinstance(value, dict | set) for value in values):
        yield _("This is a dictionary or a set. Return the numbers alone, with no curly brackets.")
    if any(result is None for result in results):
        yield _("For some inputs your function returns nothing. Every branch needs a return.")
    if any(isinstance(value, float) and not np.isfinite(value) for value in values):
        yield _("Your answer holds nan or inf. Look for a division by 0, or the mean of no cases.")


def _wrong_numbers(given: np.ndarray, wanted: np.ndarray) -> Reasons:
    """Both hold the numbers for all the inputs, one after another."""
    are_shares = np.all(abs(wanted) <= 1) and not same(wanted, wanted.round())
    if _is_rounded(given, wanted):
        yield _("Your answer is right, but rounded. Return it with all its digits.")
    if are_shares and (same(given, 100 * wanted) or _is_rounded(given, 100 * wanted)):
        yield _(PERCENTAGE)
    if same(given, -wanted):
        yield _("The size is right, but the sign is reversed.")
    if are_shares and same(given, 1 - wanted):
        yield _("Your answer is 1 minus the right one.")
    if same(given * wanted, np.ones_like(wanted)):
        yield _("Your answer is 1 divided by the right one: the fraction is upside down.")


def _wrong_parts(given: np.ndarray, wanted: np.ndarray, parts: tuple[str, ...]) -> Reasons:
    """Both have a row for each part, and a column for each input."""
    rows = zip(parts, given, wanted, strict=True)
    wrong = [part for part, mine, right in rows if not same(mine, right)]
    facts = {"wrong": ", ".join(wrong), "parts": ", ".join(parts)}
    if all(any(same(mine, right) for mine in given) for right in wanted):
        yield _("These have changed places: {wrong}. The order is {parts}.").format(**facts)
    if len(wrong) < len(parts):
        yield _("Part of your answer is right. Look again at {wrong}.").format(**facts)


def _is_rounded(given: np.ndarray, exact: np.ndarray) -> bool:
    """Whether `given` is `exact` to some number of digits. A final 5 may go up or down."""
    fewest = 0 if abs(exact).max() > 1 else 1  # A rate of plain 0 or 1 is more likely a guess.
    return any(
        np.allclose(given, given.round(digits), rtol=1e-12, atol=0)
        and np.all(abs(given - exact) <= 0.501 / 10**digits)
        for digits in range(fewest, MOST_DIGITS + 1)
    )


def _varies(values: list[np.ndarray]) -> bool:
    return not all(same(value, values[0]) for value in values)


def _numbers(value: Any) -> np.ndarray:
    """A result as floats, or NaN if it is not made of numbers."""
    try:
        return np.asarray(np.add(value, 0), dtype=float)  # Adding refuses text such as "0.5".
    except (TypeError, ValueError, OverflowError):
        return np.array(np.nan)
