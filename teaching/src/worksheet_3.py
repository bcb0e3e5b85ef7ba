# %% [markdown]
"""
# What one number hides

**1. Many classes.** A model sorts 50 made-up letters. A row is the truth, and a column is the prediction.
"""

# %%
import numpy as np
import pandas as pd
from IPython.display import HTML
from sklearn.metrics import cohen_kappa_score

import evalkit as ek


def room(parts):
    boxes = "".join(f'<td style="height: 24mm; text-align: left; vertical-align: top">({part})</td>' for part in parts)
    return HTML(f"<table><tr>{boxes}</tr></table>")


kinds = ["Order", "Question", "Complaint"]
matrix = np.array([[27, 2, 1], [2, 12, 1], [1, 3, 1]])
HTML(pd.DataFrame(matrix, index=kinds, columns=kinds).to_html())

# %% [markdown]
"""
(a) Count TP, FP, FN and TN for complaints against the rest. (b) Find the recall of each class. (c) Find the accuracy and the macro recall. Why do they differ?
"""

# %%
room("abc")

# %% [markdown]
"""
**2. Groups.** Two made-up groups have 100 people each. Group A has 50 positives, and group B has 20. In both, a model has a recall of 0.8 and an FPR of 0.1.

(a) Count TP and FP in each group. (b) Find each group's precision, and its share flagged. (c) Which of these hold: equal error rates, equal precision, demographic parity? (d) With another threshold, could the gap in precision be different? What would you show before you report it?
"""

# %%
room("abcd")

# %% [markdown]
"""
**3. A judge.** People label 100 made-up answers, and find 20 harmful. A language model flags 14 of those 20, and 16 of the other 80.

(a) Find its recall, its FPR and its agreement with the people. (b) Find the chance agreement, and kappa. (c) It flags 25% of next week's answers. What share is harmful? (d) What must you assume for that?
"""

# %%
room("abcd")

# %% [markdown]
"""
# Key

**1. Many classes.** Accuracy counts every letter equally, and most letters are orders. Macro recall counts every class equally, so the missed complaints pull it down.
"""

# %%
tp, row, column = matrix[2, 2], matrix[2].sum(), matrix[:, 2].sum()
print(f"TP {tp}, FP {column - tp}, FN {row - tp}, TN {matrix.sum() - row - column + tp}")
recalls = np.diag(matrix) / matrix.sum(axis=1)
print(f"Recalls {recalls}, accuracy {np.trace(matrix) / matrix.sum():.2f}, macro recall {recalls.mean():.2f}")

# %% [markdown]
"""
**2. Groups.** (c) Only equal error rates. Group B has fewer positives to find, and more negatives to flag by mistake. (d) Yes. Show the gap against the threshold, with its interval, and claim only what holds across it.
"""

# %%
for group, positives in {"Group A": 50, "Group B": 20}.items():
    tp, fp = 0.8 * positives, 0.1 * (100 - positives)
    print(f"{group}: TP {tp:.0f}, FP {fp:.0f}, precision {tp / (tp + fp):.2f}, share flagged {(tp + fp) / 100:.2f}")

# %% [markdown]
"""
**3. A judge.** (d) Its recall and FPR must be the same on next week's answers. They come from few labels, so the corrected share needs an interval.
"""

# %%
c = ek.Confusion(1, tp=14, fp=16, fn=6, tn=64)
people, judge = np.repeat([[1, 0, 1, 0], [1, 1, 0, 0]], [c.tp, c.fp, c.fn, c.tn], axis=1)
chance = people.mean() * judge.mean() + (1 - people.mean()) * (1 - judge.mean())
print(f"Recall {c.recall:.2f}, FPR {c.fpr:.2f}, agreement {c.accuracy:.2f}")
print(f"Chance agreement {chance:.2f}, kappa {cohen_kappa_score(people, judge):.2f}")
print(f"Corrected share (0.25 − {c.fpr}) / ({c.recall} − {c.fpr}) = {(0.25 - c.fpr) / (c.recall - c.fpr):.2f}")
