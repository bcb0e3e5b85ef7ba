"""An nbgrader course folder, made from the assignments in teaching/homework."""

import os
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import nbformat
import psutil
from nbformat import NotebookNode

from evalkit._support.language import N_
from tools import sources

HERE = Path(__file__).parent
CODE_STUB, TEXT_STUB = N_("Write your code here."), N_("Write your answer here.")


@dataclass(frozen=True)
class Course:
    folder: Path
    language: str

    def say(self, english: str) -> str:
        return sources.translations(HERE, self.language).get(english) or english

    def students_copy(self, assignment: str) -> Path:
        return self.folder / "release" / assignment / f"{assignment}.ipynb"

    def prepare(self, source: Path, cell_seconds: int) -> None:
        """Write the teacher's notebook, and have nbgrader take the answers out of a copy."""
        teachers = self.folder / "source" / source.stem / f"{source.stem}.ipynb"
        teachers.parent.mkdir(parents=True, exist_ok=True)
        settings = {
            "ClearSolutions.code_stub": {
                "python": f"# {self.say(CODE_STUB)}\nraise NotImplementedError"
            },
            "ClearSolutions.text_stub": self.say(TEXT_STUB),
            "Execute.timeout": cell_seconds,
            # Or a student who deleted a test would keep its marks, or be left without any.
            "OverwriteCells.add_missing_cells": True,
        }
        config = "".join(f"c.{name} = {value!a}\n" for name, value in settings.items())
        (self.folder / "nbgrader_config.py").write_text(config, encoding="utf-8")

        text = nbformat.writes(for_nbgrader(sources.read(source, self.language)))
        is_current = teachers.exists() and teachers.read_text(encoding="utf-8") == text
        if not (is_current and self.students_copy(source.stem).exists()):
            sources.say_if_stale(source, self.language)
            teachers.write_text(text, encoding="utf-8")
            self.students_copy(source.stem).unlink(missing_ok=True)
            self.nbgrader("generate_assignment", source.stem, "--force")

    def nbgrader(self, *arguments: str, seconds: float | None = None, **variables: str) -> None:
        """Run nbgrader. If it takes too long, end it together with the kernel that it started."""
        # nbgrader looks for alembic and for the kernel's python on PATH.
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        log = self.folder / "nbgrader.log"
        with log.open("wb") as output:
            process = psutil.Popen(
                [sys.executable, "-m", "nbgrader", *arguments],
                cwd=self.folder,
                env=os.environ | {"PATH": path} | variables,
                stdout=output,
                stderr=subprocess.STDOUT,
            )
            try:
                status = process.wait(seconds)
            except (psutil.TimeoutExpired, KeyboardInterrupt):
                for member in [*process.children(recursive=True), process]:
                    with suppress(psutil.NoSuchProcess):
                        member.kill()
                raise
        if status:
            raise RuntimeError(log.read_text(encoding="utf-8", errors="replace")[-2000:])


def for_nbgrader(notebook: NotebookNode) -> NotebookNode:
    """Turn the short marks on our cells, such as `test="1" points=2`, into nbgrader's own."""
    cells: list[NotebookNode] = []
    for cell in notebook.cells:
        marks, cell.metadata = cell.metadata, NotebookNode()
        if "hidden" in marks:
            cells[-1].source += f"\n### BEGIN HIDDEN TESTS\n{cell.source}\n### END HIDDEN TESTS"
            continue
        if "solution" in marks:
            heading, body = cell.source.split("\n", 1)
            cell.source = f"{heading}\n    ### BEGIN SOLUTION\n{body}\n    ### END SOLUTION"
        if "student_id" not in marks:
            is_answer = "solution" in marks or "written" in marks
            question = marks.get("test") or marks.get("written")
            cell.metadata.nbgrader = NotebookNode(
                schema_version=3,
                grade_id=f"q{question}" if question else marks.get("solution", cell.id),
                grade=bool(question),
                solution=is_answer,
                locked=not is_answer,
                **({"points": marks.points} if question else {}),
            )
        cells.append(cell)
    notebook.cells = cells
    return notebook
