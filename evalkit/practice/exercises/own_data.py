"""The exercises of chapters 9 and 13, on one's own file and one's own judge."""

import numpy as np
from numpy import array

from evalkit._support.language import _
from evalkit.practice.exercises.base import Gives, Reasons, exercise


def _kappa(agreement: float, chance: float) -> float:
    return (agreement - chance) / (1 - chance)


def _chance(people: float, judge: float) -> float:
    return people * judge + (1 - people) * (1 - judge)


def _shares(tp: int, fp: int, fn: int, tn: int) -> tuple[float, float, float]:
    """How often the people and the judge agree, and how often each says yes."""
    total = tp + fp + fn + tn
    return (tp + tn) / total, (tp + fn) / total, (tp + fp) / total


def _cohens_kappa(*counts: int) -> float:
    agreement, people, judge = _shares(*counts)
    return _kappa(agreement, _chance(people, judge))


@exercise(
    [
        (array([1, 1, 1, 0, 0, 1, 0, 0]), array([7, 7, 7, 2, 3, 5, 9, 8])),
        (array([0, 1, 1, 1, 0, 0, 1, 1, 0]), array([4, 4, 1, 1, 6, 8, 3, 3, 2])),
        (array([1, 0, 1, 0, 0, 1, 0]), array([12, 30, 12, 41, 30, 12, 55])),
    ],
    lambda y, patient: len(np.unique(patient[y == 1])),
)
def positive_patients(gives: Gives, y: np.ndarray, patient: np.ndarray) -> Reasons:
    if gives(y.sum()):
        yield _("This counts the positive rows. Count each patient only once.")
    if gives(len(np.unique(patient))):
        yield _("This counts all the patients. Keep only the positive rows first.")
    if gives(np.unique(patient[y == 1])):
        yield _("These are the right patients. Now count them.")


@exercise([(3, 3, 2, 12), (57, 141, 27, 375), (40, 5, 20, 35)], _cohens_kappa)
def kappa(gives: Gives, tp: int, fp: int, fn: int, tn: int) -> Reasons:
    agreement, people, judge = _shares(tp, fp, fn, tn)
    chance = _chance(people, judge)
    if gives(agreement):
        yield _("This is the agreement. Kappa also allows for the agreement that comes by chance.")
    if gives(chance):
        yield _("This is the chance agreement. Now compare the real agreement with it.")
    if gives(agreement - chance):
        yield _("This is the gain over chance. Divide it by the largest possible gain.")
    if gives(_kappa(agreement, people * judge)):
        yield _("By chance, the people and the judge can also both say no. Add that part.")
    if gives(agreement - chance / (1 - chance)):
        yield _("Brackets are missing above the line. Write (a - b) / (1 - b).")
    if gives((agreement - chance) / 1 - chance):
        yield _("Brackets are missing below the line. Write (a - b) / (1 - b).")
    if gives(_kappa(agreement, 0.5)):
        yield _("Chance agreement is not always 0.5. Work it out from how often each says yes.")
