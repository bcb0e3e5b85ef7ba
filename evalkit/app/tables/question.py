"""What the reader asks, where the facts leave more than one reading."""

from typing import Any

from evalkit._support.findings import Finding, InputError, Spelling, python_spelling


class Question(InputError):
    """All that is open. Its fact `points` holds a Finding for each, made by `point`."""

    def __init__(self, *points: Finding) -> None:
        super().__init__("question", points=points)

    @property
    def answers(self) -> dict[str, list[Any]]:
        """Each argument that can answer a point, with its candidates."""
        answers: dict[str, list[Any]] = {}
        for open_point in self.facts["points"]:
            for argument, candidates in open_point.facts["answers"].items():
                answers.setdefault(argument, []).extend(candidates)
        return answers

    def worded(self, spell: Spelling = python_spelling) -> str:
        return "\n".join(open_point.worded(spell) for open_point in self.facts["points"])


def point(code: str, answers: dict[str, list[Any]], **facts: Any) -> Finding:
    """One open point. `answers` maps each argument that can settle it to its candidates."""
    return Finding(code, answers=answers, **answers, **facts)


def ask(code: str, answers: dict[str, list[Any]], **facts: Any) -> Question:
    """A question with one point."""
    return Question(point(code, answers, **facts))
