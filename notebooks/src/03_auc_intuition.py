# %% [markdown] tags=["facts"]
"""
# 3. What AUC means

A colleague says that her model has an AUC of 0.8. Eighty per cent of *what*?

By the end of this chapter you can compute an AUC by counting, explain it in one sentence, and say what changes it and what does not.
"""

# %% [markdown] tags=["jupyter"]
"""
**Run the cells first:** choose Run ▸ Run All Cells. Until then, you see a still picture in place of each widget.
"""

# %%
import numpy as np
from sklearn.metrics import roc_auc_score

import evalkit as ek

# %% [markdown] stated={"0.4": "a place to drag to"}
"""
## Count the pairs

Take four positives and five negatives, with made-up scores. Compare every positive with every negative. We say that a pair is **won** if the positive has the higher score, and **lost** if the negative has the higher score.

That makes 4 × 5 = 20 pairs, one for each cell (small box) of the grid below. The pairs won are shaded. The rows are the positives, with the highest score at the bottom. The columns are the negatives, with the highest score at the left.

In the chart of scores, circles are positives and squares are negatives. **Predict** what each move does to the AUC, and **then drag**:

1. Move the circle at 0.9 further right.
2. Move the circle at 0.2 to about 0.4, so that it passes one square.
3. Move the same circle on to 0.5, exactly under a square.
"""

# %%
positives = np.array([0.9, 0.8, 0.6, 0.2])
negatives = np.array([0.7, 0.5, 0.3, 0.1, 0.05])
scores = np.concatenate([positives, negatives])
y = np.array([1] * 4 + [0] * 5)

ek.widgets.PairGrid(y, scores)

# %% [markdown] place="count_pairs" stated={"17": "the pairs won after the second move", "0.85": "17 / 20", "0.875": "17.5 / 20"}
"""
<details><summary>Answer</summary>

1. Nothing changes. That circle had already won all its pairs, and winning by more changes nothing.
2. One cell changes from lost to won. Now 17 of the 20 pairs are won, and the AUC is 0.85.
3. The two scores are equal, which is called a tie. The curve cuts that cell in half, and the AUC is 0.875.

</details>

Look at the border between the won and the lost cells. It goes up for each positive and right for each negative, so it is the ROC curve of chapter 2. The cells under the curve are the pairs won. So **the area under the curve is the share of pairs won**, and **a tie counts as half a win**.

Here is the count for the scores that we started with.
"""

# %%
pairs_won = 0
for positive in positives:
    pairs_won += np.sum(positive > negatives) + np.sum(positive == negatives) / 2
pairs = len(positives) * len(negatives)
print(f"By counting pairs: {pairs_won:g} / {pairs} = {pairs_won / pairs:.3f}")
print(f"From scikit-learn: {roc_auc_score(y, scores):.3f}")

# %% [markdown]
"""
Notice that we used no threshold. So an AUC is not an accuracy.
"""

# %%
ek.quiz("all_below_half")

# %% [markdown]
"""
## Draw pairs from real data

These are real loans from a German bank. A **bad** loan, one that was not repaid as agreed, is a positive. A logistic regression has scored the risk of each loan.

If the AUC is the share of pairs won, it is also the probability that a random pair is won. We can test that.

To "draw" a pair means to pick it at random. **Press "Draw a pair"** a few times, and **then "Draw 1,000"**. How close does the share won come to the AUC, which is the dotted line?
"""

# %%
loans = ek.datasets.credit()
ek.widgets.RandomPairs(loans.bad, loans.logistic)

# %% [markdown] stated={"0.03": "over two standard errors of a share of 0.788 in 1,000 draws", "100": "the positives in auc_intuition_demo"}
"""
<details><summary>Answer</summary>

With a few pairs, the share jumps up and down. After a thousand, it is nearly always within 0.03 of the AUC, 0.788. So in about one pair in five, the model gives the good loan the higher risk.

</details>

## See the AUC in the scores

Now a larger example: 1,000 simulated cases, 100 of them positive. We compare a good model with a "chance model", which only guesses. The first two charts are histograms of their scores. As in chapter 1, each class has its own scale.
"""

# %% alt="The good model's two classes overlap only in part and its ROC curve is high. The chance model's overlap fully and its curve follows the diagonal."
results = ek.auc_intuition_demo()

# %% [markdown] place="match_curve"
"""
A pair can be lost only where the two classes overlap. The good model's classes overlap a little, so its curve is high, and its AUC is 0.915. The table gives that number twice: "Library AUC" is the area, and "Pair-count AUC" is the share of pairs won. You need its last column only in the optional part on ranks.

The chance model's classes overlap fully, so it wins about half of the pairs, and its curve follows the diagonal. Does its AUC of 0.535 show a little skill? No: we drew the scores of both classes in the same random way. The difference from 0.5 is **luck**: it depends on which cases happened to be in this test set. Chapter 6 measures how much luck to expect.

## What changes an AUC?
"""

# %%
ek.quiz("squared_scores")

# %% [markdown]
"""
Let us try that on the loans. We also try dividing the scores, and reversing their order.
"""

# %%
risk = loans.logistic
versions = {"Original": risk, "Squared": risk**2, "Divided by 1,000": risk / 1000, "Reversed": 1 - risk}
for name, version in versions.items():
    print(f"{name}: AUC {roc_auc_score(loans.bad, version):.3f}, {np.sum(version >= 0.5)} flagged at 0.5")

# %% [markdown] place="what_changes_auc"
"""
**Any change that keeps the order of the scores keeps the AUC.** The first three versions have the same AUC, although the threshold 0.5 flags 228 loans in one and none in another. So the AUC does not tell you which threshold to use. It also does not tell you whether a score of 0.5 means a 50% risk.

Reversing the order turns every pair won into a pair lost. The AUC becomes 1 − 0.788 = 0.212.

The AUC also depends on the cases. Take the breast tumours of chapter 1, now scored by a naive Bayes model. Imagine a specialist who is sent only the unclear samples: those whose nuclei have a radius that is neither small nor large.
"""

# %%
tumours = ek.datasets.breast_cancer()
clinics = {"All samples": tumours, "Radius 13 to 15": tumours[tumours.radius.between(13, 15)]}
for name, cases in clinics.items():
    auc = roc_auc_score(cases.malignant, cases.naive_bayes)
    print(f"{name}: AUC {auc:.3f}, so {1 - auc:.1%} of the pairs are lost")

# %% [markdown]
"""
No score has changed, yet the AUC falls from 0.987 to 0.947. The share of pairs lost is four times as large. The easy pairs, such as a cancer with very large nuclei against a benign tumour with very small ones, are no longer there to win. In the same way, adding easy cases raises an AUC.

So **an AUC belongs to a model and a mix of cases**. AUCs from different data do not tell you which model is better. To compare two models, score the same cases with both.

## Exercise

`positives` and `negatives` hold the scores of each class. Return the AUC by comparing every pair. Some inputs have ties.
"""

# %%
def pair_auc(positives, negatives):
    return None  # Your answer goes here.


ek.check(pair_auc)

# %% [markdown]
"""
<details><summary>Hint</summary>

Take one positive at a time, as we did above. Count the negatives that it beats, and half of those that it ties with. At the end, divide by the number of pairs.

</details>
<details><summary>Solution</summary>

```python
def pair_auc(positives, negatives):
    pairs_won = 0
    for positive in positives:
        pairs_won += np.sum(positive > negatives) + np.sum(positive == negatives) / 2
    return pairs_won / (len(positives) * len(negatives))
```

</details>
"""

# %% [markdown] stated={"80%": "the same", "0.5": "the chance level"}
"""
## What to remember

Your colleague's 0.8 is 80% of the *pairs*. Pick one positive and one negative at random: the AUC is the probability that the positive has the higher score, with a tie counted as half.

- It judges only the order: 1 is perfect, and guessing gives about 0.5. An AUC far below 0.5 usually means that the scores or the labels are reversed.
- It is not accuracy, and it does not tell you which threshold to use.
- Easier cases give a higher AUC. Compare models only on the same cases.
"""

# %% [markdown]
"""
## Practise

Here is a short round of questions with fresh numbers. If you pass it, you can skip the lesson. You may stop after it: the parts below are optional.

Next: [4. The cost of errors](04_fraud_cost.ipynb).
"""

# %%
ek.review(chapters=3)

# %% [markdown]
"""
## When many scores are tied

Ties can matter a lot. Many real scores have only a few possible values, such as ratings of one to five stars. In a well-known example from Hanley and McNeil, a doctor rated CT scans (medical X-ray images) from 1 (surely normal) to 5 (surely abnormal).

`abnormal[:, None]` turns a row of scores into a column. Comparing that column with a row compares every pair, like the grid in the lesson.
"""

# %%
# Of the normal scans, 33 were rated 1, six were rated 2, and so on.
normal = np.array([1] * 33 + [2] * 6 + [3] * 6 + [4] * 11 + [5] * 2)
abnormal = np.array([1] * 3 + [2] * 2 + [3] * 2 + [4] * 11 + [5] * 33)
won = np.mean(abnormal[:, None] > normal)
tied = np.mean(abnormal[:, None] == normal)
print(f"Won {won:.3f}, tied {tied:.3f}, AUC {won + tied / 2:.3f}")

# %% [markdown]
"""
The wins alone give 0.841. With half of the ties it is 0.893, which is the AUC that Hanley and McNeil published.

## A faster way: ranks

Comparing every pair is slow, because a million cases can make hundreds of billions of pairs. Sorting is fast.

Sort our nine cases. Give the lowest score **rank** 1, the next rank 2, and so on. With no ties, a case's rank is the number of cases at or below it. For a positive, those are the negatives that it beats, and some positives, including itself:

| Score | Class | Rank | Positives at or below it | Negatives below it (pairs won) |
|---|---|---|---|---|
| 0.05 | Negative | 1 | | |
| 0.1 | Negative | 2 | | |
| 0.2 | **Positive** | **3** | 1 | 2 |
| 0.3 | Negative | 4 | | |
| 0.5 | Negative | 5 | | |
| 0.6 | **Positive** | **6** | 2 | 4 |
| 0.7 | Negative | 7 | | |
| 0.8 | **Positive** | **8** | 3 | 5 |
| 0.9 | **Positive** | **9** | 4 | 5 |
| Sum | **Positives** | **26** | 10 | 16 |
"""

# %%
from scipy.stats import rankdata

ranks = rankdata(scores)  # Tied scores would share their mean rank.
rank_sum = ranks[y == 1].sum()
print("Scores, lowest first:", np.sort(scores))
print(f"Sum of the positives' ranks: {rank_sum:.0f}")
print(f"Pairs won: {rank_sum:.0f} - 10 = {rank_sum - 10:.0f} of 20")

# %% [markdown] stated={"873.81": "the lesson's table", "100": "the positives there"}
r"""
The fourth column is always 1, 2, 3 and so on, whatever the scores are. With $P$ positives it adds up to $P(P+1)/2$, here 4 × 5 / 2 = 10. Subtract that from the sum of the ranks, and the pairs won remain. With $N$ negatives there are $P \times N$ pairs, so:

$$\text{AUC} = \frac{\text{sum of the positives' ranks} - P(P+1)/2}{P \times N}$$

For our nine cases, that is (26 − 10) / 20 = 0.8. In statistics, the number of pairs won is called the **Mann-Whitney U**. So the area, the pairs and the ranks are three ways to compute the same number.

In the lesson's table, the good model's 100 positives have a mean rank of 873.81. That makes a sum of $87{,}381$, and $(87{,}381 - 5{,}050) / (100 \times 900) = 0.915$, its AUC.

**Exercise.** Return the AUC from the positives' ranks, counted from 1, and the number of negatives.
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

# %% [markdown]
"""
**Read the code.** In [`evalkit/roc.py`](../evalkit/roc.py), `area_under_roc` computes the AUC as an area, and `share_of_pairs_won` computes it by pairs. Each takes a few lines.

## Equal areas, different curves

The AUC does not tell you where the pairs are lost. Here are two made-up rankings of the same twenty cases. Each lists the labels, with the highest score first.
"""

# %% alt="Two ROC curves with the same area. One rises at once to 0.8 and then stays flat. The other is flat until a false positive rate of 0.2 and then jumps to 1."
import matplotlib.pyplot as plt

rankings = {
    "Good start": [1] * 8 + [0] * 10 + [1] * 2,
    "Good finish": [0] * 2 + [1] * 10 + [0] * 8,
}
falling_scores = np.arange(20, 0, -1)  # 20, 19, ..., 1
ax = ek.plots.panels()
for name, labels in rankings.items():
    ek.plots.roc(ek.sweep(labels, falling_scores), ax, label=name)
plt.show()

# %% [markdown]
"""
Both have AUC 0.8. The first finds eight of the ten positives with no false alarm, which suits a spam filter. The second finds all ten with two false alarms, which suits cancer screening.

If only low false positive rates matter to you, measure the area there alone. That is the **partial AUC**. Up to FPR 0.2, the first curve has height 0.8, so its area is 0.2 × 0.8 = 0.16. The second has area 0.
"""

# %%
for name, labels in rankings.items():
    print(f"{name}: area up to FPR 0.2 is {ek.sweep(labels, falling_scores).partial_auc(0.2):.2f}")

# %% [markdown]
"""
## Two more questions

Both describe mistakes that are easy to make at work.
"""

# %%
ek.quiz("minus_sign")

# %%
ek.quiz("two_hospitals")

# %% [markdown]
"""
## In scikit-learn

Here is the AUC of our nine cases from scikit-learn, and again from SciPy's Mann-Whitney test. Its result, U, is the number of pairs won.
"""

# %% tags=["scikit-learn"]
import numpy as np
from scipy.stats import mannwhitneyu
from sklearn.metrics import roc_auc_score

# Replace these two lines with your own labels and scores.
y = np.array([1, 1, 1, 1, 0, 0, 0, 0, 0])
scores = np.array([0.9, 0.8, 0.6, 0.2, 0.7, 0.5, 0.3, 0.1, 0.05])

print(f"From scikit-learn: {roc_auc_score(y, scores):.3f}")

positives, negatives = scores[y == 1], scores[y == 0]
u = mannwhitneyu(positives, negatives).statistic
print(f"From SciPy: U = {u:g}, AUC {u / (len(positives) * len(negatives)):.3f}")

# %% [markdown]
"""
Take care with these:

- **Pass scores**, such as `model.predict_proba(X_test)[:, 1]`. The result of `predict` gives a different number, and usually a lower one.
- **`roc_auc_score` has no `pos_label`.** It takes the label that sorts last as positive. With the labels "fraud" and "genuine", that is "genuine". To be safe, pass `y == "fraud"`.
- **With `max_fpr`, it does not return the area up to that FPR.** It rescales that area, as McClish proposed, so that guessing gets 0.5 and a perfect model gets 1. Both numbers are called "partial AUC", so say which you report.
- **Give `mannwhitneyu` the positives first.** In the other order, it counts the pairs lost.
"""

# %% [markdown]
"""
## Your own data

The first cell gives the AUC of all your rows, beside that of shuffled scores. The grid below it has room for only a few of your cases, so its AUC is not your model's. Find the pairs that are lost there. Do they come from a few badly scored cases, or from many close ones?
"""

# %% alt="Your model's scores and its ROC curve, beside shuffled scores." tags=["needs-python"]
mine = ek.my_data()
my_aucs = ek.auc_intuition_demo(y_true=mine.y_true, y_scores=mine.y_score, **mine.options)

# %%
ek.widgets.PairGrid(mine.y_true, mine.y_score, **mine.options)

# %% [markdown] tags=["facts"]
"""
## Sources

- Bamber (1975). [The area above the ordinal dominance graph and the area below the receiver operating characteristic graph](https://doi.org/10.1016/0022-2496%2875%2990001-2). *Journal of Mathematical Psychology* 12, 387–415. It links the area to the Mann-Whitney U.
- Hanley and McNeil (1982). [The meaning and use of the area under a receiver operating characteristic (ROC) curve](https://doi.org/10.1148/radiology.143.1.7063747). *Radiology* 143, 29–36. It has the CT ratings.
- McClish (1989). [Analyzing a portion of the ROC curve](https://doi.org/10.1177/0272989X8900900307). *Medical Decision Making* 9, 190–195.
- Hand (2009). [Measuring classifier performance: a coherent alternative to the area under the ROC curve](https://doi.org/10.1007/s10994-009-5119-5). *Machine Learning* 77, 103–123. A criticism of AUC.
- Hofmann (1994). [Statlog (German Credit Data)](https://doi.org/10.24432/C5NC77). UCI Machine Learning Repository, CC BY 4.0.

Next: [4. The cost of errors](04_fraud_cost.ipynb).
"""
