"""Which columns are models. A column is taken unasked only if the facts leave no other reading."""

from collections.abc import Iterator

import numpy as np

from evalkit._support.checks import looks_reversed
from evalkit._support.findings import Finding
from evalkit._support.text import listing
from evalkit.app.tables import cells, names
from evalkit.app.tables.column import Column, names_of
from evalkit.app.tables.outcome import Outcome, counts_rows
from evalkit.app.tables.outputs import Outputs, are_logits, certainty, is_cut
from evalkit.app.tables.question import Question, at_once

MOST_MODELS = 6  # More unnamed columns than this between 0 and 1 may be scaled features.


def candidates(free: list[Column], low: list[Column]) -> tuple[list[Column], list[Column]]:
    """The columns that are plainly scores, and the others that could be. Those in `low` are."""
    rest = [column for column in free if column not in low]
    graded = [
        c for c in rest if c.is_numeric and len(c.few_classes) not in (1, 2) and not _has_job(c)
    ]
    plain = [c for c in graded if c.holds_probabilities or c.is_called(names.SURE_SCORE)]
    called = [c for c in plain if c.is_called(names.SCORE, names.PREDICTION)]
    if len(plain) - len(called) > MOST_MODELS:
        plain = called
    # A column called "score" that holds none is a fault to report, not one to read around.
    plain = plain or [c for c in rest if c.is_called(names.SURE_SCORE) and c.is_called(names.SCORE)]
    if plain or low:
        return plain + low, [column for column in graded if column not in plain]
    verdicts = [c for c in rest if len(c.few_classes) == 2 and c.is_called(names.PREDICTION)]
    # Whole numbers beside verdicts may be the counts of a confusion matrix.
    if len(graded) == 1 and (graded[0].has_fractions or not verdicts):
        return graded, []
    if verdicts and not graded:
        return verdicts, []
    if graded:
        raise Question("unclear_scores", scores=[c.name for c in free if c.is_numeric])
    raise Question("no_score_column", scores=names_of(free))


def find_models(outputs: Outputs, free: list[Column], low: list[Column]) -> list[Column]:
    """One score for each model."""
    (taken, others), positive = candidates(free, low), outputs.outcome.pos_label
    parts = []  # What else a model wrote.
    for family in outputs.families(taken + others):
        if set(family) & set(taken) and (outputs.by_name(family) or outputs.add_up(family)):
            if not (score := outputs.score_of(family)):
                raise Question("class_columns", scores=names_of(family), positive=positive)
            parts += [column for column in family if column is not score]
            taken += [] if score in taken else [score]
    # A score is also the error of its own error, so there it is not clear which of the two to drop.
    parts += [c for c, is_error in outputs.computed(taken + others) if c in others or not is_error]
    taken = [c if c in low else outputs.rebuilt(c) for c in taken if c in low or c not in parts]
    if not taken:
        raise Question("unclear_scores", scores=names_of(parts))
    if parts:
        outputs.notes.append(Finding("same_model", columns=names_of(parts)))

    _ask_if_unsure(outputs, taken, [c for c in others if c not in parts + taken], free, low)
    return taken


def _ask_if_unsure(
    outputs: Outputs,
    taken: list[Column],
    others: list[Column],
    free: list[Column],
    low: list[Column],
) -> None:
    """The question ends with the columns to paste, which are never those that it doubts."""
    reasons = list(doubts(outputs, [c for c in taken if c not in low], were_named=False))
    rivals = _rivals(outputs, taken, others)
    rivals += [c for c in taken if f"{c.name} (2)" in names_of(free)]  # A name that stands twice.
    if rivals:
        reasons.append(Finding("rival_columns", columns=names_of(rivals)))
    if reasons := reasons or _costly_gaps(outputs.outcome, taken):
        offered = names_of(taken + rivals)
        doubted = [reason.facts.get("column") for reason in reasons]
        sure = [name for name in offered if name not in doubted]
        code = "which_scores" if sure else "only_doubtful_scores"
        last = Question(code, scores=offered, reason=reasons[-1], sure=listing(sure, len(sure)))
        raise at_once([*(Question(reason.code, **reason.facts) for reason in reasons[:-1]), last])


def doubts(outputs: Outputs, scores: list[Column], were_named: bool) -> Iterator[Finding]:
    """What the facts say against reading each of these columns as a model."""
    for family in outputs.families(scores):
        if outputs.add_up(family) or (are_logits(family) and outputs.by_name(family)):
            yield Finding("one_for_each_class", columns=names_of(family))
    for column, _is_error in outputs.computed(scores):
        yield Finding("computed_column", column=column.name)
    for column in scores:
        values = outputs.outcome.sample(column)
        if (value := _stand_in(values[~np.isnan(values)])) is not None:
            yield Finding("stand_in_value", column=column.name, value=cells.text(value))
        if outputs.verdicts_behind(column) or _may_be_confidence(outputs, column, were_named):
            yield Finding("confidence_scores", column=column.name)


def _may_be_confidence(outputs: Outputs, column: Column, was_named: bool) -> bool:
    """Whether it may say how sure the model is of either class, and not of the positive one."""
    values, flags = outputs.outcome.sample(column), outputs.flags.values()
    if len(values) < 20 or not outputs.outcome.others:
        return False
    below_half = float(np.mean(values < certainty(column) / 2))
    if not column.is_called(names.CONFIDENCE):
        return below_half == 0 and column.holds_probabilities and not was_named
    if flags:  # A prediction would be a threshold on a score.
        return not any(is_cut(flagged, values) for flagged in flags)
    return below_half <= (0 if was_named else 0.2)  # One that is stated in words may be lower.


def _stand_in(values: np.ndarray) -> float | None:
    """A repeated value that stands apart, as -1 or 999 does where it means "not scored"."""
    distinct, times = np.unique(values, return_counts=True)
    for end in (0, -1) if len(distinct) > 4 else ():
        value, rest = distinct[end], np.delete(distinct, end)
        is_no_probability = rest.min() >= 0 and rest.max() <= 1 and abs(value - 0.5) > 0.51
        is_lone_negative = value < 0 <= rest.min() and rest.min() - value > 1
        is_nines = value in (99, 999, 9999, 99999) and value > 2 * rest.max()
        if times[end] > 1 and (is_no_probability or is_lone_negative or is_nines):
            return value
    return None


def rival_truths(outcome: Outcome, scores: list[Column], free: list[Column]) -> list[str]:
    """Other columns that could be the truth, if the label is exactly a cut of a score."""
    graded = [way * outcome.sample(c) for c in scores if len(c.few_classes) != 2 for way in (1, -1)]
    cuts = [values for values in graded if is_cut(outcome.y, values)]
    # A fact such as `income` can be the truth too, unless the label is called the truth.
    facts = [names.FACT] if outcome.column.is_called(names.TRUTH) else []
    rivals = []
    for column in free if cuts else []:
        has_job = column in scores or column.is_called(names.PREDICTION, names.CASE, *facts)
        if len(column.few_classes) == 2 and not has_job:
            # Another cut of the same score is no better a candidate.
            sides = (column.holds(word)[outcome.rows] for word in column.few_classes)
            rivals += [] if any(is_cut(side, cuts[0]) for side in sides) else [column.name]
    return rivals


def _rivals(outputs: Outputs, taken: list[Column], others: list[Column]) -> list[Column]:
    """The other columns that rank better, or are signed like log-odds, or are named like scores."""
    outcome, sizes = outputs.outcome, (outputs.outcome.y.sum(), (~outputs.outcome.y).sum())
    lift = {c: abs(outcome.auc(outcome.sample(c)) - 0.5) for c in taken + others}
    telling = [c for c in others if lift[c] and looks_reversed(0.5 - lift[c], *sizes)]
    if telling:
        outputs.notes.append(Finding("possible_models", columns=names_of(telling)))
    # One that ranks just as a model does, such as its log-odds, is no rival.
    new = [c for c in telling if all(abs(lift[c] - lift[model]) > 0.001 for model in taken)]
    better = [c for c in new if lift[c] > max(lift[model] for model in taken)]
    signed = [c for c in new if c.has_fractions and c.some_numbers.min() < 0]
    return better + signed + [c for c in others if c.is_called(names.SCORE, names.PREDICTION)]


def _costly_gaps(outcome: Outcome, scores: list[Column]) -> list[Finding]:
    """Models are compared on the same rows, so one with many gaps would cost the others theirs."""
    scored = np.array([outcome.as_score(c).numbers[1] & outcome.labelled for c in scores])
    counts, shared = scored.sum(axis=1), scored.all(axis=0).sum()
    if counts.min() and shared < 0.8 * counts.max():
        fewest = scores[counts.argmin()].name
        return [Finding("few_scored", column=fewest, shared=shared, most=counts.max())]
    return []


def _has_job(column: Column) -> bool:
    """Whether it is an id, a weight, an error, or a plain fact such as an age or a date."""
    is_called = column.is_called
    if is_called(names.SURE_SCORE) or (column.has_fractions and is_called(names.SCORE)):
        return False
    if is_called(names.FACT, names.WEIGHT, names.COUNT, names.ERROR):
        return not (column.holds_probabilities and is_called(names.PREDICTION))
    is_id = is_called(names.CASE, names.NUMBERING) or counts_rows(column)
    return is_id and not column.has_fractions
