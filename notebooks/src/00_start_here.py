# %% [markdown] tags=["map"]
"""
# Judging classifiers

You have fitted a classifier. Is it any good? You might expect one number to answer that. This course shows why one number is not enough, and what to look at instead.

No metric is right everywhere. **Know your base rate, know what each error costs, and then choose the metric and the threshold.** A metric is a number that measures how well a classifier does. The base rate says how common the thing that you look for is. The threshold is the score at which you act.

From statistics, you only need to know what a mean is.
"""

# %% [markdown] tags=["jupyter"]
"""
本课程也有[中文版](zh/00_start_here.ipynb)。

**To begin, choose Run ▸ Run All Cells** in the menu. The page jumps to its end, so come back here to read. Do the same in each chapter. A cell is one block of text or code. The charts that you can drag are called widgets. Until its cell has run, you see a still picture in place of a widget.

The exercises in these notebooks need a little Python.

Did you come with data of your own? You can [choose your file in a form](#cell-id=cell-13), now or later. You need none to follow the course.
"""

# %%
import numpy as np

import evalkit as ek

print("evalkit is ready.")

# %% [markdown]
"""
## A first threshold

A **case** is one thing to decide about, such as an email. It is **positive** if it really is what we look for, such as spam. Otherwise it is **negative**. Its **label** says which: 1 for positive and 0 for negative.

A classifier does not see the label. It gives each case a **score**, which is higher when the case looks more like a positive. To act, you pick a **threshold**, and you **flag** every case that scores at or above it. To flag a case is to predict that it is positive.

Here are ten made-up (invented) emails. Circles are spam and squares are real mail. Flagged ones are filled in.

**Drag the handle** at the top of the threshold line, with a mouse or a finger. You can also click it and use the arrow keys. Can you flag all the spam and none of the real mail?
"""

# %%
is_spam = np.array([0, 0, 0, 1, 0, 0, 1, 0, 1, 1])
scores = np.array([0.05, 0.15, 0.25, 0.35, 0.42, 0.55, 0.62, 0.72, 0.85, 0.95])

first = ek.explore(is_spam, scores, panels=["scores"], optima=[], class_names=("Real", "Spam"))
first

# %% [markdown]
"""
<details><summary>Answer</summary>

No. To flag all four spam emails, you must also flag three real ones. If you flag no real mail, two spam emails get through. Every threshold makes some mistakes, and you must choose which. (The four corners of the chart count the outcomes. Chapter 1 names them.)

</details>

Python can see what you did. Move the handle to a new place. Then select the cell below, and run it with the ▶ button in the toolbar or with Shift+Enter.
"""

# %% tags=["needs-python"]
print(f"Your threshold is {first.threshold}, and it flags {first.confusion.flagged} emails.")

# %% [markdown]
"""
## Questions and exercises

When the text says **Predict**, make your guess first. Then try it, and only then open the "Answer". Do the same with each question: choose an option before you read on. A wrong guess is useful, because every option has an explanation.
"""

# %%
ek.quiz("slide_left")

# %% [markdown]
"""
An exercise is a small function to finish. Replace `None` with your answer, and run the cell. `ek.check` tries your function on several inputs and tells you what went wrong. The inputs are NumPy arrays and plain numbers.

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

The course has three parts. Read the core first, in order. Each chapter takes 20 to 35 minutes, and works with no network.

### The core

| Chapter | The question |
|---|---|
| [1. The confusion matrix](01_confusion_matrix.ipynb) | Can a test be 99% accurate and useless? |
| [2. The ROC curve](02_roc_history.ipynb) | How do you judge a model at all thresholds at once? |
| [3. What AUC means](03_auc_intuition.ipynb) | What does the area under that curve count? |
| [4. The cost of errors](04_fraud_cost.ipynb) | Which threshold loses the least money? |
| [5. ROC against precision-recall](05_roc_vs_pr.ipynb) | What changes when positives are rare? |

### Trusting the numbers

| Chapter | The question |
|---|---|
| [6. Uncertainty](06_uncertainty.ipynb) | Would another test set give the same number? |
| [7. Calibration](07_calibration.ipynb) | Does a score of 0.8 mean an 80% chance? |
| [8. Choosing a metric](08_choosing_a_metric.ipynb) | What should you look at for your problem? |

### Practice

| Chapter | The question |
|---|---|
| [9. Your own data](09_your_own_data.ipynb) | What does all this say about your model? |
| [10. From data to decision](10_from_data_to_decision.ipynb) | How does a whole project go, from raw columns to a threshold in use? |
| [11. Many classes](11_many_classes.ipynb) | What changes with more than two classes? |
| [12. Groups](12_groups.ipynb) | Does one threshold treat different groups of people alike? |

The [glossary](glossary.ipynb) has every term in one place. The [scikit-learn sheet](scikit_learn_sheet.ipynb) gives the scikit-learn call for each idea, on one page.
"""

# %% [markdown] tags=["jupyter"]
"""
## If you have data of your own

Most chapters end with their main chart, drawn from your data. Until you choose a file, they use some example loans, so you can skip this section.

You need a CSV or Excel file with a column of labels and a column of scores. Use cases that the model did not learn from. The file is read by the Python that runs this notebook, and is sent nowhere else.

1. In the form below, **upload your file**, or type its path and press Enter. If the form asks a question, answer it in the field that it names.
2. **Check** "Label", "Positive class" and "Scores". If you know the cost of a miss (a positive that is not flagged) and of a false alarm (a flagged negative), type them too.
3. **Press "Use this in every chapter".** Your choice is saved, although the form itself opens on the example each time.

The form also shows a report. You need not understand it yet: [chapter 9](09_your_own_data.ipynb) explains it.
"""

# %% alt="The explorer that the form shows for the example loans." tags=["jupyter"]
ek.workbench()

# %% [markdown] tags=["jupyter"]
"""
## Coming back the next day

The notebooks are yours to change: nothing overwrites your edits. Before you stop, choose File ▸ Save Notebook.

Next time, start JupyterLab as the README says, and open your chapter. Your text, your code and the widgets are as you saved them. But Python has forgotten its variables, so choose Run ▸ Run All Cells before you run any single cell. That also sets the widgets and questions back to their start. Your answers to the exercises stay.

## If something goes wrong

| What you see | What to do |
|---|---|
| "Error displaying widget: model not found" | The notebook was saved without the state of its widgets. Choose Run ▸ Run All Cells to bring them back. To prevent it, turn on Settings ▸ Save Widget State Automatically, and save again |
| A chart that does not drag | Run its cell. If it still does not drag, reload the browser tab |
| `NameError` | An earlier cell has not run. Choose Run ▸ Run All Cells |
| `import evalkit` fails | JupyterLab was started from another Python environment. Close it, and follow the first lines of the README |

Next: [1. The confusion matrix](01_confusion_matrix.ipynb).
"""

# %% [markdown] tags=["jupyter"]
"""
**Did Run All Cells bring you here?** Then all is ready. Go up to [your first widget](#cell-id=cell-3).
"""
