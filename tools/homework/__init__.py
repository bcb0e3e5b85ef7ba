"""Homework: the students' copies, and marking. Written answers are marked in nbgrader."""
