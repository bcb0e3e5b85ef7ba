# %% [markdown]
"""
# 8. Choosing a metric

Six people each bring you a model, and ask whether to use it. They need six different answers.

By the end of this chapter you can go from a problem to a metric, a threshold and a result that you can report. Each time we ask the same things: **How common are the positives? What does each error cost? What will be done with the score?**
"""

# %% [markdown] tags=["jupyter"]
"""
**Run the cells first:** choose Run ▸ Run All Cells. Until then, you see a still picture in place of each widget.
"""

# %%
import numpy as np
import pandas as pd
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

One model has three right thresholds. Each user turns what they *must* have into a **constraint**, or limit, and then does as well as possible on the rest. In evalkit, the three constraints are `min_recall=1`, `max_fpr=0` and `max_alerts=4`.

The six people's data are real.

## Medical screening: recall first
"""

# %%
ek.quiz("screening_brief")

# %% [markdown]
"""
A missed cancer is far worse than a second examination. So the clinic requires a recall of at least 95%, and within that limit it wants the fewest false alarms. The score, `concave_points`, measures the dents in the edges of the cells' nuclei.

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

Will a threshold chosen in this way keep its recall on new patients? We cross-validate the choice, as in chapter 6. The function `screening_rule` says how to choose a threshold from a sweep.
"""

# %%
def screening_rule(sweep):
    return sweep.constrained(min_recall=0.95)


screen = ek.cross_validate_threshold(tumours.malignant, tumours.concave_points, screening_rule, random_state=0)
print(screen)
print("Held-out recall", screen.held_out.interval("recall"))

# %% [markdown] stated={"0.2%": "a place to slide to"}
"""
**Decision:** flag at 0.03334, and expect a recall near 95%. Do not promise it, because the interval reaches down to 91.5%. A threshold that only just meets a limit in a sample breaks it about half of the time on new cases. To be safer, aim higher.

These samples came from patients in whom a tumour had already been found. Among healthy people who come for screening, cancer is much rarer, so precision would be far lower.

## Spam filter: precision first

Now the costs are reversed. Spam in the inbox wastes a few seconds, but a real email in the spam folder may never be read. We want a high precision, but precision moves with each mailbox's base rate. The false positive rate does not, so we limit that: at most 1% of the real mail may be filtered.

The model is **boosting**, which adds up many small decision trees. A filter can meet the limit by flagging almost nothing, so we must also watch recall. **Slide "False positive rate at most"** down to 0.2%. What happens to recall?
"""

# %%
mail = ek.datasets.spam()
ek.explore(
    mail.spam, mail.boosting, limit=("max_fpr", 0.01), panels=["pr", "metrics"],
    metrics=["precision", "recall"], optima=[], class_names=("Real", "Spam"),
)

# %% [markdown] stated={"0.404": "the widget"}
"""
<details><summary>Answer</summary>

Recall falls from 0.783 to 0.404, so more than half of the spam gets through.

</details>
"""

# %%
def spam_rule(sweep):
    return sweep.constrained(max_fpr=0.01)


spam_filter = ek.cross_validate_threshold(mail.spam, mail.boosting, spam_rule, random_state=0)
print(spam_filter)
rarer = ek.sweep(mail.spam, mail.boosting).with_prevalence(0.1).at(spam_filter.tuned.threshold)
print(f"The file has {mail.spam.mean():.0%} spam. With 10% spam: precision {rarer.precision:.0%}, false positive rate {rarer.fpr:.0%}")

# %% [markdown]
"""
**Decision:** filter at 0.8575, which stops about 78% of the spam. Precision is 98% in this file, which has 39% spam. With 10% spam it would be only 90%, while the limit on the false positive rate would still hold.

## Targeting: a fixed budget

Targeting means choosing whom to contact. A bank phones customers to offer a savings account, from the highest score down, until the budget is spent. **A recommender system is the same problem**, with one list for each user.
"""

# %%
ek.quiz("call_list")

# %% [markdown]
"""
AUC judges the order of the whole list, so it is only a first check. Here is boosting against logistic regression.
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
For boosting, the lift is $58.5 / 11.7 = 5.0$. Each call is one alert. **Slide "Alerts at most"** from 2,000 to 8,000. Do four times the calls find four times the customers?
"""

# %%
ek.explore(
    calls.subscribed, calls.boosting, limit=("max_alerts", 2000), panels=["pr", "metrics"],
    metrics=["precision", "recall"], optima=[],
)

# %% [markdown] stated={"0.500": "the widget", "0.331": "the widget"}
"""
<details><summary>Answer</summary>

No, only a little over twice as many. Recall rises from 0.221 to 0.500, while precision falls from 0.586 to 0.331. The best customers were already at the top of the list.

</details>

**Decision:** use the boosting model. Of its first 2,000 customers, 58.5% said yes, against 56.4% for logistic regression, and the AUC agrees. (The widget's 0.586 is for slightly fewer calls, because a threshold cannot split tied scores.)

The model was fitted and tested on calls from the same dates. [Chapter 10](10_from_data_to_decision.ipynb) shows that later calls can go differently.

## Fraud: total cost

Both errors have a price, so the metric is money. As in chapter 4, a miss costs 120 and a false alarm 10. This time we have two models. We choose both the model and the threshold on day 1 alone, and only then look at day 2.
"""

# %%
payments = ek.datasets.fraud()
day1, day2 = payments[payments.day == 1], payments[payments.day == 2]
for name, scores in {"Naive Bayes": day1.naive_bayes, "Logistic": day1.logistic}.items():
    cheapest = ek.sweep(day1.fraud, scores).cheapest(cost_fn=120, cost_fp=10)
    print(f"{name}: lowest cost on day 1 is {cheapest.cost(120, 10):,.0f}")

# %%
chosen = ek.sweep(day1.fraud, day1.logistic).cheapest(cost_fn=120, cost_fp=10)
tested = ek.sweep(day2.fraud, day2.logistic).at(chosen.threshold)
print(f"Logistic at {chosen.threshold_text} on day 2: cost {tested.cost(120, 10):,.0f}")
print(f"No model on day 2: cost {120 * day2.fraud.sum():,}")

# %% [markdown]
"""
**Decision:** use the logistic model at 0.0456. Report day 2's cost: 9,300, against 25,320 with no model. Do not report the 7,280, which comes from the day on which we tuned.

## Credit: the order and the probability

A lender **prices** a loan: the higher the risk, the more it charges. For that, the probability itself must be right. But first we check the ranking.
"""

# %%
loans = ek.datasets.credit()
print(ek.compare_auc(loans.bad, loans.logistic, loans.boosting))
print(f"Bad loans in the sample: {loans.bad.mean():.0%}")

# %% [markdown] stated={"2019": "Grömping (2019)"}
"""
These data show no clear difference between the models, so we take the simpler one, logistic regression.

But 30% bad loans is far too many for a real bank. The bad ones were **oversampled**: they were picked for the data set more often than the good ones. At the German bank that gave the loans, about 5% were bad (Grömping, 2019).
"""

# %%
ek.quiz("sampled_loans")

# %% [markdown] stated={"0.75": "chapter 7", "0.71": "chapter 7"}
r"""
Here, to flag a loan is to refuse it. A miss costs 5 and a false alarm 1, so chapter 7's formula gives a threshold of 1/6. But that needs probabilities that are right at the bank, and ours need two repairs.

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
With no repair, the threshold 1/6 costs 457, far more than the 250 of accepting everyone. With the base rate repaired it costs 230. The slope repair adds nothing here, but it matters for prices: without it, the safest loans would pay too little and the riskiest too much.

**Decision:** use the logistic model with both repairs, and refuse from a risk of 1/6. The saving is so small that it could be luck, so the model's main use is to price the loans. Check it on recent loans first. These data are old, and they hold only loans that the bank had already accepted.

## A language model as the judge

The sixth person has too many text messages to read, so a language model labels them. A model used in this way is called a **judge**. It is a classifier, and we test it like any other, against labels from people.

Our judge is a small language model. It reads each message with a question, the **prompt**. Its score is its probability for "yes", so it answers "yes" from 0.5 up. The prompt `plain` asks "Is this spam?" The prompt `detailed` asks "Is this an advertisement or a prize offer?"

**Choosing a prompt is tuning.** The best of several prompts looks too good on the messages that chose it. So we choose on validation data, and keep a test set apart.
"""

# %%
messages = ek.datasets.sms_judge()
validation, test, later = messages[:400], messages[400:1000], messages[1000:]
for prompt in ["plain", "detailed"]:
    print(f"{prompt}: AUC on validation data {ek.roc_auc(validation.spam, validation[prompt]):.2f}")

# %%
tuned = ek.sweep(validation.spam, validation.detailed).constrained(max_fpr=0.05)
for threshold in [0.5, tuned.threshold]:
    result = ek.sweep(test.spam, test.detailed).at(threshold)
    print(f"Test set at {threshold:.2f}: recall {result.recall:.0%}, false positive rate {result.fpr:.0%}")

# %% [markdown]
r"""
`detailed` wins. But **the judge's own "yes" is a poor threshold** for a filter: it flags 27% of the normal messages. We tuned another on the validation data, for a false positive rate of 5%. On the test set it flags 6% of them, but finds only 33% of the spam.

### Counting with a judge

Often the question is "What share of the new messages is spam?" Call it $p$. The judge flags a part of the spam (its recall) and a part of the rest (its FPR):

$$\text{share flagged} = p \times \text{recall} + (1 - p) \times \text{FPR}, \quad \text{and so} \quad p = \frac{\text{share flagged} - \text{FPR}}{\text{recall} - \text{FPR}}$$

The $p$ from this formula, by Rogan and Gladen, is the **corrected share**.
"""

# %%
ek.quiz("judge_share")

# %% [markdown] stated={"0.70": "a place to drag to"}
"""
We measure recall and FPR on the test set. Then we count new messages, picked to imitate a week with more spam. The correction never sees their labels. **Drag the threshold** from 0.30 to 0.70. Which share stays near the truth? Then drag on to 1. What happens to the interval?
"""

# %%
week = pd.concat([later[later.spam], later[~later.spam][:250]])
ek.widgets.CorrectedShare(labelled=(test.spam, test.detailed), counted=(week.spam, week.detailed))

# %% [markdown] stated={"77%": "the widget", "6%": "the widget", "26%": "the widget", "21%": "the widget", "9%": "the widget", "42%": "the widget"}
"""
<details><summary>Answer</summary>

The true share is 23%. The share flagged falls from 77% to 6%, so it says more about the threshold than about the spam. The corrected share is noisy, but stays near the truth: 26% at the start and 21% at the end. Near a threshold of 1, recall and FPR are both almost 0. The formula then divides by almost zero, and the interval covers everything.

</details>

**Decision:** report the corrected share with its interval, and not the judge's count. At 0.50 that is 24%, with an interval from 9% to 42%. It is wide because this judge is weak and the samples are small. The correction assumes that recall and FPR are the same on the new messages. Measure them again when the messages, the prompt or the model change.

**Optional: your own judge.** Label a few hundred random cases by hand, with at least 30 of each class. Do not use them to choose the prompt or the threshold. This cell needs no scores, only the judge's yes or no. Its answers are made up.
"""

# %% tags=["scikit-learn"]
import numpy as np
from scipy.stats import bootstrap

# Replace these three lines with your judge's answers, as 1 for yes and 0 for no.
on_positives = np.repeat([1, 0], [80, 20])  # Cases that people labelled positive.
on_negatives = np.repeat([1, 0], [30, 270])  # Cases that people labelled negative.
on_new = np.repeat([1, 0], [480, 1520])  # The cases to count.


def corrected_share(on_positives, on_negatives, on_new):
    recall, fpr = on_positives.mean(), on_negatives.mean()
    return np.clip((on_new.mean() - fpr) / (recall - fpr), 0, 1)


answers = on_positives, on_negatives, on_new
low, high = bootstrap(answers, corrected_share, n_resamples=2000, method="percentile", random_state=0).confidence_interval
print(f"Flagged {on_new.mean():.0%}, corrected {corrected_share(*answers):.0%}, 95% interval {low:.0%} to {high:.0%}")

# %% [markdown]
"""
## In scikit-learn

scikit-learn has no function for a threshold under a constraint. But its curves list every threshold, so you can keep those that meet the limit and take the best of them.
"""

# %% tags=["scikit-learn"]
import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import roc_curve

# Replace these two lines with your own labels and scores.
X, benign = load_breast_cancer(return_X_y=True)
y_true, y_score = benign == 0, X[:, 7]

fpr, recall, thresholds = roc_curve(y_true, y_score, drop_intermediate=False)
print(f"Highest threshold with a recall of at least 95%: {thresholds[recall >= 0.95].max():.5f}")
print(f"Lowest threshold with a false positive rate of at most 1%: {thresholds[fpr <= 0.01].min():.5f}")
top = np.argsort(-y_score)[:200]
print(f"Precision at 200: {y_true[top].mean():.1%}")

# %% [markdown]
"""
- `roc_curve` leaves out some thresholds, unless you pass `drop_intermediate=False`. The one that you need may be among them.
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
| A false alarm is far worse (spam) | Precision, then recall | A maximum false positive rate | Flagging almost nothing; precision moves with the base rate |
| Only the top of a list is used (targeting, recommending) | AUC; precision at k and lift | The budget | A good AUC with a poor top |
| Both errors have a price (fraud) | Total cost | The cheapest on validation data | Tuning on the test set |
| The probability is used (credit) | AUC and calibration | The costs, by formula | A sample with the wrong base rate |
| A model labels or counts for you (a judge) | Recall and false positive rate against people's labels | Validation data, not its own “yes” | Reporting its share of “yes” as the true share |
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

Which of the six decisions is most like yours? If you must keep to a limit, move it, and see what it costs in the other metrics. If only the top of your list is used, read the precision at k and the lift in the second cell.
"""

# %% tags=["needs-python"]
mine = ek.my_data()
my_limit = mine.limit or ("min_recall", 0.9)
ek.explore(mine.y_true, mine.y_score, panels=["metrics", "roc", "pr"], limit=my_limit, prevalence=mine.prevalence, **mine.options)

# %%
my_sweep = mine.sweep
for my_share in (0.01, 0.1, 0.25):
    my_k = my_share * (my_sweep.positives + my_sweep.negatives)
    if my_k < 1:
        print(f"Top {my_share:.0%}: less than one case")
    else:
        print(f"Top {my_share:.0%}: precision at k {my_sweep.precision_at(my_k):.1%}, lift {my_sweep.lift_at(my_k):.1f}")

# %% [markdown] tags=["facts"]
"""
## Sources

- Saerens, Latinne and Decaestecker (2002). Adjusting the outputs of a classifier to new a priori probabilities: a simple procedure. *Neural Computation* 14, 21–41. <https://doi.org/10.1162/089976602753284446>
- Rogan and Gladen (1978). Estimating prevalence from the results of a screening test. *American Journal of Epidemiology* 107, 71–76.
- Almeida, Gómez Hidalgo and Yamakami (2011). SMS Spam Collection. *UCI Machine Learning Repository*, CC BY 4.0. The judge is `google/flan-t5-base`.
- Grömping (2019). South German Credit data: correcting a widely used data set. *Reports in Mathematics, Physics and Chemistry* 4/2019, Beuth University of Applied Sciences Berlin.
- Hopkins, Reeber, Forman and Suermondt (1999). Spambase. *UCI Machine Learning Repository*, CC BY 4.0. <https://doi.org/10.24432/C53G6X>
- Moro, Rita and Cortez (2014). Bank Marketing. *UCI Machine Learning Repository*, CC BY 4.0. <https://doi.org/10.24432/C5K306>
- The tumours, the loans and the payments are credited in chapters 1, 3 and 4.

Next: [9. Your own data](09_your_own_data.ipynb).
"""
