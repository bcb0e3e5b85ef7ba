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
Read the findings first, and the doubts most of all. Then drag the threshold, to see what you would gain and lose by moving away from the one suggested.

## The same steps in code

**Step 1: read the file.** Replace the example with your own path; a pandas or polars table works too. If the columns are not clear, the error lists the candidates, and you name them with `label=`, `scores=` and `pos_label=`. To use what the form has loaded, write `data = form.data`.
"""

# %% tags=["needs-python"]
data = ek.read_scores(ek.datasets.example_file())
data

# %% [markdown]
"""
Always read that summary. A wrong positive class, or a hundred rows left out, changes everything after it.

**Step 2: compare the models**, with intervals ([chapter 6](06_uncertainty.ipynb)). If the interval of a difference includes zero, your data cannot tell those two AUCs apart. The models may still differ where you will use them.
"""

# %%
y = data.y_true
for name, scores in data.scores.items():
    print(f"{name}: AUC {ek.auc_interval(y, scores)}")

best, *others = sorted(data.scores, key=lambda name: -ek.roc_auc(y, data.scores[name]))
for name in others:
    print(ek.compare_auc(y, data.scores[best], data.scores[name]))

# %% [markdown]
"""
**Step 3: look at the curves** ([chapter 5](05_roc_vs_pr.ipynb)), and at calibration if the scores are probabilities ([chapter 7](07_calibration.ipynb)).
"""

# %% alt="ROC curves, PR curves and reliability diagrams for the models in the file."
left, middle, right = ek.plots.panels(3)
for name, scores in data.scores.items():
    ek.plots.roc(ek.sweep(y, scores), left, label=name)
    ek.plots.pr(ek.sweep(y, scores), middle, label=name)
    if scores.min() >= 0 and scores.max() <= 1:
        ek.plots.reliability(ek.calibration(y, scores), right, label=name, counts=False)
plt.show()

# %% [markdown]
"""
**Step 4: choose a threshold** from your costs ([chapter 4](04_fraud_cost.ipynb)), and report the held-out column. Only the ratio of the two costs affects the threshold. If you have a limit in place of costs, see [chapter 8](08_choosing_a_metric.ipynb).
"""

# %%
costs = {"cost_fn": 5, "cost_fp": 1}
choice = ek.cross_validate_threshold(y, data.scores[best], **costs, random_state=0)
choice

# %% [markdown]
"""
**Step 5: explore** around that threshold. Is the valley of the cost curve flat or sharp? If it is flat, the exact threshold matters little.
"""

# %%
ek.explore(y, data.scores[best], threshold=choice.tuned.threshold, **costs)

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

`ek.report` does all the steps above. Saved, it is one HTML page that opens in any browser with no Python and no network, and its threshold still drags. It holds summaries of the scores, and no other column of your file.
"""

# %%
report = ek.report(data, **costs)
report

# %% [markdown]
"""
To write the page, run `report.save("report.html")`. Or skip the notebook, and type this in a terminal:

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
