"""What the reader asks, where the facts leave more than one reading."""

from typing import Any

from evalkit._support.findings import InputError, Spelling, python_spelling


class Question(InputError):
    """An open point. A fact that is a list under an argument's name holds the possible answers."""

    more: tuple["Question", ...] = ()  # The other open points, which are asked with it.

    @property
    def answers(self) -> dict[str, list[Any]]:
        """The candidates of all the points, by argument."""
        answers: dict[str, list[Any]] = {}
        for point in self, *self.more:
            for name, fact in point.facts.items():
                if isinstance(fact, list):
                    answers.setdefault(name, []).extend(fact)
        return answers

    def worded(self, spell: Spelling = python_spelling) -> str:
        return "\n".join(InputError.worded(point, spell) for point in (self, *self.more))


def at_once(points: list[Question]) -> Question:
    """The first of these points, with the others to be asked with it."""
    points[0].more = tuple(points[1:])
    return points[0]
