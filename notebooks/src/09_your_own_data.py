# %% [markdown]
"""
# 9. Your own data

You have true outcomes and a model's scores. Which model is better, which threshold should you use, and what can you expect from it?

You need a CSV or Excel file with one row for each case, a column of true outcomes, and a column of scores for each model. The scores must come from cases that the model was **not fitted on**, or every figure here will flatter it. Your file goes only to the Python that runs this notebook.
"""

# %%
import matplotlib.pyplot as plt
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import evalkit as ek

# %% [markdown]
"""
## With a form

The form opens on the course's loans. **Upload your file or type its path.** Check that the label, the scores and the positive class are the ones you mean, and enter your costs.
"""

# %% alt="The explorer that the form shows for the example loans." tags=["needs-python"]
form = ek.workbench()
form

# %% [markdown]
"""
Read the findings first, and the doubts most of all. Then drag the threshold, to see what you would gain and lose by moving away from the one suggested. To keep what is on screen, press **Download this report**.

## The same steps in code

**Step 1: read the file.** Put it in the same folder as this notebook, and change the cell below. A pandas or polars table works too. To use what the form has loaded, write `mine = form.data` instead.
"""

# %% tags=["needs-python"]
mine = ek.read_scores(
    ek.datasets.example_file(),  # Replace this with your file, such as "scores.csv".
    label=None,  # The column of true outcomes, such as "status". None lets evalkit find it.
    scores=None,  # The columns of scores, such as ["old", "new"]. None lets evalkit find them.
    pos_label=None,  # The class that you look for, such as "churned". Not needed for 0 and 1.
)
print(mine)

# %% [markdown]
"""
Always read that summary. A wrong positive class, or a hundred rows left out, changes everything after it.

**Step 2: see how well each model ranks**, with intervals ([chapter 6](06_uncertainty.ipynb)). An AUC far below 0.5 means that the scores or the classes are reversed. Correct that before you go on.
"""

# %%
y = mine.y_true
for name, scores in mine.scores.items():
    print(f"{name}: AUC {ek.auc_interval(y, scores)}")

# %% [markdown]
"""
**Step 3: look at the curves** ([chapter 5](05_roc_vs_pr.ipynb)), and at calibration if the scores are probabilities ([chapter 7](07_calibration.ipynb)).
"""

# %% alt="ROC curves, PR curves and reliability diagrams for the models in the file."
left, middle, right = ek.plots.panels(3)
for name, scores in mine.scores.items():
    ek.plots.roc(ek.sweep(y, scores), left, label=name)
    ek.plots.pr(ek.sweep(y, scores), middle, label=name)
    if scores.min() >= 0 and scores.max() <= 1:
        ek.plots.reliability(ek.calibration(y, scores), right, label=name, counts=False)
plt.show()

# %% [markdown]
"""
**Step 4: choose the model and the threshold together**, from your costs ([chapter 4](04_fraud_cost.ipynb)). Take the model that costs least on held-out rows. That is not always the model with the highest AUC, because AUC averages over all thresholds and you will use only one.
"""

# %%
cost_fn, cost_fp = 5, 1  # Your own costs: of a miss, and of a false alarm.
results, held_out_cost = {}, {}
for name, scores in mine.scores.items():
    results[name] = ek.cross_validate_threshold(y, scores, cost_fn=cost_fn, cost_fp=cost_fp, random_state=0)
    held_out_cost[name] = results[name].held_out_value
    print(f"{name}: cost {held_out_cost[name]:,.0f} on held-out rows")

best = min(held_out_cost, key=held_out_cost.get)
print(f"The cheapest is {best}.")
print(results[best])

# %% [markdown]
"""
**Step 5: explore** around each model's threshold. Is the valley of the cost curve flat or sharp? If it is flat, the exact threshold matters little.
"""

# %%
thresholds = {name: result.tuned.threshold for name, result in results.items()}
ek.explore(y, mine.scores, threshold=thresholds, cost_fn=cost_fn, cost_fp=cost_fp)

# %% [markdown]
"""
## From a fitted model

With a fitted scikit-learn model and a test set, the scores are `model.predict_proba(X_test)[:, 1]`, or `model.decision_function(X_test)`. With no test set, `cross_val_predict` scores each case by a fit that left it out.

Mind the positive class. The columns of `predict_proba` follow the sorted labels, and scikit-learn's breast cancer data code malignant as 0. So here we want the first column, and `pos_label=0`.
"""

# %%
X, diagnosis = load_breast_cancer(return_X_y=True)
model = make_pipeline(StandardScaler(), LogisticRegression())
risk = cross_val_predict(model, X, diagnosis, method="predict_proba")[:, 0]

print("AUC", ek.auc_interval(diagnosis, risk, pos_label=0))

# %% [markdown]
"""
## A report to send

`ek.report` does all the steps above, and tests whether the best model's lead could be luck. Saved, it is one HTML page that opens in any browser with no Python and no network, and its threshold still drags. It holds summaries of the scores, and no other column of your file.
"""

# %%
report = ek.report(mine, cost_fn=cost_fn, cost_fp=cost_fp)
report

# %% [markdown]
"""
Other questions need other arguments:

| Your question | Add |
|---|---|
| I have a limit, and no costs | `min_recall=0.9`, or `min_precision`, `max_fpr` or `max_alerts`, in place of the costs |
| My sample was rebalanced | `prevalence=0.05`, the real share of positives |
| How does the threshold that I use now do? | `threshold=0.3` |
| In one column, a low score means positive | `lower_is_positive=["credit_score"]` |

To write the page for the cell above, run `report.save("report.html")`. Or skip the notebook, and type this in a terminal:

```
evalkit report scores.csv --cost-fn 5 --cost-fp 1 --out report.html
```

## What no file can tell you

- **Whether tomorrow is like today.** If your cases have dates, test on the later ones.
- **Whether the base rate is real.** If positives were oversampled, then precision, calibration and cost are all off.
- **Whether the cases are independent.** Many rows from one patient or customer make every interval too narrow.
- **Whether it works for everyone.** Run the same steps on each group that matters.

Know your base rate, know what each error costs, and then choose the metric and the threshold.
"""
