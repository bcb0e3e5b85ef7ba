"""The site, built for a module's tests from the same cache as `make site`."""

import subprocess
import sys

import pytest

from evalkit._support.language import languages
from tools import sources
from tools.site.pages import folder

each_edition = pytest.mark.parametrize("edition", [folder(code) for code in languages()])


def built_site(*names):
    """A fixture for a folder with these pages, or with all: `site = built_site("slides")`."""

    @pytest.fixture(scope="module")
    def site(browser, tmp_path_factory):
        out = tmp_path_factory.mktemp("site")
        command = [sys.executable, "-m", "tools.site", "--out", out, *names]
        subprocess.run(command, cwd=sources.ROOT, check=True)
        return out

    return site


def visit(page, path):
    missing = []
    page.on("requestfailed", lambda request: missing.append(request.url))
    page.goto(path.as_uri())
    page.wait_for_function("() => !document.querySelector('[data-ek-waiting]')")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert missing == []
