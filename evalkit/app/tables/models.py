"""Which columns are models. A column is taken unasked only if the facts leave no other reading."""

from collections.abc import Iterator

from evalkit._support.findings import Finding
from evalkit.app.tables import cells, names, outputs
from evalkit.app.tables.column import Column, names_of
from evalkit.app.tables.outcome import Outcome, counts_rows
from evalkit.app.tables.question import Question, ask, point

MOST_MODELS = 6  # more unnamed columns than this between 0 and 1 may be scaled features


def candidates(free: list[Column], low: list[Column]) -> tuple[list[Column], list[Column]]:
    """The columns that are plainly scores, and the others that could be. Those in `low` are."""
    rest = [column for column in free if column not in low]
    graded = [c for c in rest if c.is_numeric and c.class_count not in (1, 2) and not _has_job(c)]
    plain = [c for c in graded if c.holds_probabilities or c.is_called(names.SURE_SCORE)]
    called = [c for c in plain if c.is_called(names.SCORE, names.PREDICTION)]
    if len(plain) - len(called) > MOST_MODELS:
        plain = called
    # A column called "score" that holds none is a fault to report, not one to read around.
    plain = plain or [c for c in rest if c.is_called(names.SURE_SCORE) and c.is_called(names.SCORE)]
    if not plain and not low:
        verdicts = [c for c in rest if c.class_count == 2 and c.is_called(names.PREDICTION)]
        # Whole numbers beside verdicts may be the counts of a confusion matrix.
        if len(graded) == 1 and (graded[0].has_fractions or not verdicts):
            return graded, []
        if not graded and verdicts:
            return verdicts, []
        if numeric := [column.name for column in free if column.is_numeric]:
            raise ask("unclear_scores", {"scores": numeric})
        raise ask("no_score_column", {"scores": names_of(free)})
    return plain + low, [column for column in graded if column not in plain]


def find_models(
    outcome: Outcome, free: list[Column], low: list[Column], notes: list[Finding]
) -> list[Column]:
    """One score for each model."""
    taken, others = candidates(free, low)
    verdicts = _verdicts(outcome, free)
    parts = []  # what else a model wrote
    for family in outputs.families(outcome, taken + others):
        is_output = any(column in taken for column in family) or outputs.are_logits(outcome, family)
        if is_output and (outputs.by_class(outcome, family) or outputs.add_up(outcome, family)):
            score = outputs.score_of(outcome, family, verdicts, notes)
            parts += [column for column in family if column is not score]
            taken += [] if score in taken else [score]
    # A score is also the error of its own error, so there it is not clear which of the two to drop.
    parts += [column for column, how in outputs.computed(outcome, taken) if how != "error"]
    taken = [column for column in taken if column in low or column not in parts]
    if not taken:
        raise ask("unclear_scores", {"scores": names_of(parts)})
    taken = [c if c in low else outputs.rebuild(outcome, c, verdicts, notes) for c in taken]
    notes += [Finding("same_model", columns=names_of(parts))] if parts else []

    reasons = list(doubts(outcome, [c for c in taken if c not in low], free, were_named=False))
    rivals = _rivals(outcome, taken, [c for c in others if c not in parts + taken], notes)
    rivals += [c for c in taken if f"{c.name} (2)" in names_of(free)]  # a name that stands twice
    if rivals:
        reasons.append(Finding("rival_columns", columns=names_of(rivals)))
    if reasons:
        offered = {"scores": names_of(taken + rivals)}
        raise Question(*(point("which_scores", offered, reason=reason) for reason in reasons))
    return taken


def _rivals(
    outcome: Outcome, taken: list[Column], others: list[Column], notes: list[Finding]
) -> list[Column]:
    """The other columns that rank better, or are signed like log-odds, or are named like scores."""
    strength = {column: abs(outcome.lift(column)) for column in taken + others}
    best = max(strength[column] for column in taken)
    telling = [column for column in others if outcome.is_beyond_luck(strength[column])]
    notes += [Finding("possible_models", columns=names_of(telling))] if telling else []
    better = [column for column in telling if strength[column] > best]
    signed = [c for c in telling if c.has_fractions and c.some_numbers.min() < 0]
    return better + signed + [c for c in others if c.is_called(names.SCORE, names.PREDICTION)]


def doubts(
    outcome: Outcome, scores: list[Column], free: list[Column], were_named: bool
) -> Iterator[Finding]:
    """What the facts say against reading each of these columns as a model."""
    for family in outputs.families(outcome, scores):
        if outputs.add_up(outcome, family) or outputs.are_logits(outcome, family):
            yield Finding("one_for_each_class", columns=names_of(family))
    for column, _how in outputs.computed(outcome, scores):
        yield Finding("computed_column", column=column.name)
    for column in scores:
        values = outcome.sample(column)
        inside, outside = values[abs(values - 0.5) < 0.5], values[abs(values - 0.5) > 0.51]
        if len(outside) > 1 and len(set(outside)) == 1 and len(set(inside)) > 5:
            yield Finding("stand_in_value", column=column.name, value=cells.text(outside[0]))
        is_high = column.holds_probabilities and len(values) >= 20 and not (values < 0.5).any()
        is_suspect = outcome.others and (not were_named or column.is_called(names.CONFIDENCE))
        behind = outputs.verdicts_behind(outcome, column, _verdicts(outcome, free))
        if behind or (is_high and is_suspect):
            yield Finding("confidence_scores", column=column.name)


def rival_truths(outcome: Outcome, scores: list[Column], free: list[Column]) -> list[str]:
    """Other columns that could be the truth, if the label is exactly a cut of a score."""
    graded = [way * outcome.sample(c) for c in scores if c.class_count != 2 for way in (1, -1)]
    cuts = [values for values in graded if outputs.is_cut(outcome.y, values)]
    rivals = []
    for column in free if cuts else []:
        has_job = column in scores or column.is_called(names.PREDICTION, names.FACT, names.CASE)
        if column.class_count == 2 and not has_job:
            # Another cut of the same score is no better a candidate.
            sides = [column.holds({key})[outcome.rows] for key in column.classes.words]
            if not any(outputs.is_cut(side, cuts[0]) for side in sides):
                rivals.append(column.name)
    return rivals


def _verdicts(outcome: Outcome, free: list[Column]) -> list[Column]:
    return [c for c in free if c.is_called(names.PREDICTION) and outcome.is_echoed_by(c)]


def _has_job(column: Column) -> bool:
    """Whether it is an id, a weight, an error, or a plain fact such as an age or a date."""
    is_called = column.is_called
    if is_called(names.SURE_SCORE) or (column.has_fractions and is_called(names.SCORE)):
        return False
    if is_called(names.FACT, names.WEIGHT, names.COUNT, names.ERROR):
        return not (column.holds_probabilities and is_called(names.PREDICTION))
    is_id = is_called(names.CASE, names.NUMBERING) or counts_rows(column)
    return is_id and not column.has_fractions
