"""Papers of equal difficulty, each with its key, as pages that are ready to print."""

from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from random import Random
from string import ascii_uppercase

from jinja2 import Environment, FileSystemLoader

from evalkit._support.language import get_language
from evalkit.practice.bank import Lesson, Question, Skill
from tools.assessment.drawing import alike
from tools.assessment.reasons import REASONS, Reason
from tools.assessment.wording import _, wrong_numbers

PAGES = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True)
LETTERS = ascii_uppercase
MOST_REASONS = 4
MARKS = {"choice": 1, "count": 2, "share": 2}
MINUTES_FOR_A_QUESTION, MINUTES_FOR_A_REASON = 2, 5


@dataclass
class Paper:
    letter: str
    questions: list[tuple[Skill, Question]]
    reasons: list[Reason]

    @property
    def marks(self) -> int:
        from_the_bank = sum(MARKS[question.kind] for skill, question in self.questions)
        return from_the_bank + sum(len(reason.points) for reason in self.reasons)

    @property
    def minutes(self) -> int:
        from_the_bank = MINUTES_FOR_A_QUESTION * len(self.questions)
        return from_the_bank + MINUTES_FOR_A_REASON * len(self.reasons)


class Exam:
    """Every paper asks for the same skills in the same forms, and for the same reasons."""

    def __init__(self, lessons: list[Lesson], seed: str, variants: int) -> None:
        self.seed, self.chapters = seed, [lesson.number for lesson in lessons]
        skills = [skill for lesson in lessons for skill in lesson.skills]
        drawn = [(skill, alike(skill, seed, variants)) for skill in skills]
        possible = [reason for reason in REASONS if reason.chapter in self.chapters]
        taken = Random(seed).sample(possible, min(MOST_REASONS, len(possible)))
        reasons = [reason for reason in possible if reason in taken]
        self.papers = [
            Paper(letter, [(skill, questions[place]) for skill, questions in drawn], reasons)
            for place, letter in enumerate(LETTERS[:variants])
        ]

    @property
    def code(self) -> str:
        """Pairs a paper with its key. It changes with the bank, but not with the language."""
        first = self.papers[0]
        answers = [
            (skill.name, q.options.index(q.answer) if q.options else float(q.answer))
            for skill, q in first.questions
        ]
        return sha256(repr([self.seed, answers, first.reasons]).encode()).hexdigest()[:6]

    def page(self, kind: str, paper: Paper) -> str:
        """`kind` is "paper" or "key"."""
        helpers = {"_": _, "wrong_numbers": wrong_numbers, "marks": MARKS}
        template = PAGES.get_template(f"{kind}.html")
        return template.render(helpers, exam=self, paper=paper, language=get_language())
