"""Each exercise's inputs, its solution, and the mistakes that learners make.

List here only the mistakes that belong to one exercise: `general.py` knows the general ones.
A solution that flags scores takes `compare=ge`, so that the other comparisons can be tried in it.
Like `checking.py`, these files must run with NumPy alone.
"""

from evalkit.practice.exercises import core, own_data, practice, trust  # noqa: F401 (fill it)
from evalkit.practice.exercises.base import EXERCISES as EXERCISES
from evalkit.practice.exercises.base import Exercise as Exercise
