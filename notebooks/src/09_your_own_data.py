# %% [markdown]
"""
# 9. Your own data

You have a model's scores, and the true outcome (the label) of each case. Should you use the model, and at which threshold?

By the end of this lesson you can turn a file of scores into a report, and decide from it whether the model saves money. The report depends on three things that only you know: what one row stands for, the real base rate, and your costs.

You need a CSV or Excel file with a column of true outcomes, and a column of scores for each model. The scores must come from cases that the model was **not fitted on**, or every result will be too optimistic. In JupyterLab, your file is read by the Python that runs this chapter, and is sent nowhere else.
"""

# %% [markdown] tags=["jupyter"]
"""
**Run the cells first:** choose Run ▸ Run All Cells. Until then, you see a still picture in place of each widget.
"""

# %%
import pandas as pd

import evalkit as ek

# %% [markdown] place="count_cases"
"""
## Rows and cases

Before you measure anything, ask what one row stands for. Here are twelve made-up scans (medical images). `infected` is the label.

**Count.** How many rows are positive? How many *patients* are?
"""

# %%
scans = pd.DataFrame({
    "patient": list("AAAABBCCCDEE"),
    "infected": [1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0],
    "score": [0.91, 0.88, 0.93, 0.90, 0.35, 0.31, 0.42, 0.45, 0.40, 0.12, 0.20, 0.23],
})
print(scans.to_string(index=False))

# %% [markdown]
"""
<details><summary>Answer</summary>

Six rows, but only two patients. The four scans of A are almost the same, so they tell you little more than one scan would.

</details>

An interval assumes that the cases are **independent**: one tells you nothing about another. Rows that belong together, such as the scans of A, are called a **cluster**. These twelve rows are five clusters, so they are only five independent cases.

To see the harm, we take real loans from a bank. A positive is a **bad** loan, one that was not repaid. We make four copies of each loan, which adds no information.
"""

# %%
loans = ek.datasets.credit()
copies = loans.loc[loans.index.repeat(4)]  # The copies of a loan keep its row number.
print("AUC of the loans:", ek.auc_interval(loans.bad, loans.logistic))
print("Copies, as separate cases:", ek.auc_interval(copies.bad, copies.logistic))
print("Copies, as clusters:", ek.auc_interval(copies.bad, copies.logistic, cluster=copies.index))

# %% [markdown]
"""
Counted as separate cases, the copies make the interval half as wide as it should be. So if a patient or a customer has several rows, say which column holds their ids. In the form below, give it the role "Cluster".
"""

# %% [markdown] stated={"30%": "the file's base rate", "50": "5% of them", "250": "50 × 5"}
"""
## Give the real base rate

People often collect extra positives for a data set. This file has 30% bad loans, but the bank had about 5%. A miss costs 5 and a false alarm 1. Of 1,000 loans at the bank, 50 are bad. So flagging nobody, the best rule with no model, costs 50 × 5 = 250.

The widget shows the logistic model on 1,000 loans at the bank. It counts each bad loan in the file as less than one case, and each good loan as more, so its counts may not be whole numbers. It starts at the cheapest threshold for the bank.

At the file's own base rate, the cheapest threshold would be 0.1283. **Predict:** at the bank, is that threshold better than having no model? Then **drag the threshold** down to 0.1283, and read the total cost.
"""

# %%
ek.explore(
    loans.bad, loans.logistic, threshold=0.7132, cost_fn=5, cost_fp=1, prevalence=0.05,
    panels=["scores", "cost", "metrics"], optima=["cheapest"], snap_to=[0.1283],
)

# %% [markdown] stated={"529": "the widget", "250": "the widget"}
"""
<details><summary>Answer</summary>

No. It costs about 529, more than twice the 250 of having no model. With the wrong base rate, a useful model does harm.

</details>
"""

# %% [markdown] place="form"
"""
## Name your data once

In JupyterLab, `ek.workbench()` shows a form that needs no code. You give it a file and your costs. It answers with a report, and with a threshold that you can drag. Until you have named a file, it opens on the example loans. They have scores from two kinds of model, "logistic" and "boosting".
"""

# %% [markdown] tags=["jupyter"]
"""
Practise on the loans first. If the form shows another file, press "Open the example". **Type** 5 in "Cost of a miss" and 1 in "Cost of a false alarm". Then **open** "A limit, the real base rate, or a threshold to check", and **type** 5% in "Real base rate". Press Enter after each number, and watch the advice under the form. It starts with "Flag a case when" as soon as you have given both costs.

Then, if you have a file of your own:

1. **Press "Upload a file"**, or type the file's path in "Path" and press Enter. If the form asks a question, answer it in the field or row that has a coloured border. If it offers an "Answer with" button, press that only if the answer is true of your data.
2. **Check the table of columns.** The true outcome must have the role "Label", and each model the role "Scores". If a low score means positive, choose "Scores, low is positive". Check "Positive class" too. If one of these is wrong, every result is wrong.
3. **Type your own costs.** If you do not know them, give a limit, such as "Recall at least". Give a real base rate only if the share of positives in your file differs from that in real life.
4. **Press "Use this in every chapter".** The part "Your own data" in the other chapters then shows your file. To keep the report as a page, also press "Download this report".
"""

# %% alt="The explorer that the form shows for the example loans." tags=["needs-python"]
form = ek.workbench()
form

# %% [markdown]
"""
## Read the report

The form's button "Use this in every chapter" writes your choices to a small text file, `my_data.toml`, which you can also edit. `ek.my_data()` reads it, here and at the end of the other chapters. Until that file exists, you get the example loans with their own costs and base rate.

After you press the button, **run the cell below again**. Its first line of output says whose data it uses.
"""

# %% tags=["needs-python"]
mine = ek.my_data()
report = ek.report(mine, **mine.settings)  # The settings hold your costs, limits and base rate.
report

# %% [markdown] place="read_saving"
"""
The report opens with its advice: a **rule**, which is a model and a threshold. If you gave costs, find the sentence with "it saves". The **saving** is the cost with no model, minus the cost with the rule. The numbers in brackets are its 95% confidence interval. If the report cannot show any saving, it tells you so.

| The interval of the saving | What it shows | What to do |
|---|---|---|
| All above zero | The rule saves money | Use it, if the lowest saving in the interval would pay for the work |
| Includes zero | The rule may save or lose | Collect more test cases before you promise anything |
| All below zero | The rule loses money | Do not use it |

For the example loans, the rule saves about 21 on 1,000 loans. But the interval starts close to zero, so the true saving may be very small.

Then read "What is doubtful?", which appears only if the report has a doubt, and "What was assumed?". Only you can check that each assumption is true of your data. You can skip the other tables and charts for now. The first optional part explains them.
"""

# %%
ek.quiz("unsure_saving")

# %% [markdown]
"""
## Exercise

`y_true` holds the label of each row, and `patient` holds the id of its patient. Return the number of different patients who have a positive row.
"""

# %%
def positive_patients(y_true, patient):
    return None  # Your answer goes here.


ek.check(positive_patients)

# %% [markdown]
"""
<details><summary>Hint</summary>

`patient[y_true == 1]` keeps the ids of the positive rows. A `set` holds each value only once.

</details>
<details><summary>Solution</summary>

```python
def positive_patients(y_true, patient):
    return len(set(patient[y_true == 1]))
```

</details>
"""

# %% [markdown]
"""
## What to remember

Should you use the model? Yes, at the report's threshold, if the whole interval of its saving is above zero. If the interval includes zero, you have not yet shown that the model helps.

- Use scores from cases that the model was not fitted on.
- Count independent cases, not rows. If rows belong together, name their cluster, or the intervals will be too narrow.
- Give your costs and the real base rate. The threshold depends on both.
"""

# %% [markdown] tags=["facts"]
"""
## Practise

Here is a short round of questions with fresh numbers. If you pass it, you can skip the lesson. You may stop after it: the parts below are optional.

Next: [10. From data to decision](10_from_data_to_decision.ipynb).
"""

# %%
ek.review(chapters=9)

# %% [markdown]
"""
## The rest of the report

A part that does not apply to your data is left out.

| Look at | Ask yourself |
|---|---|
| The advice | Can you handle that many false alarms? |
| "Which model is better?" | Does the interval of the gap include zero? Then these data do not settle it, and you may prefer the simpler model |
| "What to expect on new cases?" | Would you still use the rule at the bad end of each interval? If not, you need more test cases |
| "What is doubtful?" | Can you explain each one? For a serious one, such as reversed scores, the report gives no advice until you correct it |
| "Ranking", in the form and the saved page | Does the model put the cases in a good order? It gives the AUC ([chapter 3](03_auc_intuition.ipynb)), and the average precision with its curve ([chapter 5](05_roc_vs_pr.ipynb)) |
| "Calibration", in the form and the saved page | Can you read the scores as probabilities ([chapter 7](07_calibration.ipynb))? |

"The table for a paper" uses the names that medical journals use. Sensitivity is recall, and the positive predictive value is precision. The negative predictive value is the share of negatives among the cases that are not flagged.

The positive **likelihood ratio** is TPR / FPR: how many times as often a positive is flagged as a negative is. Higher is better. The negative likelihood ratio is (1 − TPR) / (1 − FPR), the same ratio for not being flagged. Lower is better.

A threshold looks too good on the rows that chose it. The report estimates by how much, and corrects its expected figures. So they can be a little worse than those in a widget, which only counts the rows.

To send the report to someone, run `report.save("report.html")`. That page opens in a browser with no Python and no network. In a terminal, `evalkit report scores.csv` writes such a page too.

## When evalkit asks a question

Some tables can be read in more than one way. Then evalkit stops and asks, because a wrong guess would give a wrong result that looks right. Here are twelve made-up customers. **Predict:** which two things can a program not know about this table?
"""

# %%
customers = pd.DataFrame({
    "status": ["left", "left", "left", "stayed", "stayed", "stayed"] * 2,
    "score": [0.99, 0.97, 0.95, 0.06, 0.03, 0.01, 0.8, 0.6, 0.3, 0.7, 0.4, 0.2],
    "split": ["train"] * 6 + ["test"] * 6,
})
try:
    ek.read_scores(customers)
except ValueError as question:
    print(question)

# %% [markdown]
"""
Each question names the argument that answers it. In the form, it names a field, and that field gets a coloured border. Here the positives are the customers who left, and only the test rows are a fair test.
"""

# %%
for kept in (["test"], ["train", "test"]):
    data = ek.read_scores(customers, pos_label="left", where={"split": kept})
    print(kept, f"AUC {ek.sweep(data.y_true, data.scores['score']).auc:.2f}")

# %% [markdown] stated={"10": "a chapter", "12": "a chapter"}
"""
The model has seen the training rows, and ranks them perfectly. Mixing them in would raise the AUC from 0.67 to 0.92.

## Other kinds of file

Unless you say otherwise, each row is one separate case, and all cases count equally. Real files are often different. Each argument below goes to `ek.report`, and the form has a field or a role for it.

| Your file | Add | Why it matters |
|---|---|---|
| One patient has several rows | `cluster="patient"` | Five scans of one patient tell you less than scans of five patients. Counted as separate cases, they usually make the intervals too narrow ([chapter 6](06_uncertainty.ipynb)) |
| Some cases were more likely to be sampled than others | `weight="weight"` | If you checked every alarm but only one in ten of the other cases, each of those stands for ten. That is its **sampling weight**. Without it, you count only a tenth of the misses, and recall is too high |
| One row sums up several equal cases | `count="n"` | A count of ten means ten cases that you really saw, so the intervals get narrower. A weight of ten is still one case |
| Only some rows belong in the test | `where={"split": "test"}` | Training rows make a model look better than it is |
| Each miss has its own cost | `cost_fn="amount"`, with `cost_fp` | A rule that finds many small frauds can save less than one that finds a few large ones ([chapter 4](04_fraud_cost.ipynb)) |
| The cases have dates | `time="day"` | The earlier cases then choose the threshold and the later ones judge it, as in real use ([chapter 10](10_from_data_to_decision.ipynb)) |
| The cases come from several sites or groups | `by="site"` | A good result for all rows can hide a group in which the model fails ([chapter 12](12_groups.ipynb)) |
| Positives are more common than in real life | `prevalence=`, with the real share | Precision, cost and the best threshold all depend on the base rate ([chapter 5](05_roc_vs_pr.ipynb)) |
"""

# %% [markdown] tags=["facts"]
"""
## Find the faults

You will read more evaluations than you write. The one below is **made up** for this course, and so are its numbers. Each of its mistakes is a common one. Read it slowly, and write down what is wrong in each numbered part. One part has no fault.

> **A model that finds lung infections in chest scans**
>
> 1. In our clinics, 2% of scans show an infection. To have enough examples, we collected 1,000 scans with an infection and 1,000 without. They come from 400 patients.
> 2. We split the scans at random, into 1,500 for training and 500 for testing.
> 3. The model uses the image, the patient's age, and the medicine that the doctor gave after seeing the scan.
> 4. We fitted 30 models, and kept the model and the threshold with the best accuracy on the test scans.
> 5. On the test scans, recall is 90% and the false positive rate is 10%. So nine of ten alarms in our clinics will be right.
> 6. Our AUC is 0.95. Another team published 0.93 for the patients of its own hospital, so our model is better.
> 7. With so high an AUC, a patient who scores 0.8 can be told that the risk is 80%.
> 8. As the accuracy is 90%, we recommend the model for all clinics and all ages.
"""

# %%
ek.quiz("write_up_alarms")

# %%
ek.quiz("write_up_repair")

# %% [markdown] tags=["facts"]
"""
<details><summary>The faults</summary>

1. **No fault.** It is fine to collect extra positives, if you say so and correct for it later. The fault is that parts 5, 7 and 8 forget it.
2. **The same patients are on both sides.** A patient has five scans on average, so the model may recognise the person and not the infection. Split by patient ([chapter 6](06_uncertainty.ipynb)).
3. **A feature leaks the answer.** The medicine comes after the doctor's decision. It is not known when the model is needed ([chapter 10](10_from_data_to_decision.ipynb)).
4. **The test set chose the winner.** So the winner's result is too optimistic. Choose on validation data, and test once ([chapter 4](04_fraud_cost.ipynb), [chapter 6](06_uncertainty.ipynb)).
5. **The precision is for the wrong base rate.** Of 1,000 scans in the clinics, 20 show an infection. The model finds 18, and raises 98 false alarms. Only 16% of its alarms are right ([chapter 5](05_roc_vs_pr.ipynb)).
6. **AUCs from different data do not compare.** The other hospital may have harder cases ([chapter 3](03_auc_intuition.ipynb)). Score the same patients with both models, and give an interval for the gap. This text has no interval at all ([chapter 6](06_uncertainty.ipynb)).
7. **A high AUC does not make a score a probability.** Calibration was never checked. A model that was fitted with half of its cases positive will usually give risks that are far too high for the clinics ([chapter 7](07_calibration.ipynb)).
8. **There is no baseline, no cost and no result by group.** In the clinics, always saying "no infection" is 98% accurate ([chapter 1](01_confusion_matrix.ipynb)). The model may still be useful, but that depends on what each error costs ([chapter 4](04_fraud_cost.ipynb)). And nobody checked each clinic or each age ([chapter 12](12_groups.ipynb)).

</details>

A report on this team's file of test scores could not reveal the faults in parts 2, 3 and 4. They happened before the file was written. You have to ask how the scores were made.
"""

# %% [markdown] stated={"10": "a chapter", "12": "a chapter"}
"""
## A checklist to keep

Use it on your own evaluation before you send it, and on any that you are asked to believe.

| Ask | Chapter |
|---|---|
| What is one case, which class is positive, and who decided the labels? | [1](01_confusion_matrix.ipynb) |
| What is the real base rate, and are the results given for it? | [5](05_roc_vs_pr.ipynb) |
| What does each error cost, or which limit must hold? Does the metric follow from that? | [4](04_fraud_cost.ipynb), [8](08_choosing_a_metric.ipynb) |
| Does the model do better than flagging nobody and flagging everyone? | [4](04_fraud_cost.ipynb) |
| Were the test cases kept out of fitting, and out of choosing the model and the threshold? | [4](04_fraud_cost.ipynb), [6](06_uncertainty.ipynb) |
| Do the rows of one patient or customer stay together, in the split and in the intervals? | [6](06_uncertainty.ipynb) |
| Is every feature known at the moment of the decision? | [10](10_from_data_to_decision.ipynb) |
| Does each result have an interval? Were the models compared on the same cases? | [3](03_auc_intuition.ipynb), [6](06_uncertainty.ipynb) |
| If the scores are used as probabilities, are they calibrated? | [7](07_calibration.ipynb) |
| Does the result hold on later cases, and in each group that matters? | [10](10_from_data_to_decision.ipynb), [12](12_groups.ipynb) |

Know your base rate, know what each error costs, and then choose the metric and the threshold.
"""

# %% [markdown]
"""
## In scikit-learn

Most scikit-learn metrics take a `sample_weight`. To get results at the real base rate, give each class the weight *real share / share in the file*.
"""

# %% tags=["scikit-learn"]
import numpy as np
from sklearn.metrics import precision_score, recall_score

# Replace these three lines with your own labels, scores, threshold and real base rate.
y = np.repeat([0, 1], 1000)
scores = np.random.default_rng(0).normal(loc=2 * y)
threshold, real_rate = 1.0, 0.02

flagged = scores >= threshold
weights = np.where(y == 1, real_rate / y.mean(), (1 - real_rate) / (1 - y.mean()))
for name, weight in [("In the file", None), ("At the real base rate", weights)]:
    recall = recall_score(y, flagged, sample_weight=weight)
    precision = precision_score(y, flagged, sample_weight=weight)
    print(f"{name}: recall {recall:.0%}, precision {precision:.0%}")

# %% [markdown]
"""
On these simulated scores, the weights leave recall as it was, and precision falls a long way.

Do you have a model but no scores yet? With a test set, the scores are `model.predict_proba(X_test)[:, 1]`, or `model.decision_function(X_test)`. With no test set, use `cross_val_predict`. It cuts the cases into five parts, and scores each part with a model that was fitted on the other four.
"""

# %% tags=["scikit-learn"]
import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

# Replace these two lines with your own features and labels.
X, diagnosis = load_breast_cancer(return_X_y=True)
y = diagnosis == 0  # In this data set, 0 means malignant.

model = make_pipeline(StandardScaler(), LogisticRegression())
risk = cross_val_predict(model, X, y, method="predict_proba")[:, 1]
table = pd.DataFrame({"label": y, "risk": risk})
print(f"AUC {roc_auc_score(table.label, table.risk):.3f}")

# %% [markdown]
"""
- **Check which class is positive.** The columns of `predict_proba` follow the sorted labels, so `[:, 1]` belongs to the larger label. With the original labels, that would be the *benign* tumours. Making the positive class `True` first avoids the mistake.
- **Ask for `method="predict_proba"`.** Without it you get predicted classes, and scikit-learn accepts them with no warning. The curve then shows only one threshold.

`ek.report(table)` takes this table in place of a file. For the form, save it with `table.to_csv("scores.csv", index=False)`.
"""
