# %% [markdown] stated={"30%": "chapter 8", "5%": "chapter 8"}
"""
# 9. Your own data

You have true outcomes and a model's scores. Which model is better, which threshold should you use, and what can you expect from it?

You need a CSV or Excel file with one row for each case, a column of true outcomes, and a column of scores for each model. The scores must come from cases that the model was **not fitted on**, or every result will be too optimistic. When you run this chapter in JupyterLab, your file goes only to the Python that runs it.

Our example is the loans from chapter 8. A miss costs 5 and a false alarm 1. The file has 30% bad loans, but the bank had about 5%, so we ask for results at that real base rate.
"""

# %% [markdown] tags=["jupyter"]
"""
**Run the cells first:** choose Run ▸ Run All Cells. Until then, you see a still picture in place of each widget.
"""

# %%
import matplotlib.pyplot as plt

import evalkit as ek

# %% [markdown]
"""
## With a form

In JupyterLab, `ek.workbench()` shows a form that needs no code. You give it a file and your costs. It answers with a short report, and with a threshold that you can drag. In the report, the numbers in brackets are confidence intervals. Without a running Python, you see only a picture of its charts.
"""

# %% alt="The explorer that the form shows for the example loans." tags=["needs-python"]
form = ek.workbench()
form

# %% [markdown] tags=["jupyter"] stated={"0.662": "the form"}
"""
The form opens on the loans. **Type** 5 in "Cost of a miss" and 1 in "Cost of a false alarm". Then **open** "A limit, the real base rate, or a threshold to check", and **type** 5% in "Real base rate". Press Enter after each number. The suggested threshold becomes 0.662.

For your own data, upload your file or type its path. Check that the label, the scores and the positive class are the ones you mean. Enter your own costs, and delete the number in "Real base rate" unless your file was rebalanced too. Read what the report finds doubtful before you trust the rest. To keep the report, **press "Download this report"**.
"""

# %% [markdown]
"""
## The same steps in code

**Step 1: read the file, and say what you know.** Put your file in the same folder as this notebook, and change the cell below, including the costs and the base rate at its end. A table from the pandas or polars library works in place of a file. To use what the form has loaded, write `mine = form.data`.
"""

# %% tags=["needs-python"]
mine = ek.read_scores(
    ek.datasets.example_file(),  # Replace this with your file, such as "scores.csv".
    label=None,  # The column of true outcomes, such as "status". None lets evalkit find it.
    scores=None,  # The columns of scores, such as ["old", "new"]. None lets evalkit find them.
    pos_label=None,  # The class that you look for, such as "churned". Not needed for 0 and 1.
)
print(mine)

cost_fn, cost_fp = 5, 1  # Your own costs: of a miss, and of a false alarm.
prevalence = 0.05  # The real share of positives. Write None if your file already has that share.

# %% [markdown]
"""
Always read that summary. If the positive class is wrong, or many rows were left out, every later result is wrong too.

**Step 2: see how well each model ranks**, with intervals ([chapter 6](06_uncertainty.ipynb)). AUC does not depend on the base rate. An AUC far below 0.5 usually means that the scores or the classes are reversed. Correct that before you go on.
"""

# %%
y = mine.y_true
file_rate = y.mean()
real_rate = file_rate if prevalence is None else prevalence
print(f"Positives: {file_rate:.1%} in the file, {real_rate:.1%} in real use")
for name, scores in mine.scores.items():
    print(f"{name}: AUC {ek.auc_interval(y, scores)}")

# %% [markdown]
"""
**Step 3: look at the curves** ([chapter 5](05_roc_vs_pr.ipynb)), and at calibration if the scores are probabilities ([chapter 7](07_calibration.ipynb)). The PR curves are drawn for the real base rate. The reliability diagram describes the file as it is. If the two rates differ, correct the probabilities as in [chapter 8](08_choosing_a_metric.ipynb) before you use them as risks.
"""

# %% alt="ROC curves, PR curves at the real base rate, and reliability diagrams for the models in the file."
left, middle, right = ek.plots.panels(3)
for name, scores in mine.scores.items():
    sweep = ek.sweep(y, scores).with_prevalence(real_rate)
    ek.plots.roc(sweep, left, label=name)
    ek.plots.pr(sweep, middle, label=name)
    if scores.min() >= 0 and scores.max() <= 1:
        ek.plots.reliability(ek.calibration(y, scores), right, label=name, counts=False)
plt.show()

# %% [markdown]
r"""
**Step 4: choose the model and the threshold together**, from your costs ([chapter 4](04_fraud_cost.ipynb)). Take the model that costs least on held-out rows. That is not always the model with the highest AUC, because AUC looks at all thresholds and you will use only one. These rows also choose the model, so the winner's cost is a little too optimistic, and more so if you compare many models. For a final number, use a separate test set.

The costs must be counted at the real base rate. Bad loans are six times as common in the file as at the bank, so each of them counts as only $0.05 / 0.3 = 1/6$ of a loan. Each good loan counts as $0.95 / 0.7 = 1.36$ loans. We multiply the two costs by these weights. If your file already has the real base rate, both weights are 1.
"""

# %%
positive_weight = real_rate / file_rate
negative_weight = (1 - real_rate) / (1 - file_rate)
thresholds, held_out_cost = {}, {}
for name, scores in mine.scores.items():
    result = ek.cross_validate_threshold(
        y, scores, cost_fn=cost_fn * positive_weight, cost_fp=cost_fp * negative_weight, random_state=0
    )
    thresholds[name], held_out_cost[name] = result.tuned.threshold, result.held_out_value
    print(f"{name}: threshold {result.tuned.threshold_text}, cost {result.held_out_value:,.0f} on held-out rows")

# %%
best = min(held_out_cost, key=held_out_cost.get)  # The name with the lowest cost.
scores, threshold = mine.scores[best], thresholds[best]
print(f"The cheapest is {best}.")
print(f"Flagging nobody: cost {len(y) * real_rate * cost_fn:,.0f}")
print(f"Flagging everyone: cost {len(y) * (1 - real_rate) * cost_fp:,.0f}")

# %% [markdown]
"""
For the loans, boosting costs 229 and logistic regression 230, against 250 with no model. So a model helps a little. The gap between the two models is so small that it may well be luck, and you could keep the simpler one, as chapter 8 did.

**Step 5: explore** around each model's threshold. Is the bottom of the cost curve flat or sharp? If it is flat, the exact threshold matters little. The counts are weighted, so they may not be whole numbers. The widget uses all rows, including those that chose the threshold, so its lowest cost is a little too optimistic.

For the loans, the widget starts with the logistic model. **Drag the threshold** down to 0.1283. That was the logistic model's best threshold in chapter 6, where we used the file's base rate. What does it cost at the bank?
"""

# %%
ek.explore(
    y, mine.scores, threshold=thresholds, cost_fn=cost_fn, cost_fp=cost_fp, prevalence=prevalence,
    panels=["scores", "cost", "metrics"], optima=["cheapest"], snap_to=[0.1283],
)

# %% [markdown] stated={"529": "the widget"}
"""
<details><summary>Answer</summary>

It costs about 529, more than twice the 250 of having no model. With the wrong base rate, a useful model does harm.

</details>

## A report to send

`ek.report` does all the steps above, and tests whether the best model won only by luck. You can save it as one HTML page, which opens in a browser with no Python and no network. The threshold on that page can still be dragged. The page holds summaries of the scores, and no other column of your file.
"""

# %%
report = ek.report(mine, cost_fn=cost_fn, cost_fp=cost_fp, prevalence=prevalence)
report

# %% [markdown]
"""
Other questions need other arguments:

| Your question | Add |
|---|---|
| I have a limit, and no costs | `min_recall=0.9`, or `min_precision`, `max_fpr` or `max_alerts`, in place of the costs |
| How does the threshold that I use now do? | `threshold=0.3` |
| In one column, a low score means positive | `lower_is_positive=["credit_score"]` |

To write the page for the cell above, run `report.save("report.html")`. Or skip the notebook, and type this in a terminal:

```
evalkit report scores.csv --cost-fn 5 --cost-fp 1 --prevalence 0.05 --out report.html
```

## In scikit-learn

Most scikit-learn metrics take a `sample_weight`. With the weights from step 4, they give results at the real base rate.
"""

# %% tags=["scikit-learn"]
import numpy as np
from sklearn.metrics import confusion_matrix, precision_score

weights = np.where(y == 1, real_rate / y.mean(), (1 - real_rate) / (1 - y.mean()))
flagged = scores >= threshold
tn, fp, fn, tp = confusion_matrix(y, flagged, sample_weight=weights).ravel()
print(f"Cost at the real base rate: {fn * cost_fn + fp * cost_fp:,.0f}")
print(f"Precision at the real base rate: {precision_score(y, flagged, sample_weight=weights):.0%}")
print(f"Precision in the file: {precision_score(y, flagged):.0%}")

# %% [markdown]
"""
For the loans, forgetting the weights turns a precision of 26% into 74%. The cost of 221 is lower than the held-out cost in step 4, because these same rows chose the threshold.

Do you have a model but no scores yet? With a test set, the scores are `model.predict_proba(X_test)[:, 1]`, or `model.decision_function(X_test)`. With no test set, use `cross_val_predict`. It scores each fold with a model that was fitted on the other folds.
"""

# %% tags=["scikit-learn"]
import pandas as pd
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

X, diagnosis = load_breast_cancer(return_X_y=True)
malignant = diagnosis == 0  # In this data set, 0 means malignant.
model = make_pipeline(StandardScaler(), LogisticRegression())
risk = cross_val_predict(model, X, malignant, method="predict_proba")[:, 1]
table = pd.DataFrame({"malignant": malignant, "risk": risk})
print(f"AUC {roc_auc_score(table.malignant, table.risk):.3f}")

# %% [markdown] stated={"10": "a chapter", "12": "a chapter"}
"""
- **Check which class is positive.** The columns of `predict_proba` follow the sorted labels, so `[:, 1]` belongs to the larger label. With the original labels, that would be the *benign* tumours. Making the positive class `True` first avoids the mistake.
- **Ask for `method="predict_proba"`.** Without it you get predicted classes, and scikit-learn accepts them with no warning. The curve then shows only one threshold.

You can give `table` to step 1 in place of a file, or save it with `table.to_csv("scores.csv", index=False)`.

## What no file can tell you

- **Whether tomorrow is like today.** If your cases have dates, test on the later ones ([chapter 10](10_from_data_to_decision.ipynb)).
- **Whether the base rate is real.** If positives were oversampled and you do not say so, then precision, calibration and cost are all wrong.
- **Whether the cases are independent.** Many rows from one patient or customer usually make the intervals too narrow.
- **Whether it works for everyone.** Check your threshold on each group that matters ([chapter 12](12_groups.ipynb)).

Know your base rate, know what each error costs, and then choose the metric and the threshold.

Next: [10. From data to decision](10_from_data_to_decision.ipynb).
"""
