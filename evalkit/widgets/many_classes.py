"""A widget on the confusion matrix of more than two classes."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import traitlets
from numpy.typing import ArrayLike

from evalkit import plots
from evalkit._support import text
from evalkit._support.findings import InputError
from evalkit._support.language import _
from evalkit.confusion import Confusion
from evalkit.widgets.base import Widget, module


class ManyClasses(Widget):
    """Pick one class of a k × k confusion matrix, see its four counts, and make it rare.

    Parameters
    ----------
    matrix : array-like
        Counts, as from scikit-learn's `confusion_matrix`: a row for each true class.
    class_names : list
        A name for each row.

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.widgets.ManyClasses([[9, 1, 0], [0, 5, 1], [1, 2, 1]], ["Cat", "Dog", "Fox"])
    Cat against the rest: TP 9   FP 1   FN 1   TN 9
    """

    _esm = module("many_classes.js")
    picked = traitlets.Int(0, min=0).tag(sync=True)
    kept = traitlets.Float(1.0, min=0.01, max=1).tag(sync=True)

    def __init__(self, matrix: ArrayLike, class_names: Sequence[object]) -> None:
        counts, names = np.asarray(matrix), [str(name) for name in class_names]
        fits = counts.shape == (len(names), len(names)) and counts.dtype.kind in "iuf"
        if not (fits and np.isfinite(counts).all() and (counts >= 0).all() and counts.any()):
            raise InputError("bad_matrix", shape=counts.shape, names=len(names))
        super().__init__(_data={"matrix": counts.tolist(), "names": names})

    def __repr__(self) -> str:
        return f"{self._heading()}: {text.four_counts(self._one_against_rest())}"

    def _heading(self) -> str:
        return _("{name} against the rest").format(name=self._data["names"][self.picked])

    def _counts(self) -> np.ndarray:
        counts = np.array(self._data["matrix"], dtype=float)
        counts[self.picked] *= self.kept
        return counts

    def _one_against_rest(self) -> Confusion:
        counts, k = self._counts(), self.picked
        tp, row, column = counts[k, k], counts[k].sum(), counts[:, k].sum()
        rest = np.delete(np.delete(counts, k, axis=0), k, axis=1)
        return Confusion(np.nan, tp=tp, fp=column - tp, fn=row - tp, tn=rest.sum())

    def _draw(self, axes: np.ndarray) -> None:
        counts, names, ax = self._counts(), self._data["names"], axes[0]
        ax.imshow(counts, cmap="Purples", vmax=2 * counts.max(), aspect="auto")
        size = min(14, 80 / len(names))
        for (row, column), count in np.ndenumerate(counts):
            ax.text(column, row, text.amount(count), ha="center", va="center", size=size)
        ax.set_xticks(range(len(names)), names)
        ax.set_yticks(range(len(names)), names)
        ax.set(xlabel=_("Prediction"), ylabel=_("Truth"))
        plots.matrix(self._one_against_rest(), axes[1]).set_title(self._heading())
