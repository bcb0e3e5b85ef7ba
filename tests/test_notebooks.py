import re
import subprocess
import sys

import nbformat
import pytest

from evalkit._support.language import languages
from tests.chapters import executed, printed, saved
from tools import notebooks, sources, study_time

LESSONS = [source for source in sources.CHAPTERS[1:] if source.stem[0].isdigit()]
each_source = pytest.mark.parametrize("source", sources.CHAPTERS, ids=lambda source: source.stem)
NUMBER = re.compile(r"(?<![\w.])\d+(?:[,_]\d{3})*(?:\.\d+)?%?")
NEARBY = 4  # cells on either side


def texts(cell):
    """A cell's outputs, less the pictures and the widgets' random ids."""
    shown = [o.get("data") or {"text/stream": o.text} for o in cell.get("outputs", [])]
    return [{kind: data[kind] for kind in data if kind.startswith("text/")} for data in shown]


def code_outputs(notebook):
    return [texts(cell) for cell in notebook.cells if cell.cell_type == "code"]


def tagged(cells, tag):
    return [cell.source for cell in cells if tag in cell.metadata.get("tags", [])]


def value(number):
    return float(re.sub("[,_%]", "", number)) / (100 if number.endswith("%") else 1)


def rounds_to(exact, quoted):
    """Whether prose may write `exact` as `quoted`: 0.9147 as 0.915 or 91%, 20,915 as 21,000."""
    digits = quoted.rstrip("%")
    unit = 1000 if digits.endswith(",000") else 10.0 ** -len(digits.partition(".")[2])
    unit /= 100 if quoted.endswith("%") else 1
    return abs(value(exact) - value(quoted)) <= unit * 0.5001 and value(exact) > 0


def unsupported(prose, evidence):
    """The numbers of two digits or more in some prose that the evidence does not hold."""
    prose = re.sub(r"```.*?```|<em class=.*?</em>|\]\(.*?\)|\$.*?\$", "", prose, flags=re.DOTALL)
    quoted = [number for number in NUMBER.findall(prose) if len(number) > 1]
    return [q for q in quoted if not any(rounds_to(n, q) for n in NUMBER.findall(evidence))]


@pytest.mark.parametrize("language", languages())
@each_source
def test_a_notebook_is_its_source_executed_with_alt_text_and_no_warning(source, language):
    def typed(notebook):
        return [(cell.cell_type, cell.source, cell.metadata.get("alt")) for cell in notebook.cells]

    notebook = saved(source, language)
    assert typed(notebook) == typed(sources.for_jupyter(source, language)), "Run `make notebooks`"
    runs = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]
    assert runs == list(range(1, len(runs) + 1))
    assert "widgets" not in notebook.metadata
    for cell in notebook.cells:
        outputs = cell.get("outputs", [])
        shown = {kind for output in outputs for kind in output.get("data", {})}
        assert [o for o in outputs if "ename" in o or o.get("name") == "stderr"] == []
        assert notebooks.WIDGET_VIEW not in shown
        if cell.cell_type == "code" and re.search(r"ek\.(explore|widgets|workbench)", cell.source):
            assert "image/png" in shown
        else:
            assert ("image/png" in shown) == ("alt" in cell.metadata), cell.source


@pytest.mark.extra
@pytest.mark.xdist_group("edition")
@pytest.mark.parametrize("language", languages()[1:])
@each_source
def test_a_translated_notebook_shows_today_what_was_saved(source, language):
    """What nbval does for the English, on the run that the translated site needs anyway."""
    fresh, old = executed(source, language), saved(source, language)
    assert code_outputs(fresh) == code_outputs(old), "Run `make notebooks`"


@each_source
def test_numbers_in_the_prose_are_in_a_nearby_cell(source):
    cells, astray = saved(source).cells, []
    for index, cell in enumerate(cells):
        if cell.cell_type == "markdown" and "facts" not in cell.metadata.get("tags", []):
            near = cells[max(index - NEARBY, 0) : index + NEARBY + 1]
            evidence = "\n".join(c.source + printed(c) for c in near if c.cell_type == "code")
            # A cell lists as `stated` the numbers that no code prints, and where each is from.
            astray += set(unsupported(cell.source, evidence)) ^ set(cell.metadata.get("stated", {}))
    assert astray == []


@pytest.mark.parametrize("source", LESSONS, ids=lambda source: source.stem)
def test_a_chapter_says_to_run_it_and_its_scikit_learn_cells_stand_alone(source):
    cells = sources.read(source).cells
    assert "Run All Cells" in "".join(tagged(cells[:3], "jupyter"))
    to_copy = tagged(cells, "scikit-learn")
    assert re.search(r"^(from|import) (sklearn|scipy)", "\n".join(to_copy), re.MULTILINE)
    for code in to_copy:
        assert "evalkit" not in code and re.search("# .*[Rr]eplace", code), code
        # nbval runs the cell. It runs alone too if it uses no name that it has not defined.
        undefined = [sys.executable, "-m", "ruff", "check", "--isolated", "--select=F821", "-"]
        subprocess.run(undefined, input=code.encode(), check=True)


@pytest.mark.parametrize("source", LESSONS, ids=lambda source: source.stem)
def test_a_lesson_is_whole_and_keeps_to_its_time(source):
    lesson = "\n".join(cell.source for cell in study_time.lesson_cells(sources.read(source).cells))
    assert study_time.SUMMARY in lesson and "ek.check(" in lesson
    assert re.search(r"ek\.(explore|widgets|workbench)", lesson)
    assert study_time.lesson_minutes(sources.sections(source)) <= study_time.LONGEST_LESSON


def test_times_follow_the_formula():
    text, code = nbformat.v4.new_markdown_cell, nbformat.v4.new_code_cell
    cells = [
        text("word " * 216),
        code("from numpy import (\n    mean,\n)\nimport evalkit as ek\n\nx = 1\nek.explore(x)"),
        code('ek.quiz("a")'),
        text("## What to remember\n\n## Practise\n\nA round.\n\n## More"),
        code("def f():\n    return None\n\nek.check(f)"),
    ]
    chapter = study_time.sections(cells)
    assert sum(section.minutes for section in chapter[:2]) == pytest.approx(2 + 0.4 + 2.5 + 1)
    assert [study_time.part_minutes(section) for section in chapter] == [0, 0, 0, 6]


@pytest.mark.parametrize("language", languages())
def test_the_map_and_the_chapter_show_the_same_time(language):
    the_map = "\n".join(tagged(sources.read(sources.START, language).cells, "map"))
    assert "{" not in the_map
    for source in LESSONS:
        minutes = study_time.lesson_minutes(sources.sections(source))
        assert re.search(rf"^\| \[[^]]*\]\({source.stem}.*\| {minutes}\D", the_map, re.MULTILINE)
        assert re.search(
            rf'"estimate">\D*{minutes}\D', sources.read(source, language).cells[0].source
        )


def test_the_map_links_to_every_other_notebook_and_to_nothing_else():
    links = re.findall(r"\]\((.*?)\)", "".join(tagged(sources.read(sources.START).cells, "map")))
    assert sorted(set(links)) == [f"{source.stem}.ipynb" for source in sources.CHAPTERS[1:]]


def test_the_prose_check_notices_a_number_that_has_parted():
    evidence = "AUC 0.9147, cost 20,915"
    assert unsupported("An AUC of 0.915, or 91%, for about 21,000.", evidence) == []
    assert unsupported("An AUC of 0.914 for 20,916.", evidence) == ["0.914", "20,916"]


def test_a_build_keeps_a_learners_edits_and_nbval_notices_a_changed_number(tmp_path):
    source = tmp_path / "src" / "tiny.py"
    sources.write(source, "# %%\nprint(6 * 7)\n")
    path = notebooks.built_path(source, "en")
    assert notebooks.build(source, "en")
    assert not notebooks.is_edited(path)

    path.write_text(edited := path.read_text().replace("6 * 7", "6 * 8"))
    assert not notebooks.build(source, "en")
    assert path.read_text() == edited

    nbval = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", path]
    result = subprocess.run(nbval, cwd=tmp_path, capture_output=True, text=True)
    assert "Cell outputs differ" in result.stdout
