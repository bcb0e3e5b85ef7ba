"""Score the bundled data sets from their sources. docs/data.md says where to get those.

Usage: python -m tools.build_data FOLDER
"""

import hashlib
import sys
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

TARGET = Path(__file__).parents[1] / "evalkit/datasets"
FRAUD_SHA256 = "76274b691b16a6c49d3f159c883398e03ccd6d1ee12d9d8ee38f4b4b98551a89"
SECONDS_PER_DAY = 24 * 60 * 60
Split = tuple[np.ndarray, np.ndarray]  # The rows to fit on, and the rows to score.
MODELS: dict[str, BaseEstimator] = {
    "logistic": make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000)),
    "naive_bayes": GaussianNB(),
    "boosting": GradientBoostingClassifier(random_state=0),
}


def checked(source: Path, sha256: str) -> Path:
    if hashlib.sha256(source.read_bytes()).hexdigest() != sha256:
        raise ValueError(f"{source} has the wrong SHA-256. Get the file named in docs/data.md.")
    return source


def folds(features: pd.DataFrame, label: pd.Series) -> list[Split]:
    """Copies of a row share a fold, or a model would be judged on rows it has seen."""
    fold = np.empty(len(label), dtype=int)
    splits = StratifiedKFold(5, shuffle=True, random_state=0).split(features, label)
    for number, (_, rows) in enumerate(splits):
        fold[rows] = number
    copies = features.groupby(list(features), dropna=False).ngroup().to_numpy()
    return list(PredefinedSplit(pd.Series(fold).groupby(copies).transform("first")).split())


def out_of_fold(
    features: pd.DataFrame, label: pd.Series, *models: str, splits: list[Split] | None = None
) -> pd.DataFrame:
    """The label, then each model's probability for each row when fitted on the other folds."""
    x, splits = pd.get_dummies(features).to_numpy(float), splits or folds(features, label)
    table = label.astype(int).to_frame()
    for name in models:
        both = cross_val_predict(MODELS[name], x, label, cv=splits, method="predict_proba")
        table[name] = both[:, 1]
    return table


def breast_cancer() -> pd.DataFrame:
    features, target = load_breast_cancer(return_X_y=True, as_frame=True)
    table = out_of_fold(features, target.eq(0).rename("malignant"), "logistic", "naive_bayes")
    table.insert(1, "radius", features["mean radius"])
    table.insert(2, "texture", features["mean texture"])
    table.insert(3, "concave_points", features["mean concave points"])
    return table


def bank_calls(calls: pd.DataFrame, subscribed: pd.Series) -> pd.DataFrame:
    """Every column of the source, and the year, which the source gives only by its row order."""
    new_year = pd.to_datetime(calls.month, format="%b").dt.month.diff() < 0
    return subscribed.astype(int).to_frame().join(calls).assign(year=2008 + new_year.cumsum())


def fraud(folder: Path) -> pd.DataFrame:
    """Day 1 is scored out of fold; day 2 by models fitted on the whole of day 1."""
    features = pd.read_csv(checked(folder / "creditcard.csv", FRAUD_SHA256))
    is_fraud = features.pop("Class").rename("fraud")
    # Time is no feature: all of day 2 lies beyond the times that the models were fitted on.
    seconds = features.pop("Time").astype(int)
    early = seconds < SECONDS_PER_DAY
    day_2 = np.flatnonzero(early), np.flatnonzero(~early)
    # Day 1 comes first, so its rows have the same numbers in the whole table.
    splits = [*folds(features[early], is_fraud[early]), day_2]
    table = out_of_fold(features, is_fraud, "logistic", "naive_bayes", splits=splits)
    table.insert(1, "amount", features["Amount"])
    table.insert(2, "seconds", seconds)
    table.insert(3, "day", np.where(early, 1, 2))
    return table


def rounded(probability: float, digits: int) -> float:
    """Keep significant digits of the distance to 0 or 1, so that confident scores stay apart."""
    if probability > 0.5:
        return float(1 - Decimal(f"{1 - probability:.{digits}g}"))
    return float(f"{probability:.{digits}g}")


def save(table: pd.DataFrame, name: str, digits: int = 4) -> None:
    """Write the table as CSV with its scores rounded, compressed if the name ends in .xz."""
    scores = table.columns.intersection(list(MODELS))
    table = table.assign(**table[scores].map(rounded, digits=digits))
    table.to_csv(TARGET / name, index=False, lineterminator="\n")


def main(folder: Path) -> None:
    save(breast_cancer(), "breast_cancer.csv")

    echoes = pd.read_csv(folder / "ionosphere.csv")
    bad = echoes.pop("Class").eq("bad").rename("bad")
    save(out_of_fold(echoes, bad, "logistic", "naive_bayes"), "radar.csv")

    mail = pd.read_csv(folder / "spambase.csv")
    is_spam = mail.pop("type").eq("spam").rename("spam")
    save(out_of_fold(mail, is_spam, "logistic", "boosting"), "spam.csv")

    loans = pd.read_csv(folder / "german.data.txt", sep=" ", header=None)
    loans = loans.rename(columns={4: "amount", 12: "age", 20: "class"})
    bad = loans.pop("class").eq(2).rename("bad")
    credit = out_of_fold(loans, bad, "logistic", "boosting")
    credit.insert(1, "amount", loans["amount"])
    save(credit, "credit.csv")
    save(loans[["age"]], "credit_ages.csv")

    calls = pd.read_csv(folder / "bankmarketing.csv.gz", sep=";")
    subscribed = calls.pop("y").eq("yes").rename("subscribed")
    save(bank_calls(calls, subscribed), "bank_calls.csv.xz")
    # The length and number of the calls are known only afterwards, and the date is no fact about
    # a client: it would tell the model in which months many said yes.
    known = calls.drop(columns=["duration", "campaign", "day", "month"])
    save(out_of_fold(known, subscribed, "logistic", "boosting"), "marketing.csv.xz")

    save(fraud(folder), "fraud.csv.xz", digits=3)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
