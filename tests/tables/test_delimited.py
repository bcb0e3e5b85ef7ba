"""However a text file is laid out or spelt, it reads as the clean one or says why not."""

import numpy as np
import pandas as pd
import pytest

from evalkit.app.tables import column, delimited, load, read
from evalkit.app.tables.question import Question

pytestmark = pytest.mark.filterwarnings("error")

ROWS = "0,0.1\n1,0.8\n0,0.35\n1,0.4\n0,0.5\n1,0.9\n"
CLEAN = "label,score\n" + ROWS
WORDS = CLEAN.replace("\n0,", "\nno,").replace("\n1,", "\nYes ,")
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
NAMED = "name,label,score,age\n" + "".join(
    f"c{i},{r},{i % 2 + 8}\n" for i, r in enumerate(ROWS.split())
)
NOTED = "label,score,age,note\n" + ROWS.replace("\n", ",30,ok\n")


def with_scores(*scores):
    return "label;score\n" + "".join(f"{i % 2};{score}\n" for i, score in enumerate(scores))


SAME = {
    "NumPy savetxt": "# " + CLEAN.replace(",", " "),
    "spaces": CLEAN.replace(",", "  "),
    "old Mac": "Title\r\r" + CLEAN.replace("\n", "\r"),
    "sep line": "sep=;\n" + EUROPEAN,
    "title with commas": "Results, fold 1, March, 2026\n" + EUROPEAN,
    "title on two lines": '"Results\nof March"\n' + CLEAN,
    "title, no header": "Results\n" + WORDS.split("\n", 1)[1],
    "preamble": "Model,forest\nRows,6\nThreshold,0.5\nSeed,42\n\n" + WORDS,
    "preamble over a row index": "Model,forest\nCut,0.5\n,y,p\n"
    + "".join(f"{i},{r}\n" for i, r in enumerate(ROWS.split())),
    "a name that is also a class": "y,p\n" + ROWS,
    "units": "ill,marker\n(0/1),(mg)\n" + ROWS,
    "trailing separators": CLEAN.replace("\n", ",,\n") + ",,,\n",
    "blank rows": CLEAN.replace("\n1", "\n\n  \n1"),
    "spellings": CLEAN.replace("1,0.8", "TRUE,８E-1").replace("0.35", "np.float32(0.35)"),
    "row names from R": '"y" "p"\n'
    + "".join(f'"{i}" {r[0]} {r[2:]}\n' for i, r in enumerate(ROWS.split())),
    "notes": WORDS + "\nGini,0.78\nSource: the ward, March, 2026\n",
    "a heading between rows": WORDS.replace("no,0.5", "Site B\nno,0.5"),
    "a summary": CLEAN + "\nSummary\nn,6\nThreshold,0.5\n",
    "least and most": "id," + CLEAN.replace("\n", "\nc,")[:-2] + "Min,0,0.1\nMax,1,0.9\n",
    "a bare sum": CLEAN + "3,3.05\n",
    "a total": NAMED + "Total of all,3,1.5,9",
    "no total": NAMED.replace("c5", "Mean Girls"),
    "a cell of two lines": NAMED.replace("c2", '"well, so,\nso, and, so, on"'),
    "no last remark": NOTED.replace("0.4,30,ok", "0.4,30"),
    "stray quotes": NAMED.replace("c1", '"c').replace("c2", 'c"'),
    "gaps": CLEAN + "-,0.3\n1,#DIV/0!\nNULL,0.2\n0,None\n",
}


@pytest.mark.parametrize("name", SAME)
def test_same_as_clean(saved, name):
    data = read(saved(SAME[name]))
    assert data.y_true.tolist() == [False, True] * 3
    assert [values.tolist() for values in data.scores.values()] == [[0.1, 0.8, 0.35, 0.4, 0.5, 0.9]]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["−1,5", "1.234,5", "1e3", "1.300"], [-1.5, 1234.5, 1000, 1300]),
        (["987", "1 234", "12", "1'300"], [987, 1234, 12, 1300]),
        (["5,2%", "52,1 %", "0", "100%"], [0.052, 0.521, 0, 1]),
        ([2**63, 2**63 + 3, 2**63 + 1, ""], [2**63, 2**63 + 3, 2**63 + 1]),
        (["<0.02", "0.02", "0.5", "< 0.02"], [0.02 - 3e-18, 0.02, 0.5, 0.02 - 3e-18]),
    ],
)
def test_number_spellings(saved, cells, values):
    assert read(saved(with_scores(*cells))).scores["score"].tolist() == values


@pytest.mark.parametrize("first", ["0", "0{other}2"])
@pytest.mark.parametrize(("mark", "other"), [".,", ",."])
def test_an_ambiguous_mark_is_asked_for(saved, first, mark, other):
    path = saved(with_scores(first.format(other=other), f"1{mark}735", "1", "0"))
    with pytest.raises(Question, match="Row 3 .* decimal="):
        read(path)
    assert [read(path, decimal=m).scores["score"][1] for m in (mark, other)] == [1.735, 1735]


@pytest.mark.parametrize(
    ("encoding", "yes"),
    [("gbk", "阳性"), ("cp932", "はい"), ("cp1252", "Größe"), ("utf-16-le", "é")],
)
def test_a_few_late_words_tell_the_encoding(saved, encoding, yes):
    text = "label,score\n" + "no,0.1\n" * 20_000 + f"{yes},0.9\n" * 9
    assert read(saved(text, encoding), pos_label=yes).y_true.sum() == 9


@pytest.mark.parametrize("seed", range(20))
def test_yes_and_no_in_gbk_are_read_or_the_encoding_is_asked_for(saved, seed):
    rng = np.random.default_rng(seed)
    y, remarks = rng.random(60) < 0.5, rng.choice(["", "a, b; c", "two\nlines", "mean"], 60)
    table = pd.DataFrame({"ill": np.where(y, "是", "否"), "p": rng.random(60), "remark": remarks})
    path = saved(table.to_csv(sep="|"), "gbk")
    try:
        data = read(path)
    except Question as question:
        assert "encoding" in question.answers
        data = read(path, encoding="gbk")
    assert data.y_true.tolist() == y.tolist()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ((NAMED + "c6,1,,9\n").replace(",", " "), r"fewer cells than the header \(row 8\)"),
        ("label p_a p_b\n" + "0 .1 .2\n1 .8 .7\n" * 9 + "1 .9\n", r"fewer cells .* \(row 20\)"),
        (NOTED + "1,45,n\n", r"fewer cells .* \(row 8\)"),
        (NOTED + "1,45\n", r"fewer cells .* \(row 8\)"),
        (NOTED + '1,45,"n,b"\n', r"fewer cells .* \(row 8\)"),
        (CLEAN.replace("0.35", "0.\x0035"), "Row 4 holds a NUL"),
        ("%PDF-1.7\n%âãÏÓ\n", "is a PDF file"),
        (CLEAN.replace(",", ":"), "only one column.*sep="),
        ("Title\n" * 250 + CLEAN, "first 200 rows.*header"),
        ("label,score\n", "no rows of data"),
        (WORDS.replace("0.1", "low"), "Row 2 of column 'score'"),
        (WORDS.replace("0.9", "high"), "Row 7 of column 'score'"),
        (CLEAN.replace("0.35", "inf"), "Row 4 .* infinite"),
        (CLEAN.replace("0.35", "<0.35"), "Row 4 .* order is unknown"),
        (CLEAN.replace("0,0.35", "o,0.35"), "'o', first appears in row 4"),
        (CLEAN.replace("0,0.1", "about 0,0.1"), "first appears in row 2"),
        (CLEAN + ROWS * 100 + "1,0,5\n" + ROWS * 100, "Row 608 has more cells"),
        (CLEAN + CLEAN, "second header starts at row 8"),
        (CLEAN + "\nid,ill,marker\n" + "7,1,0.5\n8,0,0.2\n" * 9, "second header starts at row 9"),
        ("label,0,1,0,1,1\nscore,0.1,0.8,0.3,0.6,0.7\n", "along the rows"),
        (WORDS.replace("score", "2025"), "header=1 .* header=False"),
        (with_scores(10**30, 10**30 + 1, 5), "too long"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals_name_the_cause(saved, text, message):
    with pytest.raises(ValueError, match=message):
        read(saved(text))


@pytest.mark.parametrize(
    "wrong",
    [
        {"encoding": "x"},
        {"sep": ";;"},
        {"decimal": "x"},
        {"header": 0},
        {"encoding": 5},
        {"sep": 3},
        {"header": "x"},
        {"header": 1.5},
        {"label": ["label", "score"]},
    ],
)
def test_a_wrong_option_is_named(saved, wrong):
    with pytest.raises(ValueError, match=f"{next(iter(wrong))}="):
        read(saved(CLEAN), **wrong)


@pytest.mark.parametrize(
    ("module", "limit"), [(load, "MAX_MB"), (delimited, "MAX_CELLS"), (column, "MOST_SPELLED")]
)
def test_limits(saved, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 0)
    with pytest.raises(ValueError, match="the limit|more than 0"):
        read(saved(with_scores("1%", "2%", "3%", "4%")))


@pytest.mark.parametrize("seed", range(60))
def test_a_random_table_gives_the_same_numbers_or_a_question(saved, seed):
    rng = np.random.default_rng(seed)
    n, pick = rng.integers(20, 150), lambda *options: options[rng.integers(len(options))]
    y = rng.permutation(np.arange(n) < n * pick(0.1, 0.5))
    p = (0.3 * y + 0.7 * rng.random(n)).round(pick(2, 4))
    classes = np.array(pick((0, 1), ("no", "yes"), ("FALSE", "TRUE"), ("否", "是")))
    table = {
        pick("label", "y", "ill", "default"): classes[y * 1],
        pick("score", "p", "xgb"): p,
    }
    facts = {
        "id": rng.permutation(n) + 500,
        "age": rng.integers(18, 90, n),
    }
    facts |= {"amount": rng.gamma(2, 900, n).round(2), "site": rng.integers(4, size=n)}
    facts["remark"] = rng.choice(["", "a, b; c", 'a 5" nail', "two\nlines", "mean"], n)
    odd = {
        "sex": rng.choice([*"FM"], n),
        "smoker": rng.integers(2, size=n),
        "pulse": rng.integers(50, 99, n),
        "z": rng.normal(size=n),
    }
    extra = {name: values for name, values in (facts | odd).items() if rng.random() < 0.4}
    frame = pd.DataFrame(table | extra).sample(frac=1, axis=1, random_state=seed)
    sep, decimal = pick(",.", ";,", "\t.", "\t,", "|.")
    text = frame.to_csv(sep=sep, decimal=decimal, index=pick(True, False), quoting=pick(0, 1))
    text = pick("", "Results\n\n") + text + pick("", "\n", "\nSource: the ward\n")
    encoding = pick("utf-8", "utf-8-sig", "utf-16", "gbk")
    path = saved(text.replace("\n", pick("\n", "\r\n")), encoding)
    try:
        data = read(path)
    except Question as question:
        # Two Chinese letters among English words are too few to tell GBK from Windows-1252.
        assert extra.keys() & odd.keys() or (encoding == "gbk" and "encoding" in question.answers)
        data = read(path, label=[*table][0], scores=[*table][1], encoding=encoding)
    assert data.y_true.tolist() == y.tolist() and data.roles == {}
    assert [values.tolist() for values in data.scores.values()] == [p.tolist()]


def test_a_charset_in_a_cell_is_not_believed(saved):
    text = "label,score,page\n" + "没有,0.1,charset=cp1252\n有问题,0.9,charset=cp1252\n" * 20
    assert read(saved(text, "gbk"), pos_label="有问题").y_true.sum() == 20


def test_a_last_case_is_no_total_if_its_first_word_recurs(saved):
    rows = "".join(
        f"{word},{row}\n" for word, row in zip(["ok", "mean"] * 3, ROWS.split(), strict=True)
    )
    assert read(saved("remark,label,score\n" + rows)).rows_used == 6


def test_ids_keep_their_spelling_all_down_a_long_file(saved):
    text = "pid,label,score\n" + "007,0,0.1\n7,1,0.9\n" * 150_000 + "007,0,0.2\nx,1,0.8\n"
    assert read(saved(text), cluster="pid").cluster[[0, 1, -2, -1]].tolist() == [0, 1, 0, 2]


def test_the_header_does_not_count_against_the_limit(saved, monkeypatch):
    monkeypatch.setattr(delimited, "MAX_ROWS", 6)
    assert read(saved(CLEAN)).rows_used == 6


@pytest.mark.parametrize("shift", range(8))
def test_a_leading_zero_is_seen_across_two_blocks(saved, monkeypatch, shift):
    monkeypatch.setattr("evalkit.app.tables.delimited.BLOCK", 8)
    path = saved(f"y,p,id\n0,0.1{'1' * shift},7\n1,0.8,07\n0,0.3,7\n")
    assert read(path, cluster="id").cluster.tolist() == [0, 1, 0]
