"""The button "Use this in every chapter" loses nothing."""

import os
import tomllib
from pathlib import Path

import pytest

import evalkit as ek
from evalkit.app import settings_file
from tests.form_user import User

FILE = Path("my_data.toml")
MINE = """# My own words
path = './mine.csv'   # from the ward
label = "bad"
pos_label = 1
scores = ["boosting", "logistic"]  # the new one first
cost_fn = 5  # agreed in March
cost_fp = 1
time = "day"

[where]
# Only these two have finished.
site = ["a", "b"]
"""


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch, undrawn):
    monkeypatch.delenv("EVALKIT_MY_DATA")
    (tmp_path / "course/zh").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "course")
    loans = ek.datasets.credit()[["bad", "logistic", "boosting"]][:300]
    days = [f"2026-01-{1 + row // 10:02}" for row in range(300)]
    loans.assign(day=days, site=[*"abc"] * 100).to_csv("mine.csv", index=False)
    FILE.write_text(MINE)


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def settings():
    return settings_file.load(FILE)[1]


def test_the_form_opens_on_the_settings_and_an_idle_press_changes_nothing():
    user, before = User(), files()
    shown = [user.values(name) for name in ("time", "cost_fn", "where")]
    assert shown == [["day"], ["5"], ["site=a", "site=b"]]
    assert user.form.report.to_dict() == ek.report("mine.csv", **settings()).to_dict()
    assert "Saved" in user.keep() and "Saved" in user.keep()
    assert files() == before


def test_a_press_changes_only_what_was_changed_and_no_backup_is_overwritten():
    user = User()
    user.answer(cost_fn="7")
    user.keep()
    assert FILE.read_text() == (second := MINE.replace("cost_fn = 5", "cost_fn = 7"))
    user.answer(where=["site=c"], time="")
    user.keep()
    assert settings()["where"] == {"site": "c"} and "time" not in settings()
    for line in '# time = "day"', "# Only these two have finished.", "# agreed in March":
        assert line in FILE.read_text()
    backups = [Path(f"my_data.previous{n}.toml").read_text() for n in ("", "-2")]
    assert backups == [MINE, second]


def test_an_edit_made_while_the_form_is_open_stays():
    user = User()
    FILE.write_text('title = "By hand"\n' + MINE.replace("cost_fp = 1", "cost_fp = 2"))
    user.answer(cost_fn="7")
    user.keep()
    assert [settings()[name] for name in ("title", "cost_fp", "cost_fn")] == ["By hand", 2, 7]
    assert user.values("cost_fp") == ["2"]


@pytest.mark.parametrize("uploaded", [False, True])
def test_another_file_gets_no_old_setting_and_both_editions_find_it(uploaded, monkeypatch):
    content = ek.datasets.example_file().read_bytes()
    monkeypatch.chdir("zh")
    Path("new.csv").write_bytes(content)
    user = User()
    user.upload(content, name="new.csv") if uploaded else user.do("open", path="new.csv")
    user.answer(max_fpr="10%")
    user.keep()
    monkeypatch.chdir("..")
    assert settings().keys() == {"label", "pos_label", "scores", "max_fpr"}
    assert "# agreed in March" in FILE.read_text() and "# My own words" in FILE.read_text()
    assert (ek.my_data().source, len(ek.my_data().y_true)) == ("new.csv", 1000)
    assert User().values("max_fpr") == ["0.1"]


def test_settings_in_a_folder_above_are_read_but_not_replaced(monkeypatch):
    above = settings()
    Path("other").mkdir()
    monkeypatch.chdir("other")
    user = User()
    user.answer(cost_fn="7")
    user.keep()
    assert Path("../my_data.toml").read_text() == MINE
    assert settings() == above | {"cost_fn": 7} and ek.my_data().source == "mine.csv"


def test_a_table_that_the_variable_names_is_opened_and_kept(monkeypatch):
    monkeypatch.setenv("EVALKIT_MY_DATA", "mine.csv")
    user, table = User(), Path("mine.csv").read_bytes()
    assert user.form.data.source == "mine.csv" and "Saved" in user.keep()
    assert Path("mine.csv").read_bytes() == table


@pytest.mark.parametrize(
    "answers, reason",
    [
        ({"cost_fp": ""}, "both “Cost of a miss” and “Cost of a false alarm”"),
        ({"time": "", "threshold": "0.5", "where": ["bad=1"]}, "only one class"),
    ],
)
def test_what_the_chapters_could_not_use_is_refused(answers, reason):
    user, before = User(), files()
    user.answer(**answers)
    assert user.form.report and reason in user.keep() and files() == before


@pytest.mark.parametrize("writes", range(3))
@pytest.mark.parametrize("failure", [OSError("No space left"), KeyboardInterrupt()])
def test_a_write_that_fails_halfway_leaves_every_file_as_it_was(monkeypatch, failure, writes):
    before, write, room = files(), Path.write_bytes, [writes]

    def write_until_full(path, content):
        write(path, content if room[0] else content[:9])
        if not room[0]:
            raise failure
        room[0] -= 1

    monkeypatch.setattr(Path, "write_bytes", write_until_full)
    with pytest.raises(type(failure)):
        settings_file.save(Path("sent.csv"), b"label,score", {})
    assert files() == before


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes, and links need a right")
def test_a_link_and_a_private_mode_stay_and_a_read_only_file_is_left():
    real = FILE.rename("real.toml")
    real.chmod(0o600)
    FILE.symlink_to(real)
    settings_file.save(Path("mine.csv"), None, {"title": 'a "b"\\ 得分\x7f\n'})
    assert FILE.is_symlink() and real.stat().st_mode & 0o777 == 0o600
    assert tomllib.loads(real.read_text(encoding="utf-8"))["title"] == 'a "b"\\ 得分\x7f\n'
    real.chmod(0o400)
    with pytest.raises(ValueError, match="read-only"):
        settings_file.save(Path("mine.csv"), None, {})


def test_settings_that_cannot_be_read_are_named_and_kept_and_newer_ones_are_left():
    FILE.write_text("path = mine.csv")
    user = User()
    assert "my_data.toml" in user.problem and user.form.report is None
    user.do("open", path="mine.csv")
    assert "Saved" in user.keep() and settings()["label"] == "bad"
    assert Path("my_data.previous.toml").read_text() == "path = mine.csv"
    FILE.write_text("format_version = 2")
    assert "newer" in user.keep() and FILE.read_text() == "format_version = 2"


def test_a_column_that_has_gone_can_be_taken_back():
    FILE.write_text('weight = "gone"\n' + MINE)
    user = User()
    assert user.roles["gone"] == "weight" and "gone" in user.problem
    user.give(gone="")
    assert user.form.report and "gone" not in user.roles


@pytest.mark.parametrize(
    "line",
    [
        *('header = "x"', "header = 1.5", "sep = 3", "encoding = 5", "sheet = [1]", "title = 5"),
        *('prevalence = "5%"', "max_fpr = true", "by = ['site']", "where = 3", "scores = [[1]]"),
        *("label = 2026-01-01", "cost_fn = [1]", "date_order = 3", "decimal = 1", "ignore = {}"),
    ],
)
def test_a_value_of_the_wrong_kind_is_named(line):
    FILE.write_text(f'path = "mine.csv"\n{line}')
    with pytest.raises(ValueError, match=f"^my_data.toml: .*{line.split()[0]}"):
        ek.my_data()
