"""Run a student's code, and judge each question by itself."""

import ast
import io
import os
import re
from _thread import interrupt_main
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from copy import deepcopy
from threading import Timer
from types import SimpleNamespace
from typing import Any

from evalkit._support.language import N_
from tools.homework.assignment import Assignment, Question

Names = dict[str, Any]
Verdict = tuple[float | None, str]  # A mark, or None if there can be none, and the reason.
MAGIC = re.compile(r"^( *)(%%?|!)[a-zA-Z].*", re.MULTILINE)  # Such as %time and !pip.
UNANSWERED = N_("There is no answer, or its cell has a syntax error.")
NO_RETURN = N_("Your function returns nothing. End it with return, not with print.")
STOPPED = N_("The test stopped with {error}")
SLOW = N_("Not marked: the code did not finish in time, or it stopped Python.")
NO_LIBRARY = N_("Not marked: a library is missing on the marking computer. {error}")
PAID = N_("(This slip has cost a mark already.)")


def judge(
    assignment: Assignment, student_id: str, cells: list[str], seconds: float
) -> Iterator[tuple[str, Verdict]]:
    """The right numbers for each written question, and then a verdict on each of the others."""
    _ = assignment.gettext
    os.environ["STUDENT_ID"] = student_id
    key: Names = {}
    exec(assignment.key, key)
    for name, question in assignment.questions.items():
        if not question.function:
            with redirect_stdout(io.StringIO()) as printed:
                exec(question.code, dict(key))
            yield name, (None, printed.getvalue())

    notebook: Names = {"__name__": "__main__", "display": print}
    errors = [_run(statement, notebook, seconds) for statement in _statements(cells)]
    lacking = next((error for error in errors if isinstance(error, ModuleNotFoundError)), None)
    own, paid = dict(notebook), set[str]()

    def attempt(question: Question, helpers: Names) -> tuple[float | None, str, list[str]]:
        """A failed `assert` in the test costs the whole question. A `slip` costs less, and once."""
        slips: dict[str, float] = {}

        def answer(*arguments: Any, **options: Any) -> Any:
            result = own[question.function](*deepcopy(arguments), **options)
            assert result is not None, _(NO_RETURN)
            return result

        def slip(*messages: str, cost: float = 1) -> None:
            slips.update(dict.fromkeys(messages, cost))

        notebook.update(own | helpers)
        names = key | {f: notebook[f] for f in assignment.functions & set(notebook)}
        names |= {"key": SimpleNamespace(**key), "notebook": notebook, "slip": slip, "paid": paid}
        error = _run(question.code, names | {question.function: answer}, seconds)
        if isinstance(error, KeyboardInterrupt):
            return None, _(SLOW), []
        if isinstance(error, ModuleNotFoundError) or (lacking and isinstance(error, NameError)):
            return None, _(NO_LIBRARY).format(error=lacking or error), []
        if error:
            message = str(error) if isinstance(error, AssertionError) else ""
            return 0, message or _(STOPPED).format(error=f"{error!r:.200}"), []
        lost = sum(cost for message, cost in slips.items() if message not in paid)
        reasons = [f"{m} {_(PAID)}" if m in paid else m for m in slips]
        return max(question.points - lost, 0), " ".join(reasons), [*slips]

    for name, question in assignment.questions.items():
        if question.function in own:
            mark, why, slips = attempt(question, {})
            if mark != question.points:
                # The fault may lie in another answer that this one calls, and is paid for there.
                models = {f: key[f] for f in assignment.functions - {question.function}}
                if ((second := attempt(question, models))[0] or 0) > (mark or 0):
                    mark, why, slips = second
            paid.update(slips)
            yield name, (mark, why)
        elif question.function:
            yield name, (0, _(UNANSWERED))


def _statements(cells: list[str]) -> Iterator[str]:
    """One statement at a time, so that an error does not take the rest of its cell with it."""
    for cell in cells:
        with suppress(SyntaxError, ValueError):
            for node in ast.parse(MAGIC.sub(r"\1pass", cell).lstrip()).body:
                # A copy of the empty cell must not replace the answer.
                if not (isinstance(node, ast.FunctionDef) and isinstance(node.body[0], ast.Raise)):
                    yield ast.unparse(node)


def _run(code: str, names: Names, seconds: float) -> BaseException | None:
    """What stopped the code, if anything. When time is up, that is a KeyboardInterrupt."""
    timer = Timer(seconds, interrupt_main)
    try:
        timer.start()
        exec(code, names)
    except BaseException as error:
        return error
    finally:
        timer.cancel()
    return None
