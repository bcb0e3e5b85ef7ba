# %% [markdown]
"""
# Homework 1: which fraud model should we buy?

This homework covers the lessons of chapters 1 to 5, and has 20 marks. You need NumPy, pandas and scikit-learn. You do not need evalkit.

Two companies offer your bank a fraud model. You will choose one model and one threshold, and explain your choice. The data are simulated from your student id, so your numbers and your decision may differ from a friend's.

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
from sklearn import metrics


def make_task(student_id):
    rng = np.random.default_rng(zlib.crc32(student_id.strip().lower().encode()))
    fraud = (rng.random(12_000) < 0.05).astype(int)
    steady = rng.normal(1.9 * fraud)
    sharp = rng.normal(4.5 * fraud * (rng.random(len(fraud)) < 0.6))
    first, second = rng.permutation([steady, sharp])
    payments = pd.DataFrame({"fraud": fraud, "a": first.round(2), "b": second.round(2)})
    return payments[:6000], payments[6000:], int(rng.choice([20, 30, 400, 500])), 10


# The marking supplies the id that you typed.
student_id = os.environ.get("STUDENT_ID", STUDENT_ID)
assert student_id, "Type your student id in the cell above, and run it."
validation, test, cost_fn, cost_fp = make_task(student_id)
print(f"A missed fraud costs {cost_fn}, and a false alarm costs {cost_fp}.")
validation.head()

# %% key=true
from itertools import combinations

STRICT = "A score equal to the threshold is flagged too: use >=, not >."
ORDER = "The results are in the wrong order."
PERCENT = "This is a percentage. Return a plain share, such as 0.25 for 25%."
COSTS = "The two costs are swapped: cost_fn is for a miss, and cost_fp for a false alarm."
LEAK = "A leak: the test set played a part in your choice, so its cost is too optimistic. Choose on the validation set alone."


# The fewest slips that reproduce the student's results. A right answer needs none.
def explain(fits, possible, hint, *given):
    for size in range(len(possible) + 1):
        for slips in combinations(possible, size):
            if fits(slips):
                return slips
    with np.printoptions(legacy="1.25"):
        raise AssertionError(f"{hint} Yours gave {', '.join(map(str, given)):.200}.")


def same(given, right, slips=()):
    right = np.flip(right) if ORDER in slips else np.array(right)
    scale = 100 if PERCENT in slips else 1
    return np.shape(given) == right.shape and np.allclose(np.divide(given, scale), right, 0, 0.0051)


def flags(scores, threshold, slips):
    return scores > threshold if STRICT in slips else scores >= threshold


def total_cost(y_true, y_score, threshold, miss, alarm, slips=()):
    prices = np.where(y_true, alarm, miss) if COSTS in slips else np.where(y_true, miss, alarm)
    return prices[flags(y_score, threshold, slips) != y_true].sum()


def lowest_cost(payments, name, miss, alarm, slips=()):
    costs = (alarm, miss) if COSTS in slips else (miss, alarm)
    return round(cheapest(payments.fraud, payments[name], *costs)[1])


# The student's own task, and two small ones, unless the result for the first was typed in.
def decisions(decide):
    few = validation[:1000]
    tasks = [(validation, test, cost_fn, cost_fp), (few, few, 20, 10), (few, few, 500, 10)]
    given = [(task, tuple(decide(*task))) for task in tasks]
    return given[:1] if given[0][1] == given[1][1] == given[2][1] else given


def refuse_a_leak(decide):
    few, perfect = test[:1000], 20 * test.fraud[:1000] - 10
    first, second = (
        tuple(decide(validation[:1000], few.assign(a=a, b=-a), cost_fn, cost_fp))
        for a in (perfect, -perfect)
    )
    # A fair choice is the same whatever the test set holds.
    assert first[:2] == second[:2], LEAK
    if first == second:  # Typed in: which set does it suit?
        name, threshold, _ = first
        suits_validation, suits_test = (
            total_cost(part.fraud, part[name], threshold, cost_fn, cost_fp)
            == lowest_cost(part, name, cost_fn, cost_fp)
            for part in (validation, test)
        )
        assert suits_validation or not suits_test, LEAK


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
y, s = np.array([1, 1, 0, 1, 0, 1]), np.array([5, 3, 3, 2, 1, 0])
given = precision_and_recall(y, s, 3)


def fits(slips):
    return same(given, [y[flags(s, 3, slips)].mean(), flags(s, 3, slips)[y == 1].mean()], slips)


hint = "Precision is TP / (TP + FP), and recall is TP / (TP + FN). The test expected (0.67, 0.5)."
slip(*explain(fits, [STRICT, ORDER, PERCENT], hint, given))

# %% [markdown]
"""
## 2. All thresholds (2 marks)

Return the ROC AUC and the average precision, in that order. Some scores are tied.
"""


# %% solution="all_thresholds"
def auc_and_ap(y_true, y_score):
    return metrics.roc_auc_score(y_true, y_score), metrics.average_precision_score(y_true, y_score)


# %% test="2" points=2
for name in ["a", "b"]:
    auc, ap = auc_and_ap(validation.fraud, validation[name])
    print(f"Model {name}: AUC {auc:.3f}, average precision {ap:.3f}")

# %% hidden=true
y, s = pd.Series([1, 1, 0, 1, 0, 1]), pd.Series([5, 3, 3, 2, 1, 0])
given = auc_and_ap(y, s)
assert np.allclose(given, auc_and_ap(y, s + 100)), (
    "Your results change when 100 is added to every score. Both numbers need only the order of the scores, and no fixed threshold."
)
precision, recall, _ = metrics.precision_recall_curve(y, s)
ONE_BY_ONE = "Your average precision is right if no scores are tied. Cases with the same score are flagged together, and share one precision. This costs no mark."
LINES = "Average precision adds up steps. You joined the points of the PR curve with lines."
TIES = "In the AUC, a tied pair counts as half a win."
OTHER_AUC = "The AUC is wrong. The test expected 0.56."
OTHER_AP = "The average precision is wrong. The test expected 0.77."


def fits(slips):
    if np.shape(given) != (2,) or (OTHER_AUC in slips and OTHER_AP in slips):
        return False
    auc, ap = np.divide(np.flip(given) if ORDER in slips else given, 100 if PERCENT in slips else 1)
    right_auc, right_ap = key.auc_and_ap(y, s)
    if ONE_BY_ONE in slips:
        right_ap = np.mean([1 / 1, 2 / 2, 3 / 4, 4 / 6])
    if LINES in slips:
        right_ap = metrics.auc(recall, precision)
    auc_fits = same(auc, 4 / 8) or same(auc, 5 / 8) if TIES in slips else same(auc, right_auc)
    return (auc_fits or OTHER_AUC in slips) and (same(ap, right_ap) or OTHER_AP in slips)


hint = "For the labels 1, 1, 0, 1, 0, 1 and the scores 5, 3, 3, 2, 1, 0, the test expected (0.56, 0.77)."
possible = [ONE_BY_ONE, LINES, TIES, ORDER, PERCENT, OTHER_AUC, OTHER_AP]
for message in explain(fits, possible, hint, given):
    slip(message, cost=0 if message == ONE_BY_ONE else 1)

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
y, s = np.array([0, 1, 0, 1, 0, 0, 1]), np.array([9, 7, 6, 6, 4, 3, 2])
given = {costs: cheapest(y, s, *costs) for costs in [(1, 5), (3, 2), (10, 1)]}
NOBODY = "You did not try np.inf, which flags nobody. Sometimes that is the cheapest."
MEAN = "This is the cost per payment. Return the total."


def fits(slips):
    for costs, result in given.items():
        threshold, cost = reversed(result) if ORDER in slips else result
        tried = s if NOBODY in slips else [*s, np.inf]
        true_cost = total_cost(y, s, threshold, *costs, slips)
        is_lowest = true_cost <= min(total_cost(y, s, t, *costs, slips) for t in tried)
        if not (is_lowest and same(cost, true_cost / len(y) if MEAN in slips else true_cost)):
            return False
    return True


hint = "The cost is cost_fn × FN + cost_fp × FP, with counts and not rates. The lowest costs in the test were 3, 7 and 4."
slip(*explain(fits, [STRICT, NOBODY, COSTS, ORDER, MEAN], hint, *given.values()))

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
refuse_a_leak(decide)
given = decisions(decide)


def fits(slips):
    return all(
        total_cost(seen.fraud, seen[name], threshold, *costs, slips)
        <= min(lowest_cost(seen, model, *costs, slips) for model in "ab")
        for (seen, _, *costs), (name, threshold, _) in given
    )


hint = "Another model or threshold costs less on the validation set. Choose both by cost, and not by AUC."
slip(*explain(fits, [STRICT, COSTS], hint, given[0][1]))

# %% test="4b" points=2
assert decide(validation, test, cost_fn, cost_fp)[2] > 0

# %% hidden=true
refuse_a_leak(decide)
given = decisions(decide)
name, threshold, cost = given[0][1]
on_validation = total_cost(validation.fraud, validation[name], threshold, cost_fn, cost_fp)
on_test = total_cost(test.fraud, test[name], threshold, cost_fn, cost_fp)
assert same(cost, on_test) or not same(cost, on_validation), (
    "This is the cost on the set that made the choice. Measure it again on the test set."
)


def fits(slips):
    return all(
        same(cost, total_cost(unseen.fraud, unseen[name], threshold, *costs, slips))
        for (_, unseen, *costs), (name, threshold, cost) in given
    )


hint = f"On your test set, your model and threshold cost {on_test:,}."
slip(*explain(fits, [STRICT, COSTS], hint, cost))

# %% [markdown]
"""
## 5. Your reasons (3 marks)

Write three to five sentences to your manager. Say which model and threshold you chose, what it will cost compared with having no model, and whether the AUC alone would have led you to the same model. Use your own numbers.
"""

# %% [markdown] written="5" points=3
"""
**Model answer**, for the id `example`. Use model b at threshold 2.69. On 6,000 payments that played no part in the choice it cost 3,990, against 9,270 for the cheaper rule that needs no model. Model a has the higher AUC, 0.917 against 0.825, so the AUC alone would have chosen it. But with my costs only a high threshold pays, and at a high threshold model b finds more frauds for the same number of false alarms.

**Rubric.** 1 mark: the model, threshold and test cost agree with the right numbers, or with the student's own output. 1 mark: a comparison with the cheaper of flagging nobody and flagging everyone. 1 mark: says that AUC averages over all thresholds, while the costs pick one point, and says whether the two agree here.
"""

# %% hidden=true
name, threshold, cost = decide(validation, test, cost_fn, cost_fp)
baseline = min(cost_fn * test.fraud.sum(), cost_fp * (1 - test.fraud).sum())
auc_a, auc_b = (auc_and_ap(validation.fraud, validation[model])[0] for model in "ab")
print(f"Use model {name} at threshold {threshold}. On the test set it costs {cost:,.0f}.")
print(f"With no model, the cost is {baseline:,}.")
print(f"The AUC is {auc_a:.3f} for model a, and {auc_b:.3f} for model b.")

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

# %% hidden=true
fair, tuned = (decide(seen, test, cost_fn, cost_fp)[2] for seen in (validation, test))
print(f"The fair cost is {fair:,}. The colleague would report {tuned:,}.")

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
y, s = pd.Series([1, 1, 0, 1, 0, 0, 0, 1]), pd.Series([5, 3, 3, 2, 4, 0, 0, 4])
given = precision_at_prevalence(y, s, 3, 0.1)
assert not same(given, 3 / 5), "This is the precision in the sample. It ignores the new prevalence."


def fits(slips):
    found = 0.1 * flags(s, 3, slips)[y == 1].mean()
    false_alarms = 0.9 * flags(s, 3, slips)[y == 0].mean()
    return same(given, found / (found + false_alarms), slips)


hint = "Weigh TPR by the prevalence, and FPR by 1 - prevalence. The test expected 0.14."
slip(*explain(fits, [STRICT, PERCENT], hint, given))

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

# %% hidden=true
name, threshold, _ = decide(validation, test, cost_fn, cost_fp)
for share in [0.05, 0.005]:
    precision = precision_at_prevalence(test.fraud, test[name], threshold, share)
    weight = share / (1 - share) / (0.05 / 0.95)
    best = cheapest(validation.fraud, validation[name], weight * cost_fn, cost_fp)[0]
    print(f"With {share:.1%} fraud: precision {precision:.3f}, cheapest threshold {best}")
