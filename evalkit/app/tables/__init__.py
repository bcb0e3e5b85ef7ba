"""Outcomes and scores from a user's file or data frame."""

from evalkit.app.tables.scores import Scores, read_scores

__all__ = ["Scores", "read_scores"]
