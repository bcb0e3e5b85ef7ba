# %% [markdown] tags=["map"]
"""
# Judging classifiers

You have fitted a classifier. Is it any good? You might expect one number to answer that. This course shows why one number is not enough, and what to look at instead.

No metric is right everywhere. **Know your base rate, know what each error costs, and then choose the metric and the threshold.** A metric is a number that measures how well a classifier does. The base rate says how common the thing that you look for is. A classifier gives scores, and the threshold is the score at which you start to say "yes".

From statistics, you only need to know what a mean is.
"""

# %% [markdown] tags=["jupyter"]
"""
本课程也有[中文版](zh/00_start_here.ipynb)。

**To begin, choose Run ▸ Run All Cells** in the menu. The page jumps to its end, so come back here to read. Do the same in each chapter. A cell is one block of text or code. A chart that you can drag is called a widget. Until you run its cell, you see only a still picture of it.

Did you come with data of your own? [Chapter 9 has a form](09_your_own_data.ipynb#cell-id=form) in which you can choose your file, now or later. You do not need your own data to follow the course.
"""

# %% [markdown] tags=["site"]
"""
Everything here works in your browser, with nothing to install. The charts that you can drag are called widgets.

Did you come with data of your own? You can [open your scores](your_scores.html), now or later. You do not need your own data to follow the course.
"""

# %%
import numpy as np

import evalkit as ek

print("evalkit is ready.")

# %% [markdown] place="first_threshold"
"""
## A first threshold

A **case** is one thing to decide about, such as an email. It is **positive** if it really is what we look for, such as spam. Otherwise it is **negative**. Its **label** says which: 1 for positive and 0 for negative.

A classifier does not see the label. It gives each case a **score**, which is higher when the case looks more like a positive. To act, you pick a **threshold**, and you **flag** every case that scores at or above it. To flag a case is to predict that it is positive.

Here are ten made-up (invented) emails. Circles are spam and squares are real mail. Flagged ones are filled in. `ek.explore` draws the widget from the labels and the scores. Its other arguments only set what the widget shows, so you can ignore them.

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
"""

# %% [markdown] tags=["jupyter"]
"""
Python can see what you did. Move the handle to a new place. Then select the cell below, and run it with the ▶ button in the toolbar or with Shift+Enter.
"""

# %% tags=["jupyter"]
print(f"Your threshold is {first.threshold}, and it flags {first.confusion.flagged} emails.")

# %% [markdown]
"""
## Questions and exercises

When the text says **Predict**, make your guess first. Then try it, and only then open the "Answer". Do the same with each question: choose an option before you read on. A wrong guess is useful, because every option has an explanation.
"""

# %%
ek.quiz("slide_left")

# %% [markdown] tags=["jupyter"]
"""
An exercise is a small function to finish. Replace `None` with your answer, and run the cell. `ek.check` tries your function on several inputs and tells you what went wrong. The inputs are NumPy arrays and plain numbers.
"""

# %% [markdown] tags=["site"]
"""
An exercise is a small Python function to finish. Replace `None` with your answer, and press "Check". Your function is tried on several inputs, and you are told what went wrong. The inputs are NumPy arrays and plain numbers.
"""

# %% [markdown]
"""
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

# %% [markdown]
"""
## The review

If we read something only once, we soon forget it. So each lesson is followed by a short round of questions, under the heading "Practise". You can do them with a pencil, and they have new numbers each time. If you already know a topic, try its round first.

The **review** brings such questions back on later days: soon after a mistake, and less often once you know the answer. It also shows which skills you know. Your record stays on your own computer.
"""

# %% [markdown] tags=["jupyter"]
"""
To start a review on another day, open any chapter and run all its cells. Then add a cell with the + button in the toolbar, type `ek.review()` in it, and run it.
"""

# %% [markdown] tags=["site"]
"""
On another day, [open the review](review.html) before you start the next lesson.
"""

# %% [markdown] tags=["facts", "map"]
"""
## The map

Each chapter has a **lesson** of at most half an hour, and then optional parts. A lesson needs only the lessons before it, so you can skip every optional part. The times are estimates, calculated from the amount of text, code and exercises.

Choose a route:

- **The core in one afternoon** ({lesson}). Read lessons [1](01_confusion_matrix.ipynb), [2](02_roc_history.ipynb), [3](03_auc_intuition.ipynb), [4](04_fraud_cost.ipynb) and [5](05_roc_vs_pr.ipynb).
- **The whole course** ({lesson}). Read one lesson a day, in order, and start each day with the review. All the optional parts would add {optional}.
- **You have a file of scores today** ({lesson}). Start with [chapter 9](09_your_own_data.ipynb), which shows where to open your file. To understand the results, read lessons [1](01_confusion_matrix.ipynb), [2](02_roc_history.ipynb), [4](04_fraud_cost.ipynb) and [6](06_uncertainty.ipynb), and then the rest of lesson 9.

### The core

| Chapter | The question | Lesson | Optional |
|---|---|---|---|
| [1. The confusion matrix](01_confusion_matrix.ipynb) | Can a test be 99% accurate and useless? | {lesson} | {optional} |
| [2. The ROC curve](02_roc_history.ipynb) | How do you judge a model at all thresholds at once? | {lesson} | {optional} |
| [3. What AUC means](03_auc_intuition.ipynb) | What does the area under that curve count? | {lesson} | {optional} |
| [4. The cost of errors](04_fraud_cost.ipynb) | Which threshold loses the least money? | {lesson} | {optional} |
| [5. ROC against precision-recall](05_roc_vs_pr.ipynb) | What changes when positives are rare? | {lesson} | {optional} |

### Trusting the numbers

| Chapter | The question | Lesson | Optional |
|---|---|---|---|
| [6. Uncertainty](06_uncertainty.ipynb) | Would another test set give the same number? | {lesson} | {optional} |
| [7. Calibration](07_calibration.ipynb) | Does a score of 0.8 mean an 80% chance? | {lesson} | {optional} |
| [8. Choosing a metric](08_choosing_a_metric.ipynb) | What should you look at for your problem? | {lesson} | {optional} |

### Practice

| Chapter | The question | Lesson | Optional |
|---|---|---|---|
| [9. Your own data](09_your_own_data.ipynb) | What does all this say about your model? | {lesson} | {optional} |
| [10. From data to decision](10_from_data_to_decision.ipynb) | How does a whole project go, from raw columns to a threshold in use? | {lesson} | {optional} |
| [11. Many classes](11_many_classes.ipynb) | What changes with more than two classes? | {lesson} | {optional} |
| [12. Groups](12_groups.ipynb) | Does one threshold treat different groups of people alike? | {lesson} | {optional} |
| [13. A language model as the judge](13_llm_judge.ipynb) | Can a model's labels replace people's, and how do you count with them? | {lesson} | {optional} |

Did you come only for the language model as the judge? Its lesson needs only lessons 1, 2 and 6.

The [glossary](glossary.ipynb) has every term in one place. The [scikit-learn sheet](scikit_learn_sheet.ipynb) gives the scikit-learn call for each idea, on one page.
"""

# %% [markdown] tags=["jupyter"]
"""
## Coming back the next day

The notebooks are yours to change: nothing overwrites your edits. Before you stop, choose File ▸ Save Notebook.

Next time, start JupyterLab with the same command as today, such as `make lab`, and open your chapter. Your text, your code and the widgets are as you saved them. But Python has forgotten its variables, so choose Run ▸ Run All Cells before you run any single cell. That also sets the widgets and questions back to their start. The code that you wrote in the exercises stays.

A saved notebook holds what its charts show. Before you share one that shows your own data, choose Edit ▸ Clear Outputs of All Cells, and save.

## If something goes wrong

| What you see | What to do |
|---|---|
| "This is a still picture", or "This is as you left it" | Choose Run ▸ Run All Cells |
| "Error displaying widget: model not found" | Choose Run ▸ Run All Cells |
| A chart that does not drag | Run its cell. If it still does not drag, reload the browser tab |
| `NameError` | An earlier cell has not run. Choose Run ▸ Run All Cells |
| `import evalkit` fails | JupyterLab was started from another Python environment. Close it, and start it with `make lab`, or on Windows with `py -m tools.lab` |

Next: [1. The confusion matrix](01_confusion_matrix.ipynb).
"""

# %% [markdown] tags=["jupyter"]
"""
**Did Run All Cells bring you here?** Then all is ready. Go up to [your first widget](#cell-id=first_threshold).
"""
