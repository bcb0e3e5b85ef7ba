"""The bank of questions as paper exams, and as quizzes for Moodle and Canvas."""
