import re

import pytest

from tests.browser.reader import visit
from tests.conftest import each_language
from tools.site import contents, worksheet


@each_language
@pytest.mark.parametrize("name", contents.WORKSHEETS + contents.SHEETS)
def test_each_sheet_and_each_key_prints_on_one_page(site, page, name):
    visit(page, site(name))
    sheets = 1 if name in contents.SHEETS else page.locator("main > section").count()
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == sheets


@each_language
@pytest.mark.parametrize("name", contents.PRINTED)
def test_a_pdf_is_its_source_printed(site, name, language):
    stamp = worksheet.stamp(site(name, "en").parent, name, language)
    is_current = stamp in worksheet.pdf_path(name, language).read_bytes()
    assert is_current, "Run `make worksheet`"


def test_the_key_is_computed_and_the_stamp_notices_a_changed_number(site, tmp_path):
    html = site("worksheet").read_text(encoding="utf-8")
    assert "5 + 5 + 4 + 4 + 2 = 20" in html
    (tmp_path / "worksheet.html").write_text(html.replace("= 20", "= 21"), encoding="utf-8")
    old = worksheet.stamp(site("worksheet").parent, "worksheet", "en")
    assert worksheet.stamp(tmp_path, "worksheet", "en") != old
