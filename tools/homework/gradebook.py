"""Keep the marks in nbgrader's gradebook, and write what its Formgrader shows to the teacher."""

import hashlib
import html
import re
import warnings
from copy import deepcopy
from pathlib import Path

import nbformat
from nbformat.v4 import new_markdown_cell, new_notebook, new_output
from nbgrader.api import Gradebook, SubmittedNotebook

from tools.homework.assignment import Assignment, defined_in
from tools.homework.judging import Verdict
from tools.homework.submissions import Submission, given_lines, written_answers
from tools.sources import write

# SQLAlchemy warns of the order in which nbgrader adds a submission. The submission is saved.
warnings.filterwarnings("ignore", module="nbgrader.api")
LONGEST_NAME = 255  # Bytes, in most file systems.


class Marks:
    """One assignment's part of the gradebook. What a teacher has entered is never changed."""

    def __init__(self, book: Gradebook, folder: Path, assignment: Assignment) -> None:
        self.book, self.folder, self.assignment = book, folder, assignment
        self.given, name = given_lines(assignment), assignment.name
        book.update_or_create_assignment(name)
        notebook = book.update_or_create_notebook(name, name)
        if {cell.name for cell in notebook.grade_cells} != set(assignment.questions):
            if notebook.submissions:
                raise SystemExit(f"{name} has marks for other questions. Give it a new number.")
            book.remove_notebook(name, name)
            book.add_notebook(name, name)
        for cell in assignment.handout.cells:
            marks = cell.metadata.nbgrader
            if marks.grade:
                details = {"max_score": marks.points, "cell_type": cell.cell_type}
                book.update_or_create_grade_cell(marks.grade_id, name, name, **details)
            if marks.solution:
                book.update_or_create_solution_cell(marks.grade_id, name, name)

    def records(self) -> dict[str, SubmittedNotebook]:
        name = self.assignment.name
        return {r.assignment.student_id: r for r in self.book.notebook_submissions(name, name)}

    def path(self, stage: str, student: str) -> Path:
        name = self.assignment.name
        return self.folder / stage / plain(student) / name / f"{name}.ipynb"

    def follow(self, submissions: dict[str, Submission]) -> None:
        """If a file was marked under another id, such as its name, bring those marks along."""
        records, present = self.records(), {*map(plain, submissions)}
        strays = {self._last_marked(s): r for s, r in records.items() if s not in present}
        for student, work in submissions.items():
            if work.cells and work.content in strays and plain(student) not in records:
                owner = self.book.update_or_create_student(plain(student))
                strays.pop(work.content).assignment.student = owner
                write(self.path("marked", student), work.content)

    def _last_marked(self, student: str) -> bytes:
        copies = [self.path(stage, student) for stage in ("marked", "submitted")]
        return next((copy.read_bytes() for copy in copies if copy.exists()), b"")

    def save(self, student: str, work: Submission, verdicts: dict[str, Verdict]) -> None:
        questions, answers = self.assignment.questions, written_answers(work, self.given)
        self.book.update_or_create_student(plain(student))
        entry = self.book.update_or_create_submission(self.assignment.name, plain(student))
        written = "\n".join(answers.get(q, "") for q in questions if questions[q].rubric)
        prose = "\n".join(cell.source for cell in work.cells if cell.cell_type == "markdown")
        # Text in another place may be the answer that seems to be missing. The teacher decides.
        is_astray = any(line.strip() not in written for line in {*prose.splitlines()} - self.given)
        for grade in entry.notebooks[0].grades:
            is_blank = questions[grade.name].rubric and answers.get(grade.name) == ""
            grade.auto_score = 0 if is_blank and not is_astray else verdicts[grade.name][0]
            if grade.manual_score is None:
                grade.needs_manual_grade = grade.auto_score is None
            elif self._last_marked(student) != work.content:  # The mark was for another version.
                grade.needs_manual_grade = True
        self.book.db.commit()
        work.faults = {q: why for q, (_, why) in verdicts.items() if why and questions[q].function}
        write(self.path("marked", student), work.content)
        notebook = new_notebook(cells=self._for_the_teacher(work, answers, verdicts))
        write(self.path("autograded", student), nbformat.writes(notebook))

    def _for_the_teacher(
        self, work: Submission, answers: dict[str, str], verdicts: dict[str, Verdict]
    ) -> list[nbformat.NotebookNode]:
        """The handout, filled with the answers, the verdicts, the rubrics and the right numbers."""
        cells, _ = [], self.assignment.gettext
        for cell in deepcopy(self.assignment.handout.cells):
            cells.append(cell)
            name = cell.metadata.nbgrader.grade_id
            if (question := self.assignment.questions.get(name)) and question.function:
                cell.outputs = [new_output("stream", text=verdicts[name][1])]
            elif question:
                cell.source = _as_text(answers.get(name, ""))
                title = _("**The right numbers for this student**")
                numbers = _as_text(verdicts[name][1])
                cells.append(new_markdown_cell(f"{question.rubric}\n\n{title}\n\n{numbers}"))
            elif cell.metadata.nbgrader.solution:
                heading = f"def {defined_in(cell)}("
                cell.source = "\n\n".join(c.source for c in work.cells if heading in c.source)
        cells.append(new_markdown_cell(_("## The notebook as it was handed in")))
        for cell in work.cells:
            printed = "".join(str(output.get("text", "")) for output in cell.get("outputs", []))
            cells.append(new_markdown_cell(_as_text(f"{cell.source}\n\n{printed}".strip())))
        return cells


def plain(student: str) -> str:
    """An id as a folder's name. nbgrader reads it as a pattern, so odd characters become codes."""
    name = re.sub(r"^[-.]|[^\w.@-]", lambda match: f"_{ord(match[0])}_", student)
    return name if len(name.encode()) <= LONGEST_NAME else hashlib.sha256(name.encode()).hexdigest()


def _as_text(text: str) -> str:
    """Formgrader would run any HTML in a student's Markdown."""
    return f'<pre style="white-space: pre-wrap; word-break: normal">{html.escape(text)}</pre>'
