"""The classic demonstrations, on simulated data or on yours. Each draws, prints and returns."""

from __future__ import annotations

from numbers import Real
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from numpy.typing import ArrayLike

from evalkit import plots
from evalkit._support import text
from evalkit._support.checks import check_cases, check_costs
from evalkit._support.findings import InputError
from evalkit._support.language import _
from evalkit.confusion import Confusion
from evalkit.plots.style import NEGATIVE, POSITIVE, drawing_on, name_rows, show, tick_text
from evalkit.plots.thinning import visible_rows
from evalkit.roc import Sweep, sweep
from evalkit.stats.uncertainty import placements
from evalkit.widgets.scored import Scored, scored

# scikit-learn takes a second to import, so each demo imports it when it runs.


def create_imbalanced_dataset() -> tuple[np.ndarray, np.ndarray]:
    """Simulate 1,000 cases with 20 features. About one in ten is positive.

    Returns
    -------
    X, y : ndarray

    Examples
    --------
    >>> import evalkit as ek
    >>> X, y = ek.create_imbalanced_dataset()
    >>> X.shape, int(y.sum())
    ((1000, 20), 103)
    """
    from sklearn.datasets import make_classification

    return make_classification(
        1000, 20, n_informative=10, n_redundant=0, weights=[0.9, 0.1], random_state=42
    )


def manual_auc(y_true: ArrayLike, y_scores: ArrayLike, *, pos_label: object = None) -> float:
    """The AUC by comparing every pair: (pairs won + pairs tied / 2) / all pairs.

    `roc_auc` gives the same number, far faster. Also called the C statistic.

    Parameters
    ----------
    y_true : array-like
        The true class of each case.
    y_scores : array-like
        The score of each case. Higher means more likely to be positive.
    pos_label : object, optional
        The positive class. Not needed for 0/1, -1/1 or booleans.

    Returns
    -------
    float

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.manual_auc([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    0.75
    """
    cases = check_cases(y_true, y_scores, pos_label)
    positives, negatives = cases.positive_scores, cases.negative_scores
    wins = sum(np.sum(score > negatives) + np.sum(score == negatives) / 2 for score in positives)
    return float(wins / (len(positives) * len(negatives)))


def auc_intuition_demo(
    *, y_true: ArrayLike | None = None, y_scores: ArrayLike | None = None, **options: Any
) -> dict[str, dict[str, float]]:
    """A good and a chance model: AUC as area, as pairs won, and as the positives' mean rank.

    Parameters
    ----------
    y_true, y_scores : array-like, optional
        Your own labels and one model's scores, in place of the simulation.
    **options
        `pos_label`, `sample_weight`, `lower_is_positive` and `class_names`, as in `explore`.

    Returns
    -------
    dict
        For "good" and "chance": `auc`, `manual_auc` and `mean_rank`. With your own data, "good"
        is your model, and "chance" is its scores shuffled.

    Examples
    --------
    >>> import evalkit as ek
    >>> results = ek.auc_intuition_demo()
                  Library AUC  Pair-count AUC  Mean rank of positives
    Good model       0.914789        0.914789                  873.81
    Chance model     0.535011        0.535011                  532.01
    """
    from sklearn.metrics import roc_auc_score

    random = np.random.RandomState(42)
    if good := _own(y_true, y_scores, options):
        names = _("Your model"), _("Its scores, shuffled")
        chance = random.permutation(good.cases.scores)
    else:
        names, y = (_("Good model"), _("Chance model")), np.repeat([1, 0], [100, 900])
        good = scored(y, random.normal(np.where(y, 0.7, 0.3), 0.2))
        chance = random.normal(0.5, 0.3, 1000)
    models = {"good": good, "chance": good.rescored(chance)}

    *histograms, curves = plots.panels(3, height=3.6)
    results, rows = {}, [["", _("Library AUC"), _("Pair-count AUC"), _("Mean rank of positives")]]
    for (key, model), name, ax in zip(models.items(), names, histograms, strict=True):
        sw, cases = model.sweep, model.turned
        name_rows(plots.scores(sw, ax), model.names)
        ax.set_title(name)
        plots.roc(sw, curves, label=name)
        auc = float(roc_auc_score(cases.positive, cases.scores, sample_weight=cases.weights))
        # Visiting every pair of a large file would take hours. `placements` counts the same pairs.
        pairs = float(np.average(placements(cases), weights=cases.row_weights * cases.positive))
        below = sw.fn + sw.tn  # Tied cases share the middle of their ranks.
        rank = float(np.average((below[:-1] + below[1:] + 1) / 2, weights=np.diff(sw.tp)))
        results[key] = {"auc": auc, "manual_auc": pairs, "mean_rank": rank}
        rows.append([name, f"{auc:.6f}", f"{pairs:.6f}", f"{rank:.2f}"])
    show()
    print(text.table(rows))
    return results


def calculate_business_metrics(
    y_true: ArrayLike,
    y_scores: ArrayLike,
    threshold: float,
    cost_per_fraud: float = 10_000,
    cost_per_false_alarm: float = 10,
) -> dict[str, float]:
    """What one threshold catches, misses and costs.

    Parameters
    ----------
    y_true : array-like
        The true class of each case.
    y_scores : array-like
        The score of each case. Higher means more likely to be positive.
    threshold : float
        The lowest score that is flagged.
    cost_per_fraud, cost_per_false_alarm : float, default 10,000 and 10
        The cost of one missed fraud, and of one false alarm.

    Returns
    -------
    dict
        `threshold`, `detection_rate`, `false_alarm_rate`, `total_cost`, `fraud_loss`,
        `false_alarm_cost`, `tp`, `fp`, `tn` and `fn`.

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.calculate_business_metrics([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8], 0.4)["total_cost"]
    10010.0
    """
    costs = check_costs(cost_per_fraud=cost_per_fraud, cost_per_false_alarm=cost_per_false_alarm)
    return _business_metrics(sweep(y_true, y_scores).at(threshold), *costs)


def fraud_detection_case_study(
    cost_per_fraud: float = 10_000,
    cost_per_false_alarm: float = 10,
    fraud_rate: float | None = None,
    *,
    y_true: ArrayLike | None = None,
    y_scores: ArrayLike | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Price five thresholds and the exact optimum on 10,000 simulated transactions, or on yours.

    Parameters
    ----------
    cost_per_fraud, cost_per_false_alarm : float, default 10,000 and 10
        The cost of one missed fraud, and of one false alarm.
    fraud_rate : float, optional
        The share of fraud: 0.01 in the simulation. If you give it, your own data are reweighted.
    y_true, y_scores : array-like, optional
        Your own labels and one model's scores, in place of the simulation.
    **options
        `pos_label`, `sample_weight`, `lower_is_positive` and `class_names`, as in `explore`.

    Returns
    -------
    dict
        `table` and `optimum`, in rows as from `calculate_business_metrics`, and `auc`, `y_true`
        and `y_scores`.

    Examples
    --------
    >>> import evalkit as ek
    >>> study = ek.fraud_detection_case_study()
    Threshold  Detected    FPR  Fraud loss  Alarm cost  Total cost
    0.1          100.0%  77.6%           0      76,800      76,800
    0.3          100.0%  19.1%           0      18,930      18,930
    0.5           92.0%   1.8%      80,000       1,830      81,830
    0.7           66.0%  0.01%     340,000          10     340,010
    0.9           16.0%   0.0%     840,000           0     840,000
    0.352        100.0%  11.2%           0      11,070      11,070
    The last row is the cheapest of all: Flag when score >= 0.352.
    AUC 0.994233
    """
    costs = check_costs(cost_per_fraud=cost_per_fraud, cost_per_false_alarm=cost_per_false_alarm)
    rate = 0.01 if fraud_rate is None else fraud_rate
    if not (isinstance(rate, Real) and 0.0001 <= rate <= 0.9999):
        raise InputError("bad_fraud_rate", value=rate)
    if own := _own(y_true, y_scores, options):
        y, scores = own.cases.positive.astype(int), own.cases.scores
    else:
        random, frauds = np.random.RandomState(42), round(10_000 * rate)
        y = np.repeat([0, 1], [10_000 - frauds, frauds])
        scores = np.r_[random.beta(2, 8, 10_000 - frauds), random.beta(6, 2, frauds)]
    sw = own.sweep if own else sweep(y, scores)
    loss = _("Cost of misses") if own else _("Fraud loss")
    if own and fraud_rate is not None:
        sw = sw.with_prevalence(fraud_rate)
    thresholds = np.array([0.1, 0.3, 0.5, 0.7, 0.9])
    if own and not own.axis.is_linear:  # Crowded, so follow the stretched axis.
        thresholds = np.quantile(own.axis.round_values, thresholds, method="lower")
    elif scores.min() < 0 or scores.max() > 1:  # Not probabilities, so spread them over the scores.
        thresholds = (1 - thresholds) * scores.min() + thresholds * scores.max()
    grid, cheapest = [sw.at(threshold) for threshold in thresholds], sw.cheapest(*costs)

    left, middle, right = plots.panels(3, height=3.6)
    plots.roc(sw, left, at=cheapest)
    plots.cost(sw, middle, *costs, cheapest)
    middle.lines[-1].set(linewidth=6, alpha=0.45)  # Its two parts are drawn over it.
    plots.by_threshold(sw, middle, {loss: sw.fn * costs[0], _("Alarm cost"): sw.fp * costs[1]})
    _draw_trade_off(sw, right, *costs)
    show()

    print(_cost_table([*grid, cheapest], loss, *costs))
    print(_("The last row is the cheapest of all: {rule}.").format(rule=cheapest.rule))
    print(f"AUC {sw.auc:.6f}")
    return {
        "table": [_business_metrics(confusion, *costs) for confusion in grid],
        "optimum": _business_metrics(cheapest, *costs),
        "auc": sw.auc,
        "y_true": y,
        "y_scores": scores,
    }


def comprehensive_evaluation_demo(
    *, y_true: ArrayLike | None = None, y_scores: ArrayLike | None = None, **options: Any
) -> list[dict[str, Any]]:
    """ROC and PR for a logistic regression at three class balances.

    Your own scores are reweighted to each balance, so there only the balance changes.

    Parameters
    ----------
    y_true, y_scores : array-like, optional
        Your own labels and one model's scores, in place of the simulation.
    **options
        `pos_label`, `sample_weight`, `lower_is_positive` and `class_names`, as in `explore`.

    Returns
    -------
    list of dict
        For each `balance`: `positives`, `auc` and `average_precision`.

    Examples
    --------
    >>> import evalkit as ek
    >>> results = ek.comprehensive_evaluation_demo()
    Balance  Test positives     AUC  Average precision
    50/50               155  0.9142             0.9275
    80/20                60  0.8933             0.7353
    95/5                 16  0.7971             0.3034
    """
    own = _own(y_true, y_scores, options)
    results, rows = [], [[_("Balance"), _("Test positives"), "AUC", _("Average precision")]]
    balances = {"50/50": [0.5, 0.5], "80/20": [0.8, 0.2], "95/5": [0.95, 0.05]}
    for (name, weights), axes in zip(balances.items(), plots.panels(3, 3, height=2.8), strict=True):
        sw = own.sweep.with_prevalence(weights[1]) if own else _simulated_sweep(weights)
        positives = own.cases.class_sizes[0] if own else sw.positives
        plots.roc(sw, axes[0]).set_title(f"ROC, {name}")
        plots.pr(sw, axes[1]).set_title(f"PR, {name}")
        _draw_shares(sw, axes[2], own.names if own else [_("Negative"), _("Positive")])
        areas = {"auc": sw.auc, "average_precision": sw.average_precision}
        results.append({"balance": name, "positives": positives, **areas})
        rows.append([name, str(positives), f"{sw.auc:.4f}", f"{sw.average_precision:.4f}"])
    show()
    print(text.table(rows))
    return results


def _own(y_true: Any, y_scores: Any, options: dict[str, Any]) -> Scored | None:
    if y_true is None and y_scores is None:
        return None
    return scored(y_true, y_scores, "y_scores", **options)


def _simulated_sweep(class_shares: list[float]) -> Sweep:
    """A logistic regression, fitted and tested on new simulated data."""
    from sklearn.datasets import make_classification
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import train_test_split

    X, y = make_classification(n_samples=1000, weights=class_shares, random_state=42)
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=42)
    model = LogisticRegression(random_state=42).fit(X_train, y_train)
    return sweep(y_test, model.predict_proba(X_test)[:, 1])


def _business_metrics(confusion: Confusion, cost_fn: float, cost_fp: float) -> dict[str, float]:
    return {
        "threshold": confusion.threshold,
        "detection_rate": confusion.recall,
        "false_alarm_rate": confusion.fpr,
        "total_cost": confusion.cost(cost_fn, cost_fp),
        "fraud_loss": confusion.cost(cost_fn, 0),
        "false_alarm_cost": confusion.cost(0, cost_fp),
        **{name: getattr(confusion, name) for name in ("tp", "fp", "tn", "fn")},
    }


def _cost_table(confusions: list[Confusion], loss: str, cost_fn: float, cost_fp: float) -> str:
    head = _("Threshold"), _("Detected"), "FPR", loss, _("Alarm cost"), _("Total cost")
    rows = []
    for at in confusions:
        rates = map(text.percent, (at.recall, at.fpr))
        money = at.cost(cost_fn, 0), at.cost(0, cost_fp), at.cost(cost_fn, cost_fp)
        rows.append([at.threshold_text, *rates, *map(text.amount, money)])
    return text.table([head, *rows])


def _draw_trade_off(sw: Sweep, ax: Axes, cost_fn: float, cost_fp: float) -> None:
    rows = visible_rows(sw)
    total = (sw.fn * cost_fn + sw.fp * cost_fp)[rows]
    total = total.clip(min(total[total > 0], default=1))  # A log scale has no place for 0.
    with drawing_on(ax):
        dots = ax.scatter(sw.fp[rows], sw.tpr[rows], c=total, s=14, norm=LogNorm(), linestyle="-")
        ax.set(xscale="symlog", xlim=(-0.3, None), xlabel=_("False alarms"), ylabel=_("Detected"))
        bar = ax.figure.colorbar(dots, ax=ax, label=_("Total cost"))
        ticks = [float(f"{t:.2g}") for t in np.geomspace(total.min(), total.max(), 9)[1::2]]
        bar.set_ticks(ticks, labels=[*map(text.amount, ticks)])
        bar.minorticks_off()
        powers = 10 ** np.arange(int(np.log10(sw.negatives + 1)), 0, -1)
        ticks = [0, *powers[:: len(powers) // 3 + 1].tolist()]
        ax.set_xticks(ticks, [*map(text.amount, ticks)])


def _draw_shares(sw: Sweep, ax: Axes, names: list[str]) -> None:
    with drawing_on(ax):
        shares = [1 - sw.prevalence, sw.prevalence]
        bars = ax.bar([0, 1], shares, color=[NEGATIVE, POSITIVE])
        ax.set_xticks([0, 1], [*map(tick_text, names)])
        ax.bar_label(bars, [text.percent(share) for share in shares])
        ax.set(ylim=(0, 1.1), ylabel=_("Share of test cases"))
