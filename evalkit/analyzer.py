"""Compare scoring models by their ROC curves, and study one model's thresholds."""

from collections.abc import Iterable, Sized
from itertools import cycle

from numpy.typing import ArrayLike

from evalkit import plots, text
from evalkit.language import _
from evalkit.plots.style import LINE_STYLES, MODEL_COLORS, show
from evalkit.stats.sweep import sweep


class ROCAnalyzer:
    """Draws ROC curves, one model after another in `colors`."""

    def __init__(self) -> None:
        self.colors = list(MODEL_COLORS)

    def plot_roc_curve(
        self,
        models_data: Iterable[tuple[str, ArrayLike, ArrayLike]],
        title: str | None = None,
        *,
        pos_label: object = None,
    ) -> list[tuple[str, float]]:
        """Overlay `(name, y_true, y_scores)` models and return `(name, auc)`, best first."""
        entries = list(models_data)
        if any(isinstance(e, str) or (isinstance(e, Sized) and len(e) != 3) for e in entries):
            raise ValueError(
                _("Each model needs three parts. Pass [(name, y_true, y_scores), ...].")
            )
        models = [(name, sweep(y, scores, pos_label)) for name, y, scores in entries]
        if not models:
            raise ValueError(_("models_data is empty. Pass [(name, y_true, y_scores), ...]."))
        title = _("ROC curves") if title is None else title
        ax = plots.panels(title=title, height=4.8)
        rows = [[_("Model"), "AUC", _("Youden threshold"), "TPR", "FPR"]]
        for (name, sw), color, dashes in zip(models, cycle(self.colors), cycle(LINE_STYLES)):
            youden = sw.best("youden")
            ax.set_prop_cycle(color=[color], linestyle=[dashes])
            plots.roc(sw, ax, label=name, at=youden)
            cut = youden.threshold_text if youden.flagged else youden.rule
            rates = map(text.ratio, (youden.tpr, youden.fpr))
            rows.append([str(name), text.ratio(sw.auc, 4), cut, *rates])
        show()
        print(text.table(rows))
        print(_("Dots mark Youden's point. A case is flagged when score >= threshold."))
        return sorted(((name, sw.auc) for name, sw in models), key=lambda model: -model[1])

    def plot_threshold_analysis(
        self,
        y_true: ArrayLike,
        y_scores: ArrayLike,
        model_name: str | None = None,
        *,
        pos_label: object = None,
    ) -> tuple[float, float]:
        """Draw four views of one model and return its best F1's `(threshold, f1)`."""
        sw = sweep(y_true, y_scores, pos_label)
        best = sw.best("f1")
        name = _("Model") if model_name is None else model_name
        axes = plots.panels(2, 2, title=name, height=3.3).ravel()
        for ax in axes:
            ax.set_prop_cycle(color=(self.colors * 2)[:2], linestyle=LINE_STYLES[:2])
        plots.roc(sw, axes[0], at=best)
        plots.by_threshold(sw, axes[1], {_("Precision"): sw.precision, _("Recall"): sw.tpr}, best)
        plots.by_threshold(sw, axes[2], {_("F1 score"): sw.f1}, best)
        plots.pr(sw, axes[3], at=best)
        axes[1].set(ylim=(0, 1.04), ylabel=_("Value (1 is best)"))
        axes[2].set(ylim=(0, 1.04), ylabel=_("F1 score"))
        show()
        print(
            _("{name}: the best F1 is {f1:.4f}, marked by the dots.").format(name=name, f1=best.f1)
        )
        print(best)
        return best.threshold, best.f1
