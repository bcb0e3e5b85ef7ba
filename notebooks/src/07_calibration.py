# %% [markdown] tags=["facts"]
"""
# 7. Calibration

A model gives a loan a score of 0.8. A bad loan is one that is not paid back. Are eight in ten loans with that score really bad?

By the end of this chapter you can check whether scores can be read as probabilities. When they can, you can get a threshold from the costs with no search at all.
"""

# %% [markdown] tags=["jupyter"]
"""
**Run the cells first:** choose Run ▸ Run All Cells. Until then, you see a still picture in place of each widget.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np

import evalkit as ek

ek.plots.use_style()  # The course's colours and fonts for charts.

# %% [markdown]
"""
## Two weather forecasters

Here are twenty made-up days. It rained on 2 of the first ten and on 8 of the last ten. Ada gave a 20% chance of rain for each of the first ten days, and 80% for the rest. Ben likes to sound sure, and said 1% and 99%.
"""

# %%
rain = np.array([1, 1, 0, 0, 0, 0, 0, 0, 0, 0] + [1, 1, 1, 1, 1, 1, 1, 1, 0, 0])
ada = np.array([0.2] * 10 + [0.8] * 10)
ben = np.array([0.01] * 10 + [0.99] * 10)
forecasts = {"Ada": ada, "Ben": ben}
for name, p in forecasts.items():
    print(f"{name}: AUC {ek.roc_auc(rain, p):.2f}, accuracy {np.mean((p >= 0.5) == rain):.2f}")

# %% [markdown]
"""
They put the days in the same order, so AUC sees no difference between them. Nor does accuracy at 0.5. Yet when Ada says 80%, it rains on 80% of the days. When Ben says 99%, it also rains on only 80%.

Ada is **calibrated**: among the cases to which she gives a probability $p$, the share of positives is $p$. Ben is **overconfident**: his numbers are too close to 0 and 1.

To see the difference, we need a metric that judges the probabilities themselves. For each case, take the gap between the probability and the outcome (the label, 0 or 1), and square it. If Ada says 0.8 and the day stays dry, that gives $(0.8 - 0)^2 = 0.64$. The mean over all cases is the **Brier score**. Lower is better.
"""

# %%
for name, p in forecasts.items():
    print(f"{name}: Brier score {np.mean((p - rain) ** 2):.3f}")

# %% [markdown]
"""
Ada wins. The Brier score rewards a good order as well as calibration. Someone who always says 0.5 is perfectly calibrated here, because it rained on half of the days. But that forecast is useless, and its Brier score of $0.5^2 = 0.25$ is worse than Ada's.
"""

# %%
ek.quiz("confident_model")

# %% [markdown] stated={"100": "a tenth of the loans"}
"""
## The reliability diagram

To check Ada, we took the days with the same forecast, and counted how many had rain. Real scores are nearly all different, so we sort the cases by score and cut them into groups, called **bins**.

These are the real loans of chapter 3. Each bin holds a tenth of them, which is 100 loans. `nlargest` picks the rows with the highest scores: the top bin.
"""

# %%
loans = ek.datasets.credit()
top = loans.nlargest(len(loans) // 10, "logistic")
print(f"Top bin: predicted {top.logistic.mean():.2f}, observed {top.bad.mean():.2f}")

# %% [markdown] stated={"95%": "the level"}
"""
The model says 0.81 on average, but the share of bad loans in this bin is only 0.72. That gives one point, with the mean probability on the horizontal axis and the share of positives on the vertical axis.

The points of all the bins make a **reliability diagram**, or calibration curve. A calibrated model follows the diagonal. The vertical lines are 95% intervals.
"""

# %% alt="The credit model's reliability diagram is flatter than the diagonal: above it in the low bins, and below it in the top two."
ek.plots.reliability(ek.calibration(loans.bad, loans.logistic), counts=False)
plt.show()

# %% [markdown] place="read_reliability"
r"""
Luck alone can move a single bin a long way, so look at the pattern:

| The points lie | The probabilities are |
|---|---|
| Below the diagonal | Too high: there are fewer positives than the model says |
| Above the diagonal | Too low: there are more positives than the model says |
| Above it at the left, and below it at the right | **Overconfident**: too close to 0 and 1 |
| Below it at the left, and above it at the right | **Underconfident**: too close to the middle |

Here the five lowest bins are all above the diagonal, and the two highest are below it. That is the third pattern: the model is overconfident, but much less so than Ben.

## A threshold from the costs alone

Why does this matter? Chapter 4 searched for the cheapest threshold. With calibrated scores, you can calculate it.

Call the cost of a miss $c_\text{FN}$, and the cost of a false alarm $c_\text{FP}$. Take a case that is positive with probability $p$. To see what it costs on average, imagine many such cases: a share $p$ of them are positive, and the rest are negative.

- If you do not flag it, you miss a positive with probability $p$. On average that costs $p \times c_\text{FN}$.
- If you flag it, you raise a false alarm with probability $1 - p$. On average that costs $(1 - p) \times c_\text{FP}$.
"""

# %%
ek.quiz("five_to_one")

# %% [markdown] place="cost_threshold"
r"""
As $p$ grows, the cost of not flagging rises, and the cost of flagging falls. They are equal at

$$p = \frac{c_\text{FP}}{c_\text{FP} + c_\text{FN}}$$

Above this probability, flagging is cheaper. The loans come with costs: 5 for a miss, which is a bad loan accepted, and 1 for a false alarm, which is a good loan refused. So the threshold is $1 / (1 + 5) = 1/6$.

You can check that. At $p = 1/6$, not flagging costs $1/6 \times 5$, and flagging costs $5/6 \times 1$. The two are equal.

Below, that threshold stays fixed while you change the probabilities without changing their order. The widget also shows **log loss**. Like the Brier score, it judges probabilities, and lower is better. An optional part explains it. The small numbers in the diagram count the loans in each bin.

**Predict** which will move: the AUC, the Brier score, log loss or the cost. Then **slide "Too low ↔ too high"** to −2. **Press "Reset"**, and **slide "Underconfident ↔ overconfident"** to 3.
"""

# %%
ek.widgets.Distortion(loans.bad, loans.logistic, cost_fn=5, cost_fp=1)

# %% [markdown] stated={"991": "the widget", "700": "the widget", "699": "the widget"}
"""
<details><summary>Answer</summary>

AUC never moves, because the order never changes. The other three numbers do. The cost starts at 547. With probabilities that are too low it rises to 991, which is worse than having no model: flagging every loan gives 700 false alarms, and so costs 700. With overconfident probabilities the cost rises to 699.

</details>

## When scores are not calibrated

The formula needs calibrated probabilities. Chapter 4's simulated fraud scores lie between 0 and 1, but they were never probabilities. There a miss cost 10,000 and a false alarm 10. See what the formula does with those scores.
"""

# %%
random = np.random.RandomState(42)
# beta draws numbers from 0 to 1: mostly low for genuine payments, and mostly high for fraud.
fraud_scores = np.concatenate([random.beta(2, 8, 9900), random.beta(6, 2, 100)])
is_fraud = np.array([0] * 9900 + [1] * 100)
outcome = ek.sweep(is_fraud, fraud_scores).at(10 / (10 + 10_000))
print(f"{outcome.flagged:,} of 10,000 flagged, at a cost of {outcome.cost(10_000, 10):,.0f}")

# %% [markdown] stated={"0.99": "Ben's forecast", "21,000": "chapter 4"}
"""
The formula flags almost everyone, and costs about 99,000. The threshold that chapter 4 found costs about 21,000 in a new month. With such scores, search for the threshold as chapter 4 did, or repair them first.

Ben is easy to repair: whenever he says 0.99, read 0.8. A model is repaired in the same way. On validation cases, learn what share of positives each score really stands for, and use that share in place of the score. This is called **recalibration**.

A model is calibrated for one base rate only. Suppose that a score of 0.5 goes to one bad loan for each good one, as it should. Another bank has the same kinds of loan, but three times as many good ones. There, that score goes to one bad loan for three good ones, so it means one in four. When positives become rarer in this way, all the probabilities are too high.

## Exercise

Return the probability at which flagging and not flagging cost the same on average. `cost_fn` is the cost of one miss, and `cost_fp` is the cost of one false alarm.
"""

# %%
def break_even(cost_fn, cost_fp):
    return None  # Your answer goes here.


ek.check(break_even)

# %% [markdown]
"""
<details><summary>Hint</summary>

Solve `p * cost_fn == (1 - p) * cost_fp` for `p`. With equal costs you should get one half.

</details>
<details><summary>Solution</summary>

```python
def break_even(cost_fn, cost_fp):
    return cost_fp / (cost_fp + cost_fn)
```

</details>
"""

# %% [markdown] stated={"0.8": "the opening question"}
"""
## What to remember

A score of 0.8 means eight in ten only if the model is calibrated. For these loans it means about seven in ten.

- AUC judges the order. Calibration asks whether the numbers mean what they say.
- Look at the reliability diagram, and compare probabilities by their Brier score.
- The costs give the threshold directly, but only if the scores are calibrated.
"""

# %% [markdown]
"""
## Practise

Here is a short round of questions with fresh numbers. If you pass it, you can skip the lesson. You may stop after it: the parts below are optional.

Next: [8. Choosing a metric](08_choosing_a_metric.ipynb).
"""

# %%
ek.review(chapters=7)

# %% [markdown]
r"""
## Which metrics reward an honest probability?

The Brier score squares the gap. Why? The **absolute error**, the gap without its sign, looks simpler. And why not use accuracy, or log loss? First, here is what log loss is.

**Log loss**, also called cross-entropy, looks at the probability that was given to what really happened. If that was 1, the loss is 0. Each time that this probability is halved, the loss grows by the same step, about 0.69. The function that does this is minus the **natural logarithm**, written $-\ln$ or `-np.log`.
"""

# %%
for given in [1, 0.5, 0.25, 0.125, 0.01]:
    print(f"Probability given to what happened {given}: loss {0 - np.log(given):.2f}")

# %% [markdown]
"""
The surer the mistake, the larger the loss, with no upper limit. Log loss is the mean of these losses. On a rainy day, the probability given to what happened is the forecast. On a dry day, it is 1 minus the forecast.
"""

# %%
for name, p in forecasts.items():
    given_to_truth = np.where(rain == 1, p, 1 - p)
    print(f"{name}: log loss {np.mean(-np.log(given_to_truth)):.3f}")

# %% [markdown]
"""
Ada wins again. Now compare all four metrics.

Suppose that it rains on 70% of the days like today, and you know that. You may say any probability. Each chart shows your mean loss over many such days, by one metric. The error rate is 1 minus the accuracy, at the threshold 0.5.

**Predict** what you should say to get the lowest loss by each metric. Then **slide "The probability that you say"** to both ends to draw the curves. Where is each one lowest?
"""

# %%
ek.widgets.HonestForecast()

# %% [markdown]
r"""
<details><summary>Answer</summary>

The Brier score and log loss are lowest at 0.7, the truth. The absolute error keeps falling as you go on to 0.99, so it rewards you for exaggerating. The error rate is the same for everything from 0.5 up, so it cannot tell an honest forecast from an exaggerated one.

</details>

If you say $q$, your gap is $1 - q$ on the rainy days, and $q$ on the dry days. Here are the means.
"""

# %%
for q in [0.6, 0.7, 0.8, 0.99]:
    absolute = 0.7 * (1 - q) + 0.3 * q
    squared = 0.7 * (1 - q) ** 2 + 0.3 * q**2
    print(f"Say {q:.2f}: absolute error {absolute:.3f}, Brier score {squared:.3f}")

# %% [markdown]
"""
With the absolute error, each step up gains as much on a rainy day as it loses on a dry day. Rainy days are more common, so every step up helps you. Squaring makes a step cost more where the gap is already large. Above 0.7, the loss on the dry days is greater than the gain on the rainy days. The logarithm has the same effect.

A metric that is best, on average, only at the true probability is called a **strictly proper scoring rule**. Use one whenever you compare probabilities.
"""

# %%
ek.quiz("rare_rain")

# %% [markdown]
"""
**Exercise.** Return the Brier score. `y_true` holds the labels, and `y_prob` holds the probabilities.
"""

# %%
def brier(y_true, y_prob):
    return None  # Your answer goes here.


ek.check(brier)

# %% [markdown]
"""
<details><summary>Hint</summary>

Take the gap between each probability and its outcome. Square first, then average.

</details>
<details><summary>Solution</summary>

```python
def brier(y_true, y_prob):
    return np.mean((y_prob - y_true) ** 2)
```

</details>
"""

# %% [markdown] stated={"0.69": "ln 2"}
r"""
## Repairing probabilities

In the lesson we repaired Ben by hand, as he used only two numbers. A model uses many, so we need a formula. It is simplest on a new scale, which we reach in two steps.

**Step 1.** The **odds** of a probability $p$ are $p / (1 - p)$. A probability of 0.8 has odds of $0.8 / 0.2 = 4$: four positives for each negative. To go back, divide the odds by one more than the odds: $4 / 5 = 0.8$.

**Step 2.** Odds are not symmetric: 0.8 has odds of 4, but 0.2 has odds of 1/4. The **natural logarithm**, written $\ln$, makes them symmetric. It turns 1 into 0, and each doubling of a number adds about 0.69 to its logarithm. So $\ln 4 = 1.39$, which is two doublings, and $\ln (1/4) = -1.39$, which is two halvings.

The logarithm of the odds is the **log-odds**, or **logit**. In SciPy, `logit` turns a probability into log-odds, and `expit` turns it back.
"""

# %%
from scipy.special import expit, logit

for p in [0.01, 0.2, 0.5, 0.8, 0.99]:
    print(f"Probability {p:.2f}   odds {p / (1 - p):5.2f}   log-odds {logit(p):5.2f}")

# %% [markdown]
r"""
On this scale, 0 means that both outcomes are equally likely. The further from 0, the surer the forecast, and there is no limit on either side.

Now compare our forecasters. Ada's log-odds are −1.39 and 1.39. Ben's are −4.60 and 4.60. Multiply Ben's by 0.3, and he becomes almost exactly Ada. One multiplication has repaired him!

**Step 3.** In general, we multiply the log-odds by one number, the **slope**, and add another, the **intercept**:

$$\text{new log-odds} = \text{slope} \times \text{old log-odds} + \text{intercept}$$

Finding the slope and the intercept that fit the outcomes best is exactly what a logistic regression does. This way of recalibrating is called **Platt scaling**. The lesson's widget used the same formula to spoil the probabilities.

The fitted slope is also a measurement, the **calibration slope**. A calibrated model needs no repair, so its slope is 1. An overconfident model needs a slope under 1, as Ben did, to make it less sure. Here it is for the loans, with a bootstrap interval as in chapter 6.
"""

# %%
from sklearn.linear_model import LogisticRegression


def fit_platt(y_true, p):
    log_odds = logit(p).to_frame()  # A table with one column, as scikit-learn expects.
    fitted = LogisticRegression(C=np.inf).fit(log_odds, y_true)  # C=np.inf: do not shrink the slope.
    return fitted.coef_[0, 0], fitted.intercept_[0]


slope, intercept = fit_platt(loans.bad, loans.logistic)
print(f"Slope {slope:.2f}, intercept {intercept:.2f}")
print(f"A score of 0.8 becomes {expit(slope * logit(0.8) + intercept):.2f}")
print(f"Mean probability {loans.logistic.mean():.2f}, share of bad loans {loans.bad.mean():.2f}")

# %%
slopes = []
for seed in range(500):
    sample = loans.sample(frac=1, replace=True, random_state=seed)
    slopes.append(fit_platt(sample.bad, sample.logistic)[0])
low, high = np.percentile(slopes, [2.5, 97.5])
print(f"95% interval for the slope: {low:.2f} to {high:.2f}")

# %% [markdown]
r"""
The slope is 0.75, and its whole interval is below 1. So the model really is overconfident. A score of 0.8 has log-odds $1.39$, which become $0.75 \times 1.39 - 0.15 = 0.89$. That is a probability of 0.71, close to what we observed in the top bin.

The intercept is below 0, but that does not mean that the probabilities are too high overall: it was fitted together with the slope. To check the overall level, compare the mean probability with the share of positives. This is called **calibration in the large**, and here both are 0.30. (The "calibration intercept" in medical papers checks the same thing. It is fitted with the slope held at 1.)

Naive Bayes is far more overconfident. On the breast tumours it ranks well, but almost all its probabilities are very close to 0 or 1. A repair is itself a small model, so we must judge it on cases that it was not fitted on. `cross_val_predict` does this: it splits the cases into five parts, and repairs each part with a slope and an intercept from the other four.
"""

# %%
from sklearn.model_selection import cross_val_predict

tumours = ek.datasets.breast_cancer()
naive = tumours.naive_bayes.clip(1e-15, 1 - 1e-15)  # Exactly 0 or 1 has no log-odds.
platt = LogisticRegression(C=np.inf)
both_classes = cross_val_predict(platt, logit(naive).to_frame(), tumours.malignant, method="predict_proba")
versions = {"Naive Bayes": tumours.naive_bayes, "Recalibrated": both_classes[:, 1]}
for name, p in versions.items():
    result = ek.calibration(tumours.malignant, p)
    print(f"{name}: AUC {ek.roc_auc(tumours.malignant, p):.3f}, log loss {result.log_loss:.2f}")

# %% [markdown]
"""
The log loss falls from 0.60 to 0.15, and the AUC stays about the same. Platt scaling makes the numbers mean what they say. It does not make the order any better.

## What rebalancing does

When positives are rare, people often advise you to **rebalance** the training set: to copy positives, drop negatives or use weights, until both classes count equally.
"""

# %%
ek.quiz("balanced_classes")

# %% [markdown]
"""
Let us test that advice on simulated cases. `make_classification` makes them, and our settings ask for rare positives that are hard to find. We fit the same model twice, once with `class_weight="balanced"`, and judge both fits on a test set.
"""

# %%
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

X, y = make_classification(40_000, weights=[0.985], n_clusters_per_class=1, class_sep=0.6, random_state=0)
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.5, stratify=y, random_state=0)
print(f"Simulated cases, {y_test.mean():.0%} positive")
for name, weights in {"As it is": None, "Rebalanced": "balanced"}.items():
    model = LogisticRegression(class_weight=weights).fit(X_train, y_train)
    p = model.predict_proba(X_test)[:, 1]
    print(f"{name}: AUC {ek.roc_auc(y_test, p):.2f}, mean predicted risk {p.mean():.0%}")

# %% [markdown]
r"""
The AUC has hardly moved, but the mean predicted risk has jumped from 2% to 37%. Other kinds of model can react differently, so measure. If you only want to flag more cases, keep the calibrated probabilities and lower the threshold.

## Decision curves

People may disagree about the costs, as doctors and patients often do. Then we need to judge a model for many costs at once.

The costs gave us a threshold, and a threshold also tells us the costs. At a risk of 0.2, there are four good loans for each bad one. So a lender who starts to refuse loans there accepts four false alarms to catch one bad loan. For that lender, a false alarm cancels a quarter of a true positive. With threshold $t$, the fraction is $t / (1 - t)$. **Net benefit** counts the true positives that are left, per case:

$$\text{net benefit} = \frac{\text{TP} - \text{FP} \times t / (1 - t)}{\text{number of cases}}$$
"""

# %%
t = 0.2
model_at_t = ek.sweep(loans.bad, loans.logistic).at(t)
rules = {"The model": (model_at_t.tp, model_at_t.fp), "Flagging everyone": (300, 700)}
for name, (tp, fp) in rules.items():
    print(f"{name}: TP {tp}, FP {fp}, net benefit {(tp - fp * t / (1 - t)) / len(loans):.3f}")

# %% [markdown] stated={"174": "0.174 of 1,000"}
r"""
The model's net benefit is $(243 - 277 / 4) / 1000 = 0.174$. In this sample, that is as good as catching 174 of the bad loans with no false alarm at all. Flagging everyone gives 0.125, and flagging nobody always gives 0.

Net benefit depends on the base rate. This sample has far more bad loans than a real bank has, as [chapter 8](08_choosing_a_metric.ipynb) explains. For a real decision, measure it on cases with the real share of positives.

Net benefit drawn for every threshold is a **decision curve**.
"""

# %% alt="The credit model's net benefit is above both flagging everyone and flagging nobody for thresholds from about 0.1 to 0.7."
ek.plots.net_benefit(ek.net_benefit(loans.bad, loans.logistic))
plt.show()

# %% [markdown]
"""
Find your own threshold on the horizontal axis. If the model's curve is above both grey lines there, the model helps on cases like these. At the far right, the curve is below zero: there a lender does better by refusing nobody.

## In scikit-learn

First, the two metrics and the reliability diagram, for simulated probabilities that are calibrated.
"""

# %% alt="scikit-learn's reliability diagram for the simulated probabilities. Its ten points lie near the diagonal." tags=["scikit-learn"]
import matplotlib.pyplot as plt
import numpy as np
from sklearn.calibration import CalibrationDisplay
from sklearn.metrics import brier_score_loss, log_loss

# Replace these three lines with your own probabilities and labels.
rng = np.random.default_rng(0)
y_prob = rng.random(1000)
y_true = rng.random(1000) < y_prob

print(f"Brier score {brier_score_loss(y_true, y_prob):.3f}")
print(f"Log loss {log_loss(y_true, y_prob):.3f}")
CalibrationDisplay.from_predictions(y_true, y_prob, n_bins=10, strategy="quantile")
plt.show()

# %% [markdown]
"""
- All three need probabilities, and not the 0 and 1 that `predict` returns.
- By default the diagram has five bins of equal width, and some may be almost empty. `strategy="quantile"` gives them equal numbers of cases. It draws no intervals.

`CalibratedClassifierCV` fits a model, and recalibrates it on cases that it kept out of the fit. Its default method, "sigmoid", fits a smooth curve from the scores to the probabilities. The **isotonic** method fits rising steps. Let us try both on naive Bayes, with the breast tumours.
"""

# %% tags=["scikit-learn"]
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import log_loss
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import GaussianNB

# Replace these two lines with your own features and labels.
X, diagnosis = load_breast_cancer(return_X_y=True)
y = diagnosis == 0  # In this data set, 0 means malignant.

models = {
    "Naive Bayes": GaussianNB(),
    "Sigmoid": CalibratedClassifierCV(GaussianNB()),
    "Isotonic": CalibratedClassifierCV(GaussianNB(), method="isotonic"),
}
for name, model in models.items():
    p = cross_val_predict(model, X, y, method="predict_proba")[:, 1]
    print(f"{name}: log loss {log_loss(y, p):.2f}, sure and wrong on {sum(abs(p - y) == 1)} cases")

# %% [markdown]
"""
The sigmoid method lowers the log loss from 0.65 to 0.22. (The part "Repairing probabilities" does better still, because it fits its curve to the log-odds. For `GaussianNB`, scikit-learn fits it to the probabilities.)

The isotonic method does worse here, with 0.27. Its steps can reach exactly 0 or 1, and on 2 tumours it is that sure and wrong. Their loss is really infinite, but scikit-learn counts a large fixed number instead. Even so, those two make nearly half of the log loss. Steps can follow any rising shape, but they need more data. After any recalibration, check the log loss and the AUC again.
"""

# %% [markdown]
"""
## Your own data

Before you move anything, see whether your points lie near the diagonal. If the real share of positives is lower than in the file, as it is for the example loans, the probabilities will be too high for real use. Try to lower the log loss with the two sliders. If it falls clearly, recalibrate your model, and check the result on other cases.
"""

# %% tags=["needs-python"]
from IPython.display import display

mine = ek.my_data()
if mine.is_probability:
    display(ek.widgets.Distortion(
        mine.y_true, mine.y_score, *mine.costs(), threshold=mine.threshold,
        prevalence=mine.prevalence, cluster=mine.cluster, **mine.options,
    ))
else:
    print("A check of calibration needs a probability in every row, which your data does not have.")

# %% [markdown] tags=["facts"]
"""
## Sources

- Brier (1950). Verification of forecasts expressed in terms of probability. *Monthly Weather Review* 78, 1–3. <https://doi.org/10.1175/1520-0493%281950%29078%3C0001:VOFEIT%3E2.0.CO;2>
- Platt (1999). Probabilistic outputs for support vector machines and comparisons to regularized likelihood methods. In *Advances in Large Margin Classifiers*, 61–74. MIT Press.
- Elkan (2001). The foundations of cost-sensitive learning. *Proceedings of IJCAI*, 973–978.
- Gneiting and Raftery (2007). Strictly proper scoring rules, prediction, and estimation. *Journal of the American Statistical Association* 102, 359–378.
- Vickers and Elkin (2006). Decision curve analysis: a novel method for evaluating prediction models. *Medical Decision Making* 26, 565–574. <https://doi.org/10.1177/0272989X06295361>
- Van Calster, McLernon, van Smeden, Wynants and Steyerberg (2019). Calibration: the Achilles heel of predictive analytics. *BMC Medicine* 17, 230. <https://doi.org/10.1186/s12916-019-1466-7>
- Van den Goorbergh, van Smeden, Timmerman and Van Calster (2022). The harm of class imbalance corrections for risk prediction models: illustration and simulation using logistic regression. *Journal of the American Medical Informatics Association* 29, 1525–1534. <https://doi.org/10.1093/jamia/ocac093>
- The tumours and the loans are credited in chapters 1 and 3.

Next: [8. Choosing a metric](08_choosing_a_metric.ipynb).
"""
