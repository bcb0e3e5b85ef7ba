"""Predict-then-reveal questions."""

import random
import tomllib
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import traitlets

from evalkit._support.checks import check_choice
from evalkit._support.language import _
from evalkit.widgets.base import Widget, module


@cache
def questions() -> dict[str, Any]:
    files = sorted((Path(__file__).parent / "questions").glob("*.toml"))
    return tomllib.loads("\n".join(file.read_text(encoding="utf-8") for file in files))


class Quiz(Widget):
    _esm = module("quiz.js")
    _chosen: Any = traitlets.List(traitlets.Int()).tag(sync=True)  # Positions of options tried.

    def __repr__(self) -> str:
        return "\n- ".join([self._data["question"], *(o["text"] for o in self._data["options"])])

    def _still(self) -> dict[str, str]:
        """Folded answers serve a reader with no kernel better than a picture would."""
        options = "".join(
            f"<details><summary>{escape(option['text'])}</summary>"
            f"<b>{_('✓ Right.') if option['right'] else _('✗ Not quite.')}</b> "
            f"{escape(option['why'])}</details>"
            for option in self._data["options"]
        )
        return {"text/html": f"<p><b>{escape(self._data['question'])}</b></p>{options}"}


def quiz(name: str) -> Quiz:
    """One of the course's questions, with an explanation behind every option.

    Parameters
    ----------
    name : str
        The question's id, as the chapters use it.

    Returns
    -------
    Quiz
        A widget. End a notebook cell with it to show it.

    Examples
    --------
    >>> import evalkit as ek
    >>> question = ek.quiz("slide_left")
    """
    check_choice(name, "name", list(questions()))
    entry = questions()[name]
    options = [
        {"text": _(option["text"]), "why": _(option["why"]), "right": option is entry["right"]}
        for option in (entry["right"], *entry["wrong"])
    ]
    # The name is the seed, so adding a question leaves the order of the others' options alone.
    random.Random(name).shuffle(options)
    return Quiz(_data={"name": name, "question": _(entry["question"]), "options": options})
