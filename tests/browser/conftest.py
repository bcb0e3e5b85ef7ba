import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.conftest import STRICT
from tools import jupyterlab
from tools.sources import ROOT

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    if not shutil.which("chromium"):
        give_up = pytest.fail if STRICT else pytest.skip
        give_up("the browser tests need chromium on PATH")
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


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    shutil.copytree(ROOT / "notebooks", root / "notebooks")
    with jupyterlab.serve(root) as lab:
        yield lab
