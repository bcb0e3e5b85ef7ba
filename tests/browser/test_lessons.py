"""What a lesson asks of the explorer: exact points by hand, and answers that wait."""

import pytest
from playwright.sync_api import expect

import evalkit as ek
from tests.browser import reader
from tests.browser.reader import show

LOANS = ek.datasets.credit()
Y, P = LOANS.bad, LOANS.logistic
SWEEP = ek.sweep(Y, P)


@pytest.mark.parametrize("panel", ["scores", "roc", "pr", "cost"])
def test_a_drag_lands_on_named_points_optima_and_the_limits_answer(page, panel):
    options = {"snap_to": [0.4321], "optima": ["accuracy"], "limit": ("max_fpr", 0.02)}
    explorer = show(page, ek.explore(Y, P, cost_fn=5, **options))
    reader.drag_slider(explorer, "Cost of a miss", "3")
    optima = SWEEP.best("accuracy"), SWEEP.cheapest(3, 1), SWEEP.constrained(max_fpr=0.02)
    for point in (SWEEP.at(0.4321), *optima):
        reader.drag_to_score(explorer, point.threshold, panel)
        assert reader.flagged(explorer) == [point.tp, point.fp]


def test_keys_pass_through_every_threshold(page):
    explorer = show(page, ek.explore(Y, P, panels=["scores"]))
    row = int((SWEEP.thresholds >= 0.5).sum()) - 1
    for ahead in range(1, 6):
        reader.press(explorer, "ArrowLeft")
        assert reader.flagged(explorer) == [SWEEP.tp[row + ahead], SWEEP.fp[row + ahead]]


def test_predict_first_draws_only_where_the_reader_has_been(page):
    explorer = show(page, ek.explore(Y, P, cost_fn=5, predict_first=True))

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


def test_npv_and_fnr(page):
    explorer, at = show(page, ek.explore(Y, P, metrics=["npv", "fnr"])), SWEEP.at(0.5)
    shown = [reader.metric(explorer, key) for key in ("npv", "fnr")]
    assert shown == pytest.approx([at.npv, at.fnr], abs=5e-4)


def test_a_limit_shows_the_recall_that_it_leaves(page):
    explorer = show(page, ek.explore(Y, P, limit=("min_precision", 0.6), panels=["pr"]))
    recall = SWEEP.constrained(min_precision=0.6).recall
    expect(explorer.locator(".ek-recall")).to_have_text(f"Recall {recall:.3f}")
