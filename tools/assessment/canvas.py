"""Write a quiz for Canvas as QTI, by way of text2qti's plain text format."""

from collections.abc import Iterator
from hashlib import sha256
from html import escape
from string import ascii_lowercase

from text2qti.config import Config
from text2qti.markdown import Image
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from evalkit.practice.bank import Question, Skill
from tools.assessment.wording import to_type, wrong_numbers

LEAST_MARGIN = 0.001  # text2qti refuses an answer of 0 that has no margin.


def canvas_zip(title: str, drawn: list[tuple[Skill, list[Question]]]) -> bytes:
    """A quiz that gives each student one question for each skill."""
    lines, images = [f"Quiz title: {title}"], {}
    for skill, questions in drawn:
        lines += ["GROUP", "pick: 1", "points per question: 1"]
        for question in questions:
            address = None
            if question.picture:
                png = question.picture.png()
                image = Image(f"{sha256(png).hexdigest()[:16]}.png", png)
                images[image.id], address = image, image.src_path
            lines += [f"Title: {skill.title}", f"1. {_as_it_is(to_type(question, address))}"]
            lines += _answers(question)
        lines.append("END_GROUP")
    quiz = Quiz("\n".join(lines), config=Config())
    quiz.images.update(images)
    return bytes(QTI(quiz).zip_bytes())


def _answers(question: Question) -> Iterator[str]:
    yield f"... {_as_it_is(escape(question.solution))}"
    if question.kind == "choice":
        for letter, option in zip(ascii_lowercase, question.options, strict=False):
            yield f"{'*' * (option == question.answer)}{letter}) {_as_it_is(escape(option))}"
            if why := dict(question.slips).get(option):
                yield f"... {_as_it_is(escape(why))}"
    else:
        # Canvas marks every number that a question lists as right, so a slip cannot have its own.
        if slips := wrong_numbers(question):
            yield f"- {_as_it_is(''.join(f'<p>{escape(slip)}</p>' for slip in slips))}"
        yield f"= {question.answer:.4f} +- {max(question.tolerance, LEAST_MARGIN)}"


def _as_it_is(html: str) -> str:
    """One line, in which text2qti will find no Markdown and no formula."""
    return "<div>" + html.replace("$", "&#36;").replace("\n", "&#10;") + "</div>"
