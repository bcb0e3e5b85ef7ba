"""Scores in which low means positive give the same figures wherever they come in."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.metrics import roc_auc_score

import evalkit as ek
from evalkit._support.direction import Direction

Y = np.arange(120) % 3 == 0
RANKS = (np.random.default_rng(0).normal(size=120) - 1.5 * Y).argsort().argsort()
COLUMNS = {
    "int8 from -128": (RANKS - 128).astype("int8"),
    "uint8 from 0": RANKS.astype("uint8"),
    "float32 around 0": ((RANKS - 40) / 10).astype("float32"),
    "lowest int64": RANKS + np.iinfo("int64").min,
    "large uint64": RANKS.astype("uint64") + 2**62,
    "largest uint64": RANKS.astype("uint64") + (2**64 - 120),
}


@pytest.mark.parametrize("kind", COLUMNS)
def test_reader_report_and_explorer_agree_in_the_users_own_numbers(kind):
    low, auc = COLUMNS[kind], approx(roc_auc_score(Y, -RANKS))
    data = ek.read_scores(pd.DataFrame({"y": Y, "low": low}), lower_is_positive="low")
    assert ek.roc_auc(data.y_true, data.scores["low"]) == auc

    report = ek.report(data, min_recall=0.8)
    (model,), cut = report.to_dict()["models"], np.sort(low[Y])[31]
    assert model["auc"]["estimate"] == auc and model["threshold"] == cut.item()
    assert set(model["held_out"]["thresholds"]) <= set(low.tolist())

    explorer = ek.explore(Y, low, lower_is_positive=True, limit=("min_recall", 0.8))
    assert explorer.sweep.auc == auc and explorer.threshold == cut.item()
    assert explorer.confusion.fp == model["tuned"]["fp"] == np.sum(low[~Y] <= cut)
    assert explorer.confusion.rule == f"Flag when score <= {cut!s}"
    assert f"“low” <= {cut!s}." in repr(report)


@pytest.mark.parametrize("number", [0, 0.0, -2.5, 1e-9, np.inf, np.uint8(3), np.int8(-128)])
def test_a_threshold_turns_back_as_it_came(number):
    low, high = Direction(lower_is_positive=True), Direction()
    assert low.condition(f"{low.turn(number):g}") == f"<= {number:g}"
    assert high.condition(f"{high.turn(number):g}") == f">= {number:g}"
    assert str(low.turn(low.turn(number))) == str(number)
