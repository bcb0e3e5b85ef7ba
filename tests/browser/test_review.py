"""The review as a learner uses it: on a page with no Python, and in JupyterLab."""

import json
from datetime import datetime, timedelta

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import evalkit as ek
from evalkit.practice.bank import skills
from evalkit.practice.review import questions_script
from evalkit.widgets.base import CSS, module, standalone
from tests.browser.reader import PHONE, visit
from tools import jupyterlab

FIRST_DAY = datetime.fromisoformat("2026-03-02T23:30:00+08:00")
ENTRIES = "JSON.parse(localStorage.getItem('evalkit review'))"
# The question on the screen, found in the stock by its HTML.
ON_SCREEN = """() => Object.values(evalkitQuestions).flat().find((question) => {
    const drawn = Object.assign(document.createElement("div"), { innerHTML: question.html });
    return drawn.isEqualNode(document.querySelector(".ek-asked > div"));
})"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Pages for one lesson and for the course, beside their questions, as on the site."""
    folder = tmp_path_factory.mktemp("review")
    (folder / "questions").mkdir()
    for skill in skills():
        (folder / f"questions/{skill.name}.js").write_text(questions_script(skill, 6), "utf-8")
    for name, review in {"lesson": ek.review(4), "course": ek.review()}.items():
        head = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Review</title>'
        body = f"<main><h1>Review</h1>{standalone(review.get_state())}</main>"
        (folder / f"{name}.html").write_text(f"{head}<style>{CSS}</style>{body}", "utf-8")
    return folder


def call(page, file, function, *calls):
    """Call a function of one of the review's modules, with each list of arguments."""
    script = """async ([source, name, calls]) => {
        const exported = await import(`data:text/javascript,${encodeURIComponent(source)}`);
        return calls.map((values) => exported[name](...values));
    }"""
    return page.evaluate(script, [module(file), function, calls])


def answer(page, right=True):
    """Answer with the keyboard alone, rightly or with the first slip. Return the question."""
    expect(page.locator(".ek-give-up")).to_be_visible()
    question = page.evaluate(ON_SCREEN)
    wanted = question["answer"] if right else question["slips"][0][0]
    if question["options"]:
        for _option in range(page.locator(".ek-option").all_inner_texts().index(wanted) + 1):
            page.keyboard.press("Tab")
    else:
        page.keyboard.insert_text(f"{wanted:.2f}")
    page.keyboard.press("Enter")
    expect(page.locator(".ek-result")).to_have_attribute("data-right", str(right).lower())
    return question


def play(page, questions, right=True):
    page.locator(".ek-start").press("Enter")
    asked = []
    for _question in range(questions):
        asked.append(answer(page, right))
        assert page.locator(".ek-asked").evaluate("asked => asked.scrollWidth <= asked.clientWidth")
        page.keyboard.press("Enter")
    expect(page.locator(".ek-start")).to_be_visible()
    return asked


def states(page):
    return page.locator("[data-skill]").evaluate_all("rows => rows.map(row => row.dataset.state)")


def entry(day, right, skill="kappa"):
    time = (FIRST_DAY + timedelta(days=day)).isoformat(timespec="milliseconds")
    return {"format": 1, "time": time, "skill": skill, "right": right}


@pytest.fixture
def learner(new_page):
    """A page in Shanghai, late on the first day, when it is still afternoon in UTC."""
    page = new_page(timezone_id="Asia/Shanghai", viewport=PHONE)
    page.clock.set_fixed_time(FIRST_DAY)
    return page


def test_every_way_to_write_a_number_is_marked_alike(page):
    def share(value):
        return {"kind": "share", "answer": value, "tolerance": 0.0051, "slips": [[0.75, "Slip."]]}

    count = {"kind": "count", "answer": 1200, "tolerance": 0, "slips": []}
    right, wrong = {"right": True}, {"right": False}
    expected = [
        (share(1 / 4), ["0.25", "0,25", "25%", "25 %", "1/4", " 2 / 8 ", ".25", "0,250"], right),
        (share(1 / 4), ["０．２５", "0。25", "２５％", "250/1,000", "25,0%"], right),
        (share(2 / 3), ["0.67", "0.667", "67%", "66,7%", "2/3", "0.6666"], right),
        (share(1 / 8), ["0.12", "0.13", "12.5%"], right),
        (count, ["1200", "1,200", "1 200", "1.200", "1200.0", "1\u202f200", "2400/2"], right),
        (count, ["1201", "1199.9", "12,00", "-1200", "1200%"], wrong),
        (share(1 / 4), ["0.26", "0.24", "-0.25", "0.25%", "0"], wrong),
        (share(1 / 4), ["3/4", "75%"], wrong | {"why": "Slip."}),
        (
            share(1 / 4),
            ["", "a quarter", "1/0", "1/2/2", "0.2.5", "%", "0.25 or 0.75"],
            {"retype": "no number"},
        ),
        (share(1 / 4), ["25"], {"retype": "above one"}),
        (share(2 / 3), ["0.7", "0.66"], {"retype": "too short"}),
    ]
    for question, texts, verdict in expected:
        verdicts = call(page, "review_marking.js", "mark", *[[question, text] for text in texts])
        assert dict(zip(texts, verdicts, strict=True)) == dict.fromkeys(texts, verdict)


def test_gaps_grow_with_good_days_and_shrink_after_a_mistake(learner):
    # The days of the answers, counted from today. A day in brackets had a mistake.
    expected = {
        "": ("new", 0),
        "0": ("shaky", 2),
        "0 0 0": ("shaky", 2),
        "(0)": ("shaky", 1),
        "(0) 0": ("shaky", 1),
        "(-1)": ("due", 0),
        "-3": ("due", -1),
        "-1 0": ("known", 5),
        "-3 -2 -1 0": ("known", 3),
        "-7 -5 0": ("known", 12),
        "-19 -17 -12 0": ("known", 30),
        "-400 -300 -200 -100 -70 0": ("known", 60),
        "-19 -17 -12 (0)": ("shaky", 1),
        "-19 -17 (-1) 0": ("shaky", 2),
    }
    records = [[entry(int(d.strip("()")), "(" not in d) for d in days.split()] for days in expected]
    found = call(learner, "review_record.js", "standing", *[[each, "kappa"] for each in records])
    assert [(each["state"], each["wait"]) for each in found] == [*expected.values()]


def test_a_round_starts_with_what_is_most_needed(learner):
    record = [entry(-9, True, "overdue"), entry(-2, True, "due"), entry(0, False, "missed")]
    record += [entry(0, True, "shaky"), entry(-1, True, "known"), entry(0, True, "known")]
    names = ["overdue", "due", "missed", "new", "shaky", "known"]
    sizes = range(1, 9)
    calls = [[record, names[::-1], most, 2] for most in sizes]
    rounds = call(learner, "review_record.js", "pickSkills", *calls)
    assert [sorted(each) for each in rounds] == [sorted((2 * names)[:most]) for most in sizes]


def test_merging_keeps_every_entry_once_and_drops_what_is_none(page):
    one, other, newer = entry(0, True), entry(1, False), {"format": 2, "later": "release"}
    broken = [None, 3, "x", {}, one | {"time": "soon"}, one | {"right": "yes"}, one | {"format": 0}]
    lists = [[one, newer], [dict(reversed(one.items())), other, *broken]]
    assert call(page, "review_record.js", "merged", lists) == [[one, newer, other]]
    [standing] = call(page, "review_record.js", "standing", [[newer | {"skill": "kappa"}], "kappa"])
    assert standing["state"] == "new"


def test_a_lesson_is_passed_becomes_known_and_comes_back(learner, folder):
    visit(learner, folder / "lesson.html")
    assert states(learner) == ["new"] * 3
    assert len({question["html"] for question in play(learner, 6)}) == 6
    expect(learner.locator(".ek-question")).to_contain_text("you have passed")
    assert states(learner) == ["shaky"] * 3

    learner.clock.set_fixed_time(FIRST_DAY + timedelta(hours=1))  # Past midnight, but not in UTC.
    visit(learner, folder / "course.html")
    expect(learner.locator("input:checked")).to_have_count(1)
    play(learner, 6)
    expect(learner.locator("[data-state=known]")).to_have_count(3)

    learner.clock.set_fixed_time(FIRST_DAY + timedelta(days=6))
    learner.reload()
    expect(learner.locator("[data-state=due]")).to_have_count(3)
    assert learner.evaluate(ENTRIES)[0].keys() == entry(0, True).keys()


def test_a_slip_is_named_and_explained_with_a_link(learner, folder):
    visit(learner, folder / "lesson.html")
    learner.locator(".ek-start").click()
    learner.get_by_label("Your answer").fill("no idea")
    learner.keyboard.press("Enter")
    expect(learner.locator(".ek-stage")).to_contain_text("Type one number")
    assert learner.evaluate(ENTRIES) is None
    learner.get_by_label("Your answer").clear()
    question, result = answer(learner, right=False), learner.locator(".ek-result")
    for text in (question["slips"][0][1], question["written"], question["solution"]):
        expect(result).to_contain_text(text)
    link = f"04_fraud_cost.html#{question['skill']}"
    expect(result.get_by_role("link")).to_have_attribute("href", link)
    assert Axe().run(learner).violations_count == 0
    learner.keyboard.press("Enter")
    for _question in range(5):
        answer(learner)
        learner.keyboard.press("Enter")
    expect(learner.locator(".ek-question")).to_contain_text("You got 5 of 6 right. Read")


@pytest.mark.extra
def test_rounds_reach_every_skill_of_the_ticked_lessons_on_a_phone(learner, folder):
    visit(learner, folder / "course.html")
    expect(learner.locator(".ek-start")).to_be_disabled()
    other_tab = learner.context.new_page()
    visit(other_tab, folder / "course.html")
    for tick in learner.get_by_role("checkbox").all():
        tick.press(" ")
    expect(other_tab.locator("input:checked")).to_have_count(13)
    other_tab.get_by_role("checkbox").nth(3).uncheck()
    other_tab.close()
    asked = {question["skill"] for _round in range(4) for question in play(learner, 8)}
    assert asked == {skill.name for skill in skills() if skill.lesson.number != 4}
    assert Axe().run(learner).violations_count == 0


def test_a_page_that_may_keep_nothing_still_gives_a_round(page, show):
    show(ek.review(13))  # A page with no address has no storage.
    play(page, 4)
    assert states(page) == ["shaky"] * 2
    expect(page.get_by_role("status")).to_contain_text("cannot be saved")


def test_in_jupyterlab_the_record_is_shared_and_stays_out_of_the_notebook(page, lab, tmp_path):
    file = tmp_path / "review.jsonl"
    setup = f"import os, evalkit as ek; os.environ['EVALKIT_RECORD'] = {str(file)!r}"
    path = lab.write("notebooks/mine.ipynb", f"{setup}\nek.review(chapters=4)")
    lab.switch_to(page, path)
    review = jupyterlab.run_cell(page, 0).locator(".ek-review")
    review.locator(".ek-start").press("Enter")
    expect(review.get_by_label("Your answer")).to_be_focused()
    page.keyboard.type("1")
    page.keyboard.press("Enter")
    expect(review.locator(".ek-result")).to_be_focused()
    page.keyboard.type("1dd")  # To JupyterLab, these would make the cell text, and delete it.
    page.keyboard.press("Enter")
    expect(review).to_contain_text("Question 2 of 6")
    review.get_by_role("button", name="I do not know").click()
    assert jupyterlab.cells(page)[0]["cell_type"] == "code"

    jupyterlab.python(page, "0")  # The kernel has now read all that was sent before.
    entries = [json.loads(line) for line in file.read_text().split("\n")[1:]]
    assert [each["right"] for each in entries] == [False, False]
    jupyterlab.command(page, "docmanager:save")
    assert entries[0]["time"] not in (lab.root / path).read_text(encoding="utf-8")

    review.get_by_role("link").click()
    jupyterlab.wait_for_kernel(page, "notebooks/04_fraud_cost.ipynb")
    assert len(page.context.pages) == 1
    jupyterlab.command(
        page, "docmanager:open", path=lab.write("other.ipynb", f"{setup}\nek.review()")
    )
    jupyterlab.wait_for_kernel(page, "other.ipynb")
    jupyterlab.command(page, "notebook:run-all-cells")
    expect(page.locator("[data-state=shaky]:visible")).to_have_count(2)
