"""your_scores.html, with the real Python of the browser. It loads once for all these tests."""

import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

import evalkit as ek
from tests.browser import reader
from tests.browser.conftest import FAULTS, watched_page
from tests.conftest import give_up
from tools.site import contents
from tools.site.build import page_path
from tools.site.your_scores import LIMITS
from tools.sources import ROOT

FILES = ROOT / "tests/tables/files"
EXPECTED = json.loads((FILES / "expected.json").read_bytes())
ENCODINGS = {"gbk_short.csv": "gb18030", "cp1252.csv": "windows-1252"}


@pytest.fixture(scope="module")
def loaded(browser, edition):
    folder = edition("en", False)
    if not (folder / "assets/python").exists():
        give_up("Pyodide and NumPy could not be fetched")
    page = watched_page(browser, viewport=reader.PHONE, offline=True)
    reader.visit(page, page_path(folder, "your_scores", "en"))
    yield page
    page.context.close()


@pytest.fixture
def page(loaded):
    FAULTS.clear()
    yield loaded
    assert FAULTS == []
    assert loaded.evaluate("localStorage.length + sessionStorage.length") == 0


def settle(page):
    """Wait for Python. Returns what the page then says is wrong or missing."""
    page.wait_for_function(
        """!document.querySelector(".busy")
            && document.querySelector(".feedback:not(:empty), #results:not([hidden], .outdated)")
        """,
        timeout=180_000,
    )
    return " ".join(page.locator(".feedback:visible").all_text_contents())


def give(page, content):
    page.locator("#file").set_input_files({"name": "a.csv", "mimeType": "", "buffer": content})
    return settle(page)


def choose(page, **choices):
    for name, text in choices.items():
        page.locator(f"[name={name}]").select_option(label=text)
    return settle(page)


def test_the_example_gives_the_packages_numbers_and_follows_every_setting(page):
    loans = ek.datasets.credit()
    page.locator("#example").press("Enter")
    expect(page.locator("#reading")).not_to_be_empty()
    assert settle(page) == ""
    expect(page.locator("#auc")).to_have_text(f"AUC {ek.auc_interval(loans.bad, loans.logistic)}")
    explorer, forecast = page.locator(".ek-explorer"), page.locator("#forecast")

    page.locator("[name=cost_fn]").focus()
    for key in ("ControlOrMeta+a", "5", "Tab"):
        page.keyboard.press(key)
    sweep = ek.sweep(loans.bad, loans.logistic)
    expect(forecast).to_contain_text(f"≥ {sweep.cheapest(5, 1).threshold_text}")
    assert reader.cost(reader.drawn(explorer)) == sweep.cheapest(5, 1).cost(5, 1)
    tried = ek.cross_validate_threshold(
        loans.bad, loans.logistic, cost_fn=5, cost_fp=1, random_state=0
    )
    expect(forecast).to_contain_text(f"a cost of about {tried.held_out_value:.0f}.")

    page.locator("[name=base_rate]").fill("10")
    page.keyboard.press("Enter")
    rarer = sweep.with_prevalence(0.1)
    expect(forecast).to_contain_text(f"≥ {rarer.cheapest(5, 1).threshold_text}")
    explorer.get_by_label("Cost of a miss").press("PageUp")
    cost = float(page.locator("[name=cost_fn]").input_value())
    assert cost > 5
    expect(forecast).to_contain_text(f"≥ {rarer.cheapest(cost, 1).threshold_text}")
    assert page.evaluate("document.documentElement.scrollWidth") <= reader.PHONE["width"]
    assert reader.serious_violations(page) == []

    page.locator("[name=base_rate]").fill("100")
    page.keyboard.press("Enter")
    assert "below 100" in settle(page)
    expect(page.locator("#results")).to_be_hidden()
    page.locator("[name=base_rate]").fill("")
    page.keyboard.press("Enter")


def test_each_file_as_users_save_it_is_read_right_or_refused(page):
    for name in sorted(name for name in EXPECTED if re.search(r"\.(csv|txt|xlsx?)$", name)):
        expected, said = EXPECTED[name], give(page, (FILES / name).read_bytes())
        if ".xls" in name:
            assert "workbook" in said
            continue
        if name in ENCODINGS:
            assert "not in UTF-8" in said
            page.locator("#encoding").select_option(ENCODINGS[name])
            settle(page)
        names = {"label": "label", "positive": "pos_label", "score": "score"}
        said = choose(
            page, **{key: expected[as_in] for key, as_in in names.items() if as_in in expected}
        )
        if expected["positives"] < 2:
            assert "at least two rows" in said
            continue
        assert said == "", name
        expect(page.locator("#auc")).to_contain_text(f"AUC {expected['auc']:.3f} ")
        negatives = expected["rows"] - expected["positives"]
        counts = f"Positives: {expected['positives']}. Negatives: {negatives}."
        expect(page.locator("#rows-used")).to_contain_text(counts)
        assert ("worse than guessing" in page.inner_text("#doubts")) == (expected["auc"] < 0.5)


def test_what_is_no_table_or_too_long_is_refused_with_its_cause(page):
    for content, cause in {
        b"": "No table",
        b"%PDF-1.7": "PDF",
        b"PAR1\x00\xff": "not plain text",
        b'[{"label": 1, "score": 0.5},\n{"label": 0, "score": 0.2}]': "JSON",
        b"1,1\n" * (LIMITS["lines"] + 1): "more than 250,000 lines",
    }.items():
        assert cause in give(page, content)
        expect(page.locator("#table")).to_be_hidden()


@pytest.mark.extra
def test_a_long_table_is_pasted_or_dropped_and_its_names_stay_text(page):
    rng, markup = np.random.default_rng(0), "<img src=x>{count}"
    labels = rng.random(120_000) < 0.5  # More pairs than the browser's plain integers can count.
    scores = rng.normal(labels)
    rows = [f"{markup if y else 'no'}\t{s}" for y, s in zip(labels, scores, strict=True)]
    for cost in ("cost_fn", "cost_fp"):  # An earlier test may have changed them.
        page.locator(f"[name={cost}]").evaluate("field => field.value = 1")
    for event, length in [("paste", len(rows)), ("drop", 100)]:
        page.evaluate(
            """([kind, text]) => {
                const data = new DataTransfer();
                data.setData("text/plain", text);
                data.items.add(new File([text], "a.txt"));
                const event = new Event(kind, {bubbles: true});
                Object.assign(event, {clipboardData: data, dataTransfer: data});
                document.getElementById("pasted").dispatchEvent(event);
            }""",
            [event, "\r\n".join([f"{markup}\tscore", *rows[:length]])],
        )
        assert "Choose the label, the positive class" in settle(page)
        assert choose(page, positive=markup) == ""
        auc = ek.auc_interval(labels[:length], scores[:length])
        expect(page.locator("#auc")).to_have_text(f"AUC {auc}")
        sweep, explorer = ek.sweep(labels[:length], scores[:length]), page.locator(".ek-explorer")
        assert reader.title(explorer, "pr").endswith(f"{sweep.average_precision:.3f}")
        for button, best in {
            "Youden": sweep.best("youden"),
            "Cheapest": sweep.cheapest(1, 1),
        }.items():
            reader.click(explorer, button)
            assert reader.flagged(explorer) == [best.tp, best.fp]
    expect(page.locator("#first-rows th").first).to_have_text(markup)
    expect(page.locator("main img")).to_have_count(0)


def test_each_ending_leads_here_and_not_to_the_form(site):
    pages = [site(name).read_text(encoding="utf-8") for name in contents.CHAPTERS]
    ending = re.compile(r'<h2 id="part-your-own-data">.*?(?=<h2|<aside)', re.DOTALL)
    endings = [found[0] for found in map(ending.search, pages) if found and "my_data" in found[0]]
    assert len(endings) > 5
    for html in endings:
        assert 'href="your_scores.html"' in html
        assert not re.search("00_start_here|09_your_own_data|the form in", html)
