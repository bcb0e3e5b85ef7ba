# %% [markdown] tags=["map"]
"""
# Judging classifiers

You have fitted a classifier. Is it any good? That sounds like a question with one number for an answer, and this course is about why it is not.

No metric is right everywhere. **Know your base rate, know what each error costs, and then choose the metric and the threshold.** The base rate is how common the thing you are looking for is. The rest of that sentence will be yours by chapter 4.

You need a little Python, and no statistics beyond a mean.
"""

# %% [markdown] tags=["jupyter"]
"""
本课程也有[中文版](zh/00_start_here.ipynb)。

**To begin, choose Run ▸ Run All Cells**, or press Shift+Enter on each cell in turn. Until a cell has run, you see a simplified still picture in place of its widget.
"""

# %%
import numpy as np

import evalkit as ek

print("evalkit is ready.")

# %% [markdown]
"""
## A first threshold

A classifier gives each case a **score**: the higher it is, the more the case looks like what we seek. Such a case is called **positive**, and the others **negative**; its **label**, 1 or 0, says which it is. To act, you pick a **threshold** and **flag** every case that scores at or above it.

Here are ten made-up emails. Circles are spam and squares are real mail. Flagged ones are filled in.
"""

# %%
is_spam = np.array([0, 0, 0, 1, 0, 0, 1, 0, 1, 1])
scores = np.array([0.05, 0.15, 0.25, 0.35, 0.42, 0.55, 0.62, 0.72, 0.85, 0.95])

first = ek.explore(is_spam, scores, panels=["scores"], optima=[], class_names=("Real", "Spam"))
first

# %% [markdown]
"""
**Drag the handle** with a mouse or a finger, or click it and use the arrow keys. Try to flag all the spam and none of the real mail.

You cannot. Every threshold makes some mistake, and you must choose which. (The four corner labels count the outcomes; chapter 1 names them.)

Python can see what you did. Leave the handle somewhere new and run this cell again.
"""

# %% tags=["needs-python"]
print(f"Your threshold is {first.threshold}, and it flags {first.confusion.flagged} emails.")

# %% [markdown]
"""
## Questions and exercises

Answer a question before you read on: a wrong guess, once explained, is remembered longest. Every option has an explanation, so try the others too.
"""

# %%
ek.quiz("slide_left")

# %% [markdown]
"""
An exercise is a small function to finish. `ek.check` tries it on several inputs and tells you what went wrong. The inputs are NumPy arrays and plain numbers.

**Exercise.** Return an array that is `True` for each flagged case.
"""

# %%
def flag(scores, threshold):
    return None  # Your answer goes here.


ek.check(flag)

# %% [markdown]
"""
<details><summary>Hint</summary>

Comparing an array with a number compares every element. What should happen to a score that equals the threshold?

</details>
<details><summary>Solution</summary>

```python
def flag(scores, threshold):
    return scores >= threshold
```

</details>
"""

# %% [markdown] tags=["facts", "map"]
"""
## The map

Each chapter takes 20 to 35 minutes and runs on its own, with no network. Chapters 1 to 5 are the core.

| Chapter | The question |
|---|---|
| [1. The confusion matrix](01_confusion_matrix.ipynb) | Can a test be 99% accurate and useless? |
| [2. The ROC curve](02_roc_history.ipynb) | How do you judge a detector apart from its threshold? |
| [3. What AUC means](03_auc_intuition.ipynb) | What does the area under that curve count? |
| [4. The cost of errors](04_fraud_cost.ipynb) | Which threshold loses the least money? |
| [5. ROC against precision-recall](05_roc_vs_pr.ipynb) | What changes when positives are rare? |
| [6. Uncertainty](06_uncertainty.ipynb) | Would another test set give the same number? |
| [7. Calibration](07_calibration.ipynb) | Does a score of 0.8 mean an 80% chance? |
| [8. Choosing a metric](08_choosing_a_metric.ipynb) | What should you look at for your problem? |
| [9. Your own data](09_your_own_data.ipynb) | What does all this say about your model? |

The [glossary](glossary.ipynb) has every term in one place.
"""

# %% [markdown] tags=["jupyter"]
"""
The notebooks are yours to change: nothing overwrites your edits.

**If the picture above does not drag** after you run its cell, reload the browser tab. If `import evalkit` fails, JupyterLab was started from another Python environment: close it and follow the README's first lines.
"""
