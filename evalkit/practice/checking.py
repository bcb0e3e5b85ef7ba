"""Run a learner's answer on several inputs and say what it gets wrong."""

from __future__ import annotations

from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np

from evalkit._support.findings import InputError
from evalkit._support.language import _
from evalkit.practice.exercises import EXERCISES, Exercise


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
    name = getattr(answer, "__name__", "")
    if name not in EXERCISES:
        raise InputError("unknown_exercise")
    print(_feedback(name, answer, EXERCISES[name]))


def _feedback(name: str, answer: Callable[..., Any], exercise: Exercise) -> str:
    calls = [f"{name}({', '.join(map(_written, inputs))})" for inputs in exercise.inputs]
    results = []
    for call, inputs in zip(calls, exercise.inputs, strict=True):
        try:
            results.append(answer(*deepcopy(inputs)))
        except Exception as error:
            problem = f"{type(error).__name__}: {error}"
            return _("✗ {call} stopped with {problem}").format(call=call, problem=problem)
    if all(result is None or result is ... for result in results):
        return _("Your turn: make {name} return its answer, then run this cell again.").format(
            name=name
        )

    def agreement(function: Callable[..., Any]) -> list[bool]:
        pairs = zip(results, exercise.inputs, strict=True)
        return [_same(result, function(*inputs)) for result, inputs in pairs]

    right = agreement(exercise.solution)
    if all(right):
        return _("✓ Right on all {count} inputs.").format(count=len(right))
    first = right.index(False)
    example = _("{call} should give {expected}, and yours gave {result}.").format(
        call=calls[first],
        expected=_written(exercise.solution(*exercise.inputs[first])),
        result=_written(results[first]),
    )
    diagnoses = (_(why) for mistake, why in exercise.mistakes if all(agreement(mistake)))
    diagnosis = next(diagnoses, _("Not yet. Work this case by hand, or open the hint."))
    return f"✗ {diagnosis}\n{example}"


def _same(result: Any, expected: Any) -> bool:
    try:
        mine, theirs = np.asarray(result, dtype=float), np.asarray(expected, dtype=float)
    except (TypeError, ValueError):
        return False
    return mine.shape == theirs.shape and np.allclose(mine, theirs, rtol=1e-6, atol=1e-9)


def _written(value: Any) -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        items = ", ".join([*map(_written, value[:10]), *["…"] * (len(value) > 10)])
        return f"[{items}]" if isinstance(value, list) else f"({items})"
    return f"{value:.6g}" if isinstance(value, float) else repr(value)
