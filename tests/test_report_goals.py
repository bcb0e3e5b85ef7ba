"""The report's advice, for each question that a user can ask."""

import json
import math

import numpy as np
import pandas as pd
import pytest

import evalkit as ek
from evalkit.app.command import main
from evalkit.app.reporting.goal import Goal
from evalkit.app.reporting.intervals import ranges

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

LOANS = ek.datasets.credit()
DAY2 = ek.datasets.fraud().query("day == 2")


def found(frame, **options):
    return json.loads(json.dumps(ek.report(frame, **options).to_dict(), allow_nan=False))


def codes(result):
    return {doubt["code"] for doubt in result["doubts"]}


def counted(y, flagged):
    return [int(box.sum()) for box in (y & flagged, ~y & flagged, y & ~flagged, ~y & ~flagged)]


def tuned_counts(model):
    return [model["tuned"][key] for key in ("tp", "fp", "fn", "tn")]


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
    assert tuned_counts(model) == counted(DAY2.fraud, DAY2.logistic >= model["threshold"])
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


@pytest.mark.parametrize("prevalence", [None, 0.002])
@pytest.mark.parametrize("fpr", [0.003, 0.15])
def test_intervals_for_cost_and_precision_cover_the_truth(prevalence, fpr):
    goal, rng = Goal(20, 1, prevalence), np.random.default_rng(0)
    truth = ek.Confusion(0, 36, 900 * fpr, 4, 900 * (1 - fpr))
    draws = zip(rng.binomial(40, 0.1, 1000), rng.binomial(900, fpr, 1000), strict=True)
    all_ranges = [ranges(ek.Confusion(0, 40 - m, a, m, 900 - a), goal) for m, a in draws]
    for name, true in {
        "cost": goal.cost(truth),
        "precision": goal.expected(truth).precision,
    }.items():
        assert np.mean([r[name].low <= true <= r[name].high for r in all_ranges]) > 0.93


@pytest.mark.parametrize("goal", [{"cost_fn": 5, "cost_fp": 1}, {"min_recall": 0.9}])
def test_equal_models_seldom_get_a_clear_winner(goal):
    rng, y, winners = np.random.default_rng(0), np.arange(400) < 80, 0
    for _ in range(25):
        a, b = rng.normal(1.2 * y) + rng.normal(size=(2, len(y))) / 2
        result = found(pd.DataFrame({"y": y, "a": a, "b": b}), scores=["a", "b"], **goal)
        winners += any(lead["significant"] for lead in result["leads"])
    assert winners <= 2


def test_a_given_threshold_is_not_tuned():
    result = found(LOANS, threshold=0.3, cost_fn=5, cost_fp=1)
    for model in result["models"]:
        assert model["threshold"] == 0.3
        assert tuned_counts(model) == counted(LOANS.bad, LOANS[model["name"]] >= 0.3)
    assert "shared_threshold" in codes(result)


@pytest.mark.parametrize("bad", [False, True])
def test_a_threshold_is_checked_in_a_period_with_one_class(bad):
    period = LOANS[LOANS.bad == bad]
    options = {
        "scores": "logistic",
        "threshold": 0.3,
        "cost_fn": 5,
        "cost_fp": 1,
        "prevalence": 0.1,
    }
    result, html = found(period, **options), ek.report(period, **options).to_html()
    assert tuned_counts(result["models"][0]) == counted(period.bad, period.logistic >= 0.3)
    assert result["recommended_model"] is result["models"][0]["auc"]["estimate"] is None
    assert codes(result) == {"one_class"} and "nan" not in html.split("</style>")[1]


def test_a_reversed_column_withholds_the_winner_until_it_is_named():
    frame = LOANS.assign(grade=np.ceil(5 * (1 - LOANS.logistic)).astype("uint8"))
    options = {"scores": ["grade", "boosting"], "cost_fn": 1, "cost_fp": 1}
    report = ek.report(frame, **options)
    assert report.to_dict()["recommended_model"] is None
    assert "lower_is_positive='grade'" in repr(report) and "Flag a case" not in repr(report)

    for data in (frame, ek.read_scores(frame, scores="grade")):
        columns = {"scores": "grade"} if data is frame else {}
        report = ek.report(data, **columns, lower_is_positive=["grade"], cost_fn=1, cost_fp=1)
        (model,) = report.to_dict()["models"]
        assert f"“grade” <= {model['threshold']:g}." in repr(report) and model["lower_is_positive"]
        assert tuned_counts(model) == counted(frame.bad, frame.grade <= model["threshold"])
    (model,) = found(frame, scores="grade", lower_is_positive="grade", threshold=2)["models"]
    assert tuned_counts(model) == counted(frame.bad, frame.grade <= 2)


def test_the_wrong_positive_class_gets_no_winner():
    report = ek.report(LOANS, pos_label=False)
    assert "ranks best" not in repr(report) and "pos_label" in repr(report)


@pytest.mark.parametrize(
    "options, code",
    [
        ({"cost_fn": 5, "cost_fp": 1, "min_recall": 0.9}, "limit_and_costs"),
        ({"threshold": 0.5, "max_fpr": 0.1}, "limit_and_threshold"),
        ({"prevalence": 0.05, "max_alerts": 20}, "alerts_and_prevalence"),
        ({"min_recall": 0.99, "max_fpr": 0.01}, "unreachable_with_other_limits"),
        ({"min_recall": 90}, "bad_limit"),
        ({"prevalence": 5}, "bad_prevalence"),
        ({"threshold": math.nan}, "bad_threshold"),
        ({"cost_fn": LOANS.amount, "cost_fp": 1}, "cost_for_each_case"),
    ],
)
def test_choices_that_cannot_hold_are_refused(options, code):
    with pytest.raises(ValueError) as caught:
        ek.report(LOANS, **options)
    assert caught.value.code == code


@pytest.mark.parametrize(
    "flags, options",
    [
        ("--prevalence 5% --min-precision 0.2", {"prevalence": 0.05, "min_precision": 0.2}),
        ("--max-alerts 1,000 --max-fpr 0.1", {"max_alerts": 1000, "max_fpr": 0.1}),
        (
            "--threshold -1 --lower-is-positive amount",
            {"threshold": -1, "lower_is_positive": "amount"},
        ),
    ],
)
def test_the_command_asks_the_same_questions(flags, options, capsys):
    path = ek.datasets.example_file()
    assert main(["report", str(path), "--json", *flags.split()]) == 0
    assert json.loads(capsys.readouterr().out) == found(path, **options)
