"""Write exam papers with their keys, or quizzes for Moodle and Canvas."""

import argparse
import secrets
import shutil
from pathlib import Path

import evalkit as ek
from evalkit._support.language import get_language, languages
from evalkit.practice.bank import Lesson
from tools import sources
from tools.assessment.canvas import canvas_zip
from tools.assessment.drawing import chosen_lessons, varied
from tools.assessment.exam import LETTERS, Exam
from tools.assessment.moodle import moodle_xml
from tools.jupyterlab import chromium

USUAL_VARIANTS = {"exam": 4, "quizzes": 20}
MOST_VARIANTS = {"exam": len(LETTERS), "quizzes": 200}


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.assessment", description=__doc__)
    parser.add_argument("kind", choices=USUAL_VARIANTS)
    parser.add_argument("--variants", type=int, help="how many papers, or questions for each skill")
    parser.add_argument("--seed", help="any secret text. Without it, one is drawn at random")
    parser.add_argument("--chapters", default="", help="such as 1-5,13. Without it, the whole map")
    parser.add_argument("--language", choices=languages(), default="en")
    parser.add_argument("--out", type=Path, default=sources.ROOT)
    options = parser.parse_args(arguments)
    variants = USUAL_VARIANTS[options.kind] if options.variants is None else options.variants
    if not 1 <= variants <= MOST_VARIANTS[options.kind]:
        parser.error(f"the number of variants must be from 1 to {MOST_VARIANTS[options.kind]}")
    try:
        lessons = chosen_lessons(options.chapters)
    except ValueError as error:
        parser.error(str(error))
    ek.set_language(options.language)
    write = write_exam if options.kind == "exam" else write_quizzes
    write(
        options.out.resolve() / options.kind,
        lessons,
        options.seed or secrets.token_hex(8),
        variants,
    )


def write_exam(out: Path, lessons: list[Lesson], seed: str, variants: int) -> None:
    exam = Exam(lessons, seed, variants)
    # Each exam has a folder of its own, so that a new one never replaces the key to an old one.
    folder, pages = out / exam.code / get_language(), []
    for kind in ("paper", "key"):
        for paper in exam.papers:
            pages.append(folder / f"{kind}s" / f"{kind}_{paper.letter}.html")
            sources.write(pages[-1], exam.page(kind, paper))
    if shutil.which("chromium"):
        print_to_pdf(pages)
    print(f"Print the files in {folder / 'papers'}")
    print(f"Keep to yourself the keys, which hold the seed, in {folder / 'keys'}")


def print_to_pdf(pages: list[Path]) -> None:
    """Replace each web page by its PDF."""
    with chromium() as browser:
        tab = browser.new_page()
        for page in pages:
            tab.goto(page.as_uri())
            tab.pdf(path=page.with_suffix(".pdf"), prefer_css_page_size=True)
            page.unlink()


def write_quizzes(out: Path, lessons: list[Lesson], seed: str, variants: int) -> None:
    folder = out / get_language()
    for lesson in lessons:
        drawn = [(skill, varied(skill, seed, variants)) for skill in lesson.skills]
        sources.write(folder / "moodle" / f"{lesson.file}.xml", moodle_xml(drawn))
        title = f"{lesson.number}. {lesson.title}"
        sources.write(folder / "canvas" / f"{lesson.file}.zip", canvas_zip(title, drawn))
        print(f"{lesson.file}: {sum(len(questions) for skill, questions in drawn)} questions")
    print(f"Import the files in {folder / 'moodle'} or in {folder / 'canvas'}")


if __name__ == "__main__":
    main()
