"""The bundled data matches its sources, and its scores are out of sample."""

import numpy as np
import pandas as pd
import pytest
from fontTools.ttLib import TTFont
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import roc_auc_score

from evalkit import datasets
from tools import build_data, build_font

# Rows and positives are as the creators publish them.
EXPECTED = {
    "radar": (351, 126, "bad logistic naive_bayes"),
    "breast_cancer": (569, 212, "malignant radius texture concave_points logistic naive_bayes"),
    "spam": (4_601, 1_813, "spam logistic boosting"),
    "sms_judge": (1_600, 204, "spam plain detailed"),  # A sample of the source.
    "credit": (1_000, 300, "bad amount logistic boosting"),
    "marketing": (45_211, 5_289, "subscribed logistic boosting"),
    "fraud": (284_807, 492, "fraud amount seconds day logistic naive_bayes"),
}
WEAK = {("sms_judge", "plain"): 0.55, ("marketing", "logistic"): 0.7}


@pytest.mark.parametrize("name", EXPECTED)
def test_table_has_the_published_counts_and_informative_probabilities(name):
    rows, positives, columns = EXPECTED[name]
    table = getattr(datasets, name)()
    label = table.iloc[:, 0]
    assert list(table) == columns.split()
    assert (label.dtype, len(label), label.sum()) == (bool, rows, positives)
    for model in table.columns[-2:]:
        assert table[model].dtype == np.float64
        assert table[model].between(0, 1).all()
        assert roc_auc_score(label, table[model]) > WEAK.get((name, model), 0.75)


def test_breast_cancer_matches_scikit_learn_with_malignant_as_positive():
    source = load_breast_cancer(as_frame=True)
    table = datasets.breast_cancer()
    assert (table.malignant == (source.target_names[source.target] == "malignant")).all()
    for column in ["radius", "texture", "concave_points"]:
        assert table[column].equals(source.data["mean " + column.replace("_", " ")])


def test_stored_scores_rank_cases_as_a_fresh_fit_does():
    fresh, stored = build_data.breast_cancer().naive_bayes, datasets.breast_cancer().naive_bayes
    np.testing.assert_allclose(stored, fresh, rtol=5e-4)
    # Scores within 1e-15 of 1 swap places between NumPy versions, by rounding in the last bits.
    in_order = stored[fresh.argsort()]
    np.testing.assert_allclose(in_order, in_order.cummax(), rtol=1e-14)


def test_fraud_days_are_the_first_and_second_24_hours():
    table = datasets.fraud()
    assert table.seconds.is_monotonic_increasing
    assert table.day.equals(table.seconds // 86_400 + 1)


def test_repeated_noise_cannot_be_predicted():
    rng = np.random.default_rng(0)
    features = pd.DataFrame(rng.normal(size=(200, 100)))
    label = pd.Series(rng.random(200) < 0.5, name="label")
    features, label = (pd.concat([part] * 3, ignore_index=True) for part in (features, label))
    table = build_data.out_of_fold(features, label, "logistic")
    assert roc_auc_score(label, table.logistic) == pytest.approx(0.5, abs=0.15)


@pytest.mark.parametrize(
    ("probability", "expected"),
    [(0, 0), (1, 1), (0.123456, 0.1235), (1.23456e-200, 1.235e-200), (0.99987654, 0.9998765)],
)
def test_rounding_keeps_digits_at_both_ends(probability, expected):
    assert build_data.rounded(probability, digits=4) == expected


def test_another_fraud_file_is_refused(tmp_path):
    (tmp_path / "creditcard.csv").write_text("Time,Amount,Class\n")
    with pytest.raises(ValueError, match="SHA-256"):
        build_data.fraud(tmp_path)


def test_font_has_its_characters_name_and_notices():
    with TTFont(build_font.TARGET) as font:
        assert set(map(ord, build_font.characters() + "阈值，。−")) <= set(font.getBestCmap())
        assert font["name"].getDebugName(1) == "Evalkit Sans SC"
        assert "Adobe" in font["name"].getDebugName(0)
        assert "Open Font License" in font["name"].getDebugName(13)


def test_bank_calls_are_the_marketing_rows_in_date_order():
    calls = datasets.bank_calls()
    assert calls.subscribed.equals(datasets.marketing().subscribed)
    months = pd.to_datetime(calls.year.astype(str) + calls.month, format="%Y%b")
    assert months.is_monotonic_increasing
    # The creators give these two dates.
    assert (f"{months.min():%Y-%m}", f"{months.max():%Y-%m}") == ("2008-05", "2010-11")
    assert calls.notna().all(axis=None)


def test_borrowers_are_the_credit_rows_with_their_ages():
    loans = datasets.borrowers()
    assert loans.drop(columns="age").equals(datasets.credit())
    assert loans.bad[loans.age <= 25].agg(["size", "sum"]).tolist() == [190, 80]
