"""Choose lessons, and draw questions from them with a seed that only the teacher knows."""

import re
from collections.abc import Iterable
from random import Random

from evalkit.practice.bank import FORMS, Lesson, Question, Skill, lessons
from tools import sources

TRIES = 5  # Draws for each question that is wanted, as some draws repeat an earlier one.


def chosen_lessons(chapters: str = "") -> list[Lesson]:
    """The lessons on the map, in its order. `chapters`, such as "1-5,13", keeps only those."""
    by_file = {lesson.file: lesson for lesson in lessons()}
    on_map = [by_file[path.stem] for path in sources.MAP if path.stem in by_file]
    if not chapters:
        return on_map
    known, wanted = {lesson.number for lesson in on_map}, set[int]()
    for part in chapters.replace(",", " ").split():
        span = re.fullmatch(r"(\d+)(?:[-–](\d+))?", part)
        numbers = range(int(span[1]), int(span[2] or span[1]) + 1) if span else range(0)
        if not (found := {number for number in known if number in numbers}):
            raise ValueError(f"“{part}” is no lesson on the map. Write, for example, 1-5,13.")
        wanted |= found
    return [lesson for lesson in on_map if lesson.number in wanted]


def alike(skill: Skill, seed: str, count: int) -> list[Question]:
    """Questions of one form, and so of equal difficulty. They repeat only if there are too few."""
    start = _start(skill, f"exam {seed}")
    found = _different(skill, range(start, start + TRIES * count * FORMS, FORMS), count)
    return [found[number % len(found)] for number in range(count)]


def varied(skill: Skill, seed: str, count: int) -> list[Question]:
    """Up to `count` different questions, in all the skill's forms."""
    start = _start(skill, f"quiz {seed}")
    return _different(skill, range(start, start + TRIES * count), count)


def _start(skill: Skill, seed: str) -> int:
    return Random(f"{seed} {skill.name}").getrandbits(48)


def _different(skill: Skill, seeds: Iterable[int], count: int) -> list[Question]:
    found: dict[str, Question] = {}
    for question in map(skill.question, seeds):
        found.setdefault(question.html(), question)
        if len(found) == count:
            break
    return list(found.values())
