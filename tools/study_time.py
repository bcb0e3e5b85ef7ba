"""Estimate how long each lesson and each optional part takes: `python -m tools.study_time`.

The rates are a guess for a reader whose first language is not English. Nobody was timed.
"""

import math
import re
from dataclasses import dataclass

from nbformat import NotebookNode

WORDS_A_MINUTE = 110
LINES_OF_CODE_A_MINUTE = 5
WIDGET_MINUTES = 2.5
QUIZ_MINUTES = 1
EXERCISE_MINUTES = 5
LONGEST_LESSON = 30

SUMMARY = "## What to remember"
UNTIMED = ("## Practise", "## Sources")
HEADING = re.compile(r"^## .*", re.MULTILINE)
_WIDGET = re.compile(r"ek\.(explore|workbench|widgets\.\w+)\(")
_IMPORTS = re.compile(r"^(from \S+ )?import (\([^)]*\)|.*)", re.MULTILINE)


@dataclass
class Section:
    """A `##` heading and all that follows it. The first section of a chapter has no heading."""

    heading: str
    minutes: float = 0
    is_optional: bool = False


def sections(cells: list[NotebookNode]) -> list[Section]:
    """An English chapter's sections. The lesson ends with the summary."""
    found, lesson_is_over = [Section("")], False
    for cell in cells:
        if cell.cell_type == "code":
            found[-1].minutes += _code_minutes(cell.source)
            continue
        continued, *texts = HEADING.split(cell.source)
        found[-1].minutes += _text_minutes(continued)
        for heading, text in zip(HEADING.findall(cell.source), texts, strict=True):
            found.append(Section(heading, _text_minutes(heading + text), lesson_is_over))
            lesson_is_over = lesson_is_over or heading == SUMMARY
    return found


def lesson_cells(cells: list[NotebookNode]) -> list[NotebookNode]:
    """An English chapter's cells up to its summary, or all of them if it has none."""
    for number, cell in enumerate(cells):
        if SUMMARY in cell.source:
            return cells[: number + 1]
    return cells


def lesson_minutes(chapter: list[Section]) -> int:
    return math.ceil(sum(section.minutes for section in chapter if not section.is_optional))


def part_minutes(section: Section) -> int:
    """The time to show under a heading. It is 0 for what is not an optional part."""
    return (
        math.ceil(section.minutes) if section.is_optional and section.heading not in UNTIMED else 0
    )


def optional_minutes(chapter: list[Section]) -> int:
    return sum(map(part_minutes, chapter))


def _text_minutes(markdown: str) -> float:
    return len(markdown.split()) / WORDS_A_MINUTE


def _code_minutes(code: str) -> float:
    if "ek.quiz(" in code:
        return QUIZ_MINUTES
    if "ek.check(" in code:
        return EXERCISE_MINUTES
    if "@ek.exercise(" in code:  # A teacher's definition, which the reader does not see.
        return 0
    lines = [line for line in _IMPORTS.sub("", code).splitlines() if line.strip()]
    return len(lines) / LINES_OF_CODE_A_MINUTE + WIDGET_MINUTES * len(_WIDGET.findall(code))


if __name__ == "__main__":
    from tools import sources

    for source in sources.MAP:
        chapter = sources.sections(source)
        print(
            f"{source.stem}: lesson {lesson_minutes(chapter)}, optional {optional_minutes(chapter)}"
        )
        for section in chapter:
            print(
                f"  {section.minutes:5.1f} {'+' if section.is_optional else ' '} {section.heading}"
            )
