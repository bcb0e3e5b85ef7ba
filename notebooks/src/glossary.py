# %% [markdown] tags=["facts"]
"""
# Glossary

The terms are in the order of their English names.

| Term | Meaning | Chapter |
|---|---|---|
| Accuracy | The share of all cases that are decided rightly | [1](01_confusion_matrix.ipynb) |
| AUC | The area under the ROC curve: the share of positive-negative pairs in the right order, with ties counted half | [3](03_auc_intuition.ipynb) |
| Average precision (AP) | The mean of the precisions at which the positives are found | [5](05_roc_vs_pr.ipynb) |
| Baseline | What you get with no model, by flagging nobody, flagging everyone or guessing | [4](04_fraud_cost.ipynb) |
| Bootstrap | Imitating new test sets by redrawing cases from the one you have | [6](06_uncertainty.ipynb) |
| Brier score | The mean squared gap between probability and outcome | [7](07_calibration.ipynb) |
| Calibrated | Of the cases given probability p, a share p are positive | [7](07_calibration.ipynb) |
| Confidence interval | A range computed so that, over many test sets, it covers the true value a stated share of the time | [6](06_uncertainty.ipynb) |
| Confusion matrix | The four counts TP, FP, FN and TN at one threshold | [1](01_confusion_matrix.ipynb) |
| Constraint | A limit that the threshold must meet, such as a minimum recall | [8](08_choosing_a_metric.ipynb) |
| Convex hull | The outline over an ROC curve, whose corners are the only thresholds that costs can favour | [4](04_fraud_cost.ipynb) |
| Criterion | Detection theory's word for the threshold | [2](02_roc_history.ipynb) |
| Cross-validation | Choosing on some parts of the data and judging on the remaining part, each in turn | [6](06_uncertainty.ipynb) |
| d′ | The distance between the means of signal and noise, in units of the noise's spread | [2](02_roc_history.ipynb) |
| Decision curve | Net benefit over a range of thresholds | [7](07_calibration.ipynb) |
| DeLong test | A test of the gap between two AUCs measured on the same cases | [6](06_uncertainty.ipynb) |
| F1 score | The harmonic mean of precision and recall | [1](01_confusion_matrix.ipynb) |
| False negative (FN), miss | A positive that is not flagged | [1](01_confusion_matrix.ipynb) |
| False positive (FP), false alarm | A negative that is flagged | [1](01_confusion_matrix.ipynb) |
| False positive rate (FPR) | The share of the negatives that are flagged | [2](02_roc_history.ipynb) |
| Flag | To call a case positive | [0](00_start_here.ipynb) |
| Fold | One of the parts into which cross-validation splits the cases | [6](06_uncertainty.ipynb) |
| Held out | Judged by a choice that was made without those cases | [6](06_uncertainty.ipynb) |
| Iso-cost line | The points of the ROC plane that have the same total cost | [4](04_fraud_cost.ipynb) |
| Lift | Precision in the top cases, divided by the prevalence | [8](08_choosing_a_metric.ipynb) |
| Log loss | The mean of minus the logarithm of the probability given to the true outcome | [7](07_calibration.ipynb) |
| Mann-Whitney U | The number of positive-negative pairs won, with ties counted half | [3](03_auc_intuition.ipynb) |
| Net benefit | True positives per case, less false positives weighted by the odds of the threshold | [7](07_calibration.ipynb) |
| Odds | A probability p written as p / (1 − p) | [7](07_calibration.ipynb) |
| p-value | How often luck alone would give a gap at least as large, if there were no true gap | [6](06_uncertainty.ipynb) |
| Partial AUC | The area under the ROC curve up to a chosen FPR | [3](03_auc_intuition.ipynb) |
| Positive, negative | A case that is, or is not, what we are looking for | [0](00_start_here.ipynb) |
| PR curve | Precision against recall at every threshold | [5](05_roc_vs_pr.ipynb) |
| Precision at k | The share of positives among the k highest scores | [8](08_choosing_a_metric.ipynb) |
| Precision | The share of the flagged cases that are positive | [1](01_confusion_matrix.ipynb) |
| Prevalence, base rate | The share of all cases that are positive | [1](01_confusion_matrix.ipynb) |
| Recalibration | Fitting a small second model that turns scores into honest probabilities. Platt scaling is one way | [7](07_calibration.ipynb) |
| Recall, sensitivity, true positive rate (TPR) | The share of the positives that are flagged | [1](01_confusion_matrix.ipynb) |
| Reliability diagram | The observed share of positives against the predicted probability | [7](07_calibration.ipynb) |
| ROC curve | TPR against FPR at every threshold | [2](02_roc_history.ipynb) |
| Score | A number that is higher for cases that look more positive | [0](00_start_here.ipynb) |
| Specificity | The share of the negatives that are not flagged | [1](01_confusion_matrix.ipynb) |
| Sweep | The table of counts at every threshold | [1](01_confusion_matrix.ipynb) |
| Threshold | The score at or above which a case is flagged | [0](00_start_here.ipynb) |
| True negative (TN) | A negative that is not flagged | [1](01_confusion_matrix.ipynb) |
| True positive (TP), hit | A positive that is flagged | [1](01_confusion_matrix.ipynb) |
| Validation set, test set | Cases on which you choose, and other cases on which you judge the choice | [4](04_fraud_cost.ipynb) |
| Wilson interval | A confidence interval for a count out of a total | [6](06_uncertainty.ipynb) |
| Youden's J | TPR minus FPR | [2](02_roc_history.ipynb) |
"""
