"""The exercises of chapters 10 to 12."""

import numpy as np
from numpy import array

from evalkit._support.language import _
from evalkit.practice.exercises.base import OUTCOMES, Gives, Reasons, exercise

MATRICES = [
    array([[9, 1, 0], [0, 5, 1], [1, 2, 1]]),
    array([[50, 3, 2], [8, 20, 4], [1, 0, 5]]),
    array([[7, 0, 1, 2], [3, 12, 0, 0], [0, 4, 2, 1], [1, 1, 0, 30]]),
]
# Labels, who is flagged, and who is in the group.
PEOPLE = [
    (array(y_true), array(flagged) == 1, array(in_group) == 1)
    for y_true, flagged, in_group in [
        ([0, 0, 0, 1, 0, 0, 1, 1], [1, 1, 0, 1, 1, 0, 0, 1], [1, 1, 1, 1, 0, 0, 0, 0]),
        ([0, 0, 1, 1, 0, 0, 0, 1], [1, 0, 1, 0, 1, 1, 0, 1], [1, 1, 1, 1, 0, 0, 0, 0]),
        ([0, 1, 0, 0, 0, 1, 0, 0, 1], [1, 1, 0, 1, 0, 0, 0, 1, 1], [1, 1, 0, 0, 0, 0, 1, 1, 0]),
    ]
]


def _four_counts(matrix: np.ndarray, k: int) -> tuple[int, int, int, int]:
    tp, row, column = matrix[k, k], matrix[k].sum(), matrix[:, k].sum()
    return tp, column - tp, row - tp, matrix.sum() - row - column + tp


def _gap(values: np.ndarray, among: np.ndarray | bool, in_group: np.ndarray) -> float:
    return values[among & in_group].mean() - values[among & ~in_group].mean()


@exercise(
    [
        (array([20, 30, 40, 50]), array([35, 60, 70])),
        (array([1, 2, 6]), array([0, 9])),
        (array([100, 400, 250, 50, 0]), array([500, 300, 900])),
    ],
    lambda train, later: (later - train.mean()) / train.std(),
)
def scale_later(gives: Gives, train: np.ndarray, later: np.ndarray) -> Reasons:
    if gives((later - later.mean()) / later.std()):
        yield _("This uses the later values' own mean and spread. Use the training set's.")
    if gives((later - np.append(train, later).mean()) / np.append(train, later).std()):
        yield _("This learns from both sets, which is a leak. Learn from the training set.")
    if gives((later - train.mean()) / train.std(ddof=1)):
        yield _("Almost. StandardScaler divides by n, not n - 1, as np.std does by default.")
    if gives(later - train.mean() / train.std()):
        yield _("Brackets are missing. To divide a difference, write (a - b) / c.")
    if gives((later - train.mean()) / later.std()) or gives((later - later.mean()) / train.std()):
        yield _("Take both the mean and the spread from the training set.")
    if gives(later - train.mean()):
        yield _("You subtracted the mean. Now divide by the training set's standard deviation.")
    if gives(later / train.std()):
        yield _("Subtract the training set's mean before you divide.")
    if gives((later - train.mean()) / train.var()):
        yield _("You divided by the variance. Divide by the standard deviation, np.std.")
    if gives((train - train.mean()) / train.std()):
        yield _("These are the training values, scaled. Return the later values.")
    if gives((later - train.min()) / np.ptp(train)):
        yield _("This is what MinMaxScaler does. Use the mean and the standard deviation.")


@exercise(
    [
        (array([90, 40, 55, 70]), array([85, 62, 50, 95])),
        (array([30, 45, 60]), array([52, 41, 77])),
        (array([80, 75, 66, 20, 35]), array([31, 48, 59, 64, 72])),
    ],
    lambda validation, test: test[validation.argmin()],
)
def cost_to_report(gives: Gives, validation: np.ndarray, test: np.ndarray) -> Reasons:
    if gives(test.min()):
        yield _("Here the test set chooses the threshold, so its cost is too optimistic.")
    if gives(validation.min()):
        yield _("This cost chose the threshold, so it is too optimistic. Use the test set.")
    if gives(validation.argmin()):
        yield _("This is the position of the right threshold. Now find its test cost.")
    if gives(test[validation.argmax()]):
        yield _("You chose the most expensive threshold. Choose the cheapest, with np.argmin.")
    if gives(validation[test.argmin()]):
        yield _("The two sets have changed places. Choose on validation, and report the test cost.")
    if gives(test.mean()):
        yield _("This is the mean over all thresholds. You will use only one of them.")


@exercise(list(zip(MATRICES, (2, 0, 1), strict=True)), _four_counts, parts=OUTCOMES)
def one_against_rest(gives: Gives, m: np.ndarray, k: int) -> Reasons:
    if gives(_four_counts(m.T, k)):
        yield _("FP and FN have changed places. A class's misses are in its row.")
    if gives(np.take(_four_counts(m, k), [3, 1, 2, 0])):
        yield _("TP and TN are swapped, as in scikit-learn's order. Return TP first.")
    if gives((*_four_counts(m, k)[:3], np.trace(m) - m[k, k])):
        yield _("TN is more than the diagonal. It also has mistakes between other classes.")
    if gives((m[k, k], m[:, k].sum(), m[k].sum(), _four_counts(m, k)[3])):
        yield _("The row and the column both include TP. Subtract it from each.")
    if gives(_four_counts(m, k - 1)):
        yield _("These are the counts of the class before. Here k counts from 0, as Python does.")
    if gives((*_four_counts(m, k)[:3], m.sum() - m[k].sum() - m[:, k].sum())):
        yield _("Your TN subtracts TP twice, as it is in both the row and the column.")


@exercise([(matrix,) for matrix in MATRICES], lambda m: np.mean(np.diag(m) / m.sum(axis=1)))
def macro_recall(gives: Gives, m: np.ndarray) -> Reasons:
    if gives(np.trace(m) / m.sum()):
        yield _("This is the accuracy, which counts every case equally. Average the classes.")
    if gives(np.mean(np.diag(m) / m.sum(axis=0))):
        yield _("This is macro precision. Recall divides by the sum of the row: axis=1.")
    if gives(np.diag(m) / m.sum(axis=1)):
        yield _("These are the recalls of the classes. Now take their mean.")
    if gives(np.sum(np.diag(m) / m.sum(axis=1))):
        yield _("This is the sum of the recalls. Divide it by the number of classes.")
    if gives(np.mean(np.diag(m) / m.sum())):
        yield _(
            "You divided by all the cases. Divide each class by the sum of its own row: axis=1."
        )
    if gives(np.sum(np.diag(m) / m.sum(axis=1)) / 3):
        yield _("You divided by 3. The number of classes is len(matrix), and is not always 3.")


@exercise(PEOPLE, lambda y, flagged, group: _gap(flagged, y == 0, group))
def fpr_gap(gives: Gives, y: np.ndarray, flagged: np.ndarray, group: np.ndarray) -> Reasons:
    if gives(_gap(flagged, True, group)):
        yield _("This is the gap in the share flagged. Look only at the negatives.")
    if gives(_gap(flagged & (y == 0), True, group)):
        yield _("Divide the false positives by the group's negatives, not by the whole group.")
    if gives(_gap(flagged, y == 0, ~group)):
        yield _("The sign is wrong. Start with the group, and subtract the others.")
    if gives(abs(_gap(flagged, y == 0, group))):
        yield _("Keep the sign. It says which group has more false alarms.")
    if gives(_gap(flagged, y == 1, group)):
        yield _("This is the gap in recall. The FPR is about the negatives: y_true == 0.")
    if gives(_gap(y == 0, flagged, group)):
        yield _("You divided by the flagged people. Divide the false positives by the negatives.")
    if gives(flagged[(y == 0) & group].mean()):
        yield _("This is the group's own FPR. Subtract that of the other people.")
    if gives(flagged[(y == 0) & group].mean() - flagged[y == 0].mean()):
        yield _("You subtracted everyone's FPR. Subtract that of the other people: ~in_group.")
    if gives(sum(flagged[(y == 0) & group]) - sum(flagged[(y == 0) & ~group])):
        yield _("You subtracted counts. Divide each by its group's negatives first.")


@exercise(
    [(0.375, 0.75, 0.5), (0.27, 0.4, 0.8), (0.1, 0.3, 0.9)],
    lambda p, precision, recall: p / (1 - p) * (1 - precision) / precision * recall,
)
def forced_fpr(gives: Gives, p: float, precision: float, recall: float) -> Reasons:
    tp = p * recall
    fp = tp / precision - tp
    if gives(1 - precision):
        yield _("This is the share of flagged people who are negative. Start from TP.")
    if gives(fp):
        yield _("This is FP as a share of everyone. Divide it by the share of negatives.")
    if gives(fp / 1 - p):
        yield _(
            "Brackets are missing. Write / (1 - base_rate), as Python divides before it subtracts."
        )
    if gives(tp / precision / (1 - p)):
        yield _("TP / precision is everyone who is flagged. Subtract TP to get FP.")
    if gives(fp / p):
        yield _("You divided by the share of positives. The negatives are 1 - base_rate.")
    if gives(tp * (1 - precision) / (1 - p)):
        yield _("1 - precision is a share of the flagged people, who are TP / precision.")
