import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import evalkit as ek
from tests.browser import reader
from tools import jupyterlab


def scored(rows):
    rng = np.random.default_rng(0)
    y = (rng.random(rows) < 0.1).astype(int)
    return y, (rng.normal(size=rows) + y).round(6)


def test_the_form_takes_uploads_of_each_kind_and_says_when_its_kernel_is_gone(lab, page, tmp_path):
    lab.switch_to(page, lab.write("form.ipynb", "import evalkit as ek\nek.workbench()"))
    form = jupyterlab.run_cell(page, 0)
    expect(form.get_by_text("up to 100 MB")).to_be_visible()
    chooser, explorer = form.locator("input[type=file]"), form.locator(".ek-explorer")

    y, scores = scored(400_000)
    large = tmp_path / "large.csv"  # Over 50 MB.
    pd.DataFrame({"label": y, "score": scores, "remark": "x" * 120}).to_csv(large, index=False)
    chooser.set_input_files(large)
    expect(form.get_by_text("400,000").first).to_be_visible(timeout=120_000)
    reader.drag(explorer.locator(".ek-handle").first, -50)
    assert reader.counts(explorer) == reader.counted(y, scores, reader.threshold(explorer))

    with (huge := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(101 * 10**6)
    chooser.set_input_files(huge)
    expect(form.get_by_role("alert")).to_contain_text("the limit for an upload is 100 MB")
    expect(explorer).to_have_count(0)

    (empty := tmp_path / "empty.csv").touch()
    chooser.set_input_files(empty)
    expect(form.get_by_role("alert")).to_contain_text("empty")

    y, scores = scored(300)
    table = pd.DataFrame({"结果": np.where(y, "是", "否"), "<b>得分</b>": scores})
    table.to_excel(tmp_path / "得分.xlsx", index=False)
    chooser.set_input_files(tmp_path / "得分.xlsx")
    expect(explorer.locator(".ek-heading")).to_have_text("<b>得分</b>")
    for field, cost in {"Cost of a miss": "1,000", "Cost of a false alarm": "70"}.items():
        form.get_by_role("textbox", name=field).fill(cost)
        page.keyboard.press("Enter")
    expect(form.get_by_text("a miss costs 1,000 and a false alarm 70")).to_be_visible()
    expect(explorer.locator("[data-panel=cost]")).to_be_visible()
    assert reader.counts(explorer)[0] == ek.sweep(y, scores).cheapest(1000, 70).tp

    expect(form.get_by_text("lost its kernel")).to_be_hidden()
    page.evaluate(f"{jupyterlab.NOTEBOOK}.sessionContext.restartKernel()")
    expect(form.get_by_text("lost its kernel")).to_be_visible()
    expect(form.get_by_role("textbox", name="Cost of a miss")).to_be_hidden()


@pytest.mark.extra
def test_the_form_finds_two_among_a_thousand_columns_and_shows_its_questions(lab, page):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.random((100, 1000)).round(2)).add_prefix("x")
    table["label"] = (table.x977 + rng.random(100) > 1).astype(int)
    table.to_csv(lab.root / "wide.csv", index=False)
    lab.switch_to(page, lab.write("wide.ipynb", "import evalkit as ek\nek.workbench('wide.csv')"))
    form = jupyterlab.run_cell(page, 0)
    expect(form.locator("tbody select").first).to_have_value("label")
    expect(form.get_by_text("Columns not shown: 941")).to_be_visible()
    form.get_by_label("Find a column").fill("977")
    form.get_by_label("Role of x977").select_option("scores")
    expect(form.locator(".ek-explorer .ek-heading")).to_have_text("x977")
    assert reader.serious_violations(page, ".ek-fields-form") == []

    page.set_viewport_size({"width": 700, "height": 400})
    form.get_by_text("How to read the file").click()
    form.get_by_role("textbox", name="Header row").press_sequentially("<b>\n")
    expect(form.get_by_role("alert")).to_contain_text("<b>")
    expect(form.get_by_role("alert")).to_be_in_viewport()
    controls = form.locator(".ek-fields-form")
    assert controls.evaluate("node => node.scrollWidth <= node.clientWidth")


def test_the_report_drags_offline_and_keeps_names_as_text(page, tmp_path):
    y, scores = scored(2000)
    name = "</script><b>$x_$ 模型"
    data = ek.read_scores(pd.DataFrame({"label": y, name: scores}))
    ek.report(data, cost_fn=5, cost_fp=1).save(tmp_path / "report.html")
    reader.visit(page, tmp_path / "report.html")
    explorer = page.locator(".ek-explorer")
    expect(explorer.locator(".ek-heading")).to_have_text(name)
    reader.play(explorer)
    assert reader.counts(explorer) == reader.counted(y, scores, reader.threshold(explorer))
    assert reader.serious_violations(page) == []


def test_the_page_fits_a_phone_and_has_a_picture_without_scripts(new_page, tmp_path):
    ek.report(ek.datasets.credit(), cost_fn=5, cost_fp=1).save(tmp_path / "report.html")
    for scripts in (True, False):
        page = new_page(viewport=reader.PHONE, java_script_enabled=scripts)
        page.goto((tmp_path / "report.html").as_uri())
        expect(page.locator(".ek-fallback img")).to_be_visible(visible=not scripts)
        edges = "cells => cells.map(cell => cell.getBoundingClientRect().right)"
        assert max(page.locator(".ek-table td").evaluate_all(edges)) <= 360
