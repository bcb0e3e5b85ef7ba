# %% [markdown]
"""
# 8. Choosing a metric

Five people each bring you a model, and ask whether to use it. They need five different answers.

By the end of this chapter you can go from a problem to a metric, a threshold and a result that you can report. Each time we ask the same things: **How common are the positives? What does each error cost? What will be done with the score?**
"""

# %% [markdown] tags=["jupyter"]
"""
**Run the cells first:** choose Run ▸ Run All Cells. Until then, you see a still picture in place of each widget.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict

import evalkit as ek

# %% [markdown]
"""
## One ranking, three users

We begin with ten made-up cases and three users. The first must miss no positive. The second must have no false alarm. The third has time for only four cases. **Drag the threshold** to the best place for each user.
"""

# %%
labels = [1, 1, 0, 1, 0, 0, 1, 0, 0, 0]
scores = [10, 9, 8, 7, 6, 5, 4, 3, 2, 1]
ek.explore(labels, scores, threshold=6, panels=["scores"], optima=[], snap_to=[4, 7, 9])

# %% [markdown]
"""
<details><summary>Answer</summary>

The first user flags from a score of 4, and accepts three false alarms. The second flags from 9, and misses two positives. The third flags from 7, and finds three positives in four cases.

</details>

One model has three right thresholds. Each user turns what they *must* have into a **constraint**, or limit, and then does as well as possible on the rest. In evalkit, the three constraints are `min_recall=1`, `min_precision=1` and `max_alerts=4`.

All the data from here on are real.

## Medical screening: recall first
"""

# %%
ek.quiz("screening_brief")

# %% [markdown]
"""
A missed cancer is far worse than a second examination. So the clinic requires a recall of at least 95%, and within that limit it wants the fewest false alarms. The score is one measurement of a tumour's cells: how many dents the edge of each cell's nucleus has. These dents are called concave points.

Thresholds in the grey zone break the limit. **Slide "Recall at least"** from 95% to 100%. How many more false alarms do the last few cancers cost?
"""

# %%
tumours = ek.datasets.breast_cancer()
ek.explore(
    tumours.malignant, tumours.concave_points, limit=("min_recall", 0.95), panels=["roc", "matrix"],
    optima=[], class_names=("Benign", "Malignant"),
)

# %% [markdown] stated={"216": "the widget"}
"""
<details><summary>Answer</summary>

To find the last 10 cancers, the false alarms must rise from 85 to 216.

</details>

Will a threshold chosen in this way keep its recall on new patients? We cross-validate the choice, as in chapter 6. The function `screening_rule` says how to choose a threshold from a sweep, the table of counts at every threshold.
"""

# %%
def screening_rule(sweep):
    return sweep.constrained(min_recall=0.95)


screen = ek.cross_validate_threshold(tumours.malignant, tumours.concave_points, screening_rule, random_state=0)
print(screen)
print("Held-out recall", screen.held_out.interval("recall"))

# %% [markdown]
"""
**Decision:** flag at 0.03334, and expect a recall near 95%. Do not promise it, because the interval reaches down to 91.5%. The true recall will be under the limit about half of the time. To make that unlikely, aim higher and accept more false alarms.

These samples came from patients in whom a tumour had already been found. Among healthy people who come for screening, cancer is much rarer, so precision would be far lower.

## Spam filter: precision first

Now the costs are reversed. Spam in the inbox wastes a few seconds, but a real email in the spam folder may never be read. We require that at least 98% of the filtered emails are spam. The model is **boosting**, which adds up many small decision trees. Each tree asks a few yes-or-no questions about the email.

A filter can meet this limit by flagging almost nothing, so we must also watch recall. **Slide "Precision at least"** up to 99%, and then down to 95%. What happens to recall?
"""

# %%
mail = ek.datasets.spam()
ek.explore(
    mail.spam, mail.boosting, limit=("min_precision", 0.98), panels=["pr", "metrics"],
    metrics=["precision", "recall"], optima=[], class_names=("Real", "Spam"),
)

# %% [markdown] stated={"0.494": "the widget", "0.899": "the widget"}
"""
<details><summary>Answer</summary>

At 98% the recall is 0.790. At 99% it falls to 0.494, so half of the spam gets through. At 95% it is 0.899.

</details>

Precision depends on the base rate, so we must ask where these emails came from. The spam and the real mail were collected separately. The share of spam in the file is therefore not the share in anybody's mailbox. What if only 10% of your mail is spam?
"""

# %%
def spam_rule(sweep):
    return sweep.constrained(min_precision=0.98)


spam_filter = ek.cross_validate_threshold(mail.spam, mail.boosting, spam_rule, random_state=0)
print(spam_filter)
print(f"Real mail lost: {spam_filter.held_out.fpr:.1%}")
rarer = ek.sweep(mail.spam, mail.boosting).with_prevalence(0.1).at(spam_filter.tuned.threshold)
print(f"The file has {mail.spam.mean():.0%} spam. With 10% spam, precision is {rarer.precision:.0%}")

# %% [markdown]
"""
**Decision:** filter at 0.8434 if your mail is like this file, with 39% spam. That stops about 80% of the spam. It also catches 1% of the real mail, so move flagged emails to a folder and do not delete them.

With 10% spam, the same threshold gives a precision of only 89%. A limit on precision holds for one base rate, so measure yours before you promise anything.

## Targeting: the order, and the top of it

Targeting means choosing whom to contact. A bank phones customers to offer a savings account. It starts with the highest score, and goes down the list until the budget is spent. So the order of the list is what matters.

**A recommender system is the same problem.** A shop or a video site scores thousands of items for you, and shows only the first ten. There is one list for each user, so the metrics below are computed for each user and then averaged.
"""

# %%
ek.quiz("call_list")

# %% [markdown]
"""
AUC measures order, so we look at it first. Here is boosting against logistic regression.
"""

# %%
calls = ek.datasets.marketing()
print(ek.compare_auc(calls.subscribed, calls.boosting, calls.logistic))

# %% [markdown]
"""
**Precision at k** is the share of positives among the k highest scores. **Lift** is that share divided by the base rate. It says how many times better the list is than phoning people at random. Suppose that the budget is 2,000 calls.
"""

# %%
print(f"Base rate {calls.subscribed.mean():.1%}")
for name, scores in {"Boosting": calls.boosting, "Logistic": calls.logistic}.items():
    sweep = ek.sweep(calls.subscribed, scores)
    print(f"{name}: precision at 2,000 is {sweep.precision_at(2000):.1%}, lift {sweep.lift_at(2000):.1f}")

# %% [markdown] stated={"8,000": "a place to slide to"}
r"""
For boosting, the lift is $61.8 / 11.7 = 5.3$. Each call is one alert. **Slide "Alerts at most"** from 2,000 to 8,000. Do four times the calls find four times the customers?
"""

# %%
ek.explore(
    calls.subscribed, calls.boosting, limit=("max_alerts", 2000), panels=["pr", "metrics"],
    metrics=["precision", "recall"], optima=[],
)

# %% [markdown] stated={"0.588": "the widget", "0.389": "the widget"}
"""
<details><summary>Answer</summary>

No, only about two and a half times as many. Recall rises from 0.234 to 0.588, while precision falls from 0.618 to 0.389. The best customers were already at the top of the list.

</details>

**Decision:** use the boosting model, which wins on AUC and is a little ahead at the top. Of its first 2,000 customers, 62% said yes, against 11.7% of all customers.

This result has two weaknesses. The model was fitted and tested on calls from the same dates, so later calls may go differently. [Chapter 10](10_from_data_to_decision.ipynb) tests on later calls. Also, some of these customers might have opened an account with no call at all. To learn what the call itself changes, you need an experiment.

## Fraud: total cost

Both errors have a price, so the metric is money. As in chapter 4, a miss costs 120 and a false alarm 10. This time we have two models, and we choose both the model and the threshold on day 1 alone.

The widget starts with naive Bayes at 0.5, where it costs more than having no model. Its scores are very close to 0 and 1, so the threshold axis is stretched at both ends. **Press "Cheapest"**, and read the threshold and the cost. Then **press "Logistic"**, and **press "Cheapest"** again. Which model would you use?
"""

# %%
payments = ek.datasets.fraud()
day1, day2 = payments[payments.day == 1], payments[payments.day == 2]
ek.explore(
    day1.fraud, {"Naive Bayes": day1.naive_bayes, "Logistic": day1.logistic}, cost_fn=120, cost_fp=10,
    panels=["cost", "matrix"], optima=["cheapest"], class_names=("Genuine", "Fraud"),
)

# %% [markdown] stated={"24,690": "the widget", "1,797": "the widget"}
"""
<details><summary>Answer</summary>

Naive Bayes is cheapest at a threshold of almost exactly 1, because it is so overconfident. Even there it raises 1,797 false alarms, and costs 24,690. The logistic model costs only 7,280.

</details>

Now we fix the model and its threshold, and only then look at day 2.
"""

# %%
chosen = ek.sweep(day1.fraud, day1.logistic).cheapest(cost_fn=120, cost_fp=10)
tested = ek.sweep(day2.fraud, day2.logistic).at(chosen.threshold)
print(f"Threshold {chosen.threshold_text} on day 1: cost {chosen.cost(120, 10):,.0f}")
print(f"The same threshold on day 2: cost {tested.cost(120, 10):,.0f}")
print(f"No model on day 2: cost {120 * day2.fraud.sum():,}")

# %% [markdown]
"""
**Decision:** use the logistic model at 0.0456. Report day 2's cost: 9,300, against 25,320 with no model. Do not report the 7,280, which comes from the day on which we tuned.

## Credit: the order and the probability

A lender charges more for a riskier loan. This is called pricing the loan, and for it the probability itself must be right. So we check both ranking and calibration.
"""

# %% alt="The two credit models' reliability diagrams are almost the same. Both are a little flatter than the diagonal."
loans = ek.datasets.credit()
print(ek.compare_auc(loans.bad, loans.logistic, loans.boosting))
print(f"Bad loans in the sample: {loans.bad.mean():.0%}")
ax = ek.plots.panels()
for name, p in {"Logistic": loans.logistic, "Boosting": loans.boosting}.items():
    ek.plots.reliability(ek.calibration(loans.bad, p), ax, label=name, counts=False)
plt.show()

# %% [markdown] stated={"1973": "Grömping (2019)", "1975": "Grömping (2019)", "2019": "Grömping (2019)"}
"""
These data show no clear difference between the models, so we take the simpler one, logistic regression.

But 30% bad loans is far too many for a real bank. The loans come from one German bank, in the years 1973 to 1975. The bad ones were **oversampled**: they were picked for the data set more often than the good ones. At the bank, about 5% of loans were bad (Grömping, 2019).
"""

# %%
ek.quiz("sampled_loans")

# %% [markdown]
"""
Here, to flag a loan is to refuse it. **Press "Cheapest"**. Then **slide "Share of positives"** from 30% to 5%, and **press "Cheapest"** again. How does the threshold move, and how many loans does it refuse?
"""

# %%
ek.explore(
    loans.bad, loans.logistic, threshold=1 / 6, cost_fn=5, cost_fp=1, vary_prevalence=True,
    panels=["cost", "matrix"], optima=["cheapest"], class_names=("Good", "Bad"),
)

# %% [markdown] stated={"0.1283": "the widget", "0.7132": "the widget", "43": "the widget", "643": "the widget", "0.75": "chapter 7", "0.71": "chapter 7"}
r"""
<details><summary>Answer</summary>

The cheapest threshold jumps from 0.1283 to 0.7132. Of 1,000 loans, it refuses about 43 in place of 643. Chapter 7's formula says 1/6 at any base rate, so these probabilities must be far too high for the bank.

</details>

To be right at the bank, the probabilities need two repairs.

1. **The slope.** Chapter 7 found that this model is overconfident, with a calibration slope of 0.75. Platt scaling repairs that. It turns a score of 0.8 into 0.71.
2. **The base rate.** Turn the probability into odds. Multiply by the odds of the real base rate, divide by the odds of the sample's base rate, and turn the result back into a probability.

Here the odds are multiplied by $(0.05 / 0.95) / (0.3 / 0.7) = 0.123$. A probability of 0.71 has odds of $2.45$, which become $0.30$. That is a probability of $0.30 / 1.30 = 0.23$. Multiplying odds is the same as adding log-odds, which makes the code short.
"""

# %%
log_odds = logit(loans[["logistic"]])
platt = cross_val_predict(LogisticRegression(C=np.inf), log_odds, loans.bad, method="predict_proba")[:, 1]
shift = logit(0.05) - logit(0.3)
versions = {
    "No repair": loans.logistic,
    "Base rate only": expit(logit(loans.logistic) + shift),
    "Slope and base rate": expit(logit(platt) + shift),
}
for name, p in versions.items():
    at_the_bank = ek.sweep(loans.bad, p).with_prevalence(0.05).at(1 / 6)
    print(f"{name}: of 1,000 loans, refuses {at_the_bank.flagged:.0f}, cost {at_the_bank.cost(5, 1):.0f}")
print(f"Accepting everyone: cost {5 * 0.05 * 1000:.0f}")

# %% [markdown]
"""
With no repair, the threshold 1/6 costs 457, far more than the 250 of accepting everyone. With the base rate repaired it costs 230, and repairing the slope too changes almost nothing. So does the slope matter?

It matters for prices. Take the tenth of the loans with the lowest scores, and the tenth with the highest. We compare the risk that each version gives them with the share that went bad, weighted to the bank's base rate.
"""

# %%
weights = np.where(loans.bad, 0.05 / 0.3, 0.95 / 0.7)  # A bad loan counts less, and a good one more.
rank = loans.logistic.rank(pct=True)  # Near 0 for the lowest score, and 1 for the highest.
safest, riskiest = rank <= 0.1, rank > 0.9
versions["Observed"] = loans.bad
for name, p in versions.items():
    low = np.average(p[safest], weights=weights[safest])
    high = np.average(p[riskiest], weights=weights[riskiest])
    print(f"{name}: safest loans {low:.1%}, riskiest loans {high:.0%}")

# %% [markdown]
"""
With only the base rate repaired, the lender sees a risk of 0.2% in the safest loans, where both repairs give 0.5%. It would charge them too little. It would also charge the riskiest loans too much, for a risk of 36% in place of 26%. The observed shares are noisy, as each comes from only a hundred loans. The stronger evidence is the slope, which uses all of them.

**Decision:** use the logistic model with both repairs. It saves little by refusing loans, so its main use is to price them. Check it on recent loans first. These data are old, and they hold only loans that the bank had already accepted.

## In scikit-learn

scikit-learn has no function for a threshold under a constraint. But its curves list every threshold, so you can keep those that meet the limit and take the best of them.
"""

# %% tags=["scikit-learn"]
from sklearn.metrics import precision_recall_curve, roc_curve

fpr, recall, thresholds = roc_curve(tumours.malignant, tumours.concave_points, drop_intermediate=False)
print(f"Highest threshold with a recall of 95%: {thresholds[recall >= 0.95].max():.5f}")

precision, recall, thresholds = precision_recall_curve(mail.spam, mail.boosting)
print(f"Lowest threshold with a precision of 98%: {thresholds[precision[:-1] >= 0.98].min():.4f}")

top = calls.nlargest(2000, "boosting")
print(f"Precision at 2,000: {top.subscribed.mean():.1%}")

# %% [markdown]
"""
- `roc_curve` leaves out some thresholds, unless you pass `drop_intermediate=False`. The one that you need may be among them.
- `precision_recall_curve` returns one more precision than thresholds. `[:-1]` removes the last one, which has no threshold.
- If no threshold reaches the precision that you ask for, `.min()` stops with an error.
- `top_k_accuracy_score` is not precision at k. It is for problems with many classes.
- These thresholds are tuned. Choose them on validation data, and judge them on other data.
"""

# %% [markdown]
"""
## Exercises
"""

# %% [markdown]
"""
**Exercise 1.** `ranked` holds labels, 0 or 1, with the highest score first. Return the lift in the top `k`.
"""

# %%
def lift(ranked, k):
    return None  # Your answer goes here.


ek.check(lift)

# %% [markdown]
"""
<details><summary>Hint</summary>

Compare two shares of positives: among the first `k` cases, and among all cases.

</details>
<details><summary>Solution</summary>

```python
def lift(ranked, k):
    return ranked[:k].mean() / ranked.mean()
```

</details>
"""

# %% [markdown]
"""
**Exercise 2.** The probability `p` is calibrated for the base rate `old_rate`. Return it corrected for `new_rate`.
"""

# %%
def move_base_rate(p, old_rate, new_rate):
    return None  # Your answer goes here.


ek.check(move_base_rate)

# %% [markdown]
"""
<details><summary>Hint</summary>

Work in odds. As a check, a case with `p == old_rate` should come out at `new_rate`.

</details>
<details><summary>Solution</summary>

```python
def move_base_rate(p, old_rate, new_rate):
    odds = p / (1 - p) * (new_rate / (1 - new_rate)) / (old_rate / (1 - old_rate))
    return odds / (1 + odds)
```

</details>
"""

# %% [markdown] tags=["facts", "sheet"]
"""
## Which metric?

**First ask:** How common are the positives where the model will be used? What does each error cost? What will be done with the score?

| Your situation | Look at | Set the threshold by | Watch out for |
|---|---|---|---|
| A miss is far worse (screening) | Recall, then false alarms | A minimum recall | Flagging everyone |
| A false alarm is far worse (spam) | Precision, then recall | A minimum precision | Flagging almost nothing; a different base rate |
| Only the top of a list is used (targeting, recommending) | AUC; precision at k and lift | The budget | A good AUC with a poor top |
| Both errors have a price (fraud) | Total cost | The cheapest on validation data | Tuning on the test set |
| The probability is used (credit) | AUC and calibration | The costs, by formula | A sample with the wrong base rate |
| You do not know yet | Both curves; AUC; AP with its prevalence | Wait | Letting 0.5 or F1 decide for you |

**Before you report a number:**

1. Compare it with flagging nobody and flagging everyone.
2. Measure it on cases that were not used to fit the model, or to choose the model or the threshold.
3. Give its interval, and the number of positives behind it.
4. For two models, give the interval of their difference.
5. State the threshold, the base rate and the four counts.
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

limit = ("min_recall", 0.9)  # Or "min_precision", "max_fpr" or "max_alerts", with its value.
ek.explore(mine.y_true, mine.scores, limit=limit, panels=["roc", "pr", "matrix"], optima=[])

# %% [markdown] tags=["facts"]
"""
## Sources

- Saerens, Latinne and Decaestecker (2002). Adjusting the outputs of a classifier to new a priori probabilities: a simple procedure. *Neural Computation* 14, 21–41. <https://doi.org/10.1162/089976602753284446>
- Grömping (2019). South German Credit data: correcting a widely used data set. *Reports in Mathematics, Physics and Chemistry* 4/2019, Beuth University of Applied Sciences Berlin.
- Hopkins, Reeber, Forman and Suermondt (1999). Spambase. *UCI Machine Learning Repository*, CC BY 4.0. <https://doi.org/10.24432/C53G6X>
- Moro, Rita and Cortez (2014). Bank Marketing. *UCI Machine Learning Repository*, CC BY 4.0. <https://doi.org/10.24432/C5K306>
- The tumours, the loans and the payments are credited in chapters 1, 3 and 4.

Next: [9. Your own data](09_your_own_data.ipynb).
"""
