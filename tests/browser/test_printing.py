import re

import pytest

from evalkit._support.language import languages
from tests.browser.built_site import visit
from tools.site import contents, worksheet
from tools.site.build import page_path, write_pages

SHEETS = contents.SHEETS
each_language = pytest.mark.parametrize("language", languages())


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    out = tmp_path_factory.mktemp("printed")
    write_pages(out, contents.PRINTED + SHEETS, languages())
    return out


def count_pages(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


@each_language
@pytest.mark.parametrize("name", contents.WORKSHEETS + SHEETS)
def test_each_sheet_and_each_key_prints_on_one_page(out, page, name, language):
    visit(page, page_path(out, name, language))
    sheets = 1 if name in SHEETS else page.locator("main > section").count()
    assert [count_pages(page.pdf(format=paper)) for paper in ("A4", "Letter")] == [sheets] * 2


def test_the_key_is_computed(out):
    assert "5 + 5 + 4 + 4 + 2 = 20" in (out / "worksheet.html").read_text(encoding="utf-8")


@each_language
@pytest.mark.parametrize("name", contents.PRINTED)
def test_a_pdf_is_its_source_printed(out, name, language, request):
    if language != "en":
        request.getfixturevalue("current_translations")
    is_current = (
        worksheet.stamp(out, name, language) in worksheet.pdf_path(name, language).read_bytes()
    )
    assert is_current, "Run `make worksheet`"


def test_the_stamp_notices_a_changed_number(out, tmp_path):
    html = (out / "worksheet.html").read_text(encoding="utf-8")
    (tmp_path / "worksheet.html").write_text(html.replace("= 20", "= 21"), encoding="utf-8")
    assert worksheet.stamp(tmp_path, "worksheet", "en") != worksheet.stamp(out, "worksheet", "en")
