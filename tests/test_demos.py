import inspect

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot as plt
from pytest import approx
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

import evalkit as ek
from tests.test_plots import no_screen as no_screen

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

Y, SCORES = [0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]
MATRIX, CURVES = ek.ModelEvaluator().plot_confusion_matrix, ek.ROCAnalyzer().plot_roc_curve


@pytest.fixture(scope="module")
def fitted():
    """Each classic model's test labels, predictions and scores."""
    X, y = ek.create_imbalanced_dataset()
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=42)
    models = {
        "logistic": LogisticRegression(random_state=42).fit(X_train, y_train),
        "tree": DecisionTreeClassifier(max_depth=5, random_state=42).fit(X_train, y_train),
    }
    return {
        name: (y_test, model.predict(X_test), model.predict_proba(X_test)[:, 1])
        for name, model in models.items()
    }


def panels():
    assert len(plt.get_fignums()) == 1
    return [ax for ax in plt.gcf().axes if ax.get_label() != "<colorbar>"]


def dots(ax):
    return np.vstack([marks.get_offsets() for marks in ax.collections]).data


CLASSIC_ARGUMENTS = {
    MATRIX: "y_true y_pred title",
    CURVES: "models_data title",
    ek.ROCAnalyzer().plot_threshold_analysis: "y_true y_scores model_name",
    ek.manual_auc: "y_true y_scores",
    ek.calculate_business_metrics: "y_true y_scores threshold cost_per_fraud cost_per_false_alarm",
}


def test_classic_argument_names_and_order():
    for function, names in CLASSIC_ARGUMENTS.items():
        found = inspect.signature(function).parameters.values()
        assert [p.name for p in found if p.kind == p.POSITIONAL_OR_KEYWORD] == names.split()


def test_evaluator_agrees_with_scikit_learn(fitted, capsys):
    y, predicted, scores = fitted["logistic"]
    result = MATRIX(y, predicted, title="癌症筛查")
    matrix = result.pop("confusion_matrix")
    assert matrix.tolist() == metrics.confusion_matrix(y, predicted).tolist()
    tn, fp, fn, tp = matrix.flat
    expected = {"accuracy": (tp + tn) / 300, "precision": tp / (tp + fp), "recall": tp / (tp + fn)}
    expected |= {"specificity": tn / (tn + fp), "f1_score": metrics.f1_score(y, predicted)}
    assert result == approx(expected)
    heat_map, bars = panels()
    assert [int(label.get_text().split()[1]) for label in heat_map.texts] == list(matrix.flat)
    assert [bar.get_width() for bar in bars.patches] == approx(list(expected.values()))
    title, four, five = capsys.readouterr().out.splitlines()
    assert title == plt.gcf().get_suptitle() == "癌症筛查"
    assert four == "TP 10   FP 6   FN 22   TN 262"
    assert all(f"{value:.3f}" in five for value in expected.values())


def test_history_compares_in_a_table(fitted):
    evaluator, (y, predicted) = ek.ModelEvaluator(), fitted["tree"][:2]
    evaluator.plot_confusion_matrix(y, predicted, "tree")
    evaluator.plot_confusion_matrix(y, 0 * y, "always no")
    accuracy = pd.DataFrame(evaluator.history).set_index("title").accuracy
    assert accuracy.round(3).to_dict() == {"tree": 0.917, "always no": 0.893}
    assert ek.ModelEvaluator().history == []


@pytest.mark.parametrize(
    "label, counts, undefined",
    [(0, [[3, 0], [0, 0]], "precision"), (1, [[0, 0], [0, 3]], "specificity")],
)
def test_one_class_still_gives_four_counts(label, counts, undefined, capsys):
    result = MATRIX([label] * 3, [label] * 3)
    assert (result["confusion_matrix"].tolist(), result[undefined]) == (counts, 0)
    assert f"{undefined.title()} undefined" in capsys.readouterr().out


@pytest.mark.parametrize(
    "y_true, y_pred, pos_label",
    [
        ([1, 1, 0, 0, 0], [True, False, True, True, False], None),
        ([1, 1, -1, -1, -1], [1.0, -1.0, 1.0, 1.0, -1.0], None),
        (pd.Series(list("aabbb")), list("abaab"), "a"),
    ],
)
def test_evaluator_takes_labels_of_any_kind(y_true, y_pred, pos_label):
    result = MATRIX(y_true, y_pred, pos_label=pos_label)
    assert result["confusion_matrix"].tolist() == [[1, 2], [1, 1]]


def test_roc_curves_are_ranked_and_their_youden_points_marked(fitted, capsys):
    analyzer = ek.ROCAnalyzer()
    analyzer.colors = ["red", "blue"]
    models = [(name, *fitted[name][::2]) for name in ("tree", "logistic")]
    ranking = analyzer.plot_roc_curve(iter(models), title="比较")
    assert [(n, round(auc, 4)) for n, auc in ranking] == [("logistic", 0.8706), ("tree", 0.7195)]
    (ax,) = panels()
    assert [line.get_color() for line in ax.lines[1:]] == analyzer.colors
    rows = capsys.readouterr().out.splitlines()[1:3]
    for (name, y, scores), row, dot in zip(models, rows, dots(ax), strict=True):
        fpr, tpr, thresholds = metrics.roc_curve(y, scores)
        best, printed = np.argmax(tpr - fpr), float(row.split()[2])
        assert dict(ranking)[name] == approx(metrics.roc_auc_score(y, scores))
        assert dot == approx([fpr[best], tpr[best]])
        assert np.array_equal(scores >= printed, scores >= thresholds[best])


def test_threshold_analysis_finds_the_best_f1(fitted, capsys):
    y, predicted, scores = fitted["logistic"]
    threshold, f1 = ek.ROCAnalyzer().plot_threshold_analysis(y, scores, model_name="逻辑回归")
    assert (threshold, f1) == approx((0.2315, 0.5352), abs=5e-5)
    assert f1 == approx(metrics.f1_score(y, scores >= threshold))
    axes = panels()
    across = ["False positive rate", "Threshold", "Threshold", "Recall"]
    assert [ax.get_xlabel() for ax in axes] == across
    assert [line.get_label() for line in axes[1].lines] == ["Precision", "Recall"]
    assert dots(axes[2])[0, 1] == approx(f1)
    assert "逻辑回归: the best F1 is 0.5352" in capsys.readouterr().out


def test_where_the_usual_telling_is_wrong_about_the_two_models(fitted):
    (y, _, logistic), (_, _, tree) = fitted.values()
    sw, gap = ek.sweep(y, logistic), ek.compare_auc(y, logistic, tree)
    assert sw.best("closest").threshold == approx(0.0807, abs=5e-5)
    assert round(sw.negatives / sw.positives, 1) == 8.4
    assert (round(gap.difference, 3), round(gap.p_value, 4)) == (0.151, 0.0114)
    assert round(np.mean(tree[y == 1, None] > tree[y == 0]), 3) == 0.578
    assert ek.manual_auc(y, tree) == approx(metrics.roc_auc_score(y, tree))


# What each demo prints is checked by its example in `help()`.
def test_auc_intuition_demo():
    results = ek.auc_intuition_demo()
    for name, auc, rank in [("good", 0.914789, 873.81), ("chance", 0.535011, 532.01)]:
        assert results[name] == approx({"auc": auc, "manual_auc": auc, "mean_rank": rank}, abs=5e-7)
    good, chance, curves = panels()
    assert good.patches and chance.patches and len(curves.lines) == 3


def test_fraud_case_study(capsys):
    result = ek.fraud_detection_case_study()
    y, scores, optimum = result["y_true"], result["y_scores"], result["optimum"]
    assert [row["total_cost"] for row in result["table"]] == [76800, 18930, 81830, 340010, 840000]
    assert (optimum["total_cost"], round(optimum["threshold"], 6)) == (11_070, 0.352087)
    assert result["auc"] == approx(metrics.roc_auc_score(y, scores))
    assert len(panels()) == 3
    for line in capsys.readouterr().out.splitlines()[1:7]:
        threshold, *rest, total = line.split()
        tn, fp, fn, tp = metrics.confusion_matrix(y, scores >= float(threshold)).flat
        assert total == f"{10_000 * fn + 10 * fp:,}"
    assert round(ek.calculate_business_metrics(y, scores, 10 / 10_010)["total_cost"], -3) == 99_000


def test_fraud_costs_and_rate_are_arguments():
    result = ek.fraud_detection_case_study(500, 3, fraud_rate=0.001)
    fpr, tpr, thresholds = metrics.roc_curve(result["y_true"], result["y_scores"])
    assert result["y_true"].sum() == 10
    assert result["optimum"]["total_cost"] == approx(min(500 * 10 * (1 - tpr) + 3 * 9990 * fpr))


def test_business_metrics_flag_a_score_equal_to_the_threshold():
    y, scores = [1, 1, 1, 0, 0, 0, 0], [0.9, 0.5, 0.4, 0.5, 0.3, 0.2, 0.1]
    rates = {"threshold": 0.5, "detection_rate": 2 / 3, "false_alarm_rate": 1 / 4}
    money = {"total_cost": 10_010, "fraud_loss": 10_000, "false_alarm_cost": 10}
    counts = {"tp": 2, "fp": 1, "tn": 3, "fn": 1}
    assert ek.calculate_business_metrics(y, scores, 0.5) == rates | money | counts
    assert ek.calculate_business_metrics(y, scores, 0.5, 7, 2)["total_cost"] == 9


def test_three_class_balances_draw_what_they_return():
    results = ek.comprehensive_evaluation_demo()
    assert [round(result["average_precision"], 4) for result in results] == [0.9275, 0.7353, 0.3034]
    for result, (roc, pr, shares) in zip(results, np.reshape(panels(), (3, 3)), strict=True):
        share = result["positives"] / 300
        assert np.trapezoid(*roc.lines[1].get_data()[::-1]) == approx(result["auc"])
        assert pr.lines[1].get_ydata() == approx([share, share])
        assert [bar.get_height() for bar in shares.patches] == approx([1 - share, share])


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: MATRIX(Y, SCORES), "y_pred holds scores"),
        (lambda: MATRIX(Y, [0, 1]), "4 rows but y_pred has 2"),
        (lambda: ek.auc_intuition_demo(y_true=Y), "both y_true and y_scores"),
        (lambda: MATRIX(Y, [0, 1, np.nan, 1]), "y_pred is missing"),
        (lambda: MATRIX(list("aabb"), list("abab")), "pos_label"),
        (lambda: MATRIX(list("aabb"), Y, pos_label="a"), "share no label"),
        (lambda: CURVES([]), "models_data is empty"),
        (lambda: CURVES([(Y, SCORES)]), "three parts"),
        (lambda: CURVES(("svm", Y, SCORES)), "three parts"),
        (lambda: CURVES({"svm": (Y, SCORES)}), "three parts"),
        (lambda: ek.manual_auc([1, 1], [0.2, 0.3]), "only one class"),
        (lambda: ek.fraud_detection_case_study(fraud_rate=5), "fraud_rate is 5"),
        (lambda: ek.fraud_detection_case_study(fraud_rate="1%"), "fraud_rate is '1%'"),
        (lambda: ek.fraud_detection_case_study(-1), "cost_per_fraud is -1"),
        (lambda: ek.calculate_business_metrics(Y, SCORES, 0.5, 1, -1), "cost_per_false_alarm"),
    ],
)
def test_bad_input_is_named_and_leaves_no_figure(call, message):
    with pytest.raises(ValueError, match=message):
        call()
    assert not plt.get_fignums()


def test_the_three_demos_take_your_own_scores():
    loans = ek.datasets.credit()
    words = np.where(loans.bad, "bad", "good")
    own = {"y_true": words, "y_scores": -100 * loans.logistic, "pos_label": "bad"}
    own |= {"lower_is_positive": True, "sample_weight": (weights := 1 + np.arange(1000) % 3)}
    sw = ek.sweep(loans.bad, loans.logistic, sample_weight=weights)
    assert ek.auc_intuition_demo(**own)["good"]["manual_auc"] == approx(sw.auc)
    study = ek.fraud_detection_case_study(5, 1, **own)
    assert study["optimum"]["total_cost"] == sw.cheapest(5, 1).cost(5, 1)
    assert len({row["tp"] for row in study["table"]}) == 5
    rare = ek.comprehensive_evaluation_demo(**own)[-1]
    assert rare["average_precision"] == approx(sw.with_prevalence(0.05).average_precision)


def test_a_class_name_is_never_read_as_a_formula():
    y, scores = [0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]
    names = {"class_names": ("$10k_to_$50k", "$x_$")}
    ek.auc_intuition_demo(y_true=y, y_scores=scores, **names)
    ek.comprehensive_evaluation_demo(y_true=y, y_scores=scores, **names)
    for number in plt.get_fignums():
        plt.figure(number).canvas.draw()
    drawn = [ek.explore, ek.widgets.PairGrid, ek.widgets.RandomPairs]
    assert all(widget(y, scores, **names)._picture() for widget in drawn)
    assert ek.widgets.TwoGroups(y, scores, names["class_names"] * 2)._picture()
    assert ek.widgets.ManyClasses([[1, 2], [3, 4]], names["class_names"])._picture()


def test_batches_of_a_training_loop_are_named():
    batches = [np.array([0, 1, 1]), np.array([0, 1])]
    with pytest.raises(ValueError, match=r"batches.*np.concatenate\(y_true\)"):
        ek.roc_auc(batches, batches)
