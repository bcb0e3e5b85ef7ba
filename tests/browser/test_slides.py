import pytest
from playwright.sync_api import expect

from tests.browser import reader
from tests.browser.built_site import built_site, each_edition, visit
from tools.site.contents import DECKS

site = built_site(*DECKS)


@each_edition
@pytest.mark.parametrize("deck", DECKS)
def test_every_slide_has_notes_answers_and_fits_the_screen(site, page, edition, deck):
    visit(page, site / f"{edition}{deck}.html")
    page.wait_for_function("Reveal.isReady()")
    assert reader.serious_violations(page) == []
    slide = page.locator("section.present")
    for number in range(1, page.evaluate("Reveal.getTotalSlides()") + 1):
        expect(page.locator(".slide-number")).to_have_text(str(number))
        assert slide.locator(".notes").text_content().strip()
        expect(slide.locator(".ek-panel:empty")).to_have_count(0)
        for widget in slide.locator(".ek").all():
            reader.play(widget)
        for option in [None, *slide.locator(".ek-option button").all()]:
            if option:
                option.click()
            box = slide.bounding_box()
            assert box["y"] >= 0 and box["y"] + box["height"] <= 720, number
        assert slide.evaluate("slide => slide.scrollWidth <= slide.clientWidth + 6"), number
        assert reader.clipped_labels(slide) == []
        page.keyboard.press("PageDown")  # As a clicker does, with the focus still on a widget.


def test_the_speaker_view_shows_the_notes(site, page):
    visit(page, site / "slides.html")
    page.wait_for_function("Reveal.isReady()")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    expect(opened.value.locator(".speaker-controls-notes")).to_contain_text("show of hands")
