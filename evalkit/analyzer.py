"""`ROCAnalyzer`: compare models by their ROC curves, and study one model's thresholds."""

from collections.abc import Iterable
from itertools import cycle

from numpy.typing import ArrayLike

from evalkit import plots
from evalkit._support import text
from evalkit._support.checks import check_models_data
from evalkit._support.language import _
from evalkit.plots.style import LINE_STYLES, MODEL_COLORS, show
from evalkit.views.scored import scored


class ROCAnalyzer:
    """Draws ROC curves and threshold plots. You may replace its `colors`."""

    def __init__(self) -> None:
        self.colors = list(MODEL_COLORS)

    def plot_roc_curve(
        self,
        models_data: Iterable[tuple[str, ArrayLike, ArrayLike]],
        title: str | None = None,
        *,
        pos_label: object = None,
        sample_weight: ArrayLike | None = None,
        lower_is_positive: bool = False,
        class_names: tuple[str, str] | None = None,
    ) -> list[tuple[str, float]]:
        """Draw the ROC curves of several models, and mark and print each one's Youden point.

        Returns `[(name, auc), ...]`, with the highest AUC first.

        Parameters
        ----------
        models_data : list of (name, y_true, y_scores)
            One entry for each model.
        title : str, optional
            The title of the figure.
        pos_label, sample_weight, lower_is_positive, class_names : optional
            As in `explore`.

        Examples
        --------
        >>> ek.ROCAnalyzer().plot_roc_curve([("Mine", [0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])])
        Model     AUC  Youden threshold    TPR    FPR
        Mine   0.7500               0.8  0.500  0.000
        Dots mark Youden's point. A case is flagged when score >= threshold.
        [('Mine', 0.75)]
        """
        models = [
            (
                name,
                scored(
                    y_true, y_scores, pos_label, sample_weight, lower_is_positive, class_names
                ).sweep,
            )
            for name, y_true, y_scores in check_models_data(models_data)
        ]
        ax = plots.panels(title=_("ROC curves") if title is None else title, height=4.8)
        table = [[_("Model"), "AUC", _("Youden threshold"), "TPR", "FPR"]]
        for (name, sw), color, line_style in zip(models, cycle(self.colors), cycle(LINE_STYLES)):
            youden = sw.best("youden")
            ax.set_prop_cycle(color=[color], linestyle=[line_style])
            plots.roc(sw, ax, label=name, at=youden)

            threshold = youden.threshold_text if youden.flagged else youden.rule
            tpr, fpr = text.rate(youden.tpr), text.rate(youden.fpr)
            table.append([str(name), text.rate(sw.auc, digits=4), threshold, tpr, fpr])
        show()
        print(text.table(table))
        remark = _("Dots mark Youden's point. A case is flagged when score >= threshold.")
        print(remark.replace(">=", "<=") if lower_is_positive else remark)

        aucs = [(name, sw.auc) for name, sw in models]
        return sorted(aucs, key=lambda name_and_auc: name_and_auc[1], reverse=True)

    def plot_threshold_analysis(
        self,
        y_true: ArrayLike,
        y_scores: ArrayLike,
        model_name: str | None = None,
        *,
        pos_label: object = None,
        sample_weight: ArrayLike | None = None,
        lower_is_positive: bool = False,
        class_names: tuple[str, str] | None = None,
    ) -> tuple[float, float]:
        """Draw four views of one model: ROC, precision and recall, F1, and the PR curve.

        Returns the threshold with the best F1, and that F1.

        Parameters
        ----------
        y_true, y_scores : array-like
            Each case's true class, and its score. Higher means more likely to be positive.
        model_name : str, optional
            The title of the figure.
        pos_label, sample_weight, lower_is_positive, class_names : optional
            As in `explore`.

        Examples
        --------
        >>> ek.ROCAnalyzer().plot_threshold_analysis([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
        Model: the best F1 is 0.8000, marked by the dots.
        Flag when score >= 0.35
        TP 2   FP 1   FN 0   TN 1
        Accuracy 0.750   Precision 0.667   Recall 1.000   Specificity 0.500   F1 score 0.800
        (0.35, 0.8)
        """
        sw = scored(
            y_true, y_scores, pos_label, sample_weight, lower_is_positive, class_names
        ).sweep
        best = sw.best("f1")
        name = _("Model") if model_name is None else model_name

        axes = plots.panels(2, 2, title=name, height=3.3).ravel()
        for ax in axes:
            # Two colours, even if `colors` holds only one.
            ax.set_prop_cycle(color=(self.colors * 2)[:2], linestyle=LINE_STYLES[:2])
        roc_ax, rates_ax, f1_ax, pr_ax = axes
        plots.roc(sw, roc_ax, at=best)
        plots.by_threshold(sw, rates_ax, {_("Precision"): sw.precision, _("Recall"): sw.tpr}, best)
        plots.by_threshold(sw, f1_ax, {_("F1 score"): sw.f1}, best)
        plots.pr(sw, pr_ax, at=best)
        rates_ax.set(ylim=(0, 1.04), ylabel=_("Value (1 is best)"))
        f1_ax.set(ylim=(0, 1.04), ylabel=_("F1 score"))
        show()

        summary = _("{name}: the best F1 is {f1:.4f}, marked by the dots.")
        print(summary.format(name=name, f1=best.f1))
        print(best)
        return best.threshold, best.f1
