"""What the explorer opens on: its models, their thresholds, and the data for the browser."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from evalkit._support import checks, limits, optimum, text
from evalkit._support.findings import InputError
from evalkit.roc import Sweep
from evalkit.views import stops
from evalkit.views.scored import Scored

PANELS = ("scores", "matrix", "metrics", "roc", "pr", "cost")
Limit = tuple[str, float] | Mapping[str, float]


@dataclass
class Exploration:
    """The models share their cases and their costs. The other fields are as in `explore`."""

    models: dict[str, Scored]
    threshold: float | Mapping[str, float] | None = None
    panels: Sequence[str] = PANELS
    metrics: Sequence[str] = tuple(text.METRIC_NAMES)
    optima: Sequence[str] | None = None
    limit: Limit | None = None
    prevalence: float | None = None
    vary_prevalence: bool = False
    zoom_fpr: float = 1
    title: str = ""
    snap_to: Sequence[float] | Mapping[str, Sequence[float]] = ()
    predict_first: bool = False

    def traits(self) -> dict[str, Any]:
        """All that `explorer.js` reads, as JSON can hold it."""
        name, first = next(iter(self.models.items()))
        checks.check_rate(self.zoom_fpr, "zoom_fpr")
        own_prevalence = first.sweep.prevalence
        settings = {
            "cost_fn": first.cost_fn,
            "cost_fp": first.cost_fp,
            "prevalence": own_prevalence if self.prevalence is None else float(self.prevalence),
            "revealed": not self.predict_first,
            "_limit": next(iter(self._limits.values()), None),
        }
        data = {
            "panels": self._panels,
            "optima": self._optima,
            "metrics": choices("metrics", self.metrics, text.ALL_METRICS),
            "limit": self._limit_slider(),
            "models": [self._model_data(name) for name in self.models],
            "start": settings,
            "prevalence": own_prevalence,
            "costs_by_row": list(first.costs_by_row),
            "vary_prevalence": bool(self.vary_prevalence),
            "max_fpr": float(self.zoom_fpr),
            "names": first.names,
            "title": str(self.title),
            "note": first.sweep.note,
        }
        return settings | {
            "_data": data,
            "model": name,
            "threshold": stops.to_json(self.starts[name]),
            "_exact": [stops.stop(model, self.starts[n]) for n, model in self.models.items()],
            "_visited": [],
        }

    @cached_property
    def starts(self) -> dict[str, float]:
        """Each model's first threshold."""
        given = self._for_each_model("threshold", self.threshold)
        starts = {}
        for name, sw in self._shown.items():
            start = given.get(name)
            if start is None and self._limits:
                start = stops.limit_answer(sw, self._limits)
            starts[name] = first_threshold(sw, start)
        return starts

    @cached_property
    def _shown(self) -> dict[str, Sweep]:
        return {name: model.population(self.prevalence) for name, model in self.models.items()}

    @cached_property
    def _panels(self) -> list[str]:
        return choices("panels", self.panels or [""], PANELS)

    @cached_property
    def _optima(self) -> list[str]:
        # The other optima move with the prevalence, which only the browser knows during a drag.
        possible = ["youden", "closest"] if self.vary_prevalence else list(optimum.OBJECTIVES)
        if self.optima is not None:
            return choices("optima", self.optima, [*possible, "cheapest"])
        usual = [name for name in possible if name != "mcc"]
        return [*usual, "cheapest"] if "cost" in self._panels else usual

    @cached_property
    def _limits(self) -> dict[str, float]:
        """The slider moves the first limit. The others stay as they are given."""
        if self.limit is not None and self.vary_prevalence:
            raise InputError("limit_and_prevalence")
        return checked_limits(self.limit)

    @cached_property
    def _answers(self) -> dict[float, dict[str, float | None]]:
        """For each place of the limit's slider, each model's best threshold within the limits."""
        if not self._limits:
            return {}
        if self.threshold is None:
            stops.refuse_if_out_of_reach(self._shown, self._limits)
        return stops.limit_answers(self._shown, self._limits)

    def _limit_slider(self) -> dict[str, Any] | None:
        if not self._limits:
            return None
        (kind, _start), *others = self._limits.items()
        return {"kind": kind, "values": list(self._answers), "others": dict(others)}

    def _model_data(self, name: str) -> dict[str, Any]:
        named = self._for_each_model("snap_to", self.snap_to).get(name, ())
        snaps = [checks.check_threshold(value) for value in np.ravel(np.array(named, object))]
        criteria = [key for key in self._optima if key != "cheapest"]
        best = {key: self._shown[name].best(key).threshold for key in criteria}
        within = [found[name] for found in self._answers.values()]
        return stops.model_data(name, self.models[name], self.starts[name], snaps, best, within)

    def _for_each_model(self, argument: str, value: Any) -> dict[str, Any]:
        values = by_model(value, self.models)
        choices(argument, values, self.models)
        return values


def checked_limits(limit: Limit | None) -> dict[str, float]:
    """A pair such as ("max_fpr", 0.1), or a dict of several limits, as a dict."""
    if limit is None:
        return {}
    is_pair = isinstance(limit, tuple | list) and len(limit) == 2
    if not is_pair and not isinstance(limit, Mapping):
        raise InputError("bad_limit_pair")
    pairs: Any = limit.items() if isinstance(limit, Mapping) else [limit]
    for kind, value in pairs:
        checks.check_choice(kind, "limit", limits.LIMITS)
        checks.check_limit(value, kind)
    return {kind: np.asarray(value).item() for kind, value in pairs}


def by_model(value: Any, names: Iterable[str]) -> dict[str, Any]:
    """An argument that is either a value for each name, or one value for all these names."""
    if isinstance(value, Mapping):
        return {str(name): each for name, each in value.items()}
    return dict.fromkeys(names, value)


def first_threshold(sw: Sweep, given: float | None) -> float:
    """The given threshold, or 0.5 if that is among the scores, or else Youden's point."""
    if given is None:
        low, high = sorted(sw.thresholds[[1, -1]])
        given = 0.5 if 0 <= low < 0.5 <= high <= 1 else sw.best("youden").threshold
    return checks.check_threshold(given)


def choices(argument: str, chosen: Iterable[str], known: Collection[str]) -> list[str]:
    names = [chosen] if isinstance(chosen, str) else [str(name) for name in chosen]
    for name in names:
        checks.check_choice(name, argument, known)
    return names
