"""Exact facts that tie columns together. One model often writes several, and only one is its score.

It may write a column for each class, or its confidence in the class that it predicts, or its error.
"""

from collections.abc import Iterator
from itertools import combinations, permutations

import numpy as np

from evalkit._support.findings import Finding
from evalkit.app.tables import cells, names
from evalkit.app.tables.column import Column, names_of
from evalkit.app.tables.outcome import Outcome

MOST_COMPARED = 20
ROUNDING = 0.002
REBUILT = " (rebuilt)"


class Outputs:
    """The facts about one table's columns. What is made from them gets a line in `notes`."""

    def __init__(self, outcome: Outcome, free: list[Column], notes: list[Finding]) -> None:
        self.outcome, self.notes, self.classes = outcome, notes, max(2, len(outcome.others) + 1)
        predicted = [c for c in free if c.is_called(names.PREDICTION) and outcome.is_echoed_by(c)]
        self.flags = {c: c.holds(outcome.pos_label)[outcome.rows] for c in predicted}

    def families(self, columns: list[Column]) -> Iterator[list[Column]]:
        """The sets that could hold a column for each class: any pair, or a run of neighbours."""
        columns, size = columns[: MOST_COMPARED + self.classes], self.classes
        runs = (columns[i : i + size] for i in range(len(columns) - size + 1))
        return map(list, combinations(columns, 2) if size == 2 else runs)

    def add_up(self, family: list[Column]) -> bool:
        """Whether these columns add up to 1, or to 100."""
        total = np.sum([self.outcome.sample(column) for column in family], axis=0)
        return _is_close(total, 1, 0.011) or _is_close(total, 100, 1.1)

    def by_name(self, family: list[Column]) -> Column | None:
        """The positive class's column, if every name says which class it is for, as `p_1` does."""
        labels = [self.outcome.pos_label, *self.outcome.others]
        shared = frozenset.intersection(*(names.words(column.name) for column in family))
        found = {}
        for column in family:
            own = names.words(column.name) - shared
            for label in labels if own else []:
                if own <= names.words(label) or len(set(cells.class_keys([label, *own]))) == 1:
                    found[label] = column
        return found.get(labels[0]) if len(set(found.values())) == len(family) else None

    def score_of(self, family: list[Column]) -> Column | None:
        """The one score in a model's probabilities or logits for each class, if that is clear."""
        own, outcome = self.by_name(family), self.outcome
        if self.add_up(family):
            cut = [c for c in family for f in self.flags.values() if is_cut(f, outcome.sample(c))]
            return own or (cut[0] if len(set(cut)) == 1 else None)
        if not own or not are_logits(family):
            return None
        rest = [column for column in family if column is not own]
        name = f"{own.name} - {rest[0].name}" if len(rest) == 1 else f"{own.name} (log-odds)"
        odds = Column(name, own.filled - np.logaddexp.reduce([c.filled for c in rest]), own.rows)
        # If another class's logit ranks the positives better than the log-odds, it is a rival.
        if max([odds, *rest], key=lambda column: outcome.auc(outcome.sample(column))) is not odds:
            return None
        self.notes.append(Finding("combined_logits", columns=names_of(family), name=name))
        return odds

    def computed(self, columns: list[Column]) -> Iterator[tuple[Column, bool]]:
        """Each exact copy, confidence or error of another column, and whether it is an error."""
        y, values = self.outcome.y, {c: self.outcome.sample(c) for c in columns[:MOST_COMPARED]}
        for (source, p), (column, found) in permutations(values.items(), 2):
            if np.array_equal(p, found, equal_nan=True):
                if columns.index(source) < columns.index(column) and not np.isnan(p).all():
                    yield column, False
            elif (p < 0.49).any() and _is_close(found, np.maximum(p, 1 - p)):
                yield column, False
            elif y.any() and any(
                _is_close(found, e) for e in (abs(y - p), (y - p) ** 2, y - p, p - y)
            ):
                yield column, True

    def verdicts_behind(self, column: Column) -> list[Column]:
        """The predicted classes in which this column is the confidence, as in "no, 90% sure"."""
        sure = self.outcome.sample(column) / certainty(column)
        if len(column.few_classes) == 2 or np.isnan(sure).all() or np.nanmax(sure) > 1.001:
            return []
        # The likeliest of k classes has a probability of 1/k or more.
        is_high, found = np.nanmin(sure) >= 1 / self.classes - ROUNDING, []
        for verdict, flagged in self.flags.items():
            if is_cut(flagged, sure) or (not is_high and is_cut(flagged, -sure)):
                return []  # The verdict is a threshold on this column, so the column is a score.
            fits = np.nanmin(sure) > 0 and is_cut(flagged, np.where(flagged, sure, 1 - sure))
            if (is_high or fits) and not flagged.all():
                found.append(verdict)
        # Among several models, `a_confidence` goes with `a_predicted`.
        shared = {c: len(names.words(c.name) & names.words(column.name)) for c in found}
        return [verdict for verdict in found if shared[verdict] == max(shared.values())]

    def rebuilt(self, column: Column) -> Column:
        """The positive class's probability, if this is the confidence in one of two classes."""
        behind, positive = self.verdicts_behind(column), self.outcome.pos_label
        if len(behind) != 1 or self.classes > 2:
            return column
        verdict, sure, name = behind[0], column.filled, column.name + REBUILT
        facts = {"predicted": verdict.name, "positive": positive, "name": name}
        self.notes.append(Finding("rebuilt_score", column=column.name, **facts))
        chance = np.where(verdict.holds(positive), sure, certainty(column) - sure)
        chance[verdict.classes[0] < 0] = np.nan
        return Column(name, chance.round(15), column.rows)  # Rounding keeps 1 - 0.7 tied with 0.3.


def are_logits(family: list[Column]) -> bool:
    return all("logit" in column.name.lower() for column in family)


def is_cut(group: np.ndarray, values: np.ndarray) -> bool:
    """Whether the group is what a threshold on these values flags. Rounding may leave ties."""
    above, below = (values[side & ~np.isnan(values)] for side in (group, ~group))
    return bool(len(above) and len(below) and above.min() >= below.max())


def certainty(column: Column) -> int:
    """What stands for "sure" in this column."""
    return 100 if (column.some_numbers > 1.5).any() else 1


def _is_close(values: np.ndarray, wanted: np.ndarray | float, within: float = ROUNDING) -> bool:
    gaps = abs(values - wanted)
    return bool(np.isfinite(gaps).sum() > 2 and np.nanmax(gaps) <= within)
