"""A language model as the judge."""

from evalkit._support.language import N_, _
from evalkit.practice.bank.question import Question, Share, Table
from evalkit.practice.bank.skill import Draw, Lesson

lesson = Lesson("13_llm_judge", N_("A language model as the judge"))


@lesson.skill(N_("Correct the share that a judge reports"))
def correct_share(draw: Draw) -> Question:
    recall, fpr = draw.number(50, 90, step=5) / 100, draw.number(5, 25, step=5) / 100
    answer = draw.number(10, 60, step=5) / 100
    flagged = round(answer * recall + (1 - answer) * fpr, 6)
    draw.require(flagged == round(flagged, 2) and answer not in (recall, fpr))
    return Share(
        text=_(
            "Against people's labels, a judge has a recall of {recall} and a "
            "false positive rate of {fpr}. Among many new messages of the same "
            "kind, the share that it flags is {flagged}."
        ),
        ask=_("What is the corrected share of positives?"),
        answer=answer,
        slips=[
            (
                flagged,
                _(
                    "That is the share flagged. It includes false "
                    "alarms, and leaves out the misses."
                ),
            ),
            (flagged / recall, _("You corrected for the misses, but not for the false alarms.")),
            (flagged - fpr, _("You subtracted the FPR. Now divide by recall minus FPR.")),
            ((flagged - fpr) / recall, _("Divide by recall minus FPR, and not by recall alone.")),
        ],
        solution=_(
            "With no positives, the judge would flag {fpr}. With only positives, it would "
            "flag {recall}. The corrected share is how far {flagged} lies along that way: "
            "({flagged} − {fpr}) / ({recall} − {fpr}) = {answer}."
        ),
        blanks=locals(),
    )


@lesson.skill(N_("Work out Cohen's kappa"))
def kappa(draw: Draw) -> Question:
    people, judge = draw.number(10, 40, step=10), draw.number(10, 40, step=10)  # Yeses in 100.
    tp = draw.number(5, min(people, judge) - 1)
    fp, fn = judge - tp, people - tp
    tn = 100 - tp - fp - fn
    people_yes, judge_yes = people / 100, judge / 100
    people_no, judge_no = 1 - people_yes, 1 - judge_yes
    agreement, chance = (tp + tn) / 100, people_yes * judge_yes + people_no * judge_no
    answer = (agreement - chance) / (1 - chance)
    draw.require(answer >= 0.2)
    return Share(
        text=_("People and a judge labelled the same 100 messages."),
        shown=Table(
            [
                ["", _("Judge: yes"), _("Judge: no")],
                [_("People: yes"), tp, fn],
                [_("People: no"), fp, tn],
            ]
        ),
        ask=_("What is Cohen's kappa?"),
        answer=answer,
        slips=[
            (
                agreement,
                _("That is the agreement. Kappa first takes away the part that chance would give."),
            ),
            (chance, _("That is the chance agreement. Now compare the real agreement with it.")),
            (
                agreement - chance,
                _(
                    "That is the gain over chance. Divide it by the largest "
                    "possible gain, 1 minus the chance agreement."
                ),
            ),
            (
                (agreement - 0.5) / 0.5,
                _("Chance agreement is not 0.5 here, because both say “no” most of the time."),
            ),
        ],
        solution=_(
            "The agreement is ({tp} + {tn}) / 100 = {agreement}. By chance, both say yes or both "
            "say no in {people_yes} × {judge_yes} + {people_no} × {judge_no} = {chance} of the "
            "cases. Kappa is ({agreement} − {chance}) / (1 − {chance}) = {answer}."
        ),
        blanks=locals(),
    )
