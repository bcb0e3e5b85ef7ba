"""However a text file is laid out or spelt, it reads as the clean one or says why not."""

import _thread
import encodings.cp1252

import numpy as np
import pandas as pd
import polars as pl
import pytest

from evalkit.app.tables import load, read_scores

pytestmark = pytest.mark.filterwarnings("error")

ROWS = "0,0.1\n1,0.8\n0,0.35\n1,0.4\n0,0.5\n1,0.9\n"
CLEAN = "label,score\n" + ROWS
WORDS = CLEAN.replace("\n0,", "\nno,").replace("\n1,", "\nYes ,")
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def assert_clean(data):
    assert data.y_true.tolist() == [False, True] * 3
    assert [values.tolist() for values in data.scores.values()] == [[0.1, 0.8, 0.35, 0.4, 0.5, 0.9]]


def with_scores(*scores, sep=";"):
    return f"label{sep}score\n" + "".join(f"{i % 2}{sep}{s}\n" for i, s in enumerate(scores))


SAME = {
    "NumPy savetxt": "# " + CLEAN.replace(",", " "),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", "  "),
    "space after comma": CLEAN.replace(",", ", "),
    "old Mac": "Title\r\r" + CLEAN.replace("\n", "\r"),
    "decimal commas": EUROPEAN,
    "decimal commas, no header": EUROPEAN.split("\n", 1)[1],
    "sep line": "sep=;\n" + EUROPEAN,
    "title": "Results, fold 1, March, 2026\n\n" + CLEAN,
    "title with commas": "Results, fold 1, March, 2026\n" + EUROPEAN,
    "title on two lines": '"Results\nof March"\n' + CLEAN,
    "title, no header": "Results\n" + ROWS,
    "preamble": "Model,forest\nRows,6\nThreshold,0.5\nSeed,42\n\n" + WORDS,
    "group names": "Truth,\n" + CLEAN,
    "unknown names": "Made by,Lab\nill,marker\n" + ROWS,
    "words, no header": WORDS.split("\n", 1)[1],
    "trailing separators": CLEAN.replace("\n", ",,\n") + ",,,\n",
    "separators after data only": "label,score\n" + ROWS.replace("\n", ",\n"),
    "blank rows": CLEAN.replace("\n1", "\n\n  \n1"),
    "spaces in header": " Label , score\u00a0\n" + ROWS,
    "mixed spellings": CLEAN.replace("1,0.8", "TRUE,8E-1").replace("0,0.35", "0.0,35 %"),
    "one comma typed": EUROPEAN.replace("0,4", "0.4"),
    "full width": CLEAN.replace("1,0.8", "１,０．８"),
    "row names from R": '"label" "score"\n'
    + "".join(f'"{i}" {row.replace(",", " ")}\n' for i, row in enumerate(ROWS.split())),
    "dates": "day,label,score\n"
    + "".join(f"0{i}.02.2026,{r}\n" for i, r in enumerate(ROWS.split())),
}


@pytest.mark.parametrize("name", SAME)
def test_same_as_clean(saved, name):
    assert_clean(read_scores(saved(SAME[name])))


@pytest.mark.parametrize("table", [CLEAN, WORDS])
@pytest.mark.parametrize(
    ("below", "rows"),
    [
        ("Total,3.05\n", (8,)),
        ("\nSource: the ward, March, 2026\nChecked\n", (9, 10)),
        ("\nGini,0.78\nBrier,0.12\n", (9, 10)),
        ("(6 rows)\n", (8,)),
    ],
)
def test_notes_below_are_left_out_aloud(saved, table, below, rows):
    with pytest.warns(UserWarning, match="notes, units or totals"):
        data = read_scores(saved(table + below))
    assert_clean(data)
    assert data.left_out == {"note": rows}


def test_units_row(saved):
    with pytest.warns(UserWarning, match=r"units or totals: 1 \(row 2\)"):
        data = read_scores(saved("ill,marker\n(0/1),(mg)\n" + ROWS))
    assert_clean(data)
    assert data.label == "ill"


@pytest.mark.parametrize("missing", ["", "NA", "n/a", "Null", "#DIV/0!", "-", "None", " ? "])
def test_missing_cells_with_their_rows(saved, missing):
    text = f"Title\n\nlabel,score\n{missing},0.3\n\n1,{missing}\n{ROWS}"
    with pytest.warns(UserWarning, match="missing"):
        data = read_scores(saved(text))
    assert_clean(data)
    assert data.left_out == {"no_label": (4,), "no_score": (6,)}


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["−1,5", "2,5", "-3", "1e3"], [-1.5, 2.5, -3, 1000]),
        (["987,5", "1.234,5", "12", "1.300"], [987.5, 1234.5, 12, 1300]),
        (["987.5", "1,234.5", "12", "1,300"], [987.5, 1234.5, 12, 1300]),
        (["987", "1 234", "12", "1'300"], [987, 1234, 12, 1300]),
        (["5,2%", "52,1 %", "0,7%", "100%"], [0.052, 0.521, 0.007, 1]),
    ],
)
def test_number_spellings(saved, cells, values):
    assert read_scores(saved(with_scores(*cells))).scores["score"].tolist() == values


@pytest.mark.parametrize(("mark", "other"), [".,", ",."])
def test_an_ambiguous_mark_is_asked_for(saved, mark, other):
    path = saved(with_scores("0", f"1{mark}234", "1", f"2{mark}500"))
    with pytest.raises(ValueError, match="Row 3 .* decimal="):
        read_scores(path)
    assert read_scores(path, decimal=mark).scores["score"].tolist() == [0, 1.234, 1, 2.5]
    assert read_scores(path, decimal=other).scores["score"].tolist() == [0, 1234, 1, 2500]


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("base", [2**53, 2**63])
def test_large_integers_stay_distinct(saved, base, gap):
    values = [base, base + 3, base + 1, base + 2]
    assert read_scores(saved(with_scores(*values) + gap)).scores["score"].tolist() == values


def test_neighbouring_floats_stay_distinct(saved):
    values = np.random.default_rng(0).random(200).repeat(2)
    values[1::2] = np.nextafter(values[1::2], 1)
    data = read_scores(saved(with_scores(*values.tolist(), sep=",")))
    np.testing.assert_array_equal(data.scores["score"], values)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gbk"])
def test_encodings(saved, encoding):
    data = read_scores(saved("sep=,\n真实标签,预测概率\n" + ROWS, encoding))
    assert_clean(data)
    assert data.label == "真实标签"


def test_the_first_accent_may_come_late(saved):
    text = "label,score\n" + "bon,0.1\n" * 40_000 + "décédé,0.9\n"
    assert read_scores(saved(text, "cp1252"), pos_label="Décédé").y_true.sum() == 1


def test_overrides(saved):
    path = saved("болен:2026\n" + ROWS.replace(",", ":"), "cp1251")
    data = read_scores(path, scores="2026", encoding="cp1251", sep=":", header=1)
    assert_clean(data)
    assert data.label == "болен"
    assert_clean(read_scores(saved(ROWS), header=False))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (CLEAN.replace(",", ":"), "only one column.*sep="),
        ("label,score\n", "no rows of data"),
        (CLEAN.replace("0.35", "about 0.35"), "Row 4 of column 'score' holds 'about 0.35'"),
        (WORDS.replace("0.1", "low"), "Row 2 of column 'score'"),
        (WORDS.replace("0.9", "high"), "Row 7 of column 'score'"),
        (CLEAN.replace("0.35", "inf"), "Row 4 .* infinite"),
        (CLEAN.replace("0,0.35", "o,0.35"), "'o', first appears in row 4"),
        (CLEAN.replace(".", ","), "Row 2 has more cells"),
        (CLEAN + ROWS * 100 + "1,0,5\n" + ROWS * 100, "Row 608 has more cells"),
        (CLEAN.replace("0.35", '"0.35'), "quotation mark in row 4"),
        (CLEAN + CLEAN, "second header starts at row 8"),
        (CLEAN + "\nill,marker\n" + ROWS, "second header starts at row 9"),
        (CLEAN + "\nid,ill,marker\n" + "7,1,0.5\n8,0,0.2\n" * 9, "second header starts at row 9"),
        ("label,score,,label,score\n0,0.1,,1,0.7\n1,0.6,,0,0.2\n", "side by side, with column 3"),
        ("label,0,1,0,1,1\nscore,0.1,0.8,0.3,0.6,0.7\n", "along the rows: row 1"),
        ("0,1\n" + ROWS, "header=1 .* header=False"),
        (with_scores(10**30, 10**30 + 1, 5), "too long"),
        ("label,score\n1,0.5\n1,0.6\n", "fewer than two classes"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals_name_the_cause(saved, text, message):
    with pytest.raises(ValueError, match=message):
        read_scores(saved(text))


@pytest.mark.parametrize(
    "options",
    [{"encoding": "ascii"}, {"encoding": "x"}, {"sep": ";;"}, {"decimal": "x"}, {"header": 0}],
)
def test_a_wrong_option_is_named(saved, options):
    with pytest.raises(ValueError, match=f"{next(iter(options))}="):
        read_scores(saved("é,score\n" + ROWS), **options)


def test_paths(saved, tmp_path, monkeypatch):
    saved(CLEAN)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    assert_clean(read_scores("~/data.csv"))
    for path in (tmp_path, tmp_path / "absent.csv"):
        with pytest.raises(ValueError, match="Cannot open"):
            read_scores(path)


def test_size_limit(saved, monkeypatch):
    monkeypatch.setattr(load, "MAX_BYTES", len(CLEAN))
    assert_clean(read_scores(saved(CLEAN)))
    with pytest.raises(ValueError, match="the limit is"):
        read_scores(saved(CLEAN + "\n"))


def test_a_file_large_enough_to_be_parsed_in_chunks(saved):
    many = ROWS * 80_000
    text = f"label,score\n{many}\n1,NA\n{many}0,35%\n\nTotal,9\n"
    with pytest.warns(UserWarning, match="Left out"):
        data = read_scores(saved(text))
    assert data.left_out == {"note": (960_006,), "no_score": (480_003,)}
    assert data.scores["score"].tolist() == [0.1, 0.8, 0.35, 0.4, 0.5, 0.9] * 160_000 + [0.35]


def test_a_total_with_no_word_beside_it(saved):
    with pytest.warns(UserWarning, match=r"totals: 1 \(row 8\)"):
        assert_clean(read_scores(saved(CLEAN + "3,3.05\n")))


@pytest.mark.parametrize(
    "form",
    ["tensor({})", "[{}]", "*{}", "np.float32({})", "tensor([{}], device='cuda:0')", "array([{}])"],
)
def test_wrapped_numbers(saved, form):
    rows = [[f'"{form.format(cell)}"' for cell in row.split(",")] for row in ROWS.split()]
    assert_clean(read_scores(saved("label,P(1)\n" + "\n".join(map(",".join, rows)))))


@pytest.mark.parametrize("last", ["Mean Girls", "SUM-41", "Count Basie", "#6", "合计科"])
def test_a_case_is_not_taken_for_a_total(saved, last):
    text = "name,label,score\na,0,0.1\nb,0,0.2\nc,0,0.3\n" + f"{last},1,0.9\n"
    assert read_scores(saved(text)).rows_used == 4


@pytest.mark.parametrize("last", ["Total,1,1.5,9", "Median:,0,0.2,9", "Total of all,3,1.5,9"])
def test_a_total_is_not_taken_for_a_case(saved, last):
    text = "name,label,score,age\na,0,0.1,9\nb,0,0.2,8\nc,0,0.3,8\nd,1,0.9,9\n"
    with pytest.warns(UserWarning, match=r"totals: 1 \(row 6\)"):
        assert read_scores(saved(text + last)).rows_used == 4


@pytest.mark.parametrize(
    ("encoding", "no", "yes"),
    [("gbk", "阴性", "阳性"), ("cp932", "いいえ", "はい"), ("cp1252", "klein", "Größe")],
)
def test_a_few_words_tell_the_encoding(saved, encoding, no, yes):
    text = ("label,score\n" + ROWS * 20).replace("\n0,", f"\n{no},").replace("\n1,", f"\n{yes},")
    assert read_scores(saved(text, encoding), pos_label=yes).neg_label == no


def test_a_very_long_cell(saved):
    notes = ["a", "b", "c", '"' + "word, " * 30_000 + '"', "d", "e"]
    rows = [f"{row},{note}\n" for row, note in zip(ROWS.split(), notes, strict=True)]
    assert_clean(read_scores(saved("label,score,text\n" + "".join(rows))))


@pytest.mark.parametrize("filler", ["1", "", "word"])
def test_a_wide_table_with_a_title_and_a_blank_row(saved, filler):
    names = [f"f{j}" for j in range(200)]
    rows = [[*names[:100], "ill,marker", *names[100:]]]
    rows += [[filler] * 100 + [row] + [filler] * 100 for row in ROWS.split()]
    text = "Results\n" + "\n".join(map(",".join, rows)) + "\n\n"
    assert_clean(read_scores(saved(text), "ill", "marker"))


@pytest.mark.parametrize(
    ("name", "write", "options"),
    [
        ("a.csv.gz", "to_csv", {"index": False}),
        ("a.json", "to_json", {}),
        ("a.json", "to_json", {"orient": "records", "indent": 2}),
        ("a.jsonl", "to_json", {"orient": "records", "lines": True}),
    ],
)
def test_the_advice_on_other_forms_works(saved, tmp_path, name, write, options):
    getattr(pd.read_csv(saved(CLEAN)), write)(tmp_path / name, **options)
    with pytest.raises(ValueError, match="pass the data frame") as caught:
        read_scores(tmp_path / name)
    frame = eval("pd." + caught.value.facts["call"], {"pd": pd, "path": tmp_path / name})
    assert read_scores(frame).scores["score"] == pytest.approx([0.1, 0.8, 0.35, 0.4, 0.5, 0.9])


def test_parquet_is_named(tmp_path):
    pl.DataFrame({"label": [0, 1]}).write_parquet(tmp_path / "a.parquet")
    with pytest.raises(ValueError, match="read_parquet"):
        read_scores(tmp_path / "a.parquet")


def test_a_relative_path_names_the_folder_searched(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError) as caught:
        read_scores("absent.csv")
    assert str(tmp_path.resolve()) in str(caught.value)


def test_a_file_just_past_the_limit_is_said_to_be_larger(saved, monkeypatch):
    monkeypatch.setattr(load, "MAX_BYTES", 10**6)
    with pytest.raises(ValueError, match="holds 2 MB, and the limit is 1 MB"):
        read_scores(saved("x" * (10**6 + 1)))


def test_ctrl_c_is_no_fault_of_the_file(saved, monkeypatch):
    decode = encodings.cp1252.IncrementalDecoder.decode

    def interrupted(self, block, final=False):
        if len(block) > 100_000:  # only pandas asks for so much at once
            _thread.interrupt_main()
        return decode(self, block, final)

    monkeypatch.setattr(encodings.cp1252.IncrementalDecoder, "decode", interrupted)
    with pytest.raises(KeyboardInterrupt):
        read_scores(saved("décédé,score\n" + ROWS * 10_000, "cp1252"), encoding="cp1252")


def test_a_total_beside_a_column_that_never_changes(saved):
    rows = "".join(f"c{i},2026,{row}\n" for i, row in enumerate(ROWS.split()))
    with pytest.warns(UserWarning, match="totals: 1"):
        assert_clean(read_scores(saved(f"id,year,label,score\n{rows}Mean of all,2026,,0.5\n")))
