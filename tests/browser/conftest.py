import shutil
from functools import cache, partial
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser import reader
from tests.conftest import need
from tools import jupyterlab
from tools.site.build import page_path, write_pages
from tools.site.contents import STUDENTS, TEACHERS
from tools.sources import ROOT

expect.set_options(timeout=30_000)
FAULTS = []  # The present test's requests to the network, and its scripts' errors.


@pytest.fixture(scope="session")
def browser():
    need("chromium")
    with jupyterlab.chromium() as browser:
        yield browser


def note_if_remote(request):
    if urlsplit(request.url).hostname not in (None, "localhost", "127.0.0.1"):
        FAULTS.append(request.url)


def watched_page(browser, **options):
    context = browser.new_context(**options)
    context.set_default_timeout(90_000)
    # Only listen: routing would send every file of JupyterLab through Python, uncached.
    context.on("request", note_if_remote)
    context.on("weberror", lambda error: FAULTS.append(error.error.stack))
    return context.new_page()


@pytest.fixture(scope="session")
def tab(browser):
    return watched_page(browser)


@pytest.fixture
def new_page(browser, tab):
    """Pages of the test's own, with options such as `has_touch`. Any fault fails the test."""
    FAULTS.clear()
    yield partial(watched_page, browser)
    found = list(FAULTS)
    for context in set(browser.contexts) - {tab.context}:
        context.close()
    assert found == []


@pytest.fixture
def page(tab, new_page, request):
    """The tests take turns with one tab, as a new one is slow. JupyterLab may stay loaded in it."""
    if "lab" not in request.fixturenames:
        tab.goto("about:blank")
    tab.set_viewport_size(jupyterlab.PROJECTOR)
    yield tab
    tab.mouse.up()
    tab.evaluate("location.protocol === 'file:' && localStorage.clear()")
    for popup in tab.context.pages[1:]:
        popup.close()


@pytest.fixture(params=[1280, 390])
def each_screen(page, request):
    """The test runs twice: with a page as wide as a laptop, and as a phone."""
    page.set_viewport_size({"width": request.param, "height": 720})
    return page


@pytest.fixture
def show(page):
    return partial(reader.show, page)


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with jupyterlab.serve(tmp_path_factory.mktemp("course")) as lab:
        yield lab


@pytest.fixture
def lab(server, tab):
    """One JupyterLab serves all tests. Each finds the notebooks as built, and none of them open."""
    shutil.copytree(ROOT / "notebooks", server.root / "notebooks", dirs_exist_ok=True)
    yield server
    tab.evaluate("[...jupyterapp.shell.widgets('main')].forEach(each => each.dispose())")
    tab.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")


@pytest.fixture
def language():
    """English, unless the test is marked `each_language`."""
    return "en"


@pytest.fixture(scope="session")
def edition(browser, tmp_path_factory):
    """Write the students' or the teacher's site, from the cache of `make site`."""

    @cache
    def edition(language, is_teachers):
        out = tmp_path_factory.getbasetemp() / ("site-teacher" if is_teachers else "site")
        write_pages(out, TEACHERS if is_teachers else [*STUDENTS, "credits"], [language])
        return out

    return edition


@pytest.fixture
def site(edition, language):
    """The file of a page, by its name."""

    def site(name, language=language):
        return page_path(edition(language, name in TEACHERS), name, language)

    return site
