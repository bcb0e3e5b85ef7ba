"""Chapters 8 to 13: do what the text says, and find the numbers that it promises."""

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn import metrics

from evalkit.datasets import sms_judge
from evalkit.widgets import CorrectedShare, ManyClasses
from evalkit.widgets.base import CSS, standalone
from tests.browser import reader
from tests.chapters import says
from tools import jupyterlab


def test_08_three_users_drag_to_three_thresholds(page):
    explorer = reader.open_chapter_widget(page, "08", 0)
    for score, counts in {4: [4, 3, 0, 3], 9: [2, 0, 2, 6], 7: [3, 1, 1, 5]}.items():
        reader.drag_to_score(explorer, score)
        assert (reader.threshold(explorer), reader.counts(explorer)) == (score, counts)


def test_08_the_last_cancers_cost_many_false_alarms(page):
    says("08", 'Slide "Recall at least"', "last 10 cancers", "from 85 to 216")
    explorer = reader.open_chapter_widget(page, "08", 1)
    assert reader.counts(explorer)[1:3] == [85, 10]
    reader.drag_slider(explorer, "Recall at least", "100%")
    assert reader.counts(explorer)[1:3] == [216, 0]


def test_08_the_spam_filter_shows_the_recall_that_a_lower_limit_costs(page):
    says("08", 'Slide "False positive rate at most"', "from 0.783 to 0.404")
    explorer = reader.open_chapter_widget(page, "08", 3)
    assert reader.metric(explorer, "recall") == 0.783
    reader.drag_slider(explorer, "False positive rate at most", "0.2%")
    assert reader.metric(explorer, "recall") == 0.404


def test_08_more_calls_find_fewer_customers_each(page):
    says("08", 'Slide "Alerts at most"', "from 0.221 to 0.500", "from 0.586 to 0.331")
    explorer = reader.open_chapter_widget(page, "08", 4)
    assert reader.metrics(explorer, "recall", "precision") == [0.221, 0.586]
    reader.drag_slider(explorer, "Alerts at most", "8,000")
    assert reader.metrics(explorer, "recall", "precision") == [0.5, 0.331]


def test_09_the_samples_threshold_is_worse_than_no_model_at_the_bank(page):
    says("09", "down to 0.1283", "about 529")
    explorer = reader.open_chapter_widget(page, "09", 0)
    reader.drag_to_score(explorer, 0.1283)
    assert (reader.threshold(explorer), round(reader.cost(explorer))) == (0.1283, 529)


def test_09_the_form_takes_the_loans_costs_and_then_names_ones_own_file(lab, page):
    section = "A limit, the real base rate, or a threshold to check"
    typed = {"Cost of a miss": "5", "Cost of a false alarm": "1", "Real base rate": "5%"}
    says("09", section, *(f'{text} in "{label}"' for label, text in typed.items()))
    (lab.root / "mine.csv").write_text("label,score\n" + "1,.9\n0,.7\n1,.6\n0,.2\n" * 20)
    code = "import os, evalkit as ek\ndel os.environ['EVALKIT_MY_DATA']\nek.workbench()"
    lab.switch_to(page, lab.write("form.ipynb", code))
    form = jupyterlab.run_cell(page, 0)
    form.get_by_text(section).click()
    for label, text in typed.items():
        form.get_by_role("textbox", name=label).press_sequentially(text + "\n")
    expect(form).to_contain_text("“boosting” >= 0.662")
    with page.expect_download() as download:
        form.get_by_text("Download this report").click()
    assert download.value.suggested_filename == "credit-report.html"
    assert "0.662" in download.value.path().read_text(encoding="utf-8")

    form.get_by_role("textbox", name="Path").press_sequentially("mine.csv\n")
    expect(form).to_contain_text("Rows used: 80")
    for label, text in {"Cost of a miss": "7", "Cost of a false alarm": "2"}.items():
        form.get_by_role("textbox", name=label).fill(text)  # No Enter: the click must count too.
    form.get_by_role("button", name="Use this in every chapter").click()
    expect(form).to_contain_text(f"Saved in {lab.root.resolve() / 'my_data.toml'}")
    mine = jupyterlab.python(page, "[ek.my_data().source, ek.my_data().settings]")
    assert mine == ["mine.csv", {"cost_fn": 7, "cost_fp": 2}]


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
    says("12", "Press **One for each group**", "B to 0.72", "66% in A and 84% in B")
    reader.click(widget, "One for each group")
    reader.drag_to(widget, "group-1", 0.72, slip=1)
    assert reader.title(widget, "group-1") == "B · threshold 0.72"
    assert rates(widget, "fpr", "fnr", "precision") == ["16% 16%", "50% 51%", "66% 84%"]

    reader.press(widget, "End", panel="group-1")
    assert rates(widget, "precision") == ["66% undefined"]
    reader.click(widget, "One threshold")
    assert rates(widget, "fpr") == ["16% 50%"]


def test_13_the_judges_count_moves_and_the_corrected_share_stays(page):
    says("13", "from 77% to 6%", "26% at the start and 21% at the end", "from 9% to 42%")
    widget = reader.open_chapter_widget(page, "13", 0)
    assert "9% to 42%" in widget.text_content()
    for threshold, shares in {0.3: ["77%", "26%", "23%"], 0.7: ["6%", "21%", "23%"]}.items():
        reader.drag_to(widget, "shares", threshold, slip=1)
        assert widget.locator(".ek-meter b").all_text_contents()[:3] == shares
    reader.press(widget, "End")
    assert "too weak to count with" in widget.text_content()


def test_cases_to_count_with_no_labels_show_no_true_share(page):
    messages = sms_judge()
    widget = reader.show(
        page, CorrectedShare((messages.spam, messages.detailed), messages.detailed)
    )
    assert widget.locator(".ek-meter").count() == 4 and "True share" not in widget.text_content()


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
    assert reader.clipped_labels(page) == reader.serious_violations(page, ".ek") == []

    expect(reader.show(page, original | page.evaluate("traits"))).to_have_text(left_as)
