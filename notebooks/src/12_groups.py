# %% [markdown] stated={"12": "the chapter's number"}
"""
# 12. Groups

A bank refuses a loan when its model's score is too high. It uses the same model and the same threshold for everyone. A young customer, who would have repaid, is refused and says: "This happens more often to people of my age." Can that be true? And if it is true, what should the bank change?

By the end of this lesson you can measure a model in each group, and explain why several reasonable meanings of "fair" cannot all be met at the same time.
"""

# %% [markdown] tags=["jupyter"]
"""
**Run the cells first:** choose Run ▸ Run All Cells. Until then, you see a still picture in place of each widget.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import evalkit as ek

# %% [markdown]
"""
## Two groups of sixteen

Here are two made-up groups. A filled circle ● is a positive: a person who will not repay. An empty square □ is a negative: a person who will repay, whom we call a *good customer*. The model gives only two scores. The bank flags everyone with the high score, and refuses their loan.

| | Score 0.25: accepted | Score 0.75: refused |
|---|---|---|
| Group A | ●□□□ ●□□□ ●□□□ | ●●●□ |
| Group B | ●□□□ | ●●●□ ●●●□ ●●●□ |

The scores are perfectly calibrated in both groups. Among people with the low score, one in four is positive. Among people with the high score, three in four are.

**Count.** In each group, how many people would repay? How many of *them* are refused?
"""

# %%
ek.quiz("same_score_same_errors")

# %% [markdown] place="rates_by_group" stated={"10": "the squares of group A"}
"""
To measure a group, use only its own four counts. A good customer who is refused is a false positive. Group A has 10 good customers, and 1 is refused. Group B has 6, and 3 are refused.

The other error is a loan to a person who will not repay. The **false negative rate** is the share of the positives that are missed, which is 1 minus recall.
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

# %% [markdown] place="which_fairness" stated={"0.72": "a place to drag to", "95%": "the widget's intervals"}
"""
The bank says: "A refusal is right 75% of the time in both groups." A good customer in group B says: "People like me are refused 50% of the time, and in group A only 10%." Both have counted correctly. They use different meanings of "fair". In the table below, *parity* means "being equal".

| Meaning | What is equal in the groups | The idea behind it |
|---|---|---|
| **Demographic parity**, or statistical parity | The share flagged | In each group, the same share of people get a loan |
| **Equal error rates**, or equalised odds | The false positive rate, and also the false negative rate | People who will act in the same way have the same chance of a loan |
| **Equal precision**, or predictive parity | Precision | A refusal is equally often right |
| **Calibration in each group** | The share of positives at each score: in every group, it equals the score | A score means the same for everyone |

## One threshold, or one each?

We simulate a larger A and B, with the same base rates as before. Each person gets a random risk between 0 and 1, mostly low in A and mostly high in B. The person then fails to repay with exactly that probability. We use the risk as the score, so these scores are calibrated too.

The widget shows each group's rates, with their 95% intervals. Press **One for each group**, so that each group has its own threshold. **Predict:** if you make the false positive rates equal, will the other rates be equal too? Then **drag the threshold of B to 0.72**.
"""

# %%
rng = np.random.default_rng(0)
risk = np.concatenate([rng.beta(1.5, 2.5, 5000), rng.beta(2.5, 1.5, 5000)])
fails = rng.random(10000) < risk  # True for a person who does not repay.
ek.widgets.TwoGroups(fails, risk, np.repeat(["A", "B"], 5000), threshold=0.5)

# %% [markdown] stated={"84%": "the widget", "0.72": "a place to drag to"}
"""
<details><summary>Answer</summary>

At 0.72, both false positive rates are about 16%, and the false negative rates are close too. But the precision is 66% in A and 84% in B. And two people who have the same score can now get different answers, only because of their group.

</details>
"""

# %% [markdown] tags=["facts"]
"""
No pair of useful thresholds makes all the rates equal. To see why, take two groups of 1,000 people, with 200 and 400 positives. Give both the same error rates: a recall of 0.8 and a false positive rate of 0.2. The first group then has 0.8 × 200 = 160 true positives, and 0.2 × 800 = 160 false positives.

| Positives | True positives | False positives | Share flagged | Precision |
|---|---|---|---|---|
| 200 | 160 | 160 | 32% | 50% |
| 400 | 320 | 120 | 44% | 73% |

The group with more positives has more true positives, and fewer negatives to raise false alarms. So **when the base rates differ, equal error rates give unequal precision and unequal shares flagged**. The exceptions are extreme rules, such as one with no false alarms, or one that only guesses.
"""

# %% [markdown]
"""
## Real loans

Now we can answer the young customer. These are the loans of chapter 3, with each borrower's age, which the model used as a feature. We call a borrower young up to the age of 25.

The complaint is about good customers, so we compare false positive rates. The **gap** is the young group's rate minus the older group's. We try three thresholds. The last is the cheapest one for the bank, from [chapter 9](09_your_own_data.ipynb).
"""

# %%
loans = ek.datasets.borrowers()
is_young = loans.age <= 25
young = ek.sweep(loans.bad[is_young], loans.logistic[is_young])
older = ek.sweep(loans.bad[~is_young], loans.logistic[~is_young])

print(f"Good customers: {young.negatives} young and {older.negatives} older")
for threshold in [0.6, 0.7, 0.7132]:
    a, b = young.at(threshold), older.at(threshold)
    print(f"Refused at {threshold}: {a.fp} young ({a.fpr:.1%}) and {b.fp} older ({b.fpr:.1%}), gap {a.fpr - b.fpr:.1%}")

# %% [markdown] stated={"11.2": "printed as a percentage", "4.8": "printed as a percentage"}
"""
Is the gap 11.2 percentage points, or 4.8, or almost nothing? The young group is small: between the last two thresholds, only five young people get a different answer. So look at all the thresholds, with intervals, before you claim anything.

Each rate has Wilson's interval, from [chapter 6](06_uncertainty.ipynb). `gap_at` joins the two into an interval for the gap. You need not follow its formula, which an optional part explains.
"""

# %%
def gap_at(threshold):
    a, b = young.at(threshold).interval("fpr"), older.at(threshold).interval("fpr")
    gap = a.estimate - b.estimate
    below = np.hypot(a.estimate - a.low, b.high - b.estimate)
    above = np.hypot(a.high - a.estimate, b.estimate - b.low)
    return gap, gap - below, gap + above


# %% alt="The young group's false positive rate minus the older group's, against the threshold, in a 95% band. The gap is 10 to 20 points at thresholds from 0.1 to 0.6, with the band above zero. It falls to about zero above 0.7, where the band includes zero."
thresholds = np.arange(5, 96) / 100
gap, low, high = 100 * np.transpose([gap_at(t) for t in thresholds])
ax = ek.plots.panels()
ax.plot(thresholds, gap)
ax.fill_between(thresholds, low, high, alpha=0.2)
ax.axhline(0, color="grey", linestyle=":")
ax.set(xlabel="Threshold", ylabel="Gap in false positive rate (points)", title="Young minus older, with its 95% band")
plt.show()

# %% [markdown]
"""
The line is the gap, and the shaded band is its 95% interval at each threshold. Up to the threshold 0.7, the band stays above zero: good young customers are refused more often. At higher thresholds, so few good customers are refused that the band includes zero. That does not show that the groups are treated alike.
"""

# %%
ek.quiz("small_group")

# %% [markdown]
"""
**Exercise.** Return the false positive rate of the people in the group, minus that of the other people. `y_true` holds 0 and 1. `flagged` and `in_group` hold True and False.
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
## What to remember

Can the young customer be right? Yes. In these loans, good young customers are refused more often over a wide range of thresholds. At the bank's cheapest threshold, there are too few refusals to tell. What should the bank change? That depends on who is harmed by each error, and on the law. No metric can decide it.

- One model with one threshold can make very different errors in different groups. Measure each group, with intervals, at more than one threshold.
- Demographic parity, equal error rates, equal precision and calibration are different aims. When base rates differ, you must choose among them.
"""

# %% [markdown] tags=["facts"]
"""
## Practise

Here is a short round of questions with fresh numbers. If you pass it, you can skip the lesson. You may stop after it: the parts below are optional.

Next: [13. A language model as the judge](13_llm_judge.ipynb).
"""

# %%
ek.review(chapters=12)

# %% [markdown]
"""
## What the numbers cannot decide

The counts say that you must choose. They do not say what to choose. Ask these questions, together with the people whom the decision affects.

- **Who is harmed by each error?** A refused good customer loses a chance. A loan that cannot be repaid hurts the borrower as well as the bank. The costs that we used for these loans, 5 for a miss and 1 for a false alarm, count only the bank's loss.
- **Are the labels right?** Every rate here, except the share flagged, trusts the labels. One widely used health model predicted medical *spending* in place of illness. Less money was spent on Black patients who were equally ill, so the model gave them too little priority.
- **Why do the base rates differ?** The difference can itself come from earlier unfair treatment, or from the way that the data was collected.
- **Who is missing?** We see only people who were given a loan. This sample is also about fifty years old, and holds extra bad loans on purpose. It teaches the method, and says nothing about young people today.
- **What does the law allow?** In many countries, a different threshold by sex, ethnic group or age is illegal for some decisions. A rule that is the same for all can also be illegal, if it harms one group without a good reason.
- **Is a threshold the only thing to change?** The bank could collect better features, offer a smaller loan, or let a person check the cases near the threshold.

Your part is to measure each group, show the intervals, and say clearly which meaning of "fair" was chosen, by whom, and what it costs.
"""

# %%
ek.quiz("remove_the_column")

# %% [markdown]
"""
## Why you cannot have everything

The lesson made the error rates equal, and precision had to differ. It also works the other way. Take two groups of 1,000 people. Suppose that a rule has a recall of 0.8 and a precision of 0.5 in both. A precision of 0.5 means one false positive for each true positive, so we can work out every count.
"""

# %%
precision, recall = 0.5, 0.8
for positives in [200, 400]:
    tp = positives * recall
    fp = tp * (1 - precision) / precision
    negatives = 1000 - positives
    print(f"{positives} positives: TP {tp:.0f}, FP {fp:.0f} of {negatives} negatives, false positive rate {fp / negatives:.2f}")

# %% [markdown]
r"""
The group with more positives has more true positives. To keep the same precision, it must have more false positives too, and they come from fewer negatives. So its false positive rate *must* be higher: 0.53 against 0.20. No model and no amount of data can avoid this. Here are the same steps as one formula, with $p$ for the base rate.

$$\text{false positive rate} = \frac{p}{1 - p} \times \frac{1 - \text{precision}}{\text{precision}} \times \text{recall}$$

There are three such results. Each is about two groups **whose base rates differ**.

- **Equal precision and equal error rates cannot both hold**, unless the rule has no false positives at all, or no true positives at all. This is the formula above, from Chouldechova.
- **Demographic parity and equal error rates cannot both hold**, unless the rule is no better than guessing. A useful rule flags positives more often than negatives. So with equal error rates, the group with more positives has more people flagged.
- **Calibration in each group and equal mean scores cannot both hold**, unless the scores predict every case perfectly. "Equal mean scores" means that the negatives of both groups have the same mean score, and so do the positives. Look at the groups of sixteen. The good customers of A have a mean score of $(9 \times 0.25 + 0.75) / 10 = 0.3$, and those of B have $0.5$. Kleinberg, Mullainathan and Raghavan proved the general result.

These results do not say that every gap is necessary. A better model can make the errors smaller in both groups.

A weaker form of equal error rates is **equal opportunity**. It asks only that people who deserve the good outcome get it equally often. Here those are the people who would repay, so it means equal false positive rates.

**Exercise.** You know a group's base rate, precision and recall. Return the false positive rate that it must have.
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
## An interval for a gap

A group is smaller than the whole data set, so its rates are less certain. Here are the two false positive rates of the real loans at the threshold 0.7.
"""

# %%
print("Up to 25:", young.at(0.7).interval("fpr"))
print("Over 25:", older.at(0.7).interval("fpr"))
gap, low, high = gap_at(0.7)
print(f"Gap {gap:.1%}, 95% interval {low:.1%} to {high:.1%}")

# %% [markdown] stated={"3.8": "8.2 minus 4.4", "1.8": "5.2 minus 3.4", "5.6": "their sum"}
r"""
The two intervals overlap, but that does not settle the question. The true gap is smaller than ours if the young rate is really lower, or the older rate really higher. The young rate of 8.2% could be 3.8 percentage points lower, at 4.4%. The older rate of 3.4% could be 1.8 points higher, at 5.2%.

Adding the two distances would give 5.6 points. That is too much, because the groups hold different people: the luck of one says nothing about the luck of the other. Often the two errors partly cancel, and both are seldom at their ends together.

Such separate errors of measurement add up like two steps at a right angle. Walk 3.8 metres east and 1.8 metres north, and you are $\sqrt{3.8^2 + 1.8^2} = 4.2$ metres from the start. `np.hypot` computes this. So the interval starts at $4.8 - 4.2 = 0.6$, and its upper end is found in the same way. This is Newcombe's interval.

Choose your groups before you look: if you try many, some gap will appear by luck.
"""

# %% [markdown]
"""
## What would equal rates cost?

Suppose that the bank refuses from 0.7. There are two ways to bring the false positive rates together. The bank can refuse fewer young people, with a threshold of 0.8 for them. Or it can refuse more older people, with a threshold of 0.55.

A miss costs 5 and a false alarm 1. The file has 30% bad loans, so we weight each loan to bring that share to the bank's 5%. For each loan we find how much its cost changes, and the bootstrap gives an interval for the sum.
"""

# %%
from scipy.stats import bootstrap


def costs(refused):
    weight = np.where(loans.bad, 0.05 / 0.3, 0.95 / 0.7)  # A bad loan counts less, and a good one more.
    return weight * (5 * (loans.bad & ~refused) + (~loans.bad & refused))


one_threshold = costs(loans.logistic >= 0.7)
print(f"One threshold: cost {one_threshold.sum():.0f} for 1,000 loans")
for name, (for_young, for_older) in {"Refuse fewer young": (0.8, 0.7), "Refuse more older": (0.7, 0.55)}.items():
    extra = costs(loans.logistic >= np.where(loans.age <= 25, for_young, for_older)) - one_threshold
    low, high = bootstrap([extra], np.sum, n_resamples=2000, method="percentile", random_state=0).confidence_interval
    print(f"{name}: false positive rates {young.at(for_young).fpr:.1%} and {older.at(for_older).fpr:.1%}")
    print(f"  Cost changes by {extra.sum():+.0f}, 95% interval {low:+.0f} to {high:+.0f}")

# %% [markdown]
"""
**Both intervals include zero**, so these loans show neither a loss nor a gain. If a score means the same risk in both groups, one threshold is the cheapest in the long run. Two thresholds then cost more, but we have too few loans to measure how much. We also chose these thresholds by looking at the same loans, so the rates will probably be less equal on new ones.

Notice that the second way makes the rates equal without helping any young customer. Equal rates do not show that anybody is better off.

## Are the scores calibrated in each group?

Calibration belongs to the scores, so moving a threshold does not change it. Check it as in [chapter 7](07_calibration.ipynb), once for each group. The model was fitted at the file's base rate, so we check it there.
"""

# %% alt="Reliability diagrams of the two age groups. Both lie near the diagonal, and the intervals of the young group are much wider."
groups = loans.groupby(np.where(loans.age <= 25, "Up to 25", "Over 25"))
for ax, (name, group) in zip(ek.plots.panels(2), groups, strict=True):
    reliability = ek.calibration(group.bad, group.logistic, n_bins=4)
    ek.plots.reliability(reliability, ax, counts=False)
    ax.set_title(name)
    print(f"{name}: {len(group)} loans, mean risk {reliability.mean_predicted:.0%}, bad loans {reliability.prevalence:.0%}")
plt.show()

# %% [markdown]
"""
In each group, the mean risk is close to the share of bad loans. So on average, the scores are not too high for the young. Their base rate is higher, as in group B, and that alone can make a gap. But with only 190 young borrowers the intervals are wide, and a smaller fault could stay hidden.

## In scikit-learn

scikit-learn has no special function for groups. Use `groupby` from pandas, and call the usual metrics on each part.
"""

# %% tags=["scikit-learn"]
import numpy as np
import pandas as pd
from scipy.stats import binomtest
from sklearn.metrics import confusion_matrix, precision_score, recall_score

# Replace these three lines with your own data.
rng = np.random.default_rng(0)
people = pd.DataFrame({"group": rng.choice(["A", "B"], 1000), "score": rng.random(1000)})
people["label"] = rng.random(1000) < people["score"]

for name, group in people.groupby("group"):
    y_true, y_pred = group["label"], group["score"] >= 0.5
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
"""

# %% [markdown]
"""
## Your own data

At one threshold for all groups, which rates differ by more than their intervals can explain? Does the rule cost less than no model in each group? Give each group its own threshold, and close one gap. What happens to the others?

Choose your column of groups under "Results by" in [the form of chapter 9](09_your_own_data.ipynb#cell-id=form).
"""

# %% tags=["needs-python"]
from IPython.display import display

mine = ek.my_data()
if mine.group is None or len(set(mine.group)) < 2:
    print("Your data has no groups to compare.")
else:
    my_cost_fn, my_cost_fp = mine.costs()
    display(ek.widgets.TwoGroups(
        mine.y_true, mine.y_score, mine.group, mine.threshold, cost_fn=my_cost_fn, cost_fp=my_cost_fp,
        prevalence=mine.prevalence, cluster=mine.cluster, **mine.options,
    ))

# %% [markdown] tags=["facts"]
"""
## Sources

- Chouldechova (2017). [Fair prediction with disparate impact: a study of bias in recidivism prediction instruments](https://doi.org/10.1089/big.2016.0047). *Big Data* 5(2), 153–163.
- Kleinberg, Mullainathan and Raghavan (2017). [Inherent trade-offs in the fair determination of risk scores](https://doi.org/10.4230/LIPIcs.ITCS.2017.43). *Innovations in Theoretical Computer Science*, 43:1–43:23.
- Newcombe (1998). Interval estimation for the difference between independent proportions: comparison of eleven methods. *Statistics in Medicine* 17(8), 873–890.
- Hardt, Price and Srebro (2016). [Equality of opportunity in supervised learning](https://doi.org/10.48550/arXiv.1610.02413). *Advances in Neural Information Processing Systems* 29. It defines equalised odds and equal opportunity.
- Obermeyer, Powers, Vogeli and Mullainathan (2019). [Dissecting racial bias in an algorithm used to manage the health of populations](https://doi.org/10.1126/science.aax2342). *Science* 366(6464), 447–453. This is the health model.
- Hofmann (1994). [Statlog (German Credit Data)](https://doi.org/10.24432/C5NC77). UCI Machine Learning Repository, CC BY 4.0.
- Grömping (2019). *South German Credit Data: Correcting a Widely Used Data Set*. Report 4/2019, Beuth University of Applied Sciences Berlin. It says how the loans were sampled.
"""
