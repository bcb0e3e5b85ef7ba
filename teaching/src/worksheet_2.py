# %% [markdown]
"""
# Five checks before you trust a model

**1. Uncertainty.** A made-up test set has 50 positives. In 20 bootstrap samples, we took the new model's AUC minus the old model's AUC. (A real study uses 1,000.)
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from IPython.display import HTML
from sklearn.metrics import brier_score_loss, roc_auc_score

import evalkit as ek

ek.plots.use_style()
plt.rcParams["figure.dpi"] = 160


def room(parts, height=34):
    boxes = "".join(f'<td style="height: {height}mm; text-align: left; vertical-align: top">({part})</td>' for part in parts)
    return HTML(f"<table><tr>{boxes}</tr></table>")


gaps = np.array([3, 5, -1, 2, 4, 0, 7, 3, 1, 6, 2, -3, 4, 3, 9, 1, 5, 2, 4, 3]) / 100
HTML(pd.DataFrame(gaps.reshape(2, 10)).to_html(header=False, index=False))

# %% [markdown]
"""
(a) Remove the lowest and the highest value. The rest is the middle 90%. Where does this interval start and end? (b) Have we shown that the new model is better? (c) For an interval half as wide, about how many positives would the test set need?
"""

# %%
room("abc", 24)

# %% [markdown]
"""
**2. Calibration.** A model gives the probability 0.1 to ten made-up loans, and 3 of them go bad. It gives 0.9 to ten other loans, and 7 of them go bad.
"""

# %% alt="Two empty reliability diagrams, with the predicted probability across and the share that were positive up."
def grids():
    axes = plt.subplots(1, 2, figsize=(10, 2.7))[1]
    ticks = np.linspace(0, 1, 6)
    for ax, title in zip(axes, ["Old probabilities", "New probabilities"], strict=True):
        ax.plot([0, 1], [0, 1], ":", color="grey")
        ax.set(xticks=ticks, yticks=ticks, xlim=(0, 1), ylim=(0, 1), title=title)
        ax.set(xlabel="Predicted probability", ylabel="Share that were positive")
        ax.grid()
    return axes


grids()
plt.show()

# %% [markdown]
"""
(a) Draw the two points. Is the model calibrated? (b) What is its Brier score? (c) Replace its probabilities with 0.3 and 0.7, and draw again. What happens to the Brier score, and to the AUC? (d) A miss costs 4 and a false alarm 1. Which threshold do the costs give? What is the total cost with the old probabilities, and with the new?
"""

# %%
room("abcd", 44)

# %% [markdown]
"""
# Five checks, continued

**3. Leakage.** When a patient arrives, a hospital wants to predict who will need surgery. Which of these leak, and why? (a) The feature "age". (b) The feature "days spent in hospital during this stay". (c) Selecting features on all the rows, and then cross-validating. (d) Selecting features inside a pipeline. (e) Several rows from one stay, some in the training set and some in the test set.
"""

# %%
room("abcde", 28)

# %% [markdown]
"""
**4. Drift.** Last year 80% of the patients came from home, and 10% of those needed surgery. The other 20% came by ambulance, and 40% of those did. This year half come by ambulance, and at the same threshold the model's recall and FPR have both changed.

(a) What was last year's base rate? (b) What would it be now, if only the mix had changed? (c) It is 45%. Which kind of drift is this: a new base rate alone, a new mix of cases alone, or new behaviour too?
"""

# %%
room("abc", 28)

# %% [markdown]
"""
**5. Choosing a metric.** Two models have these made-up counts on the same cases.
"""

# %%
models = {"Model A": ek.Confusion(0.5, tp=18, fp=60, fn=2, tn=920), "Model B": ek.Confusion(0.5, tp=12, fp=3, fn=8, tn=977)}
counts = [[c.tp, c.fp, c.fn, c.tn] for c in models.values()]
HTML(pd.DataFrame(counts, index=list(models), columns=["TP", "FP", "FN", "TN"]).to_html())

# %% [markdown]
"""
Name the metric and choose a model for each user. (a) At least 85% of the positives must be found. (b) At least 75% of the alarms must be real. (c) A miss costs 5 and a false alarm 1. Is that model cheaper than flagging nobody?
"""

# %%
room("abc")

# %% [markdown]
"""
# Key

**1. Uncertainty.** The interval includes zero, so we have not shown that the new model is better. We have not shown that the two are equal either. Half the width takes about four times the data.
"""

# %%
middle = np.sort(gaps)[1:-1]
print(f"From {middle[0]} to {middle[-1]}. Positives needed: about {50 * 2**2}")

# %% [markdown]
"""
**2. Calibration.** The old points are not on the diagonal. The old probabilities are too close to 0 and 1, so the model is overconfident. The new probabilities keep the order, so the AUC stays the same. They are both above the threshold, so every loan is flagged. The mean absolute error would rise from 0.34 to 0.42: it does not reward honest probabilities.
"""

# %% alt="The old points are at 0.1 across and 0.3 up, and at 0.9 across and 0.7 up. The new points are on the diagonal."
bad = np.array([1] * 3 + [0] * 7 + [1] * 7 + [0] * 3)
versions = [(0.1, 0.9), (0.3, 0.7)]
for ax, predicted in zip(grids(), versions, strict=True):
    ax.scatter(predicted, [bad[:10].mean(), bad[10:].mean()], s=70, zorder=3)
plt.show()

# %%
threshold = 1 / (1 + 4)
print(f"Threshold 1 / (1 + 4) = {threshold}")
for low, high in versions:
    p = np.array([low] * 10 + [high] * 10)
    cost = ek.total_cost(bad, p >= threshold, cost_fn=4, cost_fp=1)
    print(f"With {low} and {high}: Brier score {brier_score_loss(bad, p):.2f}, AUC {roc_auc_score(bad, p):.1f}, cost {cost:.0f}")

# %% [markdown]
"""
**3. Leakage.** (a) No leak: the age is known on arrival. (b) A leak: the length of the stay is known only at its end. (c) A leak: the selection sees the labels of every fold. (d) No leak: the selection never sees the fold that is measured. (e) A leak: the model can remember the outcome of that stay. Keep all of a patient's rows in one set.

**4. Drift.** New behaviour too. A new base rate alone moves neither recall nor the FPR. A new mix alone would give the second number below, and not 45%. So the same kind of patient now needs surgery more often.
"""

# %%
print(f"Last year {0.8 * 0.1 + 0.2 * 0.4:.0%}. With only the new mix {0.5 * 0.1 + 0.5 * 0.4:.0%}")

# %% [markdown]
"""
**5. Choosing a metric.** (a) Recall: model A. (b) Precision: model B. (c) Total cost: model B, which is also cheaper than flagging nobody. With only 20 positives, that saving needs an interval.
"""

# %%
for name, c in models.items():
    print(f"{name}: recall {c.recall:.2f}, precision {c.precision:.2f}, cost {c.cost(5, 1):.0f}")
print(f"Flagging nobody: cost {5 * c.positives}")
