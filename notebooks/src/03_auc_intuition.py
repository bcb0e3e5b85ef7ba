# %% [markdown] tags=["facts"]
"""
# 3. What AUC means

A colleague says that her model has an AUC of 0.8. Eighty per cent of *what*?

By the end of this chapter you can compute AUC in three ways, explain it in one sentence, and name what it cannot tell you.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
from scipy.stats import mannwhitneyu, rankdata
from sklearn.metrics import roc_auc_score

import evalkit as ek

# %% [markdown]
"""
## A tournament of pairs

Take four positives and five negatives, with made-up scores. Let every positive play every negative, and say that the pair is **won** if the positive has the higher score.

That makes 20 pairs, one for each cell of the grid below. Its rows are the positives, with the highest at the bottom. Its columns are the negatives, with the highest at the left.
"""

# %%
positives = np.array([0.9, 0.7, 0.55, 0.35])
negatives = np.array([0.6, 0.45, 0.4, 0.25, 0.1])
scores = np.concatenate([positives, negatives])
y = np.array([1] * 4 + [0] * 5)

ek.widgets.PairGrid(y, scores)

# %% [markdown]
"""
Look at the border between won and lost cells. It goes up for each positive and right for each negative: it is the ROC curve. So the cells under the curve are the pairs won, and **the area under the curve is the share of pairs won**.

Now **predict, then drag**:

1. Move the highest-scoring circle further right. Does the AUC rise?
2. Move the lowest-scoring circle right, past one square. How many cells flip?
3. Give a circle exactly the same score as a square.

<details><summary>What you should see</summary>

The first move changes nothing. Passing one square flips one cell. A tie makes the curve cut its cell in two.

</details>

In counting pairs, **a tie is half a win**.
"""

# %%
won = positives[:, None] > negatives  # One row for each positive, one column for each negative.
tied = positives[:, None] == negatives
print(f"By counting pairs: {won.mean() + tied.mean() / 2:.3f}")
print(f"From scikit-learn: {roc_auc_score(y, scores):.3f}")

# %% [markdown]
"""
Here is the sentence for your colleague. *Pick a positive and a negative at random: AUC is the chance that the positive scores higher, with ties settled by a coin.*

Notice that no threshold appears in it.
"""

# %%
ek.quiz("all_below_half")

# %%
ek.quiz("minus_sign")

# %% [markdown]
"""
## Draw pairs from real data

These are real loans from a German bank, scored by a model for the risk that each goes bad. **Draw a few single pairs**, then thousands. How many draws does it take before the share won stays near the dotted line?
"""

# %%
loans = ek.datasets.credit()
ek.widgets.RandomPairs(loans.bad, loans.logistic)

# %% [markdown]
"""
After a few hundred draws the share settles near 0.788. In about one pair in five, the model still calls the good loan the riskier one.

The half for ties is no detail. Many real scores are coarse: ratings, points, the leaves of a tree. In a classic study, a radiologist rated CT scans from 1 (surely normal) to 5 (surely abnormal).
"""

# %%
normal = np.repeat([1, 2, 3, 4, 5], [33, 6, 6, 11, 2])
abnormal = np.repeat([1, 2, 3, 4, 5], [3, 2, 2, 11, 33])
won, tied = np.mean(abnormal[:, None] > normal), np.mean(abnormal[:, None] == normal)
print(f"Won {won:.3f}, tied {tied:.3f}, AUC {won + tied / 2:.3f}")

# %% [markdown]
r"""
Counting outright wins alone gives 0.841. With half the ties it is 0.893, the figure that Hanley and McNeil published.

## The shortcut: ranks

Comparing every pair is slow, as a million cases can make hundreds of billions of pairs. Sorting is fast.

Give the lowest score rank 1, the next rank 2, and so on. A positive's rank counts the cases at or below it. Those are the negatives that it beats, plus some positives, itself included. Over all $P$ positives that surplus adds up to $1 + 2 + \dots + P$. Take it away, and the pairs won remain. With $N$ negatives:

$$\text{AUC} = \frac{\text{sum of the positives' ranks} - P(P+1)/2}{P \times N}$$
"""

# %%
ranks = rankdata(scores)  # Tied scores would share their mean rank.
pairs_won = ranks[y == 1].sum() - (1 + 2 + 3 + 4)
print("Ranks of the positives:", ranks[y == 1])
print(f"Pairs won: {pairs_won:.0f} of 20")
print(f"Mann-Whitney U: {mannwhitneyu(positives, negatives).statistic:.0f}")

# %% [markdown] stated={"100": "the positives in auc_intuition_demo"}
"""
Statisticians know that count as the **Mann-Whitney U**. Area, pairs and ranks are one number seen from three sides.

Here are all three on 1,000 simulated cases, 100 of them positive, for a good model and for one that guesses. Each class's bars have their own scale.
"""

# %% alt="The good model's two classes overlap only in part and its ROC curve is high. The chance model's overlap fully and its curve follows the diagonal."
results = ek.auc_intuition_demo()

# %% [markdown]
"""
The good model has AUC 0.915, and its positives have a mean rank of 873.81, which the formula turns into the same AUC. The chance model scores 0.535. Is that a little skill? It cannot be, since we drew both classes from the same distribution. It is luck, and chapter 6 measures how much luck to expect.

## Changing the scores
"""

# %%
ek.quiz("squared_scores")

# %%
versions = {
    "Original": loans.logistic,
    "Squared": loans.logistic**2,
    "Divided by 1,000": loans.logistic / 1000,
    "Logarithm": np.log(loans.logistic),
}
for name, version in versions.items():
    print(f"{name}: AUC {ek.roc_auc(loans.bad, version):.4f}, {np.sum(version >= 0.5)} flagged at 0.5")

# %% [markdown]
"""
Any change that keeps the order keeps the AUC. That is its strength: you can compare a probability with a credit score or a blood level.

It is also its first blind spot. These four versions flag very different numbers of loans at 0.5, and at most one can be right as a probability. AUC cannot tell them apart.

## Where the pairs are lost

The second blind spot is that AUC counts lost pairs without asking where they are. Here are two made-up rankings of the same cases, highest score first.
"""

# %% alt="Two ROC curves with the same area. One rises at once to 0.8 and then stays flat. The other is flat until a false positive rate of 0.2 and then jumps to 1."
rankings = {
    "Sure start": np.repeat([1, 0, 1], [8, 10, 2]),
    "Sure finish": np.repeat([0, 1, 0], [2, 10, 8]),
}
ax = ek.plots.panels()
for name, ranked in rankings.items():
    curve = ek.sweep(ranked, -np.arange(20))
    ek.plots.roc(curve, ax, label=name)
    print(f"{name}: AUC {curve.auc:.2f}, area up to FPR 0.2 is {curve.partial_auc(0.2):.2f}")
plt.show()

# %% [markdown]
"""
Both have AUC 0.8. The first finds eight positives in ten with no false alarm, which suits a spam filter. The second finds all ten at the price of two false alarms, which suits screening.

If only low false positive rates matter to you, measure the area there alone. That is the **partial AUC**: up to FPR 0.2 it is 0.16 for the first ranking, out of a possible 0.2, and 0 for the second.

AUC has two more blind spots. It ignores what errors cost (chapter 4) and how rare the positives are (chapter 5).

## Exercises
"""

# %% [markdown]
"""
**Exercise 1.** Return the AUC by comparing every pair. Some inputs have ties.
"""

# %%
def pair_auc(positives, negatives):
    return None  # Your answer goes here.


ek.check(pair_auc)

# %% [markdown]
"""
<details><summary>Hint</summary>

`positives[:, None] > negatives` compares every pair at once. Two `for` loops work too.

</details>
<details><summary>Solution</summary>

```python
def pair_auc(positives, negatives):
    won = np.mean(positives[:, None] > negatives)
    tied = np.mean(positives[:, None] == negatives)
    return won + tied / 2
```

</details>
"""

# %% [markdown]
"""
**Exercise 2.** Return the AUC from the positives' ranks, counted from 1, and the number of negatives.
"""

# %%
def auc_from_ranks(positive_ranks, n_negatives):
    return None  # Your answer goes here.


ek.check(auc_from_ranks)

# %% [markdown]
"""
<details><summary>Hint</summary>

If the positives held the very lowest ranks, they would win no pair. What would their ranks add up to then?

</details>
<details><summary>Solution</summary>

```python
def auc_from_ranks(positive_ranks, n_negatives):
    p = len(positive_ranks)
    return (positive_ranks.sum() - p * (p + 1) / 2) / (p * n_negatives)
```

</details>
"""

# %% [markdown] stated={"0.5": "the AUC of guessing"}
"""
## What to remember

- AUC is the share of positive-negative pairs in the right order, with ties counted half.
- It judges the order alone: 1 is perfect, 0.5 is guessing, and less than that is backwards.
- It is not accuracy, and it says nothing about any one threshold.
- Equal areas can hide very different curves, so look at the curve.

**Read the code.** In [`evalkit/roc.py`](../evalkit/roc.py), `area_under_roc` computes the AUC as an area, and `roc_auc` computes it by pairs. Each takes a few lines.
"""

# %% [markdown]
"""
## Your own data

Put your file in the same folder as this notebook: you can drag it into JupyterLab's file list. It needs a column of true outcomes, and a column of scores for each model. Then change the cell below, and run it. [Chapter 9](09_your_own_data.ipynb) has the details.
"""

# %% alt="For each model in your file, its scores and its ROC curve, beside shuffled scores." tags=["needs-python"]
mine = ek.read_scores(
    ek.datasets.example_file(),  # Replace this with your file, such as "scores.csv".
    label=None,  # The column of true outcomes, such as "status". None lets evalkit find it.
    scores=None,  # The columns of scores, such as ["old", "new"]. None lets evalkit find them.
    pos_label=None,  # The class that you look for, such as "churned". Not needed for 0 and 1.
)
print(mine)

for name, scores in mine.scores.items():
    print(f"\n{name}")
    ek.auc_intuition_demo(y_true=mine.y_true, y_scores=scores)

# %% [markdown] tags=["facts"]
"""
## Sources

- Bamber (1975), *Journal of Mathematical Psychology* 12, 387: the area is the Mann-Whitney statistic.
- Hanley and McNeil (1982), *Radiology* 143, 29: the meaning of the area, and the CT ratings.
- Hand (2009), *Machine Learning* 77, 103: the costs that AUC implies.
- Hofmann (1994), *Statlog (German Credit Data)*, UCI Machine Learning Repository, CC BY 4.0.

Next: [4. The cost of errors](04_fraud_cost.ipynb).
"""
