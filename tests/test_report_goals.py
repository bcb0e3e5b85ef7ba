"""The report's advice, for each question that a user can ask."""

import math

import numpy as np
import pandas as pd
import pytest

import evalkit as ek
from evalkit.app.tables import read

LOANS, COSTS = ek.datasets.credit(), {"cost_fn": 5, "cost_fp": 1}
DAY2 = ek.datasets.fraud().query("day == 2")
DAY2 = DAY2[DAY2.fraud | (np.arange(len(DAY2)) % 4 == 0)]  # A quarter of the negatives, for speed.


def found(frame, **options):
    return ek.report(frame, **options).to_dict()


def codes(result):
    return {doubt["code"] for doubt in result["doubts"]}


def counts_match(model, y, flagged):
    boxes = {"tp": y & flagged, "fp": ~y & flagged, "fn": y & ~flagged, "tn": ~y & ~flagged}
    return all(model["tuned"][name] == box.sum() for name, box in boxes.items())


def test_costs_choose_the_model_and_auc_keeps_its_place():
    report = ek.report(DAY2, cost_fn=120, cost_fp=10)
    result = report.to_dict()
    assert (result["recommended_model"], result["best_model"]) == ("logistic", "naive_bayes")
    worse, better = (model["held_out"]["cost"]["estimate"] for model in result["models"])
    (lead,) = result["leads"]
    assert 0 < lead["difference"]["low"] < lead["difference"]["estimate"] == worse - better
    assert "Use “logistic”" in repr(report) and "when “logistic” >= " in repr(report)


@pytest.mark.parametrize(
    "limit", [{"min_recall": 0.7}, {"min_precision": 0.5}, {"max_fpr": 0.001}, {"max_alerts": 200}]
)
def test_a_limit_chooses_the_model_and_the_threshold(limit):
    result = found(DAY2, **limit)
    model = result["models"][1]
    assert result["recommended_model"] == model["name"] == "logistic"
    assert model["threshold"] == ek.sweep(DAY2.fraud, DAY2.logistic).constrained(**limit).threshold
    assert counts_match(model, DAY2.fraud, DAY2.logistic >= model["threshold"])
    assert ("limit_out_of_reach" in codes(result)) == ("min_precision" in limit)
    if "max_alerts" in limit:
        assert model["held_out"]["tp"] + model["held_out"]["fp"] == pytest.approx(200, abs=15)


def test_a_down_sampled_file_gives_the_real_precision():
    sample = DAY2[DAY2.fraud | (np.random.default_rng(0).random(len(DAY2)) < 1 / 20)]
    (model,) = found(sample, scores="logistic", prevalence=DAY2.fraud.mean())["models"]
    real = DAY2.fraud[DAY2.logistic >= model["threshold"]].mean()
    assert model["held_out"]["precision"]["low"] < real < model["held_out"]["precision"]["high"]
    flagged, rate = sample.logistic >= model["threshold"], DAY2.fraud.mean()
    true, false = rate * flagged[sample.fraud].mean(), (1 - rate) * flagged[~sample.fraud].mean()
    assert model["tuned"]["precision"] == pytest.approx(true / (true + false))


@pytest.mark.parametrize("goal", [COSTS, {"min_recall": 0.9}])
def test_equal_models_seldom_get_a_clear_winner(goal):
    rng, y, winners = np.random.default_rng(0), np.arange(400) < 80, 0
    for _ in range(25):
        a, b = rng.normal(1.2 * y) + rng.normal(size=(2, len(y))) / 2
        result = found(pd.DataFrame({"y": y, "a": a, "b": b}), scores=["a", "b"], **goal)
        winners += any(lead["significant"] for lead in result["leads"])
    assert winners <= 2


def test_a_given_threshold_is_counted_as_it_is():
    result = found(LOANS, threshold=0.3, cost_fn=5, cost_fp=1)
    for model in result["models"]:
        assert model["threshold"] == 0.3
        assert counts_match(model, LOANS.bad, LOANS[model["name"]] >= 0.3)
    assert "shared_threshold" in codes(result)


@pytest.mark.parametrize("bad", [False, True])
def test_a_threshold_is_checked_in_a_period_with_one_class(bad):
    period = LOANS[LOANS.bad == bad]
    report = ek.report(period, "bad", "logistic", threshold=0.3, prevalence=0.1, **COSTS)
    result, html = report.to_dict(), report.to_html()
    assert counts_match(result["models"][0], period.bad, period.logistic >= 0.3)
    assert result["recommended_model"] is result["models"][0]["auc"]["estimate"] is None
    assert codes(result) == {"one_class"} and "nan" not in html.split("</style>")[1]


def test_a_reversed_column_withholds_the_winner_until_it_is_named():
    frame = LOANS.assign(grade=np.ceil(5 * (1 - LOANS.logistic)).astype("uint8"))
    options = {"scores": ["grade", "boosting"], "cost_fn": 1, "cost_fp": 1}
    report = ek.report(frame, **options)
    assert report.to_dict()["recommended_model"] is None
    assert "lower_is_positive='grade'" in repr(report) and "Flag a case" not in repr(report)

    for data, scores in [(frame, "grade"), (read(frame, scores="grade"), None)]:
        report = ek.report(data, scores=scores, lower_is_positive=["grade"], cost_fn=1, cost_fp=1)
        (model,) = report.to_dict()["models"]
        assert f"“grade” <= {model['threshold']:g}." in repr(report) and model["lower_is_positive"]
        assert counts_match(model, frame.bad, frame.grade <= model["threshold"])
    (model,) = found(frame, scores="grade", lower_is_positive="grade", threshold=2)["models"]
    assert counts_match(model, frame.bad, frame.grade <= 2)


def test_the_wrong_positive_class_gets_no_winner():
    report = ek.report(LOANS, pos_label=False)
    assert "ranks best" not in repr(report) and "pos_label" in repr(report)


@pytest.mark.parametrize(
    "options, code",
    [
        ({"cost_fn": 1}, "both_costs_needed"),
        ({"cost_fn": -1, "cost_fp": 1}, "bad_cost"),
        ({"cost_fn": 0, "cost_fp": 0}, "zero_costs"),
        ({**COSTS, "min_recall": 0.9}, "limit_and_costs"),
        ({"threshold": 0.5, "max_fpr": 0.1}, "limit_and_threshold"),
        ({"prevalence": 0.05, "max_alerts": 20}, "alerts_and_prevalence"),
        ({"min_recall": 0.99, "max_fpr": 0.01}, "unreachable_with_other_limits"),
        ({"min_recall": 90}, "bad_limit"),
        ({"prevalence": 5}, "bad_prevalence"),
        ({"threshold": math.nan}, "bad_threshold"),
        ({"cost_fn": LOANS.amount - 1000, "cost_fp": 1}, "bad_cost_column"),
        ({"by": "amount"}, "too_many_groups"),
    ],
)
def test_choices_that_cannot_hold_are_refused(options, code):
    with pytest.raises(ValueError) as caught:
        ek.report(LOANS, **options)
    assert caught.value.code == code


@pytest.mark.parametrize(
    "column, options, code",
    [
        (850 - 500 * LOANS.boosting[::-1].to_numpy(), {"threshold": 620}, "shared_threshold"),
        (100 * LOANS.boosting, {"threshold": 0.03, "scores": "other"}, "threshold_outside_scores"),
        (LOANS.boosting + LOANS.bad, COSTS, "perfect_separation"),
        (1 * (LOANS.boosting > 0.5), {}, "hard_predictions"),
    ],
)
def test_a_void_comparison_gets_no_verdict(column, options, code):
    report = ek.report(LOANS.assign(other=column), **{"scores": ["logistic", "other"], **options})
    result = report.to_dict()
    assert code in {doubt["code"] for doubt in result["doubts"] if doubt["voids"]}
    verdicts = ["recommended_model", "recommended_threshold", "best_model", "leads", "comparisons"]
    assert not any(result[key] for key in verdicts) and repr(report).startswith("No model or")


def test_a_column_of_verdicts_has_its_rule_in_its_own_words():
    frame = pd.DataFrame({"truth": LOANS.bad, "judge": LOANS.logistic > 0.2})
    words = frame.replace({True: "fail", False: "pass"})
    assert "when “judge” = “fail”." in repr(ek.report(words, "truth", "judge", "fail", **COSTS))
    assert "when “judge” >= 1." in repr(ek.report(1 * frame, "truth", "judge", **COSTS))


def test_ratings_say_what_lies_just_past_the_limit():
    cases = [100, 88, 12, 5, 30, 65]
    y, ratings = np.repeat([0, 0, 0, 1, 1, 1], cases), np.repeat([1, 3, 5, 1, 3, 5], cases)
    report = ek.report(y, ratings, max_fpr=0.05)
    assert "recall 65.0%, false positive rate 6.0%" in repr(report)
    result = report.to_dict()
    assert result["recommended_threshold"] is result["models"][0]["at_limit"] is None


def test_alerts_are_counted_among_unlabelled_rows_too():
    half = LOANS.assign(bad=LOANS.bad.astype(float).where(LOANS.index % 2 == 0))
    threshold = found(half, scores="logistic", max_alerts=50)["recommended_threshold"]
    assert 45 <= np.sum(LOANS.logistic >= threshold) <= 50


def test_weights_and_costs_by_row_reach_the_threshold_and_the_bill():
    frame = LOANS.assign(w=np.where(LOANS.bad, 1, 2.5), loss=LOANS.amount.where(LOANS.bad))
    frame.loc[::7, "logistic"] = np.nan  # The costs must stay with their rows.
    result = found(frame, scores="logistic", weight="w", cost_fn="loss", cost_fp=300)
    rows = frame.dropna(subset="logistic")
    price = rows.w * rows.loss.fillna(300)
    bills = {t: price[(rows.logistic >= t) != rows.bad].sum() for t in rows.logistic}
    assert result["recommended_threshold"] == min(bills, key=bills.get)
    assert result["models"][0]["tuned"]["cost"] == pytest.approx(min(bills.values()))
    assert result["costs"]["saving_by_expected_cost"] is None


def test_counts_equal_repeated_rows():
    table = pd.DataFrame({"y": [0, 0, 0, 1, 1, 1], "s": [1, 2, 3] * 2, "n": [90, 30, 8, 5, 20, 45]})
    options = {"label": "y", "scores": "s", "cost_fn": 2, "cost_fp": 1}
    repeated = table.loc[table.index.repeat(table.n), ["y", "s"]].reset_index(drop=True)
    assert found(table, count="n", **options)["models"] == found(repeated, **options)["models"]


def test_a_lead_that_rests_on_one_extreme_case_is_not_tested():
    (lead,) = found(LOANS, min_recall=1)["leads"]
    assert lead["p_value"] is None and not lead["significant"]
