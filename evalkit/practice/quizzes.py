"""Predict-then-reveal questions."""

import random
import tomllib
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from evalkit.language import _
from evalkit.stats.checks import check_choice
from evalkit.widgets.base import Widget, module


@cache
def questions() -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "questions.toml").read_text(encoding="utf-8"))


class Quiz(Widget):
    _esm = module("quiz.js")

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
    """One of the course's questions, with an explanation behind every option."""
    check_choice(name, "name", list(questions()))
    entry = questions()[name]
    options = [
        {"text": _(option["text"]), "why": _(option["why"]), "right": option is entry["right"]}
        for option in (entry["right"], *entry["wrong"])
    ]
    # With this seed no place holds the right answer three times running, in chapters or slides.
    random.Random(8 + list(questions()).index(name)).shuffle(options)
    return Quiz(_data={"question": _(entry["question"]), "options": options})
