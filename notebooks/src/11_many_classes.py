# %% [markdown] stated={"11": "the chapter's number"}
"""
# 11. Many classes

A camera in a garden takes a photo of each animal that passes, and a model names it: cat, dog or fox. The model is right three times out of four. You keep chickens, and foxes eat chickens, so you care most about the fox. Is this model good enough?

By the end of this lesson you can read a confusion matrix of any size, find the precision and recall of each class, and say what an average hides.
"""

# %% [markdown] tags=["jupyter"]
"""
**Run the cells first:** choose Run ▸ Run All Cells. Until then, you see a still picture in place of each widget.
"""

# %%
import numpy as np
import pandas as pd
from sklearn.datasets import load_digits
from sklearn.metrics import accuracy_score, balanced_accuracy_score, confusion_matrix
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import GaussianNB

import evalkit as ek

# %% [markdown]
"""
## Twenty photos

A problem with more than two classes is called **multiclass**. The model gives each class a score, and usually predicts the class with the highest score. So there is no single threshold to drag.

With *k* classes, the confusion matrix has *k* rows and *k* columns. As before, a row is the truth and a column is the prediction. Here are twenty made-up photos.
"""

# %%
animals = ["Cat", "Dog", "Fox"]  # Classes 0, 1 and 2.
truth = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2]
guess = [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 0, 1, 1, 2]

matrix = confusion_matrix(truth, guess)
print(pd.DataFrame(matrix, index=animals, columns=animals))
print(f"Accuracy: {np.trace(matrix)} / {matrix.sum()} = {accuracy_score(truth, guess)}")

# %% [markdown]
"""
The right answers are on the **diagonal**, from the top left to the bottom right, and `np.trace` adds them up. Every other cell is one kind of mistake. For example, the 2 in the last row counts foxes that were called dogs.
"""

# %% [markdown] place="one_against_rest"
"""
## One class against the rest

To judge the model on foxes, call the fox positive and every other animal negative. This is called **one against the rest**, or one-vs-rest. It gives the four counts of [chapter 1](01_confusion_matrix.ipynb).

**Count** the fox's TP, FP, FN and TN in the matrix. Then **press Fox** to check. The widget colours each cell by the count that it belongs to.
"""

# %%
ek.widgets.ManyClasses(matrix, animals)

# %% [markdown]
"""
<details><summary>Answer</summary>

TP is the fox's cell on the diagonal: 1. FN is the rest of its row: 3 foxes were missed. FP is the rest of its column: 1 dog was called a fox. TN is everything else: 15. The fox's recall is 1 / 4 = 0.25, so the model misses most foxes.

</details>
"""

# %%
ek.quiz("cat_called_dog")

# %% [markdown]
"""
A class's row holds its TP and FN, and its column holds its TP and FP. So recall divides the diagonal cell by the sum of the *row*, and precision divides it by the sum of the *column*. NumPy does this for all the classes at once. The F1 score is that of chapter 1, here calculated from precision and recall. The number of true cases of a class is called its **support**.
"""

# %%
right = np.diag(matrix)  # The cells on the diagonal.
support = matrix.sum(axis=1)  # axis=1 adds up each row, and axis=0 each column.
recall = right / support
precision = right / matrix.sum(axis=0)
f1 = 2 * precision * recall / (precision + recall)
print(pd.DataFrame({"Precision": precision, "Recall": recall, "F1": f1, "Support": support}, index=animals).round(2))

# %% [markdown] place="macro_average" stated={"20": "the photos"}
r"""
## Two ways to average

People often want one number, not one for each class. The **macro average** is the ordinary mean over the classes. Every *class* counts equally, even a rare one. The macro average of the three recalls is the **macro recall**, also called **balanced accuracy**:

$$\frac{0.90 + 0.83 + 0.25}{3} = 0.66$$

The **weighted average** counts each class as many times as it has cases. Every *case* counts equally, so the weighted recall is just the accuracy:

$$\frac{10 \times 0.90 + 6 \times 0.83 + 4 \times 0.25}{20} = 0.75$$

You can average precision or F1 in the same two ways.
"""

# %%
print(f"Macro recall {recall.mean():.3f}, weighted recall {np.average(recall, weights=support):.3f}")
print(f"Macro F1 {f1.mean():.3f}, weighted F1 {np.average(f1, weights=support):.3f}")

# %% [markdown] stated={"10%": "a place to slide to", "0.4": "a tenth of the foxes"}
"""
## Make one class rare

Real foxes are much rarer than this. Here is the same widget again. Its slider makes the chosen class rarer, and does not change the model. At 10%, every count in that class's row is divided by ten, so the four foxes count as 0.4.

**Predict:** if foxes become rare, does the accuracy rise or fall? Does the macro recall? Then **press Fox**, and **slide "Cases of this class kept" to 10%**.
"""

# %%
ek.widgets.ManyClasses(matrix, animals)

# %% [markdown] stated={"0.860": "in the widget", "0.500": "in the widget", "0.091": "in the widget", "0.632": "in the widget", "0.878": "in the widget"}
"""
<details><summary>Answer</summary>

The accuracy rises from 0.750 to 0.860, and the weighted F1 from 0.731 to 0.878. But the model is no better: its hardest class just matters less. Macro recall stays at 0.661, because no class's recall has changed.

The fox's precision falls from 0.500 to 0.091. There are fewer foxes to find, and as many dogs as before are called foxes. This is the effect of the base rate from [chapter 5](05_roc_vs_pr.ipynb). Macro F1 includes that precision, so it falls from 0.649 to 0.632.

</details>
"""

# %% [markdown]
"""
## Real handwriting

scikit-learn comes with small pictures of handwritten digits, 0 to 9. We use a simple model, naive Bayes (`GaussianNB`). With `cross_val_predict`, each picture is scored by a copy of the model that was not fitted on it. The result has a row for each picture, and a column of scores for each digit.
"""

# %%
pixels, digit = load_digits(return_X_y=True)
probabilities = cross_val_predict(GaussianNB(), pixels, digit, cv=5, method="predict_proba")
predicted = probabilities.argmax(axis=1)  # The column with the highest score. Here column 3 is digit 3.
print(f"{len(digit):,} pictures, accuracy {accuracy_score(digit, predicted):.2f}")
print(f"Macro recall {balanced_accuracy_score(digit, predicted):.2f}")

# %% [markdown]
"""
In the matrix below, find the largest number that is not on the diagonal. Which digit is mistaken for which? **Press 2**, and then **press 8**. One of them has a problem with recall, and the other with precision.
"""

# %%
ek.widgets.ManyClasses(confusion_matrix(digit, predicted), range(10))

# %% [markdown] stated={"45": "in the widget", "0.633": "in the widget", "0.530": "in the widget", "118": "in the widget"}
"""
<details><summary>Answer</summary>

The model reads 45 twos as eights. That is the main reason why the recall of 2 is only 0.633. Many other digits are also read as eights: the column of 8 holds 118 false positives, and its precision is 0.530. Mistakes need not go both ways: only 3 eights are read as twos.

</details>

Here the accuracy and the macro recall are both 0.81, because the ten digits are about equally common. But no average tells you *which* digits are confused. Only the matrix does.

**Exercise.** Return `tp, fp, fn, tn` for class number `k` against the rest. `matrix` is a NumPy array with a row for each true class.
"""

# %%
def one_against_rest(matrix, k):
    return None  # Your answer goes here.


ek.check(one_against_rest)

# %% [markdown]
"""
<details><summary>Hint</summary>

`matrix[k, :]` is the row of class `k`, and `matrix[:, k]` is its column. Both include TP. The four counts add up to `matrix.sum()`.

</details>
<details><summary>Solution</summary>

```python
def one_against_rest(matrix, k):
    tp = matrix[k, k]
    fp = matrix[:, k].sum() - tp
    fn = matrix[k, :].sum() - tp
    tn = matrix.sum() - tp - fp - fn
    return tp, fp, fn, tn
```

</details>
"""

# %% [markdown]
"""
## What to remember

Is the garden model good enough? Probably not. It is right for three photos in four, but it finds only one fox in four. Four foxes are also very few, so collect more photos of them.

- Each class has its own four counts. Its misses are in its row, and its false alarms are in its column.
- Accuracy and weighted averages follow the common classes. A rare class can fail and hardly change them.
- A macro average counts every class equally.
"""

# %% [markdown] tags=["facts"]
"""
## Practise

Here is a short round of questions with fresh numbers. If you pass it, you can skip the lesson. You may stop after it: the parts below are optional.

Next: [12. Groups](12_groups.ipynb).
"""

# %%
ek.review(chapters=11)

# %% [markdown] stated={"15": "the right answers"}
r"""
## The micro average

You will meet a third average in other people's reports.

The **micro average** first adds up the counts of all the classes, and then divides once. Every *case* counts equally. In the twenty photos, the three classes have 9, 5 and 1 true positives, and 1, 1 and 3 misses.

$$\frac{\text{all TP}}{\text{all TP} + \text{all FN}} = \frac{15}{15 + 5} = 0.75$$
"""

# %%
from sklearn.metrics import f1_score

for name, average in [("Macro F1", "macro"), ("Weighted F1", "weighted"), ("Micro F1", "micro")]:
    print(f"{name}: {f1_score(truth, guess, average=average):.3f}")

# %% [markdown]
"""
The number 0.75 appears several times, and it is the accuracy. There is a reason. Each mistake is one FN for the true class and one FP for the predicted class, so the two totals are equal. When each case has one class and all classes are included, **micro precision, micro recall and micro F1 all equal the accuracy**. So does weighted recall, because a class's support times its recall is its number of right answers: 10 × 0.90 = 9 cats.
"""

# %%
ek.quiz("rare_class_lost")

# %% [markdown]
"""
**Exercise.** Return the macro recall. `matrix` is a NumPy array with a row for each true class.
"""

# %%
def macro_recall(matrix):
    return None  # Your answer goes here.


ek.check(macro_recall)

# %% [markdown]
"""
<details><summary>Hint</summary>

Find the recall of each class first, and take the mean last. `np.diag` gives the diagonal.

</details>
<details><summary>Solution</summary>

```python
def macro_recall(matrix):
    recalls = np.diag(matrix) / matrix.sum(axis=1)
    return recalls.mean()
```

</details>
"""

# %% [markdown]
"""
## One number from the whole matrix

The **Matthews correlation coefficient**, or **MCC**, measures how closely the prediction follows the truth. It is 1 when every answer is right, and near 0 when the answers have nothing to do with the truth.

Always compare with a baseline. Here is our model on the twenty photos, beside one that always says "cat".
"""

# %%
from sklearn.metrics import matthews_corrcoef

for name, answers in [("Our model", guess), ("Always cat", [0] * 20)]:
    accuracy, balanced = accuracy_score(truth, answers), balanced_accuracy_score(truth, answers)
    print(f"{name}: accuracy {accuracy:.2f}, balanced accuracy {balanced:.2f}, MCC {matthews_corrcoef(truth, answers):.2f}")

# %% [markdown]
"""
The baseline's accuracy is the share of its class, here 0.50. Its balanced accuracy is 1/3, and in general 1/*k*. Its MCC is 0, however many classes there are and however common each is. So for MCC, the number to beat is always 0, and our model has 0.60. Unlike balanced accuracy, a model's MCC changes when a class becomes rare.

## AUC for many classes

AUC needs scores and two classes. So take one of the handwritten digits against the rest, and use that digit's column of probabilities as the score. Then take the mean over the digits.
"""

# %%
from sklearn.metrics import roc_auc_score

aucs = [roc_auc_score(digit == k, probabilities[:, k]) for k in range(10)]
print(f"Lowest: {min(aucs):.3f}. Highest: {max(aucs):.3f}. Mean: {np.mean(aucs):.3f}")
print(f"One against the rest: {roc_auc_score(digit, probabilities, multi_class='ovr'):.3f}")

# %%
ek.quiz("auc_of_many")

# %% [markdown]
"""
## Which number should you report?

| Your situation | Report |
|---|---|
| Every case matters equally, and the classes are as common as in real use | Accuracy |
| Every class matters equally, also the rare ones | Balanced accuracy, or macro F1 if false alarms matter too |
| One class matters most, like the fox | That class's precision and recall |
| Different mistakes have different prices | The total cost: multiply each cell by its price, as in [chapter 4](04_fraud_cost.ipynb) |

Show the matrix as well, and look at the support. A recall from a few cases is very uncertain, and a macro average passes that uncertainty on.

You care about the fox, so you need the fox's recall. Here it is, with Wilson's interval from [chapter 6](06_uncertainty.ipynb).
"""

# %%
from scipy.stats import binomtest

low, high = binomtest(right[2], support[2]).proportion_ci(method="wilson")
print(f"Foxes found: {right[2]} of {support[2]} (95% interval {low:.0%} to {high:.0%})")

# %% [markdown]
"""
The true recall could be anywhere from 5% to 70%. But even 70% would miss three foxes in ten.

## In scikit-learn
"""

# %% tags=["scikit-learn"] alt="The confusion matrix of the ten digits, with each row divided by its total. The diagonal is dark, and the column of 8 has the most mistakes."
import matplotlib.pyplot as plt
from sklearn.datasets import load_digits
from sklearn.metrics import (
    ConfusionMatrixDisplay,
    balanced_accuracy_score,
    classification_report,
    matthews_corrcoef,
    roc_auc_score,
)
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import GaussianNB

# Replace these three lines with your own classes, probabilities and predictions.
X, y_true = load_digits(return_X_y=True)
y_proba = cross_val_predict(GaussianNB(), X, y_true, method="predict_proba")
y_pred = cross_val_predict(GaussianNB(), X, y_true)

print(classification_report(y_true, y_pred, digits=3))
print(f"Balanced accuracy: {balanced_accuracy_score(y_true, y_pred):.3f}")
print(f"MCC: {matthews_corrcoef(y_true, y_pred):.3f}")
print(f"AUC: {roc_auc_score(y_true, y_proba, multi_class='ovr'):.3f}")
ConfusionMatrixDisplay.from_predictions(y_true, y_pred, normalize="true", values_format=".2f", cmap="Purples", text_kw={"size": 8})
plt.show()

# %% [markdown]
"""
- With more than two classes, `f1_score`, `precision_score` and `recall_score` need `average=`. Always say which average you report. `average=None` gives one value for each class.
- Macro F1 is the mean of the classes' F1 scores. It is not the F1 of macro precision and macro recall.
- `normalize="true"` divides each row by its total, so the diagonal shows recall. With `"pred"` it shows precision.
- `multi_class="ovr"` is one against the rest. `"ovo"`, one against one, averages over all pairs of classes, so it does not depend on how common each class is.
- Rows and columns are in sorted order, as in `model.classes_`. If your classes are words, `argmax` gives a position and not a class: use `model.predict`.
- If a class is never predicted, its precision is undefined. scikit-learn warns you and counts it as 0.

## Your own data

The form reads only two classes. For more, you need a table with one row for each case, a column for the true class and a column for the predicted class. Pick each class in turn: which has the lowest recall, and what is it mistaken for?
"""

# %% tags=["needs-python"]
import pandas as pd
from sklearn.metrics import confusion_matrix

# Replace this line with your own table, such as my_table = pd.read_csv("predictions.csv", dtype=str).
my_table = pd.DataFrame({"truth": ["cat", "cat", "dog", "dog", "fox"], "predicted": ["cat", "cat", "dog", "cat", "dog"]})

my_classes = sorted({*my_table.truth, *my_table.predicted})
ek.widgets.ManyClasses(confusion_matrix(my_table.truth, my_table.predicted, labels=my_classes), my_classes)

# %% [markdown] tags=["facts"]
"""
## Sources

- Sokolova and Lapalme (2009). [A systematic analysis of performance measures for classification tasks](https://doi.org/10.1016/j.ipm.2009.03.002). *Information Processing & Management* 45(4), 427–437. It covers macro and micro averages.
- Gorodkin (2004). [Comparing two K-category assignments by a K-category correlation coefficient](https://doi.org/10.1016/j.compbiolchem.2004.09.006). *Computational Biology and Chemistry* 28(5–6), 367–374. This is MCC for many classes.
- Hand and Till (2001). [A simple generalisation of the area under the ROC curve for multiple class classification problems](https://doi.org/10.1023/A:1010920819831). *Machine Learning* 45(2), 171–186. This is the one-against-one AUC.
- Alpaydin and Kaynak (1998). [Optical Recognition of Handwritten Digits](https://doi.org/10.24432/C50P49). UCI Machine Learning Repository, CC BY 4.0.
"""
