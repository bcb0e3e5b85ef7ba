"""From a folder of submissions to a table of marks. nbgrader does the marking, on copies."""

import csv
import re
import shutil
from pathlib import Path

import nbformat
import psutil
from nbgrader.api import Gradebook

from evalkit._support.language import N_
from tools.homework.course import Course

PROBLEMS = {
    "missing": N_("No notebook was handed in."),
    "several": N_("There are several notebooks for this student. Keep one, and mark again."),
    "broken": N_("The file could not be read as this homework, or it stopped the kernel."),
    "endless": N_("The notebook did not finish in time."),
}
LOST = N_("Tests failed for these questions: {questions}.")
ALL_PASSED = N_("All tests passed.")
OTHER_ID = N_("The id in the notebook is not the name of the file. The file's name was used.")
COLUMNS = [
    "student",
    "status",
    "automatic",
    "written",
    "to_mark",
    "total",
    "out_of",
    "feedback",
    "page",
]


def find_submissions(folder: Path, roster: Path | None) -> dict[str, list[Path]]:
    """Each student's notebooks, from `ID.ipynb` or from a folder `ID`. Letter case is ignored."""
    listed = roster.read_text(encoding="utf-8-sig").splitlines() if roster else []
    found: dict[str, list[Path]] = {line.strip().lower(): [] for line in listed if line.strip()}
    for entry in sorted(folder.iterdir()):
        if entry.name.startswith((".", "__")) or (roster and entry.samefile(roster)):
            continue
        files = entry.iterdir() if entry.is_dir() else [entry]
        student = (entry.name if entry.is_dir() else entry.stem).strip().lower()
        notebooks = [f for f in files if f.suffix.lower() == ".ipynb" and f.name[0] != "."]
        found.setdefault(student, []).extend(notebooks)
    return found


def mark_all(
    course: Course, assignment: str, submissions: dict[str, list[Path]], seconds: int
) -> Path:
    rows = []
    for number, (student, notebooks) in enumerate(sorted(submissions.items()), start=1):
        status = _autograde(course, assignment, student, notebooks, seconds)
        print(f"{number}/{len(submissions)} {student}: {status}", flush=True)
        rows.append(_row(course, assignment, student, status))
    if any(row["status"] == "marked" for row in rows):
        course.nbgrader("generate_feedback", assignment, "--force")

    table = course.folder / f"{assignment}-marks.csv"
    with table.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the BOM.
        writer = csv.DictWriter(file, COLUMNS)
        writer.writeheader()
        writer.writerows(rows)
    return table


def _autograde(
    course: Course, assignment: str, student: str, notebooks: list[Path], seconds: int
) -> str:
    copy, result = (
        _path(course, stage, student, assignment) for stage in ("submitted", "autograded")
    )
    if len(notebooks) != 1:
        return "several" if notebooks else "missing"
    try:
        content = notebooks[0].read_bytes()
        if result.exists() and copy.read_bytes() == content:
            return "marked"  # Marked in an earlier run.
        shutil.rmtree(result.parent, ignore_errors=True)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(content)
        if _answer_ids(copy).isdisjoint(_answer_ids(course.students_copy(assignment))):
            return "broken"  # Another notebook, or one that lost nbgrader's marks on its cells.
        # One process for each student, so that no notebook can stop the marking of another.
        arguments = "autograde", assignment, f"--student={_folder_name(student)}", "--force"
        course.nbgrader(*arguments, seconds=seconds, STUDENT_ID=student)
    except Exception as error:  # A damaged file can fail in any way.
        shutil.rmtree(result.parent, ignore_errors=True)
        return "endless" if isinstance(error, psutil.TimeoutExpired) else "broken"
    return "marked"


def _row(course: Course, assignment: str, student: str, status: str) -> dict[str, object]:
    # A spreadsheet would run a name such as =SUM(A1) as a formula.
    row: dict[str, object] = {"student": re.sub(r"^(?=[=+\-@])", "'", student), "status": status}
    with Gradebook(f"sqlite:///{course.folder / 'gradebook.db'}") as book:
        row["out_of"] = book.find_assignment(assignment).max_score
        if status != "marked":
            return row | {"total": 0, "feedback": course.say(PROBLEMS[status])}
        work = book.find_submission_notebook(assignment, assignment, _folder_name(student))
        tests = [grade for grade in work.grades if grade.cell.cell_type == "code"]
        lost = sorted(grade.name[1:] for grade in tests if grade.score < grade.max_score)
        row |= {
            "automatic": work.code_score,
            "written": work.written_score,
            "to_mark": sum(bool(g.needs_manual_grade) for g in work.grades if g not in tests),
            "total": work.score,
        }
    remarks = [
        course.say(LOST).format(questions=", ".join(lost)) if lost else course.say(ALL_PASSED)
    ]
    if _typed_id(_path(course, "submitted", student, assignment)) != student:
        remarks.append(course.say(OTHER_ID))
    page = _path(course, "feedback", student, assignment).with_suffix(".html")
    return row | {"feedback": " ".join(remarks), "page": page.relative_to(course.folder).as_posix()}


def _path(course: Course, stage: str, student: str, assignment: str) -> Path:
    return course.folder / stage / _folder_name(student) / assignment / f"{assignment}.ipynb"


def _folder_name(student: str) -> str:
    """nbgrader reads an id as a pattern, so other characters are written as their codes."""
    return re.sub(r"^-|[^\w.@-]", lambda match: f"_{ord(match[0])}_", student)


def _answer_ids(path: Path) -> set[str]:
    """The names of the cells for code, which differ from one homework to another."""
    cells = [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]
    marks = [cell.metadata.get("nbgrader", {}) for cell in cells]
    return {mark["grade_id"] for mark in marks if mark.get("solution")}


def _typed_id(path: Path) -> str:
    code = "\n".join(cell.source for cell in nbformat.read(path, as_version=4).cells)
    typed = re.search(r"""^STUDENT_ID\s*=\s*["']?([^"'#\n]*)""", code, re.MULTILINE)
    return typed[1].strip().lower() if typed else ""
