"""The Python behind your_scores.html, run here without a browser."""

import json

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

import evalkit as ek
from tools.site.python import column, own_scores, table

ROWS = [(1, 0.9), (0, 0.25), (1, 0.4), (0, 0.5), (0, 0.125), (1, 0.75)]
PLAIN = "label,score\n" + "".join(f"{label},{score}\n" for label, score in ROWS)


def call(step, **request):
    return json.loads(step(json.dumps(request)))


def read(text, has_header=None):
    return call(own_scores.read, text=text, has_header=has_header)


def judge(label=0, positive="1", score=1, lower=False, costs=("1", "1"), base_rate=""):
    return call(own_scores.judge, **locals())


def semicolons(text):
    return text.replace(",", ";").replace(".", ",")


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("\n", "\r\n\r\n,\r\n"),
        PLAIN.replace(",", ", "),
        PLAIN.replace(",", "\t").replace(".", ","),
        PLAIN.replace("\n1,", "\n1.0,", 1),
        PLAIN.replace("label,score", "0,1"),
        PLAIN.partition("\n")[2],
        "sep=;\nResults\n" + semicolons(PLAIN),
        semicolons(PLAIN.partition("\n")[2]),
        "label,score,note\n" + PLAIN.partition("\n")[2].replace("\n", ',"a; b, ""c""\nd"\n'),
        "label,score\n" + "".join(f"{label},{100 * score}%\n" for label, score in ROWS),
    ],
)
def test_every_way_to_write_a_table_gives_the_same_cases(text):
    found = read(text)
    assert (found["label"], found["score"], found["rows"]) == (0, 1, len(ROWS))
    labels, scores = own_scores.columns[:2]
    assert list(zip(labels.labels("1"), scores.numbers, strict=True)) == ROWS


@pytest.mark.parametrize(
    "text, sentence, facts",
    [
        ("0.5\n0.25\n0.75", table.NO_TABLE, {}),
        (PLAIN.replace(",", " "), table.NO_TABLE, {}),
        ("label,score\n", table.NO_TABLE, {}),
        (PLAIN + "1\n", table.UNEVEN_ROW, {"line": 8, "cells": 1}),
        (PLAIN.replace(".", ","), table.UNEVEN_ROW, {"line": 1, "width": 3}),
        (PLAIN.replace("0.25", '"0.25'), table.OPEN_QUOTE, {"line": 3}),
        (PLAIN.replace("0.25", '"0.25').replace("0.5", '0.5"'), table.OPEN_QUOTE, {"line": 3}),
        (PLAIN.replace("0.25", "<0.3"), column.NOT_A_NUMBER, {"line": 3, "cell": "<0.3"}),
        (PLAIN.replace("0.25", "1e999"), column.NOT_A_NUMBER, {"line": 3}),
        (PLAIN.replace("0.25", '"1,234.5"'), column.NOT_A_NUMBER, {"line": 3}),
        (PLAIN.replace("0.25", '"0,25"'), column.TWO_STYLES, {"other": "0,25"}),
        (PLAIN.replace("0.25", "25%"), column.TWO_STYLES, {"one": "25%"}),
        ("y;x\n1;1.200\n1;2.500\n0;950\n0;800", column.UNCLEAR_MARK, {"cell": "1.200"}),
        ('y,x\n1,"1,200"\n1,"2,500"\n0,950\n0,800', column.UNCLEAR_MARK, {"cell": "1,200"}),
        ("y\tx\n1\t1,200\n1\t2,500\n0\t1,100\n0\t1,000", column.UNCLEAR_MARK, {}),
        ("y,x\n1,0.5\n1,\n0,0.2\n0,0.1", own_scores.ONE_CLASS, {"positives": 1}),
        (PLAIN + "2,0.5\n", column.NOT_TWO_CLASSES, {"classes": "0, 1, 2"}),
        (PLAIN + PLAIN, column.NOT_TWO_CLASSES, {"classes": "0, 1, label"}),
    ],
)
def test_what_could_be_misread_is_refused_with_its_cause(text, sentence, facts):
    reply = read(text)
    if "refused" not in reply:
        reply = call(own_scores.check_label, label=0) or judge()
    assert reply["refused"] == sentence
    assert facts.items() <= reply["facts"].items()
    assert "{" not in sentence.format(**reply["facts"])


def test_rows_left_out_are_counted():
    found = read("Results\n\n" + PLAIN + ",\n1,\nNA,0.5\n0,#N/A\n")
    assert (found["title_lines"], found["empty_rows"], found["rows"]) == (1, 2, 9)
    assert judge()["left_out"] == 3


def test_a_choice_is_filled_in_only_where_there_is_one():
    found = read("id,truth,predicted,a,b\n1,ill,0,.5,3\n2,well,1,.6,7\n3,ILL,1,.7,5")
    assert (found["label"], found["score"]) == (None, None)
    assert [each["positive"] for each in found["columns"][1:3]] == [None, "1"]
    assert found["columns"][1]["classes"] == [["ill", "ill"], ["well", "well"]]


@pytest.mark.parametrize(
    "settings", [{"costs": [cost, "1"]} for cost in ("", "0", "-1", "1,000", "5%", "5 EUR")]
)
def test_a_cost_that_is_unclear_is_refused(settings):
    read(PLAIN)
    assert judge(**settings)["refused"] == own_scores.BAD_COST


@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize("base_rate, prevalence", [("", 0.3), ("12,5 %", 0.125)])
def test_the_numbers_are_the_packages(lower, base_rate, prevalence):
    loans = ek.datasets.credit().astype({"bad": int})
    bad, scores = loans.bad, loans.logistic
    read(loans.assign(logistic=-scores if lower else scores)[["bad", "logistic"]].to_csv())
    found = judge(label=1, score=2, lower=lower, costs=["5", "1"], base_rate=base_rate)
    assert found["auc"] == repr(ek.auc_interval(bad, scores))
    assert found["auc"].startswith(f"{roc_auc_score(bad, scores):.3f}")
    assert not found["is_reversed"]
    assert judge(label=1, score=2, lower=not lower)["is_reversed"]

    def cost(threshold):  # Of 1,000 cases, by a plain count.
        missed, alarms = (
            np.mean(scores[bad == 1] < threshold),
            np.mean(scores[bad == 0] >= threshold),
        )
        return 1000 * (5 * prevalence * missed + (1 - prevalence) * alarms)

    forecast, least = found["forecast"], min(map(cost, scores[bad == 1]))
    assert forecast["size"] == "1,000"
    assert float(forecast["tuned"]["cost"]) == pytest.approx(least, abs=0.01)
    assert cost(abs(found["explorer"]["threshold"])) == pytest.approx(least)
    assert least < float(forecast["new"]["cost"]) < float(forecast["no_model"])


def test_a_threshold_tuned_on_noise_is_not_expected_to_save():
    rng, saved_here, saved_later = np.random.default_rng(0), [], []
    for _table in range(20):
        read("y,x\n" + "".join(f"{row % 2},{rng.random()}\n" for row in range(60)))
        forecast = judge()["forecast"]
        saved_here.append(500 - float(forecast["tuned"]["cost"]))
        saved_later.append(500 - float(forecast["new"]["cost"]))
    assert np.mean(saved_later) < 30 < 60 < np.mean(saved_here)
