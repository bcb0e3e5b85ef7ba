"""Firefox and WebKit, which is Safari's engine: the widgets, and the site in a folder.

Playwright drives only its own builds of these two, so the system's are driven by WebDriver.
"""

import os
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

import evalkit as ek
from evalkit.practice.quizzes import questions
from tests.browser.reader import TOY, counted
from tests.conftest import need
from tools.site.build import write_pages
from tools.site.cells import text
from tools.site.contents import CHAPTERS

# Selenium's WebKit driver warns about its own code.
pytestmark = [pytest.mark.extra, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]

FIRST = CHAPTERS[0]
FORMULA = r"$$\text{recall} = \frac{TP}{TP + FN}$$"


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = need("firefox-esr", "firefox")
    options.add_argument("-headless")
    # Firefox then looks up no name, so it cannot call home.
    options.set_preference("network.dns.disabled", True)
    # As for real users, each file is an origin of its own. The driver would turn that off.
    options.set_preference("security.fileuri.strict_origin_policy", True)
    with webdriver.Firefox(options, webdriver.FirefoxService(need("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    program = need("WebKitWebDriver")
    # WebKit has no headless mode, so it gets a screen that exists only in memory.
    command = [need("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1400x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(program, env=env | {"GDK_BACKEND": "x11"})
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    with request.param() as driver:
        driver.set_window_size(1100, 1300)
        yield driver


@pytest.fixture
def widgets(driver, tmp_path):
    parts = [ek.explore(*TOY).to_html(), ek.quiz("slide_left").to_html(), text(FORMULA)]
    page = tmp_path / "page.html"
    page.write_text('<!doctype html><meta charset="utf-8">' + "".join(parts), encoding="utf-8")
    driver.get(page.as_uri())
    until(driver, lambda: find(driver, ".ek-reach") and find(driver, ".ek-quiz"))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("folder") / "site"
    write_pages(out, ["index", FIRST, "review", "your_scores"], ["en"])
    return out


def find(within, selector):
    return within.find_element("css selector", selector)


def until(driver, condition, seconds=30):
    WebDriverWait(driver, seconds, poll_frequency=0.1).until(lambda driver: condition())


def test_a_drag_moves_the_threshold_and_the_counts_follow(driver, widgets):
    def threshold():
        return float(find(driver, "[data-threshold]").get_attribute("data-threshold"))

    def counts():
        cells = [find(driver, f"[data-count={key}]") for key in ("tp", "fp", "fn", "tn")]
        return [int(cell.text) for cell in cells]

    before, counts_before = threshold(), counts()
    hand = webdriver.ActionChains(driver).click_and_hold(find(driver, ".ek-reach"))
    hand.move_by_offset(-40, 0).move_by_offset(-40, 0).release().perform()
    until(driver, lambda: threshold() < before and counts() == counted(*TOY, threshold()))
    assert counts() != counts_before


def test_a_quiz_explains_the_chosen_answer(driver, widgets):
    quiz, right = find(driver, ".ek-quiz"), questions()["slide_left"]["right"]
    assert right["why"] not in quiz.text
    [option] = [b for b in quiz.find_elements("tag name", "button") if right["text"] in b.text]
    option.click()
    until(driver, lambda: right["why"] in quiz.text)
    assert "✓" in quiz.text


def test_a_fraction_is_stacked(driver, widgets):
    top, bottom = (find(driver, f"mfrac > :nth-child({n})").rect for n in (1, 2))
    assert 0 < top["height"] <= bottom["y"] - top["y"]
    assert bottom["x"] < top["x"] < top["x"] + top["width"] < bottom["x"] + bottom["width"]


def test_the_pages_of_a_folder_share_what_they_keep_and_what_an_earlier_release_kept(
    driver, folder
):
    def code():
        return find(driver, "textarea").get_property("value")

    def visit(name):
        driver.get((folder / f"{name}.html").as_uri())

    visit(FIRST)
    driver.execute_script("""localStorage.setItem("evalkit exercise flag", '"# Old"')""")
    driver.refresh()
    until(driver, lambda: code() == "# Old")
    find(driver, ".ek-option button").click()
    first_tab = driver.current_window_handle
    driver.switch_to.new_window("tab")
    visit(FIRST)
    until(driver, lambda: code() == "# Old")
    find(driver, "textarea").send_keys(webdriver.Keys.END, "er")
    until(driver, lambda: code() == "# Older")
    visit("review")
    find(driver, ".ek-lesson input").click()
    find(driver, ".ek-start").click()
    until(driver, lambda: "Question 1" in find(driver, ".ek-stage").text)
    driver.close()
    driver.switch_to.window(first_tab)
    until(driver, lambda: code() == "# Older")

    visit("index")
    until(driver, lambda: "Lesson done" in find(driver, ".done").text)
    assert "Start here" in find(driver, ".where").text
    kept = driver.execute_script("return progressFile()")
    assert "# Older" in kept and "quiz slide_left" in kept
    assert not find(driver, ".no-storage").is_displayed()


def test_ones_own_scores_are_judged_in_a_folder(driver, folder, tmp_path):
    rows = [f"{label};{score}".replace(".", ",") for label, score in zip(*TOY, strict=True)]
    (tmp_path / "a.csv").write_text("\n".join(rows))
    driver.get((folder / "your_scores.html").as_uri())
    find(driver, "#file").send_keys(str(tmp_path / "a.csv"))
    until(driver, lambda: find(driver, "#auc").text or find(driver, "[data-mark='✗']"), 180)
    assert find(driver, "#auc").text == f"AUC {ek.auc_interval(*TOY)}"
    until(driver, lambda: find(driver, ".ek-reach"))
