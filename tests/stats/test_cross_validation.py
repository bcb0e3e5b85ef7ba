import numpy as np
import pytest
from sklearn import metrics

from evalkit import sweep
from evalkit.stats.costs import cost_curve
from evalkit.stats.cross_validation import cross_validate_threshold, stratified_folds

Y = np.repeat([True, False], [23, 77])
SCORES = np.random.default_rng(0).normal(Y).astype("float32")
AMOUNTS = np.arange(100.0)


def held_out_flags(choose):
    folds = stratified_folds(Y, 5, 0)
    thresholds = np.array([choose(folds != fold).threshold for fold in range(5)])
    return thresholds, thresholds[folds] <= SCORES


def test_folds_share_each_class_evenly():
    folds = stratified_folds(Y, 5, np.random.RandomState(0))
    assert (folds == stratified_folds(Y, 5, np.random.RandomState(0))).all()
    assert (set(np.bincount(folds[Y])), set(np.bincount(folds[~Y]))) == ({4, 5}, {15, 16})


@pytest.mark.parametrize(
    "criterion, metric",
    [
        ("f1", metrics.f1_score),
        ("accuracy", metrics.accuracy_score),
        ("mcc", metrics.matthews_corrcoef),
        ("youden", lambda y, flags: flags[y].mean() - flags[~y].mean()),
        ("closest", lambda y, flags: np.hypot(1 - flags[y].mean(), flags[~y].mean())),
    ],
)
def test_each_case_is_judged_by_a_threshold_that_never_saw_it(criterion, metric):
    result = cross_validate_threshold(Y, SCORES, criterion, random_state=0)
    thresholds, flags = held_out_flags(lambda rows: sweep(Y[rows], SCORES[rows]).best(criterion))
    assert result.tuned == sweep(Y, SCORES).best(criterion)
    assert result.thresholds.tolist() == thresholds.tolist()
    assert result.tuned_value == pytest.approx(metric(Y, result.tuned.threshold <= SCORES))
    assert result.held_out_value == pytest.approx(metric(Y, flags))
    assert "Held out" in repr(result) and "no single threshold" in repr(result.held_out)


def test_costs_per_case():
    result = cross_validate_threshold(Y, SCORES, cost_fn=AMOUNTS, cost_fp=5, random_state=0)
    flags = held_out_flags(lambda r: cost_curve(Y[r], SCORES[r], AMOUNTS[r], 5).cheapest)[1]
    assert result.held_out_value == AMOUNTS[Y & ~flags].sum() + 5 * flags[~Y].sum()
    assert result.tuned_value == cost_curve(Y, SCORES, AMOUNTS, 5).total.min()
    assert result.criterion == "cost"


def test_a_function_as_criterion():
    def screen(table):
        return table.constrained(min_recall=0.9)

    result = cross_validate_threshold(Y, SCORES, screen, random_state=0)
    flags = held_out_flags(lambda rows: screen(sweep(Y[rows], SCORES[rows])))[1]
    assert (result.held_out.tp, result.held_out.fp) == (flags[Y].sum(), flags[~Y].sum())
    assert "undefined" not in repr(result)


@pytest.mark.filterwarnings("ignore:The AUC is")
def test_tuning_flatters_noise_and_holding_out_does_not():
    rng = np.random.default_rng(0)
    noises = rng.random((100, 100))
    results = [cross_validate_threshold(Y, noise, "youden", random_state=rng) for noise in noises]
    assert np.mean([result.tuned_value for result in results]) > 0.1
    assert abs(np.mean([result.held_out_value for result in results])) < 0.04


@pytest.mark.parametrize(
    "options, message",
    [
        ({"cv": 24}, r"too few cases \(23\)"),
        ({"cv": 1}, "cv is 1"),
        ({"criterion": "auc"}, "no criterion 'auc'"),
        ({"cost_fn": 5}, "both cost_fn and cost_fp"),
        ({"criterion": "cost"}, "both cost_fn and cost_fp"),
        ({"criterion": "f1", "cost_fn": 5, "cost_fp": 1}, "not both"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(ValueError, match=message):
        cross_validate_threshold(Y, SCORES, **options)


def test_a_limit_that_one_fold_cannot_reach_is_explained():
    y, scores = [1, 0, 0, 0, 1, 0], [6, 5, 4, 3, 2, 1]
    with pytest.raises(ValueError, match="not without fold .* No threshold reaches"):
        cross_validate_threshold(y, scores, lambda t: t.constrained(min_precision=1), cv=2)
