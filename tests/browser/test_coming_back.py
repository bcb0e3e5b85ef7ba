"""A saved notebook opens with its widgets as they were left."""

from playwright.sync_api import expect

from tests.browser import reader
from tools import jupyterlab

SETUP = """import evalkit as ek
loans = ek.datasets.credit()
y, p = loans.bad, loans.logistic"""
# As on a busy computer, the widget manager oversleeps while it waits for a saved widget.
OVERSLEEP = """const wait = setTimeout;
setTimeout = (then, delay, ...rest) =>
    wait(then, delay === 100 && new Error().stack.includes("get_model") ? 2500 : delay, ...rest)"""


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
    page.add_init_script(OVERSLEEP)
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
        page.goto("about:blank")
    with jupyterlab.serve(tmp_path) as lab:
        assert reopened(lab, page, "mine.ipynb") == used
        jupyterlab.run_cell(page, 0)
        expect(jupyterlab.run_cell(page, 2).locator(".ek")).to_have_text(fresh[1])
        used[1] = fresh[1]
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
