"""The widgets that each serve one lesson, and the numbers that their JavaScript computes."""

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.special import expit, logit
from scipy.stats import norm
from sklearn.metrics import brier_score_loss, log_loss

import evalkit as ek
from tests.browser import reader

FEW = [1, 0, 0, 1, 0], [0.35, 0.4, 0.45, 0.9, 0.1]


def test_a_case_can_tie_with_one_square_and_pass_it_alone(show):
    grid = show(ek.widgets.PairGrid(*FEW))
    width = grid.locator(".ek-frame").first.bounding_box()["width"]
    for distance, sums in [(0.054, "4 won + ½ × 1 tied"), (0.025, "5 won + ½ × 0 tied")]:
        reader.drag(grid.locator(".ek-handle").first, 0.92 * width * distance)
        expect(grid.locator(".ek-rule")).to_contain_text(sums)


@pytest.mark.parametrize("score", [0, 0.5])
def test_equal_scores_can_be_pulled_apart(show, score):
    grid = show(ek.widgets.PairGrid([1, 0], [score, score]))
    reader.press(grid, "ArrowRight")
    expect(grid.locator(".ek-rule")).to_contain_text("1 pairs = 1.000")


def test_distortion_with_few_cases_has_no_empty_bin(show):
    widget = show(ek.widgets.Distortion(*FEW, 5, 1))
    reader.play(widget)
    expect(widget.locator(".ek-best")).to_have_count(5)


def test_the_radars_verdict_names_the_return_that_was_called(show):
    radar = ek.widgets.RadarOperator()
    widget = show(radar)
    reader.click(widget, "Aircraft")
    verdict = "Hit" if radar._data["returns"][0]["signal"] else "False alarm"
    expect(widget.locator(".ek-feedback")).to_contain_text(f"on return 1. {verdict}")
    expect(widget.locator(".ek-sketch")).to_be_visible()
    assert reader.title(widget, "scope") == "Return 2 of 12"


@pytest.mark.parametrize("button, presses", [("Draw 40", 1), ("Draw 1,000", 10)])
def test_drawing_says_when_it_has_reached_its_end(show, button, presses):
    widget = show(ek.widgets.SamplingNoise() if presses == 1 else ek.widgets.RandomPairs(*FEW))
    for _press in range(presses):
        expect(widget.locator(".ek-note")).to_be_empty()
        reader.click(widget, button)
    expect(widget.locator(".ek-note")).to_contain_text("Reset")
    expect(widget.get_by_role("button").first).to_be_disabled()


def test_naive_bayes_can_be_dragged_to_where_it_breaks_even(show):
    day1 = ek.datasets.fraud().query("day == 1")
    explorer = show(ek.explore(day1.fraud, day1.naive_bayes, cost_fn=120, cost_fp=10))
    for score, pays in [(0.99, False), (0.9999, True)]:
        reader.drag_to_score(explorer, score, "cost")
        assert (reader.cost(explorer) < 120 * day1.fraud.sum()) == pays
    reader.drag_to_lowest_point(explorer, "cost")
    cheapest = ek.sweep(day1.fraud, day1.naive_bayes).cheapest(120, 10)
    assert reader.cost(explorer) == cheapest.cost(120, 10)


def test_with_a_cost_of_zero_no_model_lies_on_the_floor(show):
    panel = show(ek.explore(*FEW, cost_fp=0)).locator("[data-panel=cost]")
    bottom = "part => part.getBBox().y + part.getBBox().height"
    guide, frame = (panel.locator(part).evaluate(bottom) for part in (".ek-guide", ".ek-frame"))
    assert guide == frame


@pytest.mark.parametrize("criterion, separation, spread", [(1, 1.5, 1), (-1, 0.5, 2), (3, 4, 0.5)])
def test_the_normal_tail(show, criterion, separation, spread):
    bells = ek.widgets.SignalAndNoise(criterion=criterion, separation=separation, spread=spread)
    tpr, fpr = norm.sf(criterion, separation, spread), norm.sf(criterion)
    assert f"TPR {tpr:.3f}, FPR {fpr:.3f}" in reader.rule(show(bells))


@pytest.mark.parametrize("shift, stretch", [(0, 1), (1.5, 1), (-0.5, 3)])
def test_brier_score_log_loss_and_bins_with_ties(page, shift, stretch):
    loans = ek.datasets.credit()
    tied = loans.logistic.round(1).clip(0.1, 0.9)
    widget = ek.widgets.Distortion(loans.bad, tied, cost_fn=5, cost_fp=1)
    widget.shift, widget.stretch = shift, stretch
    page.set_content(widget.to_html())
    p = expit(stretch * logit(tied) + shift)
    for key, metric in {"brier": brier_score_loss, "log_loss": log_loss}.items():
        expect(page.locator(f"[data-metric={key}] b")).to_have_text(f"{metric(loans.bad, p):.3f}")

    dots, observed = page.locator(".ek-best"), ek.calibration(loans.bad, p).observed
    expect(dots).to_have_count(len(observed))
    frame = page.locator(".ek-frame")
    top, height = (float(frame.get_attribute(name)) for name in ("y", "height"))
    drawn = [1 - (float(dot.get_attribute("cy")) - top) / height for dot in dots.all()]
    np.testing.assert_allclose(drawn, observed, atol=1e-9)
