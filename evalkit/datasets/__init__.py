"""Real data sets, most with scores. Each is a table whose first column is True for a positive.

A column named after a model holds its probability of a positive, from a fit that never saw that
row. CREDITS.md, beside this file, has the citations and licences.
"""

from pathlib import Path

import pandas as pd


def radar() -> pd.DataFrame:
    """351 radar returns, of which 126 are `bad`: they show no structure in the ionosphere.

    Scores: `logistic`, `naive_bayes`. The targets are free electrons, not aircraft.

    Source: Ionosphere (Sigillito, Wing, Hutton and Baker, 1989), CC BY 4.0.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.datasets.radar().shape
    (351, 3)
    """
    return _read("radar.csv", label="bad")


def breast_cancer() -> pd.DataFrame:
    """569 needle samples of breast masses, of which 212 are `malignant`.

    `radius`, `texture` and `concave_points` are means over a sample's cell nuclei. The scores
    `logistic` and `naive_bayes` use all 30 measurements and nearly separate the classes, so the
    single measurements show trade-offs better. scikit-learn's copy codes malignant as 0.

    Source: Breast Cancer Wisconsin (Wolberg, Mangasarian, Street and Street, 1993), CC BY 4.0.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.datasets.breast_cancer().shape
    (569, 6)
    """
    return _with_features(_read("breast_cancer.csv", label="malignant"), "concave_points")


def spam() -> pd.DataFrame:
    """4,601 emails, of which 1,813 are `spam`.

    Scores: `logistic`, `boosting`. The spam was collected separately from the genuine mail, so 39%
    is not a real base rate. The genuine mail has personal words, such as a name, that would not
    help a filter for everybody. 391 rows repeat another; copies were kept in one fold.

    Source: Spambase (Hopkins, Reeber, Forman and Suermondt, 1999), CC BY 4.0.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.datasets.spam().shape
    (4601, 3)
    """
    return _read("spam.csv", label="spam")


def sms_judge() -> pd.DataFrame:
    """1,600 text messages, of which 204 are `spam`, as judged by a small language model.

    People gave the labels. Each score is google/flan-t5-base's probability of "yes" against "no",
    for the message followed by a question. `plain` asks "Is this spam?" and `detailed` asks "Is
    this an advertisement or a prize offer?" The rows are a random sample, in random order. The
    spam was collected separately, so its share is not a real base rate. The messages are public,
    and the model may have seen them in training.

    Source: SMS Spam Collection (Almeida, Gómez Hidalgo and Yamakami, 2011), CC BY 4.0.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.datasets.sms_judge().shape
    (1600, 3)
    """
    return _read("sms_judge.csv", label="spam")


def credit() -> pd.DataFrame:
    """1,000 loans, each with its `amount`, of which 300 are `bad`.

    Scores: `logistic`, `boosting`. The source prices accepting a bad loan at 5 and refusing a good
    one at 1. The loans are from 1973 to 1975. About 5% of the bank's loans were bad, and the sample
    holds extra bad ones on purpose (Grömping, 2019), so the probabilities fit this sample and not
    the bank. The amounts were transformed and are not real money.

    Source: Statlog German Credit (Hofmann, 1994), CC BY 4.0.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.datasets.credit().shape
    (1000, 4)
    """
    return _read("credit.csv", label="bad")


def borrowers() -> pd.DataFrame:
    """The table of `credit()`, with the `age` of each borrower in years.

    Both models used the age as a feature. All these people were given a loan, so the table says
    nothing about those whom the bank refused.

    Source: Statlog German Credit (Hofmann, 1994), CC BY 4.0.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> import evalkit as ek
    >>> list(ek.datasets.borrowers())
    ['bad', 'amount', 'logistic', 'boosting', 'age']
    """
    return credit().join(pd.read_csv(Path(__file__).with_name("credit_ages.csv")))


def marketing() -> pd.DataFrame:
    """45,211 clients phoned by a Portuguese bank, of whom 5,289 `subscribed` to a term deposit.

    Scores: `logistic`, `boosting`. Neither saw the date, or the length and number of the calls,
    which leak the outcome. The folds mix all dates, so the results are too optimistic for a later
    campaign.

    Source: Bank Marketing (Moro, Rita and Cortez, 2014), CC BY 4.0.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.datasets.marketing().shape
    (45211, 3)
    """
    return _read("marketing.csv.xz", label="subscribed")


def bank_calls() -> pd.DataFrame:
    """The 45,211 clients of `marketing()`, row for row, with raw features and no scores.

    The rows are in date order, from May 2008 to November 2010. The share who `subscribed` rises
    greatly in that time.

    - The client: `age`, `job`, `marital`, `education`, `balance` in euros, and whether they have
      a debt in `default`, a `housing` loan or a personal `loan`.
    - The last call: `contact` (the kind of phone), `day`, `month`, `year`, and `duration` in
      seconds. `campaign` counts this campaign's calls to the client. `duration` and `campaign` are
      known only after the last call, so they leak the outcome.
    - Earlier campaigns: `pdays` (days since the client was called, or -1 for never), `previous`
      (the number of calls) and `poutcome` (their result).

    Source: Bank Marketing (Moro, Rita and Cortez, 2014), CC BY 4.0. We derived `year` from the
    order of the months.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.datasets.bank_calls().shape
    (45211, 18)
    """
    return _read("bank_calls.csv.xz", label="subscribed")


def fraud() -> pd.DataFrame:
    """284,807 card transactions, of which 492 are `fraud`.

    Each has its `amount`, the `seconds` since the first transaction, and its `day`, 1 or 2.
    Scores: `logistic`, `naive_bayes`, both fitted on day 1 alone. Choose a threshold on day 1 and
    judge it on day 2. Two days hold few frauds, so costs are noisy; 27 frauds have amount 0.

    Source: Worldline and ULB (Dal Pozzolo, Caelen, Johnson and Bontempi, 2015), ODbL 1.0 and
    DbCL 1.0. If you publish this table or an adaptation, keep the credit and the licence.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.datasets.fraud().shape
    (284807, 6)
    """
    return _with_features(_read("fraud.csv.xz", label="fraud"), "day")


def example_file() -> Path:
    """The credit data as a CSV file, to use as an example until you have your own.

    Returns
    -------
    Path

    Examples
    --------
    >>> import evalkit as ek
    >>> ek.datasets.example_file().name
    'credit.csv'
    """
    return Path(__file__).parent / "credit.csv"


def _read(name: str, label: str) -> pd.DataFrame:
    # pandas' own parser can miss the last digit, which matters for scores very close to 1.
    exact = {"logistic": float, "naive_bayes": float, "boosting": float}
    return pd.read_csv(Path(__file__).with_name(name), dtype={label: bool}, converters=exact)


def _with_features(table: pd.DataFrame, *names: str) -> pd.DataFrame:
    """Tell the reader that these columns, which could pass for a label or a model, are neither."""
    table.attrs["evalkit_features"] = names
    return table
