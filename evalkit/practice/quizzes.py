"""Predict-then-reveal questions."""

import random
import tomllib
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import traitlets

from evalkit._support.checks import check_choice
from evalkit._support.findings import InputError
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


def quiz(
    name: str, *, right: dict[str, str] | None = None, wrong: dict[str, str] | None = None
) -> Quiz:
    """One of the course's questions, or your own, with an explanation behind every option.

    Parameters
    ----------
    name : str
        The question's id, as the chapters use it, or the text of your own question.
    right, wrong : dict of str, optional
        The options of your own question, each with its explanation.

    Returns
    -------
    Quiz
        A widget. End a notebook cell with it to show it.

    Examples
    --------
    >>> import evalkit as ek
    >>> question = ek.quiz("slide_left")
    >>> mine = ek.quiz("Can AUC be 2?", right={"No": "It is a share."}, wrong={"Yes": "1 is best."})
    """
    question = name
    if right is None and wrong is None:
        check_choice(name, "name", list(questions()))
        entry = questions()[name]
        question = _(entry["question"])
        right = {_(entry["right"]["text"]): _(entry["right"]["why"])}
        wrong = {_(option["text"]): _(option["why"]) for option in entry["wrong"]}
    if not (isinstance(right, dict) and isinstance(wrong, dict) and right and wrong):
        raise InputError("bad_options")
    options = [
        {"text": str(text), "why": why, "right": side is right}
        for side in (right, wrong)
        for text, why in side.items()
    ]
    # The name is the seed, so adding a question leaves the order of the others' options alone.
    random.Random(name).shuffle(options)
    return Quiz(_data={"name": name, "question": question, "options": options})
