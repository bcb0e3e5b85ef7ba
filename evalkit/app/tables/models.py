"""Which columns are models. A column is taken unasked only if nothing leaves room for doubt."""

from collections.abc import Iterator
from itertools import permutations

import numpy as np

from evalkit._support.findings import Finding
from evalkit.app.tables import cells, facts, names, outputs
from evalkit.app.tables.column import Column, names_of
from evalkit.app.tables.predicted import predictions, rebuild_if_confidence
from evalkit.app.tables.question import Question
from evalkit.app.tables.roles import Roles
from evalkit.app.tables.truth import Truth

FEWEST_SHARED = 0.8  # One model's gaps may leave the others this share of their rows.

# A reason to ask, and the columns that it keeps out of the suggested answer.
Doubt = tuple[Finding, list[Column]]


def first_guess(roles: Roles) -> list[Column]:
    """The likeliest scores while the label is not yet known."""
    if named := roles.columns["scores"] or roles.named("lower_is_positive"):
        return named
    likely = likely_scores(measurements(roles))
    named = [column for column in likely if names.means_model(column.name)]
    probabilities = [column for column in likely if column.kind == "probabilities"]
    return (named or probabilities or predictions(roles) or likely)[: facts.MOST_COMPARED]


def find_scores(roles: Roles, truth: Truth) -> list[Column]:
    """One score for each model. If they are open, the likeliest, to go on with."""
    if named := roles.columns["scores"]:
        return _named_scores(named, roles, truth)
    low = roles.named("lower_is_positive")
    numbers = [column for column in measurements(roles) if truth.as_score(column) is column]
    found = likely_scores(numbers, _subject(truth), low) or verdicts_or_text(roles, truth)
    if not found:
        code = "unclear_scores" if numbers else "no_score_column"
        roles.ask(Question(code, scores=names_of(numbers or roles.free)), scores=...)
        return []
    return _unnamed_scores(found, [c for c in numbers if c not in found], roles, truth)


def measurements(roles: Roles) -> list[Column]:
    """The columns of numbers, but not the ids."""

    def is_id(column: Column) -> bool:
        return not column.has_fractions and (column.counts_rows or names.means_id(column.name))

    numbers = [column for column in roles.free if column.kind in ("probabilities", "numbers")]
    numbers = [c for c in numbers if c.sampled_values > 1 or names.means_model(c.name)]
    return [c for c in numbers if names.means_model(c.name) or not is_id(c)]


def likely_scores(
    numbers: list[Column], subject: names.Words = frozenset(), low: list[Column] | None = None
) -> list[Column]:
    """The columns between 0 and 1, and those named as models. With none, the only one."""
    likely = [c for c in numbers if c.kind == "probabilities" or names.means_model(c.name, subject)]
    likely += [column for column in low or [] if column not in likely]
    return likely or (numbers if len(numbers) == 1 else [])


def verdicts_or_text(roles: Roles, truth: Truth) -> list[Column]:
    """With no numbers: a model's verdicts. Or a `score` with text in it, to report that text."""
    free = roles.named("predicted") + roles.free
    broken = [c for c in free if not c.is_numeric and names.is_only(c.name, names.SCORE)]
    broken = [column for column in broken if not truth.is_echoed_by(column)]
    verdicts = [c for c in free if _is_verdict(c, roles) and truth.is_echoed_by(c)]
    return broken or verdicts


def _named_scores(named: list[Column], roles: Roles, truth: Truth) -> list[Column]:
    """What the user named is read. What the facts say against it becomes a note."""
    scores = [rebuild_if_confidence(column, roles, truth) for column in named]
    high = [column for column in named if column not in roles.named("lower_is_positive")]
    reasons = [reason for reason, _columns in (*stand_ins(high, truth), *computed(high, truth))]
    for family in outputs.families(high, truth):
        if outputs.add_up(family, truth) or outputs.are_logits(family):
            reasons.append(Finding("one_for_each_class", columns=names_of(family)))
    roles.notes += [Finding("maybe_no_model", reason=reason) for reason in reasons]
    return scores


def _unnamed_scores(
    found: list[Column], others: list[Column], roles: Roles, truth: Truth
) -> list[Column]:
    models, by_class, doubts = one_column_for_each_model(found, roles, truth)
    telling = telling_columns(others, truth)
    parts = computed_from_models(models, telling, truth)
    models = [column for column in models if column not in parts]
    telling = [column for column in telling if column not in parts]
    scores = [rebuild_if_confidence(column, roles, truth) for column in models]
    low = roles.named("lower_is_positive")
    rebuilt = [column for column in models if column not in scores]
    known = [*by_class, *rebuilt, *low, *named_as_models(models, truth)]

    doubts += unnamed_among_several(models, known)
    doubts += on_different_scales([column for column in models if column not in low])
    doubts += bounds([column for column in models if column in known and column not in low], truth)
    doubts += against_the_others([c for c in scores if c not in low], truth)
    doubts += rivals(scores, telling, known, truth)
    doubts += verdict_beside_unnamed(models, known, roles, truth)
    doubts += [*computed(models, truth), *stand_ins(models, truth), *costly_gaps(scores, truth)]
    unfit = [note for note in roles.notes if note.code == "confidence_scores"]
    doubts += [(note, [c for c in models if c.name == note.facts["column"]]) for note in unfit]

    if parts := [column for column in found + parts if column not in models]:
        roles.notes.append(Finding("same_model", columns=names_of(parts)))
    if telling:
        roles.notes.append(Finding("possible_models", columns=names_of(telling)))
    if doubts:
        # While the positive class is open, so is the column for that class.
        unsure = [] if truth.is_sure else by_class
        _ask(doubts, models, [column for column in models if column not in unsure], roles)
    else:
        roles.give("scores", [c for c in models if c in found] or found, is_sure=True)
        roles.unsure.update([] if truth.is_sure else by_class)
    return scores


def _ask(doubts: list[Doubt], models: list[Column], likely: list[Column], roles: Roles) -> None:
    doubted = [column for _reason, columns in doubts for column in columns]
    sure = [
        c for c in likely if c not in {*doubted, *roles.unsure} and c.name in roles.table.columns
    ]
    for reason, _columns in doubts:
        roles.ask(Question(reason.code, **reason.facts))
    offered = [c for c in models + doubted if c.name in roles.table.columns]
    point = Question("which_scores", scores=names_of(offered))
    roles.ask(point, scores=names_of(sure) or ...)
    roles.give("scores", sure)


# What one model wrote counts once.


def one_column_for_each_model(
    found: list[Column], roles: Roles, truth: Truth
) -> tuple[list[Column], list[Column], list[Doubt]]:
    """The columns with each family as one, the scores that stand for families, and the doubts."""
    models, by_class, doubts = list(found), [], []
    high = [column for column in found if column not in roles.named("lower_is_positive")]
    for family in outputs.families(high, truth):
        if outputs.add_up(family, truth):
            score = outputs.probability_of_positives(family, truth, predictions(roles))
        elif score := outputs.log_odds(family, truth):
            roles.notes.append(
                Finding("combined_logits", columns=names_of(family), name=score.name)
            )
        if score:
            by_class.append(score)
            models = [column for column in models if column is score or column not in family]
            models += [] if score in models else [score]
        else:
            reason = Finding("class_columns", columns=names_of(family))
            doubts.append((reason, family))
    return models, by_class, doubts


def computed_from_models(models: list[Column], others: list[Column], truth: Truth) -> list[Column]:
    """The copies, confidences, errors and other scales of a model.

    A score is also the error of its own error. Then the name says which is the model.
    """
    pairs = list(outputs.computed(models + others, truth))
    parts = [
        c for c in models + others if outputs.is_rescaled(c, models[: facts.MOST_COMPARED], truth)
    ]
    for column, source in pairs:
        is_mutual = (source, column) in pairs and column in models
        is_settled = _name_strength(source) > _name_strength(column) or not is_mutual
        if source in models and source not in parts and is_settled:
            parts.append(column)
    return parts


def named_as_models(models: list[Column], truth: Truth) -> list[Column]:
    """Words that all names share, or that name the outcome, say what the models are about."""
    shared = frozenset.intersection(*(names.words(column.name) for column in models))
    return [c for c in models if names.means_model(c.name, shared | _subject(truth))]


def telling_columns(others: list[Column], truth: Truth) -> list[Column]:
    """The columns that tell the classes apart beyond luck, the best first."""
    lifts = {column: truth.lift(truth.sample(column)) for column in others}
    luck = truth.luck(max(1, len(others)))
    return sorted((c for c in others if lifts[c] > luck), key=lambda column: -lifts[column])


# Each of these rules gives reasons to ask.


def unnamed_among_several(models: list[Column], known: list[Column]) -> Iterator[Doubt]:
    """Any feature can lie between 0 and 1. Among several columns, each needs a model's name."""
    unnamed = [column for column in models if column not in known]
    if len(models) > 1 and unnamed:
        yield Finding("maybe_features", columns=names_of(unnamed)), unnamed


def on_different_scales(models: list[Column]) -> Iterator[Doubt]:
    """Beside a model's probabilities, a `score` of other numbers may be its input."""
    named = [column for column in models if names.means_model(column.name)]
    others = [column for column in named if column.kind == "numbers"]
    if others and any(column.kind == "probabilities" for column in named):
        yield Finding("maybe_features", columns=names_of(others)), others


def bounds(models: list[Column], truth: Truth) -> Iterator[Doubt]:
    """Of `prob` and `prob_low`, one is never above the other, which rival models seldom are."""
    found: list[Column] = []
    for pair in permutations(models[: facts.MOST_COMPARED], 2):
        if any(map(_has_other_words, pair)) and facts.is_never_above(*map(truth.sample, pair)):
            found += filter(_has_other_words, pair)
    if found:
        yield Finding("maybe_bounds", columns=names_of(found)), found


def against_the_others(scores: list[Column], truth: Truth) -> Iterator[Doubt]:
    """Beside a model that ranks, a `p_value` or a `prob_of_rain` that does not may be none."""
    ranks = {column: truth.auc(truth.sample(column)) - 0.5 for column in scores[1:] and scores}
    best = max(ranks.values(), key=abs, default=0)
    way = 1 if truth.is_sure else np.sign(best)
    named = [c for c in ranks if names.means_model(c.name) and _has_other_words(c)]
    if abs(best) > truth.luck() and (idle := [c for c in named if way * ranks[c] <= truth.luck()]):
        yield Finding("does_not_rank", columns=names_of(idle)), idle


def rivals(
    scores: list[Column], telling: list[Column], known: list[Column], truth: Truth
) -> Iterator[Doubt]:
    """An unused column that ranks better, or that ranks and looks like a model's output.

    If nothing in its name speaks for the one score, any column that ranks is as likely as it is.
    """
    if not known and not any(names.hints_at_model(score.name) for score in scores):
        if telling and len(scores) == 1:
            yield Finding("maybe_features", columns=names_of(scores + telling)), scores + telling
        return
    best = max(truth.lift(truth.sample(score)) for score in scores)
    found = []
    for column in telling:
        is_like_log_odds = column.has_fractions and column.some_numbers.min() < 0
        is_better = truth.lift(truth.sample(column)) > best
        if is_better or is_like_log_odds or names.has(column.name, names.MODEL):
            found.append(column)
    if found:
        yield Finding("rival_columns", columns=names_of(found)), found


def verdict_beside_unnamed(
    models: list[Column], known: list[Column], roles: Roles, truth: Truth
) -> Iterator[Doubt]:
    """If a model's verdicts are no cut of the one column of numbers, that may be a feature."""
    score, values = models[0], truth.sample(models[0])
    if len(models) > 1 or known or names.hints_at_model(score.name):
        return
    others = [column for column in verdicts_or_text(roles, truth) if column is not score]
    sides = (column.classes[0][truth.rows] == 0 for column in others)
    if others and not any(facts.is_cut_either_way(side, values) for side in sides):
        yield Finding("maybe_features", columns=names_of([score, *others])), [score, *others]


def computed(models: list[Column], truth: Truth) -> Iterator[Doubt]:
    for column in dict(outputs.computed(models, truth)):
        yield Finding("computed_column", column=column.name), [column]


def stand_ins(models: list[Column], truth: Truth) -> Iterator[Doubt]:
    for column in models[: facts.MOST_COMPARED]:
        if (value := facts.stand_in(truth.sample(column))) is not None:
            yield Finding("stand_in_value", column=column.name, value=cells.text(value)), [column]


def costly_gaps(scores: list[Column], truth: Truth) -> Iterator[Doubt]:
    """Models are compared on the same rows, so one with many gaps would cost the others theirs."""
    if len(scores) == 1:
        return
    scored = np.array([~np.isnan(truth.sample(truth.as_score(column))) for column in scores])
    counts, shared = scored.sum(axis=1), scored.all(axis=0).sum()
    if counts.min() and shared < FEWEST_SHARED * counts.max():
        fewest = scores[counts.argmin()]
        yield Finding("few_scored", column=fewest.name, share=shared / counts.max()), [fewest]


def _is_verdict(column: Column, roles: Roles) -> bool:
    return column in roles.named("predicted") or names.has(column.name, names.VERDICT)


def _has_other_words(column: Column) -> bool:
    return not names.is_only(column.name, names.SCORE | names.MODEL, names.BESIDE_SCORE)


def _name_strength(column: Column) -> int:
    """2 for `y_prob`, 1 for `pred_error` and 0 for `error`."""
    return names.hints_at_model(column.name) + (not _has_other_words(column))


def _subject(truth: Truth) -> names.Words:
    return names.words(truth.column.name) | names.words(truth.pos_label)
