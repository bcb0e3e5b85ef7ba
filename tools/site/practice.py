"""The quizzes and the review, as the site needs them. No kernel makes them."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from evalkit._support.language import LOCALES, get_language, languages, switch_to
from evalkit.practice import review
from evalkit.practice.bank import skills
from evalkit.practice.quizzes import questions
from evalkit.widgets.base import module, standalone
from tools import sources
from tools.site import contents

REWORDED = tomllib.loads((sources.SITE / "reworded_options.toml").read_text(encoding="utf-8"))
ON_THE_MAP = [contents.number(name) for name in contents.CHAPTERS]


@contextmanager
def speaking(language: str) -> Iterator[None]:
    before = get_language()
    switch_to(language)
    try:
        yield
    finally:
        switch_to(before)


def wordings(quiz: dict[str, Any]) -> list[list[str]]:
    """Each option of a quiz that is shown, in every language, English first, and as it once was."""
    entry = questions().get(quiz["name"])
    english = [option["text"] for option in (entry["right"], *entry["wrong"])] if entry else []
    known = [
        [*(catalogue.gettext(text) for catalogue in _catalogues()), *REWORDED.get(text, [])]
        for text in english
    ]
    shown = [option["text"] for option in quiz["options"]]
    return [next((texts for texts in known if text in texts), [text]) for text in shown]


@cache
def _catalogues() -> list[sources.Translations]:
    return [sources.finished(LOCALES / f"{language}.po") for language in languages()]


def whole_review(language: str) -> str:
    with speaking(language):
        return standalone(review.Review(ON_THE_MAP, ask_lessons=True).get_state())


def skills_by_chapter(language: str) -> dict[int, list[dict[str, str]]]:
    with speaking(language):
        return {lesson["number"]: lesson["skills"] for lesson in review.outline(ON_THE_MAP)}


def write_questions(folder: Path, language: str) -> None:
    """The review loads these when a round starts."""
    with speaking(language):
        for skill in skills(ON_THE_MAP):
            sources.write(folder / f"{skill.name}.js", review.questions_script(skill))


def record_script() -> str:
    """The review's own code for its record. A page in a folder cannot import a module."""
    source = module("review_record.js")
    names = re.findall(r"^export (?:const|function) (\w+)", source, re.MULTILINE)
    body = re.sub(r"^export ", "", source, flags=re.MULTILINE)
    return f"const reviewRecord = (() => {{\n{body}\nreturn {{ {', '.join(names)} }};\n}})();\n"
