import base64
import io
import json
import re
import subprocess
import sys
from operator import ge, le

import ipywidgets
import numpy as np
import pytest
from matplotlib import pyplot as plt
from matplotlib.figure import Figure
from pytest import approx
from scipy import stats
from scipy.special import expit, logit
from sklearn import metrics
from traitlets import TraitError

import evalkit as ek
from evalkit import widgets

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")

Y = np.arange(200) % 4 == 0
Z = np.random.default_rng(0).normal(size=200) + 1.5 * Y
P = expit(Z).round(2)
WEIGHTS = np.arange(200) % 3 + 0.5
SCALES = {
    "probabilities": P,
    "float32": P.astype("float32"),
    "logits": 5 * Z,
    "ratings": np.clip(Z + 2, 1, 5).astype("uint8"),
    "crowded": expit(3 * Z - 12),
    "extreme": np.r_[np.finfo(float).max, np.finfo(float).min, Z[2:]],
    "constant": np.full(200, 0.3),
    "huge": Z.argsort().argsort() + 2**62,
}


def number(value):
    """A threshold as the browser holds it, or as a reader would type it."""
    return int(value) if str(value).lstrip("-").isdigit() else float(value)


def counts(scores, threshold, y=Y, weights=None, compare=ge):
    flagged = (1 if weights is None else weights) * compare(scores, number(threshold))
    return [flagged[y].sum(), flagged[~y].sum()]


@pytest.mark.parametrize("compare, weights", [(ge, None), (ge, WEIGHTS), (le, None)])
@pytest.mark.parametrize("scale", SCALES)
def test_every_stop_carries_exact_counts_in_the_users_own_numbers(scale, compare, weights):
    scores, low = SCALES[scale], compare is le
    y = ~Y if low else Y
    state = ek.explore(y, scores, sample_weight=weights, lower_is_positive=low).get_state()
    stops = json.loads(json.dumps(state["_data"], allow_nan=False))["models"][0]["stops"]
    for value, text, _place, tp, fp, *_rests in [*stops, *state["_exact"]]:
        for threshold in (value, text):
            assert [tp, fp] == counts(scores, threshold, y, weights, compare)
    values, places = [number(stop[0]) for stop in stops], [stop[2] for stop in stops]
    assert values == sorted(set(values), reverse=not low)
    assert places == sorted(places, reverse=True) and places[0] == 1 and places[-1] >= 0
    assert {-np.inf if low else np.inf, *scores.tolist()} <= set(values)


def test_a_million_rows_send_a_few_thousand_stops_with_the_optima():
    rng = np.random.default_rng(1)
    y = rng.random(10**6) < 0.05
    scores = rng.normal(size=len(y)) + 1.5 * y
    names = ["f1", "youden", "closest", "accuracy", "mcc"]
    explorer = ek.explore(y, scores, optima=names)
    data, sw = explorer._data["models"][0], explorer.sweep
    assert 500 < len(data["stops"]) < 4000 and len(explorer.to_html()) < 400_000
    optima = {name: data["stops"][row][0] for name, row in data["optima"].items()}
    assert optima == {name: sw.best(name).threshold for name in names}
    for stop in data["stops"][::100]:
        assert stop[3:5] == counts(scores, stop[1], y)
    # The browser seeks the cheapest among the stops, for whatever costs are dragged to.
    tp, fp = np.transpose([stop[3:5] for stop in data["stops"]])
    for cost in (0.1, 1, 7, 1000):
        assert np.min((y.sum() - tp) * cost + fp) == np.min(sw.fn * cost + sw.fp)


@pytest.mark.parametrize(
    "limit", [("min_recall", 0.9), ("min_precision", 0.7), ("max_fpr", 0.05), ("max_alerts", 20)]
)
def test_each_position_of_a_limit_leads_to_its_threshold(limit):
    explorer = ek.explore(Y, P, limit=limit)
    values, model = explorer._data["limit"]["values"], explorer._data["models"][0]
    found = {v: model["stops"][row][0] for v, row in zip(values, model["answers"], strict=True)}
    assert explorer.threshold == found[limit[1]] and len(found) > 10
    for value, threshold in found.items():
        assert number(threshold) == explorer.sweep.constrained(**{limit[0]: value}).threshold


def test_few_cases_are_dots_ranked_by_how_many_are_flagged_with_them():
    y, scores = [False, False, True, True, False], np.array([0.1, 0.5, 0.5, 0.9, 0.5])
    dots = ek.explore(y, scores)._data["models"][0]["dots"]
    expected = [(label, np.sum(scores >= score)) for label, score in zip(y, scores, strict=True)]
    assert sorted((dot["positive"], dot["rank"]) for dot in dots) == sorted(expected)


def test_threshold_follows_a_linked_slider_and_the_browser():
    explorer, slider = ek.explore(Y, P), ipywidgets.FloatSlider(min=0, max=1)
    ipywidgets.link((explorer, "threshold"), (slider, "value"))
    assert slider.value == 0.5
    slider.value = 0.61234  # No stop has this value.
    assert explorer.get_state()["_exact"][0][3:5] == counts(P, 0.61234)
    explorer.set_state({"threshold": 0.25})
    assert slider.value == 0.25
    assert [explorer.confusion.tp, explorer.confusion.fp] == counts(P, 0.25)


@pytest.mark.parametrize("sent, flagged", [("inf", 0), (str(2**62 + 197), 3)])
def test_thresholds_that_json_cannot_hold_travel_as_text(sent, flagged):
    explorer = ek.explore(Y, SCALES["huge"])
    explorer.set_state({"threshold": sent})
    assert (explorer.confusion.flagged, explorer.get_state()["threshold"]) == (flagged, sent)


def test_sweep_threshold_and_repr_follow_the_model():
    explorer = ek.explore(Y, {"p": P, "z": Z}, threshold={"z": 1.25})
    explorer.threshold = 0.61234
    explorer.model = "z"
    assert repr(explorer).startswith("z\nFlag when score >= 1.25")
    assert explorer.sweep.auc == approx(metrics.roc_auc_score(Y, Z))
    assert [explorer.confusion.tp, explorer.confusion.fp] == counts(Z, 1.25)
    explorer.set_state({"model": "p"})
    assert explorer.threshold == 0.61234
    with pytest.raises(ValueError, match="Choose from: p, z"):
        explorer.model = "q"


def test_the_counts_and_a_limit_are_for_the_given_prevalence():
    explorer = ek.explore(Y, P, prevalence=0.05, limit=("min_precision", 0.3))
    expected = ek.sweep(Y, P).with_prevalence(0.05).constrained(min_precision=0.3)
    assert explorer.confusion == expected and expected.prevalence == approx(0.05)
    explorer.prevalence = 0.01
    assert explorer.confusion == ek.sweep(Y, P).with_prevalence(0.01).at(expected.threshold)


@pytest.mark.parametrize("hidden", [False, True])
def test_a_still_shows_the_lessons_marks_and_keeps_its_answer(hidden):
    options = {"limit": ("min_recall", 0.9), "panels": ["roc", "cost"], "predict_first": hidden}
    explorer, axes = ek.explore(Y, P, cost_fn=6, **options), Figure().subplots(1, 2)
    explorer._draw(axes)
    named = {label.get_text().split(" 0.")[0] for label in axes[0].get_legend().get_texts()}
    answer = set() if hidden else {"AUC", "Convex hull"}
    assert named == {"Chance", "Same cost", "Breaks the limit"} | answer
    assert axes[0].lines[-1].get_slope() == approx(150 / (6 * 50))
    assert (len(axes[1].lines) == 1) == ("AUC" not in repr(explorer)) == hidden


def test_only_a_notebooks_still_has_the_note_on_waking_it():
    explorer = ek.explore(~Y, {"모😀": P}, lower_is_positive=True, cost_fn=1e308, panels=["cost"])
    pictures = explorer._picture(), base64.b64decode(explorer._still()["image/png"])
    plain, noted = (plt.imread(io.BytesIO(picture))[:28, :, :3] for picture in pictures)
    assert np.ptp(plain, axis=2).max() == 0 < np.ptp(noted, axis=2).max()  # The note is on yellow.


FEW = [0, 0, 0, 1, 1], [0.1, 0.4, 0.6, 0.6, 0.9]
# What each one prints is checked by its example in `help()`.
MAKERS = [lambda: ek.explore(*FEW, title="阈值 $x_$"), lambda: widgets.Distortion(*FEW, 5, 1)]
MAKERS += [lambda: widgets.PairGrid(*FEW), lambda: widgets.RandomPairs(*FEW), widgets.SamplingNoise]
MAKERS += [widgets.SignalAndNoise, widgets.HonestForecast, widgets.RadarOperator]


@pytest.mark.parametrize("make", MAKERS)
def test_a_widget_has_a_picture_a_text_and_a_page(make):
    widget, figures = make(), plt.get_fignums()
    bundle, metadata = widget._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert base64.b64decode(bundle["image/png"]).startswith(b"\x89PNG")
    assert bundle["text/plain"] == repr(widget) and plt.get_fignums() == figures
    assert not re.search(r"^import ", widget.to_html(), re.MULTILINE)


def test_a_page_holds_numpy_numbers_and_any_text():
    typed = "</script><!-- <b>阈值</b>"
    numbers = {"limit": ("max_alerts", np.int64(2)), "zoom_fpr": np.float32(0.5)}
    page = ek.explore(*FEW, title=typed, class_names=(typed, "b"), **numbers).to_html()
    assert '"_limit":2' in page and '"max_fpr":0.5' in page
    assert page.count("</script") == 1 and "<!--" not in page
    data = json.loads(re.search(r"^const traits = (.*);$", page, re.MULTILINE)[1])["_data"]
    assert (data["title"], data["names"]) == (typed, [typed, "b"])


def test_pair_grid_follows_dragged_scores():
    grid, rng = widgets.PairGrid(Y[:12], P[:12].astype("float32")), np.random.default_rng(2)
    assert grid.scores == P[:12].tolist()
    assert grid._data["ticks"][0] <= min(grid.scores) <= max(grid.scores) <= grid._data["ticks"][-1]
    for scores in rng.integers(0, 4, (10, 12)):
        grid.set_state({"scores": scores.tolist()})
        assert repr(grid).endswith(f"27 pairs = {metrics.roc_auc_score(Y[:12], scores):.3f}")


@pytest.mark.parametrize("scale", ["ratings", "extreme", "huge"])
def test_random_pairs_have_the_winners_of_the_scores(scale):
    scores = SCALES[scale]
    data = widgets.RandomPairs(Y, scores)._data
    high, low = (np.array([c["rank"] for c in data[side]]) for side in ("positives", "negatives"))
    assert np.array_equal(high[:, None] > low, scores[Y, None] > scores[~Y])
    assert np.mean(np.sign(high[:, None] - low) + 1) / 2 == approx(data["auc"])


@pytest.mark.parametrize("scale", ["ratings", "crowded", "logits"])
def test_widgets_honour_weights_direction_and_any_scale(scale):
    y, scores, weights = ~Y, SCALES[scale].astype(float), WEIGHTS * (1 + 9 * (Z > 1))
    options = {"sample_weight": weights, "lower_is_positive": True, "class_names": ("a\x01", "b")}
    auc, cut = metrics.roc_auc_score(y, -scores, sample_weight=weights), np.median(scores).item()
    assert f"All 200 rows have AUC {auc:.3f}" in repr(widgets.PairGrid(y, scores, **options))
    assert widgets.RandomPairs(y, scores, **options)._data["auc"] == approx(auc, abs=0.004)
    draws = widgets.SamplingNoise(y, scores, **options)._data["draws"][-1]
    assert np.mean([draw["estimate"] for draw in draws]) == approx(auc, abs=0.005)
    groups = widgets.TwoGroups(y, scores, ["x", None, "x", "z", None] * 40, cut, **options)
    tp, fp = counts(scores, cut, y, weights * np.isin(np.arange(200) % 5, [1, 4]), le)
    assert groups._now("precision")[1, 0] == approx(tp / (tp + fp)) and groups._picture()
    final = widgets.FinalTest((y, scores), later := np.arange(200) > 99, 3, 1, **options)._data
    for threshold, cost in zip(final["texts"], final["sets"][1]["costs"], strict=True):
        tp, fp = counts(scores, threshold.replace("nobody", "-inf"), y, weights * later, le)
        assert cost == approx(3 * (weights[y & later].sum() - tp) + fp)


def test_copies_of_a_case_narrow_no_interval_and_stay_on_one_side():
    y, p, ids = (np.repeat(column, 30) for column in (Y, P, np.arange(200)))
    once = widgets.TwoGroups(Y, P, np.arange(200) < 90, 0.004)
    copied = widgets.TwoGroups(y, p, ids < 90, 0.6, cluster=ids)
    assert "0.004" in repr(once)
    once.thresholds = [0.6, 0.6]
    assert copied._now("fpr") == approx(once._now("fpr"), abs=0.01)
    assert not widgets.SamplingNoise(y, p, cluster=ids)._data["intervals"]
    halves = widgets.FinalTest((y, p), None, 1, 1, cluster=ids)._data["sets"]
    assert all(cost % 30 == 0 for half in halves for cost in half["costs"])
    p, positive, weight, _cost = np.transpose(sum(widgets.Distortion(y, p, 4, 1)._data["bins"], []))
    assert len(p) < 200 and weight[(p >= 0.2) & (positive == 0)].sum() == 30 * counts(P, 0.2)[1]


def test_signal_and_noise_agrees_with_scipy():
    signal = stats.norm(2, 1.8)
    auc = signal.expect(stats.norm.cdf)
    line = f"d′ 2.0   AUC {auc:.3f}   TPR {signal.sf(0.4):.3f}   FPR {stats.norm.sf(0.4):.3f}"
    assert repr(widgets.SignalAndNoise(criterion=0.4, separation=2, spread=1.8)) == line


def test_radar_returns_come_from_the_curve_that_is_shown():
    rounds = [widgets.RadarOperator(random_state=seed)._data for seed in range(20)]
    returns = [one for data in rounds for one in data["returns"]]
    signal, height = np.transpose([(one["signal"], one["trace"][30]) for one in returns])
    assert (signal.reshape(-1, 12).sum(axis=1) == 6).all()
    assert stats.kstest(height - 1.5 * signal, "norm").pvalue > 0.01
    fpr, tpr = np.transpose(rounds[0]["curve"])
    assert tpr == approx(stats.norm.sf(stats.norm.isf(fpr) - 1.5))


def test_sampling_noise_shrinks_and_its_intervals_cover():
    data = widgets.SamplingNoise()._data
    assert np.trapezoid(*np.transpose(data["curve"])[::-1]) == approx(data["auc"], abs=0.001)
    draws = [draw for size in data["draws"] for draw in size]
    assert 0.9 < np.mean([draw["low"] < data["auc"] < draw["high"] for draw in draws]) < 0.99
    widths = [np.mean([draw["high"] - draw["low"] for draw in size]) for size in data["draws"]]
    assert widths * np.sqrt(data["sizes"]) == approx(0.8, rel=0.2)
    for draw in draws:
        area = np.trapezoid(*np.transpose(draw["points"])[::-1])
        assert area == approx(draw["estimate"], abs=0.03)


def test_distortion_moves_all_but_the_auc():
    widget = widgets.Distortion(Y, P, cost_fn=4, cost_fp=1)
    assert sorted(sum(widget._data["bins"], [])) == sorted(
        np.c_[P, Y, np.ones(200), 1 + 3 * Y].tolist()
    )
    widget.shift, widget.stretch = -1, 2
    bent = expit(2 * logit(P) - 1)
    tp, fp = counts(bent, 0.2)
    assert repr(widget) == (
        f"AUC {metrics.roc_auc_score(Y, P):.3f}   Brier score {np.mean((bent - Y) ** 2):.3f}   "
        f"Log loss {metrics.log_loss(Y, bent):.3f}   Total cost {4 * (50 - tp) + fp}"
    )


@pytest.mark.parametrize(
    "options, message",
    [
        ({"panels": ["rock"]}, "panels is 'rock'. Choose from: scores"),
        ({"panels": []}, "panels is .* Choose from"),
        ({"metrics": "auc"}, "metrics is 'auc'"),
        ({"optima": ["f1"], "vary_prevalence": True}, "optima is 'f1'"),
        ({"threshold": np.nan}, "threshold is nan"),
        ({"cost_fn": -1}, "cost_fn is -1"),
        ({"zoom_fpr": 0}, "zoom_fpr is 0"),
        ({"limit": ("recall", 0.9)}, "limit is 'recall'"),
        ({"limit": ("min_recall", 95)}, "min_recall is 95"),
        ({"limit": ("min_recall", 0.9), "vary_prevalence": True}, "either limit or"),
        ({"limit": ("min_recall",)}, "limit"),
        ({"class_names": ["ill"]}, "class_names"),
        ({"cost_fn": None}, "cost_fn"),
        ({"zoom_fpr": "10%"}, "zoom_fpr"),
        ({"prevalence": 5}, "prevalence is 5"),
        ({"lower_is_positive": ["stars"]}, "lower_is_positive"),
        ({"threshold": {"stars": 2}}, "threshold is 'stars'"),
        ({"snap_to": ["high"]}, "threshold is 'high'"),
    ],
)
def test_explore_names_a_bad_argument(options, message):
    with pytest.raises(ValueError, match=message):
        ek.explore(*FEW, **options)


def test_other_widgets_name_a_bad_argument():
    with pytest.raises(ValueError, match="not probabilities"):
        widgets.Distortion(Y, Z, 1, 1)
    with pytest.raises(ValueError, match="cost_fp is -1"):
        widgets.Distortion(Y, P, 1, -1)
    with pytest.raises(TraitError, match="spread"):
        widgets.SignalAndNoise(spread=0)


def test_importing_prints_nothing_and_changes_no_global_state():
    program = """
import pickle, random, matplotlib, numpy
def state():
    settings = dict.copy(matplotlib.rcParams)  # Reading "backend" the usual way would choose one.
    return repr(settings), random.getstate(), pickle.dumps(numpy.random.get_state())
before = state()
from evalkit import *
assert state() == before
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
