import csv
import re
import shutil
import subprocess
import tomllib
from copy import copy
from zipfile import ZipFile

import nbformat
import pytest

from tests.conftest import each_language, give_up
from tools import sources
from tools.homework.assignment import Assignment
from tools.homework.judging import judge
from tools.homework.running import Notebook
from tools.homework.submissions import collect
from tools.install import python_in
from tools.sources import ASSIGNMENTS

PYTHON = python_in(sources.ROOT / ".venv-homework")
FILES = sources.ROOT / "tests/homework_files"
TYPICAL = tomllib.loads((FILES / "answers.toml").read_text(encoding="utf-8"))
HOMEWORK = {source.stem: Assignment(source, "en") for source in ASSIGNMENTS}
FIRST = HOMEWORK["homework_1"]


def answered(student, more="", homework=FIRST):
    """A right notebook, with its cells merged and their metadata stripped, and `more` code."""
    code = homework.key.replace('STUDENT_ID = ""', f'STUDENT_ID = "{student}"')
    text = "\n".join(c.source for c in homework.handout.cells if c.cell_type == "markdown")
    text = nbformat.v4.new_markdown_cell(text.replace("Write your answer here.", "My <b>answer", 1))
    cells = [nbformat.v4.new_code_cell(code), nbformat.v4.new_code_cell(more), text]
    return nbformat.writes(nbformat.v4.new_notebook(cells=cells))


def zipped(path, files):
    with ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def run(out, *arguments):
    python = PYTHON if PYTHON.exists() else give_up("`make homework` installs nbgrader")
    command = [python, "-m", "tools.homework", "--out", out, *arguments]
    subprocess.run(command, cwd=sources.ROOT, check=True)


def marks(out, submissions, *arguments):
    run(out, "--grade", submissions, "--number", "1", *arguments)
    with (out / "en/homework_1-marks.csv").open(encoding="utf-8-sig") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


@pytest.mark.filterwarnings("ignore:invalid value")
@pytest.mark.parametrize(
    ("name", "case"), [pytest.param(n, c, id=f"{n} {c['is']}") for n in TYPICAL for c in TYPICAL[n]]
)
def test_a_typical_answer_gets_the_marks_that_it_deserves(name, case):
    homework, code = copy(HOMEWORK[name]), HOMEWORK[name].key
    # The right numbers for the written answers take time, and have a test of their own.
    homework.questions = questions = {n: q for n, q in homework.questions.items() if q.function}
    for old, new in case.get("replaces", []):
        assert old in code
        code = code.replace(old, new)
    tested = dict(judge(homework, "example", [code, case.get("adds", "")], 60))
    lost = {q: "no mark" if m is None else questions[q].points - m for q, (m, _) in tested.items()}
    assert {q: loss for q, loss in lost.items() if loss} == case["loses"], tested
    assert case.get("says", "") in " ".join(tested[q][1] for q in case["loses"] or tested)


ANSWER = "def auc_and_ap(y, s):\n    return right(y, s)"


@pytest.mark.parametrize(
    "cell",
    [
        f"! pip install x\n{ANSWER}",
        f"?np.mean\nnp.mean??\nfiles = !ls\n{ANSWER}",
        f"%%time\n{ANSWER}",
        f"\n%%capture out\n!pip install \\\n  x\n{ANSWER}",
        "%time same = right\ndef auc_and_ap(y, s):\n    both = %time same(y, s)\n    return both",
        "  def auc_and_ap(y, s):\n      return right(y, s)",
        f"pip install x\nHere's my answer (I hope\n{ANSWER}\nThat is all.",
        f'note = """\n!"""\n{ANSWER}',
        "def auc_and_ap(y, s):\n    x = (len(y)\n    %len(y))\n# Done.\n    return right(y, s)",
    ],
)
def test_ipythons_syntax_and_stray_lines_cost_nothing(cell):
    names = Notebook(["def right(y, s): return y + s", cell], 60).names
    assert names["auc_and_ap"]([1], [2]) == [1, 2]


def test_no_shell_command_runs_and_no_broken_answer_is_guessed_at(tmp_path):
    touch = f"touch {tmp_path / 'file'}"
    cells = [f"!{touch}", f"%sx {touch}", f"%%bash\n{touch}", f"%%timeit\n{ANSWER}"]
    names = Notebook([*cells, "def cheapest():\n    x = (\n    return 1"], 60).names
    assert not {"auc_and_ap", "cheapest"} & set(names) and not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("typed", "student"),
    [
        ('"S.O\'Brien"  # "Type your id"', "s.o'brien"),
        (r"'s.o\'brien'  # It's mine.", "s.o'brien"),
        ("“s1”", "s1"),
        ("007  # A comment.", "007"),
        ('"ann#1"', "ann#1"),
        ('"s1"\nSTUDENT_ID = ""', "s1"),
        (f'"{"long." * 12}@example.org"', f"{'long.' * 12}@example.org"),
    ],
)
def test_an_id_is_read_whole(typed, student, tmp_path):
    cell = nbformat.v4.new_code_cell(f"STUDENT_ID = {typed}\n{ANSWER}")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "work.ipynb")
    assert [*collect(tmp_path, set(), FIRST)[0]] == [student]


@each_language
@pytest.mark.parametrize("source", ASSIGNMENTS, ids=HOMEWORK)
def test_the_model_answer_quotes_the_right_numbers_and_students_get_no_key(source, language):
    homework = Assignment(source, language)
    name = next(name for name, q in homework.questions.items() if "`example`" in q.rubric)
    numbers = re.findall(r"\d[\d,.]*\d", dict(judge(homework, "example", [], 60))[name][1])
    assert numbers and all(number in homework.questions[name].rubric for number in numbers)
    given = "\n".join(cell.source for cell in homework.handout.cells)
    for cell in sources.read(source, language).cells:
        if {"solution", "hidden", "written", "key"} & set(cell.metadata):
            assert cell.source.split("\n", 1)[-1] not in given


def test_students_are_found_in_a_zip_and_in_its_folder(tmp_path):
    files = {
        "s2-1.ipynb": answered("S2"),
        "doejane_LATE_4410_77120_homework_1.ipynb": answered("jane"),
        "Li Wei_77_assignsubmission_file/my work.ipynb": answered("李伟"),
        "Li Wei_77_assignsubmission_file/.ipynb_checkpoints/my work.ipynb": answered("李伟"),
        "submitted/1/homework_1/homework_1.ipynb": answered("1"),
        "submitted/1/homework_2/homework_2.ipynb": answered("1", homework=HOMEWORK["homework_2"]),
        "typo.ipynb": answered("tpyo"),
        "copier.ipynb": answered("jane"),
        "guest.ipynb": answered("guest"),
        "a.ipynb": answered("twice"),
        "b.ipynb": answered("twice"),
        "paper.pdf": "%PDF",
        "syllabus.pdf": "%PDF",
        "packed.zip": zipped(tmp_path / "own.zip", {"hw.ipynb": answered("packed")}).read_bytes(),
    }
    expected = dict.fromkeys(["s2", "jane", "李伟", "1", "packed"], "marked")
    expected |= {"typo": "other_id", "copier": "disputed", "twice": "several", "paper": "broken"}
    expected["absent"] = "missing"
    shutil.unpack_archive(zipped(tmp_path / "all.zip", files), tmp_path / "all")
    for place in ["all.zip", "all"]:
        found, other_files = collect(tmp_path / place, set(expected), FIRST)
        assert {s: work.status for s, work in found.items()} == expected | {"guest": "unlisted"}
        assert (found["guest"].perhaps, other_files) == ("absent", ["syllabus.pdf"])


@pytest.mark.extra
def test_work_that_cannot_be_marked_has_no_mark_and_students_text_stays_text(tmp_path):
    files = {
        "../right.ipynb": answered("=1+1").replace("# Homework 1", "My answer to 6\\n# Homework 1"),
        "slip.ipynb": answered("..", "def auc_and_ap(y, s): return float('<script>')"),
        "slow.ipynb": answered("slow", "def auc_and_ap(y, s):\n while True: pass"),
        "long.ipynb": answered("o'" * 200, "! pip install x\n?np.mean"),
        "notes.pdf": "%PDF",
        "crash.ipynb": answered("crash", "os._exit(1)"),
        "broken.ipynb": answered("broken")[:999],
    }
    out = tmp_path / "course"
    rows = marks(out, zipped(tmp_path / "all.zip", files), "--cell-seconds", "6")
    assert {s: (row["q1"], row["q2"], row["automatic"]) for s, row in rows.items()} == {
        "'=1+1": ("2.0", "2.0", "13.0"),
        "..": ("2.0", "0.0", "11.0"),
        "o'" * 200: ("2.0", "2.0", "13.0"),
        "slow": ("2.0", "", ""),
        "crash": ("", "", ""),
        "broken": ("", "", ""),
    }
    assert [rows[".."][column] for column in ("q5", "q6", "total")] == ["", "0.0", ""]
    assert rows["'=1+1"]["q6"] == ""  # The answer is in the wrong place, so the teacher marks it.
    assert {path.name for path in tmp_path.iterdir()} == {"course", "all.zip"}
    page = (out / "en" / rows[".."]["page"]).read_text(encoding="utf-8")
    assert "&lt;script&gt;" in page and "Rubric" not in page
    shown = (out / "en/autograded/crash/homework_1/homework_1.ipynb").read_text(encoding="utf-8")
    assert re.search("My &lt;b&gt;answer.*Rubric.*With no model, the cost is", shown, re.DOTALL)
    summary = (out / "en/homework_1-summary.txt").read_text(encoding="utf-8")
    assert re.search("q2 +67%.*q1 +100%.*broken: .*crash: .*slow: .*notes.pdf", summary, re.DOTALL)


@pytest.mark.extra
def test_an_old_gradebook_keeps_its_written_marks_and_a_changed_test_reaches_everyone(tmp_path):
    shutil.unpack_archive(FILES / "course_f55b3e6.zip", tmp_path)
    rows = marks(tmp_path, tmp_path / "en/submitted")
    kept = {s: (row["q5"], row["to_mark"], row["total"]) for s, row in rows.items()}
    assert kept == dict.fromkeys(["right 01", "s1", "s2"], ("2.5", "0", "16.5"))
    # The teacher now follows the docs, and sets another first question.
    steps = (sources.ROOT / "docs/adapting.md").read_text(encoding="utf-8")
    task = re.search(r"```python\n(# %% solution=.*?)```", steps, re.DOTALL)[1]
    text = FIRST.source.read_text(encoding="utf-8")
    text = re.sub(r"# %% solution=.*?(?=# %% \[markdown)", task, text, count=1, flags=re.DOTALL)
    (tmp_path / "homework_1.py").write_text(text, encoding="utf-8")
    run(tmp_path)
    handout = (tmp_path / "en/release/homework_1/homework_1.ipynb").read_text(encoding="utf-8")
    assert task.splitlines()[1] in handout and task.splitlines()[2] not in handout
    own = answered("s1", homework=Assignment(tmp_path / "homework_1.py", "en"))
    (tmp_path / "en/submitted/s1/homework_1/homework_1.ipynb").write_text(own, encoding="utf-8")
    rows = marks(tmp_path, tmp_path / "en/submitted")
    assert [(r["to_mark"], r["total"]) for r in rows.values()][1:] == [("3", "16.5"), ("0", "14.5")]
    assert "Good &lt;b&gt;" in (tmp_path / "en" / rows["s2"]["page"]).read_text(encoding="utf-8")
