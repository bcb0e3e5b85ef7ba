import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

import evalkit as ek
from evalkit._support.language import languages
from tests.browser import reader
from tests.browser.built_site import built_site, each_edition, visit
from tools.site import contents

PHONE = {"width": 360, "height": 740}
NAMES = [name for name in contents.PAGES if name not in contents.DECKS]
site = built_site()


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
            if not link.startswith("https://"):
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
