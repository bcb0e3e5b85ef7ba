# %% [markdown]
"""
# 4. The cost of errors

A bank's model scores every card payment. A missed fraud loses money, and a false alarm wastes an analyst's time. Where should the threshold go?

By the end of this chapter you can find the cheapest threshold, check that it beats having no model, and say honestly what it will cost tomorrow.
"""

# %%
import numpy as np
from sklearn.metrics import confusion_matrix

import evalkit as ek

# %% [markdown]
r"""
## Put a price on each box

A **cost matrix** is a confusion matrix with prices in place of counts. To begin with, right answers are free, so the bill is

$$\text{total cost} = \text{FN} \times \text{cost of a miss} + \text{FP} \times \text{cost of a false alarm}$$

Here are sixteen made-up payments. A miss costs 50 and a false alarm 10. **Predict** the cheapest threshold from the dots, then drag to the bottom of the cost curve, which the triangle marks.
"""

# %%
honest_scores = [0.03, 0.08, 0.14, 0.2, 0.26, 0.37, 0.43, 0.48, 0.54, 0.66, 0.72]
fraud_scores = [0.31, 0.6, 0.78, 0.86, 0.95]
scores = np.array(honest_scores + fraud_scores)
is_fraud = np.array([0] * 11 + [1] * 5)

ek.explore(
    is_fraud, scores, cost_fn=50, cost_fp=10, panels=["scores", "cost", "roc"],
    optima=["cheapest"], class_names=("Honest", "Fraud"),
)

# %% [markdown]
"""
It pays to accept six false alarms and miss nothing. We can confirm that by pricing every threshold, including `inf`, which flags nobody.
"""

# %%
def total_cost(threshold):
    tn, fp, fn, tp = confusion_matrix(is_fraud, scores >= threshold).ravel()
    return 50 * fn + 10 * fp


best = min([np.inf, *scores], key=total_cost)
print(f"By hand: threshold {best}, cost {total_cost(best)}")
print(ek.sweep(is_fraud, scores).cheapest(cost_fn=50, cost_fp=10))

# %%
ek.quiz("dear_misses")

# %% [markdown] stated={"30": "a place to slide to"}
r"""
## Lines of equal cost

Go back to the widget and look at its ROC panel. Every point on the dashed line costs the same as yours, and everything above and to the left of it costs less. At the cheapest threshold this **iso-cost line** just touches the curve.

**Slide the cost of a miss** down to 30, and then to 10, pressing "Cheapest" each time. The line tilts, and the best point hops along the thin grey outline. That outline is the **convex hull**, the shape of a rubber band stretched over the curve. A point in a dent under it is never the cheapest, whatever the prices.

The line's slope is

$$\frac{\text{negatives} \times \text{cost of a false alarm}}{\text{positives} \times \text{cost of a miss}}$$

So base rate and costs together choose your point on the curve. Youden's point, from chapter 2, is the choice for a slope of 1.

## Ten thousand payments

Now a larger simulation, with 1% fraud. A miss costs 10,000 and a false alarm 10. A common habit is to try five round thresholds and keep the best.
"""

# %% alt="The ROC curve, the cost by threshold with a sharp minimum near 0.35, and detection against false alarms coloured by cost."
study = ek.fraud_detection_case_study(cost_per_fraud=10_000, cost_per_false_alarm=10, fraud_rate=0.01)

# %% [markdown]
"""
The model is excellent, with AUC 0.994, and still the threshold matters enormously. The default of 0.5 costs 81,830. The best of the five costs 18,930. The sweep tries every threshold and finds 11,070 at 0.352. In the third panel, that is where detection first reaches 100%.

Is that good? Try a smaller case first.
"""

# %%
ek.quiz("worth_having")

# %% [markdown]
"""
Always compare with the two rules that need no model.
"""

# %%
simulated = ek.sweep(study["y_true"], study["y_scores"])
for name, threshold in [("Flag nobody", np.inf), ("Flag everyone", -np.inf)]:
    print(f"{name}: {simulated.at(threshold).cost(cost_fn=10_000, cost_fp=10):,.0f}")

# %% [markdown]
"""
Flagging everyone costs 99,000, so at 0.5 this excellent model was barely worth having. The cheaper of these two **baselines** is the "no model" line in the cost panel.
"""

# %% [markdown]
"""
## What will it cost next month?

Before you promise anyone that lowest cost, think about how we found it.
"""

# %%
ek.quiz("next_month")

# %% [markdown]
"""
This is a simulation, so we can draw 500 more months from the same distributions and keep the threshold fixed. `beta(6, 2)` draws the frauds' scores, mostly high, and `beta(2, 8)` the honest ones, mostly low. Each row is a month.
"""

# %%
rng, chosen = np.random.default_rng(0), study["optimum"]["threshold"]
misses = np.sum(rng.beta(6, 2, size=(500, 100)) < chosen, axis=1)
false_alarms = np.sum(rng.beta(2, 8, size=(500, 9900)) >= chosen, axis=1)
print(f"Promised: {study['optimum']['total_cost']:,.0f}")
print(f"Mean of 500 fresh months: {np.mean(10_000 * misses + 10 * false_alarms):,.0f}")

# %% [markdown]
"""
The real cost is about 21,000, nearly double the 11,070 that we promised. Our threshold sat exactly on the lowest fraud that we happened to see, so it missed none. A fresh month has about one fraud below it.

Searching for the best threshold is called **tuning**. The threshold that we tuned is fine. It is the *estimate* that was too rosy. So **choose on one set of cases, the validation set, and judge on another, the test set.**

## Real card fraud

These are two days of real payments by European cardholders. We choose on day 1 and judge on day 2. The model was fitted on day 1 alone, and each of that day's payments was scored by a fit that left it out.
"""

# %%
payments = ek.datasets.fraud()
day1, day2 = payments[payments.day == 1], payments[payments.day == 2]
print(f"Day 1: {len(day1):,} payments, {day1.fraud.sum()} frauds")
print(f"Mean amount of a fraud: {day1.amount[day1.fraud].mean():.0f}")

# %% [markdown]
"""
A fraud averages 118, so we price a miss at 120. The data do not say what a false alarm costs; we assume 10.

Nearly all scores are close to zero, so the axis is stretched, and the ROC panel shows only false positive rates up to 0.01. **Drag to the bottom of the valley.** Is it above or below 0.5? How far can you stray before it matters?
"""

# %%
ek.explore(
    day1.fraud, day1.logistic, cost_fn=120, cost_fp=10, panels=["scores", "cost", "roc"],
    optima=["cheapest", "youden"], zoom_fpr=0.01, class_names=("Honest", "Fraud"),
)

# %% [markdown]
"""
Now freeze day 1's cheapest threshold, and only then open day 2.
"""

# %%
chosen = ek.sweep(day1.fraud, day1.logistic).cheapest(cost_fn=120, cost_fp=10)
unseen = ek.sweep(day2.fraud, day2.logistic)
print(f"Chosen on day 1: {chosen.threshold_text}, cost {chosen.cost(120, 10):,.0f}, {chosen.fp} false alarms")

rules = {"No model": np.inf, "Threshold 0.5": 0.5, "Our threshold": chosen.threshold}
rules["Best in hindsight"] = unseen.cheapest(120, 10).threshold
for name, threshold in rules.items():
    outcome = unseen.at(threshold)
    print(f"{name}, on day 2: cost {outcome.cost(120, 10):,.0f}, {outcome.fp} false alarms")

# %% [markdown] stated={"2,000": "an example amount"}
"""
On payments that it has never seen, the threshold 0.0456 costs 9,300, against 11,360 at 0.5 and 25,320 with no model. Report the 9,300. Hindsight does a little better; it can never do worse.

False alarms rose from 104 to 270. Real days differ from each other more than simulated ones, which is a reason to test on *later* data.

## Every payment has its own price

A missed fraud of 2 is not as bad as one of 2,000. Let a miss cost the payment's amount, and let every alert cost 10 to review, true or false. This is a new price list, so its totals are not comparable with those above.

A payment is then worth reviewing when its probability of fraud, times its amount, is more than 10. In effect each payment has its own threshold.
"""

# %%
single = ek.cost_curve(day1.fraud, day1.logistic, cost_fn=day1.amount, cost_fp=10, cost_tp=10).cheapest
alerts = {
    "No model": np.zeros(len(day2), dtype=bool),
    "One threshold, chosen on day 1": day2.logistic >= single.threshold,
    "Probability times amount": day2.logistic * day2.amount > 10,
}
for name, flagged in alerts.items():
    cost = ek.total_cost(day2.fraud, flagged, cost_fn=day2.amount, cost_fp=10, cost_tp=10)
    print(f"{name}: cost {cost:,.0f} with {flagged.sum()} alerts")

# %% [markdown]
"""
The rule per payment costs 12,942, where one threshold costs 15,898, and it needed no tuning. It does need scores that are honest probabilities, which is chapter 7's subject.

## When the analysts are the limit

Often nobody knows the costs, but everyone knows that the team can review only so many alerts a day. Then the budget sets the threshold. **Slide the budget** and watch what each extra review buys.
"""

# %%
ek.explore(
    day2.fraud, day2.logistic, limit=("max_alerts", 200), panels=["matrix", "metrics"],
    metrics=["precision", "recall"], optima=[], class_names=("Honest", "Fraud"),
)

# %%
for budget in [200, 400, 800]:
    print(f"{budget} reviews find {unseen.constrained(max_alerts=budget).tp} frauds")

# %% [markdown]
"""
A budget of 200 reviews finds 134 frauds. Twice that finds 156, and twice again only 165. Each review buys less than those before, because the model has put the likeliest cases first.

## Exercises
"""

# %% [markdown]
"""
**Exercise 1.** Return the total cost of one threshold. Right answers are free.
"""

# %%
def bill(y_true, y_score, threshold, cost_fn, cost_fp):
    return None  # Your answer goes here.


ek.check(bill)

# %% [markdown]
"""
<details><summary>Hint</summary>

Count the positives that are not flagged, and the negatives that are. Then multiply each count by its price.

</details>
<details><summary>Solution</summary>

```python
def bill(y_true, y_score, threshold, cost_fn, cost_fp):
    flagged = y_score >= threshold
    misses = np.sum(~flagged & (y_true == 1))
    false_alarms = np.sum(flagged & (y_true == 0))
    return misses * cost_fn + false_alarms * cost_fp
```

</details>
"""

# %% [markdown]
"""
**Exercise 2.** Return the cost to beat: the lowest that you can reach with no model.
"""

# %%
def no_model_cost(positives, negatives, cost_fn, cost_fp):
    return None  # Your answer goes here.


ek.check(no_model_cost)

# %% [markdown]
"""
<details><summary>Hint</summary>

There are two such rules. Flagging nobody misses every positive. What does flagging everyone do?

</details>
<details><summary>Solution</summary>

```python
def no_model_cost(positives, negatives, cost_fn, cost_fp):
    return min(positives * cost_fn, negatives * cost_fp)
```

</details>
"""

# %% [markdown]
"""
## What to remember

- Costs and base rate choose the threshold. There is nothing special about 0.5.
- Try every threshold, and compare the result with flagging nobody and flagging everyone.
- The lowest cost that you find flatters. Choose on one set and judge on another.
- When cases differ in value, let the threshold differ too.
"""

# %% [markdown]
"""
## Your own data

Put your file in the same folder as this notebook: you can drag it into JupyterLab's file list. It needs a column of true outcomes, and a column of scores for each model. Then change the cell below, and run it. [Chapter 9](09_your_own_data.ipynb) has the details.
"""

# %% alt="For each model in your file, its ROC curve and its cost by threshold." tags=["needs-python"]
mine = ek.read_scores(
    ek.datasets.example_file(),  # Replace this with your file, such as "scores.csv".
    label=None,  # The column of true outcomes, such as "status". None lets evalkit find it.
    scores=None,  # The columns of scores, such as ["old", "new"]. None lets evalkit find them.
    pos_label=None,  # The class that you look for, such as "churned". Not needed for 0 and 1.
)
print(mine)

cost_fn, cost_fp = 5, 1  # Your own costs: of a miss, and of a false alarm.
for name, scores in mine.scores.items():
    print(f"\n{name}")
    ek.fraud_detection_case_study(cost_fn, cost_fp, y_true=mine.y_true, y_scores=scores)
ek.explore(mine.y_true, mine.scores, cost_fn=cost_fn, cost_fp=cost_fp, panels=["scores", "cost", "roc"])

# %% [markdown] tags=["facts"]
"""
## Sources

- Provost and Fawcett (1997), *Proceedings of KDD*: iso-cost lines and the convex hull.
- Elkan (2001), *Proceedings of IJCAI*: the foundations of cost-sensitive decisions.
- Dal Pozzolo, Caelen, Johnson and Bontempi (2015), with Worldline and the Université Libre de Bruxelles: the card payments, ODbL 1.0.

Next: [5. ROC against precision-recall](05_roc_vs_pr.ipynb).
"""
