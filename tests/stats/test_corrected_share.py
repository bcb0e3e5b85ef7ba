"""The function and the widget correct a judge's count in the same way."""

import math

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from evalkit._support.findings import InputError, InputWarning
from evalkit.stats.corrected_share import corrected_share
from evalkit.widgets import CorrectedShare
from tools.simulate_judge import coverage_and_width


def answers(yes, size):
    return [1] * yes + [0] * (size - yes)


Y, FLAGGED, NEW = answers(100, 400), answers(80, 100) + answers(30, 300), answers(480, 2000)


@pytest.mark.parametrize(
    "labelled, judge, share",
    [
        ((30, 30), (0.95, 0.03), 0.05),
        ((30, 270), (0.8, 0.1), 0.9),
        ((75, 525), (0.3, 0.01), 0.6),
        ((10, 190), (0.16, 0.006), 0.5),
        ((300, 300), (0.7, 0.3), 0.25),
    ],
)
def test_the_interval_covers_and_is_not_much_wider_than_it_must_be(labelled, judge, share):
    covered, width = coverage_and_width(labelled, judge, share, runs=600)
    assert covered >= 0.92 and width < 1.3


def test_any_container_and_any_labels_give_the_same_share():
    share = corrected_share(Y, FLAGGED, NEW)
    assert share.estimate == approx((0.24 - 0.1) / (0.8 - 0.1))
    words = pd.Series(np.where(Y, "spam", "ham"))
    other = corrected_share(words, pd.Series(FLAGGED) == 1, tuple(NEW), pos_label="spam")
    assert (other.low, other.estimate, other.high) == (share.low, share.estimate, share.high)
    assert corrected_share(Y, FLAGGED, NEW, level=0.99).low < share.low


@pytest.mark.parametrize("found, false_alarms", [(33, 90), (10, 270), (0, 0), (100, 300)])
def test_a_weak_judge_gives_no_number(found, false_alarms):
    with pytest.warns(InputWarning, match="too weak"):
        share = corrected_share(Y, answers(found, 100) + answers(false_alarms, 300), NEW)
    assert math.isnan(share.estimate) and (share.low, share.high) == (0, 1)
    assert "too weak" in repr(share)


@pytest.mark.parametrize("yes", [0, 2000])
def test_answers_that_no_share_could_give_are_not_taken_for_certainty(yes):
    with pytest.warns(InputWarning, match="No share"):
        share = corrected_share(Y, FLAGGED, answers(yes, 2000))
    assert (share.low, share.high) == (0, 1)


@pytest.mark.parametrize(
    "arguments, code",
    [
        ((Y, FLAGGED, [0.2, 0.9]), "answers_not_boolean"),
        ((Y, np.where(FLAGGED, "yes", "no"), NEW), "answers_not_boolean"),
        ((Y, FLAGGED, [1, None]), "missing_values"),
        ((Y, FLAGGED, []), "empty_column"),
        ((Y, NEW, NEW), "different_lengths"),
        (([1, 1], [1, 0], NEW), "one_class"),
    ],
)
def test_bad_input_is_named(arguments, code):
    with pytest.raises(InputError) as caught:
        corrected_share(*arguments)
    assert caught.value.code == code


def test_the_widget_agrees_and_needs_no_labels_for_the_cases_to_count():
    known, new = 0.2 + 0.6 * np.array(FLAGGED), 0.2 + 0.6 * np.array(NEW)
    share, widget = corrected_share(Y, FLAGGED, NEW), CorrectedShare((Y, known), new)
    step = widget._data["steps"][50]
    assert (step["low"], step["share"], step["high"]) == (share.low, share.estimate, share.high)
    assert "True share" not in repr(widget) and widget._picture() and widget.to_html()
    widget.threshold = 0.9
    assert "too weak" in repr(widget)
    with_labels = CorrectedShare((Y, known), (answers(400, 2000), new))
    assert with_labels._data == {"steps": widget._data["steps"], "truth": 0.2}
