# %% [markdown] tags=["facts"]
"""
# 6. Uncertainty: can you trust the number?

Your new model has an AUC of 0.93, and the old one has 0.90. Is the new one better, or was it lucky?

By the end of this chapter you can give a metric an interval (a range of likely values), judge the gap between two models, and calculate how much data you need.
"""

# %% [markdown] tags=["jupyter"]
"""
**Run the cells first:** choose Run ▸ Run All Cells. Until then, you see a still picture in place of each widget.
"""

# %%
import numpy as np

import evalkit as ek

# %% [markdown] stated={"0.5": "chapter 2"}
"""
## One model, many test sets

A test set is a **sample**: a small part of all the cases that the model will ever meet. Another sample would give another number. This variation is called **sampling noise**. It is all that this course means by **luck**.

We will watch it in the AUC, the area under the ROC curve of chapter 2. Remember that 1 is perfect, and guessing gives about 0.5.

The simulated model below never changes. Its true AUC, which an endless test set would give, is 0.85. Each test set has 15 positives, and nine negatives for each positive.

**Predict** the lowest and the highest AUC in 40 such test sets. **Press "Draw another test set"** a few times, and then **press "Draw 40"**. The first chart shows the ROC curve of each test set. In the second chart, each dot is the AUC of one test set, and the dashed line is the true AUC.
"""

# %%
ek.widgets.SamplingNoise()

# %% [markdown] place="cases_needed" stated={"19": "the level", "20": "the level", "100": "a worked example", "400": "4 × 100"}
"""
<details><summary>Answer</summary>

With 15 positives, the same model gets AUCs from 0.68 to 0.94.

</details>

The vertical line through each dot is a **95% confidence interval**, calculated from that one test set alone. About 19 such lines in 20 contain the true value. In real life, you never know whether your interval does. But its width, which is the length of the line, shows how far from the truth your number may be.

Now **slide "Positives in the test set"** to 60, and then to 240. Each time you have four times the data. How much shorter do the lines get?

<details><summary>Answer</summary>

They become about half as long each time. To halve the width of an interval, you need four times the data.

</details>

You can use this rule to plan. Suppose that a test set of 100 cases gives an interval twice as wide as you want. Then you need about 400 cases.
"""

# %% [markdown] stated={"10": "device B's cancers", "990": "device B's healthy people"}
"""
## An interval for a rate

At a fixed threshold, recall, precision and specificity are each a count out of a total. **Wilson's interval** is a formula for such a share. Remember device B in chapter 1? It found 9 cancers out of 10, and it was right for 901 healthy people out of 990. `ek.Confusion` holds its four counts, and `interval` uses Wilson's formula.
"""

# %%
device_b = ek.Confusion(threshold=1, tp=9, fp=89, fn=1, tn=901)  # The device answers 0 or 1, and 1 is flagged.
print("Recall", device_b.interval("recall"))
print("Specificity", device_b.interval("specificity"))

# %% [markdown] stated={"38": "98 − 60"}
"""
We measured a recall of 90%, but the true recall could be as low as 60% or as high as 98%. The difference between two percentages is counted in **percentage points**, so that interval is 98 − 60 = 38 points wide. It is so wide because recall is measured on the ten sick people alone. We know the specificity far better, because it was measured on many more people.

So the width depends on the number of cases *in each class*. A test set can be large and still have too few positives.

## The bootstrap

Not every metric has a simple formula for its interval. We would like to draw many test sets, as the widget did, but in real life we have only one.

The **bootstrap** makes many more from it. Draw one case at random, write it down, and put it back. Repeat until you have as many cases as the test set has. This is called drawing *with replacement*, and the result is a **bootstrap sample**.

Here are three bootstrap samples of six scores. In each, some scores appear more than once and others are missing.
"""

# %%
rng = np.random.default_rng(0)  # A source of random numbers. The 0 makes them the same in each run.
six = np.array([0.3, 0.5, 0.6, 0.7, 0.8, 0.9])
for _ in range(3):
    print(np.sort(rng.choice(six, size=6, replace=True)))

# %% [markdown] stated={"2.5%": "half of what the level leaves out", "97.5%": "the rest"}
"""
Bootstrap samples differ from each other in roughly the way that new test sets would. So we compute the AUC of 1,000 of them, and drop the lowest 2.5% and the highest 2.5%. The middle 95% is our interval. Its ends are called **percentiles**: 2.5% of the values lie below one, and 97.5% below the other.

We use the real radar returns from chapter 2, and its two models. They are the models of our opening question: the old one is logistic regression, and the new one is naive Bayes.

`groupby("bad")` makes us draw from each class separately, so that every sample has both classes. `frac=1` draws as many rows as each class has. `ek.roc_auc` calculates an AUC from labels and scores.
"""

# %%
radar = ek.datasets.radar()
samples = [radar.groupby("bad").sample(frac=1, replace=True, random_state=rng) for _ in range(1000)]
old_aucs = np.array([ek.roc_auc(sample.bad, sample.logistic) for sample in samples])
new_aucs = np.array([ek.roc_auc(sample.bad, sample.naive_bayes) for sample in samples])
print("Old model:", np.percentile(old_aucs, [2.5, 97.5]).round(2))
print("New model:", np.percentile(new_aucs, [2.5, 97.5]).round(2))

# %% [markdown]
"""
The old model's true AUC could be anywhere from 0.86 to 0.94. The two intervals also overlap: some values lie in both. What would make such an interval narrower?
"""

# %%
ek.quiz("more_rows")

# %% [markdown]
"""
The bootstrap gives an interval for almost any number that you calculate from a test set. Like the formulas, it assumes that the cases are **independent**: one tells you nothing about another. Five scans (medical images) of one patient are not five independent cases.

## Is the gap real?
"""

# %%
ek.quiz("overlap")

# %% [markdown] stated={"0.70": "made up", "0.72": "made up", "0.80": "made up", "0.82": "made up", "0.92": "made up", "0.02": "their gap"}
"""
Two models that are scored on the same cases share their luck: a case that is hard for one is often hard for the other. Here are the AUCs of two made-up models in three bootstrap samples. By luck, the first has many hard cases, and the last has many easy ones.

| Sample | Old model | New model | New minus old |
|---|---|---|---|
| Hard | 0.70 | 0.72 | 0.02 |
| Typical | 0.80 | 0.82 | 0.02 |
| Easy | 0.90 | 0.92 | 0.02 |

The AUCs of the two models cover almost the same range, yet the new one wins every time. So subtract the two AUCs *inside each sample*, which removes the shared luck. Then take the middle 95% of those differences. We do that now for the radar models.

`ek.compare_auc` does the same job with a formula, the **paired DeLong test**.
"""

# %%
print("New minus old:", np.percentile(new_aucs - old_aucs, [2.5, 97.5]).round(3))
print(ek.compare_auc(radar.bad, radar.naive_bayes, radar.logistic))

# %% [markdown] place="read_difference" stated={"0.05": "the usual limit for a p-value"}
"""
The two methods nearly agree. To read the interval of a difference, look for zero:

| The interval | What you may claim |
|---|---|
| Is all above zero | The new model is better |
| Is all below zero | The old model is better |
| Includes zero | We cannot tell yet which is better |

Our interval starts a little below zero, so it includes zero. We have not shown that naive Bayes is better. We have not shown that the two are equal either: the gap could be as large as 0.072.

The output also has a **p-value**. Suppose that the two true AUCs were equal. How often would luck alone give a gap at least as large as ours, in either direction? Here p is 0.104, or about one test set in ten. By a common rule, a value under 0.05 counts as evidence of a real gap.

## Exercise

`values` holds a metric from many bootstrap samples. Return the ends `(low, high)` of its 95% interval.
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
## What to remember

The new model's 0.93 against 0.90 may be only luck. The interval of the difference includes zero, so this test set is too small to tell.

- A metric from a test set is an estimate. Report it with its interval.
- The width depends mostly on the size of the rare class. Half the width takes four times the data.
- To compare models on the same cases, look at the interval of the difference.
- An interval measures only the luck of the test set. It leaves out any later change in the world.
"""

# %% [markdown]
"""
## Practise

Here is a short round of questions with fresh numbers. If you pass it, you can skip the lesson. You may stop after it: the parts below are optional.

Next: [7. Calibration](07_calibration.ipynb).
"""

# %%
ek.review(chapters=6)

# %% [markdown] stated={"25,320": "chapter 4"}
"""
## An interval for the cost

In chapter 4, a missed fraud cost 120 and a false alarm 10. Our threshold cost 9,300 on the test set, against 25,320 with no model. These numbers decide whether we use the model, so they need intervals most of all.

At a fixed threshold, all that matters about a payment is its box in the confusion matrix. Imagine a bag with one card for each payment, marked TP, FP, FN or TN. To make a bootstrap sample, draw a card, note its mark and put it back, once for each payment. The result is four new counts.

`rng.multinomial` does all that drawing in one step. It takes the number of draws, and each box's share of the cards. Here are three samples.
"""

# %%
rng = np.random.default_rng(0)
counts = np.array([156, 270, 55, 139_540])  # TP, FP, FN and TN on chapter 4's test set.
print(rng.multinomial(counts.sum(), counts / counts.sum(), size=3))

# %% [markdown]
"""
Each row is near the real counts, but not the same. This time we draw from both classes together, because the number of frauds is also luck, and it changes the cost. Now we draw many samples. In each we compute the cost, and the **saving**: the cost of no model, minus our cost.
"""

# %%
tp, fp, fn, tn = rng.multinomial(counts.sum(), counts / counts.sum(), size=10_000).T
cost = 120 * fn + 10 * fp
no_model = 120 * (tp + fn)  # Flagging nobody misses every fraud.
for name, values in {"Cost": cost, "No model": no_model, "Saving": no_model - cost}.items():
    low, high = np.percentile(values, [2.5, 97.5])
    print(f"{name}: about {values.mean().round(-2):,.0f}, from {low.round(-2):,.0f} to {high.round(-2):,.0f}")

# %% [markdown] stated={"95%": "the level"}
"""
The saving is about 16,000, and its whole interval is far above zero. So on payments like these, the model is worth having. If the interval included zero, we would not have shown that.

Subtract inside each sample, as we did, and only then take the percentiles. Subtracting the ends of the first two intervals would give too wide an interval. One sample almost never has both a very high cost with the model and a very low cost without it.

**Exercise.** `cost` and `no_model` hold the costs with and without the model, in the same bootstrap samples. Return the ends `(low, high)` of the 95% interval for the saving.
"""

# %%
def saving_interval(cost, no_model):
    return None  # Your answer goes here.


ek.check(saving_interval)

# %% [markdown]
"""
<details><summary>Hint</summary>

First find the saving in each sample. It is positive when the model is cheaper.

</details>
<details><summary>Solution</summary>

```python
def saving_interval(cost, no_model):
    low, high = np.percentile(no_model - cost, [2.5, 97.5])
    return low, high
```

</details>
"""

# %% [markdown] stated={"95%": "the level"}
r"""
## How much data do you need?

The typical size of the sampling noise in a result is its **standard error**. For a rate $r$ from $n$ cases, it is $\sqrt{r(1 - r)/n}$. In about 95% of test sets, the measured rate is less than 1.96 standard errors from the true one. That gives a quick interval.

Here it is for the specificity of device B.
"""

# %%
r, n = 901 / 990, 990
standard_error = np.sqrt(r * (1 - r) / n)
print(f"Standard error {standard_error:.4f}")
print(f"Specificity from {r - 1.96 * standard_error:.3f} to {r + 1.96 * standard_error:.3f}")

# %% [markdown]
"""
This is close to Wilson's interval. But it needs at least about ten right and ten wrong cases. Device B has only one miss, and the quick interval for its recall would go above 1. The square root explains the rule that you found in the lesson: four times the cases give half the standard error.

You can plan a test set before you collect it. Suppose that you expect an AUC near 0.85, and that one case in ten is positive.
"""

# %%
for width in [0.2, 0.1, 0.05]:
    needed = ek.positives_needed(auc=0.85, width=width, prevalence=0.1)
    print(f"An interval {width} wide takes {needed:,} positives")

# %% [markdown]
"""
**Exercise.** A small first study with `positives` positives gave an interval `width` wide. Return roughly how many you need for a width of `wanted`. Do not round.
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
## Intervals for AUC, AP and whole curves

For one AUC there is also a formula, by DeLong and colleagues, that needs no random draws. evalkit uses a version of it that is adjusted for small samples. With few positives it is safer than the bootstrap, whose interval is then too narrow.

The bootstrap also works for average precision (AP), and for curves. A shaded band gives a 95% interval at each single point, and not for the whole curve at once.
"""

# %% alt="The radar model's ROC and PR curves, each inside a shaded band."
import matplotlib.pyplot as plt

print("AUC", ek.auc_interval(radar.bad, radar.logistic))
print("AP", ek.average_precision_interval(radar.bad, radar.logistic, random_state=0))
left, right = ek.plots.panels(2)
ek.plots.band(ek.roc_band(radar.bad, radar.logistic, random_state=0), left)
ek.plots.band(ek.pr_band(radar.bad, radar.logistic, random_state=0), right)
plt.show()

# %% [markdown]
"""
These intervals are for one fitted model. They leave out how the model would change with another training set.

## Repeated cases

The lesson assumed that the cases are independent. That is false when one patient has several scans, or one customer several payments. Rows that belong together are called a **cluster**.
"""

# %%
ek.quiz("five_scans")

# %% [markdown]
"""
To see the harm, copy each radar return five times, which adds no information. The copies keep their row number, so we pass that as `cluster`.
"""

# %%
copies = radar.loc[radar.index.repeat(5)]
print("Original:", ek.auc_interval(radar.bad, radar.logistic))
print("Copies, as separate cases:", ek.auc_interval(copies.bad, copies.logistic))
print("Copies, as clusters:", ek.auc_interval(copies.bad, copies.logistic, cluster=copies.index))

# %% [markdown] stated={"0.05": "the usual limit for a p-value"}
"""
Counted as separate cases, the copies make the interval less than half as wide as it should be. As clusters, they give the original interval again. Real scans of one patient are alike but not equal, so the harm is usually smaller.

So **resample whole patients**: in a bootstrap, draw patients, and take all the rows of each. `ek.compare_auc` takes `cluster` too. Also **split by patient**, or the model is tested on people whom it has already seen. The last scikit-learn cell below shows how.

## Finding patterns in noise

A gap with a p-value under 0.05 is called *statistically significant*. That does not mean that the gap is large enough to matter. And a p-value is *not* the probability that the two models are equal: it starts by supposing that they are.

If you make twenty comparisons between equally good models, expect about one of them to look significant by luck. The more things you try, the luckier the best one is. That holds for thresholds too.
"""

# %%
ek.quiz("pure_noise")

# %% [markdown]
"""
Even on random scores, the best threshold looks better than guessing. This is **overfitting**: a tuned threshold learns chance patterns that new cases do not have. So on average, the metric that you tuned looks better than it will on new cases.

If you have too few cases for a separate test set, use **cross-validation** on the threshold. Cut the cases into five parts, the **folds**. Tune on four, and count the errors on the fifth, which is **held out**. Do this for each fold, and add up the counts. Here it is on the real loans, where a miss costs 5 and a false alarm 1.
"""

# %%
loans = ek.datasets.credit()
print(ek.cross_validate_threshold(loans.bad, loans.logistic, cost_fn=5, cost_fp=1, random_state=0))

# %% [markdown]
"""
Use the threshold in the first line, which was tuned on all the cases. But report the held-out cost of 542, and not the tuned cost of 517.

## In scikit-learn

SciPy gives the intervals. `gap` compares two models on the same bootstrap sample, as the paired test does. `**settings` passes each entry of the dictionary as a named argument. `binomtest(9, 10)` stands for device B's count of cancers found.
"""

# %% tags=["scikit-learn"]
import numpy as np
from scipy.stats import binomtest, bootstrap
from sklearn.metrics import roc_auc_score

# Replace these three lines with your own labels, and the scores of two models.
rng = np.random.default_rng(0)
y_true = rng.random(300) < 0.3
new, old = rng.normal(2 * y_true), rng.normal(1.5 * y_true)


def gap(y_true, first, second):
    return roc_auc_score(y_true, first) - roc_auc_score(y_true, second)


settings = {"paired": True, "n_resamples": 500, "method": "percentile", "random_state": 0}
low, high = bootstrap((y_true, new), roc_auc_score, **settings).confidence_interval
print(f"AUC from {low:.2f} to {high:.2f}")
low, high = bootstrap((y_true, new, old), gap, **settings).confidence_interval
print(f"Difference from {low:.3f} to {high:.3f}")
low, high = binomtest(9, 10).proportion_ci(method="wilson")
print(f"Recall from {low:.3f} to {high:.3f}")

# %% [markdown]
"""
- **Do not forget `paired=True`.** Without it, SciPy draws the labels and the scores separately, so they no longer belong together.
- With very few positives, a sample may have none, and the result is then `nan`, "not a number". Draw from each class separately, as the lesson did.
- We use 500 samples to be quick. For a report, use a few thousand.

**Cross-validating a whole model.** `cross_val_score` splits the cases into five parts, called folds. It fits the model on four folds and scores it on the fifth, five times. Here are simulated patients with five similar scans each. Their labels have nothing to do with the scans, so no model can do better than guessing on new patients. Our model looks up the most similar scans in its training set.
"""

# %% tags=["scikit-learn"]
import numpy as np
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

rng = np.random.default_rng(2)
# Replace these three lines with your own patient ids, features and labels.
patient = np.repeat(np.arange(400), 5)
X = rng.normal(size=(400, 10))[patient] + rng.normal(0, 0.3, size=(2000, 10))
y = rng.integers(2, size=400)[patient]

by_row = StratifiedKFold(5, shuffle=True, random_state=0).split(X, y)
by_patient = StratifiedGroupKFold(5).split(X, y, groups=patient)
for name, folds in {"Split by row": by_row, "Split by patient": by_patient}.items():
    fold_aucs = cross_val_score(KNeighborsClassifier(), X, y, cv=folds, scoring="roc_auc")
    print(f"{name}: mean AUC {fold_aucs.mean():.2f}")

# %% [markdown]
"""
Split by row, the model looks almost perfect, because it finds each patient's other scans in the training set. Split by patient, it is near the chance level, as it should be.

- **Always give `scoring`.** Without it you get accuracy.
- *Stratified* folds each have about the same share of positives. With `cv=5`, scikit-learn does not shuffle the rows, and knows nothing of patients.
- The spread of the five AUCs is not a confidence interval. The five fits share most of their training cases.
"""

# %% [markdown]
"""
## Your own data

Choose about as many positives as you have, and draw some test sets. How far apart are their AUCs? The second cell gives the intervals for your whole file: if it has several models, does the interval of their difference include zero?
"""

# %% tags=["needs-python"]
mine = ek.my_data()
ek.widgets.SamplingNoise(mine.y_true, mine.y_score, cluster=mine.cluster, **mine.options)

# %%
my_design = {"sample_weight": mine.weight, "cluster": mine.cluster}
for my_name, my_scores in mine.scores.items():
    print(f"{my_name}: AUC {ek.auc_interval(mine.y_true, my_scores, **my_design)}")
    if my_name != mine.model:
        print(f"\n{my_name} against {mine.model}")
        print(ek.compare_auc(mine.y_true, my_scores, mine.scores[mine.model], **my_design))

# %% [markdown] tags=["facts"]
"""
## Sources

- Wilson (1927). Probable inference, the law of succession, and statistical inference. *Journal of the American Statistical Association* 22, 209–212. <https://doi.org/10.1080/01621459.1927.10502953>
- Efron (1979). Bootstrap methods: another look at the jackknife. *The Annals of Statistics* 7, 1–26. <https://doi.org/10.1214/aos/1176344552>
- Hanley and McNeil (1982). The meaning and use of the area under a receiver operating characteristic (ROC) curve. *Radiology* 143, 29–36. <https://doi.org/10.1148/radiology.143.1.7063747>
- DeLong, DeLong and Clarke-Pearson (1988). Comparing the areas under two or more correlated receiver operating characteristic curves: a nonparametric approach. *Biometrics* 44, 837–845. <https://doi.org/10.2307/2531595>
- Obuchowski (1997). Nonparametric analysis of clustered ROC curve data. *Biometrics* 53, 567–578.
- The radar returns, the loans and the payments are credited in chapters 2, 3 and 4.

Next: [7. Calibration](07_calibration.ipynb).
"""
