"""Times come in their right order, however they are written. Groups and ids are text."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

from evalkit.app.tables import read
from evalkit.app.tables.question import Question

pytestmark = pytest.mark.filterwarnings("error")

DAYS = pd.to_datetime(["2020-10-13", "2019-12-02", "2021-03-01", "2021-01-25"])
MONTHS = DAYS.to_period("M").to_timestamp()


def table(cells, name="when"):
    rows = (f"{i % 2};0.{i + 1 + 3 * (i % 2)};{cell}\n" for i, cell in enumerate(cells))
    return f"label;score;{name}\n" + "".join(rows)


def frame(cells):
    return pd.DataFrame({"label": [0, 1, 0, 1], "score": [0.1, 0.4, 0.5, 0.9], "when": cells})


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%d",
        "%Y/%m/%d",
        "%Y%m%d",
        "%d.%m.%Y",
        "%m/%d/%Y",
        "%d%m%Y",
        "%m%d%Y",
        "%d %b %Y",
        "%B %d, %Y",
        "%d%b%Y",
        "%Y年%m月%d日",
        "%d/%m/%Y 12:00 AM",
        "%m.%Y",
        "%m/%Y",
        "%Y-%m",
        "%Y.%m",
        "%Y%m",
        "%m%Y",
        "%b-%y",
    ],
)
def test_dates_as_people_write_them(saved, form):
    path, wanted = saved(table(DAYS.strftime(form))), DAYS if "%d" in form else MONTHS
    assert read(path, time="when").time.tolist() == wanted.tolist()
    assert read(path).date_columns == ["when"]
    # pandas has made numbers of some, and dropped their zeros.
    assert read(pd.read_csv(path, sep=";"), time="when").time.tolist() == wanted.tolist()


@pytest.mark.parametrize(
    "cells",
    [
        [2020, 2019, 2022, 2021],
        [9.5, -1, 100, 10],
        [45292, 45000, 45400, 45399],
        [2020.5, 2020.25, 2021, 2020.75],
        ["Q4 2020", "Q3 2020", "Q2 2021", "Q1 2021"],
        ["2025.9", "2025.1", "2025.11", "2025.10"],
        [
            "2025-01-01T10:00+01:00",
            "2025-01-01T12:00+09:00",
            "2025-01-01T08:00-05:00",
            "2025-01-01T11:00Z",
        ],
        ["13/1/2025 11:00 AM", "13/1/2025", "13/1/2025 1:30 PM", "13/1/2025 12:15 PM"],
    ],
)
def test_other_times_keep_their_order(saved, cells):
    assert read(saved(table(cells)), time="when").time.argsort().tolist() == [1, 0, 3, 2]


def test_a_frames_own_dates():
    zoned = DAYS.tz_localize("UTC").tz_convert("Asia/Tokyo")
    for data in (
        frame(DAYS),
        frame(zoned),
        frame(DAYS.date),
        pl.DataFrame(frame(DAYS).to_dict("list")),
    ):
        assert read(data, time="when").time.tolist() == DAYS.tolist()
        assert read(data).date_columns == ["when"]


def test_an_order_that_the_dates_do_not_show_is_asked_for():
    data = frame(["01/02/2025", "02/01/2025", "03/01/2025", "01/03/2025"])
    with pytest.raises(Question, match="'01/02/2025'") as caught:
        read(data, time="when")
    assert caught.value.answers == {"date_order": ["dmy", "mdy"]}
    firsts = [read(data, time="when", date_order=order).time[0] for order in ("dmy", "mdy")]
    assert [first.item().month for first in firsts] == [2, 1]


@pytest.mark.parametrize(
    ("cells", "given", "message"),
    [
        (["13/01/2025", "14/01/2025", "01/15/2025", "16/01/2025"], {}, "Row 4 .* '01/15/2025'"),
        (["13/01/2025", "14/01/2025"], {"date_order": "mdy"}, "Row 2"),
        (["13/01/2025", "14/01/2025"], {"date_order": "x"}, "date_order"),
        ([f"{day}012025" for day in range(13, 33)], {}, "Row 21 .* '32012025'"),
        (["spring", "summer"], {}, "no date or number"),
        ([2025, 2025], {}, "the same time"),
    ],
)
def test_what_is_no_time_is_refused(saved, cells, given, message):
    with pytest.raises(ValueError, match=message):
        read(saved(table(cells)), time="when", **given)


@pytest.mark.parametrize("gap", ["", "-"])
def test_a_row_with_no_time_is_left_out(saved, gap):
    data = read(saved(table(["2025-01-01", "2025-01-02", gap])), time="when")
    assert (data.left_out, data.rows_missing, len(data.time)) == ({"no_time": (4,)}, 1, 2)


def test_only_dates_and_years_are_offered():
    data = frame([2019, 2020, 2020, 2021]).assign(fee=[1990, 2010, 2500, 1900], run="2025-01-01")
    assert read(data, scores="score").date_columns == ["when"]


def test_a_group_or_an_id_is_text(saved):
    path = saved("Title\n" + table(["1.1", "1.10", "1.10", "1.1", "1.2", "1.2"], "version"))
    codes, names = read(path, scores="score").groups("version")
    assert [names[code] for code in codes] == ["1.1", "1.10", "1.10", "1.1", "1.2", "1.2"]
    kept = read(path, where={"version": "1.10"})
    assert kept.row_numbers.tolist() == [4, 5] and kept.roles == {"where": {"version": "1.10"}}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("third", ["", "8", " x"])
def test_ids_keep_their_zeros(saved, encoding, third):
    path = saved(table(["007", "7", third, "007"], "who"), encoding)
    assert read(path, cluster="who").cluster.tolist() == [0, 1, 2, 0]


def test_rows_with_no_score_can_be_had_back():
    data = frame([1, 2, 3, 4]).assign(score=[0.1, np.nan, np.nan, 0.9], n=[1, 2, 3, 1])
    data = read(data, count="n", time="when", lower_is_positive="score")
    whole = data.with_unscored()
    assert (data.unscored, whole.unscored, whole.left_out) == ((3, 2), (0, 0), {})
    np.testing.assert_equal(whole.scores["score"], [-0.1, *[np.nan] * 5, -0.9])
    assert whole.time.tolist() == whole.numbers("when").tolist() == [1, 2, 2, 3, 3, 3, 4]
