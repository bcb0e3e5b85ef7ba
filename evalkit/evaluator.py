"""`ModelEvaluator`: judge yes-or-no predictions by their confusion matrix."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from evalkit import plots
from evalkit._support import text
from evalkit._support.language import _
from evalkit.confusion import count_outcomes
from evalkit.plots.style import show


class ModelEvaluator:
    """Draws confusion matrices, and remembers each result so that you can compare models.

    `history` has the title and the five metrics of each. `pd.DataFrame(history)` is a table.
    """

    def __init__(self) -> None:
        self.history: list[dict[str, Any]] = []

    def plot_confusion_matrix(
        self,
        y_true: ArrayLike,
        y_pred: ArrayLike,
        title: str | None = None,
        *,
        pos_label: object = None,
    ) -> dict[str, Any]:
        """Draw and print the four counts and five metrics.

        Parameters
        ----------
        y_true, y_pred : array-like
            Each case's true class, and its predicted class, as from `model.predict(X)`.
        title : str, optional
            A name for the figure and for `history`.
        pos_label : object, optional
            The positive class. Not needed for 0/1, -1/1 or booleans.

        Returns
        -------
        dict
            `accuracy`, `precision`, `recall`, `specificity` and `f1_score`, each 0 if it is
            undefined, and `confusion_matrix`, as `[[tn, fp], [fn, tp]]`.

        Examples
        --------
        >>> result = ek.ModelEvaluator().plot_confusion_matrix([0, 0, 1, 1], [0, 1, 1, 1], "Test")
        Test
        TP 2   FP 1   FN 0   TN 1
        Accuracy 0.750   Precision 0.667   Recall 1.000   Specificity 0.500   F1 score 0.800
        >>> result["recall"]
        1.0
        """
        title = _("Confusion matrix") if title is None else title
        confusion = count_outcomes(y_true, y_pred, pos_label)

        left, right = plots.panels(2, title=title, height=3.4)
        plots.matrix(confusion, left)
        plots.metrics(confusion, right)
        show()
        print(title)
        print(text.counts_and_metrics(confusion))

        metrics = {
            "accuracy": confusion.accuracy,
            "precision": confusion.precision,
            "recall": confusion.recall,
            "specificity": confusion.specificity,
            "f1_score": confusion.f1,
        }
        # scikit-learn also reports an undefined metric as 0.
        metrics = {name: 0.0 if math.isnan(value) else value for name, value in metrics.items()}
        self.history.append({"title": title, **metrics})
        matrix = np.array([[confusion.tn, confusion.fp], [confusion.fn, confusion.tp]])
        return {**metrics, "confusion_matrix": matrix}
