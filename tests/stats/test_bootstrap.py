import numpy as np
import pytest
from sklearn import metrics

from evalkit import sweep
from evalkit._support import progress
from evalkit.stats.bootstrap import average_precision_interval, pr_band, roc_band
from evalkit.stats.uncertainty import auc_interval


def cases(positives=60, negatives=140, decimals=6):
    y = np.repeat([1, 0], [positives, negatives])
    return y, np.random.default_rng(0).normal(y).round(decimals)


def figures(y, scores):
    """AUC, average precision, TPR at FPR 0.2 and precision at recall 0.5, with no short cuts."""
    table = sweep(y, scores)
    precision = table.precision[table.tpr >= 0.5][0]
    return table.auc, table.average_precision, np.interp(0.2, table.fpr, table.tpr), precision


@pytest.mark.parametrize("shape", [(60, 140, 6), (40, 1500, 6), (200, 300, 0)])
def test_agrees_with_redrawing_the_rows(shape):
    y, scores = cases(*shape)
    rng, classes = np.random.default_rng(1), [scores[y == 1], scores[y == 0]]
    redrawn = np.hstack([rng.choice(members, (1000, len(members))) for members in classes])
    slow = np.array([figures(y, row) for row in redrawn])
    intervals = [
        auc_interval(y, scores, 0.8, method="bootstrap", random_state=2),
        average_precision_interval(y, scores, 0.8, random_state=2),
    ]
    found = [(interval.estimate, interval.low, interval.high) for interval in intervals]
    for make_band, x in ((roc_band, 0.2), (pr_band, 0.5)):
        band = make_band(y, scores, 0.8, random_state=2)
        found.append([line[band.x == x].item() for line in (band.estimate, band.low, band.high)])
    estimates, *ends = np.transpose(found)
    assert estimates == pytest.approx(figures(y, scores))
    assert (abs(ends - np.quantile(slow, [0.1, 0.9], axis=0)) < 0.35 * slow.std(axis=0)).all()
    assert [interval.se for interval in intervals] == pytest.approx(slow.std(axis=0)[:2], rel=0.08)


def test_bands_follow_scikit_learns_curves():
    y, scores = cases(200, 200)
    fpr, tpr, _ = metrics.roc_curve(y, scores)
    band = roc_band(y, scores, n_resamples=20)
    assert band.estimate == pytest.approx([tpr[fpr <= x].max() for x in band.x])
    precision, recall, _ = metrics.precision_recall_curve(y, scores)
    band = pr_band(y, scores, n_resamples=20)
    assert band.estimate[1:] == pytest.approx([precision[recall >= x][-1] for x in band.x[1:]])
    assert (band.low <= band.high).all() and "Precision" in repr(band)


def test_a_rare_class_is_never_lost():
    interval = average_precision_interval(*cases(2, 300), n_resamples=200, random_state=0)
    assert 0 < interval.low < interval.high <= 1


def test_the_seed_decides_the_result():
    a, b, c = (average_precision_interval(*cases(), random_state=seed) for seed in (1, 1, 2))
    assert a == b != c


def test_progress_shows_only_after_the_quiet_time(monkeypatch, capsys):
    roc_band(*cases(), n_resamples=2)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    roc_band(*cases(), n_resamples=2)
    assert "Resampling" in capsys.readouterr().err
