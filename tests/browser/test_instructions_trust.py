"""Chapters 6 to 9: do what the text says, and find the numbers that it promises."""

import re

import pytest
from playwright.sync_api import expect
from sklearn import metrics

from tests.browser import reader
from tests.chapters import says
from tools import jupyterlab


def test_06_small_test_sets_disagree_and_four_times_the_data_halves_the_interval(page):
    says("06", 'Press "Draw another test set"', 'press "Draw 40"', "from 0.68 to 0.94")
    widget = reader.open_chapter_widget(page, "06", 0)
    lines, aucs = widget.locator(".ek-interval"), []
    for count in range(1, 41):
        expect(lines).to_have_count(count)
        aucs.append(float(re.search(r"AUC ([\d.]+)", reader.rule(widget))[1]))
        if count < 40:
            reader.click(widget, "Draw another test set")
    assert [min(aucs), max(aucs)] == pytest.approx([0.68, 0.94], abs=0.0055)
    reader.click(widget, "Reset")
    reader.click(widget, "Draw 40")
    expect(lines).to_have_count(40)

    says("06", 'slide "Positives in the test set"** to 60, and then to 240')
    total_length = "lines => lines.reduce((sum, line) => sum + line.getBBox().height, 0)"
    for size in ("60", "240"):
        before = lines.evaluate_all(total_length)
        reader.drag_slider(widget, "Positives in the test set", size)
        assert lines.evaluate_all(total_length) / before == pytest.approx(0.5, abs=0.05)


def test_07_two_metrics_are_lowest_at_the_truth_and_two_are_not(page):
    says("07", 'slide "The probability that you say"** to both ends', "lowest at 0.7")
    widget, rain = reader.open_chapter_widget(page, "07", 0), [1] * 7 + [0] * 3
    for said in (0.7, 0.99):
        reader.drag_slider(widget, "The probability that you say", f"{said:.2f}")
        losses = [metrics.brier_score_loss, metrics.log_loss, metrics.mean_absolute_error]
        expected = [loss(rain, [said] * 10) for loss in losses] + [0.3]
        shown = [title.split()[-1] for title in widget.locator(".ek-title").all_text_contents()]
        assert [*map(float, shown)] == pytest.approx(expected, abs=0.0005)
    assert len(reader.points(widget.locator(".ek-curve").first.get_attribute("d"))) == 99


def test_07_distorting_the_probabilities_moves_everything_but_the_auc(page):
    widget = reader.open_chapter_widget(page, "07", 1)
    start = {key: reader.metric(widget, key) for key in ("auc", "brier", "log_loss", "cost")}
    assert start["cost"] == 547
    expect(widget).to_contain_text("no model: 700")
    for label, place, cost in [
        ("Too low ↔ too high", "-2.0", 991),
        ("Underconfident ↔ overconfident", "3.0", 699),
    ]:
        says("07", f'slide "{label}"', f"rises to {cost}")
        reader.drag_slider(widget, label, place)
        assert [key for key in start if reader.metric(widget, key) == start[key]] == ["auc"]
        assert reader.metric(widget, "cost") == cost
        reader.click(widget, "Reset")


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
    explorer = reader.open_chapter_widget(page, "08", 2)
    assert reader.metric(explorer, "recall") == 0.783
    reader.drag_slider(explorer, "False positive rate at most", "0.2%")
    assert reader.metric(explorer, "recall") == 0.404


def test_08_more_calls_find_fewer_customers_each(page):
    says("08", 'Slide "Alerts at most"', "from 0.221 to 0.500", "from 0.586 to 0.331")
    explorer = reader.open_chapter_widget(page, "08", 3)
    assert reader.metrics(explorer, "recall", "precision") == [0.221, 0.586]
    reader.drag_slider(explorer, "Alerts at most", "8,000")
    assert reader.metrics(explorer, "recall", "precision") == [0.5, 0.331]


def test_08_the_judges_count_moves_and_the_corrected_share_stays(page):
    says("08", "from 77% to 6%", "26% at the start and 21% at the end", "from 9% to 42%")
    widget = reader.open_chapter_widget(page, "08", 4)
    assert "9% to 42%" in widget.text_content()
    for threshold, shares in {0.3: ["77%", "26%", "23%"], 0.7: ["6%", "21%", "23%"]}.items():
        reader.drag_to(widget, "shares", threshold, slip=1)
        assert widget.locator(".ek-meter b").all_text_contents()[:3] == shares
    reader.press(widget, "End")
    assert "0% to 100%" in widget.text_content()


def test_09_the_samples_threshold_is_worse_than_no_model_at_the_bank(page):
    says("09", "down to 0.1283", "about 529")
    explorer = reader.open_chapter_widget(page, "09", -1)
    reader.drag_to_score(explorer, 0.1283)
    assert (reader.threshold(explorer), round(reader.cost(explorer))) == (0.1283, 529)


def test_09_the_form_takes_the_loans_costs_and_then_names_ones_own_file(lab, page):
    section = "A limit, the real base rate, or a threshold to check"
    typed = {"Cost of a miss": "5", "Cost of a false alarm": "1", "Real base rate": "5%"}
    says("09", section, *(f'{text} in "{label}"' for label, text in typed.items()), "becomes 0.662")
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
    expect(form).to_contain_text("Saved in my_data.toml")
    mine = jupyterlab.python(page, "[ek.my_data().source, ek.my_data().settings]")
    assert mine == ["mine.csv", {"cost_fn": 7, "cost_fp": 2}]
