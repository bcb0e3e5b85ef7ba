# %% [markdown]
"""
# Homework 1: which fraud model should we buy?

This homework covers chapters 1 to 5, and has 20 marks. You need NumPy, pandas and scikit-learn. You do not need evalkit.

Two companies offer your bank a fraud model. You will choose one model and one threshold, and explain your choice. The data are simulated from your student id, so your numbers and your decision may differ from a friend's.

Write only in the cells that ask for your code or your answer. The visible tests are examples: the marking runs more tests. When you have finished, choose Kernel ▸ Restart Kernel and Run All Cells, save, and hand in this file **with your student id as its name**.
"""

# %% student_id=true
STUDENT_ID = ""  # Type your student id between the quotation marks.

# %%
import os
import zlib

import numpy as np
import pandas as pd
from sklearn import metrics


def make_task(student_id):
    rng = np.random.default_rng(zlib.crc32(student_id.strip().lower().encode()))
    fraud = (rng.random(12_000) < 0.05).astype(int)
    steady = rng.normal(1.9 * fraud)
    sharp = rng.normal(4.5 * fraud * (rng.random(len(fraud)) < 0.6))
    first, second = rng.permutation([steady, sharp])
    payments = pd.DataFrame({"fraud": fraud, "a": first.round(2), "b": second.round(2)})
    return payments[:6000], payments[6000:], int(rng.choice([20, 30, 400, 500])), 10


# The marking supplies the id from the name of your file.
student_id = os.environ.get("STUDENT_ID", STUDENT_ID)
assert student_id, "Type your student id in the cell above, and run it."
validation, test, cost_fn, cost_fp = make_task(student_id)
print(f"A missed fraud costs {cost_fn}, and a false alarm costs {cost_fp}.")
validation.head()

# %% [markdown]
"""
The column `fraud` is 1 for a fraud. The columns `a` and `b` are the two models' scores. They are not probabilities. Flag a payment when its score is at or above the threshold.

## 1. One threshold (2 marks)

Return the precision and the recall at one threshold, in that order.
"""


# %% solution="one_threshold"
def precision_and_recall(y_true, y_score, threshold):
    flagged = y_score >= threshold
    return metrics.precision_score(y_true, flagged), metrics.recall_score(y_true, flagged)


# %% test="1" points=2
y_small, s_small = np.array([1, 0, 1, 0, 0]), np.array([0.9, 0.8, 0.4, 0.3, 0.1])
np.testing.assert_allclose(precision_and_recall(y_small, s_small, 0.35), [2 / 3, 1])

# %% hidden=true
y_hidden, s_hidden = np.array([1, 1, 0, 1, 0, 1]), np.array([5, 3, 3, 2, 1, 0])
np.testing.assert_allclose(precision_and_recall(y_hidden, s_hidden, 3), [2 / 3, 1 / 2])

# %% [markdown]
"""
## 2. All thresholds (2 marks)

Return the ROC AUC and the average precision, in that order.
"""


# %% solution="all_thresholds"
def auc_and_ap(y_true, y_score):
    return metrics.roc_auc_score(y_true, y_score), metrics.average_precision_score(y_true, y_score)


# %% test="2" points=2
for name in ["a", "b"]:
    auc, ap = auc_and_ap(validation.fraud, validation[name])
    print(f"Model {name}: AUC {auc:.3f}, average precision {ap:.3f}")

# %% hidden=true
y_hidden, s_hidden = np.array([1, 1, 0, 1, 0, 1]), np.array([5, 3, 3, 2, 1, 0])
np.testing.assert_allclose(
    auc_and_ap(y_hidden, s_hidden), [9 / 16, (1 + 2 / 3 + 3 / 4 + 4 / 6) / 4]
)

# %% [markdown]
"""
## 3. The cheapest threshold (3 marks)

Return the threshold with the lowest total cost, and that cost. Try every threshold, including `np.inf`, which flags nobody. `metrics.roc_curve` can give you all of them.
"""


# %% solution="cheapest"
def cheapest(y_true, y_score, cost_fn, cost_fp):
    fpr, tpr, thresholds = metrics.roc_curve(y_true, y_score, drop_intermediate=False)
    misses = (1 - tpr) * np.sum(y_true == 1)
    false_alarms = fpr * np.sum(y_true == 0)
    costs = cost_fn * misses + cost_fp * false_alarms
    return thresholds[costs.argmin()], costs.min()


# %% test="3" points=3
y_small, s_small = np.array([1, 0, 1, 0, 0]), np.array([0.9, 0.8, 0.4, 0.3, 0.1])
threshold, cost = cheapest(y_small, s_small, 5, 1)
assert 0.3 < threshold <= 0.4 and np.isclose(cost, 1)

# %% hidden=true
y_hidden, s_hidden = np.array([0, 1, 0, 1, 0, 0, 1]), np.array([9, 7, 6, 6, 4, 3, 2])
for miss, alarm, lowest in [(1, 5, 3), (3, 2, 7), (10, 1, 4)]:
    threshold, cost = cheapest(y_hidden, s_hidden, miss, alarm)
    wrong = (s_hidden >= threshold) != y_hidden
    assert np.isclose(cost, lowest) and np.where(y_hidden, miss, alarm)[wrong].sum() == lowest

# %% [markdown]
"""
## 4. Your decision (4 marks)

Choose the model and the threshold that cost least on `validation`. Then measure what that choice costs on `test`. Return three things: the model's name (`"a"` or `"b"`), the threshold, and the total cost on `test`.
"""


# %% solution="decision"
def decide(validation, test, cost_fn, cost_fp):
    threshold_a, cost_a = cheapest(validation.fraud, validation.a, cost_fn, cost_fp)
    threshold_b, cost_b = cheapest(validation.fraud, validation.b, cost_fn, cost_fp)
    name, threshold = ("a", threshold_a) if cost_a <= cost_b else ("b", threshold_b)
    tn, fp, fn, tp = metrics.confusion_matrix(test.fraud, test[name] >= threshold).ravel()
    return name, threshold, cost_fn * fn + cost_fp * fp


# %% test="4a" points=2
name, threshold, cost = decide(validation, test, cost_fn, cost_fp)
print(f"Use model {name} at threshold {threshold}. On the test set it costs {cost:,.0f}.")

# %% hidden=true
seen, unseen, miss, alarm = make_task(student_id)
name, threshold, cost = decide(seen, unseen, miss, alarm)
prices = np.where(seen.fraud, miss, alarm)
lowest = min(prices[(seen[m] >= t) != seen.fraud].sum() for m in "ab" for t in seen[m].unique())
assert prices[(seen[name] >= threshold) != seen.fraud].sum() <= lowest

# %% test="4b" points=2
assert decide(validation, test, cost_fn, cost_fp)[2] > 0

# %% hidden=true
seen, unseen, miss, alarm = make_task(student_id)
name, threshold, cost = decide(seen, unseen, miss, alarm)
assert np.isclose(
    cost, np.where(unseen.fraud, miss, alarm)[(unseen[name] >= threshold) != unseen.fraud].sum()
)

# %% [markdown]
"""
## 5. Your reasons (3 marks)

Write three to five sentences to your manager. Say which model and threshold you chose, what it will cost compared with having no model, and whether the AUC alone would have led you to the same model. Use your own numbers.
"""

# %% [markdown] written="5" points=3
"""
**Model answer**, for the id `example`. Use model b at threshold 2.69. On 6,000 payments that played no part in the choice it cost 3,990, against 9,270 for the cheaper rule that needs no model. Model a has the higher AUC, 0.917 against 0.825, so the AUC alone would have chosen it. But with my costs only a high threshold pays, and at a high threshold model b finds more frauds for the same number of false alarms.

**Rubric.** 1 mark: the model, threshold and test cost agree with the student's own output. 1 mark: a comparison with the cheaper of flagging nobody and flagging everyone. 1 mark: says that AUC averages over all thresholds, while the costs pick one point, and says whether the two agree here.
"""

# %% [markdown]
"""
## 6. Why two sets? (2 marks)

A colleague wants to choose the threshold on `test`, and to report that lowest cost. In two or three sentences, say what is wrong with this, and in which direction the reported cost would be wrong.
"""

# %% [markdown] written="6" points=2
"""
**Model answer.** The lowest cost on a set uses the luck of that set: the threshold sits exactly where those few frauds happened to fall. New payments have other luck, so on average they cost more, and the report would be too optimistic. A cost is a fair estimate only on data that played no part in the choice.

**Rubric.** 1 mark: the threshold fits the noise of the set that chose it. 1 mark: the reported cost is too low on average.
"""

# %% [markdown]
"""
## 7. When fraud becomes rare (2 marks)

Suppose that fraud becomes rarer, while each class keeps the same scores. Return the precision to expect at one threshold when the share of fraud is `prevalence`.
"""


# %% solution="base_rate"
def precision_at_prevalence(y_true, y_score, threshold, prevalence):
    tn, fp, fn, tp = metrics.confusion_matrix(
        y_true, y_score >= threshold, normalize="true"
    ).ravel()
    return tp * prevalence / (tp * prevalence + fp * (1 - prevalence))


# %% test="7" points=2
for prevalence in [0.05, 0.005]:
    precision = precision_at_prevalence(test.fraud, test.a, 2, prevalence)
    print(f"Model a at threshold 2, with {prevalence:.1%} fraud: precision {precision:.3f}")

# %% hidden=true
y_hidden, s_hidden = np.array([1, 1, 0, 1, 0, 0, 0]), np.array([5, 3, 3, 2, 1, 0, 0])
assert np.isclose(precision_at_prevalence(y_hidden, s_hidden, 3, 0.1), 8 / 35)

# %% [markdown]
"""
## 8. What changes? (2 marks)

Fraud falls from 5% to 0.5%, and the costs stay the same. In two or three sentences, say what happens to the ROC curve, to the precision at your threshold, and to the cheapest threshold.
"""

# %% [markdown] written="8" points=2
"""
**Model answer.** The ROC curve stays the same, because TPR and FPR are each measured inside one class. Precision falls, because each fraud now comes with about ten times as many false alarms. False alarms are now a larger part of the total cost, so the cheapest threshold rises.

**Rubric.** 1 mark: the ROC curve stays and precision falls, with a reason. 1 mark: the cheapest threshold rises (or stays, but never falls).
"""
