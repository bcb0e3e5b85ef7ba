# %% [markdown] tags=["facts"]
"""
# 7. Calibration

A model gives a loan a score of 0.8. Do eight in ten such loans really go bad, so that they are not paid back?

By the end of this chapter you can check whether scores can be read as probabilities, repair them when they cannot, and get a threshold from the costs with no search at all.
"""

# %% [markdown] tags=["jupyter"]
"""
**Run the cells first:** choose Run ▸ Run All Cells. Until then, you see a still picture in place of each widget.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
from scipy.special import expit, logit
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict, train_test_split

import evalkit as ek

ek.plots.use_style()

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
r"""
They put the days in the same order, so AUC sees no difference between them. Nor does accuracy at 0.5. Yet when Ada says 80%, it rains on 80% of the days. When Ben says 99%, it also rains on only 80%.

Ada is **calibrated**: of the cases to which she gives probability $p$, a share $p$ turn out positive. Ben is **overconfident**: his numbers are too close to 0 and 1.

Two metrics judge the probabilities themselves. For both, lower is better.

- The **Brier score** is the mean squared gap between the probability and the outcome, 0 or 1. If Ada says 0.8 and the day stays dry, that day counts $(0.8 - 0)^2 = 0.64$.
- **Log loss**, also called cross-entropy, looks at the probability that was given to what really happened. It takes minus the natural logarithm of that, and then the mean. The natural logarithm, $\ln$ or `np.log`, is 0 at 1, and falls further below 0 as the probability gets smaller. Ada gave that dry day 0.2, which counts $-\ln 0.2 = 1.6$. Ben gave it 0.01, which counts $-\ln 0.01 = 4.6$. The surer the mistake, the larger the loss, with no upper limit.
"""

# %%
for name, p in forecasts.items():
    brier_score = np.mean((p - rain) ** 2)
    given_to_truth = np.where(rain == 1, p, 1 - p)
    print(f"{name}: Brier score {brier_score:.3f}, log loss {np.mean(-np.log(given_to_truth)):.3f}")

# %% [markdown]
"""
Ada wins both. These metrics reward a good order as well as calibration. Someone who always says 0.5 is perfectly calibrated here, because it rained on half of the days. But that forecast is useless, and its Brier score of $0.5^2 = 0.25$ is worse than Ada's.
"""

# %%
ek.quiz("confident_model")

# %% [markdown]
"""
## Which metrics reward an honest probability?

Why square the gap? The **absolute error**, the gap without its sign, looks simpler. And why not use accuracy?

Suppose that it rains on 70% of the days like today, and you know that. You may say any probability. Each chart shows your mean loss over many such days, by one metric. The error rate is 1 minus the accuracy, at the threshold 0.5.

**Predict** what you should say to get the lowest loss by each metric. Then **slide "The probability that you say"** to both ends to draw the curves. Where is each one lowest?
"""

# %%
ek.widgets.HonestForecast()

# %% [markdown]
r"""
<details><summary>Answer</summary>

The Brier score and log loss are lowest at 0.7, the truth. The absolute error keeps falling as you go on to 0.99, so it pays you to exaggerate. The error rate is the same for everything from 0.5 up, so it cannot tell an honest forecast from an exaggerated one.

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

# %% [markdown] stated={"95%": "the level"}
"""
## The reliability diagram

Real scores are nearly all different, so we sort the cases by score and cut them into groups, called bins. For each bin we plot the share that were positive against the mean probability. This is a **reliability diagram**, or calibration curve. A calibrated model follows the diagonal.

These are the real loans again. Each bin holds a tenth of them, and the vertical lines are 95% intervals.
"""

# %% alt="The credit model's reliability diagram is flatter than the diagonal: above it in the low bins, and below it in the top two."
loans = ek.datasets.credit()
reliability = ek.calibration(loans.bad, loans.logistic)
ek.plots.reliability(reliability, counts=False)
print(f"Top bin: predicted {reliability.predicted[-1]:.2f}, observed {reliability.observed[-1]:.2f}")

# %% [markdown]
"""
That answers our opening question, for this sample. In the top bin the model says 0.81, but only 0.72 of the loans go bad.

Luck alone can move a single bin a long way, so look at the pattern. The five lowest bins are all above the diagonal: these loans are riskier than the model says. The two highest are below it. The model is overconfident, like Ben but much less.
"""

# %% [markdown]
r"""
## A threshold from the costs alone

Call the cost of a miss $c_\text{FN}$, and the cost of a false alarm $c_\text{FP}$. Take a case that is positive with probability $p$.

- If you do not flag it, you miss a positive with probability $p$. On average that costs $p \times c_\text{FN}$.
- If you flag it, you raise a false alarm with probability $1 - p$. On average that costs $(1 - p) \times c_\text{FP}$.
"""

# %%
ek.quiz("five_to_one")

# %% [markdown]
r"""
As $p$ grows, the cost of not flagging rises, and the cost of flagging falls. They are equal at

$$p = \frac{c_\text{FP}}{c_\text{FP} + c_\text{FN}}$$

Above this probability, flagging is cheaper. For the loans a miss costs 5 and a false alarm 1, so the threshold is $1 / (1 + 5) = 1/6$.

Below, that threshold stays fixed while you change the probabilities without changing their order. *Underconfident* is the opposite of overconfident: the probabilities stay too close to the middle.

**Predict** which will move: the AUC, the Brier score, log loss or the cost. Then **slide "Too low ↔ too high"** to −2. **Press "Reset"**, and **slide "Underconfident ↔ overconfident"** to 3.
"""

# %%
ek.widgets.Distortion(loans.bad, loans.logistic, cost_fn=5, cost_fp=1)

# %% [markdown] stated={"991": "the widget", "700": "the widget", "699": "the widget"}
"""
<details><summary>Answer</summary>

AUC never moves, because the order never changes. The other three numbers do. The cost starts at 547. With probabilities that are too low it rises to 991, which is worse than the 700 of flagging every loan. With overconfident probabilities it rises to 699.

</details>
"""

# %% [markdown]
"""
The formula needs calibrated probabilities. Chapter 4's simulated fraud scores lie between 0 and 1, but they were never probabilities. There a miss cost 10,000 and a false alarm 10. See what the formula does with those scores.
"""

# %%
random = np.random.RandomState(42)
# beta draws numbers from 0 to 1: mostly low for genuine payments, and mostly high for fraud.
fraud_scores = np.concatenate([random.beta(2, 8, 9900), random.beta(6, 2, 100)])
is_fraud = np.array([0] * 9900 + [1] * 100)
outcome = ek.sweep(is_fraud, fraud_scores).at(10 / (10 + 10_000))
print(f"{outcome.flagged:,} of 10,000 flagged, at a cost of {outcome.cost(10_000, 10):,.0f}")

# %% [markdown]
r"""
It flags almost everyone, and costs about 99,000. With such scores, search for the threshold as chapter 4 did, or repair them first. To repair them we need a new scale.

## Odds and log-odds

**Step 1.** The **odds** of a probability $p$ are $p / (1 - p)$. A probability of 0.8 has odds of $0.8 / 0.2 = 4$: four positives for each negative. To go back, divide the odds by one more than the odds: $4 / 5 = 0.8$.

**Step 2.** The natural logarithm of the odds is the **log-odds**, or **logit**. For 0.8 it is $\ln 4 = 1.39$. In SciPy, `logit` turns a probability into log-odds, and `expit` turns it back.
"""

# %%
for p in [0.01, 0.2, 0.5, 0.8, 0.99]:
    print(f"Probability {p:.2f}   odds {p / (1 - p):5.2f}   log-odds {logit(p):5.2f}")

# %% [markdown]
r"""
On this scale, 0 means that both outcomes are equally likely. The further from 0, the surer the forecast, and there is no limit on either side.

Now compare our forecasters. Ada's log-odds are −1.39 and 1.39. Ben's are −4.60 and 4.60. Multiply Ben's by 0.3, and he becomes almost exactly Ada. One multiplication has repaired him!

## Repairing probabilities

**Step 3.** In general, we multiply the log-odds by one number, the **slope**, and add another, the **intercept**:

$$\text{new log-odds} = \text{slope} \times \text{old log-odds} + \text{intercept}$$

Finding the slope and the intercept that fit the outcomes best is exactly what a logistic regression does. Repairing probabilities is called **recalibration**, and this way of doing it is **Platt scaling**. The last widget used the same formula to spoil the probabilities.

The fitted slope is also a measurement, the **calibration slope**. A calibrated model needs no repair, so its slope is 1. An overconfident model needs a slope under 1, as Ben did, to make it less sure. Here it is for the loans, with a bootstrap interval as in chapter 6.
"""

# %%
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

Naive Bayes is a much worse case. On the breast tumours it ranks well, but almost all its probabilities are very close to 0 or 1. A repair is itself a small model, so we must judge it on cases that it was not fitted on. `cross_val_predict` does this: it repairs each fold with a slope and an intercept from the other four.
"""

# %%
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

## Optional: decision curves

You can skip this section. It is for cases where people disagree about the costs, as doctors and patients often do.

The costs gave us a threshold, and a threshold also tells us the costs. At a risk of 0.2, there are four good loans for each bad one. So a lender who starts to refuse loans there accepts four false alarms to catch one bad loan. For that lender, a false alarm cancels a quarter of a true positive. With threshold $t$, the fraction is the odds, $t / (1 - t)$. **Net benefit** counts the true positives that are left, per case:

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

`CalibratedClassifierCV` fits a model and recalibrates it on held-out folds. Its default method, "sigmoid", fits a smooth curve, as Platt scaling does. The **isotonic** method fits rising steps. Let us try both on naive Bayes.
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
The sigmoid method lowers the log loss from 0.65 to 0.22. (The folds differ from ours above, so the starting number differs a little.) Our own repair did better, because for `GaussianNB`, scikit-learn fits the curve to the probabilities, and not to their log-odds.

The isotonic method does worse here, with 0.27. Its steps can reach exactly 0 or 1, and on 2 tumours it is that sure and wrong. Their loss is really infinite, but scikit-learn counts a large fixed number instead. Even so, those two make nearly half of the log loss. Steps can follow any rising shape, but they need more data. After any recalibration, check the log loss and the AUC again.
"""

# %% [markdown]
"""
## Exercises
"""

# %% [markdown]
"""
**Exercise 1.** Return the Brier score.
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

# %% [markdown]
"""
**Exercise 2.** Return the probability at which flagging and not flagging cost the same on average.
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

# %% [markdown]
"""
## What to remember

- AUC judges the order. Calibration asks whether the numbers mean what they say.
- Look at the reliability diagram, and compare models by Brier score or log loss. Both reward an honest probability, and accuracy and the absolute error do not. A calibration slope under 1 means overconfidence.
- The costs give the threshold directly, but only if the scores are calibrated.
- Rebalancing distorts probabilities. Recalibration repairs them. Fit it on cases that the model was not fitted on.
"""

# %% [markdown]
"""
## Your own data

Before you move anything, see whether your points lie near the diagonal. Then try to lower the log loss with the two sliders. If it falls clearly, recalibrate your model, and check the result on other cases.
"""

# %% tags=["needs-python"]
from IPython.display import display

mine = ek.my_data()
if mine.is_probability:
    if mine.prevalence is not None:
        print("This demo cannot use the base rate that is set. It shows the share of positives in the file.")
    display(ek.widgets.Distortion(mine.y_true, mine.y_score, *mine.costs(), cluster=mine.cluster, **mine.options))
else:
    print("Your scores are not probabilities, so there is no calibration to check.")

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
