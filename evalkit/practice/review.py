"""Rounds of questions from the bank, and what the learner knows so far.

Python makes the questions, and the browser shows, marks and schedules them. Questions and the
record travel as messages and not as the widget's state, which a notebook would save.
"""

import json
import random
from collections.abc import Iterable
from html import escape
from numbers import Integral
from pathlib import Path
from typing import Any

from evalkit._support.checks import check_count
from evalkit._support.findings import InputError
from evalkit._support.language import _
from evalkit._support.text import listed
from evalkit.practice import record
from evalkit.practice.bank import FORMS, Skill, lessons, skills
from evalkit.widgets.base import Widget, module

ROUND = 8  # The most questions in a round.
TIMES_EACH = 2  # How often a round may ask about one skill.
SEEDS = 10**9


def outline(chapters: Iterable[int]) -> list[dict[str, Any]]:
    """The lessons of these chapters and their skills, as the browser gets them."""
    by_number = {lesson.number: lesson for lesson in lessons()}
    return [
        {
            "number": lesson.number,
            "file": lesson.file,
            "title": lesson.title,
            "skills": [{"name": skill.name, "title": skill.title} for skill in lesson.skills],
        }
        for lesson in map(by_number.get, dict.fromkeys(chapters))
        if lesson
    ]


def posed(skill: Skill, seed: int) -> dict[str, Any]:
    """A question with all that the browser needs to show it and to mark it."""
    question = skill.question(seed)
    parts = ("kind", "options", "answer", "tolerance", "slips", "written", "solution")
    return {
        "skill": skill.name,
        "html": question.html(),
        **{p: getattr(question, p) for p in parts},
    }


def questions_script(skill: Skill, variants: int = FORMS) -> str:
    """JavaScript with a stock of questions, for a page that has no Python."""
    stock = [posed(skill, seed) for seed in range(variants)]
    data = json.dumps(stock, ensure_ascii=False, separators=(",", ":"))
    return f'(globalThis.evalkitQuestions ??= {{}})["{skill.name}"] = {data};\n'


def fixed_round(pool: list[Skill], seed: int) -> list[dict[str, Any]]:
    """A round that depends on the seed alone, and not on anyone's record."""
    draw = random.Random(seed)
    order = draw.sample(pool, len(pool))
    starts = [draw.randrange(SEEDS) for _skill in order]
    asked = [
        (s, n + again) for again in range(TIMES_EACH) for s, n in zip(order, starts, strict=True)
    ]
    return [posed(skill, number) for skill, number in asked[:ROUND]]


class Review(Widget):
    """With `ask_lessons`, a round draws only on the lessons that the learner has done."""

    _esm = module("review.js")

    def __init__(
        self, chapters: Iterable[int], ask_lessons: bool = False, seed: int | None = None
    ) -> None:
        shown = outline(chapters)
        self._skills = {skill.name: skill for skill in skills(each["number"] for each in shown)}
        data = {"lessons": shown, "askLessons": ask_lessons, "most": ROUND, "timesEach": TIMES_EACH}
        if seed is not None:
            data["firstRound"] = fixed_round([*self._skills.values()], seed)
        super().__init__(_data=data)
        self.on_msg(lambda widget, request, buffers: widget.send(widget._reply(request)))

    def _reply(self, request: dict[str, Any]) -> dict[str, Any]:
        """The browser asks for questions, or gives new entries and asks for the record."""
        if "questions" in request:
            return {"id": request["id"], **self._questions(request["questions"])}
        try:
            kept, lines = record.add(request["entries"]), record.lines()
        except OSError:
            kept, lines = False, []
        return {"id": request["id"], "kept": kept, "lines": lines}

    def _questions(self, wanted: list[tuple[str, int]]) -> dict[str, Any]:
        try:
            questions = [posed(self._skills[name], seed) for name, seed in wanted]
        except Exception as error:  # In a teacher's new skill. Jupyter would show it nowhere.
            return {"error": f"{type(error).__name__}: {error}"}
        linked = [lesson.file for lesson in lessons() if Path(f"{lesson.file}.ipynb").exists()]
        return {"questions": questions, "linked": linked}

    def __repr__(self) -> str:
        return "\n- ".join([_("Practise these skills:"), *(s.title for s in self._skills.values())])

    def _still(self) -> dict[str, str]:
        heading, *titles = map(escape, repr(self).split("\n- "))
        items = "".join(f"<li>{title}</li>" for title in titles)
        note = escape(_("To get the questions, choose Run ▸ Run All Cells."))
        return {"text/html": f"<p><b>{heading}</b></p><ul>{items}</ul><p>{note}</p>"}

    def to_html(self) -> str:
        """A piece of HTML in which the review works with no Python and no network.

        Returns
        -------
        str

        Examples
        --------
        >>> import evalkit as ek
        >>> html = ek.review(chapters=1).to_html()
        """
        # Every < is inside a string. Escaped, none can end the script.
        stock = "".join(map(questions_script, self._skills.values())).replace("<", "\\u003c")
        return f"<script>{stock}</script>\n{super().to_html()}"


def review(chapters: int | Iterable[int] | None = None, seed: int | None = None) -> Review:
    """Practise with fresh numbers, and see which skills are new, shaky, known or due.

    Your answers are kept in `.evalkit/review.jsonl` in your home folder, and not in the notebook.

    Parameters
    ----------
    chapters : int or list of int, optional
        The chapters to ask about. By default, those whose lessons you have done.
    seed : int, optional
        With a seed, everyone gets the same first round, as a class may want. It is drawn from
        `chapters`, or from the whole course.

    Returns
    -------
    Review
        A widget. End a notebook cell with it to show it.

    Examples
    --------
    >>> import evalkit as ek
    >>> what_is_due = ek.review()
    >>> one_lesson = ek.review(chapters=1)
    >>> for_a_class = ek.review(chapters=[1, 2, 3], seed=7)
    """
    known = [lesson.number for lesson in lessons()]
    wanted = known if chapters is None else listed(chapters)
    if not wanted or not all(isinstance(each, Integral) and each in known for each in wanted):
        raise InputError("bad_chapters", known=known, given=chapters)
    if seed is not None:
        check_count(seed, "seed", 0)
        seed = int(seed)
    return Review(wanted, ask_lessons=chapters is None and seed is None, seed=seed)
