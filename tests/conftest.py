import os
from functools import cache

import pytest

from evalkit._support.language import languages

# .ci/run sets this. Without it, a missing browser or a stale translation skips its tests.
STRICT = bool(os.environ.get("EVALKIT_STRICT"))


@cache
def stale_catalogues():
    from tools import translations

    return [f"{code}/{name}" for code in languages()[1:] for name in translations.stale(code)]


@pytest.fixture
def current_translations():
    """For tests that hold only while every translation matches today's English."""
    if not STRICT and (stale := stale_catalogues()):
        pytest.skip(f"stale translations are shown in English: {', '.join(stale)}")
