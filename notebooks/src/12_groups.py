# %% [markdown] stated={"12": "the chapter's number"}
"""
# 12. Groups

A bank refuses a loan when its model's score is too high. It uses the same model and the same threshold for everyone. A young customer, who would have repaid, is refused and says: "This happens more often to people of my age." Can that be true? And if it is true, what should the bank change?

By the end of this chapter you can measure a model in each group, with intervals, and explain why several reasonable meanings of "fair" cannot all hold together.
"""

# %% [markdown] tags=["jupyter"]
"""
**Run the cells first:** choose Run ▸ Run All Cells. Until then, you see a still picture in place of each widget.
"""

# %%
import numpy as np
import pandas as pd
from scipy.stats import binomtest
from sklearn.metrics import confusion_matrix

import evalkit as ek

# %% [markdown]
"""
## Two groups of sixteen

Here are two made-up groups. A filled circle ● is a positive: a person who will not repay. An empty square □ is a negative: a person who will repay. The model gives only two scores, and the bank flags, and so refuses, everyone with the high one.

| | Score 0.25: accepted | Score 0.75: refused |
|---|---|---|
| Group A | ●□□□ ●□□□ ●□□□ | ●●●□ |
| Group B | ●□□□ | ●●●□ ●●●□ ●●●□ |

The scores are perfectly calibrated in both groups. Among people with the low score, one in four is positive. Among people with the high score, three in four are.

**Count.** In each group, how many people would repay? How many of *them* are refused?
"""

# %%
ek.quiz("same_score_same_errors")

# %% [markdown]
"""
This function finds the rates that we will compare. We give it the four counts of each group.
"""

# %%
def rates(tn, fp, fn, tp):
    return {
        "Base rate": (tp + fn) / (tn + fp + fn + tp),
        "Share flagged": (tp + fp) / (tn + fp + fn + tp),
        "False positive rate": fp / (fp + tn),
        "False negative rate": fn / (fn + tp),
        "Precision": tp / (tp + fp),
    }


print(pd.DataFrame({"A": rates(tn=9, fp=1, fn=3, tp=3), "B": rates(tn=3, fp=3, fn=1, tp=9)}).round(3))

# %% [markdown]
"""
The bank says: "A refusal is right 75% of the time in both groups." A good customer in group B says: "People like me are refused 50% of the time, and in group A only 10%." Both have counted correctly. They use different meanings of "fair". In the table below, *parity* means "being equal".

| Meaning | What is equal in the groups | The idea behind it |
|---|---|---|
| **Demographic parity**, or statistical parity | The share flagged | In each group, the same share of people get a loan |
| **Equal error rates**, or equalised odds | The false positive rate, and also the false negative rate | People who will act in the same way have the same chance of a loan |
| **Equal precision**, or predictive parity | Precision | A refusal is equally often right |
| **Calibration in each group** | The share of positives at each score, which equals that score | A score means the same for everyone |

A weaker form of equal error rates is **equal opportunity**. It asks only that people who deserve the good outcome get it equally often. Here those are the people who would repay, so it means equal false positive rates.

## Real loans

These are the German loans of [chapter 8](08_choosing_a_metric.ipynb), now with each borrower's age. A miss costs 5 and a false alarm 1, so the threshold for calibrated scores is 1/6, or about 0.17. The model used the age as one of its features.
"""

# %%
loans = ek.datasets.borrowers()
loans["group"] = np.where(loans.age <= 25, "Up to 25", "Over 25")
loans["refused"] = loans.logistic >= 0.17

by_group = {}
for name, group in loans.groupby("group"):
    tn, fp, fn, tp = confusion_matrix(group.bad, group.refused).ravel()
    by_group[name] = rates(tn, fp, fn, tp)
print(pd.DataFrame(by_group).round(3))

# %% [markdown]
"""
The young customer is right. Of the young people who repaid, this rule would refuse 60%. Of the older people who repaid, it would refuse 40%. In this sample the other error goes the other way: an older person who will not repay is accepted a little more often. But that gap is small enough to be luck.

### Could it be luck?

A group is smaller than the whole data set, so its rates are less certain. Give each rate an interval, as in [chapter 6](06_uncertainty.ipynb).
"""

# %%
repaid = loans[loans.bad == 0]
for name, group in repaid.groupby("group"):
    low, high = binomtest(group.refused.sum(), len(group)).proportion_ci(method="wilson")
    print(f"{name}: {group.refused.sum()} of {len(group)} refused, 95% interval {low:.0%} to {high:.0%}")

# %% [markdown]
r"""
To compare the groups, we need an interval for the **gap** between them. We could use the bootstrap, but there is a short formula.

1. The **variance** measures the sampling noise of a rate. For a rate $r$ from $n$ people, it is about $r(1 - r)/n$. That is $0.6 \times 0.4 / 110 = 0.0022$ for the young, and $0.4 \times 0.6 / 590 = 0.0004$ for the others.
2. The groups hold different people, so we add their variances. The square root of the sum is the **standard error**, the typical size of the luck in the gap: $\sqrt{0.0026} = 0.051$.
3. In 95% of samples, luck moves the gap by less than 1.96 standard errors. So the interval reaches $1.96 \times 0.051 = 0.10$ to each side.
"""

# %%
rate = repaid.groupby("group").refused.mean()
size = repaid.groupby("group").size()
gap = rate["Up to 25"] - rate["Over 25"]
margin = 1.96 * np.sqrt(np.sum(rate * (1 - rate) / size))
print(f"Gap {gap:.2f}, 95% interval {gap - margin:.2f} to {gap + margin:.2f}")

# %% [markdown]
"""
The interval for the gap runs from 0.10 to 0.30, so luck is not a good explanation. This formula needs about ten or more people of each kind, refused and accepted, in each group. And choose your groups before you look: if you try many, some gap will appear by luck.
"""

# %%
ek.quiz("small_group")

# %% [markdown]
"""
## One threshold, or one each?

Try to make the groups equal. A positive is a bad loan, and a flagged person is refused.

1. **Drag either threshold.** Both move together. What happens at the far left, where everyone is refused?
2. Go back to 0.17 and press **One for each group**. **Predict:** if you make the false positive rates equal, will the other rates be equal too? Then **drag the threshold of "Up to 25" to 0.32**.
3. **Drag it on to 0.35**, where the shares flagged are almost equal.
"""

# %%
ek.widgets.TwoGroups(loans.bad, loans.logistic, loans.group, threshold=0.17)

# %% [markdown] stated={"26%": "in the widget", "57%": "in the widget"}
"""
<details><summary>Answer</summary>

1. When everyone is refused, the shares and the error rates are equal, but the model is not used at all. Precision is then the base rate: 42% and 27%.
2. At 0.32, both false positive rates are 40%. But the precision is now 57% for the young and 43% for the others, and the false negative rates are 26% and 18%.
3. At 0.35, about half of each group is refused. Now the false positive rates are 35% and 40%: the gap has changed sides. The gap in precision is still there.

</details>

Two thresholds also have two other effects. Two people with the same score can get different answers, only because of their age. And the total cost changes:
"""

# %%
for young_threshold in [0.17, 0.32, 0.35]:
    refused = loans.logistic >= np.where(loans.age <= 25, young_threshold, 0.17)
    tn, fp, fn, tp = confusion_matrix(loans.bad, refused).ravel()
    print(f"Threshold {young_threshold} for the young: {fp} good customers refused, {fn} bad loans accepted, cost {5 * fn + fp}")

# %% [markdown] stated={"10": "group A's negatives", "0.25": "1 minus group A's precision", "0.75": "group A's precision"}
r"""
Equal false positive rates raise the bank's cost from 548 to 581. In return, fewer good customers are refused: 281 in place of 303. We chose these thresholds by looking at these same loans, so the gaps will not be so small on new loans. In a real project, choose on validation data and measure on test data, as in [chapter 10](10_from_data_to_decision.ipynb).

## Why you cannot have everything

You did not fail because you dragged badly. In any group, the rates depend on each other, because they come from the same four counts. Write $p$ for the base rate. Recall is 1 minus the false negative rate.

$$\text{false positive rate} = \frac{p}{1 - p} \times \frac{1 - \text{precision}}{\text{precision}} \times \text{recall}$$

To see why, start from the positives. Multiply by recall to get TP. Multiply TP by (1 − precision) / precision to get FP. Then divide by the negatives. Group A has 6 positives and 10 negatives, so $p / (1 - p)$ is $6 / 10$:

$$\frac{6}{10} \times \frac{0.25}{0.75} \times 0.5 = 0.1$$

Now suppose that two groups have the same precision and the same recall. The last two factors are then the same. If the base rates differ, the first factor differs, and so the false positive rates *must* differ.
"""

# %%
precision, recall = 0.5, 0.8
for p in [0.27, 0.42]:
    print(f"Base rate {p}: false positive rate {p / (1 - p) * (1 - precision) / precision * recall:.2f}")

# %% [markdown]
r"""
With our two base rates, a precision of 0.5 and a recall of 0.8 in both groups would force false positive rates of 0.30 and 0.58. No model and no amount of data can avoid this. Here are the exact statements. Each is about two groups **whose base rates differ**.

- **Equal precision and equal error rates cannot both hold**, unless the rule has no false positives at all, or no true positives at all. This is the formula above, from Chouldechova.
- **Demographic parity and equal error rates cannot both hold**, unless the rule flags positives and negatives equally often, which makes it useless. The reason is that the share flagged is *p* × recall + (1 − *p*) × false positive rate. For group A, that is $0.375 \times 0.5 + 0.625 \times 0.1 = 0.25$.
- **Scores that are calibrated in each group cannot treat both classes alike**, unless they predict every case perfectly. "Alike" means that the negatives of both groups have the same mean score, and so do the positives. Kleinberg, Mullainathan and Raghavan proved this.

These results do not say that every gap is necessary. A better model can make the errors smaller in both groups. You can also have equal error rates if you give up equal precision, though one threshold for each group is not always enough: the groups' ROC curves must meet at that point.

### Are our scores calibrated in each group?

Calibration belongs to the scores, so moving a threshold does not change it. Check it as in [chapter 7](07_calibration.ipynb), once for each group.
"""

# %% alt="Reliability diagrams of the two age groups, with intervals. The young group's intervals are much wider. In both groups the highest scores are above the real share of bad loans."
for ax, (name, group) in zip(ek.plots.panels(2), loans.groupby("group"), strict=True):
    reliability = ek.calibration(group.bad, group.logistic, n_bins=4)
    ek.plots.reliability(reliability, ax)
    ax.set_title(name)
    print(f"{name}: {len(group)} loans, mean score {group.logistic.mean():.0%}, bad loans {group.bad.mean():.0%}")

# %% [markdown]
"""
On average the scores fit both groups: 28% against 27% for the older, and 39% against 42% for the young. A right mean is only the first check. In both diagrams, the lowest scores look a little too low and the highest look too high. With only 190 young borrowers, the intervals are too wide to say much more. Better calibration would be useful, but the two groups of sixteen showed that even perfect calibration does not make the error rates equal.
"""

# %%
ek.quiz("remove_the_column")

# %% [markdown]
"""
## What the numbers cannot decide

The formula says that you must choose. It does not say what to choose. Ask these questions, together with the people whom the decision affects.

- **Who is harmed by each error?** A refused good customer loses a chance. A loan that cannot be repaid hurts the borrower as well as the bank. Our costs of 5 and 1 count only the bank's loss.
- **Are the labels right?** Every rate here, except the share flagged, trusts the labels. One widely used health model predicted medical *spending* in place of illness. Less money was spent on Black patients who were equally ill, so the model gave them too little priority.
- **Why do the base rates differ?** The difference can itself come from earlier unfair treatment, or from the way that the data was collected.
- **Who is missing?** We see only people who were given a loan. This sample is also about fifty years old, and holds extra bad loans on purpose. It teaches the method, and says nothing about young people today.
- **What does the law allow?** In many countries, a different threshold by sex, ethnic group or age is illegal for some decisions. A rule that is the same for all can also be illegal, if it harms one group without a good reason.
- **Is a threshold the only thing to change?** The bank could collect better features, offer a smaller loan, or let a person check the cases near the threshold.

Your part is to measure each group, show the intervals, and say clearly which meaning of "fair" was chosen, by whom, and what it costs.

## In scikit-learn

scikit-learn has no special function for groups. Use `groupby` from pandas, and call the usual metrics on each part.
"""

# %% tags=["scikit-learn"]
from scipy.stats import binomtest
from sklearn.metrics import confusion_matrix, precision_score, recall_score

for name, group in loans.groupby("group"):
    y_true, y_pred = group["bad"], group["logistic"] >= 0.17
    tn, fp, fn, tp = confusion_matrix(y_true, y_pred, labels=[0, 1]).ravel()
    low, high = binomtest(fp, fp + tn).proportion_ci(method="wilson")
    print(f"{name}: flagged {y_pred.mean():.2f}, precision {precision_score(y_true, y_pred):.2f}, recall {recall_score(y_true, y_pred):.2f}")
    print(f"  False positive rate {fp / (fp + tn):.2f}, 95% interval {low:.2f} to {high:.2f}")

# %% [markdown]
"""
- Pass `labels=[0, 1]`. Without it, a small group with only one class can give a matrix with one cell.
- `groupby` silently drops the rows whose group is missing. Pass `dropna=False` to keep them.
- Check what "positive" means. Many texts on fairness call the *good* outcome positive, and then false positives and false negatives change places.
- Equal rates by age and equal rates by sex do not prove equal rates for young women. Check the combinations that matter.

## Exercises
"""

# %% [markdown]
"""
**Exercise 1.** Return the false positive rate of the people in the group, minus that of the other people. `y_true` holds 0 and 1. `flagged` and `in_group` hold True and False.
"""

# %%
def fpr_gap(y_true, flagged, in_group):
    return None  # Your answer goes here.


ek.check(fpr_gap)

# %% [markdown]
"""
<details><summary>Hint</summary>

A false positive rate looks only at negatives. `flagged[(y_true == 0) & in_group]` picks the negatives of the group, and the mean of True and False values is a share.

</details>
<details><summary>Solution</summary>

```python
def fpr_gap(y_true, flagged, in_group):
    negative = y_true == 0
    return flagged[negative & in_group].mean() - flagged[negative & ~in_group].mean()
```

</details>
"""

# %% [markdown]
"""
**Exercise 2.** You know a group's base rate, precision and recall. Return the false positive rate that it must have.
"""

# %%
def forced_fpr(base_rate, precision, recall):
    return None  # Your answer goes here.


ek.check(forced_fpr)

# %% [markdown]
"""
<details><summary>Hint</summary>

Work in shares of the whole group. TP is the base rate times recall. All the flagged people are TP divided by precision. Which of them are FP, and what share of the group is negative?

</details>
<details><summary>Solution</summary>

```python
def forced_fpr(base_rate, precision, recall):
    tp = base_rate * recall
    fp = tp / precision - tp
    return fp / (1 - base_rate)
```

</details>
"""

# %% [markdown]
"""
## What to remember

- One model with one threshold can make very different errors in different groups. Measure each group, with intervals.
- Demographic parity, equal error rates, equal precision and calibration are different aims.
- When base rates differ, a useful rule that raises some false alarms cannot have equal error rates together with equal precision, or with demographic parity.
- Removing the group's column may not remove the gaps.
- Which aim matters most is a question about people and law. A metric can help with that choice, but cannot make it.

## Your own data

Put your CSV file in the same folder as this notebook. It needs a column of true outcomes, a column of probabilities from 0 to 1, and a column that names each person's group. The cell compares one group with all the others. Change it, and run it.
"""

# %% tags=["needs-python"]
table = loans  # Replace this with your file: pd.read_csv("my_file.csv")
label, positive = "bad", 1  # The column of outcomes, and the class that you look for, such as "yes".
score, threshold = "logistic", 0.17  # The column of probabilities, and your threshold.
column, one_group = "group", "Up to 25"  # The column of groups, and the group to compare with the others.

known = table.dropna(subset=[label, score, column])
print(f"Using {len(known):,} of {len(table):,} rows. Groups: {known[column].unique().tolist()}")
groups = np.where(known[column] == one_group, str(one_group), "Others")
ek.widgets.TwoGroups(known[label], known[score], groups, threshold, pos_label=positive)

# %% [markdown] tags=["facts"]
"""
## Sources

- Chouldechova (2017). [Fair prediction with disparate impact: a study of bias in recidivism prediction instruments](https://doi.org/10.1089/big.2016.0047). *Big Data* 5(2), 153–163.
- Kleinberg, Mullainathan and Raghavan (2017). [Inherent trade-offs in the fair determination of risk scores](https://doi.org/10.4230/LIPIcs.ITCS.2017.43). *Innovations in Theoretical Computer Science*, 43:1–43:23.
- Hardt, Price and Srebro (2016). [Equality of opportunity in supervised learning](https://doi.org/10.48550/arXiv.1610.02413). *Advances in Neural Information Processing Systems* 29. It defines equalised odds and equal opportunity.
- Obermeyer, Powers, Vogeli and Mullainathan (2019). [Dissecting racial bias in an algorithm used to manage the health of populations](https://doi.org/10.1126/science.aax2342). *Science* 366(6464), 447–453. This is the health model.
- Hofmann (1994). [Statlog (German Credit Data)](https://doi.org/10.24432/C5NC77). UCI Machine Learning Repository, CC BY 4.0.
- Grömping (2019). *South German Credit Data: Correcting a Widely Used Data Set*. Report 4/2019, Beuth University of Applied Sciences Berlin. It says how the loans were sampled.

This is the last chapter. Go back to [the map](00_start_here.ipynb), or try the course on [your own data](09_your_own_data.ipynb).
"""
