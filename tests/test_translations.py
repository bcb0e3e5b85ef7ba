import ast
import gettext
import re

import pytest
from fontTools.ttLib import TTFont
from matplotlib import font_manager

import evalkit as ek
from evalkit._support import language
from evalkit.app.command import main
from evalkit.widgets.base import STATIC, browser_messages
from tools import build_font, sources, translations
from tools.site.cells import text as render
from tools.sources import finished

OTHERS = language.languages()[1:]
TEMPLATES = {p: t for code in OTHERS for p, t in translations.templates(code).items()}
each_catalogue = pytest.mark.parametrize("path", TEMPLATES, ids=lambda path: path.stem)
CHINESE_FILES = [language.LOCALES / "zh.po", *sources.ROOT.glob("translations/zh/*.po")]
CHINESE = [pair for path in CHINESE_FILES for pair in finished(path).items()]
MISLEADING = ["精度", "阀值", "标定", "置信度", "真阳性", "假阳性", "真阴性", "假阴性", "误报率"]
MISLEADING += ["标记", "基础比例", "手柄"]
STRING_VALUE = re.compile(r'"(\\.|[^"\\\n])*"(?=,?\n)')  # In indented JSON, a key ends no line.


@pytest.fixture
def chinese():
    ek.set_language("zh")
    yield
    ek.set_language("en")


@pytest.mark.extra
@each_catalogue
def test_no_translation_is_stale(path):
    assert set(finished(path)) == set(TEMPLATES[path]), "Run `make translations`, and translate"


@pytest.mark.parametrize("path", sorted(language.LOCALES.glob("*.po")), ids=lambda path: path.stem)
def test_the_compiled_catalogue_is_current(path):
    with path.with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)._catalog
    del compiled[""]
    assert compiled == finished(path), "Run `make translations`"


def test_a_stale_or_empty_entry_shows_english(tmp_path, monkeypatch, chinese):
    entries = 'msgid "a"\nmsgstr "A"\n\n#, fuzzy\nmsgid "b"\nmsgstr "B"\n\nmsgid "c"\nmsgstr ""\n'
    (tmp_path / "fr.po").write_text(entries)
    translations.compile_catalogue(tmp_path / "fr.po")
    monkeypatch.setattr(language, "LOCALES", tmp_path)
    ek.set_language("fr")
    assert [*map(language._, ["a", "b", "c", ""])] == ["A", "b", "c", ""]


def test_the_browser_gets_every_string_of_the_javascript(monkeypatch):
    monkeypatch.setattr("evalkit.widgets.base._", lambda english: f"({english})")
    assert set(browser_messages()) == set(translations.marked_strings(STATIC))


def test_babel_finds_every_marked_string():
    found = set(TEMPLATES[language.LOCALES / "zh.po"])
    for path in (sources.ROOT / "evalkit").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Name("_" | "N_"), [ast.Constant(english)]):
                    assert english in found, f"Move it out of the f-string in {path}"


def test_an_edited_paragraph_alone_falls_back_to_english(tmp_path, monkeypatch, capsys):
    source = tmp_path / "tiny.py"
    for module in (sources, translations):
        monkeypatch.setattr(module, "ROOT", tmp_path)
    monkeypatch.setattr(sources, "CHAPTERS", [source])
    path = sources.catalogue_path(source, "zh")
    sources.write(path, 'msgid "A small clinic."\nmsgstr "A"\n\nmsgid "Two devices."\nmsgstr "B"')
    source.write_text('# %% [markdown]\n"""\nA large clinic.\n\nTwo devices.\n"""\n')

    (cell,) = sources.read(source, "zh").cells
    assert cell.source == f"A large clinic.\n\nB\n\n*{sources.NOT_TRANSLATED}*"
    sources.say_if_stale(source, "zh")
    assert "tiny.po lacks 1 of its entries" in capsys.readouterr().out

    translations.update(path, sources.messages(source), "zh")
    assert [m.string for m in sources.catalogue(path) if m.id and m.fuzzy] == ["A"]


def test_in_code_only_comments_and_strings_for_the_reader_are_translated():
    code = """show(a["key"], 'No. #1', f"Cost {a['b']}", r"Raw", cmap="Blues")  # It's "so"."""
    marked = sources._translate_code(code, "<{}>".format)
    assert re.findall("<(.*?)>", marked) == ["Cost {a['b']}", 'It\'s "so".']


def must_survive(text):
    """Blanks, inline code, link targets and markup."""
    prose = re.sub(r"\$\$.*?\$\$|\$.*?\$", "", text, flags=re.DOTALL)
    links = [link for link in re.findall(r"\]\((.*?)\)", prose) if "00_start_here" not in link]
    markup = re.findall(r"\{[^{}]*\}|`[^`\n]+`|</?details>|^#+ ", prose, re.MULTILINE)
    return sorted([*markup, *(re.sub(r"\.\w\w\.pdf", ".pdf", link) for link in links)])


def figures(text):
    return set(re.findall(r"\d+(?:[.,]\d+)+|\d{3,}|\d+(?=%)", text))


@each_catalogue
def test_translations_keep_blanks_code_links_and_figures(path):
    for english, translated in finished(path).items():
        assert must_survive(translated) == must_survive(english), translated
        assert figures(translated) >= figures(english), translated
        assert translated.count("$") == english.count("$"), translated
        # Markdown ignores a ** that stands between Chinese punctuation and a letter.
        prose = re.sub(r"\{.*?\}|`.*?`|\*\* 2", "x", translated)  # The last is Python's square.
        assert "**" not in render(prose), translated


def test_chinese_avoids_the_misleading_terms():
    for english, translated in CHINESE:
        assert [term for term in MISLEADING if term in translated] == [], translated
        medical = re.search("sick|disease|cancer|screen|patient", english, re.IGNORECASE)
        assert medical or "患病率" not in translated, translated
        if re.search("[a-z]{3} [a-z]{3}", english):
            assert re.search("[一-鿿]", translated), translated


def test_the_bundled_font_has_every_character():
    fonts = [build_font.TARGET, font_manager.findfont("DejaVu Sans")]
    drawable = {chr(code) for font in fonts for code in TTFont(font).getBestCmap()}
    assert set("".join(translated for _english, translated in CHINESE)) - drawable <= {"\n"}


# The chapter that first uses each term.
TERMS = [
    (0, ["阈值.{0,3}（threshold", "得分.{0,3}（score"]),
    (1, ["准确率.{0,3}（accuracy", "精确率.{0,3}（precision", "召回率.{0,3}（recall"]),
    (1, ["混淆矩阵.{0,3}（confusion matrix", "灵敏度", "特异度"]),
    (2, ["真正例率.{0,3}（true positive rate", "受试者工作特征", "接收者操作特征"]),
    (5, ["平均精确率.{0,3}（average precision"]),
    (6, ["自助法.{0,3}（bootstrap", "置信区间.{0,3}（.{0,4}confidence interval"]),
    (7, ["校准.{0,4}（calibrat"]),
]


@pytest.mark.extra
@pytest.mark.parametrize("chapter, terms", TERMS)
def test_a_term_comes_with_its_english(chapter, terms):
    text = "".join(sources.translations(sources.CHAPTERS[chapter], "zh").values())
    assert [term for term in terms if not re.search(term, text)] == []


@pytest.mark.extra
@pytest.mark.parametrize("code", OTHERS)
def test_the_teachers_page_is_built_from_its_catalogue(code):
    page = (sources.ROOT / f"teaching/README.{code}.md").read_text(encoding="utf-8")
    assert page == translations.teachers_page(code), "Run `make translations`"


def test_the_package_and_its_javascript_switch_language(chinese):
    explorer = ek.explore([0, 1, 0, 1], [0.1, 0.4, 0.5, 0.8])
    assert "精确率" in repr(explorer)
    assert explorer._messages["Precision"] == "精确率"
    with pytest.raises(ValueError, match="[一-鿿]"):
        ek.sweep([0, 1], [0.5])
    ek.set_language("en")
    assert "Precision" in repr(explorer)


@pytest.mark.extra
def test_the_report_is_chinese_and_its_json_keys_are_not(chinese, tmp_path, capsys):
    printed = {}
    for code in ("en", "zh"):
        options = f"--cost-fn 5 --cost-fp 1 --json --lang {code} --out".split()
        page = tmp_path / f"{code}.html"
        assert main(["report", str(ek.datasets.example_file()), *options, str(page)]) == 0
        printed[code] = STRING_VALUE.sub("text", capsys.readouterr().out)
    assert printed["en"] == printed["zh"] and '"threshold": 0.' in printed["zh"]
    html = page.read_text(encoding="utf-8")
    prose = re.sub(r"<(script|style).*?</\1>|<.*?>", "\n", html, flags=re.DOTALL)
    assert '<html lang="zh">' in html
    assert re.findall(r"[a-z]{2,} [a-z]{2,} [a-z]{2,}", prose) == []
