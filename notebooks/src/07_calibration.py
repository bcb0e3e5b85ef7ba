# %% [markdown] tags=["facts"]
"""
# 7. Calibration

A model gives a loan a score of 0.8. Do eight in ten such loans really go bad?

By the end of this chapter you can check whether scores are honest probabilities, repair them when they are not, and get a threshold from the costs with no search at all.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
from scipy.special import logit
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss, log_loss
from sklearn.model_selection import cross_val_predict

import evalkit as ek

# %% [markdown]
"""
## Two forecasters

Here are twenty made-up days. It rained on 2 of the first ten and on 8 of the last ten. Ada forecast 20% for the first ten days and 80% for the rest. Ben likes to sound sure, and said 1% and 99%.
"""

# %%
rain = np.repeat([1, 0, 1, 0], [2, 8, 8, 2])
forecasts = {"Ada": np.repeat([0.2, 0.8], 10), "Ben": np.repeat([0.01, 0.99], 10)}
for name, said in forecasts.items():
    print(f"{name}: AUC {ek.roc_auc(rain, said):.2f}, accuracy {np.mean((said >= 0.5) == rain):.2f}")

# %% [markdown]
"""
They put the days in the same order, so neither AUC nor accuracy at 0.5 can tell them apart. Yet Ada's numbers mean what they say, and Ben's do not. Ada is **calibrated**: of the cases to which she gives probability $p$, a share $p$ turn out positive.

Two metrics judge the probabilities themselves. For both, lower is better.

- The **Brier score** is the mean squared gap between the probability and the outcome, 0 or 1.
- **Log loss** is the mean of minus the logarithm of the probability given to what really happened. It punishes a confident mistake without limit.
"""

# %%
for name, said in forecasts.items():
    given_to_truth = np.where(rain == 1, said, 1 - said)
    print(f"{name}: Brier score {np.mean((said - rain) ** 2):.3f} = {brier_score_loss(rain, said):.3f}")
    print(f"{name}: log loss {-np.log(given_to_truth).mean():.3f} = {log_loss(rain, said):.3f}")

# %% [markdown]
"""
Ada wins both. These metrics reward a good order as well as calibration. Always saying 0.5 would be perfectly calibrated here, and useless, and it would lose to Ada too.
"""

# %%
ek.quiz("confident_model")

# %% [markdown] stated={"95%": "the level"}
"""
## The reliability diagram

Real scores are nearly all different, so we sort the cases into bins. For each bin we plot the share that were positive against the mean probability. A calibrated model follows the diagonal.

These are the real loans again. Each bin holds a tenth of them, and the vertical lines are 95% intervals.
"""

# %% alt="The credit model's reliability diagram stays near the diagonal, a little below it in the top bins."
loans = ek.datasets.credit()
reliability = ek.calibration(loans.bad, loans.logistic)
ek.plots.reliability(reliability, counts=False)
print(f"Top bin: predicted {reliability.predicted[-1]:.2f}, observed {reliability.observed[-1]:.2f}")

# %% [markdown]
"""
That answers our opening question, for this sample: close, but not quite. In the top bin the model says 0.81, and 0.72 of the loans go bad. It looks a little too sure at both ends, though each gap is near what luck allows. Chapter 8 shows why the answer would be different at the bank.

## A threshold from the costs alone
"""

# %%
ek.quiz("five_to_one")

# %% [markdown]
r"""
Take a case with true probability $p$. Passing it costs $p \times c_\text{FN}$ on average, where $c_\text{FN}$ is the cost of a miss. Flagging it costs $(1 - p) \times c_\text{FP}$. The two are equal at

$$p = \frac{c_\text{FP}}{c_\text{FP} + c_\text{FN}}$$

The loans come with costs of 5 for a miss and 1 for a false alarm, so the threshold is 1/6. Below, it stays fixed while you distort the probabilities without changing their order. **Predict** which of the four numbers will move, then try each slider.
"""

# %%
ek.widgets.Distortion(loans.bad, loans.logistic, cost_fn=5, cost_fp=1)

# %% [markdown]
"""
AUC never moves. The cost starts at 547. A small nudge may help by luck, but slide far towards "too low" and it is worse than having no model. The formula is only as good as the calibration.

Chapter 4's simulated fraud scores lie between 0 and 1, but they were never probabilities. See what the formula does with them.
"""

# %%
random = np.random.RandomState(42)
raw = np.concatenate([random.beta(2, 8, 9900), random.beta(6, 2, 100)])
outcome = ek.sweep(np.repeat([0, 1], [9900, 100]), raw).at(10 / (10 + 10_000))
print(f"{outcome.flagged:,} of 10,000 flagged, at a cost of {outcome.cost(10_000, 10):,.0f}")

# %% [markdown]
r"""
It flags practically everyone, for about 99,000. With such scores, search for the threshold as chapter 4 did, or repair them first.

## Repairing probabilities

Naive Bayes is a real-life Ben. On the breast tumours it ranks nearly as well as logistic regression, and is far too sure of itself.

The **odds** of a probability $p$ are $p / (1 - p)$, so 0.8 is 4 to 1. Their logarithm is the log-odds, or `logit`.

To **recalibrate**, fit a small second model from score to outcome. A logistic regression on the score's log-odds is known as Platt scaling. It must not be judged on the cases that it was fitted to, so we cross-validate. The small numbers count the tumours in each bin.
"""

# %% alt="Naive Bayes puts nearly all cases in the two end bins. After recalibration its bins spread along the diagonal."
tumours = ek.datasets.breast_cancer()
log_odds = logit(tumours[["naive_bayes"]].clip(1e-15, 1 - 1e-15))  # Exactly 0 or 1 has no log-odds.
repaired = cross_val_predict(LogisticRegression(), log_odds, tumours.malignant, method="predict_proba")[:, 1]

versions = {"Logistic": tumours.logistic, "Naive Bayes": tumours.naive_bayes, "Recalibrated": repaired}
for (name, p), ax in zip(versions.items(), ek.plots.panels(3), strict=True):
    result = ek.calibration(tumours.malignant, p, n_bins=5, strategy="uniform")
    ek.plots.reliability(result, ax).set_title(name)
    print(f"{name}: AUC {ek.roc_auc(tumours.malignant, p):.3f}, log loss {result.log_loss:.2f}")
print(f"Cancers that naive Bayes rates under 1%: {tumours.malignant[tumours.naive_bayes < 0.01].sum()}")
plt.show()

# %% [markdown]
"""
Naive Bayes gives 16 cancers a risk of under 1%. Recalibrated, its log loss falls from 0.60 to 0.15, with about the same AUC. Recalibration makes the numbers honest; it cannot teach the model anything new. For a model that you fit yourself, scikit-learn's `CalibratedClassifierCV` does all this in one step.

## What rebalancing does

When positives are rare, a common piece of advice is to rebalance the classes before fitting.
"""

# %%
ek.quiz("balanced_classes")

# %%
X, y = make_classification(40_000, weights=[0.985], n_clusters_per_class=1, class_sep=0.6, random_state=0)
train, test = slice(0, 20_000), slice(20_000, None)
print(f"Simulated cases, {y[test].mean():.0%} positive")
for name, weights in {"As it is": None, "Rebalanced": "balanced"}.items():
    model = LogisticRegression(class_weight=weights).fit(X[train], y[train])
    p = model.predict_proba(X[test])[:, 1]
    print(f"{name}: AUC {ek.roc_auc(y[test], p):.2f}, mean predicted risk {p.mean():.0%}")

# %% [markdown]
r"""
The AUC has barely moved, and the mean predicted risk has jumped from 2% to 36%. Other kinds of model can react differently, so measure. But if all you want is to flag more cases, keep the honest probabilities and lower the threshold.

## When people disagree about the costs

Read backwards, the formula says that a threshold *is* a statement of costs. A lender who refuses at probability $t$ prices a false alarm at $t / (1 - t)$ of a miss. **Net benefit** uses that rate to count true positives, less a charge for the false ones:

$$\text{net benefit} = \frac{\text{TP} - \text{FP} \times t / (1 - t)}{\text{number of cases}}$$

Drawn for a range of thresholds, it is called a **decision curve**.
"""

# %% alt="The credit model's net benefit is above both flagging everyone and flagging nobody for thresholds from about 0.1 to 0.7."
ek.plots.net_benefit(ek.net_benefit(loans.bad, loans.logistic))
plt.show()

# %% [markdown]
"""
The model helps anyone whose threshold falls where its curve is above both grey lines. A very wary lender, at the far left, might as well refuse everyone. A very relaxed one, at the far right, might as well refuse nobody. You can read that off without agreeing on one price.

## Exercises
"""

# %% [markdown]
"""
**Exercise 1.** Return the Brier score.
"""

# %%
def brier(y_true, y_prob):
    return None  # Your answer goes here.


ek.check(brier)

# %% [markdown]
"""
<details><summary>Hint</summary>

Take the gap between each probability and its outcome. Square first, then average.

</details>
<details><summary>Solution</summary>

```python
def brier(y_true, y_prob):
    return np.mean((y_prob - y_true) ** 2)
```

</details>
"""

# %% [markdown]
"""
**Exercise 2.** Return the probability at which flagging and passing cost the same.
"""

# %%
def break_even(cost_fn, cost_fp):
    return None  # Your answer goes here.


ek.check(break_even)

# %% [markdown]
"""
<details><summary>Hint</summary>

Solve `p * cost_fn == (1 - p) * cost_fp` for `p`. With equal costs you should get one half.

</details>
<details><summary>Solution</summary>

```python
def break_even(cost_fn, cost_fp):
    return cost_fp / (cost_fp + cost_fn)
```

</details>
"""

# %% [markdown]
"""
## What to remember

- AUC judges the order. Calibration asks whether the numbers mean what they say.
- Look at the reliability diagram, and compare models by Brier score or log loss.
- For calibrated scores, and only for them, the costs give the threshold directly.
- Rebalancing distorts probabilities. Recalibration repairs them, on cases set aside.
"""

# %% [markdown]
"""
## Your own data

Put your file in the same folder as this notebook: you can drag it into JupyterLab's file list. It needs a column of true outcomes, and a column of scores for each model. Then change the cell below, and run it. [Chapter 9](09_your_own_data.ipynb) has the details.
"""

# %% alt="Reliability diagrams and decision curves for the models in your file." tags=["needs-python"]
mine = ek.read_scores(
    ek.datasets.example_file(),  # Replace this with your file, such as "scores.csv".
    label=None,  # The column of true outcomes, such as "status". None lets evalkit find it.
    scores=None,  # The columns of scores, such as ["old", "new"]. None lets evalkit find them.
    pos_label=None,  # The class that you look for, such as "churned". Not needed for 0 and 1.
)
print(mine)

left, right = ek.plots.panels(2)
for name, p in mine.scores.items():
    if p.min() < 0 or p.max() > 1:
        print(f"Skipped {name}: its scores are not probabilities from 0 to 1.")
        continue
    ek.plots.reliability(ek.calibration(mine.y_true, p), left, label=name, counts=False)
    ek.plots.net_benefit(ek.net_benefit(mine.y_true, p), right, label=name)
plt.show()

# %% [markdown] tags=["facts"]
"""
## Sources

- Elkan (2001), *Proceedings of IJCAI*: the threshold from the costs, and what rebalancing does to it.
- Vickers and Elkin (2006), *Medical Decision Making* 26, 565: decision curves.
- The tumours and the loans are credited in chapters 1 and 3.

Next: [8. Choosing a metric](08_choosing_a_metric.ipynb).
"""
