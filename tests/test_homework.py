import csv
import os
import re
import shutil
import subprocess

import nbformat
import numpy as np
import pytest
from sklearn import metrics

import evalkit as ek
from tests.conftest import give_up
from tools import sources
from tools.homework import ASSIGNMENTS

FOLDERS = [str(sources.ROOT / ".venv-homework" / name) for name in ("bin", "Scripts")]
PYTHON = shutil.which("python", path=os.pathsep.join(FOLDERS))


def homework(out, *arguments):
    if not PYTHON:
        give_up("`make homework` installs nbgrader")
    command = [PYTHON, "-m", "tools.homework", "--out", out, *arguments]
    subprocess.run(command, cwd=sources.ROOT, check=True)


def answered(out, number, student, language="en", **changes):
    """A student's copy with the model answers in it, except for the cells in `changes`."""
    name = f"homework_{number}/homework_{number}.ipynb"
    notebook, key = (nbformat.read(out / language / d / name, 4) for d in ("release", "source"))
    for cell, model in zip(notebook.cells, key.cells, strict=True):
        marks = cell.metadata.get("nbgrader", {})
        cell.source = cell.source.replace('STUDENT_ID = ""', f'STUDENT_ID = "{student}"')
        cell.source = changes.get(
            marks.get("grade_id"), model.source if marks.get("solution") else cell.source
        )
    return notebook


def marks(out, number):
    with (out / f"en/homework_{number}-marks.csv").open(encoding="utf-8-sig") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homework")
    homework(folder)
    return folder


@pytest.mark.extra
@pytest.mark.parametrize("source", ASSIGNMENTS, ids=lambda source: source.stem)
def test_the_students_copy_has_no_solution_rubric_or_hidden_test(out, source):
    copy = nbformat.read(out / f"en/release/{source.stem}/{source.stem}.ipynb", 4)
    given = {line.strip() for cell in copy.cells for line in cell.source.splitlines()}
    for cell in sources.read(source).cells:
        if {"solution", "hidden", "written"} & set(cell.metadata):
            secret = cell.source.splitlines()["solution" in cell.metadata :]
            assert given.isdisjoint(line.strip() for line in secret if line.strip(" )]"))
    assert sum(cell.metadata.get("nbgrader", {}).get("points", 0) for cell in copy.cells) == 20


@pytest.mark.extra
def test_each_submission_gets_its_own_marks_and_none_is_altered(out, tmp_path):
    wrong = "def auc_and_ap(y_true, y_score):\n    return 0.5, 0.5"
    partly = answered(out, 1, "other", all_thresholds=wrong, q2="pass")  # With its test removed.
    endless = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\nwhile True: pass"
    (tmp_path / "Right 01").mkdir()
    nbformat.write(answered(out, 1, "right 01"), tmp_path / "Right 01/my answers.ipynb")
    nbformat.write(partly, tmp_path / "partly.ipynb")
    nbformat.write(answered(out, 2, "mixed"), tmp_path / "mixed.ipynb")
    blank = out / "en/release/homework_1/homework_1.ipynb"
    (tmp_path / "blank.ipynb").write_bytes(blank.read_bytes())
    (tmp_path / "=broken.ipynb").write_bytes(blank.read_bytes()[:999])
    (roster := out / "ids.txt").write_text("blank\nAbsent\n\n")

    def contents():
        return {path: path.read_bytes() for path in tmp_path.rglob("*.ipynb")}

    before = contents()
    homework(out, "--grade", tmp_path, "--number", "1", "--roster", roster)
    assert contents() == before
    # The others are marked already, so only this one has to meet the short limit.
    nbformat.write(answered(out, 1, "endless", cheapest=endless), tmp_path / "endless.ipynb")
    homework(out, "--grade", tmp_path, "--number", "1", "--roster", roster, "--seconds", "8")

    rows = marks(out, 1)
    assert {name: (row["status"], float(row["total"])) for name, row in rows.items()} == {
        "right 01": ("marked", 13),
        "partly": ("marked", 11),
        "blank": ("marked", 0),
        "'=broken": ("broken", 0),
        "mixed": ("broken", 0),
        "endless": ("endless", 0),
        "absent": ("missing", 0),
    }
    assert (rows["right 01"]["to_mark"], rows["blank"]["to_mark"]) == ("3", "0")
    assert rows["right 01"]["feedback"] == "All tests passed."
    assert "questions: 2. The id in the notebook" in rows["partly"]["feedback"]
    assert "AssertionError" in (out / "en" / rows["partly"]["page"]).read_text(encoding="utf-8")


@pytest.mark.extra
def test_the_second_homework_in_chinese_and_with_a_leak(out, tmp_path):
    leak = 'def my_features():\n    return ["years", "price", "complaints", "days_active"]'
    homework(out, "--language", "zh")
    nbformat.write(answered(out, 2, "a", "zh"), tmp_path / "a.ipynb")
    nbformat.write(answered(out, 2, "b", features=leak), tmp_path / "b.ipynb")
    homework(out, "--grade", tmp_path, "--number", "2")
    assert [float(row["automatic"]) for row in marks(out, 2).values()] == [13, 8]


@pytest.mark.parametrize("source", ASSIGNMENTS, ids=lambda source: source.stem)
@pytest.mark.parametrize("student", ["example", "S0042", "王芳"])
def test_the_model_answer_passes_for_any_id(source, student, monkeypatch, capsys):
    monkeypatch.setenv("STUDENT_ID", student)
    cells = sources.read(source).cells
    exec("\n".join(cell.source for cell in cells if cell.cell_type == "code"), names := {})
    if student == "example":
        y = names["test"].iloc[:, 0 if "fraud" in names["test"] else -1]
        baseline = min(y.sum() * names["cost_fn"], (1 - y).sum() * names["cost_fp"])
        (answer,) = [cell.source for cell in cells if "`example`" in cell.source]
        cost, quoted_baseline = re.search(r"cost ([\d,]+), against ([\d,]+)", answer).groups()
        assert cost in capsys.readouterr().out and quoted_baseline == f"{baseline:,}"


def test_the_exams_key():
    key = sources.read(sources.ROOT / "teaching/src/exam.py").cells[1].source
    answers = dict(re.findall(r"^(\d+)\. (.*)", key, re.MULTILINE))
    test, y, scores = ek.Confusion(0, 30, 90, 10, 870), [1, 0, 1, 1, 0, 0], [6, 5, 4, 3, 2, 1]
    classes = np.repeat([0, 1, 2], [80, 15, 5])
    guesses = np.repeat([0, 1, 1, 0, 2, 0], [76, 4, 9, 6, 1, 4])
    expected = {
        "1": [test.precision, test.recall],
        "2": [test.accuracy, 1 - test.prevalence],
        "4": [metrics.roc_auc_score(y, scores)],
        "5": [metrics.average_precision_score(y, scores)],
        "7": [ek.Confusion(0, 90, 495, 10, 9405).precision],
        "11": [metrics.recall_score(classes, guesses, average=a) for a in ("micro", "macro")],
        "12": [ek.Confusion(0, 0.8 * p, 0.1 * (1 - p), 0, 0).precision for p in (0.5, 0.2)],
    }
    for number, values in expected.items():
        assert all(f"{value:.2f}" in answers[number] for value in values), number
    assert f"= {test.cost(40, 2):g}." in answers["6"]
