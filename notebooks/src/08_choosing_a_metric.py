# %% [markdown]
"""
# 8. Choosing a metric

Five people bring you a model each, and ask whether to use it. They need five different answers.

By the end of this chapter you can go from a problem to a metric, a threshold and an honest figure. Each time we ask the same things: **How common are the positives? What does each error cost? What will be done with the score?**
"""

# %%
import matplotlib.pyplot as plt

import evalkit as ek

# %% [markdown]
"""
## One ranking, three users

To warm up, here are ten made-up cases, highest score first. One user must miss nothing. One can afford no false alarm. One has time for four cases. **Predict** where each puts the threshold.
"""

# %%
ten = ek.sweep([1, 1, 0, 1, 0, 0, 1, 0, 0, 0], [10, 9, 8, 7, 6, 5, 4, 3, 2, 1])
print("Miss nothing:", ten.constrained(min_recall=1).rule)
print("No false alarm:", ten.constrained(min_precision=1).rule)
print("Four cases:", ten.constrained(max_alerts=4).rule)

# %% [markdown]
"""
One model, three right answers. The pattern is to fix what you *must* have as a **constraint**, and then do as well as you can on the rest. All the data from here on are real.

## Medical screening: recall first
"""

# %%
ek.quiz("screening_brief")

# %% [markdown]
"""
A missed cancer is far worse than a second examination. The clinic requires a recall of 95%, and within that wants the fewest false alarms. The score is one measurement of a tumour's cells, the concave points on their outline.

The grey zone breaks the limit. **Slide the limit** to 100%. What do the last few cancers cost?
"""

# %%
tumours = ek.datasets.breast_cancer()
ek.explore(
    tumours.malignant, tumours.concave_points, limit=("min_recall", 0.95), panels=["roc", "matrix"],
    optima=[], class_names=("Benign", "Malignant"),
)

# %%
screen = ek.cross_validate_threshold(
    tumours.malignant, tumours.concave_points, lambda sw: sw.constrained(min_recall=0.95), random_state=0
)
print(screen)
print("Held-out recall", screen.held_out.interval("recall"))
everyone_found = ek.sweep(tumours.malignant, tumours.concave_points).constrained(min_recall=1)
print(f"False alarms at a recall of 100%: {everyone_found.fp}")

# %% [markdown]
"""
**Decision:** flag at 0.03334 and expect a recall near 95%, but do not promise it, as the interval reaches down to 91.5%. If the limit is a hard one, aim above it, though the last cancers are dear: finding them all takes 216 false alarms. These samples came from patients who already had a lump, so in a screening population precision would be far lower.

## Spam filter: precision first

Now the costs are reversed. A spam in the inbox is a nuisance, but a real letter in the spam folder may never be read. We require that 98% of what is filtered is spam.

A filter can meet that by flagging almost nothing, so watch recall. **Slide the limit** up a notch, and down a few.
"""

# %%
mail = ek.datasets.spam()
ek.explore(
    mail.spam, mail.boosting, limit=("min_precision", 0.98), panels=["pr", "matrix"],
    optima=[], class_names=("Real", "Spam"),
)

# %%
spam_filter = ek.cross_validate_threshold(
    mail.spam, mail.boosting, lambda sw: sw.constrained(min_precision=0.98), random_state=0
)
print(spam_filter)
print(f"Real mail lost: {spam_filter.held_out.fpr:.1%}")

# %% [markdown]
"""
**Decision:** filter at 0.8434. That stops about 80% of the spam and misfiles 1% of the real mail, so move it to a folder and do not delete it. This is one person's mailbox; yours would need its own threshold.

## Targeting: the order, and the top of it

A bank phones customers to offer a term deposit. It will work down the list for as long as the budget lasts, so what matters is the order. AUC is a fair first look. Logistic regression's rival here is boosting, which adds up many small decision trees.
"""

# %%
calls = ek.datasets.marketing()
print(ek.compare_auc(calls.subscribed, calls.boosting, calls.logistic))

# %%
ek.quiz("call_list")

# %% [markdown]
"""
**Precision at k** is the share of positives among the top k cases. **Lift** divides that by the base rate: how many times better is the list than phoning at random? Say that the budget is 2,000 calls.
"""

# %%
print(f"Base rate {calls.subscribed.mean():.1%}")
for name in ["boosting", "logistic"]:
    sw = ek.sweep(calls.subscribed, calls[name])
    print(f"{name}: precision at 2,000 is {sw.precision_at(2000):.1%}, lift {sw.lift_at(2000):.1f}")

# %% [markdown]
"""
**Slide the budget.** How fast does the success rate fall as the list grows?
"""

# %%
ek.explore(
    calls.subscribed, calls.boosting, limit=("max_alerts", 2000), panels=["pr", "metrics"],
    metrics=["precision", "recall"], optima=[],
)

# %% [markdown]
"""
**Decision:** use the boosting model, which wins on AUC and is a little ahead at the top. Of its first 2,000 customers 62% subscribed, against 11.7% at random. These scores mix all dates, so expect less in a later campaign. The score says who subscribes when phoned, not whom the call persuades; finding that out takes an experiment.

## Fraud: total cost

Both errors have a price, so the metric is money. As in chapter 4, a miss costs 120 and a false alarm 10. This time we have two models, and choose both model and threshold on day 1 alone.

This is naive Bayes, which had the higher AUC in chapter 5. At 0.5 it costs more than having no model. **Press "Cheapest"**: how close to 1 must the threshold go before it earns its keep?
"""

# %%
payments = ek.datasets.fraud()
day1, day2 = payments[payments.day == 1], payments[payments.day == 2]
ek.explore(
    day1.fraud, day1.naive_bayes, cost_fn=120, cost_fp=10, panels=["cost", "matrix"],
    optima=["cheapest"], class_names=("Honest", "Fraud"),
)

# %%
tuned = {name: ek.sweep(day1.fraud, day1[name]).cheapest(120, 10) for name in ["logistic", "naive_bayes"]}
for name, choice in tuned.items():
    print(f"{name} on day 1: cost {choice.cost(120, 10):,.0f}")

winner = min(tuned, key=lambda name: tuned[name].cost(120, 10))
tested = ek.sweep(day2.fraud, day2[winner]).at(tuned[winner].threshold)
print(f"{winner} at {tested.threshold_text} on day 2: cost {tested.cost(120, 10):,.0f}")
print(f"No model on day 2: cost {120 * day2.fraud.sum():,}")

# %% [markdown]
"""
**Decision:** use the logistic model at 0.0456. Report day 2's cost, 9,300 against 25,320 with no model, and not the 7,280 from the day on which it was tuned.

## Credit: the order and the probability

A lender sets each loan's interest from its risk, so the probability itself must be right. We check ranking and calibration.
"""

# %% alt="The two credit models' reliability diagrams both stay near the diagonal."
loans = ek.datasets.credit()
print(ek.compare_auc(loans.bad, loans.logistic, loans.boosting))
ax = ek.plots.panels()
for name in ["logistic", "boosting"]:
    result = ek.calibration(loans.bad, loans[name])
    ek.plots.reliability(result, ax, label=name, counts=False)
    print(f"{name}: Brier score {result.brier:.3f}, mean risk {result.mean_predicted:.0%}")
print(f"Bad loans in the sample: {loans.bad.mean():.0%}")
plt.show()

# %% [markdown]
"""
These data cannot separate them, so take the simpler logistic model. But no bank survives with 30% bad loans. They were oversampled, that is, picked for this data set more often than good ones, and the real rate was about 5%.
"""

# %%
ek.quiz("sampled_loans")

# %% [markdown]
"""
**Slide the share of positives** from 30% to 5%, and press "Cheapest" at each. How many loans are still worth refusing?
"""

# %%
ek.explore(
    loans.bad, loans.logistic, threshold=1 / 6, cost_fn=5, cost_fp=1, vary_prevalence=True,
    panels=["cost", "matrix"], optima=["cheapest"], class_names=("Good", "Bad"),
)

# %% [markdown]
"""
Very few: the cheapest threshold leaps far above 1/6, because the probabilities are too high for this bank.

To correct a probability, turn it into odds, $p / (1 - p)$. Multiply by the odds of the real base rate, divide by the odds of the sample's, and turn the result back.
"""

# %%
odds = loans.logistic / (1 - loans.logistic) * (0.05 / 0.95) / (0.3 / 0.7)
corrected = odds / (1 + odds)
at_the_bank = ek.sweep(loans.bad, corrected).with_prevalence(0.05).at(1 / 6)
uncorrected = ek.sweep(loans.bad, loans.logistic).with_prevalence(0.05).at(1 / 6)
for name, rule in {"Uncorrected": uncorrected, "Corrected": at_the_bank}.items():
    print(f"{name}: refuses {rule.flagged / 1000:.0%}, cost {rule.cost(5, 1):.0f} for each 1,000 loans")
print(f"Accepting everyone: cost {5 * 0.05 * 1000:.0f}")

# %% [markdown]
"""
**Decision:** use the logistic model with its probabilities corrected to the bank's base rate. Uncorrected, it would refuse 46% of applicants and cost far more than accepting everyone. Corrected, it refuses few and saves little by refusing. Its real use is to price each loan by its risk.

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

- Hopkins, Reeber, Forman and Suermondt (1999), *Spambase*, and Moro, Rita and Cortez (2014), *Bank Marketing*: UCI Machine Learning Repository, CC BY 4.0.
- The tumours, the loans and the payments are credited in chapters 1, 3 and 4.

Next: [9. Your own data](09_your_own_data.ipynb). What to remember from this chapter, and from the course, fits on the page below.
"""

# %% [markdown] tags=["facts", "sheet"]
"""
## Which metric?

**First ask:** How common are the positives where the model will be used? What does each error cost? What will be done with the score?

| Your situation | Look at | Set the threshold by | Guard against |
|---|---|---|---|
| A miss is far worse (screening) | Recall, then false alarms | A minimum recall | Flagging everyone |
| A false alarm is far worse (spam) | Precision, then recall | A minimum precision | Flagging almost nothing |
| You work down a list (targeting) | AUC; precision at k and lift | The budget | A good AUC with a poor top |
| Both errors have a price (fraud) | Total cost | The cheapest on validation data | Tuning on the test set |
| The probability is used (credit) | AUC and calibration | The costs, by formula | A sample with the wrong base rate |
| You do not know yet | Both curves; AUC; AP with its prevalence | Wait | Letting 0.5 or F1 decide for you |

**Before you report a number:**

1. Compare it with flagging nobody and flagging everyone.
2. Measure it on cases that chose neither the model nor the threshold.
3. Give its interval, and the number of positives behind it.
4. For two models, give the interval of their difference.
5. State the threshold, the base rate and the four counts.
"""
