"""Groups."""

from typing import NamedTuple

from evalkit._support.language import N_, _
from evalkit.practice.bank.question import Choice, Question, Share, Table
from evalkit.practice.bank.skill import Draw, Lesson

lesson = Lesson("12_groups", N_("Groups"))

CLEAR_GAP = 0.08  # Between two rates: nobody takes it for rounding.


class Group(NamedTuple):
    tp: int
    fp: int
    fn: int
    tn: int

    @property
    def fpr(self) -> float:
        return self.fp / (self.fp + self.tn)

    @property
    def fnr(self) -> float:
        return self.fn / (self.tp + self.fn)

    @property
    def precision(self) -> float:
        return self.tp / (self.tp + self.fp)

    @property
    def flagged(self) -> float:
        return (self.tp + self.fp) / sum(self)


def side_by_side(a: Group, b: Group) -> Table:
    return Table([["", "TP", "FP", "FN", "TN"], [_("Group A"), *a], [_("Group B"), *b]])


def draw_group(draw: Draw) -> Group:
    """A group whose error rates are whole tenths."""
    positives, negatives = draw.choice([20, 40, 50]), draw.choice([50, 100, 200])
    fn, fp = positives * draw.number(1, 5) // 10, negatives * draw.number(1, 4) // 10
    return Group(positives - fn, fp, fn, negatives - fp)


@lesson.skill(N_("Compare an error rate between two groups"))
def rates_by_group(draw: Draw) -> Question:
    a, b = draw_group(draw), draw_group(draw)
    fpr_gap, fnr_gap = abs(a.fpr - b.fpr), abs(a.fnr - b.fnr)
    draw.require(fpr_gap > 0 and fnr_gap > 0)
    of_negatives = [
        (fnr_gap, _("That is the gap in the false negative rate, which is about the positives.")),
        (
            abs(a.precision - b.precision),
            _("You divided by the flagged cases. Divide by each group's negatives."),
        ),
        (
            abs(a.fp / sum(a) - b.fp / sum(b)),
            _("You divided by the whole group. Divide by its negatives."),
        ),
    ]
    of_positives = [
        (fpr_gap, _("That is the gap in the false positive rate, which is about the negatives.")),
        (
            abs(a.fn / sum(a) - b.fn / sum(b)),
            _("You divided by the whole group. Divide by its positives."),
        ),
    ]
    ask, answer, slips, solution = draw.form(
        (
            _("What is the gap in the false positive rate: the higher rate minus the lower?"),
            fpr_gap,
            of_negatives,
            _(
                "The rate is FP / (FP + TN). Group A has {a.fp} / ({a.fp} + {a.tn}) = {a.fpr}, and "
                "group B has {b.fp} / ({b.fp} + {b.tn}) = {b.fpr}. The gap is {fpr_gap}."
            ),
        ),
        (
            _("What is the gap in the false negative rate: the higher rate minus the lower?"),
            fnr_gap,
            of_positives,
            _(
                "The rate is FN / (TP + FN). Group A has {a.fn} / ({a.tp} + {a.fn}) = {a.fnr}, and "
                "group B has {b.fn} / ({b.tp} + {b.fn}) = {b.fnr}. The gap is {fnr_gap}."
            ),
        ),
    )
    return Share(
        text=_("One model with one threshold is used for two groups of people."),
        shown=side_by_side(a, b),
        ask=ask,
        answer=answer,
        slips=slips,
        solution=solution,
        blanks=locals(),
    )


@lesson.skill(N_("Say which meaning of “fair” a model meets"))
def which_fairness(draw: Draw) -> Question:
    a, moved = draw_group(draw), draw.choice([-10, -5, 5, 10])
    parity, errors, precision = (
        _("Demographic parity"),
        _("Equal error rates"),
        _("Equal precision"),
    )
    neither = _("None of the three")
    answer, b = draw.form(
        (parity, Group(2 * (a.tp + moved), 2 * (a.fp - moved), 2 * a.fn, 2 * a.tn)),
        (errors, Group(3 * a.tp, a.fp, 3 * a.fn, a.tn)),
        (precision, Group(2 * a.tp, 2 * a.fp, a.fn, a.tn)),
        (neither, draw_group(draw)),
    )
    draw.require(min(b) > 0 and b.fpr + b.fnr < 1)
    gaps = {
        parity: abs(a.flagged - b.flagged),
        errors: max(abs(a.fpr - b.fpr), abs(a.fnr - b.fnr)),
        precision: abs(a.precision - b.precision),
    }
    draw.require(all(gap >= CLEAR_GAP for kind, gap in gaps.items() if kind != answer))
    a, b = draw.shuffled([a, b])
    return Choice(
        text=_("One model is used for two groups of people."),
        shown=side_by_side(a, b),
        ask=_("Which meaning of “fair” holds in these counts?"),
        answer=answer,
        slips=[
            (parity, _("That needs the same share of each group to be flagged.")),
            (
                errors,
                _(
                    "That needs the same false positive rate, and "
                    "also the same false negative rate."
                ),
            ),
            (
                precision,
                _("That needs the same share of positives among each group's flagged cases."),
            ),
            (neither, _("One of them does hold. Compare shares, not counts.")),
        ],
        in_order=True,
        solution=_(
            "Compare group A with group B. Share flagged: {a.flagged:.2f} and {b.flagged:.2f}. "
            "False positive rate: {a.fpr:.2f} and {b.fpr:.2f}. False negative rate: {a.fnr:.2f} "
            "and {b.fnr:.2f}. Precision: {a.precision:.2f} and {b.precision:.2f}."
        ),
        blanks=locals(),
    )
