"""Made-up columns for the tests of the reader's rules."""

import numpy as np
import pandas as pd
import pytest

from evalkit.app.tables import Question, read

N = 300
rng = np.random.default_rng(0)
Y, COIN, DRAWN = rng.binomial(1, 0.35, N), rng.integers(2, size=N), rng.permutation(N) % 60
P, Q = (0.35 * Y + 0.65 * rng.random((2, N))).round(3)
NOISE, BELL = rng.random(N).round(3), rng.normal(size=N)
SURE, GUESS = np.maximum(P, 1 - P), (P > 0.5) * 1
TWICE = np.tile(np.arange(N // 2), 2)


def frame(**columns):
    """The label `y` and the score `p`, with more columns. None takes one away."""
    columns = {"y": Y, "p": P} | columns
    return pd.DataFrame({name: cells for name, cells in columns.items() if cells is not None})


def asked(table, **given):
    with pytest.raises(Question) as caught:
        read(table, **given)
    return caught.value


def codes(question):
    return [point.code for point in (question, *question.more)]


def assert_plain(data, *scores):
    """It holds the true outcomes and these scores, or P, and nothing else."""
    np.testing.assert_allclose(
        [data.y_true, *data.scores.values()], [Y, *(scores or [P])], atol=1e-12
    )
    assert data.roles == {}
