"""Outcomes and scores from a user's file or data frame."""

from evalkit.app.tables.scores import Scores, read_scores
from evalkit.app.tables.warning_signs import DOUBT_CODES, HEADLINE_CODES, PRIVATE_CODES

__all__ = ["DOUBT_CODES", "HEADLINE_CODES", "PRIVATE_CODES", "Scores", "read_scores"]
