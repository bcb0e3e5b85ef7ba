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
from evalkit._support.checks import check_cases, check_costs, check_row_costs
from evalkit._support.findings import InputError
from evalkit._support.language import _
from evalkit.confusion import Confusion
from evalkit.plots.style import NEGATIVE, POSITIVE, drawing_on, name_columns, name_rows, show
from evalkit.roc import Sweep, sweep
from evalkit.stats.uncertainty import placements
from evalkit.views.score_axis import are_whole, separable
from evalkit.views.scored import Scored, scored
from evalkit.views.thinning import visible_rows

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
    *,
    y_true: ArrayLike | None = None,
    y_scores: ArrayLike | None = None,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    lower_is_positive: bool = False,
    class_names: tuple[str, str] | None = None,
) -> dict[str, dict[str, float]]:
    """A good and a chance model: AUC as area, as pairs won, and as the positives' mean rank.

    Parameters
    ----------
    y_true, y_scores : array-like, optional
        Your own labels and one model's scores, in place of the simulation.
    pos_label, sample_weight, lower_is_positive, class_names : optional
        As in `explore`.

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
    if _is_given(y_true, y_scores):
        good = scored(
            y_true,
            y_scores,
            pos_label,
            sample_weight,
            lower_is_positive,
            class_names,
            score_name="y_scores",
        )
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
    counts = sweep(y_true, y_scores).at(threshold)
    return _business_metrics(counts, counts, *costs)


def fraud_detection_case_study(
    cost_per_fraud: ArrayLike = 10_000,
    cost_per_false_alarm: ArrayLike = 10,
    fraud_rate: float | None = None,
    *,
    y_true: ArrayLike | None = None,
    y_scores: ArrayLike | None = None,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    lower_is_positive: bool = False,
    class_names: tuple[str, str] | None = None,
) -> dict[str, Any]:
    """Price five thresholds and the exact optimum on 10,000 simulated transactions, or on yours.

    Parameters
    ----------
    cost_per_fraud, cost_per_false_alarm : float or array-like, default 10,000 and 10
        The cost of a missed fraud and of a false alarm: one number, or one for each case.
    fraud_rate : float, optional
        The share of fraud: 0.01 in the simulation. If you give it, your own data are reweighted.
    y_true, y_scores : array-like, optional
        Your own labels and one model's scores, in place of the simulation.
    pos_label, sample_weight, lower_is_positive, class_names : optional
        As in `explore`.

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
    is_own, real_rate = _is_given(y_true, y_scores), fraud_rate
    if not is_own:
        rate = 0.01 if fraud_rate is None else fraud_rate
        if not (isinstance(rate, Real) and 0.0001 <= rate <= 0.9999):
            raise InputError("bad_fraud_rate", value=rate)
        (y_true, y_scores), real_rate = _simulated_payments(rate), None
    model = scored(
        y_true,
        y_scores,
        pos_label,
        sample_weight,
        lower_is_positive,
        class_names,
        score_name="y_scores",
        cost_fn=check_row_costs(y_true, cost_per_fraud, "cost_per_fraud"),
        cost_fp=check_row_costs(y_true, cost_per_false_alarm, "cost_per_false_alarm"),
    )
    sw, amounts = model.population(real_rate), model.cost_sweep(real_rate)
    cheapest, costs = model.cheapest(real_rate), (model.cost_fn, model.cost_fp)
    thresholds = [*_five_thresholds(model), cheapest.threshold]
    rows = [_business_metrics(sw.at(t), amounts.at(t), *costs) for t in thresholds]
    loss = _("Cost of misses") if is_own else _("Fraud loss")
    parts = {loss: amounts.fn * model.cost_fn, _("Alarm cost"): amounts.fp * model.cost_fp}

    left, middle, right = plots.panels(3, height=3.6)
    plots.roc(sw, left, at=cheapest)
    plots.cost(amounts, middle, *costs, cheapest)
    middle.lines[-1].set(linewidth=6, alpha=0.45)  # Its two parts are drawn over it.
    plots.by_threshold(amounts, middle, parts, cheapest)
    _draw_trade_off(sw, right, np.add(*parts.values()))
    show()

    print(_cost_table(sw, rows, loss))
    print(_("The last row is the cheapest of all: {rule}.").format(rule=cheapest.rule))
    print(f"AUC {sw.auc:.6f}")
    return {
        "table": rows[:-1],
        "optimum": rows[-1],
        "auc": sw.auc,
        "y_true": model.cases.positive.astype(int),
        "y_scores": model.cases.scores,
    }


def comprehensive_evaluation_demo(
    *,
    y_true: ArrayLike | None = None,
    y_scores: ArrayLike | None = None,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    lower_is_positive: bool = False,
    class_names: tuple[str, str] | None = None,
) -> list[dict[str, Any]]:
    """ROC and PR for a logistic regression at three class balances.

    Your own scores are reweighted to each balance, so there only the balance changes.

    Parameters
    ----------
    y_true, y_scores : array-like, optional
        Your own labels and one model's scores, in place of the simulation.
    pos_label, sample_weight, lower_is_positive, class_names : optional
        As in `explore`.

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
    own = None
    if _is_given(y_true, y_scores):
        own = scored(
            y_true,
            y_scores,
            pos_label,
            sample_weight,
            lower_is_positive,
            class_names,
            score_name="y_scores",
        )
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


def _is_given(y_true: ArrayLike | None, y_scores: ArrayLike | None) -> bool:
    """Whether the reader brings data. `scored` then refuses labels alone, or scores alone."""
    return y_true is not None or y_scores is not None


def _simulated_payments(fraud_rate: float) -> tuple[np.ndarray, np.ndarray]:
    random, frauds = np.random.RandomState(42), round(10_000 * fraud_rate)
    y = np.repeat([0, 1], [10_000 - frauds, frauds])
    return y, np.r_[random.beta(2, 8, 10_000 - frauds), random.beta(6, 2, frauds)]


def _five_thresholds(model: Scored) -> np.ndarray:
    """0.1, 0.3, 0.5, 0.7 and 0.9, or five that are spread in the same way over other scores."""
    shares, scores = np.array([0.1, 0.3, 0.5, 0.7, 0.9]), np.sort(model.sweep.thresholds[1:])
    if separable(model.sweep) and are_whole(scores.astype(float)):  # Ratings: use those that occur.
        return np.unique(scores[np.linspace(0, len(scores) - 1, len(shares)).round().astype(int)])
    if not model.axis.is_linear:  # Crowded, so follow the stretched axis.
        return np.quantile(model.axis.round_values, shares, method="lower")
    if scores[0] < 0 or scores[-1] > 1:
        return (1 - shares) * scores[0] + shares * scores[-1]
    return shares


def _simulated_sweep(class_shares: list[float]) -> Sweep:
    """A logistic regression, fitted and tested on new simulated data."""
    from sklearn.datasets import make_classification
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import train_test_split

    X, y = make_classification(n_samples=1000, weights=class_shares, random_state=42)
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=42)
    model = LogisticRegression(random_state=42).fit(X_train, y_train)
    return sweep(y_test, model.predict_proba(X_test)[:, 1])


def _business_metrics(
    counts: Confusion, amounts: Confusion, cost_fn: float, cost_fp: float
) -> dict[str, float]:
    """In `amounts`, each case counts as its own cost. With no costs by row, it equals `counts`."""
    return {
        "threshold": counts.threshold,
        "detection_rate": counts.recall,
        "false_alarm_rate": counts.fpr,
        "total_cost": amounts.cost(cost_fn, cost_fp),
        "fraud_loss": amounts.cost(cost_fn, 0),
        "false_alarm_cost": amounts.cost(0, cost_fp),
        **{name: getattr(counts, name) for name in ("tp", "fp", "tn", "fn")},
    }


def _cost_table(sw: Sweep, rows: list[dict[str, float]], loss: str) -> str:
    lines = [[_("Threshold"), _("Detected"), "FPR", loss, _("Alarm cost"), _("Total cost")]]
    for row in rows:
        rates = [text.percent(row[key]) for key in ("detection_rate", "false_alarm_rate")]
        money = [text.amount(row[key]) for key in ("fraud_loss", "false_alarm_cost", "total_cost")]
        lines.append([sw.at(row["threshold"]).threshold_text, *rates, *money])
    return text.table(lines)


def _draw_trade_off(sw: Sweep, ax: Axes, total_costs: np.ndarray) -> None:
    rows = visible_rows(sw)
    total = total_costs[rows]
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
        name_columns(ax, names)
        ax.bar_label(bars, [text.percent(share) for share in shares])
        ax.set(ylim=(0, 1.1), ylabel=_("Share of test cases"))
