"""A score that is the confidence in the predicted class, as in "no, 90% sure", is rebuilt."""

from typing import NamedTuple

import numpy as np

from evalkit._support.findings import Finding, InputError
from evalkit._support.text import listed
from evalkit.app.tables import cells, facts, names
from evalkit.app.tables.column import Column, names_of
from evalkit.app.tables.question import Question
from evalkit.app.tables.roles import REBUILT, Roles, split_at_class
from evalkit.app.tables.truth import Truth

FEWEST_ROWS = 20  # Fewer scores may all be high by luck.
CLEAR_GAIN = 0.05  # Of the AUC, when the score is rebuilt.
POSITIVE_WORDS = frozenset(["positive", "pos", "1"])  # As in POSITIVE and LABEL_1.
EXACT_DIGITS = 15  # Rounding to these keeps 1 - 0.7 tied with 0.3.


class Verdict(NamedTuple):
    """A column of predicted classes, and its word for the positive class if that is known."""

    column: Column
    positive: str | None

    @property
    def flagged(self) -> np.ndarray:
        return self.column.holds(self.positive or self.column.classes[1][0])


def predictions(roles: Roles) -> list[Column]:
    """The columns of predicted classes: those that the user named, or else those called so."""
    columns = roles.columns["predicted"] + roles.free
    called = [c for c in columns if names.has(c.name, names.PREDICTED) and c.few_classes]
    return roles.named("predicted") or called


def rebuild_if_confidence(score: Column, roles: Roles, truth: Truth) -> Column:
    """The score for the positive class: this column, or the one that is rebuilt from it."""
    if score.kind not in ("probabilities", "numbers") or score in roles.low:
        return score
    verdicts = _verdicts(score, roles, truth)
    if any(is_threshold_on(verdict, score, truth) for verdict in verdicts):
        return score
    behind = [v for v in verdicts if is_confidence_in(v, score, truth)]
    behind = behind or hidden_verdicts(score, roles.free, truth)
    if not behind:
        if looks_like_confidence(score, truth):
            roles.notes.append(Finding("confidence_scores", column=score.name))
        return score
    verdict = behind[0]
    if truth.class_count > 2:
        return _too_many_classes(score, verdict, roles, truth)
    result = rebuilt(score, verdict, truth)
    if len(behind) == 1 and _is_settled(score, verdict, roles, truth):
        about = {"predicted": verdict.column.name, "positive": truth.pos_label, "name": result.name}
        code = "rebuilt_score" if is_probability_of(verdict, score, truth) else "rebuilt_rating"
        roles.notes.append(Finding(code, column=score.name, **about))
        roles.give("predicted", [verdict.column])
    else:
        _ask(score, behind, roles, truth)
    return result


def is_threshold_on(verdict: Verdict, score: Column, truth: Truth) -> bool:
    """Then it is a score as it stands. But a few flagged cases may also be just the least sure."""
    flagged, values = verdict.flagged[truth.rows], truth.sample(score)
    may_be_reversed = not (truth.is_sure and verdict.positive and is_never_low(score, truth))
    return facts.is_cut(flagged, values) or (may_be_reversed and facts.is_cut(~flagged, values))


def is_confidence_in(verdict: Verdict, score: Column, truth: Truth) -> bool:
    """Whether the score is called a confidence, or is the probability of the predicted class."""
    is_called = names.has(score.name, names.CONFIDENCE)
    return not verdict.flagged.all() and (is_called or is_probability_of(verdict, score, truth))


def is_probability_of(verdict: Verdict, score: Column, truth: Truth) -> bool:
    """Whether it is never low, or the verdict is a threshold on what is rebuilt from it."""
    flagged, sure = verdict.flagged[truth.rows], truth.sample(score) / _certainty(score)
    is_share = not ((sure <= 0) | (sure > 1)).any()
    fits = is_share and facts.is_cut(flagged, np.where(flagged, sure, 1 - sure))
    return fits or is_never_low(score, truth)


def is_never_low(score: Column, truth: Truth) -> bool:
    """The likeliest of k classes has a probability of 1/k or more."""
    sure = truth.sample(score) / _certainty(score)
    is_outside = (sure < 1 / truth.class_count - facts.ROUNDING) | (sure > 1 + facts.ROUNDING)
    return not is_outside.any()


def hidden_verdicts(score: Column, free: list[Column], truth: Truth) -> list[Verdict]:
    """Columns of any name with which a score that may be a confidence would rank clearly better."""
    if not _may_be_confidence(score, truth):
        return []
    values, found = truth.sample(score), []
    for column in (column for column in free if column.kind == "two_classes"):
        verdict = Verdict(column, positive_word(column, truth))
        lift = truth.lift(np.where(verdict.flagged[truth.rows], values, -values))
        is_better = lift > max(truth.lift(values) + CLEAR_GAIN, truth.luck(len(free)))
        if is_better and not facts.restates_result(column, truth, values):
            found.append(verdict)
    return found


def looks_like_confidence(score: Column, truth: Truth) -> bool:
    """With no predicted class in sight: whether it may be a confidence, and does not rank."""
    is_share = score.kind == "probabilities" or names.has(score.name, names.CONFIDENCE)
    if not truth.others or not is_share or not _may_be_confidence(score, truth):
        return False
    values = truth.sample(score)
    return not truth.is_ranked_by(values) if truth.is_sure else truth.lift(values) <= truth.luck()


def positive_word(column: Column, truth: Truth) -> str | None:
    """The prediction's word for the positive class, if it uses the label's words or plain ones."""
    if truth.is_echoed_by(column):
        return truth.pos_label
    if len(column.few_classes) != 2 or cells.class_keys([truth.pos_label, *truth.others])[0] != "1":
        return None
    plain = [word for word in column.few_classes if names.has(word, POSITIVE_WORDS)]
    is_from_one = any(names.has(word, frozenset("2")) for word in column.few_classes)
    return plain[0] if len(plain) == 1 and not is_from_one else None


def rebuilt(score: Column, verdict: Verdict, truth: Truth) -> Column:
    """The probability of the positive class. A rating, such as 1 to 5, gets the verdict's sign."""
    top = _certainty(score) if is_probability_of(verdict, score, truth) else 0
    chance = np.where(verdict.flagged, score.filled, top - score.filled)
    chance[verdict.column.classes[0] < 0] = np.nan
    return Column(score.name + REBUILT, chance.round(EXACT_DIGITS), score.rows)


def _verdicts(score: Column, roles: Roles, truth: Truth) -> list[Verdict]:
    """The predictions that may go with this score: `a_confidence` goes with `a_predicted`."""
    verdicts = []
    for typed in listed(roles.given.get("predicted")):
        name, word = split_at_class(cells.text(typed), roles.table)
        column = roles.table.column(name)
        if not column.few_classes or column is truth.column:
            raise InputError("bad_predicted", column=column.name)
        if word is not None and not column.holds(word).any():
            raise Question("unclear_predicted", predicted=_pairs(column), column=column.name)
        verdicts.append(Verdict(column, word or positive_word(column, truth)))
    verdicts = verdicts or [Verdict(c, positive_word(c, truth)) for c in predictions(roles)]
    shared = [len(names.words(v.column.name) & names.words(score.name)) for v in verdicts]
    return [v for v, count in zip(verdicts, shared, strict=True) if count == max(shared)]


def _is_settled(score: Column, verdict: Verdict, roles: Roles, truth: Truth) -> bool:
    """Whether the user asked for it, or left the scores to us and names and facts agree."""
    if verdict.positive is None:
        return False
    if roles.named("predicted") or score.name + REBUILT in listed(roles.given.get("scores")):
        return True
    return score not in roles.named("scores") and is_plain_export(verdict, score, roles.free, truth)


def is_plain_export(verdict: Verdict, score: Column, free: list[Column], truth: Truth) -> bool:
    """Both are named as such, no other score gave the verdict, and what is rebuilt does rank."""
    if not (names.has(verdict.column.name, names.PREDICTED) and names.hints_at_model(score.name)):
        return False
    others = (c for c in free if c.kind == "probabilities")
    if any(is_threshold_on(verdict, other, truth) for other in others):
        return False
    ranks = truth.lift(truth.sample(rebuilt(score, verdict, truth))) > truth.luck()
    return ranks and is_probability_of(verdict, score, truth)


def _ask(score: Column, behind: list[Verdict], roles: Roles, truth: Truth) -> None:
    first, columns = behind[0], names_of(verdict.column for verdict in behind)
    offered = [v for verdict in behind for v in _answers(verdict)]
    if first.column in roles.named("predicted"):
        point = Question("unclear_predicted", predicted=offered, column=first.column.name)
    else:
        point = Question("maybe_confidence", predicted=offered, ignore=columns, column=score.name)
    # A prediction and the truth look alike, so a label that was only found by its name is open.
    is_called = first.column in predictions(roles)
    if not is_called and not roles.named("label") and truth.column not in roles.unsure:
        roles.unsure.add(truth.column)
        roles.ask(Question("unclear_label", label=[truth.column.name, *columns]), label=...)
    if not is_called and truth.column in roles.unsure:
        point.facts["predicted"] = [*offered, truth.column.name]
    answers = point.facts["predicted"]
    roles.ask(point, predicted=answers[0] if len(answers) == 1 else ...)
    roles.give("predicted", [first.column], is_sure=False)


def _too_many_classes(score: Column, verdict: Verdict, roles: Roles, truth: Truth) -> Column:
    """With three classes, 80% for one does not say how the others share the rest."""
    about = {"column": score.name, "predicted": verdict.column.name, "count": truth.class_count}
    roles.ask(Question("confidence_of_many", scores=[verdict.column.name], **about), scores=...)
    roles.unsure.add(score)
    return score


def _answers(verdict: Verdict) -> list[str]:
    return _pairs(verdict.column) if verdict.positive is None else [verdict.column.name]


def _pairs(column: Column) -> list[str]:
    return [f"{column.name}={word}" for word in column.few_classes]


def _may_be_confidence(score: Column, truth: Truth) -> bool:
    is_called = names.has(score.name, names.CONFIDENCE)
    has_enough = len(truth.rows) >= FEWEST_ROWS and score.sampled_values > 1
    return has_enough and (is_called or is_never_low(score, truth))


def _certainty(score: Column) -> int:
    """What stands for "sure" in this column."""
    return 100 if (score.some_numbers > 1 + facts.ROUNDING).any() else 1
