# %% [markdown] tags=["facts"]
"""
# 1. The confusion matrix

A clinic is offered two devices that test people for cancer. One is right 99% of the time, the other 91%. Which should it buy?

By the end of this chapter you can count the four outcomes of a yes-or-no test, turn them into metrics, and say what each metric hides.
"""

# %% [markdown] tags=["jupyter"]
"""
**Run the cells first:** choose Run ▸ Run All Cells. Until then, you see a still picture in place of each widget.
"""

# %%
import numpy as np

import evalkit as ek

# %% [markdown]
"""
Make a first guess now. We return to the two devices later in the chapter.
"""

# %%
ek.quiz("two_devices")

# %% [markdown] place="count_outcomes"
"""
## Twenty patients

Start with twenty made-up patients, so that you can count them yourself. Each is sick (positive, 1) or healthy (negative, 0), and has a score from a test. The positives and the negatives are the two **classes**. We flag a patient whose score is at or above the threshold.

A patient is sick or healthy, and is flagged or not. That makes four outcomes:

| | Not flagged | Flagged |
|---|---|---|
| **Healthy** | **TN**, true negative | **FP**, false positive: a false alarm |
| **Sick** | **FN**, false negative: a miss | **TP**, true positive: a hit |

In each name, the second word is what the test said. The first word tells you whether the test was right. This table of counts is the **confusion matrix**.
"""

# %%
healthy_scores = [0.04, 0.09, 0.13, 0.18, 0.22, 0.26, 0.3, 0.38, 0.45, 0.54, 0.63, 0.68]
sick_scores = [0.34, 0.42, 0.52, 0.58, 0.74, 0.8, 0.87, 0.94]
scores = np.array(healthy_scores + sick_scores)
sick = np.array([0] * 12 + [1] * 8)  # Twelve 0s, then eight 1s.

# %% [markdown]
"""
Squares are healthy patients, and circles are sick ones. **Predict:** you lower the threshold, and stop as soon as no sick patient is missed. How many false alarms will there be? Count the squares, then **drag the handle left** until FN is 0.
"""

# %%
ek.explore(sick, scores, panels=["scores", "matrix"], optima=[], class_names=("Healthy", "Sick"))

# %% [markdown]
"""
<details><summary>Answer</summary>

Five of the twelve healthy patients are flagged, so FP is 5.

</details>

The threshold line cuts each of the chart's two rows in two. That gives the same four boxes as in the matrix. A lower threshold can remove misses, but it can also add false alarms.

Here we count the four boxes at the threshold 0.4. `flagged` holds `True` or `False` for each patient. On such arrays, `&` means "and" and `~` means "not". `np.sum` counts the `True` values.
"""

# %%
flagged = scores >= 0.4
tp = np.sum(flagged & (sick == 1))
fp = np.sum(flagged & (sick == 0))
fn = np.sum(~flagged & (sick == 1))
tn = np.sum(~flagged & (sick == 0))
print(f"TP {tp}, FP {fp}, FN {fn}, TN {tn}")

# %% [markdown] place="read_metric"
"""
## From counts to metrics

Each metric is a **share**: a part divided by the whole. To understand one, ask *which patients* are the whole. The last column uses the four counts above.

| Metric | The question that it answers | Formula | At 0.4 |
|---|---|---|---|
| **Accuracy** | Of all patients, what share did we get right? | (TP + TN) / everyone | 15 / 20 |
| **Precision** | Of the flagged, what share are sick? | TP / (TP + FP) | 7 / 11 |
| **Recall** | Of the sick, what share did we flag? | TP / (TP + FN) | 7 / 8 |
| **Specificity** | Of the healthy, what share did we not flag? | TN / (TN + FP) | 8 / 12 |

Recall and specificity start from the truth: each is a share of a *row* of the matrix. Precision starts from the test's result: it is a share of a *column*. In medicine, recall is called **sensitivity**.

The charts below also show the **F1 score**, 2 TP / (2 TP + FP + FN). It is high only when precision and recall are *both* high.
"""

# %%
print(f"Accuracy: {tp + tn} / {len(sick)} = {(tp + tn) / len(sick):.3f}")
print(f"Precision: {tp} / {tp + fp} = {tp / (tp + fp):.3f}")
print(f"Recall: {tp} / {tp + fn} = {tp / (tp + fn):.3f}")
print(f"Specificity: {tn} / {tn + fp} = {tn / (tn + fp):.3f}")

# %% [markdown]
"""
## The two devices

The share of all cases that are positive is the **prevalence**, or **base rate**. Among our twenty patients it is high. In **screening**, which means testing people who feel well, it is low.

We make up 1,000 people, of whom 10 have cancer. Device A has nothing inside, and always says "healthy". Device B finds 9 of the 10, and gives 89 false alarms.

These devices give no score, only an answer for each person: 1 for flagged and 0 for not flagged. `ModelEvaluator` compares the answers with the labels, and draws the confusion matrix and the metrics.
"""

# %% alt="Device A's confusion matrix has 990 true negatives and 10 misses. Accuracy is 0.99 and recall 0."
cancer = [1] * 10 + [0] * 990  # The 10 sick people come first.
device_a = [0] * 1000

evaluator = ek.ModelEvaluator()
result = evaluator.plot_confusion_matrix(cancer, device_a, title="Device A")

# %% alt="Device B's confusion matrix has 9 hits, 1 miss and 89 false alarms. Accuracy is 0.91 and recall 0.9."
for_the_sick = [1] * 9 + [0] * 1
for_the_healthy = [1] * 89 + [0] * 901
device_b = for_the_sick + for_the_healthy

result = evaluator.plot_confusion_matrix(cancer, device_b, title="Device B")

# %% [markdown] place="always_no"
"""
Device A has the higher accuracy, 99% against 91%, and it finds nobody. (It also flags nobody, so its precision is 0 out of 0, which is undefined.)

Accuracy is a share of everyone, so it depends mostly on the larger class. Before you trust an accuracy, calculate the accuracy of always saying "no". That is the share of negatives, here 990 / 1,000.

Device B finds most of the cancers. But what does an alarm from it mean?
"""

# %%
ek.quiz("positive_letter")

# %% [markdown]
"""
Most of device B's alarms are false. That is common when a disease is rare. It is why a person who is flagged in screening gets a second test.

## Real tumours

These are real samples of cells from breast tumours, collected in Wisconsin. A **malignant** tumour is a cancer, and is our positive class. A **benign** tumour is not a cancer.

A score does not have to come from a model, or lie between 0 and 1. Our score is one measurement: the mean radius of the nuclei in the sample. (A nucleus, plural nuclei, is the central part of a living cell.)

`tumours` is a table with one row for each sample. Its column `tumours.malignant` holds the labels, and `tumours.radius` holds the scores.
"""

# %%
tumours = ek.datasets.breast_cancer()
print(f"{len(tumours)} samples, {tumours.malignant.sum()} malignant")

# %% [markdown]
"""
There are 569 samples, too many for dots, so the chart is a **histogram**: a longer bar means more samples with about that score. The benign bars point up, and the malignant bars point down. Each class has its own scale, so compare lengths only within a class.

**Press "Best accuracy"** and read FN, the number of missed cancers. Then **drag left, and stop as soon as FN is 5**. How many false alarms are there now?
"""

# %%
ek.explore(
    tumours.malignant, tumours.radius, threshold=17, panels=["scores", "matrix", "metrics"],
    optima=["accuracy", "f1"], snap_to=[11.84], class_names=("Benign", "Malignant"),
)

# %% [markdown] stated={"51": "the widget", "11": "the widget", "207": "the widget"}
"""
<details><summary>Answer</summary>

The most accurate threshold misses 51 of the 212 cancers, with 11 false alarms. To miss only five, you must accept 207 false alarms.

</details>

Accuracy counts a miss and a false alarm as equally bad. For a patient, a missed cancer is usually far worse. Chapter 4 gives each kind of error its own cost.

## Exercise

Without looking back, return the recall.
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

# %% [markdown] stated={"10": "device B's cancers"}
"""
## What to remember

The clinic should buy device B. It is less accurate, but it finds 9 of the 10 cancers, and device A finds none.

- A threshold turns scores into four counts. Lowering it gives fewer misses and more false alarms.
- Precision is a share of the flagged. Recall is a share of the positives.
- When positives are rare, always saying "no" is very accurate. Compare with it first.
- Every metric hides something. If you are not sure, look at the four counts.
"""

# %% [markdown]
"""
## Practise

Here is a short round of questions with fresh numbers. If you pass it, you can skip the lesson. You may stop after it: the parts below are optional.

Next: [2. The ROC curve](02_roc_history.ipynb).
"""

# %%
ek.review(chapters=1)

# %% [markdown]
"""
## A perfect metric with no skill

Accuracy is not the only metric that a useless test can do well on. Here are the twenty patients again, with the metrics beside them.

One metric is new. The **negative predictive value** (**NPV**) asks: of those not flagged, what share are healthy? It is TN / (TN + FN). In the same way, medicine calls precision the **positive predictive value** (**PPV**).

**Predict:** which metric reaches 1 when you flag everyone? Which reaches 1 when you flag nobody? Then **drag all the way left, and all the way right**. Last, **press "Best accuracy" and "Best F1"**. Do they choose the same threshold?
"""

# %%
ek.explore(
    sick, scores, panels=["scores", "metrics"],
    metrics=["accuracy", "precision", "recall", "specificity", "npv", "f1"],
    optima=["accuracy", "f1"], class_names=("Healthy", "Sick"),
)

# %% [markdown] stated={"0.34": "the widget's best F1", "0.74": "the widget's best accuracy", "20": "the patients"}
"""
<details><summary>Answer</summary>

Flag everyone, and recall is 1. Precision falls to 8 in 20, the share of sick patients. Flag nobody, and specificity is 1. Precision is then 0 out of 0, which is undefined. So a test with no skill can have a perfect recall, or a perfect specificity.

The two buttons disagree. Accuracy is highest at 0.74, and F1 is highest at 0.34.

</details>

The same is true in screening. Try two more devices on the 1,000 people: one that always says "cancer", and a cautious one that flags only three people, all of them sick. This time, scikit-learn calculates the metrics.
"""

# %%
from sklearn.metrics import accuracy_score, precision_score, recall_score

extremes = {"Always cancer": [1] * 1000, "Cautious": [1] * 3 + [0] * 997}
for name, predicted in extremes.items():
    print(name)
    print(f"  Accuracy {accuracy_score(cancer, predicted):.1%}")
    print(f"  Precision {precision_score(cancer, predicted):.0%}")
    print(f"  Recall {recall_score(cancer, predicted):.0%}")

# %% [markdown]
"""
The first misses nobody, and is 1% accurate. The second gives no false alarm, but finds only 30% of the sick. It is easy to make one of these metrics perfect. So report two together: precision and recall, or sensitivity and specificity.

## The F1 score

F1 joins precision and recall in one number. It is 2 × precision × recall / (precision + recall), which is called their **harmonic mean**. Unlike the usual mean, it stays low when either of the two is low.

The evaluator remembers what it has seen, so we can compare the two devices. (This table writes an undefined precision as 0.)
"""

# %%
import pandas as pd

table = pd.DataFrame(evaluator.history).set_index("title").rename_axis(None)
table.columns = ["Accuracy", "Precision", "Recall", "Specificity", "F1 score"]
table.round(3)

# %% [markdown]
"""
Device B has a high recall and a low precision. Its F1 is 2 × 0.092 × 0.9 / (0.092 + 0.9) = 0.167, close to the lower of the two.

F1 hides something too. Look for TN in its other formula, 2 TP / (2 TP + FP + FN).
"""

# %%
ek.quiz("always_yes")

# %% [markdown]
"""
**Exercise.** Return F1 from precision and recall alone.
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
## Counting in code

**Exercise.** `y_true` holds 0s and 1s, and `flagged` holds `True` and `False`. Return the four counts in the order TP, FP, FN, TN.
"""

# %%
def count_outcomes(y_true, flagged):
    return None  # Your answer goes here.


ek.check(count_outcomes)

# %% [markdown]
"""
<details><summary>Hint</summary>

For arrays of `True` and `False`, `&` is "and", `~` is "not", and `np.sum` counts the `True` values. `~` does not work on 0s and 1s, so start from `y_true == 1`.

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
The widgets make these four counts at every threshold. evalkit calls that table a **sweep**. You can ask it the two questions that you answered by hand for the tumours. `best` finds the best threshold for a metric, and `constrained` finds the best one that meets a condition.
"""

# %%
by_radius = ek.sweep(tumours.malignant, tumours.radius)
print(by_radius.best("accuracy"))
print()
print(by_radius.constrained(min_recall=(212 - 5) / 212))  # Miss at most 5 of the 212.

# %% [markdown]
"""
**Read the code.** [`evalkit/confusion.py`](../evalkit/confusion.py) has every metric with its formula, and [`evalkit/evaluator.py`](../evalkit/evaluator.py) has `ModelEvaluator`. This is the code that ran above.

## In scikit-learn

You do not need evalkit for this in your own work. In every chapter, a cell in this section runs alone: copy it, and replace its lines of data with yours.

Here are the twenty patients again, at the threshold 0.4. With a fitted model, `y_pred` would be `model.predict(X_test)`.
"""

# %% tags=["scikit-learn"] alt="scikit-learn's confusion matrix for the twenty patients: 8 and 4 in the top row, 1 and 7 in the bottom row."
import matplotlib.pyplot as plt
import numpy as np
from sklearn.metrics import ConfusionMatrixDisplay, classification_report, confusion_matrix

# Replace these two lines with your own labels and predictions.
y_true = np.array([0] * 12 + [1] * 8)
y_pred = np.array([0] * 8 + [1] * 4 + [0] * 1 + [1] * 7)

print(confusion_matrix(y_true, y_pred))
print(classification_report(y_true, y_pred, digits=3))
ConfusionMatrixDisplay.from_predictions(y_true, y_pred)
plt.show()

# %% [markdown]
"""
Take care with these:

- **The truth comes first**, and the prediction second. If you swap them, precision and recall change places, with no warning.
- **The matrix is `[[TN, FP], [FN, TP]]`.** Many books put TP at the top left instead, so always read the axes. In statistics books, a false alarm is a **Type I error**, and a miss is a **Type II error**.
- **The report has a row for each class.** Row 1 has our precision, 0.636, and recall, 0.875. Row 0 treats the healthy as the class to find, so its "recall" is our specificity, 0.667. "Support" is the number of cases in the class. Chapter 11 explains the two averages.
- **Check which class is 1.** `precision_score` and `recall_score` take 1 as positive, unless you give `pos_label`. In scikit-learn's own copy of the tumour data, 1 means *benign*.
"""

# %%
ek.quiz("top_left")

# %% [markdown]
"""
## Your own data

This part runs on your own scores, or else on some example loans. If the real share of positives is given, as it is for the loans, the counts are scaled to it and need not be whole numbers. Drag the threshold: how many false alarms does it take to find most of the positives?

To use your own file here and in every other chapter, name it once in [the form of chapter 9](09_your_own_data.ipynb). The charts then open at the threshold that your report chooses.
"""

# %% tags=["needs-python"]
mine = ek.my_data()
ek.explore(
    mine.y_true, mine.y_score, panels=["scores", "matrix", "metrics"],
    threshold=mine.threshold, prevalence=mine.prevalence, **mine.options,
)

# %% [markdown] tags=["facts"]
"""
## Sources

- Fawcett (2006). [An introduction to ROC analysis](https://doi.org/10.1016/j.patrec.2005.10.010). *Pattern Recognition Letters* 27, 861–874. It starts with the confusion matrix and its metrics.
- Wolberg, Mangasarian, Street and Street (1993). [Breast Cancer Wisconsin (Diagnostic)](https://doi.org/10.24432/C5DW2B). UCI Machine Learning Repository, CC BY 4.0.

Next: [2. The ROC curve](02_roc_history.ipynb).
"""
