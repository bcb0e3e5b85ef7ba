# %% [markdown] stated={"10": "the chapter's number"}
"""
# 10. From data to decision

A bank phones its clients to offer a savings product. Most of them say no. The bank gives you its records and asks: whom should we call?

This chapter begins with raw columns. By the end you can split the data, fit a model, find a leak, choose a threshold, and run one final test. If later data is different, you can find out what has changed.
"""

# %% [markdown] tags=["jupyter"]
"""
**Run the cells first:** choose Run ▸ Run All Cells. Until then, you see a still picture in place of each widget.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.stats import binomtest
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, roc_auc_score
from sklearn.model_selection import (
    FixedThresholdClassifier,
    TimeSeriesSplit,
    cross_val_score,
    cross_validate,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier

import evalkit as ek

ek.plots.use_style()

# %% [markdown]
"""
## A model that only remembers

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

The cases that a model learns from are its **training set**. A model that learns accidental patterns in its training set, and so does worse on new cases, is **overfitting**. To see it, you need cases that the model has never seen. So the first step of a project is to put some cases aside.
"""

# %% [markdown]
"""
## Step 1: split the data

These are real records from a bank in Portugal. Each row is a client, and `subscribed` says whether the client said yes. The other columns are the **features**: the facts from which a model may predict. Here are a few of them. `poutcome` is the result of the bank's previous offer to this client, if there was one.
"""

# %%
calls = ek.datasets.bank_calls()
print(f"{len(calls):,} clients")
print(calls[["subscribed", "age", "poutcome"]].head(3))

# %% [markdown] stated={"2009": "the test set's first year", "2010": "its last year"}
"""
We need three parts.

| Part | Its job | How often we use it |
|---|---|---|
| **Training set** | Fit the models | As often as we like |
| **Validation set** | Choose the threshold | A few times |
| **Test set** | Measure the final result | Once, at the end |

The bank will use the past to predict the future, and our split should do the same. The rows are in date order, so we cut them without shuffling. The earliest rows are for training. The latest, from July 2009 to November 2010, are for the test.
"""

# %%
train, validation, test = calls[:36_000], calls[36_000:40_500], calls[40_500:]

print(f"Training set: {len(train):,} clients, and {train.subscribed.mean():.1%} said yes")
print(f"Validation set: {len(validation):,} clients, and {validation.subscribed.mean():.1%} said yes")
print(f"Test set: {len(test):,} clients, closed until the end")

# %% [markdown] stated={"20": "a made-up age", "40": "a made-up age", "60": "a made-up age", "16": "their standard deviation", "1.2": "20 / 16.3"}
"""
The base rate has already moved, from 6.7% to 14.8%. That is a first warning.

## Step 2: build a pipeline

A logistic regression needs numbers, and it works best when they have similar sizes. So we prepare each kind of column.

- **Numbers.** `StandardScaler` subtracts the column's mean, and divides by its standard deviation, the typical distance from the mean. The ages 20, 40 and 60 have mean 40 and a standard deviation of about 16. They become −1.2, 0 and 1.2.
- **Words.** `OneHotEncoder` makes one column of 0 and 1 for each word. `marital` becomes three columns: divorced, married and single. A married client gets 0, 1, 0.

`make_column_transformer` sends the numbers to the scaler, and the words to the encoder.

These steps learn from data too: the scaler learns the means. A **pipeline** joins them to the model. When you fit the pipeline, every step learns from the same training rows, and from no others.
"""

# %%
numbers = ["age", "balance", "pdays", "previous"]
words = ["job", "marital", "education", "default", "housing", "loan", "contact", "poutcome"]

encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)  # A new word causes no error.
prepare = make_column_transformer((StandardScaler(), numbers), (encoder, words))
model = make_pipeline(prepare, LogisticRegression())

# %% [markdown]
"""
The pipeline uses only the columns in these two lists. `help(ek.datasets.bank_calls)` explains each column. We leave out the date, because we want to know whom to call, not when.

## Step 3: compare models with a baseline

As in chapter 4, **cross-validation** cuts the training set into parts, called **folds**. It fits on some folds, measures on another, and repeats. Our folds must keep the order of time. `TimeSeriesSplit(5)` cuts six folds. It fits on the first and measures on the second, then fits on the first two and measures on the third, and so on. We take the mean of the five results.

We try three models. The first is a **baseline**, which ignores the features and gives everyone the same score. The last is a decision tree, which asks yes-or-no questions about the features. We do not limit its size. In the code, `test_score` is the result on the measured fold: our test set stays closed.
"""

# %%
ek.quiz("perfect_on_training")

# %%
folds = TimeSeriesSplit(5)
classifiers = {
    "Baseline": DummyClassifier(),
    "Logistic regression": LogisticRegression(),
    "Decision tree": DecisionTreeClassifier(random_state=0),
}
for name, classifier in classifiers.items():
    pipeline = make_pipeline(prepare, classifier)
    aucs = cross_validate(pipeline, train, train.subscribed, cv=folds, scoring="roc_auc", return_train_score=True)
    print(f"{name}: AUC {aucs['train_score'].mean():.2f} on its training rows, {aucs['test_score'].mean():.2f} on new rows")

# %% [markdown]
"""
The tree only remembers: on new rows its AUC is 0.51, almost the same as guessing. A limit such as `max_depth=5` would reduce this overfitting. The logistic regression has 0.55 on new rows. That is weak, but it is the best of the three, so we keep it.

## Step 4: look for leaks

Can we do better? The table has a column that we have not used: `duration`, the length of the call in seconds.
"""

# %%
prepare_more = make_column_transformer((StandardScaler(), numbers + ["duration"]), (encoder, words))
with_duration = make_pipeline(prepare_more, LogisticRegression())
aucs = cross_val_score(with_duration, train, train.subscribed, cv=folds, scoring="roc_auc")
print(f"With the duration: AUC {aucs.mean():.2f}")

# %%
ek.quiz("call_duration")

# %% [markdown]
"""
The AUC of 0.89 is an example of **leakage**. This means that a model, or its evaluation, uses information that will not be there when the real decision is made. Ask this about every column: *will I know this value at the moment when I must decide?* The column `campaign`, the total number of calls to a client, is also known only afterwards, so we left it out.

### A leak in the method

A leak can also come from the order of your steps. Let us simulate 100 cases with 5,000 features of pure noise. Nothing can predict these labels, so the true AUC is 0.5.

We keep the 20 features that look best, in two ways. The first way selects them from all the rows, and then cross-validates. The second selects them inside a pipeline. We try five *seeds*, and each gives different random numbers.
"""

# %%
ek.quiz("select_first")

# %%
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

What if we had ignored the order of time? Here is the same model, with folds of the same sizes, after shuffling the rows.
"""

# %%
for name, rows in [("In time order", train), ("Shuffled", train.sample(frac=1, random_state=0))]:
    aucs = cross_val_score(model, rows, rows.subscribed, cv=folds, scoring="roc_auc")
    print(f"{name}: mean AUC {aucs.mean():.2f}, from {aucs.min():.2f} to {aucs.max():.2f}")

# %% [markdown]
"""
Shuffling raises the AUC from 0.55 to 0.64. Each fold now mixes all the months, and columns such as `contact` hint at the month. Most of the gain comes from telling good months from bad ones. That does not help to choose among the clients of one month. Shuffling also hides a warning: in time order, the results run from 0.45 to 0.63.

## Step 5: choose the threshold, then test once

Now fit the pipeline on the whole training set, and score the later clients.
"""

# %%
model.fit(train, train.subscribed)
validation_scores = model.predict_proba(validation)[:, 1]
test_scores = model.predict_proba(test)[:, 1]

print(f"Validation set: AUC {roc_auc_score(validation.subscribed, validation_scores):.2f}")
print(f"Mean score {validation_scores.mean():.1%}, and {validation.subscribed.mean():.1%} said yes")

# %% [markdown] stated={"50": "an assumed gain"}
"""
The AUC varies with the period, and here it is 0.68. Only costs can say whether that is enough. The data has no prices, so we assume some. A call costs 10, and a yes brings 50. Then a false alarm, which is a call that ends in no, costs 10. A miss loses 50 − 10 = 40.

1. **Drag the threshold** to the lowest cost on the validation set. Is it lower than the cost with no model?
2. **Predict:** will your threshold also be better than no model on the test set?
3. Press **Open the test set**. The threshold then stops moving.
"""

# %%
thresholds = np.arange(41) / 100
ek.widgets.FinalTest(
    validation=(validation.subscribed, validation_scores),
    test=(test.subscribed, test_scores),
    cost_fn=40, cost_fp=10, thresholds=thresholds,
)

# %% [markdown] stated={"0.2": "10 / (10 + 40)"}
"""
Do those three steps before you read on.

A call is worth its price when the chance of a yes is above 10 / (10 + 40) = 0.2, as in [chapter 7](07_calibration.ipynb). With calibrated scores, that would be our threshold. But our scores are too low for the validation set: their mean is 8.5%, and 14.8% said yes. So we try every threshold.
"""

# %%
def cost_of_each(yes, called):
    return 40 * (yes & ~called) + 10 * (~yes & called)  # ~ means "not".


costs = pd.Series({t: cost_of_each(validation.subscribed, validation_scores >= t).sum() for t in thresholds})
chosen = costs.idxmin()  # The threshold with the lowest cost.
print(f"Threshold {chosen}: cost {costs.min():,}")
print(f"Call nobody: cost {40 * validation.subscribed.sum():,}")

# %% [markdown]
"""
On the validation set, the threshold 0.11 costs 22,310. The best rule with no model is to call nobody, which costs 26,560.

A model's `predict` uses the threshold 0.5, whatever you have chosen. `FixedThresholdClassifier` puts your threshold inside the model, so that nobody can forget it. This is what you would **deploy**: put into real use.

Here is its one final test. The **saving** is the cost of the best rule with no model, minus our cost. The intervals come from the bootstrap of [chapter 6](06_uncertainty.ipynb).
"""

# %%
final = FixedThresholdClassifier(model, threshold=chosen).fit(train, train.subscribed)
yes, called = test.subscribed.to_numpy(), final.predict(test)
ours, everyone = cost_of_each(yes, called), 10 * ~yes
print(f"Call nobody: cost {40 * yes.sum():,}")
print(f"Call everyone: cost {everyone.sum():,}")

samples = np.random.default_rng(0).integers(len(test), size=(1_000, len(test)))  # Each row is a bootstrap sample.
for name, each in [("Our cost", ours), ("Saving against calling everyone", everyone - ours)]:
    low, high = np.percentile(each[samples].sum(axis=1), [2.5, 97.5])
    print(f"{name}: {each.sum():,} (95% interval {round(low, -2):,.0f} to {round(high, -2):,.0f})")

# %% [markdown]
"""
Our rule costs 44,880, so it still beats calling nobody. But the best rule with no model is now to call everyone, for only 25,120. So our rule fails the test: we lose 19,760. The whole interval is far below zero, so luck does not explain the loss.

## Step 6: find out what changed

A change between the data that you learned from and the data that you meet later is called **distribution shift**, or **drift**. The simplest kind is a new base rate: there are more positives, but the positives and the negatives each look as they did before. That was the slider of [chapter 5](05_roc_vs_pr.ipynb). Is that what happened here?
"""

# %%
ek.quiz("only_the_base_rate")

# %%
for name, part, scores in [("Validation set", validation, validation_scores), ("Test set", test, test_scores)]:
    tn, fp, fn, tp = confusion_matrix(part.subscribed, scores >= chosen).ravel()
    print(f"{name}: base rate {part.subscribed.mean():.1%}, AUC {roc_auc_score(part.subscribed, scores):.2f}")
    print(f"  Recall {tp / (tp + fn):.2f}, FPR {fp / (fp + tn):.2f}")
    print(f"  Said yes to the previous offer: {np.mean(part.poutcome == 'success'):.1%}")

# %% [markdown]
"""
The base rate rose from 14.8% to 46.7%. With so many positives, calling everyone is hard to beat. But that is not all that changed. At the same threshold, recall went from 0.33 to 0.60, and the FPR from 0.12 to 0.38. A new base rate alone moves neither. The AUC hardly moved, so it would not have warned us.

The test set holds **a different kind of client**. For example, 24.1% of them had said yes to the previous offer, against 3.9% in the validation set. A plot by month shows when this began.
"""

# %% alt="Two plots by month, from May 2008 to November 2010. In June 2009 the clients called fall from thousands a month to hundreds. From then on about half say yes, and the share who said yes to the previous offer climbs to about 30%. The mean score stays under 20%."
month = pd.to_datetime(calls.year.astype(str) + calls.month, format="%Y%b")
shares = pd.DataFrame({
    "Said yes": calls.subscribed,
    "Said yes to the previous offer": calls.poutcome == "success",
    "Mean score": model.predict_proba(calls)[:, 1],
}).groupby(month).mean()
clients = month.value_counts()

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

The kind of drift decides the repair. **If only the base rate moves**, keep the model and choose the threshold again. **If recall or the FPR moves too**, by more than luck explains, the cases have changed, and you may need a new model.

### Sometimes no model is needed

Would another threshold have helped? The best one on the test set is too optimistic to report as a result, but it shows the most that a threshold could do.
"""

# %%
best = ek.sweep(yes, test_scores).cheapest(cost_fn=40, cost_fp=10)
print(f"Best threshold: cost {best.cost(40, 10):,.0f}, against {everyone.sum():,} for calling everyone")
print(f"Of the clients whom our rule rejects, {yes[~called].mean():.0%} said yes")

# %% [markdown]
"""
Even the best threshold saves almost nothing. To beat calling everyone, a model must find clients whose chance of a yes is below 0.2. But of the clients whom our rule rejects, 36% said yes.

### Keep a small random sample

We know about that 36% only because the bank called all these clients. With our rule in use, only those who are called would have an outcome, and nobody would ever see a miss. So also call a few rejected clients, **chosen at random**.
"""

# %%
print(f"Precision on the validation set: {validation.subscribed[validation_scores >= chosen].mean():.0%}")
print(f"Precision on the test set: {yes[called].mean():.0%}")

sample = np.random.default_rng(0).choice(yes[~called], size=200, replace=False)
low, high = binomtest(sample.sum(), len(sample)).proportion_ci(method="wilson")
print(f"{len(sample)} rejected clients: {sample.mean():.0%} said yes (95% interval {low:.0%} to {high:.0%})")

# %% [markdown] stated={"19,760": "from the final test", "17,300": "its interval", "22,000": "its interval"}
"""
From its own calls, the bank would have seen the precision rise from 33% to 58%, and the rule would have looked better than ever. The sample shows the truth: its whole interval is above 0.2, so the rejected clients are worth calling.

## Step 7: report what happened

> Do not deploy this rule. On the latest clients it cost 19,760 more than calling everyone (95% interval 17,300 to 22,000). These clients differ from the earlier ones, and no threshold gives a useful saving. While the bank chooses its list in this way, it should call everyone on it. If the list changes, fit a model on recent calls, and test it on the calls that follow. With any rule, also call a small random sample of the rejected clients.

The test was useful: it found the problem before the bank paid for it.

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

## Exercises
"""

# %% [markdown]
"""
**Exercise 1.** Do the work of `StandardScaler`. You get one column of the training set, and the same column of some later cases. Return the later values, scaled with no leak.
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
**Exercise 2.** You get the cost of each threshold on the validation set, and the cost of the same thresholds on the test set. Return the one cost that you should report.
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

# %% [markdown]
"""
## What to remember

- Split first. If you will predict the future, split by time.
- Compare every model with a baseline, on rows that it did not learn from.
- Use only features that are known when the decision is made. Put every step that learns inside the pipeline.
- Choose the threshold on validation data, and store it in the model.
- Test once. Report the saving against no model, with its interval, even when it is bad. Sometimes no model is needed.
- A new base rate leaves recall and FPR as they were. If they move, the cases have changed, even when the AUC stays.
- A rule in use hides its own misses. Check a small random sample of the cases that it rejects.

## Your own data

Your model is already fitted, so only the last steps are left, on rows that it was not fitted on. Choose a threshold on the validation set, then open the test set once. Does your rule still cost less than no model?
"""

# %% tags=["needs-python"]
mine = ek.my_data()
if mine.is_test is not None:
    print("The test set is the later half of your cases. Only time decides, so a cluster can be in both sets.")
ek.widgets.FinalTest(
    (mine.y_true, mine.y_score), mine.is_test, *mine.costs(),
    prevalence=mine.prevalence, cluster=mine.cluster, **mine.options,
)

# %% [markdown] tags=["facts"]
"""
## Sources

- Moro, Cortez and Rita (2014). [A data-driven approach to predict the success of bank telemarketing](https://doi.org/10.1016/j.dss.2014.03.001). *Decision Support Systems* 62, 22–31. The data is their [Bank Marketing](https://doi.org/10.24432/C5K306), CC BY 4.0.
- Kaufman, Rosset, Perlich and Stitelman (2012). [Leakage in data mining: formulation, detection, and avoidance](https://doi.org/10.1145/2382577.2382579). *ACM Transactions on Knowledge Discovery from Data* 6(4), article 15.
- Ambroise and McLachlan (2002). [Selection bias in gene extraction on the basis of microarray gene-expression data](https://doi.org/10.1073/pnas.102102699). *PNAS* 99(10), 6562–6566. It shows the effect of selecting features first, in real studies.

Next: [11. Many classes](11_many_classes.ipynb).
"""
