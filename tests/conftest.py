import os
from functools import cache

import pytest

from evalkit._support.language import languages

# .ci/run sets this. Without it, a missing browser or a stale translation skips its tests.
STRICT = bool(os.environ.get("EVALKIT_STRICT"))


@cache
def stale_catalogues():
    from tools import sources, translations

    return [
        f"{code}/{path.name}"
        for code in languages()[1:]
        for path, english in translations.templates(code).items()
        if set(english) - set(sources.finished(path))
    ]


@pytest.fixture
def current_translations():
    """For tests that hold only while every translation matches today's English."""
    if not STRICT and (stale := stale_catalogues()):
        pytest.skip(f"stale translations are shown in English: {', '.join(stale)}")
