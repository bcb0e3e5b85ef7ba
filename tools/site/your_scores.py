"""What the page for one's own scores is given when the site is built."""

import evalkit as ek
from evalkit.widgets.base import browser_messages, module
from tools.site.practice import speaking

LIMITS = {"lines": 250_000, "megabytes": 30}  # So that a phone has the memory.


def page_values(language: str) -> dict[str, object]:
    loans = ek.datasets.credit()[["bad", "logistic"]].astype({"bad": int})
    loans.columns = ["bad_loan", "score"]
    with speaking(language):
        messages = browser_messages()
    return {
        "limits": LIMITS,
        "example": loans.to_csv(sep="\t", index=False, lineterminator="\n"),
        "explorer": module("explorer.js"),
        "explorer_messages": messages,
    }
