# %% [markdown]
"""
# Judging classifiers

Your model is 99% accurate. Is it any good?
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from IPython.display import HTML

import evalkit as ek

plt.rcParams["figure.dpi"] = 160

# %% [markdown] tags=["notes"]
"""
Ask for a show of hands, and leave the question open. Page Down or a clicker always goes on. Once you have clicked a handle, the arrow keys move it.
"""

# %% [markdown]
"""
## The accuracy trap
"""

# %%
ek.quiz("two_devices")

# %% [markdown] tags=["notes"]
"""
Let pairs argue for a minute, then vote. Click the most popular wrong option first. The answer is "perhaps none".
"""

# %% [markdown]
"""
## Which device would you buy?

1,000 invented people, of whom 10 have cancer.
"""

# %%
devices = {"Device A": ek.Confusion(1, tp=0, fp=0, fn=10, tn=990), "Device B": ek.Confusion(1, tp=9, fp=89, fn=1, tn=901)}
rows = {name: [f"{c.accuracy:.0%}", c.tp, c.fp] for name, c in devices.items()}
HTML(pd.DataFrame(rows, index=["Accuracy", "Cancers found", "False alarms"]).to_html())

# %% [markdown] tags=["notes"]
"""
Ask what is inside device A. Nothing: it always says "healthy". Before admiring an accuracy, work out what "always no" would score.
"""

# %% [markdown]
"""
## A decision has four outcomes

| | Not flagged | Flagged |
|---|---|---|
| **Healthy** | **TN** true negative | **FP** false alarm |
| **Sick** | **FN** miss | **TP** hit |

We **flag** a case whose **score** is at or above the **threshold**.
"""

# %% [markdown] tags=["notes"]
"""
Sick is "positive". The second letter is what the test said, and the first is whether that was true. Books arrange the boxes differently, so always read the axes.
"""

# %% [markdown]
"""
## Miss nobody. What does it cost?
"""

# %%
healthy = [0.04, 0.09, 0.13, 0.18, 0.22, 0.26, 0.3, 0.38, 0.45, 0.54, 0.63, 0.68]
patients = np.repeat([0, 1], [12, 8]), healthy + [0.34, 0.42, 0.52, 0.58, 0.74, 0.8, 0.87, 0.94]
ek.explore(*patients, panels=["scores", "matrix"], optima=[], class_names=("Healthy", "Sick"))

# %% [markdown] tags=["notes"]
"""
Twenty made-up patients. Have the class count the squares before you drag left: five false alarms. Patients move between columns, never between rows.
"""

# %% [markdown]
"""
## Each metric is a share. Of whom?

| Metric | Of | the share that is |
|---|---|---|
| **Accuracy** | everyone | decided rightly |
| **Precision** | the flagged | sick |
| **Recall** | the sick | flagged |
| **Specificity** | the healthy | not flagged |
"""

# %% [markdown] tags=["notes"]
"""
Have the class write each as a fraction of TP, FP, FN and TN. Precision is a column of the matrix, and recall is a row. F1, on the next slide, is high only when both are.
"""

# %% [markdown]
"""
## Flag everyone. Which metric reaches 1?
"""

# %%
ek.explore(*patients, threshold=0.6, panels=["scores", "metrics"], optima=["accuracy", "f1"], class_names=("Healthy", "Sick"))

# %% [markdown] tags=["notes"]
"""
Drag fully left: recall is 1, and precision is the base rate, 8 in 20. Fully right: specificity is 1, and precision is undefined. Then press both "Best" buttons. They disagree.
"""

# %% [markdown]
"""
## Device B flags you
"""

# %%
ek.quiz("positive_letter")

# %% [markdown] tags=["notes"]
"""
About 9%. Most of the class will pick the recall. Draw the four counts on the board, and ring the flagged column.
"""

# %% [markdown]
"""
## Ten cards make a curve

1. Sort the cards, **highest score first**.
2. Start at the bottom left of the grid.
3. For an aircraft, step **up**.
4. For noise, step **right**.
"""

# %% [markdown] tags=["notes"]
"""
Hand out the worksheet, one for each pair. Give them seven minutes for parts 1 to 3. The usual slip is to sort with the lowest score first. The ROC curve grew out of radar's problem of telling signal from noise.
"""

# %% [markdown]
"""
## The ROC curve is every threshold at once
"""

# %%
cards = [1, 1, 0, 1, 1, 0, 0, 1, 0, 0], [0.95, 0.85, 0.75, 0.65, 0.55, 0.45, 0.35, 0.25, 0.15, 0.05]
ek.explore(*cards, threshold=1, panels=["scores", "roc"], optima=[], class_names=("Noise", "Aircraft"))

# %% [markdown] tags=["notes"]
"""
These are their cards. Click the handle and press the left arrow key ten times, as the class calls "up" or "right". Up is the share of aircraft flagged. Across is the share of noise flagged.
"""

# %% [markdown]
"""
## What moves the point, and what the curve?
"""

# %%
ek.widgets.SignalAndNoise()

# %% [markdown] tags=["notes"]
"""
The threshold, here called the criterion, slides the point. The separation bends the curve, and at zero lays it on the diagonal. Skill is the curve; nerve is the point.
"""

# %% [markdown]
"""
## The area counts pairs
"""

# %%
ek.widgets.PairGrid(*cards)

# %% [markdown] tags=["notes"]
"""
First let them do part 4 of the worksheet: 20 of 25 squares, and 20 of 25 pairs. Then drag the lowest circle past one square, and one cell flips. Drag the highest circle further right, and nothing changes. A tie counts half.
"""

# %% [markdown]
"""
## AUC in one sentence

Pick a positive and a negative at random.

**AUC is the chance that the positive scores higher**, with ties settled by a coin.
"""

# %% [markdown] tags=["notes"]
"""
Ask what the sentence does not mention: a threshold, a cost, the base rate. Guessing scores 0.5.
"""

# %% [markdown]
"""
## Is AUC a kind of accuracy?
"""

# %%
ek.quiz("all_below_half")

# %% [markdown] tags=["notes"]
"""
No. The order is perfect, and the threshold is in the wrong place.
"""

# %% [markdown]
"""
# Break

When we come back: where should the threshold go?
"""

# %% [markdown] tags=["notes"]
"""
Five minutes.
"""

# %% [markdown]
r"""
## Put a price on each error

$$\text{total cost} = \text{FN} \times \text{miss} + \text{FP} \times \text{false alarm}$$

A missed fraud costs **50**.

A false alarm costs **10**.
"""

# %% [markdown] tags=["notes"]
"""
Ask how many false alarms they would accept to catch one more fraud. Five breaks even.
"""

# %% [markdown]
"""
## Which threshold is cheapest?
"""

# %%
honest = [0.03, 0.08, 0.14, 0.2, 0.26, 0.37, 0.43, 0.48, 0.54, 0.66, 0.72]
sixteen = np.repeat([0, 1], [11, 5]), honest + [0.31, 0.6, 0.78, 0.86, 0.95]
ek.explore(*sixteen, cost_fn=50, cost_fp=10, panels=["scores", "cost"], optima=["cheapest"], class_names=("Honest", "Fraud"))

# %% [markdown] tags=["notes"]
"""
Sixteen made-up payments. The cheapest threshold is 0.31, with six false alarms and a cost of 60. Slide the cost of a miss down to 10 and press "Cheapest": the threshold rises to 0.78.
"""

# %% [markdown]
"""
## Real card fraud: choose on day 1
"""

# %%
payments = ek.datasets.fraud()
day1, day2 = payments[payments.day == 1], payments[payments.day == 2]
ek.explore(day1.fraud, day1.logistic, cost_fn=120, cost_fp=10, panels=["cost", "matrix"], optima=["cheapest"], class_names=("Honest", "Fraud"))

# %% [markdown] tags=["notes"]
"""
Ask whether the valley lies above or below 0.5. Far below: 0.0456, at a cost of 7,280. Then ask whether we can promise that cost for tomorrow. We cannot, since we picked the lowest one that we saw. Data: Worldline and the Université Libre de Bruxelles, ODbL.
"""

# %% [markdown]
"""
## Judge on day 2
"""

# %%
chosen = ek.sweep(day1.fraud, day1.logistic).cheapest(120, 10).threshold
unseen = ek.sweep(day2.fraud, day2.logistic)
rules = {"No model": unseen.at(np.inf), "Threshold 0.5": unseen.at(0.5), "Our threshold": unseen.at(chosen)}
rows = [[c.fn, c.fp, f"{c.cost(120, 10):,.0f}"] for c in rules.values()]
HTML(pd.DataFrame(rows, index=list(rules), columns=["Misses", "False alarms", "Total cost"]).to_html())

# %% [markdown] tags=["notes"]
"""
The figure to report is 9,300, beside the 25,320 of having no model. Choose on one set of cases and judge on another.
"""

# %% [markdown]
"""
## When positives are rare
"""

# %%
ek.quiz("copied_negatives")

# %% [markdown] tags=["notes"]
"""
First explain the new terms on the board. The PR curve plots precision against recall at every threshold, and average precision (AP) is the area under its steps. Take the vote, and let the next slide settle it.
"""

# %% [markdown]
"""
## Change only the base rate
"""

# %%
loans = ek.datasets.credit()
ek.explore(loans.bad, loans.logistic, vary_prevalence=True, panels=["roc", "pr"], optima=[])

# %% [markdown] tags=["notes"]
"""
Slide the share of positives down to 1%. ROC stands still, with AUC 0.788, because each of its rates stays within one class. PR sinks, because precision mixes the classes. Data: Hofmann's German loans, CC BY 4.0.
"""

# %% [markdown]
"""
## Real fraud: alike on ROC, far apart on PR
"""

# %% alt="On real fraud the two ROC curves look almost alike. The logistic model's PR curve is far above that of naive Bayes."
left, right = ek.plots.panels(2, height=3)
left.figure.set_figwidth(7.5)
for name, scores in {"Logistic": day2.logistic, "Naive Bayes": day2.naive_bayes}.items():
    ek.plots.roc(ek.sweep(day2.fraud, scores), left, label=name)
    ek.plots.pr(ek.sweep(day2.fraud, scores), right, label=name)
right.get_legend().set_loc((0.02, 0.16))
plt.show()

# %% [markdown] tags=["notes"]
"""
Ask which model the analysts would choose. The logistic one, despite its lower AUC. The whole PR plot lives in the left edge of the ROC plot, where a tiny rate is still many false alarms.
"""

# %% [markdown]
"""
## Two curves, two questions

**ROC:** how well do the scores separate the classes?

**PR:** how many of the alarms will be real, *here*?
"""

# %% [markdown] tags=["notes"]
"""
Neither is lying. Never quote an average precision without its base rate.
"""

# %% [markdown]
"""
## Exit quiz: the input
"""

# %%
ek.quiz("curve_input")

# %% [markdown] tags=["notes"]
"""
Each student writes down an answer alone before you reveal it. A curve needs scores, since predictions hold only one threshold.
"""

# %% [markdown]
"""
## Exit quiz: the order
"""

# %%
ek.quiz("minus_sign")

# %% [markdown] tags=["notes"]
"""
Every pair that was won is now lost. If many miss this, go back to the grid of pairs.
"""

# %% [markdown]
"""
## Exit quiz: the costs
"""

# %%
ek.quiz("dear_misses")

# %% [markdown] tags=["notes"]
"""
Dearer misses lower the threshold, or leave it where it is.
"""

# %% [markdown]
"""
## No metric is right everywhere

1. Know your **base rate**.
2. Know what each **error costs**.
3. Then choose the **metric** and the **threshold**.
"""

# %% [markdown] tags=["notes"]
"""
Return to the opening question: 99% accurate, compared with what? For homework, set the exercises of chapters 1 to 5, then chapter 6.
"""
