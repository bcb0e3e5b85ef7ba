# %% [markdown] tags=["facts"]
"""
# The course in scikit-learn

`y` holds the true labels, with 1 for a positive, and `X` the features. `p` is `model.predict_proba(X)[:, 1]`, for cases that the model was not fitted on. `flagged` is `p >= t`, for a threshold `t`. With many classes, `y3` holds the labels, `predicted3` the predictions and `p3` all the probabilities. `cost` is your own function of `y` and `flagged`, and `scorer` is what `make_scorer` returns. `weights` has a weight for each case, and `scaler` is a `StandardScaler()`. `in_group` is True for the cases of one group, and `patient` has an id for each row. The number in brackets is the chapter, whose "In scikit-learn" cells run alone.

| Idea | From `sklearn.metrics` | Trap |
|---|---|---|
| The four counts (1) | `confusion_matrix(y, flagged).ravel()` | The order is TN, FP, FN, TP |
| Precision, recall, F1 (1) | `classification_report(y, flagged)` | Specificity is the recall of class 0 |
| Draw the matrix (1) | `ConfusionMatrixDisplay.from_predictions(y, flagged)` | The rows are the truth |
| ROC curve (2) | `RocCurveDisplay.from_predictions(y, p)` | Give `p`, and not `flagged` |
| AUC (3) | `roc_auc_score(y, p)` | With `max_fpr`, the area is rescaled |
| Your own metric (4) | `make_scorer(cost, greater_is_better=False)` | It returns minus the cost |
| PR curve (5) | `PrecisionRecallDisplay.from_predictions(y, p)` | It changes with the base rate |
| AP, PR AUC (5) | `average_precision_score(y, p)` | The trapezoid area is different |
| Probabilities (7) | `brier_score_loss(y, p)`, `log_loss(y, p)` | Lower is better |
| Limit on recall (8) | `roc_curve(y, p, drop_intermediate=False)` | The default drops thresholds |
| Limit on precision (8) | `precision_recall_curve(y, p)` | The last point has no threshold |
| Real base rate (9) | `precision_score(y, flagged, sample_weight=weights)` | Weight both classes |
| Averages (11) | `f1_score(y3, predicted3, average="macro")` | Micro F1 is just accuracy |
| Rare classes (11) | `balanced_accuracy_score(y3, predicted3)` | It ignores precision |
| MCC (11) | `matthews_corrcoef(y3, predicted3)` | Guessing gives 0, and not 0.5 |
| One-vs-rest AUC (11) | `roc_auc_score(y3, p3, multi_class="ovr")` | Each row of `p3` must add up to 1 |
| One group (12) | `recall_score(y[in_group], flagged[in_group])` | Small groups need intervals |
| Cohen's kappa (13) | `cohen_kappa_score(y, flagged)` | It changes with the base rate |

| Idea | From `sklearn.model_selection` | Trap |
|---|---|---|
| Tune a threshold (4) | `TunedThresholdClassifierCV(model, scoring=scorer)` | The default is balanced accuracy |
| Fix a threshold (4) | `FixedThresholdClassifier(model, threshold=t)` | `fit` fits the model again |
| Cross-validation (6) | `cross_val_score(model, X, y, scoring="roc_auc")` | The default is accuracy |
| Split by patient (6) | `cross_val_score(model, X, y, groups=patient, cv=GroupKFold())` | The default `cv` ignores `groups` |
| Held-out scores (9) | `cross_val_predict(model, X, y, method="predict_proba")` | It has a column for each class |
| Overfitting (10) | `cross_validate(model, X, y, return_train_score=True)` | Never report the training score |
| Test on later rows (10) | `train_test_split(X, y, shuffle=False)` | Sort by date first |

| Idea | From `scipy.stats` | Trap |
|---|---|---|
| Interval for a rate (6) | `binomtest(9, 10).proportion_ci(method="wilson")` | Too narrow if these cases chose the threshold |
| Interval for AUC (6) | `bootstrap((y, p), roc_auc_score, paired=True)` | The default is not paired |

| Idea | From `sklearn.calibration` | Trap |
|---|---|---|
| Reliability diagram (7) | `CalibrationDisplay.from_predictions(y, p)` | A bin may hold very few cases |
| Recalibrate (7) | `CalibratedClassifierCV(model)` | Check log loss and AUC again |

| Idea | From `sklearn.dummy` and `sklearn.pipeline` | Trap |
|---|---|---|
| Baseline (10) | `DummyClassifier()` | Its accuracy can be high |
| Prevent leakage (10) | `make_pipeline(scaler, model)` | A column can still leak the label |
"""
