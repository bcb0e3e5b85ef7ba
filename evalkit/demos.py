"""The classic demonstrations, on simulated data or on yours. Each draws, prints and returns."""

from __future__ import annotations

from numbers import Real
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.ticker import NullFormatter, StrMethodFormatter
from numpy.typing import ArrayLike

from evalkit import plots
from evalkit._support import text
from evalkit._support.checks import Cases, check_cases, check_cost
from evalkit._support.findings import InputError
from evalkit._support.language import _
from evalkit.confusion import Confusion
from evalkit.plots.style import NEGATIVE, POSITIVE, drawing_on, show
from evalkit.plots.thinning import visible_rows
from evalkit.roc import Sweep, roc_auc, sweep

# scikit-learn and scipy.stats take a second to import, so each demo imports them when it runs.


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
    *, y_true: ArrayLike | None = None, y_scores: ArrayLike | None = None, pos_label: object = None
) -> dict[str, dict[str, float]]:
    """A good and a chance model: AUC as area, as pairs won, and as the positives' mean rank.

    Parameters
    ----------
    y_true, y_scores : array-like, optional
        Your own labels and one model's scores, in place of the simulation.
    pos_label : object, optional
        The positive class. Not needed for 0/1, -1/1 or booleans.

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
    from scipy.stats import rankdata
    from sklearn.metrics import roc_auc_score

    random = np.random.RandomState(42)
    if own := _own_cases(y_true, y_scores, pos_label):
        y, good, chance = own.positive, own.scores, random.permutation(own.scores)
        models = [("good", _("Your model"), good), ("chance", _("Its scores, shuffled"), chance)]
    else:
        y = np.repeat([1, 0], [100, 900])
        good = np.r_[random.normal(0.7, 0.2, 100), random.normal(0.3, 0.2, 900)]
        chance = np.r_[random.normal(0.5, 0.3, 100), random.normal(0.5, 0.3, 900)]
        models = [("good", _("Good model"), good), ("chance", _("Chance model"), chance)]

    *histograms, curves = plots.panels(3, height=3.6)
    results, rows = {}, [["", _("Library AUC"), _("Pair-count AUC"), _("Mean rank of positives")]]
    for (key, name, scores), ax in zip(models, histograms, strict=True):
        plots.scores(sweep(y, scores), ax).set_title(name)
        plots.roc(sweep(y, scores), curves, label=name)
        # Comparing every pair of a large file would take hours. `roc_auc` counts the same pairs.
        count_pairs = manual_auc if len(y) <= 20_000 else roc_auc
        auc, pairs = float(roc_auc_score(y, scores)), count_pairs(y, scores)
        rank = float(rankdata(scores)[y == 1].mean())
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
    _check_costs(cost_per_fraud, cost_per_false_alarm)
    confusion = sweep(y_true, y_scores).at(threshold)
    return _business_metrics(confusion, cost_per_fraud, cost_per_false_alarm)


def fraud_detection_case_study(
    cost_per_fraud: float = 10_000,
    cost_per_false_alarm: float = 10,
    fraud_rate: float | None = None,
    *,
    y_true: ArrayLike | None = None,
    y_scores: ArrayLike | None = None,
    pos_label: object = None,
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
    pos_label : object, optional
        The positive class. Not needed for 0/1, -1/1 or booleans.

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
    _check_costs(cost_per_fraud, cost_per_false_alarm)
    rate = 0.01 if fraud_rate is None else fraud_rate
    if not (isinstance(rate, Real) and 0.0001 <= rate <= 0.9999):
        raise InputError("bad_fraud_rate", value=rate)
    if own := _own_cases(y_true, y_scores, pos_label):
        y, scores = own.positive.astype(int), own.scores
    else:
        random, frauds = np.random.RandomState(42), round(10_000 * rate)
        y = np.repeat([0, 1], [10_000 - frauds, frauds])
        scores = np.r_[random.beta(2, 8, 10_000 - frauds), random.beta(6, 2, frauds)]
    sw, costs = sweep(y, scores), (cost_per_fraud, cost_per_false_alarm)
    if own and fraud_rate is not None:
        sw = sw.with_prevalence(fraud_rate)
    thresholds = np.array([0.1, 0.3, 0.5, 0.7, 0.9])
    if scores.min() < 0 or scores.max() > 1:  # Not probabilities, so spread them over the scores.
        thresholds = (1 - thresholds) * scores.min() + thresholds * scores.max()
    grid, cheapest = [sw.at(threshold) for threshold in thresholds], sw.cheapest(*costs)

    left, middle, right = plots.panels(3, height=3.6)
    plots.roc(sw, left, at=cheapest)
    _draw_costs(sw, middle, cheapest, *costs)
    _draw_trade_off(sw, right, *costs)
    show()

    print(_cost_table([*grid, cheapest], *costs))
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
    *, y_true: ArrayLike | None = None, y_scores: ArrayLike | None = None, pos_label: object = None
) -> list[dict[str, Any]]:
    """ROC and PR for a logistic regression at three class balances.

    Your own scores are reweighted to each balance, so there only the balance changes.

    Parameters
    ----------
    y_true, y_scores : array-like, optional
        Your own labels and one model's scores, in place of the simulation.
    pos_label : object, optional
        The positive class. Not needed for 0/1, -1/1 or booleans.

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
    own = _own_cases(y_true, y_scores, pos_label)
    own_sweep = own and sweep(own.positive, own.scores)
    results, rows = [], [[_("Balance"), _("Test positives"), "AUC", _("Average precision")]]
    balances = {"50/50": [0.5, 0.5], "80/20": [0.8, 0.2], "95/5": [0.95, 0.05]}
    for (name, weights), axes in zip(balances.items(), plots.panels(3, 3, height=2.8), strict=True):
        sw = own_sweep.with_prevalence(weights[1]) if own_sweep else _simulated_sweep(weights)
        positives = (own_sweep or sw).positives
        plots.roc(sw, axes[0]).set_title(f"ROC, {name}")
        plots.pr(sw, axes[1]).set_title(f"PR, {name}")
        _draw_shares(sw, axes[2])
        areas = {"auc": sw.auc, "average_precision": sw.average_precision}
        results.append({"balance": name, "positives": positives, **areas})
        rows.append([name, str(positives), f"{sw.auc:.4f}", f"{sw.average_precision:.4f}"])
    show()
    print(text.table(rows))
    return results


def _own_cases(y_true: Any, y_scores: Any, pos_label: object) -> Cases | None:
    if y_true is None and y_scores is None:
        return None
    if y_true is None or y_scores is None:
        raise InputError("labels_and_scores_needed")
    return check_cases(y_true, y_scores, pos_label, score_name="y_scores")


def _simulated_sweep(class_shares: list[float]) -> Sweep:
    """A logistic regression, fitted and tested on new simulated data."""
    from sklearn.datasets import make_classification
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import train_test_split

    X, y = make_classification(n_samples=1000, weights=class_shares, random_state=42)
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=42)
    model = LogisticRegression(random_state=42).fit(X_train, y_train)
    return sweep(y_test, model.predict_proba(X_test)[:, 1])


def _check_costs(cost_per_fraud: float, cost_per_false_alarm: float) -> None:
    check_cost(cost_per_fraud, "cost_per_fraud")
    check_cost(cost_per_false_alarm, "cost_per_false_alarm")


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


def _cost_table(confusions: list[Confusion], cost_fn: float, cost_fp: float) -> str:
    head = _("Threshold"), _("Detected"), "FPR", _("Fraud loss"), _("Alarm cost"), _("Total cost")
    rows = []
    for at in confusions:
        rates = map(text.percent, (at.recall, at.fpr))
        money = at.cost(cost_fn, 0), at.cost(0, cost_fp), at.cost(cost_fn, cost_fp)
        rows.append([at.threshold_text, *rates, *map(text.amount, money)])
    return text.table([head, *rows])


def _draw_costs(sw: Sweep, ax: Axes, cheapest: Confusion, cost_fn: float, cost_fp: float) -> None:
    plots.cost(sw, ax, cost_fn, cost_fp, cheapest)
    ax.lines[-1].set(linewidth=6, alpha=0.45)  # Its two parts are drawn over it.
    plots.by_threshold(sw, ax, {_("Fraud loss"): sw.fn * cost_fn, _("Alarm cost"): sw.fp * cost_fp})


def _draw_trade_off(sw: Sweep, ax: Axes, cost_fn: float, cost_fp: float) -> None:
    rows = visible_rows(sw)
    total = np.maximum(sw.fn * cost_fn + sw.fp * cost_fp, 1)[rows]
    with drawing_on(ax):
        dots = ax.scatter(sw.fp[rows], sw.tpr[rows], c=total, s=14, norm=LogNorm(), linestyle="-")
        ax.set(xscale="symlog", xlim=(-0.3, None), xlabel=_("False alarms"), ylabel=_("Detected"))
        bar = ax.figure.colorbar(dots, ax=ax, label=_("Total cost"))
        for axis in (ax.xaxis, bar.ax.yaxis):
            axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
            axis.set_minor_formatter(NullFormatter())
        ax.set_xticks([0, 10, 100, 10_000])


def _draw_shares(sw: Sweep, ax: Axes) -> None:
    with drawing_on(ax):
        shares = [1 - sw.prevalence, sw.prevalence]
        bars = ax.bar([_("Negative"), _("Positive")], shares, color=[NEGATIVE, POSITIVE])
        ax.bar_label(bars, [text.percent(share) for share in shares])
        ax.set(ylim=(0, 1.1), ylabel=_("Share of test cases"))
