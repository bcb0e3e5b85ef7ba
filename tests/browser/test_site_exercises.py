import re
import shutil

import pytest
from playwright.sync_api import expect

import evalkit as ek
from evalkit._support.language import languages
from evalkit.practice.checking import feedback
from tests.browser.reader import visit
from tests.conftest import give_up, serving
from tools import sources
from tools.site import contents
from tools.site.outline import CHECK

FIRST = contents.CHAPTERS[0]
RIGHT = "def flag(scores, threshold):\n    return scores >= threshold"
WRONG = RIGHT.replace(">=", ">")


@pytest.fixture
def folder(site):
    if not (site(FIRST).parent / "assets/python").exists():
        give_up("Pyodide and NumPy could not be fetched")
    return site(FIRST).parent


@pytest.fixture
def exercise(folder, page):
    visit(page, folder / f"{FIRST}.html")
    return page.locator(".exercise")


def check(exercise, code):
    exercise.locator("textarea").fill(code)
    exercise.locator(".check").click()
    expect(exercise).not_to_have_class(re.compile("busy"), timeout=180_000)
    return exercise.locator(".feedback").text_content()


def in_jupyter(code, language="en"):
    names = {}
    exec(code, names)
    ek.set_language(language)
    try:
        return feedback("flag", names["flag"])
    finally:
        ek.set_language("en")


def solutions():
    """Each exercise of the course, with the cells above it and the solution printed below it."""
    for source in sources.CHAPTERS:
        cells = sources.read(source).cells
        for index, cell in enumerate(cells):
            if cell.cell_type == "code" and (found := CHECK.search(cell.source)):
                below = "\n".join(later.source for later in cells[index + 1 :])
                code = re.search(r"Solution</summary>.*?```python\n(.*?)```", below, re.S)[1]
                earlier = [c.source for c in cells[:index] if c.cell_type == "code"]
                yield {"name": found[1], "code": code, "earlier": earlier, "words": {}}
                cell.source = code  # A later exercise may build on this one.


def test_from_a_folder_python_loads_at_the_first_check_and_explains_mistakes(exercise, page):
    assert page.locator("script[src*='python/']").count() == 0
    exercise.locator(".check").click()
    expect(exercise.locator(".feedback")).to_contain_text("Loading Python")
    expect(exercise).not_to_have_class(re.compile("busy"), timeout=180_000)
    for code in (RIGHT, WRONG, RIGHT + " / missing", RIGHT.replace("return ", "print(") + ")"):
        assert check(exercise, code) == in_jupyter(code)
    assert "Use return" in exercise.inner_text()
    assert "press Check" in check(exercise, RIGHT.replace("return", ""))

    said = check(exercise, "# A comment\ndef flag(scores, threshold)\n    return 1")
    assert said.startswith("✗ Python cannot read line 2.") and "^" in said
    assert "must define a function named flag" in check(exercise, "x = 1")
    assert "There is no sklearn here" in check(exercise, "import sklearn")
    for code, problem in {"1 / 0": "ZeroDivision", "input()": "EOF", "exit()": "Exit"}.items():
        assert problem in check(exercise, f"\n{code}")

    assert check(exercise, f"print('<b>', np.arange(2))\n{RIGHT}") == in_jupyter(RIGHT)
    assert exercise.locator(".printed pre").text_content() == "<b> [0 1]\n"
    check(exercise, f"print('a' * 10**6)\n{RIGHT}")
    assert len(exercise.locator(".printed pre").text_content()) < 5000

    for request in solutions():
        reply = page.evaluate("request => judge(request, () => {})", request)
        assert reply["feedback"].startswith("✓"), (request["name"], reply)
    expect(exercise.locator(".printed")).to_be_visible()
    check(exercise, RIGHT)
    expect(exercise.locator(".printed")).to_be_hidden()
    page.reload()
    expect(exercise.locator(".feedback")).to_have_text(in_jupyter(RIGHT))
    exercise.locator("textarea").press("1")
    expect(exercise.locator(".feedback")).to_be_empty()
    page.reload()
    expect(exercise.locator("textarea")).to_have_value(re.compile("1"))
    expect(exercise.locator(".feedback")).to_be_empty()

    # The button ends an endless loop, and so does an edit.
    for end in (exercise.locator(".stop").click, lambda: exercise.locator("textarea").press("1")):
        exercise.locator("textarea").fill("while True: pass")
        exercise.locator(".check").click()
        end()
        assert "busy" not in exercise.get_attribute("class")
        assert check(exercise, RIGHT) == in_jupyter(RIGHT)


@pytest.mark.extra
def test_from_a_server_in_translation_an_endless_loop_is_stopped(site, folder, page):
    language = languages()[-1]
    with serving(folder) as url:
        page.goto(f"{url}{site(FIRST, language).relative_to(folder).as_posix()}")
        exercise = page.locator(".exercise")
        [endless] = [text for text in page.evaluate("Object.values(words)") if "{seconds}" in text]
        assert check(exercise, "while True:\n    print('again')") == endless.format(seconds=10)
        assert check(exercise, WRONG) == in_jupyter(WRONG, language) != in_jupyter(WRONG)


def test_a_missing_runtime_is_said(folder, page, tmp_path):
    shutil.copytree(folder, tmp_path / "copy", ignore=shutil.ignore_patterns("python"))
    visit(page, tmp_path / f"copy/{FIRST}.html")
    assert check(page.locator(".exercise"), RIGHT).startswith("Python could not start")


def test_answers_survive_a_reload_until_they_are_cleared(exercise, page):
    box, reasons = exercise.locator("textarea"), page.locator(".ek-reason:not(:empty)")
    starter = box.input_value()
    box.fill(WRONG)
    page.locator(".ek-option button").nth(1).click()
    [reason] = reasons.all_text_contents()
    page.reload()
    expect(box).to_have_value(WRONG)
    expect(reasons).to_have_text([reason])

    exercise.locator(".reset").click()
    expect(box).to_have_value(starter)
    page.keyboard.press("ControlOrMeta+z")
    expect(box).to_have_value(WRONG)

    page.once("dialog", lambda dialog: dialog.accept())
    page.locator(".forget").click()
    expect(box).to_have_value(starter)
    expect(reasons).to_have_count(0)


def test_tab_indents_and_never_traps_the_keyboard(exercise, page):
    box, keys = exercise.locator("textarea"), page.keyboard
    box.focus()
    keys.press("Tab")
    expect(exercise.locator(".check")).to_be_focused()

    box.fill("if a:")
    for key in ("Enter", "b", "Enter", "Shift+Tab", "c", "Enter", "Tab", "d"):
        keys.press(key)
    expect(box).to_have_value("if a:\n    b\nc\n    d")
    keys.press("ControlOrMeta+a")
    keys.press("Tab")
    expect(box).to_have_value("    if a:\n        b\n    c\n        d")
    keys.press("Escape")
    keys.press("Tab")
    expect(exercise.locator(".check")).to_be_focused()
