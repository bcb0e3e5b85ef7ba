"""The numbers that JavaScript computes for itself, against SciPy and scikit-learn."""

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.special import expit, logit
from scipy.stats import norm
from sklearn.metrics import brier_score_loss, log_loss

import evalkit as ek


@pytest.mark.parametrize("criterion, separation, spread", [(1, 1.5, 1), (-1, 0.5, 2), (3, 4, 0.5)])
def test_the_normal_tail(page, criterion, separation, spread):
    bells = ek.widgets.SignalAndNoise(criterion=criterion, separation=separation, spread=spread)
    page.set_content(bells.to_html())
    tpr, fpr = norm.sf(criterion, separation, spread), norm.sf(criterion)
    expect(page.locator(".ek-rule")).to_contain_text(f"TPR {tpr:.3f}, FPR {fpr:.3f}")


@pytest.mark.parametrize("shift, stretch", [(0, 1), (1.5, 1), (-0.5, 3)])
def test_brier_score_log_loss_and_bins_with_ties(page, shift, stretch):
    loans = ek.datasets.credit()
    tied = loans.logistic.round(1).clip(0.1, 0.9)
    widget = ek.widgets.Distortion(loans.bad, tied, cost_fn=5, cost_fp=1)
    widget.shift, widget.stretch = shift, stretch
    page.set_content(widget.to_html())
    p = expit(stretch * logit(tied) + shift)
    for key, metric in {"brier": brier_score_loss, "log_loss": log_loss}.items():
        expect(page.locator(f"[data-metric={key}] b")).to_have_text(f"{metric(loans.bad, p):.3f}")

    dots, observed = page.locator(".ek-best"), ek.calibration(loans.bad, p).observed
    expect(dots).to_have_count(len(observed))
    frame = page.locator(".ek-frame")
    top, height = (float(frame.get_attribute(name)) for name in ("y", "height"))
    drawn = [1 - (float(dot.get_attribute("cy")) - top) / height for dot in dots.all()]
    np.testing.assert_allclose(drawn, observed, atol=1e-9)
