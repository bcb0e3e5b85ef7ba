import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stdout
from importlib.metadata import version
from pathlib import Path

import pytest

import evalkit as ek
from evalkit.app.command import main

EXAMPLE, COSTS = str(ek.datasets.example_file()), {"cost_fn": 5, "cost_fp": 1}
PETS = "y,score\ncat,0.9\ndog,0.2\ncat,0.4\ndog,0.5\ncat,0.7\ndog,0.1\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys, undrawn):
    monkeypatch.chdir(tmp_path)
    Path("pets.csv").write_text(PETS)
    return lambda *arguments: (main(["report", *arguments]), *capsys.readouterr())


def test_the_page_lands_in_the_current_folder(run):
    status, out, err = run(EXAMPLE)
    report = ek.report(EXAMPLE)
    assert (status, err) == (0, "")
    assert out.startswith(repr(report).splitlines()[0]) and "give --cost-fn and --cost-fp" in out
    assert out.endswith("\n\nThe full report is in credit-report.html\n")
    assert Path("credit-report.html").read_text(encoding="utf-8") == report.to_html()


def test_with_json_a_page_needs_out(run):
    printed = run(EXAMPLE, "--json")
    assert os.listdir() == ["pets.csv"]
    assert run(EXAMPLE, "--json", "--out", "page.html") == printed and Path("page.html").exists()


FLAGS = {
    "--cost-fn amount --cost-fp 1,000": {"cost_fn": "amount", "cost_fp": 1000},
    "--prevalence 5% --min-precision 0.2": {"prevalence": 0.05, "min_precision": 0.2},
    "--max-alerts 1,000 --max-fpr 0.1": {"max_alerts": 1000, "max_fpr": 0.1},
    "--threshold -1 --lower-is-positive amount": {"threshold": -1, "lower_is_positive": "amount"},
    "--score boosting amount --score logistic": {"scores": ["boosting", "amount", "logistic"]},
    "--title March --unit EUR --cost-fn 5 --cost-fp 1": {"title": "March", "unit": "EUR", **COSTS},
}


@pytest.mark.parametrize("flags", FLAGS)
def test_flags_ask_what_arguments_ask_and_json_is_all_that_is_printed(run, flags):
    status, out, err = run(EXAMPLE, "--json", *flags.split())
    assert (status, json.loads(out), err) == (0, ek.report(EXAMPLE, **FLAGS[flags]).to_dict(), "")


def test_the_date_and_the_predicted_class_are_flags(run):
    loans = ek.datasets.credit()[:400]
    days = [f"{1 + row // 40:02}/0{1 + row % 2}/2026" for row in range(400)]
    sure = loans.logistic.clip(lower=1 - loans.logistic)
    table = loans[["bad"]].assign(said=(loans.logistic > 0.5) * 1, sure=sure, day=days)
    table.to_csv("dated.csv", index=False)
    flags = ["--label", "bad", "--score", "sure", "--predicted", "said", "--time", "day", "--json"]
    assert "--date-order" in run("dated.csv", *flags)[2]
    found = json.loads(run("dated.csv", *flags, "--date-order", "mdy")[1])
    given = {"predicted": "said", "time": "day", "date_order": "mdy"}
    assert found == ek.report("dated.csv", "bad", "sure", **given).to_dict()
    assert found["models"][0]["name"] == "sure (rebuilt)"


def test_reading_flags_reach_the_reader(run):
    Path("bare.txt").write_text("是|0,9\n否|0,2\n是|0,4\n否|0,5\n", encoding="gbk")
    flags = ["--encoding", "gbk", "--sep", "|", "--decimal", ",", "--header", "none"]
    found = json.loads(run("bare.txt", "--json", *flags)[1])
    assert (found["input"]["rows_used"], found["models"][0]["auc"]["estimate"]) == (4, 0.75)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.csv"], "missing.csv"),
        (["pets.csv"], "with --pos-label"),
        ([EXAMPLE, "--cost-fn", "5"], "both --cost-fn and --cost-fp"),
        ([EXAMPLE, "--cost-fn", "nan", "--cost-fp", "1"], "--cost-fn is nan"),
        ([EXAMPLE, "--label", "bad", "--score", "bad"], "--label or --score"),
        ([EXAMPLE, "--header", "9999"], "--header takes"),
        ([EXAMPLE, "--json", "--out", "no/folder.html"], "Cannot write"),
        (["pets.csv", "--pos-label", "cat", "--out", "./pets.csv"], "is the input"),
    ],
)
def test_an_error_names_flags_and_writes_nothing(run, arguments, message):
    status, out, err = run(*arguments)
    assert (status, out) == (1, "")
    assert err.startswith("Error: ") and message in err
    assert (os.listdir(), Path("pets.csv").read_text()) == (["pets.csv"], PETS)


def test_a_question_ends_with_the_flag_to_paste(run):
    path = str(Path(__file__).parent / "tables/files/doubtful/train_rows.csv")
    status, out, err = run(path)
    assert status == 1 and err.endswith("--where set=test\n")
    out = run(path, *err.split()[-2:], "--json")[1]
    assert json.loads(out) == ek.report(path, where={"set": "test"}).to_dict()


def test_arguments_are_spelled_as_flags_and_the_users_text_is_not(run):
    Path("odd.csv").write_text("label,a `label=...` b\ncost_fn,0.9\nsep=...,0.2\n")
    assert "'cost_fn', 'sep=...'. Say which is positive with --pos-label" in run("odd.csv")[2]
    assert "'a `label=...` b'" in run("odd.csv", "--label", "nothing")[2]
    assert "pass --header none." in run("odd.csv", "--header", "99")[2]


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"evalkit {version('evalkit')}\n"


def test_a_console_without_chinese_still_gets_the_findings(run):
    Path("in.csv").write_text(PETS.replace("score", "得分"), encoding="utf-8")
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "cp1252")) as console:
        run("in.csv", "--pos-label", "cat")
    assert b"\\u5f97\\u5206" in console.buffer.getvalue()
    assert "得分" in Path("in-report.html").read_text(encoding="utf-8")


def test_a_closed_pipe_is_no_error():
    command = [sys.executable, "-m", "evalkit", "report", EXAMPLE, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
