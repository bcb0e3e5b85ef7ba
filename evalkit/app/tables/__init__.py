"""Outcomes and scores from a user's file or data frame. A fact may decide; a likelihood may not.

1. Bytes to text: `load`.
2. Text to cells: `delimited` or `workbook`, and then `table`, which sets titles and totals aside.
3. Cells to numbers or classes: `cells` and `column`.
4. Columns to roles: `outcome`, `models` and `rows`. What they cannot settle is a `question`.

`reader` takes these steps, and its result is a `Scores`.
"""

from evalkit.app.tables.reader import read, read_scores
from evalkit.app.tables.scores import DOUBT_CODES, HEADLINE_CODES, PRIVATE_CODES, Scores

__all__ = ["DOUBT_CODES", "HEADLINE_CODES", "PRIVATE_CODES", "Scores", "read", "read_scores"]
