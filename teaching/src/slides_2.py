# %% [markdown]
"""
# Can you trust the number?

The new model has AUC 0.935, and the old one 0.902. Is it better, or was it lucky?

<small>Data: Sigillito and others, Ionosphere. Licence: CC BY 4.0.</small>
"""

# %% alt="The ROC curves of the new and the old model. The new one has a slightly larger area."
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import evalkit as ek
from evalkit.plots.style import GREY, MODEL_COLORS, NEGATIVE, POSITIVE

ek.plots.use_style()
plt.rcParams.update({"figure.dpi": 220, "legend.fontsize": 11})
INK, GREEN = MODEL_COLORS[:2]


def picture(columns=1, rows=1, width=3.3):
    return plt.subplots(rows, columns, figsize=(width, 3.2))[1]


radar = ek.datasets.radar()
ax = picture()
for name, scores in {"New": radar.naive_bayes, "Old": radar.logistic}.items():
    ek.plots.roc(ek.sweep(radar.bad, scores), ax, label=name)
plt.show()

# %% [markdown] tags=["notes"]
"""
Ask the class to vote, and do not give the answer yet. It comes on slide 7. These are two models for real radar returns. Hand out the second worksheet, one for each pair.

<mark>The speaker's window is only a preview. Drag and click on the projected slide.</mark>
"""

# %% [markdown]
"""
## A test set is a sample

Another test set would give another number. This is **sampling noise**.

A **95% confidence interval** shows how large the noise may be.

About 19 such intervals in 20 contain the true value.
"""

# %% alt="Many pale dots are all the cases. A few dark dots among them are the test set."
rng = np.random.default_rng(0)
y, x = np.divmod(np.arange(400), 20)
drawn = rng.choice(400, 30, replace=False)
ax = picture()
ax.scatter(x, y, s=30, color=GREY, alpha=0.25, linewidth=0, label="All cases")
ax.scatter(x[drawn], y[drawn], s=55, color=INK, label="Test set")
ax.legend(loc=(0, 1), ncols=2, handletextpad=0, columnspacing=1)
ax.axis("off")
plt.show()

# %% [markdown] tags=["notes"]
"""
We want to know how the model does on all the cases that it will ever meet, and we see only a few. Compare it with an opinion poll. You never know whether your own interval is one that misses.
"""

# %% [markdown]
"""
## One model, 40 test sets. How low can the AUC go?
"""

# %%
ek.widgets.SamplingNoise()

# %% [markdown] tags=["notes"]
"""
This is a simulation, so we know that the true AUC is 0.85. Collect guesses, then press "Draw 40". With 15 positives, the AUC runs from 0.68 to 0.94. Slide the positives to 60, and then to 240. Four times the data makes the intervals about half as long.
"""

# %% [markdown]
"""
## The bootstrap: an interval from one test set

1. Draw as many cases as you have, **with replacement**.
2. Compute the AUC of this **bootstrap sample**.
3. Repeat 1,000 times.
4. Keep the **middle 95%**.

<small>Data: Sigillito and others, Ionosphere. Licence: CC BY 4.0.</small>
"""

# %% alt="A histogram of the AUC in 1,000 bootstrap samples. The middle 95% runs from about 0.86 to 0.94."
aucs = []
for _ in range(1000):
    rows = rng.integers(len(radar), size=len(radar))
    aucs.append(ek.roc_auc(radar.bad.to_numpy()[rows], radar.logistic.to_numpy()[rows]))
low, high = np.percentile(aucs, [2.5, 97.5])
ax = picture()
ax.hist(aucs, bins=30, color=INK, alpha=0.6)
ax.axvspan(low, high, color=INK, alpha=0.12)
ax.set(xlabel="AUC of the old model", ylabel="Bootstrap samples", title=f"From {low:.2f} to {high:.2f}")
plt.show()

# %% [markdown] tags=["notes"]
"""
"With replacement" means that each case is put back after it is drawn. So some cases appear twice, and others not at all. Show it with six cards and a bag. With very few positives, this interval is too narrow. It is also too narrow if one patient has several similar rows. Then draw whole patients.
"""

# %% [markdown]
"""
## Which data would help?
"""

# %%
ek.quiz("more_rows")

# %% [markdown] tags=["notes"]
"""
More positives. The width depends mostly on the size of the rare class.
"""

# %% [markdown]
"""
## Two intervals overlap
"""

# %%
ek.quiz("overlap")

# %% [markdown] tags=["notes"]
"""
Nothing follows yet. A case that is hard for one model is often hard for the other, so we need the interval of the difference.
"""

# %% [markdown]
"""
## Look at the interval of the difference

Score both models on the **same cases**.

If the interval includes **zero**, the gap may be luck.

That does not show that the models are equal.

<small>Data: Sigillito and others; Wolberg and others. Licence: CC BY 4.0.</small>
"""

# %% alt="For the radar models, the interval of the difference is wide and includes zero. For two tumour models it is narrow, and above zero."
tumours = ek.datasets.breast_cancer()
gaps = {
    "Radar": ek.compare_auc(radar.bad, radar.naive_bayes, radar.logistic),
    "Tumours": ek.compare_auc(tumours.malignant, tumours.logistic, tumours.naive_bayes),
}
ax = picture()
ax.axvline(0, color=GREY, linestyle=":")
for row, (name, gap) in enumerate(gaps.items()):
    ax.hlines(row, gap.low, gap.high, color=INK, linewidth=4)
    ax.scatter(gap.difference, row, s=90, color=INK)
    ax.text(0.003, row - 0.12, f"{name}\n{gap.low:.3f} … {gap.high:.3f}", fontsize=12)
ax.set(xlabel="Difference in AUC", yticks=[], ylim=(1.4, -0.7))
ax.spines.left.set_visible(False)
plt.show()

# %% [markdown] tags=["notes"]
"""
This answers the first question: we have not shown that the new radar model is better. The two tumour models have a smaller gap, and their own intervals overlap. But the interval of their difference is above zero. Both intervals come from the paired DeLong test. Give five minutes for part 1 of the worksheet.
"""

# %% [markdown]
"""
## Same AUC, same accuracy. Whose forecast is better?
"""

# %% alt="It rained on 2 of the first ten days, for which Ada said 20% and Ben 1%. It rained on 8 of the last ten days, for which Ada said 80% and Ben 99%."
rain = np.array([[1] * 2 + [0] * 8, [1] * 8 + [0] * 2])
forecasts = {"Ada": [0.2, 0.8], "Ben": [0.01, 0.99]}
for ax, days, ada, ben in zip(picture(1, 2, width=6.7), rain, *forecasts.values(), strict=True):
    for day, wet in enumerate(days):
        ax.scatter(day, 0, s=1500, color=POSITIVE if wet else NEGATIVE, marker="o" if wet else "s", alpha=0.35, linewidth=0)
        ax.text(day, 0, "Rain" if wet else "Dry", ha="center", va="center", fontsize=12)
    ax.set_title(f"Chance of rain: Ada says {ada:.0%}, and Ben says {ben:.0%}", fontsize=15, y=0.8)
    ax.axis("off")
plt.show()

# %% [markdown] tags=["notes"]
"""
Twenty made-up days. Both forecasters put the days in the same order, so both have AUC 0.8. Have the class count the rainy days in each row. When Ada says 80%, it rains on 80% of the days. When Ben says 99%, it also rains on only 80%.
"""

# %% [markdown]
"""
## Does 80% mean 80%?

A **reliability diagram** compares the probabilities with what happened.

Ada is **calibrated**: she is on the diagonal.

Ben is **overconfident**: his numbers are too close to 0 and 1.
"""

# %% alt="Ada's two points lie on the diagonal. Ben's lie at the same heights, but at the far left and the far right."
ax = picture()
ax.plot([0, 1], [0, 1], ":", color=GREY, linewidth=1.2)
for (name, said), marker, color in zip(forecasts.items(), "oD", [INK, GREEN], strict=True):
    ax.scatter(said, rain.mean(axis=1), s=110, marker=marker, color=color, label=name)
ax.set(xlabel="Predicted probability", ylabel="Share that were positive", aspect=1)
ax.legend(loc=2, edgecolor=GREY)
plt.show()

# %% [markdown] tags=["notes"]
"""
Real scores are nearly all different. So we sort the cases into groups, called bins, and draw one dot for each bin. AUC cannot see calibration, because it depends only on the order.
"""

# %% [markdown]
"""
## Two metrics for probabilities

The **Brier score** is the mean of (probability − outcome)².

Ada says 0.8, and it stays dry. That day counts (0.8 − 0)² = 0.64.

**Log loss** counts −ln 0.2 = 1.6, as she gave "dry" a chance of 0.2.

Lower is better. Both reward an **honest** probability.
"""

# %% alt="The loss on a dry day grows with the predicted chance of rain. The Brier score stops at 1, and log loss grows without limit."
p = np.linspace(0, 0.99, 100)
ax = picture()
ax.plot(p, p**2, label="Brier score")
ax.plot(p, -np.log(1 - p), label="Log loss")
ax.scatter([0.8, 0.8], [0.8**2, -np.log(0.2)], s=70, color=[INK, GREEN])
ax.set(xlabel="Predicted chance of rain", ylabel="Loss on a dry day")
ax.legend()
plt.show()

# %% [markdown] tags=["notes"]
"""
The outcome is 1 for rain and 0 for a dry day. Both metrics take the mean over all days. Ada's Brier score is 0.160, and Ben's is 0.196. On average, both metrics are lowest when you say the true probability. The absolute error, which is the gap with no square, would prefer Ben, who exaggerates. Both metrics also reward a good order, so look at the diagram too.
"""

# %% [markdown]
"""
## The costs give the threshold

A miss costs 5, and a false alarm 1.

A case is positive with the **calibrated** probability p. On average:

- **Do not flag:** 5 × p
- **Flag:** 1 × (1 − p)

They are equal at p = 1/6.
"""

# %% alt="The average cost of not flagging rises with the probability, and that of flagging falls. The lines cross at 1/6."
p = np.array([0, 0.5])
ax = picture()
ax.plot(p, 5 * p, label="Do not flag")
ax.plot(p, 1 - p, label="Flag")
ax.scatter(1 / 6, 5 / 6, s=90, color="black", zorder=3)
ax.vlines(1 / 6, 0, 5 / 6, color=GREY, linestyle=":")
ax.set_xticks([0, 1 / 6, 0.5], ["0", "1/6", "0.5"])
ax.set(xlabel="Probability p", ylabel="Average cost", ylim=(0, 2.6))
ax.legend()
plt.show()

# %% [markdown] tags=["notes"]
"""
In general, the threshold is the cost of a false alarm divided by the sum of the two costs. Here that is 1 / (1 + 5). It is 0.5 only when the costs are equal.
"""

# %% [markdown]
"""
## From a probability to a decision
"""

# %%
ek.quiz("five_to_one")

# %% [markdown] tags=["notes"]
"""
Flag it. Have the class work out the average cost of each decision: 1.5 if we do not flag the case, and 0.7 if we do. Give seven minutes for part 2 of the worksheet.
"""

# %% [markdown]
"""
## Change the probabilities. Which number stays?

<small>Data: Hofmann, German Credit. Licence: CC BY 4.0.</small>
"""

# %%
loans = ek.datasets.credit()
ek.widgets.Distortion(loans.bad, loans.logistic, cost_fn=5, cost_fp=1)

# %% [markdown] tags=["notes"]
"""
These are real loans, with the threshold fixed at 1/6. The sliders change the probabilities, but not their order. Take a vote, then move the first slider to −2. The AUC stays 0.788. The cost rises from 547 to 991, which is worse than the 700 of having no model. Chapter 7 shows how to repair probabilities.
"""

# %% [markdown]
"""
# Break

When we come back: how can a model cheat on its test?
"""

# %% alt="A training set and a test set. An arrow with a question mark leads from the test set into the training set."
ax = picture()
for name, y, color in [("Training set", 0.8, INK), ("Test set", 0.2, POSITIVE)]:
    ax.text(0.5, y, name, ha="center", va="center", fontsize=18, bbox={"boxstyle": "round,pad=1", "color": color, "alpha": 0.2})
ax.annotate("", (0.5, 0.66), (0.5, 0.34), arrowprops={"color": POSITIVE})
ax.text(0.58, 0.48, "?", va="center", fontsize=28, color=POSITIVE)
ax.axis("off")
plt.show()

# %% [markdown] tags=["notes"]
"""
Five minutes.
"""

# %% [markdown]
"""
## A bank asks: whom should we call?

Fit the model on the **training set**.

Choose the threshold on the **validation set**.

Measure once, on the **test set**.

To predict the future, split by time.

<small>Data: Moro, Rita and Cortez, Bank Marketing. Licence: CC BY 4.0.</small>
"""

# %% alt="The bank's clients in date order. The first 36,000 are the training set, the next 4,500 the validation set, and the last 4,711 the test set."
calls = ek.datasets.bank_calls()
train, validation, test = calls[:36_000], calls[36_000:40_500], calls[40_500:]
parts = {"Training": train, "Validation": validation, "Test": test}
ax = picture()
for (name, part), color in zip(parts.items(), [INK, GREEN, POSITIVE], strict=True):
    bar = ax.bar(0, len(part), bottom=part.index[0], color=color, alpha=0.3, edgecolor="white", linewidth=2)
    ax.bar_label(bar, [f"{name}: {len(part):,}"], label_type="center", fontsize=13)
ax.set_yticks([2000, len(calls) - 2000], ["Earlier", "Later"])
ax.set(xticks=[], ylim=(len(calls), 0), frame_on=False)
plt.show()

# %% [markdown] tags=["notes"]
"""
These are real records. The bank phones its clients to offer a savings product, and a client who says yes is positive. The facts about a client, such as age and job, are the features. Ask why we do not shuffle the rows: the bank will have only the past to learn from.
"""

# %% [markdown]
"""
## Cross-validation

A model can learn accidental patterns in its training set. This is **overfitting**.

To see it, cut the training set into **folds**. Fit on some, and measure on another. Repeat, and take the mean.

To predict the future, fit only on **earlier** folds.
"""

# %% alt="Five rounds on six folds in time order. Each round fits on one more fold, and measures on the next."
ax = picture()
for turn in range(1, 6):
    for fold in range(turn + 1):
        ax.barh(turn, 1, left=fold, color=POSITIVE if fold == turn else INK, alpha=0.5 if fold == turn else 0.15, edgecolor="white", linewidth=2)
        ax.text(fold + 0.5, turn, "AUC" if fold == turn else "Fit", ha="center", va="center", fontsize=10)
ax.set(xticks=[], xlabel="Six folds, in time order", ylabel="Round", ylim=(5.5, 0.5), frame_on=False)
plt.show()

# %% [markdown] tags=["notes"]
"""
We use cross-validation to compare models, while the test set stays closed. If the rows have no time order, each round fits on all the other folds. For the bank, a logistic regression has a cross-validated AUC of 0.55. Shuffling the rows would give 0.64, which is too optimistic.
"""

# %% [markdown]
"""
## A new feature raises the AUC from 0.68 to 0.87
"""

# %%
ek.quiz("call_duration")

# %% [markdown] tags=["notes"]
"""
No. The bank must decide before it calls, and then it does not know how long the call will be. Let pairs discuss it for a minute before the vote.
"""

# %% [markdown]
"""
## Leakage

The model, or its test, uses information that will not be there for the real decision.

Ask about every feature: **will I know this when I must decide?**

<small>Data: Moro, Rita and Cortez, Bank Marketing. Licence: CC BY 4.0.</small>
"""

# %% alt="The AUC on the validation set is 0.68 with what is known before the call, and 0.87 with the length of the call too."
numbers = ["age", "balance", "pdays", "previous"]
words = ["job", "marital", "education", "default", "housing", "loan", "contact", "poutcome"]


def pipeline(numbers):
    encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    return make_pipeline(make_column_transformer((StandardScaler(), numbers), (encoder, words)), LogisticRegression())


features = {"Known before\nthe call": numbers, "With the length\nof the call": numbers + ["duration"]}
fitted = [pipeline(each).fit(train, train.subscribed) for each in features.values()]
aucs = [ek.roc_auc(validation.subscribed, each.predict_proba(validation)[:, 1]) for each in fitted]
ax = picture()
ax.bar_label(ax.bar(list(features), aucs, color=[INK, POSITIVE]), fmt="%.2f", fontsize=15)
ax.set(ylabel="AUC on the validation set", ylim=(0, 1.02))
plt.show()

# %% [markdown] tags=["notes"]
"""
No split can find this leak, because every part of the data has the same column. When a result is surprisingly good, look for a leak first.
"""

# %% [markdown]
"""
## Features of pure noise
"""

# %%
ek.quiz("select_first")

# %% [markdown] tags=["notes"]
"""
Above 0.9, although nothing can predict these labels. Take the vote, and show the next slide before you click an answer.
"""

# %% [markdown]
"""
## A leak in the method

If you select features first, the selection sees the labels of every fold.

A **pipeline** repeats every step inside each round.

**Put every step that learns from data inside the pipeline.**
"""

# %% alt="In five simulations, selecting the features first gives an AUC above 0.9. Selecting inside the pipeline gives AUCs on both sides of 0.5."
labels = np.array([0, 1] * 50)
ax = picture()
for seed in range(5):
    noise = np.random.default_rng(seed).normal(size=(100, 5_000))
    first = cross_val_score(LogisticRegression(), SelectKBest(k=20).fit_transform(noise, labels), labels, scoring="roc_auc")
    inside = cross_val_score(make_pipeline(SelectKBest(k=20), LogisticRegression()), noise, labels, scoring="roc_auc")
    ax.scatter(np.array([0, 1]) + (seed - 2) / 9, [first.mean(), inside.mean()], s=70, color=[POSITIVE, INK])
ax.axhline(0.5, color=GREY, linestyle=":")
ax.text(-0.45, 0.52, "True AUC", color=GREY)
ax.set_xticks([0, 1], ["Selected\nfirst", "Inside the\npipeline"])
ax.set(ylabel="AUC", xlim=(-0.5, 1.5), ylim=(0.2, 1.03))
plt.show()

# %% [markdown] tags=["notes"]
"""
Each dot is one simulation. Among 5,000 random features, some happen to match the labels. There is a third kind of leak: one person has rows in both the training set and the test set. So split by person.
"""

# %% [markdown]
"""
## A miss costs 40, a false alarm 10. Will our rule pass?

<small>Data: Moro, Rita and Cortez, Bank Marketing. Licence: CC BY 4.0.</small>
"""

# %%
model = pipeline(numbers).fit(train, train.subscribed)
ek.widgets.FinalTest(
    validation=(validation.subscribed, model.predict_proba(validation)[:, 1]),
    test=(test.subscribed, model.predict_proba(test)[:, 1]),
    cost_fn=40, cost_fp=10, thresholds=np.arange(41) / 100,
)

# %% [markdown] tags=["notes"]
"""
This is the model with no leak. We assume that a miss costs 40, and a call that ends in no costs 10. Drag to the lowest point: the threshold 0.11 costs 22,310, against 26,560 with no model. Take a vote, then press "Open the test set". Our rule costs 44,880, and calling everyone costs only 25,120. The saving is the cost with no model minus our cost. Here it is a loss of 19,760, with a 95% interval from 17,300 to 22,000, so luck does not explain it. There was a warning: on the last 1,000 validation rows, the rule already cost 10,100, against 6,590 for calling everyone.
"""

# %% [markdown]
"""
## Later data can differ. There are three kinds of drift
"""

# %% alt="With a new base rate, recall and FPR stay, so choose the threshold again. With a new mix of cases, each kind's share of positives stays, so measure again. With new behaviour, neither stays, so fit a new model."
kinds = [
    ["", "What stays", "What to do"],
    ["A new\nbase rate", "Recall and FPR", "Choose the\nthreshold again"],
    ["A new mix\nof cases", "How often each\nkind says yes", "Measure again"],
    ["New\nbehaviour", "Neither of these", "Fit a new model"],
]
ax = picture(width=6.7)
for row, texts in enumerate(kinds):
    ax.barh([row] * 3, 0.96, left=range(3), height=0.92, color=[INK, GREY, GREY], alpha=0.15 if row else 0)
    for column, text in enumerate(texts):
        ax.text(column + 0.48, row if row else 0.25, text, ha="center", va="center", fontsize=14, color=INK if column == 0 else "black")
ax.set(xlim=(0, 3), ylim=(3.5, 0))
ax.axis("off")
plt.show()

# %% [markdown] tags=["notes"]
"""
A change between the data that we learned from and the data that we meet later is called drift. Give an example of each. More clients say yes, but those who do look as they did before. The bank calls more of its old customers. The same kind of client now answers differently. The three are also called label shift, covariate shift and concept drift. The next two slides find out which we have.
"""

# %% [markdown]
"""
## Did only the base rate change?

A new base rate alone leaves **recall** and the **FPR** as they were.

Here both moved. So it is **more than a new base rate**.

<small>Data: Moro, Rita and Cortez, Bank Marketing. Licence: CC BY 4.0.</small>
"""

# %% alt="From the validation set to the test set, the base rate rises from 15% to 47%, recall from 33% to 60%, and the FPR from 12% to 38%."
ax = picture()
for shift, name, color in [(-0.2, "Validation", GREEN), (0.2, "Test", POSITIVE)]:
    yes, called = parts[name].subscribed, model.predict_proba(parts[name])[:, 1] >= 0.11
    bars = ax.bar(np.arange(3) + shift, [yes.mean(), called[yes].mean(), called[~yes].mean()], 0.4, color=color, label=name)
    ax.bar_label(bars, fmt="{:.0%}", fontsize=12)
ax.set_xticks(range(3), ["Base rate", "Recall", "FPR"])
ax.set(yticks=[], ylim=(0, 0.67))
ax.legend(loc=(0, 1), ncols=2, handlelength=1, columnspacing=1)
ax.spines.left.set_visible(False)
plt.show()

# %% [markdown] tags=["notes"]
"""
Remind the class of the base rate slider in the first class: the ROC point stood still. Here the threshold is the same in both sets, and the point moved. The AUC went only from 0.68 to 0.66, so it gave no warning.
"""

# %% [markdown]
"""
## A new mix, or new behaviour?

The new mix of these three kinds would raise the base rate from 15% to 21%. It rose to 47%.

The **same kind** of client now says yes more often. This is **new behaviour**.

<small>Data: Moro, Rita and Cortez, Bank Marketing. Licence: CC BY 4.0.</small>
"""

# %% alt="The share who say yes, by their answer to the previous offer. It rises from the validation set to the test set for each kind of client. For those who said no, it rises from 9% to 34%."
last_time = {"failure": "Said no", "unknown": "Not asked", "success": "Said yes"}
ax = picture()
for shift, name, color in [(-0.2, "Validation", GREEN), (0.2, "Test", POSITIVE)]:
    shares = parts[name].groupby("poutcome").subscribed.mean()[list(last_time)]
    ax.bar_label(ax.bar(np.arange(3) + shift, shares, 0.4, color=color, label=name), fmt="{:.0%}", fontsize=12)
ax.set_xticks(range(3), last_time.values())
ax.set(xlabel="The previous offer", ylabel="Share who said yes", yticks=[], ylim=(0, 0.85))
ax.legend(loc=(0, 1), ncols=2, handlelength=1, columnspacing=1)
ax.spines.left.set_visible(False)
plt.show()

# %% [markdown] tags=["notes"]
"""
The bank did call more of its earlier customers, so the mix is a good guess. Test it: give each test client the earlier rate of their kind, and take the mean. That gives only 21%. Of those who refused the previous offer, 34% now say yes, against 9% before. With all the columns, the mix predicts 31%, so it explains only a part. A new mix of something that we do not record would look like new behaviour. Give seven minutes for parts 3 and 4 of the worksheet.
"""

# %% [markdown]
"""
## Sometimes no model is needed

A call is worth its price if the chance of a yes is above 20%. Now about half say yes.

Even the **best** threshold costs 25,020. Calling everyone costs 25,120.

Report it: **call everyone on this list**.

<small>Data: Moro, Rita and Cortez, Bank Marketing. Licence: CC BY 4.0.</small>
"""

# %% alt="By month: from the middle of 2009 about half of the clients say yes."
month = pd.to_datetime(calls.year.astype(str) + calls.month, format="%Y%b")
ax = picture()
ax.plot(calls.subscribed.groupby(month).mean(), label="Said yes")
ax.axvspan(month[test.index[0]], month.max(), color=GREY, alpha=0.15, label="Test set")
ax.set_xticks(pd.to_datetime(["2009", "2010"]), ["2009", "2010"])
ax.set(xlabel="Month", ylabel="Share of clients", ylim=(0, 1))
ax.legend(loc=2, labelspacing=0.2, framealpha=1)
plt.show()

# %% [markdown] tags=["notes"]
"""
In the middle of 2009 the bank began to call far fewer clients. The early peaks are months with few calls too. Ask whether we may report the cost of the best threshold. We may not, because the test set chose it. It only shows the most that a threshold could do. The test found the problem before the bank paid for it.
"""

# %% [markdown]
"""
## A rule in use hides its misses

Only the clients who are called have an outcome. They make our rule look good.

So also call a **small random sample** of the rejected clients.

Here they are well worth a call.

<small>Data: Moro, Rita and Cortez, Bank Marketing. Licence: CC BY 4.0.</small>
"""

# %% alt="Of the clients whom the rule calls, 58% say yes. Of a random sample of 200 rejected clients, 38% say yes. Both are above the 20% at which a call is worth its price."
yes, called = test.subscribed.to_numpy(), model.predict_proba(test)[:, 1] >= 0.11
sample = np.random.default_rng(0).choice(yes[~called], size=200, replace=False)
ax = picture()
bars = ax.bar(["Called by\nthe rule", "200 rejected,\nat random"], [yes[called].mean(), sample.mean()], color=[INK, POSITIVE], alpha=0.5)
ax.bar_label(bars, fmt="{:.0%}", fontsize=15)
ax.axhline(0.2, color="black", linestyle=":", label="Worth a call")
ax.set(ylabel="Share who said yes", ylim=(0, 0.8))
ax.legend(loc=1)
plt.show()

# %% [markdown] tags=["notes"]
"""
Ask first: if the bank had used our rule, how would it have noticed the misses? It would not. Among those called, the share of yes rose from 33% on the validation set to 58%. The sample's 95% interval runs from 31% to 44%. A bank that refuses loans has the same problem.
"""

# %% [markdown]
"""
## One ranking, three users. Where is each threshold?
"""

# %%
ten = [1, 1, 0, 1, 0, 0, 1, 0, 0, 0], [10, 9, 8, 7, 6, 5, 4, 3, 2, 1]
ek.explore(*ten, threshold=10, panels=["scores"], optima=[], snap_to=[4, 7, 9], title="A: miss nobody. B: no false alarm. C: time for four cases.")

# %% [markdown] tags=["notes"]
"""
Ten made-up cases. A flags from 4, and accepts three false alarms. B flags from 9, and misses two positives. C flags from 7, and finds three positives. Each user sets a limit, also called a constraint, and then does as well as possible within it.
"""

# %% [markdown]
"""
## A request from a clinic
"""

# %%
ek.quiz("screening_brief")

# %% [markdown] tags=["notes"]
"""
Flagging everyone would win. Ask how a spam filter could get a high precision and still be useless: it could flag almost nothing.
"""

# %% [markdown]
"""
## Find every cancer. How many false alarms?

<small>Data: Wolberg and others, Breast Cancer Wisconsin. Licence: CC BY 4.0.</small>
"""

# %%
ek.explore(tumours.malignant, tumours.concave_points, limit=("min_recall", 0.95), panels=["roc", "matrix"], optima=[], class_names=("Benign", "Malignant"))

# %% [markdown] tags=["notes"]
"""
These are real tumours, and a malignant one is a cancer. Thresholds in the grey zone break the limit. Collect guesses, then slide the limit to 100%. To find the last 10 cancers, the false alarms rise from 85 to 216. Even then, some new patients may be missed: a recall from a sample has an interval, and a threshold that only just meets a limit breaks it about half of the time. Aim higher than the limit.
"""

# %% [markdown]
"""
## A fixed budget
"""

# %%
ek.quiz("call_list")

# %% [markdown] tags=["notes"]
"""
Precision in the top 1,000. In general this is called precision at k. To choose between two models, look at the interval of their difference. A recommender system is the same problem: it shows only the top of a list.
"""

# %% [markdown]
"""
## Which metric? Ask how the score is used
"""

# %% alt="If a miss is far worse, set a minimum recall. If a false alarm is far worse, limit the false positive rate. For the top of a list, use precision at k. If both errors have a price, use total cost. If the probability is used, check AUC and calibration."
advice = {
    "A miss is far worse": "Set a minimum recall",
    "A false alarm is far worse": "Limit the FPR",
    "Only the top k cases are used": "Precision in the top k",
    "Both errors have a price": "Total cost",
    "The probability itself is used": "AUC and calibration",
}
ax = picture(width=6.7)
for row, (situation, metric) in enumerate(advice.items()):
    ax.barh([row, row], [0.49, 0.42], left=[0, 0.58], color=[GREY, INK], alpha=0.15)
    ax.text(0.015, row, situation, va="center", fontsize=14)
    ax.annotate("", (0.57, row), (0.5, row), arrowprops={"color": INK, "width": 2})
    ax.text(0.595, row, metric, va="center", fontsize=14, color=INK)
ax.set(xlim=(0, 1), ylim=(4.5, -0.5))
ax.axis("off")
plt.show()

# %% [markdown] tags=["notes"]
"""
Ask for an example of each row. Chapter 8 has cancer screening, spam, sales calls, fraud and the price of a loan. With a minimum recall, look for the fewest false alarms. With a limit on the FPR, look for the highest recall. A limit on precision is less safe, because precision moves with the base rate. Whichever number decides, give its interval. Give four minutes for part 5 of the worksheet.
"""

# %% [markdown]
"""
## Exit quiz: the probabilities
"""

# %%
ek.quiz("confident_model")

# %% [markdown] tags=["notes"]
"""
Each student writes down an answer alone before you show it. The order is perfect, and the probabilities are poor.
"""

# %% [markdown]
"""
## Exit quiz: next month
"""

# %%
ek.quiz("next_month")

# %% [markdown] tags=["notes"]
"""
A higher cost, on average. Choosing a threshold can overfit too, so the validation set and the test set must be different.
"""

# %% [markdown]
"""
## Before you report a number

1. Find the **saving** against no model.
2. Measure on cases that you did not use to **fit or choose**.
3. Look for **leakage**.
4. Give **intervals** and the **base rate**.

<small>Data: Sigillito and others, Ionosphere. Licence: CC BY 4.0.</small>
"""

# %% alt="The old radar model's ROC curve inside a shaded band, with the interval of its AUC and the number of positives."
ax = ek.plots.band(ek.roc_band(radar.bad, radar.logistic, random_state=0), picture())
ax.get_legend().remove()
report = f"AUC {ek.roc_auc(radar.bad, radar.logistic):.2f}\n({low:.2f} to {high:.2f})\n{radar.bad.sum()} positives\nin {len(radar)} cases"
ax.text(0.98, 0.03, report, ha="right", fontsize=12)
plt.show()

# %% [markdown] tags=["notes"]
"""
Return to the first question: what would you now ask about an AUC of 0.935? For homework, set lessons 6 to 10 and a round of review. The second assignment also needs lessons 11 and 12.
"""
