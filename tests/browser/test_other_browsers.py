"""Firefox and WebKit, which is Safari's engine: drag a widget, answer a quiz, look at a formula.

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
from tools.site.cells import text

# Selenium's WebKit driver warns about its own code.
pytestmark = [pytest.mark.extra, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]

FORMULA = r"$$\text{recall} = \frac{TP}{TP + FN}$$"


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = need("firefox-esr", "firefox")
    options.add_argument("-headless")
    # Firefox then looks up no name, so it cannot call home.
    options.set_preference("network.dns.disabled", True)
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
def driver(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param.__name__)
    parts = [ek.explore(*TOY).to_html(), ek.quiz("slide_left").to_html(), text(FORMULA)]
    page = folder / "page.html"
    page.write_text('<!doctype html><meta charset="utf-8">' + "".join(parts), encoding="utf-8")
    with request.param() as driver:
        driver.set_window_size(1100, 1300)
        driver.get(page.as_uri())
        until(driver, lambda: find(driver, ".ek-reach") and find(driver, ".ek-quiz"))
        yield driver


def find(within, selector):
    return within.find_element("css selector", selector)


def until(driver, condition):
    WebDriverWait(driver, 30, poll_frequency=0.1).until(lambda driver: condition())


def test_a_drag_moves_the_threshold_and_the_counts_follow(driver):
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


def test_a_quiz_explains_the_chosen_answer(driver):
    quiz, right = find(driver, ".ek-quiz"), questions()["slide_left"]["right"]
    assert right["why"] not in quiz.text
    [option] = [b for b in quiz.find_elements("tag name", "button") if right["text"] in b.text]
    option.click()
    until(driver, lambda: right["why"] in quiz.text)
    assert "✓" in quiz.text


def test_a_fraction_is_stacked(driver):
    top, bottom = (find(driver, f"mfrac > :nth-child({n})").rect for n in (1, 2))
    assert 0 < top["height"] <= bottom["y"] - top["y"]
    assert bottom["x"] < top["x"] < top["x"] + top["width"] < bottom["x"] + bottom["width"]
