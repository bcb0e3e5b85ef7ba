import numpy as np
import pytest
from playwright.sync_api import expect

import evalkit as ek
from tests.browser import reader
from tests.browser.reader import TOY
from tools import jupyterlab

LOANS = ek.datasets.credit()
Y, P = LOANS.bad, LOANS.logistic
SWEEP = ek.sweep(Y, P)
STARS = (10 - 9 * P).round().astype("uint8")
MODELS = {"logistic": P, "<b>stars": STARS}
NAMES = [("</script><b>x</b>", "$x_$ 患者"), ("Stayed with the company", "Churned within a year")]

RNG = np.random.default_rng(0)
LABELS = RNG.random(20_000) < 0.2
Z = RNG.normal(size=len(LABELS)) + 1.5 * LABELS
SCALES = {
    "logits": Z,
    "ratings": np.clip(np.rint(Z + 2), 1, 5).astype(int),
    "near_zero": np.exp(3 * Z - 20),
    "float32": (1 / (1 + np.exp(-Z))).astype(np.float32),
}


@pytest.mark.parametrize("scale", SCALES)
def test_counts_are_exact_at_the_threshold_shown(show, scale):
    scores = SCALES[scale]
    explorer = show(ek.explore(LABELS, scores, cost_fn=3))
    seen = set()
    for panel in ("scores", "roc", "pr", "cost"):
        for across in (-60, 110):
            reader.drag(explorer.locator(f"[data-panel={panel}] .ek-handle"), across, across / 4)
            seen.add(at := reader.threshold(explorer))
            assert reader.counts(explorer) == reader.counted(LABELS, scores, at)
    assert len(seen) >= 3


def test_buttons_jump_to_pythons_optima_and_back(show):
    explorer = show(ek.explore(LABELS, Z, threshold=1, cost_fn=7, metrics=["npv", "fnr"]))
    sw = ek.sweep(LABELS, Z)
    rules = {"Best F1": "f1", "Youden": "youden", "Closest corner": "closest"}
    optima = {name: sw.best(rule) for name, rule in rules.items()}
    optima |= {"Best accuracy": sw.best("accuracy"), "Cheapest": sw.cheapest(7, 1)}
    optima |= {"Reset": sw.at(1)}
    for name, best in optima.items():
        reader.click(explorer, name)
        assert reader.counts(explorer) == [best.tp, best.fp, best.fn, best.tn]
        shown = reader.metrics(explorer, "npv", "fnr")
        assert shown == pytest.approx([best.npv, best.fnr], abs=5e-4)
    explorer.get_by_label("Cost of a miss").press("Home")
    reader.click(explorer, "Cheapest")
    assert reader.counts(explorer)[0] == sw.cheapest(0.1, 1).tp


def test_costs_by_row_are_summed_and_not_averaged(show):
    explorer = show(ek.explore(Y, P, cost_fn=LOANS.amount, cost_fp=700))
    for times in (1, 2):
        reader.drag_slider(explorer, "Cost of a miss", f"× {times}")
        reader.click(explorer, "Cheapest")
        curve = ek.cost_curve(Y, P, times * LOANS.amount, 700)
        assert reader.cost(explorer) == curve.total.min()
        assert reader.flagged(explorer) == [curve.cheapest.tp, curve.cheapest.fp]


def test_every_limit_of_several_must_be_met(show):
    explorer = show(ek.explore(Y, P, limit={"min_precision": 0.5, "max_fpr": 0.1}))
    best = SWEEP.constrained(min_precision=0.5, max_fpr=0.1)
    assert reader.flagged(explorer) == [best.tp, best.fp]
    expect(explorer.locator(".ek-verdict")).to_have_text("✓ limit met")
    reader.drag_to_score(explorer, 0.45)  # Precision is still above 50% here.
    expect(explorer.locator(".ek-verdict")).to_have_text("✗ limit broken")


# What a lesson asks of it: exact points by hand, and answers that wait


@pytest.mark.parametrize("panel", ["scores", "roc", "pr", "cost"])
def test_a_drag_lands_on_named_points_optima_and_the_limits_answer(show, panel):
    options = {"snap_to": [0.4321], "optima": ["accuracy"], "limit": ("max_fpr", 0.02)}
    explorer = show(ek.explore(Y, P, cost_fn=5, **options))
    reader.drag_slider(explorer, "Cost of a miss", "3")
    optima = SWEEP.best("accuracy"), SWEEP.cheapest(3, 1), SWEEP.constrained(max_fpr=0.02)
    for point in (SWEEP.at(0.4321), *optima):
        reader.drag_to_score(explorer, point.threshold, panel)
        assert reader.flagged(explorer) == [point.tp, point.fp]


def test_keys_pass_through_every_threshold(show):
    explorer = show(ek.explore(Y, P, panels=["scores"]))
    row = int((SWEEP.thresholds >= 0.5).sum()) - 1
    for ahead in range(1, 6):
        reader.press(explorer, "ArrowLeft")
        assert reader.flagged(explorer) == [SWEEP.tp[row + ahead], SWEEP.fp[row + ahead]]


def test_predict_first_draws_only_where_the_reader_has_been(show):
    explorer = show(ek.explore(Y, P, cost_fn=5, predict_first=True))

    def widths():
        return explorer.locator(".ek-curve").evaluate_all("all => all.map(c => c.getBBox().width)")

    def assert_hidden():
        assert "AUC" not in explorer.inner_html() and "AP" not in explorer.text_content()
        assert explorer.get_by_role("button").all_text_contents() == ["Show the answer", "Reset"]
        expect(explorer.locator(".ek-best")).to_be_hidden()
        assert not explorer.locator(".ek-hull").get_attribute("d")

    assert max(widths()) < 1
    reader.drag_to_score(explorer, 0.3)
    walked = widths()
    reader.drag_to_score(explorer, 0.4)
    assert widths() == walked
    assert_hidden()
    reader.click(explorer, "Show the answer")
    assert all(0 < part < whole for part, whole in zip(walked, widths(), strict=True))
    assert reader.title(explorer, "roc") == f"ROC · AUC {SWEEP.auc:.3f}"
    expect(explorer.locator(".ek-best")).to_be_visible()
    reader.click(explorer, "Reset")
    assert max(widths()) < 1
    assert_hidden()


# On one's own data: several models, low scores, another prevalence, odd values


def test_each_model_keeps_its_threshold_and_reset_restores_all(show):
    options = {"lower_is_positive": ["<b>stars"], "threshold": {"<b>stars": 2}}
    explorer = show(ek.explore(Y, MODELS, snap_to={"logistic": [0.3]}, **options))
    reader.drag_to_score(explorer, 0.3)
    reader.drag_slider(explorer, "Cost of a miss", "5")
    reader.click(explorer, "<b>stars")
    expect(explorer.locator(".ek-rule")).to_have_text("Flag when score ≤ 2")
    for panel, stars in {"scores": 5, "roc": 7, "pr": 4, "cost": 6}.items():
        reader.drag_to_score(explorer, stars, panel, slip=0)
        tp, fp, fn, tn = reader.counted(Y, -STARS.astype(int), -stars)
        assert reader.counts(explorer) == [tp, fp, fn, tn] and reader.cost(explorer) == 5 * fn + fp
    reader.press(explorer, "End")
    expect(explorer.locator(".ek-rule")).to_have_text("Flag nobody (threshold -inf)")
    reader.click(explorer, "logistic")
    assert reader.counts(explorer) == reader.counted(Y, P, 0.3)
    reader.click(explorer, "Reset")
    assert reader.threshold(explorer) == 0.5
    reader.click(explorer, "<b>stars")
    assert reader.threshold(explorer) == 2


def test_a_limit_is_shared_and_may_be_out_of_one_models_reach(show):
    models = {"coarse": (P > 0.2) + 2, "logistic": P}
    explorer = show(ek.explore(Y, models, limit=("min_precision", 0.7), panels=["pr"]))
    expect(explorer.locator(".ek-verdict")).to_have_text("✗ this model cannot reach the limit")
    reader.drag_slider(explorer, "Precision at least", "60%")
    reader.click(explorer, "logistic")
    answer = SWEEP.constrained(min_precision=0.6)
    assert reader.flagged(explorer) == [answer.tp, answer.fp]
    expect(explorer.locator(".ek-recall")).to_have_text(f"Recall {answer.recall:.3f}")


def test_the_optima_are_those_of_the_given_prevalence(show):
    explorer = show(ek.explore(Y, P, prevalence=0.1, cost_fn=5))
    expect(explorer.get_by_label("Share of positives")).to_have_count(0)
    rare = SWEEP.with_prevalence(0.1)
    for name, best in {"Best F1": rare.best("f1"), "Cheapest": rare.cheapest(5, 1)}.items():
        reader.click(explorer, name)
        assert reader.flagged(explorer) == pytest.approx([best.tp, best.fp], abs=0.006)


def test_the_largest_floats_as_scores_and_costs(show):
    scores = np.nan_to_num(np.r_[np.inf, -np.inf, P[2:]])
    explorer = show(ek.explore(Y, scores, cost_fn=1e308, cost_fp=2e307))
    reader.play(explorer)
    reader.click(explorer, "Cheapest")
    best = ek.sweep(Y, scores).cheapest(5, 1)
    assert reader.flagged(explorer) == [best.tp, best.fp]


@pytest.mark.parametrize("names", NAMES)
def test_names_are_whole_and_stay_text(each_screen, show, names):
    explorer = show(ek.explore(Y, {names[0]: P}, class_names=names, prevalence=0.1))
    expect(explorer.locator(".ek-heading")).to_have_text(names[0])
    expect(explorer.locator("th[scope=row]")).to_have_text(names)
    assert reader.clipped_labels(each_screen) == []


def test_in_jupyterlab_with_a_linked_slider_both_themes_and_a_busy_kernel(lab, page):
    code = f"""import evalkit as ek, ipywidgets as ui
explorer, slider = ek.explore(*{TOY}), ui.FloatSlider(0.5, min=0, max=1, step=0.001)
ui.link((explorer, "threshold"), (slider, "value"))
ui.VBox([slider, explorer])"""
    lab.switch_to(page, lab.write("linked.ipynb", code, "explorer.threshold = 0.654"))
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
