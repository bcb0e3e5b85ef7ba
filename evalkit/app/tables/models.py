"""Which columns are models. A column is taken unasked only if the facts leave no other reading."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, permutations

import numpy as np
import pandas as pd

from evalkit._support.checks import looks_reversed
from evalkit._support.findings import Finding
from evalkit.app.tables import cells, names
from evalkit.app.tables.column import Column
from evalkit.app.tables.outcome import Outcome, auc, counts_rows, is_cut
from evalkit.app.tables.question import Question, point

MOST_MODELS = 6  # more unnamed columns than this between 0 and 1 may be scaled features
MOST_COMPARED = 20
ROUNDING = 0.002
DATES = [(1900_01_01, 2100_12_31), (1e9, 2e9), (1e12, 2e12)]  # yyyymmdd and Unix times


def candidates(free: list[Column]) -> tuple[list[Column], list[Column]]:
    """The columns that are plainly scores, and the others that could be."""
    graded = [c for c in free if c.is_numeric and c.class_count not in (1, 2) and not _has_job(c)]
    plain = [c for c in graded if c.holds_probabilities or names.says(c.name, names.SURE_SCORE)]
    called = [c for c in plain if names.says(c.name, names.SCORE, names.PREDICTION)]
    plain = called if len(plain) - len(called) > MOST_MODELS else plain
    # A column called "score" that holds none is a fault to report, not one to read around.
    sure = [c for c in free if names.says(c.name, names.SURE_SCORE)]
    plain = plain or [c for c in sure if names.says(c.name, names.SCORE)]
    verdicts = [c for c in free if c.class_count == 2 and names.says(c.name, names.PREDICTION)]
    # Whole numbers beside verdicts may be the counts of a confusion matrix.
    is_sole = len(graded) == 1 and (graded[0].has_fractions or not verdicts)
    plain = plain or (graded if is_sole else [] if graded else verdicts)
    return plain, [column for column in graded if column not in plain]


def ask_for_scores(free: list[Column]) -> Finding:
    numeric = [column.name for column in free if column.is_numeric]
    code = "unclear_scores" if numeric else "no_score_column"
    return point(code, {"scores": numeric or [column.name for column in free]})


@dataclass
class Models:
    """Compares columns of scores with the outcome, and with the table's `free` columns."""

    outcome: Outcome
    free: list[Column]

    def find(self, low: list[Column]) -> tuple[list[Column], list[Finding]]:
        """One score for each model, and notes on the choice. Those in `low` count as scores."""
        plain, others = candidates([column for column in self.free if column not in low])
        if low and len(plain) == 1 and not others and not plain[0].holds_probabilities:
            plain = [column for column in plain if names.says(column.name, names.SCORE)]
        notes: list[Finding] = []
        parts = []
        for family in self._families(plain + others + low):
            if any(c in plain or "logit" in names.words(c.name) for c in family):
                score = self._for_positive_class(family, notes)
                parts += [column for column in family if column is not score]
                plain += [] if score in plain + low else [score]
        parts += [column for column, how in self._computed(plain) if how == "copy"]
        taken = [column for column in plain if column not in parts] + low
        others = [column for column in others if column not in parts + taken]
        if not taken:
            raise Question(ask_for_scores(self.free))
        taken = [c if c in low else self._rebuilt(c, notes) for c in taken]

        strength = {
            c: abs(auc(self.outcome.y, self.outcome.sample(c)) - 0.5) for c in taken + others
        }
        sizes = self.outcome.y.sum(), (~self.outcome.y).sum()
        telling = [c for c in others if min(sizes) and looks_reversed(0.5 - strength[c], *sizes)]
        best = max(strength[column] for column in taken)
        rivals = [
            c for c in telling if strength[c] > best or c.some_numbers.min() < 0 < c.has_fractions
        ]
        rivals += [c for c in others if names.says(c.name, names.SCORE, names.PREDICTION)]
        rivals += [c for c in taken if f"{c.name} (2)" in (other.name for other in self.free)]
        reasons = [*self.doubts([column for column in taken if column not in low], named=False)]
        if unclear := [*dict.fromkeys(column.name for column in rivals)]:
            reasons.append(Finding("rival_columns", columns=unclear))
        if reasons:
            offered = {"scores": [*dict.fromkeys([c.name for c in taken] + unclear)]}
            raise Question(*(point("which_scores", offered, reason=reason) for reason in reasons))
        for code, columns in ("same_model", parts), ("possible_models", telling):
            notes += [Finding(code, columns=[c.name for c in columns])] if columns else []
        return taken, notes

    def doubts(self, columns: list[Column], named: bool = True) -> Iterator[Finding]:
        """What the facts say against reading each of these columns as a model."""
        for family in self._families(columns) if named else []:
            yield Finding("one_for_each_class", columns=[column.name for column in family])
        for column, _how in self._computed(columns):
            yield Finding("computed_column", column=column.name)
        for column in columns:
            values = self.outcome.sample(column)
            outside = values[abs(values - 0.5) > 0.51]
            graded = column.holds_probabilities and len({*values[abs(values - 0.5) < 0.5]}) > 5
            if graded and len(outside) > 1 == len({*outside}):
                yield Finding("stand_in_value", column=column.name, value=cells.text(outside[0]))
            high = column.holds_probabilities and len(values) >= 20 and not (values < 0.5).any()
            suspect = self.outcome.others and (
                not named or names.says(column.name, names.CONFIDENCE)
            )
            if self._predictions_behind(column) or (high and suspect):
                yield Finding("confidence_scores", column=column.name)

    def rival_truths(self, columns: list[Column]) -> list[str]:
        """Other columns that could be the truth, if the label is exactly a cut of a score."""
        y, scores = self.outcome.y, [self.outcome.sample(c) for c in columns if c.class_count != 2]
        cuts = [way * values for values in scores for way in (1, -1) if is_cut(y, way * values)]
        return [
            other.name
            for other in (self.free if cuts else [])
            if other.class_count == 2 and other not in columns
            if not names.says(other.name, names.PREDICTION, names.FACT, names.CASE)
            if not any(
                is_cut(other.holds({key})[self.outcome.rows], cuts[0]) for key in other.classes[1]
            )
        ]

    def _class_named(self, column: Column, family: list[Column]) -> str | None:
        """The key of the class whose words set this name apart from the rest of its family."""
        own = names.words(column.name) - frozenset.intersection(
            *(names.words(c.name) for c in family)
        )
        keys = [*self.outcome.column.classes[1]]
        keys += [*cells.YES, *cells.NO] if cells.is_yes_no(keys) else []
        return next((key for key in keys if own and names.words(key) >= own), None)

    def _families(self, columns: list[Column]) -> Iterator[list[Column]]:
        """Sets with a column for each class: they add up to the whole, or are named so."""
        size = max(2, len(self.outcome.others) + 1)
        values = {column: self.outcome.sample(column) for column in columns[: MOST_COMPARED + size]}
        runs = (columns[i : i + size] for i in range(len(values) - size + 1))
        for family in map(list, combinations(values, 2)) if size == 2 else runs:
            keys = {self._class_named(column, family) for column in family}
            by_name = len(keys - {None}) == size and not names.says(
                family[0].name, names.PREDICTION
            )
            if by_name or _add_up([values[column] for column in family]):
                yield family

    def _for_positive_class(self, family: list[Column], notes: list[Finding]) -> Column:
        positives, rows = self.outcome.positives, self.outcome.rows
        keys = {column: self._class_named(column, family) for column in family}
        # With the classes 1 and 2, prob_1 beside prob_0 may stand for either.
        clear = all(key or not any(map(str.isdigit, c.name)) for c, key in keys.items())
        found = [column for column, key in keys.items() if clear and key in positives]
        if clear and not found and len(family) == 2 and any(keys.values()):
            found = [column for column, key in keys.items() if not key]
        flags = [f[rows] for c in self._predictions() if (f := self.outcome.flags(c)) is not None]
        found = found or [
            c for c in family if any(is_cut(f, self.outcome.sample(c)) for f in flags)
        ]
        if len(found) == 1 and _add_up([*map(self.outcome.sample, family)]):
            return found[0]
        columns = [column.name for column in family]
        if len(found) != 1 or not all("logit" in names.words(name) for name in columns):
            raise Question(
                point("class_columns", {"scores": columns}, positive=self.outcome.pos_label)
            )
        rest = [column for column in family if column is not found[0]]
        log_odds = found[0].filled - np.logaddexp.reduce([column.filled for column in rest])
        name = (
            " - ".join(column.name for column in found + rest)
            if len(rest) == 1
            else f"{found[0].name} (log-odds)"
        )
        notes.append(Finding("combined_logits", columns=columns, name=name))
        return Column(name, pd.Series(log_odds, found[0].values.index))

    def _computed(self, columns: list[Column]) -> Iterator[tuple[Column, str]]:
        """Each column that is exactly a copy of another, its confidence, or its error."""
        y, values = self.outcome.y, {c: self.outcome.sample(c) for c in columns[:MOST_COMPARED]}
        for (source, p), (column, found) in permutations(values.items(), 2):
            miss = abs(y - p)
            if np.array_equal(p, found, equal_nan=True):
                if columns.index(source) < columns.index(column) and not np.isnan(p).all():
                    yield column, "copy"
            elif (p < 0.49).any() and _is_close(found, np.maximum(p, 1 - p)):
                yield column, "copy"
            elif y.any() and any(
                _is_close(found, error) for error in (miss, miss**2, y - p, p - y)
            ):
                yield column, "error"

    def _predictions(self) -> list[Column]:
        return [c for c in self.free if names.says(c.name, names.PREDICTION) and c.class_count]

    def _predictions_behind(self, column: Column) -> list[Column]:
        """The predicted classes in which this column is the confidence, as in "no, 90% sure"."""
        sure, found = self.outcome.sample(column), []
        sure = sure / (100 if (sure > 1.5).any() else 1)
        for other in (
            self._predictions() if column.class_count != 2 and not (sure > 1.001).any() else []
        ):
            if (flags := self.outcome.flags(other)) is not None and np.isfinite(sure).any():
                flagged = flags[self.outcome.rows]
                # The likeliest of k classes has a probability of 1/k or more.
                high = np.nanmin(sure) >= 1 / max(2, len(self.outcome.others) + 1) - ROUNDING
                fits = high or (
                    np.nanmin(sure) > 0 and is_cut(flagged, np.where(flagged, sure, 1 - sure))
                )
                if is_cut(flagged, sure) or (not high and is_cut(flagged, -sure)):
                    return []  # the prediction is a threshold on this column, so it is a score
                found += [other] if fits and not flagged.all() else []
        shared = {c: len(names.words(c.name) & names.words(column.name)) for c in found}
        return [other for other in found if shared[other] == max(shared.values())]

    def _rebuilt(self, column: Column, notes: list[Finding]) -> Column:
        """The positive class's probability, if this column is the confidence in a prediction."""
        behind = self._predictions_behind(column)
        if len(behind) != 1 or len(self.outcome.others) > 1:
            return column
        whole, name = 100 if np.nanmax(column.filled) > 1.5 else 1, f"{column.name} (rebuilt)"
        chance = np.where(
            behind[0].holds(self.outcome.positives), column.filled, whole - column.filled
        )
        facts = {"predicted": behind[0].name, "positive": self.outcome.pos_label, "name": name}
        notes.append(Finding("rebuilt_score", column=column.name, **facts))
        # Rounding keeps 1 - 0.7 tied with 0.3.
        return Column(
            name, pd.Series(chance.round(15), column.values.index).where(behind[0].classes[0] >= 0)
        )


def _has_job(column: Column) -> bool:
    """Whether it is an id, a date, a weight, an error or a plain fact such as an age."""
    name, values = column.name, column.some_numbers
    if names.says(name, names.SURE_SCORE) or (
        column.has_fractions and names.says(name, names.SCORE)
    ):
        return False
    if names.says(name, names.FACT, names.WEIGHT, names.COUNT, names.ERROR):
        return not (column.holds_probabilities and names.says(name, names.PREDICTION))
    is_date = any(low <= values.min() and values.max() <= high for low, high in DATES)
    is_id = names.says(name, names.CASE, names.NUMBERING)
    return not column.has_fractions and (is_id or is_date or counts_rows(column))


def _is_close(values: np.ndarray, wanted: np.ndarray | float, within: float = ROUNDING) -> bool:
    gaps = abs(values - wanted)
    return bool(np.isfinite(gaps).sum() > 2 and np.nanmax(gaps) <= within)


def _add_up(shares: list[np.ndarray]) -> bool:
    total = np.sum(shares, axis=0)
    return _is_close(total, 1, 0.011) or _is_close(total, 100, 1.1)
