"""The words around a question, in the language that evalkit is set to."""

from functools import cache

from evalkit._support.language import N_, get_language
from evalkit.practice.bank import Question
from evalkit.practice.bank.question import written
from tools import sources

HOW_TO_TYPE = {
    "share": N_("Type a decimal with two places, such as 0.25."),
    "count": N_("Type a plain number, such as 1200."),
}


def _(english: str) -> str:
    return _catalogue(get_language()).gettext(english)


@cache
def _catalogue(language: str) -> sources.Translations:
    return sources.translations(sources.ASSESSMENT, language)


def to_type(question: Question, image: str | None) -> str:
    """The question as HTML, with the form of number that Moodle and Canvas can read."""
    advice = f"<p>{_(HOW_TO_TYPE[question.kind])}</p>" if question.kind in HOW_TO_TYPE else ""
    return question.html(image) + advice


def wrong_numbers(question: Question) -> list[str]:
    """A sentence for each known slip in a question that asks for a number."""
    if question.kind == "choice":
        return []
    shown = "{:.2f}".format if question.kind == "share" else written
    sentence = _("Wrong answer {wrong}: {why}")
    return [sentence.format(wrong=shown(wrong), why=why) for wrong, why in question.slips]
