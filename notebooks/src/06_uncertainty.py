# %% [markdown] tags=["facts"]
"""
# 6. Uncertainty: can you trust the number?

Your new model scores AUC 0.93, and the old one 0.90. Is it better, or was it lucky?

By the end of this chapter you can give any metric an interval (a range of likely values), test the gap between two models, and work out how much data you need.
"""

# %% [markdown] tags=["jupyter"]
"""
**Run the cells first:** choose Run ▸ Run All Cells. Until then, you see a still picture in place of each widget.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
from sklearn.metrics import roc_auc_score

import evalkit as ek

# %% [markdown]
"""
## One model, many test sets

A test set is a small sample of all the cases that the model will ever meet. Another sample would give another number. This variation is called **sampling noise**.

In a simulation we can watch it. The model below never changes. Its true AUC, which an endless test set would give, is 0.85. Each test set has 15 positives, and nine negatives for each positive.

**Predict** the lowest and the highest AUC in 40 such test sets. **Press "Draw another test set"** a few times, and then **press "Draw 40"**. Each dot in the second chart is the AUC of one test set.
"""

# %%
ek.widgets.SamplingNoise()

# %% [markdown] stated={"95%": "the level", "19": "the level", "20": "the level"}
"""
<details><summary>Answer</summary>

With 15 positives, the same model scores anything from 0.68 to 0.94. After one test you would throw it away, and after another you would be proud of it.

</details>

The vertical line through each dot is a **95% confidence interval**, worked out from that one test set alone. It is built so that about 19 such lines in 20 contain the true value. You never know whether yours is one that misses. But its width shows how far from the truth your number may be.

Now **slide "Positives in the test set"** to 60, and then to 240. Each time you have four times the data. How much shorter do the lines get?

<details><summary>Answer</summary>

They become about half as long each time. To halve the width of an interval, you need four times the data.

</details>

## The bootstrap

In real life you have only one test set. The **bootstrap** makes many more from it. Draw one case at random, write it down, and put it back. Repeat until you have as many cases as the test set has. This is called drawing *with replacement*, and the result is a **bootstrap sample**.

Here are three bootstrap samples of six scores. In each, some scores appear more than once and others are missing.
"""

# %%
rng = np.random.default_rng(0)
six = np.array([0.3, 0.5, 0.6, 0.7, 0.8, 0.9])
for _ in range(3):
    print(np.sort(rng.choice(six, size=6, replace=True)))

# %% [markdown] stated={"2.5%": "half of what the level leaves out"}
"""
Bootstrap samples differ from each other in roughly the way that new test sets would. So we compute the AUC of 1,000 of them, and drop the lowest 2.5% and the highest 2.5%. The middle 95% is our interval.

We use the real radar returns from chapter 2. We draw from each class separately, so that every sample has both classes. In the code, `groupby` separates the classes, and `frac=1` draws as many rows as each class has. `np.percentile` finds the two ends of the interval.
"""

# %%
radar = ek.datasets.radar()
aucs = []
for _ in range(1000):
    sample = radar.groupby("bad").sample(frac=1, replace=True, random_state=rng)
    aucs.append(roc_auc_score(sample.bad, sample.logistic))
low, high = np.percentile(aucs, [2.5, 97.5])
print(f"AUC from {low:.2f} to {high:.2f}")

# %% [markdown]
"""
evalkit does the same, much faster. For AUC there is also a formula, by DeLong and colleagues, that needs no random draws. If you give no `method`, you get a version of that formula that is adjusted for small samples.
"""

# %%
y, scores = radar.bad, radar.logistic
print("Bootstrap:", ek.auc_interval(y, scores, method="bootstrap", random_state=0))
print("DeLong:", ek.auc_interval(y, scores, method="delong"))
print("Default:", ek.auc_interval(y, scores))

# %% [markdown]
"""
All three say roughly 0.86 to 0.94. So the AUC is printed as 0.902, but even its second decimal is uncertain.

With few positives, the first two intervals are too narrow: they contain the true AUC less than 95% of the time. The default is safer. It reaches further down than up, because the true AUC can be far below a high result, but never above 1.

## Intervals for everything else

The bootstrap also works for average precision (AP), and for curves. Read a shaded band at one point at a time: at each position from left to right, it gives a 95% interval for the height of the curve. The chance that the *whole* true curve lies inside the band is lower.
"""

# %% alt="The radar model's ROC and PR curves, each inside a shaded band."
print("AP", ek.average_precision_interval(y, scores, random_state=0))
left, right = ek.plots.panels(2)
ek.plots.band(ek.roc_band(y, scores, random_state=0), left)
ek.plots.band(ek.pr_band(y, scores, random_state=0), right)
plt.show()

# %% [markdown] stated={"10": "device B's cancers", "990": "device B's healthy people"}
"""
At a fixed threshold, recall, precision and specificity are each a count out of a total. **Wilson's interval** is a formula for such a share. Remember device B in chapter 1? It found 9 cancers out of 10, and it was right about 901 healthy people out of 990.
"""

# %%
device_b = ek.Confusion(threshold=1, tp=9, fp=89, fn=1, tn=901)
print("Recall", device_b.interval("recall"))
print("Specificity", device_b.interval("specificity"))

# %% [markdown]
"""
We measured a recall of 90%, but the true recall could be as low as 60% or as high as 98%. We know the specificity far better, because it was measured on many more people.

## How much data do you need?
"""

# %%
ek.quiz("more_rows")

# %% [markdown]
"""
You can plan the size of a test set before you collect it. Suppose that you expect an AUC near 0.85, and that one case in ten is positive. The width is the distance from one end of the interval to the other.
"""

# %%
for width in [0.2, 0.1, 0.05, 0.02]:
    needed = ek.positives_needed(auc=0.85, width=width, prevalence=0.1)
    print(f"An interval {width} wide takes {needed:,} positives")

# %% [markdown]
"""
From a width of 0.1 to a width of 0.05, the need grows from 63 positives to 243. Again, half the width takes about four times the data.

## Is the gap real?
"""

# %%
ek.quiz("overlap")

# %% [markdown]
"""
Two models that are scored on the same cases share their luck: a case that is hard for one is often hard for the other. The **paired DeLong test** takes this into account, and gives an interval for the *difference* between the two AUCs.

It also gives a **p-value**. Suppose that the two true AUCs were equal. How often would luck alone give a gap at least as large as ours? That share is the p-value. By a common rule, a value under 0.05 counts as evidence of a real gap, and the gap is then called *statistically significant*.

Now we can answer the question at the top of this chapter. Its two models are the two radar models.
"""

# %%
print(ek.compare_auc(radar.bad, radar.naive_bayes, radar.logistic))

# %% [markdown]
"""
The interval for the difference includes zero, and p is 0.104. So two equally good models would show such a gap in about one test set out of ten. We have not shown that naive Bayes is better. We have not shown that the two are equal either: the gap could be as large as 0.072.

Next come two models for the real breast tumours. Their separate intervals overlap.
"""

# %%
tumours = ek.datasets.breast_cancer()
print("Logistic:", ek.auc_interval(tumours.malignant, tumours.logistic))
print("Naive Bayes:", ek.auc_interval(tumours.malignant, tumours.naive_bayes))
print(ek.compare_auc(tumours.malignant, tumours.logistic, tumours.naive_bayes))

# %% [markdown]
"""
Yet the interval for the difference, 0.002 to 0.015, does not include zero. (The difference is computed before the AUCs are rounded.) The gap is small, but it is evidence of a real difference. Whether so small a gap *matters* is a question about costs.

Be careful in two ways:

- If you make twenty comparisons between equally good models, expect about one of them to look significant by luck.
- These intervals measure only the luck of the test set, and they assume that its cases are independent: one case tells you nothing about another. They leave out the luck of the training set, on which the model was fitted, and any later change in the world.

## Tuning on noise
"""

# %%
ek.quiz("pure_noise")

# %% [markdown]
"""
We can try it. The scores below are random numbers, so they know nothing about the labels. We try every threshold and keep the most accurate. Then we use that threshold on new random scores. We repeat all this 2,000 times, and take the means.
"""

# %%
labels = np.array([0] * 10 + [1] * 10)
tuned, fresh = [], []
for _ in range(2000):
    noise, new_noise = rng.random(20), rng.random(20)
    thresholds = np.append(noise, np.inf)  # The threshold inf flags nobody.
    accuracies = [np.mean((noise >= threshold) == labels) for threshold in thresholds]
    best = thresholds[np.argmax(accuracies)]  # argmax gives the position of the highest value.
    tuned.append(max(accuracies))
    fresh.append(np.mean((new_noise >= best) == labels))
print(f"Accuracy where it was tuned: {np.mean(tuned):.0%}. On fresh cases: {np.mean(fresh):.0%}")

# %% [markdown]
"""
The threshold has learned chance patterns in those 20 cases, and new cases do not have those patterns. This is **overfitting**. It makes any number that you measure on the same cases too optimistic.

In chapter 4, we judged the threshold on a separate test set. If you have too few cases for that, use **cross-validation**. Chapter 4 used it for the model, and here we use it for the threshold:

1. Split the cases at random into five parts, called **folds**.
2. Tune the threshold on four folds, and count its errors on the fifth. That fold is **held out**.
3. Do this five times, so that each fold is held out once, and add up the counts.

Here it is on the real loans, where a miss costs 5 and a false alarm 1.
"""

# %%
loans = ek.datasets.credit()
print(ek.cross_validate_threshold(loans.bad, loans.logistic, cost_fn=5, cost_fp=1, random_state=0))

# %% [markdown]
"""
The first line gives the threshold that was tuned on all the cases. That is the one to use on loans like these. But report the held-out cost of 542, and not the tuned cost of 517. The last line shows how much the threshold moves from fold to fold: its later digits are only noise.

## In scikit-learn

scikit-learn computes the metrics, and SciPy gives the intervals. The function `gap` compares two models on the same bootstrap sample, which is the idea of the paired test. `**settings` passes each entry of the dictionary as a named argument. `binomtest(9, 10)` stands for device B's count of cancers found.
"""

# %% tags=["scikit-learn"]
from scipy.stats import binomtest, bootstrap
from sklearn.metrics import roc_auc_score


def gap(y_true, first, second):
    return roc_auc_score(y_true, first) - roc_auc_score(y_true, second)


settings = {"paired": True, "n_resamples": 500, "method": "percentile", "random_state": 0}
low, high = bootstrap((radar.bad, radar.logistic), roc_auc_score, **settings).confidence_interval
print(f"AUC from {low:.2f} to {high:.2f}")
low, high = bootstrap((radar.bad, radar.naive_bayes, radar.logistic), gap, **settings).confidence_interval
print(f"Difference from {low:.3f} to {high:.3f}")
low, high = binomtest(9, 10).proportion_ci(method="wilson")
print(f"Recall from {low:.3f} to {high:.3f}")

# %% [markdown]
"""
- **Do not forget `paired=True`.** Without it, SciPy draws the labels and the scores separately, so they no longer belong together.
- SciPy draws from all the rows at once. With very few positives, a sample may have none, and the result is then `nan`, "not a number". Draw from each class separately, as we did above.
- The ends differ a little from those above, because the samples are random and the methods differ. We use 500 samples to be quick. For a report, use a few thousand.
- `proportion_ci` gives Wilson's interval only if you ask for it. Its default is usually a little wider.

Cross-validation works for a whole model too. `cross_val_score` fits the model on four folds and scores it on the fifth, five times. Here is the logistic model for the tumours. With `cv=5`, or with no `cv`, scikit-learn does not shuffle the rows. So for random folds we pass `StratifiedKFold` with `shuffle=True`.
"""

# %% tags=["scikit-learn"]
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

X, diagnosis = load_breast_cancer(return_X_y=True)
malignant = diagnosis == 0  # In this data set, 0 means malignant.
model = make_pipeline(StandardScaler(), LogisticRegression())
folds = StratifiedKFold(5, shuffle=True, random_state=0)
fold_aucs = cross_val_score(model, X, malignant, cv=folds, scoring="roc_auc")
print(f"AUC in each fold: {fold_aucs.round(3)}, mean {fold_aucs.mean():.3f}")

# %% [markdown]
"""
- **Always give `scoring`.** Without it you get accuracy.
- *Stratified* folds each have about the same share of positives.
- `StandardScaler` brings the features to similar sizes. The **pipeline** joins this scaler and the model, so that both are fitted without the held-out fold. [Chapter 10](10_from_data_to_decision.ipynb) shows why that matters.
- The spread of the five numbers is not a confidence interval. The five fits share most of their training cases, so they are not independent.
"""

# %% [markdown]
"""
## Exercises
"""

# %% [markdown] stated={"95%": "the level"}
"""
**Exercise 1.** `values` holds a metric from many bootstrap samples. Return the ends `(low, high)` of its 95% interval.
"""

# %%
def middle_95(values):
    return None  # Your answer goes here.


ek.check(middle_95)

# %% [markdown]
"""
<details><summary>Hint</summary>

`np.percentile` takes a list of percentages. How much must you cut off at each end?

</details>
<details><summary>Solution</summary>

```python
def middle_95(values):
    low, high = np.percentile(values, [2.5, 97.5])
    return low, high
```

</details>
"""

# %% [markdown]
"""
**Exercise 2.** A small first study with `positives` positives gave an interval `width` wide. Return roughly how many you need for a width of `wanted`. Do not round.
"""

# %%
def positives_for_width(positives, width, wanted):
    return None  # Your answer goes here.


ek.check(positives_for_width)

# %% [markdown]
"""
<details><summary>Hint</summary>

Half the width takes four times the data. What would a third of the width take?

</details>
<details><summary>Solution</summary>

```python
def positives_for_width(positives, width, wanted):
    return positives * (width / wanted) ** 2
```

</details>
"""

# %% [markdown]
"""
## What to remember

- A metric from a test set is an estimate. Report it with its interval.
- The width depends mostly on the size of the rare class. Half the width takes four times the data.
- To compare models on the same cases, look at the interval of the difference.
- Tuning overfits. Judge whatever you tuned on cases that were not used for the tuning.
"""

# %% [markdown]
"""
## Your own data

Put your file in the same folder as this notebook: you can drag it into JupyterLab's file list. It needs a column of true outcomes, and a column of scores for each model. Then change the cell below, and run it. [Chapter 9](09_your_own_data.ipynb) has the details.
"""

# %% tags=["needs-python"]
mine = ek.read_scores(
    ek.datasets.example_file(),  # Replace this with your file, such as "scores.csv".
    label=None,  # The column of true outcomes, such as "status". None lets evalkit find it.
    scores=None,  # The columns of scores, such as ["old", "new"]. None lets evalkit find them.
    pos_label=None,  # The class that you look for, such as "churned". Not needed for 0 and 1.
)
print(mine)

for name, scores in mine.scores.items():
    print(f"\n{name}: AUC {ek.auc_interval(mine.y_true, scores)}")
    print(ek.cross_validate_threshold(mine.y_true, scores, "f1", random_state=0))

names = list(mine.scores)
for rival in names[1:]:
    print(f"\n{names[0]} against {rival}")
    print(ek.compare_auc(mine.y_true, mine.scores[names[0]], mine.scores[rival]))

# %% [markdown] tags=["facts"]
"""
## Sources

- Wilson (1927). Probable inference, the law of succession, and statistical inference. *Journal of the American Statistical Association* 22, 209–212. <https://doi.org/10.1080/01621459.1927.10502953>
- Efron (1979). Bootstrap methods: another look at the jackknife. *The Annals of Statistics* 7, 1–26. <https://doi.org/10.1214/aos/1176344552>
- Hanley and McNeil (1982). The meaning and use of the area under a receiver operating characteristic (ROC) curve. *Radiology* 143, 29–36. <https://doi.org/10.1148/radiology.143.1.7063747>
- DeLong, DeLong and Clarke-Pearson (1988). Comparing the areas under two or more correlated receiver operating characteristic curves: a nonparametric approach. *Biometrics* 44, 837–845. <https://doi.org/10.2307/2531595>
- The tumours, the radar returns and the loans are credited in chapters 1, 2 and 3.

Next: [7. Calibration](07_calibration.ipynb).
"""
