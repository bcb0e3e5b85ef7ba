# %% [markdown]
"""
# 2. The ROC curve, and where it came from

Two radar operators watch the same screen. One reports more aircraft, and more false alarms too. Does she see better, or is she only more willing to say "yes"?

By the end of this chapter you can build an ROC curve by hand, judge a model separately from its threshold, and compare two curves that cross.
"""

# %% [markdown] tags=["jupyter"]
"""
**Run the cells first:** choose Run ▸ Run All Cells. Until then, you see a still picture in place of each widget.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np

import evalkit as ek

# %% [markdown] place="roc_point" stated={"10": "aircraft in a worked example", "20": "empty skies in that example", "0.8": "8 / 10", "0.25": "5 / 20"}
"""
## Be the radar operator

A radar sends out a radio pulse and draws what comes back, the **return**, as a line. An aircraft makes a peak in that line. But random noise makes peaks too. Two rates describe how well you separate aircraft from noise:

- The **true positive rate** (TPR) is the share of the aircraft that you report: TP / (TP + FN). It is chapter 1's recall.
- The **false positive rate** (FPR) is the share of the noise-only returns that you report as aircraft: FP / (FP + TN). It is 1 minus specificity. It is *not* the share of your alarms that are false.

Suppose that you report 8 of 10 aircraft, and 5 of 20 noise-only returns. Your TPR is 0.8 and your FPR is 0.25. That is one point on the **ROC plot**, which has FPR on the horizontal axis and TPR on the vertical axis.
"""

# %%
ek.quiz("jumpy_operator")

# %% [markdown]
"""
Now try it. These returns are **simulated**: the computer makes them from random numbers. There are three short rounds. An aircraft can only be at the vertical dotted line. For each return, look at its height there, and **press "Aircraft" or "Only noise"**. Each round shows a different instruction at the top. **Follow it**, and see where your three points land.
"""

# %%
ek.widgets.RadarOperator()

# %% [markdown] place="move_threshold"
"""
<details><summary>Answer</summary>

Most likely, "miss nothing" moved your point up and to the right, and "no false alarm" moved it down and to the left. With only twelve returns in a round, each point depends a lot on which returns you happened to get. With many returns, all three would lie near the same curve. Your eyes did not change between the rounds. Your threshold did.

</details>

A lower threshold flags more cases of both kinds, so the point moves up and to the right. The points of all possible thresholds form a curve: the **receiver operating characteristic**, or **ROC curve**.
"""

# %% [markdown] tags=["facts"]
"""
## The history

A popular story says that ROC curves were first drawn in the Second World War, for British radar operators who confused birds with enemy aircraft. We know of no wartime source for that story. Radar engineers did study signal and noise in the 1940s. But the first ROC curves that we know of are from the 1950s. The table shows how the idea spread. You need not remember the names.

| Year | Who | What |
|---|---|---|
| 1953, 1954 | Peterson, Birdsall and Fox | The theory of signal detectability, with ROC curves, from work for the US Army Signal Corps |
| 1954, 1966 | Tanner and Swets; Green and Swets | In psychology, how well a person sees is separated from how willing they are to say yes |
| 1971 | Lusted | ROC curves for medical diagnosis |
| 1975, 1982 | Bamber; Hanley and McNeil | What the area under the curve means |
| 1988 | DeLong, DeLong and Clarke-Pearson | How to compare two curves from the same cases |
| 1989, 1997 | Spackman; Bradley; Provost and Fawcett | ROC curves reach machine learning |
"""

# %% [markdown]
"""
## Build one by hand

Take ten made-up returns, sorted with the highest score first. Five are aircraft (1) and five are noise (0).

Start with nothing flagged. Both rates are 0, so you are at the bottom left. Now lower the threshold past one return at a time. An aircraft raises the TPR by 1/5: one step **up**. Noise raises the FPR by 1/5: one step **right**.

**Predict** the ten steps from the `aircraft` array. Then **drag the handle slowly to the left**, and watch the curve appear. At the end, **press "Show the answer"**.
"""

# %%
aircraft = np.array([1, 1, 0, 1, 1, 0, 0, 1, 0, 0])
scores = np.array([0.95, 0.85, 0.75, 0.65, 0.55, 0.45, 0.35, 0.25, 0.15, 0.05])

ek.explore(
    aircraft, scores, threshold=1, panels=["scores", "roc", "matrix"],
    optima=[], class_names=("Noise", "Aircraft"), predict_first=True,
)

# %% [markdown]
"""
<details><summary>Answer</summary>

Up, up, right, up, up, right, right, up, right, right. The shaded area under this curve is 0.8 of the whole square.

</details>

A perfect model would climb to the top left corner before it takes any step right. A model that guesses would stay near the dotted diagonal, the **chance level**. The **area under the curve** (**AUC**) describes the curve in one number: 1 is perfect, and guessing gives about 0.5. Chapter 3 is all about it.

In code, we count the aircraft and the noise that we have passed so far. `np.cumsum` does this: it turns `[1, 1, 0, 1]` into `[1, 2, 2, 3]`.
"""

# %%
tpr = np.cumsum(aircraft == 1) / np.sum(aircraft == 1)
fpr = np.cumsum(aircraft == 0) / np.sum(aircraft == 0)
print("TPR", tpr)
print("FPR", fpr)

# %% [markdown]
"""
This works because the returns are sorted and no two scores are equal. Cases with equal scores are flagged together, in one step.

## Real radar, and curves that cross

A classifier has the same task as a radar operator, so it has an ROC curve too. These real returns come from a radar that was aimed at a high layer of the atmosphere. A "good" return shows a pattern in that layer, and a "bad" one does not. We look for the bad returns, so they are the positives.

A model learns from cases whose labels it is shown. This is called **fitting**, and those cases are the **training set**. We judge it on other cases, a **test set**. Here, each return was scored by a model that was not fitted on it.

We compare two common kinds of model, **logistic regression** and **naive Bayes**. You need not know how they work: `ROCAnalyzer` needs only the labels and the scores.
"""

# %% alt="Two ROC curves on the radar data. The logistic one starts higher, and then naive Bayes rises above it."
radar = ek.datasets.radar()
models = [("Logistic", radar.bad, radar.logistic), ("Naive Bayes", radar.bad, radar.naive_bayes)]
ranking = ek.ROCAnalyzer().plot_roc_curve(models)

# %% [markdown]
"""
The dot on each curve is **Youden's point**, the point that is highest above the diagonal. It is one popular way to pick a threshold. The table gives that threshold, with its TPR and FPR.

Naive Bayes has the larger area, 0.935 against 0.902. But is it better if you can accept only a few false alarms? Let us magnify the left edge. `ek.sweep` counts the outcomes at every threshold. `constrained` picks the threshold that finds the most positives within a limit, here a limit on the FPR.
"""

# %% alt="The left edge of the two curves, up to a false positive rate of 0.1. The logistic one starts higher, and naive Bayes crosses it near 0.03."
edge = ek.plots.panels()
for name, labels, model_scores in models:
    curve = ek.sweep(labels, model_scores)
    ek.plots.roc(curve, edge, label=name).set_xlim(-0.002, 0.1)
    for limit in [0, 0.05]:
        print(f"{name}, FPR at most {limit}: TPR {curve.constrained(max_fpr=limit).recall:.2f}")
plt.show()

# %% [markdown] place="crossing_curves"
"""
The curves cross. If no false alarm is allowed, the logistic model finds more: its TPR is 0.67 against 0.52. If the FPR may be 0.05, naive Bayes finds more: 0.82 against 0.75. So when curves cross, find your limit on the horizontal axis, and take the curve that is higher there.
"""

# %%
ek.quiz("two_rankings")

# %% [markdown]
"""
## Exercise

Return the point `(fpr, tpr)` for one threshold. `y_true` holds the labels, and `y_score` holds the scores.

Two NumPy tools help, here and in later chapters. A condition in square brackets selects cases: `y_score[y_true == 0]` holds only the negatives' scores. And the mean of an array of `True` and `False` is the share that is `True`.
"""

# %%
def roc_point(y_true, y_score, threshold):
    return None  # Your answer goes here.


ek.check(roc_point)

# %% [markdown]
"""
<details><summary>Hint</summary>

Start with `flagged = y_score >= threshold`. The FPR is the share of the negatives that are flagged, and the TPR is the share of the positives that are flagged.

</details>
<details><summary>Solution</summary>

```python
def roc_point(y_true, y_score, threshold):
    flagged = y_score >= threshold
    return flagged[y_true == 0].mean(), flagged[y_true == 1].mean()
```

</details>
"""

# %% [markdown]
"""
## What to remember

The operator who reports more aircraft may only be at another point on the same curve. She sees better only if her curve is higher.

- An ROC curve plots TPR against FPR at every threshold.
- The model sets the curve, and the threshold picks a point on it.
- Fit a model on the training set, and judge it on the test set.
- When curves cross, compare them at the false positive rate that you will use.
"""

# %% [markdown]
"""
## Practise

Here is a short round of questions with fresh numbers. If you pass it, you can skip the lesson. You may stop after it: the parts below are optional.

Next: [3. What AUC means](03_auc_intuition.ipynb).
"""

# %%
ek.review(chapters=2)

# %% [markdown]
"""
## d′ and the criterion

Psychologists and engineers use the two terms in this section. The rest of the course does not need them.

**Signal detection theory** draws the scores of noise and of signal as two bell curves (normal distributions). The **spread** of a bell curve is its standard deviation: roughly, how far a typical score lies from the centre.

The distance between the two centres, divided by the spread of the noise, is **d′** ("d prime"). It measures how well the signal is separated from the noise. Below, the centres are at 0 and 1.5 and the spread is 1, so d′ is 1.5. The threshold is called the **criterion**.

**Predict:** which of the two changes the ROC curve, the criterion or d′? **Drag the criterion**, the vertical line. Then **slide "Separation d′" to 0**. Last, **press "Reset" and slide "Spread of the signal" to 2**.
"""

# %%
ek.widgets.SignalAndNoise()

# %% [markdown]
"""
<details><summary>Answer</summary>

The criterion only moves the point along the curve. d′ changes the curve itself. At 0 the two bell curves are the same, so the ROC curve is the diagonal and the AUC is 0.5.

With a wider signal, the curve is no longer symmetric: it rises steeply at the left, and then reaches the top only slowly. So ROC curves can differ in shape as well as in area.

</details>

## Fit two models, and choose a threshold

In the lesson, the scores were ready. Here we make them ourselves. We simulate 1,000 cases, of which about one in ten is positive. Each row of `X` holds one case's measurements, called **features**. `y` holds the labels.

A model can learn details that hold only for its training set, which is called **overfitting**. So we keep 30% of the cases away from it, as the test set. The split is random, and `random_state` makes it the same in every run.
"""

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

X, y = ek.create_imbalanced_dataset()
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=42)
print(f"{len(y):,} cases: {len(y_train)} in the training set, {len(y_test)} in the test set")
print(f"Positives in the test set: {y_test.sum()}")
print(f"Accuracy of always saying no: {np.mean(y_test == 0):.3f}")

# %% [markdown]
"""
We fit two kinds of model on the training set:

- **Logistic regression** multiplies each feature by a weight and adds up the results. It turns that sum into a score between 0 and 1.
- A **decision tree** asks a few yes-or-no questions about the features, here at most five. Cases with the same answers form a group, called a leaf. A leaf's score is the share of positives among its training cases.

`predict` flags the cases whose score is above 0.5. Here is each model's confusion matrix on the test set.
"""

# %% alt="The logistic regression's confusion matrix has 10 hits, 22 misses, 6 false alarms and 262 true negatives."
logistic = LogisticRegression(random_state=42).fit(X_train, y_train)

evaluator = ek.ModelEvaluator()
result = evaluator.plot_confusion_matrix(y_test, logistic.predict(X_test), title="Logistic")

# %% alt="The tree's confusion matrix has 12 hits, 20 misses, 5 false alarms and 263 true negatives."
tree = DecisionTreeClassifier(max_depth=5, random_state=42).fit(X_train, y_train)

result = evaluator.plot_confusion_matrix(y_test, tree.predict(X_test), title="Tree")

# %% [markdown]
"""
The tree is a little more accurate, 0.917 against 0.907. It finds 12 of the 32 positives, and the logistic regression finds 10. Neither is much more accurate than always saying no, at 0.893.

But a confusion matrix shows only one threshold. To see them all, we need the scores. `predict_proba` gives a column for each class, and `[:, 1]` takes the column of the positive class.
"""

# %% alt="Two ROC curves. The logistic regression's lies above the tree's for most false positive rates."
logistic_scores = logistic.predict_proba(X_test)[:, 1]
tree_scores = tree.predict_proba(X_test)[:, 1]

analyzer = ek.ROCAnalyzer()
ranking = analyzer.plot_roc_curve(
    [("Logistic", y_test, logistic_scores), ("Tree", y_test, tree_scores)]
)

# %% [markdown] stated={"0.59": "0.938 − 0.347"}
"""
On average over the thresholds, the logistic regression is the better model here: its AUC is 0.871, and the tree's is 0.72. The tree is ahead only in one small part of the curve. All cases in a leaf share one score, so the tree's curve is only a few straight lines.

### Three "best" thresholds

A curve does not tell you which of its points to use. Three rules are popular:

- **Youden's point** has the greatest J = TPR − FPR, which is the height above the diagonal. It is the dot on each curve above. For the logistic regression, J = 0.938 − 0.347, or about 0.59.
- The **closest corner** rule takes the point nearest to the top left.
- **Best F1** takes the point with the highest F1 score.

It is often said that the first two are the same. **Press "Youden", "Closest corner" and "Best F1"**, and see whether that is true.
"""

# %%
ek.explore(y_test, logistic_scores, panels=["roc", "matrix", "metrics"], optima=["youden", "closest", "f1"])

# %% [markdown]
"""
<details><summary>Answer</summary>

The three rules give three different thresholds. Youden's point has 2 misses and 93 false alarms. The closest corner has 6 and 66, and the best F1 has 13 and 20.

</details>

None of these rules asks what an error costs you, but each makes that choice for you. Take Youden's J. The test set has 32 positives and 268 negatives. One more miss lowers J by 1/32, and one more false alarm lowers it by 1/268. So J counts one miss as 268 / 32 = 8.4 false alarms. That number comes from the sizes of the classes, and may not suit your problem.
"""

# %%
sw = ek.sweep(y_test, logistic_scores)
rules = {"Youden": "youden", "Closest corner": "closest", "Best F1": "f1"}
for name, rule in rules.items():
    best = sw.best(rule)
    print(f"{name}: threshold {best.threshold_text}, {best.fn} misses, {best.fp} false alarms")
print(f"Negatives for each positive: {sw.negatives} / {sw.positives} = {sw.negatives / sw.positives:.1f}")

# %% [markdown]
"""
We chose these thresholds on the test set, only to compare the rules. In real work, choose the threshold on other cases. Chapter 4 shows why.

For a full view of one model, the analyzer draws four panels. The first is the ROC curve. The next two show how precision, recall and F1 change with the threshold. The last plots precision against recall: chapter 5 explains it, and its "AP".
"""

# %% alt="Four panels: the ROC curve, precision and recall by threshold, F1 by threshold, and the precision-recall curve."
best_threshold, best_f1 = analyzer.plot_threshold_analysis(y_test, logistic_scores, "Logistic")

# %% [markdown]
"""
**Exercise.** Return Youden's J from the four counts.
"""

# %%
def youden_j(tp, fp, fn, tn):
    return None  # Your answer goes here.


ek.check(youden_j)

# %% [markdown]
"""
<details><summary>Hint</summary>

J is TPR minus FPR. Each rate is a share of one row of the confusion matrix.

</details>
<details><summary>Solution</summary>

```python
def youden_j(tp, fp, fn, tn):
    return tp / (tp + fn) - fp / (fp + tn)
```

</details>
"""

# %% [markdown]
"""
**Read the code.** [`evalkit/roc.py`](../evalkit/roc.py) counts at every threshold, and [`evalkit/analyzer.py`](../evalkit/analyzer.py) has `ROCAnalyzer`. This is the code that ran above.

## In scikit-learn

Here we fit a logistic regression to simulated cases, and find its ROC curve and Youden's point. `predict_proba(X_test)[:, 1]` gives the scores of the test set. `roc_curve` returns three arrays, with one entry for each point.
"""

# %% tags=["scikit-learn"] alt="scikit-learn's ROC curve for the logistic regression, with AUC 0.87, and the diagonal."
import matplotlib.pyplot as plt
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import RocCurveDisplay, roc_curve
from sklearn.model_selection import train_test_split

# Replace these two lines with your own training set and test set.
X, y = make_classification(1000, n_informative=10, n_redundant=0, weights=[0.9, 0.1], random_state=42)
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=42)

y_score = LogisticRegression().fit(X_train, y_train).predict_proba(X_test)[:, 1]
fpr, tpr, thresholds = roc_curve(y_test, y_score)
best = (tpr - fpr).argmax()  # The position of the greatest J.
print(f"Youden's point: threshold {thresholds[best]:.5f}, TPR {tpr[best]:.3f}, FPR {fpr[best]:.3f}")
RocCurveDisplay.from_predictions(y_test, y_score, plot_chance_level=True)
plt.show()

# %%
ek.quiz("curve_input")

# %% [markdown]
"""
Take care with these:

- **Pass scores, even to `from_predictions`.** The 0s and 1s from `predict` are accepted with no warning, but they show only one threshold. If a model has no `predict_proba`, use its `decision_function`.
- **FPR comes first** in the result, then TPR.
- **The first threshold is `inf`**, infinity. It flags nobody, and gives the point at the bottom left.
- **Some thresholds are left out**, because they do not change the shape of the curve. Pass `drop_intermediate=False` to get them all.
"""

# %% [markdown]
"""
## Your own data

Drag the threshold through the scores where your two classes overlap, and watch the point move along the curve. Where does the curve stop rising steeply? Could you accept the FPR at Youden's point, which the second figure marks?
"""

# %% tags=["needs-python"]
mine = ek.my_data()
ek.explore(
    mine.y_true, mine.y_score, panels=["scores", "roc"],
    threshold=mine.threshold, prevalence=mine.prevalence, **mine.options,
)

# %% alt="The ROC curve of your model, with Youden's point marked."
my_ranking = ek.ROCAnalyzer().plot_roc_curve([(mine.model, mine.y_true, mine.y_score)], **mine.options)

# %% [markdown] tags=["facts"]
"""
## Sources

- Fawcett (2006). [An introduction to ROC analysis](https://doi.org/10.1016/j.patrec.2005.10.010). *Pattern Recognition Letters* 27, 861–874. Read this one first.
- Youden (1950). Index for rating diagnostic tests. *Cancer* 3, 32–35.
- Peterson, Birdsall and Fox (1954). [The theory of signal detectability](https://doi.org/10.1109/TIT.1954.1057460). *Transactions of the IRE Professional Group on Information Theory* 4(4), 171–212.
- Tanner and Swets (1954). [A decision-making theory of visual detection](https://doi.org/10.1037/h0058700). *Psychological Review* 61, 401–409.
- Green and Swets (1966). *Signal Detection Theory and Psychophysics*. Wiley.
- Lusted (1971). Signal detectability and medical decision-making. *Science* 171, 1217–1219.
- DeLong, DeLong and Clarke-Pearson (1988). [Comparing the areas under two or more correlated receiver operating characteristic curves: a nonparametric approach](https://doi.org/10.2307/2531595). *Biometrics* 44, 837–845.
- Spackman (1989). [Signal detection theory: valuable tools for evaluating inductive learning](https://doi.org/10.1016/B978-1-55860-036-2.50047-3). *Proceedings of the Sixth International Workshop on Machine Learning*, 160–163.
- Bradley (1997). [The use of the area under the ROC curve in the evaluation of machine learning algorithms](https://doi.org/10.1016/S0031-3203%2896%2900142-2). *Pattern Recognition* 30, 1145–1159.
- Sigillito, Wing, Hutton and Baker (1989). [Ionosphere](https://doi.org/10.24432/C5W01B). UCI Machine Learning Repository, CC BY 4.0.

Chapter 3 lists Bamber, and Hanley and McNeil. Chapter 4 lists Provost and Fawcett.

Next: [3. What AUC means](03_auc_intuition.ipynb).
"""
