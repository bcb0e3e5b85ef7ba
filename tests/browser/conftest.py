import shutil
from functools import cache
from urllib.parse import urlsplit

import pytest
import requests
from playwright.sync_api import expect

from tests.conftest import need
from tools import jupyterlab
from tools.site.build import page_path, write_pages
from tools.sources import ROOT

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    need("chromium")
    with jupyterlab.chromium() as browser:
        yield browser


@pytest.fixture
def new_page(browser):
    """Pages with the network blocked. A request to it, or a script's error, fails the test."""
    contexts, faults = [], []

    def note_if_remote(request):
        if urlsplit(request.url).hostname not in (None, "localhost", "127.0.0.1"):
            faults.append(request.url)

    def new_page(**options):
        context = browser.new_context(**{"viewport": jupyterlab.PROJECTOR, **options})
        context.set_default_timeout(90_000)
        # Only listen: routing would send every file of JupyterLab through Python, uncached.
        context.on("request", note_if_remote)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        contexts.append(context)
        return context.new_page()

    yield new_page
    found = list(faults)
    for context in contexts:
        context.close()
    assert found == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(params=[1280, 390])
def each_screen(new_page, request):
    """The test runs twice: with a page as wide as a laptop, and as a phone."""
    return new_page(viewport={"width": request.param, "height": 720})


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with jupyterlab.serve(tmp_path_factory.mktemp("course")) as lab:
        yield lab


@pytest.fixture
def lab(server):
    """One JupyterLab serves all tests. Each finds the notebooks as built, and no kernel running."""
    shutil.copytree(ROOT / "notebooks", server.root / "notebooks", dirs_exist_ok=True)
    yield server
    with requests.Session() as client:
        client.trust_env, client.params = False, {"token": server.token}  # Not through a proxy.
        for session in client.get(f"{server.url}api/sessions").json():
            client.delete(f"{server.url}api/sessions/{session['id']}")


@pytest.fixture
def language():
    """English, unless the test is marked `each_language`."""
    return "en"


@pytest.fixture(scope="module")
def edition(browser, request, tmp_path_factory):
    """Write the module's PAGES in a language, from the cache of `make site`. Returns the folder."""
    out = tmp_path_factory.mktemp("site")

    @cache
    def edition(language):
        write_pages(out, request.module.PAGES, [language])
        return page_path(out, "index", language).parent

    return edition


@pytest.fixture
def site(edition, language):
    return edition(language)
