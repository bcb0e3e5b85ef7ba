"""Outcomes and scores from a user's file or data frame. A fact may decide; a likelihood may not.

1. Bytes to text: `load`.
2. Text to cells: `delimited` or `workbook`. `layout` finds the header and the notes of a `table`.
3. Describe: each `column` has a kind, from its `cells`. Exact `facts` tie columns together, and
   `names` may speak for a role.
4. Decide: `rules` fills in the `roles`. It finds the `label` and the `models` (with their other
   `outputs`, their `predicted` class and any `doubts`), and looks for `clusters`, `weights` and
   mixed `sets`.

What is left open is one `question`. `reader` takes these steps, draws the cases from their
`source` (with `times` from `dates`), and gives `scores`.
"""

from evalkit.app.tables.question import KINDS, ColumnLine, Question
from evalkit.app.tables.reader import read, read_scores
from evalkit.app.tables.roles import column_lines
from evalkit.app.tables.scores import DOUBT_CODES, HEADLINE_CODES, PRIVATE_CODES, Scores

__all__ = [
    "DOUBT_CODES",
    "HEADLINE_CODES",
    "KINDS",
    "PRIVATE_CODES",
    "ColumnLine",
    "Question",
    "Scores",
    "column_lines",
    "read",
    "read_scores",
]
