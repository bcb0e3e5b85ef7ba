# %% [markdown]
"""
# Homework 2: whom should we call?

This homework covers chapters 6 to 12, and has 20 marks. You need NumPy, pandas, SciPy and scikit-learn. You do not need evalkit.

A phone company loses some customers every month. At the start of a month it can call a customer with an offer. You will build a model that decides whom to call, and say how far it can be trusted. The data are simulated from your student id, so your numbers will differ from a friend's.

Write only in the cells that ask for your code or your answer. The visible tests are examples: the marking runs more tests. When you have finished, choose Kernel ▸ Restart Kernel and Run All Cells, save, and hand in this file **with your student id as its name**.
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


# The marking supplies the id from the name of your file.
student_id = os.environ.get("STUDENT_ID", STUDENT_ID)
assert student_id, "Type your student id in the cell above, and run it."
train, test, cost_fn, cost_fp = make_task(student_id)
print(
    f"Not calling a customer who leaves costs {cost_fn}. Calling one who would stay costs {cost_fp}."
)
train.head()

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

Make a pipeline that scales the features and then fits a logistic regression. Return its mean ROC AUC over `cv=5` folds of `train`, using only the given columns.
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
seen, both = make_task(student_id)[0][:300], ["years", "price"]
reference = pipeline.make_pipeline(
    preprocessing.StandardScaler(), linear_model.LogisticRegression()
)
expected = model_selection.cross_val_score(
    reference, seen[both], seen.left, cv=5, scoring="roc_auc"
).mean()
assert np.isclose(cross_validated_auc(seen, both), expected, atol=1e-4)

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
assert (
    {"years", "price", "complaints"}
    <= set(my_features())
    <= {"years", "price", "complaints", "city", "month"}
)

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

# %% [markdown]
"""
## 4. Your decision (4 marks)

Return a fitted model whose `predict` gives 1 for the customers to call. Fit it on `train[my_features()]`, and let the costs choose its threshold. Do not use `test`. `FixedThresholdClassifier` or `TunedThresholdClassifierCV` will help.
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
# New customers, so that luck plays little part. The cost must be near that of the true probabilities.
seen, fresh = (
    make_task(student_id)[0],
    pd.concat([make_task(f"{student_id}{n}")[0] for n in range(10)]),
)
fresh["days_active"] = 30  # Nobody knows this column yet when the call is made.
risk = special.expit(-4.3 - 0.25 * fresh.years + 0.055 * fresh.price + 0.8 * fresh.complaints)
for miss, alarm in [(100, 20), (20, 30)]:
    prices = np.where(fresh.left, miss, alarm)
    decisions = fit_final_model(seen, miss, alarm).predict(fresh[my_features()])
    assert (
        prices[decisions != fresh.left].sum()
        <= 1.1 * prices[(risk >= alarm / (alarm + miss)) != fresh.left].sum()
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
y_hidden, f_hidden = np.array([1] * 20 + [0] * 9), np.array([0] * 5 + [1] * 18 + [0] * 6)
np.testing.assert_allclose(recall_interval(y_hidden, f_hidden), [0.5313, 0.8881], atol=2e-4)

# %% [markdown]
"""
## 6. Your advice (3 marks)

Write three to five sentences to your manager. Give your threshold and say how you chose it. Give the cost on the test months beside the cost with no model, and the recall with its interval. Name one thing that the interval does not cover.
"""

# %% [markdown] written="6" points=3
"""
**Model answer**, for the id `example`. Call a customer whose predicted risk is at least 0.18, which is the cost of a needless call divided by the sum of the two costs. On three later months this cost 13,070, against 21,870 for the cheaper rule that needs no model. It reached 66% of the customers who left (95% interval 60% to 72%). The interval covers only the luck of the test sample, and not a change in the customers next year.

**Rubric.** 1 mark: the threshold comes from the costs, without using the test set. 1 mark: test cost, baseline and interval agree with the student's own output. 1 mark: one real limit, such as drift, a new base rate or the luck of training.
"""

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
y_hidden, f_hidden = np.array([0, 1, 0, 0, 1, 0, 0, 1]), np.array([1, 1, 1, 0, 0, 1, 0, 1])
assert dict(fpr_by_group(y_hidden, f_hidden, np.array([5, 5, 7, 7, 7, 7, 7, 5]))) == {5: 1, 7: 0.5}

# %% [markdown]
"""
## 8. Is that fair? (2 marks)

Use your function on the test months, with `city` as the group. You will find that the two rates differ. In two or three sentences, say why this can happen even with calibrated probabilities, and what it would take to make them equal.
"""

# %% [markdown] written="8" points=2
"""
**Model answer.** City customers leave more often, so even those who stay tend to have a higher risk, and more of them pass one shared threshold. Equal rates would need a different threshold for each group. That costs more and treats two customers with the same risk differently, so it is a choice about values, and no formula makes it.

**Rubric.** 1 mark: the groups differ in base rate, or in the distribution of their scores. 1 mark: names a way to make the rates equal, and what it gives up.
"""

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
y_hidden, p_hidden = np.array([0] * 8 + [1, 1, 2]), np.array([0] * 8 + [1, 2, 0])
assert np.isclose(recall_over_reasons(y_hidden, p_hidden), 0.5)
