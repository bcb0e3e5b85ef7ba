"""What a chapter holds, under names that are the same in every language and every release."""

import re
from functools import cache
from html import unescape

from nbformat import NotebookNode

from tools import sources, study_time
from tools.site import cells, contents

CHECK = re.compile(r"^ek\.check\((\w+)\).*", re.MULTILINE)
QUIZ = re.compile(r"""^ek\.quiz\(\s*(["'])(.*?)\1""", re.MULTILINE)
HEADING = re.compile(r"<h2>(.*?)</h2>")


def anchor(english_heading: str) -> str:
    return "part-" + "-".join(re.findall(r"\w+", plain(english_heading).lower()))


SUMMARY, OWN_DATA = "part-what-to-remember", "part-your-own-data"


def plain(html: str) -> str:
    return unescape(re.sub(r"<.*?>", "", html))


def tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def shown(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if "jupyter" not in tags(cell)]


def headings(cell: NotebookNode) -> list[str]:
    is_headed = cell.cell_type == "markdown" and study_time.HEADING.search(cell.source)
    return HEADING.findall(cells.text(cell.source)) if is_headed else []


@cache
def anchors(name: str) -> dict[str, list[str]]:
    """For each cell of a chapter, by its id, the anchors of its headings."""
    english = sources.read(contents.SOURCES[name])
    return {cell.id: [*map(anchor, headings(cell))] for cell in english.cells}


def sections(name: str, notebook: NotebookNode) -> dict[str, str]:
    """The headings in the notebook's language, by their anchors."""
    return {
        place: plain(heading)
        for cell in shown(notebook)
        for place, heading in zip(anchors(name)[cell.id], headings(cell), strict=False)
    }


def work_in_lesson(name: str, notebook: NotebookNode) -> dict[str, list[str]]:
    """The names of the quizzes and the exercises, up to the summary."""
    lesson = study_time.lesson_cells(sources.read(contents.SOURCES[name]).cells)
    in_lesson = {cell.id for cell in lesson if cell.cell_type == "code"}
    code = "\n".join(cell.source for cell in shown(notebook) if cell.id in in_lesson)
    return {"quizzes": [quiz[2] for quiz in QUIZ.finditer(code)], "exercises": CHECK.findall(code)}
