# %% [markdown] stated={"10": "the chapter's number"}
"""
# 10. From data to decision

A bank phones its clients to offer a savings product. Most of them say no. The bank gives you its records and asks: whom should we call?

This time we fit the model ourselves. By the end of this lesson you can run a test that imitates real use, and find out what has changed when a rule fails it.
"""

# %% [markdown] tags=["jupyter"]
"""
**Run the cells first:** choose Run ▸ Run All Cells. Until then, you see a still picture in place of each widget.
"""

# %%
import numpy as np
import pandas as pd
from scipy.stats import bootstrap
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import evalkit as ek

# %% [markdown] stated={"2009": "the test set's first year", "2010": "its last year"}
"""
## Step 1: split by time

These are real records from a bank in Portugal. Each row is a client, and `subscribed` says whether the client said yes. A yes is a positive, and to flag a client means to call them. The other columns, such as age and job, are the **features**: the facts from which a model may predict. `poutcome` is the result of the bank's previous offer to this client, if there was one.

We cut the rows into the three sets of [chapter 4](04_fraud_cost.ipynb).

| Set | Its job | How often we use it |
|---|---|---|
| **Training set** | Fit the models | As often as we like |
| **Validation set** | Choose the threshold | A few times |
| **Test set** | Measure the final result | Once, at the end |

The bank will use the past to predict the future, and our split should do the same. The rows are in date order, so we do not shuffle them (put them in a random order). The earliest rows are for training. The latest, from July 2009 to November 2010, are for the test.
"""

# %%
calls = ek.datasets.bank_calls()
train, validation, test = calls[:36_000], calls[36_000:40_500], calls[40_500:]
print(train[["subscribed", "age", "job", "poutcome"]].head(3))

# %% [markdown]
"""
## Step 2: fit, and look for leakage

A logistic regression needs numbers of similar sizes. `StandardScaler` brings each column of numbers to the same scale. `OneHotEncoder` gives each word, such as a job, its own column of 0 and 1. A **pipeline** joins these steps and the model, so that one `fit` runs them all.

We fit two models: one with the feature `duration`, the length of the call, and one without it. `predict_proba(...)[:, 1]` gives each client's score.
"""

# %%
numbers = ["age", "balance", "pdays", "previous"]
words = ["job", "marital", "education", "default", "housing", "loan", "contact", "poutcome"]


def fit_model(number_columns):
    prepare = make_column_transformer(
        (StandardScaler(), number_columns),
        (OneHotEncoder(handle_unknown="ignore"), words),
    )
    return make_pipeline(prepare, LogisticRegression()).fit(train, train.subscribed)


with_duration, model = fit_model(numbers + ["duration"]), fit_model(numbers)
for name, fitted in [("With the duration", with_duration), ("Without it", model)]:
    scores = fitted.predict_proba(validation)[:, 1]
    print(f"{name}: AUC {roc_auc_score(validation.subscribed, scores):.2f} on the validation set")

# %%
ek.quiz("call_duration")

# %% [markdown] place="find_leak" stated={"50": "an assumed gain"}
"""
A long call often ends in a yes, but nobody knows its length before the call. This is **leakage**, or a leak: a model, or its evaluation, uses information that will not be there when the real decision is made. Look for it in four places.

- **A column.** Will you know its value at the moment when you must decide?
- **A step.** Scaling a column, or picking the columns that look best, also learns from data. Such a step must see only the training rows. Put it inside the pipeline.
- **The split.** Shuffling puts later rows, or other rows of the same person, into the training set.
- **A choice.** If the test set picks the model or the threshold, its result is too optimistic.

We keep the model without `duration`.

## Step 3: choose the threshold, then test once

The data has no prices, so we assume some. A call costs 10, and a yes brings 50. Then a false alarm, which is a call that ends in no, costs 10. A miss is a client who would have said yes, but is not called. It loses 50 − 10 = 40.

1. **Drag the threshold** to the lowest cost on the validation set. Is it lower than the cost with no model?
2. **Predict:** will your threshold also be better than no model on the test set?
3. Press **Open the test set**. The threshold then stops moving.
"""

# %%
validation = validation.assign(score=model.predict_proba(validation)[:, 1])
test = test.assign(score=model.predict_proba(test)[:, 1])
sets = (validation.subscribed, validation.score), (test.subscribed, test.score)
ek.widgets.FinalTest(*sets, cost_fn=40, cost_fp=10, thresholds=np.arange(41) / 100)

# %% [markdown]
"""
Do those three steps before you read on.

The cheapest threshold on the validation set is 0.11. Here is what that rule costs, beside the two rules that need no model. The bank will act on future clients, so we also look at the latest part of the validation set.
"""

# %%
for name, clients in [("Validation set", validation), ("Its last 1,000 clients", validation[-1000:]), ("Test set", test)]:
    yes, called = clients.subscribed, clients.score >= 0.11
    cost = 40 * (yes & ~called).sum() + 10 * (~yes & called).sum()  # ~ means "not".
    print(f"{name}: our rule {cost:,}, call nobody {40 * yes.sum():,}, call everyone {10 * (~yes).sum():,}")

# %% [markdown]
"""
On the validation set our rule is the cheapest. On the test set it fails: it costs 44,880, and simply calling everyone costs 25,120. **The warning was there before the test.** On the last 1,000 clients of the validation set, the rule already cost 10,100 against 6,590. The total hid that, so always look at the latest part by itself.

Could the loss be luck? Our rule differs from calling everyone only for the clients whom it does not call. Each of them saves 10 if the answer would be no, and loses 40 if it would be yes. SciPy's `bootstrap` draws the bootstrap samples of [chapter 6](06_uncertainty.ipynb), and gives an interval for the sum.
"""

# %%
saved = np.where(test.subscribed, -40.0, 10.0)  # -40 for each yes, and 10 for each no.
saved[test.score >= 0.11] = 0  # Both rules call these clients.
rng = np.random.default_rng(0)
low, high = bootstrap([saved], np.sum, n_resamples=1000, method="percentile", random_state=rng).confidence_interval
print(f"Saving {saved.sum():,.0f} (95% interval {round(low, -2):,.0f} to {round(high, -2):,.0f})")

# %% [markdown]
"""
A saving below zero is a loss. The whole interval is far below zero, so luck does not explain the loss.
"""

# %% [markdown] place="name_drift"
"""
## Step 4: find out what changed

A change between the data that you learned from and the data that you meet later is called **drift**. There are three kinds. This made-up table has two groups of clients, and the rule is to call only those who own a house. A client who would say yes is ●, and one who would say no is □.

| | Owners: called | Others: not called |
|---|---|---|
| Before | ●●□□ | ●□□□ ●□□□ |
| **A new base rate** | ●●●●□□ | ●●□□□ ●●□□□ |
| **A new mix of cases** | ●●□□ ●●□□ | ●□□□ |
| **New behaviour** | ●●□□ | ●●●□ ●●●□ |

Before the drift, the rule calls 2 of the 4 ● and 2 of the 8 □. So its recall is 1/2, and its FPR is 1/4. All three kinds of drift raise the share of ●.

**Count.** After which kind do recall and FPR stay as before? After which kind does each group say yes as often as before?

<details><summary>Answer</summary>

With a new base rate, every ● is doubled and nothing else changes, so recall stays 1/2 and the FPR 1/4. With a new mix, half of the owners and a quarter of the others still say yes. Only the sizes of the groups have changed. With new behaviour, neither holds: the same kind of client now answers differently.

</details>
"""

# %%
ek.quiz("only_the_base_rate")

# %% [markdown]
"""
So two checks tell you the kind of drift, and what to do.

| What stayed the same | The drift | What to do |
|---|---|---|
| Recall and FPR | A new base rate | Choose the threshold again |
| How often each group says yes | A new mix of cases | Measure again: the model may still be right |
| Neither | New behaviour | Fit a new model on recent cases |

Now we check the real clients. We group them by `poutcome`: `success` means a yes to the previous offer, and `failure` a no.
"""

# %%
for name, clients in [("Validation set", validation), ("Test set", test)]:
    counts = ek.sweep(clients.subscribed, clients.score).at(0.11)
    print(f"{name}: base rate {counts.prevalence:.0%}, recall {counts.recall:.2f}, FPR {counts.fpr:.2f}")

before = validation.groupby("poutcome").subscribed.mean()
after = test.groupby("poutcome").subscribed.mean()
print(pd.DataFrame({"Said yes before": before, "Said yes in the test": after}).round(2))

# %% [markdown]
"""
Recall and FPR both moved, so this is more than a new base rate. Every group also says yes more often. In the group `failure`, 34% now say yes, against 9% before. That is new behaviour.

Kinds of drift can come together. To see what the mix alone would do, give each test client the *earlier* rate of their group, and take the mean.
"""

# %%
earlier_rates = test.poutcome.map(before)  # Look up each client's group in the first column above.
print(f"Base rate if only the mix had changed: {earlier_rates.mean():.0%}")

# %% [markdown]
"""
The mix alone would raise the base rate from 15% to 21%, but it rose to 47%. So the mix explains only a part.

**Exercise.** `validation_costs` holds the cost of each threshold on the validation set. `test_costs` holds the costs of the same thresholds on the test set. Choose a threshold as in step 3, and return the one cost that you should report.
"""

# %%
def cost_to_report(validation_costs, test_costs):
    return None  # Your answer goes here.


ek.check(cost_to_report)

# %% [markdown]
"""
<details><summary>Hint</summary>

One set chooses and the other set measures. `np.argmin` gives the position of the lowest value.

</details>
<details><summary>Solution</summary>

```python
def cost_to_report(validation_costs, test_costs):
    chosen = np.argmin(validation_costs)
    return test_costs[chosen]
```

</details>
"""

# %% [markdown] stated={"19,760": "the final test", "95%": "its interval", "17,300": "its interval", "22,000": "its interval"}
"""
## What to remember

Whom should the bank call? For now, everyone on its list. On the latest clients our rule cost 19,760 more than that (95% interval 17,300 to 22,000). The test found this before the bank paid for it.

- Split by time, use only what is known at the decision, and test once.
- When a rule fails, find out what has drifted: the base rate, the mix of cases, or their behaviour. Each needs a different repair.
"""

# %% [markdown] tags=["facts"]
"""
## Practise

Here is a short round of questions with fresh numbers. If you pass it, you can skip the lesson. You may stop after it: the parts below are optional.

Next: [11. Many classes](11_many_classes.ipynb).
"""

# %%
ek.review(chapters=10)

# %% [markdown]
"""
## A closer look at the drift

Other texts call the three kinds *label shift*, *covariate shift* and *concept drift*. They often come together, as they do here. A plot by month shows when the change began. Its line "Mean score" is the share of yes that our model expects.
"""

# %% alt="Two plots by month, from May 2008 to November 2010. In June 2009 the clients called fall from thousands a month to hundreds. From then on about half say yes, and the share who said yes to the previous offer climbs to about 30%. The mean score stays under 20%."
import matplotlib.pyplot as plt

month = pd.to_datetime(calls.year.astype(str) + calls.month, format="%Y%b")
shares = pd.DataFrame({
    "Said yes": calls.subscribed,
    "Said yes to the previous offer": calls.poutcome == "success",
    "Mean score": model.predict_proba(calls)[:, 1],
}).groupby(month).mean()
clients = month.value_counts()

ek.plots.use_style()
figure, (top, bottom) = plt.subplots(2, sharex=True, figsize=(7.5, 5), height_ratios=[1, 2])
top.bar(clients.index, clients, width=20, color="grey")
top.set(ylabel="Clients called")
bottom.plot(shares, marker=".", label=shares.columns)
bottom.axvspan(month[test.index[0]], month.max(), color="grey", alpha=0.15, label="Test set")
bottom.set(xlabel="Month", ylabel="Share of clients", ylim=(0, 0.85))
bottom.tick_params(axis="x", rotation=30)
bottom.legend(ncols=2, loc=2, framealpha=1)
plt.show()

# %% [markdown] stated={"2009": "in the figure"}
"""
In the middle of 2009, the bank went from thousands of clients a month to a few hundred, and more of them had said yes before. The two early peaks are also months with few calls. The bank seems to have chosen its clients differently, but the data does not say how.

We tested the mix with only one column. Could the other columns explain the rest? To find out, fit the model on the validation set, and let it predict the test set's base rate from all of them.
"""

# %%
from sklearn.base import clone

recent = clone(model).fit(validation, validation.subscribed)  # clone makes an unfitted copy.
print(f"Predicted from all the columns: {recent.predict_proba(test)[:, 1].mean():.0%}, and {test.subscribed.mean():.0%} said yes")
for name, clients in [("Validation set", validation), ("Test set", test)]:
    print(f"{name}: AUC {roc_auc_score(clients.subscribed, clients.score):.2f}")

# %% [markdown]
"""
They explain more, but 31% is still far from 47%. Notice that "the same kind of client" can only mean the same in the columns that we have. If the bank chose its clients by something that it did not record, that looks like new behaviour too. Notice also that the AUC hardly moved, so it would not have warned us.

Would another threshold have helped? The best one on the test set is too optimistic to report as a result, but it shows the most that a threshold could do.
"""

# %%
best = ek.sweep(test.subscribed, test.score).cheapest(cost_fn=40, cost_fp=10)
print(f"Best threshold: cost {best.cost(40, 10):,.0f}, against {10 * (~test.subscribed).sum():,} for calling everyone")
print(f"Of the clients whom our rule rejects, {test.subscribed[test.score < 0.11].mean():.0%} said yes")

# %% [markdown] stated={"0.2": "10 / (10 + 40)"}
"""
Even the best threshold saves almost nothing. A call is worth its price when the chance of a yes is above 10 / (10 + 40) = 0.2, as in [chapter 7](07_calibration.ipynb). To beat calling everyone, a model must find clients whose chance is below that. But of the clients whom our rule rejects, 36% said yes. Sometimes no model is needed.

## A rule in use

A model's `predict` uses the threshold 0.5, whatever you have chosen. `FixedThresholdClassifier` puts your threshold inside the model, so that nobody can forget it. This is what you would **deploy**: put into real use.
"""

# %%
from sklearn.model_selection import FixedThresholdClassifier

final = FixedThresholdClassifier(model, threshold=0.11).fit(train, train.subscribed)
yes, called = test.subscribed.to_numpy(), final.predict(test)
print(f"The rule calls {called.sum():,} of {len(test):,} clients")

# %% [markdown]
"""
We could see that this rule fails, because the bank had called all these clients. With the rule in use, only those who are called would have an outcome, and nobody would ever see a miss. So also call a few rejected clients, **chosen at random**.
"""

# %%
from scipy.stats import binomtest

print(f"Precision on the validation set: {validation.subscribed[validation.score >= 0.11].mean():.0%}")
print(f"Precision on the test set: {yes[called].mean():.0%}")

sample = np.random.default_rng(0).choice(yes[~called], size=200, replace=False)
low, high = binomtest(sample.sum(), len(sample)).proportion_ci(method="wilson")
print(f"{len(sample)} rejected clients: {sample.mean():.0%} said yes (95% interval {low:.0%} to {high:.0%})")

# %% [markdown] stated={"20%": "10 / (10 + 40)"}
"""
From its own calls, the bank would have seen the precision rise from 33% to 58%, and the rule would have looked better than ever. The sample shows the truth: its whole interval is above 20%. Above that share of yes, a call brings more than it costs, so the rejected clients are worth calling.

## Compare models, and find overfitting

Here are six made-up clients, and a very simple model: *find the client who is nearest in age, and copy that client's answer*.
"""

# %% [markdown] tags=["facts"]
"""
| Age of a known client | 20 | 30 | 40 | 50 | 60 | 70 |
|---|---|---|---|---|---|---|
| Answer | no | yes | no | no | yes | no |

| Age of a new client | 28 | 41 | 52 | 63 |
|---|---|---|---|---|
| Answer | no | no | yes | no |

**Count.** For how many of the six known clients is the model right? And for how many of the four new ones?

<details><summary>Answer</summary>

It is right for all six known clients, because each of them is nearest to himself or herself. For the new clients it says yes, no, no, yes, and only the second answer is right. Always saying "no" would be right for three of the four.

</details>

A model that learns accidental patterns in its training set, and so does worse on new cases, is **overfitting**. To see it, you need cases that the model has never seen.

**Cross-validation** cuts the training set into parts, called **folds**. It fits on some folds, measures on another, and repeats. Our folds must keep the order of time. `TimeSeriesSplit(5)` cuts six folds. It fits on the first and measures on the second, then fits on the first two and measures on the third, and so on. We take the mean of the five results.

We try three models. The first is a **baseline**, which ignores the features and gives everyone the same score. The last is a decision tree, which asks yes-or-no questions about the features. We do not limit its size. In the code, `test_score` is the result on the measured fold: our test set stays closed.
"""

# %%
ek.quiz("perfect_on_training")

# %%
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import TimeSeriesSplit, cross_validate
from sklearn.tree import DecisionTreeClassifier

folds = TimeSeriesSplit(5)
classifiers = {
    "Baseline": DummyClassifier(),
    "Logistic regression": LogisticRegression(),
    "Decision tree": DecisionTreeClassifier(random_state=0),
}
for name, classifier in classifiers.items():
    pipeline = make_pipeline(model[0], classifier)  # model[0] is the step that prepares the columns.
    aucs = cross_validate(pipeline, train, train.subscribed, cv=folds, scoring="roc_auc", return_train_score=True)
    print(f"{name}: AUC {aucs['train_score'].mean():.2f} on its training rows, {aucs['test_score'].mean():.2f} on new rows")

# %% [markdown]
"""
The tree only remembers: on new rows its AUC is 0.51, almost the same as guessing. A limit such as `max_depth=5` would reduce this overfitting. The logistic regression has 0.55 on new rows. That is weak, but it is the best of the three, so we keep it.

## Two leaks in the method

A leak can also come from the order of your steps. Let us simulate 100 cases with 5,000 features of pure noise. Nothing can predict these labels, so the true AUC is 0.5.

We keep the 20 features that look best, in two ways. The first way selects them from all the rows, and then cross-validates: it measures each part of the rows, or *fold*, with a model fitted on the other parts. The second selects them inside a pipeline. We try five *seeds*, and each gives different random numbers.
"""

# %%
ek.quiz("select_first")

# %%
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import TimeSeriesSplit, cross_val_score

labels = np.array([0, 1] * 50)
for seed in range(5):
    noise = np.random.default_rng(seed).normal(size=(100, 5_000))
    selected = SelectKBest(k=20).fit_transform(noise, labels)  # Wrong: this sees every label.
    first = cross_val_score(LogisticRegression(), selected, labels, scoring="roc_auc")
    both_steps = make_pipeline(SelectKBest(k=20), LogisticRegression())
    inside = cross_val_score(both_steps, noise, labels, scoring="roc_auc")
    print(f"Seed {seed}: selected first {first.mean():.2f}, selected inside the pipeline {inside.mean():.2f}")

# %% [markdown]
"""
Among 5,000 random columns, some happen to match the labels. If we select first, we choose columns that also match the labels of the fold that will be measured. Inside the pipeline, the selection never sees that fold, and the AUC lies on both sides of 0.5. **Put every step that learns from data inside the pipeline.**

### Shuffled folds mix the dates

What if we had ignored the order of time? `TimeSeriesSplit` always fits on earlier rows and measures on later ones. Here is our model in those folds, before and after shuffling the rows.
"""

# %%
for name, rows in [("In time order", train), ("Shuffled", train.sample(frac=1, random_state=0))]:
    aucs = cross_val_score(model, rows, rows.subscribed, cv=TimeSeriesSplit(5), scoring="roc_auc")
    print(f"{name}: mean AUC {aucs.mean():.2f}, from {aucs.min():.2f} to {aucs.max():.2f}")

# %% [markdown] stated={"60": "a made-up age", "16": "their standard deviation", "1.2": "20 / 16.3"}
"""
Shuffling raises the AUC from 0.55 to 0.64. Each fold now mixes all the months, and columns such as `contact` hint at the month. Most of the gain comes from telling good months from bad ones. That does not help to choose among the clients of one month. Shuffling also hides a warning: in time order, the results run from 0.45 to 0.63.

## Inside the pipeline

`help(ek.datasets.bank_calls)` explains each column. We left out the date, because we want to know whom to call, not when. We also left out `campaign`, the total number of calls to a client, which is known only afterwards. The pipeline prepares the other columns like this.

- **Numbers.** `StandardScaler` subtracts the column's mean, and divides by its standard deviation, the typical distance from the mean. The ages 20, 40 and 60 have mean 40 and a standard deviation of about 16. They become −1.2, 0 and 1.2.
- **Words.** `OneHotEncoder` makes one column of 0 and 1 for each word. `marital` becomes three columns: divorced, married and single. A married client gets 0, 1, 0.

`make_column_transformer` sends the numbers to the scaler, and the words to the encoder.

**Exercise.** Do the work of `StandardScaler`. You get one column of the training set, and the same column of some later cases. Return the later values, scaled with no leak.
"""

# %%
def scale_later(train_values, later_values):
    return None  # Your answer goes here.


ek.check(scale_later)

# %% [markdown]
"""
<details><summary>Hint</summary>

Subtract a mean and divide by a standard deviation, `np.std`. Both must come from the values that the model was allowed to learn from.

</details>
<details><summary>Solution</summary>

```python
def scale_later(train_values, later_values):
    return (later_values - np.mean(train_values)) / np.std(train_values)
```

</details>
"""

# %% [markdown]
"""
## In scikit-learn

Here is a whole project in one cell, on simulated data. `TunedThresholdClassifierCV` searches for the threshold and keeps it inside the model.
"""

# %% tags=["scikit-learn"]
import numpy as np
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, make_scorer
from sklearn.model_selection import TunedThresholdClassifierCV, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

# Replace these two lines with your own data, oldest row first, and your own costs.
X, y = make_classification(5_000, weights=[0.85], random_state=0)
cost_fn, cost_fp = 40, 10


def total_cost(y_true, y_pred):
    tn, fp, fn, tp = confusion_matrix(y_true, y_pred).ravel()
    return cost_fn * fn + cost_fp * fp


X_train, X_rest, y_train, y_rest = train_test_split(X, y, test_size=0.4, shuffle=False)
X_valid, X_test, y_valid, y_test = train_test_split(X_rest, y_rest, test_size=0.5, shuffle=False)
model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X_train, y_train)

scorer = make_scorer(total_cost, greater_is_better=False)
tuned = TunedThresholdClassifierCV(model, scoring=scorer, cv="prefit", refit=False).fit(X_valid, y_valid)

no_model = min(cost_fn * np.sum(y_test == 1), cost_fp * np.sum(y_test == 0))
print(f"Threshold {tuned.best_threshold_:.2f}: test cost {total_cost(y_test, tuned.predict(X_test)):,}")
print(f"With no model: {no_model:,}")

# %% [markdown]
"""
- `cv="prefit"` says that the model is already fitted. Give `tuned.fit` the validation set, never the training set.
- Without `greater_is_better=False`, the search finds the *highest* cost. Without `scoring`, it ignores your costs and uses balanced accuracy.
- `train_test_split` shuffles the rows unless you pass `shuffle=False`. If your rows have no time order, shuffle them, and pass `stratify=y` to keep the base rate equal in the parts.
- For columns of words, use a column transformer, as in step 2.
- If one person has several rows, keep them all in the same part. `GroupKFold` does this.
- `joblib.dump(tuned, "rule.joblib")` saves a rule that has passed its test, and `joblib.load` reads it. Use the same version of scikit-learn for both. Load only files that you trust, because loading can run any code.
"""

# %% [markdown]
"""
## Your own data

Your model is already fitted, so only the last steps are left, on rows that it was not fitted on. Choose a threshold on the validation set, then open the test set once. Does your rule still cost less than no model?
"""

# %% tags=["needs-python"]
mine = ek.my_data()
if mine.is_test is not None:
    print("The test set is the later part of your cases. Only time decides, so a cluster can be in both sets.")
ek.widgets.FinalTest(
    (mine.y_true, mine.y_score), mine.is_test, *mine.costs(), threshold=mine.settings.get("threshold"),
    limit=mine.limit, prevalence=mine.prevalence, cluster=mine.cluster, **mine.options,
)

# %% [markdown] tags=["facts"]
"""
## Sources

- Moro, Cortez and Rita (2014). [A data-driven approach to predict the success of bank telemarketing](https://doi.org/10.1016/j.dss.2014.03.001). *Decision Support Systems* 62, 22–31. The data is their [Bank Marketing](https://doi.org/10.24432/C5K306), CC BY 4.0.
- Kaufman, Rosset, Perlich and Stitelman (2012). [Leakage in data mining: formulation, detection, and avoidance](https://doi.org/10.1145/2382577.2382579). *ACM Transactions on Knowledge Discovery from Data* 6(4), article 15.
- Ambroise and McLachlan (2002). [Selection bias in gene extraction on the basis of microarray gene-expression data](https://doi.org/10.1073/pnas.102102699). *PNAS* 99(10), 6562–6566. It shows the effect of selecting features first, in real studies.
- Moreno-Torres, Raeder, Alaiz-Rodríguez, Chawla and Herrera (2012). [A unifying view on dataset shift in classification](https://doi.org/10.1016/j.patcog.2011.06.019). *Pattern Recognition* 45(1), 521–530. It sets out the kinds of drift.
"""
