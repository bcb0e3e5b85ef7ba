# %% [markdown]
"""
# 4. The cost of errors

A bank's model scores every card payment. It looks for fraud, such as a payment with a stolen card. A missed fraud loses money. A flagged payment is called an alarm, or an **alert**. A person, the analyst, must check each one. So a false alarm wastes time. Where should the threshold go?

By the end of this chapter you can find the cheapest threshold, check that it is better than having no model, and estimate what it will cost on new payments.
"""

# %% [markdown] tags=["jupyter"]
"""
**Run the cells first:** choose Run ▸ Run All Cells. Until then, you see a still picture in place of each widget.
"""

# %%
import numpy as np

import evalkit as ek

# %% [markdown] place="total_cost"
r"""
## Give each error a cost

A **cost matrix** has the same four boxes as a confusion matrix. Each box holds the cost of one such outcome. To begin with, correct decisions cost nothing, so:

$$\text{total cost} = \text{FN} \times \text{cost of a miss} + \text{FP} \times \text{cost of a false alarm}$$

Here are sixteen made-up payments: five frauds, and eleven **genuine** payments, which are not fraud. A miss costs 50 and a false alarm 10. The threshold 0.5 gives 1 miss and 3 false alarms, so the total cost is 1 × 50 + 3 × 10 = 80.

**Predict** the cheapest threshold from the dots. Then **drag the handle to both ends** to draw the cost curve, and **drag to its lowest point**. **Press "Show the answer"** to check: a triangle marks the cheapest threshold. The dotted line, "No model", here shows what you would pay if you simply flagged every payment.
"""

# %%
genuine_scores = [0.03, 0.08, 0.14, 0.2, 0.26, 0.37, 0.43, 0.48, 0.54, 0.66, 0.72]
fraud_scores = [0.31, 0.6, 0.78, 0.86, 0.95]
scores = np.array(genuine_scores + fraud_scores)
is_fraud = np.array([0] * 11 + [1] * 5)

ek.explore(
    is_fraud, scores, cost_fn=50, cost_fp=10, panels=["scores", "cost"],
    optima=["cheapest"], class_names=("Genuine", "Fraud"), predict_first=True,
)

# %% [markdown]
"""
<details><summary>Answer</summary>

The cheapest threshold is 0.31, the score of the lowest fraud. It has no miss and six false alarms, so it costs 60.

</details>

To find the cheapest threshold in code, try every score as the threshold. Also try `np.inf`, infinity, which flags nobody.
"""

# %%
thresholds = np.append(scores, np.inf)
misses = np.array([np.sum(scores[is_fraud == 1] < t) for t in thresholds])
false_alarms = np.array([np.sum(scores[is_fraud == 0] >= t) for t in thresholds])
costs = misses * 50 + false_alarms * 10
best = np.argmin(costs)  # argmin gives the position of the lowest cost.
print(f"Threshold {thresholds[best]}, total cost {costs[best]}")

# %%
ek.quiz("dear_misses")

# %% [markdown] stated={"100": "the frauds in the case study", "9,900": "its genuine payments"}
"""
The base rate matters too. If there were ten times as many genuine payments, each threshold would give ten times as many false alarms. That pushes the cheapest threshold up.

## Ten thousand payments

Now we simulate a month with 100 frauds and 9,900 genuine payments, so the base rate is 1%. A miss costs 10,000 and a false alarm 10.

Look at the middle chart first. As the threshold rises, the cost of false alarms ("Alarm cost") falls, and the cost of misses ("Fraud loss") rises. The thick line is their sum. In the third chart, each dot is one threshold, and a darker dot costs less. "Detected" is the recall.

People often try a few simple thresholds, such as 0.1 and 0.3, and keep the best. The table compares five of those with the best of all thresholds.
"""

# %% alt="The ROC curve, the cost by threshold with a sharp minimum near 0.35, and detection against false alarms coloured by cost."
study = ek.fraud_detection_case_study(cost_per_fraud=10_000, cost_per_false_alarm=10, fraud_rate=0.01)

# %% [markdown] place="beat_no_model" stated={"1,000,000": "100 × 10,000", "99,000": "9,900 × 10", "17,170": "99,000 − 81,830", "87,930": "99,000 − 11,070"}
"""
The model is excellent, with AUC 0.994, and still the threshold matters very much. The usual threshold of 0.5 costs 81,830. The best of the five costs 18,930. Trying every threshold finds a cost of 11,070, at 0.352. That is the highest threshold that still finds every fraud.

Is the model worth having at all? Always compare it with the two rules that need no model. Such a simple rule is called a **baseline**.

- **Flag nobody.** You miss all 100 frauds, which costs 100 × 10,000 = 1,000,000.
- **Flag everyone.** All 9,900 genuine payments are false alarms, which costs 9,900 × 10 = 99,000.

The model must beat the *cheaper* of the two. The widgets mark that cost as "no model". The **saving** is that cost minus the model's cost. At the threshold 0.5, this excellent model saves only 99,000 − 81,830 = 17,170. At 0.352, it saves 99,000 − 11,070 = 87,930.

## What will it cost next month?

Searching for the best threshold is called **tuning**. Before you promise anyone the lowest cost that tuning found, think about how we found it.
"""

# %%
ek.quiz("next_month")

# %% [markdown]
"""
This is a simulation, so we can test it. We keep the threshold fixed, and simulate 500 new months in the same way as the first. `rng.beta` makes random scores between 0 and 1. With `(6, 2)` they are mostly high, for the frauds. With `(2, 8)` they are mostly low, for the genuine payments.
"""

# %%
rng = np.random.default_rng(0)
tuned_threshold = study["optimum"]["threshold"]
monthly_misses, monthly_costs = [], []
for _month in range(500):
    fn = np.sum(rng.beta(6, 2, size=100) < tuned_threshold)
    fp = np.sum(rng.beta(2, 8, size=9900) >= tuned_threshold)
    monthly_misses.append(fn)
    monthly_costs.append(10_000 * fn + 10 * fp)
print(f"Mean of 500 new months: cost {np.mean(monthly_costs):,.0f}, misses {np.mean(monthly_misses):.1f}")

# %% [markdown] place="honest_cost" stated={"11,070": "the case study above"}
"""
A new month costs about 21,000 on average, nearly twice the 11,070 that tuning found. Tuning put the threshold exactly on the lowest fraud score of the first month, so it missed none there. A new month has about one fraud below that threshold, and one miss costs 10,000.

The threshold is still useful, as it costs far less than either baseline. But our *estimate* of its cost was **too optimistic**, because we measured it on the same cases that we tuned it on. So keep three sets of cases apart:

| Set | Use it to |
|---|---|
| **Training set** | Fit the model |
| **Validation set** | Choose the threshold |
| **Test set** | Measure the result, once, after all choices are made |

## Real card fraud

These are two days of real card payments in Europe. Each payment was scored by a logistic regression that was not fitted on it. We let a miss cost 120, about the mean amount of a fraud. We assume that a false alarm costs 10.

Day 1 is our validation set, and day 2 is our test set. So we choose the threshold on day 1, and only then look at day 2. `cheapest` tries every threshold, as we did above. `at` gives the four counts at one threshold.
"""

# %%
payments = ek.datasets.fraud()
day1, day2 = payments[payments.day == 1], payments[payments.day == 2]
chosen = ek.sweep(day1.fraud, day1.logistic).cheapest(cost_fn=120, cost_fp=10)
print(f"Chosen on day 1: threshold {chosen.threshold_text}, cost {chosen.cost(120, 10):,.0f}")

unseen = ek.sweep(day2.fraud, day2.logistic)
rules = {"Flag everyone": -np.inf, "Flag nobody": np.inf, "Threshold 0.5": 0.5, "Our threshold": chosen.threshold}
for name, threshold in rules.items():
    print(f"{name}, on day 2: cost {unseen.at(threshold).cost(120, 10):,.0f}")

# %% [markdown] stated={"16,020": "25,320 − 9,300"}
"""
Fraud is so rare here that flagging nobody is the cheaper baseline. On the test set it costs 25,320, and our threshold costs 9,300. So we report a cost of 9,300 and a saving of 25,320 − 9,300 = 16,020. We do not report day 1's cost of 7,280, because we tuned the threshold on that day.

## Exercise

Return the total cost of one threshold. Correct decisions cost nothing. `cost_fn` is the cost of one miss, and `cost_fp` is the cost of one false alarm.
"""

# %%
def bill(y_true, y_score, threshold, cost_fn, cost_fp):
    return None  # Your answer goes here.


ek.check(bill)

# %% [markdown]
"""
<details><summary>Hint</summary>

Count the positives that are not flagged, and the negatives that are. Then multiply each count by its cost.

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
## What to remember

The bank should put its threshold where the total cost on the validation set is lowest. For the real payments, that is 0.0456.

- The costs and the base rate decide the best threshold. It is often far from 0.5.
- Try every threshold, and compare the result with flagging nobody and flagging everyone.
- The lowest cost that tuning finds is too optimistic. Choose the threshold on a validation set, and measure its cost on a test set.
"""

# %% [markdown]
"""
## Practise

Here is a short round of questions with fresh numbers. If you pass it, you can skip the lesson. You may stop after it: the parts below are optional.

Next: [5. ROC against precision-recall](05_roc_vs_pr.ipynb).
"""

# %%
ek.review(chapters=4)

# %% [markdown]
r"""
## Lines of equal cost

Costs can be drawn on the ROC plot. Here are the lesson's sixteen payments again, at their cheapest threshold. A miss costs 50 and a false alarm 10.

The ROC panel has a dashed line through your point. Every point on that line has the same total cost as your threshold, so it is called an **iso-cost line** ("iso" means equal). Points above the line cost less, and points below it cost more.

How steep is the line? Its **slope** is the step up divided by the step right. One more fraud found saves 50, and five more false alarms cost 50. Together they leave the total unchanged. One more fraud is a step up of 1/5, as there are 5 frauds. Five more false alarms are a step right of 5/11, as there are 11 genuine payments. So the slope is (1/5) / (5/11) = 0.44. In general:

$$\text{slope} = \frac{\text{negatives} \times \text{cost of a false alarm}}{\text{positives} \times \text{cost of a miss}}$$

Here that is (11 × 10) / (5 × 50) = 0.44 again. At the cheapest threshold, the line touches the ROC curve, and no part of the curve is above it.

**Predict:** if a miss costs less, does the line become steeper or flatter? **Slide "Cost of a miss" to 30 and press "Cheapest"**. Then **do the same at 10**.
"""

# %%
ek.explore(
    is_fraud, scores, threshold=0.31, cost_fn=50, cost_fp=10, panels=["roc", "cost"],
    optima=["cheapest"],
)

# %% [markdown]
"""
<details><summary>Answer</summary>

The line becomes steeper, so it touches the curve further to the left, at a higher threshold. At 30 the slope is 0.73, and the cheapest threshold is 0.6. At 10 the slope is 2.2, and the cheapest threshold is 0.78.

</details>

The cheapest point is always on the thin grey outline. That outline is the **convex hull**: the shape of a rubber band stretched over the curve. A point below it is never the cheapest, whatever a miss and a false alarm cost.

So the base rate and the costs together choose your point on the curve. Youden's point, from chapter 2, is the cheapest point when the slope is 1.

Here are the same three answers from code.
"""

# %%
for miss_cost in [50, 30, 10]:
    cheapest = ek.sweep(is_fraud, scores).cheapest(cost_fn=miss_cost, cost_fp=10)
    slope = (11 * 10) / (5 * miss_cost)
    print(f"A miss costs {miss_cost}: slope {slope:.2f}, threshold {cheapest.threshold}")

# %% [markdown]
"""
## Cross-validation: where day 1's scores came from

For the real payments, day 2 is our test set. Day 1 must give us both a training set and a validation set, but it has few frauds to share between them. There is a way to use each payment for both:

1. Split day 1 at random into five parts, called **folds**.
2. Fit a model on four folds, and let it score the payments in the fifth.
3. Do this five times, leaving out a different fold each time.

Now every payment of day 1 has a score from a model that never saw it. These are **out-of-fold scores**, and we can choose the threshold on them. The method is called **cross-validation**. Last, one more model is fitted on all of day 1, and it scores day 2.

Here are day 1's out-of-fold scores. Most are very close to 0 or to 1, so the score axis is stretched at both ends. **Drag to both ends** to draw the cost curve, and then **drag to its lowest point**. How much cheaper is it than the threshold 0.5?
"""

# %%
ek.explore(
    day1.fraud, day1.logistic, cost_fn=120, cost_fp=10, panels=["scores", "cost"],
    optima=["cheapest"], class_names=("Genuine", "Fraud"), predict_first=True,
)

# %% [markdown] stated={"0.0456": "the widget"}
"""
<details><summary>Answer</summary>

The lowest cost is 7,280, at the threshold 0.0456. That is about half of the 14,770 that 0.5 costs.

</details>

Does this threshold behave in the same way on day 2? For comparison, the last line uses the best threshold for day 2 itself, which nobody could know in advance.
"""

# %%
outcomes = {
    "Our threshold, day 1": chosen,
    "Our threshold, day 2": unseen.at(chosen.threshold),
    "Best possible, day 2": unseen.cheapest(120, 10),
}
for name, outcome in outcomes.items():
    print(f"{name}: cost {outcome.cost(120, 10):,.0f}, {outcome.fp} false alarms")

# %% [markdown]
"""
The best possible threshold costs a little less than ours, but it was tuned on day 2, so its cost is too optimistic.

False alarms rose from 104 to 270. Two things changed at once. The payments are from another day. The model is new too: day 1 was scored by the five models of the folds, and day 2 by the model fitted on all of day 1. These numbers cannot tell us how much each change did. Both also happen in real work, so test the final model, with its threshold, on *later* data.
"""

# %% [markdown] stated={"2,000": "an example amount", "0.02": "an example probability", "40": "0.02 × 2,000", "0.9": "an example probability", "1.8": "0.9 × 2"}
"""
## A different cost for each payment

A missed fraud of 2 is not as bad as one of 2,000. So let a miss cost the payment's amount. Let every alert cost 10 to review, whether it is fraud or not. These are new costs, so do not compare their totals with those in the lesson.

If we do not review a payment, we lose on average its probability of fraud times its amount. A review is worth its cost when that loss is more than 10. With probability 0.02 and amount 2,000, the loss is 0.02 × 2,000 = 40: review it. With probability 0.9 and amount 2, it is 1.8: do not. So each payment has its own threshold.
"""

# %%
# cost_tp is the cost of a hit, which also needs a review.
day1_costs = ek.cost_curve(day1.fraud, day1.logistic, cost_fn=day1.amount, cost_fp=10, cost_tp=10)
alerts = {
    "No model": np.zeros(len(day2), dtype=bool),
    "One threshold, chosen on day 1": day2.logistic >= day1_costs.cheapest.threshold,
    "Probability times amount": day2.logistic * day2.amount > 10,
}
for name, flagged in alerts.items():
    missed = (day2.fraud == 1) & ~flagged
    cost = day2.amount[missed].sum() + 10 * flagged.sum()
    print(f"{name}: cost {cost:,.0f} with {flagged.sum()} alerts")

# %% [markdown] stated={"400": "a place to slide to", "800": "a place to slide to"}
"""
One threshold for all payments costs 15,898. Probability times amount costs 12,942, and it needs no tuning. But it needs **calibrated** scores: of the payments that score one in ten, about one in ten must really be fraud. That is the subject of chapter 7.

## When the analysts are the limit

Often nobody knows the costs, but the team knows how many alerts it can review in a day. Then that limit sets the threshold: review the highest scores first, and stop at the limit.

On day 2, 200 reviews find 134 frauds. **Predict** how many 400 and 800 reviews find. Then **slide "Alerts at most"** to each, and read TP.
"""

# %%
ek.explore(
    day2.fraud, day2.logistic, limit=("max_alerts", 200), panels=["matrix", "metrics"],
    metrics=["precision", "recall"], optima=[], class_names=("Genuine", "Fraud"),
)

# %% [markdown] stated={"400": "a place to slide to", "800": "a place to slide to", "156": "the widget's TP at 400", "165": "the widget's TP at 800"}
"""
<details><summary>Answer</summary>

400 reviews find 156 frauds, and 800 find only 165. The extra reviews find fewer and fewer frauds, because the model has put the most likely cases first.

</details>

## More on baselines

A model can cost more than no model at all. Calculate both baselines before you answer this question.
"""

# %%
ek.quiz("worth_having")

# %% [markdown]
"""
**Exercise.** Return the lowest cost that you can reach with no model. `positives` and `negatives` are the numbers of cases in each class.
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
## In scikit-learn

scikit-learn can tune the threshold for your own costs. The tuning fits models, so it needs the measurements of each case, its features. We use simulated cases, with the two costs of the card payments.

Write the cost as a function of the labels and the predictions. `make_scorer` turns it into a **scorer**, which scikit-learn's tools can use. `TunedThresholdClassifierCV` splits the training set into five parts, and uses each in turn as the validation set. If you already know your threshold, `FixedThresholdClassifier` builds it into the model. Both give you a model whose `predict` uses that threshold.
"""

# %% tags=["scikit-learn"]
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, make_scorer
from sklearn.model_selection import (
    FixedThresholdClassifier,
    TunedThresholdClassifierCV,
    train_test_split,
)

# Replace these two lines with your own training set and test set.
X, y = make_classification(1000, n_informative=10, n_redundant=0, weights=[0.9, 0.1], random_state=42)
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=42)


def error_cost(y_true, y_pred):
    tn, fp, fn, tp = confusion_matrix(y_true, y_pred, labels=[0, 1]).ravel()
    return 120 * fn + 10 * fp


scorer = make_scorer(error_cost, greater_is_better=False)
tuned = TunedThresholdClassifierCV(LogisticRegression(), scoring=scorer, cv=5).fit(X_train, y_train)
fixed = FixedThresholdClassifier(LogisticRegression(), threshold=0.5).fit(X_train, y_train)
print(f"Tuned threshold {tuned.best_threshold_:.3f}: test cost {error_cost(y_test, tuned.predict(X_test)):,}")
print(f"Fixed threshold 0.5: test cost {error_cost(y_test, fixed.predict(X_test)):,}")

# %% [markdown] stated={"100": "scikit-learn's default number of thresholds"}
"""
On the test set, the tuned threshold costs 1,180, and 0.5 costs 2,700. Take care with these:

- **Pass `greater_is_better=False` for a cost.** Without it, scikit-learn finds the *most* expensive threshold. With it, the scorer returns minus the cost, so `best_score_` is negative.
- **Always pass `scoring`.** The default is balanced accuracy, the mean of recall and specificity. That aims at Youden's point, and ignores your costs.
- **It tries only 100 evenly spaced thresholds.** If most scores are near zero, as with our payments, pass a larger number as `thresholds`.
- **Do not report `best_score_`.** It comes from the cases that chose the threshold. Report the cost on the test set.
"""

# %% [markdown]
"""
## Your own data

Press "Cheapest": how much does that threshold save against no model? Then double the cost of a miss, and see how far the cheapest threshold moves. It is chosen and judged on the same rows here, so expect a smaller saving on new cases.
"""

# %% tags=["needs-python"]
mine = ek.my_data()
my_cost_fn, my_cost_fp = mine.costs()
ek.explore(
    mine.y_true, mine.y_score, panels=["roc", "cost"], cost_fn=my_cost_fn, cost_fp=my_cost_fp,
    threshold=mine.threshold, prevalence=mine.prevalence, **mine.options,
)

# %% alt="Your model's ROC curve, its costs by threshold, and its detection rate against its false alarms."
my_study = ek.fraud_detection_case_study(
    my_cost_fn, my_cost_fp, mine.prevalence, y_true=mine.y_true, y_scores=mine.y_score, **mine.options
)

# %% [markdown] tags=["facts"]
"""
## Sources

- Provost and Fawcett (1997). Analysis and visualization of classifier performance: comparison under imprecise class and cost distributions. *Proceedings of the Third International Conference on Knowledge Discovery and Data Mining*, 43–48. It has the lines of equal cost and the convex hull.
- Elkan (2001). The foundations of cost-sensitive learning. *Proceedings of the 17th International Joint Conference on Artificial Intelligence*, 973–978.
- Dal Pozzolo, Caelen, Johnson and Bontempi (2015). [Calibrating probability with undersampling for unbalanced classification](https://doi.org/10.1109/SSCI.2015.33). *IEEE Symposium Series on Computational Intelligence*, 159–166. The card payments were collected by Worldline and the Université Libre de Bruxelles, and are under the licence ODbL 1.0.

Next: [5. ROC against precision-recall](05_roc_vs_pr.ipynb).
"""
