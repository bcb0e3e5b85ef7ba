"""The course's sources for the tests: their words, and their outputs."""

from functools import cache

from tools import sources
from tools.site import cache as outputs


def source(chapter):
    """The file of a chapter, given as "04"."""
    [path] = [path for path in sources.CHAPTERS if path.name.startswith(chapter)]
    return path


def says(chapter, *phrases):
    """The chapter must hold these words, so a test that follows them fails when they change."""
    text = source(chapter).read_text(encoding="utf-8")
    assert [phrase for phrase in phrases if phrase not in text] == []


@cache
def executed(path, language="en"):
    """A source with fresh outputs. It runs only if the cache of `make site` is out of date."""
    notebook = sources.read(path, language)
    outputs.fill({(sources.name(path), language): notebook})
    return notebook
