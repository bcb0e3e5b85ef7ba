"""The explorer on one's own data: several models, low scores, another prevalence, odd values."""

import numpy as np
import pytest
from playwright.sync_api import expect

import evalkit as ek
from tests.browser import reader
from tests.browser.reader import show

LOANS = ek.datasets.credit()
Y, P = LOANS.bad, LOANS.logistic
STARS = (10 - 9 * P).round().astype("uint8")
MODELS = {"logistic": P, "<b>stars": STARS}


def test_each_model_keeps_its_threshold_and_reset_restores_all(page):
    options = {"lower_is_positive": ["<b>stars"], "threshold": {"<b>stars": 2}}
    explorer = show(page, ek.explore(Y, MODELS, snap_to={"logistic": [0.3]}, **options))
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


def test_one_named_model_shows_its_name(page):
    expect(show(page, ek.explore(Y, {"mine": P})).locator(".ek-heading")).to_have_text("mine")


def test_a_limit_is_shared_and_may_be_out_of_one_models_reach(page):
    models = {"coarse": (P > 0.2) + 2, "logistic": P}
    explorer = show(page, ek.explore(Y, models, limit=("min_precision", 0.7)))
    expect(explorer.locator(".ek-verdict")).to_have_text("✗ this model cannot reach the limit")
    reader.drag_slider(explorer, "Precision at least", "60%")
    reader.click(explorer, "logistic")
    answer = ek.sweep(Y, P).constrained(min_precision=0.6)
    assert reader.flagged(explorer) == [answer.tp, answer.fp]


def test_the_optima_are_those_of_the_given_prevalence(page):
    explorer = show(page, ek.explore(Y, P, prevalence=0.1, cost_fn=5))
    expect(explorer.get_by_label("Share of positives")).to_have_count(0)
    rare = ek.sweep(Y, P).with_prevalence(0.1)
    for name, best in {"Best F1": rare.best("f1"), "Cheapest": rare.cheapest(5, 1)}.items():
        reader.click(explorer, name)
        assert reader.flagged(explorer) == pytest.approx([best.tp, best.fp], abs=0.006)


def test_the_largest_floats_as_scores_and_costs(page):
    scores = np.nan_to_num(np.r_[np.inf, -np.inf, P[2:]])
    explorer = show(page, ek.explore(Y, scores, cost_fn=1e308, cost_fp=2e307))
    reader.play(explorer)
    reader.click(explorer, "Cheapest")
    best = ek.sweep(Y, scores).cheapest(5, 1)
    assert reader.flagged(explorer) == [best.tp, best.fp]


def test_class_names_in_words_are_whole(each_screen):
    names = "Stayed with the company", "Churned within a year"
    explorer = show(each_screen, ek.explore(Y, P, class_names=names, prevalence=0.1))
    expect(explorer.locator("th[scope=row]")).to_have_text(names)
    assert reader.clipped_labels(explorer.page) == []
