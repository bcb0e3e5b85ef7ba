import numpy as np
import pytest
from playwright.sync_api import expect

import evalkit as ek
from tests.browser import reader
from tests.browser.reader import show
from tools import jupyterlab

RNG = np.random.default_rng(0)
Y = RNG.random(20_000) < 0.2
Z = RNG.normal(size=len(Y)) + 1.5 * Y
SCALES = {
    "logits": Z,
    "ratings": np.clip(np.rint(Z + 2), 1, 5).astype(int),
    "near_zero": np.exp(3 * Z - 20),
    "float32": (1 / (1 + np.exp(-Z))).astype(np.float32),
}
TOY = [0, 0, 1, 0, 1, 1], [0.1, 0.3, 0.4, 0.6, 0.7, 0.9]


@pytest.mark.parametrize("scale", SCALES)
def test_counts_are_exact_at_the_threshold_shown(page, scale):
    scores = SCALES[scale]
    explorer = show(page, ek.explore(Y, scores, cost_fn=3))
    seen = set()
    for panel in ("scores", "roc", "pr", "cost"):
        for across in (-60, 110):
            reader.drag(explorer.locator(f"[data-panel={panel}] .ek-handle"), across, across / 4)
            seen.add(at := reader.threshold(explorer))
            assert reader.counts(explorer) == reader.counted(Y, scores, at)
    assert len(seen) >= 3


def test_buttons_jump_to_pythons_optima_and_back(page):
    explorer, sw = show(page, ek.explore(Y, Z, threshold=1, cost_fn=7)), ek.sweep(Y, Z)
    optima = {
        "Best F1": sw.best("f1"),
        "Youden": sw.best("youden"),
        "Closest corner": sw.best("closest"),
        "Best accuracy": sw.best("accuracy"),
        "Cheapest": sw.cheapest(7, 1),
        "Reset": sw.at(1),
    }
    for name, best in optima.items():
        explorer.get_by_role("button", name=name).click()
        assert reader.counts(explorer) == [best.tp, best.fp, best.fn, best.tn]
    explorer.get_by_label("Cost of a miss").press("Home")
    explorer.get_by_role("button", name="Cheapest").click()
    assert reader.counts(explorer)[0] == sw.cheapest(0.1, 1).tp


def test_prevalence_moves_pr_and_leaves_roc(page):
    y, scores = Y[:500], Z[:500]
    explorer = show(page, ek.explore(y, scores, vary_prevalence=True))
    roc = explorer.locator("[data-panel=roc]").inner_html()
    explorer.get_by_label("Share of positives").press("Home")
    rare = ek.sweep(y, scores).with_prevalence(0.001).average_precision
    expect(explorer.locator("[data-panel=pr] .ek-title")).to_have_text(f"PR · AP {rare:.3f}")
    assert explorer.locator("[data-panel=roc] .ek-curve").get_attribute("d") in roc


def test_a_finger_drags(new_page):
    page = new_page(has_touch=True, viewport={"width": 390, "height": 800})
    explorer = show(page, ek.explore(*TOY))
    x, y = reader.centre(explorer.locator(".ek-reach").first)
    reader.swipe(page, [(x - moved, y) for moved in (0, 40, 100)])
    expect(explorer.locator("[data-count=fp]")).to_have_text("2")


def test_names_stay_text(page):
    names = "</script><b>x</b>", "$x_$ 患者"
    explorer = show(page, ek.explore(*TOY, class_names=names, title=names[0]))
    expect(explorer.locator(".ek-heading")).to_have_text(names[0])
    expect(explorer.locator("th[scope=row]")).to_have_text(list(names))


def test_in_jupyterlab_with_a_linked_slider_both_themes_and_a_busy_kernel(lab, page):
    """One visit for three checks, as JupyterLab takes seconds to open."""
    code = f"""import evalkit as ek, ipywidgets as ui
explorer, slider = ek.explore(*{TOY}), ui.FloatSlider(0.5, min=0, max=1, step=0.001)
ui.link((explorer, "threshold"), (slider, "value"))
ui.VBox([slider, explorer])"""
    lab.open(page, lab.write("linked.ipynb", code, "explorer.threshold = 0.654"))
    linked = reader.drawn(jupyterlab.run_cell(page, 0).locator(".ek"))
    linked.locator(".ek-knob").first.click()
    for key, flagged in [("ArrowLeft", 4), ("ArrowLeft", 5), ("End", 0), ("ArrowDown", 1)]:
        page.keyboard.press(key)
        page.wait_for_timeout(300)  # Time for an echo from the link to undo the step.
        assert sum(reader.counts(linked)[:2]) == flagged
    expect(page.locator(".widget-readout")).to_have_text(f"{reader.threshold(linked):.2f}")
    assert jupyterlab.python(page, "explorer.threshold") == reader.threshold(linked)

    page.locator(".widget-readout").fill("0.234")
    page.keyboard.press("Enter")
    expect(linked.locator("[data-threshold]")).to_have_attribute("data-threshold", "0.234")
    jupyterlab.run_cell(page, 1)
    expect(linked.locator("[data-threshold]")).to_have_attribute("data-threshold", "0.654")
    assert reader.counts(linked) == reader.counted(*TOY, 0.654)

    for theme, colour in {"Dark": "rgb(17, 17, 17)", "Light": "rgb(255, 255, 255)"}.items():
        jupyterlab.command(page, "apputils:change-theme", theme=f"JupyterLab {theme}")
        expect(linked).to_have_css("background-color", colour)
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        assert reader.serious_violations(page, ".ek") == []

    kernel = f"{jupyterlab.NOTEBOOK}.sessionContext.session.kernel"
    page.evaluate(f"() => {{ {kernel}.requestExecute({{ code: 'import time; time.sleep(99)' }}) }}")
    reader.drag(linked.locator(".ek-handle").first, -250)
    assert reader.threshold(linked) < 0.4
    assert reader.counts(linked) == reader.counted(*TOY, reader.threshold(linked))
    page.evaluate(f"{kernel}.interrupt()")
