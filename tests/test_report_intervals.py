"""Each interval must cover, and be no wider than it must. docs/uncertainty.md has larger runs."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import ndtri, owens_t, stdtrit

import evalkit as ek
from evalkit.app.reporting import tuning
from evalkit.app.reporting.goal import Goal
from evalkit.stats import uncertainty
from tools.simulate_report import ROWS, measure

SITES, CHECKED = "6 sites of 400", "3,000 cases, 4% positive, 1 in 40 checked"


@pytest.mark.parametrize("name", [SITES, "10 sites of 250 that differ", CHECKED])
def test_the_auc_and_a_difference_are_covered_and_no_wider_than_needed(name):
    for coverage, width in measure(ROWS[name], None, runs=120).values():
        assert coverage >= 0.92 and width <= 1.5


@pytest.mark.parametrize(
    "name", ["300 positives", "30 positive patients of 5 rows", "10 sites of 250", CHECKED]
)
def test_the_figures_of_a_tuned_threshold_are_covered(name, monkeypatch):
    monkeypatch.setattr(tuning, "RESAMPLES", 15)
    coverages, widths = np.transpose([*measure(ROWS[name], Goal(5, 1), runs=60).values()])
    # So few runs measure one figure only roughly, but all ten together well.
    assert coverages.mean() >= 0.93 and coverages.min() >= 0.85 and np.median(widths) <= 1.5


def test_a_rebalanced_sample_gets_the_interval_of_its_rows():
    loans = ek.datasets.credit()
    plain = ek.auc_interval(loans.bad, loans.logistic)
    weighted = ek.auc_interval(loans.bad, loans.logistic, sample_weight=np.where(loans.bad, 1, 40))
    assert (weighted.low, weighted.high) == pytest.approx((plain.low, plain.high))


def test_six_sites_are_not_six_cases():
    rng = np.random.default_rng(0)
    y = rng.random(2400) < 0.25
    frame = pd.DataFrame({"y": y, "score": rng.normal(1.05 * y), "site": np.arange(2400) // 400})
    found = ek.report(frame, cost_fn=3, cost_fp=1, cluster="site", by="site").to_dict()
    assert found["verdict"] == "use"
    assert [doubt["code"] for doubt in found["doubts"]] == ["few_clusters"]
    alone = ek.auc_interval(y[:400], frame.score[:400])
    assert found["groups"]["rows"][0]["auc"]["low"] == pytest.approx(alone.low)


@pytest.mark.parametrize("auc", [0.5, 0.8, 0.999])
def test_the_formulas_that_do_without_scipy_agree_with_it(auc):
    variance = auc * (1 - auc) - 2 * owens_t(ndtri(auc), 3**-0.5)
    assert uncertainty._binormal_variance(auc) == pytest.approx(variance, rel=1e-9)
    assert uncertainty._student_t(auc, 9) == pytest.approx(stdtrit(9, (1 + auc) / 2), rel=1e-3)
