"""Write questions as Moodle XML, with a category for each skill.

The format: https://docs.moodle.org/en/Moodle_XML_format
"""

from base64 import b64encode
from html import escape
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from evalkit.practice.bank import Question, Skill
from tools.assessment.wording import _, to_type

PICTURE = "picture.png"  # Each question has files of its own, so one name serves for all.


def moodle_xml(drawn: list[tuple[Skill, list[Question]]]) -> bytes:
    quiz = Element("quiz")
    for skill, questions in drawn:
        names = [_("Judging classifiers"), f"{skill.lesson.number:02} {skill.lesson.title}"]
        # A single slash would start a new level.
        path = "/".join(name.replace("/", "//") for name in [*names, skill.title])
        _add_text(SubElement(quiz, "question", type="category"), "category", path)
        for number, question in enumerate(questions, 1):
            quiz.append(_question(question, f"{skill.title} ({number})"))
    indent(quiz)
    return bytes(tostring(quiz, encoding="utf-8", xml_declaration=True))


def _question(question: Question, name: str) -> Element:
    is_choice = question.kind == "choice"
    entry = Element("question", type="multichoice" if is_choice else "numerical")
    _add_text(entry, "name", name)
    asked = to_type(question, f"@@PLUGINFILE@@/{PICTURE}")
    text = _add_text(entry, "questiontext", asked, format="html")
    if question.picture:
        file = SubElement(text, "file", name=PICTURE, path="/", encoding="base64")
        file.text = b64encode(question.picture.png()).decode()
    _add_text(entry, "generalfeedback", escape(question.solution), format="html")
    SubElement(entry, "defaultgrade").text = "1"
    if is_choice:
        SubElement(entry, "single").text = "true"
        SubElement(entry, "shuffleanswers").text = "false"  # They may be "Curve A", "Curve B"...
        SubElement(entry, "answernumbering").text = "none"
    for value in question.options or question.answers():
        shown = escape(value) if is_choice else str(round(float(value), 4))
        fraction = "100" if value == question.answer else "0"
        answer = _add_text(entry, "answer", shown, fraction=fraction, format="html")
        _add_text(answer, "feedback", escape(dict(question.slips).get(value, "")), format="html")
        if not is_choice:
            SubElement(answer, "tolerance").text = str(question.tolerance)
    return entry


def _add_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element
