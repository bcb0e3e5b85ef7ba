"""The decks in front of a room: the keys, the speaker's window, and the teacher's tables."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser import reader, teacher
from tests.conftest import each_language
from tests.lesson_plans import tables
from tools.site.contents import DECKS

each_deck = pytest.mark.parametrize("deck", DECKS)


def open_slide(page, path, number=1):
    reader.visit(page, path)
    page.wait_for_function("Reveal.isReady()")
    return turn_to(page, number)


def turn_to(page, number):
    page.evaluate("number => (location.hash = `/${number}`)", number)
    expect_slide(page, number)
    return reader.drawn(page.locator("section.present"))


def expect_slide(page, number):
    expect(page.locator(".slide-number")).to_have_text(str(number))


def misplaced(slide):
    """The parts of a slide that leave it, overlap each other, or are too full."""
    return slide.locator(".content").evaluate(
        """content => {
            const parts = [...content.querySelectorAll(":scope > :not(.notes, script)")];
            const boxes = parts.map(part => part.getBoundingClientRect());
            const apart = (a, b) => a.right <= b.left + 1 || b.right <= a.left + 1
                || a.bottom <= b.top + 1 || b.bottom <= a.top + 1;
            return parts.filter((part, i) => boxes[i].top < 0 || boxes[i].bottom > innerHeight
                || part.scrollHeight > part.clientHeight + 6
                || part.scrollWidth > part.clientWidth + 6
                || boxes.slice(i + 1).some(other => !apart(boxes[i], other))
            ).map(part => part.innerText.slice(0, 60));
        }"""
    )


@each_language
@each_deck
def test_every_slide_has_notes_answers_and_fills_the_screen(site, page, deck):
    slide = open_slide(page, site(deck))
    assert reader.serious_violations(page) == []
    for number in range(1, page.evaluate("Reveal.getTotalSlides()") + 1):
        expect_slide(page, number)
        assert slide.locator(".notes").text_content().strip()
        expect(slide.locator(".ek-panel:empty")).to_have_count(0)
        assert slide.locator("img, .ek-panels, .ek-quiz").bounding_box()["height"] > 400, number
        for widget in slide.locator(".ek").all():
            reader.play(widget)
        for option in [None, *slide.locator(".ek-option button").all()]:
            if option:
                option.click()
            assert misplaced(slide) == [], number
        assert reader.clipped_labels(slide) == [], number
        page.keyboard.press("PageDown")  # As a clicker does, with the focus still on a widget.


@each_deck
def test_every_row_of_the_teachers_table(site, page, deck):
    open_slide(page, site(deck))
    for number, _ask, do, expected in tables(deck).actions:
        slide = turn_to(page, int(number))
        promised = re.findall(r"\*\*(.*?)\*\*", expected)
        claims = [check for words, check in CLAIMS.items() if re.search(words, expected)]
        assert promised or claims, f"Nothing checks {expected!r}"
        before = teacher.look(slide)
        assert claims or not all(map(before.shows, promised)), "The answer is on screen"
        views = [before, *teacher.do(slide, do)]
        expect_slide(page, number)
        assert [text for text in promised if not views[-1].shows(text)] == [], views[-1].text
        for check in claims:
            check(expected, views)


def steps_are_as_listed(expected, views):
    moves = np.diff([view.point for view in views[1:]], axis=0)
    steps = ["right" if across > -down else "up" for across, down in moves]
    assert steps == expected.lower().split(", ")
    assert views[0].curves != views[-1].curves


def only_the_point_moves(expected, views):
    assert views[0].curves == views[-1].curves and views[0].point != views[-1].point


def only_the_pr_curve_moves(expected, views):
    before, after = views[0].curves, views[-1].curves
    assert before["roc"] == after["roc"] and before["pr"] != after["pr"]


def dots_have_this_range(expected, views):
    dots = views[-1].dots
    assert [f"{min(dots):.2f}", f"{max(dots):.2f}"] == re.findall(r"0\.\d+", expected)


def lines_halve(expected, views):
    assert np.mean(views[-1].lines) / np.mean(views[0].lines) == pytest.approx(0.5, abs=0.07)


# What a row promises that is not text on the slide.
CLAIMS = {
    "^Up, ": steps_are_as_listed,
    "only the point moves": only_the_point_moves,
    "Only the PR curve": only_the_pr_curve_moves,
    "The dots run from": dots_have_this_range,
    "about half as long": lines_halve,
}


def test_no_curve_or_optimum_is_on_screen_before_the_vote(site, page):
    open_slide(page, site("slides"))
    for number in (10, 17, 18):
        slide = turn_to(page, number)
        assert slide.locator(".ek-curve").evaluate("curve => curve.getBBox().height") == 0
        expect(slide.locator(".ek-best:visible")).to_have_count(0)
        assert not re.search("AUC|Cheapest", teacher.look(slide).text)


def test_the_speakers_window_opens_on_this_slide_and_follows_the_teacher(site, page):
    slide = open_slide(page, site("slides"), 10)
    page.evaluate("window.turns = []; Reveal.on('slidechanged', e => turns.push(e.indexh + 1))")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    speaker = opened.value
    notes = speaker.locator(".speaker-controls-notes")
    preview = speaker.frame_locator("#current-slide iframe")
    expect(notes).to_contain_text(slide.locator(".notes").text_content())
    expect(preview.locator("section.present h2")).to_have_text(slide.locator("h2").text_content())
    expect(preview.locator("nav")).to_contain_text("only a preview")
    expect(preview.locator(".content:not([inert])")).to_have_count(0)

    page.keyboard.press("PageDown")
    expect(notes).to_contain_text("criterion")
    speaker.keyboard.press("PageDown")
    expect_slide(page, 12)
    expect(notes).to_contain_text("19 of 25")
    speaker.keyboard.press("b")
    page.wait_for_function("Reveal.isPaused()")
    assert page.evaluate("turns") == [11, 12]


def test_the_decks_keys_work_after_a_slider_is_touched(site, page):
    slide = open_slide(page, site("slides"), 17)
    slider = slide.get_by_label("Cost of a miss")
    slider.click()
    before = slider.input_value()
    page.keyboard.press("ArrowLeft")
    assert int(slider.input_value()) == int(before) - 1
    for key, state in [("b", "Reveal.isPaused()"), ("Escape", "Reveal.isOverview()")]:
        slider.click()
        for expected in (True, False):
            page.keyboard.press(key)
            assert page.evaluate(state) == expected
    slider.click()
    page.keyboard.press("Space")
    expect_slide(page, 18)
    slider.click()
    with page.expect_popup():
        page.keyboard.press("s")


def test_space_after_a_click_turns_the_slide_and_leaves_the_test_set_open(site, page):
    reader.click(open_slide(page, site("slides_2"), 21), "Open the test set")
    page.keyboard.press("Space")
    expect_slide(page, 22)
    page.keyboard.press("PageUp")
    expect(page.locator("section.present")).to_contain_text("Test set: cost")


def test_tab_stays_on_the_slide_and_space_chooses_an_option(site, page):
    slide = open_slide(page, site("slides"), 8)
    reached = []
    for _ in range(12):
        page.keyboard.press("Tab")
        reached.append(page.evaluate("document.activeElement.closest('section')?.className"))
    assert set(reached) == {"present", None}
    slide.locator(".ek-option button").first.press("Space")
    expect(slide.locator(".ek-reason:visible")).to_have_count(1)
    expect_slide(page, 8)


@pytest.mark.extra
@each_deck
def test_the_links_keep_the_slide_and_lead_to_the_teachers_page_and_back(site, page, deck):
    site(deck, "zh")
    open_slide(page, site(deck), 10)
    page.locator("nav [hreflang=zh]").click()
    page.wait_for_url(f"**/zh/{deck}.html#/10")
    expect_slide(page, 10)
    page.locator("nav [hreflang=en]").click()
    page.get_by_role("link", name="Teacher's page").click()
    page.locator(f"main a[href='{deck}.html']").click()
    expect_slide(page, 1)
