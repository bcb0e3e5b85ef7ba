"""Which columns are models. A column is taken unasked only if there are no `doubts` about it."""

from evalkit._support.findings import Finding
from evalkit.app.tables import doubts, facts, names, outputs
from evalkit.app.tables.column import Column, names_of
from evalkit.app.tables.doubts import Doubt, Found
from evalkit.app.tables.predicted import predictions, rebuild_if_confidence
from evalkit.app.tables.question import Question
from evalkit.app.tables.roles import Roles
from evalkit.app.tables.truth import Truth

NEAR = 0.5  # An unused column is worth a note if it has this share of the best model's lift.


def first_guess(roles: Roles) -> list[Column]:
    """The likeliest scores while the label is not yet known."""
    if given := roles.columns["scores"] or roles.low:
        return given
    numbers = measurements(roles)
    named = [column for column in numbers if names.means_model(column.name)]
    probabilities = [column for column in numbers if column.kind == "probabilities"]
    guess = named or probabilities or predictions(roles) or _if_only_one(numbers)
    return guess[: facts.MOST_COMPARED]


def find_scores(roles: Roles, truth: Truth) -> list[Column]:
    """One score for each model. If they are open, the likeliest, to go on with."""
    if named := roles.columns["scores"]:
        return _named_scores(named, roles, truth)
    numbers = [column for column in measurements(roles) if truth.as_score(column) is column]
    likely = likely_scores(numbers, roles.low, truth) or text_scores(roles, truth)
    if likely := likely or verdicts(roles, truth):
        return _unnamed_scores(likely, [c for c in numbers if c not in likely], roles, truth)
    code = "unclear_scores" if numbers else "no_score_column"
    roles.ask(Question(code, scores=names_of(numbers or roles.free)), scores=...)
    return []


def measurements(roles: Roles) -> list[Column]:
    """The columns of numbers, but not ids or constants. A model's name speaks for any of them."""

    def is_measured(column: Column) -> bool:
        is_id = column.counts_rows or (names.means_id(column.name) and not column.has_fractions)
        return not is_id and column.sampled_values > 1

    numbers = [column for column in roles.free if column.kind in ("probabilities", "numbers")]
    return [column for column in numbers if is_measured(column) or names.means_model(column.name)]


def likely_scores(numbers: list[Column], low: list[Column], truth: Truth) -> list[Column]:
    """The columns between 0 and 1, and those named as models. With none, the only one."""
    subject = _subject(truth)
    likely = [c for c in numbers if c.kind == "probabilities" or names.means_model(c.name, subject)]
    return list(dict.fromkeys(likely + low)) or _if_only_one(numbers)


def text_scores(roles: Roles, truth: Truth) -> list[Column]:
    """A `score` with text in it is a fault to report, and not one to read around."""
    called = [column for column in roles.free if names.is_only(column.name, names.SCORE)]
    return [column for column in called if not truth.is_echoed_by(column)]


def verdicts(roles: Roles, truth: Truth) -> list[Column]:
    """The columns that hold a model's answers in the label's own classes."""
    called = [column for column in roles.free if names.has(column.name, names.VERDICT)]
    return [column for column in roles.named("predicted") + called if truth.is_echoed_by(column)]


def _named_scores(named: list[Column], roles: Roles, truth: Truth) -> list[Column]:
    """What the user named is read. What the facts say against it becomes a note."""
    high = [column for column in named if column not in roles.low]
    reasons = [
        doubt[0] for doubt in (*doubts.stand_ins(high, truth), *doubts.computed(high, truth))
    ]
    for family in outputs.families(high, truth):
        if outputs.add_up(family, truth) or outputs.are_logits(family):
            reasons.append(Finding("one_for_each_class", columns=names_of(family)))
    roles.notes += [Finding("maybe_no_model", reason=reason) for reason in reasons]
    return [rebuild_if_confidence(column, roles, truth) for column in named]


def _unnamed_scores(
    likely: list[Column], others: list[Column], roles: Roles, truth: Truth
) -> list[Column]:
    """Count each model once, and then take them or ask."""
    models, by_class, reasons = one_column_for_each_model(likely, roles, truth)
    telling = telling_columns(others, truth)
    parts = computed_from_models(models, telling, truth)
    telling = [column for column in telling if column not in parts]
    scores = {c: rebuild_if_confidence(c, roles, truth) for c in models if c not in parts}
    vouched = [*roles.low, *by_class, *vouched_by_name(scores, truth)]
    beside = [column for column in verdicts(roles, truth) if column not in scores]
    found = Found(truth, scores, vouched, roles.low, telling, beside)
    reasons += doubts.about(found)
    for note in roles.notes:
        if note.code == "confidence_scores":
            reasons.append((note, [roles.table.column(note.facts["column"])]))
    if truth.column in roles.unsure and not reasons:
        reasons += doubts.under_another_label(found, [c for c in others if c not in parts])

    if dropped := [column for column in likely + parts if column not in scores]:
        roles.notes.append(Finding("same_model", columns=names_of(dropped)))
    if near := [c for c in telling if truth.lift(truth.sample(c)) > NEAR * found.best_lift]:
        roles.notes.append(Finding("possible_models", columns=names_of(near)))
    if not truth.is_sure:  # While the positive class is open, so is the column for that class.
        roles.unsure.update(by_class)
    _take_or_ask([column for column in scores if column in likely], reasons, roles)
    return list(scores.values())


def _take_or_ask(models: list[Column], reasons: list[Doubt], roles: Roles) -> None:
    doubted = [column for _reason, columns in reasons for column in columns]
    unsure = roles.unsure.union(doubted)
    sure = [column for column in models if column not in unsure]
    roles.give("scores", sure)
    if reasons:
        for reason, _columns in reasons:
            roles.ask(Question(reason.code, **reason.facts))
        point = Question("which_scores", scores=names_of(models + doubted))
        roles.ask(point, scores=names_of(sure) or ...)
        _paste_predicted(roles)


def _paste_predicted(roles: Roles) -> None:
    """A score that the user names is rebuilt only if the predicted class is named too."""
    if (found := names_of(roles.columns["predicted"])) and not roles.named("predicted"):
        roles.to_paste.setdefault("predicted", found if found[1:] else found[0])


def one_column_for_each_model(
    likely: list[Column], roles: Roles, truth: Truth
) -> tuple[list[Column], list[Column], list[Doubt]]:
    """The columns with each family as one, the scores that stand for families, and the doubts."""
    by_class, replaced, reasons = [], [], []
    for family in outputs.families([c for c in likely if c not in roles.low], truth):
        if outputs.add_up(family, truth):
            score = outputs.probability_of_positives(family, truth, predictions(roles))
        elif score := outputs.log_odds(family, truth):
            note = Finding("combined_logits", columns=names_of(family), name=score.name)
            roles.notes.append(note)
        if score:
            by_class.append(score)
            replaced += [column for column in family if column is not score]
        else:
            reasons.append((Finding("class_columns", columns=names_of(family)), family))
    return [c for c in dict.fromkeys(likely + by_class) if c not in replaced], by_class, reasons


def computed_from_models(models: list[Column], others: list[Column], truth: Truth) -> list[Column]:
    """The copies, confidences and errors of a model.

    A score is also the error of its own error. Then the name says which is the model.
    """
    parts: list[Column] = []
    pairs = list(outputs.computed(models + others, truth))
    for column, source in pairs:
        is_mutual = (source, column) in pairs and column in models
        is_settled = not is_mutual or _name_strength(source) > _name_strength(column)
        if is_settled and source in models and source not in parts:
            parts.append(column)
    return parts


def vouched_by_name(scores: dict[Column, Column], truth: Truth) -> list[Column]:
    """Words that name the outcome only say what the models are about."""
    named = [column for column in scores if names.means_model(column.name, _subject(truth))]
    rebuilt = [column for column, score in scores.items() if score is not column]
    return named + [c for c in rebuilt if len(scores) == 1 or names.hints_at_model(c.name)]


def telling_columns(others: list[Column], truth: Truth) -> list[Column]:
    """The columns that tell the classes apart beyond luck, the best first."""
    lifts = {column: truth.lift(truth.sample(column)) for column in others}
    luck = truth.luck(max(1, len(others)))
    return sorted((c for c in others if lifts[c] > luck), key=lambda column: -lifts[column])


def _if_only_one(columns: list[Column]) -> list[Column]:
    return columns if len(columns) == 1 else []


def _name_strength(column: Column) -> int:
    """2 for `y_prob`, 1 for `pred_error` and 0 for `error`."""
    return names.hints_at_model(column.name) + names.is_only_model(column.name)


def _subject(truth: Truth) -> names.Words:
    return names.words(truth.column.name) | names.words(truth.pos_label)
