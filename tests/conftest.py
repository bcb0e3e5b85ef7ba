import os
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from evalkit._support.language import languages

# `make test` leaves out what is marked `extra`, and `make test-extra` runs it.
LANGUAGES = ["en", *(pytest.param(code, marks=pytest.mark.extra) for code in languages()[1:])]
each_language = pytest.mark.parametrize("language", LANGUAGES)


def give_up(reason):
    """Skip a test for lack of a program, unless .ci/run has promised them all."""
    (pytest.fail if os.environ.get("EVALKIT_STRICT") else pytest.skip)(reason)


@pytest.fixture
def undrawn(monkeypatch):
    """A report's page with empty pictures and curves of two points. They take most of its time."""
    for drawing in ("app.reporting.page._curves", "widgets.explorer.Explorer._picture"):
        monkeypatch.setattr(f"evalkit.{drawing}", lambda *arguments: b"")
    monkeypatch.setattr("evalkit.app.reporting.charts.svg", lambda figure: "")
    monkeypatch.setattr("evalkit.views.stops.visible_rows", lambda sweep: [0, -1])


def need(*names):
    """The path of a program that goes by one of these names."""
    found = [path for path in map(shutil.which, names) if path]
    return found[0] if found else give_up(f"this test needs {names[0]} on PATH")


@contextmanager
def serving(folder):
    """The address of a web server on this machine, for the files of a folder."""
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
