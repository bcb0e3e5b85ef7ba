# %% [markdown] stated={"13": "the chapter's number"}
"""
# 13. A language model as the judge

You have too many text messages to read, and you must report what share of them is spam (unwanted advertising). So you give them to a language model, the kind of program that is behind a chatbot, and it labels each one. A model used in this way is called a **judge**. Can you trust its labels, and can you report its count?

By the end of this lesson you can test a judge against people, read Cohen's kappa, and correct a judge's count. You need only lessons [1](01_confusion_matrix.ipynb), [2](02_roc_history.ipynb) and [6](06_uncertainty.ipynb).
"""

# %% [markdown] tags=["jupyter"]
"""
**Run the cells first:** choose Run ▸ Run All Cells. Until then, you see a still picture in place of each widget.
"""

# %%
import numpy as np
import pandas as pd

import evalkit as ek

# %% [markdown] tags=["facts"]
"""
## Twenty messages

A judge is a classifier, and we test it like any other, against labels from people. Here are twenty made-up messages. People labelled each one as spam ● or normal □. Spam is the positive class, and the judge flags a message by saying yes.

| The judge says yes | The judge says no |
|---|---|
| ●●● □□□ | ●● □□□□ □□□□ □□□□ |

**Count.** What are the judge's recall and false positive rate (FPR)? On how many messages does it agree with the people?

<details><summary>Answer</summary>

It finds 3 of the 5 spam messages, so its recall is 0.6. It flags 3 of the 15 normal ones, so its FPR is 0.2. It agrees with the people on 3 + 12 = 15 messages, which is 75%.

</details>
"""

# %% [markdown] place="kappa" tags=["facts"]
r"""
## Agreement and kappa

That 75% is called **agreement**. It is accuracy under another name, and it has the same weakness: a judge that always says no also gets 75% here.

How much agreement comes by chance? The people say yes to 5 of the 20 messages, or 25%. The judge says yes to 6, or 30%. Suppose that it said yes just as often, but at random, without reading.

- It would say yes to 30% of the spam. So both say yes to 0.25 × 0.30 = 0.075 of all the messages.
- It would say no to 70% of the normal messages. So both say no to 0.75 × 0.70 = 0.525 of all the messages.

Together that is 0.60, the **chance agreement**. A perfect judge would be 1 − 0.60 = 0.40 above chance. Ours is 0.75 − 0.60 = 0.15 above it. **Cohen's kappa** divides what the judge gains by the most that it could gain:

$$\text{kappa} = \frac{\text{agreement} - \text{chance agreement}}{1 - \text{chance agreement}} = \frac{0.75 - 0.60}{1 - 0.60} = 0.375$$

Kappa is 1 for a perfect judge, and 0 for one that guesses or always says no.
"""

# %%
ek.quiz("kappa_when_rare")

# %% [markdown]
"""
Let us calculate it, for the same judge at three base rates.
"""

# %%
recall, fpr = 0.6, 0.2
for base_rate in [0.5, 0.25, 0.02]:
    flagged = base_rate * recall + (1 - base_rate) * fpr  # Hits and false alarms.
    agreement = base_rate * recall + (1 - base_rate) * (1 - fpr)  # Hits and true negatives.
    chance = base_rate * flagged + (1 - base_rate) * (1 - flagged)
    print(f"{base_rate:.0%} spam: agreement {agreement:.0%}, kappa {(agreement - chance) / (1 - chance):.3f}")

# %% [markdown]
"""
The judge is the same in every line. It is right for 80% of the normal messages and 60% of the spam, so agreement rises when spam is rare. Kappa falls, because nearly every "yes" is now a false alarm. So neither number can be compared between data sets with different base rates. Give recall and FPR beside them.

## A real judge

Now we use real text messages, which people have labelled. Our judge is a small language model. It reads each message together with a question, the **prompt**. Its score is the probability that it gives to the answer "yes". So its own answer is "yes" when the score is 0.5 or more.

We try two prompts. `plain` asks "Is this spam?" and `detailed` asks "Is this an advertisement or a prize offer?"

Choosing a prompt or a threshold is called **tuning**. The winner has usually had some luck, so it looks too good on the messages that chose it. We therefore choose on one part of the messages, the **validation set**, and measure on another, the test set. We keep a third part, `later`, for counting.
"""

# %%
messages = ek.datasets.sms_judge()
validation, test, later = messages[:400], messages[400:1000], messages[1000:]
for prompt in ["plain", "detailed"]:
    print(f"{prompt}: AUC on validation data {ek.roc_auc(validation.spam, validation[prompt]):.2f}")

# %% [markdown]
"""
`detailed` wins, so we keep it. Next we tune a threshold on the validation set, for an FPR of at most 5%. On the test set, we compare it with the judge's own 0.5. `.at` gives the four counts at one threshold.
"""

# %%
tuned = ek.sweep(validation.spam, validation.detailed).constrained(max_fpr=0.05)
for threshold in [0.5, tuned.threshold]:
    result = ek.sweep(test.spam, test.detailed).at(threshold)
    print(f"Test set at {threshold:.2f}: recall {result.recall:.0%}, false positive rate {result.fpr:.0%}")

# %% [markdown]
"""
**The judge's own "yes" need not be the threshold that you want.** At 0.5 it flags 27% of the normal messages. The tuned threshold flags only 6% of the normal messages, but finds only 33% of the spam. This judge is too weak to trust on a single message. Can it still count?
"""

# %% [markdown] place="correct_share" tags=["facts"]
r"""
## Counting with a judge

Return to the twenty made-up messages. Of those, 25% are spam, but the judge flagged 30%. Its count leaves out the missed spam, and includes the false alarms. We can correct for both.

With no spam at all, that judge would flag 20% of the messages: its FPR. With nothing but spam, it would flag 60%: its recall. It flagged 30%, which is a quarter of the way from 20% to 60%. So a quarter of the messages are spam. This is the **corrected share**:

$$\text{corrected share} = \frac{\text{share flagged} - \text{FPR}}{\text{recall} - \text{FPR}} = \frac{0.30 - 0.20}{0.60 - 0.20} = 0.25$$
"""

# %%
ek.quiz("judge_share")

# %% [markdown] stated={"0.70": "a place to drag to"}
"""
For the real judge, we measure recall and FPR on the test set. Then we count a week of new messages. To imitate a week with more spam, we take all the spam in `later`, but only 250 of its normal messages. The widget uses their labels only to draw the true share. The shaded band is the 95% interval of the corrected share.

**Drag the threshold** from 0.30 to 0.70. Which share stays near the truth? Then drag on to 1. What happens to the interval?
"""

# %%
week = pd.concat([later[later.spam], later[~later.spam][:250]])  # concat joins two tables.
ek.widgets.CorrectedShare(labelled=(test.spam, test.detailed), counted=(week.spam, week.detailed))

# %% [markdown] stated={"77%": "the widget", "6%": "the widget", "26%": "the widget", "21%": "the widget"}
"""
<details><summary>Answer</summary>

The true share is 23%. The share flagged falls from 77% to 6%, so it says more about the threshold than about the spam. The corrected share is noisy, but stays near the truth: 26% at the start and 21% at the end.

Near a threshold of 1, the interval grows until it covers every possible share. There recall and FPR are both almost 0, so the formula would divide by almost zero. The judge is too weak to count with.

</details>

In code, `ek.corrected_share` does this. It needs only answers, not scores. Give it the people's labels, the judge's yes or no for the same messages, and its yes or no for the new ones.
"""

# %%
print(f"Share flagged {np.mean(week.detailed >= 0.5):.3f}")
print("Corrected share", ek.corrected_share(test.spam, test.detailed >= 0.5, week.detailed >= 0.5))

# %% [markdown]
"""
The interval is wide because this judge is weak and the samples are small. The correction assumes that recall and FPR are the same on the new messages. Measure them again when the messages, the prompt or the model change.

## How many cases should people label?

Recall is measured on the positives alone. They are usually the rare class, so they decide how many labels you need. Here is the interval of the recall, for a judge that finds four positives in five.
"""

# %%
for positives in [25, 100, 400]:
    missed = positives // 5
    counts = ek.Confusion(threshold=1, tp=positives - missed, fp=0, fn=missed, tn=0)  # Recall uses only tp and fn.
    print(f"{positives} positives: recall {counts.interval('recall')}")

# %% [markdown] stated={"1,000": "100 positives at one in ten"}
"""
With 100 positives, each end of the interval is within ten percentage points of the measured recall. The FPR needs as many negatives. If one message in ten is spam, that means labelling 1,000 messages. Pick them at random, and never by what the judge said.

**Exercise.** Return Cohen's kappa from the four counts. The people's labels are the truth.
"""

# %%
def kappa(tp, fp, fn, tn):
    return None  # Your answer goes here.


ek.check(kappa)

# %% [markdown]
"""
<details><summary>Hint</summary>

First find how often the people say yes, and how often the judge does. By chance they can agree on yes, or on no.

</details>
<details><summary>Solution</summary>

```python
def kappa(tp, fp, fn, tn):
    total = tp + fp + fn + tn
    people, judge = (tp + fn) / total, (tp + fp) / total
    chance = people * judge + (1 - people) * (1 - judge)
    return ((tp + tn) / total - chance) / (1 - chance)
```

</details>
"""

# %% [markdown] stated={"37%": "printed above", "24%": "printed above", "9%": "printed above", "42%": "printed above"}
"""
## What to remember

Can you trust this judge's labels? No: it misses much of the spam, and flags many normal messages. Can you report its count? Not as it is. It flagged 37% of a week's messages, and 23% were spam. Report the corrected share: 24%, with an interval from 9% to 42%.

- Test a judge against people's labels, on cases that did not choose its prompt or its threshold.
- Agreement and kappa both move with the base rate. Give recall and FPR too.
- Label about 100 cases of each class, or more.
"""

# %% [markdown]
"""
## Practise

Here is a short round of questions with fresh numbers. If you pass it, you can skip the lesson. You may stop after it: the parts below are optional.

This is the last chapter. Go back to [the map](00_start_here.ipynb), or try the course on [your own data](09_your_own_data.ipynb).
"""

# %%
ek.review(chapters=13)

# %% [markdown]
"""
## More labels, or a better judge?

The corrected share has noise from three samples: the labelled positives, the labelled negatives and the new cases. The formula divides that noise by recall − FPR, so a weak judge makes it larger.

You can try a plan before anybody labels. Below, one case in five is positive, and the judge reads 10,000 new cases. `answers` makes up a list with a given share of yes. We try 250 labels and 1,000, with a weak judge and a good one. The last line of each group is a plan with no judge: people label the same number of *new* cases, picked at random.
"""

# %%
from scipy.stats import binomtest


def answers(size, share):
    return np.arange(size) < round(size * share)


for labelled in [250, 1000]:
    positives, negatives = labelled // 5, labelled * 4 // 5
    print(f"{labelled:,} labels")
    for recall, fpr in [(0.6, 0.2), (0.96, 0.02)]:
        on_labelled = np.append(answers(positives, recall), answers(negatives, fpr))
        on_new = answers(10_000, 0.2 * recall + 0.8 * fpr)
        print(f"  Recall {recall}, FPR {fpr}: {ek.corrected_share(answers(labelled, 0.2), on_labelled, on_new)}")
    low, high = binomtest(positives, labelled).proportion_ci(method="wilson")
    print(f"  No judge: {positives / labelled:.3f} (95% interval {low:.3f} to {high:.3f})")

# %% [markdown]
"""
Four times the labels make each interval about half as wide. A better judge helps more: the good one with 250 labels beats the weak one with 1,000.

The weak judge even does worse than no judge. So if you need only one count, people can simply label a random sample. A judge is useful when it is good, or when you count again every week and cannot label each time.

## In scikit-learn

`cohen_kappa_score` takes two lists of answers. They can also come from two people. Try that on some of your cases: where people often disagree with each other, their labels have errors too, and a part of the judge's "mistakes" are theirs.
"""

# %% tags=["scikit-learn"]
from sklearn.metrics import accuracy_score, cohen_kappa_score, recall_score

# Replace these two lines with the people's labels and the judge's answers.
people = [1] * 5 + [0] * 15
judge = [1, 1, 1, 0, 0] + [1] * 3 + [0] * 12

print(f"Agreement {accuracy_score(people, judge):.0%}, kappa {cohen_kappa_score(people, judge):.3f}")
print(f"Recall {recall_score(people, judge):.0%}, FPR {1 - recall_score(people, judge, pos_label=0):.0%}")

# %% [markdown]
"""
scikit-learn has no corrected share. The cell below does the same as `ek.corrected_share`. For the interval, it tries every share of positives from 0 to 1, and works out how often the judge should then say yes. If luck can explain the distance to what the judge really did, that share fits. This is Fieller's method. The noises of separate samples are joined by adding their squares and taking the square root.

Do not use the bootstrap here. If a good judge makes no mistake on a few labelled cases, it makes none in any bootstrap sample, and the interval is far too narrow.
"""

# %% tags=["scikit-learn"]
import numpy as np
from scipy.stats import norm

# Replace these three lines with your judge's answers, as 1 for yes and 0 for no.
on_positives = np.repeat([1, 0], [80, 20])  # Cases that people labelled positive.
on_negatives = np.repeat([1, 0], [30, 270])  # Cases that people labelled negative.
on_new = np.repeat([1, 0], [480, 1520])  # The cases to count.


def corrected_share(on_positives, on_negatives, on_new):
    recall, fpr = np.mean(on_positives), np.mean(on_negatives)
    return np.clip((np.mean(on_new) - fpr) / (recall - fpr), 0, 1)


answers = on_positives, on_negatives, on_new
# One more yes and one more no: a rate of 0 or 1 in a sample is not free of noise.
sizes = np.array([len(part) + 2 for part in answers])
recall, fpr, flagged = rates = np.array([np.sum(part) + 1 for part in answers]) / sizes
recall_noise, fpr_noise, new_noise = norm.ppf(0.975) * np.sqrt(rates * (1 - rates) / sizes)

shares = np.linspace(0, 1, 100_001)
noise = np.sqrt((shares * recall_noise) ** 2 + ((1 - shares) * fpr_noise) ** 2 + new_noise**2)
fits = shares[abs(shares * recall + (1 - shares) * fpr - flagged) <= noise]

low, high = 0, 1
if np.mean(on_positives) <= np.mean(on_negatives) or recall - fpr <= np.hypot(recall_noise, fpr_noise):
    print("This judge is too weak to count with.")
elif len(fits) == 0:
    print("No share fits. The judge's recall or FPR may be different on the new cases.")
else:
    estimate = corrected_share(*answers)
    low, high = min(fits[0], estimate), max(fits[-1], estimate)
    print(f"Flagged {np.mean(on_new):.0%}, corrected {estimate:.0%}, 95% interval {low:.0%} to {high:.0%}")

# %% [markdown]
"""
## Your own data

Test your own judge. You need two tables, with 1 for yes and 0 for no. One has the people's label and the judge's answer for some random cases, which did not choose the prompt or the threshold. The other has the judge's answer for the cases to count. Each row must be a separate case. Until you change the first lines, the cell uses this chapter's messages.
"""

# %% tags=["needs-python"]
from sklearn.metrics import cohen_kappa_score, confusion_matrix

# Replace these three lines with your own tables, such as my_labelled = pd.read_csv("labelled.csv").
example = ek.datasets.sms_judge()
my_labelled = pd.DataFrame({"people": example.spam, "judge": example.detailed >= 0.5})[400:1000]
my_new = pd.DataFrame({"judge": example.detailed >= 0.5})[1000:]

my_share = ek.corrected_share(my_labelled.people, my_labelled.judge, my_new.judge)
tn, fp, fn, tp = confusion_matrix(my_labelled.people, my_labelled.judge).ravel()
my_counts = ek.Confusion(threshold=1, tp=tp, fp=fp, fn=fn, tn=tn)
print("Recall", my_counts.interval("recall"))
print("False positive rate", my_counts.interval("fpr"))
print(f"Agreement {my_counts.accuracy:.0%}, kappa {cohen_kappa_score(my_labelled.people, my_labelled.judge):.2f}, at a base rate of {my_counts.prevalence:.0%}")
print(f"Share flagged {my_new.judge.mean():.3f}")
print("Corrected share", my_share)

# %% [markdown] tags=["facts"]
"""
## Sources

- Cohen (1960). A coefficient of agreement for nominal scales. *Educational and Psychological Measurement* 20, 37–46. <https://doi.org/10.1177/001316446002000104>
- Feinstein and Cicchetti (1990). High agreement but low kappa: I. The problems of two paradoxes. *Journal of Clinical Epidemiology* 43, 543–549.
- Rogan and Gladen (1978). Estimating prevalence from the results of a screening test. *American Journal of Epidemiology* 107, 71–76. This is the corrected share.
- Fieller (1954). Some problems in interval estimation. *Journal of the Royal Statistical Society B* 16, 175–185. <https://doi.org/10.1111/j.2517-6161.1954.tb00159.x>
- Almeida, Gómez Hidalgo and Yamakami (2011). SMS Spam Collection. *UCI Machine Learning Repository*, CC BY 4.0. The judge is `google/flan-t5-base`.
"""
