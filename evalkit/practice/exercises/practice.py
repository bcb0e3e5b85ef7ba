"""The exercises of chapters 10 to 12."""

from evalkit.practice.exercises.base import Exercise

EXERCISES: dict[str, Exercise] = {}
