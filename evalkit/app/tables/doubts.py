"""Reasons to ask which columns are models. Each rule gives a reason, and the columns it doubts."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations

import numpy as np

from evalkit._support.findings import Finding
from evalkit.app.tables import cells, facts, names, outputs
from evalkit.app.tables.column import Column, names_of
from evalkit.app.tables.truth import Truth

FEWEST_SHARED = 0.8  # One model's gaps may leave the others this share of their rows.

Doubt = tuple[Finding, list[Column]]


@dataclass
class Found:
    """The columns that would be taken as models, and what stands beside them."""

    truth: Truth
    scores: dict[Column, Column]  # Each model's column, and its score: the same one, or rebuilt.
    vouched: list[Column]  # The user, a fact or the name speaks for these.
    low: list[Column]  # The user said that a low score means positive.
    telling: list[Column]  # Unused numbers that tell the classes apart.
    verdicts: list[Column]  # Unused predicted classes.

    @property
    def models(self) -> list[Column]:
        return list(self.scores)

    @property
    def by_name(self) -> list[Column]:
        """The models that the user did not mention, and that are named as such."""
        return [c for c in self.scores if c not in self.low and names.means_model(c.name)]

    @cached_property
    def best_lift(self) -> float:
        return max(self.truth.lift(self.truth.sample(score)) for score in self.scores.values())

    @property
    def is_one_unnamed(self) -> bool:
        first, *others = self.scores
        return not (others or self.vouched or names.hints_at_model(first.name))


def about(found: Found) -> Iterator[Doubt]:
    yield from unnamed_among_several(found)
    yield from unnamed_beside_rivals(found)
    yield from on_another_scale(found)
    yield from bounds(found)
    yield from not_ranking(found)
    yield from unused_rivals(found)
    yield from costly_gaps(found)
    yield from computed(found.models, found.truth)
    yield from stand_ins(found.models, found.truth)


def unnamed_among_several(found: Found) -> Iterator[Doubt]:
    """Any feature can lie between 0 and 1. Among several columns, each needs a model's name."""
    unnamed = [column for column in found.models if column not in found.vouched]
    if unnamed and len(found.models) > 1:
        yield _doubt("maybe_features", unnamed)


def unnamed_beside_rivals(found: Found) -> Iterator[Doubt]:
    """A lone column with no model's name may be a feature, if the model could be elsewhere.

    It could be in other numbers that rank, or in verdicts that are no cut of this column.
    """
    if not found.is_one_unnamed:
        return
    truth, values = found.truth, found.truth.sample(found.models[0])
    sides = {column: column.classes[0][truth.rows] == 0 for column in found.verdicts}
    uncut = [c for c, side in sides.items() if not facts.is_cut_either_way(side, values)]
    if rivals := found.telling + uncut:
        yield _doubt("maybe_features", found.models + rivals)


def under_another_label(found: Found, unused: list[Column]) -> Iterator[Doubt]:
    """Which columns rank depends on the label. While that is open, any of them may be a rival."""
    if unused:
        yield _doubt("maybe_features", found.models + unused if found.is_one_unnamed else unused)


def on_another_scale(found: Found) -> Iterator[Doubt]:
    """Beside a model's probabilities, a `score` of other numbers may be its input."""
    others = [column for column in found.by_name if column.kind == "numbers"]
    if others and any(column.kind == "probabilities" for column in found.by_name):
        yield _doubt("maybe_features", others)


def bounds(found: Found) -> Iterator[Doubt]:
    """Of `prob` and `prob_low`, one is never above the other, which rival models seldom are."""
    bounded: list[Column] = []
    for pair in permutations(found.by_name[: facts.MOST_COMPARED], 2):
        if facts.is_never_above(*map(found.truth.sample, pair)):
            bounded += [column for column in pair if not names.is_only_model(column.name)]
    if bounded:
        yield _doubt("maybe_bounds", bounded)


def not_ranking(found: Found) -> Iterator[Doubt]:
    """Beside a model that ranks, a `p_value` or a `prob_of_rain` that does not may be none."""
    truth = found.truth
    leads = {c: truth.auc(truth.sample(found.scores[c])) - 0.5 for c in found.by_name}
    # While the positive class is open, the strongest model shows which way is up.
    way = 1 if truth.is_sure else np.sign(max(leads.values(), key=abs, default=0))
    ranking = [column for column in leads if way * leads[column] > truth.luck()]
    idle = [c for c in leads if c not in ranking and not names.is_only_model(c.name)]
    if ranking and idle:
        yield _doubt("does_not_rank", idle)


def unused_rivals(found: Found) -> Iterator[Doubt]:
    """An unused column that ranks better, or that ranks and looks like a model's output."""
    if found.is_one_unnamed:
        return
    truth, rivals = found.truth, []
    for column in found.telling:
        is_like_log_odds = column.has_fractions and column.some_numbers.min() < 0
        is_better = truth.lift(truth.sample(column)) > found.best_lift
        if is_better or is_like_log_odds or names.has(column.name, names.MODEL):
            rivals.append(column)
    if rivals:
        yield _doubt("rival_columns", rivals)


def costly_gaps(found: Found) -> Iterator[Doubt]:
    """Models are compared on the same rows, so one with many gaps would cost the others theirs."""
    samples = (found.truth.sample(found.truth.as_score(s)) for s in found.scores.values())
    scored = ~np.isnan([*samples])
    counts, shared = scored.sum(axis=1), scored.all(axis=0).sum()
    if shared < FEWEST_SHARED * counts.max():
        fewest = found.models[counts.argmin()]
        yield Finding("few_scored", column=fewest.name, share=shared / counts.max()), [fewest]


def computed(models: list[Column], truth: Truth) -> Iterator[Doubt]:
    """A column that follows exactly from another is no second model."""
    for column in dict(outputs.computed(models, truth)):
        yield Finding("computed_column", column=column.name), [column]


def stand_ins(models: list[Column], truth: Truth) -> Iterator[Doubt]:
    """A code such as -1 would count as a very low score."""
    for column in models[: facts.MOST_COMPARED]:
        if (value := facts.stand_in(truth.sample(column))) is not None:
            yield Finding("stand_in_value", column=column.name, value=cells.text(value)), [column]


def _doubt(code: str, columns: list[Column]) -> Doubt:
    return Finding(code, columns=names_of(columns)), columns
