"""The exam's questions that ask for reasons in words. An exam takes a few, from its chapters."""

from dataclasses import dataclass

from evalkit._support.language import N_


@dataclass(frozen=True)
class Reason:
    chapter: int
    question: str
    points: tuple[str, str]  # What an answer must say. Each earns one mark.


REASONS = [
    Reason(
        1,
        N_(
            "A seller says that a test for a rare disease is 99% accurate. Why does this tell you "
            "little, and what would you ask for?"
        ),
        (
            N_(
                "When the disease is rare, always saying “no” is about as accurate, and finds "
                "nobody."
            ),
            N_(
                "Ask for the recall, together with the precision or the specificity. The four "
                "counts give all of them."
            ),
        ),
    ),
    Reason(
        2,
        N_(
            "Model A has a higher AUC than model B, but you choose B. How can that be right, and "
            "what do you need to know to decide?"
        ),
        (
            N_(
                "The ROC curves can cross. The AUC covers all thresholds, and you will use only "
                "one."
            ),
            N_(
                "You need the limit or the costs that fix your threshold, such as the highest FPR "
                "that is allowed."
            ),
        ),
    ),
    Reason(
        3,
        N_(
            "One model has an AUC of 0.95 in one hospital's study, and another model has 0.85 in "
            "another hospital's. Why does this not show that the first is better? What would?"
        ),
        (
            N_("The AUC also depends on the mix of cases: easier cases give a higher AUC."),
            N_("Score the same cases with both models, and compare them there."),
        ),
    ),
    Reason(
        4,
        N_(
            "A colleague tries every threshold on the test set, and reports the lowest cost. What "
            "is wrong with that cost, and what should they do?"
        ),
        (
            N_("The threshold fits the luck of that set, so the cost is too low on average."),
            N_(
                "Choose the threshold on a validation set, and measure its cost once on the test "
                "set."
            ),
        ),
    ),
    Reason(
        5,
        N_(
            "A model moves from a clinic, where many are ill, to the screening of everyone. The "
            "ill and the healthy get the same scores as before. What happens to its ROC curve and "
            "to its precision? Say why."
        ),
        (
            N_(
                "The ROC curve stays the same, because the TPR and the FPR are each measured "
                "inside one class."
            ),
            N_(
                "The precision falls, because there are more healthy people, and so more false "
                "alarms, for each ill one."
            ),
        ),
    ),
    Reason(
        6,
        N_(
            "Two models were tested on the same cases, and the intervals of their AUCs overlap. A "
            "colleague says that they are equally good. Why does that not follow, and what would "
            "you look at?"
        ),
        (
            N_(
                "Intervals can overlap although one model is clearly better, as the two share the "
                "luck of the cases. And a difference that is not shown may still exist."
            ),
            N_("Look at the interval of the difference, worked out on the same cases."),
        ),
    ),
    Reason(
        7,
        N_(
            "A model has an AUC of 0.95. Why does that not show that its score of 0.8 means a "
            "chance of 80%? How would you check?"
        ),
        (
            N_("The AUC depends only on the order of the scores, and not on their values."),
            N_(
                "On new cases, take those with a score near 0.8, and count the share that is "
                "positive. A reliability diagram does this."
            ),
        ),
    ),
    Reason(
        8,
        N_(
            "A team is told to reach the highest possible recall. Why is that a poor goal? Write "
            "a better one."
        ),
        (
            N_("Flagging everyone reaches a recall of 1, and needs no model."),
            N_(
                "A better goal covers both errors: the fewest false alarms at a required recall, "
                "or the lowest total cost."
            ),
        ),
    ),
    Reason(
        9,
        N_(
            "A test set has 1,000 scans from 50 patients. An interval treats them as 1,000 "
            "independent cases. What is wrong with it, and what should be done?"
        ),
        (
            N_(
                "Scans of one patient are alike, so they tell you less than new patients do. The "
                "interval is too narrow."
            ),
            N_(
                "Treat each patient as one unit: resample whole patients, or keep one scan for "
                "each."
            ),
        ),
    ),
    Reason(
        10,
        N_(
            "A student picks the 20 best of 5,000 features on all the data, and then cross-"
            "validates a model on those 20. What is wrong, and how do you correct it?"
        ),
        (
            N_(
                "The choice of features saw the test folds. This is a leak, so the result is too "
                "good."
            ),
            N_("Choose the features inside each training fold, as a pipeline does."),
        ),
    ),
    Reason(
        11,
        N_(
            "A model for ten classes has an accuracy of 98% and a macro recall of 70%. How can "
            "both be true, and what would you look at next?"
        ),
        (
            N_(
                "Accuracy counts every case equally, and macro recall every class. So the model "
                "does badly on some rare classes."
            ),
            N_("Look at the recall of each class, or at the rows of the confusion matrix."),
        ),
    ),
    Reason(
        12,
        N_(
            "A model has the same recall and the same FPR in two groups, but its precision is "
            "lower in one. Why? Can a better choice of thresholds make all three equal?"
        ),
        (
            N_("That group has a lower base rate, so it has more false alarms for each true one."),
            N_(
                "No. With different base rates, a model that raises both true and false alarms "
                "cannot have all three equal."
            ),
        ),
    ),
    Reason(
        13,
        N_(
            "A language model flags 5% of your answers as harmful. Why may the true share be "
            "different, and what do you need to correct it?"
        ),
        (
            N_(
                "The judge misses some harmful answers and flags some harmless ones, and the two "
                "errors need not cancel."
            ),
            N_("You need its recall and its FPR, measured on a sample that people have labelled."),
        ),
    ),
]
