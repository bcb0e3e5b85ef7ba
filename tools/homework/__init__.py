"""Homework: the students' copies, and marking. Written answers are marked in nbgrader."""

from tools.sources import ROOT

ASSIGNMENTS = sorted((ROOT / "teaching" / "homework").glob("*.py"))
