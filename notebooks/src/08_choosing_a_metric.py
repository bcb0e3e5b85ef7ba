# %% [markdown] tags=["facts"]
"""
# 8. Choosing a metric

A doctor must find 95% of the cancers. A mail service must not lose more than 1% of the real mail. A sales manager can pay for 2,000 phone calls. Each brings you a model and asks: which number should I look at?

By the end of this lesson you can go from such a problem to a metric, a threshold and a result that you can report.
"""

# %% [markdown] tags=["jupyter"]
"""
**Run the cells first:** choose Run ▸ Run All Cells. Until then, you see a still picture in place of each widget.
"""

# %%
import numpy as np

import evalkit as ek

# %% [markdown] place="meet_limit"
"""
## One ranking, three users

A model's scores put the cases in an order, called a **ranking**. Here are ten made-up cases, and three users. The first must miss no positive, and wants few false alarms. The second must have no false alarm, and wants few misses. The third has time to check only four cases. **Drag the threshold** to the best place for each user.
"""

# %%
labels = [1, 1, 0, 1, 0, 0, 1, 0, 0, 0]
scores = [10, 9, 8, 7, 6, 5, 4, 3, 2, 1]
ek.explore(labels, scores, threshold=6, panels=["scores"], optima=[], snap_to=[4, 7, 9])

# %% [markdown]
"""
<details><summary>Answer</summary>

The first user flags from a score of 4, and accepts three false alarms. The second flags from 9, and misses two positives. The third flags from 7, and three of those four cases are positive.

</details>

One model has three right thresholds. Each user turns what they *must* have into a **limit**, or constraint, and then does as well as possible on the rest. Now we do that on real data.

## The doctor: recall first
"""

# %%
ek.quiz("screening_brief")

# %% [markdown]
"""
A missed cancer is far worse than a second examination. So the clinic requires a recall of at least 95%, and within that limit it wants the fewest false alarms. We use the tumours of chapter 1. The score, `concave_points`, measures how much the edges of the cells' nuclei bend inwards.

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

Will the recall be as high on new patients? We have too few patients for a separate test set, so we use **cross-validation**. Cut the patients into five parts. Choose a threshold on four parts, and count the outcomes on the fifth, which is **held out**. Do this for each part, and add up the counts.

The function `screening_rule` says how to choose: it gets the counts at every threshold, and picks the best one within the limit. The first line of output is the threshold that it picks on all the patients. That is the one to use.
"""

# %%
def screening_rule(sweep):
    return sweep.constrained(min_recall=0.95)


screen = ek.cross_validate_threshold(tumours.malignant, tumours.concave_points, screening_rule, random_state=0)
print(screen.tuned.rule)
print("Held-out recall", screen.held_out.interval("recall"))

# %% [markdown]
"""
**Decision:** flag at 0.03334, and expect a recall near 95%. Do not promise it, because the interval reaches down to 91.5%. If a threshold is exactly at the limit in a sample, its true recall is below the limit about half of the time. To be safer, choose the threshold for a higher recall than you need.

## The mail service: few false alarms

Here a false alarm is the worse error. Spam in the inbox wastes a few seconds, but a real email in the spam folder may never be read. We want a high precision, but precision depends on each mailbox's base rate. The false positive rate does not, so we limit that: at most 1% of the real mail may be filtered.

Within that limit we want the highest recall. The scores come from **boosting**, another common kind of model. You need not know how it works.
"""

# %%
def spam_rule(sweep):
    return sweep.constrained(max_fpr=0.01)


mail = ek.datasets.spam()
spam_filter = ek.cross_validate_threshold(mail.spam, mail.boosting, spam_rule, random_state=0)
print(spam_filter.tuned.rule)
print("Held-out false positive rate", spam_filter.held_out.interval("fpr"))
print("Held-out recall", spam_filter.held_out.interval("recall"))

# %% [markdown]
"""
**Decision:** filter at 0.8575, which stops about 78% of the spam. It loses 0.9% of the real mail, but the interval reaches 1.4%. If the 1% is a promise, choose the threshold for a lower false positive rate than that.

## The sales manager: a fixed budget

A bank phones customers to offer a savings account. A positive is a customer who says yes, or subscribes. The bank starts with the highest score, and stops when the budget is spent. This is called **targeting**. Recommending films or products is the same problem, with one list for each user.

**Precision at k** is the share of positives among the k highest scores. Here k is 2,000, the number of calls. **Lift** is that share divided by the base rate. It says how many times better the list is than phoning people at random. The manager has two models.
"""

# %%
calls = ek.datasets.marketing()
print(f"Base rate {calls.subscribed.mean():.1%}")
for name, scores in {"Boosting": calls.boosting, "Logistic": calls.logistic}.items():
    sweep = ek.sweep(calls.subscribed, scores)
    print(f"{name}: precision at 2,000 is {sweep.precision_at(2000):.1%}, lift {sweep.lift_at(2000):.1f}")

# %% [markdown]
r"""
For boosting, the lift is $58.5 / 11.7 = 5.0$. Its precision is a little higher than the logistic model's. Could that gap be luck? We compare the two lists in many bootstrap samples.
"""

# %%
gaps = []
for seed in range(400):
    sample = calls.sample(frac=1, replace=True, random_state=seed)
    first, second = sample.nlargest(2000, "boosting"), sample.nlargest(2000, "logistic")
    gaps.append(first.subscribed.mean() - second.subscribed.mean())
low, high = 100 * np.percentile(gaps, [2.5, 97.5])
print(f"Gap in precision: 95% interval {low:.1f} to {high:.1f} percentage points")

# %% [markdown]
"""
**Decision:** use boosting. The gap is small, between 0.6 and 3.5 percentage points, but the whole interval is above zero.

**Exercise.** `ranked` holds labels, 0 or 1, with the highest score first. Return the lift in the top `k`.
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

# %% [markdown] place="pick_metric" tags=["facts", "sheet"]
"""
## Which metric?

**First ask:** How common are the positives where the model will be used? What does each error cost? What will be done with the score?

| Your situation | Look at | Set the threshold by | Watch out for |
|---|---|---|---|
| A miss is far worse (screening) | Recall, then false alarms | A minimum recall | Flagging everyone |
| A false alarm is far worse (spam) | False positive rate and precision, then recall | A maximum false positive rate | Flagging almost nothing; precision moves with the base rate |
| Only the top of a list is used (targeting, recommending) | AUC; precision at k and lift | The budget | A good AUC, but few positives at the top |
| Both errors have a price (fraud) | Total cost | The cheapest on validation data | Tuning on the test set |
| The probability is used (credit) | AUC and calibration | The costs, by formula | A sample with the wrong base rate |
| A language model labels for you (a judge) | Recall and false positive rate against people's labels | Validation data, not its own “yes” | Reporting its share of “yes” as the true share |
| You do not know yet | Both curves; AUC; AP with its prevalence | Do not set one yet | Letting 0.5 or F1 decide for you |

**Before you report a number:**

1. Compare it with flagging nobody and flagging everyone.
2. Measure it on cases that were not used to fit the model, or to choose the model or the threshold.
3. Give its interval, and the number of positives behind it.
4. For two models, give the interval of their difference.
5. State the threshold, the base rate and the four counts.
"""

# %% [markdown] stated={"13": "a chapter"}
"""
You have now seen the first three rows of the table. Fraud and credit (loans) each have an optional part below, and [chapter 13](13_llm_judge.ipynb) is about judges.
"""

# %% [markdown]
"""
## What to remember

Which number should you look at? The one that your decision depends on: recall for the doctor, the false positive rate for the mail service, and precision at k for the sales manager.

- Turn what you must have into a limit. Within it, do as well as you can on the rest.
- A limit that is met in a sample may be broken on new cases. Look at the interval before you promise it.
"""

# %% [markdown]
"""
## Practise

Here is a short round of questions with fresh numbers. If you pass it, you can skip the lesson. You may stop after it: the parts below are optional.

Next: [9. Your own data](09_your_own_data.ipynb).
"""

# %%
ek.review(chapters=8)

# %% [markdown] stated={"0.2%": "a place to slide to"}
"""
## What if the limit moves?

A limit is a choice. So show the person who chose it what another limit would give. A spam filter can meet any limit by flagging almost nothing. **Slide "False positive rate at most"** down to 0.2%. What happens to recall?
"""

# %%
ek.explore(
    mail.spam, mail.boosting, limit=("max_fpr", 0.01), panels=["pr", "metrics"],
    metrics=["precision", "recall"], optima=[], class_names=("Real", "Spam"),
)

# %% [markdown] stated={"0.404": "the widget"}
"""
<details><summary>Answer</summary>

Recall falls from 0.783 to 0.404, so more than half of the spam gets through.

</details>

The base rate can move too. We keep the lesson's threshold, and try a mailbox with less spam.
"""

# %%
for spam_share in [mail.spam.mean(), 0.1]:
    mailbox = ek.sweep(mail.spam, mail.boosting).with_prevalence(spam_share).at(spam_filter.tuned.threshold)
    print(f"With {spam_share:.0%} spam: precision {mailbox.precision:.0%}, false positive rate {mailbox.fpr:.0%}")

# %% [markdown]
"""
Precision is 98% in this file, which has 39% spam. With 10% spam it would be only 90%, while the limit on the false positive rate would still hold. The doctor should remember this too. Those samples came from patients in whom a tumour had already been found. Among healthy people who come for screening, cancer is much rarer, so precision would be far lower.

Now for the sales manager.
"""

# %%
ek.quiz("call_list")

# %% [markdown] stated={"8,000": "a place to slide to"}
"""
Each call is one alert. **Slide "Alerts at most"** from 2,000 to 8,000. Do four times the calls find four times the customers?
"""

# %%
ek.explore(
    calls.subscribed, calls.boosting, limit=("max_alerts", 2000), panels=["pr", "metrics"],
    metrics=["precision", "recall"], optima=[],
)

# %% [markdown] stated={"0.331": "the widget"}
"""
<details><summary>Answer</summary>

No, only a little over twice as many. Recall rises from 0.221 to 0.500, while precision falls from 0.586 to 0.331. The best customers were already at the top of the list.

</details>

The model was fitted and tested on calls from the same dates. [Chapter 10](10_from_data_to_decision.ipynb) shows that later calls can go differently.

## The fraud team: total cost

The head of a fraud team must show that a model saves money. Both errors have a price, so the metric is the total cost. As in chapter 4, a miss costs 120 and a false alarm 10. This time we have two models. We choose both the model and the threshold on day 1 alone, and only then look at day 2.
"""

# %%
payments = ek.datasets.fraud()
day1, day2 = payments[payments.day == 1], payments[payments.day == 2]
for name, scores in {"Naive Bayes": day1.naive_bayes, "Logistic": day1.logistic}.items():
    cheapest = ek.sweep(day1.fraud, scores).cheapest(cost_fn=120, cost_fp=10)
    print(f"{name}: lowest cost on day 1 is {cheapest.cost(120, 10):,.0f}")

# %% [markdown]
"""
Logistic regression is cheaper. On day 2, each fraud that it flags saves 120, and each false alarm loses 10. SciPy's `bootstrap` gives an interval for the sum.
"""

# %%
from scipy.stats import bootstrap

chosen = ek.sweep(day1.fraud, day1.logistic).cheapest(cost_fn=120, cost_fp=10)
tested = ek.sweep(day2.fraud, day2.logistic).at(chosen.threshold)
print(f"Logistic at {chosen.threshold_text} on day 2: cost {tested.cost(120, 10):,.0f}")
print(f"No model on day 2: cost {120 * day2.fraud.sum():,}")

saved = (day2.logistic >= chosen.threshold) * np.where(day2.fraud, 120.0, -10.0)
low, high = bootstrap([saved], np.sum, n_resamples=500, batch=20, method="percentile", random_state=0).confidence_interval
print(f"Saving {saved.sum():,.0f} (95% interval {round(low, -3):,.0f} to {round(high, -3):,.0f})")

# %% [markdown]
"""
**Decision:** use the logistic model at 0.0456. It saves 16,020 on day 2, and the whole interval is far above zero. Report day 2's cost of 9,300. Do not report the 7,280, which comes from the day on which we tuned.

## The lender: the order and the probability

A lender must refuse every loan whose risk is 1/6 or more, and must **price** the others: the higher the risk, the more it charges. For that, the probability itself must be right. This part uses odds and Platt scaling, from the optional parts of [chapter 7](07_calibration.ipynb). But first we check the ranking.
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
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict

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

Is that saving more than luck? Of 1,000 loans at the bank, 50 are bad and 950 are good. Refusing a bad one saves 5, and refusing a good one loses 1. The bootstrap draws from each class separately.
"""

# %%
from scipy.stats import bootstrap


def saving(bad_refused, good_refused):
    return 5 * 50 * bad_refused.mean() - 950 * good_refused.mean()


refused = versions["Slope and base rate"] >= 1 / 6
classes = refused[loans.bad], refused[~loans.bad]
low, high = bootstrap(classes, saving, n_resamples=2000, method="percentile", random_state=0).confidence_interval
print(f"Saving on 1,000 loans: {saving(*classes):.0f} (95% interval {low:.0f} to {high:.0f})")

# %% [markdown]
"""
**Decision:** use the logistic model with both repairs, and refuse from a risk of 1/6. The interval starts at almost zero, so refusing may save very little, and the model's main use is to price the loans. Check it on recent loans first. These data are old, and they hold only loans that the bank had already accepted.

**Exercise.** The probability `p` is calibrated for the base rate `old_rate`. Return it corrected for `new_rate`.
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
## Your own data

Which of this chapter's decisions is most like yours? The slider holds your first limit, or a limit on recall if you have set none. Move it, and see what it costs in the other metrics. If only the top of your list is used, read the precision at k and the lift in the second cell.
"""

# %% tags=["needs-python"]
mine = ek.my_data()
ek.explore(
    mine.y_true, mine.y_score, panels=["metrics", "roc", "pr"], limit=mine.limit or ("min_recall", 0.9),
    threshold=mine.threshold, prevalence=mine.prevalence, **mine.options,
)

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
- Grömping (2019). South German Credit data: correcting a widely used data set. *Reports in Mathematics, Physics and Chemistry* 4/2019, Beuth University of Applied Sciences Berlin.
- Hopkins, Reeber, Forman and Suermondt (1999). Spambase. *UCI Machine Learning Repository*, CC BY 4.0. <https://doi.org/10.24432/C53G6X>
- Moro, Rita and Cortez (2014). Bank Marketing. *UCI Machine Learning Repository*, CC BY 4.0. <https://doi.org/10.24432/C5K306>
- The tumours, the loans and the payments are credited in chapters 1, 3 and 4.
"""
