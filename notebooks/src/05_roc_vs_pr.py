# %% [markdown] tags=["facts"]
"""
# 5. ROC against precision-recall

A fraud model has an AUC of 0.97, and the analysts complain that nearly all of its alerts are false. Can both be true?

By the end of this chapter you can read a precision-recall curve, compute average precision, and say which curve answers which question.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
from sklearn.metrics import average_precision_score

import evalkit as ek

# %% [markdown]
"""
## The same walk, on another map

The **precision-recall curve**, or PR curve, plots precision against recall at every threshold. It shares one axis with the ROC curve, since recall is the TPR. The difference is in how a false alarm is counted: ROC divides it by all the negatives, and PR by all the alarms.
"""

# %%
ek.quiz("one_step_up")

# %% [markdown]
"""
Here are twelve made-up cases, highest score first. Click the handle and **lower the threshold one case at a time** with the left arrow key. What does a negative do to each curve?
"""

# %%
y = np.array([1, 0, 1, 1, 0, 0, 0, 1, 0, 0, 0, 0])
scores = np.array([0.94, 0.86, 0.78, 0.7, 0.62, 0.54, 0.46, 0.38, 0.3, 0.22, 0.14, 0.06])

ek.explore(y, scores, threshold=0.9, panels=["scores", "roc", "pr"], optima=[])

# %% [markdown] stated={"12": "the number of made-up cases"}
"""
A negative moves the ROC point right and drops the PR point straight down. A positive moves the PR point right and lifts it again, which gives the curve its teeth. The best corner is now the top *right*.

Once everyone is flagged, recall is 1 and precision is the prevalence, here 4 in 12. A model that guesses has about that precision all along. So the PR curve's baseline, the dotted line, is not fixed: it is the prevalence.

## Average precision

To sum the curve up, note the precision each time that you find a positive, and take the mean. This is the **average precision** (AP), the area under the steps.
"""

# %%
precision = np.cumsum(y) / np.arange(1, 13)
print("Precision at each positive:", precision[y == 1].round(3))
print(f"Their mean: {precision[y == 1].mean():.3f}")
print(f"From scikit-learn: {average_precision_score(y, scores):.3f}")

# %% [markdown]
"""
Some tools join the PR points with straight lines and report that area. It is not the same thing, and it can be far too kind.
"""

# %%
ek.quiz("constant_score")

# %% [markdown]
"""
## Three class balances

A familiar demonstration fits a logistic regression to three simulated data sets, with fewer positives each time.
"""

# %% alt="ROC curves, PR curves and class shares for three balances. As positives grow rare, the ROC curve sags a little and the PR curve collapses."
results = ek.comprehensive_evaluation_demo()

# %% [markdown]
"""
AUC slips from 0.914 to 0.797, while AP falls from 0.9275 to 0.3034. The usual moral is that imbalance makes ROC misleading.

But this experiment changes the data and the model along with the balance, and its last test set has only 16 positives. To learn what prevalence does, we must change nothing else.

## Change only the base rate
"""

# %%
ek.quiz("copied_negatives")

# %% [markdown]
"""
We take fixed scores, those of the real loans from chapter 3, and only reweight the two classes. **Predict** what each curve will do, then **slide the share of positives** down to 1%. Drag the point on either curve, too.
"""

# %%
loans = ek.datasets.credit()
ek.explore(
    loans.bad, loans.logistic, vary_prevalence=True, panels=["roc", "pr", "metrics"],
    metrics=["recall", "fpr", "precision"], optima=[],
)

# %%
sw = ek.sweep(loans.bad, loans.logistic)
for prevalence in [0.5, 0.2, 0.05, 0.01]:
    moved = sw.with_prevalence(prevalence)
    print(f"{prevalence:4.0%}   AUC {moved.auc:.3f}   AP {moved.average_precision:.3f}")

# %% [markdown]
r"""
The ROC curve stands still, at AUC 0.788. Each of its rates is measured within one class, so the sizes of the classes cancel out. The PR curve sinks, because precision mixes the classes. With prevalence $p$:

$$\text{precision} = \frac{p \times \text{TPR}}{p \times \text{TPR} + (1 - p) \times \text{FPR}}$$

The top counts true alarms, and the bottom all alarms. When $p$ is tiny, even a small FPR applies to so many cases that false alarms swamp the true ones.

Neither curve is lying. They answer different questions:

| | ROC and AUC | PR and AP |
|---|---|---|
| Asks | How well do the scores separate the classes? | How many of the alarms will be real, here? |
| A guess scores | 0.5 | About the prevalence |
| When only the base rate changes | Stays | Moves |
| Most affected by | All pairs alike | The top of the ranking |

So never quote an AP without its prevalence, and never measure precision on a test set whose share of positives was altered.

## Real fraud

Back to the card payments, and to the analysts' complaint. Here are two models on the second day.
"""

# %% alt="On real fraud the two ROC curves look almost alike. The logistic model's PR curve is far above that of naive Bayes."
payments = ek.datasets.fraud()
day2 = payments[payments.day == 2]
models = {"Logistic": ek.sweep(day2.fraud, day2.logistic), "Naive Bayes": ek.sweep(day2.fraud, day2.naive_bayes)}

print(f"Fraud: {payments.fraud.mean():.2%} over both days, {day2.fraud.mean():.2%} on day 2")
left, right = ek.plots.panels(2)
for name, model in models.items():
    ek.plots.roc(model, left, label=name)
    ek.plots.pr(model, right, label=name)
    print(f"{name}: AUC {model.auc:.3f}, AP {model.average_precision:.3f}")
plt.show()

# %% [markdown]
"""
Naive Bayes has the slightly higher AUC, 0.969 against 0.958. Its AP is 0.069 against 0.641. To see why, ask each model to find 75% of the fraud.
"""

# %%
for name, model in models.items():
    point = model.constrained(min_recall=0.75)
    print(f"{name}: FPR {point.fpr:.2%}, {point.fp:,} false alarms, precision {point.precision:.0%}")
print(f"Payments that naive Bayes scores exactly 1: {np.sum(day2.naive_bayes == 1):,}")

# %% [markdown]
"""
Both false positive rates look tiny, and on the ROC plot both points hug the left edge. But with so many honest payments, that sliver is the difference between a useful queue and a hopeless one. Naive Bayes cannot even offer a shorter queue, as it ties 2,002 payments at its top score. The analysts were right, and so was the AUC.

The information was in the ROC curve all along, squeezed into its first hundredth. Here that part is magnified, for the logistic model. **Drag the PR point** to the right. Where does precision fall off a cliff, and how far has the FPR moved by then?
"""

# %%
ek.explore(
    day2.fraud, day2.logistic, panels=["roc", "pr", "matrix"], zoom_fpr=0.01,
    optima=["f1"], class_names=("Honest", "Fraud"),
)

# %%
for recall in [0.6, 0.8]:
    point = models["Logistic"].constrained(min_recall=recall)
    print(f"Recall {point.recall:.0%}: precision {point.precision:.0%}, FPR {point.fpr:.2%}")

# %% [markdown]
"""
Between 60% and 80% of the fraud found, precision falls from 70% to 18%, while the FPR stays under one per cent. To this model the remaining frauds look like honest payments, and no threshold finds them cheaply.

Whether AUC or AP is the better summary for rare positives is still argued over (see the sources). If you can act only on the top of the list, AP is closer to your problem. If you must find nearly every positive, the bottom of the list matters too, and AP gives it little weight. If you know the costs, use them.

## Exercises
"""

# %% [markdown]
"""
**Exercise 1.** A test has a known TPR and FPR. Return its precision in a population with the given prevalence.
"""

# %%
def precision_from_rates(tpr, fpr, prevalence):
    return None  # Your answer goes here.


ek.check(precision_from_rates)

# %% [markdown] stated={"1,000": "imagined people in a hint"}
"""
<details><summary>Hint</summary>

Imagine 1,000 people. How many are positive, and how many of those are flagged? How many negatives are flagged?

</details>
<details><summary>Solution</summary>

```python
def precision_from_rates(tpr, fpr, prevalence):
    true_alarms = prevalence * tpr
    false_alarms = (1 - prevalence) * fpr
    return true_alarms / (true_alarms + false_alarms)
```

</details>
"""

# %% [markdown]
"""
**Exercise 2.** `ranked` holds labels, 0 or 1, with the highest score first and no ties. Return the average precision.
"""

# %%
def average_precision(ranked):
    return None  # Your answer goes here.


ek.check(average_precision)

# %% [markdown]
"""
<details><summary>Hint</summary>

`np.cumsum(ranked)` counts the positives found so far. Keep only the places where `ranked` is 1.

</details>
<details><summary>Solution</summary>

```python
def average_precision(ranked):
    precision = np.cumsum(ranked) / np.arange(1, len(ranked) + 1)
    return precision[ranked == 1].mean()
```

</details>
"""

# %% [markdown]
"""
## What to remember

- ROC describes how the scores separate the classes. PR describes the alarms at one base rate.
- A change of prevalence alone leaves ROC where it is and moves PR.
- Average precision is a sum of steps, and its baseline is the prevalence.
- With rare positives, a tiny FPR can be a flood of false alarms. Turn rates into counts.
"""

# %% [markdown]
"""
## Your own data

Put your file in the same folder as this notebook: you can drag it into JupyterLab's file list. It needs a column of true outcomes, and a column of scores for each model. Then change the cell below, and run it. [Chapter 9](09_your_own_data.ipynb) has the details.
"""

# %% alt="For each model in your file, its ROC and PR curves at three class balances." tags=["needs-python"]
mine = ek.read_scores(
    ek.datasets.example_file(),  # Replace this with your file, such as "scores.csv".
    label=None,  # The column of true outcomes, such as "status". None lets evalkit find it.
    scores=None,  # The columns of scores, such as ["old", "new"]. None lets evalkit find them.
    pos_label=None,  # The class that you look for, such as "churned". Not needed for 0 and 1.
)
print(mine)

for name, scores in mine.scores.items():
    print(f"\n{name}")
    ek.comprehensive_evaluation_demo(y_true=mine.y_true, y_scores=scores)
ek.explore(mine.y_true, mine.scores, vary_prevalence=True, panels=["roc", "pr", "metrics"])

# %% [markdown] tags=["facts"]
"""
## Sources

- Davis and Goadrich (2006), *Proceedings of ICML*: how the two curves relate, and why straight lines between PR points are wrong.
- Saito and Rehmsmeier (2015), *PLoS ONE* 10, e0118432: the case for PR when positives are rare.
- Richardson and others (2024), *Patterns* 5, 100994, and McDermott and others (2024), arXiv 2401.06091: the case against preferring it by default.
- The loans and the payments are credited in chapters 3 and 4.

Next: [6. Uncertainty](06_uncertainty.ipynb).
"""
