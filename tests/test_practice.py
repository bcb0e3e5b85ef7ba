import re
import subprocess
import sys
from collections import Counter
from functools import partial
from inspect import signature
from itertools import combinations, count
from operator import gt, lt

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn import metrics
from sklearn.preprocessing import StandardScaler

import evalkit as ek
from evalkit.practice import checking
from evalkit.practice.exercises import EXERCISES
from evalkit.practice.quizzes import questions
from tests import chapters
from tools import sources

CHAPTERS = {path.stem: sources.read(path).cells for path in sources.CHAPTERS}
CELLS = [cell for cells in CHAPTERS.values() for cell in cells]
SOLUTION = re.compile(r"<summary>Solution</summary>.*?```python\n(.*?)```", re.DOTALL)
QUESTIONS = questions()
WRONG_COMPARISONS = {
    gt: "A score equal to the threshold is flagged too: use >=, not >.",
    lt: "You flagged the low scores. Flag the high ones.",
}
auc = metrics.roc_auc_score


def calls(function, cells):
    """The names passed to `ek.check` or `ek.quiz` in these cells."""
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    return re.findall(rf'ek\.{function}\("?(\w+)', code)


@pytest.mark.parametrize("name", EXERCISES)
def test_the_stub_prompts_and_the_solution_below_it_passes(name, capsys):
    at = next(i for i, cell in enumerate(CELLS) if name in calls("check", [cell]))
    stub, folded = CELLS[at].source, CELLS[at + 1].source
    exec(stub, {"ek": ek, "np": np})
    assert capsys.readouterr().out.startswith(f"Your turn: make {name} return")
    solution = SOLUTION.search(folded)[1]
    exec(f"{solution}\nek.check({name})", {"ek": ek, "np": np})
    assert capsys.readouterr().out.startswith("✓ Right on all")
    assert re.search(r"def .*", solution)[0] in stub
    assert folded.index("<summary>Hint") < folded.index("<summary>Solution")


@pytest.mark.parametrize("name", EXERCISES)
def test_each_known_mistake_gets_its_own_message(name):
    exercise = EXERCISES[name]

    def tried(*inputs):
        values = []
        with np.errstate(all="ignore"):
            list(exercise.mistakes(values.append, *inputs))
        return values

    def reason(position):
        """What the exercise says if only its wrong formula at this position fits."""
        turns = count()
        with np.errstate(all="ignore"):
            return next(exercise.mistakes(lambda _: next(turns) == position, *exercise.inputs[0]))

    mistakes = [
        (lambda *inputs, position=position: tried(*inputs)[position], reason(position))
        for position in range(len(tried(*exercise.inputs[0])))
    ]
    if "compare" in signature(exercise.solution).parameters:
        for compare, why in WRONG_COMPARISONS.items():
            mistakes.append((partial(exercise.solution, compare=compare), why))
    assert len(mistakes) >= 2
    for mistake, why in mistakes:
        diagnosis, example = checking.feedback(name, mistake).splitlines()
        assert diagnosis == f"✗ {why}"
        expected, given = re.search(r"should give (.*), and yours gave (.*)\.", example).groups()
        assert expected != given


@pytest.mark.parametrize("name", EXERCISES)
def test_rounding_and_percentages_are_named_in_every_exercise(name):
    solution = EXERCISES[name].solution
    exact = np.hstack([np.ravel(solution(*case)) for case in EXERCISES[name].inputs]).astype(float)

    def reply(change):
        return checking.feedback(name, lambda *case: change(np.asarray(solution(*case), float)))

    for digits in (1, 2, 4):
        unchanged = np.allclose(exact, exact.round(digits), rtol=1e-6, atol=1e-9)
        assert ("✓" if unchanged else "but rounded") in reply(partial(np.round, decimals=digits))
    shares = abs(exact).max() <= 1 and (exact % 1).any()
    assert ("percentage" in reply(lambda x: 100 * x)) == shares
    assert ("percentage" in reply(lambda x: np.round(100 * x, 1))) == shares
    for unrelated in (lambda x: x + 0.537, lambda x: 3.7 * x):
        assert "Not yet" in reply(unrelated)


def counts(y, flagged):
    return np.array([sum(flagged & (y == 0)), sum(flagged & (y == 1))])


@pytest.mark.parametrize(
    "name, answer, message",
    [
        ("flag", lambda s, t: s < t, "the low scores"),
        ("flag", lambda s, t: s <= t, "the low scores"),
        ("roc_point", lambda y, s, t: counts(y, s < t) / np.bincount(y), "the low scores"),
        ("bill", lambda y, s, t, a, b: a * sum(y[s >= t]) + b * sum(1 - y[s < t]), "the low"),
        ("roc_point", lambda y, s, t: counts(y, s >= t), "not rates"),
        ("recall", lambda tp, fp, fn, tn: tp, "not a rate"),
        ("pair_auc", lambda p, n: sum((a > b) + (a == b) / 2 for a in p for b in n), "pairs won"),
        ("recall", lambda tp, fp, fn, tn: f"{tp / (tp + fn):.0%}", "percentage"),
        ("recall", lambda tp, fp, fn, tn: str(tp / (tp + fn)), "This is text"),
        ("recall", lambda tp, fp, fn, tn: [tp / (tp + fn)], "not their shape"),
        ("flag", lambda s, t: (s >= t)[:, None], "not their shape"),
        ("count_outcomes", lambda y, f: np.mean([y & f, f > y, y > f, y + f == 0], 1), "dividing"),
        ("recall", lambda tp, fp, fn, tn: fn, "Not yet"),
        ("recall", lambda tp, fp, fn, tn: tp / tp + fn, "Brackets are missing"),
        ("recall", lambda tp, fp, fn, tn: 1 + fn / tp, "upside down"),
        ("recall", lambda tp, fp, fn, tn: {"recall": tp / (tp + fn)}, "dictionary"),
        ("roc_point", lambda y, s, t: (np.mean(s[y == 0] < t), np.mean(s[y == 1] >= t)), "specif"),
        ("roc_point", lambda y, s, t: (sum(s[y == 0] >= t), np.mean(s[y == 1] >= t)), "at FPR."),
        ("roc_point", lambda y, s, t: np.mean(s[y == 1] >= t), "Return 2 numbers"),
        ("count_outcomes", lambda y, f: np.sum([y & f, f > y, y + f == 0, y > f], 1), ": FN, TN."),
        ("count_outcomes", lambda y, f: sum(y == 1 and f), "For arrays, use &"),
        ("youden_j", lambda tp, fp, fn, tn: tp / (tp + fn) + tn / (tn + fp), "Subtract 1"),
        ("f1", lambda p, r: (p * r / (p + r))(2), "To multiply, write"),
        ("brier", lambda y, p: np.mean((p - y) ^ 2), "x ** 2"),
        ("brier", lambda y, p: ((p - y) ** 2).mean, "Call it with brackets"),
        ("brier", lambda y, p: 1 - np.mean((p - y) ** 2), "1 minus the right one"),
        ("brier", lambda y, p: -np.mean((p - y) ** 2), "sign is reversed"),
        ("break_even", lambda a, b: b / (a + b) if a > b else None, "Every branch"),
        ("no_model_cost", lambda pos, neg, a, b: min(pos * b, neg * b), "Not yet"),
        ("middle_95", lambda v: (v[5], v[195]), "not sorted"),
        ("recall", lambda tp, fp, fn, tn: 2 * tp / (tp + fn), "Not yet"),
        ("brier", lambda y, p: 0, "same for every input"),
        ("recall", lambda tp, fp, fn, tn: np.inf, "nan or inf"),
        ("bill", lambda *case: 0, "same for every input"),
        ("recall", lambda *counts: 0.9, "(30, 10, 20, 40) should give 0.6, and yours gave 0.9."),
        ("recall", lambda *counts: "high", "✗ This is text."),
        ("recall", lambda tp, fp, fn, tn: [tp / (tp + fn)] * 2, "several numbers"),
        ("recall", lambda *counts: 1 / 0, "✗ recall(9, 89, 1, 901) stopped with ZeroDivisionError"),
        ("recall", lambda *counts: ..., "Your turn"),
    ],
)
def test_general_mistakes_are_named_and_other_answers_are_not(name, answer, message):
    assert message in checking.feedback(name, answer)


def test_feedback_needs_only_numpy():
    code = """if True:
        import sys, numpy
        before = set(sys.modules)
        from evalkit.practice.checking import feedback
        assert "low scores" in feedback("flag", lambda scores, threshold: scores < threshold)
        print(*set(sys.modules) - before)"""
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    others = {module.split(".")[0] for module in loaded} - {*sys.stdlib_module_names, "numpy"}
    assert others == {"evalkit"}


def test_an_answer_cannot_spoil_the_inputs():
    assert "✗" in checking.feedback("flag", lambda scores, t: scores.fill(1) or scores >= t)
    assert EXERCISES["flag"].inputs[0][0].min() < 1


def test_unknown_names_are_refused():
    with pytest.raises(ValueError, match="function itself"):
        ek.check(0.9)
    with pytest.raises(ValueError, match="Choose from: slide_left"):
        ek.quiz("no_such_question")


def test_every_exercise_and_question_is_used_once():
    assert sorted(calls("check", CELLS)) == sorted(EXERCISES)
    assert sorted(calls("quiz", CELLS)) == sorted(QUESTIONS)


@pytest.mark.parametrize("name", [name for name in CHAPTERS if re.match(r"0[1-8]|1\d", name)])
def test_a_chapter_has_its_share_of_practice(name):
    cells = CHAPTERS[name]
    assert calls("check", cells) and calls("quiz", cells)


@pytest.mark.parametrize("name", QUESTIONS)
def test_every_option_is_explained_but_not_before_it_is_chosen(name):
    quiz = ek.quiz(name)
    options, bundle = quiz._data["options"], quiz._repr_mimebundle_()[0]
    assert [o["text"] for o in options if o["right"]] == [QUESTIONS[name]["right"]["text"]]
    assert len({o["text"] for o in options}) == len({o["why"] for o in options}) == len(options) > 2
    assert all(len(o["why"]) > 30 and o["why"] not in bundle["text/plain"] for o in options)
    assert bundle["text/html"].count("<details>") == len(options)
    assert bundle["text/plain"] == repr(ek.quiz(name))


def test_neither_place_nor_length_gives_the_answer_away():
    """Always picking one place, or the longest, middle or shortest option, wins under half."""
    wins = Counter()
    for name in QUESTIONS:
        options = ek.quiz(name)._data["options"]
        place = [option["right"] for option in options].index(True)
        lengths = [len(option["text"]) for option in options]
        wins["place", place] += 1
        for rank, length in enumerate(sorted(lengths)):
            wins["length", rank] += (length == lengths[place]) / lengths.count(length)
        assert lengths[place] <= 1.3 * max(np.delete(lengths, place)), name
    assert max(wins.values()) < len(QUESTIONS) / 2, wins


def ranked(order):
    return np.array([case == "P" for case in order]), -np.arange(len(order))


def printed_by(chapter, code):
    cells = chapters.saved(chapters.source(chapter)).cells
    return "".join(chapters.printed(cell) for cell in cells if code in cell.source)


def claims():
    """For each question with numbers: what its text or its right option must say."""
    four, one_in_100, nine_in_10 = [0, 0, 1, 1], np.arange(100) == 0, np.arange(10) > 0
    yield "two_devices", [f"right {metrics.accuracy_score(one_in_100, [0] * 100):.0%}"]
    letter = ek.Confusion(0.5, tp=9, fp=89, fn=1, tn=901)
    yield "positive_letter", [f"About {letter.precision:.0%}", f"one of {letter.flagged} flagged"]
    y, predicted = np.repeat([[0, 0, 1, 1], [0, 1, 0, 1]], [50, 3, 7, 40], axis=1)
    matrix = metrics.confusion_matrix(y, predicted).tolist()
    yield "top_left", [f"prints {matrix}", f"\n{np.sum(y & predicted)}\n"]
    before = metrics.f1_score(nine_in_10, [True] * 10)
    after = metrics.f1_score(~nine_in_10, [False] * 10)
    yield "always_yes", [f"F1 is {before:.2f}", f"drops to {after:g}\n"]
    scores = np.array([0.1, 0.2, 0.3, 0.9])
    yield "curve_input", [f"(AUC {auc(four, scores):g})", f"give {auc(four, scores >= 0.5)}"]
    orders = ["NPPPNNN", "PPNNNNP"]
    yield "two_rankings", [f"{order}, with AUC {auc(*ranked(order)):.2f}" for order in orders]
    scores = np.array([0.1, 0.2, 0.3, 0.4])
    accuracy = metrics.accuracy_score(four, scores >= 0.5)
    yield "all_below_half", [f"AUC {auc(four, scores):g}, accuracy {accuracy:.0%}"]
    y, scores = ranked("PPPPNPN")
    yield "minus_sign", [f"has AUC {auc(y, scores):.1f}", f"\n{auc(y, 1 - scores):.1f}\n"]
    refuse_all = ek.Confusion(0, tp=300, fp=700, fn=0, tn=0)
    yield "worth_having", [f"Refusing everyone costs {refuse_all.cost(5, 1):g}"]
    y, scores = ranked("NPP")
    yield "one_step_up", [f"falls from {y.sum()}/3 to {y[:2].sum()}/2"]
    y, scores = ranked("PNPN")
    many = np.repeat(y, [1, 100, 1, 100]), np.repeat(scores, [1, 100, 1, 100])
    before, after = (metrics.average_precision_score(*cases) for cases in ((y, scores), many))
    yield "copied_negatives", [f"AUC {auc(*many)}", f"from {before:.2f} to {after:.2f}"]
    yield "constant_score", [f"\n{metrics.average_precision_score(one_in_100, [0.5] * 100)}\n"]
    # With the i-th positive at place p, a cut just below it is right on 10 + 2i - p cases.
    places = np.array(list(combinations(range(1, 21), 10)))
    best = 10 + np.max(2 * np.arange(1, 11) - places, axis=1).clip(0)
    yield "pure_noise", [f"About {best.mean() / 20:.0%}"]
    scores = [0.98, 0.98, 0.99, 0.99]
    brier = metrics.brier_score_loss(four, scores)
    yield "confident_model", [f"AUC is {auc(four, scores):g},", f"Brier score is {brier:.2f}"]
    rain, honest = ~nine_in_10, [0.1] * 10
    error, brier = metrics.mean_absolute_error(rain, honest), metrics.brier_score_loss(rain, honest)
    yield "rare_rain", [f"= {error:.2f}.", f"with {brier:.2f} against {rain.mean()}"]
    case = ek.Confusion(0, tp=0, fp=1 - 0.3, fn=0.3, tn=0)
    yield "five_to_one", [f"= {case.cost(5, 0):g}.", f"= {case.cost(0, 1):g}.", "above 1/6"]
    y = np.repeat(range(10), [110] * 9 + [10])
    accuracy, macro = np.mean(y == y % 9), metrics.recall_score(y, y % 9, average="macro")
    yield "rare_class_lost", [f"Accuracy {accuracy:.0%}, macro recall {macro:.0%}"]
    low, high = binomtest(1, 30).proportion_ci(method="wilson")
    yield "small_group", [f"from {low:.1%} to {high:.0%}"]
    rows = [row for row in CHAPTERS["12_groups"][3].source.split("\n") if "| Group" in row]
    a, b = (row.split("|")[3].count("□") / row.count("□") for row in rows)
    yield "same_score_same_errors", [f"{a:.0%} in A and {b:.0%} in B"]
    lines = printed_by("10", "for seed in").splitlines()
    assert len(lines) == 5 and all(float(line.split(",")[0].split()[-1]) > 0.9 for line in lines)
    yield "select_first", ["\nAbove 0.9\n"]
    accuracy = float(printed_by("11", "pictures,").split()[-1])
    area = float(printed_by("11", "Lowest:").split()[-1])
    yield "auc_of_many", [f"AUC {area:.2f} and accuracy {accuracy:.2f}"]


def test_the_numbers_in_the_questions_hold():
    for name, phrases in claims():
        entry = QUESTIONS[name]
        said = "\n".join([entry["question"], entry["right"]["text"], entry["right"]["why"]])
        assert [phrase for phrase in phrases if phrase not in said] == [], name


def test_the_numbers_behind_the_wrong_options_hold():
    def wrong(name):
        return [option["text"] for option in QUESTIONS[name]["wrong"]]

    assert wrong("positive_letter") == [f"About {9 / 10:.0%}", f"About {1 - 89 / 990:.0%}"]
    y, scores = np.arange(100) == 0, [0.5] * 100
    precision, recall, thresholds = metrics.precision_recall_curve(y, scores)
    trapezoid = metrics.auc(recall, precision)
    assert wrong("constant_score") == [f"{trapezoid:.3f}", f"{auc(y, scores)}"]
    assert f"cost {300 * 5:,}" in QUESTIONS["worth_having"]["wrong"][0]["why"]


def test_more_positives_halve_the_noise_and_more_negatives_do_not():
    def noise(positives, negatives):
        rng, y = np.random.default_rng(0), np.arange(positives + negatives) < positives
        return np.mean([ek.auc_interval(y, rng.normal(size=len(y)) + y).se for _ in range(20)])

    assert noise(80, 10_000) / noise(20, 10_000) == pytest.approx(0.5, abs=0.07)
    assert noise(20, 100_000) / noise(20, 10_000) == pytest.approx(1, abs=0.15)


def test_the_exercises_agree_with_scikit_learn():
    for train, later in EXERCISES["scale_later"].inputs:
        scaled = StandardScaler().fit(train[:, None]).transform(later[:, None])
        assert EXERCISES["scale_later"].solution(train, later) == pytest.approx(scaled.ravel())
    for (matrix,) in EXERCISES["macro_recall"].inputs:
        y, predicted = np.indices(matrix.shape).reshape(2, -1)
        expected = metrics.balanced_accuracy_score(y, predicted, sample_weight=matrix.ravel())
        assert EXERCISES["macro_recall"].solution(matrix) == pytest.approx(expected)
