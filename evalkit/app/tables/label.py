"""Which column holds the true outcome, and which of its classes is the positive one."""

import numpy as np

from evalkit._support.findings import Finding, InputError
from evalkit.app.tables import cells, facts, names
from evalkit.app.tables.column import Column, names_of
from evalkit.app.tables.predicted import predictions
from evalkit.app.tables.question import Question
from evalkit.app.tables.roles import Roles
from evalkit.app.tables.sets import marks_sets
from evalkit.app.tables.truth import Truth

SLIPS = 0.02  # Two classes may have this share of other cells among them, as slips of typing.
MOST_OUTCOMES = 10  # A column with more classes is the label only if its name says so.


def find_truth(roles: Roles, scores: list[Column], allow_one_class: bool) -> Truth:
    """The label and its positive class. If they are open, the likeliest, to go on with."""
    if named := roles.columns["label"]:
        label = named[0]
        if label in roles.columns["scores"] + roles.low:
            raise InputError("label_is_score", column=label.name)
        if is_a_prediction_beside_the_truth(label, roles.free, scores):
            roles.notes.append(Finding("label_is_cut", label=label.name))
    else:
        label = _find_label(roles, scores)
    if len(label.classes[1]) < (1 if allow_one_class or label in roles.unsure else 2):
        raise Question("fewer_than_two_classes", column=label.name, labels=label.classes[1])
    return _with_positive_class(label, roles, scores)


def _find_label(roles: Roles, scores: list[Column]) -> Column:
    """The only column that could be the label, or else the only one whose name means the truth."""
    few = [c for c in roles.free if c.few_classes and not c.counts_rows and not marks_sets(c)]
    few = [column for column in few if column not in roles.low]
    predicted = predictions(roles)
    possible = could_be_labels([column for column in few if column not in predicted])
    if not possible:
        roles.ask(Question("no_label_column", label=names_of(roles.free)), label=...)
        raise roles.question()
    left = without_cuts(without_copies(possible, roles.given.get("pos_label")), scores)
    called = [column for column in left if names.means_truth(column.name)]
    if len(called) == 1 and not is_cut_of_a_score(called[0], scores):
        left = called
    elif len(left) == 1 and not called and not is_told_apart(left[0], scores + predicted):
        left += other_outcomes(left[0], few, scores)
    likeliest = _likeliest(left, scores)
    if len(left) > 1:
        code = "unclear_label" if all(c.is_yes_no for c in left) else "unclear_label_and_class"
        roles.ask(Question(code, label=names_of(left)), label=...)
    roles.give("label", [likeliest], is_sure=len(left) == 1)
    return likeliest


def could_be_labels(few: list[Column]) -> list[Column]:
    """Those with two classes or named as the truth. Else those with a few classes, or with one."""
    two = [c for c in few if has_two_classes(c) or names.means_truth(c.name)]
    some = [c for c in few if 1 < len(c.few_classes) <= MOST_OUTCOMES]
    some = [column for column in some if not names.means_model(column.name)]
    return two or some or [column for column in few if column.is_yes_no]


def has_two_classes(column: Column) -> bool:
    """Whether two classes fill it, bar a few slips of typing."""
    if len(column.few_classes) <= 2:
        return column.kind == "two_classes"
    sizes = np.sort(column.class_sizes)
    return bool(sizes[:-2].sum() <= SLIPS * sizes.sum())


def without_copies(columns: list[Column], pos_label: object) -> list[Column]:
    """Columns that divide the rows in the same way count as one, however they spell the classes."""
    alike: dict[bytes, list[Column]] = {}
    for column in columns:  # Classes are numbered as they first come, so copies have equal numbers.
        alike.setdefault(column.classes[0].tobytes(), []).append(column)
    return [kept for copies in alike.values() for kept in _clearest(copies, pos_label)]


def _clearest(copies: list[Column], pos_label: object) -> list[Column]:
    """The copy that shows the positive class. Two that say the opposite both stay, to be asked."""
    if len(copies) == 1:
        return copies
    wanted = "1" if pos_label is None else pos_label
    copies = [column for column in copies if column.holds(wanted).any()] or copies
    copies = [column for column in copies if names.means_truth(column.name)] or copies
    first = min(copies, key=lambda column: (not column.is_yes_no, column.is_numeric))
    opposite = [c for c in copies if c.is_yes_no and (c.holds(wanted) != first.holds(wanted)).any()]
    return [first, *opposite[:1]]


def without_cuts(columns: list[Column], scores: list[Column]) -> list[Column]:
    """A cut of a score is the model's prediction, unless it is the only one named as the truth."""
    called = [column for column in columns if names.means_truth(column.name)]
    examined = {*called, *columns[: facts.MOST_COMPARED]}
    uncut = [c for c in columns if c not in examined or not is_cut_of_a_score(c, scores)]
    if set(called) & set(uncut):
        return uncut
    return called + uncut or columns


def is_cut_of_a_score(column: Column, scores: list[Column]) -> bool:
    if column.kind != "two_classes":
        return False
    truth = _either_class(column)
    graded = [score for score in scores if score.kind != "two_classes"]
    return any(facts.is_cut_either_way(truth.y, truth.sample(score)) for score in graded)


def other_outcomes(label: Column, few: list[Column], scores: list[Column]) -> list[Column]:
    """What was set aside, but could be the outcome if the scores say nothing about the label."""
    others = []
    for column in few:
        is_same = column in scores or np.array_equal(column.classes[0], label.classes[0])
        is_verdict = names.is_only_model(column.name) or (
            names.has(column.name, names.VERDICT) and is_cut_of_a_score(column, scores)
        )
        if is_same or is_verdict or len(column.few_classes) > MOST_OUTCOMES:
            continue
        if column.is_yes_no or is_told_apart(column, scores):
            others.append(column)
    return others


def is_told_apart(column: Column, evidence: list[Column]) -> bool:
    """Whether a score or a predicted class clearly goes with the classes of this column."""
    return _lift(column, evidence) > _either_class(column).luck()


def is_a_prediction_beside_the_truth(
    label: Column, free: list[Column], scores: list[Column]
) -> bool:
    """Whether the label is a cut of a score, which also tells another column's classes apart."""
    if not is_cut_of_a_score(label, scores):
        return False
    two = [c for c in free if c.kind == "two_classes" and not names.has(c.name, names.PREDICTED)]
    return any(is_told_apart(c, scores) and not is_cut_of_a_score(c, scores) for c in two)


def _with_positive_class(label: Column, roles: Roles, scores: list[Column]) -> Truth:
    labels, given = label.classes[1], roles.given.get("pos_label")
    is_sure = label not in roles.unsure
    if given is not None:
        if label.holds(given).any() or len(labels) == 1:
            return Truth(label, given, is_sure)
        point = Question("unknown_class", pos_label=labels, column=label.name, given=given)
    elif set(cells.class_keys(labels)) <= {"0", "1"}:
        return Truth(label, "1", is_sure)
    elif len(labels) > 2:
        rarest = label.classes[0] == label.class_sizes.argmin()
        point = Question("many_classes", pos_label=labels, **label.about(rarest))
    else:
        high = [score for score in scores if score not in roles.low]
        if len(labels) == 2 and (meant := names.the_one_meant(labels, names_of(high))):
            return Truth(label, meant, is_sure)
        point = Question("unclear_positive", pos_label=labels, column=label.name)
    if is_sure:
        roles.ask(point, pos_label=...)
    elif given is None:  # The question about the label has asked for its class too.
        roles.to_paste["pos_label"] = ...
    return _either_class(label)


def _likeliest(columns: list[Column], scores: list[Column]) -> Column:
    if len(columns) == 1:
        return columns[0]

    def likelihood(column: Column) -> tuple[bool, bool, float]:
        is_uncut = not is_cut_of_a_score(column, scores)
        return has_two_classes(column), is_uncut, _lift(column, scores)

    return max(columns[: facts.MOST_COMPARED], key=likelihood)


def _lift(column: Column, evidence: list[Column]) -> float:
    truth = _either_class(column)
    samples = (truth.sample(c) if c.is_numeric else c.classes[0][truth.rows] for c in evidence)
    return max(map(truth.lift, samples), default=0)


def _either_class(column: Column) -> Truth:
    """A guess at the positive class: the second most common one."""
    by_size = np.argsort(column.class_sizes, kind="stable")
    return Truth(column, column.classes[1][by_size[-2:][0]], is_sure=False)
