"""A report's numbers in plain words."""

import math
from collections.abc import Iterator
from dataclasses import replace

from evalkit._support import text
from evalkit._support.language import _
from evalkit.app.reporting.doubts import doubts
from evalkit.app.reporting.numbers import LEVEL, Gap, Numbers
from evalkit.app.tables import Scores
from evalkit.stats.interval import Interval, digits_for


def findings(numbers: Numbers) -> dict[str, list[str]]:
    """Three questions, each with the sentences that answer it."""
    ranking = _("Which model is better?") if numbers.pairs else _("How well does it rank?")
    doubtful = [doubt.message for doubt in doubts(numbers)]
    return {
        ranking: list(_ranking(numbers)),
        _("Which threshold, and what to expect?"): [*_threshold(numbers), *_expectation(numbers)],
        _("What is doubtful?"): doubtful or [_("None of the checks raised a doubt.")],
    }


def what_was_read(data: Scores) -> list[str]:
    """The reader's summary. A page may be sent to others, so it names no unused column or sheet."""
    private = ("unused_columns", "unused_sheets", "pooled_groups", "about_column")
    return replace(
        data, findings=tuple(f for f in data.findings if f.code not in private)
    )._summary()


def gap_text(gap: Gap) -> str:
    test = gap.comparison
    return span(test.difference, test.low, test.high)


def p_text(gap: Gap) -> str:
    if math.isnan(gap.p_value):
        return _("undefined")
    return "p < 0.001" if gap.p_value < 0.001 else f"p = {text.ratio(gap.p_value)}"


def span(estimate: float, low: float, high: float) -> str:
    """An estimate with its interval in brackets."""
    digits = digits_for(high - low)
    if math.isnan(low):
        return text.ratio(estimate)
    return _bracketed(*(text.ratio(value, digits) for value in (estimate, low, high)))


def percent_span(share: Interval) -> str:
    if math.isnan(share.estimate):
        return _("undefined")
    digits = digits_for(share.high - share.low) - 2
    return _bracketed(*(text.percent(v, digits) for v in (share.estimate, share.low, share.high)))


def _bracketed(estimate: str, low: str, high: str) -> str:
    return _("{estimate} ({low} to {high})").format(estimate=estimate, low=low, high=high)


def _ranking(numbers: Numbers) -> Iterator[str]:
    leader = numbers.leader
    if not numbers.pairs:
        opening = _("“{model}” has an AUC of {auc}. Guessing gives 0.5, a perfect ranking 1.")
    elif numbers.gaps and all(gap.is_significant for gap in numbers.gaps):
        opening = _("“{model}” ranks best, with an AUC of {auc}.")
    else:
        opening = _("There is no clear winner. “{model}” comes first, with an AUC of {auc}.")
    yield opening.format(model=leader.name, auc=leader.auc or text.ratio(leader.sweep.auc))
    if not leader.auc:
        yield _("One class has a single case, so no interval or test can be given.")
    for gap in numbers.gaps:
        if math.isnan(gap.p_value):
            verdict = _("Its lead of {gap} over “{other}” cannot be tested on these cases.")
        elif gap.is_significant:
            verdict = _("Its lead over “{other}” is too large to put down to luck: {gap}, {p}.")
        else:
            verdict = _("It is not shown to differ from “{other}”: the gap is {gap}, {p}.")
        yield verdict.format(other=gap.name, gap=gap_text(gap), p=p_text(gap))
    if any(gap.p_value >= 1 - LEVEL for gap in numbers.gaps):
        yield _("Not shown to differ does not mean equal: any gap in the interval fits these data.")
    if len(numbers.gaps) > 1:
        yield _("These tests and intervals allow for all {pairs} pairs of models.").format(
            pairs=numbers.pairs
        )


def _threshold(numbers: Numbers) -> Iterator[str]:
    leader = numbers.leader
    rule = {
        "nobody": _("Flag nobody: no threshold on “{model}” does better."),
        "some": _("Flag a case when “{model}” is {threshold} or more."),
        "everybody": _("Flag everybody: no threshold on “{model}” does better."),
    }[leader.flags]
    yield rule.format(model=leader.name, threshold=leader.tuned.threshold_text)
    if numbers.costs:
        cost_fn, cost_fp = map(text.amount, numbers.costs)
        yield _("That is cheapest when a miss costs {cost_fn} and a false alarm {cost_fp}.").format(
            cost_fn=cost_fn, cost_fp=cost_fp
        )
    else:
        yield _(
            "That gives the best F1, which is only a default. Give the costs of a miss and of a "
            "false alarm to get the threshold that suits you."
        )


def _expectation(numbers: Numbers) -> Iterator[str]:
    validation = numbers.leader.validation
    if not validation:
        yield _("There are too few cases to hold any out, so this rule is untested.")
        return
    counts = validation.held_out
    expectation = _(
        "On held-out rows, a threshold chosen this way caught {recall} of the positives, and "
        "{precision} of its flags were right. It flagged {fpr} of the negatives."
    )
    if not counts.flagged:
        expectation = _("On held-out rows, a threshold chosen this way flagged nobody.")
    rates = ("recall", "precision", "fpr")
    yield expectation.format(**{rate: percent_span(counts.interval(rate, LEVEL)) for rate in rates})
    if not numbers.costs:
        return
    yield _("Over all {rows:,} rows it cost {cost}, against {baseline} with no model.").format(
        rows=numbers.data.rows_used,
        cost=_bracketed(*map(_rough, (numbers.cost(counts), *numbers.cost_range(counts)))),
        baseline=text.amount(numbers.cost_without_model),
    )
    bills = {m.name: m.validation.held_out_value for m in numbers.models if m.validation}
    if (cheapest := min(bills, key=bills.__getitem__)) != numbers.leader.name:
        yield _("“{model}” cost less on held-out rows: {cost}. That gap was not tested.").format(
            model=cheapest, cost=text.amount(bills[cheapest])
        )


def _rough(cost: float) -> str:
    return text.amount(round(cost) if cost >= 100 else cost)
