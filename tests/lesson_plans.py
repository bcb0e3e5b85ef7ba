"""Read a class's two tables from the teacher's page."""

import re
from typing import NamedTuple

from tools import sources
from tools.site.contents import DECKS


class Tables(NamedTuple):
    plan: list  # Part, slides, minutes of 90, minutes of 45, what to cut.
    actions: list  # Slide, ask, do, expect.


def tables(deck):
    page = (sources.ROOT / "teaching/README.md").read_text(encoding="utf-8")
    section = re.search(rf"## Class {DECKS.index(deck) + 1}:.*?\n## ", page, re.DOTALL)[0]
    found = [block.splitlines()[2:] for block in section.split("\n\n") if block.startswith("|")]
    return Tables(*([cells(line) for line in lines] for lines in found))


def cells(line):
    return [cell.strip() for cell in line.split("|")[1:-1]]
