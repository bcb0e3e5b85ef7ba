"""Each instruction of chapters 0 to 7, done as it is written, gives what the text promises."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn import metrics

from tests.browser import reader
from tests.browser.reader import curve, points
from tests.chapters import says


def walk_left(explorer, by, steps):
    """Yield the counts now and after each case that is passed, by "pointer" or by "keys"."""
    yield reader.counts(explorer)
    if by == "pointer":
        yield from reader.drag_slowly(explorer, -16)
    else:
        for _ in range(steps):
            reader.press(explorer, "ArrowLeft")
            yield reader.counts(explorer)


def auc(widget):
    return float(reader.title(widget, "roc").split()[-1])


def test_00_no_threshold_flags_only_the_spam(page):
    explorer = reader.open_chapter_widget(page, "00", 0)
    reader.drag_to_ends(explorer, 1)
    seen = list(reader.drag_slowly(explorer, -20))
    assert min(fp for tp, fp, fn, tn in seen if fn == 0) == 3
    assert min(fn for tp, fp, fn, tn in seen if fp == 0) == 2
    says("00", "also flag three real ones", "two spam emails get through")
    reader.press(explorer, "ArrowRight")
    assert sum(reader.flagged(explorer)) == 9


def test_01_drag_left_until_no_patient_is_missed(page):
    explorer = reader.open_chapter_widget(page, "01", 0)
    fp = next(fp for tp, fp, fn, tn in reader.drag_slowly(explorer, -8) if fn == 0)
    says("01", f"so FP is {fp:g}.")


def test_01_both_ends_and_both_best_buttons(page):
    explorer = reader.open_chapter_widget(page, "01", 3)
    shown = ["accuracy", "precision", "recall", "specificity", "npv", "f1"]
    for end, perfect, precision in [(0, "recall", 8 / 20), (1, "specificity", np.nan)]:
        reader.drag_to_ends(explorer, end)
        assert [key for key in shown if reader.metric(explorer, key) == 1] == [perfect]
        assert reader.metric(explorer, "precision") == pytest.approx(precision, nan_ok=True)
    for button, name in [("Best accuracy", "Accuracy"), ("Best F1", "F1")]:
        reader.click(explorer, button)
        says("01", f"{name} is highest at {reader.threshold(explorer)}")


def test_01_the_false_alarms_for_five_missed_cancers(each_screen):
    explorer = reader.open_chapter_widget(each_screen, "01", 1)
    reader.click(explorer, "Best accuracy")
    tp, fp, fn, tn = reader.counts(explorer)
    says("01", f"misses {fn:g} of the {tp + fn:g} cancers, with {fp:g} false alarms")
    tp, fp, fn, tn = next(counts for counts in reader.drag_slowly(explorer, -4) if counts[2] <= 5)
    assert fn == 5
    says("01", f"you must accept {fp:g} false alarms")


def test_02_an_operator_who_follows_the_orders_moves_along_the_curve(page):
    radar = reader.open_chapter_widget(page, "02", 0)
    returns = reader.chapter_widgets("02")[0]["_data"]["returns"]
    for each, criterion in zip(returns, np.repeat([0.75, -0.5, 2], 12), strict=True):
        height = each["trace"][len(each["trace"]) // 2]
        reader.click(radar, "Aircraft" if height > criterion else "Only noise")
    usual, eager, careful = (radar.locator(f"[data-watch='{n}']").bounding_box() for n in (1, 2, 3))
    assert careful["x"] <= usual["x"] < eager["x"] and careful["y"] > usual["y"] >= eager["y"]


@pytest.mark.parametrize("by", ["pointer", "keys"])
def test_02_the_curve_appears_step_by_step(page, by):
    explorer = reader.open_chapter_widget(page, "02", 1)
    assert "AUC" not in explorer.text_content()
    seen = list(walk_left(explorer, by, 10))
    names = {(1, 0): "up", (0, 1): "right"}
    steps = [names[tp, fp] for tp, fp, fn, tn in np.diff(seen, axis=0)]
    reader.click(explorer, "Show the answer")
    says("02", ", ".join(steps).capitalize() + ".", f"is {auc(explorer)} of the whole square")


def test_02_the_criterion_moves_the_point_and_the_sliders_change_the_curve(page):
    bells = reader.open_chapter_widget(page, "02", 3)
    start, rates = curve(bells, "roc"), reader.rule(bells)
    reader.drag(bells.locator(".ek-handle").first, 60)
    assert curve(bells, "roc") == start and reader.rule(bells) != rates
    reader.drag_slider(bells, "Separation d′", "0.0")
    says("02", f"the diagonal and the AUC is {auc(bells)}.")
    reader.click(bells, "Reset")
    assert curve(bells, "roc") == start
    reader.drag_slider(bells, "Spread of the signal", "2.0")
    before, after = points(start), points(curve(bells, "roc"))
    # The path runs from right to left, and the screen's y grows downwards.
    left, right = np.quantile(before[[0, -1], 0], [0.02, 0.8])
    raised = [np.interp([left, right], *line[::-1].T) for line in (before, after)]
    assert np.sign(raised[0] - raised[1]).tolist() == [1, -1]


def test_02_three_buttons_give_three_thresholds(page):
    explorer = reader.open_chapter_widget(page, "02", 4)
    for button, promise in [
        ("Youden", "Youden's point has {fn:g} misses and {fp:g} false alarms"),
        ("Closest corner", "closest corner has {fn:g} and {fp:g},"),
        ("Best F1", "best F1 has {fn:g} and {fp:g}."),
    ]:
        reader.click(explorer, button)
        tp, fp, fn, tn = reader.counts(explorer)
        says("02", promise.format(fn=fn, fp=fp))


def test_03_three_moves_in_the_pair_grid(each_screen):
    grid = reader.open_chapter_widget(each_screen, "03", 0)

    def move(index, end):
        circle = grid.locator("[aria-label=Positive]").nth(index)
        start = float(circle.get_attribute("aria-valuenow"))
        reader.drag(circle, (end - start) * unit + reader.SLIP)
        assert float(circle.get_attribute("aria-valuenow")) == pytest.approx(end, abs=0.025)
        return re.findall(r"[\d.]+", reader.rule(grid))

    squares = [grid.locator(f"[aria-label=Negative][aria-valuenow='{at}']") for at in (0.3, 0.7)]
    low, high = (square.bounding_box()["x"] for square in squares)
    unit = (high - low) / 0.4
    assert move(0, 1) == ["16", "0", "20", "0.800"]
    won, tied, pairs, area = move(3, 0.4)
    says("03", f"Now {won} of the {pairs} pairs are won, and the AUC is {float(area)}.")
    won, tied, pairs, area = move(3, 0.5)
    assert tied == "1"
    says("03", f"cuts that cell in half, and the AUC is {area}.")


def test_03_a_thousand_random_pairs_come_near_the_auc(page):
    pairs = reader.open_chapter_widget(page, "03", 1)
    seeded = "draws => { Math.random = () => draws.pop() }"
    page.evaluate(seeded, np.random.default_rng(0).random(2006).tolist())
    for button in ["Draw a pair"] * 3 + ["Draw 1,000"]:
        reader.click(pairs, button)
    drawn, share = re.search(r"of (.*) = (.*)", reader.rule(pairs)).groups()
    area = reader.title(pairs, "share").split()[-1]
    assert drawn == "1,003" and float(share) == pytest.approx(float(area), abs=0.03)
    says("03", f"within 0.03 of the AUC, {area}.")


def test_04_draw_the_cost_curve_and_find_its_lowest_point(page):
    explorer = reader.open_chapter_widget(page, "04", 0)
    says("04", f"1 × 50 + 3 × 10 = {reader.cost(explorer):g}.")
    reader.drag_to_ends(explorer, 0, 1)
    reader.drag_to_lowest_point(explorer)
    expect(explorer.locator(".ek-best")).to_be_hidden()
    assert reader.counts(explorer)[1:3] == [6, 0]
    says("04", f"threshold is {reader.threshold(explorer)},")
    says("04", f"it costs {reader.cost(explorer):g}.")
    reader.click(explorer, "Show the answer")
    expect(explorer.locator(".ek-best")).to_be_visible()


def test_04_a_cheaper_miss_makes_the_line_steeper(page):
    explorer = reader.open_chapter_widget(page, "04", 2)

    def slope():
        start, end = points(explorer.locator(".ek-iso").get_attribute("d"))
        return round((start[1] - end[1]) / (end[0] - start[0]), 2)

    says("04", f"(5 × 50) = {slope()} again")
    for cost in ("30", "10"):
        reader.drag_slider(explorer, "Cost of a miss", cost)
        reader.click(explorer, "Cheapest")
        best = reader.threshold(explorer)
        says("04", f"At {cost} the slope is {slope()}, and the cheapest threshold is {best}.")


def test_04_the_lowest_cost_on_real_payments(each_screen):
    explorer = reader.open_chapter_widget(each_screen, "04", 3)
    says("04", f"the {reader.cost(explorer):,.0f} that 0.5 costs")
    reader.drag_to_ends(explorer, 0, 1)
    for slip in (-reader.SLIP, reader.SLIP):
        reader.drag_to_score(explorer, 0.5)
        reader.drag_to_lowest_point(explorer, "cost", slip)
        cost, threshold = reader.cost(explorer), reader.threshold(explorer)
        says("04", f"is {cost:,.0f}, at the threshold {threshold}.")


def test_04_more_reviews_find_fewer_and_fewer_frauds(page):
    explorer = reader.open_chapter_widget(page, "04", 4)
    says("04", f"200 reviews find {reader.counts(explorer)[0]:g} frauds")
    for limit, words in [("400", "reviews find"), ("800", "find only")]:
        reader.drag_slider(explorer, "Alerts at most", limit)
        says("04", f"{limit} {words} {reader.counts(explorer)[0]:g}")


@pytest.mark.parametrize("by", ["pointer", "keys"])
def test_05_how_each_case_moves_the_two_points(page, by):
    explorer = reader.open_chapter_widget(page, "05", 0)
    knobs = [explorer.locator(f"[data-panel={panel}] .ek-knob") for panel in ("roc", "pr")]

    def state(counts):
        """TP, then how far right and up the ROC point and the PR point are."""
        boxes = [knob.bounding_box() for knob in knobs]
        return [counts[0], *(round(way) for box in boxes for way in (box["x"], -box["y"]))]

    seen = [*map(state, walk_left(explorer, by, 11))]
    negative, positive = (0, 1, 0, 0, -1), (1, 0, 1, 1, 1)
    assert len(seen) == 12
    assert {tuple(step) for step in np.sign(np.diff(seen, axis=0))} == {negative, positive}
    reader.click(explorer, "Show the answer")
    says("05", f"/ 4 = {reader.title(explorer, 'pr').split()[-1]}.")


def test_05_rare_positives_move_only_the_pr_curve(page):
    explorer = reader.open_chapter_widget(page, "05", 1)

    def unmoved():
        return curve(explorer, "roc"), *reader.metrics(explorer, "recall", "fpr")

    def moved():
        return reader.title(explorer, "pr").split()[-1], reader.metric(explorer, "precision")

    before, (old_ap, old_precision) = unmoved(), moved()
    reader.drag_slider(explorer, "Share of positives", "1%")
    assert unmoved() == before
    ap, precision = moved()
    says("05", f"stays at {auc(explorer)}.", f"{old_ap} to {ap}.")
    says("05", f"{old_precision} to {precision}.")
    says("05", f"the TPR is {before[1]},", f"The FPR is about {before[2]:.2f},")


def test_05_precision_falls_between_two_recalls(page):
    explorer, seen = reader.open_chapter_widget(page, "05", 3), []
    for recall, precision in [(0.6, 0.7), (0.8, 0.18)]:
        reader.drag_to(explorer, "pr", recall, precision)
        assert round(reader.metric(explorer, "recall"), 2) == recall
        seen.append(reader.metrics(explorer, "precision", "fpr"))
    (high, few), (low, many) = seen
    says("05", f"from {high:.0%} to {low:.0%}.", f"from {few} to {many},")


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
    widget, rain = reader.open_chapter_widget(page, "07", 2), [1] * 7 + [0] * 3
    for said in (0.7, 0.99):
        reader.drag_slider(widget, "The probability that you say", f"{said:.2f}")
        losses = [metrics.brier_score_loss, metrics.log_loss, metrics.mean_absolute_error]
        expected = [loss(rain, [said] * 10) for loss in losses] + [0.3]
        shown = [title.split()[-1] for title in widget.locator(".ek-title").all_text_contents()]
        assert [*map(float, shown)] == pytest.approx(expected, abs=0.0005)
    assert len(reader.points(widget.locator(".ek-curve").first.get_attribute("d"))) == 99


def test_07_distorting_the_probabilities_moves_everything_but_the_auc(page):
    widget = reader.open_chapter_widget(page, "07", 0)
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
