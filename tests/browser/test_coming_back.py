"""A saved notebook opens with our widgets as they were left, and holds nothing else through us."""

import json

import nbformat
import nbformat.sign
import pandas as pd
from ipywidgets import IntSlider, VBox
from ipywidgets.embed import dependency_state
from nbconvert.preprocessors import ClearOutputPreprocessor
from playwright.sync_api import expect

import evalkit as ek
from tests.browser import reader
from tools import jupyterlab
from tools.notebooks import WIDGET_VIEW

STATE = "application/vnd.jupyter.widget-state+json"
SETUP = """import evalkit as ek
loans = ek.datasets.credit()
y, p = loans.bad, loans.logistic"""


def use_the_explorer(widget):
    reader.click(widget, "b")
    reader.drag_slider(widget, "Alerts at most", "400")
    reader.click(widget, "Show the answer")
    reader.click(widget, "a")
    reader.press(widget, "ArrowLeft")
    reader.click(widget, "b")


USES = {
    "e = ek.explore(y, {'a': p, 'b': loans.boosting}, limit=('max_alerts', 200), panels=['roc'],"
    " predict_first=True); e": use_the_explorer,
    "ek.quiz('slide_left')": reader.play,
    "ek.widgets.RadarOperator()": reader.play,
    "ek.widgets.SignalAndNoise()": reader.play,
    "ek.widgets.PairGrid([1, 0, 1, 0], [0.5, 0.45, 0.9, 0.1])": reader.play,
    "ek.widgets.RandomPairs(y, p)": reader.play,
    "ek.widgets.SamplingNoise()": reader.play,
    "ek.widgets.HonestForecast()": reader.play,
    "ek.widgets.Distortion(y, p, 5, 1)": reader.play,
}


def widgets(page):
    for index in range(1, len(USES) + 1):
        yield reader.drawn(jupyterlab.cell(page, index).locator(".ek"))


def texts(page):
    return [widget.text_content() for widget in widgets(page)]


def reopened(lab, page, path):
    lab.open(page, path)
    return texts(page)


def test_widgets_come_back_on_every_visit_and_in_a_copy(new_page, tmp_path):
    page = new_page()
    with jupyterlab.serve(tmp_path) as lab:
        lab.open(page, lab.write("mine.ipynb", SETUP, *USES))
        jupyterlab.command(page, "notebook:run-all-cells")
        fresh = texts(page)
        for widget, use in zip(widgets(page), USES.values(), strict=True):
            use(widget)
        used, at = texts(page), reader.threshold(next(widgets(page)))
        name, threshold, revealed = jupyterlab.python(page, "[e.model, e.threshold, e.revealed]")
        assert (name, round(threshold - at, 3), revealed) == ("b", 0, True)
        jupyterlab.command(page, "docmanager:save")
        assert reopened(lab, page, "mine.ipynb") == used
        reader.click(next(widgets(page)), "a")  # After a reload, Python still follows it.
        page.wait_for_function(f"{jupyterlab.NOTEBOOK}.model.dirty")
        assert jupyterlab.python(page, "e.model") == "a"
        page.goto("about:blank")
    with jupyterlab.serve(tmp_path) as lab:
        assert reopened(lab, page, "mine.ipynb") == used
        jupyterlab.run_cell(page, 0)
        expect(jupyterlab.run_cell(page, 2).locator(".ek")).to_have_text(fresh[1])
        used[1] = fresh[1]
        reader.press(next(widgets(page)), "ArrowRight")  # With no Python behind it.
        assert texts(page)[0] != used[0]
        used[0] = texts(page)[0]
        jupyterlab.command(page, "docmanager:save")
        page.goto("about:blank")
    with jupyterlab.serve(tmp_path) as lab:
        assert reopened(lab, page, "mine.ipynb") == used
        page.evaluate("() => { jupyterapp.commands.execute('docmanager:save-as') }")
        page.locator(".jp-Dialog input[type=text], .jp-Dialog input:not([type])").fill("copy.ipynb")
        with page.expect_response(lambda reply: "copy.ipynb" in reply.url and reply.status == 201):
            page.keyboard.press("Enter")
        assert reopened(lab, page, "copy.ipynb") == used
        for widget, text in zip(widgets(page), fresh, strict=True):
            if "ek-quiz" not in widget.get_attribute("class"):
                reader.click(widget, "Reset")
                expect(widget).to_have_text(text)
        page.goto("about:blank")


def saved(lab, page, path):
    jupyterlab.command(page, "docmanager:save")
    return (lab.root / path).read_text(encoding="utf-8")


def records(shown):
    return json.loads(json.dumps(dependency_state(shown, drop_defaults=False)))


def cleared_by_nbconvert(text):
    return json.dumps(ClearOutputPreprocessor().preprocess(nbformat.reads(text, 4), {})[0])


def test_a_notebook_holds_no_password_no_unused_column_and_once_cleared_no_data(lab, page):
    table = {"label": ["sick", "well"] * 20, "score": [0.8125, 0.1875, 0.1875, 0.0625] * 10}
    pd.DataFrame(table | {"doctor": ["Dr Ames", "Dr Ames", "Dr Bell", "Dr Cole"] * 10}).to_csv(
        lab.root / "ward.csv", index=False
    )
    code = (
        "import evalkit as ek, ipywidgets as ui; ui.Password(description='Secret')",
        "ek.workbench('ward.csv')",
        "form = ek.workbench('ward.csv'); form",
    )
    lab.switch_to(page, path := lab.write("private.ipynb", *code))
    jupyterlab.run_cell(page, 0).get_by_label("Secret").press_sequentially("hunter2\n")
    expect(jupyterlab.run_cell(page, 1)).to_contain_text("Dr Ames")  # It stays at its question.
    form = jupyterlab.run_cell(page, 2)
    form.get_by_label("Positive class").select_option("sick")
    expect(form.locator(".ek-explorer")).to_be_visible()

    text = saved(lab, page, path)
    assert "0.8125" in text and "hunter2" not in text and "Dr Ames" not in text
    assert "widgets" not in json.loads(text)["metadata"]
    assert "0.8125" not in cleared_by_nbconvert(text)

    toggle = "@jupyter-widgets/jupyterlab-manager:saveWidgetState"
    jupyterlab.command(page, toggle)
    try:
        page.wait_for_function(f"jupyterapp.commands.isToggled('{toggle}')")
        text = saved(lab, page, path)
        assert "hunter2" in json.dumps(json.loads(text)["metadata"]["widgets"][STATE])
        assert "0.8125" in text and "Dr Ames" not in text
        assert "0.8125" not in cleared_by_nbconvert(text)
        jupyterlab.command(page, "notebook:clear-all-cell-outputs")
        assert "0.8125" not in saved(lab, page, path)
    finally:
        jupyterlab.command(page, toggle)


def test_widgets_in_the_metadata_still_open_and_only_ours_move_to_their_outputs(lab, page):
    """That is where JupyterLab's setting puts them, which evalkit 0.2 turned on."""
    shown = [ek.explore([0, 1], [0.1875, 0.8125], threshold=0.8125), VBox([IntSlider(77)])]
    state = {"version_major": 2, "version_minor": 0, "state": records(shown)}
    path = lab.write("old.ipynb", "", "")
    notebook = nbformat.read(lab.root / path, 4)
    notebook.metadata.widgets = {STATE: state}
    for cell, widget in zip(notebook.cells, shown, strict=True):
        view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
        cell.outputs = [nbformat.v4.new_output("display_data", {WIDGET_VIEW: view})]
    nbformat.write(notebook, lab.root / path)
    nbformat.sign.NotebookNotary(data_dir=str(lab.root / ".jupyter")).sign(notebook)

    lab.switch_to(page, path)
    assert reader.threshold(reader.drawn(jupyterlab.cell(page, 0).locator(".ek"))) == 0.8125
    expect(jupyterlab.cell(page, 1)).to_contain_text("77")
    text = saved(lab, page, path)
    assert json.loads(text)["metadata"]["widgets"][STATE]["state"] == records(shown[1])
    assert "0.8125" in text and "0.8125" not in cleared_by_nbconvert(text)
