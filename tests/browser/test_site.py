import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

import evalkit as ek
from evalkit._support.language import languages
from tests.browser import reader
from tools import sources
from tools.site.pages import folder

PHONE = {"width": 360, "height": 740}
NAMES = [source.stem for source in sources.CHAPTERS]
NAMES += ["index", "which_metric", "teaching", "worksheet"]
each_edition = pytest.mark.parametrize("edition", [folder(code) for code in languages()])


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    out = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "tools.site", "--out", out]
    subprocess.run(command, cwd=sources.ROOT, check=True)
    return out


def visit(page, path):
    missing = []
    page.on("requestfailed", lambda request: missing.append(request.url))
    page.goto(path.as_uri())
    page.wait_for_function("() => !document.querySelector('[data-ek-waiting]')")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert missing == []


@each_edition
@pytest.mark.parametrize("name", NAMES)
def test_a_page_works_on_a_phone_and_is_accessible(site, new_page, edition, name):
    page = new_page(viewport=PHONE)
    visit(page, site / f"{edition}{name}.html")
    for widget in page.locator(".ek").all():
        reader.play(widget)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert reader.clipped_labels(page) == []
    assert reader.serious_violations(page) == []
    prose = "".join(page.locator("main > :is(p, ul, ol)").all_inner_texts())
    assert re.findall(r"\*\*|\$|\\[a-z]+", prose) == []
    expect(page.locator("header a[hreflang]")).to_have_count(len(languages()) - 1)


def test_every_link_leads_to_a_page_and_every_page_is_reached(site, page):
    waiting, reached = {site / "index.html"}, set()
    while waiting:
        reached.add(path := waiting.pop())
        page.goto(path.as_uri())
        for link in page.evaluate("[...document.links].map(link => link.href)"):
            assert urlsplit(link).scheme == "file"
            waiting |= {Path(url2pathname(urlsplit(link).path))} - reached
    assert reached >= set(site.rglob("*.html"))


def test_real_counts_maths_quizzes_and_what_needs_python(site, page):
    visit(page, site / "04_fraud_cost.html")
    explorer, day1 = page.locator(".ek-explorer").nth(1), ek.datasets.fraud().query("day == 1")
    reader.play(explorer)
    at = reader.threshold(explorer)
    assert reader.counts(explorer) == reader.counted(day1.fraud, day1.logistic, at)
    expect(page.locator("math mfrac")).to_be_visible()
    quiz = page.locator(".ek-quiz").first
    expect(quiz).not_to_contain_text("✓")
    quiz.get_by_role("button", name="Down, or nowhere").click()
    expect(quiz).to_contain_text("✓ Right.")

    visit(page, site / "09_your_own_data.html")
    expect(page.locator(".needs-python + .figure img")).to_be_visible()


@each_edition
def test_every_slide_has_notes_answers_and_fits_the_screen(site, page, edition):
    visit(page, site / f"{edition}slides.html")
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


@each_edition
def test_the_worksheet_and_its_key_print_on_a_page_each(site, page, edition):
    visit(page, site / f"{edition}worksheet.html")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2
    expect(page.locator("section").last).to_contain_text("5 + 5 + 4 + 4 + 2 = 20")
