"""Keys, fingers and sizes: a widget takes what is meant for it, and leaves the rest."""

import nbformat
import pytest
from playwright.sync_api import expect

import evalkit as ek
from tests.browser import reader
from tests.browser.reader import TOY
from tools import jupyterlab


def test_jupyterlab_gets_the_keys_that_a_control_does_not_use(lab, page):
    code = f"import evalkit as ek; ek.explore(*{TOY})", "ek.quiz('slide_left')", "ek.workbench()"
    path = lab.root / lab.write("keys.ipynb", *code)
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.insert(0, nbformat.v4.new_markdown_cell("# Left would fold this section"))
    nbformat.write(notebook, path)
    lab.switch_to(page, path.name)
    jupyterlab.command(page, "notebook:run-all-cells")

    explorer = jupyterlab.cell(page, 1).locator(".ek")
    explorer.get_by_text("Cost of a miss").click()
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    expect(explorer.locator(".ek-slider b").first).to_have_text("0.6")
    reader.press(explorer, "ArrowLeft", "ArrowDown")
    assert reader.threshold(explorer) == 0.3

    choices = jupyterlab.cell(page, 3).locator(".ek-form select:visible").first
    choices.focus()
    for key in ("ArrowLeft", "ArrowLeft", "ArrowUp", "d", "d", "m"):
        page.keyboard.press(key)
    expect(choices).to_be_focused()
    assert [cell["cell_type"] for cell in jupyterlab.cells(page)] == ["markdown", *["code"] * 3]

    quiz = jupyterlab.cell(page, 2).locator(".ek")
    quiz.locator("button").first.click()
    quiz.locator("button").last.press("Enter")
    expect(quiz.locator(".ek-reason b")).to_have_count(2)
    with page.expect_response(lambda to: to.request.method == "PUT" and "contents" in to.url):
        page.keyboard.press("Control+s")
    page.keyboard.press("Shift+Enter")
    expect(jupyterlab.cell(page, 2).locator(".jp-InputPrompt")).to_have_text("[4]:")


def test_a_slide_deck_hears_the_keys_that_a_control_does_not_use(show, page):
    explorer = show(ek.explore(*TOY))
    page.evaluate("document.addEventListener('keydown', event => heard.push(event.key))")
    keys = [" ", "Enter", "s", "b", "Escape", "ArrowLeft"]
    for control, kept in {".ek-handle": keys[-1:], "input": keys[-1:], "button": keys[:2]}.items():
        page.evaluate("heard = []")
        for key in keys:
            explorer.locator(control).first.press(key)
        assert page.evaluate("heard") == [key for key in keys if key not in kept]


@pytest.mark.parametrize("kind, panel", [("toy", "roc"), ("toy", "pr"), ("bells", "roc")])
def test_curves_are_square_and_their_points_follow_the_arrows(show, kind, panel):
    widget = show(ek.explore(*TOY) if kind == "toy" else ek.widgets.SignalAndNoise())
    frame = widget.locator(f"[data-panel={panel}] .ek-frame").bounding_box()
    assert frame["width"] == pytest.approx(frame["height"])
    knob = widget.locator(f"[data-panel={panel}] .ek-knob")
    ways = {"Right": ("x", 1), "Up": ("y", -1), "Left": ("x", -1), "Down": ("y", 1)}
    for key, (side, sign) in ways.items():
        reader.click(widget, "Reset")
        before = knob.bounding_box()[side]
        reader.press(widget, *[f"Arrow{key}"] * 2, panel=panel)
        assert sign * (knob.bounding_box()[side] - before) > 0


def test_a_swipe_scrolls_and_leaves_the_threshold_but_a_drag_or_a_tap_moves_it(new_page):
    page = new_page(has_touch=True, viewport={"width": 390, "height": 600})
    explorer = reader.show(page, ek.explore(*TOY))
    x, y = reader.centre(explorer.locator(".ek-reach").first)
    reader.swipe(page, [(x - moved, y) for moved in (0, 40, 100)])
    expect(explorer.locator("[data-count=fp]")).to_have_text("2")
    reader.click(explorer, "Reset")
    page.evaluate("scrollTo(0, 0)")
    box = explorer.locator("[data-panel=scores] .ek-frame").bounding_box()
    x, y = box["x"] + 30, box["y"] + box["height"] - 10
    reader.swipe(page, [(x + up / 10, y - up) for up in (0, *range(4, 120, 8))])
    page.wait_for_function("scrollY > 0")
    assert reader.threshold(explorer) == 0.5
    explorer.locator("[data-panel=scores] > svg").tap(position={"x": 50, "y": 120})
    assert reader.threshold(explorer) < 0.2


def test_a_swipe_scrolls_and_leaves_a_slider_but_a_slide_or_a_tap_moves_it(new_page):
    page = new_page(has_touch=True, viewport={"width": 360, "height": 300})
    slider = reader.show(page, ek.explore(*TOY, panels=["cost"])).get_by_label("Cost of a miss")
    x, y = reader.centre(slider)
    reader.swipe(page, [(x + across, y) for across in range(0, 120, 8)])
    assert slider.input_value() == slider.get_attribute("max")
    slider.tap(position={"x": 2, "y": 12})
    assert slider.input_value() == "0"
    reader.swipe(page, [(x + up / 5, y - up) for up in range(0, 60, 4)])
    page.wait_for_function("scrollY > 0")
    assert slider.input_value() == "0"


def test_css_sets_the_size_and_a_resize_keeps_the_focus(show, page):
    explorer = show(ek.explore(*TOY, panels=["scores"], snap_to=[0.25]))
    reader.press(explorer)
    page.add_style_tag(content="body { --ek-zoom: 1.5; --ek-panel-height: 300px }")
    expect(explorer.locator(".ek-panel > svg")).to_have_attribute("height", "300")
    assert explorer.locator(".ek-panel").bounding_box()["height"] == 450
    expect(explorer.locator(".ek-handle")).to_be_focused()
    reader.drag_to_score(explorer, 0.25)
    assert reader.threshold(explorer) == 0.25


def test_a_slider_agrees_with_its_label_after_back(page, tmp_path):
    (tmp_path / "widget.html").write_text(ek.explore(*TOY).to_html(), encoding="utf-8")
    page.goto((tmp_path / "widget.html").as_uri())
    slider = page.get_by_label("Cost of a miss")
    start = slider.input_value()
    slider.press("End")
    page.goto("about:blank")
    page.go_back()
    expect(page.locator(".ek-slider b").first).to_have_text("1")
    expect(slider).to_have_value(start)
