"""Questions with fresh numbers. The review, the exam and the exported quizzes all draw from here.

Each file `lesson_*.py` holds the skills of one lesson.
"""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from pathlib import Path

from evalkit.practice.bank.picture import Picture as Picture
from evalkit.practice.bank.question import Question as Question
from evalkit.practice.bank.skill import FORMS as FORMS
from evalkit.practice.bank.skill import Lesson as Lesson
from evalkit.practice.bank.skill import Skill as Skill


@cache
def lessons() -> list[Lesson]:
    files = sorted(Path(__file__).parent.glob("lesson_*.py"))
    return [import_module(f"{__name__}.{file.stem}").lesson for file in files]


def skills(chapters: Iterable[int] | None = None) -> list[Skill]:
    """The skills of these chapters, or of all, in the order of the course."""
    every = [skill for lesson in lessons() for skill in lesson.skills]
    if chapters is None:
        return every
    wanted = set(chapters)
    return [skill for skill in every if skill.lesson.number in wanted]
