"""Run a student's notebook as JupyterLab did, but with no shell, and past every error."""

import ast
import sys
from _thread import interrupt_main
from collections.abc import Iterator
from contextlib import suppress
from inspect import isfunction, ismodule
from threading import Timer
from time import monotonic
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager

Names = dict[str, Any]
# These cell magics hold Python that the notebook goes on to use. Others, such as %%bash, do not.
MAGICS_WITH_PYTHON = ("%%time", "%%capture", "%%prun", "%%writefile")


class Notebook:
    """A notebook that has been run. `names` holds its variables."""

    def __init__(self, cells: list[str], seconds: float) -> None:
        self.names = _new_names()
        self.lacking: ModuleNotFoundError | None = None
        self.statements: list[str] = []  # Those that ran with no error.
        self.seconds = 0.0  # The time that they took.
        tools: Names = {}
        for statement in (statement for cell in cells for statement in _statements(cell)):
            start = monotonic()
            error = run(statement, self.names, seconds)
            if error is None:
                self.statements.append(statement)
                self.seconds += monotonic() - start
            elif isinstance(error, ModuleNotFoundError):
                self.lacking = self.lacking or error
            tools |= {name: value for name, value in self.names.items() if _is_tool(value)}
        # A later line such as `metrics = {...}` must not break an answer that had worked.
        self.names |= {
            name: tool for name, tool in tools.items() if not callable(self.names.get(name))
        }

    def rerun(self, **fixed: Any) -> Names:
        """The variables after another run, in which these names always have these values."""
        names = _new_names()
        for statement in self.statements:
            with suppress(Exception):
                exec(statement, names)
            names |= fixed
        return names


def run(code: str, names: Names, seconds: float) -> BaseException | None:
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


class _Shell:
    """What IPython's syntax calls. `!pip install` and its like must not run on this computer."""

    def run_line_magic(self, magic: str, line: str) -> Any:
        if magic != "time":
            return None
        caller = sys._getframe(1)
        is_expression = isinstance(ast.parse(line).body[0], ast.Expr)
        return (eval if is_expression else exec)(line, caller.f_globals, caller.f_locals)

    def __getattr__(self, name: str) -> Any:
        return lambda *arguments, **options: None


def _new_names() -> Names:
    return {"__name__": "__main__", "display": print, "get_ipython": _Shell}


def _is_tool(value: Any) -> bool:
    return ismodule(value) or isfunction(value)


def _statements(cell: str) -> Iterator[str]:
    """One statement at a time, so that an error does not take the rest of its cell with it."""
    lines = cell.strip("\r\n").split("\n")
    magic = lines[0].strip().partition(" ")[0]
    if magic in MAGICS_WITH_PYTHON:
        lines = lines[1:]
    for node in _readable(lines):
        # A copy of the empty cell must not replace the answer.
        if not (isinstance(node, ast.FunctionDef) and isinstance(node.body[0], ast.Raise)):
            yield ast.unparse(node)


def _readable(lines: list[str]) -> Iterator[ast.stmt]:
    """The statements in these lines, without any that Python cannot read.

    A statement can end only before a line that is not indented. Take as many lines as can be
    read together. If none can, leave out the first statement.
    """
    ends = [place for place, line in enumerate(lines) if line[:1].strip() not in ("", "#")]
    start = 0
    while start < len(lines):
        possible = [end for end in (*ends, len(lines)) if end > start]
        for end in reversed(possible):
            with suppress(SyntaxError, ValueError):
                python = TransformerManager().transform_cell("\n".join(lines[start:end]))
                yield from ast.parse(python).body
                break
        start = end
