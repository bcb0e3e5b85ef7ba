"""Judge each question of a student's notebook by itself."""

import io
import os
from collections.abc import Iterator
from contextlib import redirect_stdout
from copy import deepcopy
from types import SimpleNamespace
from typing import Any

from evalkit._support.language import N_
from tools.homework.assignment import Assignment, Question
from tools.homework.running import Names, Notebook, run

Verdict = tuple[float | None, str]  # A mark, or None if there can be none, and the reason.
RERUNS = 5  # A test has time to run the whole notebook this often, on top of its own limit.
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

    notebook = Notebook(cells, seconds)
    own, lacking, paid = dict(notebook.names), notebook.lacking, set[str]()

    def attempt(question: Question, helpers: Names) -> tuple[float | None, str, list[str]]:
        """A failed `assert` in the test costs the whole question. A `slip` costs less, and once."""
        slips: dict[str, float] = {}

        def answer(*arguments: Any, **options: Any) -> Any:
            result = own[question.function](*deepcopy(arguments), **options)
            assert result is not None, _(NO_RETURN)
            return result

        def slip(*messages: str, cost: float = 1) -> None:
            slips.update(dict.fromkeys(messages, cost))

        def rerun(**fixed: Any) -> Names:
            return notebook.rerun(**helpers, **fixed)

        variables = notebook.names
        variables.update(own | helpers)
        names = key | {f: variables[f] for f in assignment.functions & set(variables)}
        names |= {"key": SimpleNamespace(**key), "notebook": variables, "rerun": rerun}
        names |= {"slip": slip, "paid": paid, question.function: answer}
        error = run(question.code, names, seconds + RERUNS * notebook.seconds)
        if isinstance(error, KeyboardInterrupt):
            return None, _(SLOW), []
        if isinstance(error, ModuleNotFoundError) or (lacking and isinstance(error, NameError)):
            return None, _(NO_LIBRARY).format(error=lacking or error), []
        if error:
            message = str(error) if isinstance(error, AssertionError) else ""
            return 0, message or _(STOPPED).format(error=f"{error!r:.200}"), []
        lost = sum(cost for message, cost in slips.items() if message not in paid)
        reasons = [f"{m} {_(PAID)}" if m in paid and slips[m] else m for m in slips]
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
