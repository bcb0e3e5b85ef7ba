"""Each chapter's last section, run alone and unedited on a reader's file."""

import numpy as np
import pandas as pd
import pytest

import evalkit as ek
from tests import chapters
from tools import sources

CREDIT = """pos_label = "late"\nscores = ["credit"]\nlower_is_positive = ["credit"]\nweight = "w"
cluster = "client"\nby = "site"\ntime = "day"\ncost_fn = "amount"\ncost_fp = 100"""
SETTINGS = {"credit": CREDIT, "ratings": 'pos_label = "late"\nscores = ["stars"]\nignore = "w"'}
SAID = {
    "example": {"04": "cheapest", "07": "Brier", "08": "lift", "10": "random half", "12": "age"},
    "credit": {"02": "<=", "04": "averages", "06": "No intervals", "10": "later", "12": "north"},
    "ratings": {"04": "no costs", "07": "not probabilities", "11": "two classes", "12": "`by`"},
}


# ipywidgets 7, which Colab has, uses old calls of its own.
@pytest.mark.filterwarnings("error", "ignore::DeprecationWarning:ipywidgets|traitlets|ipykernel")
@pytest.mark.parametrize("data", SAID)
@pytest.mark.parametrize("chapter", [f"{number:02}" for number in range(1, 13) if number != 9])
def test_a_chapter_ends_on_the_readers_data(chapter, data, tmp_path, monkeypatch, capsys):
    loans = ek.datasets.credit().head(30 if data == "ratings" else 300)
    table = pd.DataFrame({"status": np.where(loans.bad, "late", "paid"), "amount": loans.amount})
    table["credit"], table["stars"] = np.rint(850 - 500 * loans.logistic), loans.logistic // 0.2 + 1
    table["client"], table["w"] = loans.index // 2, 1 + loans.index % 3 / 2
    table["site"] = np.where(loans.index % 4 < 2, "north", "south")
    table["day"] = pd.date_range("2024-01-01", periods=len(loans))
    table.to_csv(tmp_path / "mine.csv", index=False)
    if data in SETTINGS:
        file = tmp_path / "my_data.toml"
        file.write_text(f'path = "mine.csv"\nlabel = "status"\n{SETTINGS[data]}')
        monkeypatch.setenv("EVALKIT_MY_DATA", str(file))

    cells = sources.read(chapters.source(chapter)).cells
    start = next(i for i, cell in enumerate(cells) if "## Your own data" in cell.source)
    shown = chapters.run("\n".join(c.source for c in cells[start:] if c.cell_type == "code"), ek=ek)
    said = "\n".join([capsys.readouterr().out, *map(repr, shown)])
    assert ("example loans" if data == "example" else "mine.csv") in said
    assert SAID[data].get(chapter, "") in said
    assert data != "credit" or ">=" not in said
