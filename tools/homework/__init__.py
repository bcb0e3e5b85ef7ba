"""Homework, on nbgrader: the students' copies, and marking."""

from tools.sources import ROOT

ASSIGNMENTS = sorted((ROOT / "teaching" / "homework").glob("*.py"))
