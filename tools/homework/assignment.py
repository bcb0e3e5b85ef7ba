"""An assignment's source, taken apart into its questions, its key and the students' copy."""

from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode

from tools import sources


@dataclass
class Question:
    points: float
    code: str = ""  # The test. For a written answer, what prints the student's right numbers.
    function: str = ""  # The function that is tested. A written answer has none.
    rubric: str = ""


class Assignment:
    def __init__(self, source: Path, language: str) -> None:
        self.name, self.source, self.language = source.stem, source, language
        self.gettext = sources.translations(sources.MARKING, language).gettext
        self.questions: dict[str, Question] = {}
        self.key = ""  # The code that makes the data, and the model answers.
        self.handout = sources.read(source, language)
        cells, self.handout.cells = self.handout.cells, []
        for cell in cells:
            marks = cell.metadata
            if "solution" in marks:
                function = defined_in(cell)
            if "test" in marks:
                question = Question(marks.points, cell.source, function)
                self.questions[f"q{marks.test}"] = question
            elif "written" in marks:
                question = Question(marks.points, rubric=cell.source)
                self.questions[f"q{marks.written}"] = question
            elif "hidden" in marks:
                question.code = cell.source
            elif cell.cell_type == "code":
                self.key += f"{cell.source}\n"
            if "hidden" not in marks and "key" not in marks:
                self.handout.cells.append(self._for_students(cell))
        self.functions = {question.function for question in self.questions.values()} - {""}

    def _for_students(self, cell: NotebookNode) -> NotebookNode:
        """Take the answer out, and turn marks such as `test="1" points=2` into nbgrader's own."""
        marks, cell.metadata = cell.metadata, NotebookNode(deletable=False)
        if "solution" in marks:
            heading, invitation = cell.source.splitlines()[0], self.gettext("Write your code here.")
            cell.source = f"{heading}\n    # {invitation}\n    raise NotImplementedError"
        if "written" in marks:
            cell.source = self.gettext("Write your answer here.")
        is_answer = "solution" in marks or "written" in marks
        number = marks.get("test") or marks.get("written")
        cell.metadata.editable = is_answer or "student_id" in marks
        cell.metadata.nbgrader = NotebookNode(
            schema_version=3,
            grade_id=f"q{number}" if number else marks.get("solution", cell.id),
            grade=bool(number),
            solution=is_answer,
            locked=not cell.metadata.editable,
            **({"points": marks.points} if number else {}),
        )
        return cell


def defined_in(cell: NotebookNode) -> str:
    """The name of the function with which a solution cell starts."""
    return str(cell.source.removeprefix("def ").partition("(")[0])
