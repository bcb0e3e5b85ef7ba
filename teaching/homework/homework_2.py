# %% [markdown]
"""
# Homework 2: whom should we call?

This homework covers the lessons of chapters 6 to 12, and has 20 marks. You need NumPy, pandas, SciPy and scikit-learn. You do not need evalkit.

A phone company loses some customers every month. At the start of a month it can call a customer with an offer. You will build a model that decides whom to call, and say how far it can be trusted. The data are simulated from your student id, so your numbers will differ from a friend's.

Write only in the cells that ask for your code or your answer. The visible tests are examples: the marking runs more tests. When you have finished, choose Kernel ▸ Restart Kernel and Run All Cells, save, and hand in this file. **Type your student id in the first code cell**: the marking finds you by it.

Each question is marked by itself. A small slip costs one mark, even if you repeat it. A leak costs four. Results may be rounded to two decimals.
"""

# %% student_id=true
STUDENT_ID = ""  # Type your student id between the quotation marks.

# %%
import os
import zlib

import numpy as np
import pandas as pd
from scipy import special, stats
from sklearn import linear_model, metrics, model_selection, pipeline, preprocessing


def make_task(student_id):
    rng = np.random.default_rng(zlib.crc32(student_id.strip().lower().encode()))
    size = 6000
    customers = pd.DataFrame({"month": rng.integers(1, 13, size), "city": rng.integers(0, 2, size)})
    customers["years"] = rng.gamma(2, 3 - customers.city).round(1)
    customers["price"] = rng.normal(45 + 10 * customers.city, 12).round()
    customers["complaints"] = rng.poisson(0.7, size)
    log_odds = -4.3 - 0.25 * customers.years + 0.055 * customers.price + 0.8 * customers.complaints
    left = (rng.random(size) < special.expit(log_odds)).astype(int)
    customers["days_active"] = np.where(left, rng.integers(1, 29, size), rng.integers(20, 31, size))
    customers["left"] = left
    return (
        customers[customers.month <= 9],
        customers[customers.month > 9],
        int(rng.integers(5, 13)) * 10,
        20,
    )


# The marking supplies the id that you typed.
student_id = os.environ.get("STUDENT_ID", STUDENT_ID)
assert student_id, "Type your student id in the cell above, and run it."
train, test, cost_fn, cost_fp = make_task(student_id)
print(
    f"Not calling a customer who leaves costs {cost_fn}. Calling one who would stay costs {cost_fp}."
)
train.head()

# %% key=true
LEAK = "A leak: days_active and left are known only at the end of the month, after the call."


def same(given, right):
    return np.shape(given) == np.shape(right) and np.allclose(given, right, 0, 0.0051)


# %% [markdown]
"""
Each row is a different customer. `train` has months 1 to 9, and `test` has months 10 to 12.

| Column | Meaning |
|---|---|
| `city` | 1 for a customer in a city, 0 for one in the country |
| `years`, `price` | Years as a customer, and the monthly price |
| `complaints` | Complaints in the month before |
| `days_active` | Days in this month on which the phone was used |
| `left` | 1 if the customer left in this month |

## 1. Cross-validation (2 marks)

Make a pipeline that scales the features and then fits a logistic regression. Cross-validation cuts the rows into parts, called folds, and measures on each fold a model that was fitted on the others. Return its mean ROC AUC over `cv=5` folds of `train`, using only the given columns. `model_selection.cross_val_score` does this, and the optional parts of chapter 10 show it.
"""


# %% solution="cross_validation"
def cross_validated_auc(train, columns):
    model = pipeline.make_pipeline(
        preprocessing.StandardScaler(), linear_model.LogisticRegression()
    )
    return model_selection.cross_val_score(
        model, train[columns], train.left, cv=5, scoring="roc_auc"
    ).mean()


# %% test="1" points=2
for column in ["city", "years", "price", "complaints", "days_active"]:
    print(f"Only {column}: AUC {cross_validated_auc(train, [column]):.3f}")

# %% hidden=true
both = ["years", "price"]
given, right = cross_validated_auc(train, both), key.cross_validated_auc(train, both)
assert np.ndim(given) == 0, "Return one number: the mean over the folds."
accuracy = model_selection.cross_val_score(
    linear_model.LogisticRegression(), train[both], train.left
)
if abs(given - right) >= 0.01:
    assert abs(given - accuracy.mean()) >= 0.01, "Use scoring='roc_auc': the default is accuracy."
    raise AssertionError(f"The test expected {right:.2f}, and yours gave {given:.2f}.")
# Only on its training data can a model make anything of noise.
noise = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 80))).add_prefix("x")
assert cross_validated_auc(noise.assign(left=[0, 1] * 100), list(noise)) < 0.7, (
    "You measured the model on the rows that trained it. Use cross-validation."
)
if abs(cross_validated_auc(train.assign(years=train.years / 1e5), both) - right) > 0.01:
    slip("The features are not scaled, so the result depends on their units.")

# %% [markdown]
"""
## 2. Your features (1 mark)

Return the list of columns that your model will use. Think about what is known at the moment of the call.
"""


# %% solution="features"
def my_features():
    return ["years", "price", "complaints"]


# %% test="2" points=1
print(f"AUC with your features: {cross_validated_auc(train, my_features()):.3f}")

# %% hidden=true
columns = set(my_features())
if columns & {"days_active", "left"}:
    slip(LEAK)
else:
    assert columns <= set(train), f"There is no such column: {columns - set(train)}."
    missing = {"years", "price", "complaints"} - columns
    assert not missing, f"You left out {missing}, known at the time of the call and useful."

# %% [markdown]
"""
## 3. Your reasons (2 marks)

Did you leave out a column that gives a high AUC? In two or three sentences, say why. Then say why cross-validation did not warn you.
"""

# %% [markdown] written="3" points=2
"""
**Model answer.** I left out `days_active`. It is known only at the end of the month, and it is low because the customer left, so it is leakage. Cross-validation cannot warn of this, because the column is present in every fold, in both the training part and the test part.

**Rubric.** 1 mark: the column is not known when the call is made. 1 mark: every fold contains the same leak.
"""

# %% hidden=true
fair, leaky = (cross_validated_auc(train, my_features() + more) for more in ([], ["days_active"]))
print(f"The AUC is {fair:.3f} without days_active, and {leaky:.3f} with it.")

# %% [markdown]
"""
## 4. Your decision (4 marks)

Return a fitted model whose `predict` gives 1 for the customers to call. Fit it on `train[my_features()]`, and let the costs choose its threshold. Do not use `test`. `FixedThresholdClassifier` or `TunedThresholdClassifierCV` will help: the optional parts of chapter 10 show both.
"""


# %% solution="final_model"
def fit_final_model(train, cost_fn, cost_fp):
    model = pipeline.make_pipeline(
        preprocessing.StandardScaler(), linear_model.LogisticRegression()
    )
    # Logistic regression is well calibrated on these data, so the formula of chapter 7 holds.
    final = model_selection.FixedThresholdClassifier(model, threshold=cost_fp / (cost_fp + cost_fn))
    return final.fit(train[my_features()], train.left)


# %% test="4" points=4
called = fit_final_model(train, cost_fn, cost_fp).predict(test[my_features()])
tn, fp, fn, tp = metrics.confusion_matrix(test.left, called).ravel()
print(
    f"On the test months: TP {tp}, FP {fp}, FN {fn}, TN {tn}, cost {cost_fn * fn + cost_fp * fp:,}"
)

# %% hidden=true
if LEAK in paid:
    slip("Your model rests on the leak of question 2, so it would fail in use.", cost=3)

# New customers, so that luck plays little part.
fresh = pd.concat([make_task(f"{student_id}{n}")[0] for n in range(10)])
fresh["days_active"] = 30  # Nobody knows this column yet when the call is made.
risk = special.expit(-4.3 - 0.25 * fresh.years + 0.055 * fresh.price + 0.8 * fresh.complaints)


# The whole notebook runs again, as a student may have built the model outside the function.
def fitted(miss, alarm, test=test):
    np.random.seed(0)  # noqa: NPY002
    again = rerun(cost_fn=miss, cost_fp=alarm, test=test.copy())
    model = again["fit_final_model"](train.copy(), miss, alarm)
    assert hasattr(model, "predict"), "Return the fitted model itself, which has a predict method."
    return model


def calls_of(model):
    return model.predict(fresh[my_features()]) == 1


def price(called, miss, alarm):
    return np.where(fresh.left, miss, alarm)[called != fresh.left].sum()


def is_cheap(called, miss, alarm):
    return price(called, miss, alarm) <= 1.1 * price(risk >= alarm / (alarm + miss), miss, alarm)


def is_dearest(called, miss, alarm):
    dearest = max(price(everyone, miss, alarm) for everyone in (True, False))
    return price(called, miss, alarm) >= 0.9 * dearest


def uses_one_half(model):
    if not hasattr(model, "predict_proba"):
        return False
    return np.array_equal(calls_of(model), model.predict_proba(fresh[my_features()])[:, 1] > 0.5)


models = {costs: fitted(*costs) for costs in [(150, 20), (20, 30)]}
calls = {costs: calls_of(model) for costs, model in models.items()}

# A fair model is the same whatever the test set holds, unless it differs on every run.
if not np.array_equal(calls[150, 20], calls_of(fitted(150, 20, test.assign(left=1 - test.left)))):
    assert not np.array_equal(calls[150, 20], calls_of(fitted(150, 20))), (
        "A leak: you used the test set to make the model, so its cost there is too optimistic."
    )

if np.array_equal(*calls.values()):
    if is_cheap(calls[150, 20], cost_fn, cost_fp) and not uses_one_half(models[150, 20]):
        slip(
            "Your threshold suits your costs, but it stays the same when they change. Let cost_fn and cost_fp choose it."
        )
    else:
        slip(
            "Your model calls the same customers whatever the costs. Let them choose the threshold.",
            cost=3,
        )
elif not all(is_cheap(called, *costs) for costs, called in calls.items()):
    if all(is_cheap(called, *reversed(costs)) for costs, called in calls.items()):
        slip("The two costs are swapped: the threshold is cost_fp / (cost_fp + cost_fn).")
    elif all(is_cheap(~called, *costs) for costs, called in calls.items()):
        slip("Your model gives 1 for the customers who should not be called.")
    elif all(is_dearest(called, *costs) for costs, called in calls.items()):
        slip(
            "Your model chooses the most expensive threshold. A scorer looks for the highest value, so a cost needs greater_is_better=False."
        )
    else:
        slip(
            "On new customers, your model costs over 10% more than it must. Check its probabilities, and how the costs choose its threshold.",
            cost=2,
        )

# %% [markdown]
"""
## 5. How sure are you? (2 marks)

Return the two ends of the 95% Wilson interval for recall. `stats.binomtest` can compute it.
"""


# %% solution="interval"
def recall_interval(y_true, flagged):
    found, positives = np.sum((y_true == 1) & (flagged == 1)), np.sum(y_true == 1)
    interval = stats.binomtest(int(found), int(positives)).proportion_ci(method="wilson")
    return interval.low, interval.high


# %% test="5" points=2
low, high = recall_interval(np.array([1] * 10 + [0] * 5), np.array([1] * 9 + [0] * 6))
assert round(low, 2) == 0.6 and round(high, 2) == 0.98

# %% hidden=true
given = recall_interval(np.array([1] * 20 + [0] * 9), np.array([0] * 5 + [1] * 18 + [0] * 6))
assert not same(given, [0.6078, 0.9416]), (
    "This is the interval for precision. Recall is a share of the real positives."
)
if same(given, [0.5090, 0.9134]) or same(given, [0.5602, 0.9398]):
    slip("This is an interval for recall, but not Wilson's. Use method='wilson'.")
else:
    assert same(given, [0.5313, 0.8881]), (
        f"For 15 found of 20, the test expected (0.53, 0.89), and yours gave {given}."
    )

# %% [markdown]
"""
## 6. Your advice (3 marks)

Write three to five sentences to your manager. Give your threshold and say how you chose it. Give the cost on the test months beside the cost with no model, and the recall with its interval. Name one thing that the interval does not cover.
"""

# %% [markdown] written="6" points=3
"""
**Model answer**, for the id `example`. Call a customer whose predicted risk is at least 0.18, which is the cost of a needless call divided by the sum of the two costs. On three later months this cost 13,070, against 21,870 for the cheaper rule that needs no model. It reached 66% of the customers who left (95% interval 60% to 72%). The interval covers only the luck of the test sample, and not a change in the customers next year.

**Rubric.** 1 mark: the threshold comes from the costs, without using the test set. 1 mark: test cost, baseline and interval agree with the right numbers, or with the student's own output. 1 mark: one real limit, such as drift, a new base rate or the luck of training.
"""

# %% hidden=true
called = fit_final_model(train, cost_fn, cost_fp).predict(test[my_features()])
tn, fp, fn, tp = metrics.confusion_matrix(test.left, called).ravel()
cost, baseline = cost_fn * fn + cost_fp * fp, min(cost_fn * (tp + fn), cost_fp * (fp + tn))
low, high = recall_interval(test.left, called)
print(f"At threshold {cost_fp / (cost_fp + cost_fn):.2f}, the test months cost {cost:,}.")
print(f"With no model, the cost is {baseline:,}.")
print(f"The recall is {tp / (tp + fn):.0%}, with the interval {low:.0%} to {high:.0%}.")

# %% [markdown]
"""
## 7. Two groups (2 marks)

Return a dictionary from each group to its false positive rate.
"""


# %% solution="groups"
def fpr_by_group(y_true, flagged, groups):
    return {group: flagged[(groups == group) & (y_true == 0)].mean() for group in np.unique(groups)}


# %% test="7" points=2
y_small, f_small = np.array([0, 0, 1, 0, 0, 0]), np.array([1, 0, 1, 0, 0, 0])
assert dict(fpr_by_group(y_small, f_small, np.array([0, 0, 0, 1, 1, 1]))) == {0: 0.5, 1: 0}

# %% hidden=true
y, flagged = np.array([0, 1, 0, 0, 1, 0, 0, 1]), np.array([1, 1, 1, 0, 0, 1, 0, 1])
rates = dict(fpr_by_group(y, flagged, np.array([5, 5, 7, 7, 7, 7, 7, 5])))
assert set(rates) == {5, 7}, "The keys must be the groups that occur in the data."
assert same([rates[5], rates[7]], [1, 0.5]), (
    f"Divide a group's false positives by its real negatives, and not by all its cases or flags. The test expected 1 and 0.5, and yours gave {rates[5]:.2f} and {rates[7]:.2f}."
)

# %% [markdown]
"""
## 8. Is that fair? (2 marks)

Use your function on the test months, with `city` as the group. You will find that the two rates differ, by an amount that depends on your threshold. In two or three sentences, say why they can differ even with calibrated probabilities, and what it would take to make them equal.
"""

# %% [markdown] written="8" points=2
"""
**Model answer.** City customers leave more often, so even those who stay tend to have a higher risk, and more of them pass one shared threshold. Equal rates would need a different threshold for each group. That costs more and treats two customers with the same risk differently, so it is a choice about values, and no formula makes it.

**Rubric.** 1 mark: the groups differ in base rate, or in the distribution of their scores. 1 mark: names a way to make the rates equal, and what it gives up.
"""

# %% hidden=true
called = fit_final_model(train, cost_fn, cost_fp).predict(test[my_features()])
rates = fpr_by_group(test.left, called, test.city)
print(f"The FPR is {rates[1]:.3f} in the city, and {rates[0]:.3f} in the country.")

# %% [markdown]
"""
## 9. More than two classes (2 marks)

Another model predicts why a customer leaves, and one of the reasons is rare. Return the one average of recall in which every reason counts the same, however rare it is.
"""


# %% solution="many_classes"
def recall_over_reasons(y_true, y_pred):
    return metrics.recall_score(y_true, y_pred, average="macro")


# %% test="9" points=2
assert recall_over_reasons(np.array([0, 1, 2]), np.array([0, 1, 2])) == 1

# %% hidden=true
given = recall_over_reasons(np.array([0] * 8 + [1, 1, 2]), np.array([0] * 8 + [1, 2, 0]))
assert not same(given, 9 / 11), (
    "This is the micro or weighted average, in which a common reason counts more. Use the macro average."
)
assert same(given, 0.5), (
    f"Take the plain mean of each reason's recall. The test expected 0.5, and yours gave {given}."
)
