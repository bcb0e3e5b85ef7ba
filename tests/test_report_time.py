"""`time`: the earlier cases choose the threshold, and the later ones judge it."""

import numpy as np
import pandas as pd
import pytest

import evalkit as ek
from evalkit.app.reporting.periods import split_by_time

COSTS = {"cost_fn": 5, "cost_fp": 1}


def years(base_rates=(0.2,) * 4, gaps=(1.5,) * 4, offsets=(0,) * 4, size=800, seed=0):
    """For each year: its base rate, how far positives score above negatives, and a shift of all."""
    rng, year = np.random.default_rng(seed), np.repeat(range(4), size)
    y = rng.random(len(year)) < np.take(base_rates, year)
    score = rng.normal(y * np.take(gaps, year) + np.take(offsets, year))
    return pd.DataFrame({"y": y, "score": score, "year": 2020 + year}).sample(
        frac=1, random_state=0
    )


def found(frame, **options):
    return ek.report(frame, "y", "score", time="year", **options).to_dict()


def test_the_earlier_part_chooses_and_the_later_part_judges():
    frame = years()
    result, earlier, later = (
        found(frame, **COSTS),
        frame.query("year < 2022"),
        frame.query("year > 2021"),
    )
    threshold = ek.sweep(earlier.y, earlier.score).cheapest(5, 1).threshold
    assert result["recommended_threshold"] == threshold and result["periods"]["holds"]
    counts = ek.sweep(later.y, later.score).at(threshold)
    held_out = result["models"][0]["held_out"]
    assert held_out["cost"]["estimate"] == counts.cost(5, 1)
    assert held_out["recall"]["low"] == pytest.approx(counts.interval("recall").low)
    for row in result["periods"]["rows"]:
        year = frame[frame.year == int(row["name"])]
        counts = ek.sweep(year.y, year.score).at(threshold)
        saving = min(5 * counts.positives, counts.negatives) - counts.cost(5, 1)
        assert row["saving_per_1000"]["estimate"] == pytest.approx(saving * 1000 / len(year))
        assert row["fpr"]["estimate"] == pytest.approx(counts.fpr)


@pytest.mark.parametrize(
    "drift, goal, changes",
    [
        ({"base_rates": (0.05, 0.05, 0.6, 0.6)}, COSTS, ["base_rate"]),
        ({"offsets": (0, 0, 1.5, 1.5)}, COSTS, ["cases"]),
        ({"gaps": (1.5, 1.5, 1.5, 0)}, COSTS, ["cases"]),
        ({"offsets": (0, 0, 0, 1)}, {"max_fpr": 0.1}, ["cases"]),
        ({"gaps": (1.5, 1.5, 0, 0)}, {"max_fpr": 0.1}, ["cases"]),
        ({"offsets": (0, 0, 1, 1)}, {"max_alerts": 300}, ["cases"]),
        ({"base_rates": (0.3, 0.3, 0.05, 0.05)}, {"min_precision": 0.6}, ["base_rate"]),
    ],
)
def test_a_rule_that_fails_later_is_withheld_and_the_change_is_named(drift, goal, changes):
    report = ek.report(years(**drift).round(2), "y", "score", time="year", **goal)
    result = report.to_dict()
    assert result["recommended_threshold"] is result["recommended_model"] is None
    assert (result["verdict"], result["periods"]["changes"]) == ("does_not_hold", changes)
    assert "just past the limit" not in repr(report)
    box = repr(report).partition("\n\n")[0]
    assert ("The base rate changed" in box) == ("base_rate" in changes)
    assert ("The cases changed" in box) == ("cases" in changes)


@pytest.mark.parametrize("goal", [COSTS, {"max_fpr": 0.1}])
def test_luck_seldom_withholds_a_rule(goal):
    verdicts = [found(years(size=300, seed=seed), **goal)["verdict"] for seed in range(10)]
    assert verdicts.count("use") >= 9


def test_the_banks_rule_is_withheld_and_its_year_is_offered():
    calls = ek.datasets.marketing().assign(year=ek.datasets.bank_calls().year).iloc[::5]
    options = {"scores": "logistic", "cost_fn": 40, "cost_fp": 10}
    assert "time='year'" in repr(ek.report(calls, **options)).partition("\n\n")[0]
    result = ek.report(calls, time="year", **options).to_dict()
    assert result["recommended_threshold"] is None and "base_rate" in result["periods"]["changes"]


def test_a_limit_on_alerts_is_for_the_whole_file():
    frame = years()
    threshold = found(frame, max_alerts=400)["recommended_threshold"]
    assert 190 <= np.sum(frame.query("year < 2022").score >= threshold) <= 200


@pytest.mark.parametrize(
    "times, names",
    [
        (
            pd.date_range("2024-01-01", periods=400),
            ["2024Q1", "2024Q2", "2024Q3", "2024Q4", "2025Q1"],
        ),
        (pd.to_datetime(["2025-03-01", "2024-11-01"] * 200), ["2024", "2025"]),
        (np.arange(400), [f"{start} to {start + 49}" for start in range(0, 400, 50)]),
        (np.r_[np.zeros(370), 1:31], ["0", "1 to 30"]),
    ],
)
def test_periods_follow_the_calendar_and_never_cut_a_time(times, names):
    frame = years(size=100).assign(when=times)
    periods = split_by_time(ek.read_scores(frame, "y", "score", time="when"))
    assert periods.names == names
    assert frame.when[~periods.is_later].max() < frame.when[periods.is_later].min()


def test_time_goes_with_arrays_a_table_that_is_read_and_the_other_settings(undrawn):
    frame = years(size=200).assign(w=2.5, low=lambda rows: -rows.score, site=["a", "b"] * 400)
    expected = found(frame, **COSTS)["recommended_threshold"]
    read = ek.read_scores(frame, "y", "score", time="year", ignore="w")
    for report in (
        ek.report(read, **COSTS),
        ek.report(frame.y, frame.score, time=frame.year, **COSTS),
    ):
        assert report.to_dict()["recommended_threshold"] == expected
    more = {"weight": "w", "lower_is_positive": "low", "by": "site", "prevalence": 0.2}
    report = ek.report(frame, "y", "low", time="year", threshold=-2, **more, **COSTS)
    assert report.to_dict()["verdict"] == "change" and "By period" in report._repr_html_()


def test_a_part_with_one_class_is_refused():
    with pytest.raises(ValueError, match="2020 to 2021 are all of one class"):
        found(years(base_rates=(0, 0, 0.2, 0.2)), **COSTS)


def test_a_threshold_that_is_to_stay_is_the_one_shown_by_period():
    result = found(years(), threshold=0.6, **COSTS)
    assert (result["verdict"], result["periods"]["threshold"]) == ("keep", 0.6)
