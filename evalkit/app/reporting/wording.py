"""A report's numbers in plain words."""

import math
from collections.abc import Iterator

from evalkit._support import text
from evalkit._support.findings import Spelling
from evalkit._support.interval import digits_for
from evalkit._support.language import _
from evalkit.app.reporting.doubts import doubts
from evalkit.app.reporting.intervals import Range
from evalkit.app.reporting.numbers import Gap, Model, Numbers
from evalkit.app.tables import HEADLINE_CODES


def introduction(numbers: Numbers, spell: Spelling) -> list[str]:
    """What was judged, and what the reader did that could change the answer."""
    data = numbers.data
    size = _("{source}: {rows:,} rows, of which {positives:,} have {label} = {positive}.")
    facts = {"source": data.source, "label": data.label, "positive": data.pos_label}
    opening = size.format(rows=data.rows_used, positives=data.y_true.sum(), **facts)
    notes = [note.worded(spell) for note in data.findings if note.code in HEADLINE_CODES]
    return [opening, *base_rate_note(numbers), *notes]


def base_rate_note(numbers: Numbers) -> list[str]:
    if (prevalence := numbers.goal.prevalence) is None:
        return []
    note = _("Threshold, precision and cost are for {rows:,} cases with {share} positives.")
    return [note.format(rows=numbers.data.rows_used, share=f"{100 * prevalence:.4g}%")]


def answers(numbers: Numbers, spell: Spelling) -> dict[str, list[str]]:
    """Three questions, each with the sentences that answer it."""
    which = _("Which model is better?") if numbers.pairs else _("How well does it rank?")
    if numbers.goal.threshold is None:
        what, outlook = _("Which threshold, and what to expect?"), _chosen_threshold(numbers)
    else:
        what, outlook = _("How does your threshold do?"), _given_threshold(numbers)
    doubtful = [doubt.finding.worded(spell) for doubt in doubts(numbers)]
    return {
        which: list(_which_model(numbers)),
        what: list(outlook),
        _("What is doubtful?"): doubtful or [_("None of the checks raised a doubt.")],
    }


def with_interval(found: Range, metric: str) -> str:
    """An estimate with its interval in brackets, written as suits the metric."""
    if math.isnan(found.low):
        return text.rate(found.estimate)
    digits = digits_for(found.high - found.low) if metric != "cost" else 0
    if metric == "auc":
        estimate, low, high = (text.rate(value, digits) for value in found)
    elif metric == "cost":
        estimate, low, high = (text.amount(round(v, 0) if abs(v) >= 100 else v) for v in found)
    else:
        estimate, low, high = (text.percent(value, digits - 2) for value in found)
    return _("{estimate} ({low} to {high})").format(estimate=estimate, low=low, high=high)


def p_text(gap: Gap) -> str:
    if math.isnan(gap.p_adjusted):
        return _("undefined")
    return "p < 0.001" if gap.p_adjusted < 0.001 else f"p = {text.rate(gap.p_adjusted)}"


def _which_model(numbers: Numbers) -> Iterator[str]:
    best, metric = numbers.recommended, numbers.goal.metric
    if not numbers.has_both_classes:
        yield _("With only one class there is no AUC, and no model can be recommended.")
        return
    if not best:
        yield _("No model is recommended while a column looks reversed or misread. See the doubts.")
        return
    auc = with_interval(best.auc, "auc")
    if not numbers.pairs:
        alone = _("“{model}” has an AUC of {auc}. Guessing gives 0.5, a perfect ranking 1.")
        yield alone.format(model=best.name, auc=auc)
    else:
        yield _winner(numbers, best)
    if math.isnan(best.auc.low):
        yield _("One class has a single case, so no interval or test can be given.")
    for gap in numbers.leads:
        if math.isnan(gap.p_value):
            verdict = _("Its lead of {gap} over “{other}” cannot be tested on these cases.")
        elif gap.is_significant:
            verdict = _("Its lead over “{other}” is too large to be luck: {gap}, {p}.")
        else:
            verdict = _("It is not shown to differ from “{other}”: the gap is {gap}, {p}.")
        yield verdict.format(
            other=gap.name, gap=with_interval(gap.difference, metric), p=p_text(gap)
        )
    if not all(gap.is_significant or math.isnan(gap.p_value) for gap in numbers.leads):
        yield _("Not shown to differ does not mean equal: any gap in the interval fits these data.")
    if numbers.leads and numbers.pairs > 1:
        every_pair = _("These tests and intervals allow for all {pairs} pairs of models.")
        yield every_pair.format(pairs=numbers.pairs)
    if numbers.leads and metric != "auc":
        yield _("These rows also chose the model, so its figures are a little too good.")
    if best is not (by_auc := numbers.models[0]):
        yield _(
            "“{model}” has the highest AUC. But AUC averages over all thresholds, and you will use "
            "only one."
        ).format(model=by_auc.name)


def _winner(numbers: Numbers, best: Model) -> str:
    metric, is_tested = numbers.goal.metric, not math.isnan(best.auc.low)
    is_clear = is_tested and all(gap.is_significant for gap in numbers.leads)
    if metric == "auc":
        if is_clear:
            sentence = _("“{model}” ranks best, with an AUC of {auc}.")
        else:
            sentence = _("There is no clear winner. “{model}” comes first, with an AUC of {auc}.")
        return sentence.format(model=best.name, auc=with_interval(best.auc, "auc"))
    opening = (
        _("Use “{model}”.") if is_clear else _("There is no clear winner. “{model}” comes first.")
    )
    if not is_tested:
        return opening.format(model=best.name)
    reason = {
        "cost": _("{opening} It has the lowest cost on held-out rows: {value}."),
        "recall": _("{opening} At your limit it has the highest recall on held-out rows: {value}."),
        "fpr": _(
            "{opening} At your limit it flags the fewest negatives on held-out rows: {value}."
        ),
    }[metric]
    value = with_interval(best.ranges[metric], metric)
    return reason.format(opening=opening.format(model=best.name), value=value)


def _chosen_threshold(numbers: Numbers) -> Iterator[str]:
    best, goal = numbers.recommended, numbers.goal
    if not best:
        yield _("No threshold is recommended until that is settled.")
        return
    rule = {
        "nobody": _("Flag nobody: no threshold on “{model}” does better."),
        "some": _("Flag a case when “{model}” {condition}."),
        "everybody": _("Flag everybody: no threshold on “{model}” does better."),
    }[best.flags]
    yield rule.format(model=best.name, condition=best.condition)
    if goal.costs:
        cost_fn, cost_fp = map(text.amount, goal.costs)
        why = _("That is cheapest when a miss costs {cost_fn} and a false alarm {cost_fp}.")
        yield why.format(cost_fn=cost_fn, cost_fp=cost_fp)
    elif goal.limits:
        yield _(
            "That is the best threshold with {limits} on these rows. New cases will break such a "
            "limit about half of the time, so leave a margin if it is strict."
        ).format(limits=", ".join(_limit(*limit) for limit in goal.limits.items()))
    else:
        yield _(
            "That gives the best F1, which is only a default. Give the costs of a miss and of a "
            "false alarm, or a limit, to get the threshold that suits you."
        )
    if not best.held_out:
        yield _("There are too few cases to hold any out, so this rule is untested.")
    elif not best.held_out.flagged:
        yield _("On held-out rows, a threshold chosen this way flagged nobody.")
    else:
        yield _(
            "On held-out rows, a threshold chosen this way caught {recall} of the positives, and "
            "{precision} of its flags were right. It flagged {fpr} of the negatives."
        ).format(**_rates(best))
    yield from _cost(numbers, best)


def _given_threshold(numbers: Numbers) -> Iterator[str]:
    for model in numbers.ranking:
        counts, rates = model.tuned, _rates(model)
        yield _("“{model}” {condition} flags {flagged:,} of these rows. Nothing was tuned.").format(
            model=model.name, condition=model.condition, flagged=counts.flagged
        )
        if counts.positives:
            yield _("It catches {recall} of the positives.").format(**rates)
        if counts.flagged and numbers.has_both_classes:
            yield _("Of its flags, {precision} are right.").format(**rates)
        if counts.negatives:
            yield _("It flags {fpr} of the negatives.").format(**rates)
        yield from _cost(numbers, model)


def _rates(model: Model) -> dict[str, str]:
    return {
        rate: with_interval(model.ranges[rate], rate) for rate in ("recall", "precision", "fpr")
    }


def _cost(numbers: Numbers, model: Model) -> Iterator[str]:
    if numbers.goal.costs and model.ranges:
        yield _("Over all {rows:,} rows it cost {cost}, against {baseline} with no model.").format(
            rows=numbers.data.rows_used,
            cost=with_interval(model.ranges["cost"], "cost"),
            baseline=text.amount(numbers.cost_without_model),
        )


def _limit(name: str, value: float) -> str:
    phrase = {
        "min_recall": _("a recall of at least {limit}"),
        "min_precision": _("a precision of at least {limit}"),
        "max_fpr": _("a false positive rate of at most {limit}"),
        "max_alerts": _("at most {limit} alerts"),
    }[name]
    return phrase.format(limit=text.amount(value) if name == "max_alerts" else f"{100 * value:g}%")
