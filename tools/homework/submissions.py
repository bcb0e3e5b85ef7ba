"""Read a folder or a zip as a course system gives it, and find whose each notebook is."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import filterfalse
from pathlib import Path
from typing import IO
from zipfile import ZipFile

import nbformat

from evalkit._support.language import N_, languages
from tools.homework.assignment import Assignment

LARGEST = 50_000_000  # Bytes. The rest of a file is not read, however far a zip would unpack.
# Checkpoints, what macOS adds to a zip, a roster, and nbgrader's timestamp.txt.
NO_WORK = re.compile(r"(^|/)(\.\w|__)|(?<!\.ipynb)\.(txt|csv)$|/$")
# An id in quotation marks of any kind, or with none.
TYPED_ID = re.compile(
    r"""^ *STUDENT_ID *(?:: *str *)?= *(?:["“](.*?)["”]|['‘]([^#\n]*)['’]|([^#\n]*))""",
    re.MULTILINE,
)
REASONS = {
    "missing": N_("No notebook was handed in."),
    "broken": N_("This is not a notebook of this homework, or is damaged or over 50 MB: {files}."),
    "several": N_("Several notebooks claim this id: {files}. Keep one, and mark again."),
    "disputed": N_("{files} holds the id of another student, {typed}. Correct one of the two."),
    "other_id": N_("{files} holds the id “{typed}”, so the student was found by its name."),
    "unlisted": N_("The id in {files} is not on the roster."),
}
PERHAPS = N_(
    "Is it the work of {students}, from whom nothing came? Then rename the file to that id."
)


@dataclass
class Submission:
    """One student's work. It can be marked if it has cells."""

    status: str = "missing"
    files: str = ""
    typed: str = ""  # The id in the notebook, from which its data came.
    content: bytes = b""
    cells: list[nbformat.NotebookNode] = field(default_factory=list)
    perhaps: str = ""  # For an id that is not on the roster, who on it handed in nothing.
    faults: dict[str, str] = field(default_factory=dict)  # What the tests said, by question.


def collect(
    place: Path, roster: set[str], assignment: Assignment
) -> tuple[dict[str, Submission], list[str]]:
    """Each student's submission, and the files that are nobody's. Ids ignore letter case."""
    other_files = []
    claims: dict[str, list[Submission]] = {student: [] for student in roster}
    for name, content in _files(place):
        work = _read(name, content, assignment)
        path = name.lower().replace(assignment.name, "")
        named = [s for s in roster if re.search(rf"(?<![^\W_]){re.escape(s)}(?![^\W_])", path)]
        if not (work.cells or named or name.lower().endswith((".ipynb", ".zip", "."))):
            other_files.append(name)
            continue
        if named and work.typed not in named:
            student = max(sorted(named), key=len)
        else:
            student = work.typed or name.lower().split("/")[0].removesuffix(".ipynb")
        if work.cells and roster and student not in roster:
            work.status = "unlisted"
        elif work.cells and student != work.typed:
            work.status = "disputed" if work.typed in roster else "other_id"
        claims.setdefault(student, []).append(work)
    submissions = {student: _settle(claims[student]) for student in sorted(claims)}
    absent = [student for student, work in submissions.items() if work.status == "missing"]
    for student, work in submissions.items():
        if work.status == "unlisted":
            likely = absent if len(absent) == 1 else get_close_matches(student, absent)
            work.perhaps = ", ".join(likely)
    return submissions, other_files


def _settle(works: list[Submission]) -> Submission:
    readable = [work for work in works if work.cells]
    files = ", ".join(work.files for work in readable or works)
    if len(readable) != 1:
        return Submission("several" if readable else "broken" if works else "missing", files)
    (work,) = readable
    return Submission(work.status, files, work.typed) if work.status == "disputed" else work


def _files(place: Path) -> Iterator[tuple[str, bytes]]:
    for path in filter(Path.is_file, [place, *sorted(place.rglob("*"))]):
        if not NO_WORK.search(name := path.relative_to(place).as_posix()):
            with path.open("rb") as file:
                yield from _unpacked(name, file, depth=2)  # A student's zip in the class's zip.


def _unpacked(name: str, file: IO[bytes], depth: int) -> Iterator[tuple[str, bytes]]:
    """The file, or those in it. A zip is read in memory, so its names never become paths."""
    # The class's own zip has the name ".".
    if not (depth and name.lower().endswith((".", ".zip"))):
        yield name, file.read(LARGEST)
        return
    try:
        with ZipFile(file) as archive:
            for member in filterfalse(NO_WORK.search, archive.namelist()):
                inner = f"{name}/{member}".removeprefix("./")
                yield from _unpacked(inner, archive.open(member), depth - 1)
    except Exception:  # A zip that is damaged or has a password is listed as broken.
        yield name, b""


def _read(name: str, content: bytes, assignment: Assignment) -> Submission:
    work = Submission("marked", name, content=content)
    with suppress(Exception):  # A damaged file can fail in any way.
        cells = nbformat.reads(content.decode("utf-8-sig"), as_version=4).cells
        text = "\n".join(cell.source for cell in cells)
        ids = ["".join(found).replace("\\'", "'").strip() for found in TYPED_ID.findall(text)]
        work.typed = ["", *filter(None, ids)][-1].lower()
        work.cells = cells if any(f"def {f}(" in text for f in assignment.functions) else []
    return work


def given_lines(assignment: Assignment) -> set[str]:
    """The lines that students did not write, in every language."""
    handouts = [Assignment(assignment.source, language).handout for language in languages()]
    return {line for h in handouts for cell in h.cells for line in cell.source.splitlines()} - {""}


def written_answers(work: Submission, given: set[str]) -> dict[str, str]:
    """What the student wrote under each question's heading, in whichever cell."""
    answers: dict[str, str] = {}
    question = ""
    for cell in work.cells:
        if (marks := cell.metadata.get("nbgrader", {})).get("grade"):
            question = marks.get("grade_id")
        for line in cell.source.splitlines():
            if line in given and (heading := re.match(r"## (\w+)\.", line)):
                question = f"q{heading[1]}"
            answers[question] = answers.get(question, "") + ("" if line in given else f"{line}\n")
    return {question: text.strip() for question, text in answers.items()}
