# %% [markdown]
"""
# Ten cards make an ROC curve

A radar has scored ten made-up returns. Later it was learned which were aircraft.
"""

# %% alt="Ten cards in no order, each with a score and the word Aircraft or Noise."
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from IPython.display import HTML

import evalkit as ek

ek.plots.use_style()
plt.rcParams["figure.dpi"] = 160
scores = np.array([0.47, 0.84, 0.17, 0.56, 0.75, 0.28, 0.07, 0.93, 0.38, 0.66])
aircraft = np.array([0, 0, 0, 1, 1, 1, 0, 1, 0, 1])
kinds = np.where(aircraft, "Aircraft", "Noise")

ax = plt.subplots(figsize=(8, 0.7))[1]
for x, (score, kind) in enumerate(zip(scores, kinds, strict=True)):
    ax.add_patch(plt.Rectangle((x - 0.46, -0.46), 0.92, 0.92, fill=False, linestyle="--"))
    ax.text(x, 0, f"{score}\n{kind}", ha="center", va="center")
ax.set(xlim=(-0.5, 9.5), ylim=(0.5, -0.5))
ax.axis("off")
plt.show()

# %% [markdown]
"""
**1. Sort.** Write the cards in order, highest score first.
"""

# %%
HTML(pd.DataFrame("", index=["Score", "Truth"], columns=range(1, 11)).to_html(classes="blank"))

# %% [markdown]
"""
**2. Draw.** Start at (0, 0) on the first grid, and take the cards in order. For an aircraft, draw one step up. For noise, draw one step right.
"""

# %% alt="Two empty grids of five by five squares. The left has the false positive rate across and the true positive rate up. The right has recall across and precision up."
def grids():
    left, right = plt.subplots(1, 2, figsize=(8, 2.6))[1]
    ticks = np.linspace(0, 1, 6)
    for ax in (left, right):
        ax.set(xticks=ticks, yticks=ticks, xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), aspect=1)
        ax.grid()
    left.set(xlabel="False positive rate", ylabel="True positive rate")
    right.set(xlabel="Recall", ylabel="Precision")
    return left, right


grids()
plt.show()

# %% [markdown]
"""
**3. Cut.** Flag every score of 0.6 or more, and mark that point on your curve. What are TP, FP, FN and TN? What are precision and recall?

**4. Count.** How many of the 25 squares lie under your curve? Now, for each aircraft, count the noise cards with a lower score, and add those up. Why do the two totals agree? What share of the pairs is won without the highest and the lowest card?

**5. Cost.** A miss costs 5 and a false alarm 1. Find the total cost at the thresholds 0.2, 0.5 and 0.9. Which is cheapest? Which is cheapest if a miss costs 1 and a false alarm 5?

**6. PR curve.** Take the cards in order again. After each aircraft, find the recall and the precision so far, and mark that point on the second grid. What is the average precision (AP), the mean of your five precisions?

If you need more space, use the back of the page.
"""

# %% [markdown]
"""
# Key

**1. Sort.**
"""

# %%
order = np.argsort(-scores)
HTML(pd.DataFrame([scores[order], kinds[order]], index=["Score", "Truth"], columns=range(1, 11)).to_html())

# %% [markdown]
"""
**2. Draw.** The dot on the left is the threshold 0.6. The dots on the right are for part 6.
"""

# %% alt="The ROC curve goes up once, right once, up three times, right twice, up once and right twice. The PR curve has five points, with the precisions 1, 2/3, 3/4, 4/5 and 5/8."
sw = ek.sweep(aircraft, scores)
cut = sw.at(0.6)
finds = [sw.at(score) for score in sorted(scores[aircraft == 1], reverse=True)]
left, right = grids()
ek.plots.roc(sw, left, at=cut)
ek.plots.pr(sw, right)
right.scatter([find.recall for find in finds], [find.precision for find in finds], clip_on=False)
plt.show()

# %% [markdown]
"""
**3. Cut.**
"""

# %%
print(f"TP {cut.tp}, FP {cut.fp}, FN {cut.fn}, TN {cut.tn}", end=". ")
print(f"Precision {cut.precision:.2f}, recall {cut.recall:.2f}")

# %% [markdown]
"""
**4. Count.** Each row of the grid is an aircraft, and each column a noise card. A square lies under the curve exactly when its aircraft came before its noise card. So the area is the share of pairs won. Without the two easiest cards, the same radar has a lower AUC.
"""

# %%
won = [find.tn for find in finds]
print(f"{' + '.join(map(str, won))} = {sum(won)} of 25 pairs, so AUC is {sw.auc:.2f}")
middle = ek.roc_auc(aircraft[order[1:-1]], scores[order[1:-1]])
print(f"Without those two cards: {16 * middle:.0f} of 16 pairs, so AUC is {middle:.3f}")

# %% [markdown]
"""
**5. Cost.** The low threshold is cheapest when misses cost more, and the high one when false alarms cost more.
"""

# %%
for threshold in (0.2, 0.5, 0.9):
    c = sw.at(threshold)
    print(f"Threshold {threshold}: FN {c.fn}, FP {c.fp}, cost {c.cost(5, 1):.0f}. With the costs swapped: {c.cost(1, 5):.0f}")

# %% [markdown]
"""
**6. PR curve.**
"""

# %%
precisions = " + ".join(f"{find.tp}/{find.flagged}" for find in finds)
print(f"AP = ({precisions}) / 5 = {sw.average_precision:.3f}")
