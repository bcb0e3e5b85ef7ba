"""Whether each row is one separate, new case: sets, clusters and weights."""

import numpy as np
import pandas as pd
import pytest

from evalkit.app.tables import read
from tests.tables.made_up import (
    BELL,
    COIN,
    DRAWN,
    GUESS,
    NOISE,
    TWICE,
    N,
    P,
    Q,
    Y,
    asked,
    assert_plain,
    codes,
    frame,
)

pytestmark = pytest.mark.filterwarnings("error")

SPLIT = np.where(np.arange(N) < 200, "train", "test")
OVERFIT = np.where(SPLIT == "train", P, NOISE * 0.8 + P / 5)
SITES = np.repeat([*"AB"], N // 2)

PLAIN_ROWS = {
    "sorted by a fact": frame(clinic=np.repeat([*"AAB"], 100), tenth=np.arange(N) // 30),
    "folds under any name": frame(id=[f"Fold{i % 5}" for i in range(N)]),
    "a body's weight": frame(weight=70 + NOISE, height=170 + BELL, birth_weight=3 + NOISE),
    "a feature about weight": frame(stdev_weight_change=1 + NOISE),
    "the label as 1 and 2": frame(code=Y + 1),
    "whether it was right": frame(correct=GUESS == Y),
    "a constant setting": frame(model="forest", part="test"),
    "equal halves with other labels": frame(site=SITES),
    "sorted by a few words, or by time": frame(
        town=[f"T{i // 25}" for i in range(N)], week=[f"W{i // 6}" for i in range(N)]
    ),
    "sorted by a number": frame(floor=np.arange(N) // 6 + 5),
    "words that come back": frame(town=[f"T{i // 4 % 25}" for i in range(N)]),
    "a few kinds in each class": frame(
        kind=np.where(Y, "ill", np.where(DRAWN < 40, "a", np.where(COIN, "b", "c")))
    ),
    "an id with two values, or with fractions": frame(group_id=COIN, index=2 + DRAWN / 7),
    "bands of the score": frame(band=np.digitize(P, [0.3, 0.45])),
    "an id that never repeats": frame(patient_id=[f"P{i}" for i in range(N)]),
}
NO_TEST_SET = {
    "training_rows": [
        frame(x=np.where(COIN, "Training", "holdout")),
        frame(is_train=COIN),
        frame(x=np.where(COIN, "train", "rest")),
        frame(x=np.where(COIN, "test", "")).set_index("x"),
    ],
    "stacked_rows": [
        frame(model_name=np.where(COIN, "a", "b")),
        frame(method=COIN),
        frame(y=Y[TWICE], x=np.repeat([3, 9], N // 2)),
        frame(y=Y[TWICE], x=SITES).sample(frac=1, random_state=0),
        frame(y=Y[TWICE], k=TWICE, x=np.repeat([3, 9], N // 2)).sample(290, random_state=0),
        frame(y=Y[TWICE], x=np.repeat([0.1, 0.01], N // 2)),
    ],
    "uneven_parts": [
        frame(p=OVERFIT, Teil=SPLIT == "train").sample(frac=1, random_state=0),
        frame(p=1 - OVERFIT, Teil=SPLIT == "train"),
    ],
}


@pytest.mark.parametrize("name", PLAIN_ROWS)
def test_plain_rows_are_asked_nothing(name):
    assert_plain(read(PLAIN_ROWS[name]))


@pytest.mark.parametrize(("code", "table"), [(c, t) for c in NO_TEST_SET for t in NO_TEST_SET[c]])
def test_mixed_sets_are_asked_about_once(code, table):
    question = asked(table)
    assert codes(question) == [code]
    assert read(table, **question.suggested).rows_used < len(table)
    assert read(table, ignore=question.answers["ignore"]).rows_used == len(table)


def test_several_columns_with_uneven_parts_are_one_question():
    table = frame(p=OVERFIT, young=SPLIT == "train", urban=np.arange(N) < 195)
    assert asked(table).suggested == {"ignore": ["young", "urban"]}
    assert read(table, ignore=["young", "urban"]).rows_used == N
    assert read(table, where={"young": True}).rows_used == 200


def test_equal_parts_are_not_always_the_same_cases():
    same = frame(y=Y[TWICE], p=P[TWICE])
    for parts in {"fold": SITES}, {"year": SITES}:
        assert read(same.assign(**parts)).rows_used == N
    assert read(same.assign(x=np.repeat([3, 9], N // 2)).sample(frac=1, random_state=0)).rows_used
    assert read(same.assign(x=SITES).iloc[[*range(8), *range(150, 158)]]).rows_used


@pytest.mark.parametrize(
    "columns",
    [
        {"id": TWICE, "eye": SITES},  # The label changes.
        {"id": TWICE, "y": Y[TWICE], "p": P[TWICE], "scanner": COIN},  # A pair comes twice.
        {"id": TWICE, "y": Y[TWICE], "p": P[TWICE], "taken": np.repeat([2020, 2021], N // 2)},
    ],
)
def test_repeats_of_a_case_are_not_always_stacked_runs(columns):
    assert read(frame(**columns).sample(290, random_state=0)).roles == {"cluster": "id"}


def test_parts_that_differ_by_luck_or_by_little_are_asked_nothing():
    rng = np.random.default_rng(0)
    coins = {f"f{i}": rng.integers(2, size=N) for i in range(60)}
    assert_plain(read(frame(p=Q / 2 + NOISE / 2, **coins)), Q / 2 + NOISE / 2)
    y, sex = rng.integers(2, size=(2, 4000))
    assert read(pd.DataFrame({"y": y, "sex": sex, "score": rng.normal(y * (2.5 + sex))})).rows_used


@pytest.mark.parametrize(
    "case", ["x train dev", "x dev oot", "x fit holdout", "is_train 1 0", "is_test no yes", "x A B"]
)
def test_the_rows_offered_are_never_the_training_rows(case):
    name, seen, new = case.split()
    table = frame(p=OVERFIT, **{name: np.where(SPLIT == "train", seen, new)})
    assert asked(table).suggested == {"where": {name: new}}


def test_results_by_a_column_silence_only_the_question_about_groups():
    assert codes(asked(frame(split=SPLIT), by="split")) == ["training_rows"]
    assert codes(asked(frame(y=Y[TWICE], id=TWICE, run=SITES), by="run")) == ["stacked_rows"]
    assert read(frame(split=SPLIT), by="split", ignore="split").rows_used == N
    assert read(frame(p=OVERFIT, old=SPLIT == "train"), by="old").rows_used == N


def test_patients_who_are_in_the_training_rows_too():
    table, test = frame(split=SPLIT, patient=np.arange(N) % 270), {"where": {"split": "test"}}
    assert asked(table).suggested == test | {"seen": "drop"}
    assert asked(table, **test).facts["count"] == 30
    assert read(table, **test, seen="drop").left_out["seen"] == tuple(range(270, 300))
    kept = read(table, **test, seen="keep")
    assert kept.rows_used == 100 and "seen_in_training" in [found.code for found in kept.findings]
    assert asked(table.assign(patient=DRAWN), **test, seen="drop").code == "all_cases_seen"
    assert asked(table.assign(patient=DRAWN % 8), **test).answers["seen"] == ["keep"]
    assert asked(table.assign(patient=np.arange(N) % 200), **test).code == "all_cases_seen"
    assert asked(table.rename(columns={"patient": "scan_id"}), **test).code == "cases_seen"
    renamed = table.rename(columns={"patient": "who"})
    assert asked(renamed, **test, cluster="who").code == "cases_seen"


def test_what_is_no_leak():
    test = {"where": {"split": "test"}}
    assert read(frame(split=SPLIT, age=DRAWN), **test).rows_used == 100
    assert read(frame(split=SPLIT, id=np.arange(N) % 200), **test).rows_used == 100
    assert read(frame(split=SPLIT, site_id=DRAWN % 4), **test, cluster="site_id").rows_used == 100
    three = np.repeat(["train", "valid", "test"], 100)
    assert read(frame(split=three, patient=[*range(200), *range(199, 99, -1)]), **test).rows_used
    swapped = frame(fold=SITES, split=np.tile(np.repeat(["train", "test"], 75), 2))
    swapped["patient"] = [*range(150), *range(149, -1, -1)]
    assert read(swapped, where={"fold": "A", "split": "test"}).rows_used == 75


@pytest.mark.parametrize(
    ("columns", "clusters"),
    [
        ({"pid": DRAWN}, 60),
        ({"Patient": DRAWN % 20}, 20),
        ({"y": Y[DRAWN], "p": P[DRAWN], "x": DRAWN}, 60),
        ({"x": [f"K{i // 6}" for i in range(N)]}, 50),
        ({"y": Y[TWICE], "p": P[TWICE], "id": TWICE, "visit": np.repeat([1, 2], N // 2)}, 150),
    ],
)
def test_the_one_id_with_many_small_clusters_is_the_cluster(columns, clusters):
    data = read(frame(**columns))
    assert data.cluster.max() + 1 == clusters and "belong together" in repr(data)


@pytest.mark.parametrize(
    ("table", "suggested"),
    [
        (frame(store_id=DRAWN % 15), {"ignore": ["store_id"]}),
        (frame(type_id=DRAWN % 8).head(40), {"ignore": ["type_id"]}),
        (frame(x=DRAWN % 4 + 4 * Y), {"ignore": ["x"]}),
        (frame(ward_id=DRAWN % 20, patient_id=DRAWN), {"cluster": "patient_id"}),
        (frame(scan_id=TWICE, study_id=TWICE // 2), {"cluster": "study_id"}),
    ],
)
def test_any_other_id_that_repeats_is_asked_about(table, suggested):
    assert asked(table, scores="p").suggested == suggested
    assert read(table, scores="p", **suggested).roles.get("cluster") == suggested.get("cluster")


def test_ids_that_differ_only_as_text_do_not_repeat(saved):
    ids = [f"{'0' * (i % 2)}{i // 2}" for i in range(N)]
    assert_plain(read(saved(frame(id=ids).to_csv(index=False))))


@pytest.mark.parametrize(
    ("table", "suggested"),
    [
        *(
            (frame(**{name: Q + 1}), {"weight": name})
            for name in ("WTMEC2YR", "PERWT", "pweight", "fnlwgt", "weight")
        ),
        (frame(x=np.where(Y, 1, 4 + COIN)), {"weight": "x"}),
        (frame(n=DRAWN), {"count": "n"}),
        (
            pd.DataFrame({"y": [0, 0, 0, 1, 1], "score": [1, 2, 3, 2, 3], "x": [9, 4, 1, 2, 7]}),
            {"count": "x"},
        ),
        (
            pd.DataFrame({"y": [0, 0, 1, 1], "pred": [0, 1, 0, 1], "x": [50, 5, 8, 30]}),
            {"count": "x"},
        ),
        (frame(with_weights=Q), {"scores": ["p"]}),
    ],
)
def test_weights_and_counts_are_asked_about(table, suggested):
    question = asked(table)
    assert question.answers["weight"] == [table.columns[-1]] and question.suggested == suggested
    assert read(table, **{"ignore": table.columns[-1]} | suggested).rows_used


def test_what_is_no_weight_or_count():
    assert read(frame(w=Q + 1, n=DRAWN + 1), weight="w").roles == {"weight": "w"}
    assert read(frame(w=Q + 1, n=DRAWN + 1), count="n").roles == {"count": "n"}
    assert_plain(read(frame(n=range(N), weight=BELL)))
    grid = pd.DataFrame({"y": [0, 0, 0, 1, 1], "score": [1, 2, 3, 2, 3]})
    assert read(
        grid.assign(case_id=[9, 4, 1, 2, 7], year=range(2020, 2025), bmi=20 + NOISE[:5])
    ).rows_used
    assert read(frame(p=1 + DRAWN % 5, age=18 + DRAWN)).rows_used == N


def test_the_models_own_result_is_not_offered_as_a_group():
    own = {"over": GUESS, "right": GUESS == Y, "cell": 2 * Y + GUESS, "band": (4 * P).astype(int)}
    others = {"predicted": Q > 0.5, "decision": Q > 0.6, "again": Y, "sex": COIN, "site": DRAWN % 5}
    assert read(frame(**own, **others), scores="p").group_columns == ["sex", "site"]


def test_cases_lost_to_any_gap_are_counted_by_class():
    table = frame(p=np.where(DRAWN < 6, np.nan, P), day=np.where(Y & (DRAWN > 50), np.nan, DRAWN))
    data, lost = read(table, time="day"), table.isna().any(axis=1)
    assert data.left_out_by_class == tuple(np.bincount(Y[lost]))
    assert data.unscored == tuple(np.bincount(Y[DRAWN < 6]))


def test_every_row_is_accounted_for_and_other_columns_follow_their_rows():
    rows = [
        (1, 9, 2, "s10", "a"),
        (0, 2, 1, None, "a"),
        (None, 7, 3, "s2", "a"),
        (1, 5, 0, "s2", "a"),
    ]
    rows += [(0, None, 1, "s2", "a"), (0, 4, 2, "s2", "a"), (1, 3, 1, "s2", "b")]
    table = pd.DataFrame(rows, columns=["y", "p", "n", "ward", "set"]).assign(fee=range(7))
    given = {"count": "n", "where": {"SET": "A"}, "cluster": "ward", "ignore": "ward"}
    data = read(table, scores="p", lower_is_positive="p", **given)
    assert data.left_out == {"where": (6,), "zero": (3,), "no_label": (2,), "no_score": (4,)}
    assert (data.rows_used, data.rows_missing, data.other_columns) == (3, 2, ("fee",))
    assert data.row_numbers.tolist() == data.numbers(" Fee").tolist() == [0, 0, 1, 5, 5]
    assert data.scores["p"].tolist() == [-9, -9, -2, -4, -4]
    assert (data.groups("ward")[0].tolist(), data.groups("ward")[1]) == (
        [1, 1, 2, 0, 0],
        ["s2", "s10", None],
    )
    assert np.ravel(data.unlabelled("p")).tolist() == [-7, 3] and data.cluster.tolist() == [
        0,
        0,
        2,
        1,
        1,
    ]
    with pytest.raises(ValueError, match="limit is 10,000,000.*weight='n'"):
        read(table.assign(n=10**7), scores="p", **given)
