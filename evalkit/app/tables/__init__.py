"""Outcomes and scores from a user's file or data frame. A fact may decide; a likelihood may not.

1. Bytes to text: `load`.
2. Text to cells: `delimited` or `workbook`. `layout` finds the header and the notes of a `table`.
3. Cells to numbers or classes: `cells` for one cell, and `column` for a whole column.
4. Columns to `roles`: the `outcome`, the `models`, and what says that `rows` belong together.

What the facts cannot settle is a `question`. `reader` takes these steps, and gives `scores`.
"""

from evalkit.app.tables.reader import read, read_scores
from evalkit.app.tables.scores import DOUBT_CODES, HEADLINE_CODES, PRIVATE_CODES, Scores

__all__ = ["DOUBT_CODES", "HEADLINE_CODES", "PRIVATE_CODES", "Scores", "read", "read_scores"]
