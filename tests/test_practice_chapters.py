"""The data, the widgets and the quizzes of chapters 10 to 12."""

import pandas as pd

import evalkit as ek


def test_bank_calls_are_the_marketing_rows_in_date_order():
    calls = ek.datasets.bank_calls()
    assert calls.subscribed.equals(ek.datasets.marketing().subscribed)
    months = pd.to_datetime(calls.year.astype(str) + calls.month, format="%Y%b")
    assert months.is_monotonic_increasing
    # The creators give these two dates.
    assert (f"{months.min():%Y-%m}", f"{months.max():%Y-%m}") == ("2008-05", "2010-11")
    assert calls.notna().all(axis=None)


def test_borrowers_are_the_credit_rows_with_their_ages():
    loans = ek.datasets.borrowers()
    assert loans.drop(columns="age").equals(ek.datasets.credit())
    assert loans.bad[loans.age <= 25].agg(["size", "sum"]).tolist() == [190, 80]
