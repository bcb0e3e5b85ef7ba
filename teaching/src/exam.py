# %% [markdown]
"""
# Exam: judging classifiers

Name: ______________________________ Student id: ______________

Each question has 2 marks. Show your work. A case is flagged when its score is at or above the threshold.

1. A test gives TP = 30, FP = 90, FN = 10 and TN = 870. Give its precision and its recall.
2. Give the accuracy of that test, and the accuracy of always answering "no". What do you conclude?
3. From the highest score down, six cases are P, N, P, P, N, N (P is positive). List the (FPR, TPR) points after the first, second and fourth case.
4. Give the AUC of that ranking, by counting pairs. What is the AUC after every score is doubled?
5. Give the average precision of that ranking.
6. A miss costs 40 and a false alarm 2. What does the test in question 1 cost? What does it save against the best rule with no model?
7. A language model judges messages, with a TPR of 0.9 and an FPR of 0.05. Give its precision when 1% are spam. In another week it flags 22%. What share is spam then?
8. With 50 positives, the interval for an AUC has a width of 0.12. About how many positives give a width of 0.04, at the same base rate? Would more scans of the same patients do as well?
9. A miss costs 9 and a false alarm 1. At which probability should you flag? What must be true of the probabilities?
10. A student picks the 20 best of 5,000 features on all the data, and then cross-validates a model on those 20. The AUC is 0.9. What is wrong, and how do you correct it?
11. Three classes have 80, 15 and 5 cases. A model gets 76, 9 and 1 of them right. Give its accuracy and its macro-averaged recall.
12. Two groups have 100 people each. Group A has 50 positives, and group B has 20. In both, a model has a TPR of 0.8 and an FPR of 0.1. Count TP and FP in each group, and give its precision. Why do the two precisions differ?
13. A year later, the test of question 1 gives TP = 150, FP = 75, FN = 50 and TN = 725. Its precision has risen to 0.67. Compare its recall and FPR in the two years. What has changed?
"""

# %% [markdown]
"""
# Exam: key

Give 1 mark for each half of an answer: for its two results, or for its method and its result.

1. Precision is 30 / 120 = 0.25. Recall is 30 / 40 = 0.75.
2. The accuracies are 0.90 and 0.96. "Always no" is more accurate and finds nobody, so accuracy is a poor guide when positives are rare.
3. The first two points are (0, 1/3) and (1/3, 1/3). The last is (1/3, 1).
4. The positives win 3 + 2 + 2 = 7 of 9 pairs, so the AUC is 0.78. Doubling keeps the order, so the AUC stays the same.
5. The precisions at the three positives are 1, 2/3 and 3/4. Their mean is 0.81.
6. The cost is 10 × 40 + 90 × 2 = 580. Flagging nobody (1,600) is cheaper than flagging everyone (1,920), so the saving is 1,600 − 580 = 1,020.
7. Precision is 0.009 / (0.009 + 0.0495) = 0.15. The corrected share is (0.22 − 0.05) / (0.9 − 0.05) = 0.20.
8. The width shrinks with the square root of the size. A third of the width needs 9 times the positives, so about 450. No: scans of one patient are alike, so they tell you less than new patients.
9. Flag at 1 / (1 + 9) = 0.1 or above. The probabilities must be calibrated, at the real base rate.
10. The choice of features saw the test folds, which is leakage, so the AUC is too high. Choose the features inside each training fold, with a pipeline.
11. Accuracy is 86 / 100 = 0.86. Macro-averaged recall is (0.95 + 0.6 + 0.2) / 3 = 0.58.
12. Group A has TP = 40 and FP = 5, so its precision is 0.89. Group B has TP = 16 and FP = 8, so its precision is 0.67. The base rates differ: with the same TPR and FPR, group B has fewer positives to find, and more negatives to flag by mistake.
13. In both years, recall is 0.75 and the FPR is 0.094. So the test is no better. The base rate rose from 4% to 20%, and that explains the higher precision.
"""
