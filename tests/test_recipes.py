import re

import pytest
from sklearn.metrics import roc_auc_score

import evalkit as ek
from tools.sources import ROOT

PAGE = (ROOT / "docs/recipes.md").read_text(encoding="utf-8")
SETUP, *BLOCKS = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
RECIPES = dict(zip(re.findall(r"^## (\w+ \w+|\w+)", PAGE, re.MULTILINE), BLOCKS, strict=True))
LOANS = ek.datasets.credit()


def reads_the_loans(report, **rest):
    auc = report.to_dict()["models"][0]["auc"]["estimate"]
    return auc == pytest.approx(roc_auc_score(LOANS.bad, LOANS.logistic))


CLAIMS = {
    "Put the": lambda final, chosen, X_valid, y_valid, **rest: (
        final.predict(X_valid)[y_valid == 1].sum() == chosen.tp > 0
    ),
    "Join predictions": reads_the_loans,
    "Parquet": reads_the_loans,
    "Down": lambda within_budget, **rest: (
        400 < 1000 * within_budget.recall + 19_000 * within_budget.fpr <= 500
    ),
    "A one": lambda at_least, **rest: (
        ek.auc_interval(LOANS.bad, LOANS.logistic).low < at_least < 0.788
    ),
    "Enough cases": lambda positives, power, **rest: power(positives // 2) < 0.7 < power(positives),
    "One decision": lambda one_row_each, **rest: (
        one_row_each == ek.auc_interval(LOANS.bad, LOANS.logistic)
    ),
}


@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe_does_what_it_says(title, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(SETUP + RECIPES[title], names)
    assert CLAIMS[title](**names)
