# %% [markdown]
"""
# 2. The ROC curve, and where it came from

Two radar operators watch the same screen. One reports more aircraft, and more false alarms too. Is she better, or only bolder?

By the end of this chapter you can build an ROC curve by hand, tell a detector's skill from its threshold, and compare two curves that cross.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_curve
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

import evalkit as ek

# %% [markdown]
"""
## Take the night watch

A radar receiver hisses with noise. An aircraft adds a bump to the trace, but noise makes bumps as well. Two rates describe how you cope:

- The **true positive rate** (TPR) is the share of aircraft that you report. It is chapter 1's recall.
- The **false positive rate** (FPR) is the share of empty skies in which you report one. It is 1 minus specificity, and *not* the share of your alarms that are false.

The ROC plot has FPR across and TPR up, so your way of working is one point on it.
"""

# %%
ek.quiz("jumpy_operator")

# %% [markdown]
"""
Below are three short watches of simulated returns. Look at the height of the trace on the dotted line, and make your call. **Follow each watch's orders**, and see where your three points land.
"""

# %%
ek.widgets.RadarOperator()

# %% [markdown]
"""
Most likely, "miss nothing" moved you up and to the right, and "no false alarm" down and to the left. A dozen calls make a jumpy point, but in the long run all three would lie near the one curve. Your eyes did not change between watches. Your threshold did.

That curve is the **receiver operating characteristic**, or ROC curve: every pair of rates that a detector can reach by moving its threshold.
"""

# %% [markdown] tags=["facts"]
"""
## The history

The story is often told of British radar operators in the Second World War, mistaking flocks of birds for bombers and having their curves drawn. Take it as a story: we know of no wartime source for it. The problem of telling signal from noise did come from radar, and the written record starts in the 1950s.

| Year | Who | What |
|---|---|---|
| 1953, 1954 | Peterson, Birdsall and Fox | The theory of signal detectability, with ROC curves, from work for the US Army Signal Corps |
| 1954, 1966 | Tanner and Swets; Green and Swets | In human perception, sensitivity is separated from willingness to say yes |
| 1971 | Lusted | ROC curves for medical diagnosis |
| 1975, 1982 | Bamber; Hanley and McNeil | What the area under the curve means |
| 1988 | DeLong, DeLong and Clarke-Pearson | How to compare two curves from the same cases |
| 1989, 1997 | Spackman; Bradley; Provost and Fawcett | ROC curves reach machine learning |
"""

# %% [markdown]
"""
## Build one by hand

Take ten made-up returns, sorted with the highest score first. Five are aircraft.

Start at the bottom left, with nothing flagged, and lower the threshold past one return at a time. An aircraft takes you one step **up**. Noise takes you one step **right**.

**Predict** the path from the `aircraft` array. Then click the handle and press the left arrow key ten times.
"""

# %%
aircraft = np.array([1, 1, 0, 1, 1, 0, 0, 1, 0, 0])
scores = np.array([0.95, 0.85, 0.75, 0.65, 0.55, 0.45, 0.35, 0.25, 0.15, 0.05])

ek.explore(
    aircraft, scores, threshold=1, panels=["scores", "roc", "matrix"],
    optima=[], class_names=("Noise", "Aircraft"),
)

# %% [markdown]
"""
A perfect detector would climb to the top left corner before taking any step right. One that guesses would wander along the dotted diagonal. The **area under the curve**, AUC, sums this up: 1 is perfect and 0.5 is guessing. Chapter 3 is all about it.

The walk is a running total.
"""

# %%
tpr = np.cumsum(aircraft == 1) / 5
fpr = np.cumsum(aircraft == 0) / 5
print("TPR", tpr)
print("FPR", fpr)

# %% [markdown]
"""
scikit-learn gives the same points, with the starting corner added. When a positive and a negative tie, they are flagged together and the step is a diagonal.
"""

# %%
fpr, tpr, thresholds = roc_curve(aircraft, scores, drop_intermediate=False)
print("TPR", tpr)
print("FPR", fpr)

# %%
ek.quiz("curve_input")

# %% [markdown]
"""
## Skill and nerve

Detection theory pictures noise and signal as two bell curves. The distance between their centres, in units of the noise's spread, is the skill, written **d′** ("d prime"). Spread here is the standard deviation: roughly how far a typical value lies from the centre. The threshold is the nerve, called the **criterion**.

**Predict** which of the two changes the curve. Then drag the criterion, and after that the separation.
"""

# %%
ek.widgets.SignalAndNoise()

# %% [markdown]
"""
The criterion only slides the point. Separation bends the whole curve, and at zero it flattens it onto the diagonal. Now widen the signal's spread: the curve turns lopsided. Two detectors can have the same area and quite different shapes.

So the bolder operator is better only if her point lies on a higher curve.

## Curves for models

A classifier is a receiver too. We fit two on simulated data in which about one case in ten is positive, and keep some cases aside to test on.
"""

# %%
X, y = ek.create_imbalanced_dataset()
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=42)
logistic = LogisticRegression(random_state=42).fit(X_train, y_train)
tree = DecisionTreeClassifier(max_depth=5, random_state=42).fit(X_train, y_train)

print(f"Accuracy: logistic {logistic.score(X_test, y_test):.3f}, tree {tree.score(X_test, y_test):.3f}")
print(f"Always saying no: {np.mean(y_test == 0):.3f}")

# %% [markdown]
"""
The tree is a little more accurate, 0.917 against 0.907. But accuracy looks at one threshold. For the curve we need scores, which are the second column of `predict_proba`.
"""

# %% alt="Two ROC curves. The logistic regression's lies above the tree's for most false positive rates."
logistic_scores = logistic.predict_proba(X_test)[:, 1]
tree_scores = tree.predict_proba(X_test)[:, 1]

analyzer = ek.ROCAnalyzer()
ranking = analyzer.plot_roc_curve(
    [("Logistic", y_test, logistic_scores), ("Tree", y_test, tree_scores)]
)

# %% [markdown]
"""
Taken as a whole, the logistic regression ranks these cases better: AUC 0.871 against 0.72. The tree has few distinct scores, so its curve is a few straight lines.

## Three "best" thresholds

A curve does not tell you where to stand on it. Three rules are popular:

- **Youden's point** has the greatest J = TPR − FPR, the height above the diagonal.
- The **closest corner** rule takes the point nearest to the top left.
- **Best F1** balances precision and recall.

It is often said that the first two are the same. **Press the buttons** and see.
"""

# %%
ek.explore(y_test, logistic_scores, panels=["roc", "metrics"], optima=["youden", "closest", "f1"])

# %%
sw = ek.sweep(y_test, logistic_scores)
for rule in ["youden", "closest", "f1"]:
    best = sw.best(rule)
    print(f"{rule}: threshold {best.threshold_text}, {best.fn} misses, {best.fp} false alarms")
print(f"Negatives for each positive: {sw.negatives / sw.positives:.1f}")

# %% [markdown]
"""
Three rules give three thresholds, and each hides a price. Youden's rule weighs the two *rates* equally. With 8.4 negatives for each positive, that values one miss at 8.4 false alarms. Nobody decided that; it came with the data.

For a full view of one model, the analyzer draws four panels. The last plots precision against recall, and is the subject of chapter 5.
"""

# %% alt="Four panels: the ROC curve, precision and recall by threshold, F1 by threshold, and the precision-recall curve."
best_threshold, best_f1 = analyzer.plot_threshold_analysis(y_test, logistic_scores, "Logistic")

# %% [markdown]
"""
## Real radar, and curves that cross
"""

# %%
ek.quiz("two_rankings")

# %% [markdown]
"""
These real returns come from a radar in Goose Bay, Labrador, aimed at the ionosphere and not at aircraft. The positives are the "bad" returns, which show no structure there. Two models have scored each return without having been fitted on it: logistic regression, and naive Bayes, which treats each measurement as separate evidence. The right-hand panel magnifies the left edge.
"""

# %% alt="Two ROC curves on the radar data. The logistic one starts higher, and naive Bayes overtakes it."
radar = ek.datasets.radar()
curves = {
    "Logistic": ek.sweep(radar.bad, radar.logistic),
    "Naive Bayes": ek.sweep(radar.bad, radar.naive_bayes),
}
whole, edge = ek.plots.panels(2)
for name, curve in curves.items():
    ek.plots.roc(curve, whole, label=name)
    ek.plots.roc(curve, edge, label=name).set_xlim(-0.002, 0.1)
plt.show()

# %%
for name, curve in curves.items():
    strict, relaxed = curve.tp[curve.fp == 0].max(), curve.tp[curve.fp <= 11].max()
    print(f"{name}: AUC {curve.auc:.3f}; finds {strict} with no false alarm, {relaxed} with 11")

# %% [markdown]
"""
Naive Bayes has the larger area, 0.935 against 0.902. Yet with no false alarm allowed it finds 66 bad returns, and the logistic model finds 84. Allow 11 false alarms and the order flips, 103 to 95. When curves cross, the better model depends on where you will work.

## Exercises
"""

# %% [markdown]
"""
**Exercise 1.** Return the point `(fpr, tpr)` for one threshold.
"""

# %%
def roc_point(y_true, y_score, threshold):
    return None  # Your answer goes here.


ek.check(roc_point)

# %% [markdown]
"""
<details><summary>Hint</summary>

`y_score[y_true == 0]` holds the negatives' scores. The mean of an array of `True` and `False` is the share that is `True`.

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
**Exercise 2.** Return Youden's J from the four counts.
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
## What to remember

- An ROC curve plots TPR against FPR at every threshold. It needs scores, not predictions.
- The model sets the curve, and the threshold picks a point on it.
- Youden, the closest corner and best F1 are different rules, each with a hidden price for errors.
- When curves cross, compare them where you will use them.

**Read the code.** [`evalkit/roc.py`](../evalkit/roc.py) counts at every threshold, and [`evalkit/analyzer.py`](../evalkit/analyzer.py) has `ROCAnalyzer`. This is the code that ran above.
"""

# %% [markdown]
"""
## Your own data

Put your file in the same folder as this notebook: you can drag it into JupyterLab's file list. It needs a column of true outcomes, and a column of scores for each model. Then change the cell below, and run it. [Chapter 9](09_your_own_data.ipynb) has the details.
"""

# %% alt="ROC curves for the models in your file." tags=["needs-python"]
mine = ek.read_scores(
    ek.datasets.example_file(),  # Replace this with your file, such as "scores.csv".
    label=None,  # The column of true outcomes, such as "status". None lets evalkit find it.
    scores=None,  # The columns of scores, such as ["old", "new"]. None lets evalkit find them.
    pos_label=None,  # The class that you look for, such as "churned". Not needed for 0 and 1.
)
print(mine)

models = [(name, mine.y_true, scores) for name, scores in mine.scores.items()]
ranking = ek.ROCAnalyzer().plot_roc_curve(models)

# %% [markdown] tags=["facts"]
"""
## Sources

- Peterson, Birdsall and Fox (1954), *Transactions of the IRE Professional Group on Information Theory* 4(4), 171.
- Tanner and Swets (1954), *Psychological Review* 61, 401. Green and Swets (1966), *Signal Detection Theory and Psychophysics*.
- Lusted (1971), *Science* 171, 1217.
- Bradley (1997), *Pattern Recognition* 30, 1145.
- Sigillito, Wing, Hutton and Baker (1989), *Ionosphere*, UCI Machine Learning Repository, CC BY 4.0.

Next: [3. What AUC means](03_auc_intuition.ipynb).
"""
