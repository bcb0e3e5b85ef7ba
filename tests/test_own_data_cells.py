"""Each chapter's last section, run alone and unedited, against the report and a plain count."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics

import evalkit as ek
from evalkit._support import text
from tests import chapters
from tools import sources

# The report refuses two goals at once, but any goal goes with all of the other settings.
GOALS = {
    "none": "",
    "costs": "cost_fn = 5\ncost_fp = 1",
    "amounts": 'cost_fn = "amount"\ncost_fp = 700',
    "two_columns": 'cost_fn = "amount"\ncost_fp = "fee"\nthreshold = 0.45',
    "threshold": "threshold = 0.45",
    "limit": "min_recall = 0.8",
    "two_limits": "max_fpr = 0.4\nmin_precision = 0.2",
}
OTHERS = {
    "prevalence": "prevalence = 0.1",
    "weight": 'weight = "w"',
    "cluster": 'cluster = "client"',
    "low": 'lower_is_positive = ["safety"]',
    "time": 'time = "month"',
    "where": 'where = { kept = "yes" }',
}
# Each setting alone, and then each goal with all the others. So every pair occurs.
CASES = [(goal,) for goal in GOALS] + [("none", other) for other in OTHERS]
CASES += [(goal, *OTHERS) for goal in GOALS] + [("amounts", "prevalence"), ("amounts", "time")]
# ipywidgets 7, which Colab has, uses old calls of its own.
pytestmark = pytest.mark.filterwarnings(
    "error", "ignore::DeprecationWarning:ipywidgets|traitlets|ipykernel"
)


def ending(chapter, code_cells=None):
    """What the last section of a chapter shows, and the names that it leaves behind."""
    cells = sources.read(chapters.source(chapter)).cells
    start = next(i for i, cell in enumerate(cells) if "## Your own data" in cell.source)
    code = "\n".join([c.source for c in cells[start:] if c.cell_type == "code"][:code_cells])
    shown = []
    code = code.replace("from IPython.display import display", "")
    *others, names = chapters.run(f"{code}\nglobals()", ek=ek, np=np, display=shown.append)
    return [*shown, *others], names


def name_data(table, settings, folder, monkeypatch):
    table.to_csv(folder / "mine.csv", index=False)
    (folder / "my_data.toml").write_text(f'path = "mine.csv"\nlabel = "late"\n{settings}')
    monkeypatch.setenv("EVALKIT_MY_DATA", str(folder / "my_data.toml"))


class Count:
    """The figures of some rows, worked out one row at a time."""

    def __init__(self, rows, settings):
        self.rows, self.is_low = rows, "low" in settings
        self.y = rows.late.to_numpy(bool)
        self.score = (rows.safety if self.is_low else rows.risk).to_numpy()
        self.w = rows.w.to_numpy() if "weight" in settings else np.ones(len(rows))
        if "prevalence" in settings:
            share = np.average(self.y, weights=self.w)
            self.w = self.w * np.where(self.y, 0.1 / share, 0.9 / (1 - share))
        costs = {"costs": (5, 1), "amounts": (rows.amount, 700)}
        costs["two_columns"] = rows.amount, rows.fee
        self.price = np.where(self.y, *costs.get(settings[0], (1, 1)))

    def flagged(self, threshold):
        return self.score <= threshold if self.is_low else self.score >= threshold

    def counts(self, threshold, members=True):
        flagged, w = self.flagged(threshold), self.w * members
        tn, fp, fn, tp = metrics.confusion_matrix(self.y, flagged, sample_weight=w).ravel()
        return ek.Confusion(threshold, tp, fp, fn, tn)

    def cost(self, threshold, members=True):
        return np.sum(self.w * members * self.price * (self.flagged(threshold) != self.y))

    def no_model(self):
        return min(self.cost(np.inf), self.cost(-np.inf))


def four(counts):
    return approx([counts.tp, counts.fp, counts.fn, counts.tn])


@pytest.mark.parametrize("settings", CASES, ids="+".join)
def test_every_ending_honours_the_settings(settings, tmp_path, monkeypatch, capsys, undrawn):
    loans = ek.datasets.credit().head(360)
    table = pd.DataFrame({"late": loans.bad, "risk": loans.logistic.round(3)})
    table["safety"], table["fee"] = (1 - table.risk).round(3), 100 * (loans.index % 7)
    # The model finds the small losses and misses the large ones, so an average would mislead.
    table["amount"] = np.rint(6000 * table.safety**2)
    table["client"], table["w"] = loans.index // 2, 1 + loans.index % 3 / 2
    table["site"] = np.array(["north", "south", "east"])[loans.index // 2 % 3]
    table["month"] = [f"{row // 30 % 6 + 7:02}.{2025 - row // 180}" for row in loans.index]
    table["kept"] = np.where(loans.index % 10 < 8, "yes", "no")
    model = "safety" if "low" in settings else "risk"
    lines = [f'scores = ["{model}"]\nby = "site"', *map((GOALS | OTHERS).get, settings)]
    unused = {"weight": "w", "cluster": "client"}
    written = table.drop(columns=[unused[role] for role in unused if role not in settings])
    name_data(written, "\n".join(lines), tmp_path, monkeypatch)
    rows = table[table.kept == "yes"] if "where" in settings else table
    plain, mine = Count(rows, settings), ek.my_data()
    [reported] = ek.report(mine, **mine.settings).to_dict()["models"]
    nobody = -np.inf if plain.is_low else np.inf
    threshold = nobody if reported["flags"] == "nobody" else reported["threshold"]
    auc = metrics.roc_auc_score(plain.y, rows.risk, sample_weight=plain.w)

    # The figures after these explorers are slow, and take only the weights and the direction.
    code_cells = None if settings == ("none", *OTHERS) else 1
    explorers = {chapter: ending(chapter, code_cells)[0][0] for chapter in ("01", "02", "05", "08")}
    (explorers["04"], *_), names = ending("04")
    for explorer in explorers.values():
        assert explorer.threshold == threshold and explorer.sweep.auc == approx(auc)
        assert four(plain.counts(threshold)) == four(explorer.confusion).expected
    assert f"Total cost {text.amount(plain.cost(threshold))}" in repr(explorers["04"])
    for row in [*names["my_study"]["table"], names["my_study"]["optimum"]]:
        assert row["total_cost"] == approx(plain.cost(row["threshold"]))
    lowest = min(map(plain.cost, [*set(plain.score), np.inf, -np.inf]))
    assert names["my_study"]["optimum"]["total_cost"] == approx(lowest)
    if settings[0] == "two_limits":
        assert explorers["08"]._data["limit"]["others"] == {"max_fpr": 0.4}

    assert ending("03")[1]["my_aucs"]["good"]["auc"] == approx(auc)

    [distortion], _ = ending("07")
    brier = metrics.brier_score_loss(plain.y, rows.risk, sample_weight=plain.w)
    assert f"Brier score {brier:.3f}" in repr(distortion)
    assert f"Total cost {text.amount(plain.cost(threshold))}" in repr(distortion)

    [groups], _ = ending("12")
    assert [group["name"] for group in groups._data["groups"]] == ["north", "south", "east"]
    for number, (group, step) in enumerate(
        zip(groups._data["groups"], groups._steps(), strict=True)
    ):
        members = (rows.site == group["name"]).to_numpy()
        assert group["costs"][step] == approx(plain.cost(threshold, members))
        for rate in ("precision", "fpr", "fnr"):
            expected = getattr(plain.counts(threshold, members), rate)
            assert groups._now(rate)[number, 0] == approx(expected, nan_ok=True)

    [final], _ = ending("10")
    if "time" in settings:
        is_later = rows.month.str.endswith("2025")
        for shown, part in zip(final._data["sets"], (rows[~is_later], rows[is_later]), strict=True):
            count = Count(part, settings)
            assert shown["costs"] == approx([*map(count.cost, final._data["thresholds"])])
            assert shown["no_model"] == approx(count.no_model())
        if settings[0] not in ("none", "costs", "amounts"):  # With costs, the reader chooses.
            earlier = Count(rows[~is_later], settings)
            assert earlier.counts(final.threshold).flagged == earlier.counts(threshold).flagged

    capsys.readouterr()
    monkeypatch.setattr("evalkit.widgets.sampling.DRAWS", 1)
    ending("06")
    interval = "{estimate:.3f} (95% interval {low:.3f} to {high:.3f}".format(**reported["auc"])
    assert f"AUC {interval}" in capsys.readouterr().out


def test_ratings_get_only_thresholds_that_can_occur(tmp_path, monkeypatch, capsys):
    loans = ek.datasets.credit().head(120)
    table = pd.DataFrame({"late": loans.bad, "stars": 5 - loans.logistic // 0.2})
    table["site"] = np.where(loans.index % 2, "$10k_to_$50k", "other")
    settings = 'scores = ["stars"]\nlower_is_positive = ["stars"]\nby = "site"'
    name_data(table, settings, tmp_path, monkeypatch)
    [explorer, *_], names = ending("04")
    assert [row["threshold"] for row in names["my_study"]["table"]] == [1, 2, 3, 4, 5]
    assert [stop[0] for stop in explorer._data["models"][0]["stops"]] == ["-inf", 1, 2, 3, 4, 5]
    for chapter in ("10", "12"):
        assert ending(chapter)[0][0]._data["texts"] == [*"54321", "nobody"]
    ending("07")
    assert "needs a probability" in capsys.readouterr().out
