"""One's own data, named once."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import evalkit as ek

FORMAT_1 = """format_version = 1
path = "in/得分.csv"
label = "status"
pos_label = "left"
scores = ["credit"]
lower_is_positive = ["credit"]
cluster = "client"
cost_fn = "amount"
cost_fp = 10
by = "site"
time = "day"
"""


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch, undrawn):
    monkeypatch.delenv("EVALKIT_MY_DATA")
    monkeypatch.chdir(tmp_path)
    for folder in ("zh", "in"):
        Path(folder).mkdir()
    loans = ek.datasets.credit()
    table = {
        "status": np.where(loans.bad, "left", "stayed"),
        "credit": np.rint(850 - 500 * loans.logistic),
        "amount": loans.amount,
        "client": loans.index // 2,
        "site": ["north", "south"] * 500,
        "day": pd.date_range("2024-01-01", periods=1000)[::-1],
    }
    pd.DataFrame(table).to_csv("in/得分.csv", index=False)


def test_format_1_is_read_from_both_editions(monkeypatch):
    Path("my_data.toml").write_text(FORMAT_1, encoding="utf-8-sig")
    monkeypatch.chdir("zh")
    mine, loans = ek.my_data(), ek.datasets.credit()
    assert (mine.y_true == loans.bad).all()
    miss, alarm = mine.costs()
    assert miss[mine.y_true].tolist() == loans.amount[loans.bad == 1].tolist() and alarm == 10
    assert mine.prevalence is None and mine.sweep.at(700).rule == "Flag when score <= 700"
    days = pd.date_range("2024-01-01", periods=1000)[::-1]
    assert (mine.is_test == (days >= "2025-04-01")).all()  # The quarter nearest to the middle.
    assert ek.report(mine, **mine.settings).to_dict()["groups"]["by"] == "site"


@pytest.mark.parametrize(
    "old, new, named",
    [("in/", "out/", "得分.csv"), ('"status"', '"state"', "state"), ("by =", "bye =", "bye")],
)
def test_a_setting_that_no_longer_fits_gets_one_line(old, new, named):
    Path("my_data.toml").write_text(FORMAT_1.replace(old, new), encoding="utf-8")
    with pytest.raises(ValueError, match=f"^my_data.toml: .*{named}.*$"):
        ek.my_data()


def test_the_variable_names_no_settings_or_a_table(monkeypatch):
    Path("my_data.toml").write_text(FORMAT_1, encoding="utf-8")
    monkeypatch.setenv("EVALKIT_MY_DATA", "")
    assert ek.my_data().label == "bad"
    monkeypatch.setenv("EVALKIT_MY_DATA", "in/得分.csv")
    with pytest.raises(ValueError, match="得分.csv"):  # It needs `pos_label`, so it was read.
        ek.my_data()
