# %% [markdown] stated={"10": "the chapter's number"}
"""
# 10. From data to decision

A bank phones its clients to offer a savings product. Most of them say no. The bank gives you its records and asks: whom should we call next month?

Until now, most chapters began with scores that were ready to use. This one begins with raw columns. By the end you can split the data, fit a model, find a leak, choose a threshold, and run the one test that says whether the bank should use your work.
"""

# %% [markdown] tags=["jupyter"]
"""
**Run the cells first:** choose Run ▸ Run All Cells. Until then, you see a still picture in place of each widget.
"""

# %%
from pathlib import Path
from tempfile import TemporaryDirectory

import joblib
import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, roc_auc_score
from sklearn.model_selection import (
    FixedThresholdClassifier,
    StratifiedKFold,
    TimeSeriesSplit,
    cross_val_score,
    cross_validate,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier

import evalkit as ek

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

The cases that a model learns from are its **training set**. A model that learns chance patterns in its training set, and so does worse on new cases, is **overfitting**. To see it, you need cases that the model has never seen. So the first step of a project is to put some cases aside.
"""

# %% [markdown]
"""
## Step 1: split the data

These are real records from a bank in Portugal. Each row is a client, and `subscribed` says whether the client said yes. The other columns are the **features**: the facts from which a model may predict. Here are a few of them, under the names that the code uses. `balance` is the money in the client's account, and `housing` says whether the client has a loan for a home.
"""

# %%
calls = ek.datasets.bank_calls()
print(f"{len(calls):,} clients")
print(calls[["subscribed", "age", "job", "balance", "housing", "duration", "month", "year"]].head(3))

# %% [markdown]
"""
We need three parts, because there are three jobs.

| Part | Its job | How often we use it |
|---|---|---|
| **Training set** | Fit the models | As often as we like |
| **Validation set** | Choose the threshold | A few times |
| **Test set** | Measure the final result | Once, at the end |

The bank will use the past to predict the future, and our split should do the same. The rows are in date order, so we cut them without shuffling. The earliest rows are for training, and the latest are for the test.
"""

# %%
train, validation, test = calls[:36_000], calls[36_000:40_500], calls[40_500:]

print(f"Training set: {len(train):,} clients, and {train.subscribed.mean():.1%} said yes")
print(f"Validation set: {len(validation):,} clients, and {validation.subscribed.mean():.1%} said yes")
print(f"Test set: {len(test):,} clients, closed until the end")

# %% [markdown]
"""
The base rate has already moved, from 6.7% to 14.8%. Remember that.

## Step 2: build a pipeline

A logistic regression needs numbers, and it works best when they have similar sizes. `StandardScaler` subtracts each column's mean and divides by its standard deviation, the typical distance of its values from the mean. `OneHotEncoder` turns a column of words, such as `job`, into one column of 0 and 1 for each word. `make_column_transformer` sends each list of columns to the right one of these two.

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
The pipeline uses only the columns in these two lists, so it never sees `subscribed` as a feature. `pdays`, `previous` and `poutcome` describe the bank's earlier offers to the client, and `help(ek.datasets.bank_calls)` explains the rest. We leave out the date, because we want to know whom to call, not when.

## Step 3: compare models with a baseline

As in chapter 4, **cross-validation** cuts the training set into five parts, called **folds**. It fits the pipeline on four folds and measures it on the fifth. It does this five times, so that each fold is measured once.

We try three models. The first is a **baseline**, which ignores the features and gives everyone the same score. The last is a decision tree with no limit on its size. A tree asks yes-or-no questions about the features, one after another. In the code, `test_score` is scikit-learn's name for the result on the held-out fold. Our test set stays closed.
"""

# %%
ek.quiz("perfect_on_training")

# %%
folds = StratifiedKFold(5, shuffle=True, random_state=0)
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
The tree is our model that only remembers. Its AUC is 1.00 on its training rows and 0.53 on new rows, almost the same as the baseline's 0.50. A limit such as `max_depth=5` would reduce this overfitting. The logistic regression has 0.64 on new rows. That is weak, but better than the baseline, so we keep it.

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
<details><summary>Answer</summary>

The AUC of 0.90 is useless to the bank. A call is long *because* the client is interested, and nobody knows its length before it is made.

</details>

**Leakage** means that a model, or its evaluation, uses information that will not be there when the real decision is made. Ask this about every column: *will I know this value at the moment when I must decide?* The column `campaign`, the total number of calls to a client, fails the same test, so we left it out.

### A leak in the method

A leak can also come from the order of your steps. Let us simulate 100 cases with 5,000 features of pure noise. Nothing can predict these labels, so the true AUC is 0.5.

We keep the 20 features that look best, in two ways. The first way selects them from all the rows, and then cross-validates. The second selects them inside a pipeline. **Predict** the AUC of each.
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
Among 5,000 random columns, some match the labels by luck. If we select first, we choose columns that also match the labels of the fold that will be measured. Inside the pipeline, the selection never sees that fold, and the AUC lies on both sides of 0.5. Each *seed* gives different random numbers. One try could mislead you, which is why we show five. **Put every step that learns from data inside the pipeline.**

### Shuffled folds mix the dates

Our folds were shuffled, so the model learned from calls of the same weeks on which it was measured. The bank will not have that help. `TimeSeriesSplit` always fits on earlier rows and measures on the rows that follow.
"""

# %%
for name, splitter in [("Shuffled folds", folds), ("Folds in time order", TimeSeriesSplit(5))]:
    aucs = cross_val_score(model, train, train.subscribed, cv=splitter, scoring="roc_auc")
    print(f"{name}: mean AUC {aucs.mean():.2f}, from {aucs.min():.2f} to {aucs.max():.2f}")

# %% [markdown]
"""
In time order the mean is only 0.55, and the folds differ greatly. These fits also have fewer rows to learn from, so time may not be the only cause. But it is a second warning that this data changes. A column can also hide the date: here `contact` is unknown for every call of the first two months, when few clients said yes.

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
The data has no prices, so we assume some. A call costs 10, and a yes brings 50. Then a false alarm, which is a call that ends in no, costs 10. A miss loses 50 − 10 = 40.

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

# %% [markdown]
"""
Do those three steps before you read on. The next cells do the same in code.

With calibrated probabilities, the best threshold would be 10 / (10 + 40) = 0.2, as in [chapter 7](07_calibration.ipynb). But our scores are too low for the validation set: their mean is 8.5%, and 14.8% said yes. So we try every threshold.
"""

# %%
def total_cost(y_true, called):
    tn, fp, fn, tp = confusion_matrix(y_true, called).ravel()
    return 40 * fn + 10 * fp


costs = pd.Series({t: total_cost(validation.subscribed, validation_scores >= t) for t in thresholds})
chosen = costs.idxmin()  # The threshold with the lowest cost.
print(f"Threshold {chosen}: cost {costs.min():,}")
print(f"Call nobody: cost {40 * validation.subscribed.sum():,}")

# %% [markdown]
"""
On the validation set, the threshold 0.11 costs 22,310. The best rule with no model is to call nobody, which costs 26,560.

A model's `predict` uses the threshold 0.5, whatever you have chosen. `FixedThresholdClassifier` puts your threshold inside the model, so that nobody can forget it. This one object takes raw columns and returns decisions. It is what you would **deploy**, which means to put into real use. Here is its one final test.
"""

# %%
final = FixedThresholdClassifier(model, threshold=chosen).fit(train, train.subscribed)

rules = {"Our model": final.predict(test), "Call nobody": [False] * len(test), "Call everyone": [True] * len(test)}
for name, called in rules.items():
    print(f"{name}: cost {total_cost(test.subscribed, called):,}")
tn, fp, fn, tp = confusion_matrix(test.subscribed, rules["Our model"]).ravel()
print(f"AUC {roc_auc_score(test.subscribed, test_scores):.2f}, with {fn:,} misses and {fp:,} false alarms")
print(f"Mean score {test_scores.mean():.1%}, and {test.subscribed.mean():.1%} said yes")

# %% [markdown]
"""
## Step 6: report what happened

Our rule fails the test. It costs 44,880, and calling everyone costs only 25,120.

The ranking still works about as well as before: the AUC is 0.66. What changed is the base rate. In the test period 46.7% of the clients said yes, while the model expected 16.6%. When almost half say yes, almost every call is worth its price. A change like this, between the data that you learned from and the data that you meet later, is called **distribution shift**, or **drift**.

The table does not tell us the cause. These were the years of a financial crisis, and the bank also made far fewer calls in the later months, so it may have chosen its clients differently.

You may want to move the threshold now and report the better cost. But then the test set has become a second validation set, and nothing is left to test on. A correct report says:

> Do not deploy this rule. On the latest clients it cost more than calling everyone, because many more of them said yes. We should fit the model and choose the threshold again on recent calls, and test on the calls that come after those. Once a rule is in use, we should compare its mean score with the real share of yes every month.

This is a useful result. The test found the problem before the bank paid for it.

### When a rule passes

A rule that passes its test is saved to a file. The bank's own program then loads the file, and gives it new clients. We practise this with our rule, in a temporary folder that Python deletes afterwards. Three rows with no answers play the part of the new clients.
"""

# %%
with TemporaryDirectory() as folder:
    file = Path(folder) / "rule.joblib"
    joblib.dump(final, file)  # You do this once.
    loaded = joblib.load(file)  # The bank's program does this when it starts.

new_clients = test[numbers + words].tail(3)
for age, call in zip(new_clients.age, loaded.predict(new_clients), strict=True):
    decision = "Call" if call else "Do not call"
    print(f"Client aged {age}: {decision}")

# %% [markdown]
"""
The file holds the scaler, the encoder, the model and the threshold, so `predict` takes raw rows. Load it with the same version of scikit-learn that saved it. Load only files that you trust, because loading can run any code.

## In scikit-learn

Here is the whole project in one cell. `TunedThresholdClassifierCV` searches for the threshold and keeps it inside the model.
"""

# %% tags=["scikit-learn"]
import numpy as np
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, make_scorer
from sklearn.model_selection import TunedThresholdClassifierCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def total_cost(y_true, y_pred):
    tn, fp, fn, tp = confusion_matrix(y_true, y_pred).ravel()
    return 40 * fn + 10 * fp


numbers = ["age", "balance", "pdays", "previous"]
words = ["job", "marital", "education", "default", "housing", "loan", "contact", "poutcome"]
X, y = calls[numbers + words], calls["subscribed"]

prepare = make_column_transformer((StandardScaler(), numbers), (OneHotEncoder(handle_unknown="ignore"), words))
model = make_pipeline(prepare, LogisticRegression()).fit(X[:36_000], y[:36_000])

scorer = make_scorer(total_cost, greater_is_better=False)
tuned = TunedThresholdClassifierCV(model, scoring=scorer, thresholds=np.arange(41) / 100, cv="prefit", refit=False)
tuned.fit(X[36_000:40_500], y[36_000:40_500])

print(f"Threshold {tuned.best_threshold_}: test cost {total_cost(y[40_500:], tuned.predict(X[40_500:])):,}")

# %% [markdown]
"""
- `cv="prefit"` says that the model is already fitted. Give `tuned.fit` the validation set, never the training set.
- Without `greater_is_better=False`, the search finds the *highest* cost. Without `scoring`, it ignores your costs and uses balanced accuracy.
- `train_test_split` shuffles the rows unless you pass `shuffle=False`. If your rows have no time order, shuffle them, and pass `stratify=y` to keep the base rate equal in the parts.
- If one person has several rows, keep them all in the same part. `GroupKFold` does this.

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
- Test once, and report the result even when it is bad. The AUC can stay the same while the decisions become wrong.

## Your own data

Put your CSV file in the same folder as this notebook. It needs one row for each case, a column of true outcomes, and some features. Features may be numbers or words, and may have empty cells. Change the first cell below, then run both.
"""

# %%
table = ek.datasets.bank_calls()  # Replace this with your file: pd.read_csv("my_file.csv")
label, positive = "subscribed", 1  # The column of outcomes, and the class that you look for, such as "yes".
leave_out = ["duration", "campaign", "day", "month", "year"]  # Leaks, dates, names and ID numbers.
in_time_order = True  # True if the oldest row is first. False shuffles the rows.
cost_fn, cost_fp = 40, 10  # Your own costs: of a miss, and of a false alarm.

# %% tags=["needs-python"]
from sklearn.impute import SimpleImputer
from sklearn.model_selection import train_test_split

table = table.dropna(subset=label)
X, y = table.drop(columns=[label] + leave_out), table[label] == positive
if y.nunique() < 2:
    raise ValueError(f"Set positive to one of these: {table[label].unique().tolist()}")
numbers, words = list(X.select_dtypes("number")), list(X.select_dtypes(exclude="number"))
X[words] = X[words].astype(str)

shuffle = not in_time_order
X_train, X_rest, y_train, y_rest = train_test_split(X, y, test_size=0.4, shuffle=shuffle, stratify=y if shuffle else None, random_state=0)
X_valid, X_test, y_valid, y_test = train_test_split(X_rest, y_rest, test_size=0.5, shuffle=shuffle, stratify=y_rest if shuffle else None, random_state=0)

# SimpleImputer fills each empty cell with the middle value of its column.
fill_and_scale = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
prepare = make_column_transformer((fill_and_scale, numbers), (OneHotEncoder(handle_unknown="ignore"), words))
my_model = make_pipeline(prepare, LogisticRegression(max_iter=1000)).fit(X_train, y_train)

ek.widgets.FinalTest(
    validation=(y_valid, my_model.predict_proba(X_valid)[:, 1]),
    test=(y_test, my_model.predict_proba(X_test)[:, 1]),
    cost_fn=cost_fn, cost_fp=cost_fp, thresholds=np.arange(101) / 100,
)

# %% [markdown] tags=["facts"]
"""
## Sources

- Moro, Cortez and Rita (2014). [A data-driven approach to predict the success of bank telemarketing](https://doi.org/10.1016/j.dss.2014.03.001). *Decision Support Systems* 62, 22–31. The data is their [Bank Marketing](https://doi.org/10.24432/C5K306), CC BY 4.0.
- Kaufman, Rosset, Perlich and Stitelman (2012). [Leakage in data mining: formulation, detection, and avoidance](https://doi.org/10.1145/2382577.2382579). *ACM Transactions on Knowledge Discovery from Data* 6(4), article 15.
- Ambroise and McLachlan (2002). [Selection bias in gene extraction on the basis of microarray gene-expression data](https://doi.org/10.1073/pnas.102102699). *PNAS* 99(10), 6562–6566. It shows the effect of selecting features first, in real studies.

Next: [11. Many classes](11_many_classes.ipynb).
"""
