"""Each chapter's last cells, run on a user's file with nothing but the chapter's imports."""

import numpy as np
import pandas as pd
import pytest

import evalkit as ek
from tests import chapters
from tools import sources

LOANS = ek.datasets.borrowers()
STATUS = np.where(LOANS.bad, "churned", "stayed")


def own_data_code(source):
    cells = sources.read(source).cells
    start = next(i for i, cell in enumerate(cells) if "## Your own data" in cell.source)
    imports = next(cell for cell in cells if cell.cell_type == "code")
    return "\n".join(c.source for c in [imports, *cells[start:]] if c.cell_type == "code")


@pytest.mark.parametrize("source", sources.CHAPTERS[1:9], ids=lambda source: source.stem)
def test_a_cell_asks_for_the_positive_class_and_then_names_every_model(source, tmp_path, capsys):
    table = {"status": STATUS, "risk_old": LOANS.logistic, "risk_new": 9 * LOANS.boosting}
    pd.DataFrame(table).to_csv(path := tmp_path / "mine.csv", index=False)
    code = own_data_code(source).replace("ek.datasets.example_file()", repr(str(path)))
    with pytest.raises(ValueError) as caught:
        chapters.run(code)
    message, where = caught.value._render_traceback_()
    assert "pos_label=" in message and "line 1" in where

    code = code.replace("pos_label=None", "pos_label='churned'").replace("print(mine)", "")
    shown, labels = chapters.run(code)
    everything = " ".join([capsys.readouterr().out, *labels, shown.to_html() if shown else ""])
    assert "risk_old" in everything and "risk_new" in everything


def run_on_file(chapter, path, **typed):
    return chapters.run(own_data_code(chapters.source(chapter)), table=pd.read_csv(path), **typed)[
        0
    ]


@pytest.fixture
def own_file(tmp_path):
    """Words for labels, and some empty cells in every column."""
    table = pd.DataFrame(
        {
            "status": STATUS,
            "guess": pd.cut(LOANS.logistic, [0, 0.3, 0.6, 1], labels=["stayed", "?", "churned"]),
            "risk": LOANS.logistic,
            "region": pd.cut(LOANS.age, [0, 25, 40, 99], labels=["north", "south", "west"]),
            "member": LOANS.amount > 2000,
        }
    )
    table.mask(np.random.default_rng(0).random(table.shape) < 0.02).to_csv(
        tmp_path / "mine.csv", index=False
    )
    return tmp_path / "mine.csv"


@pytest.mark.parametrize(
    "leave_out, in_time_order",
    [([], True), (["risk"], False), (["guess", "region", "member"], False)],
)
def test_chapter_10_runs_on_a_users_features(own_file, leave_out, in_time_order):
    settings = {"label": "status", "leave_out": leave_out, "in_time_order": in_time_order}
    widget = run_on_file("10", own_file, positive="churned", cost_fn=2, cost_fp=1, **settings)
    for part in widget._data["sets"]:
        assert min(part["costs"]) < 0.9 * part["no_model"]
    with pytest.raises(ValueError, match="churned"):
        run_on_file("10", own_file, positive=1, **settings)


def test_chapter_11_runs_on_a_users_classes(own_file):
    widget = run_on_file("11", own_file, label="status", prediction="guess")
    table = pd.read_csv(own_file)
    assert widget._data["names"] == ["?", "churned", "stayed"]
    assert widget._data["matrix"] == [
        [0] * 3,
        *pd.crosstab(table.status, table.guess).values.tolist(),
    ]


def test_chapter_12_runs_on_a_users_groups(own_file):
    settings = {"label": "status", "positive": "churned", "score": "risk", "threshold": 0.3}
    widget = run_on_file("12", own_file, column="region", one_group="north", **settings)
    north = pd.read_csv(own_file).query("region == 'north' and status == 'stayed'").risk.dropna()
    names = [group["name"] for group in widget._data["groups"]]
    assert widget._now("fpr")[names.index("north"), 0] == np.mean(north >= 0.3)
