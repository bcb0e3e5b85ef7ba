"""The answers of your_scores.html. Each step takes JSON and gives JSON; evalkit does the maths."""

import json
import math
import warnings
from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np

import evalkit as ek
from evalkit._support import checks, text
from evalkit._support.findings import InputError, InputWarning
from evalkit._support.language import N_
from evalkit.confusion import Confusion
from evalkit.views.exploration import Exploration
from evalkit.views.scored import Scored, scored
from tools.site.python.column import MAY_BE_THOUSANDS, Column, Refusal, is_number, number
from tools.site.python.table import read_table

ROWS_SHOWN = 5
FOLDS = 5
FEW_CASES = 30
POSITIVES_TO_COUNT = 100  # Counts are given for a round number of cases that holds this many.

SAME_COLUMN = N_("The label and the score must be two different columns.")
ONE_CLASS = N_(
    "Each class needs at least two rows with a score. This table has {positives} in the positive "
    "class, and {negatives} in the other."
)
BAD_COST = N_("Type each cost as a plain number above 0, such as 1200 or 0.5.")
BAD_SHARE = N_("Type the share of positives as a percentage above 0 and below 100, such as 2.5.")

columns: list[Column] = []  # Of the table that was read last. It lives only as long as the page.


def step(answer: Callable[..., dict[str, Any]]) -> Callable[[str], str]:
    @wraps(answer)
    def through_json(request: str) -> str:
        try:
            # The page says in its own words when scores run the wrong way.
            with warnings.catch_warnings(action="ignore", category=InputWarning):
                return json.dumps(answer(**json.loads(request)), allow_nan=False)
        except Refusal as refusal:
            return json.dumps({"refused": refusal.sentence, "facts": refusal.facts})
        except InputError as problem:
            return json.dumps({"refused": "{problem}", "facts": {"problem": str(problem)}})

    return through_json


@step
def read(text: str, has_header: bool | None) -> dict[str, Any]:
    """What the table holds, and the label and the score where only one column can be each."""
    columns.clear()
    table = read_table(text, has_header)
    columns.extend(table.columns)
    labels = [place for place, column in enumerate(columns) if column.has_two_classes]
    scores = [
        place
        for place, column in enumerate(columns)
        if column.is_numeric and place not in labels and not column.counts_rows
    ]
    return {
        "columns": [_described(column) for column in columns],
        "label": labels[0] if len(labels) == 1 else None,
        "score": scores[0] if len(scores) == 1 else None,
        "rows": len(columns[0].cells),
        "has_header": table.has_header,
        "title_lines": table.title_lines,
        "empty_rows": table.empty_rows,
    }


def _described(column: Column) -> dict[str, Any]:
    first = [cell.strip() for cell in column.cells[:ROWS_SHOWN]]
    if column.is_numeric:  # So that the user sees what 0,25 and 25% were taken to mean.
        first = [f"{number(c)}" if is_number(c) and {*c} & {*",%"} else c for c in first]
    described: dict[str, Any] = {"name": column.name, "first": first}
    if column.has_two_classes:
        described |= {"classes": [*column.classes.items()], "positive": column.plain_positive}
    return described


@step
def check_label(label: int) -> dict[str, Any]:
    columns[label].check_two_classes()
    return {}


@step
def judge(base_rate: str, **choices: Any) -> dict[str, Any]:
    """The AUC, the explorer, and what to expect of the cheapest threshold."""
    model, prevalence = _model(**choices), _share(base_rate)
    cases, auc = model.turned, model.sweep.auc
    positives, negatives = cases.class_sizes
    cheapest = model.cheapest(prevalence)
    exploration = Exploration(
        {"": model}, cheapest.threshold, prevalence=prevalence, vary_prevalence=True
    )
    return {
        "positives": positives,
        "negatives": negatives,
        "left_out": len(columns[0].cells) - positives - negatives,
        "auc": repr(ek.auc_interval(cases.positive, cases.scores)),
        "is_reversed": bool(checks.looks_reversed(auc, positives, negatives)),
        "is_perfect": bool(auc == 1),
        "has_few_cases": min(positives, negatives) < FEW_CASES,
        "explorer": exploration.traits(),
        "forecast": _forecast(model, cheapest, prevalence or model.sweep.prevalence),
    }


def _model(label: int, positive: str, score: int, lower: bool, costs: list[str]) -> Scored:
    if label == score:
        raise Refusal(SAME_COLUMN)
    labels, scores = columns[label].labels(positive), columns[score].numbers
    is_whole = ~np.isnan(labels) & ~np.isnan(scores)
    negatives, positives = np.bincount(labels[is_whole].astype(int), minlength=2).tolist()
    if min(positives, negatives) < 2:
        raise Refusal(ONE_CLASS, positives=positives, negatives=negatives)
    names = dict(columns[label].classes)
    positive_name = names.pop(positive)
    [negative_name] = names.values()
    return scored(
        labels[is_whole] == 1,
        scores[is_whole],
        lower_is_positive=lower,
        class_names=(negative_name, positive_name),
        cost_fn=_cost(costs[0]),
        cost_fp=_cost(costs[1]),
    )


def _cost(typed: str) -> float:
    is_unclear = "%" in typed or ("," in typed and MAY_BE_THOUSANDS.fullmatch(typed.strip()))
    if is_unclear or not is_number(typed) or not 0 < number(typed) < math.inf:
        raise Refusal(BAD_COST)
    return number(typed)


def _share(typed: str) -> float | None:
    """With nothing typed, the table's own share stands."""
    if not typed.strip():
        return None
    percentage = typed.strip().removesuffix("%") + "%"
    if not is_number(percentage) or not 0 < number(percentage) < 1:
        raise Refusal(BAD_SHARE)
    return number(percentage)


def _forecast(model: Scored, cheapest: Confusion, prevalence: float) -> dict[str, Any] | None:
    """The cheapest threshold on the rows that chose it, and on rows that did not."""
    cases, own_prevalence = model.turned, model.sweep.prevalence
    if min(cases.class_sizes) < FOLDS:
        return None
    # Making a class more common costs as much as making each of its errors dearer.
    held_out = ek.cross_validate_threshold(
        cases.positive,
        cases.scores,
        cost_fn=model.cost_fn * prevalence / own_prevalence,
        cost_fp=model.cost_fp * (1 - prevalence) / (1 - own_prevalence),
        cv=FOLDS,
        random_state=0,
    ).held_out
    size = 10 ** math.ceil(math.log10(POSITIVES_TO_COUNT / prevalence))
    positives, negatives = size * prevalence, size * (1 - prevalence)
    no_model = min(positives * model.cost_fn, negatives * model.cost_fp)

    def figures(counts: Confusion) -> dict[str, Any]:
        tp, fp = positives * counts.recall, negatives * counts.fpr
        scaled = Confusion(math.nan, tp, fp, positives - tp, negatives - fp)
        cost = scaled.cost(model.cost_fn, model.cost_fp)
        return {
            "recall": text.rate(scaled.recall),
            "precision": text.rate(scaled.precision),
            "misses": text.amount(round(scaled.fn)),
            "false_alarms": text.amount(round(scaled.fp)),
            "cost": text.amount(cost),
            "saves": bool(cost < no_model and not math.isclose(cost, no_model)),
        }

    return {
        "rule": cheapest.rule.replace(">=", "≥").replace("<=", "≤"),
        "size": text.amount(size),
        "share": f"{100 * prevalence:.3g}%",
        "no_model": text.amount(no_model),
        "tuned": figures(cheapest),
        "new": figures(held_out),
    }
