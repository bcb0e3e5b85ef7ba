"""Notes, warnings and errors as data: a code and its facts, put into words only when shown.

The sentence for each code is in a `messages.toml`, in the folder of the code that uses it.
"""

import inspect
import tomllib
import traceback
import warnings
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from evalkit._support import text
from evalkit._support.language import _

PACKAGE = Path(__file__).parent.parent
MESSAGE_FILES = sorted(PACKAGE.rglob("messages.toml"))

# From an argument's name and its value (or ""), to what the user must type or click.
Spelling = Callable[[str, str], str]


def python_spelling(name: str, value: str) -> str:
    return f"{name}={value}" if value else name


class Finding:
    """Something to tell the user. Code reads `code` and `facts`, and never the sentence."""

    def __init__(self, code: str, /, **facts: Any) -> None:
        self.code, self.facts = code, facts

    def worded(self, spell: Spelling = python_spelling) -> str:
        """The sentence in the current language, with arguments spelled for the place it shows."""
        facts = {name: _written(fact, spell) for name, fact in self.facts.items()}
        # The template is split before it is filled, so the user's own text is never an argument.
        pieces = [piece.format(**facts) for piece in _(messages()[self.code]).split("`")]
        arguments = (piece.partition("=") for piece in pieces[1::2])
        pieces[1::2] = [spell(name, value) for name, _equals, value in arguments]
        return "".join(pieces)

    def __str__(self) -> str:
        return self.worded()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.code!r}, **{self.facts!r})"

    @property
    def args(self) -> Any:
        """Where programs look for the message of an error or a warning."""
        return (self.worded(),)


class InputError(Finding, ValueError):  # type: ignore[override]
    """Input that cannot be used."""

    def _render_traceback_(self) -> list[str]:
        """Jupyter shows this in place of a long traceback through our own code."""
        steps = traceback.extract_tb(self.__traceback__)
        outside = [step for step in steps if not Path(step.filename).is_relative_to(PACKAGE)]
        lines = [f"ValueError: {self}"]
        if outside:
            where = _("In the call that starts on line {number}: {code}")
            lines.append(where.format(number=outside[-1].lineno, code=outside[-1].line))
        return lines


class InputWarning(Finding, UserWarning):  # type: ignore[override]
    """Input that can be used, but is probably not what the user meant."""


def warn(code: str, /, **facts: Any) -> None:
    """Warn at the user's own line, however deep in the package we are."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("evalkit."):
        frame, level = frame.f_back, level + 1
    warnings.warn(InputWarning(code, **facts), stacklevel=level)


@cache
def messages() -> dict[str, str]:
    """The English sentence for every code."""
    files = [tomllib.loads(path.read_text(encoding="utf-8")) for path in MESSAGE_FILES]
    return {code: sentence for file in files for code, sentence in file.items()}


def _written(fact: Any, spell: Spelling) -> Any:
    if isinstance(fact, Finding):
        return fact.worded(spell)
    return text.listing(fact) if isinstance(fact, list) else fact
