"""The table of marks, a feedback page for each student, and a summary for the teacher."""

import re
from itertools import groupby
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, FileSystemLoader, select_autoescape

from evalkit._support.language import N_
from tools.homework.gradebook import Marks, plain
from tools.homework.submissions import PERHAPS, REASONS, Submission
from tools.sources import write

PAGES = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=select_autoescape())
HARDEST = N_(
    "The questions, hardest first: the class's share of the marks, and the commonest fault."
)
NOT_A_NOTEBOOK = N_("This file is not a notebook, and was left out.")


def report(marks: Marks, submissions: dict[str, Submission], other_files: list[str]) -> Path:
    """Write all three, and return the table's path."""
    name, records = marks.assignment.name, marks.records()
    # Marks that the teacher has entered stay in the table, even if their notebook has gone.
    entered = {s for s, r in records.items() if any(g.manual_score is not None for g in r.grades)}
    everyone = submissions | dict.fromkeys(entered - {*map(plain, submissions)}, Submission())
    table = pd.DataFrame(
        _row(marks, s, everyone[s], records.get(plain(s))) for s in sorted(everyone)
    )
    print(summary := _summary(marks, table, everyone, other_files))
    write(marks.folder / f"{name}-summary.txt", summary)
    path = marks.folder / f"{name}-marks.csv"
    table.map(_as_text).to_csv(path, index=False, encoding="utf-8-sig", errors="replace")
    return path


def _row(marks: Marks, student: str, work: Submission, record: Any) -> dict[str, Any]:
    """A mark that is not known is NaN, and so is every sum of which it is a part."""
    questions, _ = marks.assignment.questions, marks.assignment.gettext
    grades = record.grades if record else []
    known = [
        g for g in grades if g.manual_score is not None or (work.cells and g.auto_score is not None)
    ]
    scores = dict.fromkeys(questions, float("nan")) | {grade.name: grade.score for grade in known}
    automatic = sum(scores[name] for name in questions if questions[name].function)
    by_fault = groupby(work.faults, key=work.faults.get)
    remarks = [f"{', '.join(names)}: {fault}" for fault, names in by_fault]
    if work.perhaps:
        remarks.insert(0, _(PERHAPS).format(students=work.perhaps))
    if work.status != "marked":
        remarks.insert(0, _(REASONS[work.status]).format(files=work.files, typed=work.typed))
    page = marks.path("feedback", student).with_suffix(".html")
    row = {
        "student": student,
        "status": "unfinished" if work.cells and pd.isna(automatic) else work.status,
        "automatic": automatic,
        "written": sum(scores[name] for name in questions if questions[name].rubric),
        "to_mark": sum(grade.needs_manual_grade for grade in grades) if work.cells else "",
        "total": sum(scores.values()),
        "out_of": sum(question.points for question in questions.values()),
        "feedback": " ".join(remarks) or _("All tests passed."),
        "page": page.relative_to(marks.folder).as_posix() if work.cells else "",
        "file": work.files,
    } | scores
    if work.cells:
        facts = {"assignment": marks.assignment, "record": record, "work": work, "row": row}
        write(page, PAGES.get_template("feedback.html").render(facts, _=_))
    return row


def _summary(
    marks: Marks, table: pd.DataFrame, submissions: dict[str, Submission], other_files: list[str]
) -> str:
    points = pd.Series({name: q.points for name, q in marks.assignment.questions.items()})
    lines = [marks.assignment.gettext(HARDEST)]
    for name, share in (table[points.index].mean() / points).dropna().sort_values().items():
        lost = [submissions[student] for student in table.student[table[name] < points[name]]]
        faults = pd.Series([work.faults.get(name) for work in lost]).value_counts()
        commonest = f"{faults.iloc[0]} × {faults.index[0]}" if len(faults) else ""
        lines.append(f"  {name:4}{share:5.0%}  n={table[name].count():<4} {commonest}")
    listed = [f"  {r.student}: {r.feedback}" for r in table.itertuples() if r.status != "marked"]
    listed += [f"  {name}: {marks.assignment.gettext(NOT_A_NOTEBOOK)}" for name in other_files]
    if listed:
        lines += [marks.assignment.gettext("For you to check:"), *listed]
    return "\n".join(lines) + "\n"


def _as_text(value: Any) -> Any:
    """A spreadsheet would run a name such as =SUM(A1) as a formula. Some split cells at a `;`."""
    if isinstance(value, str):
        return re.sub(r"(^|;)(?=[ \"]*[=+\-@])", r"\1'", " ".join(value.split()))
    return value
