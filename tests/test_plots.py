from itertools import pairwise

import matplotlib
import numpy as np
import pytest
from matplotlib import pyplot as plt
from matplotlib.figure import Figure
from matplotlib.text import Text
from pytest import approx
from scipy.special import expit
from sklearn import metrics
from sklearn.calibration import calibration_curve

import evalkit as ek
from evalkit import plots
from evalkit.views.score_axis import score_axis

# matplotlib reports a missing glyph as a UserWarning.
pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")

Y = np.arange(400) % 4 == 0
Z = np.random.default_rng(0).normal(size=400) + Y
P, RANKS = expit(Z).round(2), Z.argsort().argsort()
SW, BAND = ek.sweep(Y, P), ek.roc_band(Y, P, n_resamples=5, random_state=0)


@pytest.fixture(autouse=True)
def no_screen():
    plt.switch_backend("agg")
    yield
    plt.close("all")


def dot(ax):
    return ax.collections[-1].get_offsets()[0].tolist()


def score_at(ax, places):
    """Read places off a linear score axis by its tick labels, as a reader would."""
    labels = [float(label.get_text()) for label in ax.get_xticklabels()]
    return np.polyval(np.polyfit(ax.get_xticks(), labels, 1), places)


def test_roc_curves_share_one_chance_line():
    ax = plots.roc(SW, label="first", at=SW.at(0.5))
    assert plots.roc(ek.sweep(Y, Z), ax) is ax
    chance, first, second = ax.lines
    assert chance.get_xydata().tolist() == [[0, 0], [1, 1]]
    expected = metrics.roc_curve(Y, P, drop_intermediate=False)[:2]
    np.testing.assert_allclose(first.get_data(), expected)
    assert first.get_label() == f"first  AUC {metrics.roc_auc_score(Y, P):.3f}"
    assert dot(ax) == approx([np.mean(P[~Y] >= 0.5), np.mean(P[Y] >= 0.5)])
    assert first.get_color() != second.get_color() and ax.get_box_aspect() == 1
    assert first.get_linestyle() != second.get_linestyle()


def test_area_under_the_pr_steps_is_average_precision():
    ax = plots.pr(SW, at=SW.at(0.5))
    steps, baseline = ax.lines
    recall, precision = steps.get_path().vertices.T
    assert np.trapezoid(precision, recall) == approx(metrics.average_precision_score(Y, P))
    assert baseline.get_ydata() == [0.25, 0.25] and ax.get_box_aspect() == 1
    assert dot(ax) == approx([np.mean(P[Y] >= 0.5), np.mean(Y[P >= 0.5])])


@pytest.mark.parametrize("prevalence", [0.002, 0.5])
def test_long_curves_are_thinned_and_keep_their_areas(prevalence):
    rng = np.random.default_rng(1)
    y = rng.random(100_000) < prevalence
    sw = ek.sweep(y, rng.normal(size=len(y)) + 2 * y)
    lines = plots.roc(sw).lines[1], plots.pr(sw).lines[0]
    for line, area in zip(lines, (sw.auc, sw.average_precision), strict=True):
        x, height = line.get_path().vertices.T
        assert len(line.get_xdata()) < 2500
        assert np.trapezoid(height, x) == approx(area, abs=0.002)


def test_few_scores_are_dots_that_can_be_counted():
    sw = ek.sweep([0, 0, 0, 1, 1], [0.1, 0.4, 0.4, 0.4, 0.9])
    ax = plots.scores(sw, at=sw.at(0.3))
    negatives, positives = (dots.get_offsets().data for dots in ax.collections)
    assert score_at(ax, negatives[:, 0]) == approx([0.4, 0.4, 0.1])
    assert score_at(ax, positives[:, 0]) == approx([0.9, 0.4])
    assert len({*map(tuple, negatives)}) == 3 and negatives[:, 1].min() > 0 > positives[:, 1].max()
    assert (ax.collections[0].get_facecolor() == 1).all(axis=1).tolist() == [False, False, True]
    assert score_at(ax, ax.lines[-1].get_xdata()) == approx([0.3, 0.3])


@pytest.mark.parametrize("scores", [Z, Z.round()], ids=["binned", "one bar a value"])
def test_many_scores_are_a_histogram_of_each_class(scores):
    ax = plots.scores(ek.sweep(Y, scores))
    for bars, part, side in zip(ax.containers, (scores[~Y], scores[Y]), (1, -1), strict=True):
        edges = score_at(ax, [bar.get_bbox().intervalx for bar in bars])
        counts = np.array([np.sum((low <= part) & (part < high)) for low, high in edges])
        assert counts.sum() == len(part)
        assert bars.datavalues == approx(side * counts / counts.max())


def test_steps_by_threshold_hold_between_the_scores():
    ax = plots.by_threshold(SW, curves={"Recall": SW.tpr}, at=SW.at(0.505))
    x, height = ax.lines[0].get_path().vertices.T
    for threshold in (0.205, 0.505, 0.805):
        drawn = np.interp(threshold, score_at(ax, x)[::-1], height[::-1])
        assert drawn == approx(np.mean(P[Y] >= threshold))
    assert (score_at(ax, dot(ax)[0]), dot(ax)[1]) == approx((0.505, np.mean(P[Y] >= 0.505)))


def test_cost_marks_the_cheapest_under_the_cost_of_no_model():
    ax = plots.cost(SW, cost_fn=5, cost_fp=2)
    totals = [5 * np.sum(P[Y] < t) + 2 * np.sum(P[~Y] >= t) for t in [2, *np.unique(P)[::-1]]]
    no_model, curve = ax.lines
    assert no_model.get_ydata() == [500, 500]
    assert curve.get_ydata().tolist() == totals
    assert dot(ax)[1] == min(totals)


def test_matrix_is_laid_out_as_in_scikit_learn():
    ax = plots.matrix(ek.Confusion(0.5, tp=1, fp=2, fn=3, tn=4000))
    cells = {label.get_position(): label.get_text() for label in ax.texts}
    assert cells == {(0, 0): "TN\n4,000", (1, 0): "FP\n2", (0, 1): "FN\n3", (1, 1): "TP\n1"}
    assert ax.yaxis_inverted()
    assert [label.get_text() for label in ax.get_yticklabels()] == ["Negative", "Positive"]
    assert [label.get_text() for label in ax.get_xticklabels()] == ["Not flagged", "Flagged"]


def test_an_undefined_metric_says_so():
    ax = plots.metrics(SW.at(np.inf))
    assert [bar.get_width() for bar in ax.patches] == [0.75, 0, 0, 1, 0]
    assert [label.get_text() for label in ax.texts[:3]] == ["0.750", "undefined", "0.000"]


def test_band_surrounds_its_curve():
    band = ek.pr_band(Y, P, n_resamples=20, random_state=0)
    ax = plots.band(band)
    np.testing.assert_array_equal(ax.lines[0].get_data(), [band.x, band.estimate])
    outline = np.c_[np.r_[band.x, band.x], np.r_[band.low, band.high]]
    assert {*map(tuple, ax.collections[0].get_paths()[0].vertices)} == {*map(tuple, outline)}
    assert (ax.get_xlabel(), plots.band(BAND).get_xlabel()) == ("Recall", "False positive rate")
    legend = [label.get_text() for label in plots.band(BAND, label="a\x01b").get_legend().texts]
    assert legend == ["Chance", f"a b  AUC {SW.auc:.3f}"]


def test_reliability_shows_bins_intervals_and_counts():
    result = ek.calibration(Y, expit(Z), n_bins=4)
    ax = plots.reliability(result)
    observed, predicted = calibration_curve(Y, expit(Z), n_bins=4, strategy="quantile")
    np.testing.assert_allclose(ax.lines[1].get_data(), [predicted, observed])
    whiskers = np.array(ax.collections[0].get_segments())[:, :, 1]
    np.testing.assert_allclose(whiskers.T, [result.low, result.high])
    assert [label.get_text() for label in ax.texts] == ["100"] * 4
    assert not plots.reliability(result, counts=False).texts


def test_net_benefit_beside_the_two_rules_with_no_model():
    everyone, nobody, model = plots.net_benefit(ek.net_benefit(Y, P, [0.2, 0.5])).lines
    gains = [np.mean((t <= P) * np.where(Y, 1, -t / (1 - t))) for t in (0.2, 0.5)]
    assert model.get_ydata() == approx(gains)
    assert everyone.get_ydata() == approx([0.0625, -0.5])
    assert nobody.get_ydata() == [0, 0]


def rendered(figure):
    """Draw the figure, and return the texts on it that were not taken for mathematics."""
    figure.draw_without_rendering()
    return [label.get_text() for label in figure.findobj(Text) if not label.get_parse_math()]


NAMES = ["_name", "_nonlinear", "_child_model", "$x_$", "<b>", "逻辑回归的阈值", "成本 $5 到 $10"]
NAMED = {
    "roc": lambda ax, name: plots.roc(SW, ax, name),
    "pr": lambda ax, name: plots.pr(SW, ax, name),
    "by_threshold": lambda ax, name: plots.by_threshold(SW, ax, {name: SW.f1}),
    "band": lambda ax, name: plots.band(BAND, ax, name),
    "reliability": lambda ax, name: plots.reliability(ek.calibration(Y, P), ax, name),
    "net_benefit": lambda ax, name: plots.net_benefit(ek.net_benefit(Y, P), ax, name),
}


@pytest.mark.parametrize("plot", NAMED)
def test_names_show_as_typed_on_the_users_own_axes(plot):
    before, (figure, ax) = dict(plt.rcParams), plt.subplots()
    for name in NAMES:
        NAMED[plot](ax, name)
    ax.set_title("模型 $x_$")
    assert {*NAMES, "模型 $x_$"} <= {text.split("  ")[0] for text in rendered(figure)}
    assert len(ax.get_legend().texts) <= len(NAMES) + 2
    assert dict(plt.rcParams) == before


@pytest.mark.parametrize(
    "draw",
    [
        lambda name: ek.ModelEvaluator().plot_confusion_matrix(Y, P > 0.5, name),
        lambda name: ek.ROCAnalyzer().plot_roc_curve([(name, Y, P)], name),
        lambda name: ek.ROCAnalyzer().plot_threshold_analysis(Y, P, name),
    ],
)
def test_titles_show_as_typed(draw):
    draw(" ".join(NAMES))
    assert " ".join(NAMES) in rendered(plt.gcf())


@pytest.mark.parametrize("name", ["gradient_boosting_" * 5, "梯度提升树" * 9])
def test_a_long_name_stays_whole_and_inside_the_figure(name):
    ax = plots.roc(SW, label=name)
    assert any(name in text.replace("\n", "") for text in rendered(ax.figure))
    box = ax.get_legend().get_window_extent()
    assert 0 <= box.x0 < box.x1 <= ax.figure.bbox.x1 and ax.get_position().height > 0.7


def test_use_style_brings_chinese_to_a_plain_figure():
    with plt.rc_context({"font.family": "DejaVu Sans"}):
        plt.figure().suptitle("阈值")
        with pytest.warns(UserWarning, match="missing from font"):
            rendered(plt.gcf())
        plots.use_style()
        plt.figure().suptitle("阈值 $x_$")
        assert "阈值 $x_$" in rendered(plt.gcf())


STRETCHED = "Score (axis stretched near 0 and 1)"
SCALES = {
    "probabilities": (P, "Score"),
    "ratings": (np.clip(Z + 3, 1, 5).astype(int), "Score"),
    "all tiny": (1e-12 * P, "Score"),
    "crowded near 0": (expit(3 * Z - 12), STRETCHED),
    "crowded near 1": (expit(3 * Z + 12), STRETCHED),
    "crowded at both ends": (expit(12 * (Z - np.median(Z))), STRETCHED),
    "as sure as naive Bayes": (expit(40 * (Z - np.median(Z))), STRETCHED),
    "largest floats": (np.nan_to_num(np.r_[np.inf, -np.inf, Z[2:]]), "Score (spaced by rank)"),
    "few, near 0": (np.array([1e-5, 1e-4, 1e-3, 0.01, 0.9])[RANKS // 80], STRETCHED),
    "many magnitudes": (np.exp(20 * Z - 100), "Score (log scale)"),
    "outliers on both sides": (np.r_[1e6, -1e6, Z[2:] - 0.2], "Score (spaced by rank)"),
    "a hair apart": (0.5 + 1e-11 * Z, "Score (spaced by rank)"),
    "huge steps": (RANKS * 2**53, "Score"),
    "timestamps": (RANKS + 1_700_000_000_000, "Score (spaced by rank)"),
}


@pytest.mark.parametrize("scale", SCALES)
def test_score_axis_spreads_any_scale_in_order(scale):
    scores, label = SCALES[scale]
    sw = ek.sweep(Y, scores)
    axis = score_axis(sw)
    assert axis.label == label
    places = axis.place(sw.thresholds)
    assert places[0] == 1 > places[1] and places[-1] > 0
    assert (np.diff(places) <= 0).all()
    assert np.subtract(*np.percentile(places[1:], [80, 20])) > 0.1
    ticks = axis.labelled_ticks()
    assert len(dict(ticks)) == len(ticks) >= 2
    assert scale != "ratings" or [text for place, text in ticks] == list("12345")
    for place, text in ticks:
        assert axis.place(float(text)) == approx(place, abs=0.01)
    ax = plots.scores(sw, Figure((3.8, 3.8), layout="constrained").subplots(), at=sw.best())
    assert label in rendered(ax.figure)
    boxes = [tick.get_window_extent() for tick in ax.get_xticklabels()]
    assert all(left.x1 < right.x0 for left, right in pairwise(boxes))


@pytest.mark.parametrize("score", [0, 0.3, 1, -7, 2**62])
def test_a_constant_score_stands_in_the_middle(score):
    bars = plots.scores(ek.sweep(Y, np.full(400, score))).patches
    assert [bar.get_center()[0] for bar in bars] == approx([0.5, 0.5], abs=0.02)


@pytest.mark.parametrize("share", [0.02, 0.0015])
def test_reliability_spreads_the_bins_of_rare_positives(share):
    rng = np.random.default_rng(0)
    p = np.minimum(share * rng.lognormal(-1.1, 1.5, 100_000), 1)
    ax = plots.reliability(ek.calibration(rng.random(len(p)) < p, p))
    rendered(ax.figure)
    across = ax.transData.transform(ax.lines[1].get_xydata())[:, 0]
    assert across[-2] - across[0] > 0.2 * ax.bbox.width and across[-1] < ax.bbox.x1
    boxes = [label.get_window_extent() for label in ax.texts]
    assert boxes and not any(left.overlaps(right) for left, right in pairwise(boxes))


@pytest.mark.skipif(matplotlib.__version_info__ < (3, 11), reason="needs its last-resort font")
def test_a_name_that_no_font_covers_gives_no_warning():
    assert "모델 🦄" in " ".join(rendered(plots.roc(SW, label="모델 🦄").figure))
