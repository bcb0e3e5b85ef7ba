"""The site's pages: on a phone, on a laptop and on paper."""

import re
from pathlib import Path
from urllib.parse import urljoin, urlsplit
from urllib.request import url2pathname

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

import evalkit as ek
from evalkit._support.language import languages
from evalkit.practice.quizzes import questions
from tests.browser import reader
from tests.browser.reader import PHONE, visit
from tests.conftest import each_language
from tools.jupyterlab import PROJECTOR
from tools.site import contents, worksheet

WRAPPED_ROWS = r"""outputs => outputs.flatMap(output => [...output.childNodes]).filter(line => {
    const range = document.createRange();
    range.selectNode(line);
    return /\S {2,}\S/.test(line.textContent) && range.getBoundingClientRect().height > 24;
}).map(line => line.textContent)"""
# Contrast is slow to judge, and a page has a thousand tokens of code in a dozen colours.
KEEP_ONE_OF_EACH_COLOUR = """tokens => {
    const kept = new Map(tokens.map(token => [token.className, token]));
    for (const token of tokens) if (kept.get(token.className) !== token) token.remove();
}"""


def cut_off(page):
    """What a reader could see in full only by scrolling sideways, less printed tables."""
    return page.locator("main :is(pre, .scroll, textarea):not(.output.wide)").evaluate_all(
        """boxes => boxes.filter(box => box.scrollWidth > box.clientWidth + 1)
            .map(box => box.textContent.slice(0, 80))"""
    )


@each_language
@pytest.mark.parametrize("name", [*contents.STUDENTS, "credits", "teaching", *contents.WORKSHEETS])
def test_a_page_works_on_a_phone_and_is_accessible(site, page, name, language):
    page.set_viewport_size(PHONE)
    visit(page, site(name))
    for widget in page.locator(".ek").all():
        reader.play(widget)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert reader.clipped_labels(page) == []
    page.evaluate("document.querySelectorAll('main details').forEach(each => each.open = true)")
    page.evaluate("new Promise(requestAnimationFrame)")
    assert cut_off(page) == []
    assert page.locator(".output").evaluate_all(WRAPPED_ROWS) == []
    # Shrunk by more than this, the labels of a figure could not be read. It has 100 dots an inch.
    pictures = page.locator(".page-chapter .figure > img")
    widths = pictures.evaluate_all("pictures => pictures.map(picture => picture.naturalWidth)")
    assert max(widths, default=0) <= 2.2 * PHONE["width"]
    prose = "".join(page.locator("main > :is(p, ul, ol)").all_inner_texts())
    for code in page.locator("main code").all_inner_texts():  # Python has a ** of its own.
        prose = prose.replace(code, "")
    assert re.findall(r"\*\*|\$|\\[a-z]+", prose) == []
    expect(page.locator("header a[hreflang]")).to_have_count(len(languages()) - 1)
    page.locator(".code .line > span").evaluate_all(KEEP_ONE_OF_EACH_COLOUR)
    assert reader.serious_violations(page) == []


@each_language
def test_every_link_leads_to_a_page_and_every_page_is_reached(site, language):
    site("index", "en")
    # The English edition stands alone. From a translation, the links between them are followed too.
    links = "a[href]:not([hreflang])" if language == "en" else "a[href]"
    waiting, reached = {site("index")}, set()
    while waiting:
        reached.add(path := waiting.pop())
        for link in BeautifulSoup(path.read_bytes(), "html.parser").select(links):
            goal = urlsplit(urljoin(path.as_uri(), link["href"]))
            if goal.scheme != "https":
                assert goal.scheme == "file"
                waiting |= {Path(url2pathname(goal.path))} - reached
    assert reached >= set(site("index").parent.glob("*.html"))


def test_maths_quizzes_and_what_needs_python(site, page):
    visit(page, site("04_fraud_cost"))
    expect(page.locator("math mfrac").first).to_be_visible()
    quiz = page.locator("[data-quiz]").first
    right = questions()[quiz.get_attribute("data-quiz")]["right"]["text"]
    quiz.get_by_role("button", name=right, exact=True).click()
    expect(quiz).to_contain_text("✓ Right.")

    visit(page, site("09_your_own_data"))
    expect(page.locator(".needs-python ~ .ek-report li").first).to_be_visible()
    assert cut_off(page) == []


def test_panels_stack_on_a_phone_alone(site, page):
    visit(page, site("05_roc_vs_pr"))
    is_tall = "(image = document.querySelector('picture img')).height > image.width"
    assert not page.evaluate(is_tall)
    page.set_viewport_size(PHONE)
    page.wait_for_function(is_tall)


@pytest.mark.parametrize("size", [PROJECTOR, PHONE])
def test_the_index_opens_on_a_threshold_that_drags(site, page, size):
    page.set_viewport_size(size)
    visit(page, site("index"))
    explorer, mail = page.locator(".ek-explorer"), ek.datasets.spam()
    expect(explorer.locator(".ek-reach").first).to_be_in_viewport()
    reader.play(explorer)
    at = reader.threshold(explorer)
    assert reader.counts(explorer) == reader.counted(mail.spam, mail.logistic, at)


def test_a_scroll_that_starts_on_the_thresholds_line_leaves_it(new_page):
    page = new_page(has_touch=True, viewport={"width": 390, "height": 600})
    explorer = reader.show(page, ek.explore(*reader.TOY))
    grip = explorer.locator(".ek-reach").first.bounding_box()
    x, y = grip["x"] + grip["width"] / 2, grip["y"] + 140
    reader.swipe(page, [(x + up / 4, y - up) for up in range(0, 130, 8)])
    page.wait_for_function("scrollY > 0")
    assert reader.threshold(explorer) == 0.5


def test_a_wide_printed_table_fits_a_phone(site, page):
    page.set_viewport_size(PHONE)
    visit(page, site("04_fraud_cost"))
    expect(page.locator(".output table").filter(has_text="81,830")).to_be_visible()
    expect(page.locator(".output.wide")).to_have_count(0)


def test_contents_closes_on_escape_and_on_a_click_elsewhere(site, page):
    visit(page, site("glossary"))
    for close in (lambda: page.keyboard.press("Escape"), lambda: page.mouse.click(5, 300)):
        page.locator("header summary").click()
        expect(page.locator("header nav")).to_be_visible()
        close()
        expect(page.locator("header nav")).to_be_hidden()


def test_the_credits_are_a_page_with_the_licences_of_data_and_software(site, page):
    visit(page, site("credits"))
    expect(page.locator("main table").first).to_contain_text("Spambase")
    page.get_by_role("link", name="MIT licence").click()
    expect(page.locator("body")).to_contain_text("Permission is hereby granted")


@each_language
@pytest.mark.parametrize("name", contents.WORKSHEETS + contents.SHEETS)
def test_each_sheet_and_each_key_prints_on_one_page(site, page, name):
    visit(page, site(name))
    sheets = 1 if name in contents.SHEETS else page.locator("main > section").count()
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == sheets


@each_language
@pytest.mark.parametrize("name", contents.WORKSHEETS)
def test_a_pdf_is_its_source_printed(site, name, language):
    stamp = worksheet.stamp(site(name, "en").parent, name, language)
    is_current = stamp in worksheet.pdf_path(name, language).read_bytes()
    assert is_current, "Run `make worksheet`"


def test_the_key_is_computed_and_the_stamp_notices_a_changed_number(site, tmp_path):
    html = site("worksheet").read_text(encoding="utf-8")
    assert "5 + 4 + 4 + 4 + 2 = 19" in html
    (tmp_path / "worksheet.html").write_text(html.replace("= 19", "= 20"), encoding="utf-8")
    old = worksheet.stamp(site("worksheet").parent, "worksheet", "en")
    assert worksheet.stamp(tmp_path, "worksheet", "en") != old
