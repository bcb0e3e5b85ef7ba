"""Each instruction of chapters 10 to 12, done word for word, and the widgets that they use."""

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn import metrics

from evalkit.widgets import ManyClasses
from evalkit.widgets.base import CSS, standalone
from tests.browser import reader


def test_10_the_test_set_opens_only_once_the_threshold_is_fixed(page):
    widget = reader.open_chapter_widget(page, "10", 0)
    reader.drag_to(widget, "validation", 0.11 / 0.4)
    assert reader.title(widget, "validation") == "Validation set: cost 22,310"
    assert "no model: 26,560" in widget.text_content()
    assert reader.title(widget, "test") == "Test set"
    assert not widget.locator("[data-panel=test] .ek-curve").is_visible()

    reader.click(widget, "Open the test set")
    reader.drag_to(widget, "validation", 0)
    reader.press(widget, "ArrowLeft")
    assert reader.title(widget, "test") == "Test set: cost 44,880"
    assert "no model: 25,120" in widget.text_content()
    assert not widget.locator(".ek-note").text_content()

    reader.click(widget, "Choose again")
    reader.press(widget, "ArrowLeft")
    assert reader.title(widget, "validation") == "Validation set: cost 22,320"
    assert "You have seen the test set" in widget.locator(".ek-note").text_content()
    reader.click(widget, "Reset")
    assert "score ≥ 0.4" in widget.text_content() and "You have seen" not in widget.text_content()


def test_11_press_fox(page):
    widget = reader.open_chapter_widget(page, "11", 0)
    reader.click(widget, "Fox")
    assert (reader.counts(widget), reader.metric(widget, "recall")) == ([1, 1, 3, 15], 0.25)
    assert widget.locator("td[data-box=fn]").all_text_contents() == ["1", "2"]


def test_11_make_the_fox_rare(page):
    widget = reader.open_chapter_widget(page, "11", 1)
    keys = ["accuracy", "macro_recall", "precision", "weighted_f1", "macro_f1"]
    reader.click(widget, "Fox")
    assert reader.metrics(widget, *keys) == [0.75, 0.661, 0.5, 0.731, 0.649]
    reader.drag_slider(widget, "Cases of this class kept", "10%")
    assert reader.metrics(widget, *keys) == [0.86, 0.661, 0.091, 0.878, 0.632]


def test_11_press_2_and_then_8(page):
    widget = reader.open_chapter_widget(page, "11", 2)
    cells = np.array(widget.locator("td[data-box]").all_text_contents(), int).reshape(10, 10)
    assert cells[2, 8] == cells[~np.eye(10, dtype=bool)].max() == 45 and cells[8, 2] == 3
    reader.click(widget, "2")
    assert reader.metric(widget, "recall") == 0.633
    widget.get_by_role("button", name="8").press("Enter")
    assert (reader.counts(widget)[1], reader.metric(widget, "precision")) == (118, 0.53)


@pytest.mark.filterwarnings("ignore:y_pred contains classes not in y_true")
def test_the_averages_match_scikit_learn_when_a_class_is_only_predicted(page):
    rng = np.random.default_rng(0)
    y, predicted = rng.choice(3, 90, p=[0.6, 0.3, 0.1]), rng.integers(4, size=90)
    many = ManyClasses(metrics.confusion_matrix(y, predicted), ["<b>a", "b", "c", "d"])
    many.picked, many.kept = 1, 0.2
    widget, weights = reader.show(page, many), {"sample_weight": np.where(y == 1, 0.2, 1)}
    expected = {
        "accuracy": metrics.accuracy_score(y, predicted, **weights),
        "macro_recall": metrics.balanced_accuracy_score(y, predicted, **weights),
        "macro_f1": metrics.f1_score(y, predicted, average="macro", **weights),
        "weighted_f1": metrics.f1_score(y, predicted, average="weighted", **weights),
    }
    assert reader.metrics(widget, *expected) == pytest.approx([*expected.values()], abs=0.00051)
    assert widget.get_by_role("button").first.text_content() == "<b>a"


def rates(widget, *keys):
    """For each key: the older group's rate, then the young group's."""
    return [" ".join(widget.locator(f"[data-metric^={k}] b").all_text_contents()) for k in keys]


def test_12_one_threshold_and_then_one_each(page):
    widget = reader.open_chapter_widget(page, "12", 0)
    reader.drag_to(widget, "group-0", 0, slip=0)
    shown = rates(widget, "flagged", "fpr", "fnr", "precision")
    assert shown == ["100% 100%", "100% 100%", "0% 0%", "37% 63%"]

    reader.drag_to(widget, "group-1", 0.5, slip=1)
    reader.click(widget, "One for each group")
    reader.drag_to(widget, "group-1", 0.72, slip=1)
    assert reader.title(widget, "group-1") == "B · threshold 0.72"
    assert rates(widget, "fpr", "fnr", "precision") == ["16% 16%", "50% 51%", "66% 84%"]

    reader.drag_to(widget, "group-1", 0.77, slip=1)
    assert rates(widget, "flagged", "fpr", "precision") == ["28% 29%", "16% 10%", "66% 87%"]
    reader.press(widget, "End", panel="group-1")
    assert rates(widget, "precision") == ["66% undefined"]
    reader.click(widget, "One threshold")
    assert rates(widget, "fpr") == ["16% 50%"]


@pytest.mark.parametrize("chapter, number", [("10", 0), ("11", 2), ("12", 0)])
def test_a_phone_shows_everything_and_a_tap_is_saved_in_the_traits(new_page, chapter, number):
    page = new_page(viewport=reader.PHONE, has_touch=True)
    original = reader.chapter_widgets(chapter)[number]
    html = standalone(original).replace("const model =", "window.traits = traits; const model =")
    page.set_content(f"<style>{CSS}</style>{html}")
    widget = reader.drawn(page.locator(".ek"))
    before = widget.text_content()
    for target in (".ek-draggable", "button:not(:text-is('Reset'))"):
        if widget.locator(target).count():
            widget.locator(target).last.tap()
    if chapter == "12":
        widget.locator(".ek-draggable").first.tap(position={"x": 40, "y": 80})
    left_as = widget.text_content()
    assert left_as != before
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert reader.clipped_labels(page) == reader.serious_violations(page, ".ek") == []

    expect(reader.show(page, original | page.evaluate("traits"))).to_have_text(left_as)
