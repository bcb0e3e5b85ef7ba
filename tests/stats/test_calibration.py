import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.calibration import calibration_curve

from evalkit.stats.calibration import calibration, net_benefit

P = np.random.default_rng(0).beta(2, 5, 500)
Y = np.random.default_rng(1).random(500) < P


@pytest.mark.parametrize("strategy", ["quantile", "uniform"])
def test_agrees_with_scikit_learn_and_scipy(strategy):
    result = calibration(Y, P, strategy=strategy, level=0.9)
    expected = calibration_curve(Y, P, n_bins=10, strategy=strategy)
    np.testing.assert_allclose([result.observed, result.predicted], expected)
    assert result.counts.sum() == 500
    bins = zip(result.counts, result.observed, result.low, result.high, strict=True)
    for count, share, *ends in bins:
        wilson = binomtest(round(share * count), count).proportion_ci(0.9, "wilson")
        assert ends == pytest.approx(list(wilson))
    assert result.brier == pytest.approx(np.mean((P - Y) ** 2))
    assert result.log_loss == pytest.approx(-np.log(np.where(Y, P, 1 - P)).mean())
    assert (result.mean_predicted, result.prevalence) == (P.mean(), Y.mean())


@pytest.mark.parametrize("counts", [[5, 95], [95, 5], [30, 70]])
def test_tied_probabilities_share_a_bin(counts):
    result = calibration(np.arange(100) % 2, np.repeat([0.2, 0.9], counts))
    assert result.counts.tolist() == counts
    assert result.predicted == pytest.approx([0.2, 0.9])


def test_net_benefit_by_hand():
    result = net_benefit([1, 1, 0, 0, 0], [0.9, 0.2, 0.5, 0.2, 0.1], [0, 0.2, 0.5, 0.95])
    assert result.model == pytest.approx([2 / 5, (2 - 2 / 4) / 5, (1 - 1) / 5, 0])
    assert result.treat_all == pytest.approx([2 / 5, (2 - 3 / 4) / 5, (2 - 3) / 5, (2 - 57) / 5])
    assert len(net_benefit(Y, P).thresholds) == 99 and "Net benefit" in repr(result)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: calibration([0, 1], [0.2, 1.5]), "row 1 .* not probabilities"),
        (lambda: net_benefit([0, 1], [-0.2, 0.5]), "row 0 .* not probabilities"),
        (lambda: net_benefit(Y, P, [0.5, 1]), "out of range at row 1"),
        (lambda: calibration(Y, P, n_bins=0), "n_bins is 0"),
        (lambda: calibration(Y, P, strategy="equal"), "quantile, uniform"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
