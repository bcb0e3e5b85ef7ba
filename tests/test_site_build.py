import hashlib
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from matplotlib.figure import Figure
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import evalkit as ek
from evalkit.practice.quizzes import questions
from tests.conftest import serving
from tools.site import build, cache, contents, dropped, practice, runtime, stacking


@pytest.fixture
def runs(tmp_path, monkeypatch):
    """The code that has been run. In place of a kernel, each cell prints its own source."""
    ran = []

    def execute(notebook, *arguments, my_data):
        for cell in cache._code(notebook):
            ran.append(cell.source)
            cell.outputs = [new_output("stream", text=cell.source + my_data)]

    monkeypatch.setattr(cache, "FOLDER", tmp_path / "outputs")
    monkeypatch.setattr(cache.notebooks, "execute", execute)
    monkeypatch.setattr(cache.notebooks, "workers", ThreadPoolExecutor)
    return ran


def test_only_new_code_or_a_changed_package_runs_again(runs, tmp_path, monkeypatch, request):
    def fill(prose, code, language="en", my_data=""):
        cache._surroundings.cache_clear()
        notebook = new_notebook(cells=[*map(new_markdown_cell, prose), new_code_cell(code)])
        cache.fill({("tiny", language): notebook}, my_data)
        assert notebook.cells[-1].outputs[0].text == code + my_data
        return len(runs)

    request.addfinalizer(cache._surroundings.cache_clear)
    monkeypatch.setattr(cache, "PACKAGE", package := tmp_path / "package")
    package.mkdir()
    assert fill(["Old"], "1") == 1
    assert fill(["New", "prose"], "1") == 1
    assert fill([], "2") == 2
    assert fill([], "2", "zh") == 3
    (package / "zh.po").write_text("changed")
    assert (fill([], "2"), fill([], "2", "zh")) == (3, 4)
    (package / "data.csv").write_text("changed")
    assert fill([], "2") == 5
    monkeypatch.setattr(cache, "distributions", list)
    assert fill([], "2") == 6
    # Own data runs every time, and leaves the cache as it was.
    assert [fill([], "2", my_data=path) for path in ("a.csv", "a.csv", "")] == [7, 8, 8]
    assert len(list(cache.FOLDER.rglob("*.json"))) == 2


LINKS = {
    "../site/slides.html#/3": "slides.html#/3",
    "worksheet.zh.pdf": "worksheet.html",
    "../notebooks/04_fraud_cost.ipynb": "04_fraud_cost.html",
    "../teaching/README.md": "teaching.html",
    "https://doi.org/10.1/a.pdf": "https://doi.org/10.1/a.pdf",
    "04_fraud_cost.ipynb#cell-id=total_cost": "04_fraud_cost.html#total_cost",
    "#cell-id=form": "#form",
    "src/slides.py": None,
    "../docs/report.md": None,
    "homework/": None,
}


@pytest.mark.parametrize("written, address", LINKS.items())
def test_a_link_leads_to_a_page_or_becomes_text(written, address):
    expected = f'<a href="{address}">it</a>' if address else "it"
    assert contents.relink(f'<a href="{written}">it</a>', contents.PAGES) == expected


def test_the_lines_that_speak_of_a_dropped_chapter_are_listed(tmp_path):
    lines = {
        "That is the subject of chapter 7.": True,
        "Chapters 2, 4 and 7 use it.": True,
        "Read lessons [1](01_a.ipynb) to [8](08_b.ipynb).": True,
        "See [calibration](../notebooks/07_calibration.ipynb).": True,
        "Chapter 17 has 7 cases.": False,
        "In chapter 6, 70 cases are drawn.": False,
    }
    (source := tmp_path / "a.py").write_text("\n".join(lines))
    found = {line for _path, line, _named in dropped.mentions([tmp_path / "07_c.py"], [source])}
    assert [line in found for line in range(1, len(lines) + 1)] == [*lines.values()]


def test_an_answer_that_has_been_reworded_still_finds_its_option():
    options = [texts for name in questions() for texts in practice.wordings(ek.quiz(name)._data)]
    assert set(practice.REWORDED) <= {texts[0] for texts in options}
    [now] = [texts[0] for texts in options if "No: the model is overfitting" in texts]
    assert now in [option["text"] for option in questions()["call_duration"]["wrong"]]


def test_stacking_leaves_the_figure_as_it_was():
    figure = Figure(figsize=(10, 4), layout="constrained")
    left, right = figure.subplots(1, 2)
    left.twinx()
    picture = stacking.stacked(figure)
    width, height = (int.from_bytes(picture[at : at + 4]) for at in (16, 20))
    assert 1.4 < height / width < 1.8
    assert list(figure.get_size_inches()) == [10, 4]
    assert right.get_subplotspec().get_geometry() == (1, 2, 1, 1)


def test_a_colour_bar_is_no_panel():
    figure = Figure()
    figure.colorbar(figure.subplots().imshow([[0, 1]]))
    assert stacking.stacked(figure) is None


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """A mirror with nothing on it. Returns the place for a file."""
    with serving(tmp_path) as url:
        monkeypatch.setattr(runtime, "NPM", url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(runtime, "FOLDER", tmp_path / "runtime")
        yield tmp_path / runtime.PYODIDE


def test_a_file_comes_from_the_mirror_once_and_only_with_its_hash(mirror, monkeypatch):
    fetch = partial(runtime._fetch, runtime.PYODIDE, runtime.NPM + mirror.name)
    monkeypatch.setitem(runtime.SHA256, runtime.PYODIDE, hashlib.sha256(b"right").hexdigest())
    mirror.write_bytes(b"wrong")
    with pytest.raises(ValueError, match="SHA256"):
        fetch()
    assert list(runtime.FOLDER.iterdir()) == []
    mirror.write_bytes(b"right")
    assert fetch().read_bytes() == b"right"
    mirror.unlink()
    assert fetch().read_bytes() == b"right"


def test_without_the_runtime_the_site_is_written_and_says_so(mirror, runs, tmp_path, capsys):
    build.write_pages(tmp_path / "site", [contents.CHAPTERS[0], "credits"], ["en"])
    assert runtime.PYODIDE in capsys.readouterr().out
    html = (tmp_path / f"site/{contents.CHAPTERS[0]}.html").read_text(encoding="utf-8")
    assert "cannot check your answer" in html and "<textarea" not in html
    assert "Pyodide" not in (tmp_path / "site/credits.html").read_text(encoding="utf-8")
