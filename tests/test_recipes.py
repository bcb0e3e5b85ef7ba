import re

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score, roc_curve

import evalkit as ek
from tools.sources import ROOT

PAGE = (ROOT / "docs/recipes.md").read_text(encoding="utf-8")
SETUP, *BLOCKS = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
RECIPES = dict(zip(re.findall(r"^## (\w+ \w+|\w+)", PAGE, re.MULTILINE), BLOCKS, strict=True))
LOANS = ek.datasets.credit()


def reads_the_loans(report, **rest):
    auc = report.to_dict()["models"][0]["auc"]["estimate"]
    return auc == pytest.approx(roc_auc_score(LOANS.bad, LOANS.logistic))


def is_cheapest(result, **rest):
    def cost(threshold):
        wrong = (LOANS.logistic >= threshold).ne(LOANS.bad)
        return np.where(LOANS.bad, LOANS.amount, LOANS.amount / 5)[wrong].sum()

    return cost(result.tuned.threshold) == pytest.approx(min(map(cost, LOANS.logistic)))


def is_on_the_curve(estimate, low, high, **rest):
    fpr, tpr, thresholds = roc_curve(LOANS.bad, LOANS.logistic, drop_intermediate=False)
    return low < estimate < high and estimate == pytest.approx(1 - fpr[tpr >= 0.9][0], abs=0.01)


CLAIMS = {
    "Put the": lambda final, chosen, X_valid, y_valid, **rest: (
        final.predict(X_valid)[y_valid == 1].sum() == chosen.tp > 0
    ),
    "Join predictions": reads_the_loans,
    "Parquet": reads_the_loans,
    "A cost": is_cheapest,
    "Down": lambda within_budget, **rest: (
        400 < 1000 * within_budget.recall + 19_000 * within_budget.fpr <= 500
    ),
    "Specificity at": is_on_the_curve,
    "Results by": lambda counts, group, **rest: (
        counts.tp == sum(group.logistic[group.bad] >= 1 / 6)
    ),
    "Many rows": lambda one_row_each, whole_customers, **rest: np.allclose(
        whole_customers, [one_row_each.low, one_row_each.high], atol=0.008
    ),
}


@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe_does_what_it_says(title, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(SETUP + RECIPES[title], names)
    assert CLAIMS[title](**names)
