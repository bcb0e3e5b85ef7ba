"""What the report decides about a threshold in use, rows with gaps, groups and judges."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.metrics import class_likelihood_ratios

import evalkit as ek
from evalkit.confusion import count_outcomes

LOANS, COSTS = ek.datasets.credit()[["bad", "logistic", "boosting"]], {"cost_fn": 5, "cost_fp": 1}
ONE_MODEL = LOANS[["bad", "logistic"]]


def box(report):
    return repr(report).partition("\n\n")[0]


def codes(report):
    return {doubt["code"] for doubt in report.to_dict()["doubts"]}


def test_a_poor_threshold_is_told_the_better_one_and_what_changing_saves():
    report = ek.report(LOANS, threshold=0.6, **COSTS)
    result, tuned = report.to_dict(), ek.report(LOANS, **COSTS).to_dict()
    assert box(report).startswith("Change your threshold: flag a case when “logistic” >= 0.128")
    assert result["recommended_threshold"] == tuned["recommended_threshold"]
    yours, change = ek.sweep(LOANS.bad, LOANS.logistic).at(0.6).cost(5, 1), result["change"]
    assert f"costs about {yours:.0f}" in box(report)
    assert change["saving"]["estimate"] == yours - change["held_out"]["cost"]["estimate"]
    assert (
        0 < change["saving"]["low"] < change["saving"]["estimate"] < yours - change["tuned"]["cost"]
    )
    assert "is shown to cost more than" in repr(report) and "not shown to save" not in repr(report)


@pytest.mark.parametrize("costs, verdict", [(COSTS, "keep"), ({}, "no_goal")])
def test_the_users_own_threshold_is_never_our_advice(costs, verdict):
    report = ek.report(ONE_MODEL, threshold=0.15, **costs)
    assert (report.to_dict()["verdict"], report.to_dict()["recommended_threshold"]) == (
        verdict,
        None,
    )
    assert "lag a case" not in repr(report) and "your threshold" in box(report)


def test_a_threshold_on_noise_is_told_to_use_no_model():
    noise = np.random.default_rng(1).random(len(LOANS))
    report = ek.report(LOANS.bad, noise, threshold=0.6, **COSTS)
    assert report.to_dict()["use_no_model"] and "it loses about" in box(report)


def test_a_tie_is_in_the_first_box():
    report = ek.report(LOANS, **COSTS)
    assert "not shown to be better than “boosting”" in box(report)
    assert "in the cost of 1,000 cases" in repr(report)


def test_flagging_nobody_has_a_recall_of_exactly_0():
    report = ek.report([1, 0, 0, 1, 1, 0] * 20, [1, 2, 3, 4, 5, 6] * 20, cost_fn=1, cost_fp=1000)
    assert set(report.to_dict()["models"][0]["held_out"]["recall"].values()) == {0}


def test_rare_positives_are_counted_among_enough_cases():
    first = box(ek.report(LOANS, prevalence=0.0017, max_fpr=0.1))
    assert re.search(r"Of every 10,000 cases, about 17 are .* about \d+ of them", first)


def gappy(rows):
    return ONE_MODEL.assign(logistic=LOANS.logistic.mask(rows))


HALF_OF_THE_POSITIVES = LOANS.bad & (LOANS.bad.cumsum() % 2 == 0)


def test_gaps_among_the_positives_are_asked_about():
    with pytest.raises(ValueError, match=r"100\.0% of them are positive, against 17\.6%") as asked:
        ek.report(gappy(HALF_OF_THE_POSITIVES), **COSTS)
    assert asked.value.answers["missing"] == ["not_flagged", "leave_out"]


@pytest.mark.parametrize(
    "answer, base_rate",
    [
        ({"missing": "not_flagged"}, 0.3),
        ({"prevalence": 0.3}, 0.3),
        ({"missing": "leave_out"}, 150 / 850),
    ],
)
def test_each_answer_gives_its_base_rate(answer, base_rate):
    frame = gappy(HALF_OF_THE_POSITIVES)
    report = ek.report(frame, threshold=0.3, **answer)
    counts = report.to_dict()["models"][0]["tuned"]
    positives = counts["tp"] + counts["fn"]
    assert positives / (positives + counts["fp"] + counts["tn"]) == pytest.approx(base_rate)
    assert "reversed_scores" not in codes(report)
    if answer == {"missing": "not_flagged"}:
        assert counts["tp"] == np.sum(frame.bad & (frame.logistic >= 0.3))
    else:
        assert "left out: 150 positive, 0 negative" in repr(report)


def test_gaps_like_the_rest_are_only_counted():
    rows = LOANS.index % 5 == 0
    read = ek.report(gappy(rows)).to_dict()["input"]
    assert read["positives_left_out"] == LOANS.bad[rows].sum() == 200 - read["negatives_left_out"]


def test_outcomes_for_only_the_high_scores_are_asked_about():
    frame = ONE_MODEL.assign(bad=LOANS.bad.astype(float).where(LOANS.logistic > 0.2))
    with pytest.raises(ValueError, match="no outcome"):
        ek.report(frame, **COSTS)
    assert "rows with a gap were left out" in box(ek.report(frame, missing="leave_out", **COSTS))


def true_risks(size=4500, seed=0):
    rng, group = np.random.default_rng(seed), np.arange(size) % 3
    risk = expit(rng.normal(np.take([-2.5, -0.5, -1.5], group), 1.3))
    region = np.take(["north", "south", "west"], group)
    return pd.DataFrame({"y": rng.random(size) < risk, "score": risk, "region": region})


def failures(frame, **goal):
    rows = ek.report(frame, by="region", **goal).to_dict()["groups"]["rows"]
    return {row["name"]: row["fails"] for row in rows if row["fails"]}


def test_true_risks_have_gaps_but_fail_in_no_group():
    frame = true_risks()
    report = ek.report(frame, by="region", **COSTS)
    assert "group_fails" not in codes(report) and "Recall runs from" in repr(report)
    groups = report.to_dict()["groups"]
    north = frame[frame.region == "north"]
    counts = ek.sweep(north.y, north.score).at(groups["threshold"])
    saving = min(5 * counts.positives, counts.negatives) - counts.cost(5, 1)
    assert groups["rows"][0]["saving_per_1000"]["estimate"] == pytest.approx(saving / 1.5)


def test_each_kind_of_failure_is_named_in_its_group():
    frame = true_risks()
    west = frame.region == "west"
    shuffled = frame.score.mask(west, np.random.default_rng(0).permutation(frame.score))
    assert failures(frame.assign(score=shuffled), **COSTS) == {
        "west": ["saving", "auc", "calibration"]
    }
    too_low = frame.assign(score=frame.score.mask(west, frame.score / 2))
    assert failures(too_low) == {"west": ["calibration"]}
    assert "“west”" in box(ek.report(too_low, by="region"))
    assert not failures(frame.assign(score=frame.score / 2))  # That is the model's fault in all.


def test_many_small_groups_neither_fail_by_luck_nor_pass():
    frame = true_risks(1200).assign(region=np.arange(1200) // 40)
    report = ek.report(frame, by="region", **COSTS)
    assert "group_fails" not in codes(report) and "too small to tell" in repr(report)
    assert "No group is shown to fail" not in repr(report)


def test_the_table_for_a_paper_agrees_with_the_counts(undrawn):
    report = ek.report(ONE_MODEL, threshold=0.3)
    table = report.to_dict()["models"][0]["diagnostic_accuracy"]
    counts = ek.sweep(LOANS.bad, LOANS.logistic).at(0.3)
    for name in ("sensitivity", "specificity", "ppv", "npv"):
        wilson = counts.interval(name)
        assert [*table[name].values()] == pytest.approx([wilson.estimate, wilson.low, wilson.high])
    ratios = table["positive_likelihood_ratio"], table["negative_likelihood_ratio"]
    expected = class_likelihood_ratios(LOANS.bad, LOANS.logistic >= 0.3)
    assert [ratio["estimate"] for ratio in ratios] == pytest.approx(expected)
    # With so many cases, the textbook's interval for the logarithm is nearly the same.
    se = np.sqrt(1 / counts.tp - 1 / counts.positives + 1 / counts.fp - 1 / counts.negatives)
    ends = expected[0] * np.exp([-1.96 * se, 1.96 * se])
    assert [ratios[0]["low"], ratios[0]["high"]] == pytest.approx(ends, rel=0.005)
    assert "Negative likelihood ratio" in report.to_html()


def test_predictive_values_follow_the_real_base_rate():
    report = ek.report(ONE_MODEL, threshold=0.3, prevalence=0.02)
    table = report.to_dict()["models"][0]["diagnostic_accuracy"]
    real = ek.sweep(LOANS.bad, LOANS.logistic).with_prevalence(0.02).at(0.3)
    for name in ("ppv", "npv"):
        assert table[name]["low"] < getattr(real, name) < table[name]["high"]
        assert table[name]["estimate"] == pytest.approx(getattr(real, name))


def test_judges_are_compared_by_their_rates():
    strict, lenient = (1 * (LOANS.logistic > cut) for cut in (0.6, 0.25))
    report = ek.report(LOANS.bad, {"strict": strict, "lenient": lenient})
    result = report.to_dict()
    assert (result["recommended_model"], result["recommended_by"]) == (None, "rates")
    assert "AUC" not in box(report) and "“strict” finds 37.7%" in box(report)
    better = lenient.mask(LOANS.index % 3 == 0, 1 * LOANS.bad)
    result = ek.report(LOANS.bad, {"lenient": lenient, "better": better}).to_dict()
    assert result["recommended_model"] == "better"


def test_weighted_and_plain_counts_say_which_they_are(undrawn):
    report = ek.report(LOANS.bad, LOANS.logistic, weight=np.where(LOANS.bad, 1, 3), **COSTS)
    assert "1,000 rows" in repr(report) and "they stand for 2,400 cases" in repr(report)
    assert "without their weights" in report.to_html()


def test_a_few_large_amounts_are_pointed_out():
    amounts = np.full(len(LOANS), 5.0)
    assert "few_amounts" not in codes(ek.report(ONE_MODEL, cost_fn=amounts, cost_fp=1))
    amounts[LOANS.bad.idxmax()] = 2000
    assert "few_amounts" in codes(ek.report(ONE_MODEL, cost_fn=amounts, cost_fp=1))


def test_a_long_name_breaks_only_between_its_words():
    html = ek.report(LOANS.bad, {"team/gradient_boosting_v2.1": LOANS.logistic})._repr_html_()
    assert "team/<wbr>gradient_<wbr>boosting_<wbr>v2.1" in html


def test_counts_of_decisions_do_not_speak_of_folds():
    assert "fold" not in repr(count_outcomes([0, 1, 1], [0, 1, 0]))


def test_groups_are_judged_at_the_threshold_that_is_advised():
    result = ek.report(true_risks(), by="region", threshold=0.7, **COSTS).to_dict()
    assert result["groups"]["threshold"] == result["recommended_threshold"] < 0.3
    assert not any(row["fails"] for row in result["groups"]["rows"])


def test_the_saving_is_one_number_throughout():
    said = repr(ek.report(LOANS, prevalence=0.05, **COSTS))
    first, second = re.findall(r"(?:saves about|a saving of) (.*?\))", said)
    assert first == second
