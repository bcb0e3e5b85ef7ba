"""For every test, and for nbval's runs of the notebooks, which lie outside `tests`."""

import os

import pytest

os.environ["EVALKIT_MY_DATA"] = ""  # The bundled loans, whatever data this user has chosen.
os.environ["EVALKIT_RECORD"] = ""  # Nor does a test read or write this user's record of practice.
SLOW_FIXTURES = {"server", "edition", "driver"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep in one test process the cells of a notebook, and the users of a slow fixture."""
    for item in items:
        if item.path.suffix == ".ipynb":
            item.add_marker(pytest.mark.xdist_group(item.path.stem))
        elif shared := SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.xdist_group(min(shared)))
    # The groups are long. If one started last, the other processes would stand idle.
    items.sort(key=lambda item: not item.get_closest_marker("xdist_group"))
