"""The chapters' exercises and quizzes. They live here so that no cell shows the answer."""
