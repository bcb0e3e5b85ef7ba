# %% [markdown] tags=["facts"]
"""
# 1. The confusion matrix

A clinic is offered two devices that screen for cancer. One is right 99% of the time, the other 91%. Which should it buy?

By the end of this chapter you can count the four outcomes of a yes-or-no test, turn them into five metrics, and say what each metric hides.
"""

# %%
import numpy as np
import pandas as pd
from sklearn.metrics import confusion_matrix, precision_score, recall_score

import evalkit as ek

# %% [markdown]
"""
## Twenty patients

Start with few enough patients to count by eye. These twenty are made up. Each is sick (positive, 1) or healthy (negative, 0), and has a score from a test. We flag a patient whose score is at or above the threshold.

A flag can be right or wrong, and so can the lack of one. That makes four outcomes:

| | Not flagged | Flagged |
|---|---|---|
| **Healthy** | **TN**, true negative | **FP**, false positive: a false alarm |
| **Sick** | **FN**, false negative: a miss | **TP**, true positive: a hit |

The second word is what the test said, and the first is whether that was true. This table of counts is the **confusion matrix**.
"""

# %%
healthy_scores = [0.04, 0.09, 0.13, 0.18, 0.22, 0.26, 0.3, 0.38, 0.45, 0.54, 0.63, 0.68]
sick_scores = [0.34, 0.42, 0.52, 0.58, 0.74, 0.8, 0.87, 0.94]
scores = np.array(healthy_scores + sick_scores)
sick = np.array([0] * 12 + [1] * 8)

# %% [markdown]
"""
**Predict:** if you lower the threshold until no sick patient is missed, how many healthy ones will you alarm? Count the squares, then drag.
"""

# %%
ek.explore(sick, scores, panels=["scores", "matrix"], optima=[], class_names=("Healthy", "Sick"))

# %% [markdown]
"""
Five of the twelve. The line cuts the dots into the same four boxes as the matrix. Dragging moves patients between columns, never between rows, since a threshold cannot make anyone sick. So you can only trade misses for false alarms.

Counting the boxes takes four lines.
"""

# %%
flagged = scores >= 0.5
tp = np.sum(flagged & (sick == 1))
fp = np.sum(flagged & (sick == 0))
fn = np.sum(~flagged & (sick == 1))
tn = np.sum(~flagged & (sick == 0))
print(f"TP {tp}, FP {fp}, FN {fn}, TN {tn}")

# %% [markdown]
"""
scikit-learn gives the same four numbers. Books and libraries disagree on how to arrange them, so read the axes of any matrix you meet.
"""

# %%
print(confusion_matrix(sick, flagged))

# %%
ek.quiz("top_left")

# %% [markdown]
"""
## Five metrics

Each metric is a fraction, and its meaning lies in the denominator: a share *of whom*?

| Metric | Formula | The question that it answers |
|---|---|---|
| **Accuracy** | (TP + TN) / everyone | Of all patients, how many did we get right? |
| **Precision** | TP / (TP + FP) | Of those flagged, how many are sick? |
| **Recall**, or sensitivity | TP / (TP + FN) | Of the sick, how many did we find? |
| **Specificity** | TN / (TN + FP) | Of the healthy, how many did we leave in peace? |
| **F1** | 2 TP / (2 TP + FP + FN) | Are precision and recall *both* high? |

F1 is the harmonic mean of precision and recall: twice their product, divided by their sum. It stays near the smaller of the two.

**Predict** which metrics reach 1 when you flag everyone. Then drag all the way left, and all the way right.
"""

# %%
ek.explore(
    sick, scores, threshold=0.6, panels=["scores", "metrics"],
    optima=["accuracy", "f1"], class_names=("Healthy", "Sick"),
)

# %% [markdown] stated={"20": "the number of made-up patients"}
"""
Flag everyone and recall is 1, while precision sinks to 8 in 20. That is the share of positives, known as the **prevalence** or base rate. Flag nobody and specificity is 1, while precision is 0 out of 0: undefined.

So recall or specificity alone can be won with no skill at all. Press the two "Best" buttons, too: the metrics do not even agree on the best threshold.

Here are precision and recall at 0.6, by hand and from scikit-learn. (The mean of 0s and 1s is the share of 1s.)
"""

# %%
flagged = scores >= 0.6
print(f"Precision {sick[flagged].mean():.3f} = {precision_score(sick, flagged):.3f}")
print(f"Recall {flagged[sick == 1].mean():.3f} = {recall_score(sick, flagged):.3f}")

# %% [markdown]
"""
## The two devices

Our twenty patients were unusually sick. In screening, the disease is rare.
"""

# %%
ek.quiz("two_devices")

# %% [markdown]
"""
We invent 1,000 people, of whom 10 have cancer. Device A is an empty box that always says "healthy". Device B finds 9 of the 10, and raises 89 false alarms.
"""

# %%
ek.quiz("positive_letter")

# %% alt="Device A's confusion matrix has 990 true negatives and 10 misses. Accuracy is 0.99 and recall 0."
cancer = np.repeat([1, 0], [10, 990])  # Ten 1s, then 990 0s.
device_a = np.zeros(1000, dtype=int)
device_b = np.repeat([1, 0, 1, 0], [9, 1, 89, 901])

evaluator = ek.ModelEvaluator()
result = evaluator.plot_confusion_matrix(cancer, device_a, title="Device A")

# %% alt="Device B's confusion matrix has 9 hits, 1 miss and 89 false alarms. Accuracy is 0.91 and recall 0.9."
result = evaluator.plot_confusion_matrix(cancer, device_b, title="Device B")

# %% [markdown]
"""
The empty box wins on accuracy, 99% to 91%, and finds nobody. Accuracy is a share of everyone, so the large class drowns the small one. Before you admire an accuracy, work out what "always no" would score.

The evaluator remembers what it has seen, so we can compare. (This table writes an undefined precision as 0.)
"""

# %%
pd.DataFrame(evaluator.history).set_index("title").round(3)

# %% [markdown]
"""
Device B is the one to buy, yet most of its alarms are false. That is normal when the condition is rare, and it is why a second test follows a positive screen.

Could we do better by being extreme? Try a device that always says "cancer", and a cautious one that flags only three people, all of them sick.
"""

# %%
extremes = {"Always cancer": np.ones(1000, dtype=int), "Cautious": np.repeat([1, 0], [3, 997])}
for name, said in extremes.items():
    accuracy, precision = np.mean(said == cancer), precision_score(cancer, said)
    recall = recall_score(cancer, said)
    print(f"{name}: accuracy {accuracy:.1%}, precision {precision:.0%}, recall {recall:.0%}")

# %% [markdown]
"""
The first misses nobody and is 1% accurate. The second is never wrong when it speaks, and still finds only 30%. Any single metric has a foolish way to do well, so report two that pull against each other.

F1 tries to be both in one number. It has a blind spot of its own: look for TN in its formula.
"""

# %%
ek.quiz("always_yes")

# %% [markdown]
"""
## Real tumours

These are real needle samples from breast masses, collected in Wisconsin. A score need not come from a model, or lie between 0 and 1. We use one measurement, the mean radius of the cell nuclei.
"""

# %%
tumours = ek.datasets.breast_cancer()
print(f"{len(tumours)} samples, {tumours.malignant.sum()} malignant")

# %% [markdown]
"""
There are 569 samples, too many for dots, so bars show where each class lies. **Try this:** press "Best accuracy" and read the number of missed cancers. Then drag until you miss at most five. What did it cost?
"""

# %%
ek.explore(
    tumours.malignant, tumours.radius, threshold=15, panels=["scores", "matrix", "metrics"],
    optima=["accuracy", "f1"], class_names=("Benign", "Malignant"),
)

# %% [markdown]
"""
A **sweep** holds the counts at every threshold. It is what the widget draws, and you can ask it the same questions.
"""

# %%
by_radius = ek.sweep(tumours.malignant, tumours.radius)
print(by_radius.best("accuracy"), end="\n\n")
print(by_radius.constrained(min_recall=(212 - 5) / 212))

# %% [markdown]
"""
The most accurate threshold misses 51 cancers. Missing at most five takes 207 false alarms in place of 11. Accuracy counts a miss and a false alarm as equally bad, and no patient would. Chapter 4 puts a price on each.

## Exercises
"""

# %% [markdown]
"""
**Exercise 1.** `y_true` holds 0s and 1s, and `flagged` holds `True` and `False`. Return the four counts in the order TP, FP, FN, TN.
"""

# %%
def count_outcomes(y_true, flagged):
    return None  # Your answer goes here.


ek.check(count_outcomes)

# %% [markdown]
"""
<details><summary>Hint</summary>

`&` is "and" for arrays, `~` is "not", and `np.sum` counts the `True` values.

</details>
<details><summary>Solution</summary>

```python
def count_outcomes(y_true, flagged):
    positive = y_true == 1
    tp, fp = np.sum(flagged & positive), np.sum(flagged & ~positive)
    fn, tn = np.sum(~flagged & positive), np.sum(~flagged & ~positive)
    return tp, fp, fn, tn
```

</details>
"""

# %% [markdown]
"""
**Exercise 2.** Without looking back, return the recall.
"""

# %%
def recall(tp, fp, fn, tn):
    return None  # Your answer goes here.


ek.check(recall)

# %% [markdown]
"""
<details><summary>Hint</summary>

Recall is a share of the cases that really are positive. Which two counts make up those?

</details>
<details><summary>Solution</summary>

```python
def recall(tp, fp, fn, tn):
    return tp / (tp + fn)
```

</details>
"""

# %% [markdown]
"""
**Exercise 3.** Return F1 from precision and recall alone.
"""

# %%
def f1(precision, recall):
    return None  # Your answer goes here.


ek.check(f1)

# %% [markdown]
"""
<details><summary>Hint</summary>

The harmonic mean of two numbers is twice their product, divided by their sum.

</details>
<details><summary>Solution</summary>

```python
def f1(precision, recall):
    return 2 * precision * recall / (precision + recall)
```

</details>
"""

# %% [markdown]
"""
## What to remember

- A threshold turns scores into four counts, and moving it trades misses for false alarms.
- Precision is a share of the flagged. Recall is a share of the positives.
- When positives are rare, "always no" is very accurate. Compare with it first.
- Every metric hides something. When in doubt, look at the four counts.

**Read the code.** [`evalkit/confusion.py`](../evalkit/confusion.py) has every metric with its formula, and [`evalkit/evaluator.py`](../evalkit/evaluator.py) has `ModelEvaluator`. This is the code that ran above.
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

ek.explore(mine.y_true, mine.scores, panels=["scores", "matrix", "metrics"])

# %% [markdown] tags=["facts"]
"""
## Sources

- Wolberg, Mangasarian, Street and Street (1993), *Breast Cancer Wisconsin (Diagnostic)*, UCI Machine Learning Repository, CC BY 4.0.

Next: [2. The ROC curve](02_roc_history.ipynb).
"""
