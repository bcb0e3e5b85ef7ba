"""The explorer: drag one threshold and watch every view of a sweep follow."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import traitlets
from numpy.typing import ArrayLike

from evalkit._support import checks, text
from evalkit._support.findings import InputError
from evalkit._support.language import _
from evalkit.confusion import Confusion
from evalkit.roc import Sweep
from evalkit.views import stops
from evalkit.views.exploration import PANELS, Exploration, Limit, by_model, choices
from evalkit.views.scored import scored
from evalkit.widgets import explorer_still
from evalkit.widgets.base import Widget, module


class Explorer(Widget):
    """What `explore` returns. `model`, `threshold`, costs and `prevalence` follow the screen."""

    _esm = module("explorer.js")
    model = traitlets.Unicode().tag(sync=True)
    threshold: Any = traitlets.Any().tag(
        sync=True,
        to_json=lambda value, widget: stops.to_json(value),
        from_json=lambda value, widget: stops.from_json(value),
    )
    cost_fn = traitlets.CFloat().tag(sync=True)
    cost_fp = traitlets.CFloat().tag(sync=True)
    prevalence = traitlets.CFloat(0.5, min=1e-300, max=1 - 1e-16).tag(sync=True)
    revealed = traitlets.Bool(True).tag(sync=True)
    _limit: Any = traitlets.Any().tag(sync=True)
    # For each model: its threshold's stop, and the fewest and most cases flagged so far.
    _exact: Any = traitlets.List().tag(sync=True)
    _visited: Any = traitlets.List().tag(sync=True)

    def __init__(self, exploration: Exploration) -> None:
        self._models, traits = exploration.models, exploration.traits()
        traits["threshold"] = exploration.starts[traits["model"]]
        # Setting the model or the threshold looks at `_exact`, so that comes first.
        super().__init__(_exact=traits.pop("_exact"), **traits)
        self._grid = explorer_still.grid(len(self._data["panels"]))

    @property
    def sweep(self) -> Sweep:
        """The table of counts of the model on screen, before any change of prevalence.

        Examples
        --------
        >>> import evalkit as ek
        >>> ek.explore([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]).sweep.auc
        0.75
        """
        return self._models[self.model].sweep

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
        cost = self._cost_sweep().at(self.threshold).cost(self.cost_fn, self.cost_fp)
        summaries = {"cost": f"{_('Total cost')} {text.amount(cost)}"}
        if self.revealed:
            summaries |= {"roc": f"AUC {sw.auc:.3f}", "pr": f"AP {sw.average_precision:.3f}"}
        shown = [summaries[panel] for panel in panels if panel in summaries]
        return f"{self.model}\n{confusion}\n{'   '.join(shown)}".strip()

    @traitlets.validate("model")
    def _check_model(self, proposal: Any) -> str:
        checks.check_choice(proposal.value, "model", self._models)
        return proposal.value

    @traitlets.observe("model")
    def _take_its_threshold(self, change: Any) -> None:
        self.threshold = stops.from_json(self._exact[list(self._models).index(self.model)][0])

    @traitlets.validate("threshold")
    def _count_at_threshold(self, proposal: Any) -> float:
        # Any threshold may arrive from Python or a linked slider, and only Python can count it.
        threshold, exact = checks.check_threshold(proposal.value), list(self._exact)
        model, position = self._models[self.model], list(self._models).index(self.model)
        exact[position] = stops.stop(model, threshold)
        self._exact = exact
        return threshold

    @traitlets.validate("cost_fn", "cost_fp")
    def _check_cost(self, proposal: Any) -> float:
        return checks.check_costs(**{proposal.trait.name: proposal.value})[0]

    def _shown(self) -> Sweep:
        return self._models[self.model].population(self.prevalence)

    def _cost_sweep(self) -> Sweep:
        return self._models[self.model].cost_sweep(self.prevalence)

    def _draw(self, axes: np.ndarray) -> None:
        explorer_still.draw(
            axes, self._shown(), self._cost_sweep(), self.confusion, self.get_state()
        )


def explore(
    y_true: ArrayLike,
    y_score: ArrayLike | Mapping[str, ArrayLike],
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    *,
    threshold: float | Mapping[str, float] | None = None,
    lower_is_positive: bool | Sequence[str] = False,
    panels: Sequence[str] = PANELS,
    metrics: Sequence[str] = tuple(text.METRIC_NAMES),
    optima: Sequence[str] | None = None,
    cost_fn: ArrayLike = 1,
    cost_fp: ArrayLike = 1,
    limit: Limit | None = None,
    prevalence: float | None = None,
    vary_prevalence: bool = False,
    zoom_fpr: float = 1,
    class_names: tuple[str, str] | None = None,
    title: str = "",
    snap_to: Sequence[float] | Mapping[str, Sequence[float]] = (),
    predict_first: bool = False,
) -> Explorer:
    """Drag a threshold through your scores, and watch every view follow.

    Parameters
    ----------
    y_true : array-like
        The true class of each case.
    y_score : array-like, or dict of them
        The score of each case. Higher means more likely to be positive. For a switch between
        several models, give `{"name": scores, ...}`. The first is shown first. Each keeps its own
        threshold, and they share the costs, the limit and the prevalence.
    pos_label : object, optional
        The positive class. Not needed for 0/1, -1/1 or booleans.
    sample_weight : array-like, optional
        How much each case counts.
    threshold : float, or dict by model name, optional
        Where to start. By default at the limit's answer, at 0.5 if that is among the scores, or
        else at Youden's point.
    lower_is_positive : bool, or list of model names, default False
        Flag when `score <= threshold`. Every threshold stays in your own numbers.
    panels : list of str, optional
        Any of "scores", "matrix", "metrics", "roc", "pr" and "cost", in the order to show.
    metrics : list of str, optional
        Any of "accuracy", "precision", "recall", "specificity", "f1", "fpr", "fnr" and "npv".
    optima : list of str, optional
        Buttons, from "f1", "youden", "closest", "accuracy", "mcc" and "cheapest".
    cost_fn, cost_fp : float or array-like, default 1
        The cost of a miss and of a false alarm: one number, or one for each case. The slider
        then multiplies each case's cost.
    limit : (str, float), or dict, optional
        A slider for one limit of `Sweep.constrained`, such as `("min_recall", 0.95)`. Of a dict
        of limits, all hold, and the slider moves the first.
    prevalence : float, optional
        Reweight the classes to this share of positives. The optima and the limit are for it.
    vary_prevalence : bool, default False
        Add a slider for the share of positives.
    zoom_fpr : float, default 1
        Where the ROC panel's horizontal axis ends.
    class_names : (str, str), optional
        The negative class, then the positive.
    title : str, optional
        A heading.
    snap_to : list of float, or dict of them by model name, optional
        Thresholds that a lesson names. A drag that comes near one lands on it exactly, as it
        does near an optimum that has a button, the cheapest threshold and the limit's answer.
    predict_first : bool, default False
        Draw the curves only as far as the reader has moved the threshold. The AUC, the average
        precision, the hull, the mark at the cheapest threshold and the optima's buttons stay
        hidden until "Show the answer" is pressed, or `revealed` is set to True.

    Returns
    -------
    Explorer
        A widget. Its `model`, `sweep`, `threshold` and `confusion` follow the screen.

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.explore([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8], panels=["scores", "roc"])
    Flag when score >= 0.5
    TP 1   FP 0   FN 1   TN 2
    Accuracy 0.750   Precision 1.000   Recall 0.500   Specificity 1.000   F1 score 0.667
    AUC 0.750
    >>> models = {"stars": [5, 3, 2, 1], "forest": [0.1, 0.4, 0.35, 0.8]}
    >>> ek.explore([0, 0, 1, 1], models, lower_is_positive=["stars"], panels=["roc"])
    stars
    Flag when score <= 2
    TP 2   FP 0   FN 0   TN 2
    Accuracy 1.000   Precision 1.000   Recall 1.000   Specificity 1.000   F1 score 1.000
    AUC 1.000
    """
    columns = by_model(y_score, [""])  # Scores that come without a name get the name "".
    if not columns:
        raise InputError("no_named_scores")
    low_models = _low_models(lower_is_positive, list(columns))
    models = {
        name: scored(
            y_true,
            scores,
            pos_label=pos_label,
            sample_weight=sample_weight,
            lower_is_positive=name in low_models,
            class_names=class_names,
            score_name=f"y_score[{name!r}]" if name else "y_score",
            cost_fn=cost_fn,
            cost_fp=cost_fp,
        )
        for name, scores in columns.items()
    }
    exploration = Exploration(
        models,
        threshold=threshold,
        panels=panels,
        metrics=metrics,
        optima=optima,
        limit=limit,
        prevalence=prevalence,
        vary_prevalence=vary_prevalence,
        zoom_fpr=zoom_fpr,
        title=title,
        snap_to=snap_to,
        predict_first=predict_first,
    )
    return Explorer(exploration)


def _low_models(lower_is_positive: Any, names: list[str]) -> list[str]:
    """The names of the models whose low scores are flagged."""
    if isinstance(lower_is_positive, bool | np.bool_ | None):
        return names if lower_is_positive else []
    is_nameless = names == [""]
    if not isinstance(lower_is_positive, Iterable) or (
        is_nameless and set(lower_is_positive) - {""}
    ):
        raise InputError("bad_lower_is_positive", value=lower_is_positive)
    return choices("lower_is_positive", lower_is_positive, names)
