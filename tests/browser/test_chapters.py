import pytest
from playwright.sync_api import expect

from evalkit._support import text
from tests.browser import reader
from tests.chapters import says
from tools import jupyterlab
from tools.notebooks import WIDGET_VIEW

# Every chapter runs under nbval, and all its widgets are played on the site. What JupyterLab adds
# depends on the kind of widget. These chapters and test_coming_back.py cover every kind.
CHAPTERS = ["08_choosing_a_metric", "09_your_own_data"]
EXTRA = ["10_from_data_to_decision", "11_many_classes", "12_groups"]
EXTRA += ["zh/02_roc_history", "zh/09_your_own_data"]
CHAPTERS += [pytest.param(name, marks=pytest.mark.extra) for name in EXTRA]


def test_00_the_course_opens_the_menus_exist_and_python_sees_the_handle(lab, page):
    def menu_item(menu, item):
        says("00", f"{menu} ▸ {item}")
        page.get_by_role("menuitem", name=menu, exact=True).click()
        return page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True)

    def cell_with(text):
        typed = [text in cell["source"] for cell in jupyterlab.cells(page)]
        return jupyterlab.cell(page, typed.index(True))

    page.goto(f"{lab.url}?token={lab.token}")
    expect(page.get_by_role("heading", name="Judging classifiers")).to_be_visible()
    expect(page.locator(".jp-OutputArea img").first).to_be_attached()
    jupyterlab.wait_for_kernel(page, "notebooks/00_start_here.ipynb")
    for path in [("Edit", "Clear Outputs of All Cells"), ("File", "Save Notebook")]:
        expect(menu_item(*path)).to_be_visible()
        page.keyboard.press("Escape")
    says("00", "add a cell with the + button in the toolbar")
    toolbar = page.locator(".jp-NotebookPanel-toolbar")
    expect(toolbar.locator("[data-command='notebook:insert-cell-below']")).to_be_visible()
    menu_item("Run", "Run All Cells").click()
    jupyterlab.python(page, "0")  # Answered once every cell has run.
    reader.drag_to_ends(cell_with("first =").locator(".ek"), 0)
    cell = cell_with("{first.")
    cell.locator(".jp-InputPrompt").click()
    page.locator(".jp-Toolbar [data-command='notebook:run-cell-and-select-next']").click()
    expect(cell.locator(".jp-OutputArea")).to_contain_text("it flags 10 emails")
    cell_with("first widget](#").get_by_role("link", name="first widget").click()
    expect(page.get_by_role("heading", name="A first")).to_be_in_viewport()
    # By now JupyterLab would have asked about its news.
    expect(page.locator(".jp-Dialog, .Toastify__toast")).to_have_count(0)
    cell_with("中文版").get_by_role("link", name="中文版").click()
    jupyterlab.wait_for_kernel(page, "notebooks/zh/00_start_here.ipynb")


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_chapter_runs_and_every_widget_answers(lab, page, chapter):
    lab.switch_to(page, f"notebooks/{chapter}.ipynb")
    jupyterlab.command(page, "notebook:run-all-cells")
    played = 0
    for index, cell in enumerate(jupyterlab.cells(page)):
        outputs = cell.get("outputs", [])
        assert [o for o in outputs if "ename" in o or o.get("name") == "stderr"] == []
        if not any(WIDGET_VIEW in output.get("data", {}) for output in outputs):
            continue
        widget = jupyterlab.cell(page, index).locator(".ek:not(.ek-fields-form, .ek-download)")
        reader.play(reader.drawn(widget))
        played += 1
        if "ek-explorer" in widget.get_attribute("class"):
            output = f"Out[{cell['execution_count']}]"
            explorer = f"getattr({output}, 'explorer', {output})"
            asked = f"[getattr({explorer}.confusion, key) for key in ('tp', 'fp', 'fn', 'tn')]"
            at = reader.threshold(widget)
            page.wait_for_timeout(100)  # The release is queued behind any earlier message.
            in_python = jupyterlab.python(page, asked)
            as_shown = [float(text.amount(count).replace(",", "")) for count in in_python]
            assert reader.flagged(widget) == as_shown[:2]
            if widget.locator("[data-panel=matrix], [data-panel=scores]").count():
                assert reader.counts(widget) == as_shown
            caught = jupyterlab.python(page, f"{explorer}._shown().at(float('{at}')).tp")
            assert caught == in_python[0]
    assert played
