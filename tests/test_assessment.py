"""The exam and the exported quizzes. Each export is read back and marked as its importer would."""

import io
import re
from base64 import b64decode
from html import unescape
from urllib.parse import unquote
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup

from evalkit.practice.bank import Picture, lessons, skills
from evalkit.practice.bank.question import Choice, Count
from tests.conftest import each_language
from tools import sources
from tools.assessment.__main__ import main
from tools.assessment.canvas import canvas_zip
from tools.assessment.drawing import chosen_lessons, varied
from tools.assessment.exam import Exam
from tools.assessment.moodle import moodle_xml
from tools.assessment.reasons import REASONS

AWKWARD = "From $5 to $9, *a* < b & `c` -- 1. [d](e)"


@pytest.fixture
def drawn(monkeypatch):
    """Questions of every skill, and two whose text and answer could trouble a format."""
    monkeypatch.setattr(Picture, "png", lambda picture: picture.svg().encode())  # PNG is slow.
    words = {"text": AWKWARD, "solution": AWKWARD}
    awkward = [
        Count(ask="How many?", answer=0, slips=[(-1200, AWKWARD)], **words),
        Choice(ask="Which?", answer=AWKWARD, slips=[("a < b", AWKWARD)], **words),
    ]
    return [*((skill, varied(skill, "seed", 3)) for skill in skills()), (skills()[0], awkward)]


def plain(html):
    return BeautifulSoup(html or "", "html.parser").get_text()


def typed(question, value):
    """What a student types: a share has two decimals."""
    return round(value, 2) if question.kind == "share" else value


def test_moodle_marks_each_answer_and_names_each_slip(drawn):
    entries = iter(ElementTree.fromstring(moodle_xml(drawn)))
    for skill, questions in drawn:
        levels = re.split("(?<!/)/(?!/)", next(entries).findtext("category/text"))
        assert len(levels) == 3 and levels[-1].replace("//", "/") == skill.title
        for question, entry in zip(questions, entries, strict=False):
            asked = entry.findtext("questiontext/text")
            assert question.text in plain(asked) and question.ask in plain(asked)
            assert plain(entry.findtext("generalfeedback/text")) == question.solution
            if question.picture:
                file = entry.find("questiontext/file")
                assert f'src="@@PLUGINFILE@@/{file.get("name")}"' in asked
                assert b64decode(file.text) == question.picture.png()
                assert question.picture.alt in unescape(asked)
            for value, why in [(question.answer, ""), *question.slips]:
                answer = next(a for a in entry.iter("answer") if matches(a, question, value))
                assert answer.get("fraction") == ("0" if why else "100")
                assert plain(answer.findtext("feedback/text")) == why
    assert next(entries, None) is None


def matches(answer, question, value):
    if question.options:
        return plain(answer.findtext("text")) == value
    distance = abs(float(answer.findtext("text")) - typed(question, value))
    return distance <= float(answer.findtext("tolerance"))


def test_canvas_draws_one_question_for_each_skill_and_accepts_only_its_answer(drawn):
    archive = ZipFile(io.BytesIO(canvas_zip("A title", drawn)))
    manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
    files = [file.get("href") for file in manifest.findall(".//{*}file")]
    assert set(files) <= set(archive.namelist())
    groups = ElementTree.fromstring(archive.read(files[0])).findall(".//{*}section/{*}section")
    for group, (_skill, questions) in zip(groups, drawn, strict=True):
        assert group.findtext(".//{*}selection_number") == "1"
        for item, question in zip(group.findall("{*}item"), questions, strict=True):
            asked = item.findtext("{*}presentation/{*}material/{*}mattext")
            assert question.text in plain(asked) and question.ask in plain(asked)
            if question.picture:
                address = unquote(BeautifulSoup(asked, "html.parser").img["src"])
                path = address.removeprefix("$IMS-CC-FILEBASE$/")
                assert path in files and archive.read(path) == question.picture.png()
            said = "".join(plain(t.text) for t in item.findall("{*}itemfeedback//{*}mattext"))
            assert question.solution in said and all(why in said for _, why in question.slips)
            assert accepted(item, question) == [question.answer]


def accepted(item, question):
    (right,) = item.findall(".//{*}respcondition[{*}setvar]")
    if question.options:
        labels = item.findall(".//{*}response_label")
        texts = {label.get("ident"): plain(label.findtext(".//{*}mattext")) for label in labels}
        assert [*texts.values()] == question.options
        return [texts[right.findtext(".//{*}varequal")]]
    low, high = (float(right.findtext(f".//{{*}}{end}")) for end in ("vargte", "varlte"))
    return [value for value in question.answers() if low <= typed(question, value) <= high]


@pytest.mark.parametrize("seed", ["one", "two", "three"])
def test_papers_are_alike_and_differ_in_their_numbers(seed):
    first, *others = Exam(lessons(), seed, 4).papers
    assert [skill for skill, _ in first.questions] == skills() and len(first.reasons) == 4
    for paper in others:
        assert (paper.marks, paper.reasons) == (first.marks, first.reasons)
        for (_, mine), (_, theirs) in zip(first.questions, paper.questions, strict=True):
            assert (mine.kind, type(mine.shown)) == (theirs.kind, type(theirs.shown))
            assert mine.html() != theirs.html() or mine.options


def test_a_seed_gives_the_same_paper_again_however_many_are_printed():
    few, many, other = (Exam(lessons(), *each) for each in [("a", 2), ("a", 5), ("b", 2)])
    assert few.page("paper", few.papers[1]) == many.page("paper", many.papers[1])
    assert few.code == many.code != other.code


@each_language
def test_the_key_fits_its_paper_and_the_paper_gives_nothing_away(language):
    with_code = Exam(lessons(), "my <secret>", 1)
    (paper,) = with_code.papers
    sheet, key = (BeautifulSoup(with_code.page(k, paper), "html.parser") for k in ("paper", "key"))
    assert "secret" not in str(sheet) and "my <secret>" in key.get_text()
    answers = [answer.get_text().strip() for answer in key.select(".answers li")]
    for (_, question), section, answer in zip(
        paper.questions, sheet.select(".columns section"), answers, strict=True
    ):
        assert question.ask in section.get_text() and question.solution in key.get_text()
        assert question.solution not in sheet.get_text()
        options = section.select(".options li")
        lettered = {f"({c})": li.get_text() for c, li in zip("abcdefgh", options, strict=False)}
        assert lettered.get(answer, answer) == question.written


def test_with_no_seed_each_exam_is_new_and_replaces_no_key(tmp_path, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda program: None)
    for _ in range(2):
        main(["exam", "--chapters", "1", "--variants", "1", "--out", str(tmp_path)])
    keys = [key.read_text(encoding="utf-8") for key in tmp_path.glob("exam/*/en/keys/key_A.html")]
    assert len({re.search('SEED="(.*?)"', key)[1] for key in keys}) == 2


def test_the_chapters_follow_the_map(monkeypatch):
    assert {reason.chapter for reason in REASONS} == {lesson.number for lesson in lessons()}
    monkeypatch.setattr(sources, "MAP", [p for p in reversed(sources.MAP) if "04" not in p.stem])
    assert [lesson.number for lesson in chosen_lessons("1, 3-5")] == [5, 3, 1]
    assert {r.chapter for r in Exam(chosen_lessons("3-5"), "a", 1).papers[0].reasons} == {3, 5}
    assert len(chosen_lessons()) == len(lessons()) - 1


@pytest.mark.parametrize("bad", ["--variants=0", "--variants=27", "--chapters=99", "--chapters=x"])
def test_a_bad_setting_is_refused(bad, tmp_path):
    with pytest.raises(SystemExit):
        main(["exam", bad, "--out", str(tmp_path)])
    assert not any(tmp_path.iterdir())
