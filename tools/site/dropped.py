"""Find the lines that still speak of a chapter that the map has dropped."""

import re
from collections.abc import Iterator
from pathlib import Path

from tools import sources
from tools.site import contents
from tools.site.cache import PACKAGE

_NUMBER = r"\[?\d+\b(?:\]\([^)]*\))?"  # It may be a link.
_CHAPTERS = re.compile(rf"\b(?:chapter|lesson)s? {_NUMBER}(?:(?:,| and| or| to) {_NUMBER})*", re.I)
_LINK = re.compile(r"\]\([^)]*?(\d+)_\w+\.ipynb")


def numbers_named(line: str) -> set[int]:
    """The chapters that a line links to or names, as in "chapters 2, 4 and 6 to 8"."""
    numbers = {int(number) for number in _LINK.findall(line)}
    for phrase in _CHAPTERS.findall(line):
        plain = re.sub(r"\[|\]\([^)]*\)", "", phrase)
        for first, last in re.findall(r"(\d+)(?: to (\d+))?", plain):
            numbers.update(range(int(first), int(last or first) + 1))
    return numbers


def mentions(dropped: list[Path], files: list[Path]) -> Iterator[tuple[Path, int, list[int]]]:
    """Each file and line number, with the dropped chapters that it names."""
    gone = {contents.number(path.stem) for path in dropped}
    for path in files:
        for place, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
            if named := numbers_named(line) & gone:
                yield path, place, sorted(named)


def list_mentions() -> None:
    quizzes = sorted((PACKAGE / "practice/questions").glob("*.toml"))
    files = [*sources.CHAPTERS, *sources.TEACHING, *sources.ASSIGNMENTS, *quizzes]
    if found := list(mentions(sources.DROPPED, files)):
        print("Notice: these lines speak of a chapter that is not on the map.")
    for path, place, named in found:
        shown = path.relative_to(sources.ROOT) if path.is_relative_to(sources.ROOT) else path
        print(f"  {shown}:{place}: chapter {', '.join(map(str, named))}")
