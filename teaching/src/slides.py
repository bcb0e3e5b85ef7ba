# %% [markdown]
"""
# Judging classifiers

Your model is 99% accurate. Is it any good?
"""

# %% alt="One hundred people. One of them is marked as sick."
import matplotlib.pyplot as plt
import numpy as np

import evalkit as ek
from evalkit.plots.style import GREY, MODEL_COLORS, NEGATIVE, POSITIVE

ek.plots.use_style()
plt.rcParams.update({"figure.dpi": 220, "legend.fontsize": 11})
INK = MODEL_COLORS[0]


def picture(columns=1, rows=1, width=3.3):
    return plt.subplots(rows, columns, figsize=(width, 3.2))[1]


ax = picture()
y, x = np.divmod(np.arange(100), 10)
sick = np.arange(100) == 46
ax.scatter(x[~sick], y[~sick], s=130, marker="s", color=NEGATIVE, alpha=0.45, linewidth=0)
ax.scatter(x[sick], y[sick], s=220, color=POSITIVE)
ax.axis("off")
plt.show()

# %% [markdown] tags=["notes"]
"""
Ask the class to vote, and do not give the answer yet. Page Down or a clicker always goes to the next slide. After you click a handle, the arrow keys move the handle.

<mark>The speaker's window is only a preview. Drag and click on the projected slide.</mark>
"""

# %% [markdown]
"""
## The accuracy trap
"""

# %%
ek.quiz("two_devices")

# %% [markdown] tags=["notes"]
"""
Let pairs discuss it for a minute, then vote. Click the most popular wrong option first. The answer is "perhaps none".
"""

# %% [markdown]
"""
## 1,000 people, 10 cancers. Which device is better?
"""

# %% alt="Device A has accuracy 99%, finds no cancer and raises no false alarm. Device B has accuracy 91%, finds 9 cancers and raises 89 false alarms."
devices = {"Device A": ek.Confusion(1, tp=0, fp=0, fn=10, tn=990), "Device B": ek.Confusion(1, tp=9, fp=89, fn=1, tn=901)}
a, b = devices.values()
results = {"Accuracy (%)": [100 * a.accuracy, 100 * b.accuracy], "Cancers found": [a.tp, b.tp], "False alarms": [a.fp, b.fp]}
axes = picture(3, width=6.7)
for ax, (name, values), color in zip(axes, results.items(), [INK, POSITIVE, NEGATIVE], strict=True):
    ax.bar_label(ax.bar(list(devices), values, color=color), fmt="%.0f", fontsize=16)
    ax.set(title=name, yticks=[], ylim=(0, 1.2 * max(values)))
    ax.spines.left.set_visible(False)
plt.show()

# %% [markdown] tags=["notes"]
"""
The people and the devices are made up. Ask how device A works. It always says "healthy". Before you trust an accuracy, work out the accuracy of always saying "no".
"""

# %% [markdown]
"""
## A decision has four outcomes

The model gives each case a **score**.

We **flag** a case whose score is at or above the **threshold**.

The class that we look for is **positive**. Here, that is the sick.

The four counts make the **confusion matrix**.
"""

# %% alt="A healthy person who is not flagged is a true negative, and one who is flagged is a false positive. A sick person who is not flagged is a false negative, and one who is flagged is a true positive."
def four_boxes(ax, labels, strengths):
    for box, (label, strength) in enumerate(zip(labels, strengths, strict=True)):
        row, column = divmod(box, 2)
        color = POSITIVE if row else NEGATIVE
        ax.add_patch(plt.Rectangle((column - 0.48, row - 0.48), 0.96, 0.96, color=color, alpha=strength, linewidth=0))
        ax.text(column, row, label, ha="center", va="center", fontsize=12)
    ax.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5), xticks=[], yticks=[], frame_on=False)


ax = picture()
four_boxes(ax, ["TN\ntrue negative", "FP\nfalse positive\n(false alarm)", "FN\nfalse negative\n(miss)", "TP\ntrue positive"], [0.2] * 4)
ax.set_xticks([0, 1], ["Not flagged", "Flagged"])
ax.set_yticks([0, 1], ["Healthy", "Sick"], rotation=90, va="center")
ax.tick_params(length=0, labeltop=True, labelbottom=False)
plt.show()

# %% [markdown] tags=["notes"]
"""
The second letter is what the model said. The first letter says whether that was true. Books arrange the boxes in different ways, so always read the axes.
"""

# %% [markdown]
"""
## Miss nobody. How many false alarms?
"""

# %%
healthy = [0.04, 0.09, 0.13, 0.18, 0.22, 0.26, 0.3, 0.38, 0.45, 0.54, 0.63, 0.68]
patients = [0] * 12 + [1] * 8, healthy + [0.34, 0.42, 0.52, 0.58, 0.74, 0.8, 0.87, 0.94]
ek.explore(*patients, panels=["scores", "matrix"], optima=[], class_names=("Healthy", "Sick"))

# %% [markdown] tags=["notes"]
"""
Twenty made-up patients. Have the class count the squares before you drag left: five false alarms. Patients move between columns, never between rows.
"""

# %% [markdown]
"""
## Each metric is a share. Of whom?

**Accuracy:** of everyone, the share with the right decision.

**Precision:** of the flagged, the share who are sick.

**Recall:** of the sick, the share who are flagged.

**Specificity:** of the healthy, the share who are not flagged.

**F1** is high only when precision and recall are both high.
"""

# %% alt="Four copies of the confusion matrix. Accuracy uses all four boxes, precision the flagged column, recall the sick row and specificity the healthy row."
twenty = ek.sweep(*patients)
half = twenty.at(0.5)
labels = [f"TN {half.tn}", f"FP {half.fp}", f"FN {half.fn}", f"TP {half.tp}"]
counts = np.array([half.tn, half.fp, half.fn, half.tp])
# For each metric: the boxes that it counts, and the boxes that it divides by.
shares = {"Accuracy": ([0, 3], [0, 1, 2, 3]), "Precision": ([3], [1, 3]), "Recall": ([3], [2, 3]), "Specificity": ([0], [0, 1])}
for ax, (name, (part, whole)) in zip(picture(2, 2).flat, shares.items(), strict=True):
    four_boxes(ax, labels, [0.6 if box in part else 0.22 if box in whole else 0 for box in range(4)])
    ax.set_title(f"{name} {counts[part].sum()}/{counts[whole].sum()}", fontsize=11)
plt.show()

# %% [markdown] tags=["notes"]
"""
These are the twenty patients at the threshold 0.5. Each metric divides the dark boxes by all the coloured boxes. Have the class write each one with TP, FP, FN and TN. Precision uses a column of the matrix, and recall uses a row. F1 is 2 TP / (2 TP + FP + FN).
"""

# %% [markdown]
"""
## Flag everyone. Which metric reaches 1?
"""

# %%
ek.explore(*patients, threshold=0.6, panels=["scores", "metrics"], optima=["accuracy", "f1"], class_names=("Healthy", "Sick"))

# %% [markdown] tags=["notes"]
"""
Drag to the left end: recall is 1, and precision is 8 in 20. That is the share of positives, which is called the base rate or prevalence. Drag to the right end: specificity is 1, and precision is undefined. Then press both "Best" buttons. They choose different thresholds.
"""

# %% [markdown]
"""
## Device B flags you
"""

# %%
ek.quiz("positive_letter")

# %% [markdown] tags=["notes"]
"""
About 9%. Many students choose the recall, 90%. Write the four counts on the board, and draw a circle around the flagged column.
"""

# %% [markdown]
"""
## Two rates make one point

**True positive rate (TPR):** the share of positives flagged. It is the recall.

**False positive rate (FPR):** the share of negatives flagged.

The **ROC curve** joins the points of all thresholds.

**AUC** is the area under it.
"""

# %% alt="The ROC curve of the twenty patients. The threshold 0.5 is the point with TPR 6/8 and FPR 3/12."
ax = ek.plots.roc(twenty, picture(), at=half)
ax.fill_between(twenty.fpr, twenty.tpr, color=INK, alpha=0.1)
ax.text(half.fpr + 0.06, half.recall - 0.06, f"TPR {half.tp}/{half.positives}\nFPR {half.fp}/{half.negatives}", va="top", fontsize=13, bbox={"color": "white", "pad": 2})
plt.show()

# %% [markdown] tags=["notes"]
"""
The dot is the twenty patients at the threshold 0.5. TPR is TP / (TP + FN), and FPR is FP / (FP + TN). ROC means receiver operating characteristic: the name comes from radar. Hand out the worksheet, one for each pair, and give seven minutes for parts 1 to 3. A common mistake is to sort with the lowest score first.
"""

# %% [markdown]
"""
## Lower the threshold. Up or right?
"""

# %%
cards = [1, 0, 1, 1, 1, 0, 0, 1, 0, 0], [0.93, 0.84, 0.75, 0.66, 0.56, 0.47, 0.38, 0.28, 0.17, 0.07]
ek.explore(*cards, threshold=1, panels=["scores", "roc"], optima=[], class_names=("Noise", "Aircraft"), predict_first=True)

# %% [markdown] tags=["notes"]
"""
These are the cards of the worksheet. Click the handle first. Then press the left arrow key ten times. Before each step, the class says "up" or "right". An aircraft is a step up, and noise is a step right. Do not press "Show the answer" yet: the area is part 4 of the worksheet.
"""

# %% [markdown]
"""
## What moves the point, and what changes the curve?
"""

# %%
ek.widgets.SignalAndNoise()

# %% [markdown] tags=["notes"]
"""
The threshold, here called the criterion, moves the point along the curve. The separation of the two classes changes the curve. With no separation and equal spreads, the curve is the diagonal. Before the next slide, give three minutes for part 4 of the worksheet.
"""

# %% [markdown]
"""
## The area counts pairs
"""

# %%
ek.widgets.PairGrid(*cards)

# %% [markdown] tags=["notes"]
"""
This is part 4 of the worksheet: 19 of 25 squares, and 19 of 25 pairs. A pair is won when its positive has the higher score. Drag the lowest circle right, past one square, and one more pair is won. Drag the highest circle further right, and the AUC does not change. A tie counts half.
"""

# %% [markdown]
"""
## AUC in one sentence

Pick a positive and a negative at random.

**AUC is the probability that the positive scores higher.** A tie counts half.

Guessing gives about 0.5. A perfect order gives 1.

Easier cases give a higher AUC: compare models on the **same cases**.
"""

# %% alt="Lines join five positives to five negatives. In 19 pairs the positive scores higher, and in 6 it scores lower."
aircraft, noise = np.compress(cards[0], cards[1]), np.compress(np.equal(cards[0], 0), cards[1])
ax = picture()
for positive in aircraft:
    for negative in noise:
        style = {"color": INK, "linestyle": "-", "alpha": 0.35} if positive > negative else {"color": "black", "linestyle": ":"}
        ax.plot([0, 1], [positive, negative], linewidth=1.4, **style)
ax.scatter([0] * 5, aircraft, s=130, color=POSITIVE, zorder=3)
ax.scatter([1] * 5, noise, s=130, color=NEGATIVE, marker="s", zorder=3)
ax.set_xticks([0, 1], ["Positive", "Negative"])
ax.set(xlim=(-0.2, 1.2), ylabel="Score", title=f"Solid: {np.sum(aircraft[:, None] > noise)} of 25 pairs")
plt.show()

# %% [markdown] tags=["notes"]
"""
Each line is one pair of cards. It is solid when the positive scores higher. Ask what the sentence does not mention: a threshold, a cost, the base rate. Then return to part 4 of the worksheet. Without the two easiest cards, 10 of 16 pairs are won, although no score has changed. An AUC belongs to a model and a mix of cases.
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

# %% alt="The ROC curve of the twenty patients, with a question mark at three of its points."
ax = ek.plots.roc(twenty, picture())
ax.get_legend().remove()
for threshold in (0.74, 0.52, 0.34):
    point = twenty.at(threshold)
    ax.scatter(point.fpr, point.recall, s=100, color=INK, clip_on=False)
    ax.text(point.fpr + 0.04, point.recall - 0.03, "?", va="top", fontsize=22, color=POSITIVE)
plt.show()

# %% [markdown] tags=["notes"]
"""
Five minutes.
"""

# %% [markdown]
"""
## Put a price on each error

A missed fraud costs **50**.

A false alarm costs **10**.

**Total cost** = 50 × FN + 10 × FP

Two misses and three false alarms cost 100 + 30 = 130.
"""

# %% alt="Two large blocks of 50 for the misses, beside three small blocks of 10 for the false alarms."
ax = picture()
for name, count, price, color in [("Misses", 2, 50, POSITIVE), ("False alarms", 3, 10, NEGATIVE)]:
    blocks = ax.bar([name] * count, price, bottom=price * np.arange(count), color=color, alpha=0.5, edgecolor="white", linewidth=3)
    ax.bar_label(blocks, [price] * count, label_type="center", fontsize=13)
ax.set(ylabel="Cost")
plt.show()

# %% [markdown] tags=["notes"]
"""
Ask how many false alarms they would accept to catch one more fraud. Five false alarms cost the same as one miss. Then give three minutes for part 5 of the worksheet.
"""

# %% [markdown]
"""
## Which threshold is cheapest?
"""

# %%
genuine = [0.03, 0.08, 0.14, 0.2, 0.26, 0.37, 0.43, 0.48, 0.54, 0.66, 0.72]
sixteen = [0] * 11 + [1] * 5, genuine + [0.31, 0.6, 0.78, 0.86, 0.95]
ek.explore(*sixteen, cost_fn=50, cost_fp=10, panels=["scores", "cost"], optima=["cheapest"], class_names=("Genuine", "Fraud"), predict_first=True)

# %% [markdown] tags=["notes"]
"""
Sixteen made-up payments. Take a vote, then drag to both ends to draw the cost curve. The cheapest threshold is 0.31, with six false alarms and a cost of 60. Slide the cost of a miss to 10, press "Show the answer" and press "Cheapest": the threshold rises to 0.78.
"""

# %% [markdown]
"""
## Real fraud, day 1: is the best threshold above 0.5?

<small>Data: Worldline and the Université Libre de Bruxelles. Licence: ODbL 1.0.</small>
"""

# %%
payments = ek.datasets.fraud()
day1, day2 = payments[payments.day == 1], payments[payments.day == 2]
ek.explore(day1.fraud, day1.logistic, cost_fn=120, cost_fp=10, panels=["cost", "matrix"], optima=["cheapest"], class_names=("Genuine", "Fraud"), predict_first=True)

# %% [markdown] tags=["notes"]
"""
Take a vote. Drag to both ends, and then to the lowest point. It is far below 0.5: at 0.0456, with a cost of 7,280. Then ask whether we can promise that cost for tomorrow. We cannot. We chose the lowest cost that we saw, so it is too optimistic on average. Tomorrow's payments will also be different.
"""

# %% [markdown]
"""
## Choose on day 1, judge on day 2

<small>Data: Worldline and the Université Libre de Bruxelles. Licence: ODbL 1.0.</small>
"""

# %% alt="The total cost on day 2 is highest with no model, and lowest with the threshold that was chosen on day 1."
chosen = ek.sweep(day1.fraud, day1.logistic).cheapest(120, 10).threshold
unseen = ek.sweep(day2.fraud, day2.logistic)
rules = {"No model": unseen.at(np.inf), "Threshold 0.5": unseen.at(0.5), "Our threshold": unseen.at(chosen)}
misses, alarms = [120 * c.fn for c in rules.values()], [10 * c.fp for c in rules.values()]
ax = picture(width=6.7)
ax.barh(list(rules), misses, color=POSITIVE, label="Misses")
bars = ax.barh(list(rules), alarms, left=misses, color=NEGATIVE, hatch="//", edgecolor="white", linewidth=0, label="False alarms")
ax.bar_label(bars, [f"{c.cost(120, 10):,.0f}" for c in rules.values()], padding=5, fontsize=15)
ax.set(xlabel="Total cost on day 2", xticks=[], xlim=(0, 1.22 * max(misses)))
ax.invert_yaxis()
ax.legend(loc=4)
plt.show()

# %% [markdown] tags=["notes"]
"""
Report the cost on day 2: 9,300, against 25,320 with no model. Choose on one set of cases and judge on another. Other payments would give other numbers: chapter 6 puts an interval on the cost, and on the saving against no model.
"""

# %% [markdown]
"""
## The precision-recall curve

Each threshold has a **recall** and a **precision**.

The **PR curve** shows them for all thresholds.

The dotted line is the **base rate**: the share of all cases that are positive. It is the precision of guessing.
"""

# %% alt="The PR curve of the twenty patients. The threshold 0.5 is the point with recall 6/8 and precision 6/9. The base rate is 0.4."
ax = ek.plots.pr(twenty, picture(), at=half)
ax.get_legend().remove()
ax.text(half.recall - 0.06, half.precision - 0.06, f"Recall {half.tp}/{half.positives}\nPrecision {half.tp}/{half.flagged}", ha="right", va="top", fontsize=12)
ax.text(0.03, twenty.prevalence - 0.03, "Base rate", va="top", color=GREY, fontsize=12)
plt.show()

# %% [markdown] tags=["notes"]
"""
These are the twenty patients again, and the dot is the threshold 0.5. A lower threshold moves the point right, or down. The curve can also rise: flagging one more positive raises the precision, unless it is already 1.
"""

# %% [markdown]
"""
## Average precision (AP)

Go down the ranking. At each positive, write down the precision so far. **AP** is the mean of these.

For the order **P** N **P** **P** N:

(1/1 + 2/3 + 3/4) / 3 = **0.81**

AP is also the area under the steps of the PR curve.
"""

# %% alt="Three steps, each a third wide, with the heights 1/1, 2/3 and 3/4. Their area is 0.81."
five = ek.sweep([1, 0, 1, 1, 0], [5, 4, 3, 2, 1])
ax = picture()
for score in (5, 3, 2):
    step = five.at(score)
    bar = ax.bar(step.recall, step.precision, width=-1 / 3, align="edge", color=INK, alpha=0.25, edgecolor="white", linewidth=2)
    ax.bar_label(bar, [f"{step.tp}/{step.flagged}"], padding=-24, fontsize=15)
ax.set(xlim=(0, 1), ylim=(0, 1), xlabel="Recall", ylabel="Precision", title=f"AP {five.average_precision:.2f}")
plt.show()

# %% [markdown] tags=["notes"]
"""
P is a positive and N a negative, with the highest score first. Cases with the same score are flagged together, so they share one precision. AP is often called PR AUC. Give four minutes for part 6 of the worksheet.
"""

# %% [markdown]
"""
## When positives are rare
"""

# %%
ek.quiz("copied_negatives")

# %% [markdown] tags=["notes"]
"""
AUC stays, and average precision falls. Take the vote, and show the next slide before you click an answer.
"""

# %% [markdown]
"""
## Change only the base rate. Which curve moves?

<small>Data: Hofmann, German Credit. Licence: CC BY 4.0.</small>
"""

# %%
loans = ek.datasets.credit()
ek.explore(loans.bad, loans.logistic, vary_prevalence=True, panels=["roc", "pr"], optima=[])

# %% [markdown] tags=["notes"]
"""
These are real loans, and a bad loan is positive. Slide the share of positives to 1%. The ROC curve does not move, and AUC stays 0.788, because each of its rates uses only one class. The PR curve falls, because precision mixes the classes.
"""

# %% [markdown]
"""
## Real fraud: alike on ROC, far apart on PR

<small>Data: Worldline and the Université Libre de Bruxelles. Licence: ODbL 1.0.</small>
"""

# %% alt="On real fraud the two ROC curves look almost alike. The logistic model's PR curve is far above that of naive Bayes."
left, right = picture(2, width=6.7)
for name, scores in {"Logistic": day2.logistic, "Naive Bayes": day2.naive_bayes}.items():
    ek.plots.roc(ek.sweep(day2.fraud, scores), left, label=name)
    ek.plots.pr(ek.sweep(day2.fraud, scores), right, label=name)
right.legend(loc=(0, 0.14), fontsize=10, handlelength=1.2, frameon=False)
plt.show()

# %% [markdown] tags=["notes"]
"""
Ask which model the people who check the alarms would choose. The logistic model, although its AUC is a little lower. The useful thresholds all lie at the left edge of the ROC plot. There, a very small false positive rate still means many false alarms.
"""

# %% [markdown]
"""
## Two curves, two questions

**ROC:** how well do the scores separate the classes?

**PR:** what share of the alarms is real, at this base rate?

When you report an AP, give the base rate too.

<small>Data: Hofmann, German Credit. Licence: CC BY 4.0.</small>
"""

# %% alt="For the same loan model, AUC is the same at every base rate. AP rises with the base rate."
rates = np.linspace(0.01, 0.5, 50)
versions = [ek.sweep(loans.bad, loans.logistic).with_prevalence(rate) for rate in rates]
ax = picture()
ax.plot(rates, [sw.auc for sw in versions], label="AUC")
ax.plot(rates, [sw.average_precision for sw in versions], label="AP")
ax.set(xlabel="Base rate", ylim=(0, 1))
ax.xaxis.set_major_formatter("{x:.0%}")
ax.legend(loc=4)
plt.show()

# %% [markdown] tags=["notes"]
"""
Both curves are correct. They answer different questions. The picture is the loan model again, with only the base rate changed.
"""

# %% [markdown]
"""
## Exit quiz: the input
"""

# %%
ek.quiz("curve_input")

# %% [markdown] tags=["notes"]
"""
Each student writes down an answer alone before you show it. A curve needs scores, because predictions hold only one threshold.
"""

# %% [markdown]
"""
## Exit quiz: the order
"""

# %%
ek.quiz("minus_sign")

# %% [markdown] tags=["notes"]
"""
The AUC is 0.1: every pair that was won is now lost. If many get this wrong, go back to the grid of pairs.
"""

# %% [markdown]
"""
## Exit quiz: the costs
"""

# %%
ek.quiz("dear_misses")

# %% [markdown] tags=["notes"]
"""
When a miss costs more, the cheapest threshold falls or stays the same.
"""

# %% [markdown]
"""
## No metric is right everywhere

1. Know your **base rate**.
2. Know what each **error costs**.
3. Then choose the **metric** and the **threshold**.
"""

# %% alt="The ROC curve of the twenty patients. If false alarms cost more, the best point is low on the left. If misses cost more, it is at the top."
ax = ek.plots.roc(twenty, picture())
ax.get_legend().remove()
for name, cost_fn, cost_fp in [("Misses\ncost more", 5, 1), ("False alarms\ncost more", 1, 5)]:
    point = twenty.cheapest(cost_fn, cost_fp)
    ax.scatter(point.fpr, point.recall, s=120, color=POSITIVE, zorder=3, clip_on=False)
    ax.text(point.fpr + 0.05, point.recall - 0.05, name, va="top", fontsize=12, bbox={"color": "white", "pad": 1})
plt.show()

# %% [markdown] tags=["notes"]
"""
Return to the first question: 99% accurate, compared with what? For homework, set lessons 1 to 5 and a round of review, or the first assignment.
"""
