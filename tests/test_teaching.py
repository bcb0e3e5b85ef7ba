"""The lesson plans and the decks' sources. tests/browser/test_slides.py uses the built decks."""

import re

import pytest

from tests.lesson_plans import tables
from tools import sources
from tools.site.contents import DECKS, SOURCES

each_deck = pytest.mark.parametrize("deck", DECKS)


def slides(deck):
    """Each slide's text and code, without its notes."""
    found = []
    for cell in sources.read(SOURCES[deck]).cells:
        if cell.cell_type == "markdown" and cell.source.startswith("#"):
            found.append("")
        if "notes" not in cell.metadata.get("tags", []):
            found[-1] += cell.source + "\n"
    return found


@each_deck
def test_the_lesson_plan_adds_up_and_covers_every_slide(deck):
    plan, covered = tables(deck).plan, []
    assert [sum(int(part[column]) for part in plan) for column in (2, 3)] == [90, 45]
    for _name, span, _long, _short, cut in plan:
        first, _, last = span.partition("–")
        numbers = range(int(first), int(last or first) + 1)
        assert all(int(n) in numbers for n in re.findall(r"\d+", cut.partition("art ")[0]))
        covered += numbers
    assert covered == list(range(1, len(slides(deck)) + 1))


@each_deck
def test_every_slide_with_something_to_drag_has_a_row_in_the_table(deck):
    widgets = {n for n, s in enumerate(slides(deck), 1) if re.search(r"ek\.(explore|widgets)", s)}
    assert widgets and widgets <= {int(row[0]) for row in tables(deck).actions}


@pytest.mark.parametrize(
    "definition, use",
    [
        ("**True positive rate (TPR):**", r'TPR|"roc"|plots\.roc'),
        ("**False positive rate (FPR):**", r'FPR|"roc"|plots\.roc'),
        ("**AUC** is", "AUC"),
        ("The **PR curve** shows", r'\bPR\b|"pr"|plots\.pr'),
        ("**AP** is", r'\bAP\b|"pr"|copied_negatives'),
    ],
)
def test_a_term_is_defined_where_it_first_appears(definition, use):
    assert definition in next(slide for slide in slides("slides") if re.search(use, slide))


def test_the_fraud_slides_show_their_licence():
    fraud = [slide for slide in slides("slides") if re.search(r"day[12]\.", slide)]
    assert fraud and all("Worldline" in slide and "ODbL" in slide for slide in fraud)
