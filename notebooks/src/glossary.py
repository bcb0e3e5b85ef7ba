# %% [markdown] tags=["facts"]
"""
# Glossary

The terms are in the order of their English names. Some are taught in an optional part of their chapter. The [scikit-learn sheet](scikit_learn_sheet.ipynb) gives the code for the main ones.

| Term | Meaning | Chapter |
|---|---|---|
| Absolute error | The gap between a probability and the outcome, without its sign. It rewards exaggeration | [7](07_calibration.ipynb) |
| Accuracy | The share of all cases that are decided correctly | [1](01_confusion_matrix.ipynb) |
| Agreement | The share of cases on which a judge and the people give the same answer. It is accuracy | [13](13_llm_judge.ipynb) |
| Alert | A flagged case that someone must check | [4](04_fraud_cost.ipynb) |
| AUC, ROC AUC, AUROC | The area under the ROC curve: the share of positive-negative pairs in the right order, with ties counted half | [3](03_auc_intuition.ipynb) |
| Average precision (AP), PR AUC, AUPRC | The area under the PR curve, drawn in steps: the mean of the precisions at which the positives are found. Some people use the names PR AUC and AUPRC for the trapezoid area, which is different | [5](05_roc_vs_pr.ipynb) |
| Balanced accuracy | The mean of the recalls of all classes. It equals macro recall | [11](11_many_classes.ipynb) |
| Base rate, prevalence | The share of all cases that are positive | [1](01_confusion_matrix.ipynb) |
| Baseline | What you get with no model, by flagging nobody, flagging everyone or guessing | [4](04_fraud_cost.ipynb) |
| Bayes' theorem | The rule that gives precision from recall, the false positive rate and the base rate | [5](05_roc_vs_pr.ipynb) |
| Bin | A range of scores whose cases are counted together | [7](07_calibration.ipynb) |
| Boosting | A model that adds up many small decision trees, each fitted to the errors of those before it | [8](08_choosing_a_metric.ipynb) |
| Bootstrap | Estimating sampling noise by computing a metric on many bootstrap samples | [6](06_uncertainty.ipynb) |
| Bootstrap sample | Cases drawn at random from your data, with replacement, until there are as many as in the data | [6](06_uncertainty.ipynb) |
| Brier score | The mean squared gap between probability and outcome | [7](07_calibration.ipynb) |
| Calibrated | Among the cases that are given a probability p, the share of positives is p | [7](07_calibration.ipynb) |
| Calibration in the large | Whether the mean probability equals the share of positives | [7](07_calibration.ipynb) |
| Calibration slope | The number by which Platt scaling multiplies the log-odds. Under 1, the model is overconfident | [7](07_calibration.ipynb) |
| Case | One thing that the model scores, such as a patient, a payment or an email | [0](00_start_here.ipynb) |
| Case mix, mix of cases | Which kinds of case a data set holds, easy or hard. It changes the AUC of a model | [3](03_auc_intuition.ipynb) |
| Chance agreement | The agreement that a judge would reach if it said yes just as often, but at random | [13](13_llm_judge.ipynb) |
| Chance level | What guessing gives, such as an AUC of 0.5 | [2](02_roc_history.ipynb) |
| Class | All the cases with the same label, such as the positives | [1](01_confusion_matrix.ipynb) |
| Cluster | Rows that belong together, such as the scans of one patient. Split and resample whole clusters | [9](09_your_own_data.ipynb) |
| Cohen's kappa | (agreement − chance agreement) / (1 − chance agreement). It is 1 for a perfect judge and 0 for guessing, and it moves with the base rate | [13](13_llm_judge.ipynb) |
| Confidence interval | A range computed so that, over many test sets, it contains the true value a stated share of the time | [6](06_uncertainty.ipynb) |
| Confusion matrix | A table that counts the cases by true class and predicted class. With two classes, it holds TP, FP, FN and TN | [1](01_confusion_matrix.ipynb) |
| Constraint, limit | A condition that the threshold must meet, such as a minimum recall | [8](08_choosing_a_metric.ipynb) |
| Convex hull | The outline over an ROC curve. Whatever the costs, one of its corners is a cheapest threshold | [4](04_fraud_cost.ipynb) |
| Corrected share, Rogan–Gladen estimate | The share of positives, estimated as (share flagged − FPR) / (recall − FPR) | [13](13_llm_judge.ipynb) |
| Cost matrix | The cost of each of the four outcomes | [4](04_fraud_cost.ipynb) |
| Criterion | Detection theory's word for the threshold | [2](02_roc_history.ipynb) |
| Cross-validation | Fitting or tuning on all folds but one and judging on that one, for each fold in turn | [4](04_fraud_cost.ipynb) |
| d′ | The distance between the means of signal and noise, in standard deviations of the noise | [2](02_roc_history.ipynb) |
| Decision curve | Net benefit over a range of thresholds | [7](07_calibration.ipynb) |
| Decision tree | A model that reaches its score by a series of yes-or-no questions about the features | [2](02_roc_history.ipynb) |
| DeLong test | A test of the gap between two AUCs measured on the same cases | [6](06_uncertainty.ipynb) |
| Demographic parity, statistical parity | Every group has the same share of its cases flagged | [12](12_groups.ipynb) |
| Distribution shift, drift | A change between the data that a model was fitted on and the data that it meets later. Its three kinds are a new base rate, a new mix of cases and new behaviour | [10](10_from_data_to_decision.ipynb) |
| Equal opportunity | People who deserve the good outcome get it equally often in every group | [12](12_groups.ipynb) |
| Equalised odds, equal error rates | Every group has the same true positive rate and the same false positive rate | [12](12_groups.ipynb) |
| F1 score | The harmonic mean of precision and recall: 2 × precision × recall / (precision + recall) | [1](01_confusion_matrix.ipynb) |
| False negative (FN), miss, Type II error | A positive that is not flagged | [1](01_confusion_matrix.ipynb) |
| False negative rate (FNR) | The share of the positives that are not flagged: 1 − recall | [12](12_groups.ipynb) |
| False positive (FP), false alarm, Type I error | A negative that is flagged | [1](01_confusion_matrix.ipynb) |
| False positive rate (FPR) | The share of the negatives that are flagged | [2](02_roc_history.ipynb) |
| Feature | A column that the model uses to compute its score | [2](02_roc_history.ipynb) |
| Fitting | Letting a model learn from cases whose labels it is shown | [2](02_roc_history.ipynb) |
| Flag | To call a case positive | [0](00_start_here.ipynb) |
| Fold | One of the parts into which cross-validation splits the cases | [4](04_fraud_cost.ipynb) |
| Held out | Kept out of the fitting or tuning, so that it can be used to judge the result | [8](08_choosing_a_metric.ipynb) |
| Histogram | A chart whose bars show how many cases have a score in each range | [1](01_confusion_matrix.ipynb) |
| Imbalanced | Having far more cases of one class than of the other | [5](05_roc_vs_pr.ipynb) |
| Independent | Cases are independent if one tells you nothing about another | [6](06_uncertainty.ipynb) |
| Iso-cost line | The points of the ROC plane that have the same total cost | [4](04_fraud_cost.ipynb) |
| Isotonic regression | Recalibration with rising steps in place of a smooth curve | [7](07_calibration.ipynb) |
| Judge, LLM as a judge | A language model that labels cases in place of a person. Its prompt is the text that asks the question | [13](13_llm_judge.ipynb) |
| Label | The true class of a case | [0](00_start_here.ipynb) |
| Leakage | Information that reaches the model in training or testing, but that it will not have in real use. It makes results too optimistic | [10](10_from_data_to_decision.ipynb) |
| Lift | Precision in the top cases, divided by the prevalence | [8](08_choosing_a_metric.ipynb) |
| Likelihood ratio | The positive one is TPR / FPR. The negative one is (1 − TPR) / (1 − FPR) | [9](09_your_own_data.ipynb) |
| Log loss, cross-entropy | The mean of minus the natural logarithm of the probability given to the true outcome | [7](07_calibration.ipynb) |
| Log-odds, logit | The natural logarithm of the odds | [7](07_calibration.ipynb) |
| Luck | In this course, only the sampling noise of a test set | [6](06_uncertainty.ipynb) |
| Macro average | The mean of a metric over the classes, with every class counting equally | [11](11_many_classes.ipynb) |
| Mann-Whitney U | The number of positive-negative pairs won, with ties counted half | [3](03_auc_intuition.ipynb) |
| Matthews correlation coefficient (MCC) | The correlation between the predictions and the truth. It is 1 for a perfect model, and about 0 for guessing | [11](11_many_classes.ipynb) |
| Metric | A number that says how well a model does, such as recall or AUC | [0](00_start_here.ipynb) |
| Micro average | A metric computed from the counts of all classes added together. With one label for each case, micro precision, recall and F1 all equal accuracy | [11](11_many_classes.ipynb) |
| Multiclass | Having more than two classes | [11](11_many_classes.ipynb) |
| Negative predictive value (NPV) | The share of the cases not flagged that are negative | [1](01_confusion_matrix.ipynb) |
| Net benefit | True positives per case, minus the false positives per case weighted by the odds of the threshold | [7](07_calibration.ipynb) |
| New base rate, label shift | Drift in which positives become more or less common, and each class looks as before. Recall and FPR stay | [10](10_from_data_to_decision.ipynb) |
| New behaviour, concept drift | Drift in which the same kind of case is positive more or less often than before, in a way that a new base rate does not explain | [10](10_from_data_to_decision.ipynb) |
| New mix of cases, covariate shift | Drift in which the kinds of case come in other shares, and each kind is positive as often as before | [10](10_from_data_to_decision.ipynb) |
| Odds | A probability p written as p / (1 − p) | [7](07_calibration.ipynb) |
| One-vs-rest, one against the rest | Calling one class positive and all the others negative, for each class in turn | [11](11_many_classes.ipynb) |
| Out-of-fold scores | Scores from cross-validation: each case is scored by a model that was fitted on the other folds | [4](04_fraud_cost.ipynb) |
| Overconfident | Giving probabilities that are too close to 0 and 1 | [7](07_calibration.ipynb) |
| Overfitting | Learning chance patterns in one set of cases, so that results are better there than on new cases | [2](02_roc_history.ipynb) |
| Oversampling | Putting a class into a data set more often than it occurs in real use | [8](08_choosing_a_metric.ipynb) |
| p-value | How often luck alone would give a gap at least as large, if there were no true gap. It is not the probability that there is no true gap | [6](06_uncertainty.ipynb) |
| Partial AUC | The area under the ROC curve up to a chosen FPR | [3](03_auc_intuition.ipynb) |
| Percentage point | The unit of a difference between two percentages. From 60% to 98% is 38 points | [6](06_uncertainty.ipynb) |
| Percentile | The value below which a given percentage of the values lie | [6](06_uncertainty.ipynb) |
| Pipeline | The steps that prepare the data, joined with the model, so that all of them are fitted on the training set alone | [10](10_from_data_to_decision.ipynb) |
| Platt scaling | Recalibration by a logistic regression from the score, or its log-odds, to the outcome | [7](07_calibration.ipynb) |
| Positive, negative | A case that is, or is not, what we are looking for | [0](00_start_here.ipynb) |
| PR curve | Precision against recall at every threshold | [5](05_roc_vs_pr.ipynb) |
| Precision, positive predictive value (PPV) | The share of the flagged cases that are positive | [1](01_confusion_matrix.ipynb) |
| Precision at k | The share of positives among the k highest scores | [8](08_choosing_a_metric.ipynb) |
| Predictive parity, equal precision | Every group has the same precision | [12](12_groups.ipynb) |
| Rank | To put cases in order of their scores. A case's rank is its place in that order | [3](03_auc_intuition.ipynb) |
| Rebalancing | Copying, dropping or weighting training cases so that the classes count equally | [7](07_calibration.ipynb) |
| Recalibration | Fitting a small second model that turns scores into calibrated probabilities | [7](07_calibration.ipynb) |
| Recall, sensitivity, true positive rate (TPR) | The share of the positives that are flagged | [1](01_confusion_matrix.ipynb) |
| Reliability diagram, calibration curve | The observed share of positives against the predicted probability | [7](07_calibration.ipynb) |
| ROC curve | TPR against FPR at every threshold | [2](02_roc_history.ipynb) |
| Rule | A way to decide which cases to flag, usually a model and a threshold | [9](09_your_own_data.ipynb) |
| Sample | The cases that you have, as a part of all the cases that the model will meet | [6](06_uncertainty.ipynb) |
| Sampling noise | The change in a result from one random sample of cases to another | [6](06_uncertainty.ipynb) |
| Sampling weight | How many cases in real life one sampled case stands for | [9](09_your_own_data.ipynb) |
| Saving | The cost with no model, minus the cost with the model | [4](04_fraud_cost.ipynb) |
| Score | A number that is higher for cases that look more positive | [0](00_start_here.ipynb) |
| Scorer | In scikit-learn, an object that measures a fitted model on some cases. A higher result is always better | [4](04_fraud_cost.ipynb) |
| Screening | Testing people who have no signs of a disease, to find it early | [1](01_confusion_matrix.ipynb) |
| Simulated | Made by the computer from random numbers | [2](02_roc_history.ipynb) |
| Specificity | The share of the negatives that are not flagged | [1](01_confusion_matrix.ipynb) |
| Standard error | The typical size of the sampling noise in a result. Its square is the result's variance | [6](06_uncertainty.ipynb) |
| Statistically significant | Having a p-value under a chosen limit, usually 0.05. It does not mean large enough to matter | [6](06_uncertainty.ipynb) |
| Stratified | Split so that every part has about the same share of each class | [6](06_uncertainty.ipynb) |
| Strictly proper scoring rule | A metric that is best, on average, only at the true probability, such as the Brier score or log loss | [7](07_calibration.ipynb) |
| Support | The number of cases that truly belong to a class | [11](11_many_classes.ipynb) |
| Sweep | The table of counts at every threshold | [1](01_confusion_matrix.ipynb) |
| Targeting | Acting on the cases with the highest scores, until a budget is spent | [8](08_choosing_a_metric.ipynb) |
| Test set | Cases that are used only to judge the final model and threshold | [2](02_roc_history.ipynb) |
| Threshold | The score at or above which a case is flagged | [0](00_start_here.ipynb) |
| Tie | Two cases with the same score | [3](03_auc_intuition.ipynb) |
| Training set | The cases on which a model is fitted | [2](02_roc_history.ipynb) |
| True negative (TN) | A negative that is not flagged | [1](01_confusion_matrix.ipynb) |
| True positive (TP), hit | A positive that is flagged | [1](01_confusion_matrix.ipynb) |
| Tuning | Searching for the threshold, or another setting, that does best on some cases | [4](04_fraud_cost.ipynb) |
| Underconfident | Giving probabilities that stay too far from 0 and 1 | [7](07_calibration.ipynb) |
| Validation set | Cases on which you choose a model or a threshold | [4](04_fraud_cost.ipynb) |
| Weighted average | The mean of a metric over the classes, with each class weighted by its support | [11](11_many_classes.ipynb) |
| Wilson interval | A confidence interval for a count out of a total | [6](06_uncertainty.ipynb) |
| Youden's J, Youden's point | J is TPR minus FPR. Youden's point is the point of an ROC curve at which J is largest | [2](02_roc_history.ipynb) |
"""
