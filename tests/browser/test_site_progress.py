"""What the site remembers: in two tabs, in two languages, after an upgrade, and in a file."""

import json
import re
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from evalkit._support.language import languages
from evalkit.practice.bank import skills
from evalkit.practice.quizzes import questions
from tests.browser import reader
from tests.browser.reader import PHONE, visit
from tools import sources
from tools.site import contents, downloads, outline

FIRST, LESSON = contents.CHAPTERS[:2]
MINE, OTHER = (f"def flag(scores, threshold):\n    return {body}" for body in ("'mine'", "'other'"))
# Read from localStorage, after the pages of these commits were used in English and in Chinese.
EARLIER = json.loads((Path(__file__).parent / "stored_by_earlier_releases.json").read_bytes())


def stored(page):
    return page.evaluate("({...localStorage})")


def store(page, values):
    page.evaluate("values => Object.assign(localStorage, values) && saved.announce()", values)


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_text(button, exact=True).locator("visible=true").press("Enter")
    return download.value.path().read_bytes()


def load(page, content):
    page.evaluate("say('')")
    file = {"name": "progress.json", "mimeType": "application/json", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator(".progress .feedback")).not_to_be_empty()
    return page.locator(".progress .feedback").text_content()


def test_two_tabs_lose_nothing(site, page):
    other_tab = page.context.new_page()
    for tab in (page, other_tab):
        visit(tab, site(FIRST))
    box, other_box = page.locator("textarea"), other_tab.locator("textarea")
    box.fill(MINE)
    expect(other_box).to_have_value(MINE)
    other_box.press("ControlOrMeta+End")
    other_box.press(" ")
    for number, tab in enumerate((page, other_tab)):
        tab.locator(".ek-option button").nth(number).click()
        expect(other_tab.locator(".ek-reason:not(:empty)")).to_have_count(number + 1)
    page.reload()
    expect(box).to_have_value(MINE + " ")
    expect(page.locator(".ek-reason:not(:empty)")).to_have_count(2)

    # A tab hears nothing of its own storing, just as a sleeping tab hears nothing of another's.
    page.evaluate("code => saved.set('exercise flag', code)", OTHER)
    box.press(" ")
    reader.click(page, "Show my other code")
    expect(box).to_have_value(OTHER)


def test_a_reset_can_be_undone_after_a_reload_and_after_more_typing(site, page):
    visit(page, site(FIRST))
    box = page.locator("textarea")
    box.fill(MINE)
    for _press in range(2):
        reader.click(page.locator(".exercise"), "Reset")
    page.reload()
    expect(box).to_have_value(re.compile("return None"))
    reader.click(page, "Undo reset")
    expect(box).to_have_value(MINE)
    expect(page.locator(".back")).to_be_hidden()

    reader.click(page.locator(".exercise"), "Reset")
    box.fill(OTHER)
    for code in (MINE, OTHER):
        reader.click(page, "Show my other code")
        expect(box).to_have_value(code)


@pytest.mark.parametrize("release", EARLIER)
def test_answers_of_an_earlier_release_open_wherever_they_are_now(site, page, release):
    visit(page, site(FIRST))
    store(page, EARLIER[release])
    code = {path.stem: path.read_text(encoding="utf-8") for path in sources.CHAPTERS}
    for key, value in EARLIER[release].items():
        _prefix, kind, name = key.split()
        call = f'ek.quiz("{name}")' if kind == "quiz" else f"ek.check({name})"
        [chapter] = [chapter for chapter in contents.CHAPTERS if call in code[chapter]]
        if page.url != site(chapter).as_uri():
            visit(page, site(chapter))
        if kind == "quiz":
            expect(page.locator(f"[data-quiz={name}] .ek-reason:not(:empty)")).to_have_count(1)
        else:
            expect(page.locator(f"[data-name={name}] textarea")).to_have_value(json.loads(value))


@pytest.mark.extra
def test_both_languages_show_and_clear_the_same_answers(site, page):
    translated, chosen = site(FIRST, languages()[-1]), page.locator(".ek-right, .ek-wrong")
    visit(page, translated)
    page.locator(".ek-option button").nth(1).click()
    page.locator("textarea").fill(MINE)
    visit(page, site(FIRST))
    expect(chosen).to_have_text([re.compile(page.locator(".ek-option button").nth(1).inner_text())])
    expect(page.locator("textarea")).to_have_value(MINE)
    page.once("dialog", lambda dialog: dialog.accept())
    page.locator(".forget").click()
    visit(page, translated)
    expect(chosen).to_have_count(0)


def test_the_radar_game_goes_on_after_a_reload(site, page):
    visit(page, site("02_roc_history"))
    game = page.locator(".ek-operator")
    for call in ("Aircraft", "Only noise", "Aircraft"):
        reader.click(game, call)
    tally = game.locator(".ek-feedback").text_content()
    page.reload()
    expect(game.locator(".ek-feedback")).to_have_text(tally)
    assert reader.title(game, "scope") == "Return 4 of 12"


def test_the_first_page_knows_what_is_done_and_due_and_where_to_go_on(site, page):
    page.set_viewport_size(PHONE)
    visit(page, site("index"))
    expect(page.locator(".welcome, .done, .no-storage").locator("visible=true")).to_have_count(0)
    visit(page, site(LESSON))
    page.locator("[data-quiz] button").first.click()
    page.evaluate(f"document.getElementById('{outline.SUMMARY}').scrollIntoView()")
    page.wait_for_function("saved.get('review')")
    page.evaluate("scrollTo(0, 0), noteThePlace()")
    page.locator("header .home").click()
    expect(page.locator(".done")).to_have_text([re.compile("✓ Lesson done · questions 1 of")])
    expect(page.locator(".welcome")).to_contain_text("No skill is due")

    skill = skills([1])[0]
    long_ago = {"format": 1, "time": "2020-01-01T09:00:00.000+00:00", "skill": skill.name}
    page.evaluate("entry => addProgress({review: [entry]})", long_ago | {"right": True})
    expect(page.locator(".due li")).to_have_text([skill.title])
    assert reader.serious_violations(page, ".welcome") == []
    page.get_by_role("link", name="Go on where you stopped").press("Enter")
    expect(page.get_by_role("heading", name="What to remember")).to_be_in_viewport()


def test_a_file_adds_its_progress_in_another_browser_and_a_bad_one_changes_nothing(
    site, page, new_page
):
    options = [json.dumps([each["text"]]) for each in questions()["slide_left"]["wrong"][:2]]
    visit(page, site("index"))
    store(page, {"evalkit exercise flag": json.dumps(OTHER), "evalkit quiz slide_left": options[0]})
    page.evaluate("reviewRecord.storeEntries([reviewRecord.entry({lesson: 2, done: true})])")
    file = downloaded(page, "Save my progress")

    page = new_page()
    visit(page, site("index"))
    store(page, {"evalkit exercise flag": json.dumps(MINE), "evalkit quiz slide_left": options[1]})
    before, parsed = stored(page), json.loads(file)
    for content, cause in [
        (b"", "not a progress file"),
        (b'{"cells": []}', "not a progress file"),
        (file[:-30], "damaged"),
        ({"version": 2}, "newer"),
        ({"values": parsed["values"] | {"quiz other": "text"}}, "damaged"),
        ({"values": parsed["values"] | {"review": [{"format": 1}]}}, "damaged"),
    ]:
        said = load(
            page, content if type(content) is bytes else json.dumps(parsed | content).encode()
        )
        assert said.startswith("✗") and cause in said
        assert stored(page) == before

    assert "Show my other code" in load(page, file)
    expect(page.locator("td:has(a[href^='02']) .done")).to_contain_text("Lesson done")
    once = stored(page)
    assert load(page, file).startswith("✓") and stored(page) == once
    visit(page, site(FIRST))
    expect(page.locator(".ek-wrong")).to_have_count(2)
    expect(page.locator("textarea")).to_have_value(MINE)
    reader.click(page, "Show my other code")
    expect(page.locator("textarea")).to_have_value(OTHER)

    visit(page, site("index"))
    page.once("dialog", lambda dialog: dialog.accept())
    reader.click(page, "Clear all my progress")
    assert stored(page) == {}


def test_a_browser_that_stores_nothing_is_said_and_the_work_can_be_saved(site, new_page):
    page = new_page()
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw Error() }})")
    visit(page, site(FIRST))
    page.locator("textarea").fill(MINE)
    expect(page.locator(".no-storage")).to_be_in_viewport()
    assert json.loads(downloaded(page, "Save my progress"))["values"]["exercise flag"] == MINE


def test_the_review_asks_with_no_python_and_links_to_the_lessons(site, page):
    visit(page, site("review"))
    page.evaluate("addProgress({review: [reviewRecord.entry({lesson: 4, done: true})]})")
    reader.play(page.locator(".ek-review"))
    assert page.locator("script[src*='python/']").count() == 0
    for chapter in contents.CHAPTERS:
        html = site(chapter).read_text(encoding="utf-8")
        assert [
            s.name for s in skills([contents.number(chapter)]) if f'id="{s.name}"' not in html
        ] == []


def test_the_notebook_comes_with_the_learners_code_and_its_package(site, page):
    visit(page, site(FIRST))
    page.locator("textarea").fill(MINE)
    notebook = nbformat.reads(downloaded(page, "Download the notebook").decode(), as_version=4)
    nbformat.validate(notebook)
    built = sources.for_jupyter(sources.START).cells
    pairs = zip(notebook.cells, built, strict=True)
    changed = [cell.source for cell, original in pairs if cell.source != original.source]
    assert changed == [f"{MINE}\n\n\nek.check(flag)"]
    name, content = downloads.wheel()
    assert downloaded(page, "Download the package") == content
    expect(page.locator(".take-along pre")).to_contain_text(name)
