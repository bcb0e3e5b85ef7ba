"""Judge yes-or-no predictions by their confusion matrix."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from evalkit import plots
from evalkit.language import _
from evalkit.plots.style import show
from evalkit.stats.checks import check_labels, paired_columns, refuse_missing
from evalkit.stats.confusion import Confusion, counts_and_metrics


class ModelEvaluator:
    """Draws confusion matrices and remembers them: `pd.DataFrame(evaluator.history)` compares."""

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
        """Draw and print the four counts and five metrics. In the dict, undefined ones are 0."""
        title = _("Confusion matrix") if title is None else title
        confusion = _count(y_true, y_pred, pos_label)
        left, right = plots.panels(2, title=title, height=3.4)
        plots.matrix(confusion, left)
        plots.metrics(confusion, right)
        show()
        print(f"{title}\n{counts_and_metrics(confusion)}")

        metrics = {
            "accuracy": confusion.accuracy,
            "precision": confusion.precision,
            "recall": confusion.recall,
            "specificity": confusion.specificity,
            "f1_score": confusion.f1,
        }
        metrics = {name: 0.0 if math.isnan(value) else value for name, value in metrics.items()}
        self.history.append({"title": title, **metrics})
        matrix = np.array([[confusion.tn, confusion.fp], [confusion.fn, confusion.tp]])
        return {**metrics, "confusion_matrix": matrix}


def _count(y_true: ArrayLike, y_pred: ArrayLike, pos_label: object) -> Confusion:
    labels, predictions = paired_columns(y_true, y_pred, "y_pred")
    for name, values in (("y_true", labels), ("y_pred", predictions)):
        if values.dtype.kind == "f" and (np.isfinite(values) & (values != np.rint(values))).any():
            raise ValueError(
                _("{name} holds scores, not labels. Cut them first, as in scores >= 0.5.").format(
                    name=name
                )
            )
        refuse_missing(values, name)
    # Judged as one column, so that both must use the same labels though either may lack one.
    both = np.concatenate([labels, predictions], dtype=object)
    if pos_label is not None and len(set(both)) > 2 and set(labels).isdisjoint(predictions):
        raise ValueError(
            _("y_true and y_pred share no label. Write the classes the same way in both.")
        )
    positive, flagged = np.split(check_labels(both, pos_label, "y_true / y_pred")[0], 2)
    tp, fp = int(np.sum(flagged & positive)), int(np.sum(flagged & ~positive))
    fn = int(positive.sum()) - tp
    return Confusion(math.nan, tp, fp, fn, len(labels) - tp - fp - fn)
