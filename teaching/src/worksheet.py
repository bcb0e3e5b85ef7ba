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

plt.rcParams["figure.dpi"] = 160
scores = np.array([0.45, 0.85, 0.15, 0.55, 0.75, 0.25, 0.05, 0.95, 0.35, 0.65])
aircraft = np.array([0, 1, 0, 1, 0, 1, 0, 1, 0, 1])
kinds = np.where(aircraft, "Aircraft", "Noise")

ax = ek.plots.panels(height=1.7)
ax.figure.set_figwidth(7)
ek.plots.use_style()
for place, (score, kind) in enumerate(zip(scores, kinds, strict=True)):
    x, y = place % 5, place // 5
    ax.add_patch(plt.Rectangle((x - 0.45, y - 0.42), 0.9, 0.84, fill=False, linestyle="--"))
    ax.text(x, y, f"{score}\n{kind}", ha="center", va="center", fontsize=14)
ax.set(xlim=(-0.5, 4.5), ylim=(1.5, -0.5))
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
**2. Walk.** Start at the bottom left and take the cards in order. For an aircraft, draw one step up. For noise, draw one step right.
"""

# %% alt="An empty grid of five by five squares, with the false positive rate across and the true positive rate up."
def grid():
    ax = ek.plots.panels(height=3.1)
    ax.figure.set_figwidth(7)
    ticks = np.linspace(0, 1, 6)
    ax.set(xticks=ticks, yticks=ticks, xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), aspect=1)
    ax.set(xlabel="False positive rate", ylabel="True positive rate")
    ax.grid()
    return ax


grid()
plt.show()

# %% [markdown]
"""
**3. Cut.** Flag every score of 0.4 or more, and mark that point on your curve. What are TP, FP, FN and TN? What are precision and recall?

**4. Count.** How many of the 25 squares lie under your curve? Now, for each aircraft, count the noise cards with a lower score, and add those up. Why do the two totals agree?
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
**2. Walk.** The dot is the threshold 0.4.
"""

# %% alt="The curve goes up twice, right once, up twice, right twice, up once and right twice."
sw = ek.sweep(aircraft, scores)
cut = sw.at(0.4)
ek.plots.roc(sw, grid(), at=cut)
plt.show()

# %% [markdown]
"""
**3. Cut.**
"""

# %%
print(f"TP {cut.tp}, FP {cut.fp}, FN {cut.fn}, TN {cut.tn}")
print(f"Precision {cut.precision:.2f}, recall {cut.recall:.2f}")

# %% [markdown]
"""
**4. Count.** Each row of the grid is an aircraft, and each column a noise card. A square lies under the curve just when its aircraft came before its noise card. So the area is the share of pairs won.
"""

# %%
won = [np.sum(scores[aircraft == 0] < score) for score in sorted(scores[aircraft == 1], reverse=True)]
print(f"{' + '.join(map(str, won))} = {sum(won)} of 25 pairs, so AUC is {sw.auc:.1f}")
