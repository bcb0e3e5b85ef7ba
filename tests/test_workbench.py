import json
from base64 import b64decode
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from ipywidgets.embed import dependency_state

import evalkit as ek
from evalkit.app.fields import FIELDS
from evalkit.app.form import answers, screen
from tests.form_user import User

pytestmark = pytest.mark.usefixtures("undrawn")
FILES, EXAMPLE = Path(__file__).parent / "tables/files", ek.datasets.example_file()
PETS = b"y,score\ncat,0.9\ndog,0.2\ncat,0.4\ndog,0.5\ncat,0.7\ndog,0.1\n"


@pytest.fixture
def user():
    return User()


@pytest.fixture
def open_loans(tmp_path):
    """The form on 200 loans with one model, and these columns as well."""

    def open_loans(**columns):
        loans = ek.datasets.credit()[:200]
        table = pd.DataFrame({"label": loans.bad, "score": loans.logistic, **columns})
        table.to_csv(tmp_path / "loans.csv", index=False)
        return User(tmp_path / "loans.csv")

    return open_loans


def assert_shows_only(user, problem):
    form = user.form
    assert form.data is form.report is form.explorer is None
    assert not (form._findings.value or form._evidence.value or form._explorer_box.children)
    assert problem in user.problem and repr(form) == user.problem


def assert_reports(user, file, **arguments):
    assert user.form.report.to_dict() == ek.report(file, **arguments).to_dict()


def test_every_argument_has_a_place():
    assert {*screen.SHOWN, *answers.ROLES} == FIELDS.keys()


def test_it_opens_on_the_example_with_results(user, monkeypatch):
    monkeypatch.undo()  # Draw the picture after all.
    form = user.form
    bundle = form._repr_mimebundle_()
    assert bundle["text/plain"] == repr(ek.report(EXAMPLE))
    assert b64decode(bundle["image/png"]).startswith(b"\x89PNG")
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert form.explorer.threshold == form.report.to_dict()["models"][0]["threshold"]
    assert user.roles == {"bad": "label", "logistic": "scores", "boosting": "scores"}
    assert user.values("pos_label") == ["1"]


def test_results_follow_the_controls(user):
    user.give(logistic="")
    user.answer(cost_fn="5")
    assert user.form.report.to_dict()["criterion"] == "f1"
    user.answer(cost_fp="1")
    assert_reports(user, EXAMPLE, scores="boosting", ignore="logistic", cost_fn=5, cost_fp=1)
    assert user.form._explorer_box.children == (user.form.explorer,)
    user.answer(pos_label="0")
    assert user.form.data.y_true.sum() == 700


def test_a_new_score_joins_those_that_were_found(user):
    user.give(amount="lower_is_positive")
    data = user.form.data
    assert ({*data.scores}, data.lower_is_positive) == ({*user.roles} - {"bad"}, ("amount",))
    assert user.roles["amount"] == "lower_is_positive" and len(data.scores) == 3
    user.give(amount="weight")
    assert (len(user.form.data.scores), user.form.data.roles) == (2, {"weight": "amount"})


def test_a_cluster_that_is_taken_back_stays_away(open_loans):
    user = open_loans(patient_id=np.arange(200) // 2)
    assert user.roles["patient_id"] == "cluster"
    user.give(patient_id="")
    user.answer(title="Again")
    assert user.form.data.cluster is None and user.roles["patient_id"] == "ignore"
    user.give(patient_id="cluster")
    assert user.form.data.cluster is not None


@pytest.mark.parametrize(
    "typed, problem",
    [("five", "neither a number nor"), ("5k", "neither a number nor"), ("-1", "miss” is -1")],
)
def test_a_bad_cost_is_explained_and_blanks_no_role(user, typed, problem):
    roles = user.roles
    user.answer(cost_fp="1", cost_fn=typed)
    assert_shows_only(user, problem)
    assert (user.roles, user.values("pos_label"), user.values("cost_fn")) == (roles, ["1"], [typed])
    user.answer(cost_fn="5")
    assert user.form.explorer.cost_fn == 5 and not user.problem


def test_a_cost_may_come_with_its_currency_but_not_with_two(user):
    user.answer(cost_fn="1,200 EUR", cost_fp="10")
    assert_reports(user, EXAMPLE, cost_fn=1200, cost_fp=10, unit="EUR")
    assert "1,200 EUR" in repr(user.form)
    user.answer(cost_fp="$10")
    assert_shows_only(user, "$10")
    user.answer(cost_fn="amount")
    assert_reports(user, EXAMPLE, cost_fn="amount", cost_fp=10, unit="$")
    assert user.roles["amount"] == "cost_fn"


def test_a_failed_file_takes_the_old_results_away_for_good(user):
    user.do("open", path="missing.csv")
    user.answer(cost_fn="5")
    assert_shows_only(user, "Cannot open")
    user.do("example")
    assert user.form.data.rows_used == 1000


def test_what_was_set_applies_to_one_file(user):
    user.answer(threshold="0.3", prevalence="5%", sep=";")
    assert user.form.data is None
    user.upload(PETS.replace(b"cat", b"1").replace(b"dog", b"0"))
    assert user.form.data.sep == "," and user.form.report.to_dict()["criterion"] == "f1"
    assert user.values("prevalence") == []


def test_an_upload_is_put_together_and_a_replaced_one_ignored(user):
    content, expected = EXAMPLE.read_bytes(), user.form.report.to_dict()["models"]
    user.upload(b"x" * 20000, 0, ticket="replaced", piece=5000)
    assert user.form.report is None
    user.upload(content, 0, piece=5000)
    user.upload(b"x" * 20000, 5000, ticket="replaced", piece=5000)
    for offset in range(5000, len(content), 5000):
        user.upload(content, offset, piece=5000)
    assert (user.form.data.source, user.form.report.to_dict()["models"]) == ("up.csv", expected)


def test_an_empty_or_refused_upload_is_explained(user):
    user.do("no_upload", problem="big.csv holds 120 MB")
    user.do("open", path="")
    assert_shows_only(user, "120 MB")
    user.upload(b"")
    assert_shows_only(user, "empty")
    user.upload(PETS, piece=0)
    assert_shows_only(user, "Choose it again")
    user.upload(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n" + bytes(range(256)), name="scores.pdf")
    assert_shows_only(user, "PDF")


def test_the_everyday_questions_and_numbers_as_people_type_them(user):
    user.answer(prevalence="5%", min_recall="0,8")
    expected = ek.report(EXAMPLE, prevalence=0.05, min_recall=0.8)
    user.do("download", ticket="a")
    page = expected.to_html().encode()
    assert user.replies[-1] == ({"ticket": "a", "name": "credit-report.html"}, [page])
    user.answer(cost_fn="1,000", cost_fp="1")
    assert_shows_only(user, "Costs and “Recall at least”")
    assert "min_recall" in user.screen["asked"]


def test_a_question_names_its_file_and_field_and_a_second_upload_keeps_the_answer(user):
    user.upload(PETS, name="pets.csv")
    assert_shows_only(user, "pets.csv")
    assert "“Positive class”" in user.problem and user.roles == {"y": "label", "score": "scores"}
    assert user.options("pos_label") == ["cat", "dog"]
    user.answer(pos_label="cat")
    user.upload(PETS + b"cat,0.8\n", name="pets.csv")
    assert user.form.data.y_true.tolist() == [True, False] * 3 + [True]


def test_a_question_on_rows_keeps_the_label_and_one_click_answers_it():
    user = User(FILES / "doubtful/train_rows.csv")
    assert_shows_only(user, "“Rows to keep”")
    assert "label" in user.roles.values() and "where" in user.screen["asked"]
    assert user.screen["suggestion"] == "“Rows to keep” (set=test)"
    user.do("accept")
    assert user.form.data.rows_used == 80 and user.values("where") == ["set=test"]


def test_a_confidence_is_rebuilt_from_the_predicted_class_in_the_chapters_too(
    open_loans, monkeypatch, tmp_path
):
    monkeypatch.setenv("EVALKIT_MY_DATA", str(tmp_path / "mine.toml"))
    loans = ek.datasets.credit()[:200]
    sure = np.maximum(loans.logistic, 1 - loans.logistic)
    user = open_loans(score=sure, said=np.where(loans.logistic > 0.5, "red", "blue"))
    user.give(said="predicted")
    assert "predicted" in user.screen["asked"] and "said=red" in user.options("predicted")
    user.answer(predicted=["said=red"])
    user.give(score="scores")
    assert user.roles == {"label": "label", "score": "scores", "said": "predicted"}
    auc = user.form.report.to_dict()["models"][0]["auc"]["estimate"]
    assert auc == pytest.approx(ek.roc_auc(loans.bad, loans.logistic))
    user.keep()
    assert ek.my_data().y_score == pytest.approx(loans.logistic)


def test_the_date_is_a_field_and_a_role(open_loans):
    user = open_loans(day=[f"{1 + row // 20:02}/0{1 + row % 2}/2026" for row in range(200)])
    user.answer(time="day")
    assert user.roles["day"] == "time" and "date_order" in user.screen["asked"]
    user.answer(date_order="mdy")
    assert str(user.form.data.time.max()).startswith("2026-10-02")
    user.give(day="")
    assert user.values("time") == [] and user.form.data.time is None


def test_no_state_that_could_be_saved_holds_a_value_of_an_unused_column(open_loans):
    user = open_loans(doctor=["Dr Ames", "Dr Bell"] * 100)
    for answer in {}, {"where": ["doctor=nobody"]}:
        user.answer(**answer)
        assert "Dr Ames" in json.dumps(user.screen)
        saved = [dependency_state(user.form, drop_defaults=False), user.form._repr_mimebundle_()]
        assert "Dr Ames" not in json.dumps(saved)
