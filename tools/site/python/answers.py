"""Run what a learner has typed on the site, and give the feedback that `ek.check` gives."""

import ast
import io
import json
import traceback
from contextlib import redirect_stderr, redirect_stdout, suppress
from typing import Any

import numpy as np

import evalkit as ek
from evalkit.practice.checking import feedback

FILE = "<answer>"
MOST_PRINTED = 4000  # characters


class Printed(io.StringIO):
    """It stops growing, as a loop may print without end."""

    def write(self, text: str) -> int:
        super().write(text[: max(MOST_PRINTED + 1 - self.tell(), 0)])
        return len(text)

    def shown(self) -> str:
        text = self.getvalue()
        return f"{text[:MOST_PRINTED]}…" if len(text) > MOST_PRINTED else text


def check(request: str) -> str:
    """From JSON with the arguments of `judge`, to JSON with the feedback and what was printed."""
    printed = Printed()
    with redirect_stdout(printed), redirect_stderr(printed):
        said = judge(**json.loads(request))
    return json.dumps({"feedback": said, "printed": printed.shown()})


def judge(name: str, code: str, earlier: list[str], words: dict[str, str]) -> str:
    def _(english: str) -> str:
        return words.get(english, english)

    names = _defined_by(earlier)
    names.pop(name, None)
    try:
        exec(compile(code, FILE, "exec"), names)
        if not callable(names.get(name)):
            return _("✗ Your code must define a function named {name}.").format(name=name)
        if (said := feedback(name, names[name])).startswith(("✓", "✗")):
            return said
        # The only feedback with no mark tells a learner to run the cell, and a page has none.
        return _("Your turn: make {name} return its answer, then press Check.").format(name=name)
    except SyntaxError as error:
        # The first line would name a file that the learner has never seen.
        lines = [line for line in traceback.format_exception_only(error) if FILE not in line]
        said = _("✗ Python cannot read line {line}.").format(line=error.lineno or 1)
        return f"{said}\n{''.join(lines)}".rstrip()
    except ModuleNotFoundError as error:
        said = _("✗ There is no {name} here. This page has NumPy and Python's own modules.")
        return said.format(name=error.name)
    except BaseException as error:  # Even exit() must leave Python ready for the next answer.
        steps = traceback.extract_tb(error.__traceback__)
        line = [1, *(step.lineno for step in steps if step.filename == FILE)][-1]
        problem = f"{type(error).__name__}: {error}"
        return _("✗ Line {line} stopped with {problem}").format(line=line, problem=problem)


def _defined_by(cells: list[str]) -> dict[str, Any]:
    """As in the notebook, an answer can use the imports and the functions of the cells above it."""
    names: dict[str, Any] = {"__name__": "__main__", "np": np, "ek": ek}
    for cell in cells:
        with suppress(SyntaxError):
            for node in ast.parse(cell).body:
                is_definition = isinstance(node, ast.FunctionDef | ast.Import | ast.ImportFrom)
                if is_definition or "@ek.exercise(" in cell:
                    with suppress(Exception):  # Most libraries are not in the browser.
                        exec(compile(ast.Module([node], []), "<above>", "exec"), names)
    return names
