"""The review's Python side. tests/browser/test_review.py has the marking and the schedule."""

import json

import numpy as np
import pytest

import evalkit as ek
from evalkit._support.findings import InputError
from evalkit.practice import record

ENTRY = {"format": 1, "time": "2026-03-01T17:45:00.000+08:00", "skill": "kappa", "right": True}


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("EVALKIT_RECORD", str(tmp_path / "new folder" / "review.jsonl"))
    return record.path()


def give(review, *entries):
    return review._reply({"id": "1", "entries": [*entries]})


def test_what_a_notebook_saves_is_small_and_holds_nothing_of_the_record(file):
    def saved(review):
        return repr(review), review._still(), review.get_state()["_data"]

    before, review = saved(ek.review(chapters=13)), ek.review(chapters=13)
    assert not file.parent.exists()
    give(review, ENTRY)
    assert saved(review) == saved(ek.review(chapters=13)) == before
    assert len(json.dumps(before)) < 1500
    assert ENTRY["time"] not in review.to_html() + str(review.get_state())


def test_two_notebooks_add_to_one_record(file):
    first, second, other = ek.review(4), ek.review(), ENTRY | {"right": False}
    give(first, ENTRY)
    give(second, other)
    assert [json.loads(line) for line in give(first)["lines"] if line] == [ENTRY, other]


def test_a_line_that_was_cut_short_spoils_no_other(file):
    file.parent.mkdir()
    file.write_bytes(b'{"format": 1, "ti\xff')
    assert json.loads(give(ek.review(), ENTRY)["lines"][-1]) == ENTRY


def test_a_record_that_cannot_be_written_is_reported(file):
    file.parent.write_text("A file, where the folder should be.")
    assert give(ek.review(), ENTRY)["kept"] is False


def test_the_record_is_in_the_home_folder_except_in_tests(tmp_path, monkeypatch):
    assert record.path() is None and give(ek.review(), ENTRY)["kept"] is False
    monkeypatch.delenv("EVALKIT_RECORD")
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    assert record.path() == tmp_path / ".evalkit/review.jsonl"


def test_a_seed_fixes_the_first_round():
    def first_round(chapters, seed):
        return ek.review(chapters, seed)._data["firstRound"]

    assert first_round(None, 7) == first_round(None, np.int64(7)) != first_round(None, 8)
    assert len({question["skill"] for question in first_round(None, 7)}) == 8
    assert len({question["html"] for question in first_round(4, 0)}) == 6


@pytest.mark.parametrize("chapters", [[1, 2], (1, 2, 1), range(1, 3), np.array([1, 2])])
def test_chapters_may_be_any_sequence(chapters):
    assert [lesson["number"] for lesson in ek.review(chapters)._data["lessons"]] == [1, 2]


@pytest.mark.parametrize("chapters", [0, 14, "4", 4.5, [], [1, 99], [[1]]])
def test_other_chapters_are_refused(chapters):
    with pytest.raises(InputError) as error:
        ek.review(chapters)
    assert error.value.code == "bad_chapters" and "13" in str(error.value)


@pytest.mark.parametrize("seed", ["monday", -1, 0.5])
def test_a_seed_must_be_a_whole_number(seed):
    with pytest.raises(InputError, match="seed"):
        ek.review(seed=seed)


def test_an_error_in_a_skill_reaches_the_browser(monkeypatch):
    monkeypatch.setattr("evalkit.practice.bank.Skill.question", lambda skill, seed: 1 / 0)
    reply = ek.review(13)._reply({"id": "1", "questions": [["kappa", 0]]})
    assert reply == {"id": "1", "error": "ZeroDivisionError: division by zero"}
