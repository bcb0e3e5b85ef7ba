"""Write the students' copies of the homework, or with --grade mark what they handed in."""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from pathlib import Path

import nbformat
from nbgrader.api import Gradebook

from evalkit._support.language import languages
from tools import sources
from tools.homework.assignment import Assignment
from tools.homework.gradebook import Marks
from tools.homework.judging import Verdict, judge
from tools.homework.processes import judge_apart
from tools.homework.reports import report
from tools.homework.submissions import collect


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.homework", description=__doc__)
    parser.add_argument("--grade", type=Path, metavar="FOLDER", help="a folder or zip of notebooks")
    parser.add_argument("--number", help="which homework to mark")
    parser.add_argument("--roster", type=Path, help="a text file with one student id a line")
    parser.add_argument("--language", choices=languages(), default="en")
    parser.add_argument("--out", type=Path, default=sources.ROOT / "homework")
    parser.add_argument("--cell-seconds", type=int, default=60, help="the time limit for a test")
    options = parser.parse_args()
    os.environ.update(MPLBACKEND="agg", OMP_NUM_THREADS="1")  # No windows, and a core each.
    # nbgrader looks for alembic on PATH.
    os.environ["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    folder = options.out.resolve() / options.language
    # A teacher's own homework lies outside version control, and replaces ours of the same number.
    found = {path.stem: path for path in sources.ASSIGNMENTS}
    found |= {path.stem: path for path in options.out.glob("homework_*.py")}

    if not options.grade:
        for name, source in found.items():
            copy = folder / "release" / name / f"{name}.ipynb"
            sources.write(copy, nbformat.writes(checked(source, options.language).handout))
            print(f"Hand out {copy}")
    elif f"homework_{options.number}" not in found or not options.grade.exists():
        parser.error("name a folder and a homework, as in: make grade SUBMISSIONS=folder NUMBER=1")
    elif options.roster and not options.roster.is_file():
        parser.error(f"there is no file {options.roster}")
    else:
        grade(checked(found[f"homework_{options.number}"], options.language), folder, options)


def checked(source: Path, language: str) -> Assignment:
    """The assignment, if its model answers pass its tests. A faulty test must mark nobody."""
    sources.say_if_stale(source, language)
    assignment = Assignment(source, language)
    with redirect_stdout(None):
        verdicts = dict(judge(assignment, "example", [assignment.key], 600))
    for name, (mark, why) in verdicts.items():
        question = assignment.questions[name]
        if question.function and mark != question.points:
            raise SystemExit(f"In {source}, the model answer fails {name}. {why}")
    return assignment


def grade(assignment: Assignment, folder: Path, options: argparse.Namespace) -> None:
    lines = options.roster.read_text(encoding="utf-8-sig").splitlines() if options.roster else []
    roster = {line.strip().lower() for line in lines} - {""}
    submissions, other_files = collect(options.grade, roster, assignment)
    if not submissions:
        raise SystemExit(f"There are no notebooks in {options.grade}.")
    students = [student for student, work in submissions.items() if work.cells]

    def judged(student: str) -> dict[str, Verdict]:
        work = submissions[student]
        cells = [cell.source for cell in work.cells if cell.cell_type == "code"]
        return judge_apart(assignment, work.typed or student, cells, options.cell_seconds)

    print("Marking runs the students' code as you. Use an account with nothing private in it.")
    (folder / "source" / assignment.name).mkdir(parents=True, exist_ok=True)  # Formgrader lists it.
    pool = ThreadPoolExecutor(os.cpu_count())
    with pool, Gradebook(f"sqlite:///{folder / 'gradebook.db'}") as book:
        marks = Marks(book, folder, assignment)
        marks.follow(submissions)
        for done, verdicts in enumerate(pool.map(judged, students)):
            marks.save(students[done], submissions[students[done]], verdicts)
            print(f"{done + 1}/{len(students)} {students[done]}", flush=True)
        print(f"The marks are in {report(marks, submissions, other_files)}")


if __name__ == "__main__":
    main()
