"""Every call on the scikit-learn sheet runs, and the traps that it names are real."""

import re
from functools import partial
from importlib import import_module

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics, model_selection
from sklearn.base import BaseEstimator
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from tests.chapters import run
from tools import sources

[SHEET] = sources.read(sources.START.with_stem("scikit_learn_sheet")).cells
CODE = re.compile("`(.*?)`")


# Each row's calls with the modules that its table names, and the chapters that the rows name.
CALLS, CHAPTERS = [], set()
for table in SHEET.source.split("\n\n")[2:]:
    header, _rule, *body = (line.split(" | ") for line in table.splitlines())
    for idea, calls, _trap in body:
        CALLS += [(call, CODE.findall(header[1])) for call in CODE.findall(calls)]
        CHAPTERS.add(int(re.search(r"\((\d+)\)", idea)[1]))


def cost(y, flagged):
    return np.sum(np.where(y, 5, 1)[y != flagged])


@pytest.fixture
def names():
    """The names that the sheet's calls use."""
    X, y3 = make_classification(120, n_informative=4, n_classes=3, random_state=0)
    y = (y3 == 2).astype(int)
    model = LogisticRegression().fit(X, y)
    p, p3 = model.predict_proba(X)[:, 1], LogisticRegression().fit(X, y3).predict_proba(X)
    return {
        **{"X": X, "y": y, "p": p, "t": 0.3, "flagged": p >= 0.3, "model": model},
        **{"y3": y3, "p3": p3, "predicted3": p3.argmax(axis=1), "in_group": X[:, 0] > 0},
        "weights": np.where(y == 1, 0.05 / y.mean(), 0.95 / (1 - y.mean())),
        **{"patient": np.arange(len(y)) // 3, "GroupKFold": model_selection.GroupKFold},
        "cost": cost,
        "scorer": metrics.make_scorer(cost, greater_is_better=False),
        "scaler": StandardScaler(),
        "roc_auc_score": metrics.roc_auc_score,
    }


@pytest.mark.parametrize("call, modules", CALLS)
def test_a_call_runs_with_the_import_that_its_table_names(call, modules, names):
    name = re.match(r"\w+", call)[0]
    [function] = [getattr(m, name) for m in map(import_module, modules) if hasattr(m, name)]
    if name == "bootstrap":  # The default of 9,999 samples would take half a minute.
        function = partial(function, n_resamples=50, random_state=0)
    [result] = run(call, **names | {name: function})
    if isinstance(result, BaseEstimator):
        assert result.fit(names["X"], names["y"]).predict(names["X"]).shape == names["y"].shape


def test_the_sheet_covers_every_chapter():
    assert sorted(CHAPTERS) == list(range(1, 14))


def test_the_traps_in_the_metrics_are_real(names):
    y, p, flagged, y3, predicted3 = map(names.get, ["y", "p", "flagged", "y3", "predicted3"])
    boxes = [np.sum((y == truth) & (flagged == said)) for truth in (0, 1) for said in (0, 1)]
    tn, fp, _fn, _tp = boxes
    assert metrics.confusion_matrix(y, flagged).ravel().tolist() == boxes
    assert metrics.recall_score(y, flagged, pos_label=0) == tn / (tn + fp)
    assert metrics.roc_auc_score(y, p, max_fpr=0.2) > 0.2  # More than the whole strip's area.
    assert len(metrics.roc_curve(y, p)[2]) < len(set(p))
    precision, recall, thresholds = metrics.precision_recall_curve(y, p)
    assert len(precision) == len(thresholds) + 1
    assert metrics.auc(recall, precision) != pytest.approx(metrics.average_precision_score(y, p))
    assert np.average(y, weights=names["weights"]) == pytest.approx(0.05)
    kappa = partial(metrics.cohen_kappa_score, y, flagged)
    assert kappa(sample_weight=names["weights"]) != pytest.approx(kappa(), abs=0.05)
    accuracy = np.mean(y3 == predicted3)
    assert metrics.f1_score(y3, predicted3, average="micro") == pytest.approx(accuracy)
    with pytest.raises(ValueError):
        metrics.roc_auc_score(y3, 2 * names["p3"], multi_class="ovr")


def test_the_traps_in_the_defaults_are_real(names):
    X, y, model = map(names.get, ["X", "y", "model"])
    assert names["scorer"](model, X, y) == -cost(y, model.predict(X)) < 0
    assert model_selection.TunedThresholdClassifierCV(model).scoring == "balanced_accuracy"
    fixed = model_selection.FixedThresholdClassifier(model, threshold=0.3).fit(X[:60], y[:60])
    assert not np.allclose(fixed.estimator_.coef_, model.coef_)
    by_folds = partial(model_selection.cross_val_score, model, X, y)
    assert by_folds().tolist() == by_folds(scoring="accuracy").tolist()
    with pytest.warns(UserWarning, match="groups parameter is ignored"):
        by_folds(groups=names["patient"])
    unpaired = stats.bootstrap(
        (y, names["p"]), metrics.roc_auc_score, n_resamples=50, method="percentile", random_state=0
    )
    assert unpaired.confidence_interval.low < 0.5 < unpaired.confidence_interval.high
