"""How often the report raises an alarm: with no cause, which should be seldom, and with one."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

import evalkit as ek
from tools.simulate_intervals import heading, row

RUNS, SIZE = 200, 2000
COSTS: dict[str, Any] = {"cost_fn": 5, "cost_fp": 1}
BEST_THRESHOLD = 1 / 6  # For those costs, when the scores are the true risks.
PART = np.arange(SIZE) * 8 // SIZE  # Eight periods, or eight groups, of 250 rows.


def true_risks(rng: np.random.Generator, centre: Any = -1.5) -> pd.DataFrame:
    risk = expit(rng.normal(centre, 1.3, SIZE))
    return pd.DataFrame({"label": rng.random(SIZE) < risk, "score": risk, "part": PART})


def spoilt(rng: np.random.Generator) -> pd.DataFrame:
    """In the last part, the scores are shuffled."""
    table, last = true_risks(rng), PART.max() == PART
    table.loc[last, "score"] = rng.permutation(table.score[last])
    return table


def is_withheld(table: pd.DataFrame, goal: dict[str, Any]) -> bool:
    return ek.report(table, time="part", **goal).to_dict()["verdict"] == "does_not_hold"


def a_group_fails(table: pd.DataFrame) -> bool:
    groups = ek.report(table, by="part", **COSTS).to_dict()["groups"]["rows"]
    return any(group["fails"] for group in groups)


def is_told_to_change(table: pd.DataFrame, threshold: float) -> bool:
    found = ek.report(table, ignore="part", threshold=threshold, **COSTS).to_dict()
    return found["verdict"] == "change"


ALARMS: dict[tuple[str, str], Callable[[np.random.Generator], bool]] = {
    ("The rule does not hold, by costs", "Nothing changes"): (
        lambda rng: is_withheld(true_risks(rng), COSTS)
    ),
    ("The rule does not hold, by `max_fpr=0.1`", "Nothing changes"): (
        lambda rng: is_withheld(true_risks(rng), {"max_fpr": 0.1})
    ),
    ("The rule does not hold, by costs", "The last period's scores are shuffled"): (
        lambda rng: is_withheld(spoilt(rng), COSTS)
    ),
    ("A group fails", "The groups differ only in their risks"): (
        lambda rng: a_group_fails(true_risks(rng, centre=PART / 3 - 3))
    ),
    ("A group fails", "One group's scores are shuffled"): lambda rng: a_group_fails(spoilt(rng)),
    ("Change your threshold", "It is the best, 1/6"): (
        lambda rng: is_told_to_change(true_risks(rng), BEST_THRESHOLD)
    ),
    ("Change your threshold", "It is 0.4"): lambda rng: is_told_to_change(true_risks(rng), 0.4),
}


def main() -> None:
    heading("Alarms", "The report says", "When in truth", "In % of test sets")
    for names, raises_alarm in ALARMS.items():
        rng = np.random.default_rng(0)
        row(*names, f"{100 * np.mean([raises_alarm(rng) for _ in range(RUNS)]):.1f}")


if __name__ == "__main__":
    main()
