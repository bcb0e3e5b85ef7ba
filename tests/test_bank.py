"""Each question is solved again from what a learner sees: its text, its table, its alt text."""

import io
import re
import string
import unicodedata
from collections import Counter
from functools import cache
from html import unescape
from itertools import product
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from sklearn import metrics

import evalkit as ek
from evalkit._support.findings import InputError
from evalkit.practice import bank
from evalkit.practice.bank.figures import Chart
from evalkit.practice.bank.picture import PNG_SCALE, WIDTH, Dot, Label, Line
from evalkit.practice.bank.question import Share
from tests.conftest import LANGUAGES
from tools import sources, study_time

SEEDS = range(4 * bank.FORMS)
SKILLS = {skill.name: skill for skill in bank.skills()}
NUMBER = r"−?\d+(?:,\d{3})*(?:\.\d+)?"
each_skill = pytest.mark.parametrize("name", SKILLS)


@cache
def questions(name):
    return [SKILLS[name].question(seed) for seed in SEEDS]


# Reading a question


def numbers(text):
    found = re.findall(f"({NUMBER})(%?)", text)
    return [float(n.replace(",", "").replace("−", "-")) / (100 if sign else 1) for n, sign in found]


def points(text):
    return [tuple(numbers(pair)) for pair in re.findall(r"\([\d.]+, [\d.,]+\)", text)]


def table(q):
    head, *rows = q.shown.rows
    return {row[0]: dict(zip(head[1:], row[1:], strict=True)) for row in rows}


def cases(counts):
    """Labels and predictions, from a count for each pair of them."""
    return np.repeat([*counts], [round(count) for count in counts.values()], axis=0).T


def matrix(q):
    rows = table(q).items()
    return cases({("positive" in r, c == "Flagged"): n for r, row in rows for c, n in row.items()})


def dots(q):
    positives, negatives = map(numbers, q.picture.alt.split("Negatives"))
    return np.array([1] * len(positives) + [0] * len(negatives)), np.array(positives + negatives)


def curves(q):
    return {name: points(line) for name, line in re.findall(r"([ABC]): ([^;]*)", q.picture.alt)}


def groups(q):
    boxes = {"TP": (1, 1), "FP": (0, 1), "FN": (1, 0), "TN": (0, 0)}
    return [cases({boxes[box]: n for box, n in row.items()}) for row in table(q).values()]


def pick(text, choices):
    """The value of the one phrase that is in the text."""
    [value] = [value for phrase, value in choices.items() if phrase in text]
    return value


def option(q, words):
    [found] = [text for text in q.options if words in text]
    return found


# Solving it. Each function has the name of its skill.


def read_metric(q):
    y, flagged = matrix(q)
    precision, recall, *_ = metrics.precision_recall_fscore_support(y, flagged)
    return pick(q.ask, {"precision": precision[1], "recall": recall[1], "specificity": recall[0]})


def always_no(q):
    y, _flagged = matrix(q)
    assert numbers(q.text) == [len(y)]
    return np.mean(y == 0)


def count_outcomes(q):
    y, scores = dots(q)
    kinds = product(["false", "true"], ["negatives", "positives"])
    is_right, said = pick(q.ask, {f"{a} {b}": (a == "true", b == "positives") for a, b in kinds})
    flagged = scores >= numbers(q.text)[0]
    return np.sum((flagged == said) & ((y == flagged) == is_right))


def roc_point(q):
    fpr, tpr, thresholds = metrics.roc_curve(*dots(q), drop_intermediate=False)
    return pick(q.ask, {"right": fpr, "high": tpr})[thresholds >= numbers(q.text)[0]][-1]


def move_threshold(q):
    positives, negatives, more_positives, more_negatives = numbers(q.text)
    (fpr, tpr), *lettered = points(q.picture.alt)
    sign = pick(q.text, {"lower": 1, "raise": -1})
    now = fpr + sign * more_negatives / negatives, tpr + sign * more_positives / positives
    return f"Point {'ABCD'[lettered.index(pytest.approx(now))]}"


def crossing_curves(q):
    a, b = (np.array(curve) for curve in curves(q).values())
    assert {-1, 1} <= set(np.sign(a - b)[:, 1])
    return max(tpr for fpr, tpr in [*a, *b] if fpr <= numbers(q.text)[0])


def count_pairs(q):
    return metrics.roc_auc_score(*dots(q))


def match_curve(q):
    counts = numbers(q.picture.alt)[3:9]
    y, scores = cases(dict(zip(product([1, 0], [1, 2, 3]), counts, strict=True)))
    assert sum(y) == sum(1 - y) == 10
    theirs = np.column_stack(metrics.roc_curve(y, scores, drop_intermediate=False)[:2])
    [letter] = [name for name, curve in curves(q).items() if np.allclose(curve, theirs)]
    return f"Curve {letter}"


def what_changes_auc(q):
    lost = round(100 * (1 - numbers(q.text)[2]))
    positives, negatives = np.array([0.6]), np.repeat([0.9, 0.3], [lost, 100 - lost])
    changes = {
        "divide": (positives / 2, negatives / 2),
        "1 minus": (1 - positives, 1 - negatives),
        "square": (positives**2, negatives**2),
        "easy": (positives, np.append(negatives, np.zeros(100))),
    }
    return np.mean(np.greater.outer(*pick(q.text, changes)))


def total_cost(q):
    (y, flagged), (cost_fn, cost_fp) = matrix(q), numbers(q.text)
    return np.sum(cost_fn * (y > flagged) + cost_fp * (y < flagged))


def beat_no_model(q):
    positives, negatives, cost_fn, cost_fp, cost = numbers(q.text)
    errors = product(range(int(positives)), range(int(negatives)))
    assert any(fn * cost_fn + fp * cost_fp == cost for fn, fp in errors)
    return min(positives * cost_fn, negatives * cost_fp) - cost


def honest_cost(q):
    validation, test = (dict(points(part)) for part in q.picture.alt.split("Test set"))
    [chosen] = [t for t in validation if validation[t] == min(validation.values())]
    return test[chosen]


def read_pr_curve(q):
    precision = dict(points(q.picture.alt))
    if "base rate" in q.ask:
        return precision[1]
    positives, recall = numbers(q.text)
    tp, fp = positives * recall, np.arange(5000)
    [answer] = fp[np.isclose(tp / (tp + fp), precision[recall], rtol=1e-9)]
    return answer


def precision_at_base_rate(q):
    recall, fpr, base_rate = numbers(q.text)
    weights = np.multiply([recall, 1 - recall, fpr, 1 - fpr], [base_rate] * 2 + [1 - base_rate] * 2)
    return np.average([1, 1, 0, 0], weights=weights * [1, 0, 1, 0])


def read_difference(q):
    (a, a_low, a_high), (b, b_low, b_high), (gap, low, high) = np.reshape(
        numbers(q.picture.alt), (3, 3)
    )
    assert gap == pytest.approx(a - b) and a_low < b_high and b_low < a_high and low * high != 0
    return option(q, "Model A" if low > 0 else "Model B" if high < 0 else "Either")


def cases_needed(q):
    positives, _negatives, recall, width, wanted = numbers(q.text)
    assert 3.92 * np.sqrt(recall * (1 - recall) / positives) == pytest.approx(width, abs=0.005)
    return positives * (width / wanted) ** 2


def read_reliability(q):
    scores, shares = np.transpose(points(q.picture.alt))
    if q.kind == "count":
        size, score = numbers(q.text)
        return size * shares[scores == score].item()
    faults = {
        "Too high": scores > shares,
        "Too low": scores < shares,
        "Overconfident": (scores > shares) == (scores > 0.5),
        "Underconfident": (scores < shares) == (scores > 0.5),
    }
    [fault] = [fault for fault, holds in faults.items() if all(holds)]
    return option(q, fault)


def cost_threshold(q):
    (cost_fn, cost_fp), p = numbers(q.text), np.linspace(0, 1, 10_001)
    return pytest.approx(p[np.argmax(cost_fn * p >= cost_fp * (1 - p))], abs=2e-4)


def pick_metric(q):
    cues = {
        "at least": "fixed recall",
        "at most": "fixed false positive rate",
        "of its many": "k highest",
        "any number": "Total cost",
        "probability": "Calibration",
    }
    return option(q, pick(q.text, cues))


def meet_limit(q):
    (positives, negatives), [limit] = numbers(q.text), numbers(q.ask)
    meets, merit = pick(
        q.ask,
        {
            "Recall": (lambda tp, fp: tp / positives >= limit, lambda tp, fp: -fp),
            "rate": (lambda tp, fp: fp / negatives <= limit, lambda tp, fp: tp),
            "alerts": (lambda tp, fp: tp + fp <= limit, lambda tp, fp: tp),
        },
    )
    allowed = {t: merit(*row.values()) for t, row in table(q).items() if meets(*row.values())}
    return str(max(allowed, key=allowed.get))


def read_saving(q):
    _saving, lows, highs = np.reshape(numbers(q.picture.alt), (2, 3)).T
    assert all(lows * highs != 0)
    return option(q, "Use" if all(lows > 0) else "Drop" if any(highs < 0) else "Test more")


def count_cases(q):
    if "independent cases" in q.ask:
        _rows, positive_rows, each = numbers(q.text)
        return positive_rows / each
    each, _rows, width = numbers(q.text)
    return width * np.sqrt(each)


def find_leak(q):
    leaky = r"of the stay|for the stay|on leaving|split the rows|whole table|on the test set"
    [step] = [n for n, line in enumerate(q.shown.lines, 1) if re.search(leaky, line)]
    return f"Step {step}"


def name_drift(q):
    rows = [[numbers(cell)[0] for cell in row.values()] for row in table(q).values()]
    base_rate, recall, fpr, share, yes_with, yes_without = np.array(rows)
    assert share * yes_with + (1 - share) * yes_without == pytest.approx(base_rate, abs=0.015)
    only_base_rate, only_mix = (
        np.ptp([recall, fpr], axis=1),
        np.ptp([yes_with, yes_without], axis=1),
    )
    assert any(only_base_rate) or any(only_mix)
    return option(q, "base" if not any(only_base_rate) else "mix" if not any(only_mix) else "behav")


def one_against_rest(q):
    y, predicted = cases({(r[-1], c[-1]): n for r, row in table(q).items() for c, n in row.items()})
    chosen = q.ask[-2]
    among = pick(q.ask, {"precision": predicted, "recall": y}) == chosen
    return np.mean(y[among] == predicted[among])


def macro_average(q):
    counts = {}
    for k, (size, found) in enumerate(row.values() for row in table(q).values()):
        counts |= {(k, k): found, (k, (k + 1) % 3): size - found}
    average = pick(q.ask, {"macro": "macro", "weighted": "weighted"})
    return metrics.recall_score(*cases(counts), average=average)


def rates_by_group(q):
    label = pick(q.ask, {"false positive": 0, "false negative": 1})
    return np.ptp([np.mean(flagged[y == label] != label) for y, flagged in groups(q)])


def which_fairness(q):
    rates = [[f.mean(), f[y == 0].mean(), f[y == 1].mean(), y[f == 1].mean()] for y, f in groups(q)]
    flagged, fpr, recall, precision = np.isclose(*rates)
    kinds = {"parity": flagged, "error rates": fpr and recall, "precision": precision}
    [holds] = [kind for kind in kinds if kinds[kind]] or ["None"]
    return option(q, holds)


def correct_share(q):
    (recall, fpr, flagged), shares = numbers(q.text), np.linspace(0, 1, 101)
    return shares[np.isclose(shares * recall + (1 - shares) * fpr, flagged)].item()


def kappa(q):
    rows = table(q).items()
    counts = {("yes" in r, "yes" in c): n for r, row in rows for c, n in row.items()}
    return metrics.cohen_kappa_score(*cases(counts))


# The tests


@each_skill
def test_the_answer_follows_from_what_is_shown(name):
    for q in {(q.html(), q.answer): q for q in questions(name)}.values():
        expected = globals()[name](q)
        assert q.answer == (pytest.approx(expected) if isinstance(expected, float) else expected)


@each_skill
def test_each_slip_has_its_own_answer_and_its_own_words(name):
    for q in questions(name):
        answers, reasons = q.answers(), [why for _wrong, why in q.slips]
        assert reasons and all(reasons)
        assert not re.search(
            r"[{}]|\bnan\b|\d\.\d{5}", "".join([q.text, q.ask, q.solution, *reasons])
        )
        if q.kind == "choice":
            assert sorted(q.options) == sorted(set(answers)) and len(answers) >= 3
        else:
            assert min(np.diff(sorted(answers))) > 2 * q.tolerance
            assert len(set(reasons)) == len(reasons)
            assert numbers(q.written) == [pytest.approx(q.answer, abs=q.tolerance)]
            assert pytest.approx(q.answer, abs=0.00051) in numbers(q.solution)
            assert 0 < q.answer <= 1 if q.kind == "share" else q.answer == round(q.answer)


def test_the_sums_in_the_solutions_are_right():
    sums = re.compile(rf"([\d(][\d.,%()+−×/ ]*) = ({NUMBER})(?![\d.,]* [/×+−])")
    found = {pair for name in SKILLS for q in questions(name) for pair in sums.findall(q.solution)}
    assert len(found) > 1000
    for left, right in found:
        left = re.split(r"[,.] ", left)[-1].replace("%", "/100")
        value = eval(left.translate(str.maketrans("×−", "*-", ",")))
        assert value == pytest.approx(numbers(right)[0], abs=0.00051), left


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_choice_can_be_guessed_from_its_length_its_place_or_its_words(language):
    for name in SKILLS:
        seeds = [seed for seed in SEEDS if questions(name)[seed].options]
        try:
            ek.set_language(language)
            asked = [SKILLS[name].question(seed) for seed in seeds]
        finally:
            ek.set_language("en")
        wins = Counter()
        for q in asked:
            by_length = sorted(q.options, key=len)
            wins.update([("place", q.options.index(q.answer)), ("words", q.answer)])
            wins.update([("length", by_length.index(q.answer))])
        for rule, count in wins.items():
            # An option that is always wrong, such as "equally good", does not count towards chance.
            chance = 1 / min(len(asked[0].options), len({q.answer for q in asked}))
            assert count / len(asked) < chance + 0.1, (name, rule)


@each_skill
def test_a_seed_gives_one_question_and_other_seeds_give_others(name):
    asked = questions(name)
    again = SKILLS[name].question(7)
    assert (again.html(), again.options) == (asked[7].html(), asked[7].options)
    assert len({q.html() for q in asked}) >= 30
    assert Counter(q.answer for q in asked).most_common(1)[0][1] < 0.4 * len(asked)
    for first, later in zip(asked, asked[bank.FORMS :], strict=False):
        assert first.kind == later.kind


def test_each_lesson_has_two_or_three_skills_and_a_third_start_from_a_picture():
    assert [lesson.number for lesson in bank.lessons()] == list(range(1, 14))
    assert {len(lesson.skills) for lesson in bank.lessons()} == {2, 3}
    assert len(SKILLS) == len(bank.skills())
    assert sum(all(q.picture for q in questions(name)) for name in SKILLS) >= len(SKILLS) / 3


@pytest.mark.parametrize("name", [name for name in SKILLS if SKILLS[name].question(0).picture])
def test_a_picture_shows_what_its_alt_text_says_and_stays_inside_its_frame(name):
    for picture in (q.picture for q in questions(name)):
        for mark in picture.marks:
            for x, y in mark.points if isinstance(mark, Line) else [mark.at]:
                assert 0 < x < WIDTH and 0 < y < picture.height
        if isinstance(picture, Chart):
            places = {picture.pixel((x, 0))[0] for x in numbers(picture.alt)}
            drawn = {
                m.at for m in picture.marks if isinstance(m, Dot) and m.at[1] <= picture.bottom
            }
            assert drawn and {x for x, _y in drawn} <= places
            assert {*map(picture.pixel, points(picture.alt)[1:])} <= drawn
    svg = ElementTree.fromstring(picture.svg())
    assert svg.get("aria-label") == picture.alt and len(picture.svg()) < 8000
    labels = [mark.text for mark in picture.marks if isinstance(mark, Label)]
    assert [*svg.itertext()] == labels
    image = Image.open(io.BytesIO(picture.png()))
    assert image.size == pytest.approx((PNG_SCALE * WIDTH, PNG_SCALE * picture.height), abs=1)
    assert image.convert("L").getextrema()[0] < 50


@pytest.mark.parametrize("lesson", bank.lessons(), ids=lambda lesson: lesson.file)
def test_a_lesson_has_a_place_for_each_skill_and_its_chapter_has_the_round(lesson):
    cells = sources.read(sources.ROOT / f"notebooks/src/{lesson.file}.py", "en").cells
    assert cells[0].source.startswith(f"# {lesson.number}. {lesson.title}")
    assert {s.name for s in lesson.skills} <= {cell.id for cell in study_time.lesson_cells(cells)}
    assert any(f"ek.review(chapters={lesson.number})" in cell.source for cell in cells)


def test_every_word_is_translated_and_the_numbers_stay(monkeypatch):
    def widened(message):
        wide = {ord(letter): ord(letter) + 0xFEE0 for letter in string.ascii_letters}
        parts = re.split(r"(\{.*?\})", message)
        return "".join(part if part.startswith("{") else part.translate(wide) for part in parts)

    def texts(q):
        shown = re.sub("<.*?>", " ", q.html()), q.picture.alt if q.picture else ""
        return " ".join([*shown, *q.options, q.solution, *(why for _wrong, why in q.slips)])

    english = {name: questions(name)[:12] for name in SKILLS}
    monkeypatch.setattr("evalkit._support.language._catalogue", SimpleNamespace(gettext=widened))
    for name, skill in SKILLS.items():
        for seed, q in enumerate(english[name]):
            translated = texts(skill.question(seed))
            assert not re.search("[a-z]{2}", re.sub("&.*?;", "", translated + skill.title))
            assert unicodedata.normalize("NFKC", translated) == texts(q)


def test_text_stays_text_in_the_html():
    text = "Is x < 1 & {y} > 2?"
    html = Share(text=text, ask=text, answer=0.5, slips=[], solution="").html()
    assert "x <" not in html and unescape(html).count(text) == 2


def test_a_slip_that_always_gives_the_answer_is_reported():
    lesson = bank.Lesson("99_mine", "Mine")

    @lesson.skill("Halve")
    def halve(draw):
        return Share(text="", ask="", answer=0.5, slips=[(1 - 0.5, "Why.")], solution="")

    with pytest.raises(InputError, match="halve"):
        lesson.skills[0].question(0)


def test_a_teacher_can_add_the_skill_in_the_docs():
    page = (sources.ROOT / "docs/adapting.md").read_text(encoding="utf-8")
    [example] = re.findall(r"```python\n(@lesson.*?)```", page, re.DOTALL)
    file = sources.ROOT / "evalkit/practice/bank/lesson_01.py"
    assert file.relative_to(sources.ROOT).as_posix() in page
    names = {}
    exec(file.read_text(encoding="utf-8") + example, names)
    for q in map(names["lesson"].skills[-1].question, SEEDS):
        y, flagged = matrix(q)
        assert q.answer == pytest.approx(np.mean(y[flagged == 0] == 0))
        assert q.tells_slips_apart() and "{" not in q.solution
