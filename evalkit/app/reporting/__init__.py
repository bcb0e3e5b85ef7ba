"""Findings about a file of scores: as numbers, in words, and as a page to send."""

from evalkit.app.reporting.result import Report, report

__all__ = ["Report", "report"]
