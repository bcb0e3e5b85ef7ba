# %% [markdown] tags=["facts"]
"""
# 6. Uncertainty: can you trust the number?

Your new model scores AUC 0.93, and the old one 0.90. Is it better, or was it lucky?

By the end of this chapter you can put an interval on any metric, test the gap between two models, and work out how much data you need.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
from sklearn.metrics import roc_auc_score

import evalkit as ek

# %% [markdown]
"""
## One model, many test sets

A test set is a handful of cases out of all those that the model will ever meet. Another handful would give another number.

In a simulation we can watch that happen. The model below never changes, and its true AUC is 0.85. Each test set has 15 positives, and nine negatives for each positive.

**Predict** the lowest and highest AUC that you will see. Draw a few test sets, then all of them. After that, slide the size up.
"""

# %%
ek.widgets.SamplingNoise()

# %% [markdown] stated={"95%": "the level", "19": "the level", "20": "the level"}
"""
With 15 positives, the same model scores anything from 0.68 to 0.94. You would discard it on one draw and celebrate it on another.

Each vertical line is a **95% confidence interval**, worked out from that one test set alone. It is built so that about 19 such lines in 20 cover the true value. You never know whether yours is the one that misses, but its width tells you how little you know.

Notice how slowly the lines shrink. To halve the width takes four times the data.

## The bootstrap

In real life you have one test set. The **bootstrap** makes imitations of it, by drawing cases from it at random and putting each back, so that some come twice and some not at all. The imitations vary in roughly the way that real test sets would.

Here is one imitation of six positives' scores.
"""

# %%
rng = np.random.default_rng(0)
six = np.array([0.3, 0.5, 0.6, 0.7, 0.8, 0.9])
print(np.sort(rng.choice(six, size=6)))

# %% [markdown]
"""
Now the real radar returns from chapter 2. We redraw each class on its own, so that every imitation has both, and keep the middle 95% of the AUCs.
"""

# %%
radar = ek.datasets.radar()
y, scores = radar.bad.to_numpy(), radar.logistic.to_numpy()
classes = [np.flatnonzero(y), np.flatnonzero(~y)]
aucs = []
for _ in range(1000):
    rows = np.concatenate([rng.choice(members, size=len(members)) for members in classes])
    aucs.append(roc_auc_score(y[rows], scores[rows]))
print(np.percentile(aucs, [2.5, 97.5]).round(2))

# %% [markdown]
"""
evalkit does the same, much faster. For AUC there is also a formula, due to DeLong and colleagues, that needs no redrawing. With no `method`, you get a version of that formula adjusted for small samples.
"""

# %%
print("Bootstrap:", ek.auc_interval(y, scores, method="bootstrap", random_state=0))
print("DeLong:", ek.auc_interval(y, scores, method="delong"))
print("Default:", ek.auc_interval(y, scores))

# %% [markdown]
"""
All three say roughly 0.86 to 0.94, so the third decimal of this AUC means nothing.

With few positives the first two are too confident: they miss the truth more often than they promise. The default is safer. It reaches further down than up, since an AUC cannot pass 1.

## Intervals for everything else

The bootstrap works for average precision, and for whole curves. Each shaded band is a 95% interval at one point at a time, not a promise about the entire curve.
"""

# %% alt="The radar model's ROC and PR curves, each inside a shaded band."
print("AP", ek.average_precision_interval(y, scores, random_state=0))
left, right = ek.plots.panels(2)
ek.plots.band(ek.roc_band(y, scores, random_state=0), left)
ek.plots.band(ek.pr_band(y, scores, random_state=0), right)
plt.show()

# %% [markdown] stated={"10": "device B's cancers"}
"""
A rate at a fixed threshold is just a count out of a total, and **Wilson's interval** handles that. Remember device B in chapter 1, which found 9 cancers out of 10?
"""

# %%
device_b = ek.Confusion(threshold=1, tp=9, fp=89, fn=1, tn=901)
print("Recall", device_b.interval("recall"))
print("Specificity", device_b.interval("specificity"))

# %% [markdown]
"""
Its recall of 90% could well be 60% or 98%. Specificity is known far better, because it rests on many more people.
"""

# %%
ek.quiz("more_rows")

# %% [markdown]
"""
So plan a test set by its positives. Here is how many you need, if you expect an AUC near 0.85 and one case in ten is positive.
"""

# %%
for width in [0.2, 0.1, 0.05, 0.02]:
    needed = ek.positives_needed(auc=0.85, width=width, prevalence=0.1)
    print(f"An interval {width} wide takes {needed:,} positives")

# %% [markdown]
"""
## Is the gap real?
"""

# %%
ek.quiz("overlap")

# %% [markdown]
"""
Two models scored on the same cases share their luck: a hard case tends to be hard for both. The **paired DeLong test** uses that, and gives an interval for the *difference*.

It also gives a **p-value**: if the two true AUCs were equal, how often would luck alone produce a gap at least this large? By convention, under 0.05 counts as evidence of a real gap.

First, our opening question. Those are the two radar models.
"""

# %%
print(ek.compare_auc(radar.bad, radar.naive_bayes, radar.logistic))

# %% [markdown]
"""
The interval for the difference includes zero, and p is 0.104. We have not shown that naive Bayes is better. We have not shown that they are equal either: the gap could be as large as 0.072.

Next, two models for real breast tumours, whose separate intervals overlap.
"""

# %%
tumours = ek.datasets.breast_cancer()
print("Logistic:", ek.auc_interval(tumours.malignant, tumours.logistic))
print("Naive Bayes:", ek.auc_interval(tumours.malignant, tumours.naive_bayes))
print(ek.compare_auc(tumours.malignant, tumours.logistic, tumours.naive_bayes))

# %% [markdown]
"""
Here the paired interval excludes zero. The gap is small, but it is unlikely to be luck. Whether so small a gap *matters* is a question about costs.

Two cautions. If you make twenty comparisons between equally good models, expect about one to pass by luck. And all these intervals treat the scores as given and the cases as independent. They leave out the luck of fitting the model, and any change in the world.

## Tuning on noise
"""

# %%
ek.quiz("pure_noise")

# %%
coin, tuned, fresh = np.repeat([0, 1], 10), [], []
for _ in range(2000):
    noise, new_noise = rng.random(20), rng.random(20)
    best = max([np.inf, *noise], key=lambda threshold: np.mean((noise >= threshold) == coin))
    tuned.append(np.mean((noise >= best) == coin))
    fresh.append(np.mean((new_noise >= best) == coin))
print(f"Accuracy where it was tuned: {np.mean(tuned):.0%}. On fresh cases: {np.mean(fresh):.0%}")

# %% [markdown]
"""
From pure noise, tuning conjures 62% accuracy. Chapter 4's remedy was a separate test set. When you cannot spare one, **cross-validate** the choice: split the cases into five parts, or folds, tune on four, count the outcomes on the fifth, and let each fold take its turn.

Here it is on the real loans, where a miss costs 5 and a false alarm 1.
"""

# %%
loans = ek.datasets.credit()
ek.cross_validate_threshold(loans.bad, loans.logistic, cost_fn=5, cost_fp=1, random_state=0)

# %% [markdown]
"""
Use the threshold tuned on all the cases, but report the **held-out** column: each case there was judged by a threshold tuned without it. The last line shows how much the threshold itself moves, and so how many of its digits to take seriously.

## Exercises
"""

# %% [markdown] stated={"95%": "the level"}
"""
**Exercise 1.** `values` holds a metric from many bootstrap imitations. Return the ends `(low, high)` of its 95% interval.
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
**Exercise 2.** A pilot study with `positives` positives gave an interval `width` wide. Return roughly how many you need for a width of `wanted`. Do not round.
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
- The rare class sets the width, and halving the width takes four times the data.
- To compare models on the same cases, look at the interval of the difference.
- Judge whatever you tuned on cases that had no say in the tuning.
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

- Hanley and McNeil (1982), *Radiology* 143, 29: the standard error of AUC, and sample size.
- DeLong, DeLong and Clarke-Pearson (1988), *Biometrics* 44, 837: comparing curves from the same cases.
- The tumours, the radar returns and the loans are credited in chapters 1, 2 and 3.

Next: [7. Calibration](07_calibration.ipynb).
"""
