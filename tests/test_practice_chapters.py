"""The widgets and cells of chapters 10 to 13."""

import re
from itertools import product

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn import metrics

import evalkit as ek
from evalkit._support.findings import InputError
from evalkit.practice.exercises import EXERCISES
from evalkit.widgets import FinalTest, ManyClasses, TwoGroups
from tests import chapters
from tools import sources

LOANS = ek.datasets.borrowers()


def test_the_final_test_prices_every_threshold_and_hides_the_test_set():
    sets = [(part.bad, part.logistic) for part in (LOANS[:500], LOANS[500:])]
    widget = FinalTest(*sets, cost_fn=5, cost_fp=1, thresholds=[0.5, 0, 0.25])
    for (y, scores), shown in zip(sets, widget._data["sets"], strict=True):
        matrices = [metrics.confusion_matrix(y, scores >= t) for t in (0, 0.25, 0.5)]
        assert shown["costs"] == [5 * m[1, 0] + m[0, 1] for m in matrices]
        assert shown["no_model"] == min(5 * y.sum(), (~y).sum())
    closed = widget._picture()
    assert "Test set" not in repr(widget)
    widget.opened, widget.threshold = True, 0.25
    assert f"Test set: cost {shown['costs'][1]:g} at threshold 0.25" in repr(widget)
    assert widget._picture() != closed


def test_chapter_10s_report_quotes_its_final_test():
    cells = chapters.saved(chapters.source("10")).cells
    assert "-19,760 (95% interval -22,000 to -17,300)" in "".join(map(chapters.printed, cells))
    assert any("19,760 more" in c.source and "17,300 to 22,000" in c.source for c in cells)


def test_chapter_12s_band_is_above_zero_only_where_the_text_says():
    cells = sources.read(chapters.source("12")).cells
    code = "\n".join(c.source for c in cells if re.search(r"borrowers\(|def gap_at", c.source))
    [gap_at] = chapters.run(f"{code}\ngap_at", ek=ek, np=np)
    assert all(gap_at(t / 100)[1] > 0 for t in range(5, 71))
    assert all(gap_at(t / 100)[1] < 0 < gap_at(t / 100)[2] for t in range(72, 96))


@pytest.mark.filterwarnings("ignore::evalkit._support.findings.InputWarning")
@pytest.mark.parametrize(
    "yes", [(24, 3, 240), (30, 0, 50), (30, 0, 0), (28, 1, 0), (12, 9, 300), (24, 15, 20)]
)
def test_chapter_13s_cell_to_copy_takes_lists_and_agrees_with_the_package(yes):
    cells = sources.read(chapters.source("13")).cells
    [code] = [cell.source for cell in cells if "on_positives =" in cell.source]
    code = re.sub(r"^on_\w+ = .*", "", code, flags=re.MULTILINE)
    names, sizes = ["on_positives", "on_negatives", "on_new"], (30, 30, 1000)
    answers = [[1] * count + [0] * (size - count) for count, size in zip(yes, sizes, strict=True)]
    [ends] = chapters.run(f"{code}\nlow, high", **dict(zip(names, answers, strict=True)))
    share = ek.corrected_share([1] * 30 + [0] * 30, answers[0] + answers[1], answers[2])
    assert ends == pytest.approx((share.low, share.high), abs=2e-5)


def test_the_kappa_exercise_agrees_with_scikit_learn():
    for counts in EXERCISES["kappa"].inputs:
        expected = metrics.cohen_kappa_score([1, 0, 1, 0], [1, 1, 0, 0], sample_weight=counts)
        assert EXERCISES["kappa"].solution(*counts) == pytest.approx(expected)


def test_one_class_against_the_rest_matches_scikit_learn():
    y, predicted = np.random.default_rng(0).integers(4, size=(2, 200))
    widget = ManyClasses(metrics.confusion_matrix(y, predicted), "abcd")
    for widget.picked, widget.kept in product(range(4), (1, 0.1)):
        weights = np.where(y == widget.picked, widget.kept, 1)
        expected = metrics.multilabel_confusion_matrix(y, predicted, sample_weight=weights)
        four = widget._one_against_rest()
        assert [four.tn, four.fp, four.fn, four.tp] == pytest.approx(expected[widget.picked].flat)


def test_group_rates_and_intervals_match_scipy():
    widget = TwoGroups(LOANS.bad, LOANS.logistic, LOANS.age <= 25)
    widget.thresholds = [0.17, 0.32]
    for g, (_, group) in enumerate(LOANS.groupby(LOANS.age <= 25)):
        flagged = group.logistic >= widget.thresholds[g]
        tn, fp, fn, tp = metrics.confusion_matrix(group.bad, flagged).ravel()
        pairs = {"flagged": (tp + fp, tn + fn), "fpr": (fp, tn), "fnr": (fn, tp)}
        for key, (part, rest) in (pairs | {"precision": (tp, fp)}).items():
            interval = binomtest(part, part + rest).proportion_ci(method="wilson")
            expected = [part / (part + rest), *interval]
            assert widget._now(key)[g] == pytest.approx(expected, abs=1e-4)


def test_a_group_of_one_class_has_undefined_rates_and_still_shows():
    widget = TwoGroups([0, 1, 0, 0], [0.1, 0.6, 0.2, 0.3], ["a", "a", "b", "b"])
    assert repr(widget).count("undefined") == 2
    assert widget._picture() and widget.to_html()


@pytest.mark.parametrize(
    "make, code",
    [
        (lambda: ManyClasses([[1, 2], [3, 4]], "abc"), "bad_matrix"),
        (lambda: ManyClasses([[1, -2], [3, 4]], "ab"), "bad_matrix"),
        (lambda: ManyClasses([[1, np.nan], [3, 4]], "ab"), "bad_matrix"),
        (lambda: TwoGroups(LOANS.bad, LOANS.logistic, LOANS.age > 0), "not_two_groups"),
        (lambda: FinalTest(([0, 1, 0], [2, 7, 3]), None, 1, 1), "set_of_one_class"),
        (lambda: TwoGroups([0, 1], [0.2, 0.7], ["a"]), "different_lengths"),
    ],
)
def test_bad_input_is_named(make, code):
    with pytest.raises(InputError) as caught:
        make()
    assert caught.value.code == code
