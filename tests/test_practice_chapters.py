"""The data, the widgets and the quizzes of chapters 10 to 12."""

import ast
from itertools import product

import nbformat
import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn import metrics
from sklearn.preprocessing import StandardScaler

import evalkit as ek
from evalkit._support.findings import InputError
from evalkit.practice.exercises import EXERCISES
from evalkit.practice.quizzes import questions
from evalkit.widgets import FinalTest, ManyClasses, TwoGroups
from tools import sources

LOANS = ek.datasets.borrowers()


def test_bank_calls_are_the_marketing_rows_in_date_order():
    calls = ek.datasets.bank_calls()
    assert calls.subscribed.equals(ek.datasets.marketing().subscribed)
    months = pd.to_datetime(calls.year.astype(str) + calls.month, format="%Y%b")
    assert months.is_monotonic_increasing
    # The creators give these two dates.
    assert (f"{months.min():%Y-%m}", f"{months.max():%Y-%m}") == ("2008-05", "2010-11")
    assert calls.notna().all(axis=None)


def test_borrowers_are_the_credit_rows_with_their_ages():
    loans = ek.datasets.borrowers()
    assert loans.drop(columns="age").equals(ek.datasets.credit())
    assert loans.bad[loans.age <= 25].agg(["size", "sum"]).tolist() == [190, 80]


def cells_of(chapter):
    [source] = [path for path in sources.CHAPTERS if path.name.startswith(chapter)]
    return sources.read(source).cells


def test_the_final_test_prices_every_threshold_and_hides_the_test_set():
    sets = [(part.bad, part.logistic) for part in (LOANS[:500], LOANS[500:])]
    widget = FinalTest(*sets, cost_fn=5, cost_fp=1, thresholds=[0.5, 0, 0.25])
    for (y, scores), shown in zip(sets, widget._data["sets"], strict=True):
        matrices = [metrics.confusion_matrix(y, scores >= t) for t in (0, 0.25, 0.5)]
        assert shown["costs"] == [5 * m[1, 0] + m[0, 1] for m in matrices]
        assert shown["no_model"] == min(5 * y.sum(), (~y).sum())
    closed = widget._picture()
    assert "Test set" not in repr(widget)
    widget.opened, widget.threshold = True, 0.25
    assert f"Test set: cost {shown['costs'][1]:g} at threshold 0.25" in repr(widget)
    assert widget._picture() != closed


def test_one_class_against_the_rest_matches_scikit_learn():
    y, predicted = np.random.default_rng(0).integers(4, size=(2, 200))
    widget = ManyClasses(metrics.confusion_matrix(y, predicted), "abcd")
    for widget.picked, widget.kept in product(range(4), (1, 0.1)):
        weights = np.where(y == widget.picked, widget.kept, 1)
        expected = metrics.multilabel_confusion_matrix(y, predicted, sample_weight=weights)
        four = widget._one_against_rest()
        assert [four.tn, four.fp, four.fn, four.tp] == pytest.approx(expected[widget.picked].flat)


def test_group_rates_and_intervals_match_scipy():
    widget = TwoGroups(LOANS.bad, LOANS.logistic, LOANS.age <= 25)
    widget.thresholds = [0.17, 0.32]
    for g, (_, group) in enumerate(LOANS.groupby(LOANS.age <= 25)):
        flagged = group.logistic >= widget.thresholds[g]
        tn, fp, fn, tp = metrics.confusion_matrix(group.bad, flagged).ravel()
        pairs = {"flagged": (tp + fp, tn + fn), "fpr": (fp, tn), "fnr": (fn, tp)}
        for key, (part, rest) in (pairs | {"precision": (tp, fp)}).items():
            interval = binomtest(part, part + rest).proportion_ci(method="wilson")
            expected = [part / (part + rest), *interval]
            assert widget._now(key)[g] == pytest.approx(expected, abs=1e-4)


def test_a_group_of_one_class_has_undefined_rates_and_still_shows():
    widget = TwoGroups([0, 1, 0, 0], [0.1, 0.6, 0.2, 0.3], ["a", "a", "b", "b"])
    assert repr(widget).count("undefined") == 2
    assert widget._picture() and widget.to_html()


@pytest.mark.parametrize(
    "make, code",
    [
        (lambda: ManyClasses([[1, 2], [3, 4]], "abc"), "bad_matrix"),
        (lambda: ManyClasses([[1, -2], [3, 4]], "ab"), "bad_matrix"),
        (lambda: ManyClasses([[1, np.nan], [3, 4]], "ab"), "bad_matrix"),
        (lambda: TwoGroups(LOANS.bad, LOANS.logistic, LOANS.age), "not_two_groups"),
        (lambda: TwoGroups([0, 1], [0.2, 0.7], ["a", None]), "missing_values"),
        (lambda: TwoGroups([0, 1], [0.2, 0.7], ["a"]), "different_lengths"),
    ],
)
def test_bad_input_is_named(make, code):
    with pytest.raises(InputError) as caught:
        make()
    assert caught.value.code == code


def test_the_exercises_agree_with_scikit_learn():
    for train, later in EXERCISES["scale_later"].inputs:
        scaled = StandardScaler().fit(train[:, None]).transform(later[:, None])
        assert EXERCISES["scale_later"].solution(train, later) == pytest.approx(scaled.ravel())
    for (matrix,) in EXERCISES["macro_recall"].inputs:
        y, predicted = np.indices(matrix.shape).reshape(2, -1)
        expected = metrics.balanced_accuracy_score(y, predicted, sample_weight=matrix.ravel())
        assert EXERCISES["macro_recall"].solution(matrix) == pytest.approx(expected)


def test_the_impossibility_results_hold_for_every_small_pair_of_groups():
    counts = np.array(list(product(range(6), repeat=4)))
    tn, fp, fn, tp = counts[(counts[:, :2].sum(1) > 0) & (counts[:, 2:].sum(1) > 0)].T
    size = tn + fp + fn + tp

    def equal(part, whole):
        return np.outer(part, whole) == np.outer(whole, part)

    pairs = ~equal(tp + fn, size) & equal(fp, fp + tn) & equal(tp, tp + fn)
    with_precision = (pairs & equal(tp, tp + fp)).any(axis=1)
    with_parity = (pairs & equal(tp + fp, size)).any(axis=1)
    assert with_precision.any() and ((fp == 0) | (tp == 0))[with_precision].all()
    assert with_parity.any() and (fp * (tp + fn) == tp * (fp + tn))[with_parity].all()


def quiz_claims():
    y = np.repeat(range(10), [110] * 9 + [10])
    accuracy, macro = np.mean(y == y % 9), metrics.recall_score(y, y % 9, average="macro")
    yield "rare_class_lost", f"Accuracy {accuracy:.0%}, macro recall {macro:.0%}"
    low, high = binomtest(4, 10).proportion_ci(method="wilson")
    yield "small_group", f"from {low:.0%} to {high:.0%}"
    rows = [row.split("|") for row in cells_of("12")[3].source.split("\n") if "| Group" in row]
    a, b = (row[3].count("□") / "".join(row).count("□") for row in rows)
    yield "same_score_same_errors", f"{a:.0%} in A and {b:.0%} in B"


@pytest.mark.parametrize("name, phrase", list(quiz_claims()))
def test_the_numbers_in_the_quizzes_hold(name, phrase):
    assert phrase in " ".join(questions()[name]["right"].values())


def printed_by(notebook, code):
    cells = nbformat.read(sources.ROOT / "notebooks" / f"{notebook}.ipynb", 4).cells
    return "".join(
        o.get("text", "") for c in cells if code in c.source for o in c.get("outputs", [])
    )


def test_the_quizzes_that_quote_a_chapter_agree_with_its_output():
    lines = printed_by("10_from_data_to_decision", "for seed in").splitlines()
    assert len(lines) == 5 and all(float(line.split(",")[0].split()[-1]) > 0.9 for line in lines)
    assert questions()["select_first"]["right"]["text"] == "Above 0.9"
    accuracy = float(printed_by("11_many_classes", "load_digits(").split()[-1])
    auc = float(printed_by("11_many_classes", "'ovo'").split()[-1])
    assert f"AUC {auc:.2f} and accuracy {accuracy:.2f}" in questions()["auc_of_many"]["question"]


@pytest.mark.parametrize("chapter", ["10", "11", "12"])
def test_a_chapter_has_its_practice_and_a_cell_without_evalkit(chapter):
    code = [cell for cell in cells_of(chapter) if cell.cell_type == "code"]
    everything = "".join(cell.source for cell in code)
    assert (everything.count("ek.quiz("), everything.count("ek.check(")) == (3, 2)
    [plain] = [cell for cell in code if "scikit-learn" in cell.metadata.get("tags", [])]
    assert "ek." not in plain.source


def run_on_file(chapter, path, **settings):
    """Run the imports and the cells under "Your own data", with the settings that a user types."""
    cells = cells_of(chapter)
    start = next(i for i, cell in enumerate(cells) if "## Your own data" in cell.source)
    code = [cell.source for cell in cells[2:3] + cells[start:] if cell.cell_type == "code"]
    *steps, last = ast.parse("\n".join(code)).body
    names, typed = {}, {"table": pd.read_csv(path), **settings}
    for step in steps:
        targets = ast.unparse(step.targets).split(", ") if isinstance(step, ast.Assign) else []
        targets = [target.strip("()") for target in targets]
        if targets and set(targets) <= set(typed):
            names |= {target: typed.pop(target) for target in targets}
        else:
            exec(ast.unparse(step), names)
    assert not typed
    return eval(ast.unparse(last), names)


@pytest.fixture
def own_file(tmp_path):
    """Words for labels, and some empty cells in every column."""
    table = pd.DataFrame(
        {
            "status": np.where(LOANS.bad, "churned", "stayed"),
            "guess": pd.cut(LOANS.logistic, [0, 0.3, 0.6, 1], labels=["stayed", "?", "churned"]),
            "risk": LOANS.logistic,
            "region": pd.cut(LOANS.age, [0, 25, 40, 99], labels=["north", "south", "west"]),
            "member": LOANS.amount > 2000,
        }
    )
    table.mask(np.random.default_rng(0).random(table.shape) < 0.02).to_csv(
        tmp_path / "mine.csv", index=False
    )
    return tmp_path / "mine.csv"


@pytest.mark.parametrize(
    "leave_out, in_time_order",
    [([], True), (["risk"], False), (["guess", "region", "member"], False)],
)
def test_chapter_10_runs_on_a_users_features(own_file, leave_out, in_time_order):
    settings = {"label": "status", "leave_out": leave_out, "in_time_order": in_time_order}
    widget = run_on_file("10", own_file, positive="churned", cost_fn=2, cost_fp=1, **settings)
    for part in widget._data["sets"]:
        assert min(part["costs"]) < 0.9 * part["no_model"]
    with pytest.raises(ValueError, match="churned"):
        run_on_file("10", own_file, positive=1, **settings)


def test_chapter_11_runs_on_a_users_classes(own_file):
    widget = run_on_file("11", own_file, label="status", prediction="guess")
    table = pd.read_csv(own_file)
    assert widget._data["names"] == ["?", "churned", "stayed"]
    assert widget._data["matrix"] == [
        [0] * 3,
        *pd.crosstab(table.status, table.guess).values.tolist(),
    ]


def test_chapter_12_runs_on_a_users_groups(own_file):
    settings = {"label": "status", "positive": "churned", "score": "risk", "threshold": 0.3}
    widget = run_on_file("12", own_file, column="region", one_group="north", **settings)
    north = pd.read_csv(own_file).query("region == 'north' and status == 'stayed'").risk.dropna()
    names = [group["name"] for group in widget._data["groups"]]
    assert widget._now("fpr")[names.index("north"), 0] == np.mean(north >= 0.3)
