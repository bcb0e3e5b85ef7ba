# %% [markdown]
"""
# What does one number hide?

A camera names each animal in your garden. It is right three times out of four.

You keep chickens. Is it good enough?
"""

# %% alt="Of 20 photos, 15 are right and 5 are wrong."
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import evalkit as ek
from evalkit.plots.style import GREY, MODEL_COLORS, NEGATIVE, POSITIVE

ek.plots.use_style()
plt.rcParams.update({"figure.dpi": 220, "legend.fontsize": 11})
INK, GREEN = MODEL_COLORS[:2]


def picture(columns=1, rows=1, width=3.3):
    return plt.subplots(rows, columns, figsize=(width, 3.2))[1]


animals = ["Cat", "Dog", "Fox"]
matrix = np.array([[9, 1, 0], [0, 5, 1], [1, 2, 1]])
right, support = np.diag(matrix), matrix.sum(axis=1)
ax = picture()
y, x = np.divmod(np.arange(support.sum()), 5)
is_right = np.arange(support.sum()) < right.sum()
ax.scatter(x[is_right], y[is_right], s=500, color=INK, label="Right")
ax.scatter(x[~is_right], y[~is_right], s=400, color=GREY, marker="X", label="Wrong")
ax.set(xlim=(-0.6, 4.6), ylim=(3.6, -0.6))
ax.legend(loc=(0.05, -0.12), ncols=2, markerscale=0.6, frameon=False)
ax.axis("off")
plt.show()

# %% [markdown] tags=["notes"]
"""
Twenty made-up photos. Take a vote. Today one number hides three things: a rare class, a group of people, and the mistakes of a judge. Hand out the third worksheet, one for each pair.

<mark>The speaker's window is only a preview. Drag and click on the projected slide.</mark>
"""

# %% [markdown]
"""
## The fox against the rest. What are its four counts?
"""

# %%
ek.widgets.ManyClasses(matrix, animals)

# %% [markdown] tags=["notes"]
"""
A row is the truth, and a column is the prediction. Have the class count before you press "Fox". The rest of the fox's row is its misses, and the rest of its column is its false alarms. Then ask what the accuracy does if foxes become rare, and slide to 10%. It rises, although the model is no better.
"""

# %% [markdown]
"""
## A mistake between two other classes
"""

# %%
ek.quiz("cat_called_dog")

# %% [markdown] tags=["notes"]
"""
A true negative. It is not a fox, and it was not called a fox. So TN is more than the rest of the diagonal.
"""

# %% [markdown]
"""
## Two ways to average

The **macro average** counts every class equally.

The **weighted average** counts every case equally. For recall, that is the accuracy.

If a rare class matters, look at it alone.
"""

# %% alt="The recall is 0.90 for cats, 0.83 for dogs and 0.25 for foxes. The macro average is 0.66, and the weighted average 0.75."
recall = right / support
ax = picture()
values = [*recall, recall.mean(), np.average(recall, weights=support)]
bars = ax.barh([*animals, "Macro", "Weighted"], values, color=[INK] * 3 + [GREEN] * 2)
ax.bar_label(bars, fmt="%.2f", padding=3, fontsize=13)
ax.set(xlabel="Recall", xlim=(0, 1.15), xticks=[0, 0.5, 1])
ax.invert_yaxis()
plt.show()

# %% [markdown] tags=["notes"]
"""
This answers the first question: the camera misses three foxes in four. Macro recall is also called balanced accuracy. Give seven minutes for part 1 of the worksheet.
"""

# %% [markdown]
"""
## One model, two groups. Who is refused by mistake?
"""

# %% alt="In group A, 12 people have the score 0.25 and 4 have 0.75. In group B, 4 have 0.25 and 12 have 0.75. In both, a quarter of those with the low score fail to repay, and three quarters of those with the high score."
axes = picture(2, 2, width=6.7)
for row, group, sizes in zip(axes, ["Group A", "Group B"], [(12, 4), (4, 12)], strict=True):
    for ax, size, score in zip(row, sizes, [0.25, 0.75], strict=True):
        y, x = np.divmod(np.arange(size), 4)
        fails = x < 4 * score
        ax.scatter(x[fails], y[fails], s=220, color=POSITIVE, label="Will not repay")
        ax.scatter(x[~fails], y[~fails], s=180, color=NEGATIVE, marker="s", label="Will repay")
        ax.set(xticks=[], yticks=[], xlim=(-1, 4), ylim=(2.8, -0.8))
        ax.spines[:].set_visible(True)
    row[0].set_ylabel(group, fontsize=14)
axes[0, 0].set_title("Score 0.25: accepted", fontsize=14)
axes[0, 1].set_title("Score 0.75: refused", fontsize=14)
axes[1, 0].legend(loc=8, ncols=2, frameon=False, handletextpad=0.2, columnspacing=0.8)
plt.show()

# %% [markdown] tags=["notes"]
"""
Two made-up groups. The scores are calibrated in both, and the threshold is the same. Have the class count the squares in each row, and how many of those are refused. The next slide asks for the result.
"""

# %% [markdown]
"""
## The same scores, the same errors?
"""

# %%
ek.quiz("same_score_same_errors")

# %% [markdown] tags=["notes"]
"""
One in ten in group A, and three in six in group B. Yet a refusal is right three times out of four in both groups. The bank and the customer have both counted correctly.
"""

# %% [markdown]
"""
## Four meanings of "fair"
"""

# %% alt="Demographic parity means the same share flagged. Equal error rates mean the same FPR and the same recall. Equal precision means that a flag is equally often right. Calibration in each group means that a score means the same."
meanings = {
    "Demographic parity": "The same share is flagged",
    "Equal error rates": "The same FPR and recall",
    "Equal precision": "A flag is equally often right",
    "Calibration in each group": "A score means the same",
}
ax = picture(width=6.7)
for row, (name, meaning) in enumerate(meanings.items()):
    ax.barh([row, row], [0.47, 0.51], left=[0, 0.49], color=[INK, GREY], alpha=0.15)
    ax.text(0.015, row, name, va="center", fontsize=14, color=INK)
    ax.text(0.505, row, meaning, va="center", fontsize=14)
ax.set(xlim=(0, 1), ylim=(3.5, -0.5))
ax.axis("off")
plt.show()

# %% [markdown] tags=["notes"]
"""
Ask which of the four hold for groups A and B. The last two do, and the first two do not. Then ask which one a refused customer would want, and which one the bank would want.
"""

# %% [markdown]
"""
## Can they all hold?

Give both groups a recall of 0.8 and an FPR of 0.2.

One has 200 positives in 1,000 people. The other has 400.

**With different base rates, equal error rates give unequal precision.**
"""

# %% alt="With 200 positives there are 160 true and 160 false alarms, so the precision is 50%. With 400 there are 320 and 120, so it is 73%."
positives = np.array([200, 400])
true, false = 0.8 * positives, 0.2 * (1000 - positives)
ax = picture()
for name, counts, bottom, color in [("TP", true, 0, POSITIVE), ("FP", false, true, NEGATIVE)]:
    bars = ax.bar(positives.astype(str), counts, bottom=bottom, color=color, alpha=0.4, edgecolor="white", linewidth=2)
    ax.bar_label(bars, [f"{name} {count:.0f}" for count in counts], label_type="center", fontsize=13)
ax.bar_label(bars, [f"{share:.0%}" for share in true / (true + false)], fontsize=15)
ax.set(title="Precision", xlabel="Positives in the group", ylabel="People flagged", ylim=(0, 510))
plt.show()

# %% [markdown] tags=["notes"]
"""
Have the class work out TP and FP for both groups. The precisions differ, and so do the shares flagged. With different base rates they must, unless the rule is extreme, such as one with no false alarms. No formula says which rate should be equal: that is a choice about values. Give eight minutes for part 2 of the worksheet.
"""

# %% [markdown]
"""
## Real loans: how large is the gap?

Good young customers are refused more often than good older ones.

**How much more depends on the threshold.**

At high thresholds, too few are refused to tell.

<small>Data: Hofmann, German Credit. Licence: CC BY 4.0.</small>
"""

# %% alt="The young group's FPR minus the older group's, against the threshold. Its 95% band is above zero up to a threshold of about 0.7, and includes zero above that."
loans = ek.datasets.borrowers()
young, older = (ek.sweep(group.bad, group.logistic) for group in (loans[loans.age <= 25], loans[loans.age > 25]))


def gap_at(threshold):
    a, b = young.at(threshold).interval("fpr"), older.at(threshold).interval("fpr")
    gap = a.estimate - b.estimate
    return gap, gap - np.hypot(a.estimate - a.low, b.high - b.estimate), gap + np.hypot(a.high - a.estimate, b.estimate - b.low)


thresholds = np.arange(5, 96) / 100
gap, low, high = 100 * np.transpose([gap_at(t) for t in thresholds])
ax = picture()
ax.plot(thresholds, gap)
ax.fill_between(thresholds, low, high, alpha=0.2)
ax.axhline(0, color=GREY, linestyle=":")
ax.set(xlabel="Threshold", ylabel="Gap in FPR (points)", title="Young minus older")
plt.show()

# %% [markdown] tags=["notes"]
"""
Young means 25 or under, and the band is the 95% interval at each threshold. The gap is 11.2 points at a threshold of 0.6, 4.8 at 0.7, and almost nothing just above that. Someone who reports one threshold could choose the story. Claim only what holds across the thresholds. A band that includes zero does not show that the groups are treated alike.
"""

# %% [markdown]
"""
# Break

When we come back: can a language model do our counting?
"""

# %% alt="Many messages lead to a language model, and from there to a question mark."
ax = picture()
for name, y, color in [("Many messages", 0.88, GREY), ("A language model", 0.5, INK), ("What share is spam?", 0.12, POSITIVE)]:
    ax.text(0.5, y, name, ha="center", va="center", fontsize=15, bbox={"boxstyle": "round,pad=0.6", "color": color, "alpha": 0.2})
for y in (0.78, 0.4):
    ax.annotate("", (0.5, y - 0.17), (0.5, y), arrowprops={"color": GREY})
ax.axis("off")
plt.show()

# %% [markdown] tags=["notes"]
"""
Five minutes.
"""

# %% [markdown]
"""
## A judge is a classifier

A language model that labels cases is a **judge**. Test it against labels from people.

Its **agreement** with them is just its accuracy.

Here it is 75%. Always saying "no" gets that too.
"""

# %% alt="The judge says yes to 3 of 5 spam messages, and to 3 of 15 normal ones."
for ax, title, spam, normal in zip(picture(1, 2), ["The judge says yes", "The judge says no"], [3, 2], [3, 12], strict=True):
    y, x = np.divmod(np.arange(spam + normal), 7)
    ax.scatter(x[:spam], y[:spam], s=260, color=POSITIVE, label="Spam")
    ax.scatter(x[spam:], y[spam:], s=200, color=NEGATIVE, marker="s", label="Normal")
    ax.set(title=title, xlim=(-0.6, 6.6), ylim=(1.6, -0.6))
    ax.axis("off")
ax.legend(loc=(0.05, -0.35), ncols=2, frameon=False)
plt.show()

# %% [markdown] tags=["notes"]
"""
Twenty made-up messages. Have the class find the recall, 0.6, and the FPR, 0.2. Choosing the prompt or the threshold is tuning, so test the judge on other messages than those that chose them.
"""

# %% [markdown]
"""
## Cohen's kappa

A judge that said yes as often, but at random, would agree on 60%.

From there, it could gain 40 points. It gains 15.

**Kappa** is the part that it gains: 15/40.
"""

# %% alt="A bar from 0 to 100%. Chance gives the first 60 points, the judge gains 15, and 25 are not reached."
ax = picture()
for name, bottom, size, color in [("By chance", 0, 60, GREY), ("Gained", 60, 15, INK), ("Not reached", 75, 25, POSITIVE)]:
    bar = ax.bar(0, size, bottom=bottom, color=color, alpha=0.3, edgecolor="white", linewidth=2)
    ax.bar_label(bar, [f"{name}: {size}"], label_type="center", fontsize=14)
ax.set(xticks=[], yticks=[0, 60, 75, 100], ylim=(0, 100), ylabel="Agreement (%)")
plt.show()

# %% [markdown] tags=["notes"]
"""
The people say yes to 25% of the messages, and the judge to 30%. By chance, both say yes to 25% × 30% of them, and both say no to 75% × 70%. Together that is 60%. Kappa is 1 for a perfect judge, and 0 for one that guesses.
"""

# %% [markdown]
"""
## The same judge, less spam
"""

# %%
ek.quiz("kappa_when_rare")

# %% [markdown] tags=["notes"]
"""
Kappa falls, because nearly every "yes" is now a false alarm. The agreement rises. Both move with the base rate, so give the recall and the FPR beside them.
"""

# %% [markdown]
"""
## Correct the judge's count

With no spam, it would flag 20%: its **FPR**.

With only spam, it would flag 60%: its **recall**.

It flags 30%, a quarter of the way. So the **corrected share** is 25%.
"""

# %% alt="A straight line from 20% flagged with no spam to 60% flagged with only spam. It reaches 30% flagged at 25% spam."
ax = picture()
ax.plot([0, 100], [20, 60], marker="o", clip_on=False)
ax.plot([0, 25, 25], [30, 30, 0], ":", color=POSITIVE)
ax.scatter(25, 30, s=90, color=POSITIVE, zorder=3)
ax.set(xlim=(0, 100), ylim=(0, 65), xticks=[0, 25, 100], yticks=[20, 30, 60], xlabel="True share of spam (%)", ylabel="Share flagged (%)")
plt.show()

# %% [markdown] tags=["notes"]
"""
The formula is (share flagged − FPR) / (recall − FPR). It assumes that the recall and the FPR are the same on the new messages. Give eight minutes for part 3 of the worksheet.
"""

# %% [markdown]
"""
## A real judge. Which share stays near the truth?

<small>Data: Almeida and others, SMS Spam Collection. Licence: CC BY 4.0.</small>
"""

# %%
messages = ek.datasets.sms_judge()
test, later = messages[400:1000], messages[1000:]
week = pd.concat([later[later.spam], later[~later.spam][:250]])
ek.widgets.CorrectedShare(labelled=(test.spam, test.detailed), counted=(week.spam, week.detailed))

# %% [markdown] tags=["notes"]
"""
Real messages, scored by a small language model. Drag slowly from left to right. The share flagged says more about the threshold than about the spam. The corrected share is noisy, but stays near the truth. At either end, the recall and the FPR are almost equal, so the judge is too weak to count with. For a useful interval, people must label about 100 cases of each class.
"""

# %% [markdown]
"""
## Exit quiz: a rare class
"""

# %%
ek.quiz("rare_class_lost")

# %% [markdown] tags=["notes"]
"""
Each student writes down an answer alone before you show it. Accuracy counts cases, and macro recall counts classes.
"""

# %% [markdown]
"""
## Exit quiz: a judge's count
"""

# %%
ek.quiz("judge_share")

# %% [markdown] tags=["notes"]
"""
About 30%. The share flagged is 12 points above the FPR, and the recall is 40 points above it. For homework, set lessons 11 to 13, or the second assignment.
"""
