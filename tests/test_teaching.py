"""The lesson plans and the decks' sources. tests/browser/test_slides.py uses the built decks."""

import re

import pytest

from tests import chapters
from tests.lesson_plans import tables
from tools import sources
from tools.site.contents import DECKS, SOURCES

each_deck = pytest.mark.parametrize("deck", DECKS)


def slides(deck, keep=lambda cell: "notes" not in cell.metadata.get("tags", [])):
    """Each slide's text and code, without its notes. `keep` chooses other cells."""
    found = []
    for cell in sources.read(SOURCES[deck]).cells:
        if cell.cell_type == "markdown" and cell.source.startswith("#"):
            found.append("")
        if keep(cell):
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
    # A slide with something to drag also has a row in the table of actions.
    widgets = {n for n, s in enumerate(slides(deck), 1) if re.search(r"ek\.(explore|widgets)", s)}
    assert widgets and widgets <= {int(row[0]) for row in tables(deck).actions}


TERMS = {
    "**True positive rate (TPR):**": r'TPR|"roc"|plots\.roc',
    "**False positive rate (FPR):**": r'FPR|"roc"|plots\.roc',
    "**AUC** is": "AUC",
    "The **PR curve** shows": r'\bPR\b|"pr"|plots\.pr',
    "**AP** is": r'\bAP\b|"pr"|copied_negatives',
}


@pytest.mark.parametrize("definition, use", TERMS.items())
def test_a_term_is_defined_where_it_first_appears(definition, use):
    assert definition in next(slide for slide in slides("slides") if re.search(use, slide))


def test_the_fraud_slides_show_their_licence():
    fraud = [slide for slide in slides("slides") if re.search(r"day[12]\.", slide)]
    assert fraud and all("Worldline" in slide and "ODbL" in slide for slide in fraud)


def numbers(text):
    """The numbers with thousands, or with two decimals or more."""
    return set(re.findall(r"\d+,\d{3}|\d\.\d\d+", text))


# The chapter that each number is taken from, unless its slide's code or row of the table holds it.
QUOTED = {
    "slides": {"01": "1,000", "04": "9,300 25,320"},
    "slides_2": {
        "06": "0.902 0.935 0.85 1,000",
        "07": "0.160 0.196 0.64",
        "10": "0.55 0.64 0.87 5,000 26,560 19,760 17,300 22,000 0.68 0.66 25,020 25,120 "
        "10,100 6,590",
    },
    "slides_3": {"12": "1,000"},
}
WORKED_OUT = {f"{(1 / 1 + 2 / 3 + 3 / 4) / 3:.2f}"}  # The example of AP.


@each_deck
def test_each_number_on_a_slide_has_a_source(deck):
    """Other tests check the chapters and the teacher's table against the code and the widgets."""
    prose = slides(deck, lambda cell: cell.cell_type == "markdown")
    code, astray = slides(deck, lambda cell: cell.cell_type == "code"), set()
    for slide, (text, evidence) in enumerate(zip(prose, code, strict=True), 1):
        rows = [row for row in tables(deck).actions if int(row[0]) == slide]
        astray |= numbers(text) - numbers(f"{evidence} {rows}")
    assert astray - WORKED_OUT == numbers(" ".join(QUOTED[deck].values()))
    for chapter, quoted in QUOTED[deck].items():
        cells = chapters.saved(chapters.source(chapter)).cells
        assert numbers(quoted) <= numbers(" ".join(c.source + chapters.printed(c) for c in cells))


# Each line was worked out with a pencil, from the questions alone.
KEYS = {
    "worksheet": [
        "TP 3, FP 1, FN 2, TN 4. Precision 0.75, recall 0.60",
        "5 + 4 + 4 + 4 + 2 = 19 of 25 pairs, so AUC is 0.76",
        "Without those two cards: 10 of 16 pairs, so AUC is 0.625",
        "Threshold 0.2: FN 0, FP 3, cost 3. With the costs swapped: 15",
        "Threshold 0.5: FN 1, FP 1, cost 6. With the costs swapped: 6",
        "Threshold 0.9: FN 4, FP 0, cost 20. With the costs swapped: 4",
        "AP = (1/1 + 2/3 + 3/4 + 4/5 + 5/8) / 5 = 0.768",
    ],
    "worksheet_2": [
        "From -0.01 to 0.07. Positives needed: about 200",
        "Threshold 1 / (1 + 4) = 0.2",
        "With 0.1 and 0.9: Brier score 0.25, AUC 0.7, cost 15",
        "With 0.3 and 0.7: Brier score 0.21, AUC 0.7, cost 10",
        "Last year 16%. With only the new mix 25%",
        "Model A: recall 0.90, precision 0.23, cost 70",
        "Model B: recall 0.60, precision 0.80, cost 43",
        "Flagging nobody: cost 100",
    ],
    "worksheet_3": [
        "TP 1, FP 2, FN 4, TN 43",
        "Recalls [0.9 0.8 0.2], accuracy 0.80, macro recall 0.63",
        "Group A: TP 40, FP 5, precision 0.89, share flagged 0.45",
        "Group B: TP 16, FP 8, precision 0.67, share flagged 0.24",
        "Recall 0.70, FPR 0.20, agreement 0.78",
        "Chance agreement 0.62, kappa 0.42",
        "Corrected share (0.25 − 0.2) / (0.7 − 0.2) = 0.10",
    ],
}


@pytest.mark.filterwarnings("error::UserWarning")  # It would be printed on the key.
@pytest.mark.parametrize("name", KEYS)
def test_a_worksheets_key_is_right(name, capsys, monkeypatch):
    monkeypatch.setattr("matplotlib.pyplot.show", lambda: None)
    chapters.run(SOURCES[name].read_text(encoding="utf-8"))
    assert capsys.readouterr().out.splitlines() == KEYS[name]
