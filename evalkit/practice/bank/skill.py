"""A skill is a function that draws numbers and writes a question about them."""

import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from evalkit._support.findings import InputError
from evalkit._support.language import _
from evalkit.practice.bank.question import Question

FORMS = 60  # Seeds this far apart give the same form, whether a skill has 2, 3, 4, 5 or 6.
MOST_DRAWS = 2000

T = TypeVar("T")


class Unsuitable(Exception):
    """These numbers make a poor question."""


class Draw(random.Random):
    """Python's `random`, with what a question needs besides."""

    def __init__(self, name: str, seed: int) -> None:
        super().__init__(f"{name} {seed}")
        self.turn = seed

    def form(self, *forms: T) -> T:
        """One of the ways to ask. Seeds in a row take them in turn."""
        return forms[self.turn % len(forms)]

    def number(self, low: int, high: int, step: int = 1) -> int:
        """From `low` to `high`, both included."""
        return self.randrange(low, high + 1, step)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.sample(items, len(items))

    def require(self, condition: bool) -> None:
        """Start again with other numbers, unless this holds."""
        if not condition:
            raise Unsuitable


Writer = Callable[[Draw], Question]


class Lesson:
    def __init__(self, file: str, title: str) -> None:
        self.file, self._title = file, title
        self.number = int(file.partition("_")[0])
        self.skills: list[Skill] = []

    @property
    def title(self) -> str:
        return _(self._title)

    def skill(self, title: str) -> Callable[[Writer], Writer]:
        """Add the function below as a skill. Its name is the skill's, in every learner's record."""

        def add(write: Writer) -> Writer:
            self.skills.append(Skill(write.__name__, title, self, write))
            return write

        return add


@dataclass(frozen=True)
class Skill:
    name: str
    english_title: str
    lesson: Lesson
    write: Writer

    @property
    def title(self) -> str:
        return _(self.english_title)

    def question(self, seed: int) -> Question:
        """The question of this seed. Numbers are drawn until each slip gives its own answer."""
        draw = Draw(self.name, seed)
        for _attempt in range(MOST_DRAWS):
            with suppress(Unsuitable):
                question = self.write(draw)
                draw.require(question.tells_slips_apart())
                question.arrange(draw)
                return question
        raise InputError("no_suitable_numbers", skill=self.name, draws=MOST_DRAWS)
