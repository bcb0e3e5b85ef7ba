import re

import pytest

from tests.browser.reader import visit
from tests.conftest import each_language
from tools.site import contents, worksheet

PAGES = contents.PRINTED + contents.SHEETS


def count_pages(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


@each_language
@pytest.mark.parametrize("name", contents.WORKSHEETS + contents.SHEETS)
def test_each_sheet_and_each_key_prints_on_one_page(site, page, name):
    visit(page, site / f"{name}.html")
    sheets = 1 if name in contents.SHEETS else page.locator("main > section").count()
    assert [count_pages(page.pdf(format=paper)) for paper in ("A4", "Letter")] == [sheets] * 2


@each_language
@pytest.mark.parametrize("name", contents.PRINTED)
def test_a_pdf_is_its_source_printed(site, edition, name, language):
    stamp = worksheet.stamp(edition("en"), name, language)
    is_current = stamp in worksheet.pdf_path(name, language).read_bytes()
    assert is_current, "Run `make worksheet`"


def test_the_key_is_computed_and_the_stamp_notices_a_changed_number(site, tmp_path):
    html = (site / "worksheet.html").read_text(encoding="utf-8")
    assert "5 + 5 + 4 + 4 + 2 = 20" in html
    (tmp_path / "worksheet.html").write_text(html.replace("= 20", "= 21"), encoding="utf-8")
    assert worksheet.stamp(tmp_path, "worksheet", "en") != worksheet.stamp(site, "worksheet", "en")
