import json
import os
import re
from base64 import b64decode
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.metrics import average_precision_score, brier_score_loss, roc_auc_score

import evalkit as ek
from evalkit.app.reporting.page import MARKUP

AWKWARD = ["bell\a", "</script>", "<b>", "$x_$", "_x", "模型甲", "{x}", "a\\b & \"c\" 'd'", "<!--"]


def cases(size=600, shift=0.0, seed=0):
    """Outcomes with their true probabilities."""
    rng = np.random.default_rng(seed)
    chance = expit(rng.normal(shift, 1.5, size))
    return (rng.random(size) < chance).astype(int), chance


def report_on(y, costs=(None, None), **scores):
    frame = pd.DataFrame({"y": y, **scores})
    return ek.report(frame, "y", list(scores), cost_fn=costs[0], cost_fp=costs[1])


def codes(report):
    return {doubt["code"] for doubt in report.to_dict()["doubts"]}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data)


def test_numbers_agree_with_scikit_learn_and_brute_force():
    frame = ek.datasets.credit()
    found = ek.report(ek.datasets.example_file(), cost_fn=5, cost_fp=1).to_dict()
    assert (found["best_model"], found["costs"]["without_model"]) == ("logistic", 700)
    for model in found["models"]:
        y, score = frame.bad.to_numpy(), frame[model["name"]].to_numpy()
        assert model["auc"]["estimate"] == pytest.approx(roc_auc_score(y, score), abs=1e-14)
        assert model["average_precision"] == pytest.approx(average_precision_score(y, score))
        assert model["calibration"]["brier"] == pytest.approx(brier_score_loss(y, score))
        bills = {t: 5 * np.sum(y & (score < t)) + np.sum(~y & (score >= t)) for t in score}
        assert bills[model["threshold"]] == model["tuned"]["cost"] == min(bills.values())
        assert model["held_out"]["cost"]["estimate"] > model["tuned"]["cost"]
        assert model["held_out"]["thresholds"] == [model["threshold"]]


def test_a_path_a_frame_arrays_and_read_scores_give_the_same_findings(undrawn):
    path, loans = ek.datasets.example_file(), ek.datasets.credit()
    reports = [ek.report(data) for data in (path, loans, ek.read_scores(path))]
    reports.append(ek.report(list(loans.bad), dict(loans[["logistic", "boosting"]])))
    assert all(report.to_dict()["models"] == reports[0].to_dict()["models"] for report in reports)
    assert str(path.parent) not in repr(reports[0]) + reports[0].to_html()
    assert "no clear winner" in repr(reports[0]) and "does not mean equal" in repr(reports[0])
    assert reports[0].to_dict()["recommended_threshold"] is None and ">=" not in repr(reports[0])
    with pytest.raises(ValueError, match="read already"):
        ek.report(ek.read_scores(path), label="bad")


def test_a_real_gap_names_the_winner():
    assert "“boosting” ranks best" in repr(ek.report(ek.datasets.spam()))


def test_the_format_keeps_its_keys():
    found = ek.report(ek.datasets.example_file()).to_dict()
    assert found["format_version"] == 1
    assert " ".join(found) == (
        "format_version level input criterion costs best_model models comparisons doubts "
        "limits prevalence recommended_model recommended_by leads "
        "recommended_threshold use_no_model groups title verdict change periods"
    )
    assert " ".join(found["models"][0]) == (
        "name auc average_precision threshold flags tuned held_out diagnostic_accuracy "
        "calibration lower_is_positive at_limit"
    )
    comparison = "model_a model_b difference z p_value p_adjusted significant metric"
    assert " ".join(found["comparisons"][0]) == comparison


def test_many_models_allow_for_every_pair():
    y, chance = cases()
    rng = np.random.default_rng(1)
    scores = {f"m{i}": chance + rng.normal(0, 0.04 * i, len(y)) for i in range(8)}
    gaps = report_on(y, **scores).to_dict()["comparisons"]
    assert len(gaps) == 7
    for gap in gaps:
        alone = ek.compare_auc(y, scores[gap["model_a"]], scores[gap["model_b"]])
        assert gap["p_adjusted"] == min(1, 28 * alone.p_value)
        assert gap["significant"] == (gap["difference"]["low"] > 0) == (gap["p_adjusted"] < 0.05)
    assert {gap["significant"] for gap in gaps} == {True, False}


Y, CHANCE = cases()


@pytest.mark.parametrize(
    ("y", "score", "expected"),
    [
        (Y, CHANCE, set()),
        (Y, 1000 * CHANCE - 300, set()),
        (Y, np.rint(100 * CHANCE).astype(int), set()),
        (Y, -CHANCE, {"reversed_scores"}),
        (Y, (CHANCE > 0.5).astype(int), {"hard_predictions"}),
        (Y, np.full(len(Y), 0.3), {"constant_scores"}),
        (Y, CHANCE**4, {"poor_calibration"}),
        (Y, 2 * Y + CHANCE, {"perfect_separation"}),
        (Y, 9 * CHANCE[::-1], {"near_chance"}),
        (Y, np.r_[np.nan, CHANCE[1:]], {"rows_left_out"}),
        (*cases(shift=-4.5), {"few_positives"}),
        (*cases(shift=4.5), {"few_negatives"}),
    ],
)
def test_each_fault_raises_its_doubt_and_no_other(y, score, expected):
    report = report_on(y, score=score)
    assert codes(report) == expected
    assert "nan" not in repr(report)


def test_calibrated_scores_are_seldom_called_poor():
    reports = [report_on(y, p=p) for y, p in (cases(200, -1, seed) for seed in range(30))]
    assert sum("poor_calibration" in codes(report) for report in reports) <= 2


@pytest.mark.parametrize("costs", [(None, None), (0, 1)])
@pytest.mark.parametrize("y", [[0, 1], [0, 0, 0, 1], [0, 0, 1, 1], [1, 0, 1, 0, 0, 1, 0]])
def test_tiny_files_get_a_report_in_valid_json(y, costs, request):
    if (len(y), costs) != (2, (0, 1)):  # The smallest is the hardest to draw.
        request.getfixturevalue("undrawn")
    report = report_on(y, costs, rising=np.linspace(0, 1, len(y)), flat=np.full(len(y), 0.5))
    found = report.to_dict()
    assert found == json.loads(json.dumps(found, allow_nan=False))
    assert (found["models"][0]["held_out"] is None) == (sum(y) == 1)
    assert "few_positives" in codes(report)
    assert not any("nan" in cell.split() for cell in Page(report.to_html()).texts)


@pytest.mark.parametrize(("costs", "whom"), [((1, 1000), "nobody"), ((1000, 1), "everybody")])
def test_a_rule_that_needs_no_model_is_said_in_words(costs, whom):
    report = report_on([1, 0, 0, 1, 1, 0] * 20, costs, score=[1, 2, 3, 4, 5, 6] * 20)
    model = report.to_dict()["models"][0]
    assert repr(report).startswith(f"Use no model: the best rule is flagging {whom}.")
    assert (model["flags"], model["threshold"]) == (whom, None if whom == "nobody" else 1)


def test_noise_seldom_gets_a_rule():
    rng = np.random.default_rng(0)
    noise = [report_on(Y, (1, 1), score=rng.random(len(Y))).to_dict() for _ in range(15)]
    assert sum(found["recommended_threshold"] is not None for found in noise) <= 1


def test_names_stay_text_and_every_figure_is_valid_svg():
    frame = pd.DataFrame({"<i>": np.where(Y, "</title><u>", "坏"), "site": ["$x_$", "<\x01"] * 300})
    frame = frame.assign(**dict.fromkeys(AWKWARD, 9 * CHANCE) | {"bell\a": CHANCE})
    report = ek.report(frame, "<i>", AWKWARD, "</title><u>", max_fpr=0.1, by="site")
    page, in_notebook = Page(report.to_html()), Page(report._repr_html_())
    tags = [tag for tag, attributes in page.tags + in_notebook.tags]
    assert not {"b", "i", "u"} & set(tags) and tags.count("script") == 1
    assert all(name in page.texts for name in AWKWARD)
    assert "Which model is better?" in in_notebook.texts and "$x_$" in in_notebook.texts
    svgs = [found["src"] for tag, found in page.tags if tag == "img" and "svg" in found["src"][:20]]
    assert len([ElementTree.fromstring(b64decode(s.partition(",")[2])) for s in svgs]) == 8


def test_the_page_is_whole_in_itself_and_the_same_each_time():
    html = report_on(Y, score=CHANCE).to_html()
    tags = Page(html).tags
    assert ("html", {"lang": "en"}) in tags
    links = [found[name] for tag, found in tags for name in ("src", "href") if name in found]
    assert all(link.startswith("data:") for link in links)
    assert [bool(found["alt"]) for tag, found in tags if tag == "img"] == [True] * 4
    assert html == report_on(Y, score=CHANCE).to_html()


def test_a_columns_values_appear_only_when_it_is_asked_for(undrawn):
    frame = pd.DataFrame({"y": Y, "score": CHANCE, "site": ["secret one", "secret two"] * 300})
    report = ek.report(frame)
    assert "secret" not in repr(report) + report.to_html() + json.dumps(report.to_dict())
    assert "'site'" in repr(report) and "secret one" in repr(ek.report(frame, by="site"))


def test_the_page_opens_with_advice_in_the_users_words_and_holds_no_python(undrawn):
    frame = pd.DataFrame({"y": np.where(Y, "churned", "stayed"), "score": CHANCE, "low": -CHANCE})
    options = {"pos_label": "churned", "cost_fn": 5, "cost_fp": 1, "title": "Q3", "unit": "EUR"}
    pages = (ek.report(frame, "y", name, **options).to_html() for name in ("score", "low"))
    good, void = (" ".join(Page(html.partition("<main")[2]).texts) for html in pages)
    assert re.search(r"Q3\s+Flag a case .* 1,000 cases.* “churned”.* EUR \(-?\d+ to \d+\)", good)
    assert "looks reversed" in void and not re.search("lower_is_pos|pos_label|scores=", void)


def test_the_page_says_when_several_classes_are_the_negatives(undrawn):
    frame = pd.DataFrame({"y": ["a", "b", "c"] * 200, "score": CHANCE})
    report = ek.report(frame, "y", pos_label="a")
    assert "against the rest" in report.to_html() and "class_against_rest" in codes(report)


@pytest.mark.parametrize("name", ["in.csv", "in.html"])
@pytest.mark.parametrize("read", [Path, ek.read_scores])
def test_the_input_is_never_overwritten(tmp_path, monkeypatch, undrawn, name, read):
    monkeypatch.chdir(tmp_path)
    content = ek.datasets.example_file().read_bytes()
    Path(name).write_bytes(content)
    try:
        Path("soft.html").symlink_to(name)
    except OSError:
        pytest.skip("Windows lets only some users make a symbolic link")
    os.link(name, "hard.html")
    Path("sub").mkdir()
    report = ek.report(read(name))
    refused = [name, tmp_path / name, f"sub/../{name}", "soft.html", "sub", "new.csv"]
    for spelling in refused + ["hard.html"] * (read is Path):
        with pytest.raises(ValueError, match="must not replace"):
            report.save(spelling)
    if read is not Path:  # It does not know the file's folder, but a new file breaks the link.
        report.save("hard.html")
    assert Path(name).read_bytes() == content


def test_a_save_is_whole_or_nothing_and_respects_permissions(tmp_path, monkeypatch, undrawn):
    def fill_the_disk(path, text, **options):
        path.write_bytes(b"half")
        raise OSError(28, "No space left on device")

    out, report = tmp_path / "out.html", report_on(Y, score=CHANCE)
    out.write_text("old")
    out.chmod(0o600)
    with monkeypatch.context() as patch, pytest.raises(ValueError, match="No space left"):
        patch.setattr(Path, "write_text", fill_the_disk)
        report.save(out)
    assert (list(tmp_path.iterdir()), out.read_text()) == ([out], "old")
    report.save(out)
    assert out.read_text(encoding="utf-8") == report.to_html()
    assert os.name == "nt" or out.stat().st_mode & 0o777 == 0o600
    out.chmod(0o400)
    with pytest.raises(ValueError, match="must not replace"):
        report.save(out)


@pytest.mark.parametrize("cell", ["5% (1% to 9%)", "5%（1% 至 9%）"])
def test_an_interval_can_go_under_its_estimate_in_either_language(cell):
    texts = Page(str(MARKUP.row(["Model", "Recall"], ["a", cell]))).texts
    assert "5%" in map(str.strip, texts)
