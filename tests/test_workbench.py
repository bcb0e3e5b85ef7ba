from base64 import b64decode
from pathlib import Path
from unittest.mock import Mock

import pytest

import evalkit as ek

pytestmark = pytest.mark.usefixtures("undrawn")
FILES = Path(__file__).parent / "tables/files"
PETS = b"y,score\ncat,0.9\ndog,0.2\ncat,0.4\ndog,0.5\ncat,0.7\ndog,0.1\n"


@pytest.fixture
def form():
    return ek.workbench()


def send(form, content, offset, name="up.csv", ticket="a", piece=5000):
    """One piece of an upload, as the browser sends it."""
    message = {"ticket": ticket, "name": name, "size": len(content), "offset": offset}
    form._upload._handle_custom_msg(message, [memoryview(content[offset : offset + piece])])


def assert_shows_only(form, problem):
    assert form.data is form.report is form.explorer is None
    assert not (form._findings.value or form._evidence.value or form._explorer_box.children)
    assert problem in repr(form) and "ek-problem" in form._status.value


def test_it_opens_on_the_example_with_results(form, monkeypatch):
    monkeypatch.undo()  # Draw the picture after all.
    bundle = form._repr_mimebundle_()
    assert bundle["text/plain"] == repr(ek.report(ek.datasets.example_file()))
    assert b64decode(bundle["image/png"]).startswith(b"\x89PNG")
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert form.data.rows_used == 1000
    assert form.explorer.threshold == form.report.to_dict()["models"][0]["threshold"]
    chosen = [form._fields[name].value for name in ("label", "pos_label", "scores")]
    assert chosen == ["bad", "1", ("logistic", "boosting")]


def test_results_follow_the_controls(form):
    form._fields["scores"].value = ("boosting",)
    form._fields["cost_fn"].value = "5"
    assert form.report.to_dict()["criterion"] == "f1"
    form._fields["cost_fp"].value = "1"
    expected = ek.report(ek.datasets.example_file(), scores="boosting", cost_fn=5, cost_fp=1)
    assert form.report.to_dict() == expected.to_dict()
    assert form._explorer_box.children == (form.explorer,)
    form._fields["pos_label"].value = "0"
    assert form.data.y_true.sum() == 700


@pytest.mark.parametrize("typed, problem", [("five", "no column 'five'"), ("-1", "miss” is -1")])
def test_a_bad_cost_is_explained_and_can_be_corrected(form, typed, problem):
    form._fields["cost_fp"].value, form._fields["cost_fn"].value = "1", typed
    assert_shows_only(form, problem)
    form._fields["cost_fn"].value = "5"
    assert form.explorer.cost_fn == 5 and not form._status.value


def test_a_failed_file_takes_the_old_results_away_for_good(form):
    form._path.value = "<b>.csv"
    form._fields["cost_fn"].value = "5"
    assert_shows_only(form, "Cannot open")
    assert "<b>" not in form._status.value


def test_what_was_set_applies_to_one_file(form):
    form._fields["threshold"].value, form._fields["prevalence"].value = "0.3", "5%"
    form._fields["sep"].value = ";"
    assert form.data is None
    send(form, PETS.replace(b"cat", b"1").replace(b"dog", b"0"), 0)
    assert form.data.sep == "," and form.report.to_dict()["criterion"] == "f1"
    assert form._fields["prevalence"].value == ""


def test_an_upload_is_put_together_and_a_replaced_one_ignored(form):
    content = ek.datasets.example_file().read_bytes()
    expected = form.report.to_dict()["models"]
    send(form, b"x" * 20000, 0, ticket="replaced")
    assert form.report is None
    send(form, content, 0)
    send(form, b"x" * 20000, 5000, ticket="replaced")
    for offset in range(5000, len(content), 5000):
        send(form, content, offset)
    assert (form.data.source, form.report.to_dict()["models"]) == ("up.csv", expected)


def test_an_empty_or_refused_upload_is_explained(form):
    form._upload._handle_custom_msg({"problem": "big.csv holds 120 MB"}, [])
    assert_shows_only(form, "120 MB")
    form._open_path()
    assert_shows_only(form, "120 MB")
    send(form, b"", 0)
    assert_shows_only(form, "empty")
    send(form, PETS, 0, piece=0)
    assert_shows_only(form, "Choose it again")


def test_the_everyday_questions_and_numbers_as_people_type_them(form):
    form._fields["prevalence"].value, form._fields["min_recall"].value = "5%", "0,8"
    expected = ek.report(ek.datasets.example_file(), prevalence=0.05, min_recall=0.8)
    assert form.report.to_dict() == expected.to_dict()
    form._send_page(button := Mock(), {}, [])
    button.send.assert_called_with({"name": "credit-report.html"}, [expected.to_html().encode()])
    form._fields["cost_fn"].value, form._fields["cost_fp"].value = "1,000", "1"
    assert_shows_only(form, "Costs and “Recall at least”")
    form._fields["min_recall"].value = ""
    assert form.report.to_dict()["costs"]["fn"] == 1000


def test_a_question_names_its_file_and_field_and_a_second_upload_keeps_the_answer(form):
    send(form, PETS, 0, name="pets.csv")
    assert_shows_only(form, "pets.csv")
    assert "“Positive class”" in repr(form) and form._fields["label"].value == "y"
    form._fields["pos_label"].value = "cat"
    send(form, PETS + b"cat,0.8\n", 0, name="pets.csv")
    assert form.data.y_true.tolist() == [True, False] * 3 + [True]


def test_the_form_asks_and_rebuilds_as_the_reader_does():
    form = ek.workbench(FILES / "exports/label_is_prediction.csv")
    assert_shows_only(form, "hateful")
    assert "“Label”" in repr(form)
    form._fields["label"].value = "hateful"
    assert form.data.label == "hateful"

    form = ek.workbench(FILES / "exports/pycaret3_rare.csv")
    form._fields["cost_fn"].value, form._fields["cost_fp"].value = "5", "1"
    assert form.report.to_dict()["models"][0]["auc"]["estimate"] == pytest.approx(0.83875)
    form._fields["scores"].value = ("prediction_score",)
    found = form.report.to_dict()
    codes = [doubt["code"] for doubt in found["doubts"]]
    assert "confidence_scores" in codes and "reversed_scores" not in codes
    assert found["recommended_model"] is None


def test_a_question_opens_its_fields_and_offers_its_candidates():
    form = ek.workbench(FILES / "doubtful/train_rows.csv")
    assert_shows_only(form, "“Rows to keep” (set=test)")
    assert [form._sections[name].selected_index for name in ("where", "sep")] == [0, None]
    form._fields["where"].value = ("set=test",)
    form._fields["title"].value = "March"
    assert form.data.rows_used == 80 and repr(form).startswith("March")
    form._fields["header"].value = "9999"
    assert form._sections["header"].selected_index == 0
