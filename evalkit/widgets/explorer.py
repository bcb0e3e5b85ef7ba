"""The explorer: drag one threshold and watch every view of a sweep follow."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import traitlets
from numpy.typing import ArrayLike

from evalkit import plots
from evalkit._support import text
from evalkit._support.checks import check_choice, check_cost, check_rate
from evalkit._support.findings import InputError
from evalkit._support.language import _
from evalkit._support.text import METRIC_NAMES
from evalkit.confusion import Confusion
from evalkit.plots.score_axis import score_axis
from evalkit.plots.style import png
from evalkit.roc import Sweep, sweep
from evalkit.stats.optimum import OBJECTIVES
from evalkit.widgets import stops
from evalkit.widgets.base import Widget, module

PANELS = ("scores", "matrix", "metrics", "roc", "pr", "cost")
LIMITS = ("min_recall", "min_precision", "max_fpr", "max_alerts")


class Explorer(Widget):
    """What `explore` returns. `threshold`, both costs and `prevalence` follow the screen."""

    _esm = module("explorer.js")
    threshold: Any = traitlets.Any().tag(
        sync=True,
        to_json=lambda value, widget: stops.to_json(value),
        from_json=lambda value, widget: stops.from_json(value),
    )
    cost_fn = traitlets.CFloat().tag(sync=True)
    cost_fp = traitlets.CFloat().tag(sync=True)
    prevalence = traitlets.CFloat(0.5, min=1e-300, max=1 - 1e-16).tag(sync=True)
    _exact: Any = traitlets.List().tag(sync=True)

    def __init__(self, sw: Sweep, threshold: float, **traits: Any) -> None:
        self.sweep, self._axis = sw, score_axis(sw)
        super().__init__(threshold=threshold, prevalence=sw.prevalence, **traits)

    @property
    def confusion(self) -> Confusion:
        """The counts on screen.

        Examples
        --------
        >>> import evalkit as ek
        >>> ek.explore([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8], threshold=0.4).confusion.fp
        1
        """
        return self._shown().at(self.threshold)

    def __repr__(self) -> str:
        sw, confusion, panels = self._shown(), self.confusion, self._data["panels"]
        summaries = {
            "roc": f"AUC {sw.auc:.3f}",
            "pr": f"AP {sw.average_precision:.3f}",
            "cost": f"{_('Total cost')} {text.amount(confusion.cost(self.cost_fn, self.cost_fp))}",
        }
        shown = [summaries[panel] for panel in panels if panel in summaries]
        return f"{confusion}\n{'   '.join(shown)}".strip()

    @traitlets.validate("threshold")
    def _count_at_threshold(self, proposal: Any) -> float:
        # Any threshold may arrive from Python or a linked slider, and only Python can count it.
        confusion = self.sweep.at(proposal.value)
        self._exact = stops.stop(confusion, self._axis)
        return confusion.threshold

    @traitlets.validate("cost_fn", "cost_fp")
    def _check_cost(self, proposal: Any) -> float:
        check_cost(proposal.value, proposal.trait.name)
        return proposal.value

    def _shown(self) -> Sweep:
        unchanged = self.prevalence == self.sweep.prevalence
        return self.sweep if unchanged else self.sweep.with_prevalence(self.prevalence)

    def _picture(self) -> bytes:
        sw, at, panels = self._shown(), self.confusion, self._data["panels"]
        drawers: dict[str, Any] = {
            "scores": lambda ax: plots.scores(sw, ax, at=at),
            "matrix": lambda ax: plots.matrix(at, ax),
            "metrics": lambda ax: plots.metrics(at, ax),
            "roc": lambda ax: plots.roc(sw, ax, at=at),
            "pr": lambda ax: plots.pr(sw, ax, at=at),
            "cost": lambda ax: plots.cost(sw, ax, self.cost_fn, self.cost_fp, at=at),
        }

        def draw(axes: np.ndarray) -> None:
            axes[0].figure.suptitle(f"{self._data['title']}\n{at.rule}".strip())
            for name, ax in zip(panels, axes, strict=False):
                drawers[name](ax)
                if name == "roc":
                    ax.set_xlim(np.multiply(ax.get_xlim(), self._data["max_fpr"]))
                if name in ("scores", "matrix"):
                    ax.set_yticklabels(self._data["names"], rotation=90, va="center")
            for ax in axes[len(panels) :]:
                ax.remove()

        rows = math.ceil(len(panels) / 3)
        return png(draw, math.ceil(len(panels) / rows), rows)


def explore(
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    *,
    threshold: float | None = None,
    panels: Sequence[str] = PANELS,
    metrics: Sequence[str] = tuple(METRIC_NAMES),
    optima: Sequence[str] | None = None,
    cost_fn: float = 1,
    cost_fp: float = 1,
    limit: tuple[str, float] | None = None,
    vary_prevalence: bool = False,
    zoom_fpr: float = 1,
    class_names: tuple[str, str] | None = None,
    title: str = "",
) -> Explorer:
    """Drag a threshold through your scores, and watch every view follow.

    Parameters
    ----------
    y_true : array-like
        The true class of each case.
    y_score : array-like
        The score of each case. Higher means more likely to be positive.
    pos_label : object, optional
        The positive class. Not needed for 0/1, -1/1 or booleans.
    sample_weight : array-like, optional
        How much each case counts.
    threshold : float, optional
        Where to start. By default 0.5 if that is among the scores, or else Youden's point.
    panels : list of str, optional
        Any of "scores", "matrix", "metrics", "roc", "pr" and "cost", in the order to show.
    metrics : list of str, optional
        Any of "accuracy", "precision", "recall", "specificity", "fpr" and "f1".
    optima : list of str, optional
        Buttons, from "f1", "youden", "closest", "accuracy", "mcc" and "cheapest".
    cost_fn, cost_fp : float, default 1
        The cost of one miss, and of one false alarm.
    limit : (str, float), optional
        A slider for one limit of `Sweep.constrained`, such as `("min_recall", 0.95)`.
    vary_prevalence : bool, default False
        Add a slider that reweights the classes.
    zoom_fpr : float, default 1
        Where the ROC panel's horizontal axis ends.
    class_names : (str, str), optional
        The negative class, then the positive.
    title : str, optional
        A heading.

    Returns
    -------
    Explorer
        A widget. Its `threshold` and `confusion` follow the screen.

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.explore([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8], panels=["scores", "roc"])
    Flag when score >= 0.5
    TP 1   FP 0   FN 1   TN 2
    Accuracy 0.750   Precision 1.000   Recall 0.500   Specificity 1.000   F1 score 0.667
    AUC 0.750
    """
    sw = sweep(y_true, y_score, pos_label, sample_weight)
    panels = _choices("panels", panels or [""], PANELS)
    # The other optima move with the prevalence, which only the browser knows during a drag.
    possible = ["youden", "closest", "cheapest"] if vary_prevalence else [*OBJECTIVES, "cheapest"]
    if optima is None:
        usual = ["f1", "youden", "closest", "accuracy"] + ["cheapest"] * ("cost" in panels)
        optima = [name for name in usual if name in possible]
    optima = _choices("optima", optima, possible)
    check_cost(cost_fn, "cost_fn")
    check_cost(cost_fp, "cost_fp")
    _check_view(zoom_fpr, class_names)
    limit = None if limit is None else _checked_limit(limit, vary_prevalence)
    if class_names is None:
        class_names = _("Negative"), _("Positive")
    best = {name: sw.best(name).threshold for name in optima if name != "cheapest"}
    answers = {}
    if limit:
        meets_limit = sw.constrained(**{limit[0]: limit[1]}).threshold
        threshold = meets_limit if threshold is None else threshold
        answers = stops.limit_answers(sw, *limit)
    if threshold is None:
        around_half = 0 <= sw.thresholds[-1] < 0.5 <= sw.thresholds[1] <= 1
        threshold = 0.5 if around_half else sw.best("youden").threshold

    explorer = Explorer(sw, threshold, cost_fn=cost_fn, cost_fp=cost_fp)
    axis, hull = explorer._axis, sw.hull().thresholds.tolist()
    table = stops.stops(sw, axis, [*hull, *best.values(), *answers.values()])
    index = {value: position for position, value in enumerate(table)}
    explorer._data = {
        "stops": list(table.values()),
        "hull": [index[value] for value in hull],
        "optima": [[name, index[best[name]] if name in best else None] for name in optima],
        "limit": limit
        and {
            "kind": limit[0],
            "start": limit[1],
            "values": list(answers),
            "answers": [index[value] for value in answers.values()],
        },
        "every_step": len({row[3] for row in table.values()})
        > int(np.count_nonzero(np.diff(sw.tp))),
        "axis": {"label": axis.label, "ticks": axis.labelled_ticks()},
        **stops.distributions(sw, axis),
        "auc": sw.auc,
        "average_precision": sw.average_precision,
        "prevalence": sw.prevalence,
        "panels": panels,
        "metrics": _choices("metrics", metrics, [*METRIC_NAMES, "fpr"]),
        "vary_prevalence": vary_prevalence,
        "max_fpr": float(zoom_fpr),
        "names": [str(name) for name in class_names],
        "title": str(title),
        "note": sw.note,
    }
    return explorer


def _choices(argument: str, chosen: Iterable[str], known: Sequence[str]) -> list[str]:
    names = [chosen] if isinstance(chosen, str) else list(chosen)
    for name in names:
        check_choice(name, argument, list(known))
    return names


def _check_view(zoom_fpr: object, class_names: Sequence[str] | None) -> None:
    check_rate(zoom_fpr, "zoom_fpr")
    if class_names is not None and np.shape(class_names) != (2,):
        raise InputError("bad_class_names")


def _checked_limit(limit: object, vary_prevalence: bool) -> tuple[str, float]:
    if not (isinstance(limit, tuple | list) and len(limit) == 2):
        raise InputError("bad_limit_pair")
    if vary_prevalence:
        raise InputError("limit_and_prevalence")
    kind, value = limit
    check_choice(kind, "limit", list(LIMITS))
    return kind, value.item() if isinstance(value, np.generic) else value
